//! What the description of a Plus's row has besides that of a CPC's: colours, scroll and sprites.

use std::ops::Range;

use crate::asic::sprites::SpriteLine;
use crate::asic::{Asic, Colours, set_colour_byte};
use crate::video::fetch::{Fetch, Ram};
use crate::video::row::{Look, Mark};
use crate::video::{FRAME_HEIGHT, Picture, Video};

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

#[derive(Clone, Default)]
pub(super) struct Overlay {
    /// As they are at the left edge.
    pub colours: Colours,
    pub delay: u8,
    /// From back to front, wherever they overlap.
    pub strips: Vec<Strip>,
}

impl Overlay {
    /// The sprites' colours matter only where there are sprites.
    #[inline(always)]
    fn differs_from(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|overlay| overlay.colours.as_chunks::<16>().0);
        ours[0] != theirs[0]
            || ours[1][0] != theirs[1][0]
            || self.delay != other.delay
            || self.strips != other.strips
            || (!self.strips.is_empty() && ours[1] != theirs[1])
    }
}

#[derive(Clone, Default)]
pub(in crate::video) struct Overlays {
    open: Overlay,
    /// The column after the last that was fetched in the open row.
    fetched_until: i16,
    /// Those that the rows were painted from. It is empty on a CPC.
    rows: Vec<Overlay>,
}

impl Picture {
    #[inline]
    pub(super) fn open_plus_row(&mut self, video: &Video, asic: &Asic) {
        // The colours are in the overlay, so the gate array's numbers for them count for nothing.
        let (mode, is_black) = (video.gate_array.mode, video.gate_array.is_black());
        let look = Look::new(&[0; _], mode, is_black, false, video.monitor.pixel_shift());
        self.open_row(video.monitor.line, look);
        self.overlays.fetched_until = i16::MIN;
        let overlay = &mut self.overlays.open;
        (overlay.colours, overlay.delay) = (asic.colours, asic.scroll & 0x0F);
        overlay.strips.clear();
    }

    /// Soft scroll brings the word before a line's first into view, which is shown as pen 0.
    #[inline(always)]
    pub(super) fn fetch_for_plus(&mut self, fetch: Fetch, ram: &Ram) {
        let Some(row) = self.rows.get_mut(self.open) else {
            return;
        };
        let end = fetch.column.wrapping_add(fetch.words.into());
        if std::mem::replace(&mut self.overlays.fetched_until, end) != fetch.column
            && let Some(word) =
                (row.bytes.as_chunks_mut().0).get_mut(fetch.column.wrapping_sub(1) as usize)
            && std::mem::take(word) != [0; 2]
        {
            row.spoil();
        }
        fetch.into_row(row, ram);
    }

    #[inline]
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
        let (index, Overlays { open, rows, .. }) = (self.open, &mut self.overlays);
        if rows.is_empty() {
            rows.resize_with(FRAME_HEIGHT, Overlay::default);
        }
        if rows[index].differs_from(open) {
            std::mem::swap(&mut rows[index], open);
            self.rows[index].spoil();
        }
        if self.keep_description() {
            let (row, overlay) = (&self.rows[index], &self.overlays.rows[index]);
            (self.painter).paint_plus(row, overlay, self.frame.canvas(index));
        }
    }
}
