//! The cassette deck. PLAY is always down, so the tape moves whenever the motor runs.
//!
//! RECORD presses itself: what the machine writes while the motor runs is added at the end of the
//! tape when the motor stops, so nothing on a tape is ever recorded over. A tape that has run out
//! is rewound when the motor next starts.
//!
//! Setting the 8255's mode clears port C, so every keyboard scan switches the motor off for some
//! microseconds. The relay is too slow to follow that. The motor's run-up is not modelled.

use std::ops::Range;

use ayocpc_media::{Playhead, Tape};
use serde::{Deserialize, Serialize};

use crate::time::{Micros, NEVER};

const RELAY_RELEASE: Micros = 10_000;
/// Blank tape before a recording, in place of what passes while a real motor stops and starts.
const SPLICE: Micros = 500_000;
const LONGEST_SILENCE: Micros = 5_000_000;
/// More than 64K at two pulses to a bit; a recording this long is stored without waiting.
const MAX_PENDING_PULSES: usize = 1 << 21;

/// A deck, with or without a tape.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TapeDeck {
    tape: Option<Tape>,
    motor_on: bool,
    /// When the relay opens, or opened, if the motor is switched off.
    release_time: Micros,
    /// Where the tape was, in microseconds from its start, at the time `position_time`.
    position: Micros,
    position_time: Micros,
    write_level: bool,
    last_write_edge: Micros,
    /// When the silence before the next recording began.
    silence_start: Micros,
    pending_pulses: Vec<u32>,
    recordings: u64,
    #[serde(skip)]
    head: CachedHead,
}

/// Saves searching the tape on each read. It is no part of the deck's state.
#[derive(Clone, Debug, Default)]
struct CachedHead {
    head: Playhead,
    /// The level that was last read, and the times at which it holds.
    level: bool,
    holds: Range<Micros>,
}

impl PartialEq for CachedHead {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl TapeDeck {
    /// Puts in a tape, rewound.
    pub fn insert(&mut self, now: Micros, tape: Tape) {
        self.eject();
        self.tape = Some(tape);
        self.seek(now, 0);
    }

    pub fn eject(&mut self) -> Option<Tape> {
        self.pending_pulses.clear();
        self.head = CachedHead::default();
        self.tape.take()
    }

    pub(crate) fn swap_tape(&mut self, other: &mut Option<Tape>) {
        std::mem::swap(&mut self.tape, other);
        self.head = CachedHead::default();
    }

    pub fn tape(&self) -> Option<&Tape> {
        self.tape.as_ref()
    }

    pub fn motor_on(&self) -> bool {
        self.motor_on
    }

    /// Whether the motor is pulling tape that has not yet run out.
    pub fn is_playing(&self, now: Micros) -> bool {
        self.is_turning(now) && self.position(now) < self.duration()
    }

    /// Whether the machine has been writing to the tape since the motor started.
    pub fn is_recording(&self, now: Micros) -> bool {
        const RECENT: Micros = 100_000;
        self.pending_pulses.len() > 256 && now.saturating_sub(self.last_write_edge) < RECENT
    }

    /// The number of recordings added to tapes so far.
    pub fn recordings(&self) -> u64 {
        self.recordings
    }

    /// Microseconds of tape that have passed the head.
    pub fn position(&self, now: Micros) -> Micros {
        self.unbounded_position(now).min(self.duration())
    }

    /// Winds the tape to a position. 0 rewinds it.
    pub fn seek(&mut self, now: Micros, position: Micros) {
        self.position = position;
        self.position_time = now;
        self.head.holds = 0..0;
    }

    pub fn set_motor(&mut self, now: Micros, on: bool) {
        if on == self.motor_on {
            return;
        }
        if !on {
            self.finish_recording(now);
            self.release_time = now.saturating_add(RELAY_RELEASE);
        } else if !self.is_turning(now) {
            let position = self.position(now);
            self.seek(
                now,
                if position == self.duration() {
                    0
                } else {
                    position
                },
            );
            self.silence_start = now.saturating_sub(SPLICE);
        }
        self.motor_on = on;
        self.head.holds = 0..0;
    }

