//! The gate array's video side: inks, the mode, and what it makes of the CRTC's syncs.
//!
//! It counts HSYNCs to raise an interrupt every 52 lines, realigns that count two lines into a
//! VSYNC, blacks out the picture during both syncs, and takes up a new mode as its own horizontal
//! pulse to the monitor ends. ROM and RAM paging share its port and belong to the memory map.

use serde::{Deserialize, Serialize};

use crate::time::Micros;

pub(super) const BORDER: u8 = 16;
const BLACK: u8 = 20;

const LINES_PER_INTERRUPT: u8 = 52;
/// The monitor's horizontal pulse lasts from this long into HSYNC until that long, in µs.
pub(super) const PULSE_START: u8 = 2;
pub(super) const PULSE_END: u8 = 6;
/// The same for the vertical pulse, in HSYNCs, and the end of the black after it.
const VERTICAL_PULSE_START: u8 = 2;
const VERTICAL_PULSE_END: u8 = 6;
pub(super) const VERTICAL_BLACK_END: u8 = 26;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct GateArray {
    pub pen: u8,
    /// Hardware colour numbers of the sixteen pens and the border.
    pub inks: [u8; 17],
    /// A bit for each pen written in this microsecond.
    pub recoloured: u32,
    pub mode: u8,
    pub next_mode: u8,
    /// `next_mode` as of the start of this microsecond: a write lands after the latch looks.
    pub settled_mode: u8,
    pub line_count: u8,
    /// Microseconds for which a write still holds `line_count` at zero.
    count_held: u8,
    pub interrupt: bool,
    /// The microsecond in which `interrupt` last became true.
    pub interrupt_time: Micros,
    /// The CRTC's pins as last seen.
    pub hsync: bool,
    pub vsync: bool,
    /// Microseconds since HSYNC began.
    pub hsync_age: u8,
    /// HSYNCs since VSYNC began, up to [`VERTICAL_BLACK_END`].
    pub vsync_lines: u8,
}

impl Default for GateArray {
    fn default() -> Self {
        Self {
            pen: 0,
            inks: [BLACK; 17],
            recoloured: 0,
            mode: 0,
            next_mode: 0,
            settled_mode: 0,
            line_count: 0,
            count_held: 0,
            interrupt: false,
            interrupt_time: 0,
            hsync: false,
            vsync: false,
            hsync_age: 0,
            vsync_lines: VERTICAL_BLACK_END,
        }
    }
}

impl GateArray {
    #[inline]
    pub fn changes_mode_or_count(&self, value: u8) -> bool {
        value >> 6 == 2 && value & 0x13 != self.next_mode
    }

    #[inline]
    pub fn write(&mut self, value: u8) {
        match value >> 6 {
            0 => self.pen = (value & 0x1F).min(BORDER),
            1 => self.set_ink(self.pen, value),
            2 => {
                self.next_mode = value & 3;
                if value & 0x10 != 0 {
                    // The strobe lasts into the next microsecond and wins over a count (§27.2).
                    (self.line_count, self.count_held, self.interrupt) = (0, 2, false);
                }
            }
            _ => {}
        }
    }

    #[inline]
    fn set_ink(&mut self, pen: u8, value: u8) {
        if self.replace_ink(pen, value & 0x1F) {
            self.recoloured |= 1 << pen.min(BORDER);
        }
    }

    /// Returns whether the ink changed.
    #[inline]
    pub fn replace_ink(&mut self, pen: u8, colour: u8) -> bool {
        std::mem::replace(&mut self.inks[usize::from(pen.min(BORDER))], colour) != colour
    }

    /// Clearing bit 5 keeps the next interrupt at least 20 lines away.
    pub fn acknowledge_interrupt(&mut self) {
        self.interrupt = false;
        self.line_count &= 0x1F;
    }

    #[inline]
    pub fn count_hsync(&mut self, now: Micros) {
        if self.count_held == 0 {
            self.line_count = self.line_count.wrapping_add(1) & 0x3F;
        }
        if self.line_count == LINES_PER_INTERRUPT {
            self.restart_count(now);
        }
        if self.vsync_lines < VERTICAL_BLACK_END {
            self.vsync_lines += 1;
            if self.vsync_lines == VERTICAL_PULSE_START {
                self.restart_count(now);
            }
        }
    }

    /// An interrupt is the fall of the count's bit 5.
    fn restart_count(&mut self, now: Micros) {
        if std::mem::take(&mut self.line_count) >= 32 && !self.interrupt {
            (self.interrupt, self.interrupt_time) = (true, now);
        }
    }

    /// The fewest HSYNCs that must end for an interrupt or the vertical pulse to begin.
    pub fn hsyncs_to_event(&self) -> u32 {
        let to_interrupt = LINES_PER_INTERRUPT.saturating_sub(self.line_count).max(1);
        match VERTICAL_PULSE_START.checked_sub(self.vsync_lines) {
            Some(to_pulse @ 1..) => to_pulse.min(to_interrupt).into(),
            _ => to_interrupt.into(),
        }
    }

    pub fn is_black(&self) -> bool {
        self.hsync || self.in_vertical_black()
    }

    pub fn in_vertical_black(&self) -> bool {
        self.vsync_lines < VERTICAL_BLACK_END
    }

    pub fn in_vertical_pulse(&self) -> bool {
        (VERTICAL_PULSE_START..VERTICAL_PULSE_END).contains(&self.vsync_lines)
    }

    /// For how many microseconds the gate array does nothing of its own accord.
    #[inline]
    pub fn quiet_micros(&self) -> u32 {
        if self.hsync && self.mode != self.next_mode && self.hsync_age < PULSE_END {
            (PULSE_END - self.hsync_age).into()
        } else {
            u32::MAX
        }
    }

    #[inline]
    pub fn advance(&mut self, micros: u8) {
        self.settled_mode = self.next_mode;
        self.count_held = self.count_held.saturating_sub(micros);
        if self.hsync {
            self.hsync_age = self.hsync_age.saturating_add(micros);
        }
    }

    /// Whether it is between HSYNCs, with no write still to act on and no vertical pulse to send.
    #[inline]
    pub fn is_only_counting(&self) -> bool {
        let settled = self.mode == self.next_mode && self.mode == self.settled_mode;
        let is_busy = self.hsync || self.count_held != 0 || self.recoloured != 0;
        settled && !is_busy && self.vsync_lines >= VERTICAL_PULSE_END
    }

    /// How many whole lines can pass with nothing to do but count them.
    #[inline]
    pub fn skippable_lines(&self) -> u32 {
        if !self.is_only_counting() {
            return 0;
        }
        let to_interrupt = (LINES_PER_INTERRUPT - 1).saturating_sub(self.line_count);
        match self.vsync_lines {
            black @ ..VERTICAL_BLACK_END => to_interrupt.min(VERTICAL_BLACK_END - 1 - black).into(),
            _ => to_interrupt.into(),
        }
    }

    #[inline]
    pub fn skip_lines(&mut self, lines: u8) {
        self.line_count += lines;
        if self.vsync_lines < VERTICAL_BLACK_END {
            self.vsync_lines += lines;
        }
    }
}
