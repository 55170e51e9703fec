//! The `--csl` step.

use std::path::Path;

use ayocpc_cpc::Micros;

use crate::session::Session;

pub struct Playback;

pub fn attempt(_: &Path, _: &mut Session, _timeout: f64) -> anyhow::Result<Option<Micros>> {
    anyhow::bail!("CSL scripts cannot be run yet")
}
