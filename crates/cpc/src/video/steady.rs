//! Steady lines: the monitor is locked to an HSYNC that is out of sight, at its left.
//!
//! The whole of that HSYNC can then be dealt with as the line begins. What remains is the end of one
//! line of the CRTC and the start of the next, which can be left and taken up again at any column.

use super::crtc::steady::LINE;
use super::fetch::{Fetch, Ram};
use super::replay::{Target, Write};
use super::row::{BLACK, MODE, Mark};
use super::{Forecast, Picture, Video};
use crate::time::Micros;

/// An HSYNC that has ended by this column is hidden beyond the left edge of the picture.
pub(super) const LAST_HIDDEN_COLUMN: u8 = 14;

/// The columns at which things happen.
#[derive(Clone, Copy)]
pub(super) struct Steady {
    pub hsync_start: u8,
    pub hsync_end: u8,
    /// Where the monitor takes the HSYNC to start.
    pub sync_place: i16,
    /// Where C0 is 0.
    pub line_start: u8,
}

impl Video {
    /// The line's layout, if it is steady and the beam is at its start or past its HSYNC.
    #[inline(always)]
    pub(super) fn steady_line(&self) -> Option<Steady> {
        let (crtc, gate_array) = (&self.crtc, &self.gate_array);
        let column = u8::try_from(self.monitor.column)
            .ok()
            .filter(|&it| it < LINE)?;
        let first = crtc.c0.wrapping_sub(column) % LINE;
        let (hsync_start, width) = crtc.steady_hsync(first)?;
        let (hsync_end, place) = (hsync_start + width, hsync_start - crtc.hsync_delay());
        let is_past_hsync = column > hsync_end;
        let is_steady = place + width <= LAST_HIDDEN_COLUMN
            && (column == 0 || is_past_hsync)
            && crtc.hsync == (column == hsync_start)
            && (!crtc.hsync || crtc.hsync_count == 0)
            && !gate_array.hsync
            && gate_array.vsync == crtc.vsync()
            && (self.monitor).is_locked_to(place.into(), width, is_past_hsync);
        is_steady.then_some(Steady {
            hsync_start,
            hsync_end,
            sync_place: place.into(),
            line_start: LINE - first,
        })
    }

