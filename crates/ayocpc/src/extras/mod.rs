//! Saved states and recordings of the picture, which work with a window or without.

use std::path::Path;

use anyhow::{Result, bail};
use ayocpc_cpc::Machine;
use ayocpc_driver::Driver;

use crate::shelf::Shelf;

#[derive(clap::Args, Clone, Default)]
#[group(id = "extras")]
pub struct Options {}

pub struct Extras;

impl Extras {
    pub fn open(_options: &Options) -> Result<Self> {
        Ok(Self)
    }

    pub fn wants_picture(&self) -> bool {
        false
    }

    /// Returns whether a state was loaded, so that there is nothing to boot.
    pub fn start(&mut self, _driver: &mut Driver, _shelf: &mut Shelf) -> Result<bool> {
        Ok(false)
    }

    pub fn end_frame(&mut self, _driver: &mut Driver) -> Result<()> {
        Ok(())
    }

    pub fn finish(&mut self, _driver: &mut Driver) -> Result<()> {
        Ok(())
    }
}

pub fn save_state(_path: &Path, _machine: &mut Machine) -> Result<()> {
    bail!("states cannot be saved yet")
}
