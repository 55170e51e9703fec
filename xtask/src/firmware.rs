//! Building the firmware images.

use anyhow::Result;

use crate::images::Images;

pub fn build(_images: &mut Images) -> Result<()> {
    Ok(())
}
