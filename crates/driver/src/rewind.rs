//! The machine's recent past, to go back through.
//!
//! A moment is kept several times a second. ROMs and media are shared between moments, and of RAM
//! each keeps only the blocks in which the moment before it differs.
//!
//! The past is forgotten whenever a disc or tape changes. Going back therefore never takes away
//! something that was saved, and never leaves a disc half written.

use std::collections::VecDeque;

use ayocpc_cpc::{FRAME_MICROS, MICROS_PER_SECOND, Machine, Micros, State};
use ayocpc_media::{Disc, Tape};

use crate::Driver;

/// Wide enough that a minute fits in memory even if all of 128K changes between moments.
const INTERVAL: Micros = 8 * FRAME_MICROS - FRAME_MICROS / 2;
const LONGEST_PAST: Micros = 120 * MICROS_PER_SECOND;
const MAX_BYTES: usize = 60_000_000;
/// Allowed for a moment's chips and its lists of shared tracks.
const BYTES_BESIDE_RAM: usize = 12_000;
const BLOCK: usize = 64;

struct Moment {
    /// Without its RAM.
    state: State,
    /// Block numbers, with what those blocks held one moment earlier.
    undo: Box<[(u16, [u8; BLOCK])]>,
}

impl Moment {
    fn bytes(&self) -> usize {
        size_of_val(&*self.undo) + BYTES_BESIDE_RAM
    }
}

/// Up to two minutes of one machine's past.
#[derive(Default)]
pub struct Rewind {
    moments: VecDeque<Moment>,
    /// That of the newest moment.
    ram: Vec<u8>,
    bytes: usize,
    /// The media that every moment has.
    discs: [Option<Disc>; 2],
    tape: Option<Tape>,
}

impl Rewind {
    /// Call before each frame, once its keys are set.
    pub fn record(&mut self, machine: &Machine) {
        if self.forget_if_written(machine) {
            return;
        }
        let newest = self.moments.back().map(|moment| moment.state.now());
        if newest.is_some_and(|then| (then..then + INTERVAL).contains(&machine.now())) {
            return;
        }
        if newest.is_some_and(|then| then > machine.now()) || self.ram.len() != machine.ram().len()
        {
            self.clear();
        }
        let mut state = machine.state();
        let earlier = std::mem::replace(&mut self.ram, std::mem::take(&mut state.ram));
        let blocks = (0..).zip(
            earlier
                .as_chunks()
                .0
                .iter()
                .zip(self.ram.as_chunks::<BLOCK>().0),
        );
        let undo = blocks
            .filter(|(_, (old, new))| old != new)
            .map(|(number, (old, _))| (number, *old));
        let moment = Moment {
            state,
            undo: undo.collect(),
        };
        self.bytes += moment.bytes();
        self.moments.push_back(moment);
        while self.bytes > MAX_BYTES || self.span() > LONGEST_PAST {
            self.bytes -= self.moments.pop_front().map_or(0, |oldest| oldest.bytes());
        }
    }

    /// Goes back one moment and runs a frame, to draw it. Returns false at the oldest.
    pub fn step_back(&mut self, driver: &mut Driver) -> bool {
        self.forget_if_written(driver.machine());
        let now = driver.machine().now();
        // The machine is already at a moment that is only that one frame behind it.
        let reached = |moment: &Moment| now < moment.state.now() + FRAME_MICROS * 3 / 2;
        while self.moments.back().is_some_and(reached) {
            if self.moments.len() == 1 {
                return false;
            }
            self.drop_newest();
        }
        let Some(moment) = self.moments.back() else {
            return false;
        };
        let mut state = moment.state.clone();
        state.ram.clone_from(&self.ram);
        driver
            .restore(&state)
            .expect("the state came from a machine");
        driver.run_frame();
        true
    }

    /// Forgets the past, as is needed when another machine takes the place of this one.
    pub fn clear(&mut self) {
        self.moments.clear();
        self.ram.clear();
        self.bytes = 0;
    }

    /// How far back the past reaches.
    pub fn span(&self) -> Micros {
        let ends = self.moments.front().zip(self.moments.back());
        ends.map_or(0, |(oldest, newest)| {
            newest.state.now() - oldest.state.now()
        })
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        self.bytes + self.ram.len()
    }

    fn drop_newest(&mut self) {
        if let Some(moment) = self.moments.pop_back() {
            self.bytes -= moment.bytes();
            for (number, block) in moment.undo {
                self.ram.as_chunks_mut().0[usize::from(number)] = block;
            }
        }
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
