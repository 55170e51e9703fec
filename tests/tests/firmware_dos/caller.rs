//! Calling the firmware's entries, and typing at BASIC.

use ayocpc_cpc::{Machine, Model};
use ayocpc_driver::Driver;
use ayocpc_media::{Disc, Tape};
use ayocpc_tests::{Firmware, boot};

pub const CAS_IN_OPEN: u16 = 0xBC77;
pub const CAS_IN_CLOSE: u16 = 0xBC7A;
pub const CAS_IN_CHAR: u16 = 0xBC80;
pub const CAS_IN_DIRECT: u16 = 0xBC83;
pub const CAS_RETURN: u16 = 0xBC86;
pub const CAS_TEST_EOF: u16 = 0xBC89;
pub const CAS_OUT_OPEN: u16 = 0xBC8C;
pub const CAS_OUT_CLOSE: u16 = 0xBC8F;
pub const CAS_OUT_CHAR: u16 = 0xBC95;
pub const CAS_OUT_DIRECT: u16 = 0xBC98;

const IDLE_LOOP: u16 = 0xA000;
const NAME: u16 = 0xA010;
const BUFFER: u16 = 0x9800;
pub const PATIENCE: f64 = 200.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Registers {
    pub a: u8,
    pub bc: u16,
    pub de: u16,
    pub hl: u16,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Exit {
    pub registers: Registers,
    pub carry: bool,
    pub zero: bool,
}

impl Exit {
    /// The error number, if the call failed.
    pub fn error(self) -> Option<u8> {
        (!self.carry).then_some(self.registers.a)
    }
}

/// A machine that idles in a program of its own, from which entries can be called.
pub struct Caller(pub Driver);

impl Caller {
    pub fn new(model: Model, firmware: Firmware) -> Self {
        let mut driver = boot(model, firmware);
        driver.machine_mut().poke_bytes(IDLE_LOOP, &[0x18, 0xFE]);
        driver.type_text("CALL &A000\n").unwrap();
        driver.run_to(IDLE_LOOP, 1.0).unwrap();
        Self(driver)
    }

    pub fn machine(&mut self) -> &mut Machine {
        self.0.machine_mut()
    }

    pub fn bytes(&self, address: u16, length: usize) -> &[u8] {
        &self.0.machine().ram()[usize::from(address)..][..length]
    }

    pub fn call(&mut self, entry: u16, Registers { a, bc, de, hl }: Registers) -> Exit {
        let cpu = self.machine().registers_mut();
        (cpu.a, cpu.f, cpu.bc, cpu.de, cpu.hl) = (a, 0, bc, de, hl);
        self.0.call(entry, PATIENCE).unwrap();
        let cpu = self.0.machine().registers();
        let (a, bc, de, hl) = (cpu.a, cpu.bc, cpu.de, cpu.hl);
        Exit {
            registers: Registers { a, bc, de, hl },
            carry: cpu.f & 0x01 != 0,
            zero: cpu.f & 0x40 != 0,
        }
    }

    pub fn call_with(&mut self, entry: u16, a: u8) -> Exit {
        self.call(entry, registers(a, 0, 0, 0))
    }

    /// Calls CAS IN OPEN or CAS OUT OPEN.
    pub fn open(&mut self, entry: u16, name: &str) -> Exit {
        self.machine().poke_bytes(NAME, name.as_bytes());
        self.call(entry, registers(0, (name.len() as u16) << 8, BUFFER, NAME))
    }

    /// Saves `data` from `address` as a file of this type, whose entry is the address after.
    pub fn save(&mut self, name: &str, file_type: u8, address: u16, data: &[u8]) {
        self.machine().poke_bytes(address, data);
        assert!(self.open(CAS_OUT_OPEN, name).carry);
        let file = registers(file_type, address + 1, data.len() as u16, address);
        assert!(self.call(CAS_OUT_DIRECT, file).carry);
        assert!(self.call_with(CAS_OUT_CLOSE, 0).carry);
    }

    /// Loads a file that [`Self::save`] wrote, to another place, and checks its header.
    pub fn load(&mut self, name: &str, file_type: u8, saved_from: u16) -> Vec<u8> {
        const DESTINATION: u16 = 0x0777;
        let opened = self.open(CAS_IN_OPEN, name);
        assert_eq!(opened.error(), None);
        let Registers { a, bc, de, .. } = opened.registers;
        assert_eq!((a, de, opened.zero), (file_type, saved_from, false));
        let loaded = self.call(CAS_IN_DIRECT, registers(0, 0, 0, DESTINATION));
        assert_eq!((loaded.carry, loaded.registers.hl), (true, saved_from + 1));
        assert!(self.call_with(CAS_IN_CLOSE, 0).carry);
        self.bytes(DESTINATION, bc.into()).to_vec()
    }

    pub fn write_text(&mut self, name: &str, text: &[u8]) {
        assert!(self.open(CAS_OUT_OPEN, name).carry);
        for &character in text {
            let exit = self.call(CAS_OUT_CHAR, registers(character, 1, 2, 3));
            assert_eq!(exit.registers, registers(exit.registers.a, 1, 2, 3));
            assert!(exit.carry);
        }
        assert!(self.call_with(CAS_OUT_CLOSE, 0).carry);
    }

    /// The characters of a file up to the first error, and that error.
    pub fn read_text(&mut self, name: &str) -> (Vec<u8>, u8) {
        assert!(self.open(CAS_IN_OPEN, name).carry);
        let mut text = Vec::new();
        loop {
            let exit = self.call(CAS_IN_CHAR, registers(0, 1, 2, 3));
            assert_eq!(exit.registers, registers(exit.registers.a, 1, 2, 3));
            if let Some(error) = exit.error() {
                assert!(self.call_with(CAS_IN_CLOSE, 0).carry);
                return (text, error);
            }
            text.push(exit.registers.a);
        }
    }
}

pub fn registers(a: u8, bc: u16, de: u16, hl: u16) -> Registers {
    Registers { a, bc, de, hl }
}

pub fn noise(length: usize) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(length as u64);
    (0..length).map(|_| random.u8(..)).collect()
}

