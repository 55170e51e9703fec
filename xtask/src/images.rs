//! The committed files that are built from the project's own source.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::shell::root;

/// Receives each built file, and either stores it or compares it with the stored one.
pub struct Images {
    check: bool,
    stale: Vec<String>,
}

impl Images {
    /// `path` is relative to the top of the project.
    pub fn put(&mut self, path: &str, bytes: &[u8]) -> Result<()> {
        let file = root().join(path);
        if fs::read(&file).is_ok_and(|stored| stored == bytes) {
            return Ok(());
        }
        if self.check {
            self.stale.push(path.to_owned());
            return Ok(());
        }
        println!("writing {path}");
        fs::write(&file, bytes).with_context(|| format!("cannot write {path}"))
    }
}

/// Assembles `source` with pasmo, looking for included files in `include`.
pub fn assemble(source: &Path, include: &Path, equates: &[&str]) -> Result<Vec<u8>> {
    let folder = tempfile::tempdir()?;
    let binary = folder.path().join("out.bin");
    let status = Command::new("pasmo")
        .arg("-I")
        .arg(include)
        .args(equates.iter().flat_map(|equate| ["--equ", equate]))
        .arg("--bin")
        .args([source, &binary])
        .status()
        .context("cannot run the assembler pasmo; install it with `apt install pasmo`")?;
    ensure!(status.success(), "{} does not assemble", source.display());
    Ok(fs::read(binary)?)
}

pub fn run(check: bool, builders: &[fn(&mut Images) -> Result<()>]) -> Result<()> {
    let mut images = Images {
        check,
        stale: Vec::new(),
    };
    builders.iter().try_for_each(|build| build(&mut images))?;
    let stale = images.stale.join(", ");
    ensure!(
        stale.is_empty(),
        "stale, so run `cargo xtask images`: {stale}"
    );
    Ok(())
}
