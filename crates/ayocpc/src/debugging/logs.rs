//! The files of `--trace` and `--profile`.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use ayocpc_driver::Driver;
use ayocpc_driver::debug::{Observers, Profile, Trace};
use ayocpc_driver::symbols::Symbols;

use super::Options;
use crate::host;

#[derive(Default)]
pub struct Logs {
    trace: Option<(PathBuf, File)>,
    profile: Option<PathBuf>,
}

impl Logs {
    pub fn start(options: &Options, symbols: &Symbols, driver: &mut Driver) -> Result<Self> {
        let addresses = match &options.trace_range {
            Some(text) => super::range(text, |text| symbols.resolve(text)),
            None => Ok(0..=u16::MAX),
        };
        let addresses = addresses.map_err(|cause| anyhow!("--trace-range: {cause}"))?;
        let mut logs = Self::default();
        if let Some(path) = &options.trace {
            let file = File::create(path).with_context(|| host::cannot_write(path))?;
            logs.trace = Some((path.clone(), file));
        }
        if let Some(path) = &options.profile {
            // Better to find out now than after the run.
            host::write(path, b"")?;
            logs.profile = Some(path.clone());
        }
        if logs.trace.is_some() || logs.profile.is_some() {
            let text = String::new();
            driver.observers = Some(Box::new(Observers {
                symbols: symbols.clone(),
                trace: logs.trace.is_some().then_some(Trace { addresses, text }),
                profile: logs.profile.is_some().then(Profile::default),
            }));
        }
        Ok(logs)
    }

    /// Stores the trace so far.
    pub fn record(&mut self, driver: &mut Driver) -> Result<()> {
        let trace = (driver.observers.as_mut()).and_then(|observers| observers.trace.as_mut());
        if let Some(((path, file), trace)) = self.trace.as_mut().zip(trace) {
            let text = std::mem::take(&mut trace.text);
            (file.write_all(text.as_bytes())).with_context(|| host::cannot_write(path))?;
        }
        Ok(())
    }

    pub fn finish(&mut self, driver: &mut Driver) -> Result<()> {
        self.record(driver)?;
        if let Some(path) = &self.profile
            && let Some(Observers {
                symbols,
                profile: Some(profile),
                ..
            }) = driver.observers.as_deref()
        {
            host::write(path, profile.table(symbols).as_bytes())?;
            host::write(
                &path.with_added_extension("folded"),
                profile.folded(symbols).as_bytes(),
            )?;
        }
        Ok(())
    }
}
