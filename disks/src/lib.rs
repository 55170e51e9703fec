//! The mancala game Ayo for the Amstrad CPC, as a disc and a tape.
//!
//! `cargo xtask images` makes both from the listing `ayo.bas`.
//!
//! This crate is a part of ayocpc, not a library of its own: use `ayocpc-driver`.
#![doc(hidden)]

/// A DSK image that holds `AYO.BAS`.
pub const AYO_DSK: &[u8] = include_bytes!("../ayo.dsk");

/// A CDT image that holds `AYO`, at 3300 baud.
pub const AYO_CDT: &[u8] = include_bytes!("../ayo.cdt");
