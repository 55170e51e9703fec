//! The whole machine and its driver.

mod lockstep;
mod memory;
mod operating;
mod plus;
mod plus_lockstep;
mod waiting;
