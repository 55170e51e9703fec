//! An open disc or tape, and where what is written to it goes.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

use super::device::Medium;
use super::folder::Folder;
use crate::files::{self, conversion::host_name};
use crate::guarded_file::{self, GuardedFile};
use crate::storage::{Place, Storage};
use crate::text::shown;

/// The folder for copies and new images.
fn saves(storage: &dyn Storage) -> Option<PathBuf> {
    Some(storage.place(Place::Data)?.join("saves"))
}

pub enum Home {
    /// Writes are dropped.
    Nowhere,
    /// Writes are dropped, and the user has yet to be told.
    NowhereUntold,
    File(GuardedFile),
    /// A file in the data folder, to be named at the first write.
    NewFile,
    Folder(Folder),
}

pub struct Item {
    /// Safe to print.
    pub name: String,
    /// As last seen in the machine.
    pub medium: Medium,
    pub home: Home,
    pub write_protected: bool,
    /// Why it could not be saved, until the user has been told.
    pub untold_failure: Option<String>,
    pub unsaved: bool,
    /// Where it was put when its home could not be written.
    rescue: Option<GuardedFile>,
}

impl Item {
    pub fn new(name: String, medium: Medium, home: Home) -> Self {
        Self {
            name,
            medium,
            home,
            write_protected: false,
            untold_failure: None,
            unsaved: false,
            rescue: None,
        }
    }

    /// An image that cannot be written in place. If it has a copy from an earlier run, that is used.
    pub fn with_copy(
        name: String,
        original: Medium,
        storage: &dyn Storage,
        notices: &mut Vec<String>,
    ) -> Result<Self> {
        let Some(folder) = saves(storage) else {
            return Ok(Self::new(name, original, Home::NowhereUntold));
        };
        let path = folder
            .join(guarded_file::hash(&original.to_bytes()))
            .with_extension(original.extension());
        if !storage.exists(&path) {
            let home = Home::File(GuardedFile::planned(path));
            return Ok(Self::new(name, original, home));
        }
        let copy = files::open(storage, &path)?;
        let medium =
            Medium::of(copy.content).filter(|medium| medium.is_disc() == original.is_disc());
        let medium = medium.with_context(|| format!("{}: not a copy of {name}", shown(&path)))?;
        let place = shown(&path);
        notices.push(format!("{name}: using the copy with your saves, {place}"));
        let home = Home::File(GuardedFile::existing(storage, &path, &copy.bytes));
        Ok(Self::new(name, medium, home))
    }

    pub fn is_at(&self, resolved: &Path) -> bool {
        matches!(&self.home, Home::File(file) if file.path() == resolved)
    }

    /// Takes the medium as it now is in the machine.
    pub fn update(&mut self, medium: Medium) {
        if medium != self.medium {
            self.medium = medium;
            self.unsaved = true;
        }
    }

    /// Takes in what has changed in a host folder, and returns whether anything has.
    pub fn refresh(&mut self, storage: &dyn Storage, notices: &mut Vec<String>) -> bool {
        let (Home::Folder(folder), Medium::Disc(disc)) = (&mut self.home, &mut self.medium) else {
            return false;
        };
        let before = disc.clone();
        // A folder that cannot be read just now leaves the disc as it is.
        let _ = folder.refresh(storage, disc, notices);
        *disc != before
    }

    /// Writes any change home. If that fails it is kept elsewhere, and tried again next time.
    pub fn save(&mut self, storage: &dyn Storage, notices: &mut Vec<String>) -> Result<()> {
        if !self.unsaved {
            return Ok(());
        }
        self.untold_failure = None;
        let saved = self.save_at_home(storage, notices);
        self.unsaved = saved.is_err();
        saved.map_err(|cause| match self.save_elsewhere(storage).map(shown) {
            Some(path) => anyhow!("{cause:#}. It is as it was, and the new version is in {path}"),
            None => {
                anyhow!("{cause:#}. It is as it was; there is nowhere else to put the new version")
            }
        })
    }

    fn save_at_home(&mut self, storage: &dyn Storage, notices: &mut Vec<String>) -> Result<()> {
        if matches!(self.home, Home::NewFile) {
            let folder = saves(storage)
                .with_context(|| format!("{}: there is no data folder to keep it in", self.name))?;
            self.home = Home::File(GuardedFile::planned(self.new_path(storage, &folder)));
        }
        match (&mut self.home, &self.medium) {
            (Home::File(file), medium) => {
                let is_new = !file.is_made();
                let clash = file.save(storage, &medium.to_bytes())?;
                let (name, place) = (&self.name, shown(file.path()));
                let made = || format!("what is saved on {name} is kept in {place}");
                notices.extend(clash.or_else(|| is_new.then(made)));
            }
            (Home::Folder(folder), Medium::Disc(disc)) => folder.save(storage, disc, notices)?,
            (Home::NowhereUntold, _) => {
                notices.push(format!(
                    "what is saved on {} is not kept; give a DSK, HFE or CDT file to keep it",
                    self.name
                ));
                self.home = Home::Nowhere;
            }
            _ => {}
        }
        Ok(())
    }

    fn save_elsewhere(&mut self, storage: &dyn Storage) -> Option<&Path> {
        let bytes = self.medium.to_bytes();
        let folders = [saves(storage), storage.place(Place::Temporary)].into_iter();
        let planned = |folder: PathBuf| GuardedFile::planned(self.new_path(storage, &folder));
        let new_places: Vec<GuardedFile> = folders.flatten().map(planned).collect();
        let mut places = self.rescue.take().into_iter().chain(new_places);
        self.rescue =
            places.find_map(|mut place| place.save(storage, &bytes).is_ok().then_some(place));
        self.rescue.as_ref().map(GuardedFile::path)
    }

    fn new_path(&self, storage: &dyn Storage, folder: &Path) -> PathBuf {
        let stem = self
            .name
            .rsplit_once('.')
            .map_or(&*self.name, |(stem, _)| stem);
        let stem: String = host_name(stem).chars().take(100).collect();
        guarded_file::unused_path(
            storage,
            &folder.join(format!("{stem}.{}", self.medium.extension())),
        )
    }
}
