//! The 8255 and everything wired to it.
//!
//! | Port | Wiring |
//! |---|---|
//! | A | The AY's bus. The AY's own I/O port reads the keyboard's columns |
//! | B | In: VSYNC, the maker's links, 50 Hz, /EXP, printer busy, tape data |
//! | C | Out: keyboard line (0–3), tape motor, tape data, the AY's function (6, 7) |

mod add_ons;
mod ay;
mod keyboard;
mod mixer;
mod ppi;
mod printer;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::add_on::AddOn;
use crate::config::Model;
use crate::tape_deck::TapeDeck;
use crate::time::{Micros, NEVER};
use add_ons::AddOns;
pub use add_ons::Mouse;
use ay::Ay;
pub use ay::Level;
pub use keyboard::Key;
use keyboard::Keyboard;
pub use mixer::Mixer;
use ppi::Ppi;
use printer::Printer;

/// Links 1 to 3 open name the maker Amstrad; link 4 open means 50 Hz.
const B_LINKS: u8 = 0x1E;
const B_NO_EXPANSION: u8 = 0x20;
const B_PRINTER_BUSY: u8 = 0x40;
const B_TAPE_DATA: u8 = 0x80;

const C_KEYBOARD_LINE: u8 = 0x0F;
const JOYSTICK_LINE: u8 = 9;
const C_TAPE_MOTOR: u8 = 0x10;
const C_TAPE_DATA: u8 = 0x20;
const C_AY_FUNCTION: u8 = 0xC0;
const AY_READ: u8 = 0x40;
const AY_WRITE: u8 = 0x80;
const AY_SELECT: u8 = 0xC0;

/// Ports A and C are outputs, and B is an input.
const PPI_AS_USUAL: u8 = 0x82;

/// The AY pulls its bus up when nothing drives it.
const FLOATING: u8 = 0xFF;

/// The registers of the 8255, the AY and the printer port, as a snapshot or a debugger sees them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PeripheralRegisters {
    /// The output latches of ports A, B and C.
    pub ppi_ports: [u8; 3],
    pub ppi_control: u8,
    pub ay: [u8; 16],
    pub ay_selected: u8,
    pub printer: u8,
}

/// The 8255, sound, keyboard, printer port and tape deck.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Peripherals {
    ppi: Ppi,
    ay: Ay,
    keyboard: Keyboard,
    printer: Printer,
    deck: TapeDeck,
    disc_interface: bool,
    keyboard_scans: u64,
    /// Which model of the Plus range it is, if any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    plus: Option<Model>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    add_ons: Option<Box<AddOns>>,
}

impl Peripherals {
    pub fn new() -> Self {
        Self::default()
    }

    /// A disc interface pulls /EXP low, which a program can see on port B.
    pub fn set_disc_interface(&mut self, fitted: bool) {
        self.disc_interface = fitted;
    }

    /// Fits the cut-down 8255 that comes inside a type 3 CRTC, or the real chip.
    pub fn set_asic(&mut self, fitted: bool) {
        self.ppi.in_asic = fitted;
        self.ppi.reset();
    }

    pub fn set_model(&mut self, model: Model) {
        self.plus = model.is_plus().then_some(model);
    }

    pub fn fit(&mut self, add_ons: &BTreeSet<AddOn>) {
        self.add_ons = AddOns::new(add_ons);
    }

    pub fn mouse_mut(&mut self) -> Option<&mut Mouse> {
        self.add_ons.as_mut()?.mouse.as_mut()
    }

    /// A write that only a board on the expansion port can be meant to take.
    #[inline]
    pub(crate) fn write_expansion(&mut self, now: Micros, port: u16, value: u8) {
        if let Some(play_city) = self.add_ons.as_mut().and_then(|it| it.play_city.as_mut()) {
            play_city.write(now, port, value);
        }
    }

    /// Resets the chips. Keys stay held, and the tape stays where it is.
    pub fn reset(&mut self, now: Micros) {
        self.rewire(now, Ppi::reset);
        self.ay.reset(now);
        self.printer.restore(0);
        if let Some(play_city) = self.add_ons.as_mut().and_then(|it| it.play_city.as_mut()) {
            play_city.reset(now);
        }
    }

