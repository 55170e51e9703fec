//! Which file an output may take the place of: an older one of its own kind, and nothing else.
//!
//! The usual slip is to leave out a flag's value, as in `--wav game.dsk`, so a file is judged by
//! what is in it. Only one that could be anything is judged by its name.

use std::path::Path;

use ayocpc_basic::{Dialect, Listing, is_text};
use ayocpc_media::amsdos::Header;
use ayocpc_media::{FileKind, Tape};

use crate::text::has_extension;

/// How much of a file is looked at. It takes in the first file on a recording of a cassette.
pub const SAMPLE_BYTES: usize = 8 << 20;
const BANK_BYTES: u64 = 0x10000;
/// Enough of a text to tell what it is.
const TEXT_SAMPLE_BYTES: usize = 4096;

/// An output that was not written, because of the file in its way.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Refused(pub String);

/// What a file holds, or is about to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Disc,
    Tape,
    Snapshot,
    State,
    /// Tokens, or any file with an AMSDOS header.
    CpcFile,
    Listing,
    Sound,
    Picture,
    Animation,
    Ram,
    Trace,
    Profile,
    Report,
    Coverage,
    /// What the CPC sent to its printer or its screen, which can be any bytes.
    Printout,
    /// Something that is only known to be an input, with its description.
    Input(&'static str),
    /// Any other text.
    Text,
    Unknown,
}

const CASE: Kind = Kind::Input("a case or settings");
/// Inputs that nothing in them gives away.
const KNOWN_BY_NAME: [(&[&str], Kind); 7] = [
    (&["bas"], Kind::Listing),
    (&["toml"], CASE),
    (&["csl"], Kind::Input("a CSL script")),
    (
        &["sym", "noi", "map", "cdb", "sld", "rasm"],
        Kind::Input("symbols"),
    ),
    (&["asm", "z80", "s", "c"], Kind::Input("source code")),
    (&["rom", "com", "tap", "ihx"], Kind::Input("machine code")),
    (&["m3u"], Kind::Input("a list of discs")),
];

impl Kind {
    /// `start` is up to [`SAMPLE_BYTES`] of a file of `size` bytes.
    pub fn of(path: &Path, start: &[u8], size: u64) -> Self {
        let text = &start[..start.len().min(TEXT_SAMPLE_BYTES)];
        let by_name = || {
            let mut known = KNOWN_BY_NAME.into_iter();
            known.find_map(|(extensions, kind)| has_extension(path, extensions).then_some(kind))
        };
        let kind = Self::by_signature(start)
            .or_else(|| has_extension(path, &["cpr"]).then_some(Self::Input("a cartridge")))
            .or_else(|| Self::of_log(text))
            .or_else(|| (size > 0 && size.is_multiple_of(BANK_BYTES)).then_some(Self::Ram))
            .or_else(|| is_cpc_file(start).then_some(Self::CpcFile))
            .or_else(by_name)
            // The CPC ends its lines with CR LF, so a listing that has those may be a printout.
            .or_else(|| (!text.contains(&b'\r') && is_listing(text)).then_some(Self::Listing));
        kind.unwrap_or_else(|| Self::of_rest(text))
    }

    fn by_signature(start: &[u8]) -> Option<Self> {
        let holds_files = || Tape::from_wav(start, 0).is_ok_and(|tape| !tape.files().is_empty());
        Some(match FileKind::of(&start[..start.len().min(64)]) {
            Ok(FileKind::Loose) if start.starts_with(b"\x89PNG") => Self::Picture,
            Ok(FileKind::Loose) if start.starts_with(b"GIF8") => Self::Animation,
            Ok(FileKind::Loose) => return None,
            Ok(FileKind::Dsk | FileKind::Hfe | FileKind::Ipf) => Self::Disc,
            Ok(FileKind::Wav) if !holds_files() => Self::Sound,
            Ok(FileKind::Cdt | FileKind::Csw | FileKind::Wav) => Self::Tape,
            Ok(FileKind::Sna) => Self::Snapshot,
            Ok(FileKind::Cpr) => Self::Input("a cartridge"),
            Ok(FileKind::State) => Self::State,
            _ => Self::Input("an archive or an image"),
        })
    }

    fn of_log(text: &[u8]) -> Option<Self> {
        let text = String::from_utf8_lossy(text);
        let first_line = text.lines().next()?;
        match () {
            _ if first_line.contains(" AF=") && first_line.contains(" SP=") => Some(Self::Trace),
            _ if first_line.trim_start().starts_with("own µs") => Some(Self::Profile),
            _ if first_line == "TN:" => Some(Self::Coverage),
            _ if first_line.starts_with('<') && text.contains("<testsuite") => Some(Self::Report),
            _ => None,
        }
    }

    fn of_rest(text: &[u8]) -> Self {
        let starts_steps = |line: &[u8]| {
            [&b"steps = ["[..], b"[[steps]]", b"[[case]]"]
                .iter()
                .any(|key| line.starts_with(key))
        };
        match () {
            _ if text.contains(&0) => Self::Unknown,
            _ if text.split(|&byte| byte == b'\n').any(starts_steps) => CASE,
            _ => Self::Text,
        }
    }

    /// Whether an output of this kind may take the place of the file at `path`, which is an `old`.
    pub fn may_replace(self, old: Self, path: &Path) -> bool {
        let extensions: &[&str] = match self {
            _ if self == old => return true,
            // A file can be taken off a disc with its header or without.
            Self::Text | Self::Unknown if old == Self::CpcFile => return true,
            _ if !matches!(old, Self::Text | Self::Unknown) => return false,
            Self::Trace | Self::Profile | Self::Report | Self::Coverage => {
                return old == Self::Text;
            }
            // These are known only by a signature or a size, which a damaged file has lost.
            Self::Sound => &["wav"],
            Self::Picture => &["png"],
            Self::Animation => &["gif"],
            Self::Snapshot => &["sna"],
            Self::State => &["state"],
            Self::Ram => &["ram", "dump"],
            _ => return true,
        };
        has_extension(path, extensions)
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Disc => "a disc",
            Self::Tape => "a tape",
            Self::Snapshot => "a snapshot",
            Self::State => "a saved state",
            Self::CpcFile => "a CPC file",
            Self::Listing => "a listing",
            Self::Sound => "sound",
            Self::Picture => "a picture",
            Self::Animation => "an animation",
            Self::Ram => "a dump of RAM",
            Self::Trace => "a trace",
            Self::Profile => "a profile",
            Self::Report => "a JUnit report",
            Self::Coverage => "a report of coverage",
            Self::Printout => "printed text",
            Self::Input(description) => description,
            Self::Text | Self::Unknown => "other data",
        }
    }
}

fn is_cpc_file(start: &[u8]) -> bool {
    let tokens = || Listing::from_tokens(start, Dialect::V1_1).unwrap_or_default();
    Header::split(start).is_some() || !is_text(start) && tokens().lines().next().is_some()
}

fn is_listing(text: &[u8]) -> bool {
    is_text(text) && Listing::from_text(text) != Err(ayocpc_basic::Error::NoLines)
}
