//! Cartridges for the Plus range: up to 32 pages of 16K.
//!
//! A CPR file is a RIFF file of the form `AMS!`, whose chunks `cb00` to `cb31` are the pages. A raw
//! one is the pages end to end.

use crate::bytes::Fields;
use crate::{Error, printable};

const PAGE_BYTES: usize = 0x4000;
const MAX_PAGES: usize = 32;
const RIFF_HEADER_BYTES: usize = 12;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cartridge {
    /// A page that the file lacks, or part of one, is zeros.
    pub pages: Vec<[u8; PAGE_BYTES]>,
    /// What is wrong with the file, where it can be played all the same.
    pub faults: Vec<String>,
}

impl Cartridge {
    pub const MAX_RAW_BYTES: usize = MAX_PAGES * PAGE_BYTES;

    /// `None` unless it is a whole number of pages, and not too many.
    pub fn from_raw(file: &[u8]) -> Option<Self> {
        let (pages, rest) = file.as_chunks();
        (rest.is_empty() && (1..=MAX_PAGES).contains(&pages.len())).then(|| Self {
            pages: pages.to_vec(),
            faults: Vec::new(),
        })
    }

    /// The length in the RIFF header is often wrong, so the chunks are read to the end of the file.
    pub fn from_cpr(file: &[u8]) -> Result<Self, Error> {
        let mut fields = Fields(file.get(RIFF_HEADER_BYTES..).unwrap_or_default());
        let (mut cartridge, mut found) = (Self::default(), 0_u32);
        while let Some((name, length)) = fields.bytes(4).zip(fields.number(4)) {
            let length = length as usize;
            let is_whole = length <= fields.0.len();
            let data = fields.bytes(length.min(fields.0.len())).unwrap_or_default();
            // RIFF pads a chunk to an even length, which not every writer does.
            if length % 2 == 1 && fields.0.first() == Some(&0) {
                fields.byte();
            }
            let Some(number) = page_number(name) else {
                if !is_whole && data.len() >= PAGE_BYTES {
                    return Err(damaged(&format!(
                        "where a chunk should start it has \"{}\", so the one before has the wrong length",
                        printable(name)
                    )));
                }
                continue;
            };
            if number >= MAX_PAGES {
                return Err(damaged(&format!(
                    "it has a page {number}; a Plus can reach 0 to 31"
                )));
            }
            if found >> number & 1 != 0 {
                return Err(damaged(&format!("it has page {number} twice")));
            }
            found |= 1 << number;
            cartridge.put(number, data, length);
        }
        if found & 1 == 0 {
            return Err(Error::new(match found {
                0 => "the cartridge is empty: it has no pages",
                _ => "the cartridge has no page 0, which is where it would start",
            }));
        }
        Ok(cartridge)
    }

    fn put(&mut self, number: usize, data: &[u8], claimed: usize) {
        let kept = data.len().min(PAGE_BYTES);
        (self.pages).resize(self.pages.len().max(number + 1), [0; PAGE_BYTES]);
        self.pages[number][..kept].copy_from_slice(&data[..kept]);
        if kept < claimed.min(PAGE_BYTES) {
            self.faults.push(format!(
                "the file is cut short: page {number} has {kept} of its {claimed} bytes"
            ));
        } else if claimed > PAGE_BYTES {
            self.faults.push(format!(
                "page {number} claims {claimed} bytes; only its first {PAGE_BYTES} are used"
            ));
        }
    }

    pub fn to_cpr(&self) -> Vec<u8> {
        let mut body = b"AMS!".to_vec();
        for (number, page) in self.pages.iter().enumerate() {
            body.extend(format!("cb{number:02}").bytes());
            body.extend((PAGE_BYTES as u32).to_le_bytes().iter().chain(page));
        }
        [&b"RIFF"[..], &(body.len() as u32).to_le_bytes(), &body].concat()
    }
}

fn page_number(name: &[u8]) -> Option<usize> {
    match *name {
        [
            b'c' | b'C',
            b'b' | b'B',
            tens @ b'0'..=b'9',
            units @ b'0'..=b'9',
        ] => Some(usize::from((tens - b'0') * 10 + (units - b'0'))),
        _ => None,
    }
}

fn damaged(cause: &str) -> Error {
    Error::new(format!("the cartridge is damaged: {cause}"))
}
