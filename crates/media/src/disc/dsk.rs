//! Standard and extended DSK images.
//!
//! An image is a 256-byte header and then its tracks, the sides alternating. Each track is a list
//! of sector IDs, padded to a multiple of 256 bytes, and then the sectors' data. Bytes that mean
//! nothing to the controller are kept aside, so that an unchanged disc is written as it was read.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Disc;
use super::track::{Sector, SectorId, Track};
use crate::Error;

const STANDARD_SIGNATURE: &[u8] = b"MV - CPC";
const EXTENDED_SIGNATURE: &[u8] = b"EXTENDED CPC DSK File\r\nDisk-Info\r\n";
const TRACK_SIGNATURE: &[u8] = b"Track-Info\r\n";
const OFFSETS_SIGNATURE: &[u8] = b"Offset-Info\r\n\0\0";
const CREATOR: &[u8] = b"ayocpc";

const PAGE: usize = 256;
const MAX_TRACK_BYTES: usize = 255 * PAGE;
const MAX_SECTORS: usize = 255;
/// Tools often count the spare cylinders past this one without storing them.
const USUAL_CYLINDERS: usize = 40;

const CYLINDER_COUNT_AT: usize = 0x30;
const SIDE_COUNT_AT: usize = 0x31;
const TRACK_SIZE_AT: usize = 0x32;
const SIZE_TABLE_AT: usize = 0x34;
const TRACK_NUMBER_AT: usize = 0x10;
const TRACK_FIELDS_AT: usize = 0x12;
const SECTOR_LIST_AT: usize = 0x18;
const SECTOR_ENTRY_BYTES: usize = 8;

/// The bytes of an image that are not part of the disc.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Wrapping {
    #[serde(with = "serde_bytes")]
    header: Vec<u8>,
    tracks: Vec<[TrackWrapping; 2]>,
    #[serde(with = "serde_bytes")]
    trailer: Vec<u8>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct TrackWrapping {
    #[serde(with = "serde_bytes")]
    header: Vec<u8>,
    #[serde(with = "serde_bytes")]
    padding: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq)]
enum Flavour {
    Standard { track_bytes: usize },
    Extended,
}

impl Flavour {
    /// Tools disagree on all but the first eight bytes of the signature.
    fn of(header: &[u8]) -> Option<Self> {
        let signature = header.get(..8)?;
        if signature.eq_ignore_ascii_case(&EXTENDED_SIGNATURE[..8]) {
            Some(Self::Extended)
        } else if signature.eq_ignore_ascii_case(STANDARD_SIGNATURE) {
            let track_bytes = header.get(TRACK_SIZE_AT..TRACK_SIZE_AT + 2).map_or(0, word);
            Some(Self::Standard { track_bytes })
        } else {
            None
        }
    }
}

fn word(bytes: &[u8]) -> usize {
    usize::from(u16::from_le_bytes([bytes[0], bytes[1]]))
}

fn track_header_bytes(sectors: usize) -> usize {
    (SECTOR_LIST_AT + sectors * SECTOR_ENTRY_BYTES).next_multiple_of(PAGE)
}

/// A standard image gives every sector of a track this much room; 8K sectors get what fits a turn.
fn standard_sector_bytes(size_code: u8) -> usize {
    (128 << size_code.min(6)).min(0x1800)
}

