//! Commands that work on files without running a machine.

mod basic;
mod common;
mod disc;
mod info;
mod tape;

use std::path::PathBuf;

use anyhow::Result;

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
