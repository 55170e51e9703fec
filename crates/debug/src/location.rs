//! A place in memory: an address, and the bank or ROM that is meant to be there.

use std::fmt;
use std::ops::RangeInclusive;

use ayocpc_cpc::{FIRMWARE_RAM, Machine, RESTARTS_END, ROM_SIZE};
use ayocpc_driver::firmware::has_basic;

const HOW_BANKS_COUNT: &str = "a bare number counts 64K banks from 0, the base; b4 is rasm's bank 4, \
     in 16K; the ROMs are lower, rom0, rom7 and so on, and a cartridge's pages cart0 to cart31";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Bank {
    /// Whatever the CPU has there.
    #[default]
    Any,
    /// Whichever RAM the CPU has there.
    Ram,
    /// So many 16K into the RAM, as assemblers count: 0 to 3 are the base 64K.
    Page(u16),
    Lower,
    Upper(u8),
    Cartridge(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Location {
    pub bank: Bank,
    pub address: u16,
}

/// Addresses in one bank.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    pub bank: Bank,
    pub addresses: RangeInclusive<u16>,
}

impl Bank {
    fn lower(machine: &Machine, page: u8) -> Self {
        match machine.asic() {
            Some(_) => Self::Cartridge(page),
            None => Self::Lower,
        }
    }

    fn upper(machine: &Machine, slot: u8) -> Self {
        let config = machine.config();
        match config.cartridge_page(slot) {
            Some(page) => Self::Cartridge(page),
            None if config.roms.upper.contains_key(&slot) => Self::Upper(slot),
            None => Self::Upper(0),
        }
    }

    /// The 16K of RAM that an assembler means by its bank `number`, for code at `address`. A bank
    /// that cannot appear there holds code that the program copies elsewhere.
    pub fn of_assembler(number: u16, address: u16) -> Self {
        match (address >> 14, number % 4) {
            (1, _) if number >= 3 => Self::Page(number),
            (quarter, own) if quarter == own => Self::Page(number),
            _ => Self::Ram,
        }
    }

    /// The bank that is written before a colon and `address`.
    pub fn named(name: &str, address: u16, machine: &Machine) -> Result<Self, String> {
        let name = name.to_ascii_lowercase();
        let digits = name.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let is_fitted = |bank: &Self| bank.bytes(machine).is_some();
        let bank = match (&name[..name.len() - digits.len()], digits.parse::<u16>()) {
            ("ram", Err(_)) => return Ok(Self::Ram),
            ("lower", Err(_)) => Some(Self::lower(machine, 0)),
            ("b", Ok(page)) => Some(Self::Page(page)),
            ("cart", Ok(page)) => page.try_into().ok().map(Self::Cartridge),
            ("rom", Ok(slot)) => (u8::try_from(slot).ok())
                .filter(|slot| machine.config().roms.upper.contains_key(slot))
                .map(|slot| Self::upper(machine, slot)),
            // With no such 64K, it can only have been counted as an assembler does.
            ("", Ok(bank)) => Some(Self::Page(bank.saturating_mul(4) | address >> 14))
                .filter(is_fitted)
                .or(Some(Self::of_assembler(bank, address))),
            _ => None,
        };
        (bank.filter(is_fitted))
            .ok_or_else(|| format!("there is no bank {name}: {HOW_BANKS_COUNT}"))
    }

    /// Whether something that is meant for this bank applies where the CPU has `actual`.
    pub fn covers(self, actual: Self) -> bool {
        self == actual || self == Self::Any || self == Self::Ram && !actual.is_rom()
    }

    pub fn is_rom(self) -> bool {
        matches!(self, Self::Lower | Self::Upper(_) | Self::Cartridge(_))
    }

    /// Its 16K, if it is one bank and the machine has it.
    fn bytes(self, machine: &Machine) -> Option<&[u8]> {
        let roms = &machine.config().roms;
        Some(match self {
            Self::Any | Self::Ram => return None,
            Self::Page(page) => machine.ram().chunks(ROM_SIZE).nth(page.into())?,
            Self::Lower => roms.lower.bytes(),
            Self::Upper(slot) => roms.upper.get(&slot)?.bytes(),
            Self::Cartridge(page) => roms
                .page(page)
                .filter(|_| machine.asic().is_some())?
                .bytes(),
        })
    }
}

impl fmt::Display for Bank {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Any | Self::Ram => out.write_str("ram"),
            Self::Page(page) => write!(out, "b{page}"),
            Self::Lower => out.write_str("lower"),
            Self::Upper(slot) => write!(out, "rom{slot}"),
            Self::Cartridge(page) => write!(out, "cart{page}"),
        }
    }
}

impl Location {
    pub fn anywhere(address: u16) -> Self {
        let bank = Bank::Any;
        Self { bank, address }
    }