    /// The signal from the tape. A tape at rest gives none.
    #[inline]
    pub fn read_level(&mut self, now: Micros) -> bool {
        if !self.head.holds.contains(&now) {
            self.find_level(now);
        }
        self.head.level
    }

    /// The first microsecond in which the signal may differ from that at `now`, if the deck is left alone.
    pub(crate) fn level_holds_until(&mut self, now: Micros) -> Micros {
        self.read_level(now);
        self.head.holds.end
    }

    #[inline(never)]
    fn find_level(&mut self, now: Micros) {
        let (position, is_playing) = (self.position(now), self.is_playing(now));
        let Some(tape) = self.tape.as_ref().filter(|_| is_playing) else {
            (self.head.level, self.head.holds) = (false, now..NEVER);
            return;
        };
        let CachedHead { head, level, holds } = &mut self.head;
        *level = tape.level_at(position, head);
        let stops_at = if self.motor_on {
            NEVER
        } else {
            self.release_time
        };
        *holds = now..stops_at.min(now + head.pulse_end().saturating_sub(position));
    }

    /// The signal's changes since `from`, for a listener who has a `head` of their own.
    pub fn edges(&self, from: Micros, now: Micros, head: &mut Playhead) -> Vec<(Micros, bool)> {
        /// Shorter than the time between two samples of sound.
        const STEP: usize = 16;
        let Some(tape) = self.tape.as_ref().filter(|_| self.is_playing(now)) else {
            return vec![(now, false)];
        };
        let position = |time| self.position(now).saturating_sub(now - time);
        let times = (from..now).step_by(STEP);
        let mut edges =
            Vec::from_iter(times.map(|time| (time, tape.level_at(position(time), head))));
        edges.dedup_by_key(|&mut (_, level)| level);
        edges
    }

    #[inline]
    pub fn set_write_level(&mut self, now: Micros, level: bool) {
        if level == self.write_level {
            return;
        }
        self.write_level = level;
        if self.motor_on {
            self.end_written_pulse(now);
            if self.pending_pulses.len() >= MAX_PENDING_PULSES {
                self.finish_recording(now);
            }
        }
    }

    /// Adds to the tape what has been written so far. An empty deck is given a blank tape for it.
    pub fn finish_recording(&mut self, now: Micros) {
        if !self.pending_pulses.is_empty() {
            self.end_written_pulse(now);
            let pulses = std::mem::take(&mut self.pending_pulses);
            let mut tape = self.tape.clone().unwrap_or_default();
            // A tape at its length limit takes no more, like one that has run out.
            if tape.append_recording(&pulses) == Ok(true) {
                let end = tape.duration();
                self.insert(now, tape);
                self.seek(now, end);
                self.recordings = self.recordings.wrapping_add(1);
                self.silence_start = now;
            }
        }
    }

    fn end_written_pulse(&mut self, now: Micros) {
        let length = match self.pending_pulses.is_empty() {
            true => now.saturating_sub(self.silence_start),
            false => now.saturating_sub(self.last_write_edge),
        };
        self.pending_pulses.push(length.min(LONGEST_SILENCE) as u32);
        self.last_write_edge = now;
    }

    #[inline]
    fn is_turning(&self, now: Micros) -> bool {
        self.motor_on || now < self.release_time
    }

    fn duration(&self) -> Micros {
        self.tape.as_ref().map_or(0, Tape::duration)
    }

    #[inline]
    fn unbounded_position(&self, now: Micros) -> Micros {
        let turned_until = if self.motor_on {
            now
        } else {
            now.min(self.release_time)
        };
        self.position
            .saturating_add(turned_until.saturating_sub(self.position_time))
    }
}
