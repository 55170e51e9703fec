//! The directory of a CP/M 2.2 file system, and the blocks that it shares out.
//!
//! After any reserved tracks the disc is a row of blocks. The first few hold the directory's
//! entries. Each entry lists the blocks of one stretch of a file: 16 of them, or 8 if the disc has
//! so many that a block's number needs two bytes.

use std::collections::{BTreeMap, BTreeSet};

use super::Name;
use crate::disc::format::{Geometry, SECTOR_BYTES, SIZE_CODE};
use crate::{Disc, Error, Format, Sector};

pub const RECORD_BYTES: usize = 128;
const EXTENT_BYTES: usize = 0x4000;
const ENTRY_BYTES: usize = 32;
const UNUSED: u8 = 0xE5;
const LAST_USER: u8 = 31;
/// An extent's number has only five bits in its first byte.
const EXTENTS_IN_A_BYTE: usize = 32;

pub const READ_ONLY_AT: usize = 9;
pub const HIDDEN_AT: usize = 10;
const EXTENT_AT: usize = 12;
/// CP/M 3 notes here how much of the last record is used. AMSDOS leaves it 0, meaning all.
pub const LAST_RECORD_BYTES_AT: usize = 13;
const EXTENT_HIGH_AT: usize = 14;
const RECORDS_AT: usize = 15;
const BLOCKS_AT: usize = 16;

pub fn no_catalogue() -> Error {
    Error::new("the disc has no AMSDOS catalogue")
}

pub struct Directory {
    pub format: Format,
    pub geometry: Geometry,
    bytes: Vec<u8>,
}

/// How many entries are in use, or `None` if what is there cannot be this format's directory.
pub fn count_files(disc: &Disc, format: Format) -> Option<usize> {
    let directory = Directory::read(disc, format).ok()?;
    let usable = directory.first_free_block()..directory.geometry.blocks();
    let mut taken = BTreeSet::new();
    let mut in_use = directory.entries().filter(|entry| entry[0] != UNUSED);
    in_use.try_fold(0, |count, entry| {
        let is_named = entry[1..EXTENT_AT].iter().all(|byte| byte & 0x7F >= b' ');
        let mut blocks = directory.blocks_of(entry);
        let is_sound = blocks.all(|block| usable.contains(&block) && taken.insert(block));
        (entry[0] <= LAST_USER && is_named && entry[RECORDS_AT] <= 128 && is_sound)
            .then_some(count + 1)
    })
}

impl Directory {
    pub fn read(disc: &Disc, format: Format) -> Result<Self, Error> {
        let mut directory = Self {
            format,
            geometry: format.geometry(),
            bytes: Vec::new(),
        };
        for block in 0..directory.first_free_block() {
            let sectors = directory.sectors(disc, block).collect::<Option<Vec<_>>>();
            directory
                .bytes
                .extend(sectors.ok_or_else(no_catalogue)?.concat());
        }
        Ok(directory)
    }

    pub fn write(&self, disc: &mut Disc) {
        for (block, contents) in self.bytes.chunks(self.geometry.block_bytes()).enumerate() {
            self.write_block(disc, block, contents);
        }
    }

    fn first_free_block(&self) -> usize {
        self.geometry.entries * ENTRY_BYTES / self.geometry.block_bytes()
    }

    pub fn entries(&self) -> impl Iterator<Item = &[u8]> {
        self.bytes.chunks(ENTRY_BYTES)
    }

    fn number_bytes(&self) -> usize {
        1 + usize::from(self.geometry.blocks() > 256)
    }

    pub fn blocks_of(&self, entry: &[u8]) -> impl Iterator<Item = usize> {
        let numbers = entry[BLOCKS_AT..].chunks(self.number_bytes());
        let number =
            |bytes: &[u8]| (bytes.iter().rev()).fold(0, |high, &low| high << 8 | usize::from(low));
        numbers.map(number).filter(|&block| block != 0)
    }

    /// The bytes of the records that an entry lists.
    pub fn length_of(&self, entry: &[u8]) -> usize {
        let whole_extents = usize::from(entry[EXTENT_AT]) % self.geometry.extents;
        whole_extents * EXTENT_BYTES + usize::from(entry[RECORDS_AT]) * RECORD_BYTES
    }

    /// A file's entries by their place in it. Of two for one place, AMSDOS finds the first.
    pub fn extents(&self, name: &Name) -> BTreeMap<usize, &[u8]> {
        let mut extents = BTreeMap::new();
        for entry in (self.entries()).filter(|entry| Name::from_entry(entry) == Some(*name)) {
            let high =
                usize::from(entry[EXTENT_HIGH_AT] & 1) * usize::from(!self.format.is_amsdos_s());
            let number = high * EXTENTS_IN_A_BYTE + usize::from(entry[EXTENT_AT]);
            extents
                .entry(number / self.geometry.extents)
                .or_insert(entry);
        }
        extents
    }

    pub fn erase(&mut self, name: &Name) -> bool {
        let entries = self.bytes.chunks_mut(ENTRY_BYTES);
        let own = entries.filter(|entry| Name::from_entry(entry) == Some(*name));
        own.map(|entry| entry[0] = UNUSED).count() > 0
    }

