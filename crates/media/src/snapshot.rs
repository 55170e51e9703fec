//! SNA snapshots, versions 1 to 3.
//!
//! A 256-byte header holds the chips' registers. A dump of RAM follows and then, in version 3,
//! named chunks, of which `MEM0` to `MEM8` and then `MX09` to `MX40` each replace 64K of RAM.

use std::collections::BTreeMap;
use std::slice::from_mut;

use crate::bytes::{Fields, is_text_or_padding};
use crate::{Error, printable};

const SIGNATURE: &[u8] = b"MV - SNA";
const HEADER_BYTES: usize = 256;
const BANK_BYTES: usize = 0x10000;
const ROM_BYTES: usize = 0x4000;
const MAX_BANKS: usize = 65;
/// Every reader takes this many banks as a plain dump.
const DUMPED_BANKS: usize = 2;
const RUN_MARK: u8 = 0xE5;

const VERSION_AT: usize = 0x10;
const DUMP_KB_AT: usize = 0x6B;
const MODEL_AT: usize = 0x6D;
const UNKNOWN_MODEL: u8 = 3;
const VERSION_3_FIELDS: std::ops::Range<usize> = 0x9C..0xB5;

/// A whole machine at one moment. The fields are as the format defines them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Snapshot {
    /// The version that was read. Before 3, the fields from `disc_motor` on are all 0.
    pub version: u8,
    /// 0 is a 464, 1 a 664, 2 a 6128, 4 a 6128 Plus, 5 a 464 Plus and 6 a GX4000. Anything
    /// else is unknown.
    pub model: u8,
    /// One to nine whole banks of 64K, the base one first.
    pub ram: Vec<u8>,

    /// AF, BC, DE and HL.
    pub main_registers: [u16; 4],
    pub alternate_registers: [u16; 4],
    pub ix: u16,
    pub iy: u16,
    pub sp: u16,
    pub pc: u16,
    pub i: u8,
    pub r: u8,
    /// IFF1 and IFF2, each in bit 0.
    pub interrupts_enabled: [u8; 2],
    pub interrupt_mode: u8,

    pub pen: u8,
    /// Hardware colours of the 16 pens and the border.
    pub inks: [u8; 17],
    /// The gate array's mode and ROM enables.
    pub mode_and_roms: u8,
    pub ram_configuration: u8,
    pub upper_rom: u8,
    pub crtc_selected: u8,
    pub crtc_registers: [u8; 18],
    pub ppi_ports: [u8; 3],
    pub ppi_control: u8,
    pub ay_selected: u8,
    pub ay_registers: [u8; 16],

    pub disc_motor: u8,
    pub drive_cylinders: [u8; 4],
    pub printer: u8,
    pub crtc_type: u8,
    pub crtc_column: u8,
    pub crtc_row: u8,
    pub crtc_scan_line: u8,
    pub crtc_adjust_count: u8,
    pub crtc_hsync_count: u8,
    pub crtc_vsync_count: u8,
    /// Bit 0 in VSYNC, bit 1 in HSYNC, bit 7 in the vertical adjustment.
    pub crtc_flags: u8,
    /// Counts 1, 2 after VSYNC starts; otherwise 0.
    pub vsync_delay: u8,
    pub interrupt_counter: u8,
    pub interrupt_requested: u8,

    /// The header as read, for the bytes that have no field here.
    header: Vec<u8>,
    /// Chunks other than RAM, as read.
    other_chunks: Vec<u8>,
}

impl Snapshot {
    fn words(&mut self) -> [(usize, &mut [u16]); 6] {
        [
            (0x11, &mut self.main_registers),
            (0x1D, from_mut(&mut self.ix)),
            (0x1F, from_mut(&mut self.iy)),
            (0x21, from_mut(&mut self.sp)),
            (0x23, from_mut(&mut self.pc)),
            (0x26, &mut self.alternate_registers),
        ]
    }

