//! A floppy disc as the controller meets it: tracks of sectors, each with an ID and data.

mod cells;
mod conversion;
mod decoding;
mod dsk;
pub(crate) mod format;
mod hfe;
mod ipf;
pub(crate) mod layout;
pub(crate) mod passing;
pub(crate) mod recorded;
mod splice;
pub(crate) mod surface;
pub(crate) mod track;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::format::Format;
use self::track::Track;
use crate::Error;

/// The most that the size table of an extended DSK can describe on two sides.
const MAX_CYLINDERS: usize = 102;

/// A disc. Clones share their tracks until one is written to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Disc {
    cylinders: Vec<[Arc<Track>; 2]>,
    double_sided: bool,
    wrapping: Arc<dsk::Wrapping>,
    /// The header of the HFE file that it is kept as. It is empty if there is to be a new one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    hfe_header: Option<serde_bytes::ByteBuf>,
    /// The format that its owner says it has.
    #[serde(skip)]
    pub(crate) assumed_format: Option<Format>,
}

impl Disc {
    /// A freshly formatted disc. `Disc::default()` is an unformatted one.
    pub fn blank(format: Format) -> Self {
        let (mut disc, geometry) = (Self::default(), format.geometry());
        for cylinder in 0..geometry.cylinders {
            for side in 0..geometry.sides {
                *disc.track_mut(cylinder, side) = format.track(cylinder, side);
            }
        }
        disc
    }

    fn check_size(cylinders: usize, sides: usize) -> Result<(), Error> {
        let fits = cylinders <= MAX_CYLINDERS && (1..=2).contains(&sides);
        fits.then_some(()).ok_or_else(|| {
            Error::new(format!(
                "the disc image claims {cylinders} tracks on {sides} sides; \
                 the limit is {MAX_CYLINDERS} tracks on 1 or 2 sides"
            ))
        })
    }

    /// Dumps often have a second side with nothing on it, which a one-sided drive never sees.
    fn of_cells(cylinders: Vec<[Arc<Track>; 2]>, header: &[u8]) -> Self {
        Self {
            double_sided: cylinders
                .iter()
                .any(|[_, second]| !second.sectors.is_empty()),
            cylinders,
            hfe_header: Some(header.to_vec().into()),
            ..Self::default()
        }
    }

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

    fn tracks(&self) -> impl Iterator<Item = (u8, u8, &Track)> {
        (0..self.cylinders()).flat_map(move |cylinder| {
            (0..self.sides())
                .filter_map(move |side| Some((cylinder, side, self.track(cylinder, side)?)))
        })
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
