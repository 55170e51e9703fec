//! The one way to files. Each front end supplies its own: a disk, or a browser's memory.

use std::any::Any;
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, ensure};

use crate::overwriting::{self, Kind, Refused};
use crate::text::{self, plain, shown};

pub trait Source: Read + Seek {}
impl<T: Read + Seek> Source for T {}
pub trait Sink: Write + Seek {}
impl<T: Write + Seek> Sink for T {}

/// What is at a path, once links are followed. A pipe or a broken link is neither file nor folder.
#[derive(Clone, Copy, Default)]
pub struct Entry {
    pub is_file: bool,
    pub is_folder: bool,
    pub is_link: bool,
    pub size: u64,
    pub modified: Option<SystemTime>,
    /// How long ago that was.
    pub age: Duration,
}

/// A folder whose path depends on the user and the system.
#[derive(Clone, Copy)]
pub enum Place {
    /// Where ayocpc keeps ROMs, states and copies of discs.
    Data,
    /// Where the user has asked for Amstrad's ROMs to be looked for first.
    ChosenRoms,
    Pictures,
    Home,
    Current,
    Temporary,
}

pub trait Storage {
    fn place(&self, place: Place) -> Option<PathBuf>;
    fn entry(&self, path: &Path) -> Option<Entry>;
    /// No more than `most` of the paths in a folder, in no order.
    fn list(&self, folder: &Path, most: usize) -> io::Result<Vec<PathBuf>>;
    /// The same path for each way of naming one file.
    fn resolve(&self, path: &Path) -> PathBuf;
    fn is_read_only(&self, path: &Path) -> bool;
    fn open(&self, path: &Path) -> io::Result<Box<dyn Source>>;
    /// Starts a file that grows, such as a recording. Call `check_output` first.
    fn create(&self, path: &Path) -> io::Result<Box<dyn Sink>>;
    /// Makes `path` hold `bytes` in one step, with the owner and permissions of the file `like`.
    fn replace(&self, path: &Path, bytes: &[u8], like: &Path) -> io::Result<()>;
    /// Makes any that are missing above it too.
    fn make_folder(&self, folder: &Path) -> io::Result<()>;
    fn remove(&self, path: &Path) -> io::Result<()>;
    /// Until the result is dropped, other instances of ayocpc wait to change the folder's files.
    fn lock(&self, folder: &Path) -> Box<dyn Any>;

    fn exists(&self, path: &Path) -> bool {
        self.entry(path).is_some()
    }

    fn is_file(&self, path: &Path) -> bool {
        self.entry(path).is_some_and(|entry| entry.is_file)
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.entry(path).is_some_and(|entry| entry.is_folder)
    }

    /// As much of a file as `most` bytes hold.
    fn read_start(&self, path: &Path, most: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.open(path)?.take(most as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// A whole file, unless it has more than `limit` bytes.
    fn read(&self, path: &Path, limit: usize) -> Result<Vec<u8>> {
        let read = || {
            let too_large = format!("larger than the limit of {} KB", limit / 1024);
            ensure!(
                self.entry(path).unwrap_or_default().size <= limit as u64,
                too_large
            );
            let bytes = self.read_start(path, limit + 1).map_err(plain)?;
            ensure!(bytes.len() <= limit, too_large);
            Ok(bytes)
        };
        read().with_context(|| shown(path))
    }

    fn read_text(&self, path: &Path, limit: usize) -> Result<String> {
        Ok(text::decode(&self.read(path, limit)?))
    }

    /// Refuses an output of this kind if it would replace a read-only file, or one of another kind.
    fn check_output(&self, path: &Path, kind: Kind) -> Result<()> {
        let Some(entry) = self.entry(path).filter(|entry| entry.is_file) else {
            return Ok(());
        };
        let refusal = |cause: &str| Refused(format!("{}: {cause}", cannot_write(path)));
        ensure!(!self.is_read_only(path), refusal("it is read-only"));
        if entry.size == 0 {
            return Ok(());
        }
        let start = self.read_start(path, overwriting::SAMPLE_BYTES);
        let start = start.map_err(plain).with_context(|| cannot_write(path))?;
        let old = Kind::of(path, &start, entry.size);
        let (held, wanted) = (old.description(), kind.description());
        ensure!(
            kind.may_replace(old, path),
            refusal(&format!(
                "it holds {held}, which {wanted} would replace; give another name, or delete it"
            ))
        );
        Ok(())
    }

    /// Makes or replaces a file that the user has named, whole or not at all, if `check_output`
    /// allows it.
    fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        self.write_as(path, Kind::of(path, bytes, bytes.len() as u64), bytes)
    }

    /// Like `write`, for an output whose bytes may not show its kind.
    fn write_as(&self, path: &Path, kind: Kind, bytes: &[u8]) -> Result<()> {
        self.check_output(path, kind)?;
        let in_place = || self.create(path)?.write_all(bytes);
        let target = self.resolve(path);
        let written = match self.entry(path) {
            None => self.replace(path, bytes, path),
            Some(entry) if !entry.is_file => in_place(),
            // A file can be writable where its name is not, as when a container is given one file.
            Some(_) => self
                .replace(&target, bytes, &target)
                .or_else(|error| match error.kind() {
                    ErrorKind::PermissionDenied | ErrorKind::ResourceBusy => in_place(),
                    _ => Err(error),
                }),
        };
        written.map_err(plain).with_context(|| cannot_write(path))
    }

    /// Like `write`, for a file whose folder may not be there yet.
    fn write_with_folder(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        let made = self.make_folder(folder_of(path));
        made.map_err(plain).with_context(|| cannot_write(path))?;
        self.write(path, bytes)
    }
}

pub fn cannot_write(path: &Path) -> String {
    format!("{}: cannot be written", shown(path))
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

pub fn is_hidden(path: &Path) -> bool {
    (path.file_name()).is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}
