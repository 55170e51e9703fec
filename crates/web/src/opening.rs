//! Taking in the files that the user drops, picks or names by their address.

use std::path::{Path, PathBuf};

use anyhow::Result;
use ayocpc_media::{Disc, FileKind, Format};
use ayocpc_roms::AmstradRom;
use ayocpc_session::guarded_file::hash;
use ayocpc_session::roms::library::Library;
use ayocpc_session::roms::sources;
use ayocpc_session::storage::Storage;
use ayocpc_session::text::shown;
use wasm_bindgen::prelude::*;

use crate::files::Files;

pub const OPENED: &str = "opened";
const OWN_DISC: &str = "saves/my disc.dsk";
const LISTING: &str = "opened/typed/listing.bas";
const LONGEST_NAME: usize = 200;
/// A file is held whole in memory here, so a zip or a WAV cannot be as large as on a disk.
const LARGEST_FILE: u64 = 128 << 20;

/// Says why a file that starts so, and has at least this size, is not worth reading on.
#[wasm_bindgen(js_name = checkFile)]
pub fn check_file(start: &[u8], size: f64) -> Result<(), String> {
    let checked = FileKind::of(start).and_then(|kind| kind.check_size(size as u64));
    checked.map_err(|error| error.to_string())?;
    let megabytes = LARGEST_FILE >> 20;
    match size as u64 > LARGEST_FILE {
        true => Err(format!(
            "the file is over {megabytes} MB, the limit in a browser"
        )),
        false => Ok(()),
    }
}

/// For each of Amstrad's English ROMs that is not installed, the addresses to try.
#[wasm_bindgen(js_name = missingRoms)]
pub fn missing_roms(files: &Files) -> Vec<RomSource> {
    let library = Library::installed(files);
    let missing = (AmstradRom::ENGLISH
        .into_iter()
        .chain([AmstradRom::Cartridge]))
    .filter(|&rom| library.get(rom).is_none());
    let address = |place| format!("{}/{place}", sources::GITHUB);
    let source = |rom| RomSource {
        addresses: sources::places(rom).into_iter().map(address).collect(),
    };
    missing.map(source).collect()
}

#[wasm_bindgen(getter_with_clone)]
pub struct RomSource {
    pub addresses: Vec<String>,
}

/// Files that were given together.
#[wasm_bindgen]
#[derive(Default)]
pub struct Batch(Vec<(String, Vec<u8>)>);

#[wasm_bindgen]
impl Batch {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, name: &str, bytes: Vec<u8>) {
        let name = shown(name).replace(['/', '\\'], "_");
        let name = match name.trim_matches('.') {
            "" => "file".into(),
            _ => name.chars().take(LONGEST_NAME).collect(),
        };
        self.0.push((name, bytes));
    }

    #[wasm_bindgen(js_name = isEmpty)]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Batch {
    /// Installs any of Amstrad's ROMs, takes their files out of the batch, and says if there were any.
    pub(crate) fn install_roms(&mut self, files: &Files) -> Result<bool> {
        let (scratch, mut roms) = (Files::new(), Library::default());
        self.0.retain(|(name, bytes)| {
            scratch.put(name, bytes);
            let mut own = Library::default();
            // A damaged file is reported when it is opened.
            let _ = own.search(&scratch, Path::new(name));
            let is_installed = !own.is_empty() && roms.search(&scratch, Path::new(name)).is_ok();
            // A system cartridge holds a game too.
            !is_installed || (own.has_cartridge() && !own.is_complete())
        });
        roms.install(files)?;
        Ok(!roms.is_empty())
    }

    /// Returns each file's path, and whether the CPC has saved on it before.
    ///
    /// Their folder is named for their contents. So the same files come back to what was saved on
    /// them, and another file of the same name does not.
    pub(crate) fn put_among(self, files: &Files) -> Vec<(PathBuf, bool)> {
        let mut hashes: Vec<_> = self.0.iter().map(|(_, bytes)| hash(bytes)).collect();
        hashes.sort_unstable();
        let folder = &hash(hashes.concat().as_bytes())[..16];
        let put = |(name, bytes): (String, Vec<u8>)| {
            let path = format!("{OPENED}/{folder}/{name}");
            let has_saves = files.get(&path).is_some_and(|kept| kept != bytes);
            if !has_saves {
                files.put(&path, &bytes);
            }
            (path.into(), has_saves)
        };
        self.0.into_iter().map(put).collect()
    }
}

/// The files for running a typed listing: itself, and a disc for it to save on.
pub fn with_own_disc(files: &Files, listing: &str) -> Vec<PathBuf> {
    files.put(LISTING, listing.as_bytes());
    if !files.exists(Path::new(OWN_DISC)) {
        files.put(OWN_DISC, &Disc::blank(Format::Data).to_dsk());
    }
    vec![LISTING.into(), OWN_DISC.into()]
}
