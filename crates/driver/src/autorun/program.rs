//! Putting a program straight into the memory of a machine that is at the Ready prompt.

use ayocpc_basic::{Dialect, Listing, PROGRAM_START};
use ayocpc_cpc::{Machine, Model, RESTARTS_END};
use ayocpc_media::amsdos::Header;

use crate::Driver;

/// Resets the firmware and jumps to HL, as `RUN` does once it has loaded a binary.
const MC_START_PROGRAM: u16 = 0xBD16;
const NO_ROM: u16 = 0x00FF;
/// Above this lie the firmware's variables and jumpblocks, up to the screen.
const FIRMWARE_RAM: std::ops::Range<usize> = 0xB100..0xBE00;

/// A program that is a file of its own.
#[derive(Clone, Debug)]
pub enum Program {
    Listing(Listing),
    /// Tokenised BASIC.
    Tokens(Vec<u8>),
    /// Machine code or data.
    Binary(Header, Vec<u8>),
    /// Machine code as a linker leaves it: bytes for several addresses, the lowest first. With no
    /// entry it starts there.
    Linked {
        pieces: Vec<(u16, Vec<u8>)>,
        entry: Option<u16>,
    },
}

/// Why a program cannot be loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    #[error(transparent)]
    Basic(#[from] ayocpc_basic::Error),
    #[error("the program takes {needed} bytes and BASIC has {free} free (a 464 has 43533)")]
    MemoryFull { needed: usize, free: usize },
    #[error(
        "its {length} bytes at &{address:04X} would overwrite the firmware or pass the end of memory"
    )]
    BadAddress { address: u16, length: usize },
    #[error(transparent)]
    Driver(#[from] crate::Error),
}

/// The BASIC that a machine was sold with.
pub fn dialect(machine: &Machine) -> Dialect {
    match machine.config().model {
        Model::Cpc464 => Dialect::V1_0,
        _ => Dialect::V1_1,
    }
}

/// The documented addresses of BASIC's own pointers.
struct Pointers {
    himem: u16,
    /// The end of the program, of which the variables, arrays and free space each have a copy.
    program_end: [u16; 4],
}

impl Pointers {
    fn of(dialect: Dialect) -> Self {
        let (himem, first) = match dialect {
            Dialect::V1_0 => (0xAE7B, 0xAE83),
            Dialect::V1_1 => (0xAE5E, 0xAE66),
        };
        Self {
            himem,
            program_end: [0, 2, 4, 6].map(|offset| first + offset),
        }
    }
}

impl Program {
    pub fn is_basic(&self) -> bool {
        matches!(self, Self::Listing(_) | Self::Tokens(_))
    }

    /// A binary without an entry address can only be loaded.
    pub fn can_start(&self) -> bool {
        !matches!(self, Self::Binary(header, _) if header.entry_address == 0)
    }

    /// Puts the program in memory, as `LOAD` would.
    pub fn load(&self, driver: &mut Driver) -> Result<(), LoadError> {
        let machine = driver.machine_mut();
        match self {
            Self::Listing(listing) => load_basic(machine, &listing.tokenise(dialect(machine))?),
            Self::Tokens(tokens) => load_basic(machine, tokens),
            Self::Binary(header, code) => load_code(machine, header.load_address, code),
            Self::Linked { pieces, .. } => {
                (pieces.iter()).try_for_each(|(address, code)| load_code(machine, *address, code))
            }
        }
    }

    /// Loads the program and starts it. For BASIC, `RUN` is queued to be typed.
    pub fn start(&self, driver: &mut Driver) -> Result<(), LoadError> {
        let (entry, has_own_restarts) = match self {
            Self::Binary(header, _) => (header.entry_address, false),
            Self::Linked { pieces, entry } => {
                let lowest = pieces.first().map_or(0, |&(address, _)| address);
                (entry.unwrap_or(lowest), lowest < RESTARTS_END)
            }
            Self::Listing(_) | Self::Tokens(_) => {
                self.load(driver)?;
                return Ok(driver.queue_text("RUN\n")?);
            }
        };
        driver.leave_interrupt_handler();
        self.load(driver)?;
        let machine = driver.machine_mut();
        let cpu = machine.registers_mut();
        (cpu.pc, cpu.hl, cpu.bc, cpu.halted) = (MC_START_PROGRAM, entry, NO_ROM, false);
        // The firmware cannot run without its restarts, so such a program has the machine bare.
        if has_own_restarts {
            (cpu.pc, cpu.iff1, cpu.iff2) = (entry, false, false);
            let mut paging = machine.paging();
            (paging.lower_rom, paging.upper_rom) = (false, false);
            machine.set_paging(paging);
        }
        Ok(())
    }
}

fn load_code(machine: &mut Machine, address: u16, code: &[u8]) -> Result<(), LoadError> {
    let length = code.len();
    let (start, end) = (usize::from(address), usize::from(address) + length);
    if end > 0x10000 || start < FIRMWARE_RAM.end && end > FIRMWARE_RAM.start {
        return Err(LoadError::BadAddress { address, length });
    }
    machine.poke_bytes(address, code);
    Ok(())
}

fn load_basic(machine: &mut Machine, tokens: &[u8]) -> Result<(), LoadError> {
    let pointers = Pointers::of(dialect(machine));
    let himem = machine.peek_word(pointers.himem);
    let free = usize::from(himem.saturating_sub(PROGRAM_START));
    if tokens.len() > free {
        return Err(LoadError::MemoryFull {
            needed: tokens.len(),
            free,
        });
    }
    machine.poke_bytes(PROGRAM_START, tokens);
    let end = PROGRAM_START + tokens.len() as u16;
    for pointer in pointers.program_end {
        machine.poke_bytes(pointer, &end.to_le_bytes());
    }
    Ok(())
}
