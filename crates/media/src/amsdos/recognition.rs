//! Telling which format a disc has.

use super::directory::{self, no_catalogue};
use crate::disc::format::SIZE_CODE;
use crate::{Disc, Error, Format, Sector, Track};

const CYLINDERS: u8 = 40;
/// A 3-inch drive can reach a few more.
const SPARE_CYLINDERS: u8 = 5;

impl Disc {
    /// One of the bigger formats, or else the one that AMSDOS would take this for.
    pub fn format(&self) -> Option<Format> {
        (self.assumed_format.or_else(|| self.big_format())).or_else(|| self.amsdos_format())
    }

    /// Has the disc taken for this format from now on, if it can be.
    pub fn assume_format(&mut self, format: Format) -> Result<(), Error> {
        let (known, name) = (self.known_format(), format.name());
        match known {
            Ok(known) if known != format => Err(Error::new(format!(
                "the disc's format is {}, not {name}",
                known.name()
            ))),
            Err(_)
                if !self.has_shape_of(format) || directory::count_files(self, format).is_none() =>
            {
                Err(Error::new(format!(
                    "the disc's tracks or directory are not those of {name}"
                )))
            }
            _ => {
                self.assumed_format = Some(format);
                Ok(())
            }
        }
    }

    /// Whether nearly all of a big format's tracks are there, each with just its sectors.
    fn has_shape_of(&self, format: Format) -> bool {
        let geometry = format.geometry();
        let records = geometry.first_record..geometry.first_record + geometry.sectors;
        let is_usual = |track: &&Track| {
            track.sectors.len() == records.len() && records.clone().all(|it| track.has_record(it))
        };
        let is_whole = |side| {
            4 * self.formatted_tracks(side).filter(is_usual).count()
                > 3 * usize::from(geometry.cylinders)
        };
        !format.is_amsdos_s()
            && self.track(0, 0).filter(is_usual).is_some()
            && (0..geometry.sides).all(is_whole)
    }

    /// Vortex and ROMDOS D1 have one shape, but keep their directories in different places.
    fn big_format(&self) -> Option<Format> {
        let shaped = Vec::from_iter(Format::ALL.into_iter().filter(|&it| self.has_shape_of(it)));
        let has_files = |format: &&Format| directory::count_files(self, **format) > Some(0);
        match (
            &shaped[..],
            &Vec::from_iter(shaped.iter().filter(has_files))[..],
        ) {
            (&[only], _) | (_, &[&only]) => Some(only),
            _ => None,
        }
    }

    /// It goes by most of the first track's sectors.
    fn amsdos_format(&self) -> Option<Format> {
        let sectors = &self.track(0, 0)?.sectors;
        let votes = |format: &Format| {
            let records = format.geometry().first_record..format.geometry().first_record + 10;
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

    /// The format, going by the whole disc. The PCW, the Spectrum +3 and MS-DOS all
    /// number their sectors from 1, as the IBM format does, and lay out their files in other ways.
    pub fn known_format(&self) -> Result<Format, Error> {
        let format = self.format().ok_or_else(no_catalogue)?;
        let is_of_series = |track: &&Track| track.has_record(format.geometry().first_record);
        let is_larger = self.formatted_tracks(1).any(|track| is_of_series(&track))
            || self.formatted_tracks(0).filter(is_of_series).count()
                > usize::from(CYLINDERS + SPARE_CYLINDERS);
        let is_odd = |track: &Track| {
            let is_usual = |sector: &Sector| sector.id.size_code == SIZE_CODE;
            !track.sectors.iter().all(is_usual)
        };
        let is_other = || is_larger || self.has_longer_tracks(format) || self.most_tracks(is_odd);
        match format {
            Format::Ibm if self.has_shape_of(Format::Vortex) => Err(Error::new(
                "the disc's format is unknown: it has the tracks of romdos-d1 and of vortex, \
                 and no directory tells which; say with --format",
            )),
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
        self.most_tracks(|track| {
            track.has_record(format.geometry().first_record + format.geometry().sectors)
        })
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
             only the formats of AMSDOS, ParaDOS, ROMDOS and Vortex are known",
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
}
