//! The disc interface: a uPD765A at 4 MHz, two drives and a motor latch.
//!
//! The host sees a main status register and a data register. A command is up to nine bytes written
//! to the data register; then the chip works, perhaps passing data; then up to seven result bytes
//! must be read. A CPC wires neither the interrupt, nor DMA, nor the terminal count, so the host
//! polls, and nothing here needs to run until it does.
//!
//! Not modelled: FM recording, which can be written but is never found; splices that a DSK does not
//! record; the gap length given to reads and writes.

mod command;
mod drive;
mod execution;
mod seek;
mod status;
#[cfg(test)]
mod tests;
mod transfer;

use ayocpc_media::SectorId;
use serde::{Deserialize, Serialize};

use crate::time::{Micros, NEVER};
use command::{Command, Parameters, Specification};
pub use drive::Drive;
use drive::Drives;
use execution::Execution;
use seek::Positioner;
use status::{main, st0};

/// How long a command byte lies in the data register, where another write would replace it.
const BYTE_DELAY: Micros = 8;
/// How long the chip then stays busy setting a seek going.
const SEEK_DELAY: Micros = 35;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Phase {
    Command {
        parameters: Parameters,
        received: usize,
    },
    Execution(Box<Execution>),
    /// The bytes not yet read, the last first.
    Result {
        unread: Vec<u8>,
        used_disc: bool,
    },
}

impl Default for Phase {
    fn default() -> Self {
        Phase::Command {
            parameters: Parameters::default(),
            received: 0,
        }
    }
}

/// The disc controller with its drives.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Fdc {
    drives: Drives,
    positioner: Positioner,
    specification: Specification,
    phase: Phase,
    data_register: u8,
    last_command: Parameters,
    last_result: [u8; 7],
    head_unloads_at: Micros,
    selected_drive: u8,
    commands: u64,
    /// When the chip will take the command byte that is waiting, if one is.
    takes_byte_at: Option<Micros>,
    busy_until: Option<Micros>,
    /// The main status register, which stays as it is until `changes_at`.
    status: u8,
    changes_at: Micros,
}

impl Fdc {
    pub fn new() -> Self {
        Self::default()
    }

    /// Resets the controller and stops the motor. Discs and heads stay where they are.
    pub fn reset(&mut self, now: Micros) {
        self.set_motor(now, false);
        *self = Fdc {
            drives: std::mem::take(&mut self.drives),
            commands: self.commands,
            ..Fdc::default()
        };
    }

    /// Puts the motor and the heads where a snapshot found them, taking no time over it.
    pub fn set_mechanics(&mut self, motor_on: bool, cylinders: [u8; 2]) {
        self.drives.settle_motor(motor_on);
        for (unit, cylinder) in (0..).zip(cylinders) {
            self.drives.unit_mut(unit).place_head(cylinder);
            self.positioner.assume_cylinder(unit, cylinder);
        }
    }

    /// Drive 0 (A) or 1 (B).
    pub fn drive(&self, number: u8) -> &Drive {
        self.drives.unit(number)
    }

    pub fn drive_mut(&mut self, number: u8) -> &mut Drive {
        self.drives.unit_mut(number)
    }

    /// The drive that the last command addressed, whose light is on while the motor runs.
    pub fn selected_drive(&self) -> u8 {
        self.selected_drive & 1
    }

    /// Rises with each command, and each byte that the host passes during one.
    pub fn commands(&self) -> u64 {
        self.commands
    }

    /// A few lines for a debugger, as of the last time that the controller was run.
    pub fn describe(&self) -> String {
        let phase = match &self.phase {
            Phase::Command { received: 0, .. } => "idle".to_owned(),
            Phase::Command { received, .. } => format!("command phase, bytes so far: {received}"),
            Phase::Execution(_) => "execution phase".to_owned(),
            Phase::Result { unread, .. } => format!("result phase, bytes left: {}", unread.len()),
        };
        let command = &self.last_command.0;
        let command = &command[..Command::decode(command[0]).length()];
        format!(
            "status &{:02X}, {phase}\nlast command {command:02X?}\nlast disc result {:02X?}",
            self.status, self.last_result
        )
    }

    pub fn motor_on(&self) -> bool {
        self.drives.motor_on()
    }

    pub fn set_motor(&mut self, now: Micros, on: bool) {
        self.run_to(now);
        self.poll_if_idle(now);
        self.drives.set_motor(now, on);
    }

    #[inline]
    pub fn read_status(&mut self, now: Micros) -> u8 {
        self.run_to(now);
        self.status
    }

    /// The first microsecond in which the status may differ from that at `now`, if nothing else is read
    /// or written.
    pub(crate) fn status_holds_until(&mut self, now: Micros) -> Micros {
        self.run_to(now);
        self.changes_at
    }

    pub fn read_data(&mut self, now: Micros) -> u8 {
        self.run_to(now);
        match &mut self.phase {
            Phase::Command { .. } => {}
            Phase::Execution(execution) => {
                let served = execution.serve();
                self.commands = self.commands.wrapping_add(served.into());
            }
            Phase::Result { unread, used_disc } => {
                self.data_register = unread.pop().unwrap_or(self.data_register);
                if unread.is_empty() {
                    if *used_disc {
                        self.positioner.resume(now);
                    }
                    self.phase = Phase::default();
                }
            }
        }
        self.predict();
        self.data_register
    }

