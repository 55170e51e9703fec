//! Where instructions find their operands, and the loads that only move them.

use super::Engine;
use crate::bus::Bus;

/// The 8-bit operands, in the order that opcodes number them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operand {
    B,
    C,
    D,
    E,
    H,
    L,
    /// The byte at (HL).
    M,
    A,
}

impl Operand {
    /// The operand in the low three bits of `code`.
    #[inline(always)]
    pub fn numbered(code: u8) -> Self {
        match code & 7 {
            0 => Self::B,
            1 => Self::C,
            2 => Self::D,
            3 => Self::E,
            4 => Self::H,
            5 => Self::L,
            6 => Self::M,
            _ => Self::A,
        }
    }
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

pub const LOW: usize = cfg!(target_endian = "big") as usize;
pub const HIGH: usize = 1 - LOW;

/// Changes half of a pair by storing one byte. Rust 1.95 and 1.96 on x86-64 miscompile the usual
/// mask and merge, so that `LD L,(HL)` clears H. This crate's `tests/miscompile.rs` shows it.
#[inline(always)]
pub fn set_half(pair: &mut u16, half: usize, value: u8) {
    bytemuck::bytes_of_mut(pair)[half] = value;
}

impl<B: Bus> Engine<'_, B> {
    #[inline(always)]
    pub(super) fn get(&mut self, operand: Operand) -> u8 {
        match operand {
            Operand::B => high(self.cpu.bc),
            Operand::C => low(self.cpu.bc),
            Operand::D => high(self.cpu.de),
            Operand::E => low(self.cpu.de),
            Operand::H => high(self.cpu.hl),
            Operand::L => low(self.cpu.hl),
            Operand::M => self.bus.read(self.cpu.hl),
            Operand::A => self.cpu.a,
        }
    }

    #[inline(always)]
    pub(super) fn set(&mut self, operand: Operand, value: u8) {
        match operand {
            Operand::B => set_half(&mut self.cpu.bc, HIGH, value),
            Operand::C => set_half(&mut self.cpu.bc, LOW, value),
            Operand::D => set_half(&mut self.cpu.de, HIGH, value),
            Operand::E => set_half(&mut self.cpu.de, LOW, value),
            Operand::H => set_half(&mut self.cpu.hl, HIGH, value),
            Operand::L => set_half(&mut self.cpu.hl, LOW, value),
            Operand::M => self.bus.write(self.cpu.hl, value),
            Operand::A => self.cpu.a = value,
        }
    }

    /// Reads an operand that is about to be changed, which for memory takes a T-state longer.
    #[inline(always)]
    pub(super) fn get_to_modify(&mut self, operand: Operand) -> u8 {
        let value = self.get(operand);
        if operand == Operand::M {
            self.bus.idle(1);
        }
        value
    }

    #[inline(always)]
    pub(super) fn immediate(&mut self) -> u8 {
        u8::from_le_bytes(self.bus.next_operands(&mut self.pc))
    }

    #[inline(always)]
    pub(super) fn immediate_word(&mut self) -> u16 {
        u16::from_le_bytes(self.bus.next_operands(&mut self.pc))
    }

    #[inline(always)]
    pub(super) fn load(&mut self, to: Operand, from: Operand) {
        let value = self.get(from);
        self.set(to, value);
    }

    #[inline(always)]
    pub(super) fn load_immediate(&mut self, to: Operand) {
        let value = self.immediate();
        self.set(to, value);
    }

    #[inline(always)]
    pub(super) fn load_a(&mut self, address: u16) {
        self.cpu.a = self.bus.read(address);
        self.cpu.memptr = address.wrapping_add(1);
    }

    #[inline(always)]
    pub(super) fn store_a(&mut self, address: u16) {
        self.bus.write(address, self.cpu.a);
        self.cpu.memptr = pair(self.cpu.a, low(address).wrapping_add(1));
    }

    /// `LD rr,(nn)`.
    #[inline(always)]
    pub(super) fn load_word(&mut self) -> u16 {
        let address = self.immediate_word();
        self.cpu.memptr = address.wrapping_add(1);
        self.bus.read_word(address)
    }

    /// `LD (nn),rr`.
    #[inline(always)]
    pub(super) fn store_word(&mut self, value: u16) {
        let address = self.immediate_word();
        let next = address.wrapping_add(1);
        self.cpu.memptr = next;
        self.bus.write(address, low(value));
        self.bus.write(next, high(value));
    }

    #[inline(always)]
    pub(super) fn load_sp(&mut self, value: u16) {
        self.bus.idle(2);
        self.cpu.sp = value;
    }

    /// Includes the T-state in which SP is first lowered.
    #[inline(always)]
    pub(super) fn push(&mut self, value: u16) {
        let sp = self.cpu.sp.wrapping_sub(2);
        self.cpu.sp = sp;
        self.bus.idle(1);
        self.bus.push_word(sp, value);
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> u16 {
        let sp = self.cpu.sp;
        self.cpu.sp = sp.wrapping_add(2);
        self.bus.read_word(sp)
    }

    /// `EX (SP),rr`.
    #[inline(always)]
    pub(super) fn exchange_with_stack(&mut self, value: u16) -> u16 {
        let top = self.pop();
        self.push(value);
        self.bus.idle(2);
        self.cpu.memptr = top;
        top
    }

    #[inline(always)]
    pub(super) fn exchange_af(&mut self) {
        let other = std::mem::replace(&mut self.cpu.af_alt, pair(self.cpu.a, self.cpu.f));
        (self.cpu.a, self.cpu.f) = (high(other), low(other));
    }

    #[inline(always)]
    pub(super) fn exchange_pairs(&mut self) {
        self.cpu.bc = std::mem::replace(&mut self.cpu.bc_alt, self.cpu.bc);
        self.cpu.de = std::mem::replace(&mut self.cpu.de_alt, self.cpu.de);
        self.cpu.hl = std::mem::replace(&mut self.cpu.hl_alt, self.cpu.hl);
    }
}
