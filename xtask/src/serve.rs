//! Serving the site to this machine's own browser.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response, Server};

/// Runs until it is interrupted.
pub fn folder(site: &Path, port: u16, opens_browser: bool) -> Result<()> {
    let server = Server::http(("127.0.0.1", port))
        .map_err(|cause| anyhow!("cannot serve on port {port}: {cause}; try --port"))?;
    let address = format!("http://{}/", server.server_addr());
    println!("Serving it at {address} until Ctrl+C");
    if opens_browser {
        open_in_browser(&address);
    }
    for request in server.incoming_requests() {
        let response = match file_for(site, request.url()) {
            Some((bytes, kind)) => Response::from_data(bytes)
                .with_header(Header::from_bytes("Content-Type", kind).expect("it is ASCII")),
            None => Response::from_string("Not found").with_status_code(404),
        };
        // A browser that has gone away is no fault of the server's.
        let _ = request.respond(response);
    }
    Ok(())
}

/// Only a name that the folder lists is served, so no address leads out of it.
fn file_for(site: &Path, url: &str) -> Option<(Vec<u8>, &'static str)> {
    let name = match url.split('?').next()?.strip_prefix('/')? {
        "" => "index.html",
        name => name,
    };
    let mut entries = fs::read_dir(site).ok()?.flatten();
    let path = entries.find(|entry| entry.file_name() == name)?.path();
    let kind = match path.extension()?.to_str()? {
        "html" => "text/html; charset=utf-8",
        "js" => "text/javascript",
        "css" => "text/css",
        "wasm" => "application/wasm",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        "webmanifest" => "application/manifest+json",
        "txt" | "bas" => "text/plain; charset=utf-8",
        _ => "application/octet-stream",
    };
    Some((fs::read(path).ok()?, kind))
}

/// The address has been printed, so it matters little if this fails.
fn open_in_browser(address: &str) {
    let opener = match std::env::consts::OS {
        "macos" => "open",
        "windows" => "explorer",
        _ => "xdg-open",
    };
    let _ = Command::new(opener)
        .arg(address)
        .stderr(Stdio::null())
        .spawn();
}

#[test]
fn no_address_leads_out_of_the_site() {
    let folder = tempfile::tempdir().unwrap();
    let site = folder.path().join("site");
    fs::create_dir(&site).unwrap();
    fs::write(site.join("index.html"), "page").unwrap();
    fs::write(folder.path().join("private.txt"), "").unwrap();
    assert_eq!(file_for(&site, "/?file=a.dsk").unwrap().0, b"page");
    assert!(file_for(&site, "/../private.txt").is_none());
}
