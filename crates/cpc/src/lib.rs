//! The Amstrad CPC 464, 664 and 6128 as a deterministic machine.

pub mod floppy;
pub mod peripherals;
pub mod snapshot;
pub mod tape_deck;
pub mod video;

/// Emulated microseconds since power-on. One is four T-states, and one CRTC character.
pub type Micros = u64;
