//! Some steps, with what they need to know of where they came from.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ayocpc_cpc::Config;
use ayocpc_driver::firmware::is_built_in;

use super::golden::Goldens;
use super::step::Step;
use crate::overwriting::Kind;

#[derive(Clone, Default)]
pub struct Script {
    pub steps: Vec<Step>,
    /// The limit for each wait that could go on for ever, in emulated seconds.
    pub timeout: f64,
    /// The folder of the case file that the steps are in, from which their paths are written.
    pub case_folder: Option<PathBuf>,
    pub goldens: Arc<Goldens>,
}

/// The model, the CRTC type and the firmware, as they are written in a file's name.
pub fn placeholders(config: &Config) -> [(&'static str, String); 3] {
    let built_in = is_built_in(&config.roms);
    let firmware = if built_in { "builtin" } else { "amstrad" };
    [
        ("{model}", config.model.to_string()),
        ("{crtc}", config.crtc.number().to_string()),
        ("{firmware}", firmware.to_owned()),
    ]
}

impl Script {
    pub fn input(&self, written: &Path) -> PathBuf {
        self.case_folder.clone().unwrap_or_default().join(written)
    }

    /// The files that its steps name to be read.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let files = self.steps.iter().filter_map(Step::input);
        files.map(|file| self.input(file)).collect()
    }

    /// The files that its steps name to be written.
    pub(crate) fn outputs(&self, config: &Config) -> Vec<(PathBuf, Kind)> {
        let files = self.steps.iter().filter_map(Step::output);
        Vec::from_iter(files.map(|(file, kind)| (self.output(file, config), kind)))
    }

    /// One case runs on many machines, so it can give each a file of its own.
    pub(super) fn output(&self, written: &Path, config: &Config) -> PathBuf {
        if self.case_folder.is_none() {
            return written.into();
        }
        let written = written.to_string_lossy().into_owned();
        let fill = |path: String, (key, value): (&str, String)| path.replace(key, &value);
        let filled = placeholders(config).into_iter().fold(written, fill);
        self.input(filled.as_ref())
    }
}