    fn bytes(&mut self) -> [(usize, &mut [u8]); 30] {
        [
            (0x19, from_mut(&mut self.r)),
            (0x1A, from_mut(&mut self.i)),
            (0x1B, &mut self.interrupts_enabled),
            (0x25, from_mut(&mut self.interrupt_mode)),
            (0x2E, from_mut(&mut self.pen)),
            (0x2F, &mut self.inks),
            (0x40, from_mut(&mut self.mode_and_roms)),
            (0x41, from_mut(&mut self.ram_configuration)),
            (0x42, from_mut(&mut self.crtc_selected)),
            (0x43, &mut self.crtc_registers),
            (0x55, from_mut(&mut self.upper_rom)),
            (0x56, &mut self.ppi_ports),
            (0x59, from_mut(&mut self.ppi_control)),
            (0x5A, from_mut(&mut self.ay_selected)),
            (0x5B, &mut self.ay_registers),
            (MODEL_AT, from_mut(&mut self.model)),
            (0x9C, from_mut(&mut self.disc_motor)),
            (0x9D, &mut self.drive_cylinders),
            (0xA1, from_mut(&mut self.printer)),
            (0xA4, from_mut(&mut self.crtc_type)),
            (0xA9, from_mut(&mut self.crtc_column)),
            (0xAB, from_mut(&mut self.crtc_row)),
            (0xAC, from_mut(&mut self.crtc_scan_line)),
            (0xAD, from_mut(&mut self.crtc_adjust_count)),
            (0xAE, from_mut(&mut self.crtc_hsync_count)),
            (0xAF, from_mut(&mut self.crtc_vsync_count)),
            (0xB0, from_mut(&mut self.crtc_flags)),
            (0xB2, from_mut(&mut self.vsync_delay)),
            (0xB3, from_mut(&mut self.interrupt_counter)),
            (0xB4, from_mut(&mut self.interrupt_requested)),
        ]
    }

    pub fn from_sna(file: &[u8]) -> Result<Self, Error> {
        if !file.starts_with(SIGNATURE) {
            return Err(Error::new("not a snapshot"));
        }
        let mut fields = Fields(file);
        let mut header = fields
            .bytes(HEADER_BYTES)
            .ok_or_else(|| cut_short("header"))?
            .to_vec();
        let version = header[VERSION_AT];
        if !(1..=3).contains(&version) {
            return Err(Error::new(format!(
                "the snapshot has version {version}; only 1 to 3 exist"
            )));
        }
        if version < 3 {
            header[VERSION_3_FIELDS].fill(0);
        }
        if version < 2 {
            header[MODEL_AT] = UNKNOWN_MODEL;
        }

        let word = |at: usize| u16::from_le_bytes([header[at], header[at + 1]]);
        let mut snapshot = Self {
            version,
            ..Self::default()
        };
        for (at, words) in snapshot.words() {
            words
                .iter_mut()
                .enumerate()
                .for_each(|(index, value)| *value = word(at + 2 * index));
        }
        for (at, bytes) in snapshot.bytes() {
            bytes.copy_from_slice(&header[at..at + bytes.len()]);
        }

        let dump_bytes = usize::from(word(DUMP_KB_AT)) * 1024;
        if dump_bytes > MAX_BANKS * BANK_BYTES {
            return Err(Error::new("the snapshot has more than 4160K of RAM"));
        }
        snapshot.ram = fields
            .bytes(dump_bytes)
            .ok_or_else(|| cut_short("RAM"))?
            .to_vec();
        snapshot
            .ram
            .resize(dump_bytes.next_multiple_of(BANK_BYTES), 0);
        if version == 3 {
            snapshot.read_chunks(fields)?;
        }
        if snapshot.ram.is_empty() {
            return Err(cut_short("RAM"));
        }
        header[VERSION_AT] = 0;
        header[DUMP_KB_AT..][..2].fill(0);
        snapshot.header = header;
        Ok(snapshot)
    }

    fn read_chunks(&mut self, mut fields: Fields) -> Result<(), Error> {
        let mut banks = [None; MAX_BANKS];
        loop {
            let rest = fields.0;
            let Some((name, data)) = fields.bytes(4).zip(fields.counted(4)) else {
                if is_text_or_padding(rest) && !rest.starts_with(b"MEM") {
                    break;
                }
                return Err(cut_short(&format!(
                    "{} chunk",
                    printable(&rest[..rest.len().min(4)])
                )));
            };
            match *name {
                [b'M', b'E', b'M', digit @ b'0'..=b'8'] => {
                    banks[usize::from(digit - b'0')] = Some(data)
                }
                [b'M', b'X', ..]
                    if let Some(bank) =
                        (0..MAX_BANKS).find(|&it| bank_chunk(it).as_bytes() == name) =>
                {
                    banks[bank] = Some(data)
                }
                _ => self
                    .other_chunks
                    .extend(&rest[..rest.len() - fields.0.len()]),
            }
        }
        for (number, data) in banks.into_iter().enumerate() {
            let Some(data) = data else { continue };
            self.ram
                .resize(self.ram.len().max((number + 1) * BANK_BYTES), 0);
            self.ram[number * BANK_BYTES..][..BANK_BYTES]
                .copy_from_slice(&expand(data, BANK_BYTES));
        }
        Ok(())
    }

