//! A state as libretro wants it: quick to make, and much like the one from the frame before.
//!
//! Rewind stores the bytes that differ from frame to frame. So nothing is compressed, and the large
//! parts come first, where no change in the length of a small one can move them.
//!
//! | Offset | Contents |
//! |---|---|
//! | 0 | The 12 characters `AYOCPC RETRO`, then &1A |
//! | 13 | The format's version, 16 bits, low byte first |
//! | 15 | Four parts, each after its length in 32 bits: the RAM, the [`Media`], the rest of the [`State`], and the on-screen keyboard |
//!
//! The last three are MessagePack, with fields by name. Zeros fill what room is left.

use anyhow::{Context, Result, ensure};
use ayocpc_cpc::{Machine, Media, State};
use ayocpc_ui::screen_keyboard::PadKeyboard;
use serde::de::DeserializeOwned;

const MAGIC: &[u8] = b"AYOCPC RETRO\x1A";
const VERSION: u16 = 1;
const DEEPEST_NESTING: usize = 32;
const DAMAGED: &str = "the state is damaged or cut short";

/// It keeps the last media both packed and unpacked. They seldom change, and a tape takes longer to
/// unpack than many frames take to run.
#[derive(Default)]
pub struct Packer {
    media: Media,
    packed_media: Vec<u8>,
}

fn unpack<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    let mut reader = rmp_serde::Deserializer::from_read_ref(bytes);
    reader.set_max_depth(DEEPEST_NESTING);
    // The reader's own message can quote the file at any length.
    T::deserialize(&mut reader).ok().context(DAMAGED)
}

impl Packer {
    pub fn pack(&mut self, machine: &Machine, keyboard: &PadKeyboard) -> Result<Vec<u8>> {
        let mut state = machine.state();
        let (ram, media) = (
            std::mem::take(&mut state.ram),
            state.swap_media(Media::default()),
        );
        if media != self.media || self.packed_media.is_empty() {
            (self.packed_media, self.media) = (rmp_serde::to_vec_named(&media)?, media);
        }
        let (rest, keyboard) = (
            rmp_serde::to_vec_named(&state)?,
            rmp_serde::to_vec_named(keyboard)?,
        );
        let mut bytes = [MAGIC, &VERSION.to_le_bytes()].concat();
        for part in [&ram, &self.packed_media, &rest, &keyboard] {
            bytes.extend(u32::try_from(part.len())?.to_le_bytes());
            bytes.extend(part);
        }
        Ok(bytes)
    }

    pub fn unpack(&mut self, bytes: &[u8]) -> Result<(State, PadKeyboard)> {
        let rest = bytes
            .strip_prefix(MAGIC)
            .context("not a state of ayocpc's core")?;
        let (version, mut rest) = rest.split_first_chunk().context(DAMAGED)?;
        let version = u16::from_le_bytes(*version);
        ensure!(
            version <= VERSION,
            "a state of version {version}, which needs a later release of ayocpc"
        );
        let mut part = || {
            let (length, after) = rest.split_first_chunk()?;
            rest = after;
            rest.split_off(..u32::from_le_bytes(*length) as usize)
        };
        let mut part = || part().context(DAMAGED);
        let (ram, media, state, keyboard) = (part()?, part()?, part()?, part()?);
        if media != self.packed_media {
            (self.media, self.packed_media) = (unpack(media)?, media.to_vec());
        }
        let mut state: State = unpack(state)?;
        state.ram = ram.to_vec();
        state.swap_media(self.media.clone());
        state.check().context(DAMAGED)?;
        Ok((state, unpack(keyboard)?))
    }
}
