//! What the rest of a Plus's ASIC sees of the CRTC inside it, and how it steers its address.

use super::look_ahead::steps;
use super::{ADDRESS_MASK, Crtc, VsyncDue};

impl Crtc {
    /// The line as sprites, the split and the raster interrupt number it: nine bits.
    #[inline]
    pub fn asic_line(&self) -> u16 {
        u16::from(self.c4 & 0x3F) << 3 | u16::from(self.c9 & 7)
    }

    /// The raster interrupt does not see the lines of the vertical adjust.
    #[inline]
    pub fn interrupt_line(&self) -> Option<u16> {
        (!self.adjusting).then(|| self.asic_line())
    }

    /// The value of C0 during a line's first displayed character.
    #[inline]
    pub fn first_character_shown(&self) -> u8 {
        self.skew()
    }

    #[inline]
    pub fn is_in_rows(&self) -> bool {
        self.in_rows
    }

    pub fn is_outside_vsync(&self) -> bool {
        !self.vsync_counting && self.vsync_due == VsyncDue::No
    }

    #[inline]
    pub fn address_of_line(&self) -> u16 {
        self.address.wrapping_sub(self.c0.into())
    }

    /// Does what C0 = R1 does in a line that started at `address`, and leaves the rest to `seek`.
    #[inline]
    pub fn reach_border_from(&mut self, address: u16) {
        self.address = address.wrapping_add(self.r[1].into()) & ADDRESS_MASK;
        self.begin_border();
    }

    /// The same for the end of a line.
    #[inline]
    pub fn start_next_line(&mut self) {
        self.asic_next_line();
    }

    /// Moves to a character of a plain line that started at `address`. `since_hsync` is how long ago
    /// the last HSYNC began, if one has in these lines.
    #[inline]
    pub fn seek(&mut self, address: u16, character: u8, since_hsync: Option<u8>) {
        self.c0 = character;
        self.address = address.wrapping_add(character.into()) & ADDRESS_MASK;
        let was_shown = |ago| u8::from(self.in_rows && character.wrapping_sub(ago) < self.r[1]);
        self.display_history = was_shown(2) << 1 | was_shown(1);
        if let Some(since) = since_hsync {
            let width = self.hsync_width();
            (self.hsync, self.hsync_count) = (since < width, since.min(width));
            self.hsync_just_before = (1..=width).contains(&since);
        }
    }

    /// Call as C0 reaches R1. A split takes the place of the next line's address, and a scrolled
    /// `raster` takes that of C9 in deciding whether the row has ended.
    #[inline]
    pub fn note_next_line_again(&mut self, raster: u8, split: Option<u16>) {
        self.row_address = match split {
            Some(address) => address & ADDRESS_MASK,
            None if raster >= self.r[9] && !self.adjusting => self.address,
            None => self.before_border.row_address,
        };
    }

    /// Call as a line with a split ends. If it was the last, the new frame's first line is still
    /// shown from R12 and R13, and the rest from `address`.
    #[inline]
    pub fn split_at_frame_start(&mut self, address: u16) {
        if self.c4 == 0 && self.c9 == 0 && !self.adjusting {
            self.row_address = address & ADDRESS_MASK;
        }
    }

    /// Characters until something happens that only a Plus looks for.
    #[inline]
    pub fn quiet_characters_for_plus(&self) -> u32 {
        steps(self.c0, self.first_character_shown()).min(self.characters_to_pass_r2())
    }

    /// Characters until C0 has been R2, if the line is long enough for that.
    #[inline]
    pub fn characters_to_pass_r2(&self) -> u32 {
        steps(self.c0, self.r[2].wrapping_add(1))
    }

    /// The same, in this line or the next.
    #[inline]
    pub fn characters_to_next_r2_pass(&self) -> u32 {
        let in_next_line = self.characters_left_in_line() + u32::from(self.r[2]) + 1;
        self.characters_to_pass_r2().min(in_next_line)
    }

    /// The fewest lines, this one included, before one with this number can start.
    pub fn lines_to_asic_line(&self, line: u8) -> u32 {
        let (row, raster) = (line >> 3, u32::from(line & 7));
        let (c9, height) = (u32::from(self.c9), u32::from(self.r[9]) + 1);
        let in_this_row = c9 + 1 + (raster.wrapping_sub(c9 + 1) & 7);
        let lines = match u32::from(row.wrapping_sub(self.c4) & 0x3F) {
            0 if in_this_row < height => in_this_row - c9,
            0 => u32::MAX,
            rows => (rows * height + raster).saturating_sub(c9),
        };
        lines.clamp(1, self.plain_lines())
    }

    /// The fewest characters before HSYNC is on, after so many lines have ended.
    pub fn characters_to_hsync_after(&self, lines: u32) -> u32 {
        let width = steps(0, self.hsync_width()).min(16);
        let (start, length) = (u32::from(self.r[2]) + 1, self.line_length());
        let runs_on = self.hsync && 16 >= self.characters_left_in_line();
        let may_cross_lines = start + width > length || runs_on || self.c0 > self.r[0];
        self.characters_in_lines(lines) + if may_cross_lines { 0 } else { start }
    }
}