pub fn prose(length: usize) -> Vec<u8> {
    noise(length).iter().map(|byte| b'A' + byte % 26).collect()
}

pub fn insert_disc(driver: &mut Driver, drive: u8, disc: Disc) {
    let fdc = driver.machine_mut().fdc_mut().unwrap();
    fdc.drive_mut(drive).insert(disc, false);
}

pub fn disc_in(driver: &Driver, drive: u8) -> Disc {
    let fdc = driver.machine().fdc().unwrap();
    fdc.drive(drive).disc().unwrap().clone()
}

pub fn insert_tape(driver: &mut Driver, tape: Tape) {
    let now = driver.machine().now();
    let deck = driver.machine_mut().peripherals_mut().deck_mut();
    deck.insert(now, tape);
}

pub fn tape_in(driver: &mut Driver) -> Tape {
    let now = driver.machine().now();
    let deck = driver.machine_mut().peripherals_mut().deck_mut();
    deck.finish_recording(now);
    deck.tape().unwrap().clone()
}

/// Types a line, or an answer, and returns what is printed up to the next prompt or question.
pub fn enter(driver: &mut Driver, keys: &str) -> String {
    driver.start_transcript();
    driver.type_text(keys).unwrap();
    let mut output = String::new();
    let deadline = driver.machine().now() + ayocpc_driver::micros(PATIENCE);
    while !output.ends_with("Ready\r\n") && !output.ends_with("Cancel? ") {
        assert!(driver.machine().now() < deadline, "stuck after {output:?}");
        driver.wait(0.2);
        output += &String::from_utf8_lossy(&driver.take_transcript());
    }
    let output = output.replace("\r\n", "\n");
    output.trim_end_matches("Ready\n").trim_matches('\n').into()
}
