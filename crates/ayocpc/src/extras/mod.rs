//! Saved states and recordings of the picture, which work with a window or without.

mod animation;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ayocpc_cpc::Machine;
use ayocpc_driver::{Driver, state_file};

use crate::host;
use crate::shelf::{Shelf, store};
pub use animation::Animation;

#[derive(clap::Args, Clone, Default)]
#[group(id = "extras")]
pub struct Options {
    /// Record the picture as an animated GIF
    #[arg(long, value_name = "F")]
    gif: Option<PathBuf>,
    /// Carry on from a state saved by --save-state or in a slot, with its own model, ROMs and media
    #[arg(long, value_name = "F", help_heading = "Machine")]
    pub load_state: Option<PathBuf>,
}

pub struct Extras {
    state_to_load: Option<PathBuf>,
    pub animation: Option<Animation>,
}

impl Extras {
    pub fn open(options: &Options) -> Result<Self> {
        Ok(Self {
            state_to_load: options.load_state.clone(),
            animation: options.gif.as_deref().map(Animation::create).transpose()?,
        })
    }

    pub fn wants_picture(&self) -> bool {
        self.animation.is_some()
    }

    /// Returns whether a state was loaded, so that there is nothing to boot.
    pub fn start(&mut self, driver: &mut Driver, shelf: &mut Shelf) -> Result<bool> {
        let path = self.state_to_load.take();
        Ok(path
            .map(|path| load_state(&path, driver, shelf))
            .transpose()?
            .is_some())
    }

    /// A recording that fails is given up, so that the failure is reported once.
    pub fn end_frame(&mut self, driver: &mut Driver) -> Result<()> {
        let Some(animation) = &mut self.animation else {
            return Ok(());
        };
        animation
            .add_frame(driver.machine().pixels())
            .inspect_err(|_| self.animation = None)
    }

    pub fn finish(&mut self, driver: &mut Driver) -> Result<()> {
        let Some(mut animation) = self.animation.take() else {
            return Ok(());
        };
        if animation.is_empty() {
            animation.add_frame(driver.finish_picture())?;
        }
        animation.finish()
    }
}

/// An earlier file of that name is replaced only once the new one is whole.
pub fn save_state(path: &Path, machine: &mut Machine) -> Result<()> {
    let bytes = state_file::encode(&machine.state()).with_context(|| path.display().to_string())?;
    store::write(path, &bytes)
}

/// On failure the machine is as it was.
pub fn load_state(path: &Path, driver: &mut Driver, shelf: &mut Shelf) -> Result<()> {
    let name = || path.display().to_string();
    let state = state_file::decode(&host::read(path, state_file::MAX_BYTES)?).with_context(name)?;
    shelf.flush(driver.machine_mut())?;
    driver.restore(&state).with_context(name)?;
    shelf.restored(driver.machine_mut());
    // Nobody is holding the keys that were down when it was saved.
    driver.machine_mut().peripherals_mut().release_keys();
    Ok(())
}

/// Whether a file starts as a state does. A pipe is not looked into, since that would use it up.
pub fn is_state_file(path: &Path) -> bool {
    let mut start = [0; 16];
    let read = path.is_file()
        && File::open(path)
            .and_then(|mut file| file.read_exact(&mut start))
            .is_ok();
    read && state_file::is_state(&start)
}
