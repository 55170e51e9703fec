//! An `.m3u` file, which lists the discs or tapes of a game, one to a line.

use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::MOST_SIDES;
use crate::storage::{Storage, folder_of};
use crate::text::shown;

const MAX_BYTES: usize = 256 * 1024;
const MOST_FILES_LOOKED_AT: usize = 200_000;

/// A playlist has no signature, so it goes by its name.
pub fn is_playlist(path: &Path) -> bool {
    let is = |wanted| (path.extension()).is_some_and(|found| found.eq_ignore_ascii_case(wanted));
    is("m3u") || is("m3u8")
}

/// The files that it lists. They must be in its own folder or below it.
pub fn read(storage: &dyn Storage, playlist: &Path) -> Result<Vec<PathBuf>> {
    let text = storage.read_text(playlist, MAX_BYTES)?;
    let text = text.replace("\r\n", "\n");
    let lines = text.split(['\n', '\r']).map(str::trim).zip(1..);
    let lines: Vec<_> = lines
        .filter(|(line, _)| !line.is_empty() && !line.starts_with('#'))
        .collect();
    let name = shown(playlist);
    ensure!(!lines.is_empty(), "{name}: the playlist names no file");
    ensure!(
        lines.len() <= MOST_SIDES,
        "{name}: the playlist names more than {MOST_SIDES} files"
    );
    let find = |(line, number)| {
        locate(storage, folder_of(playlist), line).with_context(|| format!("{name}: line {number}"))
    };
    lines.into_iter().map(find).collect()
}

fn locate(storage: &dyn Storage, folder: &Path, line: &str) -> Result<PathBuf> {
    // RetroArch puts a label after a bar.
    let entry = line.split('|').next().unwrap_or_default().trim();
    let entry = entry.trim_matches(['"', '“', '”']).replace('\\', "/");
    let whole_folder = storage.resolve(folder);
    let path = Path::new(&entry);
    let name = shown(path);
    let mut found = folder.to_owned();
    for part in path.strip_prefix(whole_folder).unwrap_or(path).components() {
        let is_inside = matches!(part, Component::Normal(_) | Component::CurDir);
        ensure!(is_inside, "{name} is outside the playlist's folder");
        found = in_any_case(storage, found.join(part));
    }
    ensure!(storage.is_file(&found), "there is no file called {name}");
    ensure!(!is_playlist(&found), "{name} is another playlist");
    Ok(found)
}

/// A list that was made on Windows need not have the capitals right.
fn in_any_case(storage: &dyn Storage, path: PathBuf) -> PathBuf {
    if storage.exists(&path) {
        return path;
    }
    let lower = |path: &Path| Some(path.file_name()?.to_str()?.to_lowercase());
    let others = storage.list(folder_of(&path), MOST_FILES_LOOKED_AT);
    let others = others.unwrap_or_default().into_iter();
    let mut alike = others.filter(|other| lower(other) == lower(&path));
    match (alike.next(), alike.next()) {
        (Some(only), None) => only,
        _ => path,
    }
}
