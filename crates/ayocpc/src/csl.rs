//! The `--csl` step.

use std::path::Path;

use crate::session::Session;

pub fn run(_script: &Path, _session: &mut Session) -> anyhow::Result<()> {
    anyhow::bail!("CSL scripts cannot be run yet")
}
