//! Files as the CPC's firmware lays them on tape.
//!
//! A file is cut into 2K blocks, each a header record and a data record. A record is a leader of
//! one bits, a zero bit, a sync byte, segments of 256 bytes each with a CRC, and 32 more one bits.
//! A bit is two equal pulses, and a one lasts twice as long as a zero.

use super::blocks::Turbo;
use super::{Tape, record};
use crate::amsdos::Header;
use crate::bytes::Fields;
use crate::{Error, printable};

pub(super) const HEADER_SYNC: u8 = 0x2C;
pub(super) const HEADER_RECORD_BYTES: usize = 1 + SEGMENT_BYTES + 2;
const DATA_SYNC: u8 = 0x16;
const NAME_BYTES: usize = 16;
const SEGMENT_BYTES: usize = 256;
const BLOCK_BYTES: usize = 2048;
const LEADER_PULSES: u16 = 4096;
const TRAILER: [u8; 4] = [0xFF; 4];
const PAUSE_AFTER_HEADER_MS: u16 = 15;
const PAUSE_AFTER_DATA_MS: u16 = 2500;

/// The firmware's two speeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Baud {
    /// `SPEED WRITE 0`: 1000 baud.
    Normal,
    /// `SPEED WRITE 1`: 2000 baud.
    Fast,
}

/// A file found on a tape.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TapeFile {
    /// Printable ASCII; empty for an unnamed file.
    pub name: String,
    pub header: Header,
    pub contents: Vec<u8>,
    /// Whether every block from the first to the last was found and passed its checks.
    pub complete: bool,
    /// Microseconds from the start of the tape to the file's first leader.
    pub start: u64,
}

/// What a header record says about the block that follows.
struct BlockHeader {
    name: [u8; NAME_BYTES],
    number: u8,
    last: bool,
    length: u16,
    first: bool,
    file_length: u16,
    /// The load address is this block's.
    header: Header,
}

impl BlockHeader {
    fn read(bytes: &[u8]) -> Option<Self> {
        let mut fields = Fields(bytes);
        let name = fields.bytes(NAME_BYTES)?.try_into().ok()?;
        let (number, last, file_type) = (fields.byte()?, fields.byte()? != 0, fields.byte()?);
        let (length, load_address, first) = (fields.word()?, fields.word()?, fields.byte()? != 0);
        let (file_length, entry_address) = (fields.word()?, fields.word()?);
        let header = Header {
            file_type,
            load_address,
            entry_address,
        };
        Some(Self {
            name,
            number,
            last,
            length,
            first,
            file_length,
            header,
        })
    }

    fn to_bytes(&self) -> Vec<u8> {
        let flag = |set: bool| if set { 0xFF } else { 0 };
        let mut bytes = self.name.to_vec();
        bytes.extend([self.number, flag(self.last), self.header.file_type]);
        bytes.extend(self.length.to_le_bytes());
        bytes.extend(self.header.load_address.to_le_bytes());
        bytes.push(flag(self.first));
        bytes.extend(self.file_length.to_le_bytes());
        bytes.extend(self.header.entry_address.to_le_bytes());
        bytes
    }

    fn name(&self) -> String {
        let name = self
            .name
            .split(|&byte| byte == 0)
            .next()
            .unwrap_or_default();
        printable(name.trim_ascii_end())
    }
}

/// CRC-16-CCITT, inverted and stored high byte first.
fn crc(segment: &[u8]) -> [u8; 2] {
    let mut remainder = 0xFFFF_u16;
    for &byte in segment {
        remainder ^= u16::from(byte) << 8;
        for _ in 0..8 {
            remainder = remainder << 1 ^ if remainder & 0x8000 != 0 { 0x1021 } else { 0 };
        }
    }
    (!remainder).to_be_bytes()
}

/// The contents of a record with this sync byte, as far as its segments pass their checks.
fn checked_contents(record: &[u8], sync: u8) -> Option<Vec<u8>> {
    let segments = record
        .strip_prefix(&[sync])?
        .chunks_exact(SEGMENT_BYTES + 2);
    let with_checks = segments.map(|segment| segment.split_at(SEGMENT_BYTES));
    let good = with_checks.take_while(|(contents, check)| crc(contents) == *check);
    Some(good.flat_map(|(contents, _)| contents).copied().collect())
}

