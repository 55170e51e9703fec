//! The places at which the user has asked to stop.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use ayocpc_cpc::{Access, AccessKind, Machine, PortWatch, Stop};

use crate::basic;
use crate::expression::Expression;
use crate::position::Position;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trigger {
    Execute(u16),
    Memory {
        addresses: RangeInclusive<u16>,
        reads: bool,
        writes: bool,
    },
    /// The ports that agree with `address` in the bits of `mask`.
    Port {
        address: u16,
        mask: u16,
        reads: bool,
        writes: bool,
    },
    /// The beam's line, and its microsecond in that line.
    Beam(u16, i16),
    BasicLine(u16),
}

#[derive(Clone, Debug)]
pub struct Breakpoint {
    pub trigger: Trigger,
    pub condition: Option<Expression>,
    /// As the user wrote it.
    pub text: String,
}

#[derive(Default)]
pub(crate) struct Breakpoints {
    pub list: BTreeMap<usize, Breakpoint>,
    last_number: usize,
}

fn port_kinds(reads: bool, writes: bool) -> impl Iterator<Item = AccessKind> {
    let kinds = [(reads, AccessKind::Input), (writes, AccessKind::Output)];
    kinds
        .into_iter()
        .filter_map(|(wanted, kind)| wanted.then_some(kind))
}

impl Trigger {
    fn set_traps(&self, machine: &mut Machine, on: bool) {
        let line_pointer = basic::line_pointer(machine);
        let traps = machine.traps_mut();
        match *self {
            Self::Execute(address) => traps.set_breakpoint(address, on),
            Self::Memory {
                ref addresses,
                reads,
                writes,
            } => {
                addresses
                    .clone()
                    .filter(|_| reads)
                    .for_each(|a| traps.watch_reads(a, on));
                addresses
                    .clone()
                    .filter(|_| writes)
                    .for_each(|a| traps.watch_writes(a, on));
            }
            Self::Port {
                address,
                mask,
                reads,
                writes,
            } if on => {
                let watches = port_kinds(reads, writes).map(|kind| PortWatch {
                    kind,
                    address,
                    mask,
                });
                traps.ports.extend(watches);
            }
            Self::Port { .. } => traps.ports.clear(),
            Self::BasicLine(_) => traps.watch_writes(line_pointer + 1, on),
            Self::Beam(..) => {}
        }
    }

    fn is_sprung_by(&self, stop: Stop, before: &Position, machine: &Machine) -> bool {
        match (self, stop) {
            (Self::Execute(address), Stop::Breakpoint) => machine.registers().pc == *address,
            (
                Self::Memory {
                    addresses,
                    reads,
                    writes,
                },
                Stop::Access(Access { kind, address, .. }),
            ) => {
                addresses.contains(&address)
                    && (*reads && kind == AccessKind::Read || *writes && kind == AccessKind::Write)
            }
            (
                Self::Port {
                    address,
                    mask,
                    reads,
                    writes,
                },
                Stop::Access(access),
            ) => {
                (access.address ^ address) & mask == 0
                    && port_kinds(*reads, *writes).any(|kind| kind == access.kind)
            }
            (Self::BasicLine(line), Stop::Access(Access { kind, address, .. })) => {
                (kind, address) == (AccessKind::Write, basic::line_pointer(machine) + 1)
                    && basic::line(machine) == Some(*line)
            }
            (&Self::Beam(line, column), _) => {
                let (from, target, to) = (before.beam, (line, column), Position::of(machine).beam);
                // Over the flyback the position wraps round to the top.
                if from <= to {
                    from < target && target <= to
                } else {
                    from < target || target <= to
                }
            }
            _ => false,
        }
    }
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

    pub fn set_traps(&self, machine: &mut Machine, on: bool) {
        (self.list.values()).for_each(|breakpoint| breakpoint.trigger.set_traps(machine, on));
    }

    /// The machine has no trap for the beam, so it must be watched an instruction at a time.
    pub fn need_single_steps(&self) -> bool {
        (self.list.values()).any(|breakpoint| matches!(breakpoint.trigger, Trigger::Beam(..)))
    }

    /// The number of the first that applies, after a run from `before` has ended with `stop`.
    pub fn hit(&self, stop: Stop, before: &Position, machine: &Machine) -> Option<usize> {
        let value = match stop {
            Stop::Access(access) => access.value,
            _ => 0,
        };
        let holds = |condition: &Expression| condition.evaluate(machine, value) != 0;
        self.list.iter().find_map(|(&number, breakpoint)| {
            let is_sprung = breakpoint.trigger.is_sprung_by(stop, before, machine);
            (is_sprung && breakpoint.condition.as_ref().is_none_or(holds)).then_some(number)
        })
    }
}
