//! The three places in a machine that hold a medium.

use ayocpc_cpc::Machine;

use super::item::Medium;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bay {
    DriveA,
    DriveB,
    Deck,
}

impl Bay {
    pub const ALL: [Self; 3] = [Self::DriveA, Self::DriveB, Self::Deck];

    pub fn drive(number: usize) -> Self {
        if number == 0 {
            Self::DriveA
        } else {
            Self::DriveB
        }
    }

    pub fn medium(self, machine: &Machine) -> Option<Medium> {
        match self {
            Self::Deck => machine
                .peripherals()
                .deck()
                .tape()
                .cloned()
                .map(Medium::Tape),
            drive => machine
                .fdc()?
                .drive(drive as _)
                .disc()
                .cloned()
                .map(Medium::Disc),
        }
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

    /// Puts a medium in, or with `None` empties the bay.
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
