//! The DD and FD tables, in which IX or IY stands for HL.

use super::Engine;
use super::arithmetic::Alu;
use super::dispatch::{Next, Table};
use super::operands::{HIGH, LOW, Operand, high, low, set_half};
use crate::bus::Bus;

const IX_PREFIX: u8 = 0xDD;
const IY_PREFIX: u8 = 0xFD;

impl<B: Bus> Engine<'_, B> {
    #[inline(always)]
    pub(super) fn execute_indexed<const OPCODE: u8>(&mut self) -> Next {
        let prefix = self.cpu.scratch.prefix;
        let mut index = *self.index_register(prefix);
        match OPCODE {
            0x09 => index = self.add_pairs(index, self.cpu.bc),
            0x19 => index = self.add_pairs(index, self.cpu.de),
            0x29 => index = self.add_pairs(index, index),
            0x39 => index = self.add_pairs(index, self.cpu.sp),
            0x21 => index = self.immediate_word(),
            0x22 => self.store_word(index),
            0x2A => index = self.load_word(),
            0x23 => index = self.step_pair(index, 1),
            0x2B => index = self.step_pair(index, -1),
            0x24..=0x26 | 0x2C..=0x2E => {
                let half = Operand::numbered(OPCODE >> 3);
                let old = self.get_indexed(half, index);
                let value = match OPCODE & 7 {
                    4 => self.incremented(old),
                    5 => self.decremented(old),
                    _ => self.immediate(),
                };
                return self.set_indexed(half, prefix, value);
            }
            0x34 | 0x35 => {
                let address = self.displaced(index, 5);
                let value = self.bus.read(address);
                let result = match OPCODE {
                    0x34 => self.incremented(value),
                    _ => self.decremented(value),
                };
                self.bus.idle(1);
                self.bus.write(address, result);
            }
            0x36 => {
                let (address, value) = self.displaced_and_immediate(index);
                self.bus.write(address, value);
            }
            // Beside (IX+d), H and L keep their usual meaning.
            0x46 | 0x4E | 0x56 | 0x5E | 0x66 | 0x6E | 0x7E => {
                let value = self.get_indexed(Operand::M, index);
                self.set(Operand::numbered(OPCODE >> 3), value);
            }
            0x70..=0x75 | 0x77 => {
                let address = self.displaced(index, 5);
                let value = self.get(Operand::numbered(OPCODE));
                self.bus.write(address, value);
            }
            0x40..0x70 | 0x78..0x80 => {
                let value = self.get_indexed(Operand::numbered(OPCODE), index);
                return self.set_indexed(Operand::numbered(OPCODE >> 3), prefix, value);
            }
            0x80..0xC0 => {
                let value = self.get_indexed(Operand::numbered(OPCODE), index);
                self.accumulate(Alu::of_opcode(OPCODE), value);
            }
            0xCB => self.execute_indexed_bits(index),
            0xE1 => index = self.pop(),
            0xE3 => index = self.exchange_with_stack(index),
            0xE5 => self.push(index),
            0xE9 => self.set_pc(index),
            0xF9 => self.load_sp(index),
            IX_PREFIX | IY_PREFIX => {
                self.cpu.prefix = Some(OPCODE);
                self.bus.end_run();
            }
            // SCF and CCF ask whether the instruction before set the flags; a prefix is not one.
            0x37 | 0x3F => {
                self.cpu.scratch.flags_stamp += 1;
                return Next::Opcode(Table::Unprefixed, OPCODE);
            }
            _ => return Next::Opcode(Table::Unprefixed, OPCODE),
        }
        *self.index_register(prefix) = index;
        Next::Instruction
    }

    /// Undocumented: the result also goes to the register that the opcode names.
    #[inline(always)]
    fn execute_indexed_bits(&mut self, index: u16) {
        let (address, opcode) = self.displaced_and_immediate(index);
        let value = self.bus.read(address);
        self.bus.idle(1);
        if let Some(result) = self.bit_operation(opcode, value, high(address)) {
            self.bus.write(address, result);
            match Operand::numbered(opcode) {
                Operand::M => {}
                register => self.set(register, result),
            }
        }
    }

    #[inline(always)]
    fn index_register(&mut self, prefix: u8) -> &mut u16 {
        match prefix {
            IX_PREFIX => &mut self.cpu.ix,
            _ => &mut self.cpu.iy,
        }
    }

    #[inline(always)]
    fn get_indexed(&mut self, operand: Operand, index: u16) -> u8 {
        match operand {
            Operand::H => high(index),
            Operand::L => low(index),
            Operand::M => {
                let address = self.displaced(index, 5);
                self.bus.read(address)
            }
            register => self.get(register),
        }
    }

    /// Ends an instruction by setting a register, where H and L mean the index register's halves.
    #[inline(always)]
    fn set_indexed(&mut self, register: Operand, prefix: u8, value: u8) -> Next {
        match register {
            Operand::H => set_half(self.index_register(prefix), HIGH, value),
            Operand::L => set_half(self.index_register(prefix), LOW, value),
            _ => self.set(register, value),
        }
        Next::Instruction
    }

    /// Reads the displacement, and spends `t_states` on adding it.
    #[inline(always)]
    fn displaced(&mut self, index: u16, t_states: u8) -> u16 {
        let address = index.wrapping_add_signed(self.immediate().cast_signed().into());
        self.bus.idle(t_states);
        self.cpu.memptr = address;
        address
    }

    /// The addition overlaps the read of the next byte.
    #[inline(always)]
    fn displaced_and_immediate(&mut self, index: u16) -> (u16, u8) {
        let address = self.displaced(index, 0);
        let value = self.immediate();
        self.bus.idle(2);
        (address, value)
    }
}
