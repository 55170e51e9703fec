//! Opening, starting and saving files, through the real program.

mod choosing;
mod folders;
mod limits;
mod listings;
mod refusing;
mod saving;
mod scratch;
mod starting;
mod tools;
