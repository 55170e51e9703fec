//! The built-in firmware's cassette pack and disc system.

mod caller;
mod cassette;
mod cpm;
mod disc_commands;
mod disc_files;
mod disc_sectors;
