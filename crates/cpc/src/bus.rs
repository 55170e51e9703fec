//! The CPU's view of the machine, and its clock.
//!
//! The gate array holds /WAIT low for three T-states in four, to have the RAM to itself for video.
//! So each cycle is held until the T-state at which it samples /WAIT is the second of a
//! microsecond. That one rule gives every instruction its time on a CPC.

use std::hint::cold_path;
use std::marker::PhantomData;

use ayocpc_z80::{Bus, Clock, Cpu};

use crate::hardware::Hardware;
use crate::ports::IoCycle;
use crate::program_counter::{BesideAsic, ProgramCounter};
use crate::time::{Micros, micros};
use crate::traps::AccessKind;

/// Time is kept in two parts. `clock` has the microsecond in which the next cycle can start,
/// counted from the deadline, so it is negative until the run is over. `wait` is the T-states left
/// before that microsecond. The compiler then adds up an opcode's cycles to one constant.
pub(crate) struct CpuBus<'a, Pc> {
    hardware: &'a mut Hardware,
    clock: Clock,
    wait: u8,
    pc: PhantomData<Pc>,
}

/// The bus in two host registers. Between opcodes, `clock` has the microsecond of the opcode's
/// fetch, which leaves no wait. After a run it is as in [`CpuBus`], and `Hardware` holds the wait.
pub(crate) struct PackedBus<'a> {
    hardware: &'a mut Hardware,
    clock: Clock,
}

impl<'a, Pc: ProgramCounter> CpuBus<'a, Pc> {
    #[inline(always)]
    pub fn new(hardware: &'a mut Hardware, t_states: u64) -> Self {
        Self {
            clock: Clock::new(
                micros(t_states)
                    .wrapping_sub(hardware.deadline)
                    .cast_signed(),
            ),
            wait: (t_states.wrapping_neg() % 4) as u8,
            hardware,
            pc: PhantomData,
        }
    }

    #[inline(always)]
    fn t_states(&self) -> u64 {
        self.next_micro() * 4 - u64::from(self.wait)
    }

    /// When the next cycle can start.
    #[inline(always)]
    fn next_micro(&self) -> Micros {
        self.hardware
            .deadline
            .wrapping_add_signed(self.clock.overrun())
    }

    /// Lets `action` move the deadline without moving the clock.
    #[inline(always)]
    fn replanning<T>(&mut self, action: impl FnOnce(&mut Hardware) -> T) -> T {
        let deadline = self.hardware.deadline;
        let result = action(self.hardware);
        self.clock.add(
            deadline.wrapping_sub(self.hardware.deadline).cast_signed(),
            0,
        );
        result
    }

    /// Waits for the next microsecond, spends `t_states` of it, and returns which it was.
    #[inline(always)]
    fn cycle(&mut self, t_states: u8) -> Micros {
        let micro = self.next_micro();
        self.clock.add(1, 0);
        self.wait = 4 - t_states;
        micro
    }

    #[inline(always)]
    fn fetch_cycle(&mut self) -> Micros {
        self.clock.add(0, 1);
        self.cycle(4)
    }

    /// An I/O cycle samples /WAIT in its third T-state, one later than a memory cycle.
    #[inline(always)]
    fn io_cycle(&mut self) -> IoCycle {
        self.idle(1);
        let start = self.next_micro() - Micros::from(self.wait != 0);
        let end = self.cycle(3);
        IoCycle { start, end }
    }

    #[inline(always)]
    fn is_in_asic_page(&self, address: u16) -> bool {
        Pc::ASIC && self.hardware.memory.is_in_asic_page(address)
    }

    #[inline(always)]
    fn leave_on_bus(&mut self, byte: u8) {
        if Pc::ASIC {
            self.hardware.last_of_instruction = byte;
        }
    }

    #[inline(always)]
    fn note(&mut self, kind: AccessKind, address: u16, value: u8) {
        let Hardware { traps, memory, .. } = &mut *self.hardware;
        if Pc::TRAPS && traps.note_access(kind, address, value, memory) {
            self.end_run();
        }
    }
}

impl<'a, Pc: ProgramCounter> Bus for CpuBus<'a, Pc> {
    type Packed = PackedBus<'a>;
    type Pc = Pc;
    type Time = u64;

