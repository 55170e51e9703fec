//! What an opcode says should follow it, and how a run ends.
//!
//! There are two ways to get from one opcode to the next. `chain` is the faster, but only where
//! the compiler turns a function's last call into a jump. Everywhere else `switch` is used.

use super::{Engine, refresh};
use crate::bus::Bus;

#[derive(Clone, Copy)]
pub enum Table {
    Unprefixed,
    Bits,
    Extended,
    Indexed,
}

pub enum Next {
    /// The instruction is complete.
    Instruction,
    /// The same, by a branch that was taken. It gets its own host jump, which is predicted apart.
    Branched,
    /// The instruction goes on with this opcode, which has been fetched.
    Opcode(Table, u8),
}

impl<B: Bus> Engine<'_, B> {
    /// Puts back into `cpu` what was kept elsewhere during the run.
    #[inline(always)]
    pub(super) fn end(&mut self) {
        let (pc, cpu, fetches) = (self.pc(), &mut *self.cpu, self.fetches);
        (cpu.r, cpu.pc) = (refresh(cpu, fetches), pc);
        let scratch = std::mem::take(&mut cpu.scratch);
        cpu.after_flags = scratch.flags_stamp == fetches;
        cpu.after_ei = scratch.ei_stamp == fetches;
        cpu.after_iff2_read = scratch.iff2_read_stamp == fetches;
    }
}
