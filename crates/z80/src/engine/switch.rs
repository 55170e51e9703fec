//! Getting from one opcode to the next by a loop round one large `match`.
//!
//! No call nests here, so it serves wherever a call would not become a jump: in a browser, on a
//! 32-bit processor and in an unoptimised build.

use super::Engine;
use super::dispatch::{Next, Table};
use crate::bus::Bus;

/// Makes a method that executes any opcode of a table, from the one that spells the table out.
macro_rules! switch {
    ($name:ident, $execute:ident) => {
        #[inline(always)]
        fn $name(&mut self, opcode: u8) -> Next {
            // Unoptimised, each inlined opcode would add its variables to one enormous frame.
            #[cfg_attr(not(unoptimised), inline(always))]
            fn case<B: Bus, const OPCODE: u8>(engine: &mut Engine<B>) -> Next {
                engine.$execute::<OPCODE>()
            }
            seq_macro::seq!(OPCODE in 0..=255 {
                match opcode {
                    #(OPCODE => case::<B, OPCODE>(self),)*
                }
            })
        }
    };
}

impl<B: Bus> Engine<B> {
    switch!(switch_unprefixed, execute_unprefixed);
    switch!(switch_bits, execute_bits);
    switch!(switch_extended, execute_extended);
    switch!(switch_indexed, execute_indexed);

    /// Goes on until the run is over. `next` is not in the middle of a prefixed instruction.
    #[inline(always)]
    pub(super) fn loop_round_switch(mut self, next: Next) -> B::Time {
        let mut in_hand = self.unprefixed_opcode(next);
        while let Some(opcode) = in_hand {
            // This changes nothing, but shows the optimiser that every opcode starts on the same
            // T-state, so that it can add up each one's cycles to a constant.
            self.bus = B::unpack_after_opcode(self.bus.pack_after_opcode());
            let next = match self.switch_unprefixed(opcode) {
                Next::Opcode(Table::Bits, opcode) => self.switch_bits(opcode),
                Next::Opcode(Table::Extended, opcode) => self.switch_extended(opcode),
                Next::Opcode(Table::Indexed, opcode) => self.switch_indexed(opcode),
                next => next,
            };
            in_hand = self.unprefixed_opcode(next);
        }
        self.end();
        self.bus.time()
    }

    /// The next opcode of the main table, or `None` if the run is over.
    #[inline(always)]
    fn unprefixed_opcode(&mut self, next: Next) -> Option<u8> {
        match next {
            Next::Opcode(_, opcode) => Some(opcode),
            Next::Branched if self.bus.run_is_over_after_branch(self.pc) => None,
            Next::Instruction if self.bus.run_is_over(self.pc) => None,
            _ => Some(self.fetch()),
        }
    }
}
