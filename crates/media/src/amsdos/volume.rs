//! The CP/M 2.2 file system on a disc in one of the AMSDOS formats.
//!
//! After any reserved tracks the disc is a row of 1K blocks. The first two hold 64 directory
//! entries. Each entry lists up to 16 blocks of one file: an extent.

use std::collections::{BTreeMap, BTreeSet};

use super::{Header, Name};
use crate::disc::format::no_catalogue;
use crate::{Disc, Error, Format, Sector};

const SECTOR_BYTES: usize = 512;
const BLOCK_BYTES: usize = 1024;
const RECORD_BYTES: usize = 128;
const DIRECTORY_BLOCKS: u8 = 2;
const ENTRY_BYTES: usize = 32;
const EXTENT_BYTES: usize = 16 * BLOCK_BYTES;
const UNUSED: u8 = 0xE5;
const END_OF_TEXT: u8 = 0x1A;

const READ_ONLY_AT: usize = 9;
const HIDDEN_AT: usize = 10;
const EXTENT_AT: usize = 12;
/// CP/M 3 notes here how much of the last record is used. AMSDOS leaves it 0, meaning all.
const LAST_RECORD_BYTES_AT: usize = 13;
const RECORDS_AT: usize = 15;
const BLOCKS_AT: usize = 16;

/// What `CAT` would show, and the hidden files and other users' too.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Catalogue {
    pub format: Format,
    /// In directory order.
    pub files: Vec<Entry>,
    pub free_kb: usize,
}

/// A file in the catalogue.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    pub name: Name,
    pub read_only: bool,
    pub hidden: bool,
    pub size_kb: usize,
    /// `None` for text and CP/M files.
    pub header: Option<Header>,
    /// The length that the header gives, or else the directory.
    pub length: usize,
}

/// How far the saving of a file has got.
#[derive(Clone, Copy)]
pub enum Progress {
    FileOpen,
    FileClosed,
    /// The directory is as it was.
    Unknown,
}

/// What the directory shows of the writes that made one disc into the other.
pub fn progress(before: &Disc, now: &Disc) -> Progress {
    let (Ok(before), Ok(now)) = (Directory::read(before), Directory::read(now)) else {
        return Progress::Unknown;
    };
    let pairs = before.entries().zip(now.entries());
    let changed: Vec<&[u8]> =
        Vec::from_iter(pairs.filter_map(|(old, new)| (old != new).then_some(new)));
    let mut names = changed.iter().copied().filter_map(Name::from_entry);
    match () {
        _ if changed.is_empty() => Progress::Unknown,
        _ if names.any(|name| name.is_temporary()) => Progress::FileOpen,
        _ => Progress::FileClosed,
    }
}

/// Lists the disc's files as AMSDOS sees them, which is wrongly unless [`Disc::known_format`] agrees.
pub fn catalogue(disc: &Disc) -> Result<Catalogue, Error> {
    let directory = Directory::read(disc)?;
    let mut files: Vec<Entry> = Vec::new();
    for name in directory.entries().filter_map(Name::from_entry) {
        if files.iter().any(|file| file.name == name) {
            continue;
        }
        let extents = directory.extents(&name);
        let Some(first) = extents.values().next() else {
            continue;
        };
        let first_sector = extents
            .get(&0)
            .and_then(|entry| places(directory.format, blocks_of(entry).next()?)[0].data(disc));
        let records: usize = extents
            .values()
            .map(|entry| usize::from(entry[RECORDS_AT]))
            .sum();
        let last_bytes = extents
            .values()
            .last()
            .map_or(0, |entry| entry[LAST_RECORD_BYTES_AT]);
        let padding = RECORD_BYTES.saturating_sub(last_bytes.into()) % RECORD_BYTES;
        files.push(Entry {
            name,
            read_only: first[READ_ONLY_AT] & 0x80 != 0,
            hidden: first[HIDDEN_AT] & 0x80 != 0,
            size_kb: extents.values().map(|entry| blocks_of(entry).count()).sum(),
            header: first_sector
                .and_then(Header::split)
                .map(|(header, _)| header),
            length: first_sector
                .and_then(Header::claimed_length)
                .unwrap_or((records * RECORD_BYTES).saturating_sub(padding)),
        });
    }
    Ok(Catalogue {
        format: directory.format,
        files,
        free_kb: directory.free_blocks(disc).len(),
    })
}

