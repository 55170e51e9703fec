//! Recognising a file by its content, and reading it within limits.

use std::fs::File;
use std::io::{BufReader, Cursor, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use ayocpc_basic::{Dialect, Listing};
use ayocpc_driver::autorun::Program;
use ayocpc_media::amsdos::{Header, Kind};
use ayocpc_media::{Disc, Snapshot, Tape};

use super::archive::{self, Member};
use super::{plain, shown};

pub const MEGABYTE: u64 = 1 << 20;
const SIGNATURE_BYTES: u64 = 64;

/// What a file turned out to hold.
pub enum Content {
    Disc(Disc),
    Tape(Tape),
    Snapshot(Box<Snapshot>),
    Program(Program),
    Zip(Vec<Member>),
}

pub struct Opened {
    pub format: Format,
    pub content: Content,
    /// The file, unless it is a WAV or a zip, which are too large to hold.
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Dsk,
    Cdt,
    Csw,
    Wav,
    Sna,
    Zip,
    /// Anything without a signature: text, BASIC or an AMSDOS file.
    Loose,
}

impl Format {
    /// Formats that are known but not emulated are errors.
    pub fn of(start: &[u8]) -> Result<Self> {
        let has = |at: usize, signature: &[u8]| {
            let found = start.get(at..at + signature.len());
            found.is_some_and(|found| found.eq_ignore_ascii_case(signature))
        };
        let convert = "which ayocpc does not read; convert it to DSK";
        Ok(match () {
            _ if has(0, b"MV - CPC") || has(0, b"EXTENDED CPC") => Self::Dsk,
            // Only so much of the signature is dependable, and a listing's title could start so too.
            _ if has(0, b"EXTENDED") && start.iter().any(|&byte| byte < b'\t') => Self::Dsk,
            _ if has(0, b"ZXTape!\x1A") => Self::Cdt,
            _ if has(0, b"Compressed Square Wave\x1A") => Self::Csw,
            _ if has(0, b"RIFF") && has(8, b"WAVE") => Self::Wav,
            _ if has(0, b"MV - SNA") => Self::Sna,
            _ if has(0, b"PK\x03\x04") || has(0, b"PK\x05\x06") => Self::Zip,
            _ if has(0, b"RIFF") && has(8, b"AMS!") => {
                bail!("this is a cartridge for a CPC Plus or GX4000, which ayocpc does not emulate")
            }
            _ if has(0, b"CAPS\0") => bail!("this is an IPF disc image, {convert}"),
            _ if has(0, b"HXCPICFE") || has(0, b"HXCHFEV3") => {
                bail!("this is an HFE disc image, {convert}")
            }
            _ if has(0, b"7z\xBC\xAF") || has(0, b"Rar!\x1A") || has(0, b"\x1F\x8B\x08") => {
                bail!("this is a 7z, RAR or gzip archive; unpack it first, or make it a zip")
            }
            _ => Self::Loose,
        })
    }

    pub fn limit(self) -> u64 {
        MEGABYTE
            * match self {
                Self::Dsk | Self::Sna => 16,
                Self::Cdt | Self::Csw => 32,
                Self::Wav | Self::Zip => 4096,
                Self::Loose => 1,
            }
    }

    pub fn check_size(self, size: u64) -> Result<()> {
        let noun = match self {
            Self::Dsk => "a disc image",
            Self::Cdt | Self::Csw => "a tape image",
            Self::Wav => "a WAV file",
            Self::Sna => "a snapshot",
            Self::Zip => "a zip",
            Self::Loose if size > self.limit() => {
                bail!("{UNRECOGNISED}, and too large for a listing (1 MB)")
            }
            Self::Loose => return Ok(()),
        };
        ensure!(
            size <= self.limit(),
            "the file is over {} MB, the limit for {noun}",
            self.limit() / MEGABYTE
        );
        Ok(())
    }
}

const UNRECOGNISED: &str = "not a CPC disc, tape, snapshot or program";

/// Opens a file. Errors start with its name.
pub fn open(path: &Path) -> Result<Opened> {
    let open = || {
        let mut file = File::open(path).map_err(plain)?;
        let metadata = file.metadata()?;
        ensure!(!metadata.is_dir(), "this is a folder, not a file");
        let start = read_signature(&mut file)?;
        let format = Format::of(&start)?;
        format.check_size(metadata.len())?;
        if format == Format::Zip {
            let content = Content::Zip(archive::read(file)?);
            return Ok(Opened {
                format,
                content,
                bytes: Vec::new(),
            });
        }
        read(format, Cursor::new(start).chain(file), metadata.len())
    };
    open().with_context(|| shown(path))
}

pub fn read_signature(source: &mut impl Read) -> Result<Vec<u8>> {
    let mut start = Vec::new();
    source
        .take(SIGNATURE_BYTES)
        .read_to_end(&mut start)
        .map_err(plain)?;
    Ok(start)
}

/// All of a file's bytes, unless there are more than its format allows.
pub fn read_bytes(format: Format, source: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source
        .take(format.limit() + 1)
        .read_to_end(&mut bytes)
        .map_err(plain)?;
    format.check_size(bytes.len() as u64)?;
    Ok(bytes)
}

/// Reads anything but a zip. `size` is 0 if it is not known.
pub fn read(format: Format, source: impl Read, size: u64) -> Result<Opened> {
    if format == Format::Wav {
        let content = Content::Tape(Tape::from_wav(
            BufReader::with_capacity(1 << 16, source),
            size,
        )?);
        return Ok(Opened {
            format,
            content,
            bytes: Vec::new(),
        });
    }
    let bytes = read_bytes(format, source)?;
    let content = match format {
        Format::Dsk => Content::Disc(Disc::from_dsk(&bytes)?),
        Format::Cdt | Format::Csw | Format::Wav => Content::Tape(Tape::from_bytes(&bytes)?),
        Format::Sna => Content::Snapshot(Box::new(Snapshot::from_sna(&bytes)?)),
        Format::Zip => bail!("a zip inside a zip is not opened"),
        Format::Loose => Content::Program(program(&bytes)?),
    };
    Ok(Opened {
        format,
        content,
        bytes,
    })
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
    if is_text(file) {
        return match Listing::from_text(file) {
            Err(ayocpc_basic::Error::NoLines) => {
                bail!("{UNRECOGNISED}: no line of it starts with a line number")
            }
            listing => Ok(Program::Listing(listing?)),
        };
    }
    match Listing::from_tokens(file, Dialect::V1_1) {
        Ok(listing) if listing.lines().next().is_some() => Ok(Program::Tokens(file.to_vec())),
        _ if file.len().is_multiple_of(0x4000) && file.len() <= 0x8000 => Err(anyhow!(
            "{UNRECOGNISED}; if it is a ROM, use --rom SLOT=FILE"
        )),
        _ => Err(anyhow!(UNRECOGNISED)),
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

/// Tells text from tokens and machine code, in which zeros are common.
pub fn is_text(file: &[u8]) -> bool {
    let start = &file[..file.len().min(8)];
    let zeros = start.iter().map(|&byte| byte == 0);
    let is_utf_16 = matches!(file, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..])
        || zeros.clone().eq([false, true].repeat(4))
        || zeros.eq([true, false].repeat(4));
    // A stray zero further on is the listing's fault, and is reported with its line.
    let starts_a_line = matches!(start, [b'0'..=b'9', ..]) && !start.contains(&0);
    let text = file.split(|&byte| byte == 0x1A).next().unwrap_or_default();
    let mut from_first_zero = text.iter().skip_while(|&&byte| byte != 0);
    let has_only_padding_zeros =
        matches!(text, [1..=255, ..]) && from_first_zero.all(|&byte| byte == 0);
    is_utf_16 || starts_a_line || has_only_padding_zeros
}
