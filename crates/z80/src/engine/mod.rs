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
mod operands;
mod start;
mod switch;
mod unprefixed;

use crate::bus::Bus;
use crate::cpu::Cpu;

/// These fields stay in host registers from one opcode to the next. `pc` stands in for the one
/// in `cpu` until the run ends.
struct Engine<'a, B: Bus> {
    cpu: &'a mut Cpu,
    bus: B,
    pc: B::Pc,
    /// Opcode fetches so far; the low seven bits are those of R.
    fetches: u32,
}

#[inline(always)]
fn refresh(cpu: &Cpu, fetches: u32) -> u8 {
    cpu.r & 0x80 | fetches as u8 & 0x7F
}

impl<B: Bus> Engine<'_, B> {
    #[inline(always)]
    fn r(&self) -> u8 {
        refresh(self.cpu, self.fetches)
    }

    #[inline(always)]
    fn set_r(&mut self, r: u8) {
        self.cpu.r = r;
        // The count must only ever rise, or an old stamp in `Scratch` could match it again.
        self.fetches = (self.fetches | 0xFF) + 1 + u32::from(r);
    }

    #[inline(always)]
    fn set_flags(&mut self, flags: u8) {
        self.cpu.f = flags;
        self.cpu.scratch.flags_stamp = self.fetches;
    }

    #[inline(always)]
    fn fetch(&mut self) -> u8 {
        self.fetches += 1;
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
        self.bus.output(port, value);
        self.set_pc(self.pc());
    }
}
