//! The libretro core, under the name that front ends look for, and the file that describes it.

use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::shell::{build_for, root};

pub fn build(target: Option<&str>, into: &Path) -> Result<()> {
    let library = build_for(target, "ayocpc-libretro")?;
    let core = into.join("ayocpc_libretro");
    let core = core.with_extension(library.extension().unwrap_or_default());
    fs::create_dir_all(into)?;
    fs::copy(&library, &core)?;

    let source = |name| fs::read_to_string(root().join("crates/libretro").join(name));
    let description = source("ayocpc_libretro.info")?
        .replace("{version}", env!("CARGO_PKG_VERSION"))
        .replace("{extensions}", &source("extensions.txt")?);
    fs::write(core.with_extension("info"), description)?;
    println!("{}", core.display());
    Ok(())
}
