//! Looking over all that a run will write, so that a slip is refused before any file is touched.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use ayocpc_cpc::Config;

use crate::overwriting::{Kind, Refused};
use crate::setup::Setup;
use crate::steps::Script;
use crate::storage::{Storage, cannot_write, folder_of};

/// `config` is the machine that fills in a case's paths.
pub fn check(storage: &dyn Storage, setup: &Setup, script: &Script, config: &Config) -> Result<()> {
    let inputs = setup.inputs().into_iter().chain(script.inputs());
    let inputs: Vec<PathBuf> = inputs.map(|path| identity(storage, &path)).collect();
    let recordings = setup.recordings.files().into_iter();
    let mut taken = HashMap::new();
    for (path, kind) in recordings.chain(script.outputs(config)) {
        // A device or a pipe takes anything, from any number of writers.
        if storage.exists(&path) && !storage.is_file(&path) {
            continue;
        }
        storage.check_output(&path, kind)?;
        let refusal = |cause| Refused(format!("{}: {cause}", cannot_write(&path)));
        let file = identity(storage, &path);
        // A run may well save the machine back to where it came from.
        let is_machine = matches!(kind, Kind::State | Kind::Snapshot | Kind::Ram);
        ensure!(
            is_machine || !inputs.contains(&file),
            refusal("this run reads it")
        );
        let is_whole_at_once = is_machine || kind == Kind::Picture;
        ensure!(
            (taken.insert(file, kind)).is_none_or(|other| other == kind && is_whole_at_once),
            refusal("two outputs cannot share a file")
        );
    }
    Ok(())
}

/// The same for each way of naming one file, even one that is yet to be made.
fn identity(storage: &dyn Storage, path: &Path) -> PathBuf {
    let folder = storage.resolve(folder_of(path));
    storage.resolve(&folder.join(path.file_name().unwrap_or_default()))
}
