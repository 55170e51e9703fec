//! Which firmware a machine gets, and `ayocpc roms`.

mod fetch;
mod library;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use ayocpc_cpc::{Model, ROM_SIZE, Rom, Roms};
use ayocpc_driver::Driver;
use ayocpc_driver::firmware::built_in;
pub use ayocpc_driver::firmware::is_built_in;
use ayocpc_media::amsdos::Header;
use ayocpc_roms::AmstradRom;
use clap::{Subcommand, ValueEnum};
use serde::{Deserialize, Serialize};

use self::library::Library;
use crate::host;

pub const HOW_TO_GET: &str = "run `ayocpc roms fetch`, or `ayocpc roms import PATH`";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Firmware {
    #[default]
    Auto,
    Amstrad,
    Builtin,
}

impl Firmware {
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Amstrad => "amstrad",
            Self::Builtin => "builtin",
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("Amstrad's ROM {} is not found: {HOW_TO_GET}", .0.name())]
pub struct Missing(AmstradRom);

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
        #[arg(long, value_name = "URL", default_value = fetch::GITHUB, hide_default_value = true)]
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

fn os_and_basic(model: Model) -> [AmstradRom; 2] {
    match model {
        Model::Cpc464 => [AmstradRom::Os464, AmstradRom::Basic464],
        Model::Cpc664 => [AmstradRom::Os664, AmstradRom::Basic664],
        _ => [AmstradRom::Os6128, AmstradRom::Basic6128],
    }
}

/// Amstrad's set for `model`, or the first of its ROMs that is missing.
fn amstrad(library: &Library, model: Model, with_dos: bool) -> Result<Roms, AmstradRom> {
    let find = |rom: AmstradRom| library.get(rom).map(|found| found.rom.clone()).ok_or(rom);
    let [os, basic] = os_and_basic(model).map(find);
    let dos = with_dos.then(|| find(AmstradRom::Amsdos)).transpose();
    Ok(Roms::of_firmware(os?, basic?, dos?))
}

pub fn choose(firmware: Firmware, model: Model, with_dos: bool) -> Result<Roms> {
    if firmware == Firmware::Builtin {
        return Ok(built_in(model, with_dos));
    }
    match amstrad(&Library::installed(), model, with_dos) {
        Ok(roms) => Ok(roms),
        Err(_) if firmware == Firmware::Auto => Ok(built_in(model, with_dos)),
        Err(missing) => bail!(Missing(missing)),
    }
}

/// A ROM that was saved on a CPC has a header, and one may be stored without its blank end.
pub fn read(path: &Path) -> Result<Rom> {
    let file = host::read(path, ROM_SIZE + 128)?;
    let body = Header::split(&file).map_or(&file[..], |(_, body)| body);
    ensure!(
        (1..=ROM_SIZE).contains(&body.len()),
        "{}: a ROM has 1 to {ROM_SIZE} bytes, and this has {}",
        path.display(),
        body.len()
    );
    let mut bytes = [0xFF; ROM_SIZE];
    bytes[..body.len()].copy_from_slice(body);
    Ok(Rom::new(&bytes))
}

pub fn notice_of_private_entry(driver: &mut Driver) -> Option<String> {
    let address = driver.take_private_rom_entry()?;
    Some(format!(
        "this program jumps into the ROM at &{address:04X}, so it needs Amstrad's ROMs: {HOW_TO_GET}"
    ))
}

pub fn describe(roms: &Roms) -> &'static str {
    if is_built_in(roms) {
        "built-in firmware"
    } else if ayocpc_roms::recognise(roms.lower.bytes()).next().is_some() {
        "Amstrad's ROMs"
    } else {
        "other firmware"
    }
}

fn list() -> Result<()> {
    let mut text = String::new();
    for folder in library::folders() {
        text += &format!("Looking in {}\n", folder.display());
    }
    let library = Library::installed();
    for rom in AmstradRom::ALL {
        let place = library.get(rom).map_or("not found", |found| &found.origin);
        text += &format!("  {:<10} {place}\n", rom.name());
    }
    for model in [Model::Cpc464, Model::Cpc664, Model::Cpc6128] {
        let roms = choose(Firmware::Auto, model, model != Model::Cpc464)?;
        text += &format!("CPC {model:<4} runs with {}\n", describe(&roms));
    }
    if !library.is_complete() {
        text += &format!("To get Amstrad's ROMs, {HOW_TO_GET}.\n");
    }
    host::print(&text)
}

fn import(paths: &[PathBuf]) -> Result<()> {
    let mut library = Library::default();
    for path in paths {
        library.search(path)?;
    }
    let names: Vec<_> = paths.iter().map(|path| path.to_string_lossy()).collect();
    ensure!(
        !library.is_empty(),
        "{}: none of Amstrad's ROMs is there",
        names.join(", ")
    );
    library.install()
}
