//! The files on a disc.

use super::directory::{
    Directory, HIDDEN_AT, LAST_RECORD_BYTES_AT, READ_ONLY_AT, RECORD_BYTES, no_catalogue,
};
use super::{Header, Name};
use crate::{Disc, Error, Format};

const END_OF_TEXT: u8 = 0x1A;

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
    let (Ok(before), Ok(now)) = (directory_of(before), directory_of(now)) else {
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
    let directory = directory_of(disc)?;
    let mut files: Vec<Entry> = Vec::new();
    for name in directory.entries().filter_map(Name::from_entry) {
        if files.iter().any(|file| file.name == name) {
            continue;
        }
        let extents = directory.extents(&name);
        let Some(first) = extents.values().next() else {
            continue;
        };
        let first_block = (extents.get(&0)).and_then(|entry| directory.blocks_of(entry).next());
        let first_sector = first_block.and_then(|block| directory.sectors(disc, block).next()?);
        let bytes: usize = extents
            .values()
            .map(|entry| directory.length_of(entry))
            .sum();
        let blocks = extents
            .values()
            .flat_map(|entry| directory.blocks_of(entry));
        let last_bytes = extents
            .values()
            .last()
            .map_or(0, |entry| entry[LAST_RECORD_BYTES_AT]);
        let padding = RECORD_BYTES.saturating_sub(last_bytes.into()) % RECORD_BYTES;
        files.push(Entry {
            name,
            read_only: first[READ_ONLY_AT] & 0x80 != 0,
            hidden: first[HIDDEN_AT] & 0x80 != 0,
            size_kb: blocks.count() * directory.geometry.block_kb,
            header: first_sector
                .and_then(Header::split)
                .map(|(header, _)| header),
            length: first_sector
                .and_then(Header::claimed_length)
                .unwrap_or(bytes.saturating_sub(padding)),
        });
    }
    Ok(Catalogue {
        format: directory.format,
        files,
        free_kb: directory.free_blocks(disc).len() * directory.geometry.block_kb,
    })
}

/// A file's records, with its header if it has one.
pub fn read(disc: &Disc, name: &Name) -> Result<Vec<u8>, Error> {
    let directory = directory_of(disc)?;
    let extents = directory.extents(name);
    if extents.is_empty() {
        return Err(not_found(name));
    }
    let damaged = || Error::new(format!("part of {name} is missing from the disc"));
    let mut file = Vec::new();
    for (expected, (&number, entry)) in extents.iter().enumerate() {
        if number != expected {
            return Err(damaged());
        }
        let end = file.len() + directory.length_of(entry);
        for sector in (directory.blocks_of(entry)).flat_map(|block| directory.sectors(disc, block))
        {
            if file.len() < end {
                file.extend(sector.ok_or_else(damaged)?);
            }
        }
        file.truncate(end);
    }
    Ok(file)
}

/// Stores a file, in place of any with the same name. If that fails the disc is unchanged.
pub fn write(disc: &mut Disc, name: &Name, file: &[u8]) -> Result<(), Error> {
    let mut directory = directory_to_change(disc)?;
    directory.erase(name);
    let free_blocks = directory.free_blocks(disc);
    let (block_bytes, block_kb) = (
        directory.geometry.block_bytes(),
        directory.geometry.block_kb,
    );
    let needed = file.len().div_ceil(block_bytes);
    let blocks = free_blocks.get(..needed).ok_or_else(|| {
        let (needed, free) = (needed * block_kb, free_blocks.len() * block_kb);
        Error::new(format!(
            "{name} needs {needed}K and the disc has {free}K free"
        ))
    })?;
    let added = directory.add(name, file.len(), Header::split(file).is_none(), blocks);
    added.ok_or_else(|| Error::new(format!("the disc's directory has no room for {name}")))?;
    for (&block, contents) in blocks.iter().zip(file.chunks(block_bytes)) {
        let mut contents = contents.to_vec();
        contents.resize(block_bytes, END_OF_TEXT);
        directory.write_block(disc, block, &contents);
    }
    directory.write(disc);
    Ok(())
}

/// Erases a file.
pub fn remove(disc: &mut Disc, name: &Name) -> Result<(), Error> {
    let mut directory = directory_to_change(disc)?;
    if !directory.erase(name) {
        return Err(not_found(name));
    }
    directory.write(disc);
    Ok(())
}

fn not_found(name: &Name) -> Error {
    Error::new(format!("{name} is not on the disc"))
}

fn directory_of(disc: &Disc) -> Result<Directory, Error> {
    Directory::read(disc, disc.format().ok_or_else(no_catalogue)?)
}

fn directory_to_change(disc: &Disc) -> Result<Directory, Error> {
    disc.check_writable_format()?;
    directory_of(disc)
}
