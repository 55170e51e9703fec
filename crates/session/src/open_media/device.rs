//! The three places in a machine that hold a medium.

use ayocpc_cpc::Machine;
use ayocpc_media::{Disc, Format, Tape};

use crate::files::content::Content;

#[derive(Clone, PartialEq)]
pub enum Medium {
    Disc(Disc),
    Tape(Tape),
}

impl Medium {
    pub fn of(content: Content) -> Option<Self> {
        match content {
            Content::Disc(disc) => Some(Self::Disc(disc)),
            Content::Tape(tape) => Some(Self::Tape(tape)),
            _ => None,
        }
    }

    pub fn is_disc(&self) -> bool {
        matches!(self, Self::Disc(_))
    }

    /// Its format, if it is a disc that AMSDOS cannot read.
    pub fn big_format(&self) -> Option<Format> {
        match self {
            Self::Disc(disc) => disc.format().filter(|format| !format.is_amsdos_s()),
            Self::Tape(_) => None,
        }
    }

    pub fn extension(&self) -> &'static str {
        match self {
            Self::Disc(disc) if disc.is_kept_as_hfe() => "hfe",
            Self::Disc(_) => "dsk",
            Self::Tape(_) => "cdt",
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        match self {
            Self::Disc(disc) => disc.to_image(),
            Self::Tape(tape) => tape.to_cdt(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    DriveA,
    DriveB,
    Deck,
}

impl Device {
    pub const ALL: [Self; 3] = [Self::DriveA, Self::DriveB, Self::Deck];

    pub fn medium(self, machine: &Machine) -> Option<Medium> {
        Some(match self {
            Self::Deck => Medium::Tape(machine.peripherals().deck().tape()?.clone()),
            drive => Medium::Disc(machine.fdc()?.drive(drive as _).disc()?.clone()),
        })
    }

    /// Rises whenever the medium is written to.
    pub fn changes(self, machine: &Machine) -> u64 {
        match self {
            Self::Deck => machine.peripherals().deck().recordings(),
            drive => machine
                .fdc()
                .map_or(0, |fdc| fdc.drive(drive as _).writes()),
        }
    }

    pub fn motor_on(self, machine: &Machine) -> bool {
        match self {
            Self::Deck => machine.peripherals().deck().motor_on(),
            _ => machine.fdc().is_some_and(|fdc| fdc.motor_on()),
        }
    }

    /// Puts a medium in, or with `None` empties the device.
    pub fn set(self, machine: &mut Machine, medium: Option<Medium>, write_protected: bool) {
        let now = machine.now();
        if self == Self::Deck {
            let deck = machine.peripherals_mut().deck_mut();
            match medium {
                Some(Medium::Tape(tape)) => deck.insert(now, tape),
                _ => _ = deck.eject(),
            }
        } else if let Some(fdc) = machine.fdc_mut() {
            fdc.run_to(now);
            let drive = fdc.drive_mut(self as _);
            match medium {
                Some(Medium::Disc(disc)) => drive.insert(disc, write_protected),
                _ => _ = drive.eject(),
            }
        }
    }
}
