//! RAM, ROM, and which of them the CPU sees.
//!
//! The CPU's 64K is four quarters. The lower ROM can cover the first for reads and an upper ROM the
//! last; writes always reach RAM. Beyond 64K, RAM comes in further banks of 64K, of which one at a
//! time lends its quarters in one of eight arrangements. Video sees only the base 64K.

use serde::{Deserialize, Serialize};

use crate::address_space::{AddressSpace, QUARTER};
use crate::config::Config;

const BANK: usize = 0x10000;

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
    /// Bits 0 to 2 choose the arrangement, and bits 3 to 5 the bank.
    pub ram_config: u8,
}

impl Paging {
    pub(crate) const AT_RESET: Self = Self {
        lower_rom: true,
        upper_rom: true,
        upper_slot: 0,
        ram_config: 0,
    };
}

/// Zero unless video may be showing the RAM in a quarter of the address space. Then bit 0 is set,
/// and bits 6 and 7 are the top two address bits in which the CPU's address differs from video's.
#[derive(Clone, Copy, Default)]
pub(crate) struct Overlap(u8);

impl Overlap {
    #[inline(always)]
    pub fn is_watched(self) -> bool {
        self.0 != 0
    }

    /// Where in the base 64K the CPU's `address` lies.
    #[inline(always)]
    pub fn base_address(self, address: u16) -> u16 {
        address ^ u16::from(self.0 & 0xC0) << 8
    }
}

/// The address space comes first, since every opcode uses it and small offsets make shorter code.
#[repr(C)]
pub(crate) struct Memory {
    /// All the RAM, then the lower ROM, then the upper ROMs.
    pub space: AddressSpace,
    ram_quarters: usize,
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
        let mut memory = Self {
            space,
            ram_quarters,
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
    }

    pub fn set_ram_config(&mut self, config: u8) {
        self.paging.ram_config = config & 0x3F;
        let extra_banks = self.ram_quarters / 4 - 1;
        // The address lines of missing banks are not decoded.
        if let Some(bank) = usize::from(config >> 3 & 7).checked_rem(extra_banks) {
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
        let index = self.upper_rom_of_slot[usize::from(self.paging.upper_slot)];
        let (lower_rom, upper_rom) = (
            self.ram_quarters,
            self.ram_quarters + 1 + usize::from(index),
        );
        let [first, _, _, last] = self.arrangement;
        self.space
            .read_from(0, if lower { lower_rom } else { first });
        self.space
            .read_from(3, if upper { upper_rom } else { last });
    }

    #[inline(always)]
    pub fn read(&self, address: u16) -> u8 {
        self.space.read(address)
    }

    pub fn is_rom(&self, address: u16) -> bool {
        match usize::from(address) / QUARTER {
            0 => self.paging.lower_rom,
            3 => self.paging.upper_rom,
            _ => false,
        }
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

    /// The overlap of each quarter, given a bit for each 16K of the base 64K that video may show.
    pub fn overlaps(&self, base_quarters: u8) -> [Overlap; 4] {
        std::array::from_fn(|quarter| {
            let source = self.arrangement[quarter];
            let lies_over = base_quarters.unbounded_shr(source as u32) & 1;
            Overlap((((source ^ quarter) << 6) as u8 | 1) * lies_over)
        })
    }
}
