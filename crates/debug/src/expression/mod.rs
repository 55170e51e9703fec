//! Sums and conditions over the machine's state, such as `a == 13 && [hl] > limit`.

mod operators;
mod parser;
mod scope;
mod tree;

pub use scope::{Prefer, Scope};
pub use tree::Expression;
