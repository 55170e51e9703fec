//! The interrupt line, which the raster and three channels of sound share, and its vector.
//!
//! With a line set, the raster interrupt comes whenever "HSYNC, on that line" becomes true, and the
//! gate array's count of 52 lines goes on unheard. The raster comes first, then channels 2, 1 and 0.
//! The vector is the top five bits of its register, and then 6, 0, 2 or 4 in that order.

use serde::{Deserialize, Serialize};

use crate::time::Micros;

const RASTER_VECTOR: u8 = 6;
const CHANNEL_0_VECTOR: u8 = 4;
/// In the vector's register. Without it, taking a channel's interrupt also clears it.
const CLEARED_BY_HAND: u8 = 1;
const CHANNEL_BITS: u8 = 0x70;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Interrupts {
    pub line: u8,
    pub vector: u8,
    pub raster: bool,
    /// Bits 6, 5 and 4 for channels 0, 1 and 2.
    pub channels: u8,
    pub last_was_raster: bool,
    /// The CRTC's line in the last microsecond, and whether the raster's condition held in it.
    pub previous_line: Option<u16>,
    pub matched: bool,
    /// The microsecond in which /INT fell, while it is low.
    pub request: Option<Micros>,
}

impl Default for Interrupts {
    fn default() -> Self {
        Self {
            line: 0,
            vector: CLEARED_BY_HAND,
            raster: false,
            channels: 0,
            last_was_raster: false,
            previous_line: None,
            matched: false,
            request: None,
        }
    }
}

impl Interrupts {
    #[inline]
    pub fn is_for(&self, line: Option<u16>) -> bool {
        self.line != 0 && line == Some(self.line.into())
    }

    /// Whether the raster's condition holds. For the first microsecond of a line, the last one
    /// still counts.
    #[inline]
    pub fn matches(&self, hsync: bool, line: Option<u16>) -> bool {
        hsync && (self.is_for(line) || self.is_for(self.previous_line))
    }

    pub fn status(&self) -> u8 {
        self.channels & CHANNEL_BITS | u8::from(self.last_was_raster) << 7
    }

    pub fn raise_channel(&mut self, channel: usize, now: Micros) {
        self.channels |= 0x40 >> channel;
        self.ask(now);
    }

    #[inline]
    pub fn raise_raster(&mut self, now: Micros) {
        self.raster = true;
        self.ask(now);
    }

    /// The gate array has just raised `counted`, which is dropped again if a line is set.
    #[inline]
    pub fn hear_count(&mut self, counted: &mut bool, now: Micros) {
        match self.line {
            0 => self.ask(now),
            _ => *counted = false,
        }
    }

    /// The channels' requests are worked out late, so one may be earlier than another that is known.
    #[inline]
    fn ask(&mut self, now: Micros) {
        self.request = Some(self.request.map_or(now, |rise| rise.min(now)));
    }

    pub fn clear_channels(&mut self, bits: u8) {
        self.channels &= !bits & CHANNEL_BITS;
    }

    /// `counted` is the gate array's own request, which waits while a line is set.
    fn raster_asks(&self, counted: bool) -> bool {
        self.raster || (counted && self.line == 0)
    }

    /// Brings /INT up to date with its sources.
    #[inline]
    pub fn settle(&mut self, counted: bool, now: Micros) {
        let is_low = self.raster_asks(counted) || self.channels != 0;
        self.request = is_low.then(|| self.request.unwrap_or(now));
    }

    /// Returns the vector, and sets `last_was_raster`. The board can make one acknowledge look like
    /// two. The CPU then gets the second vector, which with nothing left is channel 0's.
    pub fn acknowledge(&mut self, counted: bool, twice: bool) -> u8 {
        self.last_was_raster = self.raster_asks(counted);
        self.raster = false;
        let first = match self.last_was_raster {
            true => RASTER_VECTOR,
            false => self.acknowledge_channel(),
        };
        self.vector & 0xF8
            | match twice {
                true => self.acknowledge_channel(),
                false => first,
            }
    }

    fn acknowledge_channel(&mut self) -> u8 {
        let Some(rank) = (0..3).find(|rank| self.channels & 0x10 << rank != 0) else {
            return CHANNEL_0_VECTOR;
        };
        if self.vector & CLEARED_BY_HAND == 0 {
            self.clear_channels(0x10 << rank);
        }
        2 * rank
    }
}
