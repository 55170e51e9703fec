//! RAM, ROM, and which of them the CPU sees.
//!
//! The CPU's 64K is four quarters. The lower ROM can cover the first for reads and an upper ROM the
//! last; writes always reach RAM. Beyond 64K, RAM comes in further banks of 64K, of which one at a
//! time lends its quarters in one of eight arrangements. Video sees only the base 64K.

use serde::{Deserialize, Serialize};

use crate::config::{Config, MAX_RAM_KB, MAX_UPPER_ROMS, ROM_SIZE};

const QUARTER: usize = 0x4000;
const BANK: usize = 0x10000;
const LOWER_ROM: usize = MAX_RAM_KB as usize * 1024;
const UPPER_ROMS: usize = LOWER_ROM + ROM_SIZE;
/// A power of two, so that a mask stands in for a bounds check. Untouched pages cost nothing.
const STORE: usize = (UPPER_ROMS + MAX_UPPER_ROMS * ROM_SIZE).next_power_of_two();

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

pub(crate) struct Memory {
    /// All the RAM, then all the ROMs.
    store: Box<[u8; STORE]>,
    ram_size: usize,
    /// Where in `store` each slot's ROM is, counted in ROMs.
    upper_rom_of_slot: [u8; 256],
    paging: Paging,
    /// For each quarter, what to add to an address to find it in `store`.
    read_offsets: [usize; 4],
    write_offsets: [usize; 4],
}

#[inline(always)]
fn locate(offsets: &[usize; 4], address: u16) -> usize {
    let address = usize::from(address);
    address.wrapping_add(offsets[address / QUARTER]) % STORE
}

impl Memory {
    /// `config` must have passed its check.
    pub fn new(config: &Config) -> Self {
        let store = vec![0; STORE].into_boxed_slice();
        let mut store: Box<[u8; STORE]> = store.try_into().expect("made with this length");
        store[LOWER_ROM..][..ROM_SIZE].copy_from_slice(config.roms.lower.bytes());
        let mut upper_rom_of_slot = [0; 256];
        for (index, (&slot, rom)) in (0u8..).zip(&config.roms.upper) {
            let start = UPPER_ROMS + usize::from(index) * ROM_SIZE;
            store[start..][..ROM_SIZE].copy_from_slice(rom.bytes());
            upper_rom_of_slot[usize::from(slot)] = index;
        }
        let mut memory = Self {
            store,
            ram_size: usize::from(config.ram_kb) * 1024,
            upper_rom_of_slot,
            paging: Paging::AT_RESET,
            read_offsets: [0; 4],
            write_offsets: [0; 4],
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
        let extra_banks = self.ram_size / BANK - 1;
        // The address lines of missing banks are not decoded.
        if let Some(bank) = usize::from(config >> 3 & 7).checked_rem(extra_banks) {
            for (quarter, &source) in ARRANGEMENTS[usize::from(config & 7)].iter().enumerate() {
                let start = source * QUARTER + if source < 4 { 0 } else { bank * BANK };
                self.write_offsets[quarter] = start.wrapping_sub(quarter * QUARTER);
            }
        }
        self.read_offsets = self.write_offsets;
        self.enable_roms(self.paging.lower_rom, self.paging.upper_rom);
    }

    pub fn select_upper_rom(&mut self, slot: u8) {
        self.paging.upper_slot = slot;
        self.enable_roms(self.paging.lower_rom, self.paging.upper_rom);
    }

    pub fn enable_roms(&mut self, lower: bool, upper: bool) {
        (self.paging.lower_rom, self.paging.upper_rom) = (lower, upper);
        let index = self.upper_rom_of_slot[usize::from(self.paging.upper_slot)];
        let upper_offset = UPPER_ROMS + usize::from(index) * ROM_SIZE - 3 * QUARTER;
        let [first, _, _, last] = self.write_offsets;
        self.read_offsets[0] = if lower { LOWER_ROM } else { first };
        self.read_offsets[3] = if upper { upper_offset } else { last };
    }

    #[inline(always)]
    pub fn read(&self, address: u16) -> u8 {
        self.store[locate(&self.read_offsets, address)]
    }

    #[inline(always)]
    pub fn write(&mut self, address: u16, value: u8) {
        self.store[locate(&self.write_offsets, address)] = value;
    }

    /// Reads past any ROM.
    pub fn read_ram(&self, address: u16) -> u8 {
        self.store[locate(&self.write_offsets, address)]
    }

    pub fn is_rom(&self, address: u16) -> bool {
        locate(&self.read_offsets, address) >= LOWER_ROM
    }

    pub fn ram(&self) -> &[u8] {
        &self.store[..self.ram_size]
    }

    pub fn ram_mut(&mut self) -> &mut [u8] {
        &mut self.store[..self.ram_size]
    }

    pub fn video_ram(&self) -> &[u8; BANK] {
        self.store.first_chunk().expect("the store exceeds a bank")
    }

    /// Turns a set of 1K pages of the base 64K into the pages at which the CPU writes them.
    pub fn cpu_pages(&self, video_pages: u64) -> u64 {
        if self.write_offsets == [0; 4] {
            return video_pages;
        }
        (0..4).fold(0, |pages, quarter| {
            let start = locate(&self.write_offsets, quarter * QUARTER as u16);
            let source = video_pages.unbounded_shr((start / 1024) as u32) & 0xFFFF;
            pages | source << (16 * quarter)
        })
    }
}
