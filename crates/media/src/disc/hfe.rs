//! HFE images, versions 1 and 3, as the HxC and Gotek drives play them.
//!
//! A header and a table of cylinders are followed by each cylinder's cells, in blocks of 512 bytes
//! of which each side has half. The first cell of a byte is its lowest bit. In version 3, a byte
//! that begins with four cells set, as no MFM can, is an order to the drive.

use std::sync::Arc;

use super::cells::Cells;
use super::layout::GAP_BYTE;
use super::track::Track;
use super::{Disc, MAX_CYLINDERS};
use crate::Error;
use crate::bytes::Fields;

const VERSION_1: &[u8] = b"HXCPICFE";
const VERSION_3: &[u8] = b"HXCHFEV3";
const BLOCK: usize = 512;
const HALF: usize = BLOCK / 2;

const REVISION_AT: usize = 8;
const CYLINDERS_AT: usize = 9;
const SIDES_AT: usize = 10;
const TABLE_AT: usize = 18;
const WRITE_ALLOWED_AT: usize = 20;
/// From the revision on: MFM at 250,000 bits a second and 300 turns a minute, for a CPC's drive.
const USUAL_FIELDS: [u8; 10] = [0, 0, 0, 0, 250, 0, 0x2C, 0x01, 6, 1];

const ORDER: u8 = 0xF0;
const NOTHING: u8 = 0xF0;
const INDEX_HOLE: u8 = 0xF1;
const SET_SPEED: u8 = 0xF2;
const SKIP_CELLS: u8 = 0xF3;
const WEAK_CELLS: u8 = 0xF4;

impl Disc {
    pub fn from_hfe(image: &[u8]) -> Result<Self, Error> {
        let cut_short = |part: &str| Error::new(format!("the HFE image is cut short {part}"));
        let header = image
            .get(..BLOCK)
            .ok_or_else(|| cut_short("in its header"))?;
        let has_orders = header.starts_with(VERSION_3);
        if !has_orders && (!header.starts_with(VERSION_1) || header[REVISION_AT] != 0) {
            return Err(Error::new("of HFE, only versions 1 and 3 are read"));
        }
        let (cylinders, sides) = (
            usize::from(header[CYLINDERS_AT]),
            usize::from(header[SIDES_AT]),
        );
        Self::check_size(cylinders, sides)?;
        let table_at =
            BLOCK * usize::from(u16::from_le_bytes([header[TABLE_AT], header[TABLE_AT + 1]]));
        let mut table = Fields(image.get(table_at..).unwrap_or_default());
        let mut tracks = vec![[Arc::default(), Arc::default()]; cylinders];
        for (cylinder, both) in tracks.iter_mut().enumerate() {
            let (block, length) = table
                .word()
                .zip(table.word())
                .ok_or_else(|| cut_short("in its table"))?;
            for (side, track) in both.iter_mut().enumerate().take(sides) {
                let place =
                    |at: usize| (usize::from(block) + at / HALF) * BLOCK + side * HALF + at % HALF;
                let stream = (0..usize::from(length / 2))
                    .map(|at| Some(image.get(place(at))?.reverse_bits()));
                let stream = stream.collect::<Option<Vec<u8>>>();
                let stream = stream.ok_or_else(|| cut_short(&format!("at track {cylinder}")))?;
                let cells = if has_orders {
                    obey(stream)
                } else {
                    Cells::of_bytes(stream)
                };
                *track = Arc::new(Track::of_cells(cells));
            }
        }
        Ok(Self::of_cells(tracks, header))
    }

    pub fn is_write_protected(&self) -> bool {
        (self.hfe_header.as_ref()).is_some_and(|header| header.get(WRITE_ALLOWED_AT) == Some(&0))
    }

