//! The three formats that AMSDOS knows.

use super::{Disc, Sector, SectorId, Track};
use crate::Error;

const CYLINDERS: u8 = 40;
/// A 3-inch drive can reach a few more.
const SPARE_CYLINDERS: u8 = 5;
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

pub(crate) fn no_catalogue() -> Error {
    Error::new("the disc has no AMSDOS catalogue")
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

    /// The format, going by the whole disc. The PCW, the Spectrum +3, MS-DOS, Vortex and ROMDOS all
    /// number their sectors from 1, as the IBM format does, and lay out their files in other ways.
    pub fn known_format(&self) -> Result<Format, Error> {
        let format = self.format().ok_or_else(no_catalogue)?;
        let is_of_series = |track: &&Track| track.has_record(format.first_record());
        let is_larger = self.formatted_tracks(1).any(|track| is_of_series(&track))
            || self.formatted_tracks(0).filter(is_of_series).count()
                > usize::from(CYLINDERS + SPARE_CYLINDERS);
        let is_odd = |track: &Track| {
            let is_usual = |sector: &Sector| sector.id.size_code == SIZE_CODE;
            !track.sectors.iter().all(is_usual)
        };
        let is_other = || is_larger || self.has_longer_tracks(format) || self.most_tracks(is_odd);
        match format {
            Format::Ibm if is_other() => Err(self.unknown_format()),
            _ => Ok(format),
        }
    }

    /// Files on longer tracks may lie where AMSDOS would look for them, as on a protected disc, or
    /// run on through the extra sector. Nothing tells which, so a write could land in another file.
    pub(crate) fn check_writable_format(&self) -> Result<(), Error> {
        match self.has_longer_tracks(self.known_format()?) {
            true => Err(self.unknown_format()),
            false => Ok(()),
        }
    }

    fn has_longer_tracks(&self, format: Format) -> bool {
        self.most_tracks(|track| track.has_record(format.first_record() + format.sectors() as u8))
    }

    fn most_tracks(&self, test: impl Fn(&Track) -> bool) -> bool {
        let passing = self.formatted_tracks(0).filter(|track| test(track));
        2 * passing.count() > self.formatted_tracks(0).count()
    }

    fn formatted_tracks(&self, side: u8) -> impl Iterator<Item = &Track> {
        let tracks = (0..self.cylinders()).filter_map(move |cylinder| self.track(cylinder, side));
        tracks.filter(|track| !track.sectors.is_empty())
    }

    fn unknown_format(&self) -> Error {
        let first_track = self.formatted_tracks(0).take(1);
        let records = first_track.flat_map(|track| &track.sectors);
        let records: Vec<u8> = records.map(|sector| sector.id.record).collect();
        Error::new(format!(
            "the disc's format is unknown: {} tracks on {}, with {} sectors from &{:02X}; \
             only the data, system and IBM formats are known",
            self.cylinders(),
            if self.sides() == 1 {
                "one side"
            } else {
                "two sides"
            },
            records.len(),
            records.iter().min().unwrap_or(&0)
        ))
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
