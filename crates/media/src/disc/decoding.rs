//! Between cells and sectors: finding the one on the other as a controller does, and the reverse.

use std::sync::Arc;

use super::cells::{CELLS_IN_A_BYTE as BYTE, Cells, INDEX_SYNC_CELLS, SYNC_CELLS};
use super::format::FILLER;
use super::layout::{CRC, GAP_2, GAP_BYTE, ID_FIELD, ID_TO_DATA, Layout, MARK, SYNC};
use super::recorded::{CRC_ERROR, DELETED, MISSING_MARK, Recorded, field_size, when};
use super::splice;
use super::surface::{self, DATA_MARK, DELETED_MARK, FM, ID_MARK, INDEX_MARK_SYNC_AT, MFM};
use super::track::{Sector, SectorId, Track};

/// A DSK's limits, which no real track comes near. They bound the work on a damaged one.
const MAX_SECTORS: usize = 255;
const MAX_STORED: usize = 0xF000;
/// A data mark further than this after an ID is not that ID's.
const LONGEST_GAP_2: usize = 100;
const WEAK_COPIES: u32 = 3;
/// A splice spoils a byte or two, and a gap can have several.
const MOST_ODD_BYTES: usize = 8;

/// The cell at which a sector's ID mark begins.
pub fn id_mark(cells: &Cells, sector: &Sector) -> Option<usize> {
    let near = usize::from(sector.offset?) * BYTE;
    cells.marks(near..near + BYTE).next()
}

/// The cell at which the mark of the data field after an ID begins.
pub fn data_mark(cells: &Cells, id_mark: usize) -> Option<usize> {
    let after = id_mark + ID_FIELD * BYTE;
    let next = cells.marks(after..after + LONGEST_GAP_2 * BYTE).next();
    next.filter(|&at| matches!(cells.read(at, MARK, 0)[MARK - 1], DATA_MARK | DELETED_MARK))
}

/// A field's mark and contents, and whether the two bytes after those fail as their CRC.
pub fn read_field(cells: &Cells, mark: usize, size: usize, reading: u32) -> (u8, Vec<u8>, bool) {
    let bytes = cells.read(mark, MARK + size + CRC, reading);
    (
        bytes[MARK - 1],
        bytes[MARK..MARK + size].into(),
        surface::crc(&bytes) != 0,
    )
}

impl Track {
    pub(super) fn of_cells(cells: Cells) -> Self {
        let (length, mut room) = (cells.count() / BYTE, MAX_STORED);
        let ids = cells.marks(0..cells.count()).filter_map(|at| {
            let (mark, id, is_bad) = read_field(&cells, at, 4, 0);
            (mark == ID_MARK).then_some((at, SectorId::from_bytes(id.try_into().ok()?), is_bad))
        });
        let sectors = Vec::from_iter(ids.take(MAX_SECTORS).map(|(at, id, has_bad_id)| {
            let mut sector = Sector {
                id,
                st1: when(has_bad_id, CRC_ERROR),
                offset: Some((at / BYTE) as u16),
                ..Sector::default()
            };
            let Some(mark_at) = data_mark(&cells, at) else {
                (sector.st1, sector.st2) = (sector.st1 | MISSING_MARK, MISSING_MARK);
                return sector;
            };
            // Reading on past a whole turn would give nothing new.
            let size = field_size(id.size_code).min(length).min(room);
            let (mark, data, is_bad) = read_field(&cells, mark_at, size, 0);
            let is_bad = (is_bad || size < sector.size()) && !has_bad_id;
            sector.st1 |= when(is_bad, CRC_ERROR);
            sector.st2 = when(is_bad, CRC_ERROR) | when(mark == DELETED_MARK, DELETED);
            sector.data = data;
            let is_weak = (0..size * BYTE)
                .step_by(8)
                .any(|at| cells.is_weak_at(mark_at + MARK * BYTE + at));
            if is_weak && size == sector.size() && size * WEAK_COPIES as usize <= room {
                let copies =
                    (1..WEAK_COPIES).flat_map(|it| read_field(&cells, mark_at, size, it).1);
                sector.data.extend(copies);
            }
            room -= sector.data.len();
            sector
        }));
        let gap = match &sectors[..] {
            [first, second, ..] => (second.offset.zip(first.offset)).and_then(|(to, from)| {
                usize::from(to - from).checked_sub(SYNC + ID_TO_DATA + first.size() + CRC)
            }),
            _ => None,
        };
        Self {
            size_code: sectors.first().map_or(0, |sector| sector.id.size_code),
            gap3: gap.map_or(0, |gap| gap.min(255) as u8),
            filler: FILLER,
            data_rate: 1,
            recording_mode: MFM,
            length: Some(length as u16),
            sectors,
            cells: Some(Arc::new(cells)),
        }
    }

