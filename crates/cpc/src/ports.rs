//! Which chips an I/O address reaches, and when.
//!
//! Each chip looks at one address line or two, so one access can reach several chips.

use std::hint::cold_path;

use crate::hardware::Hardware;
use crate::time::Micros;
use crate::video::Video;

/// What a CPC's data bus reads as when nothing drives it, as during an interrupt acknowledge.
const FLOATING_BUS: u8 = 0xFF;

/// A15 to A10 of the addresses that select one chip alone, leaving RAM banking aside.
const ONLY_GATE_ARRAY: u16 = 0x7F00 >> 10;
const ONLY_CRTC: u16 = 0xBC00 >> 10;
const ONLY_ROM_SELECT: u16 = 0xDF00 >> 10;
const ONLY_PPI: u16 = 0xF400 >> 10;

const DISC_STATUS: u16 = 0xFB7E;
const DISC_DATA: u16 = 0xFB7F;

const CRTC_REGISTERS: u8 = 32;

/// The microseconds in which /IORQ falls and rises. They differ when the cycle had to wait, as in
/// `OUT (C),r`.
#[derive(Clone, Copy)]
pub(crate) struct IoCycle {
    pub start: Micros,
    pub end: Micros,
}

impl IoCycle {
    /// An ASIC takes a write as the cycle ends and a 6845 as it starts, so `OUT (C),r` reaches
    /// types 3 and 4 a microsecond later.
    #[inline(always)]
    fn at_crtc(self, video: &Video) -> Micros {
        if video.crtc_type().is_asic() {
            self.end
        } else {
            self.start
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Port(u16);

impl Port {
    pub fn is_low(self, line: u8) -> bool {
        self.0 >> line & 1 == 0
    }

    fn ram_banking(self) -> bool {
        self.is_low(15)
    }

    pub fn gate_array(self) -> bool {
        self.is_low(15) && !self.is_low(14)
    }

    pub fn crtc(self) -> bool {
        self.is_low(14)
    }

    fn rom_select(self) -> bool {
        self.is_low(13)
    }

    pub fn printer(self) -> bool {
        self.is_low(12)
    }

    pub fn ppi(self) -> bool {
        self.is_low(11)
    }

    fn expansion(self) -> bool {
        self.is_low(10)
    }

    fn disc_interface(self) -> bool {
        self.expansion() && self.is_low(7)
    }

    /// A9 and A8, which choose among the registers of the CRTC and of the 8255.
    pub fn register(self) -> u8 {
        (self.0 >> 8) as u8 & 3
    }
}

impl Hardware {
    /// Takes the writes that raster effects make thousands of times a frame, without a call. It only
    /// does as [`Self::output`] would. Returns whether this was one of them.
    #[inline(always)]
    pub fn output_quickly(&mut self, cycle: IoCycle, port: u16, value: u8) -> bool {
        let video = &mut self.video;
        if !self.is_ordinary {
            return false;
        } else if port >> 10 == ONLY_GATE_ARRAY && value < 0x80 {
            match video.ink_write(cycle.start, value) {
                Some(write) => self.journal.note(write),
                None => video.gate_array_write(value),
            }
        } else if port >> 8 == ONLY_CRTC << 2 && value < CRTC_REGISTERS {
            video.crtc_write(0, value);
        } else if port >> 8 != ONLY_CRTC << 2 | 1 {
            return false;
        } else if let Some(write) =
            video.crtc_write_for_later(cycle.at_crtc(video), value, &self.forecast)
        {
            if !self.forecast.allows(write) {
                return false;
            }
            self.journal.note(write);
        } else {
            return !video.crtc_write_matters(1, value) && !video.takes_early_write();
        }
        true
    }

    /// The usual addresses reach one chip.
    #[inline(never)]
    pub fn output(&mut self, cycle: IoCycle, port: u16, value: u8) {
        if self.turn.is_some() {
            self.note_output_in_turn(Port(port), value);
        }
        match port >> 10 {
            _ if self.plus.is_some() => self.output_on_plus(cycle, Port(port), value),
            ONLY_GATE_ARRAY if value >> 6 != 0b11 => self.write_gate_array(cycle.start, value),
            ONLY_CRTC => self.write_crtc(cycle, Port(port), value),
            ONLY_PPI => (self.peripherals).write_ppi(cycle.start, Port(port).register(), value),
            _ => self.output_to_any(cycle, Port(port), value),
        }
    }

    #[inline(never)]
    fn output_to_any(&mut self, cycle: IoCycle, port: Port, value: u8) {
        if port.gate_array() {
            self.write_gate_array(cycle.start, value);
        }
        if port.crtc() {
            self.write_crtc(cycle, port, value);
        }
        if port.printer() {
            self.peripherals.write_printer(cycle.start, value, false);
        }
        self.output_beyond_video(cycle.start, port, value);
    }

    /// The part of a write that every model takes alike.
    #[inline(always)]
    pub fn output_beyond_video(&mut self, now: Micros, port: Port, value: u8) {
        if port.ram_banking() && value >> 6 == 0b11 {
            self.memory.write_ram_config(port.0, value);
            self.watch_video_banks();
        }
        if port.rom_select() {
            self.memory.select_upper_rom(value);
        }
        if port.ppi() || port.expansion() {
            self.output_to_peripherals(now, port, value);
        }
    }

    #[inline(never)]
    fn output_to_peripherals(&mut self, now: Micros, port: Port, value: u8) {
        if port.ppi() {
            self.peripherals.write_ppi(now, port.register(), value);
        }
        if port.expansion() {
            self.peripherals.write_expansion(now, port.0, value);
        }
        if port.disc_interface()
            && let Some(fdc) = &mut self.fdc
        {
            match port.is_low(8) {
                true => fdc.set_motor(now, value & 1 != 0),
                false => fdc.write_data(now, value),
            }
        }
    }

    /// The same for a read. `None` if nothing drives the bus.
    #[inline(always)]
    pub fn input_beyond_video(&mut self, now: Micros, port: Port) -> Option<u8> {
        let mut value = port.ppi().then(|| self.read_ppi(now, port));
        if port.disc_interface()
            && !port.is_low(8)
            && let Some(fdc) = &mut self.fdc
        {
            let byte = match port.is_low(0) {
                true => fdc.read_status(now),
                false => fdc.read_data(now),
            };
            value = Some(value.unwrap_or(FLOATING_BUS) & byte);
        }
        value
    }

    #[inline(always)]
    fn read_ppi(&mut self, now: Micros, port: Port) -> u8 {
        // VSYNC holds until video's next event.
        if now >= self.forecast.deadline {
            cold_path();
            self.catch_up_video(now);
        }
        (self.peripherals).read_ppi(now, port.register(), self.video.vsync())
    }

    /// `last_of_instruction` is the byte that was on the bus before.
    #[inline(never)]
    pub fn input(&mut self, cycle: IoCycle, port: u16, last_of_instruction: u8) -> u8 {
        let now = cycle.end;
        match (port, &mut self.fdc) {
            _ if !self.is_ordinary => {}
            (DISC_STATUS, Some(fdc)) => return fdc.read_status(now),
            (DISC_DATA, Some(fdc)) => return fdc.read_data(now),
            _ if port >> 10 == ONLY_PPI => return self.read_ppi(now, Port(port)),
            _ => {}
        }
        self.input_from_any(now, Port(port), last_of_instruction)
    }

    #[inline(never)]
    fn input_from_any(&mut self, now: Micros, port: Port, last_of_instruction: u8) -> u8 {
        if self.turn.is_some() {
            self.note_input_in_turn(now, port);
        }
        if self.plus.is_some() {
            return self.input_on_plus(now, port, last_of_instruction);
        }
        let mut value = self.input_beyond_video(now, port).unwrap_or(FLOATING_BUS);
        // Neither the CRTC nor the gate array is wired to /RD and /WR, so they take a read of a
        // write-only port as a write of whatever is on the bus.
        if port.crtc() && port.is_low(9) {
            self.write_crtc_during(now, port, value);
        } else if port.crtc() {
            self.catch_up_video(now);
            value &= self.video.crtc_read(port.register());
        }
        if port.gate_array() {
            self.write_gate_array(now, value);
        }
        value
    }

    /// A waiting loop may switch ROMs and scan the keyboard, which only sets latches. Video is sure
    /// to end the turn if the write to the gate array does more.
    #[inline(never)]
    fn note_output_in_turn(&mut self, port: Port, value: u8) {
        match port.0 >> 10 {
            ONLY_GATE_ARRAY if value >> 6 == 0b10 => {}
            ONLY_ROM_SELECT => {}
            ONLY_PPI if self.peripherals.only_latches(port.register(), value) => {
                self.limit_turn_for_dma()
            }
            _ => self.end_turn(),
        }
    }

    #[inline(never)]
    fn note_input_in_turn(&mut self, now: Micros, port: Port) {
        let holds_until = match (port.0, &mut self.fdc) {
            (DISC_STATUS, Some(fdc)) => fdc.status_holds_until(now),
            _ if port.0 >> 10 == ONLY_PPI => self.peripherals.ppi_holds_until(now, port.register()),
            _ => return self.end_turn(),
        };
        self.turn
            .iter_mut()
            .for_each(|turn| turn.limit_to(holds_until));
        self.limit_turn_for_dma();
    }

    /// The DMA of a Plus goes through the 8255 too, and may keep the CPU waiting.
    fn limit_turn_for_dma(&mut self) {
        if let (Some(turn), Some(plus)) = (&mut self.turn, &self.plus) {
            turn.limit_to(plus.dma_due());
        }
    }

    /// The acknowledge lasts until just after an HSYNC that ends in its microsecond is counted.
    #[inline(never)]
    pub fn acknowledge_interrupt(&mut self, now: Micros, pc: u16, after_short_cycle: bool) -> u8 {
        // Only the end of an HSYNC touches what the acknowledge changes.
        if !self.is_ordinary || self.video.next_count() <= now + 1 {
            self.catch_up_video(now + 1);
        }
        if self.plus.is_some() {
            return self.acknowledge_on_plus(now + 1, pc, after_short_cycle);
        }
        self.video.acknowledge_interrupt();
        FLOATING_BUS
    }

    #[inline(always)]
    fn write_gate_array(&mut self, now: Micros, value: u8) {
        if self.stepwise || value >> 6 == 0b10 {
            self.configure_gate_array(now, value);
        } else if let Some(write) = self.video.ink_write(now, value) {
            self.journal.note(write);
        } else {
            self.video.gate_array_write(value);
        }
    }

    /// The ROMs are switched far more often than the mode that shares their register.
    #[inline(never)]
    fn configure_gate_array(&mut self, now: Micros, value: u8) {
        if value >> 6 == 0b10 {
            self.memory.enable_roms_as_told(value);
        }
        if self.stepwise || self.video.changes_mode_or_count(value) {
            self.change_gate_array(now, value);
        }
    }

    #[inline(never)]
    fn change_gate_array(&mut self, now: Micros, value: u8) {
        self.catch_up_video(now);
        self.video.gate_array_write(value);
    }

    /// A cycle that need not wait (`OUTI`, `OUT (n),A`) starts a T-state earlier in its microsecond,
    /// in time for some of a 6845's first comparisons in the character.
    #[inline(always)]
    fn write_crtc(&mut self, cycle: IoCycle, port: Port, value: u8) {
        if cycle.start == cycle.end && port.register() == 1 && self.video.takes_early_write() {
            self.change_crtc_early(cycle.start, value);
        } else {
            self.write_crtc_during(cycle.at_crtc(&self.video), port, value);
        }
    }

    #[inline(always)]
    fn write_crtc_during(&mut self, now: Micros, port: Port, value: u8) {
        if self.stepwise {
            self.change_crtc(now, port, value);
        } else if port.register() == 0 {
            self.video.crtc_write(0, value);
            if value >= CRTC_REGISTERS {
                self.knocks.hear(value);
            }
        } else if port.register() == 1
            && let Some(write) = self.video.crtc_write_for_later(now, value, &self.forecast)
        {
            self.journal.note(write);
            if self.forecast.allow_for(write) {
                self.watch_video_banks();
            }
        } else {
            self.change_crtc(now, port, value);
        }
    }

    #[inline(never)]
    fn change_crtc(&mut self, now: Micros, port: Port, value: u8) {
        if self.stepwise || self.video.crtc_write_matters(port.register(), value) {
            self.catch_up_video(now);
            self.video.crtc_write(port.register(), value);
            self.replan(now);
        }
    }

    #[inline(never)]
    fn change_crtc_early(&mut self, now: Micros, value: u8) {
        self.catch_up_video(now.saturating_sub(1));
        let ram = self.memory.video_ram();
        self.video.crtc_write_early(value, ram, &mut self.picture);
        self.replan(now);
    }
}
