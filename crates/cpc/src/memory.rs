//! RAM, ROM, and which of them the CPU sees.
//!
//! The CPU's 64K is four quarters. The lower ROM can cover the first for reads and an upper ROM the
//! last; writes always reach RAM. Beyond 64K, RAM comes in further banks of 64K, of which one at a
//! time lends its quarters in one of eight arrangements. Video sees only the base 64K.
//!
//! A Plus takes its ROMs from a cartridge. Any of the first eight pages can be the lower ROM, in any
//! of the first three quarters, and any page the upper one.

use serde::{Deserialize, Serialize};

use crate::address_space::{AddressSpace, QUARTER};
use crate::config::{CARTRIDGE_SLOT, Config};

const BANK: usize = 0x10000;
const NO_QUARTER: u8 = 4;

/// The quarter of RAM in each quarter of the address space: 0 to 3 are the base 64K, and 4 to 7
/// the selected bank.
const ARRANGEMENTS: [[usize; 4]; 8] = [
    [0, 1, 2, 3],
    [0, 1, 2, 7],
    [4, 5, 6, 7],
    [0, 3, 2, 7],
    [0, 4, 2, 3],
    [0, 5, 2, 3],
    [0, 6, 2, 3],
    [0, 7, 2, 3],
];

/// The latches that steer memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Paging {
    pub lower_rom: bool,
    pub upper_rom: bool,
    pub upper_slot: u8,
    /// Bits 0 to 2 choose the arrangement, and bits 3 to 8 the bank. The top three come from the
    /// port's address, and only an expansion of over 512K has them.
    pub ram_config: u16,
    /// On a Plus, bits 0 to 2 choose the lower ROM's page, and bits 3 and 4 its quarter. Quarter 3
    /// means quarter 0, with the ASIC's registers over quarter 1.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub low_bank: u8,
}

fn is_zero(byte: &u8) -> bool {
    *byte == 0
}

impl Paging {
    pub(crate) const AT_RESET: Self = Self {
        lower_rom: true,
        upper_rom: true,
        upper_slot: 0,
        ram_config: 0,
        low_bank: 0,
    };
}

/// The address space comes first, since every opcode uses it and small offsets make shorter code.
#[repr(C)]
pub(crate) struct Memory {
    /// All the RAM, then the lower ROM, then the upper ROMs.
    pub space: AddressSpace,
    /// The quarter that the ASIC's registers cover, or a number that is no quarter's.
    asic_quarter: u8,
    ram_quarters: usize,
    built_in_ram_quarters: usize,
    is_plus: bool,
    /// Where the lower ROM appears, and which 16K of the address space's bytes it is.
    low_quarter: usize,
    low_source: usize,
    /// Which of the upper ROMs answers for each slot.
    upper_rom_of_slot: [u8; 256],
    paging: Paging,
    /// The quarter of RAM in each quarter of the address space.
    arrangement: [usize; 4],
}

impl Memory {
    /// `config` must have passed its check.
    pub fn new(config: &Config) -> Self {
        let ram_quarters = usize::from(config.ram_kb) * 1024 / QUARTER;
        let mut space = AddressSpace::new(ram_quarters + 1 + config.roms.upper.len());
        let roms = [&config.roms.lower]
            .into_iter()
            .chain(config.roms.upper.values());
        for (place, rom) in space
            .bytes_mut()
            .chunks_mut(QUARTER)
            .skip(ram_quarters)
            .zip(roms)
        {
            place.copy_from_slice(rom.bytes());
        }
        let mut upper_rom_of_slot = [0; 256];
        for (index, &slot) in (0..).zip(config.roms.upper.keys()) {
            upper_rom_of_slot[usize::from(slot)] = index;
        }
        let is_plus = config.model.is_plus();
        let pages = config.roms.pages().len() as u8;
        for slot in (CARTRIDGE_SLOT..=u8::MAX).filter(|_| is_plus) {
            if !config.roms.upper.contains_key(&slot) {
                let page = CARTRIDGE_SLOT + slot % pages;
                upper_rom_of_slot[usize::from(slot)] = upper_rom_of_slot[usize::from(page)];
            }
        }
        let mut memory = Self {
            space,
            asic_quarter: NO_QUARTER,
            ram_quarters,
            built_in_ram_quarters: usize::from(config.model.ram_kb()) * 1024 / QUARTER,
            is_plus,
            low_quarter: 0,
            low_source: ram_quarters,
            upper_rom_of_slot,
            paging: Paging::AT_RESET,
            arrangement: ARRANGEMENTS[0],
        };
        memory.set_paging(Paging::AT_RESET);
        memory
    }

    pub fn paging(&self) -> Paging {
        self.paging
    }

