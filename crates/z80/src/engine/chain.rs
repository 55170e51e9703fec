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

use super::dispatch::{Next, Table};
use super::registers::HeldPair;
use super::{Engine, likely};
use crate::bus::Bus;

/// Gives a function, or its type, a calling convention with six argument registers. Windows' own
/// has four on x86-64, and an argument on the stack would keep a call from becoming a jump.
#[cfg(all(windows, target_arch = "x86_64"))]
macro_rules! in_registers {
    ($(#[$attribute:meta])* fn $($rest:tt)*) => { $(#[$attribute])* extern "sysv64-unwind" fn $($rest)* };
}

#[cfg(not(all(windows, target_arch = "x86_64")))]
macro_rules! in_registers {
    ($($function:tt)*) => { $($function)* };
}

type Handler<B> = in_registers!(
    fn(<B as Bus>::Packed, <B as Bus>::Pc, u32, HeldPair, HeldPair) -> <B as Bus>::Time
);

/// Makes a table's 256 handlers from the method that spells it out. A module for each table keeps
/// its machine code together.
macro_rules! handlers {
    ($table:ident, $name:ident, $execute:ident) => {
        mod $table {
            use super::*;

            in_registers! {
                fn handle<B: Bus, const OPCODE: u8>(
                    bus: B::Packed,
                    pc: B::Pc,
                    a: u32,
                    de: HeldPair,
                    hl: HeldPair,
                ) -> B::Time {
                    let mut engine = Engine { bus: B::unpack_after_opcode(bus), pc, a, de, hl };
                    let next = engine.$execute::<OPCODE>();
                    engine.follow_chain(next, const { likely::successors(Table::$name, OPCODE) })
                }
            }

            pub const fn handlers<B: Bus>() -> [Handler<B>; 256] {
                seq_macro::seq!(OPCODE in 0..256 { [#(handle::<B, OPCODE>,)*] })
            }
        }
    };
}

handlers!(unprefixed, Unprefixed, execute_unprefixed);
handlers!(bits, Bits, execute_bits);
handlers!(extended, Extended, execute_extended);
handlers!(indexed, Indexed, execute_indexed);

in_registers! {
    /// The last link of the chain.
    #[cold]
    #[inline(never)]
    fn finish<B: Bus>(bus: B::Packed, pc: B::Pc, a: u32, de: HeldPair, hl: HeldPair) -> B::Time {
        let mut engine = Engine { bus: B::unpack_after_run(bus), pc, a, de, hl };
        engine.end();
        // If the optimiser saw what is returned, opcodes would call this function
        // rather than jump to it.
        std::hint::black_box(engine.bus.time())
    }
}

impl<B: Bus> Engine<B> {
    /// In the order of [`Table`].
    const HANDLERS: [[Handler<B>; 256]; 4] = [
        unprefixed::handlers::<B>(),
        bits::handlers::<B>(),
        extended::handlers::<B>(),
        indexed::handlers::<B>(),
    ];

    #[inline(always)]
    fn leave(self) -> B::Time {
        finish::<B>(self.bus.pack_after_run(), self.pc, self.a, self.de, self.hl)
    }

    /// Goes on until the run is over. `likely` are the opcodes to test for, unless a branch was taken.
    #[inline(always)]
    pub(super) fn follow_chain(mut self, next: Next, likely: &[u8]) -> B::Time {
        match next {
            Next::Opcode(table, opcode) => self.hand_to_opcode(table, opcode, likely),
            Next::Instruction if self.bus.run_is_over(self.pc) => self.leave(),
            Next::Instruction => {
                let opcode = self.fetch();
                self.hand_to_opcode(Table::Unprefixed, opcode, likely)
            }
            Next::Branched if self.bus.run_is_over_after_branch(self.pc) => self.leave(),
            Next::Branched => {
                let handler = Self::handler(Table::Unprefixed, self.fetch());
                // This stops the optimiser from merging this arm's jump with the one above.
                std::hint::black_box(());
                self.hand_to(handler)
            }
        }
    }

    /// Each arm names a constant entry of the table, which the optimiser turns into a direct jump.
    #[inline(always)]
    fn hand_to_opcode(self, table: Table, opcode: u8, likely: &[u8]) -> B::Time {
        match *likely {
            [first, ..] if opcode == first => self.hand_to(Self::handler(table, first)),
            [_, second, ..] if opcode == second => self.hand_to(Self::handler(table, second)),
            [_, _, third] if opcode == third => self.hand_to(Self::handler(table, third)),
            _ => self.hand_to(Self::handler(table, opcode)),
        }
    }

    #[inline(always)]
    fn handler(table: Table, opcode: u8) -> Handler<B> {
        let handlers = const { &Self::HANDLERS };
        handlers[table as usize][usize::from(opcode)]
    }

    #[inline(always)]
    fn hand_to(self, handler: Handler<B>) -> B::Time {
        let bus = self.bus.pack_after_opcode();
        handler(bus, self.pc, self.a, self.de, self.hl)
    }
}
