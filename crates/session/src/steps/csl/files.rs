//! Where the files that a script names really are.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::storage::{Storage, folder_of};
use crate::text::{plain, shown};

/// A kind of file for which a script can name a folder.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Folder {
    Discs,
    Tapes,
    Roms,
    Snapshots,
    Screenshots,
}

pub struct Finder {
    /// Where files are looked for: beside the scripts, above the first, and in the current folder.
    pub places: Vec<PathBuf>,
    pub prefixes: BTreeMap<Folder, String>,
    /// All that the script saves goes under this.
    pub output_folder: PathBuf,
}

impl Finder {
    fn prefixed(&self, folder: Option<Folder>, name: &str) -> String {
        let prefix = folder.and_then(|folder| self.prefixes.get(&folder));
        format!("{}{name}", prefix.map_or("", String::as_str)).replace('\\', "/")
    }

    /// Scripts come from other people's machines, mostly Windows: so case is ignored, and a file
    /// that is not where the script says may be beside the script.
    pub fn find(
        &self,
        storage: &dyn Storage,
        folder: Option<Folder>,
        name: &str,
    ) -> Result<PathBuf> {
        let full = self.prefixed(folder, name);
        let bare = name.rsplit(['/', '\\']).next().unwrap_or(name);
        let in_places = |name| self.places.iter().map(move |place| place.join(name));
        let candidates = [&full[..], bare].into_iter().flat_map(in_places);
        let mut found = candidates.filter_map(|path| ignoring_case(storage, &path));
        let found = found.find(|path| storage.is_file(path));
        found.with_context(|| format!("{}: no such file", shown(&full)))
    }

    /// Whatever drive or folder the script names, the path is under the output folder.
    pub fn output(&self, storage: &dyn Storage, folder: Folder, name: &str) -> Result<PathBuf> {
        let full = self.prefixed(Some(folder), name);
        let is_legal = !full.contains(char::is_control);
        ensure!(is_legal, "{}: not a file name", shown(&full));
        let is_plain = |part: &&str| !matches!(*part, "" | "." | "..") && !part.ends_with(':');
        let parts = full.split('/').filter(is_plain);
        let path: PathBuf = parts.map(|part| part.replace(':', "_")).collect();
        let made = storage.make_folder(folder_of(&self.output_folder.join(&path)));
        made.map_err(plain)
            .with_context(|| shown(folder_of(&path)))?;
        Ok(path)
    }
}

fn ignoring_case(storage: &dyn Storage, path: &Path) -> Option<PathBuf> {
    if storage.exists(path) {
        return Some(path.into());
    }
    let (name, folder) = (path.file_name()?, ignoring_case(storage, path.parent()?)?);
    let is_alike = |path: &PathBuf| {
        path.file_name()
            .is_some_and(|n| n.eq_ignore_ascii_case(name))
    };
    let paths = storage.list(&folder, usize::MAX).ok()?;
    paths.into_iter().filter(is_alike).min()
}
