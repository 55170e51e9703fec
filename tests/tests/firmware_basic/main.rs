//! The built-in BASIC: set sessions, generated programs, the Esc key and speed.

mod breaks;
mod generated;
mod generator;
mod memory;
mod sessions;
mod speed;
mod terminal;
