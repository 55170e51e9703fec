//! IPF images, the Software Preservation Society's.
//!
//! The file is a row of records, each with a name, a length and a CRC. An `IMGE` describes a track,
//! and the `DATA` with the same key has its blocks. A block is a list of samples, as cells or as
//! bytes to be encoded, and then a gap of a given length, which is filled from both of its ends.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::Disc;
use super::cells::Cells;
use super::format::{FILLER, SECTOR_BYTES};
use super::track::Track;
use crate::Error;
use crate::bytes::Fields;

const RECORD_HEADER: usize = 12;
const DESCRIPTOR: usize = 32;
/// Real tracks have about 100,000 cells, a few dozen blocks, and a few samples in each.
const MAX_CELLS: usize = 250_000;
const MAX_BLOCKS: usize = 256;
const MAX_SAMPLES: usize = 1024;
/// The first encoder gave a block no flags.
const FIRST_ENCODER: usize = 1;

const FORWARD_GAP: usize = 1;
const BACKWARD_GAP: usize = 2;
const SIZES_IN_BITS: usize = 4;

const SYNC: u8 = 1;
const RAW: u8 = 4;
const WEAK: u8 = 5;
const GAP_LENGTH: u8 = 1;

fn big_endian(bytes: &[u8]) -> usize {
    (bytes.iter()).fold(0, |high: usize, &low| {
        high.saturating_mul(256).saturating_add(low.into())
    })
}

/// The numbers of four bytes that `bytes` begins with.
fn numbers<const N: usize>(bytes: &[u8]) -> Option<[usize; N]> {
    let words: &[[u8; 4]; N] = bytes.as_chunks().0.first_chunk()?;
    Some(words.map(|word| big_endian(&word)))
}

/// A fuzzer would never get past a CRC.
fn has_crc(parts: &[&[u8]], crc: usize) -> bool {
    cfg!(fuzzing) || crc32fast::hash(&parts.concat()) as usize == crc
}

impl Disc {
    pub fn from_ipf(image: &[u8]) -> Result<Self, Error> {
        let (mut rest, mut encoder) = (Fields(image), None);
        let (mut tracks, mut data) = (BTreeMap::new(), HashMap::new());
        while !rest.0.is_empty() {
            let at = image.len() - rest.0.len();
            let fault = |what: &str| Error::new(format!("the IPF image is {what} at byte {at}"));
            let [_, length, crc] = numbers(rest.0).ok_or_else(|| fault("cut short"))?;
            let record = rest
                .bytes(length.max(RECORD_HEADER))
                .ok_or_else(|| fault("cut short"))?;
            let (body, damaged) = (&record[RECORD_HEADER..], || fault("damaged"));
            has_crc(&[&record[..8], &[0; 4], body], crc)
                .then_some(())
                .ok_or_else(damaged)?;
            match &record[..4] {
                b"INFO" => encoder = numbers(body).map(|[_, encoder]| encoder),
                b"IMGE" => {
                    let [cylinder, side, _, _, _, _, start, .., blocks, _, _, key] =
                        numbers::<14>(body).ok_or_else(damaged)?;
                    Self::check_size(cylinder.saturating_add(1), side.saturating_add(1))?;
                    tracks.insert((cylinder, side), (start, blocks, key));
                }
                b"DATA" => {
                    let [length, _, crc, key] = numbers(body).ok_or_else(damaged)?;
                    let blocks = rest.bytes(length).ok_or_else(|| fault("cut short"))?;
                    (length == 0 || has_crc(&[blocks], crc))
                        .then_some(())
                        .ok_or_else(damaged)?;
                    data.insert(key, blocks);
                }
                _ => {}
            }
        }
        let encoder = encoder.filter(|_| !tracks.is_empty());
        let encoder = encoder.ok_or_else(|| Error::new("the IPF image has no tracks"))?;
        let mut cylinders: Vec<[Arc<Track>; 2]> = Vec::new();
        for ((cylinder, side), (start, blocks, key)) in tracks {
            let fault = |what| Error::new(format!("track {cylinder} of the IPF image is {what}"));
            let data = data.get(&key).ok_or_else(|| fault("missing"))?;
            let cells = track(data, blocks, encoder).ok_or_else(|| fault("damaged"))?;
            cylinders.resize_with(cylinder + 1, Default::default);
            if let Some(start) = start.checked_rem(cells.count()) {
                let cells = cells.begun_at(cells.count() - start);
                cylinders[cylinder][side] = Arc::new(Track::of_cells(cells));
            }
        }
        Ok(Self::of_cells(cylinders, &[]))
    }
}

/// From the start of its first block.
fn track(data: &[u8], blocks: usize, encoder: usize) -> Option<Cells> {
    let mut cells = Cells::default();
    for block in 0..Some(blocks).filter(|&it| it <= MAX_BLOCKS)? {
        let [data_cells, gap_cells, gap_at, _, _, flags, filler, data_at] =
            numbers(data.get(block * DESCRIPTOR..)?)?;
        let flags = if encoder == FIRST_ENCODER { 0 } else { flags };
        let end = cells.count().saturating_add(data_cells);
        (end.saturating_add(gap_cells) <= MAX_CELLS).then_some(())?;
        if data_cells > 0 {
            let unit = if flags & SIZES_IN_BITS == 0 { 8 } else { 1 };
            add_samples(&mut cells, Fields(data.get(data_at..)?), unit, end)?;
        }
        if gap_cells > 0 {
            let mut lists = Fields(data.get(gap_at..).unwrap_or_default());
            let mut list = |flag| match flags & flag {
                0 => Some(Filling::default()),
                _ => Filling::read(&mut lists, flag == FORWARD_GAP, gap_cells),
            };
            add_gap(
                &mut cells,
                [list(FORWARD_GAP)?, list(BACKWARD_GAP)?],
                filler as u8,
                gap_cells,
            );
        }
    }
    Some(cells)
}