    /// Writes port A, B or C (0 to 2) or the control register (3).
    pub fn write_ppi(&mut self, now: Micros, port: u8, value: u8) {
        // For the usual writes the compiler can leave out most of what the 8255 may do.
        match (self.ppi.control, port) {
            (PPI_AS_USUAL, 0) => self.rewire(now, |ppi| ppi.write(0, value)),
            (PPI_AS_USUAL, 2) => self.rewire(now, |ppi| ppi.write(2, value)),
            _ => self.write_ppi_in_any_mode(now, port, value),
        }
    }

    #[inline(never)]
    fn write_ppi_in_any_mode(&mut self, now: Micros, port: u8, value: u8) {
        self.rewire(now, |ppi| ppi.write(port, value));
    }

    /// Reads port A, B or C (0 to 2). The control register floats, but on a Plus all its bits
    /// show the direction of port A.
    pub fn read_ppi(&mut self, now: Micros, port: u8, vsync: bool) -> u8 {
        match port & 3 {
            0 => self.ppi.output_a().unwrap_or_else(|| self.read_ay()),
            1 => (self.ppi.output_b()).unwrap_or_else(|| self.read_status_lines(now, vsync)),
            2 => self.ppi.read_c(),
            _ if self.plus.is_some() && self.ppi.output_a().is_some() => 0,
            _ => FLOATING,
        }
    }

    /// Whether this write to the 8255 would do nothing that [`Self::registers`] does not show.
    pub(crate) fn only_latches(&self, port: u8, value: u8) -> bool {
        let mut after = self.ppi.clone();
        after.write(port, value);
        (self.ppi.lines_c() | after.lines_c()) & C_TAPE_MOTOR == 0
            && after.lines_c() & C_AY_FUNCTION != AY_WRITE
            && !self.has_mouse()
    }

    /// Until when a port of the 8255 reads as it does at `now`, apart from VSYNC.
    pub(crate) fn ppi_holds_until(&mut self, now: Micros, port: u8) -> Micros {
        match port & 3 {
            0 if self.has_mouse() => now,
            1 => self.deck.level_holds_until(now),
            _ => NEVER,
        }
    }

    fn has_mouse(&self) -> bool {
        self.add_ons.as_ref().is_some_and(|it| it.mouse.is_some())
    }

    /// A write by the DMA of a Plus, which leaves the 8255 and the selected register as they were.
    pub(crate) fn write_ay(&mut self, now: Micros, register: u8, value: u8) {
        let selected = self.ay.selected();
        self.ay.select(register);
        self.ay.write(now, value);
        self.ay.select(selected);
    }

    /// Only a Plus has an eighth bit.
    pub fn write_printer(&mut self, now: Micros, value: u8, eighth_bit: bool) {
        match self.add_ons.as_mut().filter(|it| it.has_digiblaster) {
            Some(add_ons) => {
                add_ons.play_sample(now, value);
                self.printer.restore(value);
            }
            None => self.printer.write(value, eighth_bit),
        }
    }

    /// What was printed since the last call. The printer is busy once 1 MiB waits here.
    pub fn take_printed(&mut self) -> Vec<u8> {
        self.printer.take()
    }

    pub fn set_key(&mut self, key: Key, down: bool) {
        self.keyboard.set(key, down);
    }

    pub fn is_key_down(&self, key: Key) -> bool {
        self.keyboard.is_down(key)
    }

    pub fn release_keys(&mut self) {
        self.keyboard = Keyboard::default();
    }

    /// How often the machine has read the keyboard's first line.
    pub fn keyboard_scans(&self) -> u64 {
        self.keyboard_scans
    }

    pub(crate) fn count_keyboard_scans(&mut self, scans: u64) {
        self.keyboard_scans = self.keyboard_scans.wrapping_add(scans);
    }

    /// Appends the changes of the sound output up to `now`, oldest first.
    pub fn drain_levels(&mut self, now: Micros, into: &mut Vec<Level>) {
        let Some(add_ons) = &mut self.add_ons else {
            return self.ay.drain_levels(now, into);
        };
        let mut ay = Vec::new();
        self.ay.drain_levels(now, &mut ay);
        add_ons.play_sample(now, self.printer.latch());
        add_ons.mix_with(now, ay, into);
    }

    /// Runs the AY to `now` by its tick-by-tick specification, for comparing with the fast path.
    pub fn step_sound_to(&mut self, now: Micros) {
        self.ay.step_to(now);
    }

