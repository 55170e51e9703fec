//! The places at which the user has asked to stop.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use ayocpc_cpc::{Machine, Stop};

use crate::expression::{Expression, Prefer, Scope};
use crate::position::Position;
use crate::request::Request;
use crate::symbols::{Line, Symbols};
use crate::trigger::Trigger;

/// Which of a breakpoint's hits stop the machine, counting from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HitTest {
    From(u64),
    Only(u64),
    Every(u64),
}

impl FromStr for HitTest {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let digits = text.trim_start_matches(['>', '=', '%', ' ']);
        match (
            text[..text.len() - digits.len()].trim(),
            digits.trim().parse::<u64>(),
        ) {
            ("" | ">=", Ok(count)) => Ok(Self::From(count)),
            (">", Ok(count)) => Ok(Self::From(count.saturating_add(1))),
            ("=" | "==", Ok(count)) => Ok(Self::Only(count)),
            ("%", Ok(count @ 1..)) => Ok(Self::Every(count)),
            _ => {
                Err("expected 5 (from the fifth hit on), ==5 (that one) or %5 (every fifth)".into())
            }
        }
    }
}

impl fmt::Display for HitTest {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::From(count) => write!(out, ">={count}"),
            Self::Only(count) => write!(out, "=={count}"),
            Self::Every(count) => write!(out, "%{count}"),
        }
    }
}

#[derive(Clone, Debug)]
enum Origin {
    /// With whether its place may be worked out again.
    Asked(Request, bool),
    SymbolFile,
    Fixed,
}

#[derive(Clone, Debug)]
pub struct Breakpoint {
    pub trigger: Trigger,
    condition: Option<Expression>,
    /// As the user wrote it.
    pub text: String,
    /// The line that it is on, which is the first with any code from the one that was asked for.
    pub line: Option<Line>,
    /// How often it has been reached going forwards, with its condition true.
    pub hits: u64,
    pub hit_test: Option<HitTest>,
    origin: Origin,
}

impl Breakpoint {
    pub fn fixed(trigger: Trigger, text: String) -> Self {
        Self {
            trigger,
            condition: None,
            text,
            line: None,
            hits: 0,
            hit_test: None,
            origin: Origin::Fixed,
        }
    }

    pub fn asked(request: Request, symbols: &Symbols, machine: &Machine) -> Result<Self, String> {
        let scope = Scope {
            symbols,
            machine,
            prefer: Prefer::Registers,
        };
        let (placed, is_steady) = (request.place(scope)?, request.is_steady(scope));
        let fixed = Self::fixed(placed.trigger, request.to_string());
        Ok(Self {
            condition: placed.condition,
            line: placed.line,
            origin: Origin::Asked(request, is_steady),
            ..fixed
        })
    }

    /// A condition that cannot be worked out, as for an array yet to be made, is not true.
    fn applies(&self, stop: Stop, before: &Position, machine: &Machine) -> bool {
        let access = match stop {
            Stop::Access(access) => Some(access),
            _ => None,
        };
        let holds = |condition: &Expression| condition.holds(machine, access) == Ok(true);
        self.trigger.is_sprung_by(stop, before, machine)
            && self.condition.as_ref().is_none_or(holds)
    }

    fn count_hit(&mut self) -> bool {
        self.hits += 1;
        self.hit_test.is_none_or(|test| match test {
            HitTest::From(count) => self.hits >= count,
            HitTest::Only(count) => self.hits == count,
            HitTest::Every(count) => self.hits.is_multiple_of(count),
        })
    }
}

#[derive(Default)]
pub(crate) struct Breakpoints {
    pub list: BTreeMap<usize, Breakpoint>,
    last_number: usize,
}

impl Breakpoints {
    pub fn add(&mut self, breakpoint: Breakpoint, machine: &mut Machine) -> usize {
        breakpoint.trigger.set_traps(machine, true);
        self.last_number += 1;
        self.list.insert(self.last_number, breakpoint);
        self.last_number
    }

    pub fn remove(&mut self, number: usize, machine: &mut Machine) -> bool {
        // Another may share its traps.
        self.set_traps(machine, false);
        let removed = self.list.remove(&number).is_some();
        self.set_traps(machine, true);
        removed
    }

    fn set_traps(&self, machine: &mut Machine, on: bool) {
        (self.list.values()).for_each(|breakpoint| breakpoint.trigger.set_traps(machine, on));
    }

    /// Places each by these symbols, and takes the ones that they ask for in place of the last
    /// such. Returns a complaint for each that has no place now, and waits for the next time.
    pub fn place_afresh(&mut self, symbols: &Symbols, machine: &mut Machine) -> Vec<String> {
        self.set_traps(machine, false);
        (self.list).retain(|_, it| !matches!(it.origin, Origin::SymbolFile));
        let mut complaints = Vec::new();
        for (number, old) in &mut self.list {
            old.hits = 0;
            let Origin::Asked(request, is_steady) = &old.origin else {
                continue;
            };
            match Breakpoint::asked(request.clone(), symbols, machine) {
                Ok(new) if *is_steady => {
                    (old.trigger, old.condition, old.line) = (new.trigger, new.condition, new.line);
                }
                Ok(new) => old.condition = new.condition,
                Err(cause) => {
                    old.trigger = Trigger::Execute(Vec::new());
                    complaints.push(format!("breakpoint {number}, {}: {cause}", old.text));
                }
            }
        }
        for &place in &symbols.breakpoints {
            let mut new = Breakpoint::fixed(Trigger::Execute(vec![place]), symbols.describe(place));
            new.origin = Origin::SymbolFile;
            self.add(new, machine);
        }
        self.set_traps(machine, true);
        complaints
    }

    /// The machine has no trap for the beam, so it must be watched an instruction at a time.
    pub fn need_single_steps(&self) -> bool {
        (self.list.values()).any(|breakpoint| matches!(breakpoint.trigger, Trigger::Beam(..)))
    }

    /// The number of the first that applies, after a run from `before` has ended with `stop`.
    pub fn first_to_apply(
        &self,
        stop: Stop,
        before: &Position,
        machine: &Machine,
    ) -> Option<usize> {
        let mut all = self.list.iter();
        all.find_map(|(&number, it)| it.applies(stop, before, machine).then_some(number))
    }

    /// The same, but it counts a hit for each, and heeds their tests.
    pub fn hit(&mut self, stop: Stop, before: &Position, machine: &Machine) -> Option<usize> {
        let stopping = self.list.iter_mut().filter_map(|(&number, it)| {
            (it.applies(stop, before, machine) && it.count_hit()).then_some(number)
        });
        stopping.min()
    }
}
