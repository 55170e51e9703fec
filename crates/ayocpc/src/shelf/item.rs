//! A disc or tape on the shelf, and where what is written to it goes.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use ayocpc_media::{Disc, Tape};

use super::content::{self, Content};
use super::folder::Folder;
use super::host_files::host_name;
use super::shown;
use super::store::{self, Store};

#[derive(Clone, PartialEq)]
pub enum Medium {
    Disc(Disc),
    Tape(Tape),
}

impl Medium {
    pub fn of(content: Content) -> Option<Self> {
        match content {
            Content::Disc(disc) => Some(Self::Disc(disc)),
            Content::Tape(tape) => Some(Self::Tape(tape)),
            _ => None,
        }
    }

    pub fn is_disc(&self) -> bool {
        matches!(self, Self::Disc(_))
    }

    pub fn extension(&self) -> &'static str {
        if self.is_disc() { "dsk" } else { "cdt" }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        match self {
            Self::Disc(disc) => disc.to_dsk(),
            Self::Tape(tape) => tape.to_cdt(),
        }
    }
}

pub enum Home {
    /// Writes are dropped.
    Nowhere,
    /// Writes are dropped, and the user has yet to be told.
    NowhereUntold,
    File(Store),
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
    unsaved: bool,
    /// Where it was put when its home could not be written.
    rescue: Option<Store>,
}

impl Item {
    pub fn new(name: String, medium: Medium, home: Home) -> Self {
        Self {
            name,
            medium,
            home,
            write_protected: false,
            unsaved: false,
            rescue: None,
        }
    }

    /// An image that cannot be written in place. If it has a copy from an earlier run, that is used.
    pub fn with_copy(
        name: String,
        original: Medium,
        saves: Option<&Path>,
        notices: &mut Vec<String>,
    ) -> Result<Self> {
        let Some(folder) = saves else {
            return Ok(Self::new(name, original, Home::NowhereUntold));
        };
        let path = folder
            .join(store::hash(&original.to_bytes()))
            .with_extension(original.extension());
        if !path.exists() {
            return Ok(Self::new(name, original, Home::File(Store::planned(path))));
        }
        let copy = content::open(&path)?;
        let medium =
            Medium::of(copy.content).filter(|medium| medium.is_disc() == original.is_disc());
        let medium = medium.with_context(|| format!("{}: not a copy of {name}", shown(&path)))?;
        notices.push(format!(
            "{name}: using the copy with your saves, {}",
            shown(&path)
        ));
        Ok(Self::new(
            name,
            medium,
            Home::File(Store::existing(&path, &copy.bytes)),
        ))
    }

    pub fn is_at(&self, path: &Path) -> bool {
        matches!(&self.home, Home::File(store) if path.canonicalize().is_ok_and(|path| path == store.path()))
    }

    /// Takes the medium as it now is in the machine.
    pub fn update(&mut self, medium: Medium) {
        if medium != self.medium {
            self.medium = medium;
            self.unsaved = true;
        }
    }

    /// Takes in what has changed in a host folder, and returns whether anything has.
    pub fn refresh(&mut self, notices: &mut Vec<String>) -> bool {
        let (Home::Folder(folder), Medium::Disc(disc)) = (&mut self.home, &mut self.medium) else {
            return false;
        };
        let before = disc.clone();
        // A folder that cannot be read just now leaves the disc as it is.
        let _ = folder.refresh(disc, notices);
        *disc != before
    }

    /// Writes any change home. If that fails it is kept elsewhere, and tried again next time.
    pub fn save(&mut self, saves: Option<&Path>, notices: &mut Vec<String>) -> Result<()> {
        if !self.unsaved {
            return Ok(());
        }
        match self.save_at_home(saves, notices) {
            Ok(()) => self.unsaved = false,
            Err(cause) => {
                return Err(match self.save_elsewhere(saves) {
                    Some(path) => anyhow!(
                        "{cause:#}. It is as it was, and the new version is in {}",
                        shown(path)
                    ),
                    None => anyhow!(
                        "{cause:#}. It is as it was; there is nowhere else to put the new version"
                    ),
                });
            }
        }
        Ok(())
    }

    fn save_at_home(&mut self, saves: Option<&Path>, notices: &mut Vec<String>) -> Result<()> {
        if matches!(self.home, Home::NewFile) {
            let folder = saves
                .with_context(|| format!("{}: there is no data folder to keep it in", self.name))?;
            self.home = Home::File(Store::planned(self.new_path(folder)));
        }
        match (&mut self.home, &self.medium) {
            (Home::File(store), medium) => {
                let is_new = !store.is_made();
                let clash = store.save(&medium.to_bytes())?;
                let made = || {
                    format!(
                        "what is saved on {} is kept in {}",
                        self.name,
                        shown(store.path())
                    )
                };
                notices.extend(clash.or_else(|| is_new.then(made)));
            }
            (Home::Folder(folder), Medium::Disc(disc)) => folder.save(disc, notices)?,
            (Home::NowhereUntold, _) => {
                notices.push(format!(
                    "what is saved on {} is not kept; give a DSK or CDT file to keep it",
                    self.name
                ));
                self.home = Home::Nowhere;
            }
            _ => {}
        }
        Ok(())
    }

    fn save_elsewhere(&mut self, saves: Option<&Path>) -> Option<&Path> {
        let bytes = self.medium.to_bytes();
        let folders = saves
            .map(Path::to_owned)
            .into_iter()
            .chain([std::env::temp_dir()]);
        let new_places: Vec<Store> = folders
            .map(|folder| Store::planned(self.new_path(&folder)))
            .collect();
        let mut places = self.rescue.take().into_iter().chain(new_places);
        self.rescue = places.find_map(|mut place| place.save(&bytes).is_ok().then_some(place));
        self.rescue.as_ref().map(Store::path)
    }

    fn new_path(&self, folder: &Path) -> PathBuf {
        let stem = self
            .name
            .rsplit_once('.')
            .map_or(&*self.name, |(stem, _)| stem);
        let stem: String = host_name(stem).chars().take(100).collect();
        store::unused_path(&folder.join(format!("{stem}.{}", self.medium.extension())))
    }
}