    pub fn write_data(&mut self, now: Micros, value: u8) {
        self.run_to(now);
        self.data_register = value;
        match &mut self.phase {
            Phase::Command { .. } => _ = self.takes_byte_at.get_or_insert(now + BYTE_DELAY),
            Phase::Execution(execution) => {
                let served = execution.serve();
                self.commands = self.commands.wrapping_add(served.into());
            }
            Phase::Result { .. } => {}
        }
        self.predict();
    }

    /// Catches up, so that the drives show every step and write made by `now`.
    #[inline]
    pub fn run_to(&mut self, now: Micros) {
        if now >= self.changes_at {
            self.catch_up(now);
        }
    }

    fn catch_up(&mut self, now: Micros) {
        loop {
            let due = self.next_work_at();
            if let Some(time) = self.takes_byte_at.take_if(|&mut time| time <= due.min(now)) {
                self.take_command_byte(time);
            } else if due <= now && due != NEVER {
                self.work(due);
            } else {
                self.busy_until.take_if(|&mut time| time <= now);
                return self.predict();
            }
        }
    }

    fn take_command_byte(&mut self, now: Micros) {
        self.poll_if_idle(now);
        if let Phase::Command {
            parameters,
            received,
        } = &mut self.phase
        {
            parameters.0[*received % parameters.0.len()] = self.data_register;
            *received = received.saturating_add(1);
            let command = Command::decode(parameters.0[0]);
            if *received >= command.length() {
                let parameters = *parameters;
                self.phase = self.obey(now, command, parameters);
            }
        }
    }

    fn work(&mut self, now: Micros) {
        let Phase::Execution(execution) = &mut self.phase else {
            let step_time = self.specification.step_time();
            return self.positioner.step(now, step_time, &mut self.drives);
        };
        if let Some(result) = execution.advance(&mut self.drives, &mut self.data_register) {
            self.last_result = result;
            self.head_unloads_at = now + self.specification.head_unload_time();
            self.phase = Phase::result(&result, true);
        }
    }

    fn next_work_at(&self) -> Micros {
        match &self.phase {
            Phase::Execution(execution) => execution.due(),
            Phase::Result {
                used_disc: true, ..
            } => NEVER,
            _ => self.positioner.next_step_at(),
        }
    }

    /// Works out the main status register, and for how long it holds.
    fn predict(&mut self) {
        let delays = [self.takes_byte_at, self.busy_until].into_iter().flatten();
        let delayed_until = delays.min();
        let handshake = match &self.phase {
            _ if delayed_until.is_some() => main::BUSY,
            Phase::Command { received: 0, .. } => main::REQUEST,
            Phase::Command { .. } => main::REQUEST | main::BUSY,
            Phase::Execution(execution) => execution.main_status(),
            Phase::Result { .. } => main::REQUEST | main::TO_HOST | main::BUSY,
        };
        self.status = handshake | self.positioner.busy_units();
        self.changes_at = self.next_work_at().min(delayed_until.unwrap_or(NEVER));
    }

    fn poll_if_idle(&mut self, now: Micros) {
        if matches!(self.phase, Phase::Command { received: 0, .. }) {
            self.positioner.poll(now, &self.drives);
        }
    }

    fn obey(&mut self, now: Micros, command: Command, parameters: Parameters) -> Phase {
        let [_, first, second, ..] = parameters.0;
        let unit = parameters.unit();
        self.last_command = parameters;
        self.commands = self.commands.wrapping_add(1);
        if !matches!(
            command,
            Command::Specify | Command::SenseInterrupt | Command::Invalid
        ) {
            self.selected_drive = unit;
        }
        match command {
            Command::Specify => self.specification = Specification([first, second]),
            Command::Seek => self.positioner.seek(now, unit, second),
            Command::Recalibrate => self.positioner.recalibrate(now, unit),
            Command::SenseDrive => {
                return Phase::result(&[self.drives.signals(now, unit) | first & 7], false);
            }
            Command::SenseInterrupt if let Some(interrupt) = self.positioner.take_interrupt() => {
                return Phase::result(&interrupt, false);
            }
            Command::SenseInterrupt | Command::Invalid => {
                return Phase::result(&[st0::INVALID], false);
            }
            Command::Access(access) => {
                let dma = self.specification.dma();
                let [_, _, _, last_id @ ..] = self.last_result;
                let mut execution =
                    Execution::new(now, access, parameters, SectorId::from_bytes(last_id), dma);
                if now >= self.head_unloads_at && self.drives.is_ready(now, unit) {
                    execution.delay(self.specification.head_load_time());
                }
                return Phase::Execution(Box::new(execution));
            }
        }
        if matches!(command, Command::Seek | Command::Recalibrate) {
            self.busy_until = Some(now + SEEK_DELAY);
        }
        Phase::default()
    }
}

impl Phase {
    fn result(bytes: &[u8], used_disc: bool) -> Phase {
        Phase::Result {
            unread: bytes.iter().rev().copied().collect(),
            used_disc,
        }
    }
}