    #[inline(always)]
    fn time(&self) -> u64 {
        self.t_states()
    }

    #[inline(always)]
    fn cpu(&self) -> &Cpu {
        &self.hardware.cpu
    }

    #[inline(always)]
    fn cpu_mut(&mut self) -> &mut Cpu {
        &mut self.hardware.cpu
    }

    #[inline(always)]
    fn fetches(&self) -> u16 {
        self.clock.fetches()
    }

    #[inline(always)]
    fn pack_after_opcode(self) -> PackedBus<'a> {
        let Self {
            hardware,
            mut clock,
            ..
        } = self;
        clock.add(-1, -1);
        PackedBus { hardware, clock }
    }

    #[inline(always)]
    fn unpack_after_opcode(
        PackedBus {
            hardware,
            mut clock,
        }: PackedBus<'a>,
    ) -> Self {
        clock.add(1, 1);
        Self {
            hardware,
            clock,
            wait: 0,
            pc: PhantomData,
        }
    }

    #[inline(always)]
    fn pack_after_run(self) -> PackedBus<'a> {
        self.hardware.wait = self.wait;
        let (hardware, clock) = (self.hardware, self.clock);
        PackedBus { hardware, clock }
    }

    #[inline(always)]
    fn unpack_after_run(PackedBus { hardware, clock }: PackedBus<'a>) -> Self {
        Self {
            wait: hardware.wait,
            hardware,
            clock,
            pc: PhantomData,
        }
    }

    #[inline(always)]
    fn pc_at(&mut self, address: u16) -> Pc {
        Pc::at(address, &mut self.hardware.memory.space)
    }

    #[inline(always)]
    fn address_of(&self, pc: Pc) -> u16 {
        pc.address(&self.hardware.memory.space)
    }

    #[inline(always)]
    fn pc_moved_by(&mut self, pc: Pc, offset: i8) -> Pc {
        pc.moved_by(offset).unwrap_or_else(|| {
            cold_path();
            self.pc_at(self.address_of(pc).wrapping_add_signed(offset.into()))
        })
    }

    #[inline(always)]
    fn look_ahead(&self, pc: Pc) -> Option<u64> {
        pc.look_ahead(&self.hardware.memory.space)
    }

    #[inline(always)]
    fn pass_nops(&mut self, pc: &mut Pc) {
        const MOST: u32 = 7;
        if let Some(bytes) = self.look_ahead(*pc)
            && self.clock.overrun() <= -i64::from(MOST)
        {
            let nops = (bytes | 1 << (8 * MOST)).trailing_zeros() / 8;
            self.clock.add(nops.into(), nops.into());
            *pc = self.pc_moved_by(*pc, nops as i8);
        }
    }

    #[inline(always)]
    fn next_opcode(&mut self, pc: &mut Pc) -> u8 {
        self.fetch_cycle();
        let [opcode] = pc.take(&self.hardware.memory.space);
        self.leave_on_bus(opcode);
        opcode
    }

    #[inline(always)]
    fn next_operands<const N: usize>(&mut self, pc: &mut Pc) -> [u8; N] {
        let address = self.address_of(*pc);
        let operands = pc.take(&self.hardware.memory.space);
        for (offset, value) in operands.into_iter().enumerate() {
            self.cycle(3);
            self.leave_on_bus(value);
            self.note(AccessKind::Read, address.wrapping_add(offset as u16), value);
        }
        operands
    }

    #[inline(always)]
    fn fetch(&mut self, address: u16) -> u8 {
        self.fetch_cycle();
        self.hardware.memory.read(address)
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        let now = self.cycle(3);
        let value = if self.is_in_asic_page(address) {
            cold_path();
            self.hardware.read_asic_page(now, address)
        } else {
            self.hardware.memory.read(address)
        };
        self.note(AccessKind::Read, address, value);
        value
    }

    #[inline(always)]
    fn read_word(&mut self, address: u16) -> u16 {
        if Pc::TRAPS
            || self.is_in_asic_page(address)
            || self.is_in_asic_page(address.wrapping_add(1))
        {
            return u16::from_le_bytes([self.read(address), self.read(address.wrapping_add(1))]);
        }
        self.cycle(3);
        self.cycle(3);
        self.hardware.memory.space.read_word(address)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        // In each microsecond the CPU has the RAM first, and video fetches after it.
        let now = self.cycle(3);
        if self.is_in_asic_page(address) {
            cold_path();
            self.replanning(|hardware| hardware.write_asic_page(now, address, value));
            return self.note(AccessKind::Write, address, value);
        }
        if self.hardware.watch.includes(address) {
            let Hardware {
                journal,
                memory,
                watch,
                ..
            } = &mut *self.hardware;
            let old = memory.space.read_beneath(address);
            journal.note_memory(now, watch.base_address(address), old, value);
        }
        self.note(AccessKind::Write, address, value);
        self.hardware.memory.space.write(address, value);
    }

    #[inline(always)]
    fn push_word(&mut self, address: u16, word: u16) {
        if Pc::TRAPS
            || self.hardware.watch.includes_quarter_of(address)
            || self.is_in_asic_page(address)
        {
            cold_path();
        } else if self.hardware.memory.space.write_word(address, word) {
            self.cycle(3);
            self.cycle(3);
            return;
        }
        self.write(address.wrapping_add(1), (word >> 8) as u8);
        self.write(address, word as u8);
    }

    #[inline(always)]
    fn input(&mut self, port: u16, last_of_instruction: u8) -> u8 {
        let cycle = self.io_cycle();
        let value = self.replanning(|hardware| hardware.input(cycle, port, last_of_instruction));
        self.note(AccessKind::Input, port, value);
        value
    }

    #[inline(always)]
    fn output(&mut self, port: u16, value: u8) -> bool {
        let cycle = self.io_cycle();
        if !Pc::ASIC && self.hardware.output_quickly(cycle, port, value) {
            return false;
        }
        cold_path();
        self.replanning(|hardware| hardware.output(cycle, port, value));
        self.note(AccessKind::Output, port, value);
        true
    }

    #[inline(always)]
    fn idle(&mut self, t_states: u8) {
        self.clock.add(i64::from((t_states + 3 - self.wait) / 4), 0);
        self.wait = self.wait.wrapping_sub(t_states) % 4;
    }

    #[inline(always)]
    fn note_jump(&mut self, from: u16, to: u16) {
        if self
            .hardware
            .traps
            .note_jump(from, to, &self.hardware.memory)
        {
            self.end_run();
        }
    }

    #[inline(always)]
    fn interrupt_line(&self) -> bool {
        self.hardware.interrupts_at(self.t_states())
    }

    /// Two wait states of the CPU's own come before the one in which it samples /WAIT. That is why
    /// an interrupt is a microsecond quicker after an instruction that ends with internal work.
    #[inline(always)]
    fn acknowledge_interrupt(&mut self, pc: u16) -> u8 {
        let after_short_cycle = self.wait == 1;
        self.idle(2);
        let now = self.fetch_cycle();
        self.replanning(|hardware| hardware.acknowledge_interrupt(now, pc, after_short_cycle))
    }

    #[inline(always)]
    fn run_is_over(&mut self, pc: Pc) -> bool {
        let Hardware { traps, memory, .. } = &*self.hardware;
        let hands_over = match Pc::TRAPS {
            true if traps.any() => traps.stops_at(self.address_of(pc), memory),
            true => !(BesideAsic::TRAPS && memory.has_asic_page()),
            false => pc.needs_care(),
        };
        self.clock.is_up() || hands_over
    }

    #[inline(always)]
    fn run_is_over_after_branch(&mut self, pc: Pc) -> bool {
        let heads = &self.hardware.heads;
        !Pc::TRAPS && heads.is_due(self.address_of(pc), self.next_micro()) || self.run_is_over(pc)
    }

    #[inline(always)]
    fn note_use_of_r(&mut self) {
        if let Some(turn) = &mut self.hardware.turn {
            turn.limit_to(0);
        }
    }

    #[inline(always)]
    fn end_run(&mut self) {
        let now = self.next_micro();
        self.replanning(|hardware| hardware.deadline = hardware.deadline.min(now));
    }

    #[inline(always)]
    fn halt(&mut self, _pc: u16) {
        let fetches = (-self.clock.overrun()).max(1);
        self.clock.add(fetches, fetches);
        self.wait = 0;
    }
}
