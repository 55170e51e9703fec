//! A disc in another kind of image, and what is lost on the way.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::Disc;
use super::layout::{CRC, GAP_BYTE};
use super::recorded::Recorded;
use super::surface::FM;
use super::track::{Sector, Track};
use crate::{Error, FileKind};

impl Disc {
    /// Reads a DSK, an HFE or an IPF.
    pub fn from_image(image: &[u8]) -> Result<Self, Error> {
        match FileKind::of(image)? {
            FileKind::Hfe => Self::from_hfe(image),
            FileKind::Ipf => Self::from_ipf(image),
            _ => Self::from_dsk(image),
        }
    }

    /// Whether it came as cells, and so is kept as an HFE.
    pub fn is_kept_as_hfe(&self) -> bool {
        self.hfe_header.is_some()
    }

    pub fn to_image(&self) -> Vec<u8> {
        if self.is_kept_as_hfe() {
            self.to_hfe()
        } else {
            self.to_dsk()
        }
    }

    /// The image, and a line for each kind of thing that it does not hold. That is found by reading
    /// it back.
    pub fn convert(&self, to_hfe: bool) -> Result<(Vec<u8>, Vec<String>), Error> {
        let mut plain = self.clone();
        for track in plain
            .cylinders
            .iter_mut()
            .flatten()
            .filter(|it| it.cells.is_some())
        {
            *track = Arc::new(track.without_cells());
        }
        let image = if to_hfe {
            self.to_hfe()
        } else {
            plain.to_dsk()
        };
        let (read_back, unformatted) = (Self::from_image(&image)?, Track::default());
        let mut losses = BTreeMap::<&str, BTreeSet<(u8, u8)>>::new();
        for (cylinder, side, track) in self.tracks() {
            for loss in differences(
                track,
                read_back.track(cylinder, side).unwrap_or(&unformatted),
            ) {
                losses.entry(loss).or_default().insert((cylinder, side));
            }
        }
        let lines = losses.into_iter().map(|(loss, tracks)| {
            const MOST: usize = 6;
            let name = |&(cylinder, side): &(u8, u8)| {
                format!("{cylinder}{}", ["", " of side 2"][usize::from(side)])
            };
            let names = Vec::from_iter(tracks.iter().take(MOST).map(name)).join(", ");
            match tracks.len() {
                1 => format!("{loss}, on track {names}"),
                count @ ..=MOST => format!("{loss}, on {count} tracks: {names}"),
                count => format!("{loss}, on {count} tracks: {names} and more"),
            }
        });
        Ok((image, lines.collect()))
    }
}

fn is_weak(sector: &Sector) -> bool {
    (1..sector.copies()).any(|copy| sector.copy(copy) != sector.copy(0))
}

fn differences(old: &Track, new: &Track) -> Vec<&'static str> {
    // A track that begins elsewhere has the same sectors in another order.
    let ids = |track: &Track| {
        let mut order = Vec::from_iter(0..track.sectors.len());
        order.sort_by_key(|&index| track.sectors[index].id.bytes());
        (
            Vec::from_iter(order.iter().map(|&index| track.sectors[index].id)),
            order,
        )
    };
    let ((old_ids, old_order), (new_ids, new_order)) = (ids(old), ids(new));
    if old_ids != new_ids {
        return vec![match old.recording_mode {
            FM => "sectors recorded in FM",
            _ => "sectors that do not fit in one turn, or that lie within others",
        }];
    }
    let mut losses = Vec::new();
    for (index, new_index) in old_order.into_iter().zip(new_order) {
        let (was, is) = (&old.sectors[index], &new.sectors[new_index]);
        let (size, stored) = (was.size(), was.copy(0).len());
        let [before, after] = [(old, index), (new, new_index)].map(|(track, index)| {
            let reads = [size.min(stored), stored]
                .map(|length| track.field(index, size.max(length), length, 0).bytes);
            (track.field(index, size, 0, 0), reads)
        });
        let status = |field: &super::passing::Field| {
            (!field.is_missing).then_some((field.is_deleted, field.has_bad_crc))
        };
        losses.extend(match () {
            _ if was.has_bad_id() != is.has_bad_id() => Some("an error in a sector's ID"),
            _ if was.has_bad_id() => None,
            _ if status(&before.0) != status(&after.0) => {
                Some("a sector's mark or the state of its CRC")
            }
            _ if before.0.is_missing => None,
            _ if is_weak(was) => (!is_weak(is)).then_some("weak data"),
            _ if before.1[0] != after.1[0] => {
                Some("the data of sectors that overlap or pass the index")
            }
            _ if before.1[1] != after.1[1] => Some("data in the gaps between sectors"),
            _ => None,
        });
    }
    if new.cells.is_none() {
        let is_plain = |gap: &[u8]| gap[CRC..].iter().all(|&byte| matches!(byte, GAP_BYTE | 0));
        let mut gaps = old
            .gaps()
            .zip(&new.sectors)
            .filter(|(_, it)| it.data.len() == it.size());
        let has_splices = gaps.any(|(gap, _)| gap.is_some_and(|gap| !is_plain(&gap)));
        losses.extend(
            has_splices
                .then_some("the splices and marks in the gaps, which a few protections check"),
        );
    }
    losses
}
