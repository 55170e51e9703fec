//! Writes that video has yet to be told of.
//!
//! Calling on video from inside an instruction would burden every instruction that writes, and
//! would cut its lines into pieces. So the write is noted here, and video replays it when it next
//! runs.

use ayocpc_z80::LONGEST_RUN;

use crate::video::Write;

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

    /// Empties it.
    pub fn take(&mut self) -> &mut [Write] {
        &mut self.writes[..std::mem::take(&mut self.length)]
    }
}
