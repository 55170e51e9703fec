//! What the description of a Plus's row has besides that of a CPC's: colours, scroll and sprites.

use std::ops::Range;

use crate::asic::sprites::SpriteLine;
use crate::asic::{Asic, Colours, set_colour_byte};
use crate::video::row::Mark;
use crate::video::{FRAME_HEIGHT, Picture};

/// What a [`Mark`] can change on a Plus: each byte of the palette, and the delay of the pixels.
pub(super) const COLOUR_BYTES: Range<u8> = 32..96;
pub(super) const SCROLL: u8 = 96;

/// A line of a sprite, or a part of one. Places are as in a [`Mark`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Strip {
    pub pixels: [u8; 16],
    pub left: i16,
    pub from: i16,
    pub until: i16,
    pub widening: u8,
}

impl Strip {
    #[inline(always)]
    pub fn new(left: i32, visible: Range<i32>, line: &SpriteLine) -> Self {
        Self {
            pixels: *line.pixels,
            left: left as i16,
            from: visible.start as i16,
            until: visible.end as i16,
            widening: line.widening,
        }
    }
}

#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Overlay {
    /// As they are at the left edge.
    pub colours: Colours,
    pub delay: u8,
    /// From back to front, wherever they overlap.
    pub strips: Vec<Strip>,
}

#[derive(Clone, Default)]
pub(in crate::video) struct Overlays {
    open: Overlay,
    /// Those that the rows were painted from. It is empty on a CPC.
    rows: Vec<Overlay>,
}

impl Picture {
    #[inline]
    pub(super) fn open_overlay(&mut self, asic: &Asic) {
        let overlay = &mut self.overlays.open;
        (overlay.colours, overlay.delay) = (asic.colours, asic.scroll & 0x0F);
        overlay.strips.clear();
    }

    pub(super) fn mark_overlay(&mut self, mark: Mark) {
        let overlay = &mut self.overlays.open;
        if !mark.is_left_of_window() {
            self.mark(mark);
        } else if mark.setting == SCROLL {
            overlay.delay = mark.value;
        } else {
            let offset = usize::from(mark.setting - COLOUR_BYTES.start);
            set_colour_byte(&mut overlay.colours, offset, mark.value);
        }
    }

    #[inline(always)]
    pub(super) fn add_strip(&mut self, strip: Strip) {
        if strip.pixels != [0; 16] {
            self.overlays.open.strips.push(strip);
        }
    }

    #[inline]
    pub(super) fn close_plus_row(&mut self) {
        if !self.is_describing() {
            return;
        }
        let (index, Overlays { open, rows }) = (self.open, &mut self.overlays);
        if rows.is_empty() {
            rows.resize_with(FRAME_HEIGHT, Overlay::default);
        }
        if rows[index] != *open {
            std::mem::swap(&mut rows[index], open);
            self.rows[index].spoil();
        }
        // The colours are in the overlay, so the gate array's numbers for them count for nothing.
        self.look.forget_inks();
        if self.keep_description() {
            let (row, overlay) = (&self.rows[index], &self.overlays.rows[index]);
            (self.painter).paint_plus(row, overlay, self.frame.canvas(index));
        }
    }
}