/// A file's records, with its header if it has one.
pub fn read(disc: &Disc, name: &Name) -> Result<Vec<u8>, Error> {
    let directory = Directory::read(disc)?;
    let extents = directory.extents(name);
    if extents.is_empty() {
        return Err(not_found(name));
    }
    let damaged = || Error::new(format!("part of {name} is missing from the disc"));
    let mut file = Vec::new();
    for (expected, (&number, entry)) in extents.iter().enumerate() {
        if usize::from(number) != expected {
            return Err(damaged());
        }
        let end = file.len() + usize::from(entry[RECORDS_AT]) * RECORD_BYTES;
        for block in blocks_of(entry) {
            for place in places(directory.format, block) {
                if file.len() < end {
                    file.extend(place.data(disc).ok_or_else(damaged)?);
                }
            }
        }
        file.truncate(end);
    }
    Ok(file)
}

/// Stores a file, in place of any with the same name. If that fails the disc is unchanged.
pub fn write(disc: &mut Disc, name: &Name, file: &[u8]) -> Result<(), Error> {
    let mut directory = Directory::read_to_change(disc)?;
    directory.erase(name);
    let free_blocks = directory.free_blocks(disc);
    let blocks_needed = file.len().div_ceil(BLOCK_BYTES);
    if blocks_needed > free_blocks.len() {
        return Err(Error::new(format!(
            "{name} needs {blocks_needed}K and the disc has {}K free",
            free_blocks.len()
        )));
    }
    let extents = file.len().div_ceil(EXTENT_BYTES).max(1);
    let slots: Vec<&mut [u8]> = directory
        .entries_mut()
        .filter(|entry| entry[0] == UNUSED)
        .collect();
    if slots.len() < extents {
        return Err(Error::new(format!(
            "the disc's directory has no room for {name}"
        )));
    }

    let blocks = &free_blocks[..blocks_needed];
    let mut blocks_by_extent = blocks.chunks(EXTENT_BYTES / BLOCK_BYTES);
    for (extent, entry) in slots.into_iter().take(extents).enumerate() {
        let length = (file.len() - extent * EXTENT_BYTES).min(EXTENT_BYTES);
        let blocks = blocks_by_extent.next().unwrap_or_default();
        entry.fill(0);
        entry[0] = name.user();
        entry[1..EXTENT_AT].copy_from_slice(name.padded());
        entry[EXTENT_AT] = extent as u8;
        if Header::split(file).is_none() {
            entry[LAST_RECORD_BYTES_AT] = (length % RECORD_BYTES) as u8;
        }
        entry[RECORDS_AT] = length.div_ceil(RECORD_BYTES) as u8;
        entry[BLOCKS_AT..][..blocks.len()].copy_from_slice(blocks);
    }
    for (&block, contents) in blocks.iter().zip(file.chunks(BLOCK_BYTES)) {
        let mut contents = contents.to_vec();
        contents.resize(BLOCK_BYTES, END_OF_TEXT);
        write_block(disc, directory.format, block, &contents);
    }
    directory.write(disc);
    Ok(())
}

/// Erases a file.
pub fn remove(disc: &mut Disc, name: &Name) -> Result<(), Error> {
    let mut directory = Directory::read_to_change(disc)?;
    if !directory.erase(name) {
        return Err(not_found(name));
    }
    directory.write(disc);
    Ok(())
}

fn not_found(name: &Name) -> Error {
    Error::new(format!("{name} is not on the disc"))
}

fn blocks_of(entry: &[u8]) -> impl Iterator<Item = u8> {
    entry[BLOCKS_AT..]
        .iter()
        .copied()
        .filter(|&block| block != 0)
}

struct Directory {
    format: Format,
    bytes: Vec<u8>,
}

impl Directory {
    fn read(disc: &Disc) -> Result<Self, Error> {
        let format = disc.format().ok_or_else(no_catalogue)?;
        let mut bytes = Vec::new();
        for place in (0..DIRECTORY_BLOCKS).flat_map(|block| places(format, block)) {
            bytes.extend(place.data(disc).ok_or_else(no_catalogue)?);
        }
        Ok(Self { format, bytes })
    }

