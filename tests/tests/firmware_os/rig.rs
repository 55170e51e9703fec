//! A machine that idles in RAM, for tests to call its firmware.

use std::collections::HashMap;
use std::sync::LazyLock;

use ayocpc_cpc::{Key, Machine, Micros, Rom, Stop};
use ayocpc_driver::Driver;
use ayocpc_tests::{Firmware, Model, config, driver};

/// The two layouts of variables.
pub const LAYOUTS: [Model; 2] = [Model::Cpc464, Model::Cpc6128];
/// Free memory that no ROM hides.
pub const DATA: u16 = 0x7000;
pub const CODE: u16 = 0x9000;
pub const SCREEN: u16 = 0xC000;
pub const SCREEN_SIZE: usize = 0x4000;
pub const RET: u8 = 0xC9;
pub const INDEX_REGISTERS: (u16, u16) = (0x1234, 0x5678);
pub const STACK: u16 = 0xBFF0;

const IDLE: u16 = 0x8000;
const JR_TO_ITSELF: [u8; 2] = [0x18, 0xFE];
const CHARACTER_SET: usize = 0x3800;
const PATIENCE: Micros = 60_000_000;

/// The 6128's entries, by the names that the firmware's source gives them.
static ENTRIES: LazyLock<HashMap<&str, u16>> = LazyLock::new(|| {
    let mut entries = HashMap::new();
    for line in include_str!("../../../roms/include/entries.asm").lines() {
        let (name, address) = match line.split_whitespace().collect::<Vec<_>>()[..] {
            [name, "equ", base, "+", offset] => {
                (name, entries[base] + offset.parse::<u16>().unwrap())
            }
            [name, "equ", hex] if hex.starts_with('&') => {
                (name, u16::from_str_radix(&hex[1..], 16).unwrap())
            }
            _ => continue,
        };
        entries.insert(name, address);
    }
    entries
});

