//! The fixed part of the command line, and Amstrad's ROMs.

mod headless;
mod roms;
#[cfg(unix)]
mod signals;
mod steps;
