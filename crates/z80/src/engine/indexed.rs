//! The DD and FD tables, in which IX or IY stands for HL.

use super::Engine;
use super::arithmetic::Alu;
use super::dispatch::{Next, Table};
use super::operands::Operand;
use super::registers::Half::{High, Low};
use super::registers::Pair::{BC, DE, Index, SP};
use super::registers::high;
use crate::bus::Bus;

const IX_PREFIX: u8 = 0xDD;
const IY_PREFIX: u8 = 0xFD;

impl<B: Bus> Engine<B> {
    #[inline(always)]
    pub(super) fn execute_indexed<const OPCODE: u8>(&mut self) -> Next {
        match OPCODE {
            0x09 => self.add_to(Index, self.pair(BC)),
            0x19 => self.add_to(Index, self.pair(DE)),
            0x29 => self.add_to(Index, self.pair(Index)),
            0x39 => self.add_to(Index, self.pair(SP)),
            0x21 => self.load_pair_immediate(Index),
            0x22 => self.store_word(self.pair(Index)),
            0x2A => self.load_pair(Index),
            0x23 => self.step_pair(Index, 1),
            0x2B => self.step_pair(Index, -1),
            0x24..=0x26 | 0x2C..=0x2E => {
                let half = Operand::numbered(OPCODE >> 3);
                let old = self.get_indexed(half);
                let value = match OPCODE & 7 {
                    4 => self.incremented(old),
                    5 => self.decremented(old),
                    _ => self.immediate(),
                };
                self.set_indexed(half, value);
            }
            0x34 | 0x35 => {
                let address = self.displaced(5);
                let value = self.bus.read(address);
                let result = match OPCODE {
                    0x34 => self.incremented(value),
                    _ => self.decremented(value),
                };
                self.bus.idle(1);
                self.bus.write(address, result);
            }
            0x36 => {
                let (address, value) = self.displaced_and_immediate();
                self.bus.write(address, value);
            }
            // Beside (IX+d), H and L keep their usual meaning.
            0x46 | 0x4E | 0x56 | 0x5E | 0x66 | 0x6E | 0x7E => {
                let value = self.get_indexed(Operand::M);
                self.set(Operand::numbered(OPCODE >> 3), value);
            }
            0x70..=0x75 | 0x77 => {
                let address = self.displaced(5);
                let value = self.get(Operand::numbered(OPCODE));
                self.bus.write(address, value);
            }
            0x40..0x70 | 0x78..0x80 => {
                let value = self.get_indexed(Operand::numbered(OPCODE));
                self.set_indexed(Operand::numbered(OPCODE >> 3), value);
            }
            0x80..0xC0 => {
                let value = self.get_indexed(Operand::numbered(OPCODE));
                self.accumulate(Alu::of_opcode(OPCODE), value);
            }
            0xCB => self.execute_indexed_bits(),
            0xE1 => self.pop_pair(Index),
            0xE3 => self.exchange_with_stack(Index),
            0xE5 => self.push(self.pair(Index)),
            0xE9 => self.set_pc(self.pair(Index)),
            0xF9 => self.load_sp(self.pair(Index)),
            IX_PREFIX | IY_PREFIX => {
                self.cpu_mut().prefix = Some(OPCODE);
                self.bus.end_run();
            }
            // SCF and CCF ask whether the instruction before set the flags; a prefix is not one.
            0x37 | 0x3F => {
                let stamp = &mut self.cpu_mut().scratch.flags_stamp;
                *stamp = stamp.wrapping_add(1);
                return Next::Opcode(Table::Unprefixed, OPCODE);
            }
            _ => return Next::Opcode(Table::Unprefixed, OPCODE),
        }
        Next::Instruction
    }

    /// Undocumented: the result also goes to the register that the opcode names.
    #[inline(always)]
    fn execute_indexed_bits(&mut self) {
        let (address, opcode) = self.displaced_and_immediate();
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
    fn get_indexed(&mut self, operand: Operand) -> u8 {
        match operand {
            Operand::H => self.half(Index, High),
            Operand::L => self.half(Index, Low),
            Operand::M => {
                let address = self.displaced(5);
                self.bus.read(address)
            }
            register => self.get(register),
        }
    }

    /// H and L mean the index register's halves.
    #[inline(always)]
    fn set_indexed(&mut self, register: Operand, value: u8) {
        match register {
            Operand::H => self.set_half(Index, High, value),
            Operand::L => self.set_half(Index, Low, value),
            _ => self.set(register, value),
        }
    }

    /// Reads the displacement, and spends `t_states` on adding it.
    #[inline(always)]
    fn displaced(&mut self, t_states: u8) -> u16 {
        let address = self
            .pair(Index)
            .wrapping_add_signed(self.immediate().cast_signed().into());
        self.bus.idle(t_states);
        self.cpu_mut().memptr = address;
        address
    }

    /// The addition overlaps the read of the next byte.
    #[inline(always)]
    fn displaced_and_immediate(&mut self) -> (u16, u8) {
        let address = self.displaced(0);
        let value = self.immediate();
        self.bus.idle(2);
        (address, value)
    }
}
