//! Where instructions find their operands, and the loads that only move them.

use super::Engine;
use super::registers::Half::{High, Low};
use super::registers::Pair::{self, *};
use super::registers::{high, low, pair};
use crate::bus::Bus;
use crate::cpu::Cpu;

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

impl<B: Bus> Engine<B> {
    #[inline(always)]
    pub(super) fn get(&mut self, operand: Operand) -> u8 {
        match operand {
            Operand::B => self.half(BC, High),
            Operand::C => self.half(BC, Low),
            Operand::D => self.half(DE, High),
            Operand::E => self.half(DE, Low),
            Operand::H => self.half(HL, High),
            Operand::L => self.half(HL, Low),
            Operand::M => self.bus.read(self.pair(HL)),
            Operand::A => self.a(),
        }
    }

    #[inline(always)]
    pub(super) fn set(&mut self, operand: Operand, value: u8) {
        match operand {
            Operand::B => self.set_half(BC, High, value),
            Operand::C => self.set_half(BC, Low, value),
            Operand::D => self.set_half(DE, High, value),
            Operand::E => self.set_half(DE, Low, value),
            Operand::H => self.set_half(HL, High, value),
            Operand::L => self.set_half(HL, Low, value),
            Operand::M => self.bus.write(self.pair(HL), value),
            Operand::A => self.set_a(value),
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
        let value = self.bus.read(address);
        self.set_a(value);
        self.cpu_mut().memptr = address.wrapping_add(1);
    }

    #[inline(always)]
    pub(super) fn store_a(&mut self, address: u16) {
        self.bus.write(address, self.a());
        self.cpu_mut().memptr = pair(self.a(), low(address).wrapping_add(1));
    }

    /// `LD rr,nn`.
    #[inline(always)]
    pub(super) fn load_pair_immediate(&mut self, to: Pair) {
        let value = self.immediate_word();
        self.set_pair(to, value);
    }

    /// `LD rr,(nn)`.
    #[inline(always)]
    pub(super) fn load_pair(&mut self, to: Pair) {
        let address = self.immediate_word();
        self.cpu_mut().memptr = address.wrapping_add(1);
        let value = self.bus.read_word(address);
        self.set_pair(to, value);
    }

    /// `LD (nn),rr`.
    #[inline(always)]
    pub(super) fn store_word(&mut self, value: u16) {
        let address = self.immediate_word();
        let next = address.wrapping_add(1);
        self.cpu_mut().memptr = next;
        self.bus.write(address, low(value));
        self.bus.write(next, high(value));
    }

    #[inline(always)]
    pub(super) fn load_sp(&mut self, value: u16) {
        self.bus.idle(2);
        self.cpu_mut().sp = value;
    }

    /// Includes the T-state in which SP is first lowered.
    #[inline(always)]
    pub(super) fn push(&mut self, value: u16) {
        let sp = self.cpu().sp.wrapping_sub(2);
        self.cpu_mut().sp = sp;
        self.bus.idle(1);
        self.bus.push_word(sp, value);
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> u16 {
        let sp = self.cpu().sp;
        self.cpu_mut().sp = sp.wrapping_add(2);
        self.bus.read_word(sp)
    }

    #[inline(always)]
    pub(super) fn pop_pair(&mut self, to: Pair) {
        let value = self.pop();
        self.set_pair(to, value);
    }

    /// `EX (SP),rr`.
    #[inline(always)]
    pub(super) fn exchange_with_stack(&mut self, with: Pair) {
        let top = self.pop();
        self.push(self.pair(with));
        self.bus.idle(2);
        self.cpu_mut().memptr = top;
        self.set_pair(with, top);
    }

    #[inline(always)]
    pub(super) fn exchange_de_and_hl(&mut self) {
        std::mem::swap(&mut self.de, &mut self.hl);
    }

    #[inline(always)]
    fn exchange(&mut self, of: Pair, other: impl FnOnce(&mut Cpu) -> &mut u16) {
        let value = self.pair(of);
        let value = std::mem::replace(other(self.cpu_mut()), value);
        self.set_pair(of, value);
    }

    #[inline(always)]
    pub(super) fn exchange_af(&mut self) {
        self.exchange(AF, |cpu| &mut cpu.af_alt);
    }

    #[inline(always)]
    pub(super) fn exchange_pairs(&mut self) {
        self.exchange(BC, |cpu| &mut cpu.bc_alt);
        self.exchange(DE, |cpu| &mut cpu.de_alt);
        self.exchange(HL, |cpu| &mut cpu.hl_alt);
    }
}
