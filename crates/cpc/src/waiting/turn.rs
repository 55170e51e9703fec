//! What is noted while the CPU runs a turn of a loop.

use crate::time::{Micros, NEVER};
use crate::video::Write;
use crate::watch::Watch;

/// A turn that changes more bytes than this is doing work.
pub const MOST_WRITES: usize = 48;

/// During a turn every change to memory goes in the journal, with the CPU's own address.
pub struct Turn {
    /// How much of the journal was there before.
    pub journal_start: usize,
    /// The watch that video needs, to be put back afterwards.
    pub watch: Watch,
    /// Until then, another turn would find the same at each port as this one has.
    pub repeats_until: Micros,
}

impl Turn {
    pub fn new(journal_start: usize, watch: Watch) -> Self {
        Self {
            journal_start,
            watch,
            repeats_until: NEVER,
        }
    }

    pub fn limit_to(&mut self, time: Micros) {
        self.repeats_until = self.repeats_until.min(time);
    }

    /// Whether `writes` have left memory as it was, as calls and pushes do, and out of video's sight.
    pub fn leaves_memory_alone(&self, writes: &[Write], read: impl Fn(u16) -> u8) -> bool {
        (writes.iter().enumerate()).all(|(index, write)| {
            let is_later = || writes[..index].iter().any(|it| it.place == write.place);
            !self.watch.includes(write.place) && (read(write.place) == write.value || is_later())
        })
    }
}
