//! Downloading Amstrad's ROMs from pinned places.

use std::time::Duration;

use anyhow::{Result, ensure};
use ayocpc_host::HostFiles;
use ayocpc_roms::AmstradRom::{self, *};
use ayocpc_session::roms::library::{Library, MAX_FILE};

use crate::terminal;

pub const GITHUB: &str = "https://raw.githubusercontent.com";
const CAPRICE32: &str = "ColinPitrat/caprice32/f56fa5e4db1489eb7ba032675bfd9ed2d3e0df88/rom";
const CLK: &str = "TomHarte/CLK/096de57445920ecf16cf066979422e34aceb843a/ROMImages/AmstradCPC";

const NOTICE: &str = "\
These ROMs are copyright Amstrad and Locomotive Software, and are no part of ayocpc.
Amstrad has allowed emulators to distribute them, and keeps the copyright.";

/// The places to try for a ROM, in order.
fn places(rom: AmstradRom) -> [String; 2] {
    let joined = match rom {
        Os464 | Basic464 => "cpc464",
        Os664 | Basic664 => "cpc664",
        Os6128 | Basic6128 => "cpc6128",
        Amsdos => "amsdos",
    };
    [
        format!("{CAPRICE32}/{joined}.rom"),
        format!("{CLK}/{}.rom", rom.name()),
    ]
}

pub fn run(server: &str) -> Result<()> {
    terminal::print(&format!("{NOTICE}\n"))?;
    // This fails only if a provider is already in place.
    #[allow(deprecated, reason = "the files are public, and checked by hash")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let config = ureq::Agent::config_builder().timeout_global(Some(Duration::from_secs(20)));
    let agent = config.build().new_agent();

    let mut library = Library::default();
    let mut failure = None;
    for rom in AmstradRom::ALL {
        for place in places(rom) {
            if library.get(rom).is_none() {
                let url = format!("{}/{place}", server.trim_end_matches('/'));
                if let Err(error) = download(&agent, &url, &mut library) {
                    failure = Some(format!("{url}: {error}"));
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
