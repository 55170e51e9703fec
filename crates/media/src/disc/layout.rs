//! Where a track's sectors lie, and when they pass the head.
//!
//! Positions are in bytes from the index hole. A sector is laid out in the IBM System 34 way:
//!
//! | Bytes | 12 | 4 | 4 | 2 | 22 | 12 | 4 | size | 2 | gap 3 |
//! |---|---|---|---|---|---|---|---|---|---|---|
//! | | sync | ID mark | ID | CRC | gap 2 | sync | data mark | data | CRC | gap |
//!
//! A sector's position is that of its ID mark. The disc's angle comes from the clock alone.

use super::recorded::{Recorded, field_size};
use super::track::{Sector, Track};

pub type Micros = u64;

/// 300 revolutions a minute.
pub const REVOLUTION: Micros = 200_000;
/// 250,000 bits a second.
pub const TRACK_LENGTH: usize = 6250;

pub(super) const GAP_BYTE: u8 = 0x4E;
pub(super) const SYNC: usize = 12;
pub const MARK: usize = 4;
pub const CRC: usize = 2;
pub(super) const ID_FIELD: usize = MARK + 4 + CRC;
pub(super) const GAP_2: usize = 22;
pub(super) const ID_TO_DATA: usize = ID_FIELD + GAP_2 + SYNC + MARK;
pub(super) const SECTOR_OVERHEAD: usize = SYNC + ID_TO_DATA + CRC;
/// Gap 4a, the index mark and gap 1 come before the first sector's sync.
pub(super) const PREAMBLE: usize = 80 + SYNC + MARK + 50;

/// Stands in where an image gives no gap.
const USUAL_GAP: usize = 82;
/// The lengths that a drive within a few per cent of its speed can have written.
const PLAUSIBLE_LENGTHS: std::ops::RangeInclusive<usize> = 5800..=6600;

pub fn next_index(now: Micros) -> Micros {
    (now / REVOLUTION + 1) * REVOLUTION
}

pub(super) struct Layout {
    pub length: usize,
    /// One for each of the track's sectors, and each less than `length`.
    pub positions: Vec<usize>,
}

impl Layout {
    pub fn of(track: &Track) -> Layout {
        Layout::recorded(track).unwrap_or_else(|| Layout::inferred(track))
    }

    /// The layout that the image measured, if it did.
    fn recorded(track: &Track) -> Option<Layout> {
        let measured = usize::from(track.length?.max(track.cells.is_some().into()));
        let length = if PLAUSIBLE_LENGTHS.contains(&measured) || track.cells.is_some() {
            measured
        } else {
            TRACK_LENGTH
        };
        let scaled = |sector: &Sector| {
            let offset = usize::from(sector.offset?).checked_rem(measured)?;
            Some(offset * length / measured)
        };
        let positions = track.sectors.iter().map(scaled).collect::<Option<_>>()?;
        Some(Layout { length, positions })
    }

    /// The layout that formatting would give. If that is too long the gaps shrink, then the
    /// preamble, and at last the sectors overlap, as on the discs from which such images come.
    fn inferred(track: &Track) -> Layout {
        let rooms = || track.sectors.iter().map(|sector| room(track, sector));
        let needed: usize = rooms().sum();
        let gaps = track.sectors.len().saturating_sub(1).max(1);
        let wanted_gap = match track.gap3 {
            0 => USUAL_GAP,
            gap => gap.into(),
        };
        let spare = TRACK_LENGTH.saturating_sub(needed);
        let preamble = PREAMBLE.min(spare);
        let gap = wanted_gap.min((spare - preamble) / gaps);
        let squeezed = |position| position * TRACK_LENGTH / needed.max(TRACK_LENGTH);
        let positions = rooms().scan(preamble, |start, room| {
            let position = (squeezed(*start) + SYNC) % TRACK_LENGTH;
            *start += room + gap;
            Some(position)
        });
        Layout {
            length: TRACK_LENGTH,
            positions: positions.collect(),
        }
    }

    /// The time that so many bytes take to pass.
    pub fn duration(&self, bytes: usize) -> Micros {
        duration(bytes, self.length)
    }

    /// The first sector whose ID mark comes at or after `now`, and when it does.
    pub fn next_id(&self, now: Micros) -> Option<(usize, Micros)> {
        let angle = now % REVOLUTION;
        let wait = |position| (self.duration(position) + REVOLUTION - angle) % REVOLUTION;
        let arrivals = self.positions.iter().map(|&position| now + wait(position));
        arrivals.enumerate().min_by_key(|&(_, time)| time)
    }

    /// Bytes from one position round to another.
    pub fn distance(&self, from: usize, to: usize) -> usize {
        (to + self.length - from % self.length) % self.length
    }
}

/// The time that so many bytes take to pass on a track of this length.
pub fn duration(bytes: usize, track_length: usize) -> Micros {
    bytes as Micros * REVOLUTION / track_length.max(1) as Micros
}

/// The bytes that a sector took when it was formatted, which its ID need not admit.
fn room(track: &Track, sector: &Sector) -> usize {
    let formatted = field_size(track.size_code);
    let overstated = sector.has_bad_data() && sector.size() > formatted;
    let data = if sector.data.len() == formatted || overstated {
        formatted
    } else {
        sector.size()
    };
    SECTOR_OVERHEAD + data.min(TRACK_LENGTH - PREAMBLE - SECTOR_OVERHEAD)
}
