//! What can make the machine stop, and the traps that each needs.

use ayocpc_cpc::{Access, AccessKind, Machine, PortWatch, Stop};

use crate::basic;
use crate::location::{Location, Region};
use crate::position::Position;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trigger {
    /// One line of source can have code in several places.
    Execute(Vec<Location>),
    Memory {
        region: Region,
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
    /// With its length, where it must be the line of one listing.
    BasicLine(u16, Option<u16>),
}

fn port_kinds(reads: bool, writes: bool) -> impl Iterator<Item = AccessKind> {
    let kinds = [(reads, AccessKind::Input), (writes, AccessKind::Output)];
    kinds
        .into_iter()
        .filter_map(|(wanted, kind)| wanted.then_some(kind))
}

/// The bank and address that an access to memory has just reached.
pub fn reached(access: Access, machine: &Machine) -> Location {
    match access.kind {
        AccessKind::Write => Location::beneath(machine, access.address),
        _ => Location::seen(machine, access.address),
    }
}

impl Trigger {
    pub(crate) fn set_traps(&self, machine: &mut Machine, on: bool) {
        let statement_pointer = basic::statement_pointer(machine);
        let traps = machine.traps_mut();
        match *self {
            Self::Execute(ref places) => {
                (places.iter()).for_each(|place| traps.set_breakpoint(place.address, on));
            }
            Self::Memory {
                ref region,
                reads,
                writes,
            } => {
                let addresses = |wanted| region.addresses.clone().filter(move |_| wanted);
                addresses(reads).for_each(|address| traps.watch_reads(address, on));
                addresses(writes).for_each(|address| traps.watch_writes(address, on));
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
            Self::BasicLine(..) => traps.watch_writes(statement_pointer + 1, on),
            Self::Beam(..) => {}
        }
    }

    pub(crate) fn is_sprung_by(&self, stop: Stop, before: &Position, machine: &Machine) -> bool {
        match (self, stop) {
            (Self::Execute(places), Stop::Breakpoint) => {
                (places.iter()).any(|place| place.covers(Location::of_pc(machine)))
            }
            (
                Self::Memory {
                    region,
                    reads,
                    writes,
                },
                Stop::Access(access @ Access { kind, .. }),
            ) => {
                region.contains(reached(access, machine))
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
            (&Self::BasicLine(number, length), Stop::Access(Access { kind, address, .. })) => {
                (kind, address) == (AccessKind::Write, basic::statement_pointer(machine) + 1)
                    && basic::line_at_its_start(machine).is_some_and(|line| {
                        line.number == number && length.is_none_or(|it| it == line.length)
                    })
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
