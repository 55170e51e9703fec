//! The menu's pages for finding a file.

use std::path::Path;

use ayocpc_session::storage::{Storage, is_hidden};

use super::command::Purpose;
use super::list::Row;

const MAX_ENTRIES: usize = 20_000;

/// Folders first. Files are not sifted by extension, since they are recognised by content.
pub fn rows(storage: &dyn Storage, purpose: Purpose, folder: &Path) -> Vec<Row> {
    let up = (folder.parent()).map(|up| Row::new("..", "up", purpose.command(up.into(), true)));
    let paths = match storage.list(folder, MAX_ENTRIES) {
        Ok(paths) => paths.into_iter().filter(|path| !is_hidden(path)),
        Err(error) => {
            return up
                .into_iter()
                .chain([Row::information(error.to_string(), "")])
                .collect();
        }
    };
    let name = |path: &Path| Some(path.file_name()?.to_string_lossy().into_owned());
    let mut entries: Vec<_> = paths
        .filter_map(|path| Some((name(&path)?, storage.entry(&path)?, path)))
        .filter(|(_, entry, _)| entry.is_folder || entry.is_file)
        .collect();
    entries.sort_by_cached_key(|(name, entry, _)| (entry.is_file, name.to_lowercase()));
    let rows = entries.into_iter().map(|(name, entry, path)| {
        let command = purpose.command(path, entry.is_folder);
        match entry.is_folder {
            true => Row::new(name + "/", "", command),
            false => Row::new(name, format!("{}K", entry.size.div_ceil(1024)), command),
        }
    });
    up.into_iter().chain(rows).collect()
}
