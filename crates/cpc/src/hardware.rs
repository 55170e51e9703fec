//! Everything but the CPU, and how far the CPU may run ahead of it.
//!
//! Only video can disturb the CPU, so only video has a deadline. The other devices catch up when
//! they are addressed.

use crate::Micros;
use crate::config::Config;
use crate::floppy::Fdc;
use crate::memory::Memory;
use crate::peripherals::Peripherals;
use crate::traps::Traps;
use crate::video::{Picture, Video};

/// An instruction that starts before a deadline ends less than this long after it.
const LONGEST_INSTRUCTION: Micros = 8;
const ALL_PAGES: u64 = u64::MAX;

pub(crate) struct Hardware {
    pub memory: Memory,
    pub video: Video,
    pub picture: Picture,
    pub peripherals: Peripherals,
    pub fdc: Option<Fdc>,
    pub traps: Traps,
    /// Step every chip every microsecond and predict nothing: the specification of the fast engine.
    pub stepwise: bool,
    /// When the CPU's run ends.
    pub deadline: Micros,
    /// The 1K pages of the base 64K that video must catch up with before they change.
    video_pages: u64,
    /// The same, as the CPU addresses them.
    pub watched_pages: u64,
}

impl Hardware {
    pub fn new(config: &Config) -> Self {
        let mut peripherals = Peripherals::new();
        peripherals.set_disc_interface(config.has_disc_interface());
        Self {
            memory: Memory::new(config),
            video: Video::new(config.crtc),
            picture: Picture::new(),
            peripherals,
            fdc: config.has_disc_interface().then(Fdc::new),
            traps: Traps::default(),
            stepwise: false,
            deadline: 0,
            video_pages: ALL_PAGES,
            watched_pages: ALL_PAGES,
        }
    }

    pub fn catch_up_video(&mut self, now: Micros) {
        let ram = self.memory.video_ram();
        if self.stepwise {
            self.video.step_to(now, ram, &mut self.picture);
            self.peripherals.step_sound_to(now);
        } else {
            self.video.run_to(now, ram, &mut self.picture);
        }
    }

    /// Brings the deadline forward to suit video, which must have caught up.
    ///
    /// Video says which pages it can fetch only up to its own deadline, and the last instruction
    /// of a run overshoots. So the run stops a little short, and the rest is a run of its own with
    /// every page watched.
    pub fn plan(&mut self, now: Micros) {
        let event = match self.stepwise {
            true => now + 1,
            false => self.video.deadline(),
        };
        if event > now + LONGEST_INSTRUCTION {
            self.deadline = self.deadline.min(event - LONGEST_INSTRUCTION);
            self.video_pages = self.video.watched();
        } else {
            self.deadline = self.deadline.min(event);
            self.video_pages = ALL_PAGES;
        }
        self.watched_pages = self.memory.cpu_pages(self.video_pages);
    }

    pub fn set_ram_config(&mut self, config: u8) {
        self.memory.set_ram_config(config);
        self.watched_pages = self.memory.cpu_pages(self.video_pages);
    }

    #[cold]
    pub fn before_watched_write(&mut self, now: Micros, address: u16, value: u8) {
        if self.memory.read_ram(address) != value {
            self.catch_up_video(now);
        }
    }
}
