//! AMSDOS files: the CP/M file system that holds them, their names and their headers.

mod directory;
mod header;
mod name;
mod recognition;
mod volume;

pub use header::{Header, Kind};
pub use name::Name;
pub use volume::{Catalogue, Entry, Progress, catalogue, progress, read, remove, write};
