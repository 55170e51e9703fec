//! Deciding when to stop, forwards and backwards.

use ayocpc_cpc::{Access, Machine, Micros, Stop};

use crate::breakpoints::{Breakpoint, Breakpoints};
use crate::history::History;
use crate::position::{Kind, Position};
use ayocpc_driver::Driver;

/// How far to run, unless a breakpoint comes first.
#[derive(Clone, Copy, Debug)]
pub enum Goal {
    /// This many instructions or interrupts. The time spent halted is no step.
    Steps(usize),
    /// The next instruction in this routine, past any call, loop or interrupt.
    Over,
    /// The return from this routine.
    Out,
    Frames(usize),
    Breakpoint,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Arrived,
    Breakpoint(usize, Option<Access>),
    /// The time allowed has run out.
    Timeout,
    StartOfHistory,
    /// The user broke in.
    Interrupted,
}

struct Journey {
    goal: Goal,
    start: Position,
    /// What the instruction at the start is, once it has been executed.
    first: Option<Kind>,
    deadline: Micros,
}

#[derive(Default)]
pub struct Debugger {
    breakpoints: Breakpoints,
    history: History,
    journey: Option<Journey>,
    before: Option<Position>,
}

/// A HALT is a place to stop only if nothing can end it.
fn is_between_steps(machine: &Machine) -> bool {
    let cpu = machine.registers();
    Position::of(machine).kind != Kind::Unfinished || cpu.halted && !cpu.iff1
}

fn reason(number: usize, stop: Stop) -> Reason {
    match stop {
        Stop::Access(access) => Reason::Breakpoint(number, Some(access)),
        _ => Reason::Breakpoint(number, None),
    }
}

impl Debugger {
    pub fn add(&mut self, breakpoint: Breakpoint, machine: &mut Machine) -> usize {
        self.breakpoints.add(breakpoint, machine)
    }

    /// Returns whether there was one with that number.
    pub fn remove(&mut self, number: usize, machine: &mut Machine) -> bool {
        self.breakpoints.remove(number, machine)
    }

    pub fn breakpoints(&self) -> impl Iterator<Item = (usize, &Breakpoint)> {
        (self.breakpoints.list.iter()).map(|(&number, breakpoint)| (number, breakpoint))
    }

    /// Starts on a machine that is new, keeping the breakpoints.
    pub fn attach(&mut self, machine: &mut Machine) {
        self.breakpoints.set_traps(machine, true);
        self.history = History::default();
        self.keep(machine);
    }

    /// Call after anything has changed the machine from outside, and before each frame.
    pub fn keep(&mut self, machine: &Machine) {
        self.history.keep(machine);
    }

    pub fn is_running(&self) -> bool {
        self.journey.is_some()
    }

    pub fn resume(&mut self, goal: Goal, time_allowed: Micros, machine: &Machine) {
        self.journey = Some(Journey {
            goal,
            start: Position::of(machine),
            first: None,
            deadline: machine.now().saturating_add(time_allowed),
        });
    }

    pub fn pause(&mut self) {
        self.journey = None;
    }

    /// How far the next run may go. Tell [`Debugger::after_run`] how it ended.
    pub fn before_run(&mut self, machine: &Machine) -> Micros {
        self.before = Some(Position::of(machine));
        match &self.journey {
            Some(Journey {
                goal: Goal::Breakpoint | Goal::Frames(_),
                deadline,
                ..
            }) if !self.breakpoints.need_single_steps() => *deadline,
            _ => machine.now() + 1,
        }
    }

    /// Pauses, and says why, if the time has come.
    pub fn after_run(&mut self, stop: Stop, machine: &Machine) -> Option<Reason> {
        let (before, journey) = (self.before.take()?, self.journey.as_mut()?);
        // What is left to report of the instruction at which it paused is no news.
        let has_moved = machine.now() != journey.start.time;
        let hit = self
            .breakpoints
            .hit(stop, &before, machine)
            .filter(|_| has_moved);
        let reason = match hit {
            Some(number) => reason(number, stop),
            None if has_moved && journey.has_arrived(&before, stop, machine) => Reason::Arrived,
            None if machine.now() >= journey.deadline => Reason::Timeout,
            None => return None,
        };
        self.pause();
        Some(reason)
    }

    pub fn step_back(&mut self, steps: usize, driver: &mut Driver) -> Reason {
        let find = |_: &Position, _, machine: &Machine| {
            is_between_steps(machine).then_some(Reason::Arrived)
        };
        let found = (self.history).go_back(driver.machine_mut(), true, steps, find);
        Self::settle(found, driver)
    }

    /// Goes back to the last time that a breakpoint applied.
    pub fn continue_backwards(&mut self, driver: &mut Driver) -> Reason {
        let breakpoints = &self.breakpoints;
        let find = |before: &Position, stop, machine: &Machine| {
            (breakpoints.hit(stop, before, machine)).map(|number| reason(number, stop))
        };
        let single_steps = breakpoints.need_single_steps();
        let found = (self.history).go_back(driver.machine_mut(), single_steps, 1, find);
        Self::settle(found, driver)
    }

    fn settle(found: Option<Reason>, driver: &mut Driver) -> Reason {
        let state = driver.machine().state();
        driver
            .restore(&state)
            .expect("the state came from a machine");
        found.unwrap_or(Reason::StartOfHistory)
    }
}

impl Journey {
    fn has_arrived(&mut self, before: &Position, stop: Stop, machine: &Machine) -> bool {
        let (start, here) = (self.start, Position::of(machine));
        let has_stepped = here.time != before.time;
        let executed = !matches!(before.kind, Kind::Interrupt | Kind::Unfinished);
        if has_stepped && executed && (before.pc, before.sp) == (start.pc, start.sp) {
            self.first.get_or_insert(before.kind);
        }
        let has_returned = before.kind == Kind::Return && here.is_above(&start);
        let count_down = |left: &mut usize| {
            *left = left.saturating_sub(1);
            *left == 0
        };
        match (&mut self.goal, self.first) {
            (Goal::Steps(left), _) => has_stepped && is_between_steps(machine) && count_down(left),
            (Goal::Frames(left), _) => stop == Stop::Frame && count_down(left),
            (Goal::Over, Some(Kind::Call | Kind::Loop)) => {
                // The firmware's restarts skip an address that follows them.
                let is_next = (1..=4).contains(&here.pc.wrapping_sub(start.pc));
                has_returned || is_next && !start.is_above(&here) && machine.is_about_to_execute()
            }
            (Goal::Over, first) => first.is_some() && is_between_steps(machine),
            (Goal::Out, _) => has_returned,
            (Goal::Breakpoint, _) => false,
        }
    }
}
