//! `ayocpc roms`.

pub mod fetch;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use ayocpc_cpc::Model;
use ayocpc_driver::Layout;
use ayocpc_host::HostFiles;
use ayocpc_roms::AmstradRom;
use ayocpc_session::roms::library::{self, Library};
use ayocpc_session::roms::{Firmware, HOW_TO_GET, choose, describe};
use clap::Subcommand;

use crate::terminal;

const FILES: &HostFiles = &HostFiles::USUAL;

#[derive(Subcommand)]
pub enum Command {
    /// Say which of Amstrad's ROMs are found and where, and which firmware each model gets
    List,
    /// Take Amstrad's ROMs from files, folders or zips, under any names, split or joined
    Import {
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
    },
    /// Download Amstrad's ROMs, and check their hashes
    Fetch {
        /// Download from this mirror of raw.githubusercontent.com
        #[arg(long, value_name = "URL", default_value = ayocpc_session::roms::sources::GITHUB, hide_default_value = true)]
        from: String,
    },
}

pub fn run(command: Command) -> Result<()> {
    match command {
        Command::List => list(),
        Command::Import { paths } => import(&paths),
        Command::Fetch { from } => fetch::run(&from),
    }
}

fn list() -> Result<()> {
    let mut text = String::new();
    for folder in library::folders(FILES) {
        text += &format!("Looking in {}\n", folder.display());
    }
    let library = Library::installed(FILES);
    let is_listed =
        |rom: &AmstradRom| AmstradRom::ENGLISH.contains(rom) || library.get(*rom).is_some();
    for rom in AmstradRom::all().filter(is_listed) {
        let place = library.get(rom).map_or("not found", |found| &found.origin);
        text += &format!("  {:<12} {place}\n", rom.name());
    }
    for model in Model::ALL
        .into_iter()
        .filter(|&model| model != Model::Gx4000)
    {
        let roms = choose(
            FILES,
            Firmware::Auto,
            model,
            Layout::English,
            model.has_drive(),
        )?;
        text += &format!("{:<8} runs with {}\n", model.title(), describe(&roms));
    }
    if !library.is_complete() {
        text += &format!("To get Amstrad's ROMs, {HOW_TO_GET}.\n");
    } else if !library.has_cartridge() {
        text += &format!("To get Amstrad's system cartridge for the Plus, {HOW_TO_GET}.\n");
    }
    terminal::print(&text)
}

fn import(paths: &[PathBuf]) -> Result<()> {
    let mut library = Library::default();
    for path in paths {
        library.search(FILES, path)?;
    }
    let names: Vec<_> = paths.iter().map(|path| path.to_string_lossy()).collect();
    let none = format!("{}: none of Amstrad's ROMs is there", names.join(", "));
    ensure!(!library.is_empty(), none);
    terminal::print(&library.install(FILES)?)
}
