//! ayocpc in a browser: what the scripts in `page` call.
//!
//! They own the loop, the clock and the browser's devices. Nothing here calls back into them, so
//! the crate also builds and runs natively, which is how the two are compared.
//!
//! This crate is a part of ayocpc, not a library of its own: use `ayocpc-driver`.
#![doc(hidden)]

mod ayo;
mod emulator;
mod files;
mod keys;
mod link;
mod mistakes;
mod opening;
mod platform;
mod status;
mod wording;

pub use emulator::Emulator;
pub use files::Files;
pub use opening::Batch;
