//! Turning the description of a row into pixels.
//!
//! Positions are in mode 2 pixels from the monitor's column 0, sixteen to a column. A word is
//! shown during the column after the one in which it was fetched.

use super::FRAME_WIDTH;
use super::colours::Tube;
use super::expand::{self, Expand, PENS, Palette, Portable};
use super::gate_array::BORDER;

/// The left edge of the picture: the tube shows 48 columns from the 15th after HSYNC (§23.2).
pub(super) const WINDOW_START: i16 = 15 * 16;
const FETCH_DELAY: i16 = 16;

/// Everything but the bytes that decides a pixel.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Look {
    pub inks: [u8; 17],
    pub mode: u8,
    pub black: bool,
    pub shows_bytes: bool,
    /// All but the Plus ASIC show mode 2 a pixel earlier than the other modes (§9.1).
    pub mode_2_leads: bool,
    pub shift: u8,
}

impl Look {
    pub const BLANK: Self = Self {
        inks: [0; 17],
        mode: 0,
        black: true,
        shows_bytes: false,
        mode_2_leads: false,
        shift: 0,
    };

    #[inline]
    pub fn apply(&mut self, change: Change) {
        match change {
            Change::Ink { pen, colour } => self.inks[usize::from(pen.min(BORDER))] = colour,
            Change::Mode(mode) => self.mode = mode,
            Change::Black(black) => self.black = black,
            Change::ShowsBytes(shown) => self.shows_bytes = shown,
        }
    }

    fn lead(&self) -> i16 {
        i16::from(self.mode_2_leads && self.mode == 2)
    }

