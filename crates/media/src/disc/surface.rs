//! The bytes on a track that an image gives as sectors, gaps and marks included: what a read meets when it runs past the data
//! that the image stores, and what writing and formatting do to it.

use super::layout::{
    CRC, GAP_2, GAP_BYTE, ID_TO_DATA, Layout, MARK, PREAMBLE, SECTOR_OVERHEAD, SYNC, TRACK_LENGTH,
};
use super::recorded::{CRC_ERROR, DELETED, Recorded, field_size, when};
use super::splice;
use super::track::{Sector, SectorId, Track};

const INDEX_MARK: [u8; MARK] = [0xC2, 0xC2, 0xC2, 0xFC];
pub(super) const INDEX_MARK_SYNC_AT: usize = 80;
pub(super) const ID_MARK: u8 = 0xFE;
pub(super) const DATA_MARK: u8 = 0xFB;
pub(super) const DELETED_MARK: u8 = 0xF8;

/// An image's `recording_mode`.
pub const FM: u8 = 1;
pub const MFM: u8 = 2;

/// `length` bytes from the start of a sector's data, going on round the track if need be.
pub(super) fn read(track: &Track, index: usize, copy: usize, length: usize) -> Vec<u8> {
    let stored = track.sectors[index].copy(copy);
    let mut bytes = stored[..length.min(stored.len())].to_vec();
    if bytes.len() < length {
        let layout = Layout::of(track);
        let from = layout.positions[index] + ID_TO_DATA + bytes.len();
        let turn = render(track, &layout);
        bytes.extend(turn.iter().cycle().skip(from).take(length - bytes.len()));
        if let Some((at, cells)) = first_splice(track, &layout, index) {
            splice::apply(&mut bytes[at.max(stored.len()).min(length)..], cells);
        }
    }
    bytes
}

/// The nearest place after a sector's data mark at which stored gap data ends out of step.
fn first_splice(track: &Track, layout: &Layout, index: usize) -> Option<(usize, u32)> {
    let splices = track
        .sectors
        .iter()
        .zip(&layout.positions)
        .filter_map(|(sector, &position)| {
            let stored = sector.copy(0);
            let cells = splice::slip(stored.get(sector.size()..)?)?;
            Some((
                layout.distance(layout.positions[index], position) + stored.len(),
                cells,
            ))
        });
    splices.min()
}

/// One revolution. Each sector's bytes stop where the next one's sync begins.
pub(super) fn render(track: &Track, layout: &Layout) -> Vec<u8> {
    let mut turn = vec![GAP_BYTE; layout.length];
    if layout
        .positions
        .iter()
        .all(|&position| position >= PREAMBLE)
    {
        turn[INDEX_MARK_SYNC_AT..][..SYNC].fill(0);
        turn[INDEX_MARK_SYNC_AT + SYNC..][..MARK].copy_from_slice(&INDEX_MARK);
    }
    for (sector, &position) in track.sectors.iter().zip(&layout.positions) {
        let distances = layout
            .positions
            .iter()
            .map(|&other| layout.distance(position, other));
        let room = distances
            .filter(|&distance| distance > 0)
            .min()
            .unwrap_or(layout.length);
        let bytes = sector_bytes(sector, track.filler).into_iter().take(room);
        for (at, byte) in (position + layout.length - SYNC..).zip(bytes) {
            turn[at % layout.length] = byte;
        }
    }
    turn
}

fn sector_bytes(sector: &Sector, filler: u8) -> Vec<u8> {
    let mut bytes = field(ID_MARK, &sector.id.bytes(), sector.has_bad_id());
    if sector.has_data_field() {
        let stored = sector.copy(0);
        let mut data = stored.to_vec();
        // A bad sector stored short is one whose field ended early, under a CRC of its own.
        let ended_early = sector.has_bad_data() && stored.len() < sector.size();
        if !ended_early {
            data.resize(sector.size(), filler);
        }
        let mark = if sector.is_deleted() {
            DELETED_MARK
        } else {
            DATA_MARK
        };
        bytes.extend([GAP_BYTE; GAP_2]);
        bytes.extend(field(mark, &data, sector.has_bad_data() && !ended_early));
        if stored.len() > sector.size() {
            bytes.truncate(SYNC + ID_TO_DATA);
            bytes.extend(stored);
        }
    }
    bytes
}

