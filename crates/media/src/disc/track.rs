//! A track as an image records it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::cells::Cells;

/// One side of one cylinder. With no sectors it is unformatted.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Track {
    /// In the order in which they pass the head after the index hole.
    pub sectors: Vec<Sector>,
    /// The size code given when the track was formatted.
    pub size_code: u8,
    pub gap3: u8,
    pub filler: u8,
    /// 0 unknown, 1 single or double density, 2 high, 3 extended.
    pub data_rate: u8,
    /// 0 unknown, 1 FM, 2 MFM.
    pub recording_mode: u8,
    /// Bytes in one revolution, where the image records it.
    pub length: Option<u16>,
    /// The track bit by bit, where the image has it so. The sectors are then what is found on it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cells: Option<Arc<Cells>>,
}

/// A sector's ID field: the controller's C, H, R and N.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SectorId {
    pub cylinder: u8,
    pub head: u8,
    pub record: u8,
    pub size_code: u8,
}

/// A sector, with the status that the controller gave when the image was made.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sector {
    pub id: SectorId,
    pub st1: u8,
    pub st2: u8,
    /// As stored: it may be short, run on into the gap, or hold several copies of weak data.
    #[serde(with = "serde_bytes")]
    pub data: Vec<u8>,
    /// Bytes from the index hole to the sector's ID, where the image records it.
    pub offset: Option<u16>,
}

impl Track {
    pub(crate) fn has_record(&self, record: u8) -> bool {
        self.sectors.iter().any(|sector| sector.id.record == record)
    }
}

impl SectorId {
    pub fn bytes(self) -> [u8; 4] {
        [self.cylinder, self.head, self.record, self.size_code]
    }

    pub fn from_bytes([cylinder, head, record, size_code]: [u8; 4]) -> Self {
        Self {
            cylinder,
            head,
            record,
            size_code,
        }
    }
}