    /// Without sound no levels are made. The machine's state is the same either way.
    pub fn set_sound_wanted(&mut self, wanted: bool) {
        self.ay.set_output_wanted(wanted);
        if let Some(add_ons) = &mut self.add_ons {
            add_ons.set_sound_wanted(wanted);
        }
    }

    pub fn deck(&self) -> &TapeDeck {
        &self.deck
    }

    pub fn deck_mut(&mut self) -> &mut TapeDeck {
        &mut self.deck
    }

    pub fn registers(&self) -> PeripheralRegisters {
        PeripheralRegisters {
            ppi_ports: [self.ppi.a, self.ppi.b, self.ppi.c],
            ppi_control: self.ppi.control,
            ay: self.ay.registers(),
            ay_selected: self.ay.selected(),
            printer: self.printer.latch(),
        }
    }

    pub fn set_registers(&mut self, now: Micros, registers: &PeripheralRegisters) {
        self.rewire(now, |ppi| {
            ppi.set_mode(registers.ppi_control);
            [ppi.a, ppi.b, ppi.c] = registers.ppi_ports;
        });
        for (register, value) in (0..).zip(registers.ay) {
            self.ay.select(register);
            self.ay.write(now, value);
        }
        self.ay.select(registers.ay_selected);
        self.printer.restore(registers.printer);
    }

    /// Changes the 8255, and passes on what that does to its lines.
    #[inline(always)]
    fn rewire(&mut self, now: Micros, change: impl FnOnce(&mut Ppi)) {
        let (bus_before, lines_before) = (self.ppi.output_a(), self.ppi.lines_c());
        change(&mut self.ppi);
        let (bus, lines) = (self.ppi.output_a(), self.ppi.lines_c());
        let changed = lines ^ lines_before;
        // The AY's latches are transparent: they follow the bus for as long as the function holds.
        if changed & C_AY_FUNCTION != 0 || bus != bus_before {
            match lines & C_AY_FUNCTION {
                AY_SELECT => self.ay.select(bus.unwrap_or(FLOATING)),
                AY_WRITE => self.ay.write(now, bus.unwrap_or(FLOATING)),
                _ => {}
            }
        }
        if changed & (C_TAPE_MOTOR | C_TAPE_DATA) != 0 || self.add_ons.is_some() {
            self.follow_port_c(now, changed);
        }
    }

    #[inline(never)]
    fn follow_port_c(&mut self, now: Micros, changed: u8) {
        let lines = self.ppi.lines_c();
        if changed & (C_TAPE_MOTOR | C_TAPE_DATA) != 0 {
            self.deck.set_write_level(now, lines & C_TAPE_DATA != 0);
            self.deck.set_motor(now, lines & C_TAPE_MOTOR != 0);
        }
        if let Some(mouse) = self.mouse_mut().filter(|_| changed & C_KEYBOARD_LINE != 0) {
            mouse.deselect();
        }
    }

    fn read_ay(&mut self) -> u8 {
        let lines = self.ppi.lines_c();
        if lines & C_AY_FUNCTION != AY_READ {
            return FLOATING;
        }
        let line = lines & C_KEYBOARD_LINE;
        if line == 0 && self.ay.reads_port_a() {
            self.count_keyboard_scans(1);
        }
        let mut columns = self.keyboard.read(line, self.plus.is_some());
        if line == JOYSTICK_LINE
            && self.ay.reads_port_a()
            && let Some(mouse) = self.mouse_mut()
        {
            columns &= mouse.read();
        }
        self.ay.read(columns).unwrap_or(FLOATING)
    }

    fn read_status_lines(&mut self, now: Micros, vsync: bool) -> u8 {
        let bit = |level: bool, mask: u8| if level { mask } else { 0 };
        let has_no_printer = self.plus == Some(Model::Gx4000);
        let tape_line_floats = self.plus.is_some() && self.deck.tape().is_none();
        let is_inverted = self.add_ons.as_ref().is_some_and(|it| it.inverts_tape);
        let tape_level = self.deck.read_level(now) != is_inverted;
        u8::from(vsync)
            | B_LINKS
            | bit(!self.disc_interface, B_NO_EXPANSION)
            | bit(self.printer.busy() || has_no_printer, B_PRINTER_BUSY)
            | bit(tape_level || tape_line_floats, B_TAPE_DATA)
    }
}
