//! The picture, and what each of its rows was drawn from.
//!
//! A row is described as the beam crosses it: how things looked at its left edge, the bytes
//! fetched, and a mark wherever something changed. The description is compared with the last
//! frame's as it is written, and only a row that differs is painted.

use super::colours::Tube;
use super::paint::{Look, Mark, Painter, Row, WINDOW_START};
use super::{FRAME_HEIGHT, FRAME_WIDTH, Ram};

/// The monitor's line that is the picture's top row: the 33rd from the start of VSYNC, so that a
/// full screen of 272 lines with R7 = 35 fits exactly (§23.3).
const FIRST_LINE: u16 = 29;
/// Bytes fetched before this column are shown left of the window.
const FIRST_COLUMN: i16 = 14;

/// What the monitor shows. It is no part of the machine's state: the next frame redraws it.
#[derive(Clone)]
pub struct Picture {
    pixels: Box<[[u32; FRAME_WIDTH]]>,
    rows: Box<[Row]>,
    painter: Painter,
    wanted: bool,
    /// The row being described, or an index past the last.
    open: usize,
    look: Look,
    marks: usize,
    shows_bytes: bool,
}

impl Default for Picture {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Picture").finish_non_exhaustive()
    }
}

impl Picture {
    /// A black picture on a colour monitor.
    pub fn new() -> Self {
        Self {
            pixels: vec![[0; FRAME_WIDTH]; FRAME_HEIGHT].into(),
            rows: vec![Row::default(); FRAME_HEIGHT].into(),
            painter: Painter::new(Tube::Colour),
            wanted: true,
            open: FRAME_HEIGHT,
            look: Look::default(),
            marks: 0,
            shows_bytes: false,
        }
    }

    /// [`FRAME_HEIGHT`] rows of [`FRAME_WIDTH`] pixels, each `0x00RRGGBB`.
    pub fn pixels(&self) -> &[u32] {
        self.pixels.as_flattened()
    }

    /// Forgets what was drawn, so that the next frame paints every row.
    pub fn invalidate(&mut self) {
        self.open = FRAME_HEIGHT;
        self.rows.iter_mut().for_each(|row| row.stale = true);
    }

    /// While false, nothing is drawn. The machine runs the same either way.
    pub fn set_wanted(&mut self, wanted: bool) {
        if !wanted {
            self.abandon_row();
        }
        self.wanted = wanted;
    }

    /// The kind of monitor in use.
    pub fn tube(&self) -> Tube {
        self.painter.tube()
    }

    /// Changes the monitor, from the next line on.
    pub fn set_tube(&mut self, tube: Tube) {
        self.painter = Painter::new(tube);
        self.invalidate();
    }

    #[cfg(test)]
    pub(super) fn forgo_simd(&mut self) {
        self.painter.forgo_simd();
    }

    /// Marks every row for painting without losing the one being described.
    #[cfg(test)]
    pub(super) fn distrust_rows(&mut self) {
        self.rows.iter_mut().for_each(|row| row.stale = true);
    }

    fn abandon_row(&mut self) {
        if let Some(row) = self.rows.get_mut(self.open) {
            row.stale = true;
        }
        self.open = FRAME_HEIGHT;
    }

    #[inline]
    pub(super) fn open_row(&mut self, line: u16, look: Look) {
        self.open = match self.wanted {
            true => line.wrapping_sub(FIRST_LINE).into(),
            false => FRAME_HEIGHT,
        };
        (self.look, self.marks, self.shows_bytes) = (look, 0, false);
    }

    #[inline]
    pub(super) fn close_row(&mut self) {
        let Some(row) = self.rows.get_mut(self.open) else {
            return;
        };
        if row.stale || row.look != self.look || row.marks.len() != self.marks {
            row.look = self.look;
            row.marks.truncate(self.marks);
            row.stale = false;
            self.painter.paint(row, &mut self.pixels[self.open]);
        }
    }

    /// Blacks out the rows that a short frame did not reach.
    pub(super) fn blank_from(&mut self, line: u16) {
        for line in line.max(FIRST_LINE)..FIRST_LINE + FRAME_HEIGHT as u16 {
            self.open_row(line, Look::BLANK);
            self.close_row();
        }
    }

    #[inline]
    pub(super) fn mark(&mut self, mark: Mark) {
        let Some(row) = self.rows.get_mut(self.open) else {
            return;
        };
        // Counting the first pixel as outside hides the tail of an ASIC's standard HSYNC.
        if mark.pixel <= WINDOW_START + 1 {
            self.look.apply(mark.change);
            return;
        }
        if row.marks.get(self.marks) != Some(&mark) {
            row.marks.truncate(self.marks);
            row.marks.push(mark);
            row.stale = true;
        }
        self.marks += 1;
    }

    /// From byte `byte` of the line on, the gate array shows what it fetches, or the border.
    #[inline]
    pub(super) fn show_bytes(&mut self, byte: i16, shown: bool) {
        if shown != self.shows_bytes {
            self.shows_bytes = shown;
            self.mark(Mark::display(byte, shown));
        }
    }

    /// Fetches a word for each of `words` columns.
    #[inline]
    pub(super) fn fetch(&mut self, column: i16, words: u8, ram: &Ram, address: u16, raster: u8) {
        let Some(row) = self.rows.get_mut(self.open) else {
            return;
        };
        let first = column.max(FIRST_COLUMN);
        let end = column.saturating_add(words.into());
        let Some(mut kept) = row
            .bytes
            .get_mut(2 * first as usize..2 * end.max(0) as usize)
        else {
            return;
        };
        let mut address = address.wrapping_add(first.wrapping_sub(column) as u16);
        while !kept.is_empty() {
            // Only ten bits of the word address reach the RAM, so a line can wrap in its 2K.
            let block = usize::from(address & 0x3000) << 2 | usize::from(raster & 7) << 11;
            let source = &ram[block..][..0x800][usize::from(address & 0x3FF) * 2..];
            let (part, rest) = kept.split_at_mut(kept.len().min(source.len()));
            let source = &source[..part.len()];
            if part != source {
                part.copy_from_slice(source);
                row.stale = true;
            }
            address = (address | 0x3FF).wrapping_add(1);
            kept = rest;
        }
    }
}
