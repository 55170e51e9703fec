//! Moving on by whole lines of 64 characters, while they are all alike.

use super::{ADDRESS_MASK, Crtc, CrtcType, VsyncDue};

/// Where the display falls in the 64 characters ahead.
#[derive(Clone, Copy)]
pub struct PlainLine {
    /// How much is left of the present line's display.
    pub overhang: u8,
    /// Where the next line's display starts, and how much of it falls within the 64.
    pub display_start: u8,
    pub display_width: u8,
}

impl Crtc {
    /// The layout of the next 64 characters, if it is the usual one for these registers. They must
    /// start with a [steady HSYNC](Self::steady_hsync).
    #[inline]
    pub fn plain_line(&self) -> Option<PlainLine> {
        let displayed = self.r[1];
        let is_plain = self.r[8] == 0 && self.r[6] != 0 && self.in_columns == (displayed > self.c0);
        is_plain.then(|| PlainLine {
            overhang: displayed.min(64).saturating_sub(self.c0),
            display_start: 64 - self.c0,
            display_width: displayed.min(self.c0),
        })
    }

    /// How many lines of the layout can be skipped before one that needs care.
    #[inline]
    pub fn skippable_lines(&self) -> u32 {
        if self.at_r7() && !self.r7_matched && !self.kind.is_asic() {
            return 0;
        }
        match self.plain_lines() - 1 {
            0 => self.vsync_is_distant().into(),
            plain => plain,
        }
    }

    /// How many lines can end before one whose end may start a VSYNC.
    #[inline]
    pub fn lines_without_vsync(&self) -> u32 {
        match self.vsync_is_distant() {
            true => self.lines_to_r7() - 1,
            false => self.skippable_lines(),
        }
    }

    #[inline]
    fn vsync_is_distant(&self) -> bool {
        self.vsync_due == VsyncDue::No && self.lines_to_r7() > 1
    }

    /// Skips one or more times 64 characters of a [`PlainLine`], up to `most` and within one row.
    /// Returns how many, and the address and first raster of the lines if they were displayed.
    #[inline(always)]
    pub fn skip_lines(&mut self, most: u32) -> (u8, Option<(u16, u8)>) {
        let (c0, displayed, overhangs) = (self.c0, self.r[1], self.in_columns);
        if overhangs && displayed <= self.r[0] {
            self.skip_to_border(self.address.wrapping_sub(c0.into()));
        }
        if self.kind == CrtcType::Type2 {
            self.type2_end_hsync();
        }
        let hsync = std::mem::take(&mut self.hsync);
        self.c0 = self.r[0];
        self.next_line();
        let first = self.address;
        let shown = (self.in_rows && displayed != 0).then_some((first, self.raster()));
        let mut more = 0;
        if !overhangs {
            more = self.skip_rasters(most - 1);
            self.skip_to_border(first);
        }
        let border_so_far = c0.saturating_sub(displayed).min(2);
        self.display_history = ((u8::from(shown.is_some()) * 3) << border_so_far) & 3;
        self.c0 = c0;
        self.address = first.wrapping_add(c0.into()) & ADDRESS_MASK;
        self.hsync = hsync;
        self.hsync_count = if hsync { 0 } else { self.hsync_width() };
        (1 + more, shown)
    }

    #[inline(always)]
    pub(super) fn skip_to_border(&mut self, line_address: u16) {
        self.c0 = self.r[1];
        self.address = line_address.wrapping_add(self.c0.into()) & ADDRESS_MASK;
        self.reach_border();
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
}
