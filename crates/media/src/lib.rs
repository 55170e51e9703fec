//! Amstrad CPC discs, tapes, snapshots and files, to and from bytes.

mod disc;
mod error;

pub use disc::{Disc, Format, Sector, SectorId, Track};
pub use error::Error;
