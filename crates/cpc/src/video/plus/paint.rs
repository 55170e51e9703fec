//! Turning the description of a Plus's row into pixels.

use std::ops::Range;

use super::overlay::{COLOUR_BYTES, Overlay, SCROLL, Strip};
use crate::asic::set_colour_byte;
use crate::video::expand::{Expand, GROUP_PIXELS, Portable};
use crate::video::frame::{Canvas, FRAME_WIDTH};
use crate::video::gate_array::BORDER;
use crate::video::paint::{Painter, change_mode, fill};
use crate::video::row::{BLACK, MODE, Row, SHOWS_BYTES};

impl Painter {
    #[inline(never)]
    pub(super) fn paint_plus(&mut self, row: &Row, overlay: &Overlay, canvas: &mut Canvas) {
        match self.simd {
            Some(simd) => simd.with_features(
                #[inline(always)]
                move || self.paint_plus_with(simd, row, overlay, canvas),
            ),
            None => self.paint_plus_with(Portable, row, overlay, canvas),
        }
    }

    #[inline(always)]
    fn set_colour(&mut self, index: usize, colour: u16) {
        self.plus_colours[index] = colour;
        let rgb = self.tube().plus_rgb(colour);
        match index.checked_sub(BORDER.into()) {
            None => self.palette[index] = rgb,
            Some(index) => self.border_and_sprites[index] = rgb,
        }
    }

    #[inline(always)]
    fn paint_plus_with(
        &mut self,
        expand: impl Expand,
        row: &Row,
        overlay: &Overlay,
        canvas: &mut Canvas,
    ) {
        if self.plus_colours != overlay.colours {
            for (index, &colour) in overlay.colours.iter().enumerate() {
                if self.plus_colours[index] != colour {
                    self.set_colour(index, colour);
                }
            }
        }
        let next_row: [u32; GROUP_PIXELS] = std::array::from_fn(|x| canvas[FRAME_WIDTH + x]);
        let (mut look, mut bytes, mut delay) = (row.look, row.bytes, overlay.delay);
        let (left, mut marks, mut painted) = (look.left_edge(), row.marks.iter(), 0);
        loop {
            let mark = marks.next();
            let until = mark.map_or(FRAME_WIDTH, |mark| mark.place_in_row(&look));
            if painted < until {
                if look.get(BLACK) != 0 {
                    fill(canvas, painted..until, 0);
                } else if look.get(SHOWS_BYTES) == 0 {
                    fill(canvas, painted..until, self.border_and_sprites[0]);
                } else {
                    let first = look.first_pixel() + painted - usize::from(delay);
                    self.paint_screen(
                        expand,
                        look.get(MODE),
                        (&bytes, first),
                        canvas,
                        painted..until,
                    );
                    for strip in &overlay.strips {
                        self.paint_strip(strip, left, painted..until, canvas);
                    }
                }
                painted = until;
            }
            match mark {
                None => break,
                Some(mark) if mark.setting == SCROLL => delay = mark.value,
                Some(mark) if COLOUR_BYTES.contains(&mark.setting) => {
                    let offset = usize::from(mark.setting - COLOUR_BYTES.start);
                    set_colour_byte(&mut self.plus_colours, offset, mark.value);
                    self.set_colour(offset / 2, self.plus_colours[offset / 2]);
                }
                Some(&mark) if mark.setting == MODE => change_mode(mark, &mut look, &mut bytes),
                Some(&mark) => look.apply(mark),
            }
        }
        canvas[FRAME_WIDTH..].copy_from_slice(&next_row);
    }

    /// Paints the part of a strip that falls in `span`, in a row whose left edge is at `left`.
    #[inline(always)]
    fn paint_strip(&self, strip: &Strip, left: i32, span: Range<usize>, canvas: &mut Canvas) {
        let place = |pixel: i16| i32::from(pixel) - left;
        let from = place(strip.from).max(span.start as i32);
        let until = place(strip.until).min(span.end as i32);
        if from >= until {
            return;
        }
        let skipped = (from - place(strip.left)) as usize;
        let pixels = &mut canvas[from as usize..until as usize];
        match (skipped, strip.widening) {
            (0, 0) if pixels.len() == 16 => self.paint_whole::<1>(strip, pixels),
            (0, 1) if pixels.len() == 32 => self.paint_whole::<2>(strip, pixels),
            (0, 2) if pixels.len() == 64 => self.paint_whole::<4>(strip, pixels),
            _ => {
                for (pixel, x) in pixels.iter_mut().zip(skipped..) {
                    if let colour @ 1.. = strip.pixels[(x >> strip.widening) % 16] {
                        *pixel = self.border_and_sprites[usize::from(colour % 16)];
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn paint_whole<const WIDTH: usize>(&self, strip: &Strip, pixels: &mut [u32]) {
        for (pixel, colour) in pixels.as_chunks_mut().0.iter_mut().zip(strip.pixels) {
            if colour != 0 {
                *pixel = [self.border_and_sprites[usize::from(colour % 16)]; WIDTH];
            }
        }
    }
}
