//! Locomotive BASIC text to and from tokens.
//!
//! A [`Listing`] is a program as numbered lines of text. It is read from a text file, as people
//! save or paste one, or listed from the tokens that the CPC keeps in memory and in `.BAS` files.
//!
//! ```
//! use ayocpc_basic::{Dialect, Listing};
//!
//! let typed = Listing::from_text("10 ? “Hello”:goto 10\r\n".as_bytes())?;
//! let program = typed.tokenise(Dialect::V1_1)?;
//! let listed = Listing::from_tokens(&program, Dialect::V1_1)?;
//! assert_eq!(listed.to_string(), "10 PRINT \"Hello\":GOTO 10\n");
//! # Ok::<(), ayocpc_basic::Error>(())
//! ```
//!
//! This crate is a part of ayocpc, not a library of its own: use `ayocpc-driver`.
#![doc(hidden)]

mod charset;
mod error;
mod list;
mod listing;
mod protect;
mod real;
mod tokenise;
mod tokens;

pub use charset::{from_unicode, to_unicode};
pub use error::{Error, MAX_TEXT_BYTES};
pub use listing::{Listing, Note, from_utf_16, is_text};
pub use protect::unprotect;
pub use real::to_text as real_to_text;
pub use tokens::{Dialect, PROGRAM_START};