    /// How often the shift register has moved when `pixel` of a byte is due.
    fn shifts_before(&self, pixel: i16) -> u32 {
        let pixel_width = [4, 2, 1, 4][usize::from(self.mode & 3)];
        ((pixel + self.lead()) / pixel_width).min(7) as u32
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Change {
    Ink { pen: u8, colour: u8 },
    Mode(u8),
    Black(bool),
    ShowsBytes(bool),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Mark {
    pub pixel: i16,
    pub change: Change,
}

impl Mark {
    #[inline]
    pub fn new(column: i16, pixel: u8, change: Change) -> Self {
        Self {
            pixel: column.wrapping_mul(16).wrapping_add(pixel.into()),
            change,
        }
    }

    #[inline]
    pub fn display(byte: i16, shown: bool) -> Self {
        Self {
            pixel: byte.wrapping_mul(8).wrapping_add(FETCH_DELAY),
            change: Change::ShowsBytes(shown),
        }
    }
}

#[derive(Clone)]
pub(super) struct Row {
    /// As of the left edge.
    pub look: Look,
    /// In the order made, which is nearly left to right.
    pub marks: Vec<Mark>,
    pub bytes: [u8; 128],
    /// The pixels do not match the rest.
    pub stale: bool,
}

impl Default for Row {
    fn default() -> Self {
        Self {
            look: Look::BLANK,
            marks: Vec::new(),
            bytes: [0; 128],
            stale: true,
        }
    }
}

#[derive(Clone)]
pub(super) struct Painter {
    tube: Tube,
    rgb: [u32; 32],
    /// The pens' colours, and the inks that they were looked up from.
    palette: Palette,
    inks: [u8; 17],
    sorted_marks: Vec<Mark>,
    simd: Option<expand::Simd>,
}

impl Painter {
    pub fn new(tube: Tube) -> Self {
        Self {
            tube,
            rgb: std::array::from_fn(|colour| tube.rgb(colour as u8)),
            palette: [tube.rgb(0); 16],
            inks: [0; 17],
            sorted_marks: Vec::new(),
            simd: expand::Simd::detect(),
        }
    }

    pub fn tube(&self) -> Tube {
        self.tube
    }

    #[cfg(test)]
    pub fn forgo_simd(&mut self) {
        self.simd = None;
    }

    #[inline(never)]
    pub fn paint(&mut self, row: &Row, pixels: &mut [u32; FRAME_WIDTH]) {
        let mut sorted = std::mem::take(&mut self.sorted_marks);
        let mut marks = &row.marks;
        if !marks.is_sorted_by_key(|mark| mark.pixel) {
            sorted.clone_from(marks);
            sorted.sort_by_key(|mark| mark.pixel);
            marks = &sorted;
        }
        match self.simd {
            Some(simd) => simd.with_features(
                #[inline(always)]
                || self.paint_with(simd, row, marks, pixels),
            ),
            None => self.paint_with(Portable, row, marks, pixels),
        }
        self.sorted_marks = sorted;
    }

    fn colour(&self, ink: u8) -> u32 {
        self.rgb[usize::from(ink & 0x1F)]
    }

    #[inline(always)]
    fn paint_with(
        &mut self,
        expand: impl Expand,
        row: &Row,
        marks: &[Mark],
        pixels: &mut [u32; FRAME_WIDTH],
    ) {
        let (mut look, mut bytes) = (row.look, row.bytes);
        if self.inks != look.inks {
            self.inks = look.inks;
            self.palette = std::array::from_fn(|pen| self.colour(look.inks[pen]));
        }
        let left = WINDOW_START + i16::from(look.shift);
        let right = left + FRAME_WIDTH as i16;
        let mut painted = left;
        let mut marks = marks.iter();
        while painted < right {
            let mark = marks.next();
            let until = mark.map_or(right, |mark| match mark.change {
                Change::ShowsBytes(_) => mark.pixel - look.lead(),
                _ => mark.pixel,
            });
            let until = until.clamp(painted, right);
            let span = &mut pixels[(painted - left) as usize..(until - left) as usize];
            if look.black {
                expand.fill(span, 0);
            } else if look.shows_bytes {
                let first = (painted - FETCH_DELAY + look.lead()) as usize;
                self.paint_bytes(expand, look.mode, &bytes, first, span);
            } else {
                expand.fill(span, self.colour(look.inks[usize::from(BORDER)]));
            }
            painted = until;
            if let Some(&mark) = mark {
                self.apply(mark, &mut look, &mut bytes);
            }
        }
    }

    #[inline(always)]
    fn apply(&mut self, mark: Mark, look: &mut Look, bytes: &mut [u8; 128]) {
        match mark.change {
            Change::Ink { pen, colour } if pen < BORDER => {
                self.inks[usize::from(pen)] = colour;
                self.palette[usize::from(pen)] = self.colour(colour);
            }
            // The new mode carries on with a byte that the old one has partly shifted out
            // (§9.3.4.3). This leaves a byte that looks the same to the new mode from here on.
            Change::Mode(mode) => {
                let place = mark.pixel - FETCH_DELAY;
                let byte = &mut bytes[(place / 8) as usize % 128];
                let shifted = *byte << look.shifts_before(place % 8);
                *byte = shifted >> Look { mode, ..*look }.shifts_before(place % 8);
            }
            _ => {}
        }
        look.apply(mark.change);
    }

    /// Paints `span` from `bytes`, starting `first` pixels into them.
    #[inline(always)]
    fn paint_bytes(
        &self,
        expand: impl Expand,
        mode: u8,
        bytes: &[u8; 128],
        first: usize,
        span: &mut [u32],
    ) {
        let part_of_byte = |pixels: &mut [u32], first: usize| {
            let pens = &PENS[usize::from(mode & 3)][usize::from(bytes[first / 8 % 128])];
            for (pixel, pen) in pixels.iter_mut().zip(&pens[first % 8..]) {
                *pixel = self.palette[usize::from(pen & 15)];
            }
        };
        let (head, rest) = span.split_at_mut((first.wrapping_neg() % 8).min(span.len()));
        part_of_byte(head, first);
        let first_whole = first.div_ceil(8);
        let (whole, tail) = rest.as_chunks_mut::<8>();
        expand.bytes(mode, &self.palette, &bytes[first_whole.min(128)..], whole);
        part_of_byte(tail, (first_whole + whole.len()) * 8);
    }
}
