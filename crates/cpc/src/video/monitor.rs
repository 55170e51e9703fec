//! The monitor: two oscillators that follow the sync pulses and run freely without them.
//!
//! The horizontal one steers towards the middle of each pulse, a sixth of the way each line.
//! So moving HSYNC bends the picture into its new place over some twenty lines, and shortening
//! the pulse by 1 µs moves it by half that (§14.3). The vertical one accepts a pulse only when a
//! frame is nearly due; otherwise the picture rolls.

use serde::{Deserialize, Serialize};

use super::gate_array::{PULSE_END, PULSE_START};

/// A line's columns are microseconds, counted from the start of a standard HSYNC.
pub(super) const COLUMNS: i16 = 64;
/// Horizontal positions are kept in this many parts of a microsecond.
const FINE: i32 = 256;
/// A pulse that alternates by 8 pixels holds the picture still between its two places, and one
/// that alternates by 16 makes it waver (§14.3).
const PULL_DIVISOR: i32 = 6;
const STRONGEST_PULL: i32 = FINE;
/// A pulse that the CRTC cuts short outlasts its HSYNC by two pixels (§14.3).
const PULSE_TAIL: i32 = FINE / 8;
const LINE_PERIODS: std::ops::RangeInclusive<i16> = 61..=67;
const SHORTEST_LINE: u32 = 59;

const FEWEST_LINES: u16 = 256;
const MOST_LINES: u16 = 352;
/// A shorter vertical pulse goes unnoticed (§16.2.4).
const SHORTEST_VERTICAL_PULSE: u8 = 12;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Monitor {
    /// The column starts a little off zero when the line was stretched or cut to follow the sync.
    pub column: i16,
    /// How far the sweep lags its columns, in fine units.
    lag: u8,
    /// The distance from the nearest of this line's pulses to where one belongs, in fine units.
    error: Option<i16>,
    period: i16,
    /// The column at which the last HSYNC began, and the time from the one before.
    last_hsync: i16,
    last_interval: i16,
    pub line: u16,
    /// Microseconds of vertical pulse in this line.
    vertical_pulse: u8,
    pub frames: u64,
}

impl Default for Monitor {
    fn default() -> Self {
        Self {
            column: 0,
            lag: 0,
            error: None,
            period: COLUMNS,
            last_hsync: -COLUMNS,
            last_interval: COLUMNS,
            line: 0,
            vertical_pulse: 0,
            frames: 0,
        }
    }
}

impl Monitor {
    /// How many pixels the picture sits to the left of its columns.
    pub fn pixel_shift(&self) -> u8 {
        ((u16::from(self.lag) + 8) / 16) as u8
    }

    /// `start` is the HSYNC's column; `extra` lengthens it by that many quarter microseconds.
    fn phase_error(&self, start: i16, width: u8, extra: u8) -> i32 {
        let end = i32::from(width) * FINE + i32::from(extra) * FINE / 4 + PULSE_TAIL;
        let shortfall = (i32::from(PULSE_END) * FINE - end).max(0);
        let error = i32::from(start) * FINE - shortfall / 2 - i32::from(self.lag);
        let line = i32::from(COLUMNS) * FINE;
        (error + line / 2).rem_euclid(line) - line / 2
    }

    /// An HSYNC of `width` µs has just ended. `delay` is what the monitor is adjusted to expect.
    #[inline]
    pub fn hsync_ended(&mut self, width: u8, extra: u8, delay: u8) {
        if width <= PULSE_START {
            return;
        }
        let start = self
            .column
            .wrapping_sub(i16::from(width) + i16::from(delay));
        let error = self.phase_error(start, width, extra) as i16;
        if self
            .error
            .is_some_and(|best| best.unsigned_abs() <= error.unsigned_abs())
        {
            return;
        }
        self.error = Some(error);
        let interval = start.wrapping_sub(self.last_hsync);
        if interval == self.last_interval && LINE_PERIODS.contains(&interval) {
            self.period = interval;
        }
        (self.last_hsync, self.last_interval) = (start, interval);
    }

    /// Whether an HSYNC at this place in every line leaves the sweep as it is.
    #[inline]
    pub fn is_locked_to(&self, start: i16, width: u8, has_hsync_ended: bool) -> bool {
        width > PULSE_START
            && (self.error, self.last_hsync) == Self::locked_to(start, has_hsync_ended)
            && (self.period, self.last_interval) == (COLUMNS, COLUMNS)
            && self.phase_error(start, width, 0) == 0
    }

    #[inline(always)]
    fn locked_to(start: i16, has_hsync_ended: bool) -> (Option<i16>, i16) {
        match has_hsync_ended {
            true => (Some(0), start),
            false => (None, start - COLUMNS),
        }
    }

    /// Moves to `column` of a line in which it is locked to an HSYNC at `start`.
    #[inline]
    pub fn seek(&mut self, column: i16, start: i16, has_hsync_ended: bool) {
        self.column = column;
        (self.error, self.last_hsync) = Self::locked_to(start, has_hsync_ended);
    }

    pub fn micros_left_in_line(&self) -> u32 {
        (i32::from(COLUMNS) - i32::from(self.column)).clamp(1, 255) as u32
    }

    /// Returns whether the line has ended.
    #[inline]
    pub fn advance(&mut self, micros: u8, vertical_pulse: bool) -> bool {
        if vertical_pulse {
            self.vertical_pulse = self.vertical_pulse.saturating_add(micros);
        }
        self.column = self.column.saturating_add(micros.into());
        self.column >= COLUMNS
    }

    /// Flies back to the left. Returns whether it flew back to the top too.
    #[inline]
    pub fn next_line(&mut self) -> bool {
        let error = i32::from(self.error.take().unwrap_or(0));
        // Never less than a unit, so that it settles exactly.
        let pull = error.signum() * (error.abs() / PULL_DIVISOR).clamp(1, STRONGEST_PULL);
        let period = self
            .period
            .clamp(*LINE_PERIODS.start(), *LINE_PERIODS.end());
        let lag = i32::from(self.lag) + pull + i32::from(period - COLUMNS) * FINE;
        self.lag = lag.rem_euclid(FINE) as u8;
        self.column = -lag.div_euclid(FINE) as i16;
        self.last_hsync = self.last_hsync.saturating_sub(COLUMNS - self.column);

        self.line = self.line.saturating_add(1);
        let pulsed = std::mem::take(&mut self.vertical_pulse) >= SHORTEST_VERTICAL_PULSE;
        let flies_back = self.line >= if pulsed { FEWEST_LINES } else { MOST_LINES };
        if flies_back {
            self.line = 0;
            self.frames = self.frames.wrapping_add(1);
        }
        flies_back
    }

    /// How many lines can end, without a further vertical pulse, and leave it only to count them.
    #[inline]
    pub fn skippable_lines(&self) -> u32 {
        match self.vertical_pulse {
            0 => (MOST_LINES - 1).saturating_sub(self.line).into(),
            _ => 0,
        }
    }

    /// The soonest that the frame can end, unless a vertical pulse starts first.
    #[inline]
    pub fn micros_to_frame_end(&self, vertical_pulse: bool) -> u32 {
        let pulsed = vertical_pulse || self.vertical_pulse != 0;
        let last = if pulsed { FEWEST_LINES } else { MOST_LINES } - 1;
        self.micros_left_in_line() + u32::from(last.saturating_sub(self.line)) * SHORTEST_LINE
    }
}