    /// Writes the version that it came as. A new file is of version 1, which every drive plays,
    /// unless a track has weak cells or a length that only version 3 can give.
    pub fn to_hfe(&self) -> Vec<u8> {
        let mut image = (self.hfe_header.as_ref()).map_or_else(Vec::new, |header| header.to_vec());
        let sides = image
            .get(SIDES_AT)
            .map_or(1, |&it| it.min(2))
            .max(self.sides());
        let cylinders = self.cylinders.iter().take(MAX_CYLINDERS);
        let cylinders = cylinders
            .map(|both| Vec::from_iter(both[..sides.into()].iter().map(|it| it.to_cells())));
        let cylinders = Vec::from_iter(cylinders);
        if image.len() != BLOCK {
            let is_plain = |both: &Vec<Arc<Cells>>| {
                (both.iter()).all(|it| !it.has_weak() && it.count() == both[0].count() / 8 * 8)
            };
            let version = if cylinders.iter().all(is_plain) {
                VERSION_1
            } else {
                VERSION_3
            };
            image = [version, &USUAL_FIELDS].concat();
        }
        image.resize(2 * BLOCK, 0xFF);
        (image[CYLINDERS_AT], image[SIDES_AT]) = (self.cylinders(), sides);
        image[TABLE_AT..][..2].copy_from_slice(&1_u16.to_le_bytes());
        let has_orders = image.starts_with(VERSION_3);
        for (number, both) in cylinders.iter().enumerate() {
            let streams = Vec::from_iter(both.iter().map(|cells| stream(cells, has_orders)));
            let length = streams.iter().map(Vec::len).max().unwrap_or(0).min(0x7FFF);
            let entry = [image.len() / BLOCK, 2 * length].map(|it| (it as u16).to_le_bytes());
            image[BLOCK + 4 * number..][..4].copy_from_slice(entry.as_flattened());
            let mut gap = Cells::default();
            gap.push_byte(GAP_BYTE, false);
            let padding = |at: usize| {
                if has_orders {
                    NOTHING
                } else {
                    gap.window(8 * at..8 * at + 8) as u8
                }
            };
            for at in 0..length.next_multiple_of(HALF) * 2 {
                let (side, at) = (at / HALF % 2, at / BLOCK * HALF + at % HALF);
                let byte = streams.get(side).and_then(|stream| stream.get(at).copied());
                image.push(byte.unwrap_or_else(|| padding(at)).reverse_bits());
            }
        }
        image
    }
}

/// A change of speed is not followed: the cells are spread evenly round the track.
fn obey(stream: Vec<u8>) -> Cells {
    let (mut cells, mut index_hole, mut rest) = (Cells::default(), 0, Fields(&stream));
    while let Some(byte) = rest.byte() {
        let (byte, skipped) = match byte {
            SKIP_CELLS => {
                let skipped = rest.byte().unwrap_or(0) % 8;
                (rest.byte().unwrap_or(NOTHING), skipped)
            }
            _ => (byte, 0),
        };
        match byte {
            INDEX_HOLE if skipped == 0 => index_hole = cells.count(),
            SET_SPEED if skipped == 0 => _ = rest.byte(),
            WEAK_CELLS => (skipped..8).for_each(|at| cells.push(at % 2 == 0, true)),
            _ if byte & ORDER == ORDER && skipped == 0 => {}
            _ => (skipped..8).for_each(|at| cells.push(byte << at & 0x80 != 0, false)),
        }
    }
    let mut cells = if index_hole == 0 {
        cells
    } else {
        cells.begun_at(index_hole)
    };
    cells.stream = stream;
    cells
}

fn stream(cells: &Cells, has_orders: bool) -> Vec<u8> {
    if has_orders && !cells.stream.is_empty() {
        return cells.stream.clone();
    }
    let mut stream = Vec::from_iter(has_orders.then_some(INDEX_HOLE));
    for start in (0..cells.count()).step_by(8) {
        let (byte, left) = (cells.window(start..start + 8) as u8, cells.count() - start);
        match () {
            _ if !has_orders => stream.push(byte),
            _ if left < 8 => stream.extend([SKIP_CELLS, (8 - left) as u8, byte >> (8 - left)]),
            _ if (start..start + 8).any(|at| cells.is_weak_at(at)) => stream.push(WEAK_CELLS),
            // No drive could read so many changes in a row, and they would pass for an order.
            _ if byte & ORDER == ORDER => stream.push(WEAK_CELLS),
            _ => stream.push(byte),
        }
    }
    stream
}
