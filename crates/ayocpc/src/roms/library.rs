//! Finding Amstrad's ROMs among the host's files, by hash.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ayocpc_cpc::Rom;
use ayocpc_roms::{AmstradRom, ROM_SIZE};

use crate::host;

/// The largest file that is looked into: all seven ROMs joined, with room to spare.
pub const MAX_FILE: usize = 16 * ROM_SIZE;
const MAX_DEPTH: usize = 8;
/// How many of a zip's members that could be ROMs are unpacked.
const MAX_MEMBERS: usize = 1000;

pub struct Found {
    pub rom: Rom,
    pub origin: String,
}

/// The first copy found of each ROM.
#[derive(Default)]
pub struct Library(BTreeMap<AmstradRom, Found>);

fn own_folder() -> Result<PathBuf> {
    Ok(host::data_folder()?.join("roms"))
}

/// Where installed ROMs are looked for, in order.
pub fn folders() -> impl Iterator<Item = PathBuf> {
    let chosen = std::env::var_os("AYOCPC_ROMS").filter(|folder| !folder.is_empty());
    chosen.map(PathBuf::from).into_iter().chain(own_folder())
}

fn could_be_roms(length: u64) -> bool {
    (ROM_SIZE as u64..=MAX_FILE as u64).contains(&length) && length.is_multiple_of(128)
}

impl Library {
    pub fn installed() -> Self {
        let mut library = Self::default();
        for folder in folders() {
            library.search_folder(&folder, 0);
        }
        library
    }

    pub fn get(&self, rom: AmstradRom) -> Option<&Found> {
        self.0.get(&rom)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_complete(&self) -> bool {
        self.0.len() == AmstradRom::ALL.len()
    }

    /// Returns how many ROMs `bytes` holds.
    pub fn add(&mut self, bytes: &[u8], origin: &str) -> usize {
        let recognised = ayocpc_roms::recognise(bytes).map(|(name, bytes)| {
            self.0.entry(name).or_insert_with(|| Found {
                rom: Rom::new(bytes),
                origin: origin.to_owned(),
            });
        });
        recognised.count()
    }

    /// Looks in a file, a zip, or a folder and those below it.
    pub fn search(&mut self, path: &Path) -> Result<()> {
        if path.is_dir() {
            self.search_folder(path, MAX_DEPTH);
            return Ok(());
        }
        (self.search_file(path)).with_context(|| path.display().to_string())
    }

    /// A folder may hold anything, so what cannot be read is passed over.
    fn search_folder(&mut self, folder: &Path, depth: usize) {
        let mut entries: Vec<_> = fs::read_dir(folder)
            .into_iter()
            .flatten()
            .flatten()
            .collect();
        entries.sort_by_key(fs::DirEntry::file_name);
        for entry in entries {
            let path = entry.path();
            if self.is_complete() {
                return;
            } else if path.is_file() {
                let _ = self.search_file(&path);
            } else if depth > 0 && entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                self.search_folder(&path, depth - 1);
            }
        }
    }

    fn search_file(&mut self, path: &Path) -> Result<()> {
        let mut file = File::open(path)?;
        let mut bytes = Vec::new();
        (&mut file).take(4).read_to_end(&mut bytes)?;
        if bytes == b"PK\x03\x04" {
            return self.search_zip(file, path);
        }
        if could_be_roms(file.metadata()?.len()) {
            file.take(MAX_FILE as u64).read_to_end(&mut bytes)?;
            self.add(&bytes, &path.to_string_lossy());
        }
        Ok(())
    }

    fn search_zip(&mut self, file: File, path: &Path) -> Result<()> {
        let mut archive = zip::ZipArchive::new(std::io::BufReader::new(file))?;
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

    /// Copies them all to the user's data folder.
    pub fn install(&self) -> Result<()> {
        let folder = own_folder()?;
        fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
        for (name, found) in &self.0 {
            let path = folder.join(name.name()).with_extension("rom");
            host::write(&path, found.rom.bytes())?;
            host::print(&format!("{} from {}\n", path.display(), found.origin))?;
        }
        Ok(())
    }
}
