//! The machine as its operator sees it, and the scheduler.

use ayocpc_z80::{Cpu, LONGEST_RUN};

use crate::asic::Asic;
use crate::config::{Config, ConfigError};
use crate::floppy::Fdc;
use crate::hardware::Hardware;
use crate::memory::{Memory, Paging};
use crate::peripherals::Peripherals;
use crate::plus::Plus;
use crate::state::State;
use crate::time::{Micros, micros};
use crate::traps::{Stop, Traps};
use crate::video::{Picture, Video};

/// Between runs, video has caught up with the CPU.
pub struct Machine {
    config: Config,
    t_states: u64,
    hardware: Box<Hardware>,
    sound_wanted: bool,
    /// One run can end for several reasons. Those not yet returned wait here for the next calls.
    unreported: Vec<Stop>,
}

impl Machine {
    pub fn new(config: Config) -> Result<Self, ConfigError> {
        config.check()?;
        Ok(Self {
            hardware: Box::new(Hardware::new(&config)),
            config,
            t_states: 0,
            sound_wanted: true,
            unreported: Vec::new(),
        })
    }

    pub fn from_state(state: &State) -> Result<Self, ConfigError> {
        let mut machine = Self::new(state.config.clone())?;
        machine.restore(state)?;
        Ok(machine)
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    /// Pulls /RESET low. RAM and the media stay as they are.
    pub fn reset(&mut self) {
        let now = self.now();
        self.hardware.cpu = Cpu::new();
        self.hardware.memory.set_paging(Paging::AT_RESET);
        self.hardware.video.reset();
        if let Some(plus) = &mut self.hardware.plus {
            *plus = Plus::with(plus.asic.after_reset());
        }
        self.hardware.peripherals.reset(now);
        if let Some(fdc) = &mut self.hardware.fdc {
            fdc.reset(now);
        }
    }

    /// When the next instruction starts.
    pub fn now(&self) -> Micros {
        micros(self.t_states)
    }

    /// Runs to the first instruction boundary at or after `limit`, unless the picture is whole or
    /// a trap springs before that. `run(now() + 1)` is a single step.
    pub fn run(&mut self, limit: Micros) -> Stop {
        // A Plus keeps its forecast from one run of the CPU to the next, but anything may have been
        // changed since the last call.
        if let Some(plus) = &mut self.hardware.plus {
            (plus.steady, self.hardware.forecast.deadline) = (None, 0);
        }
        loop {
            let is_time = self.now() >= limit;
            if let Some(stop) = self.unreported.pop().or(is_time.then_some(Stop::Time)) {
                self.hardware.picture.finish();
                return stop;
            }
            let frames = self.hardware.video.frames();
            self.run_to_next_event(limit);
            if self.hardware.video.frames() != frames {
                self.unreported.insert(0, Stop::Frame);
            }
        }
    }

    fn run_to_next_event(&mut self, limit: Micros) {
        let hardware = &mut *self.hardware;
        let trapping = hardware.traps.any();
        let mut limit = limit.min(micros(self.t_states + LONGEST_RUN));
        if hardware.heads.next_survey > micros(self.t_states) {
            limit = limit.min(hardware.heads.next_survey);
        }
        hardware.plan_run(self.t_states, limit);
        self.t_states = hardware.run_to_deadline(self.t_states);
        hardware.catch_up_video(micros(self.t_states));
        if trapping
            && self.is_about_to_execute()
            && (self.hardware.traps).stops_at(self.hardware.cpu.pc, &self.hardware.memory)
        {
            self.unreported.push(Stop::Breakpoint);
        }
        self.unreported.extend(self.hardware.traps.take_sprung());
    }

    /// Whether the next step is the instruction at PC, not an interrupt or more of a HALT.
    pub fn is_about_to_execute(&self) -> bool {
        !(self.is_about_to_be_interrupted()
            || self.hardware.cpu.halted
            || self.hardware.cpu.prefix.is_some())
    }

    pub fn is_about_to_be_interrupted(&self) -> bool {
        self.hardware.interrupts_at(self.t_states) && self.hardware.cpu.accepts_interrupt()
            || self.hardware.cpu.nmi_pending
    }

    /// Runs to `limit` whatever else happens.
    pub fn run_until(&mut self, limit: Micros) {
        while self.run(limit) != Stop::Time {}
    }

    /// Runs until the picture is next whole, whatever else happens.
    pub fn run_frame(&mut self) {
        while self.run(Micros::MAX) != Stop::Frame {}
    }

    /// Makes the discs show all that has been written by now.
    pub fn catch_up_discs(&mut self) {
        let now = self.now();
        if let Some(fdc) = &mut self.hardware.fdc {
            fdc.run_to(now);
        }
    }

    pub fn state(&self) -> State {
        State {
            config: self.config.clone(),
            t_states: self.t_states,
            cpu: self.hardware.cpu.clone(),
            ram: self.ram().to_vec(),
            paging: self.paging(),
            video: self.hardware.video.clone(),
            peripherals: self.hardware.peripherals.clone(),
            fdc: self.hardware.fdc.clone(),
            asic: self.asic().cloned().map(Box::new),
        }
    }

    /// Becomes the machine in `state`, of whatever model. Traps and output settings stay.
    pub fn restore(&mut self, state: &State) -> Result<(), ConfigError> {
        state.check()?;
        let hardware = &mut *self.hardware;
        if self.config != state.config {
            self.config = state.config.clone();
            hardware.memory = Memory::new(&self.config);
            // A Plus and a CPC paint from different palettes.
            hardware.picture.set_tube(hardware.picture.tube());
        }
        self.t_states = state.t_states;
        hardware.cpu = state.cpu.clone();
        self.unreported.clear();
        hardware.heads.wake(micros(self.t_states));
        hardware.memory.ram_mut().copy_from_slice(&state.ram);
        hardware.memory.set_paging(state.paging);
        hardware.video = state.video.clone();
        hardware.picture.invalidate();
        hardware.peripherals = state.peripherals.clone();
        hardware.peripherals.set_sound_wanted(self.sound_wanted);
        hardware.fdc = state.fdc.clone();
        hardware.plus = state.asic.as_deref().cloned().map(Plus::with);
        Ok(())
    }

    /// Changes to the engine that steps every chip every microsecond, or back.
    pub fn set_stepwise(&mut self, stepwise: bool) {
        self.hardware.stepwise = stepwise;
    }

    /// How much of its time the CPU has spent in loops that were passed without being run.
    pub fn time_passed_waiting(&self) -> Micros {
        self.hardware.heads.passed
    }

    /// Without sound the machine goes through the same states, and reports no levels.
    pub fn set_sound_wanted(&mut self, wanted: bool) {
        self.sound_wanted = wanted;
        self.hardware.peripherals.set_sound_wanted(wanted);
    }

    pub fn pixels(&self) -> &[u32] {
        self.hardware.picture.pixels()
    }

    pub fn picture(&self) -> &Picture {
        &self.hardware.picture
    }

    pub fn picture_mut(&mut self) -> &mut Picture {
        &mut self.hardware.picture
    }

    pub fn registers(&self) -> &Cpu {
        &self.hardware.cpu
    }

    pub fn registers_mut(&mut self) -> &mut Cpu {
        &mut self.hardware.cpu
    }

    /// What the CPU would read, ROMs included.
    pub fn read(&self, address: u16) -> u8 {
        let memory = &self.hardware.memory;
        match self.asic().filter(|_| memory.is_in_asic_page(address)) {
            Some(asic) => asic.read(address).unwrap_or(0xFF),
            None => memory.read(address),
        }
    }

    pub fn is_rom(&self, address: u16) -> bool {
        self.hardware.memory.is_rom(address)
    }

    /// Which 16K of [`Machine::ram`] the CPU has at an address, under any ROM.
    pub fn ram_page(&self, address: u16) -> u16 {
        self.hardware.memory.ram_page(address)
    }

    /// RAM as the CPU has it banked, under any ROM.
    pub fn peek(&self, address: u16) -> u8 {
        self.hardware.memory.space.read_beneath(address)
    }

    pub fn peek_word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.peek(address), self.peek(address.wrapping_add(1))])
    }

    pub fn poke(&mut self, address: u16, value: u8) {
        self.hardware.memory.space.write(address, value);
    }

    /// Wraps round at the top of memory.
    pub fn poke_bytes(&mut self, address: u16, bytes: &[u8]) {
        for (offset, &byte) in (0..=u16::MAX).zip(bytes) {
            self.poke(address.wrapping_add(offset), byte);
        }
    }

    /// The base 64K, then any further banks.
    pub fn ram(&self) -> &[u8] {
        self.hardware.memory.ram()
    }

    pub fn ram_mut(&mut self) -> &mut [u8] {
        self.hardware.memory.ram_mut()
    }

    pub fn paging(&self) -> Paging {
        self.hardware.memory.paging()
    }

    pub fn set_paging(&mut self, paging: Paging) {
        self.hardware.memory.set_paging(paging);
    }

    pub fn video(&self) -> &Video {
        &self.hardware.video
    }

    pub fn video_mut(&mut self) -> &mut Video {
        &mut self.hardware.video
    }

    pub fn peripherals(&self) -> &Peripherals {
        &self.hardware.peripherals
    }

    pub fn peripherals_mut(&mut self) -> &mut Peripherals {
        &mut self.hardware.peripherals
    }

    /// `None` unless it is a Plus.
    pub fn asic(&self) -> Option<&Asic> {
        Some(&self.hardware.plus.as_ref()?.asic)
    }

    pub fn asic_mut(&mut self) -> Option<&mut Asic> {
        Some(&mut self.hardware.plus.as_mut()?.asic)
    }

    /// Loads the ASIC of a Plus, from a snapshot's chunk or else from the gate array's inks. The
    /// video's registers must have been loaded.
    pub(crate) fn load_asic(&mut self, chunk: Option<&[u8]>) {
        let (asic, low_bank) = chunk.map_or((Asic::new(), 0), Asic::from_chunk);
        self.hardware.memory.set_low_bank(low_bank);
        self.hardware.plus = Some(Plus::with(asic));
        self.hardware.plus_video().follow_registers(chunk.is_none());
    }

    /// Whether /INT is low.
    pub fn interrupt_requested(&self) -> bool {
        self.hardware.interrupt_rose_at().is_some()
    }

    /// Whether a program has tried to unlock an ASIC that is not there, since the last call.
    pub fn take_call_for_asic(&mut self) -> bool {
        std::mem::take(&mut self.hardware.knocks.heard_key)
    }

    /// `None` without a disc interface.
    pub fn fdc(&self) -> Option<&Fdc> {
        self.hardware.fdc.as_ref()
    }

    pub fn fdc_mut(&mut self) -> Option<&mut Fdc> {
        self.hardware.fdc.as_mut()
    }

    pub fn traps(&self) -> &Traps {
        &self.hardware.traps
    }

    pub fn traps_mut(&mut self) -> &mut Traps {
        &mut self.hardware.traps
    }
}
