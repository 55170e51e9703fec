//! What a game remembers of how it is played, and the file that holds it.
//!
//! Within a version, keys are only ever added.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use ayocpc_cpc::AddOn;
use serde::{Deserialize, Serialize};

use super::pokes::Poke;
use crate::guarded_file::unused_path;
use crate::notation;
use crate::roms::Firmware;
use crate::setup::Preference;
use crate::storage::Storage;
use crate::text::shown;

const FILE: &str = "game.toml";
const VERSION: u32 = 1;
const MAX_BYTES: usize = 256 * 1024;

/// What is `None` or absent is left to the settings. Values are spelled as they are there.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    /// Only for someone who is looking through the folders.
    pub name: String,
    pub model: Option<String>,
    pub crtc: Option<String>,
    pub firmware: Option<String>,
    pub keyboard: Option<String>,
    pub ram: Option<u16>,
    pub add_ons: Option<BTreeSet<AddOn>>,
    pub joystick: Option<bool>,
    /// Host keys, with their meanings.
    pub keys: BTreeMap<String, String>,
    /// A gamepad's buttons, with their meanings.
    pub pad: BTreeMap<String, String>,
    pub pokes: Vec<Poke>,
}

#[derive(Deserialize)]
struct Heading {
    version: u32,
}

impl Record {
    pub(crate) fn machine(&self) -> Result<Preference> {
        fn parse<T, E: ToString>(
            word: &Option<String>,
            parse: impl Fn(&str) -> Result<T, E>,
        ) -> Result<Option<T>> {
            let word = word.as_deref().filter(|&word| word != "auto");
            (word.map(parse).transpose()).map_err(|cause| anyhow!(shown(cause.to_string())))
        }
        let firmware = parse(&self.firmware, str::parse).context("firmware")?;
        Ok(Preference {
            ram_kb: self.ram,
            add_ons: self.add_ons.clone(),
            model: parse(&self.model, str::parse).context("model")?,
            crtc: parse(&self.crtc, notation::crtc_type).context("crtc")?,
            keyboard: parse(&self.keyboard, str::parse).context("keyboard")?,
            // If Amstrad's ROMs have since gone, the game must still start.
            firmware: firmware.map(|firmware| match firmware {
                Firmware::Amstrad => Firmware::Auto,
                other => other,
            }),
        })
    }
}

#[derive(Debug, thiserror::Error)]
#[error("it is of version {0}, which needs a later release of ayocpc")]
struct Later(u32);

fn parse(text: &str) -> Result<Record> {
    let damaged = |error: toml_edit::de::Error| {
        let before = text.bytes().take(error.span().map_or(0, |span| span.start));
        let line = before.filter(|&byte| byte == b'\n').count() + 1;
        anyhow!("damaged at line {line}: {}", shown(error.message()))
    };
    let Heading { version } = toml_edit::de::from_str(text).map_err(damaged)?;
    ensure!(version <= VERSION, Later(version));
    let record: Record = toml_edit::de::from_str(text).map_err(damaged)?;
    record.machine()?;
    Ok(record)
}

pub fn read(storage: &dyn Storage, folder: &Path) -> Result<Record> {
    let path = folder.join(FILE);
    if !storage.exists(&path) {
        return Ok(Record::default());
    }
    parse(&storage.read_text(&path, MAX_BYTES)?).with_context(|| shown(&path))
}

/// The record, if there is a sound one. A damaged one is copied aside, with a notice to say so.
pub fn read_to_change(
    storage: &dyn Storage,
    folder: &Path,
) -> Result<(Option<Record>, Option<String>)> {
    let path = folder.join(FILE);
    match read(storage, folder) {
        Ok(record) => Ok((storage.exists(&path).then_some(record), None)),
        Err(error) if error.is::<Later>() => Err(error),
        Err(_) => {
            let aside = unused_path(storage, &folder.join("damaged.toml"));
            storage.write(&aside, &storage.read(&path, MAX_BYTES)?)?;
            let notice = format!("the game's damaged settings are kept in {}", shown(&aside));
            Ok((None, Some(notice)))
        }
    }
}

pub fn write(storage: &dyn Storage, folder: &Path, record: &Record) -> Result<()> {
    let text = format!(
        "version = {VERSION}\n{}",
        toml_edit::ser::to_string_pretty(record)?
    );
    let (path, limit) = (folder.join(FILE), MAX_BYTES / 1024);
    let fits = text.len() <= MAX_BYTES;
    ensure!(fits, "{}: the limit is {limit} KB", shown(&path));
    storage.write(&path, text.as_bytes())
}
