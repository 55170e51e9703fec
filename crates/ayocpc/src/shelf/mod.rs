//! The user's files: opening them, putting them in the machine and starting them.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use ayocpc_basic::{Dialect, Listing, PROGRAM_START};
use ayocpc_cpc::{CrtcType, Machine, Model};
use ayocpc_driver::Driver;
use ayocpc_media::{Disc, Tape};

#[derive(clap::Args, Clone, Default)]
#[group(id = "shelf")]
pub struct Options {
    /// Discs, tapes, snapshots, listings or zips, recognised by content
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Insert the media, start nothing
    #[arg(long)]
    pub no_autorun: bool,
    /// Disc and tape writes stay in memory
    #[arg(long)]
    pub discard_writes: bool,
}

#[derive(Default)]
pub struct Wants {
    pub model: Option<Model>,
    pub crtc: Option<CrtcType>,
    pub ram_kb: Option<u16>,
    pub disc_interface: bool,
}

#[derive(Default)]
pub struct Shelf {
    discs: Vec<Disc>,
    tape: Option<Tape>,
    listing: Option<Listing>,
    autorun: bool,
}

impl Shelf {
    pub fn open(options: &Options, _headless: bool) -> Result<Self> {
        let mut shelf = Self {
            autorun: !options.no_autorun,
            ..Self::default()
        };
        for path in &options.files {
            let bytes = crate::host::read(path, 1 << 26)?;
            let name = || path.display().to_string();
            if bytes.starts_with(b"MV - CPC") || bytes.starts_with(b"EXTENDED") {
                shelf.discs.push(Disc::from_dsk(&bytes).with_context(name)?);
            } else if bytes.starts_with(b"ZXTape") {
                shelf.tape = Some(Tape::from_bytes(&bytes).with_context(name)?);
            } else {
                shelf.listing = Some(Listing::from_text(&bytes).with_context(name)?);
            }
        }
        Ok(shelf)
    }

    pub fn wants(&self) -> Wants {
        Wants {
            model: self.tape.as_ref().map(|_| Model::Cpc464),
            disc_interface: !self.discs.is_empty(),
            ..Wants::default()
        }
    }

    pub fn start(&mut self, driver: &mut Driver) -> Result<()> {
        let machine = driver.machine_mut();
        for (drive, disc) in (0..2).zip(&self.discs) {
            let fdc = machine.fdc_mut().context("no disc interface")?;
            fdc.drive_mut(drive).insert(disc.clone(), false);
        }
        if let Some(tape) = self.tape.clone() {
            machine.peripherals_mut().deck_mut().insert(0, tape);
        }
        driver.boot();
        if let Some(listing) = &self.listing {
            let machine = driver.machine_mut();
            let (dialect, pointers) = match machine.config().model {
                Model::Cpc464 => (Dialect::V1_0, 0xAE83),
                _ => (Dialect::V1_1, 0xAE66),
            };
            let program = listing.tokenise(dialect)?;
            machine.poke_bytes(PROGRAM_START, &program);
            let end = PROGRAM_START + program.len() as u16;
            machine.poke_bytes(pointers, &end.to_le_bytes().repeat(4));
            if self.autorun {
                driver.queue_text("RUN\n")?;
            }
        }
        Ok(())
    }

    pub fn poll(&mut self, _machine: &mut Machine) {}

    pub fn flush(&mut self, _machine: &mut Machine) -> Result<()> {
        Ok(())
    }

    pub fn take_notices(&mut self) -> Vec<String> {
        Vec::new()
    }
}

pub fn save_snapshot(_path: &Path, _machine: &mut Machine) -> Result<()> {
    bail!("snapshots cannot be saved yet")
}