    pub fn set_paging(&mut self, paging: Paging) {
        self.paging = paging;
        self.set_ram_config(paging.ram_config);
        self.set_low_bank(if self.is_plus { paging.low_bank } else { 0 });
    }

    pub fn set_low_bank(&mut self, value: u8) {
        self.paging.low_bank = value & 0x1F;
        (self.space).read_from(self.low_quarter, self.arrangement[self.low_quarter]);
        (self.low_quarter, self.asic_quarter) = match value >> 3 & 3 {
            3 => (0, 1),
            quarter => (quarter.into(), NO_QUARTER),
        };
        self.low_source = match value & 7 {
            0 => self.ram_quarters,
            page => self.upper_source(CARTRIDGE_SLOT + page),
        };
        self.enable_roms(self.paging.lower_rom, self.paging.upper_rom);
    }

    #[inline(always)]
    pub fn has_asic_page(&self) -> bool {
        self.asic_quarter != NO_QUARTER
    }

    #[inline(always)]
    pub fn is_in_asic_page(&self, address: u16) -> bool {
        (address >> 14) as u8 == self.asic_quarter
    }

    /// RAM on the expansion port cannot tell that a write is meant for the ASIC.
    pub fn has_expansion_beneath_asic_page(&self) -> bool {
        self.ram_quarters > self.built_in_ram_quarters && self.arrangement[1] >= 4
    }

    #[inline(always)]
    fn upper_source(&self, slot: u8) -> usize {
        self.ram_quarters + 1 + usize::from(self.upper_rom_of_slot[usize::from(slot)])
    }

    /// Port &7Fxx reaches the first 512K, &7Exx the next, and so on down to &78xx.
    pub fn write_ram_config(&mut self, port: u16, value: u8) {
        self.set_ram_config((!port >> 8 & 7) << 6 | u16::from(value & 0x3F));
    }

    fn set_ram_config(&mut self, config: u16) {
        let extra_banks = self.ram_quarters / 4 - 1;
        let config = config & if extra_banks > 8 { 0x1FF } else { 0x3F };
        self.paging.ram_config = config;
        // The address lines of missing banks are not decoded.
        if let Some(bank) = usize::from(config >> 3).checked_rem(extra_banks) {
            self.arrangement = ARRANGEMENTS[usize::from(config & 7)].map(|source| {
                if source < 4 {
                    source
                } else {
                    source + 4 * bank
                }
            });
        }
        for quarter in 0..4 {
            self.space.read_from(quarter, self.arrangement[quarter]);
            self.space.write_to(quarter, self.arrangement[quarter]);
        }
        self.enable_roms(self.paging.lower_rom, self.paging.upper_rom);
    }

    pub fn select_upper_rom(&mut self, slot: u8) {
        self.paging.upper_slot = slot;
        self.enable_roms(self.paging.lower_rom, self.paging.upper_rom);
    }

    pub fn enable_roms(&mut self, lower: bool, upper: bool) {
        (self.paging.lower_rom, self.paging.upper_rom) = (lower, upper);
        let (low, upper_rom) = (
            self.low_quarter % 4,
            self.upper_source(self.paging.upper_slot),
        );
        let (first, last) = (self.arrangement[low], self.arrangement[3]);
        (self.space).read_from(low, if lower { self.low_source } else { first });
        (self.space).read_from(3, if upper { upper_rom } else { last });
    }

    /// From a write to the gate array's register for the mode and the ROMs.
    #[inline(always)]
    pub fn enable_roms_as_told(&mut self, value: u8) {
        self.enable_roms(value & 0x04 == 0, value & 0x08 == 0);
    }

    #[inline(always)]
    pub fn read(&self, address: u16) -> u8 {
        self.space.read(address)
    }

    pub fn is_rom(&self, address: u16) -> bool {
        match usize::from(address) / QUARTER {
            3 => self.paging.upper_rom,
            quarter => quarter == self.low_quarter && self.paging.lower_rom,
        }
    }

    pub fn ram_page(&self, address: u16) -> u16 {
        self.arrangement[usize::from(address) / QUARTER] as u16
    }

    pub fn ram(&self) -> &[u8] {
        &self.space.bytes()[..self.ram_quarters * QUARTER]
    }

    pub fn ram_mut(&mut self) -> &mut [u8] {
        &mut self.space.bytes_mut()[..self.ram_quarters * QUARTER]
    }

    pub fn video_ram(&self) -> &[u8; BANK] {
        (self.space.bytes().first_chunk()).expect("there is at least a bank of RAM")
    }

    pub fn video_ram_mut(&mut self) -> &mut [u8; BANK] {
        (self.space.bytes_mut().first_chunk_mut()).expect("there is at least a bank of RAM")
    }
}
