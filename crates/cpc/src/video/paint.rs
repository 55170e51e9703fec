//! Turning the description of a row into pixels.
//!
//! Positions are in mode 2 pixels from the monitor's column 0, sixteen to a column. A word is
//! shown during the column after the one in which it was fetched.

use std::ops::Range;

use super::FRAME_WIDTH;
use super::colours::Tube;
use super::expand::{self, Expand, PENS, Palette, Portable};
use super::gate_array::BORDER;

/// The left edge of the picture: the tube shows 48 columns from the 15th after HSYNC (§23.2).
const WINDOW_START: i16 = 15 * 16;
const FETCH_DELAY: i16 = 16;

/// What a [`Mark`] can change, after the inks of the sixteen pens and the border.
pub(super) const MODE: u8 = 17;
pub(super) const BLACK: u8 = 18;
const SHOWS_BYTES: u8 = 19;

/// Everything but the bytes that decides a pixel. Plain bytes, so that it compares quickly.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Look([u8; 24]);

impl Look {
    const MODE_2_LEADS: usize = 20;
    const SHIFT: usize = 21;
    const INKS_LEAD_TOO: usize = 22;

    /// All but the Plus ASIC show mode 2 a pixel earlier than the other modes (§9.1). `shift`
    /// moves the whole row to the left.
    #[inline]
    pub fn new(inks: &[u8; 17], mode: u8, black: bool, mode_2_leads: bool, shift: u8) -> Self {
        let mut look = Self::default();
        look.0[..17].copy_from_slice(inks);
        look.0[usize::from(MODE)] = mode;
        look.0[usize::from(BLACK)] = black.into();
        look.0[Self::MODE_2_LEADS] = mode_2_leads.into();
        look.0[Self::SHIFT] = shift;
        look
    }

    /// Type 4's ASIC also takes a new ink a pixel earlier in mode 2 (§9.2.2).
    #[inline]
    pub fn with_inks_leading(mut self, leading: bool) -> Self {
        self.0[Self::INKS_LEAD_TOO] = leading.into();
        self
    }

    pub fn blank() -> Self {
        Self::new(&[0; 17], 0, true, false, 0)
    }

    /// Forgets the inks of pens that cannot show, so that their flashing repaints nothing.
    #[inline]
    pub fn keep_inks_in_use(&mut self, shows_any_bytes: bool) {
        let pens = [16, 4, 2, 4][usize::from(self.get(MODE) & 3)] * u32::from(shows_any_bytes);
        let inks = self
            .0
            .first_chunk_mut()
            .expect("a look starts with its inks");
        let unused = u128::MAX.unbounded_shl(8 * pens);
        *inks = (u128::from_le_bytes(*inks) & !unused).to_le_bytes();
    }

    #[inline]
    fn get(&self, setting: u8) -> u8 {
        self.0[usize::from(setting)]
    }

    #[inline]
    pub fn apply(&mut self, mark: Mark) {
        self.0[usize::from(mark.setting.min(SHOWS_BYTES))] = mark.value;
    }

    #[inline]
    fn lead(&self) -> i16 {
        i16::from(self.0[Self::MODE_2_LEADS] != 0 && self.get(MODE) == 2)
    }

    #[inline]
    fn left_edge(&self) -> i16 {
        WINDOW_START + i16::from(self.0[Self::SHIFT])
    }

    /// How often the shift register has moved when `pixel` of a byte is due.
    fn shifts_before(&self, pixel: i16) -> u32 {
        let pixel_width = [4, 2, 1, 4][usize::from(self.get(MODE) & 3)];
        ((pixel + self.lead()) / pixel_width).min(7) as u32
    }
}

/// From `pixel` on, an ink or another setting has this value.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(C, align(4))]
pub(super) struct Mark {
    pixel: i16,
    setting: u8,
    value: u8,
}

impl Mark {
    #[inline]
    pub fn new(column: i16, pixel: u8, setting: u8, value: u8) -> Self {
        Self {
            pixel: column.wrapping_mul(16).wrapping_add(pixel.into()),
            setting,
            value,
        }
    }

    /// From byte `byte` of the line on, the gate array shows what it fetches, or the border.
    #[inline]
    pub fn display(byte: i16, shown: bool) -> Self {
        Self {
            pixel: byte.wrapping_mul(8).wrapping_add(FETCH_DELAY),
            setting: SHOWS_BYTES,
            value: shown.into(),
        }
    }

    /// Display enable is settled a column earlier than the rest, so it goes first in a tie.
    #[inline]
    fn order(&self) -> i32 {
        i32::from(self.pixel) * 2 + i32::from(self.setting != SHOWS_BYTES)
    }

    #[inline]
    pub fn changes_mode(self) -> bool {
        self.setting == MODE
    }

