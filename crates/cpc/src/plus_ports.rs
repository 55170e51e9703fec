//! The wiring that is particular to a Plus: its page of registers, and what differs at its ports.

use crate::asic::{Asic, PIXELS};
use crate::hardware::Hardware;
use crate::plus::Plus;
use crate::ports::{IoCycle, Port};
use crate::time::Micros;
use crate::video::PlusVideo;

/// On the gate array's port, while the ASIC is unlocked.
const LOW_BANK_COMMAND: u8 = 0b101;
/// In R12 of the CRTC.
const PRINTER_BIT_7: u8 = 0x08;

impl Hardware {
    #[inline(always)]
    fn plus(&mut self) -> &mut Plus {
        self.plus.as_mut().expect("it is a Plus")
    }

    #[inline(always)]
    fn asic(&mut self) -> &mut Asic {
        &mut self.plus().asic
    }

    #[inline(always)]
    pub fn plus_video(&mut self) -> PlusVideo<'_> {
        let plus = self.plus.as_mut().expect("it is a Plus");
        plus.video(&mut self.video, &mut self.picture)
    }

    #[inline(never)]
    pub fn catch_up_plus(&mut self, now: Micros) {
        let plus = self.plus.as_mut().expect("it is a Plus");
        let (writes, ram) = (self.journal.take(), self.memory.video_ram_mut());
        let mut video = plus.video(&mut self.video, &mut self.picture);
        match self.stepwise {
            true => video.step_through(writes, now, ram),
            false => video.replay(writes, now, ram),
        }
        for write in &plus.ay_writes {
            if self.stepwise {
                self.peripherals.step_sound_to(write.time);
            }
            (self.peripherals).write_ay(write.time, write.register, write.value);
        }
        plus.ay_writes.clear();
    }

    pub fn extend_forecast_for_plus(&mut self) {
        let mut forecast = self.forecast;
        let video = self.plus_video();
        video.allow_for_banks(&mut forecast);
        video.allow_for_lists(&mut forecast);
        self.forecast = forecast;
        (self.plus().raster_due, self.plus().dma_line_due) = (0, 0);
    }

    /// When the CPU must stop to look for the ASIC's own interrupts. Video must have caught up.
    #[inline(never)]
    pub fn deadline_of_asic(&mut self) -> Micros {
        let now = self.video.time();
        if self.plus().raster_due <= now {
            self.plus().raster_due = self.plus_video().raster_interrupt();
        }
        if self.plus().dma_line_due <= now + 1 {
            self.plus().dma_line_due = self.plus_video().next_dma_line();
        }
        let plus = self.plus();
        let channels = plus.dma_line_due.min(plus.asic.dma.next_interrupt());
        plus.raster_due.min(channels).saturating_add(1)
    }

    #[inline]
    fn catch_up_dma(&mut self, now: Micros) {
        if now > self.plus().dma_due() {
            self.catch_up_video(now);
        }
    }

    /// The DMA goes through the 8255 too, and the CPU waits its turn.
    fn wait_for_ppi(&mut self, now: Micros) {
        self.catch_up_dma(now);
        if let hold @ 1.. = self.asic().dma.hold_at(now) {
            self.interrupt_run(now, hold);
        }
    }

    #[inline(never)]
    pub fn output_on_plus(&mut self, cycle: IoCycle, port: Port, value: u8) {
        if port.gate_array() {
            self.write_plus_gate_array(cycle.start, value);
        }
        if port.ppi() {
            self.wait_for_ppi(cycle.start);
        }
        if port.printer() {
            let eighth_bit = self.video.registers().crtc[12] & PRINTER_BIT_7 != 0;
            self.peripherals
                .write_printer(cycle.start, value, eighth_bit);
        }
        self.output_beyond_video(cycle.start, port, value);
        if port.crtc() {
            self.write_plus_crtc(cycle.end, port, value);
        }
    }

    /// Nothing pulls the data bus up, so a port that does not drive it reads as `on_bus`, and one
    /// that cannot be read takes that as a write.
    #[inline(never)]
    pub fn input_on_plus(&mut self, now: Micros, port: Port, on_bus: u8) -> u8 {
        if port.ppi() {
            self.wait_for_ppi(now);
        }
        let mut value = self.input_beyond_video(now, port);
        if port.crtc() && port.is_low(9) {
            self.write_plus_crtc(now, port, value.unwrap_or(on_bus));
        } else if port.crtc() {
            self.catch_up_video(now);
            value = Some(value.unwrap_or(0xFF) & self.video.crtc_read(port.register()));
        }
        let value = value.unwrap_or(on_bus);
        if port.gate_array() {
            self.write_plus_gate_array(now, value);
        }
        value
    }

    fn write_plus_gate_array(&mut self, now: Micros, value: u8) {
        if value >> 5 == LOW_BANK_COMMAND && self.asic().lock.is_open {
            let had_page = self.memory.has_asic_page();
            self.memory.set_low_bank(value);
            if self.memory.has_asic_page() && !had_page {
                // The copy of the CPU that is running may not look out for the page.
                self.interrupt_run(now, 0);
            }
            return;
        }
        if value >> 6 == 0b10 {
            self.memory.enable_roms_as_told(value);
        }
        if value >> 6 == 0b01 || self.video.changes_mode_or_count(value) {
            self.catch_up_video(now);
            self.plus_video().write_gate_array(value);
            if value >> 6 == 0b10 {
                self.replan(now);
            }
        } else if value >> 6 == 0b00 {
            self.video.gate_array_write(value);
        }
    }

    fn write_plus_crtc(&mut self, now: Micros, port: Port, value: u8) {
        let moves_line = !self.video.selects_vertical_register();
        if port.register() == 0 {
            self.asic().lock.hear(value);
            self.video.crtc_write(0, value);
        } else if self.video.crtc_write_matters(port.register(), value) {
            self.catch_up_video(now);
            self.video.crtc_write(port.register(), value);
            self.plus().steady.take_if(|_| moves_line);
            self.replan(now);
        }
    }

    /// A sprite vanishes while the CPU has its pixels, which matters only if the beam is on its line.
    #[inline]
    fn reach_sprite(&mut self, now: Micros, address: u16) {
        let sprite = usize::from(address - PIXELS.start) / 256;
        let plus = self.plus_video();
        if now >= plus.line_end() || plus.crosses_line(sprite) {
            self.catch_up_video(now);
            let plus = self.plus_video();
            plus.asic.sprites.busy = u16::from(plus.crosses_line(sprite)) << sprite;
        }
    }

    #[inline(never)]
    pub fn read_asic_page(&mut self, now: Micros, address: u16) -> u8 {
        self.end_turn();
        if PIXELS.contains(&address) {
            self.reach_sprite(now, address);
        } else if Asic::is_for_dma(address) {
            self.catch_up_dma(now);
        }
        self.asic()
            .read(address)
            .unwrap_or(self.last_of_instruction)
    }

    #[inline(never)]
    pub fn write_asic_page(&mut self, now: Micros, address: u16, value: u8) {
        self.end_turn();
        if self.memory.has_expansion_beneath_asic_page() {
            self.memory.space.write(address, value);
        }
        if PIXELS.contains(&address) {
            self.reach_sprite(now, address);
            self.asic().write(address, value);
        } else if self.asic().is_changed_by(address, value) {
            self.catch_up_video(now);
            self.plus_video().write_register(address, value);
            if Asic::is_for_dma(address) {
                self.replan(now);
            } else if Asic::may_interrupt(address) {
                self.replan_raster(now);
            } else if Asic::may_change_bank(address) {
                let mut forecast = self.forecast;
                self.plus_video().allow_for_banks(&mut forecast);
                if std::mem::replace(&mut self.forecast, forecast).banks != forecast.banks {
                    self.watch_video_banks();
                }
            }
        }
    }

    #[inline]
    fn replan_raster(&mut self, now: Micros) {
        self.plus().raster_due = 0;
        self.stop_in_time(now, self.has_just_interrupted(now));
    }

    /// Returns the vector. The board shapes /IORQ by A13, and after an instruction that ends with
    /// a bus cycle of three T-states the ASIC can see two acknowledges (CPCWiki, "Plus Vectored
    /// Interrupt Bug").
    pub fn acknowledge_on_plus(&mut self, now: Micros, pc: u16, after_short_cycle: bool) -> u8 {
        let twice = after_short_cycle && pc & 0x2000 == 0;
        let vector = self.plus_video().acknowledge_interrupt(twice);
        self.replan_raster(now);
        vector
    }
}
