//! The execution phase of the commands that read or write the disc.
//!
//! Each goes through the same stages: load the head, watch IDs go by until the right one comes,
//! transfer its data field, and then either look for the next sector or finish. A CPC does not wire
//! the terminal count pin, so even a good transfer ends by running off the last sector, which the
//! chip reports as an abnormal end of cylinder.

use std::cmp::Ordering;

use ayocpc_media::spinning::{
    CRC, FM, MARK, MFM, Pattern, REVOLUTION, TRACK_LENGTH, duration, field_size, next_index,
};
use ayocpc_media::{SectorId, Track};
use serde::{Deserialize, Serialize};

use super::command::{Access, Parameters};
use super::drive::Drives;
use super::status::{main, st0, st1, st2, when};
use super::transfer::Transfer;
use crate::time::Micros;

// The chip's own delays, which the acid tests time on real machines.
const START_UP: Micros = 297;
const WIND_DOWN: Micros = 89;
const RESULT_DELAY: Micros = 20;

/// In a scan this byte from the host matches anything.
const WILDCARD: u8 = 0xFF;
/// The cylinder number that marks a track as bad.
const BAD_TRACK: u8 = 0xFF;

/// What happens when the due time comes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Stage {
    LoadingHead,
    AwaitingIndex,
    /// This sector's ID will have passed or, with none, the search will have timed out.
    Searching {
        sector: Option<usize>,
    },
    Transferring,
    EndingField,
    WindingDown,
    Reporting,
}

