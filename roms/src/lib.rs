//! The built-in firmware of ayocpc, and recognition of Amstrad's ROMs.
//!
//! This crate is a part of ayocpc, not a library of its own: use `ayocpc-driver`.
#![doc(hidden)]

mod amstrad;
pub mod builtin;

pub use amstrad::{AmstradRom, recognise};

pub const ROM_SIZE: usize = 0x4000;
