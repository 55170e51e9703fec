//! Where the window keeps the user's things: settings, state slots, recent files and recordings.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

pub const SLOTS: std::ops::RangeInclusive<u8> = 1..=9;
const MOST_RECENT_FILES: usize = 15;

fn ours(folder: Option<PathBuf>) -> PathBuf {
    folder.unwrap_or_default().join("ayocpc")
}

pub fn settings_file() -> PathBuf {
    ours(dirs::config_dir()).join("settings.toml")
}

pub fn slot_file(slot: u8) -> PathBuf {
    ours(dirs::data_dir())
        .join("states")
        .join(format!("slot-{slot}.state"))
}

pub fn expand_home(path: &str) -> PathBuf {
    match (Path::new(path).strip_prefix("~"), dirs::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.into(),
    }
}

/// The setting, or else a folder among the user's pictures.
pub fn capture_folder(setting: &str) -> PathBuf {
    match setting {
        "" => ours(dirs::picture_dir().or_else(|| Some(dirs::home_dir()?.join("Pictures")))),
        chosen => expand_home(chosen),
    }
}

/// The first numbered name in the folder that is not taken.
pub fn new_capture(folder: &Path, extension: &str) -> Result<PathBuf> {
    fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
    let mut names = (1..100_000).map(|number| folder.join(format!("cpc-{number:04}.{extension}")));
    names
        .find(|path| !path.exists())
        .with_context(|| format!("{} is full", folder.display()))
}

fn recent_list() -> PathBuf {
    ours(dirs::data_dir()).join("recent.txt")
}

/// The newest first.
pub fn recent_files() -> Vec<PathBuf> {
    let list = fs::read_to_string(recent_list()).unwrap_or_default();
    list.lines()
        .filter(|line| !line.is_empty())
        .take(MOST_RECENT_FILES)
        .map(PathBuf::from)
        .collect()
}

/// The list is only a convenience, so a failure to keep it is not reported.
pub fn remember_file(path: &Path) {
    let Ok(path) = std::path::absolute(path) else {
        return;
    };
    let mut files = recent_files();
    files.retain(|known| *known != path);
    files.insert(0, path);
    let names = files
        .iter()
        .filter_map(|path| path.to_str())
        .filter(|name| !name.contains('\n'));
    let text: String = names
        .take(MOST_RECENT_FILES)
        .flat_map(|name| [name, "\n"])
        .collect();
    let _ =
        fs::create_dir_all(ours(dirs::data_dir())).and_then(|()| fs::write(recent_list(), text));
}
