//! Opening, starting and saving files, through the real program.

mod add_ons;
mod cartridges;
mod choosing;
mod folders;
mod limits;
mod listings;
mod odd_files;
mod other_discs;
mod outputs;
mod refusing;
mod running;
mod saving;
mod scratch;
mod starting;
mod tools;
