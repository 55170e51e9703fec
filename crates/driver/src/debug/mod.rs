//! Looking inside a running program.

pub mod basic;
mod breakpoints;
mod debugger;
pub mod disassembler;
mod expression;
mod history;
mod observers;
mod position;
mod profile;

pub use breakpoints::{Breakpoint, Trigger};
pub use debugger::{Debugger, Goal, Reason};
pub use expression::Expression;
pub use observers::{Observers, Trace};
pub use profile::Profile;
