//! A file that grows as the machine runs.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::overwriting::Kind;
use crate::storage::{Sink, Storage, cannot_write};
use crate::text::plain;

/// Whatever writes the file, and its path, while the recording is under way.
pub struct Recording<T>(Option<(T, PathBuf)>);

impl<T> Default for Recording<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Recording<T> {
    pub fn start(
        storage: &dyn Storage,
        path: &Path,
        kind: Kind,
        writer: fn(Box<dyn Sink>) -> Result<T>,
    ) -> Result<Self> {
        storage.check_output(path, kind)?;
        let writer = storage.create(path).map_err(plain).and_then(writer);
        Ok(Self(Some((
            writer.with_context(|| cannot_write(path))?,
            path.into(),
        ))))
    }

    pub fn path(&self) -> Option<&Path> {
        Some(&self.0.as_ref()?.1)
    }

    /// A recording that fails is given up, so that the failure is reported once.
    pub(super) fn add(&mut self, add: impl FnOnce(&mut T) -> Result<()>) -> Result<()> {
        let Some((writer, path)) = &mut self.0 else {
            return Ok(());
        };
        let added = add(writer).with_context(|| cannot_write(path));
        added.inspect_err(|_| self.0 = None)
    }

    pub(super) fn finish(&mut self, finish: impl FnOnce(T) -> Result<()>) -> Result<()> {
        self.0.take().map_or(Ok(()), |(writer, path)| {
            finish(writer).with_context(|| cannot_write(&path))
        })
    }
}
