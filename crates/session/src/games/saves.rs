//! A game's saved states. A save never replaces a file, so that it can be undone, and so that two
//! instances cannot lose each other's.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use ayocpc_cpc::{Machine, State};

use super::Game;
use crate::state_file;
use crate::storage::Storage;
use crate::text::{plain, shown};

/// The saves that a slot keeps, counting its newest.
const KEPT: usize = 5;
const MOST_FILES: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Numbered(u8),
    /// Where the game was left.
    Place,
    /// Where a save goes when it is undone.
    Undone,
}

#[derive(Clone, Debug)]
pub struct Save {
    pub slot: Slot,
    pub path: PathBuf,
    pub made: Option<SystemTime>,
    pub age: Duration,
    /// It is higher for each of a game's saves.
    number: u32,
}

/// What was in a slot before a save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Replaced {
    Nothing,
    Known,
    /// A save that another instance has made meanwhile.
    Anothers,
}

impl Slot {
    fn file_name(self, number: u32) -> String {
        match self {
            Self::Numbered(slot) => format!("slot-{slot}.{number}.state"),
            Self::Place => format!("place.{number}.state"),
            Self::Undone => format!("undone.{number}.state"),
        }
    }
}

impl Save {
    fn at(storage: &dyn Storage, path: PathBuf) -> Option<Self> {
        let stem = path.file_name()?.to_str()?.strip_suffix(".state")?;
        let (slot, number) = stem.split_once('.')?;
        let slot = match slot {
            "place" => Slot::Place,
            "undone" => Slot::Undone,
            _ => Slot::Numbered(slot.strip_prefix("slot-")?.parse().ok()?),
        };
        let entry = storage.entry(&path)?;
        Some(Self {
            slot,
            made: entry.modified,
            age: entry.age,
            number: number.parse().ok().filter(|&number| number < u32::MAX)?,
            path,
        })
    }
}

impl Game {
    /// The newest first.
    pub fn saves(&self) -> Vec<Save> {
        let folder = self.folder().ok();
        let paths = folder.and_then(|folder| self.storage.list(&folder, MOST_FILES).ok());
        let paths = paths.unwrap_or_default().into_iter();
        let mut saves: Vec<Save> = paths
            .filter_map(|path| Save::at(&*self.storage, path))
            .collect();
        saves.sort_unstable_by_key(|save| std::cmp::Reverse(save.number));
        saves
    }

    /// What is now in a slot.
    pub fn newest(&self, slot: Slot) -> Option<Save> {
        self.saves().into_iter().find(|save| save.slot == slot)
    }

    pub fn save(&mut self, slot: Slot, state: &State) -> Result<Replaced> {
        let (save, before) = self.add(slot, &state_file::encode(state)?)?;
        let is_seen = |before: &Save| self.seen.iter().any(|seen| seen.path == before.path);
        let replaced = match &before {
            None => Replaced::Nothing,
            Some(before) if is_seen(before) => Replaced::Known,
            Some(_) => Replaced::Anothers,
        };
        self.seen.extend(before.into_iter().chain(save));
        self.can_undo = slot != Slot::Place;
        Ok(replaced)
    }

    /// Returns the new save, and the one before it in its slot.
    fn add(&mut self, slot: Slot, file: &[u8]) -> Result<(Option<Save>, Option<Save>)> {
        let folder = self.own_folder()?;
        let _lock = self.storage.lock(&folder);
        let mut saves = self.saves();
        let path = folder.join(slot.file_name(saves.first().map_or(1, |last| last.number + 1)));
        self.storage.write_with_folder(&path, file)?;
        saves.retain(|save| save.slot == slot);
        for old in saves.iter().skip(KEPT - 1) {
            // At worst it stays.
            let _ = self.storage.remove(&old.path);
        }
        Ok((Save::at(&*self.storage, path), saves.into_iter().next()))
    }

    /// The slot of the last save that this instance made, if that can be undone.
    pub fn undoable(&self) -> Option<Slot> {
        Some(self.seen.last().filter(|_| self.can_undo)?.slot)
    }

    /// Moves that save to [`Slot::Undone`], which leaves its slot as it was before.
    pub fn undo_save(&mut self) -> Result<Slot> {
        let last = self.seen.last().filter(|_| self.can_undo).cloned();
        let last = last.context("There is no save to undo")?;
        let file = self.storage.read(&last.path, state_file::MAX_BYTES)?;
        self.add(Slot::Undone, &file)?;
        let removed = self.storage.remove(&last.path).map_err(plain);
        removed.with_context(|| shown(&last.path))?;
        self.can_undo = false;
        Ok(last.slot)
    }
}

/// The frame that follows a saved state. It is made from the state, so the two cannot disagree.
pub fn picture(storage: &dyn Storage, path: &Path) -> Result<Vec<u32>> {
    let state = state_file::decode(&storage.read(path, state_file::MAX_BYTES)?)?;
    let mut machine = Machine::from_state(&state)?;
    machine.set_sound_wanted(false);
    // The state may be from the middle of a frame.
    machine.run_frame();
    machine.run_frame();
    Ok(machine.pixels().to_vec())
}
