//! The files of the computer that ayocpc runs on, for the front ends that have a disk.
//!
//! This crate is a part of ayocpc, not a library of its own: use `ayocpc-driver`.
#![doc(hidden)]

mod busy;
pub mod profile;

use std::any::Any;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use ayocpc_session::storage::{Entry, Place, Sink, Source, Storage, folder_of};

pub struct HostFiles {
    /// In place of the usual data folder.
    pub data: Option<PathBuf>,
    /// In place of the folder that `AYOCPC_ROMS` names.
    pub roms: Option<PathBuf>,
}

impl HostFiles {
    pub const USUAL: Self = Self {
        data: None,
        roms: None,
    };
}

impl Storage for HostFiles {
    fn place(&self, place: Place) -> Option<PathBuf> {
        match place {
            Place::Data => {
                (self.data.clone()).or_else(|| Some(profile::data_folder()?.join("ayocpc")))
            }
            Place::ChosenRoms if self.roms.is_some() => self.roms.clone(),
            Place::ChosenRoms => std::env::var_os("AYOCPC_ROMS")
                .filter(|folder| !folder.is_empty())
                .map(PathBuf::from),
            Place::Pictures => profile::pictures_folder(),
            Place::Home => profile::home_folder(),
            Place::Current => std::env::current_dir().ok(),
            Place::Temporary => Some(std::env::temp_dir()),
        }
    }

    fn entry(&self, path: &Path) -> Option<Entry> {
        let own = path.symlink_metadata().ok()?;
        let is_link = own.is_symlink();
        let found = is_link
            .then(|| path.metadata().ok())
            .flatten()
            .unwrap_or(own);
        let modified = found.modified().ok();
        Some(Entry {
            is_file: found.is_file(),
            is_folder: found.is_dir(),
            is_link,
            size: found.len(),
            modified,
            age: (modified.and_then(|time| time.elapsed().ok())).unwrap_or_default(),
        })
    }

    fn list(&self, folder: &Path, most: usize) -> io::Result<Vec<PathBuf>> {
        let entries = fs::read_dir(folder)?.flatten().take(most);
        Ok(entries.map(|entry| entry.path()).collect())
    }

    fn resolve(&self, path: &Path) -> PathBuf {
        // Unlike the standard library, this gives `C:\a` on Windows, not `\\?\C:\a`.
        dunce::canonicalize(path).unwrap_or_else(|_| path.into())
    }

    /// Goes by the permissions as well as by trying, since nothing is closed to the superuser.
    fn is_read_only(&self, path: &Path) -> bool {
        path.metadata()
            .is_ok_and(|metadata| metadata.permissions().readonly())
            || (File::options().append(true).open(path)).is_err_and(|error| !busy::is_held(&error))
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Source>> {
        Ok(Box::new(File::open(path)?))
    }

    fn create(&self, path: &Path) -> io::Result<Box<dyn Sink>> {
        Ok(Box::new(File::create(path)?))
    }

    fn replace(&self, path: &Path, bytes: &[u8], like: &Path) -> io::Result<()> {
        let folder = folder_of(path);
        let create = |path: &Path| File::create_new(path);
        let mut temporary = tempfile::Builder::new()
            .prefix(".ayocpc-")
            .make_in(folder, create)?;
        if let Ok(metadata) = like.metadata() {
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
        let temporary = temporary.into_temp_path();
        busy::patiently(|| fs::rename(&temporary, path))?;
        // Makes the new name outlast a power cut, where folders can be synchronised.
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
        Ok(())
    }

    fn make_folder(&self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    /// The folder is locked because its files are replaced. Not every system can do that.
    fn lock(&self, folder: &Path) -> Box<dyn Any> {
        let folder = File::open(folder);
        for _ in 0..200 {
            match folder.as_ref().map(File::try_lock) {
                Ok(Err(fs::TryLockError::WouldBlock)) => {
                    std::thread::sleep(Duration::from_millis(10))
                }
                _ => break,
            }
        }
        Box::new(folder)
    }
}
