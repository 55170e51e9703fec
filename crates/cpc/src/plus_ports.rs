//! The wiring that is particular to a Plus: its page of registers, and what differs at its ports.

use crate::asic::{Asic, PIXELS};
use crate::hardware::Hardware;
use crate::ports::{IoCycle, Port};
use crate::time::Micros;
use crate::video::PlusVideo;

/// On the gate array's port, while the ASIC is unlocked.
const LOW_BANK_COMMAND: u8 = 0b101;
/// In R12 of the CRTC.
const PRINTER_BIT_7: u8 = 0x08;

impl Hardware {
    #[inline]
    pub fn plus_video(&mut self) -> PlusVideo<'_> {
        PlusVideo {
            video: &mut self.video,
            asic: self.asic.as_mut().expect("it is a Plus"),
            picture: &mut self.picture,
            ay_writes: &mut self.ay_writes,
        }
    }

    #[inline]
    fn asic(&mut self) -> &mut Asic {
        self.plus_video().asic
    }

    #[inline(never)]
    pub fn catch_up_plus(&mut self, now: Micros) {
        let mut plus = PlusVideo {
            video: &mut self.video,
            asic: self.asic.as_mut().expect("it is a Plus"),
            picture: &mut self.picture,
            ay_writes: &mut self.ay_writes,
        };
        let ram = self.memory.video_ram_mut();
        plus.replay(self.journal.take(), now, ram, self.stepwise);
        self.dma_due = plus.next_dma_action();
        for write in self.ay_writes.drain(..) {
            if self.stepwise {
                self.peripherals.step_sound_to(write.time);
            }
            (self.peripherals).write_ay(write.time, write.register, write.value);
        }
    }

    #[inline]
    fn catch_up_dma(&mut self, now: Micros) {
        if now > self.dma_due {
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
            self.peripherals.write_printer(value, eighth_bit);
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
                // Only the careful copy of the CPU looks out for the page.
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
        if port.register() == 0 {
            self.asic().lock.hear(value);
            self.video.crtc_write(0, value);
        } else {
            self.change_crtc(now, port, value);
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
        if PIXELS.contains(&address) {
            self.reach_sprite(now, address);
        } else if Asic::is_status(address) {
            self.catch_up_dma(now);
        }
        self.asic()
            .read(address)
            .unwrap_or(self.last_of_instruction)
    }

    #[inline(never)]
    pub fn write_asic_page(&mut self, now: Micros, address: u16, value: u8) {
        if self.memory.has_expansion_beneath_asic_page() {
            self.memory.space.write(address, value);
        }
        if PIXELS.contains(&address) {
            self.reach_sprite(now, address);
            self.asic().write(address, value);
        } else if self.asic().is_changed_by(address, value) {
            self.catch_up_video(now);
            self.plus_video().write_register(address, value);
            if Asic::steers_video(address) {
                self.replan(now);
            }
        }
    }

    /// Returns the vector. The board shapes /IORQ by A13, and after an instruction that ends with
    /// a bus cycle of three T-states the ASIC can see two acknowledges (CPCWiki, "Plus Vectored
    /// Interrupt Bug").
    pub fn acknowledge_on_plus(&mut self, now: Micros, pc: u16, after_short_cycle: bool) -> u8 {
        let twice = after_short_cycle && pc & 0x2000 == 0;
        let vector = self.plus_video().acknowledge_interrupt(twice);
        self.replan(now);
        vector
    }
}
