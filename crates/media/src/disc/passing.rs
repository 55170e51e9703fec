//! A track as it passes the head. This is all that the controller knows of one, whether the image
//! gave it as sectors or as cells.

use super::cells::CELLS_IN_A_BYTE;
use super::decoding::{data_mark, id_mark, read_field};
use super::layout::{ID_FIELD, ID_TO_DATA, Layout, MARK, Micros};
use super::recorded::Recorded;
use super::surface::{self, DATA_MARK, DELETED_MARK, Pattern};
use super::track::{SectorId, Track};

/// What follows an ID.
#[derive(Default)]
pub struct Field {
    /// From the end of the ID to the first of its bytes.
    pub bytes_before: usize,
    /// So many bytes pass in one revolution.
    pub track_length: usize,
    pub is_missing: bool,
    pub is_deleted: bool,
    pub has_bad_crc: bool,
    pub bytes: Vec<u8>,
}

impl Track {
    /// The number of the first ID that begins at or after `now`, and when it will have passed.
    pub fn next_id(&self, now: Micros) -> Option<(usize, Micros)> {
        let layout = Layout::of(self);
        let (index, begins_at) = layout.next_id(now)?;
        Some((index, begins_at + layout.duration(ID_FIELD)))
    }

    /// An ID, and whether its CRC is bad.
    pub fn id(&self, index: usize) -> Option<(SectorId, bool)> {
        (self.sectors.get(index)).map(|sector| (sector.id, sector.has_bad_id()))
    }

    /// Whether reading on from this ID can give something else each time.
    pub fn is_weak(&self, index: usize) -> bool {
        match &self.cells {
            Some(cells) => cells.has_weak(),
            None => self.sectors.get(index).is_some_and(|it| it.copies() > 1),
        }
    }

    /// Where a field is written, which is always so far after its ID.
    pub fn room_for_field(&self) -> Field {
        Field {
            bytes_before: ID_TO_DATA - ID_FIELD,
            track_length: Layout::of(self).length,
            ..Field::default()
        }
    }

    /// The first `length` bytes of the field after an ID, which is taken to have `size` of them.
    /// Weak data is another for each `reading`.
    pub fn field(&self, index: usize, size: usize, length: usize, reading: u32) -> Field {
        let (room, sector) = (self.room_for_field(), &self.sectors[index]);
        let Some(cells) = &self.cells else {
            return Field {
                is_missing: !sector.has_data_field(),
                is_deleted: sector.is_deleted(),
                has_bad_crc: sector.has_bad_data() || sector.size() != size,
                bytes: surface::read(self, index, reading as usize, length),
                ..room
            };
        };
        let id = id_mark(cells, sector);
        let Some((id, at)) = id.zip(id.and_then(|id| data_mark(cells, id))) else {
            return Field {
                is_missing: true,
                ..room
            };
        };
        let (mark, mut bytes, has_bad_crc) = read_field(cells, at, size, reading);
        bytes.truncate(length);
        Field {
            bytes_before: (at - id) / CELLS_IN_A_BYTE + MARK - ID_FIELD,
            is_deleted: mark == DELETED_MARK,
            has_bad_crc,
            bytes,
            ..room
        }
    }

    /// Writes a new data field. One longer than the old wipes out the IDs in its way.
    pub fn write_field(&mut self, index: usize, data: Vec<u8>, deleted: bool) {
        match self.cells {
            Some(_) => {
                _ = self.write_on_cells(
                    index,
                    &data,
                    if deleted { DELETED_MARK } else { DATA_MARK },
                )
            }
            None => surface::write(self, index, data, deleted),
        }
    }

    pub fn format(&mut self, pattern: &Pattern, ids: &[SectorId]) {
        surface::format(self, pattern, ids);
    }
}
