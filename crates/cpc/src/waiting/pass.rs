//! Finding a loop, running one turn of it, and passing the rest.

use ayocpc_z80::Cpu;

use super::counter::{Counter, Step};
use super::turn::{MOST_WRITES, Turn};
use crate::hardware::Hardware;
use crate::memory::Paging;
use crate::peripherals::PeripheralRegisters;
use crate::time::{Micros, micros};
use crate::watch::Watch;

/// Passing fewer microseconds than this saves less than the try costs.
const WORTH_PASSING: Micros = 120;
const MOST_STEPS_IN_SURVEY: usize = 100;
const MOST_STEPS_IN_COUNTING: usize = 12;
/// A scan of the keyboard comes to the head of its inner loop ten times in one turn.
const MOST_ARRIVALS: usize = 24;

/// What a turn must leave as it found it, apart from memory and the CPU.
type Latches = (Paging, PeripheralRegisters);

/// The machine at the start of a turn.
struct Start {
    t_states: u64,
    cpu: Cpu,
    latches: Latches,
    keyboard_scans: u64,
}

impl Hardware {
    /// Runs on to the next jump backwards, if one comes soon, and tries the loop that it closes.
    #[inline(never)]
    pub fn survey(&mut self, mut t_states: u64) -> u64 {
        for _ in 0..MOST_STEPS_IN_SURVEY {
            if !self.has_time_to_pass(t_states) {
                break;
            }
            let (from, opcode) = (self.cpu.pc, self.memory.read(self.cpu.pc));
            t_states = self.step_cpu(t_states);
            let is_jump = matches!(opcode, 0x10 | 0x18 | 0x20 | 0x28 | 0x30 | 0x38 | 0xC3)
                || opcode & 0xC7 == 0xC2;
            if is_jump && self.cpu.pc <= from {
                self.heads.propose(self.cpu.pc);
                return self.pass_loop(t_states);
            }
        }
        t_states
    }

    fn has_time_to_pass(&self, t_states: u64) -> bool {
        micros(t_states) + WORTH_PASSING < self.deadline
    }

    fn latches(&self) -> Latches {
        (self.memory.paging(), self.peripherals.registers())
    }

    /// Runs a turn of the loop whose head the CPU is at, and passes as many more as it can.
    #[inline(never)]
    pub fn pass_loop(&mut self, mut t_states: u64) -> u64 {
        let head = self.cpu.pc;
        if !self.has_time_to_pass(t_states) {
            self.heads.rest(head, self.deadline);
            return t_states;
        }
        let start = Start {
            t_states,
            cpu: self.cpu.clone(),
            latches: self.latches(),
            keyboard_scans: self.peripherals.keyboard_scans(),
        };
        let watch = std::mem::replace(&mut self.watch, Watch::EVERYTHING);
        self.turn = Some(Turn::new(self.journal.len(), watch));
        let passed = self.try_loop(&start, &mut t_states);
        self.end_turn();
        self.heads.passed += passed.unwrap_or(0);
        match passed {
            Some(WORTH_PASSING..) => self.heads.note_success(head),
            _ => self.heads.note_failure(head, micros(t_states)),
        }
        t_states
    }

    /// Returns the microseconds passed.
    fn try_loop(&mut self, start: &Start, t_states: &mut u64) -> Option<Micros> {
        let head = start.cpu.pc;
        if self.heads.may_count(head)
            && let Some(counter) = self.look_for_counter(head, t_states)
        {
            let left = counter.turns_left(&start.cpu, &self.cpu_apart_from_r(start))?;
            // The last turn is run, to put right what the counter reaches.
            let turns = left
                .min(self.turns_that_fit(start, *t_states)?)
                .checked_sub(1)?;
            counter.advance(&mut self.cpu, turns);
            return Some(self.repeat_turn(start, t_states, turns));
        }
        for _ in 0..MOST_ARRIVALS {
            self.turn
                .as_ref()
                .filter(|_| micros(*t_states) < self.deadline)?;
            *t_states = self.run_cpu(*t_states);
            if self.is_as_at(start)? {
                self.heads.note_still(head);
                let turns = self.turns_that_fit(start, *t_states)?;
                return Some(self.repeat_turn(start, t_states, turns));
            }
        }
        None
    }

    /// Steps through a turn, for as long as it may be that of a loop that counts.
    fn look_for_counter(&mut self, head: u16, t_states: &mut u64) -> Option<Counter> {
        let mut steps = [Step::default(); MOST_STEPS_IN_COUNTING];
        for last in 0..steps.len() {
            let bytes = [0, 1].map(|offset| self.memory.read(self.cpu.pc.wrapping_add(offset)));
            steps[last] = Step::decode(bytes).filter(|_| micros(*t_states) < self.deadline)?;
            *t_states = self.step_cpu(*t_states);
            if self.cpu.pc == head {
                return Counter::of(&steps[..=last]);
            }
        }
        None
    }

    /// Whether all is as it was at `start`, or `None` if there is no more hope of that.
    fn is_as_at(&self, start: &Start) -> Option<bool> {
        let turn = self.turn.as_ref()?;
        let writes = self.journal.since(turn.journal_start);
        let read = |address| self.memory.space.read_beneath(address);
        (writes.len() <= MOST_WRITES).then(|| {
            self.cpu_apart_from_r(start) == start.cpu
                && self.latches() == start.latches
                && turn.leaves_memory_alone(writes, read)
        })
    }

    fn cpu_apart_from_r(&self, start: &Start) -> Cpu {
        Cpu {
            r: start.cpu.r,
            ..self.cpu.clone()
        }
    }

    /// How many more turns like the one just run would end before anything can change.
    fn turns_that_fit(&self, start: &Start, t_states: u64) -> Option<u64> {
        let length = t_states - start.t_states;
        let end = self.turn.as_ref()?.repeats_until.min(self.deadline);
        let room = end.saturating_sub(micros(t_states));
        length.is_multiple_of(4).then(|| room / (length / 4))
    }

    /// Returns the microseconds passed.
    fn repeat_turn(&mut self, start: &Start, t_states: &mut u64, turns: u64) -> Micros {
        let length = (*t_states - start.t_states) / 4;
        let fetches = self
            .cpu
            .r
            .wrapping_sub(start.cpu.r)
            .wrapping_mul(turns as u8);
        self.cpu.r = self.cpu.r & 0x80 | self.cpu.r.wrapping_add(fetches) & 0x7F;
        let scans = self
            .peripherals
            .keyboard_scans()
            .wrapping_sub(start.keyboard_scans);
        self.peripherals.count_keyboard_scans(scans * turns);
        *t_states += 4 * length * turns;
        // The few turns that are left are not worth a try.
        self.heads
            .rest(start.cpu.pc, micros(*t_states) + 3 * length);
        length * turns
    }
}
