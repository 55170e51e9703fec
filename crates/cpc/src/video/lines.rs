//! Whole lines at a time, while the monitor is locked to an HSYNC that is out of sight.

use super::crtc::skip::PlainLine;
use super::engine::PixelTiming;
use super::fetch::{Fetch, Ram};
use super::gate_array::BORDER;
use super::monitor::COLUMNS;
use super::replay::{Target, Write};
use super::row::Mark;
use super::{Picture, Video};
use crate::time::Micros;

const LINE: Micros = COLUMNS as Micros;
/// An HSYNC that has ended by this column is hidden beyond the left edge of the picture.
const LAST_HIDDEN_COLUMN: i16 = 14;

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
    /// The layout of the lines ahead, if the beam is at the start of one and they are all alike.
    #[inline(always)]
    pub(super) fn steady_line(&self) -> Option<PlainLine> {
        let line = self.crtc.plain_line()?;
        let start = i16::from(line.hsync_start) - i16::from(self.crtc.hsync_delay());
        let steady = self.monitor.column == 0
            && start + i16::from(line.hsync_width) <= LAST_HIDDEN_COLUMN
            && i16::from(line.overhang) <= LAST_HIDDEN_COLUMN
            && self.monitor.is_locked_to(start, line.hsync_width)
            && self.gate_array.vsync == self.crtc.vsync();
        steady.then_some(line)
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
        let Some(line) = self.steady_line() else {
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

    /// Runs steady lines up to `now` at most, for as long as each holds some of `writes`. Returns
    /// the writes that are left, if there were any such lines.
    #[inline(never)]
    pub(super) fn run_written_lines<'a>(
        &mut self,
        mut writes: &'a [Write],
        now: Micros,
        ram: &mut Ram,
        picture: &mut Picture,
    ) -> Option<&'a [Write]> {
        let line = self.steady_line()?;
        let (most, start) = (self.uneventful_lines(now), self.time);
        for _ in 0..most {
            let next = writes.first().map(|write| write.micros_after(self.time));
            if !next.is_some_and(|column| (0..COLUMNS.into()).contains(&column))
                || self.crtc.may_start_vsync()
            {
                break;
            }
            writes = self.run_written_line(line, writes, ram, picture);
        }
        (self.time != start).then(|| {
            picture.open_row(self.monitor.line, self.look());
            writes
        })
    }

    #[inline(always)]
    fn run_written_line<'a>(
        &mut self,
        line: PlainLine,
        mut writes: &'a [Write],
        ram: &mut Ram,
        picture: &mut Picture,
    ) -> &'a [Write] {
        let time = self.time;
        let column = |write: &Write| write.micros_after(time);
        picture.open_row(self.monitor.line, self.look());
        let start = i16::from(line.display_start);
        while let [write, rest @ ..] = writes
            && column(write) < start.into()
        {
            self.write_in_line(write, ram, picture);
            writes = rest;
        }
        if let Some(shown) = self.crtc.skip_lines(1).1 {
            let mut fetch = line.fetch(shown);
            let end = start + i16::from(line.display_width);
            picture.show_bytes(start * 2, true);
            while let [write, rest @ ..] = writes
                && column(write) < end.into()
            {
                if write.target == Target::Memory
                    && let Some(fetched) = fetch.split_if_passed(write.place, column(write) as i16)
                {
                    picture.fetch(fetched, ram);
                }
                self.write_in_line(write, ram, picture);
                writes = rest;
            }
            picture.fetch(fetch, ram);
            // The beam flies back before an end in the last column.
            picture.show_bytes(end * 2, end == COLUMNS);
        }
        while let [write, rest @ ..] = writes
            && column(write) < COLUMNS.into()
        {
            self.write_in_line(write, ram, picture);
            writes = rest;
        }
        picture.close_row();
        self.monitor.line += 1;
        self.count_lines(1);
        writes
    }

    #[inline(always)]
    fn write_in_line(&mut self, write: &Write, ram: &mut Ram, picture: &mut Picture) {
        match write.target {
            Target::Memory => ram[usize::from(write.place)] = write.value,
            Target::Ink => {
                let (pen, colour) = ((write.place as u8).min(BORDER), write.value);
                if self.gate_array.replace_ink(pen, colour) {
                    let column = write.micros_after(self.time) as i16;
                    let pixel = PixelTiming::of(self.crtc.kind).ink_changes;
                    picture.mark(Mark::new(column, pixel, pen, colour));
                }
            }
            Target::StartAddress => self.crtc.store(write.place as u8, write.value),
        }
    }
}
