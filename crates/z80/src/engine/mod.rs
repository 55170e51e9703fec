//! The CPU during a run.
//!
//! The opcode tables are `unprefixed`, `bits` (CB), `extended` (ED) and `indexed` (DD and FD).
//! `dispatch` makes a function of each opcode, and the other files hold what the opcodes do.

mod arithmetic;
mod bits;
mod block;
mod control;
mod dispatch;
mod extended;
mod indexed;
mod operands;
mod unprefixed;

use self::dispatch::{Next, Table};
use crate::bus::Bus;
use crate::cpu::Cpu;

/// These fields stay in host registers from one opcode to the next. `pc` stands in for the one
/// in `cpu` until the run ends.
pub struct Engine<'a, B> {
    cpu: &'a mut Cpu,
    bus: B,
    pc: u16,
    /// Opcode fetches so far; the low seven bits are those of R.
    fetches: u32,
}

/// What the engine keeps in memory during a run, and means nothing outside one.
///
/// The stamps are the count of fetches when each thing last happened: stamping the rare event is
/// cheaper than having every other instruction clear a latch.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scratch {
    flags_stamp: u32,
    ei_stamp: u32,
    iff2_read_stamp: u32,
    /// The prefix of the indexed instruction in hand.
    prefix: u8,
}

impl<B: Bus> Engine<'_, B> {
    #[inline(always)]
    pub fn run(cpu: &mut Cpu, bus: B) -> B {
        // Starting above zero leaves a stamp of zero to mean "not lately".
        let fetches = 0x100 + u32::from(cpu.r);
        cpu.scratch.flags_stamp = if cpu.after_flags { fetches } else { 0 };
        let pc = cpu.pc;
        let mut engine = Engine {
            cpu,
            bus,
            pc,
            fetches,
        };
        match engine.first_opcode() {
            Some(opcode) => engine.dispatch(Next::Opcode(Table::Unprefixed, opcode)),
            None => engine.finish(),
        }
    }

    /// Deals with whatever ended the last run. `None` means that this was a run of its own.
    #[inline(always)]
    fn first_opcode(&mut self) -> Option<u8> {
        if let Some(prefix) = self.cpu.prefix.take() {
            // An interrupt may have been waiting for this instruction to end.
            self.bus.end_run();
            return Some(prefix);
        }
        if self.cpu.nmi_pending {
            self.take_nmi();
            return None;
        }
        if self.bus.interrupt_line() {
            if self.cpu.accepts_interrupt() {
                return self.take_interrupt();
            }
            if self.cpu.iff1 {
                self.bus.end_run();
            }
        }
        if self.cpu.halted {
            self.fetches += self.bus.halt(self.pc);
            return None;
        }
        Some(self.fetch())
    }

    #[inline(always)]
    fn finish(self) -> B {
        (self.cpu.r, self.cpu.pc) = (self.r(), self.pc);
        let scratch = std::mem::take(&mut self.cpu.scratch);
        self.cpu.after_flags = scratch.flags_stamp == self.fetches;
        self.cpu.after_ei = scratch.ei_stamp == self.fetches;
        self.cpu.after_iff2_read = scratch.iff2_read_stamp == self.fetches;
        self.bus
    }

    #[inline(always)]
    fn r(&self) -> u8 {
        self.cpu.r & 0x80 | self.fetches as u8 & 0x7F
    }

    #[inline(always)]
    fn set_r(&mut self, r: u8) {
        self.cpu.r = r;
        // The count only ever rises, so that no old stamp can match it.
        self.fetches = (self.fetches | 0xFF) + 1 + u32::from(r);
    }

    #[inline(always)]
    fn set_flags(&mut self, flags: u8) {
        self.cpu.f = flags;
        self.cpu.scratch.flags_stamp = self.fetches;
    }

    #[inline(always)]
    fn fetch(&mut self) -> u8 {
        let opcode = self.bus.fetch(self.pc);
        self.pc = self.pc.wrapping_add(1);
        self.fetches += 1;
        opcode
    }
}
