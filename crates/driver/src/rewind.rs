//! The machine's recent past, to go back through. A moment is kept several times a second.
//!
//! The past is forgotten whenever a disc or tape changes. Going back therefore never takes away
//! something that was saved, and never leaves a disc half written.

use ayocpc_cpc::{FRAME_MICROS, MICROS_PER_SECOND, Machine, Micros};
use ayocpc_media::{Disc, Tape};

use crate::Driver;
use crate::moments::Moments;

/// Wide enough that a minute fits in memory even if all of 128K changes between moments.
const INTERVAL: Micros = 8 * FRAME_MICROS - FRAME_MICROS / 2;
const LONGEST_PAST: Micros = 120 * MICROS_PER_SECOND;

/// Up to two minutes of one machine's past.
#[derive(Default)]
pub struct Rewind {
    moments: Moments,
    /// The media that every moment has.
    discs: [Option<Disc>; 2],
    tape: Option<Tape>,
}

impl Rewind {
    /// Call before each frame, once its keys are set.
    pub fn record(&mut self, machine: &Machine) {
        let is_recent = |then: Micros| (then..then + INTERVAL).contains(&machine.now());
        if self.forget_if_written(machine) || self.moments.newest_time().is_some_and(is_recent) {
            return;
        }
        self.moments.push(machine);
        while self.span() > LONGEST_PAST {
            self.moments.drop_oldest();
        }
    }

    /// Goes back one moment and runs a frame, to draw it. Returns false at the oldest.
    pub fn step_back(&mut self, driver: &mut Driver) -> bool {
        self.forget_if_written(driver.machine());
        let now = driver.machine().now();
        // The machine is already at a moment that is only that one frame behind it.
        let reached = |then: Micros| now < then + FRAME_MICROS * 3 / 2;
        while self.moments.newest_time().is_some_and(reached) {
            if self.moments.count() == 1 {
                return false;
            }
            self.moments.drop_newest();
        }
        let Some(state) = self.moments.newest() else {
            return false;
        };
        driver
            .restore(&state)
            .expect("the state came from a machine");
        driver.run_frame();
        true
    }

    /// Forgets the past, as is needed when another machine takes the place of this one.
    pub fn clear(&mut self) {
        self.moments = Moments::default();
    }

    /// How far back the past reaches.
    pub fn span(&self) -> Micros {
        self.moments.span()
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        self.moments.bytes()
    }

    /// Media that have not changed share their storage, so comparing them is quick.
    fn forget_if_written(&mut self, machine: &Machine) -> bool {
        let deck = machine.peripherals().deck();
        let discs = [0, 1].map(|drive| machine.fdc().and_then(|fdc| fdc.drive(drive).disc()));
        let changed =
            discs != self.discs.each_ref().map(Option::as_ref) || deck.tape() != self.tape.as_ref();
        if changed {
            (self.discs, self.tape) = (discs.map(Option::<&Disc>::cloned), deck.tape().cloned());
        }
        let written = changed || deck.is_recording(machine.now());
        if written {
            self.clear();
        }
        written
    }
}
