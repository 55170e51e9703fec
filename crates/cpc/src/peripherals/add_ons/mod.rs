//! What owners plugged into the joystick, printer and expansion ports.

mod mouse;
mod play_city;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::ay::{Level, Output};
use super::mixer::Mixer;
use crate::add_on::AddOn;
use crate::time::Micros;
pub use mouse::Mouse;
use play_city::PlayCity;

/// The port inverts the strobe, which the Digiblaster takes as its top bit.
const STROBE: u8 = 0x80;
/// Makes its range that of one side of the AY.
const DIGIBLASTER_STEP: i16 = 96;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct AddOns {
    pub mouse: Option<Mouse>,
    pub has_digiblaster: bool,
    pub play_city: Option<PlayCity>,
    pub inverts_tape: bool,
    #[serde(skip)]
    digiblaster: Output,
    #[serde(skip)]
    mixer: Mixer<4>,
}

impl AddOns {
    /// `None` if there are none, so that a plain machine has one test to make.
    pub fn new(fitted: &BTreeSet<AddOn>) -> Option<Box<Self>> {
        let add_ons = Self {
            mouse: fitted.contains(&AddOn::AmxMouse).then(Mouse::default),
            has_digiblaster: fitted.contains(&AddOn::Digiblaster),
            play_city: fitted.contains(&AddOn::Playcity).then(PlayCity::default),
            inverts_tape: fitted.contains(&AddOn::TapeInverter),
            digiblaster: Output::default(),
            mixer: Mixer::default(),
        };
        (!fitted.is_empty()).then(|| Box::new(add_ons))
    }

    pub fn play_sample(&mut self, now: Micros, printer_latch: u8) {
        if self.has_digiblaster {
            let level = i16::from(printer_latch ^ STROBE) * DIGIBLASTER_STEP;
            self.digiblaster.record(now, [level; 2]);
        }
    }

    pub fn set_sound_wanted(&mut self, wanted: bool) {
        self.digiblaster.set_wanted(wanted);
        if let Some(play_city) = &mut self.play_city {
            play_city.set_sound_wanted(wanted);
        }
    }

    /// Each source of sound gets an equal share of the range.
    pub fn mix_with(&mut self, now: Micros, ay: Vec<Level>, into: &mut Vec<Level>) {
        let mut samples = Vec::new();
        self.digiblaster.drain(&mut samples);
        let [left, right] =
            (self.play_city.as_mut()).map_or_else(Default::default, |it| it.drain_levels(now));
        let shares = 1 + u8::from(self.has_digiblaster) + u8::from(self.play_city.is_some());
        (self.mixer).mix([&ay, &samples, &left, &right], shares, into);
    }
}
