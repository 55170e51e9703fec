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
pub struct Engine<'a, B: Bus> {
    cpu: &'a mut Cpu,
    bus: B,
    pc: B::Pc,
    /// Opcode fetches so far; the low seven bits are those of R.
    fetches: u32,
}

/// What the engine keeps in memory during a run, and means nothing outside one.
///
/// The stamps are the count of fetches when each thing last happened: stamping the rare event is
/// cheaper than having every other instruction clear a latch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, packed(2))]
pub struct Scratch {
    flags_stamp: u32,
    ei_stamp: u32,
    iff2_read_stamp: u32,
    /// The prefix of the indexed instruction in hand.
    prefix: u8,
}

#[inline(always)]
fn refresh(cpu: &Cpu, fetches: u32) -> u8 {
    cpu.r & 0x80 | fetches as u8 & 0x7F
}

/// Puts back into `cpu` what stood in for it during a run.
#[inline(always)]
fn settle(cpu: &mut Cpu, pc: u16, fetches: u32) {
    (cpu.r, cpu.pc) = (refresh(cpu, fetches), pc);
    let scratch = std::mem::take(&mut cpu.scratch);
    cpu.after_flags = scratch.flags_stamp == fetches;
    cpu.after_ei = scratch.ei_stamp == fetches;
    cpu.after_iff2_read = scratch.iff2_read_stamp == fetches;
}

impl<B: Bus> Engine<'_, B> {
    #[inline(always)]
    pub fn run(cpu: &mut Cpu, mut bus: B) -> B::Packed {
        // Starting above zero leaves a stamp of zero to mean "not lately".
        let fetches = 0x100 + u32::from(cpu.r);
        cpu.scratch.flags_stamp = if cpu.after_flags { fetches } else { 0 };
        let pc = bus.pc_at(cpu.pc);
        let mut engine = Engine {
            cpu,
            bus,
            pc,
            fetches,
        };
        let next = engine.begin();
        engine.dispatch(next)
    }

    /// Deals with whatever ended the last run.
    #[inline(always)]
    fn begin(&mut self) -> Next {
        if let Some(prefix) = self.cpu.prefix.take() {
            // An interrupt may have been waiting for this instruction to end.
            self.bus.end_run();
            return Next::Opcode(Table::Unprefixed, prefix);
        }
        if self.cpu.nmi_pending {
            self.take_nmi();
            return Next::Instruction;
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
            self.fetches += self.bus.halt(self.pc());
            self.bus.end_run();
            return Next::Instruction;
        }
        Next::Opcode(Table::Unprefixed, self.fetch())
    }

    #[inline(always)]
    fn r(&self) -> u8 {
        refresh(self.cpu, self.fetches)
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
    fn input(&mut self, port: u16) -> u8 {
        let value = self.bus.input(port);
        self.set_pc(self.pc());
        value
    }

    #[inline(always)]
    fn output(&mut self, port: u16, value: u8) {
        self.bus.output(port, value);
        self.set_pc(self.pc());
    }
}
