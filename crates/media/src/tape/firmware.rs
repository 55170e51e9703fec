//! The records in which the CPC's firmware lays files on tape.
//!
//! A file is cut into 2K blocks, each a header record and a data record. A record is a leader of
//! one bits, a zero bit, a sync byte, segments of 256 bytes each with a CRC, and 32 more one bits.
//! A bit is two equal pulses, and a one lasts twice as long as a zero.

use crate::amsdos::Header;
use crate::bytes::Fields;
use crate::printable;

pub(super) const HEADER_SYNC: u8 = 0x2C;
pub(super) const HEADER_RECORD_BYTES: usize = 1 + SEGMENT_BYTES + 2;
pub(super) const DATA_SYNC: u8 = 0x16;
const NAME_BYTES: usize = 16;
pub(super) const SEGMENT_BYTES: usize = 256;

/// What a header record says about the block that follows.
pub(super) struct BlockHeader {
    pub name: [u8; NAME_BYTES],
    pub number: u8,
    pub last: bool,
    pub length: u16,
    pub first: bool,
    pub file_length: u16,
    /// The load address is this block's.
    pub header: Header,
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

    pub fn to_bytes(&self) -> Vec<u8> {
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

    pub fn name(&self) -> String {
        let mut parts = self.name.split(|&byte| byte == 0);
        let name = parts.next().unwrap_or_default();
        printable(name.trim_ascii_end())
    }
}

/// CRC-16-CCITT, inverted and stored high byte first.
pub(super) fn crc(segment: &[u8]) -> [u8; 2] {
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
pub(super) fn checked_contents(record: &[u8], sync: u8) -> Option<Vec<u8>> {
    let segments = record
        .strip_prefix(&[sync])?
        .chunks_exact(SEGMENT_BYTES + 2);
    let with_checks = segments.map(|segment| segment.split_at(SEGMENT_BYTES));
    let good = with_checks.take_while(|(contents, check)| crc(contents) == *check);
    Some(good.flat_map(|(contents, _)| contents).copied().collect())
}

pub(super) fn header_in(record: &[u8]) -> Option<BlockHeader> {
    BlockHeader::read(&checked_contents(
        record.get(..HEADER_RECORD_BYTES)?,
        HEADER_SYNC,
    )?)
}

pub(super) fn describe_header(record: &[u8]) -> Option<String> {
    let block = header_in(record)?;
    let (name, number) = (block.name(), block.number);
    Some(format!("Header of \"{name}\", block {number}"))
}
