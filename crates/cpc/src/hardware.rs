//! Everything but the CPU, and how far the CPU may run ahead of it.
//!
//! Only video can disturb the CPU, so only video has a deadline. The other devices catch up when
//! they are addressed.

use crate::Micros;
use crate::config::Config;
use crate::floppy::Fdc;
use crate::journal::Journal;
use crate::memory::Memory;
use crate::peripherals::Peripherals;
use crate::traps::Traps;
use crate::video::{CrtcType, Picture, Video};

const ALL_PAGES: u64 = u64::MAX;

/// What every opcode touches comes first, where the host addresses it in fewer bytes.
#[repr(C)]
pub(crate) struct Hardware {
    /// T-states into the CPU's current microsecond. It is here because the bus has no word to spare.
    pub phase: u8,
    /// The quarters of the CPU's address space that lie over `video_pages`.
    pub watched_quarters: [bool; 4],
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
    /// How long video's forecast holds.
    pub video_deadline: Micros,
    /// The 1K pages of the base 64K that video must catch up with before they change.
    video_pages: u64,
    pub journal: Journal,
}

impl Hardware {
    pub fn new(config: &Config) -> Self {
        let mut peripherals = Peripherals::new();
        peripherals.set_disc_interface(config.has_disc_interface());
        peripherals.set_asic(config.crtc == CrtcType::Type3);
        Self {
            memory: Memory::new(config),
            video: Video::new(config.crtc),
            picture: Picture::new(),
            peripherals,
            fdc: config.has_disc_interface().then(Fdc::new),
            traps: Traps::default(),
            stepwise: false,
            deadline: 0,
            video_deadline: 0,
            video_pages: ALL_PAGES,
            watched_quarters: [true; 4],
            journal: Journal::new(),
            phase: 0,
        }
    }

    pub fn catch_up_video(&mut self, now: Micros) {
        self.replay_writes(now);
        let ram = self.memory.video_ram();
        if self.stepwise {
            self.video.step_to(now, ram, &mut self.picture);
            self.peripherals.step_sound_to(now);
        } else {
            self.video.run_to(now, ram, &mut self.picture);
        }
    }

    /// Brings the deadline forward to suit video, which must have caught up.
    pub fn plan(&mut self, now: Micros) {
        (self.video_deadline, self.video_pages) = match self.stepwise {
            true => (now, ALL_PAGES),
            false => self.video.forecast(),
        };
        self.watched_quarters = self.memory.quarters_over(self.video_pages);
        // The CPU may have just missed a new interrupt, and must look again after one instruction.
        let stop = match self.video.interrupt_rose_at() {
            Some(rise) if rise + 1 >= now => now + 1,
            _ => self.video_deadline.max(now + 1),
        };
        self.deadline = self.deadline.min(stop);
    }

    /// Adds what a new start address may show to the pages that are watched.
    #[inline]
    pub fn watch_moved_screen(&mut self) {
        let pages = self.video_pages | self.video.pages_until(self.video_deadline);
        if std::mem::replace(&mut self.video_pages, pages) != pages {
            self.watched_quarters = self.memory.quarters_over(pages);
        }
    }

    /// Whether an instruction that ends at `t_states` finds /INT low. The CPU looks as its last
    /// T-state begins. /INT falls just before the third T-state of a microsecond, or from an ASIC
    /// the second.
    #[inline]
    pub fn interrupts_at(&self, t_states: u64) -> bool {
        let rise = self.video.interrupt_rose_at();
        let lead = u64::from(self.video.crtc_type().is_asic());
        rise.is_some_and(|rise| t_states + lead > rise * 4 + 2)
    }

    pub fn set_ram_config(&mut self, now: Micros, config: u8) {
        self.replay_writes(now);
        self.memory.set_ram_config(config);
        self.watched_quarters = self.memory.quarters_over(self.video_pages);
    }

    /// Lets video fetch the old value of each byte in the journal for as long as it should have.
    #[inline]
    fn replay_writes(&mut self, now: Micros) {
        if self.journal.is_empty() {
            return;
        }
        let writes = self.journal.take();
        for write in writes.iter_mut().rev() {
            let new = self.memory.store.read_beneath(write.address);
            self.memory.store.write(write.address, write.other_value);
            write.other_value = new;
        }
        for write in writes {
            let (time, ram) = (write.time_near(now), self.memory.video_ram());
            if self.stepwise {
                self.video.step_to(time, ram, &mut self.picture);
            } else if self.memory.store.read_beneath(write.address) != write.other_value
                && (time > self.video_deadline || self.video.may_fetch_before(time, write.address))
            {
                self.video.run_to(time, ram, &mut self.picture);
            }
            self.memory.store.write(write.address, write.other_value);
        }
    }
}
