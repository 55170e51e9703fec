//! From three channel volumes to timed changes of the stereo output.

use crate::time::Micros;

/// The stereo output changed to these values at this time. Silence is 0, and nothing is negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level {
    pub time: Micros,
    pub left: i16,
    pub right: i16,
}

/// The output for each volume in tenths of a millivolt, as Couriersud measured it on a real chip
/// with a load of 1 kΩ. The steps are close to 3 dB.
const VOLTAGES: [u32; 16] = [
    0, 106, 150, 222, 320, 466, 665, 1039, 1237, 1986, 2803, 3548, 4702, 6030, 7530, 9250,
];

/// A and C each reach one side through 10 kΩ, and B reaches both through 22 kΩ.
const SIDE_WEIGHT: u32 = 22;
const CENTRE_WEIGHT: u32 = 10;

/// Leaves room in 16 bits for the overshoot of band-limited edges.
const DIVISOR: u32 = 12;

/// What a channel adds to a side, for each volume.
const fn shares(weight: u32) -> [u32; 16] {
    let (mut shares, mut volume) = (VOLTAGES, 0);
    while volume < shares.len() {
        shares[volume] = VOLTAGES[volume] * weight / DIVISOR;
        volume += 1;
    }
    shares
}

/// What each channel adds to the output while its gate is open: the left in the low half of a word
/// and the right in the high half, so that one addition serves both.
#[derive(Clone, Copy)]
pub(super) struct Mix([u32; 3]);

impl Mix {
    #[inline]
    pub fn of([a, b, c]: [u8; 3]) -> Mix {
        let (side, centre) = const { (&shares(SIDE_WEIGHT), &shares(CENTRE_WEIGHT)) };
        Mix([
            side[usize::from(a & 15)],
            centre[usize::from(b & 15)] * 0x1_0001,
            side[usize::from(c & 15)] << 16,
        ])
    }

    /// The left and right outputs, given a bit for each open gate.
    #[inline]
    pub fn level(self, open: u8) -> [i16; 2] {
        let share = |channel: usize| {
            if open >> channel & 1 != 0 {
                self.0[channel]
            } else {
                0
            }
        };
        let both = share(0) + share(1) + share(2);
        [both as i16, (both >> 16) as i16]
    }
}

/// Levels that nobody collects are dropped past this many.
const BACKLOG: usize = 1 << 20;

/// Collects levels. It is no part of the machine's state, so any two compare equal.
#[derive(Clone, Debug, Default)]
pub(crate) struct Output {
    muted: bool,
    /// No generator that can be heard changes before this tick. It is 0 if that is not known.
    pub next_edge: u64,
    /// A bit for each channel that sounds until then.
    pub open_gates: u8,
    last: Option<[i16; 2]>,
    levels: Vec<Level>,
}

impl PartialEq for Output {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Output {
    pub fn is_wanted(&self) -> bool {
        !self.muted
    }

    pub fn set_wanted(&mut self, wanted: bool) {
        if wanted == self.muted {
            *self = Output {
                muted: !wanted,
                ..Output::default()
            };
        }
    }

    #[inline]
    pub fn record(&mut self, time: Micros, sides: [i16; 2]) {
        if self.muted || self.last.replace(sides) == Some(sides) {
            return;
        }
        if self.levels.len() >= BACKLOG {
            self.levels.clear();
        }
        let [left, right] = sides;
        self.levels.push(Level { time, left, right });
    }

    pub fn drain(&mut self, into: &mut Vec<Level>) {
        into.append(&mut self.levels);
    }
}
