//! Looking inside a running program: symbols, breakpoints, history, traces and profiles.
//!
//! This crate is a part of ayocpc, not a library of its own: use `ayocpc-driver`.
#![doc(hidden)]

pub mod basic;
mod breakpoints;
mod debugger;
mod expression;
mod history;
mod observers;
mod position;
mod profile;
pub mod registers;
pub mod symbols;

pub use breakpoints::{Breakpoint, Trigger};
pub use debugger::{Debugger, Goal, Reason};
pub use expression::{Expression, Prefer, address_range};
pub use observers::{Observers, Trace};
pub use profile::Profile;
