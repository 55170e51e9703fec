//! The uPD765's commands: their codes and parameters.

use ayocpc_media::SectorId;
use serde::{Deserialize, Serialize};

use crate::time::Micros;

/// What the data sheet calls a millisecond: 8,192 cycles, which a CPC's clock makes twice as long.
pub(super) const TICK: Micros = 2048;

#[derive(Clone, Copy)]
pub(super) enum Command {
    Specify,
    SenseDrive,
    Recalibrate,
    SenseInterrupt,
    Seek,
    Access(Access),
    Invalid,
}

/// A command that reads or writes the disc.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Access {
    Read {
        deleted: bool,
    },
    Write {
        deleted: bool,
    },
    /// Compares the disc with the host's bytes, accepting equal ones and these.
    Scan {
        lower: bool,
        higher: bool,
    },
    ReadTrack,
    ReadId,
    Format,
}

impl Command {
    /// Only the commands that use the disc have option bits. The rest must match in all eight.
    pub fn decode(code: u8) -> Command {
        let scan = |lower, higher| Command::Access(Access::Scan { lower, higher });
        match (code, code & 0x1F) {
            (0x03, _) => Command::Specify,
            (0x04, _) => Command::SenseDrive,
            (0x07, _) => Command::Recalibrate,
            (0x08, _) => Command::SenseInterrupt,
            (0x0F, _) => Command::Seek,
            (_, 0x02) => Command::Access(Access::ReadTrack),
            (_, 0x05) => Command::Access(Access::Write { deleted: false }),
            (_, 0x06) => Command::Access(Access::Read { deleted: false }),
            (_, 0x09) => Command::Access(Access::Write { deleted: true }),
            (_, 0x0A) => Command::Access(Access::ReadId),
            (_, 0x0C) => Command::Access(Access::Read { deleted: true }),
            (_, 0x0D) => Command::Access(Access::Format),
            (_, 0x11) => scan(false, false),
            (_, 0x19) => scan(true, false),
            (_, 0x1D) => scan(false, true),
            _ => Command::Invalid,
        }
    }

    /// In bytes, with the code.
    pub fn length(self) -> usize {
        match self {
            Command::SenseInterrupt | Command::Invalid => 1,
            Command::SenseDrive | Command::Recalibrate | Command::Access(Access::ReadId) => 2,
            Command::Specify | Command::Seek => 3,
            Command::Access(Access::Format) => 6,
            Command::Access(_) => 9,
        }
    }
}

/// The bytes of a command.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Parameters(pub [u8; 9]);

impl Parameters {
    pub fn multi_track(&self) -> bool {
        self.0[0] & 0x80 != 0
    }

    pub fn mfm(&self) -> bool {
        self.0[0] & 0x40 != 0
    }

    pub fn skip(&self) -> bool {
        self.0[0] & 0x20 != 0
    }

    pub fn unit(&self) -> u8 {
        self.0[1] & 3
    }

    pub fn head(&self) -> u8 {
        self.0[1] >> 2 & 1
    }

    pub fn id(&self) -> SectorId {
        let [_, _, id @ .., _, _, _] = self.0;
        SectorId::from_bytes(id)
    }

    pub fn last_record(&self) -> u8 {
        self.0[6]
    }

    /// How much of a 128-byte sector to transfer or, in a scan, the step from sector to sector.
    pub fn length_or_step(&self) -> u8 {
        self.0[8]
    }
}

/// The two parameters of Specify.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Specification(pub [u8; 2]);

impl Default for Specification {
    /// Snapshots do not record these, so they start as AMSDOS sets them.
    fn default() -> Self {
        Specification([0xA1, 0x03])
    }
}

impl Specification {
    pub fn step_time(self) -> Micros {
        (16 - Micros::from(self.0[0] >> 4)) * TICK
    }

    pub fn head_unload_time(self) -> Micros {
        Micros::from((self.0[0].wrapping_sub(1) & 15) + 1) * 16 * TICK
    }

    /// A setting of 1, nominally two ticks, measures one and a little on a real CPC.
    pub fn head_load_time(self) -> Micros {
        Micros::from((self.0[1] & !1).wrapping_sub(1)) * TICK
    }

    pub fn dma(self) -> bool {
        self.0[1] & 1 == 0
    }
}
