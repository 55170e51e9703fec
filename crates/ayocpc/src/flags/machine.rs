//! The flags that choose a machine.

use std::path::PathBuf;

use ayocpc_cpc::{AddOn, CrtcType, Model};
use ayocpc_driver::Layout;
use ayocpc_session::roms::Firmware;
use ayocpc_session::{MachineChoice, notation};
use clap::builder::{PossibleValuesParser, TypedValueParser};

#[derive(clap::Args)]
pub struct MachineOptions {
    /// Default 6128, unless a FILE calls for another
    #[arg(long, value_name = "464|664|6128|464plus|6128plus|gx4000")]
    model: Option<Model>,
    /// CRTC type, default 0
    #[arg(long, value_name = "0..4", value_parser = notation::crtc_type)]
    crtc: Option<CrtcType>,
    /// `auto`, the default, takes Amstrad's ROMs where they are found, else the built-in ones
    #[arg(long, value_name = "auto|amstrad|builtin", hide_possible_values = true)]
    #[arg(value_parser = PossibleValuesParser::new(["auto", "amstrad", "builtin"]).try_map(|name| name.parse::<Firmware>()))]
    firmware: Option<Firmware>,
    /// The national model: English (the default), French, Spanish or Danish
    #[arg(long, value_name = "uk|fr|es|dk")]
    keyboard: Option<Layout>,
    /// RAM in kilobytes: a multiple of 64, up to 4160, which is a 4 MB expansion
    #[arg(long, value_name = "KB", value_parser = kilobytes)]
    ram: Option<u16>,
    /// Plug in amx-mouse, digiblaster, playcity or tape-inverter; may be repeated
    #[arg(long = "add-on", value_name = "NAME", value_delimiter = ',')]
    add_ons: Vec<AddOn>,
    /// Put a 16K ROM in an upper slot (0 to 255), or in place of the OS (`lower`, which also takes 32K of OS and BASIC)
    #[arg(long = "rom", value_name = "SLOT=FILE", value_parser = expansion_rom)]
    roms: Vec<(Option<u8>, PathBuf)>,
}

impl MachineOptions {
    pub fn choice(&self) -> MachineChoice {
        MachineChoice {
            model: self.model,
            crtc: self.crtc,
            firmware: self.firmware,
            keyboard: self.keyboard,
            ram_kb: self.ram,
            add_ons: (!self.add_ons.is_empty()).then(|| self.add_ons.iter().copied().collect()),
            roms: self.roms.clone(),
            ..MachineChoice::default()
        }
    }
}

fn kilobytes(text: &str) -> Result<u16, &'static str> {
    (text.trim_end_matches(['K', 'k']).parse()).map_err(|_| "expected kilobytes, such as 576")
}

fn expansion_rom(text: &str) -> Result<(Option<u8>, PathBuf), &'static str> {
    const USAGE: &str = "expected SLOT=FILE, where SLOT is 0 to 255 or `lower`";
    let (slot, path) = text.split_once('=').ok_or(USAGE)?;
    let slot = match slot {
        "lower" => None,
        number => Some(number.parse().map_err(|_| USAGE)?),
    };
    Ok((slot, path.into()))
}
