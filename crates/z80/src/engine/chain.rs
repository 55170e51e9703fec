//! Getting from one opcode to the next by a chain of jumps.
//!
//! Each opcode of each table is a function of its own, which ends by calling the next one. The
//! optimiser turns that call into a jump, so the engine's fields stay in the argument registers,
//! and the host's branch predictor learns what tends to follow each opcode. Rust does not promise
//! the jump, so a run has a [longest length](crate::LONGEST_RUN) that bounds the stack without it.
#![allow(
    improper_ctypes_definitions,
    reason = "both sides of each call are Rust"
)]

use super::Engine;
use super::dispatch::{Next, Table};
use crate::bus::Bus;
use crate::cpu::Cpu;

/// Gives a function, or its type, a calling convention with five argument registers. Windows' own
/// has four on x86-64, and an argument on the stack would keep a call from becoming a jump.
#[cfg(all(windows, target_arch = "x86_64"))]
macro_rules! in_registers {
    ($(#[$attribute:meta])* fn $($rest:tt)*) => { $(#[$attribute])* extern "sysv64-unwind" fn $($rest)* };
}

#[cfg(not(all(windows, target_arch = "x86_64")))]
macro_rules! in_registers {
    ($($function:tt)*) => { $($function)* };
}

type Handler<Packed, Pc> = in_registers!(fn(&mut Cpu, Packed, Pc, u32) -> Packed);

/// Makes a table's 256 handlers from the method that spells it out. A module for each table keeps
/// its machine code together.
macro_rules! handlers {
    ($table:ident, $execute:ident) => {
        mod $table {
            use super::*;

            in_registers! {
                fn handle<B: Bus, const OPCODE: u8>(
                    cpu: &mut Cpu,
                    bus: B::Packed,
                    pc: B::Pc,
                    fetches: u32,
                ) -> B::Packed {
                    let mut engine = Engine { cpu, bus: B::unpack_after_opcode(bus), pc, fetches };
                    let next = engine.$execute::<OPCODE>();
                    engine.follow_chain(next)
                }
            }

            pub const fn handlers<B: Bus>() -> [Handler<B::Packed, B::Pc>; 256] {
                seq_macro::seq!(OPCODE in 0..256 { [#(handle::<B, OPCODE>,)*] })
            }
        }
    };
}

handlers!(unprefixed, execute_unprefixed);
handlers!(bits, execute_bits);
handlers!(extended, execute_extended);
handlers!(indexed, execute_indexed);

in_registers! {
    /// The last link of the chain.
    #[cold]
    #[inline(never)]
    fn finish<B: Bus>(cpu: &mut Cpu, bus: B::Packed, pc: B::Pc, fetches: u32) -> B::Packed {
        let mut engine = Engine { cpu, bus: B::unpack_after_opcode(bus), pc, fetches };
        engine.end();
        // If the optimiser saw that the bus is returned unchanged, opcodes would call this function
        // rather than jump to it.
        std::hint::black_box(engine.bus.pack_after_opcode())
    }
}

impl<B: Bus> Engine<'_, B> {
    /// In the order of [`Table`].
    const HANDLERS: [[Handler<B::Packed, B::Pc>; 256]; 4] = [
        unprefixed::handlers::<B>(),
        bits::handlers::<B>(),
        extended::handlers::<B>(),
        indexed::handlers::<B>(),
    ];

    #[inline(always)]
    fn leave(self) -> B::Packed {
        finish::<B>(self.cpu, self.bus.pack_after_run(), self.pc, self.fetches)
    }

    /// Goes on until the run is over.
    #[inline(always)]
    pub(super) fn follow_chain(mut self, next: Next) -> B::Packed {
        match next {
            Next::Opcode(table, opcode) => self.hand_to(Self::handler(table, opcode)),
            Next::Instruction if self.bus.run_is_over(self.pc) => self.leave(),
            Next::Instruction => {
                let handler = Self::handler(Table::Unprefixed, self.fetch());
                self.hand_to(handler)
            }
            Next::Branched if self.bus.run_is_over(self.pc) => self.leave(),
            Next::Branched => {
                let handler = Self::handler(Table::Unprefixed, self.fetch());
                // This stops the optimiser from merging this arm's jump with the one above.
                std::hint::black_box(());
                self.hand_to(handler)
            }
        }
    }

    #[inline(always)]
    fn handler(table: Table, opcode: u8) -> Handler<B::Packed, B::Pc> {
        let handlers = const { &Self::HANDLERS };
        handlers[table as usize][usize::from(opcode)]
    }

    #[inline(always)]
    fn hand_to(self, handler: Handler<B::Packed, B::Pc>) -> B::Packed {
        let bus = self.bus.pack_after_opcode();
        handler(self.cpu, bus, self.pc, self.fetches)
    }
}
