//! How long the CRTC will go on without news if nothing is written to it, and whole-line skips.
//!
//! Every answer may be too small, never too large.

use super::{ADDRESS_MASK, Crtc, CrtcType, Display, Edge, VsyncDue};

/// Lines: longer than any run of the processor.
const FAR_AHEAD: u32 = 4096;

/// Steps from `from` until a counter next arrives at `to`: 1 to 256.
fn steps(from: u8, to: u8) -> u32 {
    u32::from(to.wrapping_sub(from).wrapping_sub(1)) + 1
}

/// The same for a four-bit counter.
fn nibble_steps(from: u8, to: u8) -> u32 {
    (steps(from, to) - 1) % 16 + 1
}

/// Where HSYNC and the display fall in the 64 characters ahead, when lines are all alike.
#[derive(Clone, Copy)]
pub struct PlainLine {
    pub hsync_start: u8,
    pub hsync_width: u8,
    pub display_start: u8,
    pub display_width: u8,
}

impl Crtc {
    pub fn characters_left_in_line(&self) -> u32 {
        steps(self.c0, self.r[0].wrapping_add(1))
    }

    pub fn line_length(&self) -> u32 {
        u32::from(self.r[0]) + 1
    }

    fn hsync_delay(&self) -> u8 {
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
    fn plain_lines(&self) -> u32 {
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

    fn at_r7(&self) -> bool {
        self.c4 == self.r[7]
    }

    /// Whether frames end without a VSYNC, as in a split screen. They may be a line each, so the
    /// processor is not stopped for them.
    #[inline]
    fn splits_screen(&self) -> bool {
        self.r[7] > self.r[4] && self.r[0] > 1
    }

    /// Whether a split screen will go on ending its frames before C4 can reach R7.
    #[inline]
    fn stays_below_r7(&self) -> bool {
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
            && !(adds_lines || self.interlaced())
    }

    /// Lines, this one included, before C4 can reach R7: a line adds one at most, or clears it.
    #[inline]
    fn lines_to_r7(&self) -> u32 {
        if self.stays_below_r7() {
            return FAR_AHEAD;
        }
        let counting = self.r[7].wrapping_sub(self.c4) & 0x7F;
        u32::from(counting).min(u32::from(self.r[7]) + 1)
    }

    #[inline]
    fn characters_in_lines(&self, lines: u32) -> u32 {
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

    /// The layout of the next 64 characters, if they run from the right-hand border through one
    /// HSYNC and one stretch of display to the same place in the next line.
    #[inline]
    pub fn plain_line(&self) -> Option<PlainLine> {
        let [total, displayed, sync_at, ..] = self.r;
        let width = self.hsync_width();
        let hsync_start = sync_at
            .checked_sub(self.c0)?
            .checked_add(self.hsync_delay())?;
        let regular = total == 63
            && sync_at < 63
            && displayed.max(1) <= self.c0
            && self.r[8] == 0
            && self.r[6] != 0
            && width != 0;
        let undisturbed = !self.in_columns
            && !self.hsync_just_before
            && self.edge == Edge::OnTheClock
            && self.hsync == (hsync_start == 0)
            && (!self.hsync || self.hsync_count == 0);
        let blinded = self.kind == CrtcType::Type2 && sync_at.saturating_add(width) > 63;
        (regular && undisturbed && !blinded).then(|| PlainLine {
            hsync_start,
            hsync_width: width,
            display_start: 64 - self.c0,
            display_width: displayed,
        })
    }

    /// How many lines of the layout can be skipped before one that needs care.
    #[inline]
    pub fn skippable_lines(&self) -> u32 {
        if self.at_r7() && !self.r7_matched && !self.kind.is_asic() {
            return 0;
        }
        match self.plain_lines() - 1 {
            0 => (self.vsync_due == VsyncDue::No && self.lines_to_r7() > 1).into(),
            plain => plain,
        }
    }

    #[inline]
    pub fn may_start_vsync(&self) -> bool {
        let distant = self.vsync_due == VsyncDue::No && self.lines_to_r7() > 1;
        !distant && self.skippable_lines() == 0
    }

    /// Skips one or more times 64 characters of a [`PlainLine`], up to `most` and within one row.
    /// Returns how many, and the address and first raster of the lines if they were displayed.
    #[inline(always)]
    pub fn skip_lines(&mut self, most: u32) -> (u8, Option<(u16, u8)>) {
        let c0 = self.c0;
        if self.kind == CrtcType::Type2 {
            self.type2_end_hsync();
        }
        let hsync = std::mem::take(&mut self.hsync);
        self.c0 = self.r[0];
        self.next_line();
        let first = self.address;
        let shown = (self.in_rows && self.r[1] != 0).then_some((first, self.raster()));
        let more = self.skip_rasters(most - 1);
        self.c0 = self.r[1];
        self.address = first.wrapping_add(self.c0.into()) & ADDRESS_MASK;
        self.reach_border();
        let border_so_far = c0.wrapping_sub(self.c0).min(2);
        self.display_history = ((u8::from(shown.is_some()) * 3) << border_so_far) & 3;
        self.c0 = c0;
        self.address = first.wrapping_add(c0.into()) & ADDRESS_MASK;
        self.hsync = hsync;
        self.hsync_count = if hsync { 0 } else { self.hsync_width() };
        (1 + more, shown)
    }

    /// From the start of one line to the start of a later one in the same row.
    #[inline]
    fn skip_rasters(&mut self, most: u32) -> u8 {
        let left = self.r[9].saturating_sub(self.c9);
        let plain = left.saturating_sub((self.c4 == self.r[4]).into());
        let rasters = most.min(plain.min(31).into()) as u8;
        if self.vsync_counting || rasters == 0 {
            return 0;
        }
        match self.kind {
            CrtcType::Type0 => self.type0.row_counts = rasters == left,
            CrtcType::Type2 => self.type2_skip_rasters(rasters),
            _ => {}
        }
        self.c9 += rasters;
        rasters
    }

    /// How far past the start of a row or frame the address can get in `characters`, short of a
    /// vertical event.
    #[inline]
    pub fn words_reached(&self, characters: u32) -> u32 {
        let last_raster = if self.splits_screen() { 0 } else { self.r[9] };
        let reached = self.words_reached_in_rows(characters, last_raster);
        let in_a_frame = (u32::from(self.r[4]) + 1) * u32::from(self.r[1]) + self.longest_fetch();
        match self.stays_below_r7() {
            true => reached.min(in_a_frame),
            false => reached,
        }
    }

    #[inline]
    fn words_reached_in_rows(&self, characters: u32, last_raster: u8) -> u32 {
        let row_time = self.line_length() * (u32::from(last_raster) + 1);
        (characters / row_time + 1) * u32::from(self.r[1]) + self.longest_fetch()
    }

    /// Whether a word with these low ten bits may be shown within `characters`, short of a vertical
    /// event.
    #[inline]
    pub fn may_fetch(&self, word: u16, characters: u32) -> bool {
        if self.splits_screen() && characters > self.characters_in_lines(self.plain_lines()) {
            return true;
        }
        if !self.in_rows && self.display_history == 0 {
            return false;
        }
        let reach = self.words_reached_in_rows(characters, self.r[9]);
        let reaches = |from: u16| u32::from(word.wrapping_sub(from) & 0x3FF) < reach;
        reaches(self.row_address)
            || reaches(self.address)
            || (self.type1.from_start_address && reaches(self.start_address()))
    }

    /// Whether R12 or R13 is selected, on a type that reads them only between lines.
    #[inline]
    pub fn selects_idle_start_address(&self) -> bool {
        matches!(self.selected, 12 | 13) && self.kind != CrtcType::Type2
    }

    /// The most words that one line displays.
    fn longest_fetch(&self) -> u32 {
        if self.c0 > self.r[0] || (self.in_columns && self.c0 > self.r[1]) {
            512
        } else {
            u32::from(self.r[1].min(self.r[0])) + 3
        }
    }
}
