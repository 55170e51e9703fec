//! The steps of a run. The command line, cases, CSL and Caprice32's keywords all become a [`Step`].

mod actions;
mod awaited;
pub mod caprice;
mod csl;
mod expectations;
mod golden;
mod operands;
mod runner;
mod script;
mod step;
mod tone;
pub mod values;

pub use expectations::Failed;
pub use golden::Goldens;
pub use runner::Runner;
pub use script::Script;
pub use step::Step;
