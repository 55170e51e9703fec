//! The controller driven through its two registers, as a program drives it.

mod odd_sectors;
mod positioning;
mod robustness;
mod transfers;

use ayocpc_media::{Disc, Sector, SectorId, Track};

use super::command::TICK;
use super::drive::{READY_LAG, SPIN_UP};
use super::status::main;
use super::{BYTE_DELAY, Fdc};
use crate::time::Micros;
use ayocpc_media::spinning::REVOLUTION;

const READ_TRACK: u8 = 0x42;
const WRITE: u8 = 0x45;
const READ: u8 = 0x46;
const WRITE_DELETED: u8 = 0x49;
const READ_DELETED: u8 = 0x4C;
const SKIP: u8 = 0x20;

/// How every good transfer ends on a CPC.
const END_OF_CYLINDER: [u8; 3] = [0x40, 0x80, 0];

/// The default step time.
const STEP: Micros = 6 * TICK;

/// A sector on cylinder 0 that is filled with its own number.
fn sector(record: u8, size_code: u8) -> Sector {
    Sector {
        id: SectorId {
            record,
            size_code,
            ..SectorId::default()
        },
        data: vec![record; 128 << size_code],
        ..Sector::default()
    }
}

fn track(sectors: impl IntoIterator<Item = Sector>) -> Track {
    Track {
        sectors: sectors.into_iter().collect(),
        size_code: 2,
        gap3: 82,
        filler: 0xE5,
        ..Track::default()
    }
}

fn nine_sectors() -> Track {
    track((1..=9).map(|record| sector(record, 2)))
}

struct Host {
    fdc: Fdc,
    now: Micros,
}

struct Outcome {
    data: Vec<u8>,
    result: Vec<u8>,
}

impl Outcome {
    fn status(&self) -> [u8; 3] {
        [self.result[0], self.result[1], self.result[2]]
    }

    fn record(&self) -> u8 {
        self.result[5]
    }
}

impl Host {
    /// Drive 0 spins with this track on cylinder 0, and no interrupt is waiting.
    fn with(track: Track) -> Host {
        let mut disc = Disc::default();
        *disc.track_mut(0, 0) = track;
        let mut host = Host {
            fdc: Fdc::new(),
            now: 0,
        };
        host.fdc.drive_mut(0).insert(disc, false);
        host.motor(true);
        host.now += SPIN_UP;
        while host.sense() != [0x80] {}
        host
    }

    fn motor(&mut self, on: bool) {
        self.fdc.set_motor(self.now, on);
    }

    fn track(&self) -> &Track {
        self.fdc.drive(0).track(0).unwrap()
    }

    fn status(&mut self) -> u8 {
        self.now += 4;
        self.fdc.read_status(self.now)
    }

    fn await_request(&mut self) -> u8 {
        let give_up_at = self.now + 100 * REVOLUTION;
        loop {
            assert!(self.now < give_up_at, "the controller hangs");
            let status = self.status();
            if status & main::REQUEST != 0 {
                return status;
            }
        }
    }

    fn send(&mut self, command: &[u8]) {
        for &byte in command {
            assert_eq!(self.await_request() & main::TO_HOST, 0);
            self.fdc.write_data(self.now, byte);
        }
        self.now += BYTE_DELAY;
    }

    /// Serves at most `limit` bytes of the execution phase, writing from `supply` in a cycle.
    fn serve(&mut self, limit: usize, supply: &[u8]) -> Vec<u8> {
        let mut data = Vec::new();
        while data.len() < limit {
            let status = self.await_request();
            if status & main::EXECUTING == 0 {
                break;
            } else if status & main::TO_HOST != 0 {
                data.push(self.fdc.read_data(self.now));
            } else {
                data.push(supply[data.len() % supply.len()]);
                self.fdc.write_data(self.now, data[data.len() - 1]);
            }
        }
        data
    }

    fn finish(&mut self, supply: &[u8]) -> Outcome {
        let data = self.serve(usize::MAX, supply);
        let mut result = Vec::new();
        while self.await_request() & main::BUSY != 0 {
            result.push(self.fdc.read_data(self.now));
        }
        Outcome { data, result }
    }

    fn run(&mut self, command: &[u8], supply: &[u8]) -> Outcome {
        self.send(command);
        self.finish(supply)
    }

    /// Starts a command on sectors `first` to `last` of cylinder 0.
    fn start(&mut self, code: u8, [first, last]: [u8; 2], size_code: u8) {
        let scans = code & 0x10 != 0;
        self.send(&[
            code,
            0,
            0,
            0,
            first,
            size_code,
            last,
            0x2A,
            if scans { 1 } else { 0xFF },
        ]);
    }

    fn access(&mut self, code: u8, records: [u8; 2], size_code: u8, supply: &[u8]) -> Outcome {
        self.start(code, records, size_code);
        self.finish(supply)
    }

    fn read(&mut self, record: u8, size_code: u8) -> Outcome {
        self.access(READ, [record; 2], size_code, &[])
    }

    fn read_id(&mut self) -> Outcome {
        self.run(&[0x4A, 0], &[])
    }

    fn sense(&mut self) -> Vec<u8> {
        self.run(&[0x08], &[]).result
    }

    fn await_interrupt(&mut self) -> Vec<u8> {
        let mut answers = std::iter::repeat_with(|| self.sense()).take(1_000_000);
        answers
            .find(|result| result != &[0x80])
            .expect("an interrupt")
    }
}
