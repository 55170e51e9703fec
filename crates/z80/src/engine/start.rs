//! How a run of the CPU starts.

use super::Engine;
use super::dispatch::{Next, Table};
use crate::bus::Bus;

/// Takes an interrupt, or stays halted, or executes an instruction; then goes on until the bus says
/// that the run is over. Returns the bus's time.
#[inline(always)]
pub fn run<B: Bus>(bus: B) -> B::Time {
    run_with::<B, { cfg!(calls_become_jumps) }>(bus)
}

#[inline(always)]
pub(crate) fn run_with<B: Bus, const CHAIN: bool>(bus: B) -> B::Time {
    let mut engine = Engine::new(bus);
    let next = engine.begin();
    if CHAIN {
        engine.follow_chain(next, &[])
    } else {
        engine.loop_round_switch(next)
    }
}

impl<B: Bus> Engine<B> {
    /// Deals with whatever ended the last run.
    #[inline(always)]
    fn begin(&mut self) -> Next {
        if let Some(prefix) = self.cpu_mut().prefix.take() {
            // An interrupt may have been waiting for this instruction to end.
            self.bus.end_run();
            return Next::Opcode(Table::Unprefixed, prefix);
        }
        if self.cpu().nmi_pending {
            self.take_nmi();
            return Next::Instruction;
        }
        if self.bus.interrupt_line() {
            if self.cpu().accepts_interrupt() {
                return self.take_interrupt();
            }
            if self.cpu().iff1 {
                self.bus.end_run();
            }
        }
        if self.cpu().halted {
            self.bus.halt(self.pc());
            self.bus.end_run();
            return Next::Instruction;
        }
        Next::Opcode(Table::Unprefixed, self.fetch())
    }
}
