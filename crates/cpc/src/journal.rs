//! Writes to screen memory that video has yet to be told of.
//!
//! Calling on video from inside an instruction would burden every instruction that writes. So the
//! write goes ahead and is noted here, and is taken back and made again when video next runs.

use ayocpc_z80::LONGEST_RUN;

use crate::Micros;

/// A write takes a microsecond, so a run cannot fill this.
const CAPACITY: usize = (LONGEST_RUN as usize / 4 + 16).next_power_of_two();

#[derive(Clone, Copy, Default)]
pub(crate) struct Write {
    /// The low bits of its time.
    pub time: u32,
    pub address: u16,
    /// Whichever of the old and the new value is not in memory.
    pub other_value: u8,
}

impl Write {
    pub fn time_near(self, now: Micros) -> Micros {
        now.saturating_add_signed(self.time.wrapping_sub(now as u32).cast_signed().into())
    }
}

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

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    /// Empties it.
    pub fn take(&mut self) -> &mut [Write] {
        &mut self.writes[..std::mem::take(&mut self.length)]
    }
}
