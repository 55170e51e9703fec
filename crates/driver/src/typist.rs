//! Pressing keys at the pace at which the machine takes them.
//!
//! The firmware scans the keyboard fifty times a second, but not while it reads a disc or tape,
//! and it buffers twenty keys. So the typist counts scans, not time, and waits for room.

use std::collections::VecDeque;

use ayocpc_cpc::{FRAME_MICROS, Key, MICROS_PER_SECOND, Machine, Micros};

use crate::firmware;
use crate::layout::Chord;

const SCANS_HELD: u64 = 2;
/// The firmware takes a key as released only after two scans without it.
const SCANS_BEFORE_SAME_KEY: u64 = 3;
const SCANS_BEFORE_OTHER_KEY: u64 = 1;
/// Long enough for BASIC to act on a short line.
const SCANS_AFTER_RETURN: u64 = 5;

/// Some programs read only the keys that they care about, which does not count as a scan.
const PATIENCE: Micros = MICROS_PER_SECOND / 10;
const PATIENCE_WITH_DISC: Micros = 10 * MICROS_PER_SECOND;
/// Some programs never take keys from the buffer, so it stays full.
const PATIENCE_WITH_BUFFER: Micros = 30 * MICROS_PER_SECOND;

#[derive(Default)]
pub(crate) struct Typist {
    queue: VecDeque<Chord>,
    held: Option<Chord>,
    pause: Option<Pause>,
    buffer_full_since: Option<Micros>,
}

struct Pause {
    scans: u64,
    started: Micros,
    scans_at_start: u64,
}

impl Pause {
    fn new(scans: u64, machine: &Machine) -> Self {
        Self {
            scans,
            started: machine.now(),
            scans_at_start: machine.peripherals().keyboard_scans(),
        }
    }

    fn is_over(&self, machine: &Machine) -> bool {
        let elapsed = machine.now().abs_diff(self.started);
        let scans = (machine.peripherals().keyboard_scans()).abs_diff(self.scans_at_start);
        if scans >= self.scans {
            // A program that scans in a tight loop still gets a key press of human length.
            return elapsed + FRAME_MICROS / 2 >= self.scans * FRAME_MICROS;
        }
        if machine.peripherals().deck().is_playing(machine.now()) {
            return false;
        }
        match machine.fdc().is_some_and(|fdc| fdc.motor_on()) {
            true => elapsed >= PATIENCE_WITH_DISC,
            false => elapsed >= PATIENCE + self.scans * FRAME_MICROS,
        }
    }
}

impl Typist {
    pub fn queue(&mut self, chords: impl IntoIterator<Item = Chord>) {
        self.queue.extend(chords);
    }

    pub fn is_busy(&self) -> bool {
        !self.queue.is_empty() || self.pause.is_some()
    }

    pub fn cancel(&mut self, machine: &mut Machine) {
        if let Some(chord) = self.held {
            set_chord(machine, chord, false);
        }
        *self = Self::default();
    }

    /// Call once a frame.
    pub fn act(&mut self, machine: &mut Machine) {
        self.pause.take_if(|pause| pause.is_over(machine));
        if self.pause.is_some() {
            return;
        }
        if let Some(chord) = self.held.take() {
            set_chord(machine, chord, false);
            let scans = match self.queue.front() {
                _ if chord.key == Key::Return => SCANS_AFTER_RETURN,
                Some(next) if next.key != chord.key => SCANS_BEFORE_OTHER_KEY,
                _ => SCANS_BEFORE_SAME_KEY,
            };
            self.pause = Some(Pause::new(scans, machine));
        } else if let Some(&chord) = self.queue.front()
            && !self.must_wait_for_room(machine)
        {
            self.held = self.queue.pop_front();
            set_chord(machine, chord, true);
            self.pause = Some(Pause::new(SCANS_HELD, machine));
        }
    }

    fn must_wait_for_room(&mut self, machine: &Machine) -> bool {
        if firmware::room_in_key_buffer(machine) != Some(0) {
            self.buffer_full_since = None;
            return false;
        }
        let since = *self.buffer_full_since.get_or_insert(machine.now());
        machine.now().abs_diff(since) < PATIENCE_WITH_BUFFER
    }
}

fn set_chord(machine: &mut Machine, chord: Chord, down: bool) {
    for key in chord.modifier.into_iter().chain([chord.key]) {
        machine.peripherals_mut().set_key(key, down);
    }
}
