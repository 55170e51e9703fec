//! The CPU's view of the machine, and its clock.
//!
//! The gate array holds /WAIT low for three T-states in four, to have the RAM to itself for video.
//! So each cycle is held until the T-state at which it samples /WAIT is the second of a
//! microsecond. That one rule gives every instruction its time on a CPC.

use ayocpc_z80::Bus;

use crate::Micros;
use crate::hardware::Hardware;
use crate::ports::IoCycle;
use crate::traps::AccessKind;

/// Nothing drives the data bus during an interrupt acknowledge.
const FLOATING_BUS: u8 = 0xFF;

/// The first microsecond to start at or after `t_states`.
pub(crate) fn micros(t_states: u64) -> Micros {
    t_states.div_ceil(4)
}

/// With `TRAPS` it also looks out for breakpoints and watchpoints, which otherwise cost nothing.
pub(crate) struct CpuBus<'a, const TRAPS: bool> {
    hardware: &'a mut Hardware,
    /// T-states past the hardware's deadline. Counting up to zero saves a host register.
    overrun: i64,
}

impl<'a, const TRAPS: bool> CpuBus<'a, TRAPS> {
    #[inline(always)]
    pub fn new(hardware: &'a mut Hardware, t_states: u64) -> Self {
        let overrun = t_states.wrapping_sub(hardware.deadline * 4).cast_signed();
        Self { hardware, overrun }
    }

    #[inline(always)]
    pub fn t_states(&self) -> u64 {
        (self.hardware.deadline * 4).wrapping_add_signed(self.overrun)
    }

    /// Lets `action` move the deadline without moving the clock.
    #[inline(always)]
    fn replanning<T>(&mut self, action: impl FnOnce(&mut Hardware) -> T) -> T {
        let t_states = self.t_states();
        let result = action(self.hardware);
        self.overrun = t_states
            .wrapping_sub(self.hardware.deadline * 4)
            .cast_signed();
        result
    }

    #[inline(always)]
    fn wait(&mut self) {
        self.overrun = (self.overrun + 3) & !3;
    }

    /// An I/O cycle samples /WAIT in its third T-state, one later than a memory cycle.
    #[inline(always)]
    fn io_cycle(&mut self) -> IoCycle {
        self.overrun += 1;
        let start = self.t_states() / 4;
        self.wait();
        let end = self.t_states() / 4;
        self.overrun += 3;
        IoCycle { start, end }
    }

    #[inline(always)]
    fn note(&mut self, kind: AccessKind, address: u16, value: u8) {
        if TRAPS && self.hardware.traps.note_access(kind, address, value) {
            self.end_run();
        }
    }
}

impl<const TRAPS: bool> Bus for CpuBus<'_, TRAPS> {
    #[inline(always)]
    fn fetch(&mut self, address: u16) -> u8 {
        self.wait();
        self.overrun += 4;
        self.hardware.memory.read(address)
    }

    /// This changes nothing, but lets the compiler work out an instruction's waits in advance.
    #[inline(always)]
    fn after_opcode(&mut self) {
        self.overrun &= !3;
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.wait();
        self.overrun += 3;
        let value = self.hardware.memory.read(address);
        self.note(AccessKind::Read, address, value);
        value
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        self.wait();
        if self.hardware.watched_pages >> (address >> 10) & 1 != 0 {
            // In each microsecond the CPU has the RAM first, and video fetches after it.
            let now = self.t_states() / 4;
            self.hardware.before_watched_write(now, address, value);
        }
        self.overrun += 3;
        self.hardware.memory.write(address, value);
        self.note(AccessKind::Write, address, value);
    }

    #[inline(always)]
    fn input(&mut self, port: u16) -> u8 {
        let cycle = self.io_cycle();
        let value = self.replanning(|hardware| hardware.input(cycle, port));
        self.note(AccessKind::Input, port, value);
        value
    }

    #[inline(always)]
    fn output(&mut self, port: u16, value: u8) {
        let cycle = self.io_cycle();
        self.replanning(|hardware| hardware.output(cycle, port, value));
        self.note(AccessKind::Output, port, value);
    }

    #[inline(always)]
    fn idle(&mut self, t_states: u8) {
        self.overrun += i64::from(t_states);
    }

    #[inline(always)]
    fn interrupt_line(&self) -> bool {
        self.hardware.interrupts_at(self.t_states())
    }

    /// Two wait states of the CPU's own come before the one in which it samples /WAIT. That is why
    /// an interrupt is a microsecond quicker after an instruction that ends with internal work.
    #[inline(always)]
    fn acknowledge_interrupt(&mut self) -> u8 {
        self.overrun += 2;
        self.wait();
        let now = self.t_states() / 4;
        self.hardware.acknowledge_interrupt(now);
        self.overrun += 4;
        FLOATING_BUS
    }

    #[inline(always)]
    fn run_is_over(&mut self, pc: u16) -> bool {
        let hardware = &mut *self.hardware;
        TRAPS && hardware.traps.note_arrival(pc, &hardware.memory) || self.overrun > -4
    }

    #[inline(always)]
    fn end_run(&mut self) {
        if self.overrun <= -4 {
            let now = self.t_states() / 4;
            self.replanning(|hardware| hardware.deadline = now);
        }
    }

    #[inline(always)]
    fn halt(&mut self, _pc: u16) -> u32 {
        self.wait();
        let fetches = (-self.overrun / 4).max(1);
        self.overrun += fetches * 4;
        fetches as u32
    }
}
