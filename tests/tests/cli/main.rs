//! The fixed part of the command line, and Amstrad's ROMs.

mod headless;
mod roms;
mod steps;
