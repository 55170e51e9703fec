//! Looking inside a running program: symbols, source lines, breakpoints, history and profiles.
//!
//! This crate is a part of ayocpc, not a library of its own: use `ayocpc-driver`.
#![doc(hidden)]

pub mod basic;
mod breakpoints;
pub mod c;
mod calls;
mod coverage;
mod debugger;
mod expression;
mod history;
mod journey;
mod location;
mod observers;
mod position;
mod profile;
pub mod registers;
mod request;
pub mod stack;
pub mod symbols;
mod trigger;
mod value;

pub use breakpoints::{Breakpoint, HitTest};
pub use coverage::{Counts, Coverage};
pub use debugger::{Debugger, Reason, Retreat, Writer};
pub use expression::{Expression, Prefer, Scope};
pub use journey::Goal;
pub use location::{Bank, Location, Region};
pub use observers::{Observers, Trace};
pub use profile::Profile;
pub use request::{Request, RequestKind, source_line};
pub use trigger::{Trigger, reached};
pub use value::{Shown, Value};
