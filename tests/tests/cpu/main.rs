//! The Z80, against outside suites, a second emulator and the CPC's timings.

mod against_iz80;
mod exercisers;
mod interrupts;
mod recording_bus;
mod single_step;
mod timing;
