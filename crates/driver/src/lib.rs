//! Operating an emulated Amstrad CPC: typing, waiting and reading its screen.

pub mod autorun;
pub mod csl;
mod driver;
mod error;
pub mod exerciser;
pub mod firmware;
mod keys;
pub mod rewind;
mod rom_entry;
mod screen_text;
pub mod screenshot;
mod sound;
pub mod state_file;
mod typist;

pub use driver::{Driver, micros};
pub use error::Error;
pub use keys::{Chord, keys_for};
pub use sound::SAMPLE_RATE;
