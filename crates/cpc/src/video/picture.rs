//! The picture, and what each of its rows was drawn from.
//!
//! A row is described as the beam crosses it: how things looked at its left edge, the bytes
//! fetched, and a mark wherever something changed. The description is compared with the last
//! frame's as it is written, and only a row that differs is painted.

use std::ops::Range;

use super::colours::Tube;
use super::monitor::COLUMNS;
use super::paint::{Look, Mark, Painter, Row};
use super::{FRAME_HEIGHT, FRAME_WIDTH, Ram};

/// The monitor's line that is the picture's top row: the 33rd from the start of VSYNC, so that a
/// full screen of 272 lines with R7 = 35 fits exactly (§23.3).
const FIRST_LINE: u16 = 29;
/// Bytes fetched before this column are shown left of the window.
const FIRST_COLUMN: i16 = 14;
const BLOCK: usize = 0x800;

/// What the monitor shows. It is no part of the machine's state: the next frame redraws it.
#[derive(Clone)]
pub struct Picture {
    pixels: Box<[[u32; FRAME_WIDTH]]>,
    rows: Box<[Row]>,
    painter: Painter,
    paints: u64,
    wanted: bool,
    /// The row being described, or an index past the last.
    open: usize,
    look: Look,
    marks: usize,
    shows_bytes: bool,
    /// Whether the open row has shown bytes at all, and whether its mode changes in view.
    has_bytes: bool,
    has_two_modes: bool,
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
            paints: 0,
            wanted: true,
            open: FRAME_HEIGHT,
            look: Look::default(),
            marks: 0,
            shows_bytes: false,
            has_bytes: false,
            has_two_modes: false,
        }
    }

    /// [`FRAME_HEIGHT`] rows of [`FRAME_WIDTH`] pixels, each `0x00RRGGBB`.
    pub fn pixels(&self) -> &[u32] {
        self.pixels.as_flattened()
    }

    /// Rises whenever pixels are painted: while it stands still, so does the picture.
    pub fn paints(&self) -> u64 {
        self.paints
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
        (self.has_bytes, self.has_two_modes) = (false, false);
    }

    #[inline]
    pub(super) fn close_row(&mut self) {
        let Some(row) = self.rows.get_mut(self.open) else {
            return;
        };
        if !self.has_two_modes {
            self.look.keep_inks_in_use(self.has_bytes);
        }
        if row.stale || row.look != self.look || row.marks.len() != self.marks {
            row.look = self.look;
            row.marks.truncate(self.marks);
            row.stale = false;
            self.painter.paint(row, &mut self.pixels[self.open]);
            self.paints += 1;
        }
    }

    /// Blacks out the rows that a short frame did not reach.
    pub(super) fn blank_from(&mut self, line: u16) {
        for line in line.max(FIRST_LINE)..FIRST_LINE + FRAME_HEIGHT as u16 {
            self.open_row(line, Look::blank());
            self.close_row();
        }
    }

    #[inline]
    pub(super) fn mark(&mut self, mark: Mark) {
        let Some(row) = self.rows.get_mut(self.open) else {
            return;
        };
        if mark.is_left_of_window() {
            self.look.apply(mark);
            return;
        }
        if row.marks.get(self.marks) != Some(&mark) {
            row.marks.truncate(self.marks);
            row.marks.push(mark);
            row.stale = true;
        }
        self.marks += 1;
        self.has_two_modes |= mark.changes_mode();
    }

    #[inline]
    pub(super) fn show_bytes(&mut self, byte: i16, shown: bool) {
        if shown != self.shows_bytes {
            (self.shows_bytes, self.has_bytes) = (shown, true);
            self.mark(Mark::display(byte, shown));
        }
    }

    #[inline]
    pub(super) fn fetch(&mut self, fetch: Fetch, ram: &Ram) {
        if let Some(row) = self.rows.get_mut(self.open) {
            fetch.into_row(row, ram);
        }
    }

    /// Describes `count` whole rows from `line` on, with `look` throughout. They are all border,
    /// or all show `fetch` from one raster after another.
    #[inline]
    pub(super) fn plain_rows(
        &mut self,
        line: u16,
        count: u8,
        mut look: Look,
        fetch: Option<Fetch>,
        ram: &Ram,
    ) {
        let first = usize::from(line.saturating_sub(FIRST_LINE));
        let end = usize::from((line + u16::from(count)).saturating_sub(FIRST_LINE));
        let rows = first.min(FRAME_HEIGHT)..end.min(FRAME_HEIGHT);
        if !self.wanted || rows.is_empty() {
            return;
        }
        look.keep_inks_in_use(fetch.is_some());
        let Some(mut fetch) = fetch else {
            return self.describe_rows(rows, look, &[], |_| None);
        };
        fetch.raster = (fetch.raster).wrapping_add(FIRST_LINE.saturating_sub(line) as u8);
        let end = fetch.column + i16::from(fetch.words);
        let marks = [
            Mark::display(fetch.column * 2, true),
            Mark::display(end * 2, false),
        ];
        // The beam flies back before an end in the last column.
        let mut marks = &marks[..1 + usize::from(end < COLUMNS)];
        while let [first, rest @ ..] = marks
            && first.is_left_of_window()
        {
            look.apply(*first);
            marks = rest;
        }
        let (kept, address) = fetch.visible_part();
        let offset = usize::from(address & 0x3FF) * 2;
        let wraps = offset + kept.len() > BLOCK;
        self.describe_rows(rows, look, marks, |row| {
            let this = fetch;
            fetch.raster = fetch.raster.wrapping_add(1);
            if wraps {
                this.into_row(row, ram);
                return None;
            }
            let source = &block(ram, address, this.raster)[offset..][..kept.len()];
            let changed = update(row.bytes.get_mut(kept.clone())?, source)?;
            Some(kept.start + changed.start..kept.start + changed.end)
        });
    }

    /// `fetch` brings a row's bytes up to date, and returns those that changed.
    #[inline(always)]
    fn describe_rows(
        &mut self,
        rows: Range<usize>,
        look: Look,
        marks: &[Mark],
        mut fetch: impl FnMut(&mut Row) -> Option<Range<usize>>,
    ) {
        for (row, pixels) in self.rows[rows.clone()]
            .iter_mut()
            .zip(&mut self.pixels[rows])
        {
            let changed = fetch(row);
            let same_marks = match (&row.marks[..], marks) {
                ([a, b], [c, d]) => a == c && b == d,
                ([a], [b]) => a == b,
                (old, new) => old.is_empty() && new.is_empty(),
            };
            if row.stale || row.look != look || !same_marks {
                (row.look, row.stale) = (look, false);
                marks.clone_into(&mut row.marks);
                self.painter.paint(row, pixels);
            } else if let Some(changed) = changed {
                self.painter.repaint(row, changed, pixels);
            } else {
                continue;
            }
            self.paints += 1;
        }
    }
}

