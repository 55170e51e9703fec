//! A machine at one instant.

use ayocpc_media::{Disc, Tape};
use ayocpc_z80::Cpu;
use serde::{Deserialize, Serialize};

use crate::asic::Asic;
use crate::config::{Config, ConfigError};
use crate::floppy::Fdc;
use crate::memory::Paging;
use crate::peripherals::Peripherals;
use crate::time::{Micros, micros};
use crate::video::Video;

/// Far beyond any real run, and far enough below the end of a `u64` for any sum of times.
const LAST_T_STATE: u64 = 1 << 56;

/// The whole machine, with its ROMs and media. The picture is not in it: the next frame redraws it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub(crate) config: Config,
    pub(crate) t_states: u64,
    pub(crate) cpu: Cpu,
    /// The base 64K, then any further banks.
    #[serde(with = "serde_bytes")]
    pub ram: Vec<u8>,
    pub(crate) paging: Paging,
    pub(crate) video: Video,
    pub(crate) peripherals: Peripherals,
    pub(crate) fdc: Option<Fdc>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) asic: Option<Box<Asic>>,
}

/// What is in the drives and the deck.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Media {
    discs: [Option<Disc>; 2],
    tape: Option<Tape>,
}

impl State {
    /// Exchanges the media without the machine noticing, so that they can be stored apart.
    pub fn swap_media(&mut self, mut media: Media) -> Media {
        if let Some(fdc) = &mut self.fdc {
            for (drive, disc) in (0..).zip(&mut media.discs) {
                fdc.drive_mut(drive).swap_disc(disc);
            }
        }
        self.peripherals.deck_mut().swap_tape(&mut media.tape);
        media
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    pub fn now(&self) -> Micros {
        micros(self.t_states)
    }

    pub fn check(&self) -> Result<(), ConfigError> {
        self.config.check()?;
        if self.ram.len() != usize::from(self.config.ram_kb) * 1024 {
            return Err(ConfigError::RamSize(self.ram.len() / 1024));
        }
        if self.t_states > LAST_T_STATE
            || self.video.time() != self.now()
            || (self.asic.as_ref()).is_some_and(|asic| !asic.keeps_time_with(self.now()))
        {
            return Err(ConfigError::Clock);
        }
        let is_plus = self.config.model.is_plus();
        if self.asic.is_some() != is_plus || (is_plus && self.video.crtc_type() != self.config.crtc)
        {
            return Err(ConfigError::Plus);
        }
        Ok(())
    }
}
