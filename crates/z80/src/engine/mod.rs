//! The CPU during a run.
//!
//! The opcode tables are `unprefixed`, `bits` (CB), `extended` (ED) and `indexed` (DD and FD).
//! `dispatch` tells how one opcode leads to the next, and the other files hold what the opcodes do.

mod arithmetic;
mod bits;
mod block;
mod chain;
mod control;
mod dispatch;
mod extended;
mod indexed;
mod likely;
mod operands;
mod registers;
mod start;
mod switch;
mod unprefixed;

use crate::bus::Bus;
use crate::cpu::Cpu;
use registers::HeldPair;
pub use start::run;
#[cfg(test)]
pub(crate) use start::run_with;

/// These fields stay in host registers from one opcode to the next. They stand in for those of the
/// [`Cpu`] until the run ends.
struct Engine<B: Bus> {
    bus: B,
    pc: B::Pc,
    /// A byte, which as a `u8` would be widened again at every call.
    a: u32,
    de: HeldPair,
    hl: HeldPair,
}

impl<B: Bus> Engine<B> {
    #[inline(always)]
    fn cpu(&self) -> &Cpu {
        self.bus.cpu()
    }

    #[inline(always)]
    fn cpu_mut(&mut self) -> &mut Cpu {
        self.bus.cpu_mut()
    }

    #[inline(always)]
    fn set_flags(&mut self, flags: u8) {
        self.cpu_mut().f = flags;
        self.cpu_mut().scratch.flags_stamp = self.bus.fetches();
    }

    #[inline(always)]
    fn fetch(&mut self) -> u8 {
        self.bus.next_opcode(&mut self.pc)
    }

    #[inline(always)]
    fn pc(&self) -> u16 {
        self.bus.address_of(self.pc)
    }

    #[inline(always)]
    fn set_pc(&mut self, address: u16) {
        self.pc = self.bus.pc_at(address);
    }

    /// A port access may put other memory under the program counter.
    #[inline(always)]
    fn input(&mut self, port: u16, last_of_instruction: u8) -> u8 {
        let value = self.bus.input(port, last_of_instruction);
        self.set_pc(self.pc());
        value
    }

    #[inline(always)]
    fn output(&mut self, port: u16, value: u8) {
        if self.bus.output(port, value) {
            self.set_pc(self.pc());
        }
    }
}
