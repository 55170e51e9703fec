//! Types 3 and 4, the CRTC inside Amstrad's ASICs.
//!
//! Everything vertical is compared at the start of a line only. C9 stops at or past its limit, so
//! it cannot overrun, and it counts the adjust lines while C4 stands still. Two read-only
//! registers show the comparators.

use super::Crtc;

impl Crtc {
    fn asic_row_ends(&self) -> bool {
        self.c9 >= self.r[9]
    }

    fn asic_adjust_ends(&self) -> bool {
        self.c9.wrapping_add(1) >= self.r[5]
    }

    #[inline]
    pub(super) fn asic_reach_border(&mut self) {
        if self.asic_row_ends() && !self.adjusting {
            self.row_address = self.address;
        }
    }

    #[inline]
    pub(super) fn asic_next_line(&mut self) {
        self.count_vsync_line();
        // A VSYNC at the top of the frame goes by the parity of the frame before (§19.7.3).
        let odd_frame = self.odd_frame;
        let row_starts = self.asic_count_line();
        self.address = self.row_address;
        self.in_columns = true;
        self.in_rows &= self.c4 != self.r[6];
        // Nothing stops the same match from acting again (§16.4.4).
        if row_starts && self.c4 == self.r[7] {
            self.request_vsync(odd_frame);
        }
    }

    /// Returns whether the new line is the first of a row.
    #[inline]
    fn asic_count_line(&mut self) -> bool {
        let interlaced = self.video_interlaced();
        if self.adjusting {
            if self.interlace_line || self.asic_adjust_ends() {
                self.asic_end_frame();
                return true;
            }
            self.next_raster();
            return false;
        }
        if !self.asic_row_ends() {
            let parity = u8::from(interlaced && self.odd_lines);
            self.c9 = (self.c9.wrapping_add(1 + u8::from(interlaced)) | parity) & 0x1F;
            return false;
        }
        if self.c4 != self.r[4] {
            self.next_row();
            self.odd_lines ^= self.r[9] & 1 != 0;
            self.c9 = u8::from(interlaced && self.odd_lines);
        } else if self.r[5] != 0 {
            (self.adjusting, self.c9) = (true, 0);
        } else {
            self.asic_end_frame();
        }
        true
    }

    fn asic_end_frame(&mut self) {
        if self.interlaced() && !self.odd_frame && !self.interlace_line {
            (self.adjusting, self.interlace_line, self.c9) = (true, true, 0);
            return;
        }
        self.start_frame();
        self.odd_frame = !self.odd_frame;
        self.odd_lines = self.odd_frame;
        self.c9 = u8::from(self.video_interlaced() && self.odd_lines);
        self.row_address = self.start_address();
        self.frame_count = self.frame_count.wrapping_add(1);
    }

    pub(super) fn asic_written(&mut self, register: u8, old: u8) {
        if register == 8 && self.interlaced() && old & 3 != self.r[8] & 3 {
            self.odd_lines = self.c9 & 1 != 0;
        }
    }

    /// Only three bits of the register number are decoded for reading (§21.2.3).
    pub(super) fn asic_read(&self) -> u8 {
        match self.selected & 7 {
            0 | 1 => 0,
            2 => self.asic_horizontal_status(),
            3 => self.asic_vertical_status(),
            register => self.r[usize::from(8 + register)],
        }
    }

    /// §21.3.4.1.
    fn asic_horizontal_status(&self) -> u8 {
        let line_ends = self.c0 == self.r[0];
        let vsync_ends = self.vsync_count.wrapping_add(1) & 15 == self.vsync_height();
        let next_address = if line_ends {
            self.row_address
        } else {
            self.address.wrapping_add(1)
        };
        pack_bits([
            line_ends,
            self.c0 != self.r[0] / 2,
            line_ends || self.c0.wrapping_add(1) != self.r[1],
            self.c0 != self.r[2],
            !(self.hsync && self.hsync_count.wrapping_add(1) & 15 == self.hsync_width()),
            match self.vsync_height() {
                0 => self.vsync_counting && !vsync_ends,
                _ => !(self.vsync_counting && vsync_ends),
            },
            true,
            next_address & 0xFF != 0,
        ])
    }

    /// §21.3.4.2. Bit 4, given there as always set, is low until an adjust is done (SHAKER).
    fn asic_vertical_status(&self) -> u8 {
        let line_ends = self.c0 == self.r[0];
        let row_ends = line_ends && self.asic_row_ends();
        let next_row = self.c4.wrapping_add(1) & 0x7F;
        pack_bits([
            !(row_ends && self.c4 == self.r[4] && !self.adjusting),
            !(row_ends && next_row == self.r[6]),
            !(row_ends && next_row == self.r[7]),
            self.frame_count & 16 != 0,
            self.r[5] == 0 || (line_ends && self.adjusting && self.asic_adjust_ends()),
            !self.asic_row_ends(),
            false,
            row_ends || (self.c9 == 0 && !line_ends),
        ])
    }
}

/// Bit 0 first.
fn pack_bits(bits: [bool; 8]) -> u8 {
    bits.iter().rfold(0, |byte, &bit| byte << 1 | u8::from(bit))
}
