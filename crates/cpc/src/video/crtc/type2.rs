//! Type 2, the Motorola MC6845.
//!
//! HSYNC blinds it: while the pin is high it misses the start of a line's display and of the last
//! line, and it counts a VSYNC without sending it (§15.6). It reads R12 and R13 at C0 = R1 of the
//! frame's last line, not at the start of the next.

use serde::{Deserialize, Serialize};

use super::Crtc;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Latches {
    /// C4 and C9 both matched when the last HSYNC ended.
    matched_in_hsync: bool,
    /// A write to R4 or R9 may still make this the last line.
    last_line_open: bool,
    /// The line within the half row that interlaced video shows (§19.8.3).
    half_row_line: u8,
}

impl Crtc {
    pub(super) fn type2_raster(&self) -> u8 {
        if self.video_interlaced() {
            (self.type2.half_row_line << 1 | u8::from(self.odd_frame)) & 0x1F
        } else {
            self.c9
        }
    }

    fn type2_counters_match(&self) -> bool {
        self.c4 == self.r[4] && self.c9 == self.r[9]
    }

    /// The character after HSYNC still counts; one that starts with the line is too late (§15.4.4).
    pub(super) fn type2_hsync_hides_vsync(&self) -> bool {
        self.hsync_just_before || (self.hsync && self.c0 != 0)
    }

    pub(super) fn type2_end_hsync(&mut self) {
        self.type2.matched_in_hsync = self.type2_counters_match();
        self.type2.last_line_open |= !self.type2.matched_in_hsync;
    }

    fn type2_frame_ends(&self) -> bool {
        if self.interlace_line {
            self.interlaced()
        } else if self.adjusting {
            self.c5.wrapping_add(1) & 0x1F == self.r[5]
        } else {
            self.last_line && self.r[5] == 0
        }
    }

    #[inline]
    pub(super) fn type2_reach_border(&mut self) {
        self.compare_r6(false);
        // At C0 = 0 the comparison comes before "last line" is known: see `type2_next_line`.
        if self.c0 != 0 && self.type2_frame_ends() {
            self.row_address = self.start_address();
        } else if self.type2_half_row_ends() {
            self.row_address = self.address;
        }
    }

    fn type2_half_row_ends(&self) -> bool {
        if self.video_interlaced() {
            self.type2.half_row_line == self.r[9] / 2
        } else {
            self.c9 == self.r[9]
        }
    }

    #[inline]
    pub(super) fn type2_next_line(&mut self) {
        self.c0 = 0;
        self.count_vsync_line();
        let frame_ends = self.type2_frame_ends();
        let adds_line = self.interlaced() && self.next_frame_odd && !self.interlace_line;
        if frame_ends && !adds_line {
            self.start_frame();
            self.odd_frame = self.next_frame_odd;
            self.type2.half_row_line = 0;
            if self.r[1] == 0 {
                // The load clears bits and then sets bits, and has time for the first (§17.4.3).
                self.row_address &= self.start_address();
            }
        } else {
            self.type2_count_in_frame(frame_ends);
        }
        self.address = self.row_address;
        self.in_columns |= !self.hsync;
        self.type2_decide_last_line();
        self.type2.last_line_open = self.c4 != 0 || self.c9 != 0;
        self.compare_r6(true);
        if self.r7_newly_matches() {
            self.request_vsync(self.odd_frame);
        }
    }

    #[inline]
    fn type2_count_in_frame(&mut self, into_interlace_line: bool) {
        self.interlace_line = into_interlace_line;
        if into_interlace_line {
            self.adjusting = false;
        } else if self.adjusting {
            self.c5 = self.c5.wrapping_add(1) & 0x1F;
        } else if self.last_line {
            (self.adjusting, self.c5) = (true, 0);
        }
        let row_ends = self.c9 == self.r[9];
        self.type2.half_row_line = if row_ends || self.c9 == self.r[9] / 2 {
            0
        } else {
            self.type2.half_row_line.wrapping_add(1) & 0x1F
        };
        if row_ends {
            self.c9 = 0;
            self.next_row();
        } else {
            self.next_raster();
        }
    }

    /// Before C9 moves on by `rasters`, within a row and short of the last line.
    pub(super) fn type2_skip_rasters(&mut self, rasters: u8) {
        self.type2.half_row_line = match (self.r[9] / 2).checked_sub(self.c9) {
            Some(to_middle) if to_middle < rasters => rasters - to_middle - 1,
            _ => self.type2.half_row_line.wrapping_add(rasters) & 0x1F,
        };
        (self.type2.matched_in_hsync, self.type2.last_line_open) = (false, true);
    }

    /// Two last lines in a row need the match to lapse as an HSYNC ends between them (§12.4.1).
    fn type2_decide_last_line(&mut self) {
        self.last_line = self.type2_counters_match() && !self.type2.matched_in_hsync && !self.hsync;
    }

    pub(super) fn type2_written(&mut self, register: u8) {
        match register {
            4 if self.c0 == 0 => self.type2_decide_last_line(),
            4 | 9 if self.type2.last_line_open && !self.hsync => {
                self.last_line |= self.type2_counters_match();
            }
            6 => self.compare_r6(true),
            7 if self.r7_newly_matches() => self.request_vsync(self.odd_frame),
            // The first line of an odd frame is mistaken for the added line (§19.6.3).
            8 if self.video_interlaced() && self.odd_frame && self.c4 == 0 && self.c9 == 0 => {
                self.interlace_line = true;
            }
            12 | 13 if self.c0 == self.r[1] && self.c0 != 0 && self.type2_frame_ends() => {
                self.row_address = self.start_address();
            }
            _ => {}
        }
    }
}
