//! The ways in which a CPC's disc systems lay out a disc.

use super::track::{Sector, SectorId, Track};

pub(crate) const SIZE_CODE: u8 = 2;
pub(crate) const SECTOR_BYTES: usize = 512;
pub(super) const FILLER: u8 = 0xE5;

/// All but the last are told apart by their sector numbers. Two sides are used in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    Data,
    /// With two tracks kept for CP/M.
    System,
    Ibm,
    Parados41,
    Parados80,
    Parados40D,
    RomdosD1,
    RomdosD2,
    RomdosD10,
    RomdosD20,
    RomdosD40,
    RomdosD80,
    Vortex,
}

pub(crate) struct Geometry {
    name: &'static str,
    pub first_record: u8,
    pub sectors: u8,
    pub cylinders: u8,
    pub sides: u8,
    pub reserved_tracks: u8,
    pub block_kb: usize,
    pub entries: usize,
    /// How many times 16K one directory entry lists.
    pub extents: usize,
}

impl Format {
    /// The first three are those that AMSDOS knows.
    pub const ALL: [Self; 13] = {
        use Format::*;
        [
            Data, System, Ibm, Parados41, Parados80, Parados40D, RomdosD1, RomdosD2, RomdosD10,
            RomdosD20, RomdosD40, RomdosD80, Vortex,
        ]
    };

    #[rustfmt::skip]
    pub(crate) fn geometry(self) -> Geometry {
        let (name, first_record, sectors, cylinders, sides, reserved_tracks, block_kb, entries, extents) = match self {
            Self::Data =>       ("data",        0xC1,  9, 40, 1, 0, 1,  64, 1),
            Self::System =>     ("system",      0x41,  9, 40, 1, 2, 1,  64, 1),
            Self::Ibm =>        ("ibm",         0x01,  8, 40, 1, 1, 1,  64, 1),
            Self::Parados41 =>  ("parados-41",  0x81, 10, 41, 1, 0, 1,  64, 1),
            Self::Parados80 =>  ("parados-80",  0x91, 10, 80, 1, 0, 2, 128, 2),
            Self::Parados40D => ("parados-40d", 0xA1, 10, 40, 2, 0, 2, 128, 2),
            Self::RomdosD1 =>   ("romdos-d1",   0x01,  9, 80, 2, 0, 2, 128, 1),
            Self::RomdosD2 =>   ("romdos-d2",   0x21,  9, 80, 2, 0, 2, 256, 1),
            Self::RomdosD10 =>  ("romdos-d10",  0x11, 10, 80, 2, 0, 2, 128, 1),
            Self::RomdosD20 =>  ("romdos-d20",  0x31, 10, 80, 2, 0, 2, 256, 1),
            Self::RomdosD40 =>  ("romdos-d40",  0x51, 10, 40, 2, 0, 2, 128, 1),
            Self::RomdosD80 =>  ("romdos-d80",  0x71, 10, 80, 1, 0, 2, 128, 1),
            Self::Vortex =>     ("vortex",      0x01,  9, 80, 2, 2, 4, 128, 4),
        };
        Geometry { name, first_record, sectors, cylinders, sides, reserved_tracks, block_kb, entries, extents }
    }

    pub fn name(self) -> &'static str {
        self.geometry().name
    }

    pub fn is_amsdos_s(self) -> bool {
        Self::ALL[..3].contains(&self)
    }

    /// Tracks of over eight sectors are interleaved, so that a CPC is ready when the next arrives.
    pub(super) fn track(self, cylinder: u8, head: u8) -> Track {
        let Geometry {
            first_record,
            sectors,
            ..
        } = self.geometry();
        let sector = |place: u8| Sector {
            id: SectorId {
                cylinder,
                head,
                record: first_record
                    + if sectors > 8 {
                        place / 2 + place % 2 * 5
                    } else {
                        place
                    },
                size_code: SIZE_CODE,
            },
            data: vec![FILLER; SECTOR_BYTES],
            ..Sector::default()
        };
        Track {
            sectors: (0..sectors).map(sector).collect(),
            size_code: SIZE_CODE,
            gap3: [0x50, 0x52, 0x20][usize::from(sectors - 8)],
            filler: FILLER,
            ..Track::default()
        }
    }
}

impl Geometry {
    pub fn block_bytes(&self) -> usize {
        1024 * self.block_kb
    }

    /// After the reserved tracks.
    pub fn blocks(&self) -> usize {
        let tracks = self.cylinders * self.sides - self.reserved_tracks;
        usize::from(tracks) * usize::from(self.sectors) * SECTOR_BYTES / self.block_bytes()
    }
}
