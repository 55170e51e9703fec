//! The bytes of one field passing between the disc and the host, at the disc's pace.

use ayocpc_media::spinning::duration;
use serde::{Deserialize, Serialize};

use crate::time::Micros;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Transfer {
    /// Read from the disc, or to be filled by the host.
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
    to_host: bool,
    start: Micros,
    track_length: usize,
    offered: usize,
    /// The data register waits for the host.
    pub requesting: bool,
    pub overrun: bool,
}

impl Transfer {
    /// The first byte is offered, or asked for, at `start`.
    pub fn new(bytes: Vec<u8>, to_host: bool, start: Micros, track_length: usize) -> Transfer {
        Transfer {
            bytes,
            to_host,
            start,
            track_length,
            ..Transfer::default()
        }
    }

    /// When this byte's turn comes.
    pub fn time_of(&self, byte: usize) -> Micros {
        self.start + duration(byte, self.track_length)
    }

    /// Moves on by a byte, and returns when to do so again, unless the field is over.
    ///
    /// After an overrun the field still runs its course: a read loses the bytes that were missed,
    /// and a write repeats what the data register holds.
    /// The uPD765A misses an overrun on the last byte.
    pub fn advance(&mut self, data_register: &mut u8) -> Option<Micros> {
        if !self.to_host
            && let Some(byte) = self.bytes.get_mut(self.offered.wrapping_sub(1))
        {
            *byte = *data_register;
        }
        let &byte = self.bytes.get(self.offered)?;
        self.overrun |= self.requesting;
        self.requesting = true;
        if self.to_host {
            *data_register = byte;
        }
        self.offered += 1;
        Some(self.time_of(self.offered))
    }
}
