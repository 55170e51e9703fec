//! The video chips as snapshots and debuggers see them.

use super::Video;
use super::crtc::Crtc;
use super::gate_array::{BORDER, GateArray, VERTICAL_BLACK_END};
use super::monitor::COLUMNS;

/// The registers and counters of the CRTC and the gate array.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct VideoRegisters {
    /// R0 to R15.
    pub crtc: [u8; 16],
    /// The CRTC register that a write goes to.
    pub crtc_selected: u8,
    /// The character within the line (C0).
    pub character: u8,
    /// The line within the row (C9).
    pub raster: u8,
    /// The row within the frame (C4).
    pub row: u8,
    /// How many lines of vertical adjust have passed, during the adjust.
    pub adjust_lines: Option<u8>,
    /// How many characters of HSYNC have passed, during HSYNC.
    pub hsync_characters: Option<u8>,
    /// How many lines of VSYNC have passed, during VSYNC.
    pub vsync_lines: Option<u8>,
    /// The pen that a colour goes to; 16 is the border.
    pub pen: u8,
    /// Hardware colour numbers of the sixteen pens and the border.
    pub inks: [u8; 17],
    /// The screen mode last written.
    pub mode: u8,
    /// Lines counted towards the next interrupt.
    pub interrupt_lines: u8,
    /// HSYNCs until VSYNC realigns that count: 2, 1, or 0 for none.
    pub resync_delay: u8,
    /// Whether an interrupt is being requested.
    pub interrupt: bool,
}

impl Video {
    /// The registers and counters as of the time last run to.
    pub fn registers(&self) -> VideoRegisters {
        let (crtc, gate_array) = (&self.crtc, &self.gate_array);
        let has_c5 = matches!(crtc.kind.number(), 1 | 2);
        VideoRegisters {
            crtc: crtc.r,
            crtc_selected: crtc.selected,
            character: crtc.c0,
            raster: crtc.c9,
            row: crtc.c4,
            adjust_lines: (crtc.adjusting).then_some(if has_c5 { crtc.c5 } else { crtc.c9 }),
            hsync_characters: crtc.hsync.then_some(crtc.hsync_count),
            vsync_lines: crtc.vsync_counting.then_some(crtc.vsync_count),
            pen: gate_array.pen,
            inks: gate_array.inks,
            mode: gate_array.next_mode,
            interrupt_lines: gate_array.line_count,
            resync_delay: 2_u8.saturating_sub(gate_array.vsync_lines),
            interrupt: gate_array.interrupt,
        }
    }

    /// Loads the chips, and puts the beam where a steady picture would have it.
    pub fn set_registers(&mut self, registers: &VideoRegisters) {
        let mut crtc = Crtc::new(self.crtc.kind);
        for (register, &value) in (0..).zip(&registers.crtc) {
            crtc.store(register, value);
        }
        crtc.selected = registers.crtc_selected & 0x1F;
        crtc.c0 = registers.character;
        crtc.c9 = registers.raster & 0x1F;
        crtc.c4 = registers.row & 0x7F;
        crtc.adjusting = registers.adjust_lines.is_some();
        crtc.c5 = registers.adjust_lines.unwrap_or(0) & 0x1F;
        crtc.hsync = registers.hsync_characters.is_some();
        crtc.hsync_count = registers.hsync_characters.unwrap_or(0) & 15;
        crtc.vsync_counting = registers.vsync_lines.is_some();
        crtc.vsync_count = registers.vsync_lines.unwrap_or(0) & 15;
        crtc.infer_latches();

        let mut gate_array = GateArray::default();
        gate_array.pen = registers.pen.min(BORDER);
        gate_array.inks = registers.inks.map(|colour| colour & 0x1F);
        gate_array.mode = registers.mode & 3;
        gate_array.next_mode = gate_array.mode;
        gate_array.settled_mode = gate_array.mode;
        gate_array.line_count = registers.interrupt_lines & 0x3F;
        gate_array.interrupt = registers.interrupt;
        gate_array.hsync = crtc.hsync;
        gate_array.hsync_age = if crtc.hsync { crtc.hsync_count } else { 0 };
        gate_array.vsync = crtc.vsync();
        gate_array.vsync_lines = match (registers.resync_delay, registers.vsync_lines) {
            (delay @ (1 | 2), _) => 2 - delay,
            (_, Some(lines)) => (lines & 15).max(2),
            _ => VERTICAL_BLACK_END,
        };

        let [
            _,
            _,
            sync_column,
            _,
            last_row,
            adjust,
            _,
            sync_row,
            _,
            last_raster,
            ..,
        ] = crtc.r.map(i32::from);
        let frame_lines = (last_row + 1) * (last_raster + 1) + adjust;
        let past_hsync = i32::from(crtc.c0) - sync_column;
        let past_vsync = (i32::from(crtc.c4) - sync_row) * (last_raster + 1) + i32::from(crtc.c9);
        // The monitor starts its frame at the HSYNC of VSYNC's third line.
        let line = past_vsync - 2 - i32::from(past_hsync < 0);
        self.monitor.line = line.rem_euclid(frame_lines) as u16;
        self.monitor.column = past_hsync.rem_euclid(COLUMNS.into()) as i16;
        (self.crtc, self.gate_array) = (crtc, gate_array);
    }
}