/// The sector whose data field is passing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Field {
    sector: usize,
    bad_crc: bool,
    wrong_mark: bool,
    ends_at: Micros,
    /// What a scan compares the host's bytes with.
    #[serde(with = "serde_bytes")]
    scanned: Vec<u8>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Search {
    gives_up_at: Micros,
    saw_id: bool,
    /// Bits for status register 2, should the search fail.
    cylinder_faults: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Execution {
    access: Access,
    parameters: Parameters,
    dma: bool,
    stage: Stage,
    due: Micros,
    head: u8,
    id: SectorId,
    status: [u8; 3],
    search: Search,
    field: Field,
    transfer: Transfer,
    format_began_at: Micros,
    formatted: Vec<SectorId>,
}

impl Execution {
    /// `last_id` is what the ID registers hold, for the commands that do not load them.
    pub fn new(
        now: Micros,
        access: Access,
        parameters: Parameters,
        last_id: SectorId,
        dma: bool,
    ) -> Execution {
        let id = match access {
            Access::ReadId | Access::Format => last_id,
            // Read Track counts sectors in the record register.
            Access::ReadTrack => SectorId {
                record: 1,
                ..parameters.id()
            },
            _ => parameters.id(),
        };
        Execution {
            access,
            parameters,
            dma,
            stage: Stage::LoadingHead,
            due: now + START_UP,
            head: parameters.head(),
            id,
            status: [0; 3],
            search: Search::default(),
            field: Field::default(),
            transfer: Transfer::default(),
            format_began_at: 0,
            formatted: Vec::new(),
        }
    }

    pub fn delay(&mut self, head_load_time: Micros) {
        self.due += head_load_time;
    }

    pub fn due(&self) -> Micros {
        self.due
    }

    /// The upper half of the main status register.
    pub fn main_status(&self) -> u8 {
        // Read ID moves no data, and shows its execution phase even in DMA mode.
        let shown = !self.dma || self.access == Access::ReadId;
        if !shown || matches!(self.stage, Stage::LoadingHead | Stage::Reporting) {
            return main::BUSY;
        }
        main::BUSY
            | main::EXECUTING
            | when(self.sends_to_host(), main::TO_HOST)
            | when(self.transfer.requesting, main::REQUEST)
    }

    /// The host has read or written the data register. Either one answers a request.
    pub fn serve(&mut self) -> bool {
        !self.dma && std::mem::take(&mut self.transfer.requesting)
    }

    /// Does what is due, and returns the result bytes once there are any.
    pub fn advance(&mut self, drives: &mut Drives, data_register: &mut u8) -> Option<[u8; 7]> {
        let now = self.due;
        let hunting = matches!(
            self.stage,
            Stage::LoadingHead | Stage::AwaitingIndex | Stage::Searching { .. }
        );
        // Only the start and the hunt for a sector watch the ready line: a field once begun is
        // finished on the disc's momentum.
        if hunting && !drives.is_ready(now, self.parameters.unit()) {
            self.fail([st0::NOT_READY, 0, 0]);
            return None;
        }
        match self.stage {
            Stage::LoadingHead => self.begin(drives),
            Stage::AwaitingIndex if self.access == Access::Format => {
                self.format_began_at = now;
                self.ask_for_id();
            }
            Stage::AwaitingIndex => self.begin_search(drives),
            Stage::Searching {
                sector: Some(sector),
            } => self.examine_id(drives, sector),
            Stage::Searching { sector: None } => self.give_up_search(),
            Stage::Transferring => match self.transfer.advance(data_register) {
                Some(next) => self.due = next,
                None => self.enter(Stage::EndingField, self.field.ends_at),
            },
            Stage::EndingField => {
                self.transfer.requesting = false;
                self.end_field(drives);
            }
            Stage::WindingDown => self.enter(Stage::Reporting, now + RESULT_DELAY),
            Stage::Reporting => {
                let [st0, st1, st2] = self.status;
                let [c, h, r, n] = self.id.bytes();
                return Some([
                    st0 | self.head << 2 | self.parameters.unit(),
                    st1,
                    st2,
                    c,
                    h,
                    r,
                    n,
                ]);
            }
        }
        None
    }

    fn enter(&mut self, stage: Stage, due: Micros) {
        self.stage = stage;
        self.due = self.due.max(due);
    }

    fn note(&mut self, bits: [u8; 3]) {
        for (register, bits) in self.status.iter_mut().zip(bits) {
            *register |= bits;
        }
    }

    fn finish(&mut self, bits: [u8; 3]) {
        self.note(bits);
        let began = self.stage != Stage::LoadingHead;
        let stage = if began {
            Stage::WindingDown
        } else {
            Stage::Reporting
        };
        self.enter(stage, self.due + WIND_DOWN);
    }

    fn fail(&mut self, bits: [u8; 3]) {
        self.note([st0::ABNORMAL, 0, 0]);
        self.finish(bits);
    }

    fn sends_to_host(&self) -> bool {
        matches!(
            self.access,
            Access::Read { .. } | Access::ReadTrack | Access::ReadId
        )
    }

    /// The CPC's data separator works only for MFM, so nothing is found with FM on either side.
    fn readable_track<'a>(&self, drives: &'a Drives) -> Option<&'a Track> {
        let track = drives.unit(self.parameters.unit()).track(self.head)?;
        (self.parameters.mfm() && track.recording_mode != FM).then_some(track)
    }

    fn begin(&mut self, drives: &Drives) {
        let protected = drives.unit(self.parameters.unit()).is_write_protected();
        match self.access {
            Access::Write { .. } | Access::Format if protected => {
                self.fail([0, st1::NOT_WRITABLE, 0]);
            }
            Access::Format | Access::ReadTrack => {
                self.enter(Stage::AwaitingIndex, next_index(self.due));
            }
            _ => self.begin_search(drives),
        }
    }

    /// A search ends at the second index pulse.
    fn begin_search(&mut self, drives: &Drives) {
        self.search = Search {
            gives_up_at: next_index(self.due) + REVOLUTION,
            ..Search::default()
        };
        self.await_id(drives);
    }

    fn await_id(&mut self, drives: &Drives) {
        let next = (self.readable_track(drives)).and_then(|track| track.next_id(self.due));
        match next.filter(|&(_, passed_at)| passed_at < self.search.gives_up_at) {
            Some((sector, passed_at)) => self.enter(
                Stage::Searching {
                    sector: Some(sector),
                },
                passed_at,
            ),
            None => self.enter(Stage::Searching { sector: None }, self.search.gives_up_at),
        }
    }

    fn give_up_search(&mut self) {
        let fault = if self.search.saw_id {
            st1::NO_DATA
        } else {
            st1::MISSING_MARK
        };
        self.fail([0, fault, self.search.cylinder_faults]);
    }

    fn examine_id(&mut self, drives: &mut Drives, index: usize) {
        let track = self.readable_track(drives);
        let Some((id, is_bad)) = track.and_then(|track| track.id(index)) else {
            return self.await_id(drives);
        };
        self.search.saw_id = true;
        let bad_id = when(is_bad, st1::CRC_ERROR);
        match self.access {
            Access::ReadId if bad_id != 0 => self.await_id(drives),
            Access::ReadId => {
                self.id = id;
                self.finish([0; 3]);
            }
            Access::ReadTrack => {
                self.note([0, bad_id | when(id != self.id, st1::NO_DATA), 0]);
                self.begin_field(drives, index);
            }
            _ if id != self.id => {
                self.search.cylinder_faults |= match id.cylinder {
                    cylinder if cylinder == self.id.cylinder => 0,
                    BAD_TRACK => st2::BAD_CYLINDER,
                    _ => st2::WRONG_CYLINDER,
                };
                self.await_id(drives);
            }
            _ if bad_id != 0 => self.fail([0, bad_id, 0]),
            _ => self.begin_field(drives, index),
        }
    }

    fn begin_field(&mut self, drives: &mut Drives, index: usize) {
        let drive = drives.unit_mut(self.parameters.unit());
        let size = field_size(self.id.size_code);
        let scanning = matches!(self.access, Access::Scan { .. });
        let length = match self.id.size_code {
            0 if !scanning => size.min(self.parameters.length_or_step().into()),
            _ => size,
        };
        let is_weak = (drive.track(self.head)).is_some_and(|track| track.is_weak(index));
        let reading = drive.count_reading(is_weak);
        let writing = matches!(self.access, Access::Write { .. });
        let found = drive.track(self.head).map(|track| match writing {
            true => track.room_for_field(),
            false => track.field(index, size, length, reading),
        });
        let Some(found) = found else {
            return self.give_up_search();
        };
        let time_for = |bytes| duration(bytes, found.track_length);
        let data_at = self.due + time_for(found.bytes_before);
        self.field = Field {
            sector: index,
            bad_crc: found.has_bad_crc,
            wrong_mark: !writing
                && found.is_deleted != (self.access == Access::Read { deleted: true }),
            ends_at: data_at + time_for(size + CRC),
            scanned: Vec::new(),
        };
        if found.is_missing {
            self.due = data_at;
            return self.fail([0, st1::MISSING_MARK, st2::MISSING_DATA_MARK]);
        }
        if self.skips_field() {
            self.transfer = Transfer::default();
            return self.enter(Stage::EndingField, self.field.ends_at);
        }

        // A byte is asked for before it is written, but offered only once it has been read.
        let (bytes, start) = match writing {
            true => (vec![0; length], data_at - time_for(1)),
            false => (found.bytes, data_at + time_for(1)),
        };
        if scanning {
            self.field.scanned = bytes.clone();
        }
        self.transfer = Transfer::new(bytes, self.sends_to_host(), start, found.track_length);
        self.enter(Stage::Transferring, start);
    }

    fn skips_field(&self) -> bool {
        self.field.wrong_mark && self.parameters.skip()
    }

    fn end_field(&mut self, drives: &mut Drives) {
        match self.access {
            Access::Format => return self.end_formatted_id(drives),
            Access::Write { deleted } => self.store_field(drives, deleted),
            _ => {}
        }
        self.note([0, 0, when(self.field.wrong_mark, st2::CONTROL_MARK)]);
        if self.skips_field() {
            return self.next_sector(drives);
        }
        let crc_error = [0, st1::CRC_ERROR, st2::DATA_CRC_ERROR];
        if self.field.bad_crc && self.access == Access::ReadTrack {
            self.note(crc_error);
        } else if self.field.bad_crc {
            // The CRC is checked first, so its error hides an overrun.
            return self.fail(crc_error);
        }
        if self.transfer.overrun {
            return self.fail([0, st1::OVERRUN, 0]);
        }
        match self.access {
            Access::Scan { lower, higher } => match self.scan_verdict(lower, higher) {
                st2::SCAN_NOT_SATISFIED if !self.field.wrong_mark => self.next_sector(drives),
                verdict => self.finish([0, 0, verdict]),
            },
            Access::Read { .. } if self.field.wrong_mark => self.finish([0; 3]),
            _ => self.next_sector(drives),
        }
    }

    fn store_field(&mut self, drives: &mut Drives, deleted: bool) {
        let index = self.field.sector;
        let drive = drives.unit_mut(self.parameters.unit());
        // Another disc may have gone into the drive since the ID passed.
        let found = drive.track(self.head).and_then(|track| track.id(index));
        if found.is_some_and(|(id, _)| id == self.id)
            && let Some(track) = drive.track_to_write(self.head)
        {
            let mut data = std::mem::take(&mut self.transfer.bytes);
            data.resize(field_size(self.id.size_code), 0);
            track.write_field(index, data, deleted);
        }
    }

    fn scan_verdict(&self, lower: bool, higher: bool) -> u8 {
        let pairs = self.field.scanned.iter().zip(&self.transfer.bytes);
        let mut verdict = st2::SCAN_EQUAL;
        for (disc, host) in pairs.filter(|&(_, &host)| host != WILDCARD) {
            match disc.cmp(host) {
                Ordering::Equal => {}
                Ordering::Less if lower => verdict = 0,
                Ordering::Greater if higher => verdict = 0,
                _ => return st2::SCAN_NOT_SATISFIED,
            }
        }
        verdict
    }

    fn next_sector(&mut self, drives: &Drives) {
        let scanning = matches!(self.access, Access::Scan { .. });
        if self.id.record != self.parameters.last_record() {
            let step = if scanning {
                self.parameters.length_or_step().max(1)
            } else {
                1
            };
            self.id.record = self.id.record.wrapping_add(step);
        } else if self.parameters.multi_track()
            && self.head == 0
            && self.access != Access::ReadTrack
        {
            self.head = 1;
            self.id.head ^= 1;
            self.id.record = 1;
        } else if scanning {
            return self.finish([0, 0, st2::SCAN_NOT_SATISFIED]);
        } else {
            return self.fail([0, st1::END_OF_CYLINDER, 0]);
        }
        self.begin_search(drives);
    }

    fn pattern(&self) -> Pattern {
        let [_, _, size_code, _, gap, filler, ..] = self.parameters.0;
        let recording_mode = if self.parameters.mfm() { MFM } else { FM };
        Pattern {
            size_code,
            gap,
            filler,
            recording_mode,
        }
    }

    /// The host supplies each ID as it is being written.
    fn ask_for_id(&mut self) {
        let position = self.pattern().position(self.formatted.len()) + MARK - 1;
        let start = self.format_began_at + duration(position, TRACK_LENGTH);
        self.transfer = Transfer::new(vec![0; 4], false, start, TRACK_LENGTH);
        self.field.ends_at = self.transfer.time_of(4);
        self.enter(Stage::Transferring, start);
    }

    fn end_formatted_id(&mut self, drives: &mut Drives) {
        if let Some(&id) = self.transfer.bytes.first_chunk() {
            self.id = SectorId::from_bytes(id);
        }
        self.formatted.push(self.id);
        let unit = self.parameters.unit();
        let ready = drives.is_ready(self.due, unit);
        // A count of 0 means 256.
        let complete = self.formatted.len() as u8 == self.parameters.0[3];
        if ready && !complete && !self.transfer.overrun {
            return self.ask_for_id();
        }

        let pattern = self.pattern();
        if let Some(track) = drives.unit_mut(unit).track_to_write(self.head) {
            track.format(&pattern, &self.formatted);
        }
        let written = duration(pattern.end(self.formatted.len()) - 1, TRACK_LENGTH);
        self.due = self.due.max(next_index(self.format_began_at + written));
        match (ready, self.transfer.overrun) {
            (true, false) => self.finish([0; 3]),
            (_, overrun) => {
                self.fail([when(!ready, st0::NOT_READY), when(overrun, st1::OVERRUN), 0])
            }
        }
    }
}
