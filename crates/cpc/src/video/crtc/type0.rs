//! Type 0, the Hitachi HD6845S.
//!
//! It decides how a line will end during the line's first three characters: "last line" at
//! C0 = 0 and 1, vertical adjust at C0 = 2. Later writes cannot undo that, and shorter lines
//! never finish deciding (§13.2). It has no C5: C9 counts the adjust lines.

use serde::{Deserialize, Serialize};

use super::{Crtc, Display, VsyncDue};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Latches {
    /// The next line starts a frame.
    pub frame_ends: bool,
    /// The end of the frame was decided on the line before, which was too short to act on it.
    pub frame_end_carried: bool,
    /// C4 will count at the end of the line, even if C9 no longer matches by then.
    pub row_counts: bool,
    /// C4 = R4, as it stood before the line's last character.
    pub in_last_row: bool,
    /// Interlaced video as it stood at the start of the line.
    pub video_interlaced: bool,
}

impl Crtc {
    /// With an odd R9, interlaced rows take turns at showing the odd lines (§19.5.2).
    fn type0_line_parity(&self) -> u8 {
        u8::from(self.odd_frame) ^ (self.r[9] & self.c4 & 1)
    }

    pub(super) fn type0_raster(&self) -> u8 {
        if self.type0.video_interlaced {
            (self.c9 << 1 | self.type0_line_parity()) & 0x1F
        } else {
            self.c9
        }
    }

    /// The limit follows R8 at once, the counter only from the next line (§19.8.1).
    #[inline]
    fn type0_row_ends(&self) -> bool {
        let mut limit = self.r[9];
        if self.video_interlaced() {
            limit = limit.wrapping_add((limit ^ self.type0_line_parity()) & 1) & 0x1F;
        }
        self.type0_raster() == limit
    }

    #[inline]
    pub(super) fn type0_reach_border(&mut self) {
        if self.type0_row_ends() {
            self.row_address = self.address;
        }
        self.compare_r6(false);
    }

    #[inline]
    pub(super) fn type0_next_line(&mut self) {
        let (last_character, was_at_r7) = (self.c0, self.c4 == self.r[7]);
        if last_character == 0 {
            self.type0_stand_still();
        } else {
            self.count_vsync_line();
            self.type0_count_line(last_character == 1);
            self.type0.video_interlaced = self.video_interlaced();
            self.type0.row_counts = self.type0_row_ends();
            self.last_line = !self.adjusting && self.type0.row_counts && self.c4 == self.r[4];
            self.type0_decide_frame_end();
        }
        self.type0.in_last_row = self.c4 == self.r[4];
        self.address = self.row_address;
        self.in_columns = true;
        self.compare_r6(true);
        if self.c9 == 0 {
            self.r7_matched &= was_at_r7 && self.c4 == self.r[7];
        }
        // VSYNC is armed at C0 = 2 of the line before; without that the match is spent (§13.2.2).
        if self.type0_spends_r7_match() && last_character >= 2 {
            self.request_vsync(self.odd_frame);
        }
    }

    /// A row has one chance of a VSYNC, however R7 is changed during it (§16.3).
    fn type0_spends_r7_match(&mut self) -> bool {
        self.c4 == self.r[7] && !std::mem::replace(&mut self.r7_matched, true)
    }

    /// With R0 = 0, C9 freezes. C4 still takes the one step that was armed (§13.2.6).
    #[cold]
    fn type0_stand_still(&mut self) {
        if std::mem::take(&mut self.type0.row_counts) {
            self.type0_count_row_alone();
        }
        self.type0.video_interlaced = self.video_interlaced();
    }

    /// C4 counts and C9 does not. On the last line, that is the start of an adjust.
    fn type0_count_row_alone(&mut self) {
        if !self.adjusting {
            self.next_row();
            self.type0.in_last_row = self.c4 == self.r[4];
            self.adjusting = std::mem::take(&mut self.last_line);
            self.type0_decide_frame_end();
        }
    }

