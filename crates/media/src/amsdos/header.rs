//! The 128 bytes that AMSDOS puts before a program or a block of memory. Text has none.

use super::Name;

const NAME_AT: usize = 1;
const TYPE_AT: usize = 18;
const LOAD_AT: usize = 21;
const LENGTH_AT: usize = 24;
const ENTRY_AT: usize = 26;
const LONG_LENGTH_AT: usize = 64;
const CHECKSUM_AT: usize = 67;

/// What the firmware records about a file, on disc or on tape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    /// Bit 0 is protection and bits 1 to 3 the kind; see [`Header::kind`].
    pub file_type: u8,
    pub load_address: u16,
    pub entry_address: u16,
}

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    Basic,
    Binary,
    Screen,
    Text,
    Unknown,
}

impl Header {
    /// The room that a header takes at the start of a file on disc.
    pub const BYTES: usize = 128;
    /// A tokenised BASIC program.
    pub const BASIC: Self = Self {
        file_type: 0x00,
        load_address: 0x0170,
        entry_address: 0,
    };
    /// Text. Only a tape stores a header for it.
    pub const TEXT: Self = Self {
        file_type: 0x16,
        load_address: 0,
        entry_address: 0,
    };

    /// A block of memory. An entry address of 0 means that it is not a program.
    pub const fn binary(load_address: u16, entry_address: u16) -> Self {
        Self {
            file_type: 0x02,
            load_address,
            entry_address,
        }
    }

    pub fn kind(self) -> Kind {
        match self.file_type >> 1 & 7 {
            0 => Kind::Basic,
            1 => Kind::Binary,
            2 => Kind::Screen,
            3 => Kind::Text,
            _ => Kind::Unknown,
        }
    }

    pub fn is_protected(self) -> bool {
        self.file_type & 1 != 0
    }

    /// The length that a file's header claims for its contents, if it has a header.
    pub fn claimed_length(file: &[u8]) -> Option<usize> {
        let header = file.get(..Self::BYTES)?;
        let sum = checksum(header);
        if sum == 0 || sum != word(header, CHECKSUM_AT) {
            return None;
        }
        let long = usize::from(word(header, LONG_LENGTH_AT))
            | usize::from(header[LONG_LENGTH_AT + 2]) << 16;
        Some(if long == 0 {
            usize::from(word(header, LENGTH_AT))
        } else {
            long
        })
    }

    /// Splits a file into its header and its contents, without the padding of the last record.
    pub fn split(file: &[u8]) -> Option<(Self, &[u8])> {
        let length = Self::claimed_length(file)?;
        let (header, contents) = file.split_at(Self::BYTES);
        let header = Self {
            file_type: header[TYPE_AT],
            load_address: word(header, LOAD_AT),
            entry_address: word(header, ENTRY_AT),
        };
        Some((header, &contents[..length.min(contents.len())]))
    }

    /// The file as it lies on a disc: this header, then the contents.
    pub fn wrap(self, name: &Name, contents: &[u8]) -> Vec<u8> {
        let mut file = vec![0; Self::BYTES];
        let length = (contents.len() as u32).to_le_bytes();
        file[0] = name.user();
        file[NAME_AT..][..11].copy_from_slice(name.padded());
        file[TYPE_AT] = self.file_type;
        file[LOAD_AT..][..2].copy_from_slice(&self.load_address.to_le_bytes());
        file[LENGTH_AT..][..2].copy_from_slice(&length[..2]);
        file[ENTRY_AT..][..2].copy_from_slice(&self.entry_address.to_le_bytes());
        file[LONG_LENGTH_AT..][..3].copy_from_slice(&length[..3]);
        let sum = checksum(&file);
        file[CHECKSUM_AT..][..2].copy_from_slice(&sum.to_le_bytes());
        file.extend(contents);
        file
    }
}

fn word(header: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([header[at], header[at + 1]])
}

fn checksum(header: &[u8]) -> u16 {
    header[..CHECKSUM_AT]
        .iter()
        .map(|&byte| u16::from(byte))
        .sum()
}
