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

    /// Bit n is set if 1K page n of the base 64K may be fetched before the deadline has been
    /// acted on. Run up to a write that changes such a page.
    #[inline]
    pub fn watched(&self) -> u64 {
        let crtc = &self.crtc;
        let reach = crtc.words_reached(self.micros_to_deadline() + OVERSHOOT) + OVERSHOOT;
        if reach >= 0x1000 {
            return u64::MAX;
        }
        let bank = |address: u32| 0xFFFF_u64 << (address >> 8 & 0x30);
        [crtc.address, crtc.row_address, crtc.start_address()]
            .map(|address| bank(address.into()) | bank(u32::from(address) + reach))
            .into_iter()
            .fold(0, |all, pages| all | pages)
    }
}