    /// The name and data of each chunk other than RAM, such as an assembler's symbols.
    pub fn chunks(&self) -> impl Iterator<Item = ([u8; 4], &[u8])> {
        let mut fields = Fields(&self.other_chunks);
        std::iter::from_fn(move || Some((fields.bytes(4)?.try_into().ok()?, fields.counted(4)?)))
    }

    pub fn add_chunk(&mut self, name: [u8; 4], data: &[u8]) {
        push_chunk(&mut self.other_chunks, &name, data);
    }

    /// The ROMs that rasm adds, packed as RAM is: `LOWR` for the lower one, which has no slot, and
    /// `RM00` to `RMFF`. Of two for one place the last counts.
    pub fn roms(&self) -> Vec<(Option<u8>, Vec<u8>)> {
        let slot = |name: [u8; 4]| match &name {
            b"LOWR" => Some(None),
            [b'R', b'M', digits @ ..] => u8::from_str_radix(str::from_utf8(digits).ok()?, 16)
                .ok()
                .map(Some),
            _ => None,
        };
        let packed = self
            .chunks()
            .filter_map(|(name, data)| Some((slot(name)?, data)));
        let mut roms = BTreeMap::new();
        roms.extend(packed);
        roms.into_iter()
            .map(|(slot, data)| (slot, expand(data, ROM_BYTES)))
            .collect()
    }

    /// Writes the snapshot as version 3.
    pub fn to_sna(&self) -> Vec<u8> {
        let mut file = self.header.clone();
        file.resize(HEADER_BYTES, 0);
        file[..SIGNATURE.len()].copy_from_slice(SIGNATURE);
        file[VERSION_AT] = 3;
        let mut copy = self.clone();
        for (at, words) in copy.words() {
            let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
            file[at..at + bytes.len()].copy_from_slice(&bytes);
        }
        for (at, bytes) in copy.bytes() {
            file[at..at + bytes.len()].copy_from_slice(bytes);
        }

        let banks = copy.ram.len().div_ceil(BANK_BYTES).clamp(1, MAX_BANKS);
        copy.ram.resize(banks * BANK_BYTES, 0);
        let dump_kb = banks.min(DUMPED_BANKS) as u16 * 64;
        file[DUMP_KB_AT..][..2].copy_from_slice(&dump_kb.to_le_bytes());
        for (number, bank) in copy.ram.chunks(BANK_BYTES).enumerate() {
            if number < DUMPED_BANKS {
                file.extend(bank);
            } else {
                push_chunk(&mut file, bank_chunk(number).as_bytes(), &compress(bank));
            }
        }
        file.extend(&self.other_chunks);
        file
    }
}

fn bank_chunk(number: usize) -> String {
    match number {
        0..=8 => format!("MEM{number}"),
        _ => format!("MX{number:02X}"),
    }
}

fn push_chunk(file: &mut Vec<u8>, name: &[u8], data: &[u8]) {
    file.extend([name, &(data.len() as u32).to_le_bytes(), data].concat());
}

fn cut_short(part: &str) -> Error {
    Error::new(format!("the snapshot is cut short in its {part}"))
}

/// A chunk of exactly `size` bytes is raw. Otherwise `E5 n v` is n copies of v, and `E5 00` is E5.
fn expand(data: &[u8], size: usize) -> Vec<u8> {
    if data.len() == size {
        return data.to_vec();
    }
    let mut bank = Vec::with_capacity(size + 255);
    let mut fields = Fields(data);
    while let Some(byte) = fields.byte().filter(|_| bank.len() < size) {
        match if byte == RUN_MARK {
            fields.byte()
        } else {
            None
        } {
            Some(count @ 1..) => {
                bank.resize(bank.len() + usize::from(count), fields.byte().unwrap_or(0))
            }
            _ => bank.push(byte),
        }
    }
    bank.resize(size, 0);
    bank
}

fn compress(bank: &[u8]) -> Vec<u8> {
    let mut data = Vec::new();
    for run in bank.chunk_by(u8::eq).flat_map(|run| run.chunks(255)) {
        match *run {
            [RUN_MARK] => data.extend([RUN_MARK, 0]),
            [byte] | [byte, _] if byte != RUN_MARK => data.extend(run),
            _ => data.extend([RUN_MARK, run.len() as u8, run[0]]),
        }
    }
    if data.len() < BANK_BYTES {
        data
    } else {
        bank.to_vec()
    }
}
