//! How far to run, and telling when the machine has got there.

use ayocpc_cpc::{Machine, Micros, Stop};

use crate::basic;
use crate::calls::Calls;
use crate::position::{Kind, Position};
use crate::stack::{self, Place};
use crate::symbols::{Line, Symbols};

/// How far to run, unless a breakpoint comes first.
#[derive(Clone, Copy, Debug)]
pub enum Goal {
    /// This many instructions or interrupts. The time spent halted is no step.
    Steps(usize),
    /// The next instruction in this routine, past any call, loop or interrupt.
    Over,
    /// The return from this routine.
    Out,
    /// The start of another line of source or BASIC, outside interrupts.
    IntoLine,
    /// The same in this routine or subroutine, or one that it returns to.
    OverLine,
    /// As `Out`, but where BASIC is running, the return from its subroutine.
    OutOfSubroutine,
    Frames(usize),
    Breakpoint,
}

/// Where the machine is, in the terms of its source.
pub(crate) struct Outset {
    pub position: Position,
    pub line: Option<Line>,
    /// If BASIC is running and has called no machine code, how many subroutines it is in.
    pub subroutines: Option<usize>,
    /// When the routine that is running was called, as far as is known.
    called_at: Option<Micros>,
    is_call_sure: bool,
}

pub(crate) struct Journey {
    pub goal: Goal,
    pub start: Outset,
    pub deadline: Micros,
    /// What the instruction at the start is, once it has been executed.
    first: Option<Kind>,
}

/// A HALT is a place to stop only if nothing can end it.
pub(crate) fn is_between_steps(machine: &Machine) -> bool {
    let cpu = machine.registers();
    Position::of(machine).kind != Kind::Unfinished || cpu.halted && !cpu.iff1
}

fn subroutines(machine: &Machine) -> usize {
    basic::callers(machine).map_or(0, |callers| callers.len())
}

impl Outset {
    pub fn of(machine: &Machine, calls: &Calls, symbols: &Symbols) -> Self {
        let is_basic = matches!(
            stack::frames(calls, symbols, machine)[0].place,
            Place::Basic(_)
        );
        let position = Position::of(machine);
        Self {
            position,
            line: symbols.lines.at(position.pc),
            subroutines: is_basic.then(|| subroutines(machine)),
            called_at: calls.latest_time(),
            is_call_sure: calls.checked(machine).first().is_some_and(|it| it.1),
        }
    }

    /// Whether BASIC has just begun a line that is no deeper in subroutines than this.
    pub fn is_level_with_basic(&self, machine: &Machine) -> bool {
        (self.subroutines).is_none_or(|depth| subroutines(machine) <= depth)
    }
}

impl Journey {
    pub fn new(goal: Goal, start: Outset, time_allowed: Micros) -> Self {
        Self {
            goal,
            deadline: start.position.time.saturating_add(time_allowed),
            start,
            first: None,
        }
    }

    pub fn has_arrived(
        &mut self,
        before: &Position,
        stop: Stop,
        machine: &Machine,
        calls: &Calls,
        symbols: &Symbols,
    ) -> bool {
        let (start, here) = (self.start.position, Position::of(machine));
        let has_stepped = here.time != before.time;
        if has_stepped && before.executes() && (before.pc, before.sp) == (start.pc, start.sp) {
            self.first.get_or_insert(before.kind);
        }
        let has_returned = before.kind == Kind::Return && here.is_above(&start);
        let count_down = |left: &mut usize| {
            *left = left.saturating_sub(1);
            *left == 0
        };
        match (&mut self.goal, self.first, self.start.subroutines) {
            (Goal::Steps(left), ..) => has_stepped && is_between_steps(machine) && count_down(left),
            (Goal::Frames(left), ..) => stop == Stop::Frame && count_down(left),
            (Goal::Over, Some(Kind::Call | Kind::Loop), _) => {
                // The firmware's restarts skip an address that follows them.
                let is_next = (1..=4).contains(&here.pc.address.wrapping_sub(start.pc.address));
                let is_next = is_next && !start.is_above(&here) && machine.is_about_to_execute();
                is_next || has_returned && calls.since(start.time).next().is_none()
            }
            (Goal::Over, first, _) => first.is_some() && is_between_steps(machine),
            (Goal::OutOfSubroutine, _, Some(depth)) => {
                here.statement != before.statement && subroutines(machine) < depth
            }
            (Goal::Out | Goal::OutOfSubroutine, ..) => match self.start.called_at {
                Some(time) if self.start.is_call_sure => !calls.has(time),
                _ => has_returned,
            },
            (Goal::IntoLine | Goal::OverLine, ..) => {
                has_stepped && self.is_at_next_line(before, &here, machine, calls, symbols)
            }
            (Goal::Breakpoint, ..) => false,
        }
    }

    fn is_at_next_line(
        &self,
        before: &Position,
        here: &Position,
        machine: &Machine,
        calls: &Calls,
        symbols: &Symbols,
    ) -> bool {
        let (start, is_over) = (&self.start, matches!(self.goal, Goal::OverLine));
        if here.new_basic_line(before, machine).is_some() {
            return !is_over || start.is_level_with_basic(machine);
        }
        let Some(line) = symbols
            .lines
            .starting_at(here.pc)
            .filter(|_| here.executes())
        else {
            return false;
        };
        let is_passed_over = is_over && start.subroutines.is_some()
            || (calls.since(start.position.time)).any(|call| is_over || call.is_interrupt);
        !is_passed_over && (Some(line) != start.line || calls.latest_time() != start.called_at)
    }
}
