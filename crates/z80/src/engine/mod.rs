//! The run loop.
//!
//! Everything in this folder is inlined into one function per bus, so that the busiest registers
//! and the bus's clock live in host registers. The opcode tables are `unprefixed`, `bits` (CB),
//! `extended` (ED) and `indexed` (DD and FD); the other files hold what the opcodes do.

mod arithmetic;
mod bits;
mod block;
mod control;
mod extended;
mod indexed;
mod operands;
mod unprefixed;

use crate::bus::Bus;
use crate::cpu::Cpu;

/// The CPU during a run. The registers here stand in for those in `cpu` until it ends.
pub struct Engine<'a, B> {
    cpu: &'a mut Cpu,
    bus: B,
    a: u8,
    f: u8,
    bc: u16,
    de: u16,
    hl: u16,
    pc: u16,
    /// Opcode fetches so far; the low seven bits are those of R.
    fetches: u64,
    stamps: &'a mut Stamps,
}

/// The value of `fetches` when each thing last happened. Stamping the rare event is cheaper than
/// having every other instruction clear a latch.
struct Stamps {
    flags: u64,
    ei: u64,
    iff2_read: u64,
}

impl<B: Bus> Engine<'_, B> {
    #[inline(always)]
    pub fn run(cpu: &mut Cpu, bus: B) -> B {
        // Starting above zero leaves zero to mean "not lately".
        let fetches = 0x100 + u64::from(cpu.r);
        let stamp = |just_now: bool| if just_now { fetches } else { 0 };
        let mut stamps = Stamps {
            flags: stamp(cpu.after_flags),
            ei: 0,
            iff2_read: 0,
        };
        let mut engine = Engine {
            a: cpu.a,
            f: cpu.f,
            bc: cpu.bc,
            de: cpu.de,
            hl: cpu.hl,
            pc: cpu.pc,
            fetches,
            // Hiding the stamps from the optimiser keeps them in memory and frees three registers.
            stamps: std::hint::black_box(&mut stamps),
            cpu,
            bus,
        };
        if let Some(opcode) = engine.first_opcode() {
            engine.execute_from(opcode);
        }
        engine.finish()
    }

    /// Deals with whatever ended the last run. `None` means that this was all there was time for.
    #[inline(always)]
    fn first_opcode(&mut self) -> Option<u8> {
        if let Some(prefix) = self.cpu.prefix.take() {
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
    fn execute_from(&mut self, mut opcode: u8) {
        loop {
            opcode = match self.execute(opcode) {
                Some(after_ignored_prefix) => after_ignored_prefix,
                None if self.bus.run_is_over(self.pc) => return,
                None => self.fetch(),
            };
        }
    }

    #[inline(always)]
    fn finish(self) -> B {
        let r = self.r();
        let cpu = self.cpu;
        (cpu.a, cpu.f, cpu.r) = (self.a, self.f, r);
        (cpu.bc, cpu.de, cpu.hl, cpu.pc) = (self.bc, self.de, self.hl, self.pc);
        cpu.after_flags = self.stamps.flags == self.fetches;
        cpu.after_ei = self.stamps.ei == self.fetches;
        cpu.after_iff2_read = self.stamps.iff2_read == self.fetches;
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
        self.fetches = (self.fetches | 0xFF) + 1 + u64::from(r);
    }

    #[inline(always)]
    fn set_flags(&mut self, flags: u8) {
        self.f = flags;
        self.stamps.flags = self.fetches;
    }

    #[inline(always)]
    fn fetch(&mut self) -> u8 {
        let opcode = self.bus.fetch(self.pc);
        self.pc = self.pc.wrapping_add(1);
        self.fetches += 1;
        opcode
    }
}
