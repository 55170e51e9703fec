//! The app as a player works it, on a platform with no window and a clock that only ticks advance.

mod controls;
mod files;
mod games;
mod player;
mod roms;
mod run_ahead;
mod saves;
