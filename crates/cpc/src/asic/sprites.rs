//! Sixteen sprites, in front of the screen and behind the border. Sprite 0 is foremost.
//!
//! They are placed by the CRTC's counters: X in mode 2 pixels, sixteen to a character, and Y as
//! eight times the row plus the low bits of the line within it. Both wrap round. Bits 3 and 2 of
//! the magnification make a pixel 1, 2 or 4 wide, and bits 1 and 0 as high; 0 in either hides it.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteArray;

pub(crate) const COUNT: usize = 16;
pub(crate) const X_RANGE: u16 = 1024;
const Y_RANGE: u16 = 512;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Sprites {
    pub pixels: ByteArray<{ COUNT * 256 }>,
    pub x: [u16; COUNT],
    pub y: [u16; COUNT],
    pub magnifications: [u8; COUNT],
    /// A bit for the sprite whose pixels the CPU has in this microsecond. It vanishes for half of it.
    pub busy: u16,
}

impl Default for Sprites {
    fn default() -> Self {
        Self {
            pixels: ByteArray::new([0; _]),
            x: [0; _],
            y: [0; _],
            magnifications: [0; _],
            busy: 0,
        }
    }
}

/// One line of a sprite.
pub(crate) struct SpriteLine<'a> {
    pub x: u16,
    /// Each pixel is two to the power of this wide.
    pub widening: u8,
    pub pixels: &'a [u8; 16],
}

impl Sprites {
    /// The last four bytes of each eight repeat the first. A negative place reads with its sign.
    pub fn read_place(&self, offset: usize) -> u8 {
        let (x, y) = (self.x[offset / 8 % COUNT], self.y[offset / 8 % COUNT]);
        let place = match offset & 2 {
            0 if x >= 0x300 => x | 0xFF00,
            0 => x,
            _ if y >= 0x100 => y | 0xFF00,
            _ => y,
        };
        place.to_le_bytes()[offset % 2]
    }

    pub fn is_changed_by(&self, offset: usize, value: u8) -> bool {
        match offset % 8 {
            0..4 => self.read_place(offset) != value,
            _ => self.magnifications[offset / 8 % COUNT] != value & 0x0F,
        }
    }

    pub fn write_place(&mut self, offset: usize, value: u8) {
        let (sprite, word) = (offset / 8 % COUNT, u16::from(value));
        let (x, y) = (&mut self.x[sprite], &mut self.y[sprite]);
        match offset % 8 {
            0 => *x = *x & 0xFF00 | word,
            1 => *x = (*x & 0xFF | word << 8) % X_RANGE,
            2 => *y = *y & 0xFF00 | word,
            3 => *y = (*y & 0xFF | word << 8) % Y_RANGE,
            _ => self.magnifications[sprite] = value & 0x0F,
        }
    }

    /// The lines that a sprite covers, counted on past the wrap.
    fn lines(&self, sprite: usize) -> Range<u16> {
        let (top, magnification) = (self.y[sprite] % Y_RANGE, self.magnifications[sprite]);
        let height = match magnification & 3 {
            _ if magnification & 0x0C == 0 => 0,
            3 => 64,
            times => 16 * u16::from(times),
        };
        top..top + height
    }

    /// `sprite` must cross `line`.
    #[inline]
    pub fn line(&self, sprite: usize, line: u16) -> SpriteLine<'_> {
        let magnification = self.magnifications[sprite];
        let row = (line.wrapping_sub(self.y[sprite]) % Y_RANGE) >> ((magnification & 3) - 1);
        SpriteLine {
            x: self.x[sprite],
            widening: (magnification >> 2 & 3) - 1,
            pixels: &self.pixels.as_chunks().0[sprite * 16 + usize::from(row) % 16],
        }
    }
}

/// Which sprites have pixels on each line, so that a line without any costs one look.
pub(crate) struct Crossings {
    by_line: [u16; Y_RANGE as usize],
    by_sprite: [Range<u16>; COUNT],
}

impl Crossings {
    pub fn of(sprites: &Sprites) -> Self {
        let mut crossings = Self {
            by_line: [0; _],
            by_sprite: Default::default(),
        };
        (0..COUNT).for_each(|sprite| crossings.follow(sprites, sprite));
        crossings
    }

    /// Call when a sprite's Y or its magnification has been written.
    pub fn follow(&mut self, sprites: &Sprites, sprite: usize) {
        let new = sprites.lines(sprite);
        let old = std::mem::replace(&mut self.by_sprite[sprite], new.clone());
        for lines in [old, new] {
            let (start, end) = (usize::from(lines.start), usize::from(lines.end));
            let wrapped = end.saturating_sub(self.by_line.len());
            for part in [start..end - wrapped, 0..wrapped] {
                self.by_line[part]
                    .iter_mut()
                    .for_each(|bits| *bits ^= 1 << sprite);
            }
        }
    }

    /// A bit for each sprite.
    #[inline(always)]
    pub fn at(&self, line: u16) -> u16 {
        self.by_line[usize::from(line % Y_RANGE)]
    }
}
