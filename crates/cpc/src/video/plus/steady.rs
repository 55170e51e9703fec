//! The fast path of a Plus: lines in which everything happens at a known column.
//!
//! Programs for the Plus write to its registers and take its interrupts on line after line, so
//! these lines can be left and taken up again at any column.

use super::PlusVideo;
use crate::time::Micros;
use crate::video::crtc::steady::LINE;
use crate::video::fetch::Ram;
use crate::video::row::{BLACK, Mark};

/// The columns at which things happen, until the CRTC or the mode is next written.
#[derive(Clone, Copy)]
pub(crate) struct SteadyLine {
    hsync_start: u8,
    hsync_end: u8,
    /// Where C0 is 0, and where it is R1, which may be before that.
    line_start: u8,
    border_start: u8,
}

impl PlusVideo<'_> {
    /// Call at the start of the monitor's line.
    pub(super) fn find_steady_line(&self) -> Option<SteadyLine> {
        let (video, displayed) = (&*self.video, self.video.crtc.r[1]);
        let line = video.steady_line().filter(|_| video.monitor.column == 0)?;
        let is_steady = (1..LINE - 1).contains(&displayed)
            && video.plain_line().is_some()
            && line.hsync_start != 0
            && video.crtc.is_outside_vsync()
            && video.gate_array.is_only_counting()
            && video.monitor.skippable_lines() != 0
            && !self.asic.dma.at_sync;
        is_steady.then(|| SteadyLine {
            hsync_start: line.hsync_start,
            hsync_end: line.hsync_end,
            line_start: line.line_start,
            border_start: (line.line_start + displayed - 1) % LINE + 1,
        })
    }

    /// Runs up to `now`, or until the lines are no longer steady.
    #[inline(never)]
    pub(super) fn run_steadily(&mut self, line: SteadyLine, now: Micros, ram: &Ram) {
        let mut from = self.video.monitor.column as u8;
        let mut origin = self.video.time - Micros::from(from);
        let mut address = self.video.crtc.address_of_line();
        let mut is_first_line = true;
        let column = loop {
            let to = (now - origin).min(LINE.into()) as u8;
            if let Some(column) = self.run_columns(line, origin, from..to, &mut address, ram) {
                *self.steady = None;
                break column;
            }
            if to < LINE {
                break to;
            }
            (origin, from, is_first_line) = (origin + Micros::from(LINE), 0, false);
            self.picture.close_plus_row();
            self.video.monitor.line += 1;
            (self.picture).open_plus_row(self.video, self.asic);
            if self.video.monitor.skippable_lines() == 0 {
                *self.steady = None;
            }
            if origin == now || self.steady.is_none() {
                break 0;
            }
        };
        self.settle(line, (origin, column), address, is_first_line);
    }

    /// `address` is that of the CRTC's line. Returns the column of a VSYNC, which ends it early.
    #[inline(always)]
    fn run_columns(
        &mut self,
        line: SteadyLine,
        origin: Micros,
        columns: std::ops::Range<u8>,
        address: &mut u16,
        ram: &Ram,
    ) -> Option<u8> {
        let (from, to, middle) = (columns.start, columns.end, line.line_start);
        if from < middle {
            self.run_in_one_line(line, origin, from..to.min(middle), *address, ram);
            if to < middle {
                return None;
            }
            let (split, crtc) = (self.split(), &mut self.video.crtc);
            self.asic.interrupts.previous_line = crtc.interrupt_line();
            crtc.start_next_line();
            if let Some(split) = split {
                crtc.split_at_frame_start(split);
            }
            *address = crtc.address;
            if crtc.vsync() {
                return Some(middle);
            }
        }
        if to > middle {
            self.run_in_one_line(line, origin, from.max(middle)..to, *address, ram);
        }
        None
    }

    /// `columns` are not empty, and lie within one line of the CRTC.
    #[inline(always)]
    fn run_in_one_line(
        &mut self,
        line: SteadyLine,
        origin: Micros,
        columns: std::ops::Range<u8>,
        address: u16,
        ram: &Ram,
    ) {
        let (from, to) = (columns.start, columns.end);
        if from <= line.hsync_end {
            self.pass_hsync(line, origin, from..to, ram);
        }
        let character = from.wrapping_sub(line.line_start) % LINE;
        let displayed = self.video.crtc.r[1];
        if character < displayed {
            let characters = (to - from).min(displayed - character);
            if self.video.crtc.is_in_rows() && self.picture.is_describing() {
                let address = address.wrapping_add(character.into());
                self.show_screen(from.into(), characters, (character, address), ram);
            }
            if character + characters == displayed {
                self.video.crtc.reach_border_from(address);
                self.note_next_line();
            }
        }
        if from <= line.border_start && line.border_start < to {
            (self.picture).show_bytes(i16::from(line.border_start) * 2, false);
        }
        self.asic.sprites.busy = 0;
    }

    #[inline(always)]
    fn pass_hsync(
        &mut self,
        line: SteadyLine,
        origin: Micros,
        columns: std::ops::Range<u8>,
        ram: &Ram,
    ) {
        let time = |column: u8| origin + Micros::from(column);
        let (from, to) = (
            columns.start.max(line.hsync_start),
            columns.end.min(line.hsync_end),
        );
        if from < to {
            let (interrupts, number) =
                (&mut self.asic.interrupts, self.video.crtc.interrupt_line());
            let is_line = interrupts.is_for(number);
            let was_line = from == line.line_start && interrupts.is_for(interrupts.previous_line);
            if (is_line || was_line) && !interrupts.matched {
                interrupts.raise_raster(time(from));
            }
            interrupts.matched = is_line || (was_line && to == from + 1);
            if from == line.hsync_start && self.asic.dma.enabled != 0 {
                self.start_dma_line(time(from), ram);
            }
        }
        if columns.end > line.hsync_end {
            let (gate_array, interrupts) = (&mut self.video.gate_array, &mut self.asic.interrupts);
            let counted = gate_array.interrupt;
            gate_array.count_hsync(time(line.hsync_end));
            interrupts.matched = false;
            if gate_array.interrupt != counted {
                interrupts.hear_count(&mut gate_array.interrupt, time(line.hsync_end));
            }
            // This is left of the picture. The black after a VSYNC ends with an HSYNC too.
            let black = gate_array.in_vertical_black().into();
            self.picture.mark(Mark::new(0, 0, BLACK, black));
        }
    }

    /// Brings every counter to where stepping would have it at `column` of the line that began at
    /// `origin`. `is_first` says that the run began in that line too.
    #[inline(always)]
    fn settle(
        &mut self,
        line: SteadyLine,
        (origin, column): (Micros, u8),
        address: u16,
        is_first: bool,
    ) {
        let (video, asic) = (&mut *self.video, &mut *self.asic);
        let width = line.hsync_end - line.hsync_start;
        let into_hsync = column.checked_sub(line.hsync_start);
        let character = column.wrapping_sub(line.line_start) % LINE;
        video.time = origin + Micros::from(column);
        video.crtc.seek(
            address,
            character,
            into_hsync.or((!is_first).then_some(LINE)),
        );
        let age = into_hsync.filter(|age| (1..=width).contains(age));
        (video.gate_array.hsync, video.gate_array.hsync_age) = (age.is_some(), age.unwrap_or(0));
        let start = i16::from(line.hsync_start) - i16::from(video.crtc.hsync_delay());
        video
            .monitor
            .seek(column.into(), start, column > line.hsync_end);
        (asic.dma.at_sync, asic.dma.was_at_sync) = (into_hsync == Some(0), into_hsync == Some(1));
        if character != 0 {
            asic.interrupts.previous_line = video.crtc.interrupt_line();
        }
        if age.is_some() {
            self.picture.mark(Mark::new(0, 0, BLACK, 1));
        }
    }
}
