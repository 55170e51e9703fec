//! Operating an emulated Amstrad CPC: typing, waiting and reading its screen.

pub mod autorun;
pub mod csl;
pub mod rewind;
pub mod state_file;
