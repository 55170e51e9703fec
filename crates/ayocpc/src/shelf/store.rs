//! Saving a file so that neither a crash nor another program can lose a version of it.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use sha1_smol::Sha1;

use super::{plain, shown};

const BACKUP_SUFFIX: &str = ".bak";

/// A file on the host, and what it held when last read or written.
pub struct Store {
    /// With links resolved, so that replacing the file leaves a link to it in place.
    path: PathBuf,
    /// `None` if the file is yet to be made.
    expected: Option<Fingerprint>,
    needs_backup: bool,
}

#[derive(PartialEq)]
struct Fingerprint {
    length: usize,
    hash: String,
}

pub fn hash(bytes: &[u8]) -> String {
    Sha1::from(bytes).digest().to_string()
}

fn fingerprint(bytes: &[u8]) -> Fingerprint {
    Fingerprint {
        length: bytes.len(),
        hash: hash(bytes),
    }
}

impl Store {
    /// A file from which `bytes` have just been read.
    pub fn existing(path: &Path, bytes: &[u8]) -> Self {
        Self {
            path: path.canonicalize().unwrap_or_else(|_| path.into()),
            expected: Some(fingerprint(bytes)),
            needs_backup: true,
        }
    }

    /// A file that the first save will make, with any folders above it.
    pub fn planned(path: PathBuf) -> Self {
        Self {
            path,
            expected: None,
            needs_backup: false,
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn is_made(&self) -> bool {
        self.expected.is_some()
    }

    /// Replaces the file. If something else has changed it meanwhile, that version stays, this one
    /// goes beside it from now on, and the message to say so is returned.
    pub fn save(&mut self, bytes: &[u8]) -> Result<Option<String>> {
        let name = shown(&self.path);
        self.try_save(bytes)
            .map_err(plain)
            .with_context(|| format!("{name}: cannot be written"))
    }

    fn try_save(&mut self, bytes: &[u8]) -> io::Result<Option<String>> {
        let folder = folder_of(&self.path).to_owned();
        fs::create_dir_all(&folder)?;
        let _lock = lock(&folder);
        let longest = self
            .expected
            .as_ref()
            .map_or(0, |expected| expected.length)
            .max(bytes.len());
        let found = read_if_present(&self.path, longest + 1)?;
        let mut message = None;
        match found {
            Some(found) if found == bytes => {}
            Some(found) if Some(fingerprint(&found)) != self.expected => {
                let beside = unused_path(&self.path);
                replace(&beside, bytes, Some(&self.path))?;
                message = Some(format!(
                    "{} was changed by another program, so it is left as it is and this version is in {}",
                    shown(&self.path),
                    shown(&beside)
                ));
                self.path = beside;
                self.needs_backup = false;
            }
            Some(found) => {
                if is_read_only(&self.path) {
                    return Err(io::Error::new(
                        io::ErrorKind::PermissionDenied,
                        "it is read-only",
                    ));
                }
                let backup = backup_path(&self.path);
                if self.needs_backup && backup.symlink_metadata().is_err() {
                    replace(&backup, &found, Some(&self.path))?;
                }
                replace(&self.path, bytes, Some(&self.path))?;
                self.needs_backup = false;
            }
            None => replace(&self.path, bytes, None)?,
        }
        self.expected = Some(fingerprint(bytes));
        Ok(message)
    }
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

fn backup_path(path: &Path) -> PathBuf {
    let mut backup = path.as_os_str().to_owned();
    backup.push(BACKUP_SUFFIX);
    backup.into()
}

/// Whether this is the backup of a file that is still there.
pub fn is_backup(path: &Path) -> bool {
    path.to_str()
        .and_then(|path| path.strip_suffix(BACKUP_SUFFIX))
        .is_some_and(|original| Path::new(original).is_file())
}

/// Goes by the permissions as well as by trying, since nothing is closed to the superuser.
pub fn is_read_only(path: &Path) -> bool {
    path.metadata()
        .is_ok_and(|metadata| metadata.permissions().readonly())
        || File::options().append(true).open(path).is_err()
}

/// The path itself if it is free, or else the first of `NAME-2.EXT`, `NAME-3.EXT`... that is.
pub fn unused_path(path: &Path) -> PathBuf {
    let mut candidate = path.to_owned();
    let mut number = 1;
    while candidate.symlink_metadata().is_ok() {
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

fn read_if_present(path: &Path, limit: usize) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    match File::open(path) {
        Ok(file) => file
            .take(limit as u64)
            .read_to_end(&mut bytes)
            .map(|_| Some(bytes)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}

/// Keeps two instances from both finding a file unchanged and then both replacing it.
/// The folder is locked because the file is replaced. Not every system can do that.
fn lock(folder: &Path) -> Option<File> {
    let folder = File::open(folder).ok()?;
    for _ in 0..200 {
        match folder.try_lock() {
            Err(fs::TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(10)),
            _ => break,
        }
    }
    Some(folder)
}

/// Makes or replaces a file that the user has named, whole or not at all.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let target = path.canonicalize().unwrap_or_else(|_| path.into());
    let is_device = path.metadata().is_ok_and(|metadata| !metadata.is_file());
    let written = if is_device {
        fs::write(path, bytes)
    } else {
        replace(&target, bytes, Some(&target))
    };
    written
        .map_err(plain)
        .with_context(|| format!("{}: cannot be written", shown(path)))
}

/// Makes `path` hold `bytes` in one step, with the owner and permissions of the file `like`.
fn replace(path: &Path, bytes: &[u8], like: Option<&Path>) -> io::Result<()> {
    let folder = folder_of(path);
    let create = |path: &Path| File::create_new(path);
    let mut temporary = tempfile::Builder::new()
        .prefix(".ayocpc-")
        .make_in(folder, create)?;
    if let Some(metadata) = like.and_then(|like| like.metadata().ok()) {
        // Only the superuser may give a file away, and some file systems have no permissions.
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            let _ = fchown(temporary.as_file(), None, Some(metadata.gid()));
            let _ = fchown(temporary.as_file(), Some(metadata.uid()), None);
        }
        let _ = temporary.as_file().set_permissions(metadata.permissions());
    }
    temporary.as_file_mut().write_all(bytes)?;
    temporary.as_file().sync_all()?;
    temporary.persist(path)?;
    // Makes the new name outlast a power cut, where folders can be synchronised.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}
