//! Shifts and single bits: the CB table.

use super::Engine;
use super::dispatch::Next;
use super::operands::Operand;
use super::registers::high;
use crate::bus::Bus;
use crate::flags::{self, *};

/// In the order that opcodes number them.
#[derive(Clone, Copy)]
pub enum Shift {
    Rlc,
    Rrc,
    Rl,
    Rr,
    Sla,
    Sra,
    /// Undocumented: shifts a 1 in.
    Sll,
    Srl,
}

impl Shift {
    #[inline(always)]
    fn of_opcode(opcode: u8) -> Self {
        match opcode >> 3 & 7 {
            0 => Self::Rlc,
            1 => Self::Rrc,
            2 => Self::Rl,
            3 => Self::Rr,
            4 => Self::Sla,
            5 => Self::Sra,
            6 => Self::Sll,
            _ => Self::Srl,
        }
    }

    /// The result and the carry out.
    #[inline(always)]
    fn apply(self, value: u8, carry: u8) -> (u8, u8) {
        let (top, bottom) = (value >> 7, value & 1);
        match self {
            Self::Rlc => (value.rotate_left(1), top),
            Self::Rrc => (value.rotate_right(1), bottom),
            Self::Rl => (value << 1 | carry, top),
            Self::Rr => (value >> 1 | carry << 7, bottom),
            Self::Sla => (value << 1, top),
            Self::Sra => (value >> 1 | value & 0x80, bottom),
            Self::Sll => (value << 1 | 1, top),
            Self::Srl => (value >> 1, bottom),
        }
    }
}

impl<B: Bus> Engine<B> {
    /// RLCA, RRCA, RLA and RRA.
    #[inline(always)]
    pub(super) fn rotate_a(&mut self, shift: Shift) {
        let (result, carry) = shift.apply(self.a(), self.cpu().f & CARRY);
        self.set_a(result);
        self.set_flags(self.cpu().f & SIGN_ZERO_PARITY | result & BITS_53 | carry);
    }

    #[inline(always)]
    pub(super) fn execute_bits<const OPCODE: u8>(&mut self) -> Next {
        let operand = Operand::numbered(OPCODE);
        let value = self.get_to_modify(operand);
        let leaked = match operand {
            Operand::M => high(self.cpu().memptr),
            _ => value,
        };
        if let Some(result) = self.bit_operation(OPCODE, value, leaked) {
            self.set(operand, result);
        }
        Next::Instruction
    }

    /// Returns the new value, which BIT does not have. BIT copies flags 5 and 3 from `leaked`.
    #[inline(always)]
    pub(super) fn bit_operation(&mut self, opcode: u8, value: u8, leaked: u8) -> Option<u8> {
        let bit = 1 << (opcode >> 3 & 7);
        match opcode {
            0x00..0x40 => {
                let (result, carry) = Shift::of_opcode(opcode).apply(value, self.cpu().f & CARRY);
                self.set_flags(flags::of_logic(result) | carry);
                Some(result)
            }
            0x40..0x80 => {
                let tested = flags::of_logic(value & bit) & SIGN_ZERO_PARITY;
                self.set_flags(tested | leaked & BITS_53 | HALF | self.cpu().f & CARRY);
                None
            }
            0x80..0xC0 => Some(value & !bit),
            0xC0.. => Some(value | bit),
        }
    }
}
