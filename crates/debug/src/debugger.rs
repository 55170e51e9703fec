//! Deciding when to stop, forwards and backwards.

use ayocpc_cpc::{Access, Machine, Micros, Stop};
use ayocpc_driver::Driver;

use crate::breakpoints::{Breakpoint, Breakpoints};
use crate::calls::Calls;
use crate::history::{History, Visit};
use crate::journey::{Goal, Journey, Outset, is_between_steps};
use crate::location::{Location, Region};
use crate::observers::Observers;
use crate::position::Position;
use crate::stack::{self, Frame};
use crate::symbols::Symbols;
use crate::trigger::Trigger;

/// How far to go back.
#[derive(Clone, Copy, Debug)]
pub enum Retreat {
    Steps(usize),
    /// To the start of a line, past any that it called.
    Line,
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

/// The instruction that last wrote to a byte.
pub struct Writer {
    pub access: Access,
    pub time: Micros,
    /// The call stack as it was about to.
    pub frames: Vec<Frame>,
}

#[derive(Default)]
pub struct Debugger {
    breakpoints: Breakpoints,
    history: History,
    journey: Option<Journey>,
    before: Option<Position>,
}

fn reason(number: usize, stop: Stop) -> Reason {
    match stop {
        Stop::Access(access) => Reason::Breakpoint(number, Some(access)),
        _ => Reason::Breakpoint(number, None),
    }
}

fn calls(driver: &Driver) -> &Calls {
    let calls = Observers::seen_in(driver).and_then(|observers| observers.calls.as_ref());
    calls.expect("a debugger follows the calls from when it is attached")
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

    pub fn breakpoint(&mut self, number: usize) -> Option<&mut Breakpoint> {
        self.breakpoints.list.get_mut(&number)
    }

    /// Starts on a machine that is new, whose program may have been rebuilt. Returns a complaint
    /// for each breakpoint that has no place in it.
    pub fn attach(&mut self, driver: &mut Driver, symbols: &Symbols) -> Vec<String> {
        Observers::added_to(driver).calls = Some(Calls::default());
        self.history = History::default();
        self.keep(driver);
        if self.is_running() {
            self.resume(Goal::Breakpoint, Micros::MAX, driver, symbols);
        }
        self.breakpoints.place_afresh(symbols, driver.machine_mut())
    }

    /// Leaves the machine to run at its full speed.
    pub fn detach(mut self, driver: &mut Driver) {
        while let Some(&number) = self.breakpoints.list.keys().next() {
            self.remove(number, driver.machine_mut());
        }
        Observers::added_to(driver).calls = None;
        Observers::remove_if_idle(driver);
    }

    /// Call after anything has changed the machine from outside, and before each frame.
    pub fn keep(&mut self, driver: &Driver) {
        self.history.keep(driver.machine(), calls(driver));
    }

    pub fn is_running(&self) -> bool {
        self.journey.is_some()
    }

    pub fn resume(&mut self, goal: Goal, time_allowed: Micros, driver: &Driver, symbols: &Symbols) {
        let start = Outset::of(driver.machine(), calls(driver), symbols);
        self.journey = Some(Journey::new(goal, start, time_allowed));
    }

    pub fn pause(&mut self) {
        self.journey = None;
    }

    /// The breakpoint on the very instruction at which the machine is, which running on would miss.
    pub fn hit_here(&mut self, machine: &Machine) -> Option<Reason> {
        let number = (self.breakpoints).hit(Stop::Breakpoint, &Position::of(machine), machine)?;
        Some(Reason::Breakpoint(number, None))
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
    pub fn after_run(&mut self, stop: Stop, driver: &Driver, symbols: &Symbols) -> Option<Reason> {
        let (before, journey) = (self.before.take()?, self.journey.as_mut()?);
        let machine = driver.machine();
        // What is left to report of the instruction at which it paused is no news.
        let has_moved = machine.now() != journey.start.position.time;
        let hit = has_moved.then(|| self.breakpoints.hit(stop, &before, machine));
        let mut has_arrived =
            || journey.has_arrived(&before, stop, machine, calls(driver), symbols);
        let reason = match hit {
            Some(Some(number)) => reason(number, stop),
            Some(None) if has_arrived() => Reason::Arrived,
            _ if machine.now() >= journey.deadline => Reason::Timeout,
            _ => return None,
        };
        self.pause();
        Some(reason)
    }

    pub fn go_back(&mut self, retreat: Retreat, driver: &mut Driver, symbols: &Symbols) -> Reason {
        let (now, breakpoints) = (calls(driver).clone(), &self.breakpoints);
        let start = Outset::of(driver.machine(), &now, symbols);
        let starts_its_line = symbols.lines.starting_at(start.position.pc).is_some();
        let is_line = |visit: &Visit| {
            let here = Position::of(visit.machine);
            if here.new_basic_line(&visit.before, visit.machine).is_some() {
                return start.is_level_with_basic(visit.machine);
            }
            let line = symbols.lines.starting_at(here.pc);
            let is_same = line == start.line && visit.calls.latest_time() == now.latest_time();
            (start.subroutines.is_none() && line.is_some() && here.executes())
                && !(starts_its_line && is_same)
                && visit.calls.latest_time().is_none_or(|time| now.has(time))
        };
        let find = |visit: &Visit| match retreat {
            Retreat::Steps(_) => is_between_steps(visit.machine).then_some(Reason::Arrived),
            Retreat::Line => is_line(visit).then_some(Reason::Arrived),
            Retreat::Breakpoint => {
                let number = breakpoints.first_to_apply(visit.stop, &visit.before, visit.machine);
                number.map(|number| reason(number, visit.stop))
            }
        };
        let (single_steps, count) = match retreat {
            Retreat::Steps(count) => (true, count),
            Retreat::Line => (true, 1),
            Retreat::Breakpoint => (breakpoints.need_single_steps(), 1),
        };
        let (mut then, machine) = (now.clone(), driver.machine_mut());
        let found = (self.history).go_back(machine, &mut then, single_steps, count, find);
        let state = machine.state();
        driver.restore(&state).expect("it came from a machine");
        Observers::added_to(driver).calls = Some(then);
        found.unwrap_or(Reason::StartOfHistory)
    }

    pub fn frames(&self, driver: &Driver, symbols: &Symbols) -> Vec<Frame> {
        stack::frames(calls(driver), symbols, driver.machine())
    }

    /// Searches a copy of the history, so the machine stays where it is.
    pub fn last_writer(&self, at: Location, driver: &Driver, symbols: &Symbols) -> Option<Writer> {
        let mut machine = Machine::from_state(&driver.machine().state()).ok()?;
        machine.picture_mut().set_wanted(false);
        machine.set_sound_wanted(false);
        let watch = Trigger::Memory {
            region: Region::of(at, 1),
            reads: false,
            writes: true,
        };
        // The search leaves out the present, and the instruction that has just ended may be the one.
        machine.run_until(machine.now() + 1);
        let present = driver.machine().now();
        watch.set_traps(&mut machine, true);
        let (mut history, mut calls) = (self.history.clone(), Calls::default());
        let access = history.go_back(&mut machine, &mut calls, false, 1, |visit| {
            match visit.stop {
                Stop::Access(access) if visit.machine.now() <= present => {
                    (watch.is_sprung_by(visit.stop, &visit.before, visit.machine)).then_some(access)
                }
                _ => None,
            }
        })?;
        history.go_back(&mut machine, &mut calls, true, 1, |_| Some(()));
        Some(Writer {
            access,
            time: machine.now(),
            frames: stack::frames(&calls, symbols, &machine),
        })
    }
}
