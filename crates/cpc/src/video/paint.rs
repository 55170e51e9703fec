//! Turning the description of a row into pixels.
//!
//! A row is painted from left to right, in spans between its marks. Each span is painted in whole
//! groups of pixels, and the next one paints over what spilled.

use std::ops::Range;

use super::colours::Tube;
use super::expand::{Expand, GROUP, GROUP_PIXELS, PENS, Palette, Portable, Simd};
use super::frame::{Canvas, FRAME_WIDTH};
use super::gate_array::BORDER;
use super::row::{BLACK, Bytes, Look, MODE, Mark, Row, SHOWS_BYTES};
use crate::asic::Colours;

#[derive(Clone)]
pub(super) struct Painter {
    tube: Tube,
    rgb: [u32; 32],
    /// The pens' colours, and the inks that they were looked up from.
    pub palette: Palette,
    inks: [u8; 16],
    /// On a Plus: the other sixteen colours, and what all 32 were looked up from.
    pub border_and_sprites: Palette,
    pub plus_colours: Colours,
    pub simd: Option<Simd>,
}

impl Painter {
    pub fn new(tube: Tube) -> Self {
        Self {
            tube,
            rgb: std::array::from_fn(|colour| tube.rgb(colour as u8)),
            palette: [tube.rgb(0); 16],
            inks: [0; 16],
            border_and_sprites: [0; 16],
            // No colour has this value, so each is looked up at its first use.
            plus_colours: [u16::MAX; 32],
            simd: Simd::detect(),
        }
    }

    pub fn tube(&self) -> Tube {
        self.tube
    }

    #[cfg(test)]
    pub fn forgo_simd(&mut self) {
        self.simd = None;
    }

    #[inline]
    pub fn paint(&mut self, row: &Row, canvas: &mut Canvas) {
        match self.simd {
            Some(simd) => simd.with_features(
                #[inline(always)]
                move || self.paint_with(simd, row, canvas),
            ),
            None => self.paint_portably(row, canvas),
        }
    }

    #[inline(never)]
    fn paint_portably(&mut self, row: &Row, canvas: &mut Canvas) {
        self.paint_with(Portable, row, canvas);
    }

    /// Paints only `changed`, in a row that was last painted with other bytes there and has no
    /// marks among them.
    #[inline(never)]
    pub fn repaint(&mut self, row: &Row, changed: Range<usize>, canvas: &mut Canvas) {
        let look = &row.look;
        let left = (changed.start * 8).wrapping_sub(look.first_pixel());
        let span = canvas[..FRAME_WIDTH].get_mut(left..left.wrapping_add(changed.len() * 8));
        let (bytes, odd) = row.bytes[changed].as_chunks();
        let (Some(span), Some(simd), 0, []) = (span, self.simd, look.get(BLACK), odd) else {
            return self.paint(row, canvas);
        };
        self.look_up_inks(look);
        let span = span.as_chunks_mut().0;
        simd.with_features(
            #[inline(always)]
            || simd.groups(look.get(MODE), &self.palette, bytes, span),
        );
    }

    #[inline(always)]
    fn colour(&self, ink: u8) -> u32 {
        self.rgb[usize::from(ink & 0x1F)]
    }

    #[inline(always)]
    fn set_ink(&mut self, pen: usize, ink: u8) {
        (self.inks[pen], self.palette[pen]) = (ink, self.colour(ink));
    }

    /// Looks up the colours of only the inks that have changed, which are usually few.
    #[inline(always)]
    fn look_up_inks(&mut self, look: &Look) {
        for (half, inks) in look.pen_inks().into_iter().enumerate() {
            let mut changed = inks ^ u64::from_le_bytes(self.inks.as_chunks().0[half]);
            while changed != 0 {
                let pen = changed.trailing_zeros() as usize / 8;
                self.set_ink(8 * half + pen, (inks >> (8 * pen)) as u8);
                changed &= !(0xFF << (8 * pen));
            }
        }
    }

