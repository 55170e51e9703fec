//! Writes that video has yet to be told of.
//!
//! Calling on video from inside an instruction would burden every instruction that writes, and
//! would cut its lines into pieces. So the write is noted here, and video replays it when it next
//! runs.

use ayocpc_z80::LONGEST_RUN;

use crate::time::Micros;
use crate::video::{Target, Write};

/// A write takes a microsecond, so a run cannot fill this.
const CAPACITY: usize = (LONGEST_RUN as usize / 4 + 16).next_power_of_two();

pub(crate) struct Journal {
    length: usize,
    writes: [Write; CAPACITY],
}

impl Journal {
    pub fn new() -> Self {
        Self {
            length: 0,
            writes: [Write::default(); CAPACITY],
        }
    }

    #[inline(always)]
    pub fn note(&mut self, write: Write) {
        self.writes[self.length % CAPACITY] = write;
        self.length += 1;
    }

    /// Notes that `old` is being replaced in the base 64K. A write that changes nothing is dropped,
    /// without a branch for the host to guess.
    #[inline(always)]
    pub fn note_memory(&mut self, now: Micros, address: u16, old: u8, new: u8) {
        let length = self.length;
        self.length += usize::from(old != new);
        let write = &mut self.writes[length % CAPACITY];
        (write.time, write.place, write.target, write.value) =
            (now as u32, address, Target::Memory, old);
    }

    pub fn len(&self) -> usize {
        self.length
    }

    pub fn since(&self, start: usize) -> &[Write] {
        &self.writes[start..self.length]
    }

    /// Gives each write from `start` on the place that `place` returns, or drops it.
    pub fn refile(&mut self, start: usize, place: impl Fn(u16) -> Option<u16>) {
        for index in start..std::mem::replace(&mut self.length, start) {
            let write = self.writes[index];
            if let Some(place) = place(write.place) {
                self.note(Write { place, ..write });
            }
        }
    }

    /// Empties it.
    pub fn take(&mut self) -> &mut [Write] {
        &mut self.writes[..std::mem::take(&mut self.length)]
    }
}
