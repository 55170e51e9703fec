//! Which firmware a machine gets.

pub mod library;
pub mod sources;

use std::path::Path;
use std::str::FromStr;

use anyhow::{Result, bail, ensure};
use ayocpc_cpc::{Model, ROM_SIZE, Rom, Roms};
use ayocpc_driver::Layout;
use ayocpc_driver::firmware::{built_in_for, is_built_in};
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
pub enum Missing {
    #[error("Amstrad's ROM {} is not found: {HOW_TO_GET}", .0.name())]
    Rom(AmstradRom),
    #[error("Amstrad's ROMs for a {0} are known only with the uk keyboard: try --firmware builtin")]
    Model(Model),
}

fn os_and_basic(model: Model, layout: Layout) -> Result<[AmstradRom; 2], Missing> {
    use AmstradRom::*;
    Ok(match (model, layout) {
        (Model::Cpc464, Layout::English) => [Os464, Basic464],
        (Model::Cpc464, Layout::French) => [Os464French, Basic464French],
        (Model::Cpc464, Layout::Spanish) => [Os464Spanish, Basic464],
        (Model::Cpc464, Layout::Danish) => [Os464Danish, Basic464Danish],
        (Model::Cpc664, Layout::English) => [Os664, Basic664],
        (Model::Cpc664, _) => return Err(Missing::Model(model)),
        (_, Layout::English) => [Os6128, Basic6128],
        (_, Layout::French) => [Os6128French, Basic6128French],
        (_, Layout::Spanish) => [Os6128Spanish, Basic6128Spanish],
        (_, Layout::Danish) => [Os6128Danish, Basic6128],
    })
}

/// Amstrad's set for `model`, or the first of its ROMs that is missing. A Plus runs the 6128's ROMs
/// too, and gets those if there is no system cartridge.
fn amstrad(
    library: &Library,
    model: Model,
    layout: Layout,
    with_dos: bool,
) -> Result<Roms, Missing> {
    let cartridge = match layout {
        Layout::English if model.is_plus() => library.get(AmstradRom::Cartridge),
        Layout::French if model.is_plus() => library.get(AmstradRom::CartridgeFrench),
        _ => None,
    };
    if let Some(cartridge) = cartridge {
        return Ok(Roms::of_cartridge(&cartridge.pages, model));
    }
    let find =
        |rom| (library.get(rom).map(|found| found.pages[0].clone())).ok_or(Missing::Rom(rom));
    let [os, basic] = os_and_basic(model, layout)?.map(find);
    let [_, english_basic] = os_and_basic(model, Layout::English)?;
    // The national BASICs hardly differ, so an operating system alone is enough to have.
    let basic = basic.or_else(|missing| find(english_basic).or(Err(missing)));
    let dos = with_dos.then(|| find(AmstradRom::Amsdos)).transpose();
    Ok(Roms::of_firmware(os?, basic?, dos?).suiting(model))
}

pub fn choose(
    storage: &dyn Storage,
    firmware: Firmware,
    model: Model,
    layout: Layout,
    with_dos: bool,
) -> Result<Roms> {
    if firmware == Firmware::Builtin {
        return Ok(built_in_for(model, layout, with_dos));
    }
    match amstrad(&Library::installed(storage), model, layout, with_dos) {
        Ok(roms) => Ok(roms),
        Err(_) if firmware == Firmware::Auto => Ok(built_in_for(model, layout, with_dos)),
        Err(missing) => bail!(missing),
    }
}

/// Puts the ROM in a file in an upper slot, or in place of the lower one. A file of 32K is an
/// operating system followed by its BASIC: for the lower ROM both are taken, and for slot 0 the BASIC.
pub fn fit(storage: &dyn Storage, roms: &mut Roms, slot: Option<u8>, path: &Path) -> Result<()> {
    let file = storage.read(path, 2 * ROM_SIZE + 128)?;
    // A ROM that was saved on a CPC has a header, and one may be stored without its blank end.
    let body = Header::split(&file).map_or(&file[..], |(_, body)| body);
    if let ([os, basic], []) = body.as_chunks()
        && matches!(slot, None | Some(0))
    {
        roms.upper.insert(0, Rom::new(basic));
        if slot.is_none() {
            roms.lower = Rom::new(os);
        }
        return Ok(());
    }
    let (name, length) = (path.display(), body.len());
    let cause = format!("{name}: a ROM has 1 to {ROM_SIZE} bytes, and this has {length}");
    ensure!((1..=ROM_SIZE).contains(&length), cause);
    place(roms, slot, body);
    Ok(())
}

/// `contents` are no longer than a ROM.
pub(crate) fn place(roms: &mut Roms, slot: Option<u8>, contents: &[u8]) {
    let mut bytes = [0xFF; ROM_SIZE];
    bytes[..contents.len()].copy_from_slice(contents);
    match slot {
        Some(slot) => _ = roms.upper.insert(slot, Rom::new(&bytes)),
        None => roms.lower = Rom::new(&bytes),
    }
}

pub fn describe(roms: &Roms) -> &'static str {
    let is_amstrads = |bytes: &[u8]| ayocpc_roms::recognise(bytes).next().is_some();
    let pages: Vec<u8> = roms.pages().iter().flat_map(|page| *page.bytes()).collect();
    if is_built_in(roms) {
        "built-in firmware"
    } else if is_amstrads(roms.lower.bytes()) {
        "Amstrad's ROMs"
    } else if is_amstrads(&pages) {
        "Amstrad's system cartridge"
    } else if !pages.is_empty() {
        "a cartridge"
    } else {
        "other firmware"
    }
}
