//! What an image's record of a sector says about the sector on the disc.

use ayocpc_media::{Sector, SectorId};

use super::status::{st1, st2};

/// The bytes in a data field. The controller's counter goes no further than 32K.
pub(super) fn field_size(size_code: u8) -> usize {
    128 << size_code.min(8)
}

pub(super) fn id_bytes(id: SectorId) -> [u8; 4] {
    [id.cylinder, id.head, id.record, id.size_code]
}

pub(super) fn id_from_bytes([cylinder, head, record, size_code]: [u8; 4]) -> SectorId {
    SectorId {
        cylinder,
        head,
        record,
        size_code,
    }
}

pub(super) trait Recorded {
    fn size(&self) -> usize;
    fn has_bad_id(&self) -> bool;
    fn has_bad_data(&self) -> bool;
    fn has_data_field(&self) -> bool;
    fn is_deleted(&self) -> bool;
    /// More than one means weak data, which reads differently each time.
    fn copies(&self) -> usize;
    /// The bytes known to follow the data mark. They may stop short, or run on into the gap.
    fn copy(&self, number: usize) -> &[u8];
}

impl Recorded for Sector {
    fn size(&self) -> usize {
        field_size(self.id.size_code)
    }

    fn has_bad_id(&self) -> bool {
        self.st1 & st1::CRC_ERROR != 0 && !self.has_bad_data()
    }

    fn has_bad_data(&self) -> bool {
        self.st2 & st2::DATA_CRC_ERROR != 0
    }

    fn has_data_field(&self) -> bool {
        self.st2 & st2::MISSING_DATA_MARK == 0
    }

    fn is_deleted(&self) -> bool {
        self.st2 & st2::CONTROL_MARK != 0
    }

    fn copies(&self) -> usize {
        if self.data.len().is_multiple_of(self.size()) {
            (self.data.len() / self.size()).max(1)
        } else {
            1
        }
    }

    fn copy(&self, number: usize) -> &[u8] {
        let length = self.data.len() / self.copies();
        &self.data[number % self.copies() * length..][..length]
    }
}
