//! Arithmetic and logic, with their flags.

use super::Engine;
use super::operands::Operand;
use super::registers::Pair::{self, HL};
use super::registers::high;
use crate::bus::Bus;
use crate::flags::{self, *};

/// What can be done to the accumulator, in the order that opcodes number it.
#[derive(Clone, Copy)]
pub enum Alu {
    Add,
    Adc,
    Sub,
    Sbc,
    And,
    Xor,
    Or,
    Cp,
}

impl Alu {
    /// The operation in bits 3 to 5 of `opcode`.
    #[inline(always)]
    pub fn of_opcode(opcode: u8) -> Self {
        match opcode >> 3 & 7 {
            0 => Self::Add,
            1 => Self::Adc,
            2 => Self::Sub,
            3 => Self::Sbc,
            4 => Self::And,
            5 => Self::Xor,
            6 => Self::Or,
            _ => Self::Cp,
        }
    }
}

#[inline(always)]
fn add(a: u8, b: u8, carry: u8) -> (u8, u8) {
    let sum = u32::from(a) + u32::from(b) + u32::from(carry);
    let carries = flags::of_carries(u32::from(a ^ b) ^ sum);
    (sum as u8, flags::of_result(sum as u8) | carries)
}

#[inline(always)]
fn subtract(a: u8, b: u8, borrow: u8) -> (u8, u8) {
    let difference = u32::from(a).wrapping_sub(u32::from(b) + u32::from(borrow));
    let borrows = flags::of_carries(u32::from(a ^ b) ^ difference);
    let result = difference as u8;
    (result, flags::of_result(result) | borrows | SUBTRACT)
}

#[inline(always)]
fn logic(result: u8, half: u8) -> (u8, u8) {
    (result, flags::of_logic(result) | half)
}

impl<B: Bus> Engine<B> {
    #[inline(always)]
    pub(super) fn accumulate(&mut self, operation: Alu, value: u8) {
        let (a, carry) = (self.a(), self.cpu().f & CARRY);
        let (result, flags) = match operation {
            Alu::Add => add(a, value, 0),
            Alu::Adc => add(a, value, carry),
            Alu::Sub => subtract(a, value, 0),
            Alu::Sbc => subtract(a, value, carry),
            Alu::And => logic(a & value, HALF),
            Alu::Xor => logic(a ^ value, 0),
            Alu::Or => logic(a | value, 0),
            Alu::Cp => (a, subtract(a, value, 0).1 & !BITS_53 | value & BITS_53),
        };
        self.set_a(result);
        self.set_flags(flags);
    }

    #[inline(always)]
    pub(super) fn alu(&mut self, operation: Alu, operand: Operand) {
        let value = self.get(operand);
        self.accumulate(operation, value);
    }

    #[inline(always)]
    pub(super) fn alu_immediate(&mut self, operation: Alu) {
        let value = self.immediate();
        self.accumulate(operation, value);
    }

    #[inline(always)]
    pub(super) fn incremented(&mut self, value: u8) -> u8 {
        let result = value.wrapping_add(1);
        self.set_flags(flags::of_increment(result) | self.cpu().f & CARRY);
        result
    }

    #[inline(always)]
    pub(super) fn decremented(&mut self, value: u8) -> u8 {
        let result = value.wrapping_sub(1);
        self.set_flags(flags::of_decrement(result) | self.cpu().f & CARRY);
        result
    }

    #[inline(always)]
    pub(super) fn increment(&mut self, operand: Operand) {
        let value = self.get_to_modify(operand);
        let result = self.incremented(value);
        self.set(operand, result);
    }

    #[inline(always)]
    pub(super) fn decrement(&mut self, operand: Operand) {
        let value = self.get_to_modify(operand);
        let result = self.decremented(value);
        self.set(operand, result);
    }

    /// `INC rr` and `DEC rr`.
    #[inline(always)]
    pub(super) fn step_pair(&mut self, pair: Pair, step: i16) {
        self.bus.idle(2);
        self.set_pair(pair, self.pair(pair).wrapping_add_signed(step));
    }

    #[inline(always)]
    pub(super) fn add_to(&mut self, pair: Pair, b: u16) {
        let a = self.pair(pair);
        let sum = u32::from(a) + u32::from(b);
        let carries = flags::of_carries((u32::from(a ^ b) ^ sum) >> 8) & !PARITY;
        self.set_flags(self.cpu().f & SIGN_ZERO_PARITY | high(sum as u16) & BITS_53 | carries);
        self.cpu_mut().memptr = a.wrapping_add(1);
        self.bus.idle(7);
        self.set_pair(pair, sum as u16);
    }

    #[inline(always)]
    pub(super) fn adc_hl(&mut self, value: u16) {
        let sum = u32::from(self.pair(HL)) + u32::from(value) + u32::from(self.cpu().f & CARRY);
        self.set_hl_with_flags(value, sum, 0);
    }

    #[inline(always)]
    pub(super) fn sbc_hl(&mut self, value: u16) {
        let taken = u32::from(value) + u32::from(self.cpu().f & CARRY);
        self.set_hl_with_flags(
            value,
            u32::from(self.pair(HL)).wrapping_sub(taken),
            SUBTRACT,
        );
    }

    #[inline(always)]
    fn set_hl_with_flags(&mut self, operand: u16, wide_result: u32, subtract: u8) {
        let carries = flags::of_carries((u32::from(self.pair(HL) ^ operand) ^ wide_result) >> 8);
        self.cpu_mut().memptr = self.pair(HL).wrapping_add(1);
        self.set_pair(HL, wide_result as u16);
        let copied = high(self.pair(HL)) & (SIGN | BITS_53);
        self.set_flags(copied | flag_if(self.pair(HL) == 0, ZERO) | carries | subtract);
        self.bus.idle(7);
    }

    #[inline(always)]
    pub(super) fn negate(&mut self) {
        let value = self.a();
        self.set_a(0);
        self.accumulate(Alu::Sub, value);
    }

    #[inline(always)]
    pub(super) fn decimal_adjust(&mut self) {
        let carry = self.cpu().f & CARRY != 0 || self.a() > 0x99;
        let half = self.cpu().f & HALF != 0 || self.a() & 0x0F > 9;
        let correction = flag_if(carry, 0x60) | flag_if(half, 0x06);
        let subtract = self.cpu().f & SUBTRACT;
        let result = match subtract {
            0 => self.a().wrapping_add(correction),
            _ => self.a().wrapping_sub(correction),
        };
        let half = (self.a() ^ result) & HALF;
        self.set_a(result);
        self.set_flags(flags::of_logic(result) | half | subtract | flag_if(carry, CARRY));
    }

    #[inline(always)]
    pub(super) fn complement(&mut self) {
        self.set_a(!self.a());
        self.set_flags(self.cpu().f & !BITS_53 | self.a() & BITS_53 | HALF | SUBTRACT);
    }

    /// SCF and CCF. Bits 5 and 3 come from A, joined by the old F unless the instruction before
    /// has just set the flags.
    #[inline(always)]
    pub(super) fn set_carry(&mut self, carry: bool, half: bool) {
        let lingering = flag_if(
            self.cpu().scratch.flags_stamp.wrapping_add(1) != self.bus.fetches(),
            self.cpu().f,
        );
        let copied = (self.a() | lingering) & BITS_53;
        let new = flag_if(carry, CARRY) | flag_if(half, HALF);
        self.set_flags(self.cpu().f & SIGN_ZERO_PARITY | copied | new);
    }
}
