//! Telling when the machine is only waiting for a disc or tape, so that the wait can be skipped.
//!
//! A turning motor is not enough. The firmware leaves a disc spinning for seconds after a program
//! has started, some games never stop it, and demos play music while they load.

use ayocpc_cpc::{Machine, Micros};

/// The firmware gives a disc a second to come up to speed.
const SPIN_UP: Micros = 1_200_000;
/// More than a turn of the disc, and than a short seek.
const BETWEEN_SECTORS: Micros = 300_000;
/// A rest in a tune is shorter than this.
const BETWEEN_NOTES: Micros = 1_000_000;
const AUDIBLE: u16 = 64;

#[derive(Default)]
pub struct Loading {
    motor_was_on: bool,
    commands: u64,
    disc_busy_until: Micros,
    music_until: Micros,
    last_look: Micros,
}

impl Loading {
    /// Call after each frame, with its sound.
    pub fn observe(&mut self, machine: &Machine, samples: &[i16]) {
        let now = machine.now();
        if now < std::mem::replace(&mut self.last_look, now) {
            (self.disc_busy_until, self.music_until) = (0, 0);
        }
        let is_audible = |sample: &i16| sample.unsigned_abs() > AUDIBLE;
        if samples.iter().step_by(7).any(is_audible) {
            self.music_until = now + BETWEEN_NOTES;
        }
        let Some(fdc) = machine.fdc() else { return };
        let started = !std::mem::replace(&mut self.motor_was_on, fdc.motor_on());
        let worked = std::mem::replace(&mut self.commands, fdc.commands()) != fdc.commands();
        if !fdc.motor_on() {
            self.disc_busy_until = 0;
        } else if started {
            self.disc_busy_until = now + SPIN_UP;
        } else if worked {
            self.disc_busy_until = now + BETWEEN_SECTORS;
        }
    }

    pub fn disc_is_busy(&self) -> bool {
        self.last_look < self.disc_busy_until
    }

    pub fn is_waiting(&self, machine: &Machine) -> bool {
        tape_is_busy(machine) || self.disc_is_busy() && self.last_look >= self.music_until
    }
}

pub fn tape_is_busy(machine: &Machine) -> bool {
    let deck = machine.peripherals().deck();
    deck.is_playing(machine.now()) || deck.is_recording(machine.now())
}

/// A place on a tape, as minutes and seconds.
pub fn counter(position: Micros) -> String {
    let seconds = position / ayocpc_cpc::MICROS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
