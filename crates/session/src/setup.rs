//! What to switch on, and what to start. Flags, cases, the menu and scripts each make a [`Setup`].

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use ayocpc_cpc::{AddOn, Config, CrtcType, DISC_ROM_SLOT, Model, Rom, Roms};
use ayocpc_driver::Layout;
use ayocpc_media::Format;
use ayocpc_roms::builtin;

use crate::recorders::Recordings;
use crate::roms::{self, Firmware};
use crate::storage::Storage;

#[derive(Clone, Default)]
pub struct Setup {
    pub machine: MachineChoice,
    /// Files of any kind. An empty list means Ayo, and `None` those that were last opened.
    pub files: Option<Vec<PathBuf>>,
    /// A saved state to carry on from, which brings its own machine and media.
    pub state: Option<PathBuf>,
    pub start: Start,
    /// Machine code to put in memory at this address and run, once the machine has started.
    pub inject: Option<(PathBuf, u16)>,
    /// Symbols to add to those that are known.
    pub symbols: Vec<PathBuf>,
    /// Recordings to begin. Those that are under way carry on.
    pub recordings: Recordings,
}

impl Setup {
    /// Every file that it names to be read.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let files = self.files.iter().flatten().chain(&self.state);
        let roms = self.machine.roms.iter().map(|(_, path)| path);
        let code = self.inject.iter().map(|(path, _)| path);
        Vec::from_iter((files.chain(&self.symbols).chain(roms).chain(code)).cloned())
    }
}

#[derive(Clone, Default, PartialEq, Eq)]
pub enum Start {
    /// Whichever program stands out.
    #[default]
    Program,
    /// This file on the disc or tape, or this command.
    Named(String),
    /// Insert the media and boot, but start nothing.
    Prompt,
    /// As the power switch does: the media stay where they are, and the boot is not waited for.
    Cold,
}

impl Start {
    pub fn new(autorun: bool, named: Option<String>) -> Self {
        match autorun {
            true => named.map_or(Self::Program, Self::Named),
            false => Self::Prompt,
        }
    }
}

/// `None` leaves a choice to the files, then to `base`, and then to the default. In a window
/// what the game remembers comes before those, and then `usual`.
#[derive(Clone, Default)]
pub struct MachineChoice {
    pub model: Option<Model>,
    pub crtc: Option<CrtcType>,
    pub firmware: Option<Firmware>,
    pub keyboard: Option<Layout>,
    pub ram_kb: Option<u16>,
    pub add_ons: Option<BTreeSet<AddOn>>,
    /// Each with its upper slot, or `None` to take the place of the lower ROM.
    pub roms: Vec<(Option<u8>, PathBuf)>,
    /// A machine to alter. It keeps its ROMs and RAM unless the model or the keyboard changes.
    pub base: Option<Config>,
    /// What the settings ask for.
    pub usual: Preference,
}

/// A machine that a player would rather have.
#[derive(Clone, Default)]
pub struct Preference {
    pub ram_kb: Option<u16>,
    pub add_ons: Option<BTreeSet<AddOn>>,
    pub model: Option<Model>,
    pub crtc: Option<CrtcType>,
    pub firmware: Option<Firmware>,
    pub keyboard: Option<Layout>,
}

/// The machine that the files call for.
#[derive(Default)]
pub struct Wants {
    pub model: Option<Model>,
    pub crtc: Option<CrtcType>,
    pub ram_kb: Option<u16>,
    pub disc_interface: bool,
    /// The format of a disc that Amstrad's disc ROM cannot read.
    pub big_format: Option<Format>,
    pub cartridge: Option<Vec<Rom>>,
    /// The built-in firmware that a snapshot was taken with, which may be an earlier release's.
    pub built_in: Option<Roms>,
    /// ROMs that a snapshot brings, each with its upper slot or `None`.
    pub roms: Vec<(Option<u8>, Vec<u8>)>,
}

impl MachineChoice {
    /// With what it leaves open taken from a game's own preference, or else from the usual one.
    pub(crate) fn preferring(&self, own: Preference) -> Self {
        Self {
            model: self.model.or(own.model).or(self.usual.model),
            crtc: self.crtc.or(own.crtc).or(self.usual.crtc),
            firmware: self.firmware.or(own.firmware).or(self.usual.firmware),
            keyboard: self.keyboard.or(own.keyboard).or(self.usual.keyboard),
            ram_kb: self.ram_kb.or(own.ram_kb),
            add_ons: self.add_ons.clone().or(own.add_ons),
            ..self.clone()
        }
    }

    pub(crate) fn config(&self, wants: &Wants, storage: &dyn Storage) -> Result<Config> {
        let base = self.base.as_ref();
        let model = self.model.or(wants.model).or(base.map(|base| base.model));
        let model = model.unwrap_or_default();
        let layout_of = |config: &Config| Layout::of(&config.roms.lower);
        let layout = self.keyboard.or(base.map(layout_of)).unwrap_or_default();
        let firmware = self.firmware.unwrap_or_default();
        let with_dos = model.has_drive() || wants.disc_interface || base.is_some();
        let same = base.filter(|base| base.model == model && layout_of(base) == layout);
        let mut config = match (&wants.cartridge, same) {
            (Some(pages), _) => {
                let plus = "--model 6128plus, 464plus or gx4000";
                ensure!(model.is_plus(), "a {model} takes no cartridge; try {plus}");
                Config::new(model, Roms::of_cartridge(pages, model))
            }
            (None, Some(base)) => base.clone(),
            (None, None) => {
                let suits = firmware != Firmware::Amstrad && wants.model == Some(model);
                let roms = match wants.built_in.clone().filter(|_| suits) {
                    Some(roms) => roms,
                    None => roms::choose(storage, firmware, model, layout, with_dos)?,
                };
                Config::new(model, roms)
            }
        };
        config.plus_disc_interface |= model == Model::Cpc464Plus && same.is_none() && with_dos;
        if wants.big_format.is_some() && wants.cartridge.is_none() {
            roms::place(&mut config.roms, Some(DISC_ROM_SLOT), builtin::DOS);
        }
        for (slot, bytes) in &wants.roms {
            roms::place(&mut config.roms, *slot, bytes);
        }
        for (slot, path) in &self.roms {
            roms::fit(storage, &mut config.roms, *slot, path)?;
        }
        if !model.is_plus() {
            let base = base.filter(|base| !base.model.is_plus());
            let crtc = self.crtc.or(wants.crtc).or(base.map(|base| base.crtc));
            config.crtc = crtc.unwrap_or_default();
        }
        config.ram_kb = (self.ram_kb).unwrap_or(config.ram_kb.max(wants.ram_kb.unwrap_or(0)));
        let add_ons = self.add_ons.as_ref().or(base.map(|base| &base.add_ons));
        config.add_ons = add_ons.cloned().unwrap_or_default();
        Ok(config)
    }
}
