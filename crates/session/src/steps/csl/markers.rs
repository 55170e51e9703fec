//! SSM markers: `ED` opcodes that a Z80 ignores, with which a program talks to the emulator.

use ayocpc_cpc::{Machine, Micros};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Marker {
    /// `ED LL ED HH` asks for a screenshot numbered `HHLL`; number 0 ends a `wait_ssm0000`.
    Code(u16),
    /// `ED FE`.
    Screenshot,
    /// `ED FF`.
    Snapshot,
}

#[derive(Default)]
pub(super) struct MarkerReader {
    /// When the machine was last looked at, so that nothing is read twice.
    looked_at: Option<Micros>,
    /// The first half of a code, and where the second must be.
    first_half: Option<(u8, u16)>,
}

impl MarkerReader {
    /// The marker that the CPU's next instruction completes.
    pub fn read(&mut self, machine: &Machine) -> Option<Marker> {
        let now = Some(machine.now());
        if std::mem::replace(&mut self.looked_at, now) == now || !machine.is_about_to_execute() {
            return None;
        }
        let pc = machine.registers().pc;
        if machine.read(pc) != 0xED {
            return None;
        }
        match (machine.read(pc.wrapping_add(1)), self.first_half.take()) {
            (0xFE, _) => Some(Marker::Screenshot),
            (0xFF, _) => Some(Marker::Snapshot),
            (0x40..=0x7E, _) => None,
            (block @ 0xA0..=0xBF, _) if block & 4 == 0 => None,
            (high, Some((low, next))) if next == pc => {
                Some(Marker::Code(u16::from_le_bytes([low, high])))
            }
            (low, _) => {
                self.first_half = Some((low, pc.wrapping_add(2)));
                None
            }
        }
    }
}
