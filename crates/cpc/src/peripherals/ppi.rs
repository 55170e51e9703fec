//! The 8255 parallel interface: three ports and a control register.
//!
//! | Control bit | Meaning when bit 7 is set |
//! |---|---|
//! | 6, 5 | Mode of port A: plain, strobed, or (bit 6) bidirectional |
//! | 4, 1 | Port A, port B is an input |
//! | 3, 0 | The upper, lower half of port C is an input |
//! | 2 | Port B is strobed |
//!
//! With bit 7 clear, a control write sets or clears one bit of port C.
//!
//! The strobed modes take lines of port C for handshakes. Nothing in a CPC drives those lines, so
//! they are modelled at the levels to which they float, and no transfer ever takes place.
//!
//! The ASIC that is CRTC type 3 has a cut-down 8255 inside it: only port A can change direction,
//! and setting the mode leaves the latches alone. Programs tell type 3 from type 4 by this.

use serde::{Deserialize, Serialize};

const MODE_SET: u8 = 0x80;
const A_BIDIRECTIONAL: u8 = 0x40;
const A_STROBED: u8 = 0x20;
const A_INPUT: u8 = 0x10;
const C_UPPER_INPUT: u8 = 0x08;
const B_STROBED: u8 = 0x04;
const B_INPUT: u8 = 0x02;
const C_LOWER_INPUT: u8 = 0x01;

/// What port C's lines float to in a CPC when the 8255 does not drive them.
const C_FLOATING: u8 = 0x2F;

const ALL_INPUTS: u8 = MODE_SET | A_INPUT | C_UPPER_INPUT | B_INPUT | C_LOWER_INPUT;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Ppi {
    pub a: u8,
    pub b: u8,
    pub c: u8,
    pub control: u8,
    pub in_asic: bool,
}

impl Default for Ppi {
    fn default() -> Self {
        Ppi {
            a: 0,
            b: 0,
            c: 0,
            control: ALL_INPUTS,
            in_asic: false,
        }
    }
}

impl Ppi {
    pub fn reset(&mut self) {
        self.set_mode(ALL_INPUTS);
        [self.a, self.b, self.c] = [0; 3];
    }

    /// A real 8255 clears every output latch, even if the mode stays the same.
    pub fn set_mode(&mut self, control: u8) {
        if self.in_asic {
            self.control = MODE_SET | B_INPUT | control & A_INPUT;
        } else {
            self.control = control;
            [self.a, self.b, self.c] = [0; 3];
        }
    }

    #[inline(always)]
    pub fn write(&mut self, port: u8, value: u8) {
        match port & 3 {
            0 => self.a = value,
            1 => self.b = value,
            2 => {
                let writable = self.plain_half_ports();
                self.c = self.c & !writable | value & writable;
            }
            _ if value & MODE_SET != 0 => self.set_mode(value),
            _ => {
                let bit = 1 << (value >> 1 & 7);
                self.c = if value & 1 != 0 {
                    self.c | bit
                } else {
                    self.c & !bit
                };
            }
        }
    }

    /// What the 8255 drives onto port A, if anything.
    pub fn output_a(&self) -> Option<u8> {
        (self.control & A_INPUT == 0 || self.control & A_BIDIRECTIONAL != 0).then_some(self.a)
    }

    /// What the 8255 drives onto port B, if anything.
    pub fn output_b(&self) -> Option<u8> {
        (self.control & B_INPUT == 0).then_some(self.b)
    }

    /// The levels of port C's lines.
    #[inline(always)]
    pub fn lines_c(&self) -> u8 {
        let mut inputs = 0;
        if self.control & C_UPPER_INPUT != 0 {
            inputs |= 0xF0;
        }
        if self.control & C_LOWER_INPUT != 0 {
            inputs |= 0x0F;
        }
        let plain = self.c & !inputs | C_FLOATING & inputs;
        if self.control & (A_BIDIRECTIONAL | A_STROBED | B_STROBED) == 0 {
            return plain;
        }
        let handshake = self.handshake();
        plain & !handshake.lines | handshake.levels
    }

    /// Reading port C shows the interrupt enables in place of the handshake's input lines.
    pub fn read_c(&self) -> u8 {
        let enables = self.handshake().enables;
        self.lines_c() & !enables | self.c & enables
    }

    /// A write to port C reaches only the groups that are in the plain mode.
    fn plain_half_ports(&self) -> u8 {
        let group_a = self.control & (A_BIDIRECTIONAL | A_STROBED) == 0;
        let group_b = self.control & B_STROBED == 0;
        (if group_a { 0xF8 } else { 0 }) | (if group_b { 0x07 } else { 0 })
    }

    fn handshake(&self) -> Handshake {
        let is = |bit| self.control & bit != 0;
        let mut handshake = Handshake::default();
        if is(A_BIDIRECTIONAL) || is(A_STROBED) && is(A_INPUT) {
            // /STB on line 4 floats low, so the input buffer (line 5) is always full.
            handshake.take(0x38, 0x20, 0x10);
        }
        if is(A_BIDIRECTIONAL) || is(A_STROBED) && !is(A_INPUT) {
            // /ACK on line 6 floats low, so the output buffer (line 7) is always empty.
            handshake.take(0xC8, 0x80, 0x40);
        }
        if is(B_STROBED) {
            // Line 2 floats high: no strobe or acknowledgement comes.
            handshake.take(0x07, if is(B_INPUT) { 0x04 } else { 0x06 }, 0x04);
        }
        handshake
    }
}

/// The part of port C that the strobed modes take over.
#[derive(Default)]
struct Handshake {
    lines: u8,
    levels: u8,
    enables: u8,
}

impl Handshake {
    fn take(&mut self, lines: u8, levels: u8, enables: u8) {
        self.lines |= lines;
        self.levels |= levels;
        self.enables |= enables;
    }
}
