//! Commands that work on files without running a machine.

mod basic;
mod disc;
mod info;
mod tape;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use ayocpc_media::amsdos::{Header, Kind};
use serde_json::{Value, json};

use crate::host;
use crate::shelf::content::{self, Content};
use crate::shelf::{plain, shown, store};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// List, extract, add and erase the files of a disc image, or make a blank one
    #[command(subcommand)]
    Disc(disc::Command),
    /// List a tape image, or make a blank one
    #[command(subcommand)]
    Tape(tape::Command),
    /// List or tokenise a BASIC program
    #[command(subcommand)]
    Basic(basic::Command),
    /// Say what a file is, and how it would be started
    Info {
        file: PathBuf,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Disc(command) => command.run(),
            Self::Tape(command) => command.run(),
            Self::Basic(command) => command.run(),
            Self::Info { file, json } => info::run(&file, json),
        }
    }
}

/// What a file holds; of a zip, the first thing in it.
fn open_first(path: &Path) -> Result<Content> {
    match content::open(path)?.content {
        Content::Zip(members) => {
            let count = members.len();
            let first = members
                .into_iter()
                .next()
                .with_context(|| format!("{}: the zip is empty", shown(path)))?;
            if count > 1 {
                host::say(&format!(
                    "{}: this is {}, the first of {count}",
                    shown(path),
                    first.name
                ));
            }
            Ok(first.opened.content)
        }
        content => Ok(content),
    }
}

/// Writes to standard output. A reader that has stopped, like `head`, is no error.
fn print(output: impl AsRef<[u8]>) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout
        .write_all(output.as_ref())
        .and_then(|()| stdout.flush())
    {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(plain(error).context("standard output"))
        }
        _ => Ok(()),
    }
}

fn print_lines(lines: impl IntoIterator<Item = String>) -> Result<()> {
    print(
        lines
            .into_iter()
            .map(|line| format!("{}\n", line.trim_end()))
            .collect::<String>(),
    )
}

fn print_json(value: &Value) -> Result<()> {
    print(format!("{value:#}\n"))
}

/// Writes a file, or standard output for `-`. A file that is there stays unless `force` is given.
fn write_new(path: &Path, bytes: &[u8], force: bool) -> Result<()> {
    if path == Path::new("-") {
        if io::IsTerminal::is_terminal(&io::stdout()) {
            bail!(
                "standard output is a terminal, and the file may hold control codes; redirect it"
            );
        }
        return print(bytes);
    }
    let exists = path.symlink_metadata().is_ok();
    ensure!(
        force || !exists,
        "{}: it exists already; --force replaces it",
        shown(path)
    );
    store::write(path, bytes)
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
fn file_columns(header: Option<Header>, length: usize) -> String {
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

fn file_json(name: &str, header: Option<Header>, length: usize) -> Value {
    json!({
        "name": name,
        "type": kind_name(header),
        "length": length,
        "load": header.map(|header| header.load_address),
        "entry": header.map(|header| header.entry_address),
    })
}
