//! Recognising a file by its first bytes, whatever it is called.

use crate::Error;

const MEGABYTE: u64 = 1 << 20;

/// In the order in which the members of a zip are preferred.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum FileKind {
    Dsk,
    Hfe,
    Ipf,
    Cdt,
    Csw,
    Cpr,
    Sna,
    Wav,
    /// A whole machine, as ayocpc saves it.
    State,
    Zip,
    Gzip,
    /// Anything without a signature: text, BASIC or an AMSDOS file.
    Loose,
}

impl FileKind {
    pub const STATE_SIGNATURE: &[u8] = b"AYOCPC STATE\x1A";
    pub const UNRECOGNISED: &str = "not a CPC disc, tape, snapshot or program";

    /// Kinds that are known but not emulated are errors.
    pub fn of(start: &[u8]) -> Result<Self, Error> {
        let has = |at: usize, signature: &[u8]| {
            let found = start.get(at..at + signature.len());
            found.is_some_and(|found| found.eq_ignore_ascii_case(signature))
        };
        let convert = "which ayocpc does not read; convert it to IPF, HFE or DSK";
        let refuse = |what: &str| Err(Error::new(format!("this is {what}")));
        match () {
            _ if has(0, b"MV - CPC") || has(0, b"EXTENDED CPC") => Ok(Self::Dsk),
            // Only so much of the signature is dependable, and a listing's title could start so too.
            _ if has(0, b"EXTENDED") && start.iter().any(|&byte| byte < b'\t') => Ok(Self::Dsk),
            _ if has(0, b"ZXTape!\x1A") => Ok(Self::Cdt),
            _ if has(0, b"Compressed Square Wave\x1A") => Ok(Self::Csw),
            _ if has(0, b"RIFF") && has(8, b"WAVE") => Ok(Self::Wav),
            _ if has(0, b"MV - SNA") => Ok(Self::Sna),
            _ if has(0, Self::STATE_SIGNATURE) => Ok(Self::State),
            _ if has(0, b"PK\x03\x04") || has(0, b"PK\x05\x06") => Ok(Self::Zip),
            _ if has(0, b"RIFF") && has(8, b"AMS!") => Ok(Self::Cpr),
            _ if has(0, b"CAPS\0") && has(12, b"DATA") => {
                refuse(&format!("a CT-Raw dump, {convert}"))
            }
            _ if has(0, b"CAPS\0") => Ok(Self::Ipf),
            _ if has(0, b"HXCPICFE") || has(0, b"HXCHFEV3") => Ok(Self::Hfe),
            // Its header has small numbers, which no text has.
            _ if start.starts_with(b"SCP") && start.iter().take(12).any(|&byte| byte < b'\t') => {
                refuse(&format!("an SCP (SuperCard Pro) flux image, {convert}"))
            }
            _ if has(0, b"\x0D\x04") && (has(4, b"host_date=") || has(4, b"name=KryoFlux")) => {
                refuse(&format!("a KryoFlux stream, {convert}"))
            }
            _ if has(0, b"\x1F\x8B\x08") => Ok(Self::Gzip),
            _ if has(0, b"7z\xBC\xAF") || has(0, b"Rar!\x1A") => {
                refuse("a 7z or RAR archive; unpack it first, or make it a zip")
            }
            _ => Ok(Self::Loose),
        }
    }

    pub fn is_disc(self) -> bool {
        matches!(self, Self::Dsk | Self::Hfe | Self::Ipf)
    }

    /// The most bytes that such a file may have.
    pub const fn limit(self) -> u64 {
        match self {
            Self::Dsk | Self::Hfe | Self::Ipf | Self::Sna => 16 * MEGABYTE,
            Self::Cdt | Self::Csw => 32 * MEGABYTE,
            Self::State => 96 * MEGABYTE,
            Self::Wav | Self::Zip | Self::Gzip => 4096 * MEGABYTE,
            Self::Cpr | Self::Loose => MEGABYTE,
        }
    }

    pub fn check_size(self, size: u64) -> Result<(), Error> {
        let (megabytes, unknown) = (self.limit() / MEGABYTE, Self::UNRECOGNISED);
        let over = |noun| format!("the file is over {megabytes} MB, the limit for {noun}");
        Err(Error::new(match self {
            _ if size <= self.limit() => return Ok(()),
            Self::Dsk | Self::Hfe | Self::Ipf => over("a disc image"),
            Self::Cdt | Self::Csw => over("a tape image"),
            Self::Wav => over("a WAV file"),
            Self::Cpr => over("a cartridge"),
            Self::Sna => over("a snapshot"),
            Self::State => over("a saved state"),
            Self::Zip | Self::Gzip => over("an archive"),
            Self::Loose => format!("{unknown}, and too large for a listing (1 MB)"),
        }))
    }
}
