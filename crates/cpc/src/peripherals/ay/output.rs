//! From three channel volumes to timed changes of the stereo output.

use crate::time::Micros;

/// The stereo output changed to these values at this time. Silence is 0, and nothing is negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
    /// So many levels are in use, and the rest are room for more.
    count: usize,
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
        let [left, right] = sides;
        self.room()[0] = Level { time, left, right };
        self.count += 1;
    }

    #[inline(always)]
    fn room(&mut self) -> &mut [Level; 64] {
        if self.levels.len() < self.count + 64 {
            std::hint::cold_path();
            if self.count >= BACKLOG {
                self.count = 0;
            }
            self.levels.resize(self.count + 256, Level::default());
        }
        self.levels[self.count..]
            .first_chunk_mut()
            .expect("room was made")
    }

    /// Records the level at each of `ticks`, which has a bit for each `tick` from the time `first` on.
    /// A level that is no change is written over, which spares the host a branch.
    #[inline(always)]
    pub(super) fn record_each(
        &mut self,
        first: Micros,
        tick: Micros,
        mut ticks: u64,
        mut level: impl FnMut(u32) -> [i16; 2],
    ) {
        let mut last = self.last.unwrap_or([-1; 2]);
        let (changes, mut count) = (self.room(), 0);
        while ticks != 0 {
            let place = ticks.trailing_zeros();
            let sides @ [left, right] = level(place);
            let time = first + tick * u64::from(place);
            changes[count % 64] = Level { time, left, right };
            count += usize::from(std::mem::replace(&mut last, sides) != sides);
            ticks &= ticks - 1;
        }
        self.last = Some(last);
        self.count += count;
    }

    pub fn drain(&mut self, into: &mut Vec<Level>) {
        self.levels.truncate(std::mem::take(&mut self.count));
        if into.is_empty() {
            std::mem::swap(into, &mut self.levels);
        } else {
            into.append(&mut self.levels);
        }
    }
}
