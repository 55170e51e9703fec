//! The menu's pages for finding a file.

use std::fs;
use std::path::{Path, PathBuf};

use super::list::Row;
use super::{Command, MediaChange, Page};

const MAX_ENTRIES: usize = 20_000;

/// What is to be done with the chosen file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Start,
    /// Put it in a drive or the tape deck of the running machine.
    Insert {
        drive: usize,
    },
}

impl Purpose {
    /// Goes into a folder, or uses a file.
    pub fn command(self, path: PathBuf) -> Command {
        match self {
            _ if path.is_dir() => Command::Show(Page::Browser(self, Some(path))),
            Self::Start => Command::OpenFile(path),
            Self::Insert { drive } => Command::Media(MediaChange::InsertFile(path, drive)),
        }
    }
}

/// Folders first. Files are not sifted by extension, since they are recognised by content.
pub fn rows(purpose: Purpose, folder: &Path) -> Vec<Row> {
    let up = folder
        .parent()
        .map(|up| Row::new("..", "up", purpose.command(up.to_owned())));
    let entries = match fs::read_dir(folder) {
        Ok(entries) => entries,
        Err(error) => {
            return up
                .into_iter()
                .chain([Row::information(error.to_string(), "")])
                .collect();
        }
    };
    let mut entries: Vec<_> = (entries.flatten().take(MAX_ENTRIES))
        .map(|entry| {
            (
                entry.file_name().to_string_lossy().into_owned(),
                entry.path(),
            )
        })
        .filter(|(name, _)| !name.starts_with('.'))
        .filter_map(|(name, path)| Some((name, fs::metadata(&path).ok()?, path)))
        .filter(|(_, metadata, _)| metadata.is_dir() || metadata.is_file())
        .collect();
    entries.sort_by_cached_key(|(name, metadata, _)| (metadata.is_file(), name.to_lowercase()));
    let rows = entries
        .into_iter()
        .map(|(name, metadata, path)| match metadata.is_dir() {
            true => Row::new(name + "/", "", purpose.command(path)),
            false => Row::new(
                name,
                format!("{}K", metadata.len().div_ceil(1024)),
                purpose.command(path),
            ),
        });
    up.into_iter().chain(rows).collect()
}
