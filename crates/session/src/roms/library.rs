//! Finding Amstrad's ROMs among the user's files, by hash.

use std::collections::BTreeMap;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ayocpc_cpc::Rom;
use ayocpc_media::{Cartridge, FileKind};
use ayocpc_roms::{AmstradRom, ROM_SIZE};

use crate::storage::{Place, Source, Storage};

/// The largest file that is looked into: the seven English ROMs joined, with room to spare.
pub const MAX_FILE: usize = 16 * ROM_SIZE;
const MAX_DEPTH: usize = 8;
/// How many of a zip's members that could be ROMs are unpacked.
const MAX_MEMBERS: usize = 1000;

pub struct Found {
    /// One, unless it is a cartridge.
    pub pages: Vec<Rom>,
    pub origin: String,
}

/// The first copy found of each ROM.
#[derive(Default)]
pub struct Library(BTreeMap<AmstradRom, Found>);

fn own_folder(storage: &dyn Storage) -> Option<PathBuf> {
    Some(storage.place(Place::Data)?.join("roms"))
}

/// Where installed ROMs are looked for, in order.
pub fn folders(storage: &dyn Storage) -> impl Iterator<Item = PathBuf> {
    [storage.place(Place::ChosenRoms), own_folder(storage)]
        .into_iter()
        .flatten()
}

fn could_be_roms(length: u64) -> bool {
    let could_be_cartridge = (8 * ROM_SIZE as u64..9 * ROM_SIZE as u64).contains(&length);
    let is_in_range = (ROM_SIZE as u64..=MAX_FILE as u64).contains(&length);
    could_be_cartridge || (is_in_range && length.is_multiple_of(128))
}

impl Library {
    pub fn installed(storage: &dyn Storage) -> Self {
        let mut library = Self::default();
        for folder in folders(storage) {
            library.search_folder(storage, &folder, 0);
        }
        library
    }

    pub fn get(&self, rom: AmstradRom) -> Option<&Found> {
        self.0.get(&rom)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether it has every ROM of the English 464, 664 and 6128.
    pub fn is_complete(&self) -> bool {
        (AmstradRom::ENGLISH.iter()).all(|rom| self.0.contains_key(rom))
    }

    pub fn has_cartridge(&self) -> bool {
        (AmstradRom::CARTRIDGES.iter()).any(|rom| self.0.contains_key(rom))
    }

    /// Returns how many ROMs `bytes` holds.
    pub fn add(&mut self, bytes: &[u8], origin: &str) -> usize {
        let is_cpr = FileKind::of(bytes) == Ok(FileKind::Cpr);
        let cartridge = is_cpr.then(|| Cartridge::from_cpr(bytes).ok()).flatten();
        let bytes = (cartridge.as_ref()).map_or(bytes, |cartridge| cartridge.pages.as_flattened());
        let recognised = ayocpc_roms::recognise(bytes).map(|(name, bytes)| {
            self.0.entry(name).or_insert_with(|| Found {
                pages: bytes.as_chunks().0.iter().map(Rom::new).collect(),
                origin: origin.to_owned(),
            });
        });
        recognised.count()
    }

    /// Looks in a file, a zip, or a folder and those below it.
    pub fn search(&mut self, storage: &dyn Storage, path: &Path) -> Result<()> {
        if storage.is_folder(path) {
            self.search_folder(storage, path, MAX_DEPTH);
            return Ok(());
        }
        (self.search_file(storage, path)).with_context(|| path.display().to_string())
    }

    /// A folder may hold anything, so what cannot be read is passed over.
    fn search_folder(&mut self, storage: &dyn Storage, folder: &Path, depth: usize) {
        let mut paths = storage.list(folder, usize::MAX).unwrap_or_default();
        paths.sort_unstable();
        for path in paths {
            let entry = storage.entry(&path).unwrap_or_default();
            if entry.is_file {
                let _ = self.search_file(storage, &path);
            } else if depth > 0 && entry.is_folder && !entry.is_link {
                self.search_folder(storage, &path, depth - 1);
            }
        }
    }

    fn search_file(&mut self, storage: &dyn Storage, path: &Path) -> Result<()> {
        if storage.read_start(path, 4)? == b"PK\x03\x04" {
            return self.search_zip(storage.open(path)?, path);
        }
        if could_be_roms(storage.entry(path).unwrap_or_default().size) {
            self.add(&storage.read(path, MAX_FILE)?, &path.to_string_lossy());
        }
        Ok(())
    }

    fn search_zip(&mut self, file: Box<dyn Source>, path: &Path) -> Result<()> {
        let mut archive = zip::ZipArchive::new(BufReader::new(file))?;
        let mut unpacked = 0;
        for index in 0..archive.len() {
            if unpacked < MAX_MEMBERS && could_be_roms(archive.by_index_raw(index)?.size()) {
                unpacked += 1;
                let mut bytes = Vec::new();
                (archive.by_index(index)?.take(MAX_FILE as u64)).read_to_end(&mut bytes)?;
                self.add(&bytes, &path.to_string_lossy());
            }
        }
        Ok(())
    }

    /// Copies them all to the user's data folder, and says so in a line for each.
    pub fn install(&self, storage: &dyn Storage) -> Result<String> {
        let folder = own_folder(storage).context("there is no home folder to keep data in")?;
        let lines = self.0.iter().map(|(name, found)| {
            let (extension, bytes) = match &found.pages[..] {
                [rom] => ("rom", rom.bytes().to_vec()),
                pages => {
                    let pages = pages.iter().map(|page| *page.bytes()).collect();
                    let faults = Vec::new();
                    ("cpr", Cartridge { pages, faults }.to_cpr())
                }
            };
            let path = folder.join(name.name()).with_extension(extension);
            storage.write_with_folder(&path, &bytes)?;
            Ok(format!("{} from {}\n", path.display(), found.origin))
        });
        lines.collect()
    }
}
