//! Gathering symbols from the files that the user named.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use ayocpc_driver::symbols::{MAX_FILE, Symbols};

use crate::host;
use crate::shelf::Shelf;

/// Those in `files`, and those in the shelf's snapshot.
pub fn gather(files: &[PathBuf], shelf: &Shelf) -> Result<Symbols> {
    let mut symbols = Symbols::default();
    for path in files {
        ensure!(
            symbols.read_text(&host::read_text(path, MAX_FILE)?) > 0,
            "{}: no symbols, as rasm, sjasmplus, pasmo or SDCC writes them",
            path.display()
        );
    }
    if let Some(snapshot) = shelf.snapshot() {
        symbols.read_chunks(snapshot.chunks());
    }
    Ok(symbols)
}
