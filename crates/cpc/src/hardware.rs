//! All the chips, and how far the CPU may run ahead of the others.
//!
//! Only video can disturb the CPU, so only video has a deadline. The other devices catch up when
//! they are addressed.

use ayocpc_z80::Cpu;

use crate::asic::lock::Knocks;
use crate::config::Config;
use crate::floppy::Fdc;
use crate::journal::Journal;
use crate::memory::Memory;
use crate::peripherals::Peripherals;
use crate::plus::Plus;
use crate::time::{Micros, micros};
use crate::traps::Traps;
use crate::video::{CrtcType, Forecast, Picture, Slices, Video};
use crate::waiting::heads::Heads;
use crate::waiting::turn::Turn;
use crate::watch::Watch;

/// The fields that every opcode touches come first, since small offsets make shorter host code.
#[repr(C)]
pub(crate) struct Hardware {
    pub cpu: Cpu,
    /// T-states from the end of the CPU's last run to the next microsecond. It is here because the
    /// packed bus has no word to spare.
    pub wait: u8,
    /// It is not a Plus, nor stepping, nor in a turn, so the usual ports can take short cuts.
    pub is_ordinary: bool,
    /// When the CPU's run ends.
    pub deadline: Micros,
    pub watch: Watch,
    pub memory: Memory,
    pub heads: Heads,
    /// The turn of a loop that is being tried, until it does something that cannot be repeated.
    pub turn: Option<Turn>,
    pub video: Video,
    pub picture: Picture,
    pub peripherals: Peripherals,
    pub fdc: Option<Fdc>,
    pub traps: Traps,
    /// Step every chip every microsecond and predict nothing: the specification of the fast engine.
    pub stepwise: bool,
    pub forecast: Forecast,
    /// A run that has been stopped early, to go on without a new forecast.
    pub interruption: Option<Interruption>,
    pub plus: Option<Box<Plus>>,
    /// The last byte of the present instruction, while the page of a Plus's registers is there.
    pub last_of_instruction: u8,
    pub knocks: Knocks,
    pub journal: Journal,
}

pub(crate) struct Interruption {
    pub deadline: Micros,
    /// For so many microseconds the CPU is kept waiting.
    pub hold: u8,
}

impl Hardware {
    pub fn new(config: &Config) -> Self {
        let mut peripherals = Peripherals::new();
        peripherals.set_disc_interface(config.has_disc_interface());
        peripherals.set_asic(config.crtc == CrtcType::Type3);
        peripherals.set_model(config.model);
        peripherals.fit(&config.add_ons);
        Self {
            cpu: Cpu::new(),
            heads: Heads::new(),
            turn: None,
            interruption: None,
            plus: config.model.is_plus().then(Plus::new),
            last_of_instruction: 0,
            knocks: Knocks::default(),
            memory: Memory::new(config),
            video: Video::new(config.crtc),
            picture: Picture::new(),
            peripherals,
            fdc: config.has_disc_interface().then(Fdc::new),
            traps: Traps::default(),
            stepwise: false,
            deadline: 0,
            forecast: Forecast::blind(0),
            watch: Watch::default(),
            journal: Journal::new(),
            wait: 0,
            is_ordinary: false,
        }
    }

    /// Stops noting a turn, and leaves in the journal only what video needs.
    #[inline(always)]
    pub fn end_turn(&mut self) {
        if self.turn.is_some() {
            self.put_watch_back();
        }
    }

    #[inline(never)]
    fn put_watch_back(&mut self) {
        if let Some(Turn {
            journal_start,
            watch,
            ..
        }) = self.turn.take()
        {
            let place = |address| watch.includes(address).then(|| watch.base_address(address));
            self.journal.refile(journal_start, place);
            self.watch = watch;
        }
    }

    pub fn catch_up_video(&mut self, now: Micros) {
        self.end_turn();
        if self.plus.is_some() {
            self.catch_up_plus(now);
        } else {
            let (writes, ram) = (self.journal.take(), self.memory.video_ram_mut());
            match self.stepwise {
                true => self.video.step_through(writes, now, ram, &mut self.picture),
                false => self
                    .video
                    .replay(writes, now, &self.forecast, ram, &mut self.picture),
            }
        }
        if self.stepwise {
            // The same port access may yet reach the 8255, a microsecond before an ASIC.
            self.peripherals.step_sound_to(now.saturating_sub(1));
        }
    }

    /// Stops the CPU after its present instruction, and has it go on again `hold` microseconds later.
    pub fn interrupt_run(&mut self, now: Micros, hold: u8) {
        self.end_turn();
        let deadline = self.deadline;
        self.deadline = deadline.min(now);
        (self
            .interruption
            .get_or_insert(Interruption { deadline, hold }))
        .hold = hold;
    }

    /// The microsecond in which /INT fell, while it is low.
    #[inline]
    pub fn interrupt_rose_at(&self) -> Option<Micros> {
        match &self.plus {
            None => self.video.interrupt_rose_at(),
            Some(plus) => plus.asic.interrupts.request,
        }
    }

    /// Sets the deadline for a run from `t_states` to `limit` at most. Video must have caught up.
    pub fn plan_run(&mut self, t_states: u64, limit: Micros) {
        self.deadline = limit;
        let missed_interrupt = self.interrupt_rose_at().is_some() && !self.interrupts_at(t_states);
        let now = micros(t_states);
        match self.plus.is_some() && !self.stepwise && now < self.forecast.deadline {
            true => self.stop_in_time(now, missed_interrupt),
            false => self.plan(now, missed_interrupt),
        }
    }

    /// Brings the deadline forward, after a write at `now` that changed video's timing.
    pub fn replan(&mut self, now: Micros) {
        self.plan(now, self.has_just_interrupted(now));
    }

    pub fn has_just_interrupted(&self, now: Micros) -> bool {
        self.interrupt_rose_at().is_some_and(|rise| rise + 1 >= now)
    }

    fn plan(&mut self, now: Micros, missed_interrupt: bool) {
        self.forecast = match self.stepwise {
            true => Forecast::blind(now),
            false => self.video.forecast(),
        };
        if self.plus.is_some() {
            self.forecast.slices = Slices::ALL;
            self.extend_forecast_for_plus();
        }
        self.watch_video_banks();
        self.stop_in_time(now, missed_interrupt);
    }

    /// A CPU that has just missed a new interrupt must look again after one instruction.
    #[inline]
    pub fn stop_in_time(&mut self, now: Micros, missed_interrupt: bool) {
        let mut stop = if missed_interrupt {
            now
        } else {
            self.forecast.deadline
        };
        if self.plus.is_some() {
            stop = stop.min(self.deadline_of_asic());
            if let Some(Interruption { deadline, .. }) = &mut self.interruption {
                *deadline = stop.min(*deadline);
            }
        }
        self.deadline = self.deadline.min(stop.max(now + 1));
    }

    /// Has the CPU's writes noted wherever video may fetch them.
    #[inline(never)]
    pub fn watch_video_banks(&mut self) {
        self.end_turn();
        self.watch = Watch::new(&self.memory, &self.forecast);
    }

    /// Whether an instruction that ends at `t_states` finds /INT low. The CPU looks as its last
    /// T-state begins. /INT falls just before the third T-state of a microsecond, or from an ASIC
    /// the second.
    #[inline]
    pub fn interrupts_at(&self, t_states: u64) -> bool {
        let rise = self.interrupt_rose_at();
        let lead = u64::from(self.video.crtc_type().is_asic());
        rise.is_some_and(|rise| t_states + lead > rise * 4 + 2)
    }
}
