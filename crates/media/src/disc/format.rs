//! The three formats that AMSDOS knows.

use super::{Disc, Sector, SectorId, Track};

const CYLINDERS: u8 = 40;
const SIZE_CODE: u8 = 2;
const SECTOR_BYTES: usize = 512;
const FILLER: u8 = 0xE5;

/// A layout of tracks and sectors that AMSDOS recognises by its sector numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// 178K for files, in sectors &C1 to &C9.
    Data,
    /// 169K after two tracks kept for CP/M, in sectors &41 to &49.
    System,
    /// 154K after one reserved track, in sectors 1 to 8.
    Ibm,
}

impl Format {
    pub(crate) fn first_record(self) -> u8 {
        match self {
            Self::Data => 0xC1,
            Self::System => 0x41,
            Self::Ibm => 0x01,
        }
    }

    pub(crate) fn sectors(self) -> usize {
        self.sector_order().len()
    }

    pub(crate) fn reserved_tracks(self) -> u8 {
        match self {
            Self::Data => 0,
            Self::System => 2,
            Self::Ibm => 1,
        }
    }

    /// The number of 1K blocks after the reserved tracks.
    pub(crate) fn blocks(self) -> u8 {
        (usize::from(CYLINDERS - self.reserved_tracks()) * self.sectors() / 2) as u8
    }

    /// Nine-sector tracks are interleaved so that AMSDOS is ready when the next sector arrives.
    fn sector_order(self) -> &'static [u8] {
        match self {
            Self::Data | Self::System => &[0, 5, 1, 6, 2, 7, 3, 8, 4],
            Self::Ibm => &[0, 1, 2, 3, 4, 5, 6, 7],
        }
    }

    fn track(self, cylinder: u8) -> Track {
        let sector = |&index: &u8| Sector {
            id: SectorId {
                cylinder,
                head: 0,
                record: self.first_record() + index,
                size_code: SIZE_CODE,
            },
            data: vec![FILLER; SECTOR_BYTES],
            ..Sector::default()
        };
        Track {
            sectors: self.sector_order().iter().map(sector).collect(),
            size_code: SIZE_CODE,
            gap3: if self == Self::Ibm { 0x50 } else { 0x52 },
            filler: FILLER,
            ..Track::default()
        }
    }
}

impl Disc {
    /// The format that AMSDOS would take this for, going by most of the first track's sectors.
    pub fn format(&self) -> Option<Format> {
        let sectors = &self.track(0, 0)?.sectors;
        let votes = |format: &Format| {
            let records = format.first_record()..format.first_record() + 10;
            sectors
                .iter()
                .filter(|sector| records.contains(&sector.id.record))
                .count()
        };
        let formats = [Format::Ibm, Format::System, Format::Data];
        formats
            .into_iter()
            .filter(|format| votes(format) > 0)
            .max_by_key(votes)
    }

    /// A freshly formatted disc of 40 tracks. `Disc::default()` is an unformatted one.
    pub fn blank(format: Format) -> Self {
        let mut disc = Self::default();
        for cylinder in 0..CYLINDERS {
            *disc.track_mut(cylinder, 0) = format.track(cylinder);
        }
        disc
    }
}
