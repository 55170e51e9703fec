//! CSL scripts and SSM markers, Longshot's standards for testing CPC emulators (CSL 1.1, SSM 1.0).

mod files;
mod keys;
mod markers;
mod playback;
mod script;

pub use playback::Playback;
