//! Downloading Amstrad's ROMs from pinned places.

use std::env;
use std::io::Read;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use ayocpc_host::HostFiles;
use ayocpc_roms::AmstradRom;
use ayocpc_session::roms::library::{Library, MAX_FILE};
use ayocpc_session::roms::sources::{NOTICE, places};
use ureq::Proxy;
use ureq::http::Uri;

use crate::terminal;

/// What a download has to tell as it goes.
#[cfg_attr(
    not(feature = "desktop"),
    expect(dead_code, reason = "only a window shows progress")
)]
pub enum Report {
    /// So many ROMs have been checked so far, and so many bytes more have just come.
    Progress { found: usize, more_bytes: usize },
    /// Whole lines.
    Text(String),
}

/// A failure ends the download, with nothing installed.
type Listener<'a> = &'a mut dyn FnMut(Report) -> Result<()>;

pub fn run(server: &str) -> Result<()> {
    terminal::print(&format!("{NOTICE}\n"))?;
    fetch(server, &mut |report| match report {
        Report::Text(text) => terminal::print(&text),
        Report::Progress { .. } => Ok(()),
    })
}

/// Installs whichever ROMs come, and fails unless all the English ones do.
pub fn fetch(server: &str, tell: Listener) -> Result<()> {
    // This fails only if a provider is already in place.
    #[allow(deprecated, reason = "the files are public, and checked by hash")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let config = ureq::Agent::config_builder().timeout_global(Some(Duration::from_secs(20)));
    let proxy = proxy_for(server)?;
    let route = proxy.as_ref().map_or(String::new(), |proxy| {
        format!(" through the proxy {}:{}", proxy.host(), proxy.port())
    });
    let agent = config.proxy(proxy).build().new_agent();

    let mut library = Library::default();
    let mut failure = None;
    for rom in AmstradRom::all() {
        let mut causes = Vec::new();
        for place in places(rom) {
            let url = format!("{}/{place}", server.trim_end_matches('/'));
            if library.get(rom).is_none()
                && let Err(error) = download(&agent, &url, &mut library, tell)
            {
                let file = url.rsplit('/').next().unwrap_or_default();
                causes.push(format!("{file}: {error}"));
            }
        }
        let causes = causes.join("; ");
        if library.get(rom).is_none() && AmstradRom::ENGLISH.contains(&rom) {
            failure.get_or_insert(format!("{server}{route}: {causes}"));
        } else if library.get(rom).is_none() {
            tell(Report::Text(format!(
                "{} is left out: {causes}\n",
                rom.name()
            )))?;
        }
        tell(progress(&library, 0))?;
        // With nothing from either place, the rest would only fail as slowly.
        if library.is_empty() {
            break;
        }
    }
    if !library.is_empty() {
        tell(Report::Text(library.install(&HostFiles::USUAL)?))?;
    }
    let failure = failure.unwrap_or_else(|| format!("{server}: some of the ROMs are not there"));
    ensure!(library.is_complete(), failure);
    Ok(())
}

/// Left to itself, ureq prefers `ALL_PROXY` to the others, and passes over one that it cannot read.
fn proxy_for(server: &str) -> Result<Option<Proxy>> {
    let address: Uri = server.parse().with_context(|| server.to_owned())?;
    if Proxy::try_from_env().is_some_and(|proxy| proxy.is_no_proxy(&address)) {
        return Ok(None);
    }
    let schemes = [
        address.scheme_str().unwrap_or("https"),
        "https",
        "all",
        "http",
    ];
    let names = schemes.map(|scheme| format!("{scheme}_proxy"));
    for name in names
        .into_iter()
        .flat_map(|name| [name.to_uppercase(), name])
    {
        if let Some(value) = env::var(&name).ok().filter(|value| !value.is_empty()) {
            return Proxy::new(&value).map(Some).context(name);
        }
    }
    Ok(None)
}

fn progress(library: &Library, more_bytes: usize) -> Report {
    let found = AmstradRom::all().filter(|&rom| library.get(rom).is_some());
    let found = found.count();
    Report::Progress { found, more_bytes }
}

fn download(agent: &ureq::Agent, url: &str, library: &mut Library, tell: Listener) -> Result<()> {
    let mut response = agent.get(url).call()?;
    let body = response.body_mut().with_config().limit(MAX_FILE as u64);
    let (mut body, mut file) = (body.reader(), Vec::new());
    loop {
        let more = body.by_ref().take(1024).read_to_end(&mut file);
        let came = file.len();
        match more.map_err(|cause| anyhow!("it was cut short after {came} bytes ({cause})"))? {
            0 => break,
            more => tell(progress(library, more))?,
        }
    }
    ensure!(library.add(&file, url) > 0, "the hash is wrong");
    Ok(())
}
