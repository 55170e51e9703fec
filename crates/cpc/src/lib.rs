//! The Amstrad CPC 464, 664 and 6128, and the Plus range, as a deterministic machine.
//!
//! It has no files, clock, threads or randomness. The chips know nothing of each other: `bus` and
//! `ports` wire them together, and `machine` decides who runs when.
//!
//! This crate is a part of ayocpc, not a library of its own: use `ayocpc-driver`.
#![doc(hidden)]

mod add_on;
mod address_space;
pub mod asic;
mod bus;
mod config;
pub mod floppy;
mod hardware;
mod journal;
mod machine;
mod memory;
pub mod peripherals;
mod plus;
mod plus_ports;
mod ports;
mod processor;
mod program_counter;
pub mod snapshot;
mod state;
pub mod tape_deck;
mod time;
mod traps;
pub mod video;
mod waiting;
mod watch;

pub use add_on::AddOn;
pub use config::{Config, ConfigError, DISC_ROM_SLOT, Model, ROM_SIZE, Rom, Roms};
pub use machine::Machine;
pub use memory::Paging;
pub use peripherals::{Key, Level};
pub use state::{Media, State};
pub use time::{FRAME_MICROS, MICROS_PER_SECOND, Micros};
pub use traps::{Access, AccessKind, FIRMWARE_RAM, PortWatch, RESTARTS_END, Stop, Traps};
pub use video::{CrtcType, FRAME_HEIGHT, FRAME_WIDTH};
