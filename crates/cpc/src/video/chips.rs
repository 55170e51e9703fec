//! The three video chips as one device: their state, their ports and their pins.

use serde::{Deserialize, Serialize};

use super::crtc::{Crtc, CrtcType};
use super::fetch::Ram;
use super::gate_array::GateArray;
use super::monitor::Monitor;
use super::picture::Picture;
use crate::time::Micros;

/// The state of the CRTC, the gate array and the monitor's sweep.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Video {
    /// The microsecond that comes next.
    pub(super) time: Micros,
    pub(super) crtc: Crtc,
    pub(super) gate_array: GateArray,
    pub(super) monitor: Monitor,
}

impl Video {
    /// The chips at power-on.
    pub fn new(crtc: CrtcType) -> Self {
        Self {
            time: 0,
            crtc: Crtc::new(crtc),
            gate_array: GateArray::default(),
            monitor: Monitor::default(),
        }
    }

    /// Pulls the reset line. The CRTC's registers and the inks are kept.
    pub fn reset(&mut self) {
        self.crtc.reset();
        let inks = self.gate_array.inks;
        self.gate_array = GateArray::default();
        self.gate_array.inks = inks;
    }

    /// The type of CRTC fitted.
    pub fn crtc_type(&self) -> CrtcType {
        self.crtc.kind
    }

    /// The time last run to.
    pub fn time(&self) -> Micros {
        self.time
    }

    /// Whether the gate array is asking for an interrupt.
    #[inline]
    pub fn interrupt(&self) -> bool {
        self.gate_array.interrupt
    }

    /// The microsecond in which it began to ask, if it is asking.
    #[inline]
    pub(crate) fn interrupt_rose_at(&self) -> Option<Micros> {
        let rise = self.gate_array.interrupt_time.min(self.time);
        self.gate_array.interrupt.then_some(rise)
    }

    /// The processor has taken the interrupt.
    pub fn acknowledge_interrupt(&mut self) {
        self.gate_array.acknowledge_interrupt();
    }

    /// The CRTC's VSYNC pin, which the 8255 reads. It holds until the deadline.
    #[inline]
    pub fn vsync(&self) -> bool {
        self.crtc.vsync()
    }

    /// How often the monitor has flown back to the top. The picture is whole at that moment.
    #[inline]
    pub fn frames(&self) -> u64 {
        self.monitor.frames
    }

    /// The screen mode last written.
    pub fn mode(&self) -> u8 {
        self.gate_array.next_mode & 3
    }

    /// The beam's column, in microseconds since the monitor's horizontal flyback, and its line
    /// since the vertical one.
    pub fn beam(&self) -> (i16, u16) {
        (self.monitor.column, self.monitor.line)
    }

    /// Writes to the CRTC; `port` is address bits 9 and 8.
    #[inline]
    pub fn crtc_write(&mut self, port: u8, value: u8) {
        match port & 3 {
            0 => self.crtc.selected = value & 0x1F,
            1 => self.crtc.write(value),
            _ => {}
        }
    }

    /// Whether the time of this write makes a difference. If not, there is no need to run up to it.
    #[inline]
    pub fn crtc_write_matters(&self, port: u8, value: u8) -> bool {
        port & 3 == 1 && self.crtc.write_matters(value)
    }

    /// Whether the selected register is one that an ASIC looks at only between lines. R6 is too, but
    /// 0 there is a special case.
    pub(crate) fn selects_vertical_register(&self) -> bool {
        matches!(self.crtc.selected, 4 | 5 | 7 | 9..)
    }

    /// Whether the selected register needs [`Self::crtc_write_early`] for `OUTI` and its like.
    pub(crate) fn takes_early_write(&self) -> bool {
        self.crtc.takes_early_write()
    }

    /// Runs one microsecond, and writes the selected register just before it ends.
    pub(crate) fn crtc_write_early(&mut self, value: u8, ram: &Ram, picture: &mut Picture) {
        self.react(picture);
        self.show(1, ram, picture);
        self.crtc.begin_early_write(value);
        self.advance(1, picture);
        self.crtc.finish_early_write(value);
    }

    /// Reads from the CRTC; `port` is address bits 9 and 8. A port that it does not drive reads
    /// as `0xFF`.
    pub fn crtc_read(&mut self, port: u8) -> u8 {
        match port & 3 {
            2 => self.crtc.read_status().unwrap_or(0xFF),
            3 => self.crtc.read(),
            _ => 0xFF,
        }
    }

    /// Whether this write to the gate array sets a new mode or restarts the interrupt count.
    #[inline]
    pub(crate) fn changes_mode_or_count(&self, value: u8) -> bool {
        self.gate_array.changes_mode_or_count(value)
    }

    /// Selects a pen, sets its ink, or sets the mode and perhaps restarts the interrupt count.
    #[inline]
    pub fn gate_array_write(&mut self, value: u8) {
        self.gate_array.write(value);
    }
}
