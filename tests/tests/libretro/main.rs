//! The libretro core, called through its C interface as a front end calls it.

mod front_end;
mod header;
mod playing;
mod states;
