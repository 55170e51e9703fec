//! The files that the user has opened: what they are, how they start, and keeping what is saved.

mod changing;
mod contents;
mod device;
mod earlier_ayo;
mod folder;
mod item;
mod opening;
mod sets;
mod starting;
mod write_back;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

use anyhow::Result;
use ayocpc_cpc::{Model, Rom, State, snapshot};
use ayocpc_driver::autorun::Program;
use ayocpc_media::Snapshot;

pub use self::device::Device;
use self::device::Medium;
use self::item::Item;
use crate::setup::Wants;
use crate::storage::Storage;

/// What becomes of writes to discs and tapes.
#[derive(Clone, Copy, Default)]
pub struct Writes {
    /// They stay in memory, and the files stay as they are.
    pub discarded: bool,
    /// An image that cannot be written in place has a copy in the data folder.
    pub copied: bool,
}

impl Writes {
    pub const DISCARDED: Self = Self {
        discarded: true,
        copied: false,
    };
}

/// Every disc and tape that has been opened, and which of them are in the machine.
pub struct OpenMedia {
    storage: Rc<dyn Storage>,
    writes: Writes,
    /// Every image is treated as one that cannot be written in place.
    pub leaves_originals_alone: bool,
    /// How often what the CPC saved has changed the files in a host folder.
    pub saves_to_folders: u64,
    items: Vec<Item>,
    /// The file that an item was opened from.
    origins: BTreeMap<usize, PathBuf>,
    sets: Vec<Set>,
    /// By `Device`.
    devices: [Occupant; 3],
    plan: Plan,
    /// The plan that the last `open` replaced, if it replaced one.
    replaced: Option<Plan>,
    /// The files of a disc that autorun could not choose among.
    catalogue: Option<Vec<String>>,
    /// The snapshot was taken with other ROMs, and the user has yet to be told.
    pub(crate) has_other_roms: bool,
    /// Steps will follow the next start, and they begin at BASIC's prompt.
    pub(crate) has_steps: bool,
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

/// Items that take turns in a device, in order.
struct Set {
    items: Vec<usize>,
    /// False for a zip, which may hold any number of games.
    is_one_game: bool,
}

/// What the next start puts in the machine.
#[derive(Default)]
struct Plan {
    /// Items, in the order given.
    media: Vec<usize>,
    programs: Vec<(String, Program)>,
    cartridge: Option<Vec<Rom>>,
    snapshot: Option<Box<Snapshot>>,
    state: Option<(String, Box<State>)>,
    /// The name and hash of the first snapshot or program, and of the cartridge.
    program_file: Option<(String, String)>,
    cartridge_file: Option<(String, String)>,
    /// The game's sides, as they were when last fingerprinted.
    watched: Vec<(usize, Medium)>,
}

impl OpenMedia {
    pub(crate) fn new(storage: Rc<dyn Storage>, writes: Writes) -> Self {
        Self {
            storage,
            writes,
            leaves_originals_alone: false,
            saves_to_folders: 0,
            items: Vec::new(),
            origins: BTreeMap::new(),
            sets: Vec::new(),
            devices: Default::default(),
            plan: Plan::default(),
            replaced: None,
            catalogue: None,
            has_other_roms: false,
            has_steps: false,
            frames: 0,
            notices: Vec::new(),
        }
    }

    /// Makes these the files that `wants` and `start` are about. A saved state among them is
    /// returned instead, since it needs no starting.
    pub(crate) fn open(&mut self, paths: &[PathBuf]) -> Result<Option<(String, Box<State>)>> {
        let mut plan = Plan::default();
        paths
            .iter()
            .try_for_each(|path| self.add(path, &mut plan))?;
        let state = plan.state.take();
        let replaces = state.is_none() || paths.len() > 1;
        self.replaced = replaces.then(|| std::mem::replace(&mut self.plan, plan));
        Ok(state)
    }

    /// Goes back to the files from before the last `open`, whose machine could not be built.
    pub(crate) fn undo_open(&mut self) {
        if let Some(plan) = self.replaced.take() {
            self.plan = plan;
        }
    }

    /// Whether the last `open` brought anything but a saved state.
    pub(crate) fn has_opened_files(&self) -> bool {
        let has_file = self.plan.program_file.is_some() || self.plan.cartridge.is_some();
        self.replaced.is_some() && (has_file || !self.plan.media.is_empty())
    }

    pub fn wants(&self) -> Wants {
        let (media, programs) = (&self.plan.media, &self.plan.programs);
        let disc_interface = media.iter().any(|&item| self.items[item].medium.is_disc());
        let cartridge = self.plan.cartridge.clone();
        match self.snapshot() {
            // A 464 may have had its disc interface fitted, and comes to no harm from one.
            Some(saved) => Wants {
                model: Some(snapshot::model(saved)),
                crtc: snapshot::crtc_type(saved),
                ram_kb: Some(snapshot::ram_kb(saved)),
                disc_interface: true,
                big_format: None,
                roms: saved.roms(),
                cartridge,
                built_in: ayocpc_driver::firmware::built_in_behind(
                    &saved.ram,
                    snapshot::model(saved),
                ),
            },
            None => {
                let only_tapes = !media.is_empty() && !disc_interface && programs.is_empty();
                Wants {
                    model: match (&cartridge, only_tapes) {
                        (Some(_), true) => Some(Model::Cpc464Plus),
                        (Some(_), false) => Some(Model::Cpc6128Plus),
                        (None, _) => only_tapes.then_some(Model::Cpc464),
                    },
                    cartridge,
                    disc_interface,
                    big_format: media
                        .iter()
                        .find_map(|&item| self.items[item].medium.big_format()),
                    ..Wants::default()
                }
            }
        }
    }

    /// Gives a start to each program that has none, from the address of its first byte.
    pub(crate) fn choose_entries(&mut self, entry_from: impl Fn(u16) -> u16) {
        for (_, program) in &mut self.plan.programs {
            if let Program::Linked { pieces, entry } = program {
                *entry = entry.or(pieces.first().map(|&(lowest, _)| entry_from(lowest)));
            }
        }
    }

    pub(crate) fn has_cartridge(&self) -> bool {
        self.plan.cartridge.is_some()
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
