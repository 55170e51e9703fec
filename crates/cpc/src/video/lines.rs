//! Whole lines at a time, while they are steady and all alike.

use super::crtc::skip::PlainLine;
use super::fetch::{Fetch, Ram};
use super::monitor::COLUMNS;
use super::replay::Write;
use super::steady::LAST_HIDDEN_COLUMN;
use super::{Picture, Video};
use crate::time::Micros;

const LINE: Micros = COLUMNS as Micros;

impl PlainLine {
    #[inline(always)]
    fn fetch(self, (address, raster): (u16, u8)) -> Fetch {
        Fetch {
            column: self.display_start.into(),
            words: self.display_width,
            address,
            raster,
        }
    }
}

impl Video {
    /// The layout of the lines ahead, if they are all alike. Call at the start of a steady line.
    #[inline(always)]
    pub(super) fn plain_line(&self) -> Option<PlainLine> {
        let line = self.crtc.plain_line()?;
        (line.overhang <= LAST_HIDDEN_COLUMN).then_some(line)
    }

    /// How many steady lines before `now` leave the gate array and the monitor only counting.
    #[inline(always)]
    fn uneventful_lines(&self, now: Micros) -> u32 {
        let counting = (self.gate_array.skippable_lines()).min(self.monitor.skippable_lines());
        (now.saturating_sub(self.time) / LINE).min(counting.into()) as u32
    }

    #[inline(always)]
    fn count_lines(&mut self, lines: u32) {
        self.gate_array.skip_lines(lines as u8);
        self.gate_array.vsync = self.crtc.vsync();
        self.time += Micros::from(lines) * LINE;
    }

    /// Runs steady lines up to `now` at most. Returns whether there were any.
    #[inline(never)]
    pub(super) fn skip_lines(&mut self, now: Micros, ram: &Ram, picture: &mut Picture) -> bool {
        let Some(line) = self.plain_line() else {
            return false;
        };
        let (most, look) = (self.uneventful_lines(now), self.look());
        let (mut done, mut plain) = (0, 0);
        while done < most {
            if plain == 0 {
                plain = self.crtc.skippable_lines().min(most - done);
                if plain == 0 {
                    break;
                }
            }
            let (count, shown) = self.crtc.skip_lines(plain);
            let fetch = shown.map(|shown| line.fetch(shown));
            picture.plain_rows(self.monitor.line, count, look, fetch, ram);
            self.monitor.line += u16::from(count);
            (done, plain) = (done + u32::from(count), plain - u32::from(count));
        }
        if done != 0 {
            picture.open_row(self.monitor.line, look);
            self.count_lines(done);
        }
        done != 0
    }

    /// Runs such lines up to `now` at most, for as long as each holds some of `writes` that video must
    /// run up to. Returns the writes that are left, if there were any such lines.
    #[inline(never)]
    pub(super) fn run_written_lines<'a>(
        &mut self,
        mut writes: &'a [Write],
        now: Micros,
        ram: &mut Ram,
        picture: &mut Picture,
    ) -> Option<&'a [Write]> {
        let line = self.plain_line()?;
        // A line that began left of column 0 may have shown bytes there.
        picture.show_bytes(0, false);
        let (most, mut done, mut safe) = (self.uneventful_lines(now), 0, 0);
        while done < most {
            let origin = self.time + Micros::from(done) * LINE;
            if writes
                .first()
                .is_none_or(|write| write.micros_after(origin) >= COLUMNS.into())
            {
                break;
            }
            if safe == 0 {
                safe = self.crtc.lines_without_vsync();
                if safe == 0 {
                    break;
                }
            }
            writes = self.run_written_line(line, origin, writes, ram, picture);
            (done, safe) = (done + 1, safe - 1);
        }
        (done != 0).then(|| {
            self.count_lines(done);
            writes
        })
    }

    #[inline(always)]
    fn run_written_line<'a>(
        &mut self,
        line: PlainLine,
        origin: Micros,
        mut writes: &'a [Write],
        ram: &mut Ram,
        picture: &mut Picture,
    ) -> &'a [Write] {
        writes = self.make_writes_before(line.display_start.into(), origin, writes, ram, picture);
        if let Some(shown) = self.crtc.skip_lines(1).1 {
            let fetch = line.fetch(shown);
            let end = fetch.column + i16::from(fetch.words);
            writes = self.show_among_writes(fetch, origin, writes, ram, picture);
            // The beam flies back before an end in the last column.
            picture.show_bytes(end * 2, end == COLUMNS);
        }
        writes = self.make_writes_before(COLUMNS, origin, writes, ram, picture);
        picture.close_row();
        self.monitor.line += 1;
        picture.open_row(self.monitor.line, self.look());
        writes
    }
}
