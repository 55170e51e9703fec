//! The menu's pages for finding a file.

use std::path::{Path, PathBuf, is_separator};

use ayocpc_media::FileKind;
use ayocpc_media::amsdos::Header;
use ayocpc_session::Device;
use ayocpc_session::storage::{Storage, is_hidden};

use super::command::Purpose;
use super::row::Row;
use crate::folders::expand_home;

const MOST_ENTRIES: usize = 100_000;
/// Files are recognised by content, but reading is slow. So those with a usual extension are taken
/// on trust, and no more than this many others are looked into.
const MOST_LOOKED_INTO: usize = 2000;
const BYTES_LOOKED_AT: usize = 512;

const DISCS: &[&str] = &["dsk", "hfe", "ipf"];
const TAPES: &[&str] = &["cdt", "tzx", "csw", "wav"];
const CONTAINERS: &[&str] = &["zip", "gz", "m3u", "m3u8"];
const PROGRAMS: &[&str] = &["cpr", "sna", "state", "bas"];
/// A backup would open, but is rarely the file that is wanted.
const UNWANTED: &[&str] = &[
    "bak", "png", "jpg", "jpeg", "gif", "pdf", "nfo", "mp3", "mp4",
];

/// Whether a file suits the purpose, if its extension tells.
fn suits_by_name(purpose: Purpose, name: &str) -> Option<bool> {
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    let is = |kinds: &[&str]| {
        kinds
            .iter()
            .any(|kind| kind.eq_ignore_ascii_case(extension))
    };
    let is_wanted = match purpose {
        Purpose::Roms => return Some(is(&["rom", "bin", "zip", "cpr"])),
        Purpose::Start => !is(UNWANTED),
        Purpose::Insert(Device::Deck) => is(TAPES) || is(CONTAINERS),
        Purpose::Insert(_) => is(DISCS) || is(CONTAINERS),
    };
    let mut all = [DISCS, TAPES, CONTAINERS, PROGRAMS, UNWANTED].into_iter();
    all.any(is).then_some(is_wanted)
}

fn suits_by_content(purpose: Purpose, start: &[u8]) -> bool {
    let starts_with_a_line_number = |line: &str| {
        let rest = line
            .trim_start()
            .trim_start_matches(|digit: char| digit.is_ascii_digit());
        rest.len() < line.trim_start().len()
            && rest.starts_with(|next: char| next == ' ' || next.is_ascii_alphabetic())
    };
    match FileKind::of(start) {
        Ok(FileKind::Loose) if purpose == Purpose::Start => {
            let text = || ayocpc_session::text::decode(start);
            Header::claimed_length(start).is_some()
                || ayocpc_basic::is_text(start) && text().lines().any(starts_with_a_line_number)
        }
        Ok(FileKind::Loose) | Err(_) => false,
        Ok(_) => true,
    }
}

/// Folders first, and then the files that can be opened.
pub fn rows(storage: &dyn Storage, purpose: Purpose, folder: &Path) -> Vec<Row> {
    let up = (folder.parent()).map(|up| Row::new("..", "up", purpose.command(up.into(), true)));
    let mut rows: Vec<Row> = up.into_iter().collect();
    let paths = match storage.list(folder, MOST_ENTRIES) {
        Ok(paths) => paths,
        Err(error) => {
            rows.push(Row::information(error.to_string(), ""));
            return rows;
        }
    };
    let mut is_cut_short = paths.len() == MOST_ENTRIES;
    let mut looked_into = 0;
    let mut entries = Vec::new();
    for path in paths.into_iter().filter(|path| !is_hidden(path)) {
        let (Some(name), Some(entry)) = (path.file_name(), storage.entry(&path)) else {
            continue;
        };
        let name = name.to_string_lossy().into_owned();
        let look_into = || {
            looked_into += 1;
            is_cut_short |= looked_into > MOST_LOOKED_INTO;
            let read = || {
                storage
                    .read_start(&path, BYTES_LOOKED_AT)
                    .unwrap_or_default()
            };
            looked_into <= MOST_LOOKED_INTO && suits_by_content(purpose, &read())
        };
        if entry.is_folder
            || entry.is_file && suits_by_name(purpose, &name).unwrap_or_else(look_into)
        {
            entries.push((name, entry, path));
        }
    }
    entries.sort_by_cached_key(|(name, entry, _)| (entry.is_file, name.to_lowercase()));
    rows.extend(entries.into_iter().map(|(name, entry, path)| {
        let command = purpose.command(path, entry.is_folder);
        match entry.is_folder {
            true => Row::new(name + "/", "", command),
            false => Row::new(name, format!("{}K", entry.size.div_ceil(1024)), command),
        }
    }));
    if is_cut_short {
        rows.push(Row::information(
            "Too many files to look at all: type a whole name",
            "",
        ));
    }
    rows
}

/// A path as it is typed or pasted while `folder` is shown.
pub fn typed_path(storage: &dyn Storage, folder: &Path, typed: &str) -> PathBuf {
    folder.join(expand_home(storage, typed.trim().trim_matches(['"', '\''])))
}

/// The folder that a typed path has got as far as, and what was typed after it.
pub fn typed_folder<'a>(
    storage: &dyn Storage,
    folder: &Path,
    typed: &'a str,
) -> Option<(PathBuf, &'a str)> {
    let (start, rest) = typed.split_at(typed.rfind(is_separator)? + 1);
    let path = typed_path(storage, folder, start);
    let tidy = || match start.contains("..") {
        true => storage.resolve(&path),
        false => path.components().collect(),
    };
    (storage.is_folder(&path)).then(|| (tidy(), rest.trim_end_matches(['"', '\''])))
}