    /// What the CPU would read at `address` now.
    pub fn seen(machine: &Machine, address: u16) -> Self {
        let paging = machine.paging();
        let bank = match machine.is_rom(address) {
            false => Bank::Page(machine.ram_page(address)),
            true if address >= 0xC000 => Bank::upper(machine, paging.upper_slot),
            true => Bank::lower(machine, paging.low_bank & 7),
        };
        Self { bank, address }
    }

    /// What the CPU would write to.
    pub fn beneath(machine: &Machine, address: u16) -> Self {
        let bank = Bank::Page(machine.ram_page(address));
        Self { bank, address }
    }

    pub fn of_pc(machine: &Machine) -> Self {
        Self::seen(machine, machine.registers().pc)
    }

    /// With its bank filled in, if it leaves that open, from what the CPU has there now.
    pub fn settled(self, machine: &Machine) -> Self {
        match self.bank {
            Bank::Any => Self::seen(machine, self.address),
            Bank::Ram => Self::beneath(machine, self.address),
            _ => self,
        }
    }

    /// Further on. Past the end of a 16K of RAM comes the next in the same 64K.
    pub fn plus(self, offset: u16) -> Self {
        let address = self.address.wrapping_add(offset);
        let crossed = (address >> 14).wrapping_sub(self.address >> 14);
        let bank = match self.bank {
            Bank::Page(page) => Bank::Page(page & !3 | page.wrapping_add(crossed) & 3),
            bank => bank,
        };
        Self { bank, address }
    }

    pub fn covers(self, actual: Self) -> bool {
        self.address == actual.address && self.bank.covers(actual.bank)
    }

    /// With no bank, RAM as the CPU has it. A bank that is not fitted reads so too.
    pub fn peek(self, machine: &Machine) -> u8 {
        match self.bank.bytes(machine) {
            Some(bytes) => bytes[usize::from(self.address) % ROM_SIZE],
            None => machine.peek(self.address),
        }
    }

    pub fn peek_bytes(self, machine: &Machine, length: usize) -> Vec<u8> {
        let offsets = (0..=u16::MAX).take(length);
        Vec::from_iter(offsets.map(|offset| self.plus(offset).peek(machine)))
    }

    /// A whole number of up to eight bytes, the lowest first.
    pub fn peek_number(self, machine: &Machine, length: u16) -> u64 {
        let bytes = (0..length).rev().map(|i| self.plus(i).peek(machine));
        bytes.fold(0, |number, byte| number << 8 | u64::from(byte))
    }

    pub fn poke_bytes(self, machine: &mut Machine, bytes: &[u8]) -> Result<(), String> {
        if self.bank.is_rom() {
            return Err(format!("{self} is in a ROM, which cannot be changed"));
        }
        for (offset, &byte) in (0..=u16::MAX).zip(bytes) {
            let Self { bank, address } = self.plus(offset);
            let Bank::Page(page) = bank else {
                machine.poke(address, byte);
                continue;
            };
            let index = usize::from(page) * ROM_SIZE + usize::from(address) % ROM_SIZE;
            let cell = machine.ram_mut().get_mut(index);
            *cell.ok_or_else(|| format!("this machine has no bank {bank}"))? = byte;
        }
        Ok(())
    }

    /// Whether it is anywhere but in the base 64K in its usual place.
    pub fn is_banked(self) -> bool {
        !self.bank.covers(Bank::Page(self.address >> 14))
    }

    /// Whether the firmware and BASIC have their code here, unless a program has taken over.
    pub(crate) fn is_firmware(self, machine: &Machine) -> bool {
        let is_its_place = match self.bank {
            Bank::Lower | Bank::Upper(0 | 7) | Bank::Cartridge(0..=3) => true,
            Bank::Upper(_) | Bank::Cartridge(_) => false,
            _ => self.address < RESTARTS_END || FIRMWARE_RAM.contains(&self.address),
        };
        is_its_place && has_basic(machine.config())
    }
}

impl fmt::Display for Location {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_banked() {
            write!(out, "{}:", self.bank)?;
        }
        write!(out, "&{:04X}", self.address)
    }
}

impl Region {
    pub const EVERYWHERE: Self = Self {
        bank: Bank::Any,
        addresses: 0..=u16::MAX,
    };

    /// It has at least one byte, and ends at the top of memory.
    pub fn of(Location { bank, address }: Location, length: u16) -> Self {
        let addresses = address..=address.saturating_add(length.saturating_sub(1));
        Self { bank, addresses }
    }

    pub fn start(&self) -> Location {
        let (bank, address) = (self.bank, *self.addresses.start());
        Location { bank, address }
    }

    pub fn contains(&self, actual: Location) -> bool {
        let offset = actual.address.wrapping_sub(*self.addresses.start());
        self.addresses.contains(&actual.address) && self.start().plus(offset).covers(actual)
    }
}
