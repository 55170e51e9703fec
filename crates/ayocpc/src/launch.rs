//! What the command line says to run, and on which machine.

use std::path::PathBuf;

use anyhow::Result;
use ayocpc_cpc::{Config, CrtcType, Machine, Model};
use clap::Args;

use crate::roms::{self, Firmware};
use crate::shelf::{self, Wants};
use crate::steps::Steps;
use crate::{caprice, debugging, extras, recorders, spelling};

#[derive(Args, Clone)]
pub struct Launch {
    #[command(flatten)]
    pub shelf: shelf::Options,
    /// No window, sound device or host input; unthrottled; ends after the last step
    #[arg(long)]
    pub headless: bool,
    /// Limit for each --until, in emulated seconds
    #[arg(long, value_name = "S", default_value = "120", value_parser = spelling::seconds)]
    pub timeout: f64,
    #[command(flatten, next_help_heading = "Machine")]
    pub machine: MachineOptions,
    #[command(flatten, next_help_heading = "Recording")]
    pub recorders: recorders::Options,
    #[command(flatten)]
    pub extras: extras::Options,
    #[cfg(feature = "desktop")]
    #[command(flatten, next_help_heading = "Window")]
    pub desktop: crate::desktop::Options,
    #[command(flatten, next_help_heading = "Developing")]
    pub debugging: debugging::Options,
    #[command(flatten, next_help_heading = "Developing")]
    pub caprice: caprice::Options,
    #[command(flatten)]
    pub steps: Steps,
}

/// `None` leaves the choice to the files, and then to the default.
#[derive(Args, Clone, Default)]
pub struct MachineOptions {
    /// Default 6128, unless a FILE calls for another
    #[arg(long, value_name = "464|664|6128")]
    pub model: Option<Model>,
    /// CRTC type, default 0
    #[arg(long, value_name = "0..4", value_parser = crtc_type)]
    pub crtc: Option<CrtcType>,
    /// `auto`, the default, takes Amstrad's ROMs where they are found, else the built-in ones
    #[arg(long, value_name = "auto|amstrad|builtin", hide_possible_values = true)]
    pub firmware: Option<Firmware>,
    /// RAM in kilobytes: a multiple of 64, up to 576
    #[arg(long, value_name = "KB", value_parser = kilobytes)]
    pub ram: Option<u16>,
    /// Put a 16K ROM in an upper slot (0 to 255), or in place of the OS (`lower`)
    #[arg(long = "rom", value_name = "SLOT=FILE", value_parser = expansion_rom)]
    pub roms: Vec<ExpansionRom>,
}

#[derive(Clone)]
pub struct ExpansionRom {
    /// `None` for the lower ROM.
    slot: Option<u8>,
    path: PathBuf,
}

impl MachineOptions {
    pub fn build(&self, wants: &Wants) -> Result<Machine> {
        let model = self.model.or(wants.model).unwrap_or_default();
        let with_dos = model != Model::Cpc464 || wants.disc_interface;
        let mut roms = roms::choose(self.firmware.unwrap_or_default(), model, with_dos)?;
        for expansion in &self.roms {
            let rom = roms::read(&expansion.path)?;
            match expansion.slot {
                Some(slot) => _ = roms.upper.insert(slot, rom),
                None => roms.lower = rom,
            }
        }
        let wanted_ram = wants.ram_kb.unwrap_or(0).max(model.ram_kb());
        Ok(Machine::new(Config {
            model,
            crtc: self.crtc.or(wants.crtc).unwrap_or_default(),
            ram_kb: self.ram.unwrap_or(wanted_ram),
            roms,
        })?)
    }
}

pub fn crtc_type(text: &str) -> Result<CrtcType, &'static str> {
    let crtc = text.parse::<u8>().ok().and_then(|n| n.try_into().ok());
    crtc.ok_or("the CRTC types are 0 to 4")
}

fn kilobytes(text: &str) -> Result<u16, &'static str> {
    (text.trim_end_matches(['K', 'k']).parse()).map_err(|_| "expected kilobytes, such as 576")
}

fn expansion_rom(text: &str) -> Result<ExpansionRom, &'static str> {
    const USAGE: &str = "expected SLOT=FILE, where SLOT is 0 to 255 or `lower`";
    let (slot, path) = text.split_once('=').ok_or(USAGE)?;
    let slot = match slot {
        "lower" => None,
        number => Some(number.parse().map_err(|_| USAGE)?),
    };
    let path = path.into();
    Ok(ExpansionRom { slot, path })
}