pub fn entry(name: &str) -> u16 {
    *ENTRIES.get(name).unwrap_or_else(|| panic!("no {name}"))
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Registers {
    pub a: u8,
    pub f: u8,
    pub bc: u16,
    pub de: u16,
    pub hl: u16,
}

pub const NOTHING: Registers = Registers {
    a: 0,
    f: 0,
    bc: 0,
    de: 0,
    hl: 0,
};

pub fn a(a: u8) -> Registers {
    Registers { a, ..NOTHING }
}

pub fn hl(hl: u16) -> Registers {
    Registers { hl, ..NOTHING }
}

pub fn xy(x: i16, y: i16) -> Registers {
    hl(y as u16).de(x as u16)
}

impl Registers {
    pub fn bc(self, bc: u16) -> Self {
        Self { bc, ..self }
    }

    pub fn de(self, de: u16) -> Self {
        Self { de, ..self }
    }

    pub fn hl(self, hl: u16) -> Self {
        Self { hl, ..self }
    }

    pub fn carry(self) -> bool {
        self.f & 0x01 != 0
    }

    pub fn zero(self) -> bool {
        self.f & 0x40 != 0
    }

    pub fn minus(self) -> bool {
        self.f & 0x80 != 0
    }
}

pub struct Rig {
    pub driver: Driver,
    pub model: Model,
}

impl Rig {
    /// In mode 1 with a clear screen. Either firmware gets the built-in character set.
    pub fn new(model: Model, firmware: Firmware) -> Self {
        let builtin = config(model, Firmware::Builtin, true).roms.lower;
        let mut config = config(model, firmware, true);
        let mut lower = *config.roms.lower.bytes();
        lower[CHARACTER_SET..].copy_from_slice(&builtin.bytes()[CHARACTER_SET..]);
        config.roms.lower = Rom::new(&lower);
        let mut driver = driver(config);
        driver.boot();
        let mut rig = Self { driver, model };
        rig.poke(IDLE, &JR_TO_ITSELF);
        // As an interrupt is taken, the second register set is in order for any program.
        rig.run_to(entry("INTERRUPT_ENTRY"));
        rig.return_to_idle();
        rig.finish();
        for name in ["KL_L_ROM_DISABLE", "KL_U_ROM_DISABLE", "TXT_CUR_OFF"] {
            rig.call(name, NOTHING);
        }
        rig.call("SCR_SET_MODE", a(1));
        rig
    }

    pub fn pair(model: Model) -> [Self; 2] {
        [Firmware::Amstrad, Firmware::Builtin].map(|firmware| Self::new(model, firmware))
    }

    pub fn machine(&mut self) -> &mut Machine {
        self.driver.machine_mut()
    }

    pub fn now(&self) -> Micros {
        self.driver.machine().now()
    }

    /// A documented variable's address.
    pub fn variable(&self, on_6128: u16, on_464: u16) -> u16 {
        if self.model == Model::Cpc464 {
            on_464
        } else {
            on_6128
        }
    }

    pub fn poke(&mut self, address: u16, bytes: &[u8]) {
        self.machine().poke_bytes(address, bytes);
    }

    pub fn peek(&self, address: u16, length: usize) -> &[u8] {
        &self.driver.machine().ram()[address.into()..][..length]
    }

    pub fn registers(&self) -> Registers {
        let cpu = self.driver.machine().registers();
        Registers {
            a: cpu.a,
            f: cpu.f,
            bc: cpu.bc,
            de: cpu.de,
            hl: cpu.hl,
        }
    }

    pub fn run_to(&mut self, address: u16) {
        let limit = self.now() + PATIENCE;
        let machine = self.machine();
        machine.traps_mut().set_breakpoint(address, true);
        loop {
            match machine.run(limit) {
                Stop::Breakpoint if machine.registers().pc == address => break,
                Stop::Time => panic!("&{address:04X} was not reached"),
                _ => {}
            }
        }
        machine.traps_mut().set_breakpoint(address, false);
    }

    fn return_to_idle(&mut self) {
        self.poke(STACK - 2, &IDLE.to_le_bytes());
        self.machine().registers_mut().sp = STACK - 2;
    }

    /// Sets a call up without running it.
    pub fn start(&mut self, address: u16, registers: Registers) {
        if self.machine().registers().pc != IDLE {
            self.finish();
        }
        self.return_to_idle();
        let cpu = self.machine().registers_mut();
        (cpu.a, cpu.f) = (registers.a, registers.f);
        (cpu.bc, cpu.de, cpu.hl) = (registers.bc, registers.de, registers.hl);
        (cpu.ix, cpu.iy) = INDEX_REGISTERS;
        cpu.pc = address;
    }

    pub fn finish(&mut self) -> Registers {
        self.run_to(IDLE);
        self.registers()
    }

    pub fn call(&mut self, name: &str, registers: Registers) -> Registers {
        self.call_at(entry(name), registers)
    }

    pub fn call_at(&mut self, address: u16, registers: Registers) -> Registers {
        self.start(address, registers);
        self.finish()
    }

    pub fn print(&mut self, text: &str) {
        for byte in text.bytes() {
            self.call("TXT_OUTPUT", a(byte));
        }
    }

    pub fn wait_frames(&mut self, frames: u32) {
        for _ in 0..frames {
            self.machine().run_frame();
        }
    }

    /// Runs to the end of the next interrupt.
    pub fn wait_interrupt(&mut self) {
        self.run_to(entry("INTERRUPT_ENTRY"));
        self.finish();
    }

    /// Presses keys together for long enough to be seen, and lets them go.
    pub fn tap(&mut self, keys: &[Key]) {
        for down in [true, false] {
            for &key in keys {
                self.machine().peripherals_mut().set_key(key, down);
            }
            self.wait_frames(4);
        }
    }

    pub fn text(&mut self) -> String {
        let text = self.driver.screen_text();
        let rows: Vec<_> = text.trim_end().lines().map(str::trim_end).collect();
        rows.join("\n")
    }
}