    /// Counting the first pixel as outside hides the tail of an ASIC's standard HSYNC.
    #[inline]
    pub fn is_left_of_window(self) -> bool {
        self.pixel <= WINDOW_START + 1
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
            look: Look::blank(),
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
    inks: [u8; 16],
    sorted_marks: Vec<Mark>,
    simd: Option<expand::Simd>,
}

impl Painter {
    pub fn new(tube: Tube) -> Self {
        Self {
            tube,
            rgb: std::array::from_fn(|colour| tube.rgb(colour as u8)),
            palette: [tube.rgb(0); 16],
            inks: [0; 16],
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
        if !marks.is_sorted_by_key(Mark::order) {
            sorted.clone_from(marks);
            sorted.sort_by_key(Mark::order);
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

    /// Paints only `changed`, in a row that was last painted with other bytes there and has no
    /// marks among them.
    #[inline(never)]
    pub fn repaint(&mut self, row: &Row, changed: Range<usize>, pixels: &mut [u32; FRAME_WIDTH]) {
        let look = &row.look;
        let left = changed.start as i16 * 8 + FETCH_DELAY - look.lead() - look.left_edge();
        let span = (pixels.get_mut(left as usize..)).and_then(|to| to.get_mut(..changed.len() * 8));
        let (Some(span), Some(simd), 0) = (span, self.simd, look.get(BLACK)) else {
            return self.paint(row, pixels);
        };
        self.look_up_inks(look);
        let (bytes, span) = (&row.bytes[changed], span.as_chunks_mut().0);
        simd.with_features(
            #[inline(always)]
            || simd.bytes(look.get(MODE), &self.palette, bytes, span),
        );
    }

    #[inline]
    fn colour(&self, ink: u8) -> u32 {
        self.rgb[usize::from(ink & 0x1F)]
    }

    #[inline(always)]
    fn look_up_inks(&mut self, look: &Look) {
        if self.inks != look.0[..16] {
            self.inks.copy_from_slice(&look.0[..16]);
            self.palette = std::array::from_fn(|pen| self.colour(look.0[pen]));
        }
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
        self.look_up_inks(&look);
        let left = look.left_edge();
        let right = left + FRAME_WIDTH as i16;
        let mut painted = left;
        let mut marks = marks.iter();
        while painted < right {
            let mark = marks.next();
            let until = mark.map_or(right, |mark| match mark.setting {
                SHOWS_BYTES => mark.pixel - look.lead(),
                ..=BORDER if look.0[Look::INKS_LEAD_TOO] != 0 => mark.pixel - look.lead(),
                _ => mark.pixel,
            });
            let until = until.max(painted).min(right);
            let span = &mut pixels[(painted - left) as usize..(until - left) as usize];
            if look.get(BLACK) != 0 {
                fill(span, 0);
            } else if look.get(SHOWS_BYTES) != 0 {
                let first = (painted - FETCH_DELAY + look.lead()) as usize;
                self.paint_bytes(expand, look.get(MODE), &bytes, first, span);
            } else {
                fill(span, self.colour(look.get(BORDER)));
            }
            painted = until;
            if let Some(&mark) = mark {
                self.apply(mark, &mut look, &mut bytes);
            }
        }
    }

    #[inline(always)]
    fn apply(&mut self, mark: Mark, look: &mut Look, bytes: &mut [u8; 128]) {
        match mark.setting {
            pen if pen < BORDER => {
                self.inks[usize::from(pen)] = mark.value;
                self.palette[usize::from(pen)] = self.colour(mark.value);
            }
            // The new mode carries on with a byte that the old one has partly shifted out
            // (§9.3.4.3). This leaves a byte that looks the same to the new mode from here on.
            MODE => {
                let place = mark.pixel - FETCH_DELAY;
                let byte = &mut bytes[(place / 8) as usize % 128];
                let shifted = *byte << look.shifts_before(place % 8);
                look.apply(mark);
                *byte = shifted >> look.shifts_before(place % 8);
            }
            _ => {}
        }
        look.apply(mark);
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
        if !head.is_empty() {
            part_of_byte(head, first);
        }
        let first_whole = first.div_ceil(8);
        let (whole, tail) = rest.as_chunks_mut::<8>();
        expand.bytes(mode, &self.palette, &bytes[first_whole.min(128)..], whole);
        if !tail.is_empty() {
            part_of_byte(tail, (first_whole + whole.len()) * 8);
        }
    }
}

/// Whole vectors, the last overlapping the one before, are quicker than an exact fill.
#[inline(always)]
fn fill(pixels: &mut [u32], colour: u32) {
    match pixels.last_chunk_mut() {
        Some(last) => {
            *last = [colour; 8];
            pixels.as_chunks_mut().0.fill([colour; 8]);
        }
        None => pixels.fill(colour),
    }
}