pub(super) fn field(mark: u8, contents: &[u8], spoilt: bool) -> Vec<u8> {
    let mut bytes = [&[0; SYNC][..], &[0xA1, 0xA1, 0xA1, mark], contents].concat();
    let crc = crc(&bytes[SYNC..]);
    bytes.extend(if spoilt { !crc } else { crc }.to_be_bytes());
    bytes
}

/// CRC-16-CCITT, starting from all ones.
pub(super) fn crc(bytes: &[u8]) -> u16 {
    bytes.iter().fold(0xFFFF, |crc, &byte| {
        let shift = |crc: u16, _| crc << 1 ^ if crc & 0x8000 != 0 { 0x1021 } else { 0 };
        (0..8).fold(crc ^ u16::from(byte) << 8, shift)
    })
}

/// Writes a new data field. One longer than the old wipes out the IDs in its way.
pub(super) fn write(track: &mut Track, index: usize, mut data: Vec<u8>, deleted: bool) {
    let layout = Layout::of(track);
    let reach = ID_TO_DATA + data.len() + CRC;
    let wiped = |other: usize| {
        other != index && layout.distance(layout.positions[index], layout.positions[other]) < reach
    };
    let sector = &mut track.sectors[index];
    let grows = sector.has_bad_data() || sector.data.len() < data.len();
    let laps_itself = reach > layout.length;
    data.truncate(layout.length);
    sector.data = data;
    sector.st1 = when(laps_itself, CRC_ERROR);
    sector.st2 = when(laps_itself, CRC_ERROR) | when(deleted, DELETED);

    if grows && (0..track.sectors.len()).any(wiped) {
        track.length = Some(layout.length as u16);
        let sectors = std::mem::take(&mut track.sectors).into_iter().enumerate();
        for (other, mut sector) in sectors.filter(|&(other, _)| !wiped(other)) {
            sector.offset = Some(layout.positions[other] as u16);
            track.sectors.push(sector);
        }
    }
}

/// The shape that Format Track gives to every sector.
pub struct Pattern {
    pub size_code: u8,
    pub gap: u8,
    pub filler: u8,
    pub recording_mode: u8,
}

impl Pattern {
    /// Bytes from the index hole to a sector's ID mark. A gap of 0 is 256 bytes long.
    pub fn position(&self, sector: usize) -> usize {
        let gap = usize::from(self.gap.wrapping_sub(1)) + 1;
        PREAMBLE + SYNC + sector * (SECTOR_OVERHEAD + field_size(self.size_code) + gap)
    }

    /// Bytes from the index hole to the end of the last of so many sectors.
    pub fn end(&self, sectors: usize) -> usize {
        let field = ID_TO_DATA + field_size(self.size_code) + CRC;
        sectors
            .checked_sub(1)
            .map_or(0, |last| self.position(last) + field)
    }
}

/// Formats a track. Gap is written on up to the index hole, so of a format that takes more than
/// one revolution only the sectors begun in the last are left.
pub(super) fn format(track: &mut Track, pattern: &Pattern, ids: &[SectorId]) {
    let last_turn = pattern.end(ids.len()).saturating_sub(1) / TRACK_LENGTH * TRACK_LENGTH;
    let left = (0..)
        .zip(ids)
        .filter(|&(sector, _)| pattern.position(sector) >= last_turn);
    let size = field_size(pattern.size_code);
    let sectors = left.map(|(_, &id)| {
        let misdescribed = field_size(id.size_code) != size;
        Sector {
            id,
            st1: when(misdescribed, CRC_ERROR),
            st2: when(misdescribed, CRC_ERROR),
            data: vec![pattern.filler; size],
            offset: None,
        }
    });
    *track = Track {
        sectors: sectors.collect(),
        size_code: pattern.size_code,
        gap3: pattern.gap,
        filler: pattern.filler,
        data_rate: 1,
        recording_mode: pattern.recording_mode,
        ..Track::default()
    };
}
