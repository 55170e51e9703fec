//! How long the CRTC's pins will stay as they are if nothing is written to it.
//!
//! Every answer may be too small, never too large.

use super::{Crtc, CrtcType, Display, VsyncDue};

/// A number of lines that lasts longer than any run of the processor.
const FAR_AHEAD: u32 = 4096;

/// Steps from `from` until a counter next arrives at `to`: 1 to 256.
pub(super) fn steps(from: u8, to: u8) -> u32 {
    u32::from(to.wrapping_sub(from).wrapping_sub(1)) + 1
}

/// The same for a four-bit counter.
fn nibble_steps(from: u8, to: u8) -> u32 {
    (steps(from, to) - 1) % 16 + 1
}

impl Crtc {
    pub fn characters_left_in_line(&self) -> u32 {
        steps(self.c0, self.r[0].wrapping_add(1))
    }

    pub fn line_length(&self) -> u32 {
        u32::from(self.r[0]) + 1
    }

    pub fn hsync_delay(&self) -> u8 {
        self.kind.is_asic().into()
    }

    /// For how many characters, this one included, the pins stay as they are while the address
    /// counts up.
    #[inline]
    pub fn quiet_characters(&self) -> u32 {
        let mut quiet = self.characters_left_in_line();
        if self.in_columns && quiet > 1 {
            // The last character may be cut short.
            quiet -= 1;
        }
        quiet = quiet.min(steps(self.c0, self.r[1]));
        quiet = quiet.min(if self.hsync {
            nibble_steps(self.hsync_count, self.hsync_width())
        } else {
            steps(self.c0, self.r[2].wrapping_add(self.hsync_delay()))
        });
        if self.skew() != 0 || self.vsync_due != VsyncDue::No || self.write_unfinished {
            let shown = self.display_before_skew() == Display::On;
            if self.display_history != u8::from(shown) * 3
                || self.vsync_due == VsyncDue::NextCharacter
                || self.write_unfinished
            {
                return 1;
            }
            quiet = quiet.min(steps(self.c0, self.r[0] / 2));
        }
        quiet
    }

    /// Characters until HSYNC has ended `count` more times.
    #[inline]
    pub fn characters_to_hsync_ends(&self, mut count: u32) -> u32 {
        if self.hsync {
            if count <= 1 {
                return nibble_steps(self.hsync_count, self.hsync_width());
            }
            count -= 1;
        }
        let start = self.r[2].wrapping_add(self.hsync_delay());
        let next_line = self.characters_left_in_line() + u32::from(self.r[2]);
        let first = match self.r[0] {
            // The delayed start of an ASIC then falls in the next line.
            last if last == self.r[2] && self.c0 == last => 1,
            _ => steps(self.c0, start).min(next_line + u32::from(self.hsync_delay())),
        };
        first + u32::from(self.hsync_width()) + count.saturating_sub(1) * self.line_length()
    }

    /// Whether C9 and C4 simply count, with no frame end, adjust or interlace in play.
    #[inline]
    fn counts_plainly(&self) -> bool {
        let latched = self.last_line
            | self.adjusting
            | self.interlace_line
            | self.type0.frame_ends
            | self.type0.video_interlaced;
        !latched && !self.interlaced() && self.vsync_due == VsyncDue::No
    }

    /// Lines, this one included, before the frame can end or VSYNC start.
    #[inline]
    pub(super) fn plain_lines(&self) -> u32 {
        let stray_row_count = self.type0.row_counts && self.c9 != self.r[9];
        if !self.counts_plainly() || self.c9 > self.r[9] || stray_row_count {
            return 1;
        }
        if self.kind == CrtcType::Type0 && self.r[0] == 0 {
            return 1;
        }
        let to_vsync = self.r[7].wrapping_sub(self.c4).wrapping_sub(1) & 0x7F;
        let to_end = self.r[4].wrapping_sub(self.c4) & 0x7F;
        let row_height = u32::from(self.r[9]) + 1;
        (u32::from(to_vsync.min(to_end)) + 1) * row_height - u32::from(self.c9)
    }

    pub(super) fn at_r7(&self) -> bool {
        self.c4 == self.r[7]
    }

    /// Whether frames end without a VSYNC, as in a split screen. They may be a line each, so the
    /// processor is not stopped for them.
    #[inline]
    pub(super) fn splits_screen(&self) -> bool {
        self.r[7] > self.r[4] && self.r[0] > 1
    }

    /// Whether a split screen will go on ending its frames before C4 can reach R7.
    #[inline]
    pub(super) fn stays_below_r7(&self) -> bool {
        let (latches, row_ends) = (&self.type0, self.c9 == self.r[9]);
        let latches_agree = match self.kind {
            CrtcType::Type0 => {
                let ends = row_ends && self.c4 == self.r[4];
                (latches.row_counts, self.last_line, latches.frame_ends) == (row_ends, ends, ends)
                    && !(latches.video_interlaced | latches.frame_end_carried)
            }
            CrtcType::Type2 => false,
            _ => true,
        };
        let adds_lines = self.r[5] != 0 || self.adjusting || self.interlace_line;
        self.splits_screen()
            && self.c4 <= self.r[4]
            && latches_agree
            && !(adds_lines || self.interlaced() || self.write_unfinished)
    }

    /// Lines, this one included, before C4 can reach R7: a line adds one at most, or clears it.
    #[inline]
    pub(super) fn lines_to_r7(&self) -> u32 {
        if self.stays_below_r7() {
            return FAR_AHEAD;
        }
        let counting = self.r[7].wrapping_sub(self.c4) & 0x7F;
        u32::from(counting).min(u32::from(self.r[7]) + 1)
    }

    #[inline]
    pub(super) fn characters_in_lines(&self, lines: u32) -> u32 {
        self.characters_left_in_line() + (lines - 1) * self.line_length()
    }

    /// Characters before the VSYNC pin can change or, unless the screen is split, the frame end.
    #[inline]
    pub fn characters_to_vertical_event(&self) -> u32 {
        let mut lines = self.plain_lines();
        if self.splits_screen() && self.vsync_due == VsyncDue::No {
            lines = lines.max(self.lines_to_r7());
        }
        if self.vsync_counting {
            lines = lines.min(nibble_steps(self.vsync_count, self.vsync_height()));
        } else if self.at_r7() && !self.r7_matched && !self.kind.is_asic() {
            lines = 1;
        }
        let characters = self.characters_in_lines(lines);
        match self.vsync_due {
            VsyncDue::NextCharacter => 1,
            VsyncDue::MidLine => characters.min(steps(self.c0, self.r[0] / 2)),
            _ => characters,
        }
    }
}
