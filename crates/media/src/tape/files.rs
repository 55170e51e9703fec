//! Adding files to a tape and finding them on one, in the firmware's format.

use super::blocks::Turbo;
use super::firmware::{
    BlockHeader, DATA_SYNC, HEADER_SYNC, SEGMENT_BYTES, checked_contents, crc, header_in,
};
use super::{Tape, record};
use crate::Error;
use crate::amsdos::Header;

const BLOCK_BYTES: usize = 2048;
const LEADER_PULSES: u16 = 4096;
const TRAILER: [u8; 4] = [0xFF; 4];
const PAUSE_AFTER_HEADER_MS: u16 = 15;
const PAUSE_AFTER_DATA_MS: u16 = 2500;

/// Speeds that the firmware reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Baud {
    /// `SPEED WRITE 0`: 1000 baud.
    Normal,
    /// `SPEED WRITE 1`: 2000 baud.
    Fast,
    /// 3300 baud, which BASIC cannot ask for.
    Faster,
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
        Baud::Faster => 353,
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
            let next = records.peek();
            let data = next.and_then(|(_, record)| checked_contents(record, DATA_SYNC));
            let data = (data.as_ref()).and_then(|data| data.get(..block.length.into()));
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
