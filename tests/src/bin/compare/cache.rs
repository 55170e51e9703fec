//! Keeping results under Amstrad's firmware from one run to the next.

use std::fs;
use std::io::{Read, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub struct Cache(pub PathBuf);

impl Cache {
    /// The bytes stored under `key`; if there are none that can be read, those that `make` gives.
    pub fn bytes(&self, key: u64, make: impl FnOnce() -> Result<Vec<u8>>) -> Result<Vec<u8>> {
        let path = self.0.join(format!("{key:016x}.gz"));
        let mut bytes = Vec::new();
        let stored = fs::read(&path);
        if (stored.and_then(|file| GzDecoder::new(&file[..]).read_to_end(&mut bytes))).is_ok() {
            return Ok(bytes);
        }
        let bytes = make()?;
        let mut file = GzEncoder::new(Vec::new(), Compression::fast());
        file.write_all(&bytes)?;
        fs::write(&path, file.finish()?)
            .with_context(|| format!("cannot write {}", path.display()))?;
        Ok(bytes)
    }

    pub fn value<T: Serialize + DeserializeOwned>(
        &self,
        key: u64,
        make: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let bytes = self.bytes(key, || Ok(serde_json::to_vec(&make()?)?))?;
        serde_json::from_slice(&bytes)
            .with_context(|| format!("{} is out of date: delete it", self.0.display()))
    }
}
