//! `ayocpc tape`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use ayocpc_media::{Block, Tape};
use ayocpc_session::files::content::Content;
use ayocpc_session::text::shown;
use serde_json::{Value, json};

use super::common::{file_columns, file_json, open_first, print_json, print_lines, write_new};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// List the files in the firmware's format, one to a line, with the time at which each starts
    Ls {
        image: PathBuf,
        /// List the image's blocks instead, which shows what custom loaders read too
        #[arg(long)]
        blocks: bool,
        /// Print JSON, with both files and blocks
        #[arg(long)]
        json: bool,
    },
    /// Make a blank tape to save on
    New {
        image: PathBuf,
        /// Replace the file if it exists
        #[arg(long)]
        force: bool,
    },
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Ls {
                image,
                blocks,
                json,
            } => list(&image, blocks, json),
            Self::New { image, force } => write_new(&image, &Tape::default().to_cdt(), force),
        }
    }
}

pub fn seconds(micros: u64) -> f64 {
    (micros / 1000) as f64 / 1000.0
}

fn clock(micros: u64) -> String {
    let seconds = micros / 1_000_000;
    format!("{:>3}:{:02}", seconds / 60, seconds % 60)
}

fn list(image: &Path, blocks: bool, json: bool) -> Result<()> {
    let Content::Tape(tape) = open_first(image)? else {
        bail!("{}: not a tape", shown(image));
    };
    let files = tape.files();
    if json {
        let files = files.iter().map(|file| {
            let mut value = file_json(&file.name, Some(file.header), file.contents.len());
            value["start"] = seconds(file.start).into();
            value["complete"] = file.complete.into();
            value
        });
        let blocks = (tape.blocks().iter())
            .map(|block| json!({ "id": block.id, "start": seconds(block.start), "description": block.description }));
        let (files, blocks): (Value, Value) = (files.collect(), blocks.collect());
        return print_json(
            &json!({ "seconds": seconds(tape.duration()), "files": files, "blocks": blocks }),
        );
    }
    if blocks || files.is_empty() {
        let line = |b: &Block| format!("{}  {:02X}  {}", clock(b.start), b.id, b.description);
        let lines = tape.blocks().iter().map(line);
        return print_lines(lines);
    }
    print_lines(files.iter().map(|file| {
        let name = &file.name;
        let name = if name.is_empty() { "(unnamed)" } else { name };
        let columns = file_columns(Some(file.header), file.contents.len());
        let remark = if file.complete { "" } else { "incomplete" };
        format!("{}  {name:<16}  {columns} {remark}", clock(file.start))
    }))
}