    /// Runs up to `now`, making `writes` on the way, or to the start of a line that needs more care.
    /// Returns the writes that are left.
    #[inline(never)]
    pub(super) fn run_steadily<'a>(
        &mut self,
        line: Steady,
        mut writes: &'a [Write],
        now: Micros,
        forecast: &Forecast,
        ram: &mut Ram,
        picture: &mut Picture,
    ) -> &'a [Write] {
        let next_cut = |writes: &[Write]| {
            let mut cuts = writes.iter().filter(|write| write.target == Target::Width);
            let cut = forecast.has_cuts.then(|| cuts.next()).flatten();
            cut.map_or(now, |write| write.time_near(now))
        };
        let (mut from, mut stop) = (self.monitor.column as u8, next_cut(writes));
        loop {
            writes = self.make_unseen_writes(writes, forecast.deadline, ram);
            if self.time == now {
                return writes;
            } else if self.time == stop {
                let origin = self.time - Micros::from(from);
                writes = self.make_writes_before(i16::from(from) + 1, origin, writes, ram, picture);
                stop = next_cut(writes);
                continue;
            }
            if from == 0 {
                let next = writes.first().map_or(now, |write| write.time_near(now));
                if next >= self.time + Micros::from(LINE) {
                    if self.skip_lines(next, ram, picture) {
                        continue;
                    }
                } else if stop >= self.time + Micros::from(LINE)
                    && let Some(rest) = self.run_written_lines(writes, stop, ram, picture)
                {
                    writes = rest;
                    continue;
                }
                let vsync_may_meet_hsync = line.line_start < line.hsync_end
                    && (self.crtc.lines_without_vsync() == 0 || self.gate_array.vsync);
                if now <= self.time + Micros::from(line.hsync_end) || vsync_may_meet_hsync {
                    return writes;
                }
                self.pass_hsync(line, picture);
            }
            let to = (stop - self.time + Micros::from(from)).min(LINE.into()) as u8;
            self.gate_array.advance(to - from);
            writes = self.run_columns(line, from..to, writes, ram, picture);
            from = to % LINE;
            if from == 0 {
                self.end_steady_line(line, picture);
            }
        }
    }

    /// Does all that the HSYNC will do, and leaves the time at the start of the line.
    #[inline(always)]
    fn pass_hsync(&mut self, line: Steady, picture: &mut Picture) {
        self.sweep_to(line.hsync_end);
        self.monitor
            .seek(line.hsync_end.into(), line.sync_place, true);
        self.crtc.pass_hsync();
        let gate_array = &mut self.gate_array;
        let was_black = gate_array.in_vertical_black();
        gate_array.advance(line.hsync_end);
        gate_array.count_hsync(self.time + Micros::from(line.hsync_end));
        if was_black || gate_array.mode != gate_array.next_mode {
            gate_array.mode = gate_array.next_mode;
            picture.mark(Mark::new(0, 0, MODE, gate_array.mode));
            picture.mark(Mark::new(
                0,
                0,
                BLACK,
                gate_array.in_vertical_black().into(),
            ));
        }
    }

    /// Moves the beam on, and with it any vertical pulse, unless it is there already.
    #[inline(always)]
    fn sweep_to(&mut self, column: u8) {
        let micros = column.saturating_sub(self.monitor.column as u8);
        self.monitor.advance(micros, self.sends_vertical_pulse());
    }

    #[inline(always)]
    fn run_columns<'a>(
        &mut self,
        line: Steady,
        columns: std::ops::Range<u8>,
        mut writes: &'a [Write],
        ram: &mut Ram,
        picture: &mut Picture,
    ) -> &'a [Write] {
        let (mut from, to) = (columns.start, columns.end);
        let origin = self.time - Micros::from(from);
        if from < line.line_start {
            let end = to.min(line.line_start);
            writes = self.run_characters(origin, from..end, writes, ram, picture);
            from = end;
        }
        if from < to {
            if self.crtc.vsync() != self.gate_array.vsync {
                self.sweep_to(from);
                self.follow_syncs(picture);
            }
            writes = self.run_characters(origin, from..to, writes, ram, picture);
        }
        self.sweep_to(to);
        self.time = origin + Micros::from(to);
        writes
    }

    /// `columns` lie within one line of the CRTC, and count from the time `origin`.
    #[inline(always)]
    fn run_characters<'a>(
        &mut self,
        origin: Micros,
        columns: std::ops::Range<u8>,
        mut writes: &'a [Write],
        ram: &mut Ram,
        picture: &mut Picture,
    ) -> &'a [Write] {
        let (from, to) = (i16::from(columns.start), i16::from(columns.end));
        let shown = self.crtc.shown_of(columns.end - columns.start);
        let border = from + i16::from(shown.characters);
        if shown.characters != 0 {
            let fetch = Fetch {
                column: from,
                words: shown.characters,
                address: self.crtc.address,
                raster: self.crtc.raster(),
            };
            writes = self.show_among_writes(fetch, origin, writes, ram, picture);
        }
        if border < to || shown.ends_half_way {
            picture.show_bytes(border * 2 - i16::from(shown.ends_half_way), false);
        }
        writes = self.make_writes_before(to, origin, writes, ram, picture);
        self.crtc.pass_characters(columns.end - columns.start);
        writes
    }

    #[inline(always)]
    fn end_steady_line(&mut self, line: Steady, picture: &mut Picture) {
        if line.hsync_start == 0 {
            self.crtc.start_hsync();
        }
        picture.close_row();
        if self.monitor.skippable_lines() == 0 {
            self.start_monitor_line(picture);
        } else {
            self.monitor.seek(0, line.sync_place, false);
            self.monitor.line += 1;
        }
        picture.open_row(self.monitor.line, self.look());
    }
}
