//! What an image's record of a sector says about the sector on the disc.

use super::track::Sector;

/// An image keeps these bits of the controller's status registers 1 and 2.
pub(super) const CRC_ERROR: u8 = 0x20;
pub(super) const MISSING_MARK: u8 = 0x01;
pub(super) const DELETED: u8 = 0x40;

pub(super) fn when(condition: bool, bits: u8) -> u8 {
    if condition { bits } else { 0 }
}

/// The bytes in a data field. The controller's counter goes no further than 32K.
pub fn field_size(size_code: u8) -> usize {
    128 << size_code.min(8)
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
        self.st1 & CRC_ERROR != 0 && !self.has_bad_data()
    }

    fn has_bad_data(&self) -> bool {
        self.st2 & CRC_ERROR != 0
    }

    fn has_data_field(&self) -> bool {
        self.st2 & MISSING_MARK == 0
    }

    fn is_deleted(&self) -> bool {
        self.st2 & DELETED != 0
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
