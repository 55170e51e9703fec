//! Moving on by whole lines of 64 characters, while they are all alike.

use super::{ADDRESS_MASK, Crtc, CrtcType, Edge, VsyncDue};

/// Where HSYNC and the display fall in the 64 characters ahead.
#[derive(Clone, Copy)]
pub struct PlainLine {
    pub hsync_start: u8,
    pub hsync_width: u8,
    /// How much is left of the present line's display.
    pub overhang: u8,
    /// Where the next line's display starts, and how much of it falls within the 64.
    pub display_start: u8,
    pub display_width: u8,
}

impl Crtc {
    /// The layout of the next 64 characters, if they run through one HSYNC and the start of one
    /// line to the same place in that line.
    #[inline]
    pub fn plain_line(&self) -> Option<PlainLine> {
        let [total, displayed, sync_at, ..] = self.r;
        let width = self.hsync_width();
        let hsync_start = sync_at
            .checked_sub(self.c0)?
            .checked_add(self.hsync_delay())?;
        let regular = total == 63
            && sync_at < 63
            && self.c0 >= 2
            && self.r[8] == 0
            && self.r[6] != 0
            && width != 0;
        let undisturbed = self.in_columns == (displayed > self.c0)
            && !self.hsync_just_before
            && !self.write_unfinished
            && self.edge == Edge::OnTheClock
            && self.hsync == (hsync_start == 0)
            && (!self.hsync || self.hsync_count == 0);
        let blinded = self.kind == CrtcType::Type2 && sync_at.saturating_add(width) > 63;
        (regular && undisturbed && !blinded).then(|| PlainLine {
            hsync_start,
            hsync_width: width,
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

    #[inline]
    pub fn may_start_vsync(&self) -> bool {
        !self.vsync_is_distant() && self.skippable_lines() == 0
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
    fn skip_to_border(&mut self, line_address: u16) {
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
