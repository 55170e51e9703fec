//! The picture, and what each of its rows was drawn from.
//!
//! A row is described as the beam crosses it. Only one whose description differs from the last
//! frame's is painted.
//!
//! Rows are painted together, when the frame ends or the machine stops. A whole picture is larger
//! than a host's second cache, so they are taken downwards and upwards by turns: each pass then starts
//! among the rows that the last one left in the cache.

use std::ops::Range;

use super::colours::Tube;
use super::fetch::{Fetch, Ram};
use super::frame::{FRAME_HEIGHT, Frame};
use super::monitor::COLUMNS;
use super::paint::Painter;
use super::plus::Overlays;
use super::row::{Look, MODE, Mark, Plain, Row};

/// The monitor's line that is the picture's top row: the 33rd from the start of VSYNC, so that a
/// full screen of 272 lines with R7 = 35 fits exactly (§23.3).
const FIRST_LINE: u16 = 29;

/// What the monitor shows. It is no part of the machine's state: the next frame redraws it.
#[derive(Clone)]
pub struct Picture {
    pub(super) frame: Frame,
    pub(super) rows: Box<[Row; FRAME_HEIGHT]>,
    pub(super) painter: Painter,
    paints: u64,
    /// The rows that have been described but not yet painted.
    unpainted: Vec<u16>,
    paints_upwards: bool,
    wanted: bool,
    /// The latest [`Plain`] for border rows and for screen rows, and how many have been made.
    plains: [Plain; 2],
    plain_count: u64,
    /// The row being described, or an index past the last.
    pub(super) open: usize,
    pub(super) look: Look,
    marks: Vec<Mark>,
    shows_bytes: bool,
    /// Whether the open row has shown bytes at all, and whether its mode changes in view.
    has_bytes: bool,
    has_two_modes: bool,
    pub(super) overlays: Overlays,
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
            frame: Frame::black(),
            rows: Box::new(std::array::from_fn(|_| Row::default())),
            painter: Painter::new(Tube::Colour),
            paints: 0,
            unpainted: Vec::new(),
            paints_upwards: false,
            wanted: true,
            plains: Default::default(),
            plain_count: 0,
            open: FRAME_HEIGHT,
            look: Look::default(),
            marks: Vec::new(),
            shows_bytes: false,
            has_bytes: false,
            has_two_modes: false,
            overlays: Overlays::default(),
        }
    }

    /// [`FRAME_HEIGHT`] rows of [`super::FRAME_WIDTH`] pixels, each `0x00RRGGBB`.
    pub fn pixels(&self) -> &[u32] {
        self.frame.pixels()
    }

    /// Rises whenever pixels are painted: while it stands still, so does the picture.
    pub fn paints(&self) -> u64 {
        self.paints
    }

    /// Forgets what was drawn, so that the next frame paints every row.
    pub fn invalidate(&mut self) {
        self.open = FRAME_HEIGHT;
        self.rows.iter_mut().for_each(Row::spoil);
    }

    /// While false, nothing is drawn. The machine runs the same either way.
    pub fn set_wanted(&mut self, wanted: bool) {
        if !wanted {
            self.open = FRAME_HEIGHT;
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
        self.rows.iter_mut().for_each(Row::spoil);
    }

    #[inline]
    pub(super) fn open_row(&mut self, line: u16, look: Look) {
        self.open = match self.wanted {
            true => line.wrapping_sub(FIRST_LINE).into(),
            false => FRAME_HEIGHT,
        };
        self.marks.clear();
        (self.look, self.shows_bytes) = (look, false);
        (self.has_bytes, self.has_two_modes) = (false, false);
    }

    #[inline]
    pub(super) fn is_describing(&self) -> bool {
        self.open < FRAME_HEIGHT
    }

    #[inline(always)]
    pub(super) fn close_row(&mut self) {
        if !self.is_describing() {
            return;
        }
        if !self.has_two_modes {
            self.look.keep_inks_in_use(self.has_bytes);
        }
        if self.keep_description() {
            self.unpainted.push(self.open as u16);
        }
    }

    /// Paints the rows that are waiting.
    #[inline(never)]
    pub fn finish(&mut self) {
        self.paints_upwards ^= self.unpainted.len() > FRAME_HEIGHT / 2;
        if self.paints_upwards {
            self.unpainted.reverse();
        }
        for row in self.unpainted.drain(..).map(usize::from) {
            self.painter.paint(&self.rows[row], self.frame.canvas(row));
        }
    }

    /// Gives the open row its description. Returns whether it must then be painted.
    #[inline(always)]
    pub(super) fn keep_description(&mut self) -> bool {
        let row = &mut self.rows[self.open];
        let differs = row.stale || row.look != self.look || row.marks != self.marks;
        if differs {
            std::mem::swap(&mut row.marks, &mut self.marks);
            (row.look, row.stale, row.plain) = (self.look, false, 0);
            self.paints += 1;
        }
        differs
    }

    /// Blacks out the rows that a short frame did not reach.
    pub(super) fn blank_from(&mut self, line: u16) {
        for line in line.max(FIRST_LINE)..FIRST_LINE + FRAME_HEIGHT as u16 {
            self.open_row(line, Look::blank());
            self.close_row();
        }
    }

    #[inline(always)]
    pub(super) fn mark(&mut self, mark: Mark) {
        if mark.is_left_of_window() {
            self.look.apply(mark);
        } else if self.is_describing() {
            self.has_two_modes |= mark.setting == MODE;
            match self.marks.last() {
                Some(last) if last.order() > mark.order() => self.insert_mark(mark),
                _ => self.marks.push(mark),
            }
        }
    }

    #[inline(never)]
    fn insert_mark(&mut self, mark: Mark) {
        let later = self.marks.iter().rev();
        let later = later.take_while(|other| other.order() > mark.order());
        self.marks.insert(self.marks.len() - later.count(), mark);
    }

    #[inline]
    pub(super) fn show_bytes(&mut self, byte: i16, shown: bool) {
        if shown != self.shows_bytes {
            (self.shows_bytes, self.has_bytes) = (shown, true);
            self.mark(Mark::display(byte, shown));
        }
    }

    #[inline(always)]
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
            return self.describe_rows::<0>(rows, look, &[], |_| None);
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
        let stretch = fetch.stretch();
        self.describe_rows::<1>(rows, look, marks, |row| {
            let this = fetch;
            fetch.raster = fetch.raster.wrapping_add(1);
            if let Some(stretch) = stretch {
                return stretch.update(this.raster, row, ram);
            }
            this.into_row(row, ram);
            None
        });
    }

    /// `fetch` brings a row's bytes up to date, and returns those that changed.
    #[inline(always)]
    fn describe_rows<const KIND: usize>(
        &mut self,
        rows: Range<usize>,
        look: Look,
        marks: &[Mark],
        mut fetch: impl FnMut(&mut Row) -> Option<Range<usize>>,
    ) {
        let plain = &mut self.plains[KIND];
        if plain.number == 0 || plain.look != look || plain.marks != marks {
            self.plain_count += 1;
            (plain.number, plain.look) = (self.plain_count, look);
            marks.clone_into(&mut plain.marks);
        }
        for (row, index) in self.rows[rows.clone()].iter_mut().zip(rows) {
            let changed = fetch(row);
            if row.plain != plain.number && row.conform(plain) {
                self.unpainted.push(index as u16);
            } else if let Some(changed) = changed {
                self.painter.repaint(row, changed, self.frame.canvas(index));
            } else {
                continue;
            }
            self.paints += 1;
        }
    }
}