    fn read_to_change(disc: &Disc) -> Result<Self, Error> {
        disc.check_writable_format()?;
        Self::read(disc)
    }

    fn write(&self, disc: &mut Disc) {
        for (block, contents) in (0..).zip(self.bytes.chunks(BLOCK_BYTES)) {
            write_block(disc, self.format, block, contents);
        }
    }

    fn entries(&self) -> impl Iterator<Item = &[u8]> {
        self.bytes.chunks(ENTRY_BYTES)
    }

    fn entries_mut(&mut self) -> impl Iterator<Item = &mut [u8]> {
        self.bytes.chunks_mut(ENTRY_BYTES)
    }

    /// A file's entries by extent number. Of two with one number, AMSDOS finds the first.
    fn extents(&self, name: &Name) -> BTreeMap<u8, &[u8]> {
        let mut extents = BTreeMap::new();
        for entry in self
            .entries()
            .filter(|entry| Name::from_entry(entry) == Some(*name))
        {
            extents.entry(entry[EXTENT_AT]).or_insert(entry);
        }
        extents
    }

    fn erase(&mut self, name: &Name) -> bool {
        let mut found = false;
        for entry in self
            .entries_mut()
            .filter(|entry| Name::from_entry(entry) == Some(*name))
        {
            entry[0] = UNUSED;
            found = true;
        }
        found
    }

    /// Blocks that no entry claims and whose sectors exist: protected discs lack some.
    fn free_blocks(&self, disc: &Disc) -> Vec<u8> {
        let in_use = self.entries().filter(|entry| entry[0] != UNUSED);
        let taken: BTreeSet<u8> = in_use.flat_map(blocks_of).collect();
        let is_readable = |place: &Place| place.data(disc).is_some();
        let exists = |block| places(self.format, block).iter().all(is_readable);
        let is_free = |block: &_| !taken.contains(block) && exists(*block);
        (DIRECTORY_BLOCKS..self.format.blocks())
            .filter(is_free)
            .collect()
    }
}

/// Where a sector of the file system lies.
struct Place {
    cylinder: u8,
    record: u8,
}

fn places(format: Format, block: u8) -> [Place; 2] {
    [0, 1].map(|half| {
        let sector = 2 * usize::from(block) + half;
        Place {
            cylinder: format.reserved_tracks() + (sector / format.sectors()) as u8,
            record: format.first_record() + (sector % format.sectors()) as u8,
        }
    })
}

impl Place {
    fn index(&self, disc: &Disc) -> Option<usize> {
        let sectors = &disc.track(self.cylinder, 0)?.sectors;
        let fits =
            |sector: &Sector| sector.id.record == self.record && sector.data.len() >= SECTOR_BYTES;
        // Protected discs have decoys with the right number and the wrong cylinder or size.
        let exact = |sector: &Sector| {
            fits(sector) && (sector.id.cylinder, sector.id.size_code) == (self.cylinder, 2)
        };
        sectors
            .iter()
            .position(exact)
            .or_else(|| sectors.iter().position(fits))
    }

    fn data<'a>(&self, disc: &'a Disc) -> Option<&'a [u8]> {
        let sector = &disc.track(self.cylinder, 0)?.sectors[self.index(disc)?];
        Some(&sector.data[..SECTOR_BYTES])
    }
}

fn write_block(disc: &mut Disc, format: Format, block: u8, contents: &[u8]) {
    for (place, contents) in places(format, block)
        .iter()
        .zip(contents.chunks(SECTOR_BYTES))
    {
        let Some(index) = place
            .index(disc)
            .filter(|_| place.data(disc) != Some(contents))
        else {
            continue;
        };
        let sector = &mut disc.track_mut(place.cylinder, 0).sectors[index];
        // Writing ends any weakness or error; gap data after the sector stays.
        if sector.data.len().is_multiple_of(SECTOR_BYTES) {
            sector.data.truncate(SECTOR_BYTES);
        }
        sector.data[..SECTOR_BYTES].copy_from_slice(contents);
        (sector.st1, sector.st2) = (0, 0);
    }
}