impl Disc {
    /// Reads a standard or extended DSK image.
    pub fn from_dsk(image: &[u8]) -> Result<Self, Error> {
        let flavour = Flavour::of(image).ok_or_else(|| Error::new("not a DSK image"))?;
        let (header, mut rest) = image
            .split_at_checked(PAGE)
            .ok_or_else(|| Error::new("the disc image is cut short in its header"))?;
        let cylinders = usize::from(header[CYLINDER_COUNT_AT]);
        let sides = usize::from(header[SIDE_COUNT_AT] & 0x7F);
        Self::check_size(cylinders, sides)?;

        let mut disc = Self {
            cylinders: vec![Default::default(); cylinders],
            double_sided: sides == 2,
            ..Self::default()
        };
        let mut wrappings: Vec<[TrackWrapping; 2]> = vec![Default::default(); cylinders];
        for index in 0..cylinders * sides {
            let (cylinder, side) = (index / sides, index % sides);
            let size = match flavour {
                Flavour::Standard { track_bytes } => track_bytes,
                Flavour::Extended => usize::from(header[SIZE_TABLE_AT + index]) * PAGE,
            };
            // The image may end at a spare track, or with no more of it than its header.
            if cylinder >= USUAL_CYLINDERS && rest.len() < size && rest.len() <= PAGE {
                rest = &[];
                continue;
            }
            if size == 0 {
                continue;
            }
            let stored = rest.split_off(..size).ok_or_else(|| {
                Error::new(format!("the disc image is cut short at track {cylinder}"))
            })?;
            let (track, wrapping) = read_track(stored, flavour).ok_or_else(|| {
                Error::new(format!("track {cylinder} of the disc image is damaged"))
            })?;
            disc.cylinders[cylinder][side] = Arc::new(track);
            wrappings[cylinder][side] = wrapping;
        }
        let trailer = disc.read_offsets(rest);
        disc.wrapping = Arc::new(Wrapping {
            header: header.to_vec(),
            tracks: wrappings,
            trailer: trailer.to_vec(),
        });
        Ok(disc)
    }

    /// Writes the disc as the kind of image it came from, or as an extended one if it has to.
    pub fn to_dsk(&self) -> Vec<u8> {
        let flavour = self.flavour_that_fits();
        let mut image = self.image_header(flavour);
        let no_wrapping = TrackWrapping::default();
        for (index, (cylinder, side, track)) in self.tracks().enumerate() {
            let wrappings = self.wrapping.tracks.get(usize::from(cylinder));
            let wrapping = wrappings.map_or(&no_wrapping, |both| &both[usize::from(side)]);
            let stored = write_track(track, [cylinder, side], wrapping, flavour);
            if flavour == Flavour::Extended {
                image[SIZE_TABLE_AT + index] = (stored.len() / PAGE) as u8;
            }
            image.extend(stored);
        }
        self.write_offsets(&mut image);
        image.extend(&self.wrapping.trailer);
        image
    }

    fn flavour_that_fits(&self) -> Flavour {
        let Some(Flavour::Standard { track_bytes }) = Flavour::of(&self.wrapping.header) else {
            return Flavour::Extended;
        };
        let fits = |track: &Track| {
            let room = standard_sector_bytes(track.size_code);
            let count = track.sectors.len();
            track.sectors.iter().all(|sector| sector.data.len() == room)
                && track_header_bytes(count) + count * room <= track_bytes
        };
        if self.tracks().all(|(_, _, track)| fits(track)) {
            Flavour::Standard { track_bytes }
        } else {
            Flavour::Extended
        }
    }

    fn image_header(&self, flavour: Flavour) -> Vec<u8> {
        let mut header = self.wrapping.header.clone();
        if Flavour::of(&header) != Some(flavour) {
            header = [EXTENDED_SIGNATURE, CREATOR].concat();
        }
        header.resize(PAGE, 0);
        header[CYLINDER_COUNT_AT] = self.cylinders();
        header[SIDE_COUNT_AT] = header[SIDE_COUNT_AT] & 0x80 | self.sides();
        header
    }

    /// Takes an Offset-Info block, if a whole one comes next, and returns what follows it.
    ///
    /// For each track it holds the track's length and then each sector's offset, as words.
    fn read_offsets<'a>(&mut self, rest: &'a [u8]) -> &'a [u8] {
        let count: usize = self
            .tracks()
            .map(|(_, _, track)| 1 + track.sectors.len())
            .sum();
        let block = rest.strip_prefix(OFFSETS_SIGNATURE).filter(|_| count > 0);
        let Some((words, trailer)) = block.and_then(|block| block.split_at_checked(2 * count))
        else {
            return rest;
        };
        let mut words = words.chunks_exact(2).map(|pair| word(pair) as u16);
        for cylinder in 0..self.cylinders() {
            for side in 0..self.sides() {
                let track = self.track_mut(cylinder, side);
                track.length = words.next();
                for sector in &mut track.sectors {
                    sector.offset = words.next().filter(|&offset| offset != 0);
                }
            }
        }
        trailer
    }

    fn write_offsets(&self, image: &mut Vec<u8>) {
        if self.tracks().all(|(_, _, track)| track.length.is_none()) {
            return;
        }
        image.extend(OFFSETS_SIGNATURE);
        for (_, _, track) in self.tracks() {
            image.extend(track.length.unwrap_or(0).to_le_bytes());
            for sector in track.sectors.iter().take(MAX_SECTORS) {
                image.extend(sector.offset.unwrap_or(0).to_le_bytes());
            }
        }
    }
}

