//! What is kept for each game that is played in a window: its saves, its machine and its controls.
//!
//! All of it is under `games` in the data folder:
//!
//! | File | Holds |
//! |---|---|
//! | `ID/game.toml` | The [`Record`] |
//! | `ID/slot-1.7.state`, `ID/place.8.state` | The [saves](Save), numbered in the order in which they were made |
//! | `ID/tracks` | A short hash of each track of its first disc, as it first was |
//! | `known/FINGERPRINT-ID` | Nothing. The name says that these contents are that game too |
//!
//! A game's ID is the [fingerprint](fingerprint) that its first side had when it was first played.

pub mod fingerprint;
mod pokes;
mod recognition;
mod record;
mod saves;

use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Context, Result};

use self::fingerprint::Contents;
pub use self::pokes::Poke;
pub use self::record::Record;
pub use self::saves::{Replaced, Save, Slot, picture};
use crate::storage::{Place, Storage};

pub struct Game {
    /// Safe to print.
    pub name: String,
    pub record: Record,
    /// Its files are just as they were when it was last played, so it is safe to carry on.
    pub is_unchanged: bool,
    id: String,
    storage: Rc<dyn Storage>,
    /// Fingerprints to file under this game, once it has a folder.
    unfiled: Vec<String>,
    tracks: Vec<String>,
    /// The saves that this instance found at the start or has made, the last made last.
    seen: Vec<Save>,
    can_undo: bool,
}

fn games_folder(storage: &dyn Storage) -> Option<PathBuf> {
    Some(storage.place(Place::Data)?.join("games"))
}

impl Game {
    /// Makes no folder for a game until it has something to keep.
    pub(crate) fn find(
        storage: Rc<dyn Storage>,
        contents: Contents,
        notices: &mut Vec<String>,
    ) -> Self {
        let games = games_folder(&*storage);
        let known = games.and_then(|games| recognition::find(&*storage, &games, &contents));
        let (id, is_exact) = known.unwrap_or((contents.first.clone(), true));
        let others = contents.others.into_iter().map(|side| side.fingerprint);
        let mut game = Self {
            name: contents.name,
            record: Record::default(),
            is_unchanged: is_exact && !contents.is_folder,
            id,
            storage,
            unfiled: [contents.first].into_iter().chain(others).collect(),
            tracks: contents.tracks,
            seen: Vec::new(),
            can_undo: false,
        };
        if let Ok(folder) = game.folder() {
            match record::read(&*game.storage, &folder) {
                Ok(record) => game.record = record,
                Err(error) => notices.push(format!(
                    "{error:#}. The game's saves are not affected, but its settings are not used"
                )),
            }
        }
        game.seen = game.saves();
        game.also_known_as(None);
        game
    }

    /// The same for every side, name and state of one game.
    pub fn id(&self) -> &str {
        &self.id
    }

    fn folder(&self) -> Result<PathBuf> {
        let games =
            games_folder(&*self.storage).context("there is no data folder to keep it in")?;
        Ok(games.join(&self.id))
    }

    /// The folder, made if need be.
    fn own_folder(&mut self) -> Result<PathBuf> {
        let folder = self.folder()?;
        // If this fails, so does the write that follows, which says why.
        let _ = self.storage.make_folder(&folder);
        self.also_known_as(None);
        Ok(folder)
    }

    /// Notes the fingerprint of a side that has been written to. What cannot be filed now is tried
    /// again at the next save.
    pub(crate) fn also_known_as(&mut self, fingerprint: Option<String>) {
        self.unfiled.extend(fingerprint);
        if let Ok(folder) = self.folder()
            && !self.unfiled.is_empty()
            && self.storage.is_folder(&folder)
            && recognition::file(&*self.storage, &folder, &self.unfiled, &self.tracks).is_ok()
        {
            self.unfiled.clear();
        }
    }

    /// Changes the record here and in its file, where another instance's changes are kept. Returns
    /// what the user should be told, if anything.
    pub fn remember(&mut self, change: impl Fn(&mut Record)) -> Result<Option<String>> {
        change(&mut self.record);
        let folder = self.own_folder()?;
        let _lock = self.storage.lock(&folder);
        let (stored, notice) = record::read_to_change(&*self.storage, &folder)?;
        if let Some(mut stored) = stored {
            change(&mut stored);
            self.record = stored;
        }
        self.record.name.clone_from(&self.name);
        record::write(&*self.storage, &folder, &self.record)?;
        Ok(notice)
    }
}
