//! Where the user's things are kept: the shared state slots, recent files and recordings.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ayocpc_session::storage::{Place, Storage, folder_of};

pub const SLOTS: std::ops::RangeInclusive<u8> = 1..=9;
const MOST_RECENT_FILES: usize = 15;
const LONGEST_RECENT_LIST: usize = 1 << 20;

fn data_folder(storage: &dyn Storage) -> PathBuf {
    storage.place(Place::Data).unwrap_or("ayocpc".into())
}

/// One of the slots that all games shared in release 0.1, which can still be loaded. For those that
/// are saved in now, see [`App::slot_files`](crate::App::slot_files).
pub fn shared_slot_file(storage: &dyn Storage, slot: u8) -> PathBuf {
    data_folder(storage).join(format!("states/slot-{slot}.state"))
}

pub fn expand_home(storage: &dyn Storage, path: &str) -> PathBuf {
    match (
        Path::new(path).strip_prefix("~"),
        storage.place(Place::Home),
    ) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.into(),
    }
}

/// The setting, or else a folder among the user's pictures.
pub fn capture_folder(storage: &dyn Storage, setting: &str) -> PathBuf {
    match setting {
        "" => (storage.place(Place::Pictures).unwrap_or_default()).join("ayocpc"),
        chosen => expand_home(storage, chosen),
    }
}

/// The first numbered name in the folder that is not taken.
pub fn new_capture(storage: &dyn Storage, folder: &Path, extension: &str) -> Result<PathBuf> {
    (storage.make_folder(folder)).with_context(|| folder.display().to_string())?;
    let mut names = (1..100_000).map(|number| folder.join(format!("cpc-{number:04}.{extension}")));
    let free = names.find(|path| !storage.exists(path));
    free.with_context(|| format!("{} is full", folder.display()))
}

/// The newest first.
pub fn recent_files(storage: &dyn Storage) -> Vec<PathBuf> {
    let path = data_folder(storage).join("recent.txt");
    let list = storage
        .read_text(&path, LONGEST_RECENT_LIST)
        .unwrap_or_default();
    let names = list.lines().filter(|line| !line.is_empty());
    names.take(MOST_RECENT_FILES).map(PathBuf::from).collect()
}

/// Where to start looking for a file.
pub fn usual_folder(storage: &dyn Storage) -> PathBuf {
    let recent = recent_files(storage);
    let last = recent.first().map(|file| folder_of(file).to_owned());
    let last = last.filter(|folder| storage.is_folder(folder));
    let usual = || storage.place(Place::Current).or(storage.place(Place::Home));
    last.or_else(usual).unwrap_or_default()
}

/// The list is only a convenience, so a failure to keep it is not reported.
pub fn remember_file(storage: &dyn Storage, path: &Path) {
    let current = storage.place(Place::Current).unwrap_or_default();
    let path: PathBuf = current.join(path).components().collect();
    let mut files = recent_files(storage);
    files.retain(|known| *known != path);
    files.insert(0, path);
    let names = files.iter().filter_map(|path| path.to_str());
    let names = names
        .filter(|name| !name.contains('\n'))
        .take(MOST_RECENT_FILES);
    let text: String = names.flat_map(|name| [name, "\n"]).collect();
    let _ = storage.write_with_folder(&data_folder(storage).join("recent.txt"), text.as_bytes());
}
