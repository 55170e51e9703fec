//! The AY's tone, noise and envelope generators. Each can take one step or leap over many.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

/// Counts ticks and fires on reaching a period. It compares by size, not equality, so a period
/// lowered beneath the count fires at the next tick. A period of 0 acts as 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Divider(u32);

impl Divider {
    pub fn step(&mut self, period: u32) -> bool {
        self.0 = self.0.saturating_add(1);
        let fires = self.0 >= period;
        if fires {
            self.0 = 0;
        }
        fires
    }

    pub fn ticks_to_fire(self, period: u32) -> u64 {
        period.saturating_sub(self.0).max(1).into()
    }

    /// Returns how often it fires in `ticks`.
    pub fn leap(&mut self, ticks: u64, period: u32) -> u64 {
        let Some(rest) = ticks.checked_sub(self.ticks_to_fire(period)) else {
            self.0 += ticks as u32;
            return 0;
        };
        let period = u64::from(period.max(1));
        if rest < period {
            self.0 = rest as u32;
            return 1;
        }
        self.0 = (rest % period) as u32;
        1 + rest / period
    }
}

/// The noise comes from a 17-bit shift register, which repeats after this many shifts.
const NOISE_LENGTH: u32 = (1 << 17) - 1;
const NOISE_BYTES: usize = (1 << 14) + 4;

/// One whole cycle of the shift register's output and a little more, so that a leap is an addition.
/// It is made at run time because 16K of noise cannot be packed, and a web page would wait for it.
static NOISE_BITS: LazyLock<Box<[u8; NOISE_BYTES]>> = LazyLock::new(|| {
    let mut bits = Box::new([0; NOISE_BYTES]);
    let mut register = 1u32;
    for position in 0..8 * bits.len() {
        bits[position / 8] |= (register as u8 & 1) << (position % 8);
        register = register >> 1 | ((register ^ register >> 3) & 1) << 16;
    }
    bits
});

/// A position in the noise sequence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Noise(u32);

impl Noise {
    pub fn shift(&mut self, shifts: u64) {
        let position = u64::from(self.0) + shifts;
        let length = u64::from(NOISE_LENGTH);
        self.0 = if position < length {
            position
        } else {
            position % length
        } as u32;
    }

    pub fn is_high(self) -> bool {
        self.outlook() & 1 != 0
    }

    /// Shifts until the output changes, and returns how often. No run of equal bits is longer than
    /// the register.
    #[inline]
    pub fn shift_to_edge(&mut self) -> u64 {
        let bits = self.outlook();
        let shifts = u64::from((bits ^ bits >> 1).trailing_zeros()) + 1;
        self.shift(shifts);
        shifts
    }

    /// The present output in bit 0, and at least 24 more to come.
    fn outlook(self) -> u32 {
        let at = self.0 as usize / 8 % (1 << 14);
        let bytes = NOISE_BITS[at..]
            .first_chunk()
            .expect("there is a little more");
        u32::from_le_bytes(*bytes) >> (self.0 % 8)
    }
}

const HOLD: u8 = 1;
const ALTERNATE: u8 = 2;
const ATTACK: u8 = 4;
const CONTINUE: u8 = 8;

const RAMP: u8 = 16;

/// Steps since the envelope's shape was written, within two ramps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Envelope(u8);

impl Envelope {
    pub fn advance(&mut self, steps: u64, shape: u8) {
        let position = u64::from(self.0) + steps;
        self.0 = if repeats(shape) {
            (position % u64::from(2 * RAMP)) as u8
        } else {
            position.min(RAMP.into()) as u8
        };
    }

    pub fn is_moving(self, shape: u8) -> bool {
        self.0 < RAMP || repeats(shape)
    }

    pub fn volume(self, shape: u8) -> u8 {
        let second_ramp = self.0 >= RAMP;
        let rising = (shape & ATTACK != 0) != (second_ramp && shape & ALTERNATE != 0);
        let step = if self.is_moving(shape) {
            self.0 % RAMP
        } else if shape & CONTINUE == 0 {
            return 0;
        } else {
            RAMP - 1
        };
        if rising { step } else { RAMP - 1 - step }
    }
}

fn repeats(shape: u8) -> bool {
    shape & (CONTINUE | HOLD) == CONTINUE
}
