//! The built-in firmware's maths pack, cassette pack and disc system.

mod caller;
mod cassette;
mod disc_commands;
mod disc_files;
mod disc_sectors;
mod maths;
