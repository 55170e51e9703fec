//! The block instructions. `step` is 1 or -1.

use super::Engine;
use super::registers::Pair::{BC, DE, HL};
use super::registers::{high, low};
use crate::bus::Bus;
use crate::flags::{self, *};

/// These instructions copy bit 3 of an internal sum to flag 3, and bit 1 to flag 5.
#[inline(always)]
fn leaked(sum: u8) -> u8 {
    sum & BIT_3 | sum << 4 & BIT_5
}

impl<B: Bus> Engine<B> {
    /// LDI and LDD. Programs string dozens together, and looping here saves decoding each.
    #[inline(always)]
    pub(super) fn block_load(&mut self, opcode: u8, step: i16) {
        let itself = u16::from_le_bytes([0xED, opcode]);
        let mut count = self.pair(BC);
        loop {
            let value = self.copy_byte(step);
            count = count.wrapping_sub(1);
            if self.bus.run_is_over(self.pc)
                || self
                    .bus
                    .look_ahead(self.pc)
                    .is_none_or(|bytes| bytes as u16 != itself)
            {
                return self.finish_load(value, count);
            }
            self.fetch();
            self.fetch();
        }
    }

    /// LDIR and LDDR. Looping here saves decoding the opcode again, unless the copy has overwritten it.
    #[inline(always)]
    pub(super) fn block_load_repeating(&mut self, step: i16) {
        let start = self.pc().wrapping_sub(2);
        let mut count = self.pair(BC);
        let mut value = self.copy_byte(step);
        count = count.wrapping_sub(1);
        if count != 0 {
            self.cpu_mut().memptr = start.wrapping_add(1);
            let rewound = self.bus.pc_at(start);
            while count != 0 {
                self.bus.idle(5);
                self.pc = rewound;
                let target = self.pair(DE).wrapping_add_signed(-step);
                if target.wrapping_sub(start) < 2 || self.bus.run_is_over(self.pc) {
                    self.finish_load(value, count);
                    return self.wind_back_to(start);
                }
                self.fetch();
                self.fetch();
                value = self.copy_byte(step);
                count -= 1;
            }
        }
        self.finish_load(value, 0);
    }

    #[inline(always)]
    fn copy_byte(&mut self, step: i16) -> u8 {
        let (source, target) = (self.pair(HL), self.pair(DE));
        let value = self.bus.read(source);
        self.bus.write(target, value);
        self.bus.idle(2);
        self.set_pair(HL, source.wrapping_add_signed(step));
        self.set_pair(DE, target.wrapping_add_signed(step));
        value
    }

    #[inline(always)]
    fn finish_load(&mut self, last_value: u8, count: u16) {
        self.set_pair(BC, count);
        let kept = self.cpu().f & (SIGN | ZERO | CARRY);
        let more = flag_if(count != 0, PARITY);
        self.set_flags(kept | more | leaked(last_value.wrapping_add(self.a())));
    }

    /// CPI, CPD, CPIR and CPDR.
    #[inline(always)]
    pub(super) fn block_compare(&mut self, step: i16, repeat: bool) {
        let value = self.bus.read(self.pair(HL));
        self.bus.idle(5);
        self.set_pair(HL, self.pair(HL).wrapping_add_signed(step));
        self.set_pair(BC, self.pair(BC).wrapping_sub(1));
        self.cpu_mut().memptr = self.cpu().memptr.wrapping_add_signed(step);
        let difference = self.a().wrapping_sub(value);
        let half = (self.a() ^ value ^ difference) & HALF;
        let compared = flags::of_result(difference) & (SIGN | ZERO) | half | SUBTRACT;
        let leaked = leaked(difference.wrapping_sub(half >> 4));
        self.set_flags(
            compared | leaked | flag_if(self.pair(BC) != 0, PARITY) | self.cpu().f & CARRY,
        );
        if repeat && self.pair(BC) != 0 && difference != 0 {
            self.bus.idle(5);
            self.wind_back();
        }
    }

    /// INI, IND, INIR and INDR.
    #[inline(always)]
    pub(super) fn block_input(&mut self, opcode: u8, step: i16, repeat: bool) {
        self.bus.idle(1);
        let value = self.input(self.pair(BC), opcode);
        self.bus.write(self.pair(HL), value);
        let stepped_port = self.pair(BC).wrapping_add_signed(step);
        self.cpu_mut().memptr = stepped_port;
        self.set_pair(BC, self.pair(BC).wrapping_sub(0x100));
        self.set_pair(HL, self.pair(HL).wrapping_add_signed(step));
        self.finish_transfer(value, low(stepped_port), repeat);
    }

    /// OUTI, OUTD, OTIR and OTDR. B is lowered before it goes out as part of the port.
    #[inline(always)]
    pub(super) fn block_output(&mut self, step: i16, repeat: bool) {
        self.bus.idle(1);
        let value = self.bus.read(self.pair(HL));
        self.set_pair(BC, self.pair(BC).wrapping_sub(0x100));
        self.output(self.pair(BC), value);
        self.cpu_mut().memptr = self.pair(BC).wrapping_add_signed(step);
        self.set_pair(HL, self.pair(HL).wrapping_add_signed(step));
        self.finish_transfer(value, low(self.pair(HL)), repeat);
    }

    #[inline(always)]
    fn finish_transfer(&mut self, value: u8, addend: u8, repeat: bool) {
        let b = high(self.pair(BC));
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
        self.cpu_mut().memptr = start.wrapping_add(1);
        self.cpu_mut().f = self.cpu().f & !BITS_53 | high(start) & BITS_53;
    }
}
