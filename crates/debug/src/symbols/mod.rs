//! What assemblers and compilers say of a program: its names, source lines and variables.

mod cdb;
mod chunks;
mod lines;
mod names;
mod notation;
mod rasm_map;
mod reading;
mod sld;
mod table;

pub(crate) use lines::Code;
pub use lines::{Line, Lines, Sources};
pub use notation::number;
pub use reading::MAX_FILE;
pub use table::{OwnRoms, Symbols};

#[cfg(test)]
mod tests;
