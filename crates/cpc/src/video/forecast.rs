//! How long the processor may run ahead of the video, and which of its writes cannot wait.

use super::Video;
use super::crtc::Edge;
use crate::Micros;

/// The longest that one instruction and an interrupt can carry the processor past a deadline.
const OVERSHOOT: u32 = 16;

impl Video {
    /// The earliest time at which the interrupt line may rise, [`Self::vsync`] change or a frame
    /// complete, if nothing is written first. It is later than the time last run to.
    #[inline]
    pub fn deadline(&self) -> Micros {
        self.time.saturating_add(self.micros_to_deadline().into())
    }

    #[inline]
    fn micros_to_deadline(&self) -> u32 {
        let (crtc, gate_array) = (&self.crtc, &self.gate_array);
        let mut hsyncs = gate_array.hsyncs_to_event();
        if crtc.vsync() && !gate_array.vsync {
            hsyncs = hsyncs.min(2);
        }
        if gate_array.hsync && (!crtc.hsync || crtc.edge == Edge::Restarted) {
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

    /// The deadline, and a bit for each 1K page of the base 64K that may be fetched before the
    /// processor stops for it.
    #[inline]
    pub fn forecast(&self) -> (Micros, u64) {
        let deadline = self.deadline();
        (deadline, self.pages_until(deadline))
    }

    /// The pages of the forecast, for a deadline that still holds.
    #[inline]
    pub(crate) fn pages_until(&self, deadline: Micros) -> u64 {
        let crtc = &self.crtc;
        let micros = deadline.saturating_sub(self.time).min(1 << 20) as u32;
        let reach = crtc.words_reached(micros + OVERSHOOT) + OVERSHOOT;
        let bank = |address: u32| 0xFFFF_u64 << (address >> 8 & 0x30);
        let banks = |address: u16| bank(address.into()) | bank(u32::from(address) + reach);
        match reach {
            ..0x1000 => banks(crtc.address) | banks(crtc.row_address) | banks(crtc.start_address()),
            _ => u64::MAX,
        }
    }

    /// Whether the selected register is R12 or R13, which change the pages but not the deadline.
    #[inline]
    pub(crate) fn selects_start_address(&self) -> bool {
        self.crtc.selects_start_address()
    }

    /// Whether one of those can be written at `now` without running up to it.
    #[inline]
    pub(crate) fn ignores_start_address_until(&self, now: Micros) -> bool {
        self.crtc
            .ignores_start_address_for(now.saturating_sub(self.time))
    }

    /// Whether `address`, in any 2K block, may be fetched before `now`, which must not be past the
    /// deadline. If not, a write to it then need not wait for video.
    #[inline]
    pub fn may_fetch_before(&self, now: Micros, address: u16) -> bool {
        let elapsed = now.saturating_sub(self.time).min(1 << 20) as u32;
        self.crtc.may_fetch(address >> 1, elapsed)
    }
}
