//! The add-ons that a machine can be built with.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum AddOn {
    AmxMouse,
    /// A converter of eight bits to sound, on the printer port.
    Digiblaster,
    Playcity,
    /// Turns the tape's signal upside down, as some decks do.
    TapeInverter,
}

impl AddOn {
    pub const ALL: [Self; 4] = [
        Self::AmxMouse,
        Self::Digiblaster,
        Self::Playcity,
        Self::TapeInverter,
    ];

    /// As `--add-on` spells it.
    pub fn name(self) -> &'static str {
        ["amx-mouse", "digiblaster", "playcity", "tape-inverter"][self as usize]
    }

    pub fn title(self) -> &'static str {
        ["AMX mouse", "Digiblaster", "PlayCity", "Tape inverter"][self as usize]
    }
}

impl FromStr for AddOn {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        (Self::ALL.into_iter())
            .find(|add_on| add_on.name().eq_ignore_ascii_case(name))
            .ok_or("the add-ons are amx-mouse, digiblaster, playcity and tape-inverter")
    }
}
