//! Opening a file of any kind. Every command and front end comes through here.

mod archive;
pub mod content;
pub mod conversion;
mod intel_hex;

use std::io::{Cursor, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use ayocpc_media::FileKind;

use self::content::{Content, Opened};
use crate::storage::Storage;
use crate::text::{plain, shown};

/// Errors start with the file's name.
pub fn open(storage: &dyn Storage, path: &Path) -> Result<Opened> {
    let open = || {
        let entry = storage.entry(path).unwrap_or_default();
        ensure!(!entry.is_folder, "this is a folder, not a file");
        let mut file = storage.open(path).map_err(plain)?;
        let start = content::read_signature(&mut file)?;
        let kind = FileKind::of(&start)?;
        kind.check_size(entry.size)?;
        let members = match kind {
            FileKind::Zip => archive::read(file)?,
            FileKind::Gzip => vec![archive::read_gzip(file, path)?],
            _ => {
                let source = Cursor::new(start).chain(file);
                return content::read(kind, &shown(path), source, entry.size);
            }
        };
        Ok(Opened::new(kind, Content::Zip(members), Vec::new()))
    };
    open().with_context(|| shown(path))
}
