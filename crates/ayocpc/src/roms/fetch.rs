//! Downloading Amstrad's ROMs from pinned places.

use std::time::Duration;

use anyhow::{Result, ensure};
use ayocpc_host::HostFiles;
use ayocpc_roms::AmstradRom;
use ayocpc_session::roms::library::{Library, MAX_FILE};
use ayocpc_session::roms::sources::{NOTICE, places};

use crate::terminal;

pub fn run(server: &str) -> Result<()> {
    terminal::print(&format!("{NOTICE}\n"))?;
    // This fails only if a provider is already in place.
    #[allow(deprecated, reason = "the files are public, and checked by hash")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let config = ureq::Agent::config_builder().timeout_global(Some(Duration::from_secs(20)));
    let agent = config.build().new_agent();

    let mut library = Library::default();
    let mut failure = None;
    for rom in AmstradRom::all() {
        for place in places(rom) {
            if library.get(rom).is_none() {
                let url = format!("{}/{place}", server.trim_end_matches('/'));
                if let Err(error) = download(&agent, &url, &mut library) {
                    match AmstradRom::ENGLISH.contains(&rom) {
                        true => failure = Some(format!("{url}: {error}")),
                        false => {
                            terminal::print(&format!("{} is left out: {error}\n", rom.name()))?
                        }
                    }
                }
            }
        }
        // With nothing from either place, the rest would only fail as slowly.
        if library.is_empty() {
            break;
        }
    }
    if !library.is_empty() {
        terminal::print(&library.install(&HostFiles::USUAL)?)?;
    }
    let failure = failure.unwrap_or_else(|| format!("{server}: some of the ROMs are not there"));
    ensure!(library.is_complete(), failure);
    Ok(())
}

fn download(agent: &ureq::Agent, url: &str, library: &mut Library) -> Result<()> {
    let mut response = agent.get(url).call()?;
    let body = response.body_mut().with_config().limit(MAX_FILE as u64);
    ensure!(
        library.add(&body.read_to_vec()?, url) > 0,
        "the hash is wrong"
    );
    Ok(())
}
