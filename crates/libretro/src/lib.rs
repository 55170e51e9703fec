//! ayocpc as a libretro core.
//!
//! `entry_points` and `disc_control` are what the front end calls, and `front_end` is what the core
//! calls back. They hold all the `unsafe`. `game` is the run in between.
//!
//! A frame depends only on the saved state and that frame's input, never on a clock or on events.
//! Rewind, run-ahead and netplay all rest on that.
#![doc(hidden)]

pub mod abi;
mod boundary;
mod controls;
mod disc_control;
pub mod entry_points;
mod front_end;
mod game;
mod options;
mod state;
mod tray;
