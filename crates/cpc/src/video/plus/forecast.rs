//! How long the processor of a Plus may run ahead, and which of its writes cannot wait.

use super::PlusVideo;
use crate::time::{Micros, NEVER};
use crate::video::Forecast;

/// More bytes than a channel can get through in one run, if lines have their usual length.
const LIST_REACH: u16 = 0x200;

impl PlusVideo<'_> {
    /// Adds the banks that the ASIC may have fetched to those of a CPC's forecast.
    #[inline]
    pub fn allow_for_banks(&self, forecast: &mut Forecast) {
        let (video, asic) = (&*self.video, &*self.asic);
        if asic.split_line != 0 {
            forecast.allow_start_at(asic.split_address);
        }
        // In a row of any other height, a scrolled address can move on at every line.
        if asic.scroll & 0x70 != 0 && video.crtc.r[9] != 7 {
            forecast.allow_any_bank();
        }
    }

    /// The same for the lists of sound.
    pub fn allow_for_lists(&self, forecast: &mut Forecast) {
        let asic = &*self.asic;
        if asic.dma.enabled != 0 && self.video.crtc.line_length() < 32 {
            forecast.allow_any_bank();
        }
        for address in asic.dma.next_addresses() {
            forecast.banks |= 1 << (address >> 14) | 1 << (address.wrapping_add(LIST_REACH) >> 14);
        }
    }

    /// The first microsecond in which the raster interrupt may come.
    #[inline]
    pub fn raster_interrupt(&self) -> Micros {
        let (crtc, interrupts) = (&self.video.crtc, &self.asic.interrupts);
        if interrupts.line == 0 || interrupts.raster {
            return NEVER;
        }
        let line = crtc.interrupt_line();
        let micros = if interrupts.matches(crtc.hsync, line) && !interrupts.matched {
            0
        } else {
            let lines = crtc.lines_to_asic_line(interrupts.line);
            let on_later_line = crtc.characters_to_hsync_after(lines);
            match interrupts.is_for(line) {
                true => on_later_line.min(crtc.characters_to_pass_r2()),
                false => on_later_line,
            }
        };
        self.video.time + Micros::from(micros)
    }

    /// The first microsecond in which an instruction that is yet to be fetched may act.
    #[inline]
    pub fn next_dma_line(&self) -> Micros {
        let (crtc, dma) = (&self.video.crtc, &self.asic.dma);
        let Some(idle_lines) = dma.idle_lines() else {
            return NEVER;
        };
        let to_sync = match dma.at_sync && !dma.was_at_sync {
            // R2 may have been moved since, to come again in this line.
            true if idle_lines != 0 => return self.video.time + 1,
            true => 0,
            false => crtc.characters_to_next_r2_pass(),
        };
        let idle = Micros::from(idle_lines) * Micros::from(crtc.line_length());
        self.video.time + Micros::from(to_sync) + idle + 1
    }
}
