//! Amstrad CPC discs, tapes, cartridges, snapshots and files, to and from bytes.
//!
//! This crate is a part of ayocpc, not a library of its own: use `ayocpc-driver`.
#![doc(hidden)]

pub mod amsdos;
mod bytes;
mod cartridge;
mod disc;
mod error;
mod file_kind;
mod snapshot;
mod tape;

pub use bytes::printable;
pub use cartridge::Cartridge;
pub use disc::Disc;
pub use disc::format::Format;
pub use disc::track::{Sector, SectorId, Track};
pub use error::Error;
pub use file_kind::FileKind;
pub use snapshot::Snapshot;
pub use tape::files::{Baud, TapeFile};
pub use tape::{Block, Playhead, Tape};

/// What a disc controller needs beside the methods of [`Track`].
pub mod spinning {
    pub use crate::disc::layout::{CRC, MARK, REVOLUTION, TRACK_LENGTH, duration, next_index};
    pub use crate::disc::passing::Field;
    pub use crate::disc::recorded::field_size;
    pub use crate::disc::surface::{FM, MFM, Pattern};
}
