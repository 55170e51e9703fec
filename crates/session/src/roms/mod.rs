//! Which firmware a machine gets.

pub mod library;
pub mod sources;

use std::path::Path;
use std::str::FromStr;

use anyhow::{Result, bail, ensure};
use ayocpc_cpc::{Model, ROM_SIZE, Rom, Roms};
use ayocpc_driver::firmware::{built_in, is_built_in};
use ayocpc_media::amsdos::Header;
use ayocpc_roms::AmstradRom;

use self::library::Library;
use crate::storage::Storage;

pub const HOW_TO_GET: &str = "run `ayocpc roms fetch`, or `ayocpc roms import PATH`";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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

impl FromStr for Firmware {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut all = [Self::Auto, Self::Amstrad, Self::Builtin].into_iter();
        (all.find(|firmware| firmware.name() == text)).ok_or("expected builtin, amstrad or auto")
    }
}

#[derive(Debug, thiserror::Error)]
#[error("Amstrad's ROM {} is not found: {HOW_TO_GET}", .0.name())]
pub struct Missing(AmstradRom);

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

pub fn choose(
    storage: &dyn Storage,
    firmware: Firmware,
    model: Model,
    with_dos: bool,
) -> Result<Roms> {
    if firmware == Firmware::Builtin {
        return Ok(built_in(model, with_dos));
    }
    match amstrad(&Library::installed(storage), model, with_dos) {
        Ok(roms) => Ok(roms),
        Err(_) if firmware == Firmware::Auto => Ok(built_in(model, with_dos)),
        Err(missing) => bail!(Missing(missing)),
    }
}

/// A ROM that was saved on a CPC has a header, and one may be stored without its blank end.
pub fn read(storage: &dyn Storage, path: &Path) -> Result<Rom> {
    let file = storage.read(path, ROM_SIZE + 128)?;
    let body = Header::split(&file).map_or(&file[..], |(_, body)| body);
    let (name, length) = (path.display(), body.len());
    let cause = format!("{name}: a ROM has 1 to {ROM_SIZE} bytes, and this has {length}");
    ensure!((1..=ROM_SIZE).contains(&length), cause);
    let mut bytes = [0xFF; ROM_SIZE];
    bytes[..body.len()].copy_from_slice(body);
    Ok(Rom::new(&bytes))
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
