//! The picture and the interrupt: the CRTC, the gate array and the monitor, run together.
//!
//! [`Video`] lags the processor. The bus brings it up to date at its [deadline](Video::deadline),
//! and before an access that reads it or changes its timing. Other writes it replays.
//!
//! Technical information sourced from the "Amstrad CPC CRTC Compendium" by Longshot
//! (CC BY-NC-ND). Numbers after § are its sections, version 1.11.

mod chips;
mod colours;
mod crtc;
mod engine;
mod expand;
mod fetch;
mod forecast;
mod frame;
mod gate_array;
mod lines;
mod monitor;
mod paint;
mod picture;
mod plus;
mod registers;
mod replay;
mod row;
mod slices;
mod steady;

pub use chips::Video;
pub use colours::Tube;
pub use crtc::{CrtcType, UnknownCrtcType};
pub use expand::with_simd;
pub(crate) use forecast::Forecast;
pub use frame::{FRAME_HEIGHT, FRAME_WIDTH};
pub use picture::Picture;
pub(crate) use plus::{PlusVideo, SteadyLine};
pub use registers::VideoRegisters;
pub(crate) use replay::{Target, Write};
pub(crate) use slices::Slices;

#[cfg(test)]
mod tests;