/// A word for each of a run of columns.
#[derive(Clone, Copy)]
pub(super) struct Fetch {
    pub column: i16,
    pub words: u8,
    pub address: u16,
    pub raster: u8,
}

impl Fetch {
    /// Which of a row's bytes it reaches, and the address of the first.
    #[inline]
    fn visible_part(self) -> (Range<usize>, u16) {
        let first = self.column.max(FIRST_COLUMN);
        let end = self.column.saturating_add(self.words.into()).max(first);
        let skipped = first.wrapping_sub(self.column) as u16;
        (
            2 * first as usize..2 * end as usize,
            self.address.wrapping_add(skipped),
        )
    }

    #[inline]
    fn into_row(self, row: &mut Row, ram: &Ram) {
        let (kept, mut address) = self.visible_part();
        let mut kept = row.bytes.get_mut(kept).unwrap_or_default();
        while !kept.is_empty() {
            let source = &block(ram, address, self.raster)[usize::from(address & 0x3FF) * 2..];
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

/// Only ten bits of the word address reach the RAM, so a line can wrap round within its block.
#[inline]
fn block(ram: &Ram, address: u16, raster: u8) -> &[u8] {
    &ram[usize::from(address & 0x3000) << 2 | usize::from(raster & 7) << 11..][..BLOCK]
}

/// Copies `new` over `old`, and returns a range that holds all the differences.
#[inline]
fn update(old: &mut [u8], new: &[u8]) -> Option<Range<usize>> {
    if old == new {
        return None;
    }
    let alike = |(old, new): &(&[u8; 8], &[u8; 8])| old == new;
    let before = (old.as_chunks().0.iter().zip(new.as_chunks().0)).take_while(alike);
    let after = (old.as_rchunks().1.iter().zip(new.as_rchunks().1).rev()).take_while(alike);
    let changed = before.count() * 8..new.len() - after.count() * 8;
    old.copy_from_slice(new);
    Some(changed)
}
