//! A stack of a machine's past states.
//!
//! ROMs and media are shared between them, and of RAM each keeps only the blocks in which the one
//! before it differs.

use std::collections::VecDeque;

use ayocpc_cpc::{Machine, Micros, State};

const MAX_BYTES: usize = 60_000_000;
/// Allowed for a moment's chips and its lists of shared tracks.
const BYTES_BESIDE_RAM: usize = 16_000;
const BLOCK: usize = 64;

#[derive(Clone)]
struct Moment {
    /// Without its RAM.
    state: State,
    /// Block numbers, with what those blocks held one moment earlier.
    undo: Box<[(u32, [u8; BLOCK])]>,
}

impl Moment {
    fn bytes(&self) -> usize {
        size_of_val(&*self.undo) + BYTES_BESIDE_RAM
    }
}

#[derive(Clone, Default)]
pub struct Moments {
    moments: VecDeque<Moment>,
    /// That of the newest moment.
    ram: Vec<u8>,
    bytes: usize,
}

impl Moments {
    /// Forgets the oldest to make room, or all if this is not their future.
    pub fn push(&mut self, machine: &Machine) {
        if self.newest_time() > Some(machine.now()) || self.ram.len() != machine.ram().len() {
            *self = Self::default();
        }
        let mut state = machine.state();
        let earlier = std::mem::replace(&mut self.ram, std::mem::take(&mut state.ram));
        let blocks = std::iter::zip(earlier.as_chunks().0, self.ram.as_chunks::<BLOCK>().0);
        let changed = (0..).zip(blocks).filter(|(_, (old, new))| old != new);
        let undo = changed.map(|(number, (old, _))| (number, *old)).collect();
        let moment = Moment { state, undo };
        self.bytes += moment.bytes();
        self.moments.push_back(moment);
        while self.bytes > MAX_BYTES {
            self.drop_oldest();
        }
    }

    pub fn newest(&self) -> Option<State> {
        let mut state = self.moments.back()?.state.clone();
        state.ram.clone_from(&self.ram);
        Some(state)
    }

    pub fn newest_time(&self) -> Option<Micros> {
        self.moments.back().map(|moment| moment.state.now())
    }

    pub fn drop_newest(&mut self) {
        if let Some(moment) = self.moments.pop_back() {
            self.bytes -= moment.bytes();
            for (number, block) in moment.undo {
                self.ram.as_chunks_mut().0[number as usize] = block;
            }
        }
    }

    pub fn drop_oldest(&mut self) {
        self.bytes -= self.moments.pop_front().map_or(0, |oldest| oldest.bytes());
    }

    pub fn count(&self) -> usize {
        self.moments.len()
    }

    /// From the oldest to the newest.
    pub fn span(&self) -> Micros {
        let oldest = self.moments.front().map(|moment| moment.state.now());
        oldest
            .zip(self.newest_time())
            .map_or(0, |(oldest, newest)| newest - oldest)
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        self.bytes + self.ram.len()
    }
}
