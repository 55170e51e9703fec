//! Running the CPU towards its deadline, with whichever of its copies suits.

use crate::bus::CpuBus;
use crate::hardware::Hardware;
use crate::program_counter::{BesideAsic, Fast, ProgramCounter};
use crate::time::micros;

/// Each method takes the clock in T-states, and returns it.
impl Hardware {
    /// Runs to the deadline. With traps, it may stop sooner for one.
    pub fn run_to_deadline(&mut self, mut t_states: u64) -> u64 {
        if self.traps.any() {
            return self.run_copy::<u16>(t_states);
        }
        let passes_loops = !self.stepwise;
        if passes_loops && self.heads.take_survey(micros(t_states)) {
            t_states = self.survey(t_states);
        }
        while micros(t_states) < self.deadline {
            t_states = self.run_cpu(t_states);
            if passes_loops && self.heads.is_due(self.cpu.pc, micros(t_states)) {
                t_states = self.pass_loop(t_states);
            }
        }
        t_states
    }

    /// It stops early to hand over to another copy, or at the head of a loop that is worth trying.
    pub fn run_cpu(&mut self, t_states: u64) -> u64 {
        if self.memory.space.cursor(self.cpu.pc).is_in_margin() {
            self.step_cpu(t_states)
        } else if self.memory.has_asic_page() {
            self.run_copy::<BesideAsic>(t_states)
        } else {
            self.run_copy::<Fast<false>>(t_states)
        }
    }

    /// Runs one instruction, since without traps the careful copy hands over as soon as it can.
    pub fn step_cpu(&mut self, t_states: u64) -> u64 {
        self.run_copy::<u16>(t_states)
    }

    #[inline(never)]
    fn run_copy<Pc: ProgramCounter>(&mut self, t_states: u64) -> u64 {
        self.is_ordinary = self.plus.is_none() && self.turn.is_none() && !self.stepwise;
        let mut t_states = ayocpc_z80::run(CpuBus::<Pc>::new(self, t_states));
        if let Some(interruption) = self.interruption.take() {
            self.deadline = interruption.deadline;
            t_states += 4 * u64::from(interruption.hold);
        }
        t_states
    }
}
