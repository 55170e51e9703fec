//! Finding a game among those that have been played, and filing what it can be known by.

use std::path::Path;

use anyhow::Result;

use super::fingerprint::Contents;
use crate::storage::{Storage, folder_of};

const MOST_GAMES: usize = 1_000_000;
const LONGEST_TRACK_LIST: usize = 4096;
/// The share of its tracks, in percent, that a disc keeps when a game saves on it.
const ALIKE: usize = 85;

fn names_in(storage: &dyn Storage, folder: &Path) -> Vec<String> {
    let paths = storage.list(folder, MOST_GAMES).unwrap_or_default();
    let name = |path: &Path| Some(path.file_name()?.to_str()?.to_owned());
    let mut names: Vec<String> = paths.iter().filter_map(|path| name(path)).collect();
    names.sort_unstable();
    names
}

fn filed_under<'a>(known: &'a [String], fingerprint: &str) -> Option<&'a str> {
    let ids = known
        .iter()
        .filter_map(|name| name.strip_prefix(fingerprint)?.strip_prefix('-'));
    let mut ids = ids.filter(|id| !id.is_empty());
    ids.find(|id| id.bytes().all(|byte| byte.is_ascii_alphanumeric()))
}

/// The game's ID, and whether these very contents have been seen before.
pub fn find(storage: &dyn Storage, games: &Path, contents: &Contents) -> Option<(String, bool)> {
    let has_folder = |fingerprint: &&String| storage.is_folder(&games.join(fingerprint));
    let known = names_in(storage, &games.join("known"));
    let named = contents.others.iter().filter(|side| side.is_named);
    let exact = (Some(&contents.first).filter(has_folder).map(String::as_str))
        .or_else(|| filed_under(&known, &contents.first))
        // A later side may have been played before the first was at hand.
        .or_else(|| {
            named
                .map(|side| &side.fingerprint)
                .find(has_folder)
                .map(String::as_str)
        });
    match exact {
        Some(id) => Some((id.to_owned(), true)),
        None => Some((most_alike(storage, games, &contents.tracks)?, false)),
    }
}

/// Finds a disc that was written to by a headless run or by another program.
fn most_alike(storage: &dyn Storage, games: &Path, tracks: &[String]) -> Option<String> {
    if tracks.is_empty() {
        return None;
    }
    let likenesses = names_in(storage, games).into_iter().filter_map(|id| {
        let path = games.join(&id).join("tracks");
        let list = String::from_utf8(storage.read_start(&path, LONGEST_TRACK_LIST).ok()?).ok()?;
        let theirs: Vec<&str> = list.lines().collect();
        let shared = tracks
            .iter()
            .filter(|track| theirs.contains(&track.as_str()));
        Some((shared.count() * 100 / tracks.len().max(theirs.len()), id))
    });
    let (likeness, id) = likenesses.max()?;
    (likeness >= ALIKE).then_some(id)
}

/// Files these fingerprints under the game in `folder`, unless they are another's already.
pub fn file(
    storage: &dyn Storage,
    folder: &Path,
    fingerprints: &[String],
    tracks: &[String],
) -> Result<()> {
    let id = folder.file_name().unwrap_or_default().to_string_lossy();
    let index = folder_of(folder).join("known");
    let known = names_in(storage, &index);
    for fingerprint in fingerprints {
        if *fingerprint != id && filed_under(&known, fingerprint).is_none() {
            storage.write_with_folder(&index.join(format!("{fingerprint}-{id}")), b"")?;
        }
    }
    let path = folder.join("tracks");
    if !tracks.is_empty() && !storage.exists(&path) {
        storage.write(&path, tracks.join("\n").as_bytes())?;
    }
    Ok(())
}