fn header_in(record: &[u8]) -> Option<BlockHeader> {
    BlockHeader::read(&checked_contents(
        record.get(..HEADER_RECORD_BYTES)?,
        HEADER_SYNC,
    )?)
}

pub(super) fn describe_header(record: &[u8]) -> Option<String> {
    let block = header_in(record)?;
    Some(format!(
        "Header of \"{}\", block {}",
        block.name(),
        block.number
    ))
}

fn write_record(image: &mut Vec<u8>, sync: u8, contents: &[u8], baud: Baud) {
    let mut data = vec![sync];
    for segment in contents
        .chunks(SEGMENT_BYTES)
        .chain(contents.is_empty().then_some(contents))
    {
        let mut segment = segment.to_vec();
        segment.resize(SEGMENT_BYTES, 0);
        data.extend(&segment);
        data.extend(crc(&segment));
    }
    data.extend(TRAILER);
    let zero = match baud {
        Baud::Normal => 1166,
        Baud::Fast => 583,
    };
    let turbo = Turbo {
        leader: 2 * zero,
        sync: [zero; 2],
        zero,
        one: 2 * zero,
        leader_pulses: LEADER_PULSES,
        last_bits: 8,
        pause_ms: if sync == HEADER_SYNC {
            PAUSE_AFTER_HEADER_MS
        } else {
            PAUSE_AFTER_DATA_MS
        },
        data: &data,
    };
    turbo.write(image);
}

impl Tape {
    /// Adds a file at the end of the tape, as `SAVE` would write it. The name is cut to 16 bytes.
    pub fn append_file(
        &mut self,
        name: &str,
        header: Header,
        contents: &[u8],
        baud: Baud,
    ) -> Result<(), Error> {
        let file_length = u16::try_from(contents.len())
            .map_err(|_| Error::new("a file on tape must be smaller than 64K"))?;
        let mut letters = name.bytes().map(|byte| byte.to_ascii_uppercase());
        let name = std::array::from_fn(|_| letters.next().unwrap_or(0));
        let mut image = Vec::new();
        for offset in (0..contents.len().max(1)).step_by(BLOCK_BYTES) {
            let block = &contents[offset..contents.len().min(offset + BLOCK_BYTES)];
            let load_address = header.load_address.wrapping_add(offset as u16);
            let block_header = BlockHeader {
                name,
                number: (offset / BLOCK_BYTES + 1) as u8,
                last: offset + block.len() == contents.len(),
                length: block.len() as u16,
                first: offset == 0,
                file_length,
                header: Header {
                    load_address,
                    ..header
                },
            };
            write_record(&mut image, HEADER_SYNC, &block_header.to_bytes(), baud);
            write_record(&mut image, DATA_SYNC, block, baud);
        }
        self.append_blocks(&image)
    }

    /// The files in the firmware's format, found by listening to the whole tape.
    pub fn files(&self) -> Vec<TapeFile> {
        let mut files: Vec<TapeFile> = Vec::new();
        // The number of the block that would continue the last file, while that is unbroken.
        let mut next_number = None;
        let mut records = record::listen(self.0.signal.pulses()).peekable();
        while let Some((start, record)) = records.next() {
            let Some(block) = header_in(&record) else {
                continue;
            };
            let name = block.name();
            if block.first || files.last().is_none_or(|file| file.name != name) {
                next_number = block.first.then_some(block.number);
                let contents = Vec::new();
                files.push(TapeFile {
                    name,
                    header: block.header,
                    contents,
                    complete: false,
                    start,
                });
            }
            let data = records
                .peek()
                .and_then(|(_, record)| checked_contents(record, DATA_SYNC));
            let data = data
                .as_ref()
                .and_then(|data| data.get(..block.length.into()));
            if let (Some(file), Some(data)) = (files.last_mut(), data)
                && next_number == Some(block.number)
            {
                file.contents.extend(data);
                file.complete = block.last;
                next_number = (!block.last).then_some(block.number.wrapping_add(1));
            }
        }
        files
    }
}
