//! A Z80 CPU, generic over a bus that owns time.
//!
//! Every opcode is here, the undocumented ones too, with flags 3 and 5, MEMPTR, Q and R, as on an
//! NMOS part. The CPU counts no cycles: it tells the [`Bus`] about each machine cycle and each
//! internal T-state in order, so wait states are the bus's affair. Not modelled: the refresh
//! address, and multi-byte instructions supplied by an interrupting device.
//!
//! This crate is a part of ayocpc, not a library of its own: use `ayocpc-driver`.
#![doc(hidden)]

mod bus;
mod clock;
mod cpu;
pub mod disassembler;
mod engine;
pub mod exerciser;
mod flags;
mod flat_bus;

pub use bus::{Bus, LONGEST_INSTRUCTION, LONGEST_RUN};
pub use clock::Clock;
pub use cpu::Cpu;
pub use engine::run;
pub use flat_bus::FlatBus;