    /// For each sector on cells that has a good field, its CRC and the gap up to the next sync.
    pub(super) fn gaps(&self) -> impl Iterator<Item = Option<Vec<u8>>> {
        (1..).zip(&self.sectors).map(|(next, sector)| {
            let cells = self.cells.as_deref()?;
            let end = data_mark(cells, id_mark(cells, sector)?)? + (MARK + sector.size()) * BYTE;
            let next = self.sectors.get(next).and_then(|it| id_mark(cells, it));
            let bytes =
                (next.unwrap_or(cells.count()).checked_sub(end)? / BYTE).checked_sub(SYNC)?;
            (sector.data.len() == sector.size() && bytes > CRC).then(|| cells.read(end, bytes, 0))
        })
    }

    /// The track as a DSK can hold it, where data that is hidden in a gap follows its sector's.
    pub(super) fn without_cells(&self) -> Self {
        let mut plain = self.clone();
        for (sector, gap) in plain.sectors.iter_mut().zip(self.gaps()) {
            let is_odd = |byte: &&u8| !splice::could_be_gap(**byte);
            let mut gap = gap.unwrap_or_default();
            if gap.iter().skip(CRC).filter(is_odd).count() > MOST_ODD_BYTES {
                // A whole multiple of its size would pass for copies of weak data.
                gap.truncate(gap.len() - usize::from(gap.len().is_multiple_of(sector.size())));
                sector.data.extend(gap);
            }
        }
        plain.cells = None;
        plain
    }

    /// The track bit by bit, as formatting and writing would have left it.
    pub(super) fn to_cells(&self) -> Arc<Cells> {
        if let Some(cells) = &self.cells {
            return Arc::clone(cells);
        }
        let layout = Layout::of(self);
        let mut turn = surface::render(self, &layout);
        let (mut syncs, mut weak) = (vec![None; turn.len()], vec![false; turn.len()]);
        let mut mark = |at: usize, byte: u8, cells: u16| {
            let places = [0, 1, 2].map(|offset| (at + offset) % layout.length);
            if places.iter().all(|&at| turn[at] == byte) {
                places.into_iter().for_each(|at| syncs[at] = Some(cells));
            }
        };
        mark(INDEX_MARK_SYNC_AT + SYNC, 0xC2, INDEX_SYNC_CELLS);
        for (sector, &position) in self.sectors.iter().zip(&layout.positions) {
            mark(position, 0xA1, SYNC_CELLS);
            if sector.has_data_field() {
                mark(position + ID_TO_DATA - MARK, 0xA1, SYNC_CELLS);
            }
            for (offset, byte) in sector.copy(0).iter().enumerate() {
                let at = (position + ID_TO_DATA + offset) % layout.length;
                let varies = (1..sector.copies()).any(|copy| sector.copy(copy)[offset] != *byte);
                weak[at] |= varies && turn[at] == *byte;
            }
        }
        if self.sectors.is_empty() || self.recording_mode == FM {
            turn.fill(GAP_BYTE);
            syncs.fill(None);
        }
        let mut cells = Cells::default();
        for ((byte, sync), is_weak) in turn.into_iter().zip(syncs).zip(weak) {
            match sync {
                Some(raw) => cells.push_raw(raw),
                None => cells.push_byte(byte, is_weak),
            }
        }
        Arc::new(cells)
    }

    /// The controller lets gap 2 go by, and ends with a byte of gap.
    pub(super) fn write_on_cells(&mut self, index: usize, data: &[u8], mark: u8) -> Option<()> {
        let mut cells = self.cells.as_deref()?.clone();
        let from = id_mark(&cells, self.sectors.get(index)?)? + (ID_FIELD + GAP_2) * BYTE;
        let (mut new, bytes) = (Cells::default(), surface::field(mark, data, false));
        for (at, &byte) in bytes.iter().chain(&[GAP_BYTE]).enumerate() {
            match (SYNC..SYNC + MARK - 1).contains(&at) {
                true => new.push_raw(SYNC_CELLS),
                false => new.push_byte(byte, false),
            }
        }
        cells.overwrite(from, &new);
        *self = Self::of_cells(cells);
        Some(())
    }
}
