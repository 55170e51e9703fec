//! A floppy disc as the controller meets it: tracks of sectors, each with an ID and data.

mod dsk;
pub(crate) mod format;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// The most that the size table of an extended DSK can describe on two sides.
const MAX_CYLINDERS: usize = 102;

/// A disc. Clones share their tracks until one is written to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Disc {
    cylinders: Vec<[Arc<Track>; 2]>,
    double_sided: bool,
    wrapping: Arc<dsk::Wrapping>,
}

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
    fn has_record(&self, record: u8) -> bool {
        self.sectors.iter().any(|sector| sector.id.record == record)
    }
}

impl Disc {
    /// The number of cylinders that the image describes.
    pub fn cylinders(&self) -> u8 {
        self.cylinders.len().min(MAX_CYLINDERS) as u8
    }

    /// 1 or 2.
    pub fn sides(&self) -> u8 {
        1 + u8::from(self.double_sided)
    }

    /// The track, unless it lies outside the image. An unformatted one has no sectors.
    pub fn track(&self, cylinder: u8, side: u8) -> Option<&Track> {
        let both_sides = self.cylinders.get(usize::from(cylinder))?;
        (side < self.sides()).then(|| &*both_sides[usize::from(side)])
    }

    /// The same disc with its two sides exchanged, as when it is turned over in the drive.
    pub fn turned_over(&self) -> Self {
        let mut turned = self.clone();
        if self.double_sided {
            turned
                .cylinders
                .iter_mut()
                .for_each(|both_sides| both_sides.reverse());
        }
        turned
    }

    /// The track, for writing. The disc grows to hold it, up to two sides of 102 cylinders.
    pub fn track_mut(&mut self, cylinder: u8, side: u8) -> &mut Track {
        let cylinder = usize::from(cylinder).min(MAX_CYLINDERS - 1);
        if cylinder >= self.cylinders.len() {
            self.cylinders.resize_with(cylinder + 1, Default::default);
        }
        self.double_sided |= side > 0;
        Arc::make_mut(&mut self.cylinders[cylinder][usize::from(side > 0)])
    }
}
