//! A cassette: a CDT image, and the square wave that it plays.
//!
//! Sampled recordings become a CDT of one CSW block, so everything has one stored form.

mod blocks;
mod csw;
pub(crate) mod files;
mod firmware;
mod play;
mod record;
mod signal;
mod wav;

use std::fmt;
use std::io::BufRead;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub use signal::Playhead;

use crate::Error;
use signal::Signal;

const SIGNATURE: &[u8] = b"ZXTape!\x1A";
const EMPTY_IMAGE: &[u8] = b"ZXTape!\x1A\x01\x14";

/// A tape. Clones share everything. The default is a blank one.
#[derive(Clone)]
pub struct Tape(Arc<Contents>);

struct Contents {
    image: Vec<u8>,
    /// Bytes at the end of the image that are not blocks.
    trailer_bytes: usize,
    blocks: Vec<Block>,
    signal: Signal,
}

/// One block of a tape image.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Block {
    /// The TZX block ID.
    pub id: u8,
    /// Microseconds from the start of the tape to where it first plays.
    pub start: u64,
    /// One line of printable ASCII.
    pub description: String,
}

impl Tape {
    /// Reads a CDT, TZX, CSW or WAV file.
    pub fn from_bytes(file: &[u8]) -> Result<Self, Error> {
        if file.starts_with(csw::SIGNATURE) {
            Self::from_image(csw::to_image(file)?)
        } else if file.starts_with(b"RIFF") {
            Self::from_wav(file, file.len() as u64)
        } else {
            Self::from_image(file.to_vec())
        }
    }

    /// Reads a WAV file without holding its samples in memory. Its size, or 0 if that is not
    /// known, lets one that is too long be refused at once.
    pub fn from_wav(file: impl BufRead, size: u64) -> Result<Self, Error> {
        Self::from_image(wav::to_image(file, size)?)
    }

    fn from_image(image: Vec<u8>) -> Result<Self, Error> {
        if !image.starts_with(SIGNATURE) {
            return Err(Error::new("not a tape image"));
        }
        let body = image
            .get(EMPTY_IMAGE.len()..)
            .ok_or_else(|| Error::new("the tape image is cut short in its header"))?;
        let (stored, trailer_bytes) = blocks::split(body)?;
        let (signal, starts) = play::play(&stored)?;
        let describe = |(block, start): (&blocks::Stored, u64)| Block {
            id: block.id,
            start,
            description: block.describe(),
        };
        let blocks = stored.iter().zip(starts).map(describe).collect();
        Ok(Self(Arc::new(Contents {
            image,
            trailer_bytes,
            blocks,
            signal,
        })))
    }

    /// The tape as a CDT image. One that was read from a CDT comes back byte for byte.
    pub fn to_cdt(&self) -> Vec<u8> {
        self.0.image.clone()
    }

    pub fn blocks(&self) -> &[Block] {
        &self.0.blocks
    }

    /// The playing time in microseconds.
    pub fn duration(&self) -> u64 {
        self.0.signal.duration()
    }

    /// The number of pulses, each of which takes two bytes of memory.
    pub fn pulse_count(&self) -> usize {
        self.0.signal.pulse_count()
    }

    /// The number of bytes of text or padding after the last block.
    pub fn trailer_bytes(&self) -> usize {
        self.0.trailer_bytes
    }

    /// The level at a position in microseconds. Quick while the head moves forward in small steps.
    #[inline]
    pub fn level_at(&self, position: u64, head: &mut Playhead) -> bool {
        self.0.signal.level_at(position, head)
    }

    /// Adds what a machine wrote, given as microseconds from each edge to the next.
    ///
    /// Returns false, adding nothing, if the pulses have no leader tone and so hold no data.
    pub fn append_recording(&mut self, pulses: &[u32]) -> Result<bool, Error> {
        let blocks = record::to_blocks(pulses);
        if !blocks.is_empty() {
            self.append_blocks(&blocks)?;
        }
        Ok(!blocks.is_empty())
    }

    fn append_blocks(&mut self, blocks: &[u8]) -> Result<(), Error> {
        let (old, trailer) = self
            .0
            .image
            .split_at(self.0.image.len() - self.0.trailer_bytes);
        *self = Self::from_image([old, blocks, trailer].concat())?;
        Ok(())
    }
}

impl Default for Tape {
    fn default() -> Self {
        Self(Arc::new(Contents {
            image: EMPTY_IMAGE.to_vec(),
            trailer_bytes: 0,
            blocks: Vec::new(),
            signal: Signal::default(),
        }))
    }
}

impl PartialEq for Tape {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.image == other.0.image
    }
}

impl Eq for Tape {}

impl fmt::Debug for Tape {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (blocks, micros) = (self.blocks().len(), self.duration());
        write!(formatter, "Tape({blocks} blocks, {micros} us)")
    }
}

impl Serialize for Tape {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.0.image)
    }
}

impl<'de> Deserialize<'de> for Tape {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_image(serde_bytes::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}
