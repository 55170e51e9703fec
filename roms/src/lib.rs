//! The built-in firmware of ayocpc, and recognition of Amstrad's ROMs.
//!
//! This crate is a part of ayocpc, not a library of its own: use `ayocpc-driver`.
#![doc(hidden)]

mod amstrad;
pub mod builtin;

pub use amstrad::{AmstradRom, recognise};
pub use builtin::ROM_SIZE;

/// Where the character set lies in a lower ROM.
pub const CHARACTER_SET: usize = 0x3800;
