//! The files that the user has opened: what they are, how they start, and keeping what is saved.

mod archive;
mod bay;
mod changer;
pub mod content;
mod folder;
pub mod host_files;
mod item;
#[cfg(feature = "desktop")]
mod menu;
mod opening;
mod starting;
pub mod store;
#[cfg(test)]
mod tests;
mod write_back;

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use ayocpc_cpc::{CrtcType, Machine, Model, snapshot};
use ayocpc_driver::autorun::Program;
use ayocpc_media::Snapshot;

use item::Item;

/// The files to open, and what to do with them.
#[derive(Clone, Debug, Default, clap::Args)]
#[group(id = "shelf")]
pub struct Options {
    /// A disc, tape, snapshot, listing, AMSDOS file, zip or folder. A second disc goes to drive B
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,

    /// Insert the media and start nothing
    #[arg(long)]
    pub no_autorun: bool,

    /// Start this program from the disc or tape, or this command, such as '|CPM'
    #[arg(long, value_name = "NAME", conflicts_with = "no_autorun")]
    pub run: Option<String>,

    /// Keep disc and tape writes in memory, leaving the files as they are
    #[arg(long)]
    pub discard_writes: bool,
}

/// The machine that the files call for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wants {
    pub model: Option<Model>,
    pub crtc: Option<CrtcType>,
    pub ram_kb: Option<u16>,
    pub disc_interface: bool,
}

/// Every disc and tape that has been opened, and which of them are in the machine.
#[derive(Default)]
pub struct Shelf {
    options: Options,
    headless: bool,
    /// The folder for copies and new images.
    saves: Option<PathBuf>,
    items: Vec<Item>,
    /// By `Bay`.
    bays: [Occupant; 3],
    plan: Plan,
    /// The files of a disc that autorun could not choose among.
    catalogue: Option<Vec<String>>,
    frames: u64,
    notices: Vec<String>,
}

#[derive(Clone, Copy, Default)]
struct Occupant {
    item: Option<usize>,
    /// A double-sided disc is in upside down.
    turned_over: bool,
    changes_seen: u64,
    /// The frame of the last write that is not yet saved.
    written_at: Option<u64>,
}

/// What the next start puts in the machine.
#[derive(Default)]
struct Plan {
    /// Items, in the order given.
    media: Vec<usize>,
    programs: Vec<(String, Program)>,
    snapshot: Option<Box<Snapshot>>,
}

impl Shelf {
    pub fn open(options: &Options, headless: bool) -> Result<Self> {
        let saves = crate::host::data_folder()
            .ok()
            .map(|folder| folder.join("saves"));
        Self::open_with(options, headless, saves)
    }

    fn open_with(options: &Options, headless: bool, saves: Option<PathBuf>) -> Result<Self> {
        let mut shelf = Self {
            options: options.clone(),
            headless,
            saves,
            ..Self::default()
        };
        let mut plan = Plan::default();
        for path in &options.files {
            shelf.add(path, &mut plan)?;
        }
        shelf.plan = plan;
        Ok(shelf)
    }

    pub fn wants(&self) -> Wants {
        let Plan {
            media,
            programs,
            snapshot,
        } = &self.plan;
        let disc_interface = media.iter().any(|&item| self.items[item].medium.is_disc());
        match snapshot {
            // A 464 may have had its disc interface fitted, and comes to no harm from one.
            Some(saved) => Wants {
                model: Some(snapshot::model(saved)),
                crtc: snapshot::crtc_type(saved),
                ram_kb: Some(snapshot::ram_kb(saved)),
                disc_interface: true,
            },
            None => {
                let only_tapes = !media.is_empty() && !disc_interface && programs.is_empty();
                Wants {
                    model: only_tapes.then_some(Model::Cpc464),
                    disc_interface,
                    ..Wants::default()
                }
            }
        }
    }

    /// The snapshot that was opened, if any.
    pub fn snapshot(&self) -> Option<&Snapshot> {
        self.plan.snapshot.as_deref()
    }

    /// What the user should be told, each on one line, since the last call.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }
}

/// The `--snapshot` step.
pub fn save_snapshot(path: &Path, machine: &Machine) -> Result<()> {
    store::write(path, &snapshot::take(machine).to_sna())
}

/// A name or path that is safe to print, with its control characters spelt out.
pub fn shown(name: impl AsRef<OsStr>) -> String {
    let reorders_text =
        |character| matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    let mut safe = String::new();
    for character in name.as_ref().to_string_lossy().chars() {
        if character.is_control() || reorders_text(character) {
            safe += &format!("%{:02X}", u32::from(character));
        } else {
            safe.push(character);
        }
    }
    safe
}

/// An error from the host, without its number.
pub fn plain(error: io::Error) -> anyhow::Error {
    let text = error.to_string();
    anyhow!(shown(text.split(" (os error").next().unwrap_or_default()))
}
