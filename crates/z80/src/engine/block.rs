//! The block instructions. `step` is 1 or -1.

use super::Engine;
use super::operands::{high, low};
use crate::bus::Bus;
use crate::flags::{self, *};

/// These instructions copy bit 3 of an internal sum to flag 3, and bit 1 to flag 5.
#[inline(always)]
fn leaked(sum: u8) -> u8 {
    sum & BIT_3 | sum << 4 & BIT_5
}

impl<B: Bus> Engine<'_, B> {
    /// LDI, LDD, LDIR and LDDR.
    #[inline(always)]
    pub(super) fn block_load(&mut self, step: i16, repeat: bool) {
        let start = self.pc().wrapping_sub(2);
        let (value, again) = loop {
            let (value, target) = (self.bus.read(self.cpu.hl), self.cpu.de);
            self.bus.write(target, value);
            self.bus.idle(2);
            self.cpu.hl = self.cpu.hl.wrapping_add_signed(step);
            self.cpu.de = target.wrapping_add_signed(step);
            self.cpu.bc = self.cpu.bc.wrapping_sub(1);
            if !repeat || self.cpu.bc == 0 {
                break (value, false);
            }
            self.bus.idle(5);
            self.cpu.memptr = start.wrapping_add(1);
            self.set_pc(start);
            // Looping here saves decoding the opcode again, unless the copy has overwritten it.
            if target.wrapping_sub(start) < 2 || self.bus.run_is_over(self.pc) {
                break (value, true);
            }
            self.fetch();
            self.fetch();
        };
        let kept = self.cpu.f & (SIGN | ZERO | CARRY);
        let more = flag_if(self.cpu.bc != 0, PARITY);
        self.set_flags(kept | more | leaked(value.wrapping_add(self.cpu.a)));
        if again {
            self.wind_back_to(start);
        }
    }

    /// CPI, CPD, CPIR and CPDR.
    #[inline(always)]
    pub(super) fn block_compare(&mut self, step: i16, repeat: bool) {
        let value = self.bus.read(self.cpu.hl);
        self.bus.idle(5);
        self.cpu.hl = self.cpu.hl.wrapping_add_signed(step);
        self.cpu.bc = self.cpu.bc.wrapping_sub(1);
        self.cpu.memptr = self.cpu.memptr.wrapping_add_signed(step);
        let difference = self.cpu.a.wrapping_sub(value);
        let half = (self.cpu.a ^ value ^ difference) & HALF;
        let compared = flags::of_result(difference) & (SIGN | ZERO) | half | SUBTRACT;
        let leaked = leaked(difference.wrapping_sub(half >> 4));
        self.set_flags(compared | leaked | flag_if(self.cpu.bc != 0, PARITY) | self.cpu.f & CARRY);
        if repeat && self.cpu.bc != 0 && difference != 0 {
            self.bus.idle(5);
            self.wind_back();
        }
    }

    /// INI, IND, INIR and INDR.
    #[inline(always)]
    pub(super) fn block_input(&mut self, opcode: u8, step: i16, repeat: bool) {
        self.bus.idle(1);
        let value = self.input(self.cpu.bc, opcode);
        self.bus.write(self.cpu.hl, value);
        let stepped_port = self.cpu.bc.wrapping_add_signed(step);
        self.cpu.memptr = stepped_port;
        self.cpu.bc = self.cpu.bc.wrapping_sub(0x100);
        self.cpu.hl = self.cpu.hl.wrapping_add_signed(step);
        self.finish_transfer(value, low(stepped_port), repeat);
    }

    /// OUTI, OUTD, OTIR and OTDR. B is lowered before it goes out as part of the port.
    #[inline(always)]
    pub(super) fn block_output(&mut self, step: i16, repeat: bool) {
        self.bus.idle(1);
        let value = self.bus.read(self.cpu.hl);
        self.cpu.bc = self.cpu.bc.wrapping_sub(0x100);
        self.output(self.cpu.bc, value);
        self.cpu.memptr = self.cpu.bc.wrapping_add_signed(step);
        self.cpu.hl = self.cpu.hl.wrapping_add_signed(step);
        self.finish_transfer(value, low(self.cpu.hl), repeat);
    }

    #[inline(always)]
    fn finish_transfer(&mut self, value: u8, addend: u8, repeat: bool) {
        let b = high(self.cpu.bc);
        let (sum, carry) = value.overflowing_add(addend);
        let negative = value & 0x80 != 0;
        let mut parity_of = sum & 7 ^ b;
        let mut half = carry;
        let again = repeat && b != 0;
        if again {
            // While the CPU winds PC back, B passes through the ALU once more.
            let stepped = match (carry, negative) {
                (false, _) => b,
                (true, true) => b.wrapping_sub(1),
                (true, false) => b.wrapping_add(1),
            };
            parity_of ^= stepped & 7;
            half = (b ^ stepped) & HALF != 0;
        }
        let parity = flags::of_logic(parity_of) & PARITY;
        let carries = flag_if(half, HALF) | flag_if(carry, CARRY);
        self.set_flags(flags::of_result(b) | parity | carries | flag_if(negative, SUBTRACT));
        if again {
            self.bus.idle(5);
            self.wind_back();
        }
    }

    #[inline(always)]
    fn wind_back(&mut self) {
        self.wind_back_to(self.pc().wrapping_sub(2));
    }

    #[inline(always)]
    fn wind_back_to(&mut self, start: u16) {
        self.set_pc(start);
        self.cpu.memptr = start.wrapping_add(1);
        self.cpu.f = self.cpu.f & !BITS_53 | high(start) & BITS_53;
    }
}
