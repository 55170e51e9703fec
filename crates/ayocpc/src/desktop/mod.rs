//! The window and the sound device.

use crate::launch::Launch;

#[derive(clap::Args, Clone, Default)]
#[group(id = "desktop")]
pub struct Options {}

pub fn run(_launch: Launch) -> anyhow::Result<()> {
    anyhow::bail!("there is no window yet; add --headless")
}
