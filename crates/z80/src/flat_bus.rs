//! The simplest computer around the CPU, for exercisers and benchmarks.

use crate::{Bus, Clock, Cpu, LONGEST_RUN};

/// 64K of RAM with no wait states and no interrupts.
#[repr(C)]
pub struct FlatBus {
    /// The CPU, during a run.
    cpu: Cpu,
    pub memory: Box<[u8; 0x10000]>,
    pub t_states: u64,
    /// What every port reads as.
    pub input: u8,
}

impl Default for FlatBus {
    fn default() -> Self {
        Self {
            cpu: Cpu::new(),
            memory: Box::new([0; 0x10000]),
            t_states: 0,
            input: 0xFF,
        }
    }
}

impl FlatBus {
    /// Runs for at least `t_states`, or until a HALT.
    pub fn run(&mut self, cpu: &mut Cpu, t_states: u64) {
        std::mem::swap(&mut self.cpu, cpu);
        let end = self.t_states.saturating_add(t_states);
        loop {
            // The run's clock counts up to zero, so `t_states` is set to the time at which it gets
            // there.
            let slice = (end - self.t_states).min(LONGEST_RUN);
            self.t_states += slice;
            let clock = Clock::new(-slice.cast_signed());
            let overrun = crate::run(Run { bus: self, clock });
            self.t_states = self.t_states.wrapping_add_signed(overrun);
            if self.cpu.halted || self.t_states >= end {
                return std::mem::swap(&mut self.cpu, cpu);
            }
        }
    }
}

struct Run<'a> {
    bus: &'a mut FlatBus,
    clock: Clock,
}

impl Bus for Run<'_> {
    type Packed = Self;
    type Pc = u16;
    type Time = i64;

    #[inline(always)]
    fn time(&self) -> i64 {
        self.clock.overrun()
    }

    #[inline(always)]
    fn cpu(&self) -> &Cpu {
        &self.bus.cpu
    }

    #[inline(always)]
    fn cpu_mut(&mut self) -> &mut Cpu {
        &mut self.bus.cpu
    }

    #[inline(always)]
    fn fetches(&self) -> u16 {
        self.clock.fetches()
    }

    #[inline(always)]
    fn pack_after_opcode(self) -> Self {
        self
    }

    #[inline(always)]
    fn unpack_after_opcode(packed: Self) -> Self {
        packed
    }

    #[inline(always)]
    fn pc_at(&mut self, address: u16) -> u16 {
        address
    }

    #[inline(always)]
    fn address_of(&self, pc: u16) -> u16 {
        pc
    }

    #[inline(always)]
    fn fetch(&mut self, address: u16) -> u8 {
        self.clock.add(4, 1);
        self.bus.memory[usize::from(address)]
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.clock.add(3, 0);
        self.bus.memory[usize::from(address)]
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        self.clock.add(3, 0);
        self.bus.memory[usize::from(address)] = value;
    }

    #[inline(always)]
    fn input(&mut self, _port: u16, _: u8) -> u8 {
        self.clock.add(4, 0);
        self.bus.input
    }

    #[inline(always)]
    fn output(&mut self, _port: u16, _value: u8) -> bool {
        self.clock.add(4, 0);
        false
    }

    #[inline(always)]
    fn idle(&mut self, t_states: u8) {
        self.clock.add(i64::from(t_states), 0);
    }

    #[inline(always)]
    fn interrupt_line(&self) -> bool {
        false
    }

    #[inline(always)]
    fn acknowledge_interrupt(&mut self, _: u16) -> u8 {
        self.clock.add(6, 1);
        self.bus.input
    }

    #[inline(always)]
    fn run_is_over(&mut self, _pc: u16) -> bool {
        self.clock.is_up()
    }

    #[inline(always)]
    fn end_run(&mut self) {
        let overrun = self.clock.overrun();
        self.bus.t_states = self.bus.t_states.wrapping_add_signed(overrun);
        self.clock.add(-overrun, 0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::run_with;

    /// Runs memory full of noise, and returns all that the CPU left behind.
    fn run_noise<const CHAIN: bool>(seed: u64) -> (Cpu, Vec<u8>, i64) {
        let (mut random, mut bus) = (fastrand::Rng::with_seed(seed), FlatBus::default());
        random.fill(&mut bus.memory[..]);
        let mut overruns = 0;
        for _ in 0..2000 {
            (bus.cpu.pc, bus.cpu.halted) = (random.u16(..), false);
            let (bus, clock) = (&mut bus, Clock::new(-random.i64(1..400)));
            overruns += run_with::<_, CHAIN>(Run { bus, clock });
        }
        (bus.cpu, bus.memory.to_vec(), overruns)
    }

    #[test]
    fn the_switch_does_what_the_chain_does() {
        for seed in 0..50 {
            assert!(
                run_noise::<true>(seed) == run_noise::<false>(seed),
                "{seed}"
            );
        }
    }

    /// Even an empty frame for each of these million NOPs would need megabytes.
    #[test]
    fn the_switch_needs_no_more_stack_for_a_longer_run() {
        let small_stack = std::thread::Builder::new().stack_size(128 << 10);
        let nops = small_stack.spawn(|| {
            let (bus, clock) = (&mut FlatBus::default(), Clock::new(-4_000_000));
            run_with::<_, false>(Run { bus, clock });
            bus.cpu.pc
        });
        assert_eq!(nops.unwrap().join().unwrap(), 1_000_000_u32 as u16);
    }
}