fn read_track(stored: &[u8], flavour: Flavour) -> Option<(Track, TrackWrapping)> {
    let &[data_rate, recording_mode, size_code, count, gap3, filler] =
        stored.get(TRACK_FIELDS_AT..SECTOR_LIST_AT)?
    else {
        return None;
    };
    // Some tools store an unformatted track as a run of one byte.
    let unformatted = stored.iter().all(|&byte| byte == stored[0]);
    if !unformatted && !stored[..10].eq_ignore_ascii_case(&TRACK_SIGNATURE[..10]) {
        return None;
    }
    let count = if unformatted { 0 } else { usize::from(count) };
    let (header, mut data) = stored.split_at_checked(track_header_bytes(count))?;
    let entries = header[SECTOR_LIST_AT..].chunks_exact(SECTOR_ENTRY_BYTES);
    let sectors = entries.take(count).map(|entry| {
        let length = match flavour {
            Flavour::Standard { .. } => standard_sector_bytes(size_code),
            Flavour::Extended => word(&entry[6..]),
        };
        let id = SectorId::from_bytes([entry[0], entry[1], entry[2], entry[3]]);
        Sector {
            id,
            st1: entry[4],
            st2: entry[5],
            data: data
                .split_off(..length.min(data.len()))
                .unwrap_or_default()
                .to_vec(),
            offset: None,
        }
    });
    let track = Track {
        sectors: sectors.collect(),
        size_code,
        gap3,
        filler,
        data_rate,
        recording_mode,
        ..Track::default()
    };
    let wrapping = TrackWrapping {
        header: if unformatted {
            Vec::new()
        } else {
            header.to_vec()
        },
        padding: data.to_vec(),
    };
    Some((track, wrapping))
}

fn write_track(
    track: &Track,
    place: [u8; 2],
    wrapping: &TrackWrapping,
    flavour: Flavour,
) -> Vec<u8> {
    let sectors = &track.sectors[..track.sectors.len().min(MAX_SECTORS)];
    let mut stored = wrapping.header.clone();
    if stored.is_empty() {
        if sectors.is_empty() && flavour == Flavour::Extended {
            return stored;
        }
        stored.extend(TRACK_SIGNATURE);
        stored.resize(TRACK_NUMBER_AT, 0);
        stored.extend(place);
    }
    stored.resize(track_header_bytes(sectors.len()), 0);
    stored[TRACK_FIELDS_AT..SECTOR_LIST_AT].copy_from_slice(&[
        track.data_rate,
        track.recording_mode,
        track.size_code,
        sectors.len() as u8,
        track.gap3,
        track.filler,
    ]);
    for (index, sector) in sectors.iter().enumerate() {
        let Sector {
            id, st1, st2, data, ..
        } = sector;
        let length = data.len().min(MAX_TRACK_BYTES - stored.len());
        let entry =
            &mut stored[SECTOR_LIST_AT + index * SECTOR_ENTRY_BYTES..][..SECTOR_ENTRY_BYTES];
        entry[..6].copy_from_slice(&[id.cylinder, id.head, id.record, id.size_code, *st1, *st2]);
        if flavour == Flavour::Extended {
            entry[6..].copy_from_slice(&(length as u16).to_le_bytes());
        }
        stored.extend(&data[..length]);
    }
    let without_padding = stored.len();
    stored.extend(&wrapping.padding);
    let size = match flavour {
        Flavour::Standard { track_bytes } => track_bytes,
        Flavour::Extended if stored.len().is_multiple_of(PAGE) => stored.len().min(MAX_TRACK_BYTES),
        Flavour::Extended => without_padding.next_multiple_of(PAGE),
    };
    stored.resize(size, 0);
    stored
}
