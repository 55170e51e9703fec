//! Running the three chips together: a microsecond at a time, or in quiet spans.

use super::crtc::{CrtcType, Display, Edge};
use super::fetch::{Fetch, Ram};
use super::gate_array::{PULSE_END, PULSE_START};
use super::row::{BLACK, Look, MODE, Mark};
use super::{Picture, Video};
use crate::time::Micros;

/// At which of a microsecond's sixteen pixels things take effect (§9.2.2, §9.3.4, §14.6).
pub(super) struct PixelTiming {
    black_starts: u8,
    black_ends: u8,
    /// The same, for a sync that a write to the CRTC has moved.
    black_starts_late: u8,
    black_ends_late: u8,
    mode_changes: u8,
    pub ink_changes: u8,
}

impl PixelTiming {
    #[inline(always)]
    pub fn of(kind: CrtcType) -> &'static Self {
        const fn timing(black: [u8; 4], mode_changes: u8, ink_changes: u8) -> PixelTiming {
            PixelTiming {
                black_starts: black[0],
                black_ends: black[1],
                black_starts_late: black[2],
                black_ends_late: black[3],
                mode_changes,
                ink_changes,
            }
        }
        const BY_TYPE: [PixelTiming; 5] = [
            timing([3, 3, 7, 7], 4, 8),
            timing([4, 4, 7, 7], 4, 8),
            timing([2, 3, 6, 6], 4, 8),
            timing([0, 0, 0, 0], 2, 4),
            timing([1, 1, 1, 1], 2, 8),
        ];
        &BY_TYPE[usize::from(kind.number())]
    }
}

impl Video {
    /// Runs up to the start of microsecond `now`, one microsecond at a time. This is the
    /// specification: [`Self::run_to`] gives the same results faster.
    pub fn step_to(&mut self, now: Micros, ram: &Ram, picture: &mut Picture) {
        while self.time < now {
            self.react(picture);
            self.show(1, ram, picture);
            self.advance(1, picture);
        }
    }

    /// Runs until a pin changes, or for `most` microseconds.
    #[inline(always)]
    pub(super) fn run_span(&mut self, most: Micros, ram: &Ram, picture: &mut Picture) {
        self.react(picture);
        let micros = most.min(self.quiet_micros().into()) as u8;
        self.show(micros, ram, picture);
        self.advance(micros, picture);
    }

    /// For how long no pin changes.
    #[inline(always)]
    pub(super) fn quiet_micros(&self) -> u32 {
        (self.crtc.quiet_characters())
            .min(self.gate_array.quiet_micros())
            .min(self.monitor.micros_left_in_line())
    }

    /// The gate array answers the CRTC's pins and any write, early in the microsecond.
    #[inline(always)]
    pub(super) fn react(&mut self, picture: &mut Picture) {
        let (crtc, gate_array) = (&self.crtc, &self.gate_array);
        if crtc.hsync != gate_array.hsync
            || crtc.vsync() != gate_array.vsync
            || crtc.edge != Edge::OnTheClock
        {
            self.follow_syncs(picture);
        }
        if self.gate_array.hsync_age == PULSE_END {
            self.latch_mode(picture);
        }
        self.mark_new_inks(picture);
    }

    /// Marks the inks just written as changing now.
    #[inline(always)]
    pub(super) fn mark_new_inks(&mut self, picture: &mut Picture) {
        while self.gate_array.recoloured != 0 {
            let pen = self.gate_array.recoloured.trailing_zeros() as u8;
            self.gate_array.recoloured &= self.gate_array.recoloured - 1;
            if let Some(&colour) = self.gate_array.inks.get(usize::from(pen)) {
                let pixel = PixelTiming::of(self.crtc.kind).ink_changes;
                self.mark(picture, pixel, pen, colour);
            }
        }
    }

    #[inline]
    fn mark(&self, picture: &mut Picture, pixel: u8, setting: u8, value: u8) {
        picture.mark(Mark::new(self.monitor.column, pixel, setting, value));
    }

    /// Whether the gate array has the end of an HSYNC to answer in this microsecond.
    #[inline]
    pub(super) fn hsync_has_ended(&self) -> bool {
        match self.crtc.edge {
            Edge::Cut => true,
            Edge::Restarted | Edge::Resumed => self.gate_array.hsync,
            _ => self.gate_array.hsync && !self.crtc.hsync,
        }
    }

