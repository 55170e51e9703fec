//! Finding the suites' files in a folder.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ayocpc_media::Disc;

/// Every file under a folder, but for hidden ones and those behind links to folders.
#[derive(Default)]
pub struct Files(Vec<PathBuf>);

impl Files {
    pub fn under(folder: &Path) -> Result<Files> {
        let mut files = Vec::new();
        let mut folders = vec![folder.to_owned()];
        while let Some(folder) = folders.pop() {
            let unreadable = || format!("cannot read {}", folder.display());
            for entry in fs::read_dir(&folder).with_context(unreadable)? {
                let entry = entry.with_context(unreadable)?;
                if entry.file_name().as_encoded_bytes().starts_with(b".") {
                    continue;
                }
                let is_folder = entry.file_type().with_context(unreadable)?.is_dir();
                (if is_folder { &mut folders } else { &mut files }).push(entry.path());
            }
        }
        files.sort();
        Ok(Files(files))
    }

    /// The first file whose path ends with these components.
    pub fn find(&self, ending: &str) -> Option<PathBuf> {
        self.0.iter().find(|path| path.ends_with(ending)).cloned()
    }
}

pub fn read_disc(path: &Path) -> Result<Disc> {
    let unusable = || format!("cannot use {}", path.display());
    Disc::from_dsk(&fs::read(path).with_context(unusable)?).with_context(unusable)
}