    #[inline(always)]
    fn paint_with(&mut self, expand: impl Expand, row: &Row, canvas: &mut Canvas) {
        let next_row: [u32; GROUP_PIXELS] = std::array::from_fn(|x| canvas[FRAME_WIDTH + x]);
        let (mut look, mut bytes) = (row.look, row.bytes);
        self.look_up_inks(&row.look);
        let mut first_pixel = look.first_pixel();
        let (mut marks, mut painted) = (row.marks.iter(), 0);
        loop {
            let mark = marks.next();
            let until = mark.map_or(FRAME_WIDTH, |mark| mark.place_in_row(&look));
            if painted < until {
                if look.get(BLACK) != 0 {
                    fill(canvas, painted..until, 0);
                } else if look.get(SHOWS_BYTES) == 0 {
                    fill(canvas, painted..until, self.colour(look.get(BORDER)));
                } else {
                    let source = (&bytes, first_pixel + painted);
                    self.paint_screen(expand, look.get(MODE), source, canvas, painted..until);
                }
                painted = until;
            }
            match mark {
                None => break,
                Some(mark) if mark.setting < BORDER => {
                    self.set_ink(mark.setting.into(), mark.value)
                }
                Some(&mark) if mark.setting == MODE => {
                    change_mode(mark, &mut look, &mut bytes);
                    first_pixel = look.first_pixel();
                }
                Some(&mark) => look.apply(mark),
            }
        }
        canvas[FRAME_WIDTH..].copy_from_slice(&next_row);
    }

    /// Paints `span` from some bytes, starting so many pixels into them.
    #[inline(always)]
    pub fn paint_screen(
        &self,
        expand: impl Expand,
        mode: u8,
        source: (&Bytes, usize),
        canvas: &mut Canvas,
        span: Range<usize>,
    ) {
        match mode {
            2 => self.paint_bits(expand, source, canvas, span),
            _ => self.paint_bytes(expand, mode, source, canvas, span),
        }
    }

    /// Mode 2 leads by a pixel. Shifting its bits keeps the stores within their cache lines.
    #[inline(always)]
    fn paint_bits(
        &self,
        expand: impl Expand,
        (bytes, first): (&Bytes, usize),
        canvas: &mut Canvas,
        span: Range<usize>,
    ) {
        let count = span.len().div_ceil(GROUP_PIXELS);
        let pixels = canvas[span.start..][..count * GROUP_PIXELS]
            .as_chunks_mut()
            .0;
        let (groups, palette) = (bytes[first / 8..].as_chunks().0, self.palette);
        for (pixels, &[this, next]) in pixels.iter_mut().zip(groups.array_windows()) {
            let bits =
                u64::from(u32::from_be_bytes(this)) << 32 | u64::from(u32::from_be_bytes(next));
            *pixels = expand.bits(&palette, (bits >> (32 - first % 8)) as u32);
        }
    }

    #[inline(always)]
    fn paint_bytes(
        &self,
        expand: impl Expand,
        mode: u8,
        (bytes, first): (&Bytes, usize),
        canvas: &mut Canvas,
        mut span: Range<usize>,
    ) {
        if let begun @ 1.. = first % 8 {
            let pens = PENS[usize::from(mode & 3)][usize::from(bytes[first / 8])];
            let colours = expand.colours(&self.palette, pens >> (8 * begun));
            canvas[span.start..][..8].copy_from_slice(&colours);
            span.start += 8 - begun;
        }
        let count = span.len().div_ceil(GROUP_PIXELS);
        let bytes = bytes[first.div_ceil(8)..][..count * GROUP].as_chunks().0;
        let pixels = &mut canvas[span.start..][..count * GROUP_PIXELS];
        expand.groups(mode, &self.palette, bytes, pixels.as_chunks_mut().0);
    }
}

/// The new mode carries on with a byte that the old one has partly shifted out (§9.3.4.3). This
/// leaves a byte that looks the same to the new mode from here on.
#[cold]
pub(super) fn change_mode(mark: Mark, look: &mut Look, bytes: &mut Bytes) {
    let place = mark.pixel_in_bytes();
    let byte = &mut bytes[(place / 8) as usize % 128];
    let shifted = *byte << look.shifts_before(place % 8);
    look.apply(mark);
    *byte = shifted >> look.shifts_before(place % 8);
}

#[inline(always)]
pub(super) fn fill(canvas: &mut Canvas, span: Range<usize>, colour: u32) {
    for start in span.step_by(GROUP_PIXELS) {
        canvas[start..][..GROUP_PIXELS].fill(colour);
    }
}