    #[inline]
    pub(super) fn follow_syncs(&mut self, picture: &mut Picture) {
        let was_black = self.gate_array.is_black();
        let after_vsync = self.gate_array.in_vertical_black();
        let cut = self.crtc.edge == Edge::Cut;
        let late = cut || self.crtc.edge == Edge::Late;
        // An HSYNC that ends as VSYNC starts is not counted towards it (§16.2.2).
        if self.hsync_has_ended() {
            let width = std::mem::take(&mut self.gate_array.hsync_age);
            if (PULSE_START..=PULSE_END).contains(&width) {
                self.latch_mode(picture);
            }
            self.gate_array.count_hsync(self.time);
            let delay = self.crtc.hsync_delay();
            self.monitor.hsync_ended(width, late.into(), delay);
        }
        self.gate_array.hsync = self.crtc.hsync;
        if self.crtc.vsync() && !self.gate_array.vsync {
            self.gate_array.vsync_lines = 0;
        }
        self.gate_array.vsync = self.crtc.vsync();

        let black = self.gate_array.is_black();
        let timing = PixelTiming::of(self.crtc.kind);
        if black != was_black {
            let pixel = match (black, late) {
                (true, _) if !self.crtc.hsync => self.crtc.vsync_black_starts(),
                (true, false) => timing.black_starts,
                (true, true) => timing.black_starts_late,
                (false, false) => timing.black_ends,
                (false, true) => timing.black_ends_late,
            };
            let lingers = !black && after_vsync && self.crtc.vsync_black_lingers();
            self.mark(picture, pixel + u8::from(lingers), BLACK, black.into());
        } else if self.crtc.edge == Edge::Resumed && !self.gate_array.in_vertical_black() {
            self.mark(picture, timing.black_ends, BLACK, 0);
            self.mark(picture, timing.black_starts_late, BLACK, 1);
        } else if cut && !black {
            self.mark(picture, timing.black_starts, BLACK, 1);
            self.mark(picture, timing.black_ends_late, BLACK, 0);
        }
    }

    #[inline]
    fn latch_mode(&mut self, picture: &mut Picture) {
        let mode = self.gate_array.settled_mode;
        if std::mem::replace(&mut self.gate_array.mode, mode) != mode {
            let pixel = PixelTiming::of(self.crtc.kind).mode_changes;
            self.mark(picture, pixel, MODE, mode);
        }
    }

    /// Fetches and shows `micros` characters during which no pin changes.
    #[inline(always)]
    pub(super) fn show(&self, micros: u8, ram: &Ram, picture: &mut Picture) {
        let column = self.monitor.column;
        let display = self.crtc.display();
        if display != Display::Off {
            let fetch = Fetch {
                column,
                words: micros,
                address: self.crtc.address,
                raster: self.crtc.raster(),
            };
            picture.fetch(fetch, ram);
        }
        let byte = column.wrapping_mul(2);
        if display == Display::FirstByteOnly {
            for half in 0..i16::from(micros) * 2 {
                picture.show_bytes(byte.wrapping_add(half), half % 2 == 0);
            }
        } else {
            picture.show_bytes(byte, display == Display::On);
        }
    }

    #[inline(always)]
    pub(super) fn advance(&mut self, micros: u8, picture: &mut Picture) {
        if self.advance_chips(micros) {
            self.next_monitor_line(picture);
        }
    }

    /// Returns whether the monitor's line has ended.
    #[inline(always)]
    pub(super) fn advance_chips(&mut self, micros: u8) -> bool {
        let line_ends = self.monitor.advance(micros, self.sends_vertical_pulse());
        self.gate_array.advance(micros);
        self.crtc.advance(micros);
        self.time += Micros::from(micros);
        line_ends
    }

    /// An ASIC cuts the pulse short when its VSYNC ends; the gate array sees it out (§16.2.2).
    #[inline]
    pub(super) fn sends_vertical_pulse(&self) -> bool {
        self.gate_array.in_vertical_pulse() && (self.gate_array.vsync || !self.crtc.kind.is_asic())
    }

    #[inline(always)]
    fn next_monitor_line(&mut self, picture: &mut Picture) {
        picture.close_row();
        self.start_monitor_line(picture);
        picture.open_row(self.monitor.line, self.look());
    }

    #[inline(always)]
    pub(super) fn start_monitor_line(&mut self, picture: &mut Picture) {
        let next = self.monitor.line.saturating_add(1);
        if self.monitor.next_line() {
            picture.blank_from(next);
            picture.finish();
        }
    }

    #[inline]
    pub(super) fn look(&self) -> Look {
        Look::new(
            &self.gate_array.inks,
            self.gate_array.mode,
            self.gate_array.is_black(),
            self.crtc.kind != CrtcType::Type3,
            self.monitor.pixel_shift(),
        )
        .with_inks_leading(self.crtc.kind == CrtcType::Type4)
    }
}
