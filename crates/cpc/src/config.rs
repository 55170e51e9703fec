//! What a machine is built from.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteArray;

use crate::video::CrtcType;

pub const ROM_SIZE: usize = 0x4000;
pub(crate) const MAX_RAM_KB: u16 = 576;
pub(crate) const MAX_UPPER_ROMS: usize = 64;
const DISC_ROM_SLOT: u8 = 7;

/// A model of CPC.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Model {
    /// 64K, a tape deck and BASIC 1.0.
    Cpc464,
    /// 64K, a disc drive and BASIC 1.1.
    Cpc664,
    /// 128K, a disc drive and BASIC 1.1.
    #[default]
    Cpc6128,
}

impl Model {
    /// The RAM that it was sold with.
    #[doc(hidden)]
    pub fn ram_kb(self) -> u16 {
        match self {
            Self::Cpc464 | Self::Cpc664 => 64,
            Self::Cpc6128 => 128,
        }
    }
}

impl fmt::Display for Model {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Cpc464 => "464",
            Self::Cpc664 => "664",
            Self::Cpc6128 => "6128",
        })
    }
}

impl FromStr for Model {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name {
            "464" => Ok(Self::Cpc464),
            "664" => Ok(Self::Cpc664),
            "6128" => Ok(Self::Cpc6128),
            _ => Err("the models are 464, 664 and 6128"),
        }
    }
}

/// 16K, cheap to clone.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rom(Arc<ByteArray<ROM_SIZE>>);

impl Rom {
    pub fn new(bytes: &[u8; ROM_SIZE]) -> Self {
        Self(Arc::new(ByteArray::new(*bytes)))
    }

    pub fn bytes(&self) -> &[u8; ROM_SIZE] {
        &self.0
    }
}

impl fmt::Debug for Rom {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Rom")
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roms {
    pub lower: Rom,
    /// By slot. Slot 0 answers for every empty one, and slot 7 comes with a disc interface.
    pub upper: BTreeMap<u8, Rom>,
}

impl Roms {
    pub fn of_firmware(os: Rom, basic: Rom, dos: Option<Rom>) -> Self {
        let upper = [(0, basic)]
            .into_iter()
            .chain(dos.map(|dos| (DISC_ROM_SLOT, dos)));
        Self {
            lower: os,
            upper: upper.collect(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Config {
    pub model: Model,
    pub crtc: CrtcType,
    pub ram_kb: u16,
    pub roms: Roms,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ConfigError {
    #[error("{0}K of RAM is not a multiple of 64K from 64K to {MAX_RAM_KB}K")]
    RamSize(usize),
    #[error("a machine has a ROM in slot 0, and at most {MAX_UPPER_ROMS} upper ROMs")]
    RomCount,
    #[error("the machine's clock is out of range")]
    Clock,
}

impl Config {
    /// The model as it was sold, with a type 0 CRTC.
    pub fn new(model: Model, roms: Roms) -> Self {
        Self {
            model,
            crtc: CrtcType::default(),
            ram_kb: model.ram_kb(),
            roms,
        }
    }

    pub fn has_disc_interface(&self) -> bool {
        self.model != Model::Cpc464 || self.roms.upper.contains_key(&DISC_ROM_SLOT)
    }

    pub(crate) fn check(&self) -> Result<(), ConfigError> {
        if !(64..=MAX_RAM_KB).contains(&self.ram_kb) || !self.ram_kb.is_multiple_of(64) {
            return Err(ConfigError::RamSize(self.ram_kb.into()));
        }
        if !self.roms.upper.contains_key(&0) || self.roms.upper.len() > MAX_UPPER_ROMS {
            return Err(ConfigError::RomCount);
        }
        Ok(())
    }
}
