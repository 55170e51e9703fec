//! Operating an emulated Amstrad CPC: typing, waiting and reading its screen.
//!
//! ```
//! use ayocpc_driver::{Cpc, Model};
//!
//! let mut cpc = Cpc::new(Model::Cpc6128);
//! cpc.type_text("PRINT 6*7\n")?;
//! cpc.until("42", 1.0)?;
//! # Ok::<(), ayocpc_driver::Error>(())
//! ```
//!
//! What is documented here keeps working in later releases. The crate's hidden items, and the other
//! `ayocpc-*` crates, are the insides of the program.

#[doc(hidden)]
pub mod autorun;
mod calling;
mod cpc;
mod driver;
mod error;
#[doc(hidden)]
pub mod failure;
#[doc(hidden)]
pub mod firmware;
mod layout;
#[doc(hidden)]
pub mod moments;
#[doc(hidden)]
pub mod rewind;
mod rom_entry;
mod screen_text;
#[doc(hidden)]
pub mod screenshot;
mod sound;
mod typist;

#[doc(inline)]
pub use ayocpc_cpc::Model;
#[doc(hidden)]
pub use calling::{Call, Destination};
pub use cpc::Cpc;
#[doc(hidden)]
pub use driver::{Driver, Observer, micros};
pub use error::Error;
#[doc(hidden)]
pub use layout::{Chord, Layout, keys_for};
#[doc(hidden)]
pub use sound::SAMPLE_RATE;
