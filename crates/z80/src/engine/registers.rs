//! Where the registers are kept during a run.
//!
//! A, DE and HL stay in host registers. BC, IX and IY are in memory as separate halves, since a host
//! stalls when it loads a word of which it has just stored one byte. The rest stay in their fields.

use super::Engine;
use crate::bus::Bus;
use crate::cpu::Halves;

#[allow(clippy::upper_case_acronyms, reason = "the Z80's own names")]
#[derive(Clone, Copy)]
pub enum Pair {
    AF,
    BC,
    DE,
    HL,
    SP,
    /// IX or IY, as the last prefix chose.
    Index,
}

#[derive(Clone, Copy)]
pub enum Half {
    High,
    Low,
}

#[inline(always)]
pub fn high(pair: u16) -> u8 {
    (pair >> 8) as u8
}

#[inline(always)]
pub fn low(pair: u16) -> u8 {
    pair as u8
}

#[inline(always)]
pub fn pair(high: u8, low: u8) -> u16 {
    u16::from(high) << 8 | u16::from(low)
}

/// A pair in the top half of a host register. There a byte that is merged in is never the lowest,
/// which Rust 1.95 and 1.96 on x86-64 can miscompile. This crate's `tests/miscompile.rs` shows how.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct HeldPair(u32);

impl HeldPair {
    #[inline(always)]
    pub fn new(value: u16) -> Self {
        Self(u32::from(value) << 16)
    }

    #[inline(always)]
    fn get(self) -> u16 {
        (self.0 >> 16) as u16
    }

    #[inline(always)]
    fn set_half(&mut self, half: Half, value: u8) {
        let shift = match half {
            Half::High => 24,
            Half::Low => 16,
        };
        self.0 = self.0 & !(0xFF << shift) | u32::from(value) << shift;
    }
}

impl Halves {
    #[inline(always)]
    pub fn new(value: u16) -> Self {
        Self([high(value).into(), low(value).into()])
    }

    #[inline(always)]
    fn get(&self) -> u16 {
        pair(self.0[0] as u8, self.0[1] as u8)
    }

    #[inline(always)]
    fn set_half(&mut self, half: Half, value: u8) {
        self.0[half as usize] = value.into();
    }
}

impl<B: Bus> Engine<B> {
    #[inline(always)]
    pub(super) fn a(&self) -> u8 {
        self.a as u8
    }

    #[inline(always)]
    pub(super) fn set_a(&mut self, value: u8) {
        self.a = value.into();
    }

    #[inline(always)]
    pub(super) fn pair(&self, of: Pair) -> u16 {
        let scratch = &self.cpu().scratch;
        match of {
            Pair::AF => pair(self.a(), self.cpu().f),
            Pair::BC => scratch.bc.get(),
            Pair::DE => self.de.get(),
            Pair::HL => self.hl.get(),
            Pair::SP => self.cpu().sp,
            Pair::Index => scratch.indexes[usize::from(scratch.index_is_iy)].get(),
        }
    }

    #[inline(always)]
    pub(super) fn set_pair(&mut self, of: Pair, value: u16) {
        match of {
            Pair::DE => self.de = HeldPair::new(value),
            Pair::HL => self.hl = HeldPair::new(value),
            Pair::SP => self.cpu_mut().sp = value,
            _ => {
                self.set_half(of, Half::High, high(value));
                self.set_half(of, Half::Low, low(value));
            }
        }
    }

    #[inline(always)]
    pub(super) fn half(&self, of: Pair, half: Half) -> u8 {
        match half {
            Half::High => high(self.pair(of)),
            Half::Low => low(self.pair(of)),
        }
    }

    #[inline(always)]
    pub(super) fn set_half(&mut self, of: Pair, half: Half, value: u8) {
        let cpu = self.bus.cpu_mut();
        let scratch = &mut cpu.scratch;
        match (of, half) {
            (Pair::AF, Half::High) => self.set_a(value),
            (Pair::AF, Half::Low) => cpu.f = value,
            (Pair::BC, _) => scratch.bc.set_half(half, value),
            (Pair::DE, _) => self.de.set_half(half, value),
            (Pair::HL, _) => self.hl.set_half(half, value),
            (Pair::Index, _) => {
                scratch.indexes[usize::from(scratch.index_is_iy)].set_half(half, value)
            }
            (Pair::SP, _) => unreachable!("no instruction sets half of SP"),
        }
    }

    /// Takes up the registers of the CPU on `bus`.
    #[inline(always)]
    pub(super) fn new(mut bus: B) -> Self {
        let (pc, fetches) = (bus.pc_at(bus.cpu().pc), bus.fetches());
        let cpu = bus.cpu_mut();
        let (scratch, earlier) = (&mut cpu.scratch, fetches.wrapping_sub(1));
        scratch.flags_stamp = if cpu.after_flags { fetches } else { earlier };
        (scratch.ei_stamp, scratch.iff2_read_stamp) = (earlier, earlier);
        scratch.refresh_lead = cpu.r.wrapping_sub(fetches as u8);
        scratch.bc = Halves::new(cpu.bc);
        scratch.indexes = [Halves::new(cpu.ix), Halves::new(cpu.iy)];
        let (a, de, hl) = (cpu.a.into(), HeldPair::new(cpu.de), HeldPair::new(cpu.hl));
        Self { bus, pc, a, de, hl }
    }

    /// Puts back what was kept elsewhere during the run.
    #[inline(always)]
    pub(super) fn end(&mut self) {
        let (pc, a, r, fetches) = (self.pc(), self.a(), self.r(), self.bus.fetches());
        let cpu = self.bus.cpu_mut();
        let scratch = &cpu.scratch;
        (cpu.pc, cpu.a, cpu.r) = (pc, a, r);
        (cpu.bc, cpu.de, cpu.hl) = (scratch.bc.get(), self.de.get(), self.hl.get());
        (cpu.ix, cpu.iy) = (scratch.indexes[0].get(), scratch.indexes[1].get());
        cpu.after_flags = scratch.flags_stamp == fetches;
        cpu.after_ei = scratch.ei_stamp == fetches;
        cpu.after_iff2_read = scratch.iff2_read_stamp == fetches;
    }

    #[inline(always)]
    pub(super) fn r(&self) -> u8 {
        let cpu = self.cpu();
        cpu.r & 0x80 | (self.bus.fetches() as u8).wrapping_add(cpu.scratch.refresh_lead) & 0x7F
    }

    #[inline(always)]
    pub(super) fn set_r(&mut self, r: u8) {
        self.cpu_mut().r = r;
        self.cpu_mut().scratch.refresh_lead = r.wrapping_sub(self.bus.fetches() as u8);
    }
}
