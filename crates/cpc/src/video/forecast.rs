//! How long the processor may run ahead of the video, and which of its writes cannot wait.

use super::{Slices, Target, Video, Write};
use crate::time::Micros;

/// No instruction or interrupt carries the processor further past a deadline.
const OVERSHOOT: u32 = 16;
/// The CRTC's addresses for each 16K.
const BANK_WORDS: u32 = 0x1000;
const ALL_BANKS: u8 = 0b1111;

/// What video is certain to do, unless a write changes its timing.
#[derive(Clone, Copy)]
pub(crate) struct Forecast {
    pub deadline: Micros,
    /// A bit for each 16K of the base 64K that may be fetched before the processor stops.
    pub banks: u8,
    /// The parts of those that may be.
    pub slices: Slices,
    /// A write to R1 may be waiting in the journal.
    pub(super) has_cuts: bool,
    /// How many words past a start address the fetches may get by then, whatever R13 comes to be.
    reach: u32,
}

impl Forecast {
    /// A forecast that promises nothing: the deadline is now, and any bank may be shown.
    pub fn blind(now: Micros) -> Self {
        Self {
            deadline: now,
            has_cuts: false,
            banks: ALL_BANKS,
            slices: Slices::ALL,
            reach: BANK_WORDS,
        }
    }

    /// The banks in which fetching from `address` starts and ends.
    #[inline(always)]
    fn banks_from(&self, address: u16) -> u8 {
        let bank = |address: u32| 1 << (address / BANK_WORDS % 4);
        bank(address.into()) | bank(u32::from(address) + self.reach)
    }

    pub(super) fn allow_start_at(&mut self, address: u16) {
        self.banks |= self.banks_from(address);
    }

    pub(super) fn allow_any_bank(&mut self) {
        self.banks = ALL_BANKS;
    }

    /// Whether it already allows for a write to the CRTC.
    #[inline(always)]
    pub fn allows(mut self, write: Write) -> bool {
        !self.allow_for(write)
    }

    /// Allows for a write to the CRTC that goes in the journal. Returns whether that changed it.
    #[inline(always)]
    pub fn allow_for(&mut self, write: Write) -> bool {
        let before = (self.banks, self.slices, self.has_cuts);
        self.slices = Slices::ALL;
        match write.place {
            1 => (self.banks, self.has_cuts) = (ALL_BANKS, true),
            12 => self.allow_start_at(u16::from(write.value) << 8),
            _ => {}
        }
        (self.banks, self.slices, self.has_cuts) != before
    }
}

impl Video {
    /// The write for the journal, if it is to a register of the CRTC that cannot change the timing.
    #[inline(always)]
    pub(crate) fn crtc_write_for_later(
        &self,
        now: Micros,
        value: u8,
        forecast: &Forecast,
    ) -> Option<Write> {
        let (crtc, register) = (&self.crtc, self.crtc.selected);
        let target = match register {
            _ if crtc.selects_idle_start_address() => Target::StartAddress,
            // Under interlace the border's start settles the length of the next frame.
            1 if crtc.r[8] == 0 && (forecast.has_cuts || crtc.write_matters(value)) => {
                Target::Width
            }
            _ => return None,
        };
        Some(Write {
            time: now as u32,
            place: register.into(),
            target,
            value: value & crtc.mask(register),
        })
    }

    /// The earliest time at which the interrupt line may rise, [`Self::vsync`] change or a frame
    /// complete, if nothing is written first. It is later than the time last run to.
    #[inline]
    pub fn deadline(&self) -> Micros {
        self.time.saturating_add(self.micros_to_deadline().into())
    }

    /// The earliest time at which the gate array may count a line.
    #[inline]
    pub(crate) fn next_count(&self) -> Micros {
        match self.hsync_has_ended() {
            true => self.time,
            false => self.time + Micros::from(self.crtc.characters_to_hsync_ends(1)),
        }
    }

    #[inline]
    fn micros_to_deadline(&self) -> u32 {
        let (crtc, gate_array) = (&self.crtc, &self.gate_array);
        let mut hsyncs = gate_array.hsyncs_to_event();
        if crtc.vsync() && !gate_array.vsync {
            hsyncs = hsyncs.min(2);
        }
        if self.hsync_has_ended() {
            hsyncs -= 1;
        }
        // The gate array acts during the microsecond in which HSYNC has ended.
        let interrupt = match hsyncs {
            0 => 1,
            _ => crtc.characters_to_hsync_ends(hsyncs) + 1,
        };
        let frame = self
            .monitor
            .micros_to_frame_end(gate_array.in_vertical_pulse());
        interrupt
            .min(frame)
            .min(crtc.characters_to_vertical_event())
    }

    #[inline]
    pub(crate) fn forecast(&self) -> Forecast {
        let (crtc, micros) = (&self.crtc, self.micros_to_deadline());
        let words = crtc.words_reached(micros + OVERSHOOT) + OVERSHOOT;
        let mut forecast = Forecast {
            deadline: self.time.saturating_add(micros.into()),
            has_cuts: false,
            banks: 0,
            slices: crtc.slices_reached(micros + OVERSHOOT, words),
            reach: words + 0xFF,
        };
        let starts = [
            crtc.address,
            crtc.row_address,
            crtc.start_address() & 0xFF00,
        ];
        forecast.banks = match forecast.reach {
            ..BANK_WORDS => {
                (starts.iter()).fold(0, |banks, &start| banks | forecast.banks_from(start))
            }
            _ => ALL_BANKS,
        };
        forecast
    }
}
