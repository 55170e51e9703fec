//! The ED table.

use super::Engine;
use super::dispatch::Next;
use super::operands::Operand;
use super::registers::Pair::*;
use crate::bus::Bus;
use crate::flags::{self, CARRY, PARITY, flag_if};

impl<B: Bus> Engine<B> {
    #[inline(always)]
    pub(super) fn execute_extended<const OPCODE: u8>(&mut self) -> Next {
        match OPCODE {
            0x40 | 0x48 | 0x50 | 0x58 | 0x60 | 0x68 | 0x70 | 0x78 => self.input_from_c(OPCODE),
            0x41 | 0x49 | 0x51 | 0x59 | 0x61 | 0x69 | 0x71 | 0x79 => self.output_to_c(OPCODE),
            0x42 => self.sbc_hl(self.pair(BC)),
            0x52 => self.sbc_hl(self.pair(DE)),
            0x62 => self.sbc_hl(self.pair(HL)),
            0x72 => self.sbc_hl(self.pair(SP)),
            0x4A => self.adc_hl(self.pair(BC)),
            0x5A => self.adc_hl(self.pair(DE)),
            0x6A => self.adc_hl(self.pair(HL)),
            0x7A => self.adc_hl(self.pair(SP)),
            0x43 => self.store_word(self.pair(BC)),
            0x53 => self.store_word(self.pair(DE)),
            0x63 => self.store_word(self.pair(HL)),
            0x73 => self.store_word(self.pair(SP)),
            0x4B => self.load_pair(BC),
            0x5B => self.load_pair(DE),
            0x6B => self.load_pair(HL),
            0x7B => self.load_pair(SP),
            0x44 | 0x4C | 0x54 | 0x5C | 0x64 | 0x6C | 0x74 | 0x7C => self.negate(),
            0x45 | 0x4D | 0x55 | 0x5D | 0x65 | 0x6D | 0x75 | 0x7D => self.return_from_interrupt(),
            0x46 | 0x4E | 0x66 | 0x6E => self.cpu_mut().interrupt_mode = 0,
            0x56 | 0x76 => self.cpu_mut().interrupt_mode = 1,
            0x5E | 0x7E => self.cpu_mut().interrupt_mode = 2,
            0x47 => {
                self.bus.idle(1);
                self.cpu_mut().i = self.a();
            }
            0x4F => {
                self.bus.idle(1);
                self.bus.note_use_of_r();
                self.set_r(self.a());
            }
            0x57 => self.load_a_special(self.cpu().i),
            0x5F => {
                self.bus.note_use_of_r();
                self.load_a_special(self.r());
            }
            0x67 => self.rotate_digits(|digit, byte| (byte & 0x0F, digit << 4 | byte >> 4)),
            0x6F => self.rotate_digits(|digit, byte| (byte >> 4, byte << 4 | digit)),
            0xA0 | 0xA8 => self.block_load(OPCODE, step(OPCODE)),
            0xB0 | 0xB8 => self.block_load_repeating(step(OPCODE)),
            0xA1 | 0xA9 | 0xB1 | 0xB9 => self.block_compare(step(OPCODE), repeats(OPCODE)),
            0xA2 | 0xAA | 0xB2 | 0xBA => self.block_input(OPCODE, step(OPCODE), repeats(OPCODE)),
            0xA3 | 0xAB | 0xB3 | 0xBB => self.block_output(step(OPCODE), repeats(OPCODE)),
            _ => {}
        }
        Next::Instruction
    }

    /// In the place of (HL), only the flags are set.
    #[inline(always)]
    fn input_from_c(&mut self, opcode: u8) {
        let value = self.input(self.pair(BC), opcode);
        self.cpu_mut().memptr = self.pair(BC).wrapping_add(1);
        self.set_flags(flags::of_logic(value) | self.cpu().f & CARRY);
        match Operand::numbered(opcode >> 3) {
            Operand::M => {}
            register => self.set(register, value),
        }
    }

    /// In the place of (HL), an NMOS part sends zero.
    #[inline(always)]
    fn output_to_c(&mut self, opcode: u8) {
        let value = match Operand::numbered(opcode >> 3) {
            Operand::M => 0,
            register => self.get(register),
        };
        self.output(self.pair(BC), value);
        self.cpu_mut().memptr = self.pair(BC).wrapping_add(1);
    }

    /// `LD A,I` and `LD A,R`.
    #[inline(always)]
    fn load_a_special(&mut self, value: u8) {
        self.bus.idle(1);
        self.set_a(value);
        self.set_flags(
            flags::of_result(value) | flag_if(self.cpu().iff2, PARITY) | self.cpu().f & CARRY,
        );
        self.cpu_mut().scratch.iff2_read_stamp = self.bus.fetches();
    }

    /// RRD and RLD. `rotate` maps A's low digit and the byte at (HL) to their new values.
    #[inline(always)]
    fn rotate_digits(&mut self, rotate: impl FnOnce(u8, u8) -> (u8, u8)) {
        let (digit, byte) = rotate(self.a() & 0x0F, self.bus.read(self.pair(HL)));
        self.bus.idle(4);
        self.bus.write(self.pair(HL), byte);
        self.set_a(self.a() & 0xF0 | digit);
        self.cpu_mut().memptr = self.pair(HL).wrapping_add(1);
        self.set_flags(flags::of_logic(self.a()) | self.cpu().f & CARRY);
    }
}

#[inline(always)]
fn step(opcode: u8) -> i16 {
    if opcode & 0x08 == 0 { 1 } else { -1 }
}

#[inline(always)]
fn repeats(opcode: u8) -> bool {
    opcode & 0x10 != 0
}
