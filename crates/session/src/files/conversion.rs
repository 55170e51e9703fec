//! Files passing between the host and a disc.

use std::fmt::Display;
use std::path::Path;

use anyhow::{Result, ensure};
use ayocpc_basic::{Dialect, Listing, is_text};
use ayocpc_media::amsdos::{self, Entry, Header, Kind, Name};
use ayocpc_media::{Disc, printable};

use crate::storage::Storage;
use crate::text::plain;

pub const DISC_BYTES: usize = 178 * 1024;
/// No format has more room than this.
pub const BIG_DISC_BYTES: usize = 800 * 1024;
const END_OF_TEXT: u8 = 0x1A;
/// Windows takes these for devices, whatever the folder and extension.
const DEVICE_NAMES: [&str; 6] = ["CON", "PRN", "AUX", "NUL", "COM", "LPT"];

/// How a file is kept on the host.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// Byte for byte as on the disc.
    Exact,
    /// Text on the host, and tokens on the disc.
    Listing,
    /// Lines end in LF on the host, and in CR LF on the disc.
    UnixText,
}

fn is_plain_text(bytes: &[u8]) -> bool {
    bytes
        .iter()
        .all(|&byte| byte >= b' ' || b"\t\n\r\x0C".contains(&byte))
}

/// Reads a host file, unless it is larger than a disc.
pub fn read(storage: &dyn Storage, path: &Path, disc_bytes: usize) -> Result<Vec<u8>> {
    let bytes = storage.read_start(path, disc_bytes + 1).map_err(plain)?;
    let kilobytes = disc_bytes / 1024;
    ensure!(bytes.len() <= disc_bytes, "a disc holds only {kilobytes}K");
    Ok(bytes)
}

/// The name that a host file gets on a disc.
pub fn disc_name(path: &Path) -> Name {
    Name::nearest(&path.file_name().unwrap_or_default().to_string_lossy())
}

/// Files go on a disc in this order, because programs matter most if not everything fits.
pub fn priority(name: &Name) -> u8 {
    match &*name.extension() {
        "BAS" => 0,
        "BIN" => 1,
        _ => 2,
    }
}

pub fn left_out(host_name: &str, cause: impl Display) -> String {
    format!("{host_name} is not put on the disc: {cause:#}")
}

/// A host file as the CPC needs it.
pub fn to_disc(name: &Name, bytes: &[u8], dialect: Dialect) -> Result<(Vec<u8>, Form)> {
    if Header::split(bytes).is_some() {
        return Ok((bytes.to_vec(), Form::Exact));
    }
    if name.extension() == "BAS" && is_text(bytes) {
        let program = Listing::from_text(bytes)?.tokenise(dialect)?;
        return Ok((Header::BASIC.wrap(name, &program), Form::Listing));
    }
    let has_unix_lines = bytes.contains(&b'\n') && !bytes.contains(&b'\r');
    if str::from_utf8(bytes).is_ok() && is_plain_text(bytes) && has_unix_lines {
        let lines: Vec<&[u8]> = bytes.split(|&byte| byte == b'\n').collect();
        return Ok((lines.join(&b"\r\n"[..]), Form::UnixText));
    }
    Ok((bytes.to_vec(), Form::Exact))
}

/// A file on a disc, with its header if it has one, and without the padding of its last record.
pub fn read_trimmed(disc: &Disc, entry: &Entry) -> Result<Vec<u8>> {
    let mut file = amsdos::read(disc, &entry.name)?;
    if entry.header.is_some() {
        file.truncate(Header::BYTES + entry.length);
        return Ok(file);
    }
    file.truncate(entry.length);
    let text = file
        .split(|&byte| byte == END_OF_TEXT)
        .next()
        .unwrap_or_default();
    if file.len() - text.len() <= 128 && is_plain_text(text) {
        file.truncate(text.len());
    }
    Ok(file)
}

/// A file from a disc in the form that it had on the host, as far as it still suits that.
pub fn to_host(file: &[u8], form: Form, dialect: Dialect) -> Vec<u8> {
    let listing = match (form, Header::split(file)) {
        (Form::Listing, Some((header, tokens)))
            if header.kind() == Kind::Basic && !header.is_protected() =>
        {
            Listing::from_tokens(tokens, dialect).ok()
        }
        (Form::UnixText, None) if is_plain_text(file) => {
            let kept = (0..file.len()).filter(|&index| !file[index..].starts_with(b"\r\n"));
            return kept.map(|index| file[index]).collect();
        }
        _ => None,
    };
    listing.map_or_else(|| file.to_vec(), |listing| listing.to_string().into_bytes())
}

/// A name from an image as one harmless file name: no separator, leading dot or device.
pub fn host_name(name: &str) -> String {
    let stem = name.split('.').next().unwrap_or_default();
    let stem = stem.trim_end_matches(|c| matches!(c, ' ' | '1'..='9'));
    let is_device = DEVICE_NAMES.contains(&&*stem.to_ascii_uppercase());
    let name = printable(name.as_bytes());
    let mut safe = String::new();
    for (index, character) in name.char_indices() {
        let at_an_end = index == 0 || index + 1 == name.len();
        let harmful = "/\\:*?\"<>|".contains(character) || at_an_end && ". ".contains(character);
        if harmful || index == 0 && is_device {
            safe += &format!("%{:02X}", u32::from(character));
        } else {
            safe.push(character);
        }
    }
    if safe.is_empty() { "%20".into() } else { safe }
}
