//! What a machine is built from.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteArray;

use crate::add_on::AddOn;
use crate::video::CrtcType;

pub const ROM_SIZE: usize = 0x4000;
pub(crate) const MAX_RAM_KB: u16 = 4160;
pub(crate) const MAX_UPPER_ROMS: usize = 64;
pub const DISC_ROM_SLOT: u8 = 7;
/// On a Plus, the cartridge's pages answer for the slots from this one on.
pub(crate) const CARTRIDGE_SLOT: u8 = 128;
const MAX_PAGES: usize = 32;
const BASIC_PAGE: usize = 1;
const DISC_PAGE: usize = 3;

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
    /// The Plus with 64K and a tape deck.
    Cpc464Plus,
    /// The Plus with 128K and a disc drive.
    Cpc6128Plus,
    /// The games console of the Plus range, with 64K.
    Gx4000,
}

impl Model {
    #[doc(hidden)]
    pub const ALL: [Self; 6] = [
        Self::Cpc464,
        Self::Cpc664,
        Self::Cpc6128,
        Self::Cpc464Plus,
        Self::Cpc6128Plus,
        Self::Gx4000,
    ];

    /// The RAM that it was sold with.
    #[doc(hidden)]
    pub fn ram_kb(self) -> u16 {
        match self {
            Self::Cpc6128 | Self::Cpc6128Plus => 128,
            _ => 64,
        }
    }

    /// Whether it has the ASIC, and takes its ROMs from a cartridge.
    #[doc(hidden)]
    pub fn is_plus(self) -> bool {
        matches!(self, Self::Cpc464Plus | Self::Cpc6128Plus | Self::Gx4000)
    }

    /// Whether it was sold with a disc drive.
    #[doc(hidden)]
    pub fn has_drive(self) -> bool {
        matches!(self, Self::Cpc664 | Self::Cpc6128 | Self::Cpc6128Plus)
    }

    /// As it was sold.
    #[doc(hidden)]
    pub fn title(self) -> &'static str {
        match self {
            Self::Cpc464 => "CPC 464",
            Self::Cpc664 => "CPC 664",
            Self::Cpc6128 => "CPC 6128",
            Self::Cpc464Plus => "464 Plus",
            Self::Cpc6128Plus => "6128 Plus",
            Self::Gx4000 => "GX4000",
        }
    }

    /// As `--model` spells it.
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        match self {
            Self::Cpc464 => "464",
            Self::Cpc664 => "664",
            Self::Cpc6128 => "6128",
            Self::Cpc464Plus => "464plus",
            Self::Cpc6128Plus => "6128plus",
            Self::Gx4000 => "gx4000",
        }
    }
}

impl fmt::Display for Model {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Model {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        (Self::ALL.into_iter())
            .find(|model| model.name().eq_ignore_ascii_case(name))
            .ok_or("the models are 464, 664, 6128, 464plus, 6128plus and gx4000")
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

    /// Those of a Plus with these pages in its slot. A cartridge ignores the address lines that it
    /// has no need of, so its pages repeat.
    pub fn of_cartridge(pages: &[Rom], model: Model) -> Self {
        let count = pages.len().next_power_of_two().min(MAX_PAGES);
        let blank = Rom::new(&[0; ROM_SIZE]);
        let page = |number: usize| pages.get(number % count).unwrap_or(&blank).clone();
        let dos = (model != Model::Gx4000).then(|| page(DISC_PAGE));
        let mut roms = Self::of_firmware(page(0), page(BASIC_PAGE), dos);
        (roms.upper).extend((CARTRIDGE_SLOT..).zip((0..count).map(page)));
        roms
    }

    /// A Plus has a firmware's ROMs in a cartridge. With no disc ROM, that page repeats BASIC, as an
    /// empty slot does.
    pub fn suiting(self, model: Model) -> Self {
        if !model.is_plus() {
            return self;
        }
        let basic = &self.upper[&0];
        let dos = self.upper.get(&DISC_ROM_SLOT).unwrap_or(basic);
        Self::of_cartridge(&[&self.lower, basic, basic, dos].map(Rom::clone), model)
    }

    pub fn page(&self, number: u8) -> Option<&Rom> {
        self.upper.get(&CARTRIDGE_SLOT.checked_add(number)?)
    }

    /// The pages of a Plus's cartridge.
    pub fn pages(&self) -> Vec<Rom> {
        let slots = (CARTRIDGE_SLOT..).take(MAX_PAGES);
        slots
            .map_while(|slot| self.upper.get(&slot).cloned())
            .collect()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Config {
    pub model: Model,
    pub crtc: CrtcType,
    pub ram_kb: u16,
    pub roms: Roms,
    /// A 464 Plus has a disc interface plugged in. Its cartridge has a disc ROM either way.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub plus_disc_interface: bool,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub add_ons: BTreeSet<AddOn>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ConfigError {
    #[error("{0}K of RAM is not a multiple of 64K from 64K to {MAX_RAM_KB}K")]
    RamSize(usize),
    #[error("a machine has a ROM in slot 0, and at most {MAX_UPPER_ROMS} upper ROMs")]
    RomCount,
    #[error("the machine's clock is out of range")]
    Clock,
    #[error(
        "the Plus range has a cartridge and an ASIC, whose CRTC is type 3; other models have neither"
    )]
    Plus,
}

impl Config {
    /// The page of a Plus's cartridge that an upper slot shows, unless an expansion ROM is there.
    pub fn cartridge_page(&self, slot: u8) -> Option<u8> {
        let last = self.roms.upper.keys().last()?.checked_sub(CARTRIDGE_SLOT)?;
        let page = match (slot, self.roms.upper.contains_key(&slot)) {
            _ if !self.model.is_plus() => return None,
            (CARTRIDGE_SLOT.., _) => slot - CARTRIDGE_SLOT,
            (DISC_ROM_SLOT, true) => DISC_PAGE as u8,
            (0, _) | (_, false) => BASIC_PAGE as u8,
            _ => return None,
        };
        Some(page % (last + 1))
    }

    /// The model as it was sold, with a type 0 CRTC unless it is a Plus.
    pub fn new(model: Model, roms: Roms) -> Self {
        Self {
            model,
            crtc: match model.is_plus() {
                true => CrtcType::Type3,
                false => CrtcType::default(),
            },
            ram_kb: model.ram_kb(),
            roms,
            plus_disc_interface: false,
            add_ons: BTreeSet::new(),
        }
    }

    pub fn has_disc_interface(&self) -> bool {
        match self.model {
            Model::Cpc464 => self.roms.upper.contains_key(&DISC_ROM_SLOT),
            Model::Cpc464Plus => self.plus_disc_interface,
            model => model.has_drive(),
        }
    }

    pub(crate) fn check(&self) -> Result<(), ConfigError> {
        if !(64..=MAX_RAM_KB).contains(&self.ram_kb) || !self.ram_kb.is_multiple_of(64) {
            return Err(ConfigError::RamSize(self.ram_kb.into()));
        }
        if !self.roms.upper.contains_key(&0) || self.roms.upper.len() > MAX_UPPER_ROMS {
            return Err(ConfigError::RomCount);
        }
        let has_cartridge = self.roms.upper.contains_key(&CARTRIDGE_SLOT);
        if self.model.is_plus() && !(has_cartridge && self.crtc == CrtcType::Type3) {
            return Err(ConfigError::Plus);
        }
        Ok(())
    }
}
