//! Opening, starting and saving files, through the real program.

mod cartridges;
mod choosing;
mod folders;
mod limits;
mod listings;
mod odd_files;
mod outputs;
mod refusing;
mod running;
mod saving;
mod scratch;
mod starting;
mod tools;
