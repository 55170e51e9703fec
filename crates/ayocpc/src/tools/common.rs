//! What the tools share: opening, printing and writing.

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use ayocpc_host::HostFiles;
use ayocpc_media::amsdos::{Header, Kind};
use ayocpc_session::files::{self, content::Content};
use ayocpc_session::storage::Storage;
use ayocpc_session::text::shown;
use serde_json::{Value, json};

use crate::terminal;

pub const FILES: &HostFiles = &HostFiles::USUAL;

/// What a file holds; of a zip, the first thing in it.
pub fn open_first(path: &Path) -> Result<Content> {
    match files::open(FILES, path)?.content {
        Content::Zip(members) => {
            let count = members.len();
            let first = members
                .into_iter()
                .next()
                .with_context(|| format!("{}: the zip is empty", shown(path)))?;
            if count > 1 {
                let (zip, name) = (shown(path), &first.name);
                terminal::say(&format!("{zip}: this is {name}, the first of {count}"));
            }
            Ok(first.opened.content)
        }
        content => Ok(content),
    }
}

pub fn print_lines(lines: impl IntoIterator<Item = String>) -> Result<()> {
    let lines = lines
        .into_iter()
        .map(|line| format!("{}\n", line.trim_end()));
    terminal::write(lines.collect::<String>().as_bytes())
}

pub fn print_json(value: &Value) -> Result<()> {
    terminal::write(format!("{value:#}\n").as_bytes())
}

/// Writes a file, or standard output for `-`. A file that is there stays unless `force` is given.
pub fn write_new(path: &Path, bytes: &[u8], force: bool) -> Result<()> {
    if path == Path::new("-") {
        ensure!(
            !io::stdout().is_terminal(),
            "standard output is a terminal, and the file may hold control codes; redirect it"
        );
        return terminal::write(bytes);
    }
    let (name, may_write) = (shown(path), force || !FILES.exists(path));
    ensure!(may_write, "{name}: it exists already; --force replaces it");
    FILES.write(path, bytes)
}

fn kind_name(header: Option<Header>) -> &'static str {
    match header.map(|header| (header.kind(), header.is_protected())) {
        Some((Kind::Basic, false)) => "basic",
        Some((Kind::Basic, true)) => "protected",
        Some((Kind::Binary, _)) => "binary",
        Some((Kind::Screen, _)) => "screen",
        Some((Kind::Text, _)) | None => "ascii",
        Some(_) => "unknown",
    }
}

/// The columns that discs and tapes share.
pub fn file_columns(header: Option<Header>, length: usize) -> String {
    let addresses = match header.filter(|header| !matches!(header.kind(), Kind::Basic | Kind::Text))
    {
        Some(header) => format!(
            "load &{:04X}  entry &{:04X}",
            header.load_address, header.entry_address
        ),
        None => String::new(),
    };
    format!(
        "{:<9} {length:>6} bytes  {addresses:<23}",
        kind_name(header)
    )
}

pub fn file_json(name: &str, header: Option<Header>, length: usize) -> Value {
    json!({
        "name": name,
        "type": kind_name(header),
        "length": length,
        "load": header.map(|header| header.load_address),
        "entry": header.map(|header| header.entry_address),
    })
}
