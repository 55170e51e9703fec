//! CSL scripts and SSM markers, Longshot's standards for testing CPC emulators (CSL 1.1, SSM 1.0).
//!
//! A [`Script`] is parsed text. A [`Player`] presses its keys, waits as it says and watches for
//! markers; whatever needs a file or another machine it hands back as a [`Request`].

mod keys;
mod markers;
mod player;
mod script;

pub use player::{Player, Progress};
pub use script::{Error, Folder, MAX_SCRIPT_BYTES, Request, Script};
