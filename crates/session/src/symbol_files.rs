//! Reading a run's symbol files, and finding the source files that they name.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use ayocpc_basic::MAX_TEXT_BYTES;
use ayocpc_debug::symbols::{self, Sources, Symbols};

use crate::storage::{Storage, folder_of};
use crate::text::{has_extension, shown};

/// So many files and folders are looked through for a source file, and no more.
const MAX_SEARCHED: usize = 20_000;
const MAX_SOURCE_BYTES: usize = 16 << 20;

/// Adds a symbol file, or the lines of a BASIC listing.
pub fn read(symbols: &mut Symbols, path: &Path, storage: &dyn Storage) -> Result<()> {
    if has_extension(path, &["bas"]) {
        return read_listing(symbols, path, storage);
    }
    let mut sources = Finder {
        storage,
        folder: storage.resolve(folder_of(path)),
        found: HashMap::new(),
        all: None,
    };
    // A CDB file leaves out the libraries, whose code would pass for that of the function before.
    let linked = ["noi", "map"].map(|extension| path.with_extension(extension));
    let linked = linked.iter().find(|it| storage.is_file(it));
    if let Some(linked) = linked.filter(|_| has_extension(path, &["cdb"])) {
        symbols.read_text(&storage.read_text(linked, symbols::MAX_FILE)?, &mut sources);
    }
    let text = storage.read_text(path, symbols::MAX_FILE)?;
    ensure!(
        symbols.read_text(&text, &mut sources) > 0,
        "{}: no symbols, as rasm, sjasmplus, pasmo or SDCC writes them",
        shown(path)
    );
    Ok(())
}

/// Takes what a file that is opened as a program can tell of itself, if anything.
pub fn read_for_program(symbols: &mut Symbols, path: &Path, storage: &dyn Storage) -> Result<()> {
    if has_extension(path, &["ihx", "hex"]) {
        let beside = ["cdb", "noi", "map"].map(|extension| path.with_extension(extension));
        let found = beside.iter().find(|it| storage.is_file(it));
        return found.map_or(Ok(()), |path| read(symbols, path, storage));
    } else if has_extension(path, &["bas", "asc", "txt"]) && storage.is_file(path) {
        // It may well be tokenised, and then has no lines of text.
        let _ = read_listing(symbols, path, storage);
    }
    Ok(())
}

fn read_listing(symbols: &mut Symbols, path: &Path, storage: &dyn Storage) -> Result<()> {
    let file = storage.read(path, MAX_TEXT_BYTES)?;
    (symbols.lines.add_listing(&storage.resolve(path), &file)).with_context(|| shown(path))
}

/// Tools write a path from wherever they were run, and SDCC writes a bare name.
struct Finder<'a> {
    storage: &'a dyn Storage,
    /// The symbol file's.
    folder: PathBuf,
    found: HashMap<String, Option<PathBuf>>,
    /// The files below that folder, and below a `src` beside it.
    all: Option<Vec<PathBuf>>,
}

impl Finder<'_> {
    fn search(&mut self, name: &str) -> Option<PathBuf> {
        let name = PathBuf::from(name.trim_start_matches("./").replace('\\', "/"));
        let starts = self.folder.ancestors().take(3).chain([Path::new(".")]);
        let mut paths = starts.map(|start| start.join(&name));
        if let Some(path) = paths.find(|path| self.storage.is_file(path)) {
            return Some(self.storage.resolve(&path));
        }
        let all = (self.all).get_or_insert_with(|| {
            let folders = vec![self.folder.with_file_name("src"), self.folder.clone()];
            files_below(folders, self.storage)
        });
        let mut alike = all.iter().filter(|path| path.ends_with(&name));
        let first = self.storage.resolve(alike.next()?);
        (alike.all(|other| self.storage.resolve(other) == first)).then_some(first)
    }
}

fn files_below(mut paths: Vec<PathBuf>, storage: &dyn Storage) -> Vec<PathBuf> {
    let mut next = 0;
    while let Some(path) = paths.get(next).filter(|_| paths.len() < MAX_SEARCHED) {
        let is_hidden =
            (path.file_name()).is_some_and(|it| it.as_encoded_bytes().starts_with(b"."));
        let entry = storage.entry(path).unwrap_or_default();
        if entry.is_folder && !entry.is_link && (next < 2 || !is_hidden) {
            paths.extend(storage.list(path, MAX_SEARCHED).unwrap_or_default());
        }
        next += 1;
    }
    paths
}

impl Sources for Finder<'_> {
    fn find(&mut self, name: &str) -> Option<PathBuf> {
        if !self.found.contains_key(name) {
            let path = self.search(name);
            self.found.insert(name.into(), path);
        }
        self.found[name].clone()
    }

    fn text(&mut self, path: &Path) -> Option<String> {
        source_text(path, self.storage)
    }
}

/// A symbol file can name anything, such as a pipe that would never end.
pub fn source_text(path: &Path, storage: &dyn Storage) -> Option<String> {
    (storage.is_file(path)).then(|| storage.read_text(path, MAX_SOURCE_BYTES).ok())?
}
