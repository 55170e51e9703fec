//! The PlayCity: a YMZ294 for each side, and a counter chip whose first channel sets their clock.
//!
//! | Port | Use |
//! |---|---|
//! | &F880 | The counter's first channel |
//! | &F984, &F884 | Select and write a register of the right chip |
//! | &F988, &F888 | The same for the left |
//! | &F8FF | Reset |
//!
//! A YMZ294 sounds as an AY does, so each is an [`Ay`] that keeps a time of its own, in which its
//! clock is 1 MHz. The counter's other channels, which raise interrupts, are not modelled.

use serde::{Deserialize, Serialize};

use crate::peripherals::ay::{Ay, Level};
use crate::time::Micros;

const CONTROL_WORD: u8 = 0x01;
const STOP: u8 = 0x02;
const CONSTANT_FOLLOWS: u8 = 0x04;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct PlayCity {
    /// Left, then right.
    chips: [Ay; 2],
    /// The counter takes away one pulse in every so many, where 0 stands for 256.
    constant: Option<u8>,
    awaits_constant: bool,
    /// When the clock was last set, by the machine's time and by the chips'.
    since: [Micros; 2],
    #[serde(skip)]
    played: Played,
}

/// Levels in the machine's time. They are no part of the state.
#[derive(Clone, Default)]
struct Played([Vec<Level>; 2]);

impl PartialEq for Played {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl PlayCity {
    pub fn write(&mut self, now: Micros, port: u16, value: u8) {
        let (time, side) = (self.own_time(now), usize::from(port & 8 == 0));
        match port {
            0xF984 | 0xF988 => self.chips[side].select(value),
            0xF884 | 0xF888 => self.chips[side].write(time, value),
            0xF880 if std::mem::take(&mut self.awaits_constant) => self.set_clock(now, Some(value)),
            0xF880 if value & CONTROL_WORD != 0 => {
                self.awaits_constant = value & CONSTANT_FOLLOWS != 0;
                if value & STOP != 0 {
                    self.set_clock(now, None);
                }
            }
            0xF8FF => self.reset(now),
            _ => {}
        }
    }

    pub fn reset(&mut self, now: Micros) {
        let time = self.own_time(now);
        self.chips.iter_mut().for_each(|chip| chip.reset(time));
        self.set_clock(now, None);
        self.awaits_constant = false;
    }

    pub fn set_sound_wanted(&mut self, wanted: bool) {
        (self.chips.iter_mut()).for_each(|chip| chip.set_output_wanted(wanted));
    }

    pub fn drain_levels(&mut self, now: Micros) -> [Vec<Level>; 2] {
        self.play_to(now);
        std::mem::take(&mut self.played.0)
    }

    /// The clock of an AY that would sound the same, as a fraction of 1 MHz.
    fn rate(&self) -> (Micros, Micros) {
        let pulses = |constant: u8| Micros::from(constant.wrapping_sub(1)) + 1;
        (self.constant.map(pulses)).map_or((2, 1), |pulses| (2 * pulses - 1, pulses))
    }

    fn own_time(&self, now: Micros) -> Micros {
        let ((own, machine), [since, own_since]) = (self.rate(), self.since);
        own_since.saturating_add(now.saturating_sub(since) * own / machine)
    }

    fn set_clock(&mut self, now: Micros, constant: Option<u8>) {
        self.play_to(now);
        (self.since, self.constant) = ([now, self.own_time(now)], constant);
    }

    fn play_to(&mut self, now: Micros) {
        let (time, (own, machine), [since, own_since]) =
            (self.own_time(now), self.rate(), self.since);
        for (side, (chip, played)) in self.chips.iter_mut().zip(&mut self.played.0).enumerate() {
            let start = played.len();
            chip.drain_levels(time, played);
            for level in &mut played[start..] {
                let mut sides = [0; 2];
                sides[side] = level.left / 2 + level.right / 2;
                [level.left, level.right] = sides;
                level.time = since + (level.time.saturating_sub(own_since) * machine).div_ceil(own);
            }
        }
    }
}
