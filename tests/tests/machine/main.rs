//! The whole machine and its driver.

mod lockstep;
mod memory;
mod operating;
