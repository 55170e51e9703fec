//! What a file holds, read within the limits for its kind.

use std::io::{BufReader, Read};
use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};
use ayocpc_basic::{Dialect, Listing, is_text};
use ayocpc_cpc::State;
use ayocpc_driver::autorun::Program;
use ayocpc_media::amsdos::{Header, Kind};
use ayocpc_media::{Cartridge, Disc, FileKind, Snapshot, Tape};

use super::intel_hex;
use crate::state_file;
use crate::text::{has_extension, plain};

const UNRECOGNISED: &str = FileKind::UNRECOGNISED;
const KINDS_TAKEN: &str = "ayocpc opens DSK, CDT, TZX, CSW, WAV, CPR, SNA, M3U, zip and gzip files, \
    its own states, AMSDOS files, folders, and BASIC with line numbers";
const SIGNATURE_BYTES: u64 = 64;

/// What a file turned out to hold.
pub enum Content {
    Disc(Disc),
    Tape(Tape),
    Cartridge(Cartridge),
    Snapshot(Box<Snapshot>),
    State(Box<State>),
    Program(Program),
    Zip(Vec<Member>),
}

pub struct Opened {
    pub kind: FileKind,
    pub content: Content,
    /// The file, unless it is a WAV or a zip, which are too large to hold.
    pub bytes: Vec<u8>,
    /// What had to be left out.
    pub notices: Vec<String>,
}

impl Opened {
    pub fn new(kind: FileKind, content: Content, bytes: Vec<u8>) -> Self {
        Self {
            kind,
            content,
            bytes,
            notices: Vec::new(),
        }
    }
}

/// A usable file in a zip.
pub struct Member {
    /// Without its folders, and safe to print.
    pub name: String,
    pub opened: Opened,
}

pub fn read_signature(source: &mut impl Read) -> Result<Vec<u8>> {
    let mut start = Vec::new();
    source
        .take(SIGNATURE_BYTES)
        .read_to_end(&mut start)
        .map_err(plain)?;
    Ok(start)
}

/// All of a file's bytes, unless there are more than its kind allows.
pub fn read_bytes(kind: FileKind, source: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source
        .take(kind.limit() + 1)
        .read_to_end(&mut bytes)
        .map_err(plain)?;
    kind.check_size(bytes.len() as u64)?;
    Ok(bytes)
}

/// Reads anything but a zip. `size` is 0 if it is not known.
pub fn read(kind: FileKind, name: &str, source: impl Read, size: u64) -> Result<Opened> {
    if kind == FileKind::Wav {
        let tape = Tape::from_wav(BufReader::with_capacity(1 << 16, source), size)?;
        return Ok(Opened::new(kind, Content::Tape(tape), Vec::new()));
    }
    let bytes = read_bytes(kind, source)?;
    let content = match kind {
        FileKind::Dsk | FileKind::Hfe | FileKind::Ipf => Content::Disc(Disc::from_image(&bytes)?),
        FileKind::Cdt | FileKind::Csw | FileKind::Wav => Content::Tape(Tape::from_bytes(&bytes)?),
        FileKind::Sna => Content::Snapshot(Box::new(Snapshot::from_sna(&bytes)?)),
        FileKind::State => Content::State(Box::new(state_file::decode(&bytes)?)),
        FileKind::Zip | FileKind::Gzip => bail!("an archive inside another is not opened"),
        FileKind::Cpr => Content::Cartridge(Cartridge::from_cpr(&bytes)?),
        FileKind::Loose => match raw_cartridge(name, &bytes) {
            Some(cartridge) => Content::Cartridge(cartridge),
            None => Content::Program(program(&bytes)?),
        },
    };
    let mut opened = Opened::new(kind, content, bytes);
    if let Content::Cartridge(cartridge) = &opened.content {
        opened.notices.clone_from(&cartridge.faults);
        let is_raw = kind == FileKind::Loose;
        (opened.notices).extend(is_raw.then(|| "taken for a cartridge, by its size".into()));
    }
    Ok(opened)
}

/// Nothing in a raw cartridge gives it away, so it must be named as one, and be no program.
pub fn raw_cartridge(name: &str, file: &[u8]) -> Option<Cartridge> {
    let is_named = has_extension(Path::new(name), &["cpr", "bin"]);
    let is_program = || Header::split(file).is_some() || is_text(file);
    Cartridge::from_raw(file).filter(|_| is_named && !is_program())
}

/// A program from an AMSDOS file, a listing, or tokens without a header.
pub fn program(file: &[u8]) -> Result<Program> {
    ensure!(!file.is_empty(), "the file is empty");
    if let Some((header, contents)) = Header::split(file) {
        let claimed = Header::claimed_length(file).unwrap_or(0);
        ensure!(
            contents.len() >= claimed,
            "the file is cut short: it has {} of its {claimed} bytes",
            contents.len()
        );
        return match header.kind() {
            Kind::Basic if header.is_protected() => {
                Ok(Program::Tokens(ayocpc_basic::unprotect(contents)))
            }
            _ => program_with_header(header, contents),
        };
    }
    if intel_hex::is_intel_hex(file) {
        return intel_hex::read(file);
    } else if is_text(file) {
        return match Listing::from_text(file) {
            Err(ayocpc_basic::Error::NoLines) => {
                bail!("{UNRECOGNISED}: it is text, but no listing; {KINDS_TAKEN}")
            }
            listing => Ok(Program::Listing(listing?)),
        };
    }
    match Listing::from_tokens(file, Dialect::V1_1) {
        Ok(listing) if listing.lines().next().is_some() => Ok(Program::Tokens(file.to_vec())),
        _ if file.len().is_multiple_of(0x4000) && file.len() <= 0x8000 => Err(anyhow!(
            "{UNRECOGNISED}; if it is a ROM, use --rom SLOT=FILE"
        )),
        _ => Err(anyhow!("{UNRECOGNISED}; {KINDS_TAKEN}")),
    }
}

/// A program from contents that are not scrambled.
pub fn program_with_header(header: Header, contents: &[u8]) -> Result<Program> {
    Ok(match header.kind() {
        Kind::Basic => Program::Tokens(contents.to_vec()),
        Kind::Text => Program::Listing(Listing::from_text(contents)?),
        _ => Program::Binary(header, contents.to_vec()),
    })
}
