//! Noticing that a program has failed under the built-in firmware.

use std::fmt;

use ayocpc_basic::PROGRAM_START;
use ayocpc_cpc::{Config, FIRMWARE_RAM, Key, MICROS_PER_SECOND, Machine, Micros, Rom, snapshot};
use ayocpc_media::Snapshot;

use crate::firmware;
use crate::rom_entry::PublicEntries;

/// A reset that comes this soon after a key is taken to be what the key was for.
const ANSWER_TIME: Micros = 2 * MICROS_PER_SECOND;
/// More NOPs in a row than any program spends to pass the time.
const EMPTY_STRETCH: u16 = 0x200;
const INTERRUPT_ENTRY: u16 = 0x0038;
const RST_INTERRUPT_ENTRY: u8 = 0xFF;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// The program jumped into a ROM at this address, which is no entry.
    RomEntry(u16),
    /// The machine started afresh, and nobody had asked it to.
    Reset,
    /// The CPU is running through memory that holds no program.
    Adrift,
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::RomEntry(at) => write!(out, "this program jumps into the ROM at &{at:04X}"),
            Self::Reset => out.write_str("this program has reset the machine"),
            Self::Adrift => out.write_str("this program has crashed"),
        }
    }
}

/// Watches one program, and tells of its first failure only.
#[derive(Default)]
pub(crate) struct FailureWatch {
    is_on: bool,
    found: Option<Failure>,
    public_entries: PublicEntries,
    /// From the power or the reset button until BASIC has started.
    is_boot_expected: bool,
    was_basic_starting: bool,
    last_key: Micros,
}

impl FailureWatch {
    /// Under other firmware a failure is the program's own affair, so nothing is watched for.
    pub fn new(machine: &mut Machine) -> Self {
        let is_on = firmware::is_built_in(&machine.config().roms);
        machine.traps_mut().rom_entries = is_on;
        Self {
            is_on,
            last_key: machine.now(),
            ..Self::default()
        }
    }

    pub fn take(&mut self) -> Option<Failure> {
        self.found.take()
    }

    /// Call before each run. A program's own jump to 0 does not end a run, so this is the user's reset.
    pub fn begin_run(&mut self, machine: &Machine) {
        self.is_boot_expected |= machine.registers().pc == 0;
    }

    /// The machine has been put back to another time, from which the last key's is no measure.
    pub fn note_restored(&mut self, machine: &Machine) {
        self.last_key = machine.now();
    }

    pub fn check_rom_entry(&mut self, machine: &mut Machine, from: u16) {
        if let Some(address) = self.public_entries.trespass(machine, from) {
            self.report(machine, Failure::RomEntry(address));
        }
    }

    pub fn end_frame(&mut self, machine: &mut Machine) {
        if !self.is_on {
            return;
        }
        if (Key::ALL.into_iter()).any(|key| machine.peripherals().is_key_down(key)) {
            self.last_key = machine.now();
        }
        let is_starting = is_basic_starting(machine);
        let was_starting = std::mem::replace(&mut self.was_basic_starting, is_starting);
        if is_starting && !was_starting {
            let follows_key = machine.now().abs_diff(self.last_key) < ANSWER_TIME;
            if !std::mem::take(&mut self.is_boot_expected) && !follows_key {
                self.report(machine, Failure::Reset);
            }
        } else if is_adrift(machine) {
            self.report(machine, Failure::Adrift);
        }
    }

    fn report(&mut self, machine: &mut Machine, failure: Failure) {
        self.found = Some(failure);
        self.is_on = false;
        machine.traps_mut().rom_entries = false;
    }
}

/// As it starts, the built-in BASIC spends several frames clearing memory, with a place for its
/// program but as yet no end to it.
fn is_basic_starting(machine: &Machine) -> bool {
    let pc = machine.registers().pc;
    let program = firmware::variable(machine, 0xAE81, 0xAE64);
    let [base, end] = [0, 2].map(|offset| machine.peek_word(program + offset));
    // Frames keep step with interrupts, so every one of them may end in the handler.
    let is_in_firmware = machine.is_rom(pc) || pc == INTERRUPT_ENTRY || FIRMWARE_RAM.contains(&pc);
    is_in_firmware && base == PROGRAM_START - 1 && end == 0
}

/// Whether the CPU is in the middle of empty memory, or of memory that was never cleared, where
/// the interrupt's entry calls itself for ever.
pub fn is_adrift(machine: &Machine) -> bool {
    let pc = machine.registers().pc;
    let first = pc.wrapping_sub(EMPTY_STRETCH / 2);
    let is_empty = (0..EMPTY_STRETCH).all(|offset| machine.read(first.wrapping_add(offset)) == 0);
    is_empty || pc == INTERRUPT_ENTRY && machine.read(pc) == RST_INTERRUPT_ENTRY
}

/// Whether a snapshot, left as it is, would run any ROM within a second. Many games never do once
/// they have loaded, and then work with any ROMs.
pub fn runs_its_roms(saved: &Snapshot, config: &Config) -> bool {
    const DI_HALT: [u8; 2] = [0xF3, 0x76];
    let trap = Rom::new(&std::array::from_fn(|at| DI_HALT[at % 2]));
    let mut config = config.clone();
    (config.roms.upper.values_mut()).for_each(|rom| *rom = trap.clone());
    config.roms.lower = trap;
    let mut trial = Machine::new(config).expect("only its ROMs have changed");
    trial.picture_mut().set_wanted(false);
    snapshot::restore(&mut trial, saved).is_ok() && {
        trial.run_until(trial.now() + MICROS_PER_SECOND);
        trial.is_rom(trial.registers().pc)
    }
}
