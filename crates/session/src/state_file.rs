//! A whole machine, with its ROMs and media, as a file.
//!
//! | Offset | Contents |
//! |---|---|
//! | 0 | The 12 characters `AYOCPC STATE`, then &1A |
//! | 13 | The format's version, 16 bits, low byte first |
//! | 15 | A zlib stream of the [`State`] as MessagePack, with fields by name |
//!
//! Every release reads the files of all earlier ones. A new field needs `#[serde(default)]`, and a
//! renamed one `#[serde(alias)]`. Any other change needs a new version, and a conversion here.

use std::io::{Read, Write};

use ayocpc_cpc::State;
use ayocpc_media::FileKind;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;

const MAGIC: &[u8] = FileKind::STATE_SIGNATURE;
const VERSION: u16 = 1;

/// The limit on a state, packed or unpacked.
pub const MAX_BYTES: usize = FileKind::State.limit() as usize;

/// Why a state cannot be read or written.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file is something else.
    #[error("not a saved state")]
    NotAState,
    /// The file has a version that this release does not know.
    #[error("a state of version {0}, which needs a later release of ayocpc")]
    Version(u16),
    /// The state is over [`MAX_BYTES`].
    #[error("the state is larger than the limit of {} MB", MAX_BYTES >> 20)]
    TooLarge,
    /// The file is cut short or altered.
    #[error("the state is damaged or cut short ({0})")]
    Damaged(String),
}

/// The file for a state.
pub fn encode(state: &State) -> Result<Vec<u8>, Error> {
    let body = rmp_serde::to_vec_named(state).expect("a state has only plain data");
    if body.len() > MAX_BYTES {
        return Err(Error::TooLarge);
    }
    let header = [MAGIC, &VERSION.to_le_bytes()].concat();
    let mut packer = ZlibEncoder::new(header, Compression::fast());
    let packed = packer.write_all(&body).and_then(|()| packer.finish());
    Ok(packed.expect("it is written to memory"))
}

/// The state in a file.
pub fn decode(file: &[u8]) -> Result<State, Error> {
    let rest = file.strip_prefix(MAGIC).ok_or(Error::NotAState)?;
    let (version, packed) = rest
        .split_first_chunk()
        .ok_or_else(|| damaged("it has no version"))?;
    match u16::from_le_bytes(*version) {
        VERSION => {}
        0 => return Err(damaged("it has no version")),
        later => return Err(Error::Version(later)),
    }
    let mut body = Vec::new();
    let mut unpacker = ZlibDecoder::new(packed).take(MAX_BYTES as u64 + 1);
    if unpacker.read_to_end(&mut body).map_err(damaged)? > MAX_BYTES {
        return Err(Error::TooLarge);
    }
    crate::message_pack::read(&body).map_err(damaged)
}

/// A reader's message can quote the file, so only its start is kept.
fn damaged(cause: impl ToString) -> Error {
    let cause = cause.to_string().replace(char::is_control, "");
    Error::Damaged(cause.chars().take(120).collect())
}
