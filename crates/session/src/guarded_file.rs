//! Saving a file so that neither a crash nor another program can lose a version of it.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use sha1_smol::Sha1;

use crate::storage::{Storage, cannot_write, folder_of};
use crate::text::{plain, shown};

const BACKUP_EXTENSION: &str = "bak";

/// A file, and what it held when last read or written.
pub struct GuardedFile {
    /// With links resolved, so that replacing the file leaves a link to it in place.
    path: PathBuf,
    /// Its length and hash, or `None` if it is yet to be made.
    expected: Option<(usize, String)>,
    backup: Backup,
}

/// Whether the file is copied before it is next replaced.
#[derive(Clone, Copy, PartialEq)]
enum Backup {
    Needless,
    UnlessThereIsOne,
    /// Beside any others, unless one of them is the same.
    Always,
}

pub fn hash(bytes: &[u8]) -> String {
    Sha1::from(bytes).digest().to_string()
}

fn fingerprint(bytes: &[u8]) -> (usize, String) {
    (bytes.len(), hash(bytes))
}

impl GuardedFile {
    /// A file from which `bytes` have just been read.
    pub fn existing(storage: &dyn Storage, path: &Path, bytes: &[u8]) -> Self {
        Self {
            path: storage.resolve(path),
            expected: Some(fingerprint(bytes)),
            backup: Backup::UnlessThereIsOne,
        }
    }

    /// A file that the first save will make, with any folders above it.
    pub fn planned(path: PathBuf) -> Self {
        Self {
            path,
            expected: None,
            backup: Backup::Needless,
        }
    }

    /// For a version that is someone's work, which an older backup does not stand in for.
    pub fn always_backed_up(self) -> Self {
        let backup = Backup::Always;
        Self { backup, ..self }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn is_made(&self) -> bool {
        self.expected.is_some()
    }

    /// Replaces the file. If something else has changed it meanwhile, that version stays, this one
    /// goes beside it from now on, and the message to say so is returned.
    pub fn save(&mut self, storage: &dyn Storage, bytes: &[u8]) -> Result<Option<String>> {
        let saved = self.try_save(storage, bytes).map_err(plain);
        saved.with_context(|| cannot_write(&self.path))
    }

    fn try_save(&mut self, storage: &dyn Storage, bytes: &[u8]) -> io::Result<Option<String>> {
        let folder = folder_of(&self.path).to_owned();
        storage.make_folder(&folder)?;
        // This keeps two instances from both finding the file unchanged, and both replacing it.
        let _lock = storage.lock(&folder);
        let longest = self.expected.as_ref().map_or(0, |&(length, _)| length);
        let found = match storage.read_start(&self.path, longest.max(bytes.len()) + 1) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            found => Some(found?),
        };
        let mut message = None;
        match found {
            Some(found) if found == bytes => {}
            Some(found) if Some(fingerprint(&found)) != self.expected => {
                let beside = unused_path(storage, &self.path);
                storage.replace(&beside, bytes, &self.path)?;
                message = Some(format!(
                    "{} was changed by another program, so it is left as it is and this version is in {}",
                    shown(&self.path),
                    shown(&beside)
                ));
                self.path = beside;
                self.backup = Backup::Needless;
            }
            Some(_) if storage.is_read_only(&self.path) => {
                return Err(io::Error::other("it is read-only"));
            }
            Some(found) => {
                if let Some(backup) = self.backup_path(storage, &found) {
                    storage.replace(&backup, &found, &self.path)?;
                }
                storage.replace(&self.path, bytes, &self.path)?;
                self.backup = Backup::Needless;
            }
            None => storage.replace(&self.path, bytes, &self.path)?,
        }
        self.expected = Some(fingerprint(bytes));
        Ok(message)
    }

    /// Where `version` is to be kept, if anywhere: `NAME.bak`, then `NAME.2.bak` and so on.
    fn backup_path(&self, storage: &dyn Storage, version: &[u8]) -> Option<PathBuf> {
        let mut path = self.path.with_added_extension(BACKUP_EXTENSION);
        let mut number = 1;
        while storage.exists(&path) {
            let kept = || storage.read_start(&path, version.len() + 1);
            if self.backup != Backup::Always || kept().is_ok_and(|kept| kept == version) {
                return None;
            }
            number += 1;
            path = (self.path).with_added_extension(format!("{number}.{BACKUP_EXTENSION}"));
        }
        (self.backup != Backup::Needless).then_some(path)
    }
}

/// Whether this is a backup of a file that is still there.
pub fn is_backup(storage: &dyn Storage, path: &Path) -> bool {
    let original = path.with_extension("");
    let number = original.extension().and_then(|number| number.to_str());
    let is_numbered = number.is_some_and(|number| number.parse::<u32>().is_ok());
    path.extension().is_some_and(|end| end == BACKUP_EXTENSION)
        && (storage.is_file(&original)
            || is_numbered && storage.is_file(&original.with_extension("")))
}

/// The path itself if it is free, or else the first of `NAME-2.EXT`, `NAME-3.EXT`... that is.
pub fn unused_path(storage: &dyn Storage, path: &Path) -> PathBuf {
    let mut candidate = path.to_owned();
    let mut number = 1;
    while storage.exists(&candidate) {
        number += 1;
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        if let Some(extension) = path.extension() {
            name.push(".");
            name.push(extension);
        }
        candidate = path.with_file_name(name);
    }
    candidate
}
