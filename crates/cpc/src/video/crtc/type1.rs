//! Type 1, the UMC UM6845R.
//!
//! It compares at the end of each line, so writes count until the last character. It takes
//! every line of the first row from R12 and R13, and it has a status register.

use serde::{Deserialize, Serialize};

use super::Crtc;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Latches {
    /// Lines start from R12 and R13 rather than from the row's address.
    pub from_start_address: bool,
    /// The row's address is noted on every other frame only: "rupture for dummies" (§11.6).
    pub parity_fault: bool,
    /// The status bit: past R6 as of the start of the line.
    pub below_display: bool,
    /// The light pen's status bit is set at power-on, until R16 or R17 is read.
    pub light_pen_read: bool,
}

impl Crtc {
    #[inline]
    fn type1_row_ends(&self) -> bool {
        if self.video_interlaced() {
            (self.c9.wrapping_add(!self.r[9] & 1) ^ self.r[9]) & 0x1E == 0
        } else {
            self.c9 == self.r[9]
        }
    }

    #[inline]
    fn type1_notes_address(&self) -> bool {
        let faulty = self.type1.parity_fault && !self.odd_frame;
        self.type1_row_ends() && !faulty
    }

    #[inline]
    pub(super) fn type1_reach_border(&mut self) {
        if self.type1_notes_address() {
            self.row_address = self.address;
        }
    }

    #[inline]
    pub(super) fn type1_next_line(&mut self) {
        self.count_vsync_line();
        self.type1.from_start_address &= !self.type1_notes_address();
        self.type1_count_line();
        self.address = if self.type1.from_start_address {
            self.start_address()
        } else {
            self.row_address
        };
        self.in_columns = true;
        self.type1_compare_r6();
        self.type1.below_display = !self.in_rows;
        if self.r7_newly_matches() {
            self.request_vsync(self.odd_frame);
        }
    }

    #[inline]
    fn type1_count_line(&mut self) {
        let last_line = self.type1_row_ends() && self.c4 == self.r[4];
        let latched = std::mem::take(&mut self.last_line);
        if self.interlace_line {
            self.type1_start_frame();
        } else if self.adjusting {
            self.c5 = self.c5.wrapping_add(1) & 0x1F;
            // C5 never matches an R5 of 0: the adjust then lasts until C4 comes round (§11.3.2).
            let ends = match self.r[5] {
                0 => last_line,
                lines => self.c5 == lines,
            };
            if ends {
                self.type1_end_frame();
            } else {
                self.type1_count_in_frame();
            }
        } else if (last_line || latched) && self.r[5] != 0 {
            // A frame of one row hands its use of R12 and R13 on to the adjust (§11.2.4).
            self.type1.from_start_address |= self.c4 == 0 && self.r[4] == 0;
            (self.adjusting, self.c5) = (true, 0);
            self.type1_count_in_frame();
        } else if last_line {
            self.type1_end_frame();
        } else {
            self.type1_count_in_frame();
        }
    }

    #[inline]
    fn type1_count_in_frame(&mut self) {
        let interlaced = self.video_interlaced();
        if self.type1_row_ends() {
            self.next_row();
            self.odd_lines ^= self.r[9] & 1 == 0;
            self.c9 = u8::from(interlaced && self.odd_lines);
        } else {
            self.c9 = self.c9.wrapping_add(1 + u8::from(interlaced)) & 0x1F;
        }
    }

    fn type1_end_frame(&mut self) {
        if self.interlaced() && !self.odd_frame {
            self.interlace_line = true;
            self.type1_count_in_frame();
        } else {
            self.type1_start_frame();
        }
    }

    fn type1_start_frame(&mut self) {
        self.start_frame();
        self.odd_frame = !self.odd_frame;
        self.odd_lines = self.odd_frame;
        self.c9 = u8::from(self.video_interlaced() && self.odd_lines);
        self.type1.from_start_address = true;
        self.type1.parity_fault = false;
    }

    #[inline]
    fn type1_compare_r6(&mut self) {
        let matches = self.c4 == self.r[6];
        if !std::mem::replace(&mut self.r6_matched, matches) && matches {
            self.in_rows = false;
        }
    }

    pub(super) fn type1_status(&self) -> u8 {
        u8::from(!self.type1.light_pen_read) << 6 | u8::from(self.type1.below_display) << 5
    }

    pub(super) fn type1_written(&mut self, register: u8, old: u8) {
        let in_last_row = self.c4 == self.r[4] && !self.adjusting;
        match register {
            // Stretching the frame's last character trips the same fault as R5 does (§13.7.1.2).
            0 if self.c0 == old && self.r[0] > old && in_last_row && self.type1_row_ends() => {
                self.type1_trip_parity_fault();
            }
            1 if self.c0 == old && self.r[1] != old => {
                self.row_address = self.before_border.row_address;
                self.in_columns = self.before_border.in_columns;
            }
            // In the last character the adjust is already certain (§11.2.4).
            4 | 9 if self.c0 == self.r[0] && self.r[5] != 0 && !self.adjusting => {
                self.last_line |= match register {
                    4 => self.c4 == old && self.type1_row_ends(),
                    _ => self.c9 == old && in_last_row,
                };
            }
            5 if self.c0 == self.r[0] && old == 0 && self.r[5] != 0 => {
                self.type1_trip_parity_fault();
            }
            6 => self.type1_compare_r6(),
            7 if self.r7_newly_matches() => self.request_vsync(self.odd_frame),
            8 if (old & 3 == 3) != self.video_interlaced() => self.type1_switch_interlace(),
            _ => {}
        }
    }

    fn type1_trip_parity_fault(&mut self) {
        self.type1.from_start_address = true;
        self.type1.parity_fault = true;
    }

    /// Bit 0 of C9 doubles as the parity, so switching interlaced video stirs both (§19.5.3).
    fn type1_switch_interlace(&mut self) {
        let row_parity = self.c4 & !self.r[9] & 1 != 0;
        self.odd_lines = (self.c9 & 1 != 0) ^ row_parity;
        self.type1_show_parity();
        // An even frame has its way with C9 only from the next character.
        self.write_unfinished = self.video_interlaced();
        if self.video_interlaced() {
            if !self.odd_frame {
                self.odd_lines = row_parity;
            }
            self.odd_frame &= self.odd_lines ^ row_parity;
        } else {
            self.odd_frame = self.odd_lines;
            // The fault is a stray piece of interlaced video, and ends with it (§11.6.2).
            self.type1.parity_fault = false;
        }
    }

    pub(super) fn type1_show_parity(&mut self) {
        self.c9 = self.c9 & !1 | u8::from(self.odd_lines);
    }
}