    #[inline]
    fn type0_count_line(&mut self, too_short_to_end_frame: bool) {
        let carried = std::mem::take(&mut self.type0.frame_end_carried);
        let row_ends = self.type0_row_ends();
        if self.type0.frame_ends {
            if too_short_to_end_frame && self.last_line && !carried {
                self.type0_add_line();
                self.type0.frame_end_carried = true;
            } else {
                self.type0_end_frame();
            }
            return;
        }
        self.adjusting |= self.last_line;
        let rows_count = !self.adjusting || self.type0.in_last_row;
        if rows_count && (row_ends || self.type0.row_counts) {
            self.next_row();
        }
        if rows_count && row_ends {
            self.c9 = 0;
        } else {
            self.next_raster();
        }
        if self.adjusting && self.c4 != self.r[4] && self.c9 == self.r[5] {
            self.c9 = self.c9.wrapping_sub(1) & 0x1F;
            self.type0_end_frame();
        }
    }

    /// One line more than the registers ask for.
    fn type0_add_line(&mut self) {
        if std::mem::replace(&mut self.adjusting, true) {
            self.next_raster();
        } else {
            self.next_row();
            self.c9 = 0;
        }
    }

    fn type0_end_frame(&mut self) {
        if self.interlaced() && self.next_frame_odd && !self.interlace_line {
            self.type0_add_line();
            self.interlace_line = true;
        } else {
            self.start_frame();
            self.odd_frame = self.next_frame_odd;
            self.row_address = self.start_address();
        }
    }

    #[inline]
    fn type0_decide_frame_end(&mut self) {
        self.type0.frame_ends = if self.adjusting {
            let counted_out = self.c4 != self.r[4] && self.c9.wrapping_add(1) & 0x1F == self.r[5];
            counted_out || self.interlace_line || self.type0.frame_end_carried
        } else {
            self.last_line && self.r[5] == 0
        };
    }

    pub(super) fn type0_written(&mut self, register: u8, old: u8) {
        match register {
            // The end of a two-character line is half done when R0 moves it away (§13.7.2).
            0 if old == 1 && self.c0 == 1 && self.r[0] > 1 && self.type0_row_ends() => {
                self.type0_count_row_alone();
                // C4 meets R6 from the next character, which only the display can tell.
                self.write_unfinished = self.in_columns;
                if !self.in_columns {
                    self.compare_r6(false);
                }
            }
            8 => {
                // A skew comes too late to hold back a border that has begun (§19.2.5.4).
                if old & 0x30 == 0 && self.display_before_skew() == Display::Off {
                    self.display_history &= !self.skew();
                }
                self.type0_limit_written(register);
            }
            4 | 5 | 9 => self.type0_limit_written(register),
            6 => self.compare_r6(true),
            // The new R7 is compared a character later, so at the end of a line with the next C4.
            7 if self.c0 == self.r[0] && self.c0 >= 2 => {}
            7 if self.type0_spends_r7_match() && self.c0 >= 2 => {
                if self.interlaced() && !self.odd_frame {
                    self.request_vsync(false);
                } else if !self.vsync_counting {
                    self.vsync_due = VsyncDue::NextCharacter;
                }
            }
            _ => {}
        }
    }

    fn type0_limit_written(&mut self, register: u8) {
        if self.r[0] == 0 && self.c0 == 0 {
            return;
        }
        let row_ends = self.type0_row_ends();
        // In the last character C4 has already been told to count (§10.3.1.2).
        self.type0.row_counts = row_ends || (self.c0 == self.r[0] && self.type0.row_counts);
        if self.c0 != self.r[0] {
            self.type0.in_last_row = self.c4 == self.r[4];
        }
        if self.c0 < 2 && !self.adjusting && register != 5 {
            let last_line = row_ends && self.c4 == self.r[4];
            // Withdrawn at C0 = 1, the last line leaves the adjust that it had armed (§12.2).
            self.adjusting = self.c0 == 1 && self.last_line && !last_line;
            self.last_line = last_line;
        }
        if self.c0 <= 2 {
            self.type0_decide_frame_end();
        }
    }
}