    /// Lists a file of `length` bytes in these blocks, unless there are too few unused entries.
    pub fn add(
        &mut self,
        name: &Name,
        length: usize,
        is_exact: bool,
        blocks: &[usize],
    ) -> Option<()> {
        let (span, width) = (self.geometry.extents * EXTENT_BYTES, self.number_bytes());
        let mut shares = blocks.chunks(span / self.geometry.block_bytes());
        let mut unused = self
            .bytes
            .chunks_mut(ENTRY_BYTES)
            .filter(|entry| entry[0] == UNUSED);
        for start in (0..length.max(1)).step_by(span) {
            let (entry, end) = (unused.next()?, length.min(start + span));
            let extent = end.saturating_sub(1) / EXTENT_BYTES;
            entry.fill(0);
            entry[0] = name.user();
            entry[1..EXTENT_AT].copy_from_slice(name.padded());
            entry[EXTENT_AT] = (extent % EXTENTS_IN_A_BYTE) as u8;
            entry[EXTENT_HIGH_AT] = (extent / EXTENTS_IN_A_BYTE) as u8;
            entry[LAST_RECORD_BYTES_AT] = (end % RECORD_BYTES) as u8 * u8::from(is_exact);
            entry[RECORDS_AT] = (end - extent * EXTENT_BYTES).div_ceil(RECORD_BYTES) as u8;
            // On a ROMDOS disc of 400K an entry has room for two extents but lists one, and an odd
            // extent takes the second half of that room.
            let skipped = start / self.geometry.block_bytes() * width % (ENTRY_BYTES - BLOCKS_AT);
            for (place, block) in entry[BLOCKS_AT + skipped..]
                .chunks_mut(width)
                .zip(shares.next().unwrap_or_default())
            {
                place.copy_from_slice(&block.to_le_bytes()[..width]);
            }
        }
        Some(())
    }

    /// Blocks that no entry claims and whose sectors exist: protected discs lack some.
    pub fn free_blocks(&self, disc: &Disc) -> Vec<usize> {
        let in_use = self.entries().filter(|entry| entry[0] != UNUSED);
        let taken = BTreeSet::from_iter(in_use.flat_map(|entry| self.blocks_of(entry)));
        let is_free =
            |block: &_| !taken.contains(block) && self.sectors(disc, *block).all(|it| it.is_some());
        Vec::from_iter((self.first_free_block()..self.geometry.blocks()).filter(is_free))
    }

    fn places(&self, block: usize) -> impl Iterator<Item = Place> {
        let Geometry { sectors, sides, .. } = self.geometry;
        let count = self.geometry.block_bytes() / SECTOR_BYTES;
        (block * count..(block + 1) * count).map(move |sector| {
            let track = usize::from(self.geometry.reserved_tracks) + sector / usize::from(sectors);
            Place {
                cylinder: (track / usize::from(sides)).min(255) as u8,
                side: (track % usize::from(sides)) as u8,
                record: self.geometry.first_record + (sector % usize::from(sectors)) as u8,
            }
        })
    }

    /// A block's sectors, with `None` for any that the disc lacks.
    pub fn sectors<'a>(
        &self,
        disc: &'a Disc,
        block: usize,
    ) -> impl Iterator<Item = Option<&'a [u8]>> {
        self.places(block).map(|place| Some(place.find(disc)?.1))
    }

    pub fn write_block(&self, disc: &mut Disc, block: usize, contents: &[u8]) {
        for (place, contents) in self.places(block).zip(contents.chunks(SECTOR_BYTES)) {
            let Some((index, _)) = place.find(disc).filter(|&(_, old)| old != contents) else {
                continue;
            };
            let track = disc.track_mut(place.cylinder, place.side);
            if track.cells.is_some() {
                track.write_field(index, contents.into(), false);
                continue;
            }
            let sector = &mut track.sectors[index];
            // Writing ends any weakness or error; gap data after the sector stays.
            if sector.data.len().is_multiple_of(SECTOR_BYTES) {
                sector.data.truncate(SECTOR_BYTES);
            }
            sector.data[..SECTOR_BYTES].copy_from_slice(contents);
            (sector.st1, sector.st2) = (0, 0);
        }
    }
}

/// Where a sector of the file system lies.
struct Place {
    cylinder: u8,
    side: u8,
    record: u8,
}

impl Place {
    /// Its place on its track, and its bytes.
    fn find<'a>(&self, disc: &'a Disc) -> Option<(usize, &'a [u8])> {
        let sectors = &disc.track(self.cylinder, self.side)?.sectors;
        let fits =
            |sector: &Sector| sector.id.record == self.record && sector.data.len() >= SECTOR_BYTES;
        // Protected discs have decoys with the right number and the wrong cylinder or size.
        let exact = |sector: &Sector| {
            fits(sector) && (sector.id.cylinder, sector.id.size_code) == (self.cylinder, SIZE_CODE)
        };
        let index = (sectors.iter().position(exact)).or_else(|| sectors.iter().position(fits))?;
        Some((index, &sectors[index].data[..SECTOR_BYTES]))
    }
}
