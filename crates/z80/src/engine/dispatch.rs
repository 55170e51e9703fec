//! Getting from one opcode to the next.
//!
//! Each opcode of each table is a function of its own, which ends by calling the next one. The
//! optimiser turns that call into a jump, so the engine's fields stay in the argument registers,
//! and the host's branch predictor learns what tends to follow each opcode. Unoptimised, and on
//! Windows x64 and wasm32, the calls nest: so a run has a [longest length](crate::LONGEST_RUN).

use super::{Engine, refresh};
use crate::bus::Bus;
use crate::cpu::Cpu;

#[derive(Clone, Copy)]
pub enum Table {
    Unprefixed,
    Bits,
    Extended,
    Indexed,
}

pub enum Next {
    /// The instruction is complete.
    Instruction,
    /// The same, by a branch that was taken. It gets its own host jump, which is predicted apart.
    Branched,
    /// The instruction goes on with this opcode, which has been fetched.
    Opcode(Table, u8),
}

type Handler<Packed, Pc> = fn(&mut Cpu, Packed, Pc, u32) -> Packed;

/// Makes a table's 256 handlers from the method that spells it out. A module for each table keeps
/// its machine code together.
macro_rules! handlers {
    ($table:ident, $execute:ident) => {
        mod $table {
            use super::*;

            fn handle<B: Bus, const OPCODE: u8>(
                cpu: &mut Cpu,
                bus: B::Packed,
                pc: B::Pc,
                fetches: u32,
            ) -> B::Packed {
                let mut engine = Engine { cpu, bus: B::unpack_after_opcode(bus), pc, fetches };
                let next = engine.$execute::<OPCODE>();
                engine.dispatch(next)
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

/// Ends a run, and puts back into `cpu` what was kept elsewhere during it.
#[cold]
#[inline(never)]
fn finish<B: Bus>(cpu: &mut Cpu, bus: B::Packed, pc: B::Pc, fetches: u32) -> B::Packed {
    let bus = B::unpack_after_opcode(bus);
    (cpu.r, cpu.pc) = (refresh(cpu, fetches), bus.address_of(pc));
    let scratch = std::mem::take(&mut cpu.scratch);
    cpu.after_flags = scratch.flags_stamp == fetches;
    cpu.after_ei = scratch.ei_stamp == fetches;
    cpu.after_iff2_read = scratch.iff2_read_stamp == fetches;
    // If the optimiser saw that the bus is returned unchanged, opcodes would call this function
    // rather than jump to it.
    std::hint::black_box(bus.pack_after_opcode())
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
    pub(super) fn dispatch(mut self, next: Next) -> B::Packed {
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
