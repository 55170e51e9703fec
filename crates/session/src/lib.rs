//! One run of an emulated CPC, for any front end.
//!
//! A front end makes a [`Session`] with its [`Storage`](storage::Storage) and any steps, switches
//! it on with a [`Setup`], and calls [`Session::advance`] for each frame.
//!
//! This crate is a part of ayocpc, not a library of its own: use `ayocpc-driver`.
#![doc(hidden)]

mod computer;
pub mod files;
pub mod games;
pub mod guarded_file;
mod message_pack;
pub mod notation;
mod open_media;
mod outputs;
pub mod overwriting;
mod recorders;
pub mod roms;
mod run_ahead;
mod session;
mod setup;
pub mod sides;
pub mod state_file;
pub mod steps;
pub mod storage;
pub mod symbol_files;
pub mod text;

pub use computer::{Computer, News, Reading};
pub use open_media::{Device, OpenMedia, Writes};
pub use recorders::{NO_LINES, Recorders, Recordings};
pub use run_ahead::RunAhead;
pub use session::Session;
pub use setup::{MachineChoice, Preference, Setup, Start};
