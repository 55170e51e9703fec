//! Which chips an I/O address reaches, and when.
//!
//! Each chip looks at one address line or two, so one access can reach several chips.

use crate::Micros;
use crate::hardware::Hardware;

const FLOATING_BUS: u8 = 0xFF;

/// The microseconds in which /IORQ falls and rises. They differ when the cycle had to wait, as in
/// `OUT (C),r`.
#[derive(Clone, Copy)]
pub(crate) struct IoCycle {
    pub start: Micros,
    pub end: Micros,
}

#[derive(Clone, Copy)]
struct Port(u16);

impl Port {
    fn is_low(self, line: u8) -> bool {
        self.0 >> line & 1 == 0
    }

    fn ram_banking(self) -> bool {
        self.is_low(15)
    }

    fn gate_array(self) -> bool {
        self.is_low(15) && !self.is_low(14)
    }

    fn crtc(self) -> bool {
        self.is_low(14)
    }

    fn rom_select(self) -> bool {
        self.is_low(13)
    }

    fn printer(self) -> bool {
        self.is_low(12)
    }

    fn ppi(self) -> bool {
        self.is_low(11)
    }

    fn disc_interface(self) -> bool {
        self.is_low(10) && self.is_low(7)
    }

    /// A9 and A8, which choose among the registers of the CRTC and of the 8255.
    fn register(self) -> u8 {
        (self.0 >> 8) as u8 & 3
    }
}

impl Hardware {
    #[inline(never)]
    pub fn output(&mut self, cycle: IoCycle, port: u16, value: u8) {
        let (port, now) = (Port(port), cycle.start);
        if port.gate_array() {
            self.write_gate_array(now, value);
        }
        if port.ram_banking() && value >> 6 == 0b11 {
            self.set_ram_config(now, value);
        }
        if port.crtc() {
            self.write_crtc(cycle, port, value);
        }
        if port.rom_select() {
            self.memory.select_upper_rom(value);
        }
        if port.printer() {
            self.peripherals.write_printer(value);
        }
        if port.ppi() {
            self.peripherals.write_ppi(now, port.register(), value);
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

    #[inline(never)]
    pub fn input(&mut self, cycle: IoCycle, port: u16) -> u8 {
        let (port, now) = (Port(port), cycle.end);
        let mut value = FLOATING_BUS;
        if port.ppi() {
            // VSYNC holds until video's next event.
            if now >= self.video_deadline {
                self.catch_up_video(now);
            }
            let vsync = self.video.vsync();
            value &= self.peripherals.read_ppi(now, port.register(), vsync);
        }
        if port.disc_interface()
            && !port.is_low(8)
            && let Some(fdc) = &mut self.fdc
        {
            value &= match port.is_low(0) {
                true => fdc.read_status(now),
                false => fdc.read_data(now),
            };
        }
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

    /// The acknowledge lasts until just after an HSYNC that ends in its microsecond is counted.
    #[inline(never)]
    pub fn acknowledge_interrupt(&mut self, now: Micros) {
        self.catch_up_video(now + 1);
        self.video.acknowledge_interrupt();
    }

    fn write_gate_array(&mut self, now: Micros, value: u8) {
        if value >> 6 == 0b10 {
            self.memory
                .enable_roms(value & 0x04 == 0, value & 0x08 == 0);
        }
        if self.stepwise {
            self.catch_up_video(now);
        } else if self.video.gate_array_write_matters(value) {
            if self.video.set_ink_ahead(now, value, &mut self.picture) {
                return;
            }
            self.catch_up_video(now);
        }
        self.video.gate_array_write(value);
    }

    /// An ASIC takes a write as the cycle ends and a 6845 as it starts, so `OUT (C),r` reaches
    /// types 3 and 4 a microsecond later. A cycle that need not wait (`OUTI`, `OUT (n),A`) starts a
    /// T-state earlier in its microsecond, in time for some of the character's first comparisons.
    fn write_crtc(&mut self, cycle: IoCycle, port: Port, value: u8) {
        if self.video.crtc_type().is_asic() {
            self.write_crtc_during(cycle.end, port, value);
        } else if cycle.start == cycle.end && port.register() == 1 && self.video.takes_early_write()
        {
            self.catch_up_video(cycle.start.saturating_sub(1));
            self.video
                .crtc_write_early(value, self.memory.video_ram(), &mut self.picture);
            self.plan(cycle.start);
        } else {
            self.write_crtc_during(cycle.start, port, value);
        }
    }

    #[inline]
    fn write_crtc_during(&mut self, now: Micros, port: Port, value: u8) {
        if self.stepwise || self.video.crtc_write_matters(port.register(), value) {
            self.change_crtc(now, port, value);
        } else if port.register() == 0 {
            self.video.crtc_write(0, value);
        }
    }

    #[inline(never)]
    fn change_crtc(&mut self, now: Micros, port: Port, value: u8) {
        let moves_screen = !self.stepwise && self.video.selects_start_address();
        if !(moves_screen && self.video.ignores_start_address_until(now)) {
            self.catch_up_video(now);
        }
        self.video.crtc_write(port.register(), value);
        match moves_screen {
            true => self.watch_moved_screen(),
            false => self.plan(now),
        }
    }
}