/// The kind and the size of the next sample. The kind is 0 at the end of a list.
fn sample_head(list: &mut Fields) -> Option<(u8, usize)> {
    let head = list.byte()?;
    Some((head & 0x1F, big_endian(list.bytes(usize::from(head >> 5))?)))
}

fn sample_bits(list: &mut Fields, count: usize) -> Option<Vec<bool>> {
    let bytes = list.bytes(Some(count).filter(|&it| it <= MAX_CELLS)?.div_ceil(8))?;
    Some(Vec::from_iter(
        (0..count).map(|at| bytes[at / 8] << (at % 8) & 0x80 != 0),
    ))
}

fn add_samples(cells: &mut Cells, mut list: Fields, unit: usize, end: usize) -> Option<()> {
    for _ in 0..MAX_SAMPLES {
        let (kind, size) = sample_head(&mut list)?;
        let count = size
            .checked_mul(unit)
            .filter(|&it| it <= end.saturating_sub(cells.count()))?;
        match kind {
            0 => return (cells.count() == end).then_some(()),
            WEAK => add_weak(cells, count),
            SYNC | RAW => {
                (sample_bits(&mut list, count)?.into_iter()).for_each(|it| cells.push(it, false))
            }
            _ => (sample_bits(&mut list, count)?.into_iter())
                .for_each(|it| cells.push_bit(it, false)),
        }
    }
    None
}

/// A protection's sector begins with filler that reads the same each time, and loaders check that
/// too. Some images say only that all of such a sector is weak, so there the first half is made to
/// hold.
fn add_weak(cells: &mut Cells, bits: usize) {
    let holding = if bits == 8 * SECTOR_BYTES {
        SECTOR_BYTES / 2
    } else {
        0
    };
    (0..holding).for_each(|_| cells.push_byte(FILLER, false));
    (8 * holding..bits).for_each(|_| cells.push_bit(false, true));
}

/// What fills a gap from one of its ends, as bits in the order in which they are from that end.
#[derive(Default)]
struct Filling {
    fixed: Vec<bool>,
    /// They follow for as long as there is room.
    repeated: Vec<bool>,
    /// The file asks for that, and does not merely leave room.
    is_meant_to_repeat: bool,
}

impl Filling {
    fn read(list: &mut Fields, is_forward: bool, gap_cells: usize) -> Option<Self> {
        let (mut samples, mut length, mut room) = (Vec::new(), None, 4 * gap_cells + 64);
        for _ in 0..MAX_SAMPLES {
            match sample_head(list)? {
                (0, _) => break,
                (GAP_LENGTH, bits) => length = Some(bits),
                (_, bits) => {
                    room = room.checked_sub(bits)?;
                    samples.push((length.take(), sample_bits(list, bits)?));
                }
            }
        }
        if !is_forward {
            samples.reverse();
            samples.iter_mut().for_each(|(_, bits)| bits.reverse());
        }
        let runs = samples
            .iter()
            .flat_map(|(length, bits)| bits.iter().cycle().take(length.unwrap_or(bits.len())));
        let fixed = runs.take(gap_cells).copied().collect();
        let (length, repeated) = samples.pop().unwrap_or_default();
        Some(Self {
            fixed,
            is_meant_to_repeat: length.is_none() && !repeated.is_empty(),
            repeated,
        })
    }

    /// Enough bits for so many cells.
    fn bits(&self, cells: usize, filler: &[bool]) -> Vec<bool> {
        let bits = self
            .fixed
            .iter()
            .chain(self.repeated.iter().cycle())
            .chain(filler.iter().cycle());
        bits.take(cells.div_ceil(2)).copied().collect()
    }
}

/// Where the two fillings meet they are out of step, as they are at the splice on the real disc.
fn add_gap(cells: &mut Cells, fillings: [Filling; 2], filler: u8, length: usize) {
    let [first, last] = fillings.each_ref().map(|it| 2 * it.fixed.len() as isize);
    let spare = length as isize - first - last;
    let claims = fillings
        .each_ref()
        .map(|it| (it.is_meant_to_repeat, !it.repeated.is_empty()));
    let forwards = match claims[0].cmp(&claims[1]) {
        _ if spare < 0 && last == 0 => length as isize,
        std::cmp::Ordering::Greater if spare > 0 => first + spare,
        std::cmp::Ordering::Less if spare > 0 => first,
        _ => first + spare / 2,
    };
    let forwards = forwards.clamp(0, length as isize) as usize;
    let mut filler = Vec::from_iter((0..8).map(|at| filler << at & 0x80 != 0));
    let mut gap = Cells::default();
    (fillings[0].bits(forwards, &filler).into_iter()).for_each(|bit| gap.push_bit(bit, false));
    cells.append(&gap, 0..forwards);
    filler.reverse();
    (fillings[1]
        .bits(length - forwards, &filler)
        .into_iter()
        .rev())
    .for_each(|bit| gap.push_bit(bit, false));
    cells.append(&gap, gap.count() - (length - forwards)..gap.count());
}
