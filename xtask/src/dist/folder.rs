//! The folder in which a release is put together, and the zip that is made of it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

pub struct Folder(PathBuf);

/// Every file at or below `path`, in order, as a name that starts with `name`.
fn files(path: &Path, name: &str) -> Result<Vec<(String, PathBuf)>> {
    if !path.is_dir() {
        return Ok(vec![(name.into(), path.into())]);
    }
    let mut found = Vec::new();
    for entry in fs::read_dir(path)? {
        let entry = entry?;
        found.extend(files(
            &entry.path(),
            &format!("{name}/{}", entry.file_name().display()),
        )?);
    }
    found.sort();
    Ok(found)
}

impl Folder {
    pub fn empty(path: PathBuf) -> Result<Self> {
        if path.exists() {
            fs::remove_dir_all(&path)?;
        }
        Ok(Self(path))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    fn prepare(&self, name: &str) -> Result<PathBuf> {
        fs::create_dir_all(self.path(name).with_file_name(""))?;
        Ok(self.path(name))
    }

    pub fn add(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<()> {
        Ok(fs::write(self.prepare(name)?, bytes)?)
    }

    pub fn copy(&self, source: &Path, name: &str) -> Result<()> {
        for (name, path) in files(source, name)? {
            fs::copy(&path, self.prepare(&name)?).with_context(|| path.display().to_string())?;
        }
        Ok(())
    }

    /// Returns where it is.
    pub fn zip(&self) -> Result<PathBuf> {
        let path = self.0.with_added_extension("zip");
        let mut zip = ZipWriter::new(File::create(&path)?);
        let top = self.0.file_name().unwrap_or_default().to_string_lossy();
        for (name, file) in files(&self.0, &top)? {
            let is_program = name.ends_with("/bin/ayocpc") || name.ends_with("/MacOS/ayocpc");
            let mode = if is_program { 0o755 } else { 0o644 };
            zip.start_file(name, SimpleFileOptions::default().unix_permissions(mode))?;
            std::io::copy(&mut File::open(file)?, &mut zip)?;
        }
        zip.finish()?;
        Ok(path)
    }
}
