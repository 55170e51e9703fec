//! Carrying a script out.

use std::collections::VecDeque;

use ayocpc_cpc::{FRAME_MICROS, Key, Machine, Micros};

use super::keys::{self, Stroke};
use super::markers::{Marker, MarkerReader};
use super::script::{self, Command, Error, Export, KeyDelays, Request, Script};
use crate::{Driver, micros};

/// How many scripts can be part-way through at once.
const DEEPEST_NESTING: usize = 16;
/// How many a run can load in all, so that scripts which load each other come to an end.
const MOST_INCLUDES: usize = 10_000;

/// What to do before asking the player again.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// Call [`Driver::run`] once with this limit.
    RunUntil(Micros),
    /// Carry this out.
    Request(Request),
    /// Nothing: the script is over.
    Finished,
}

#[derive(Clone, Copy)]
enum Awaited {
    Time,
    KeysHeld { then_gap: Micros },
    Drive { stops: u64, was_on: bool },
    Vsync { was_on: bool },
    Marker,
}

/// Plays a script on a machine that its caller runs.
pub struct Player {
    /// Each with the number of its lines begun; the innermost is last.
    scripts: Vec<(Script, usize)>,
    includes: usize,
    /// With the time at which it comes, or is given up on.
    awaited: Option<(Awaited, Micros)>,
    patience: Micros,
    strokes: VecDeque<Stroke>,
    held: Vec<Key>,
    delays: KeyDelays,
    markers: MarkerReader,
    /// For the next screenshot and the next snapshot.
    names: [Option<String>; 2],
    unnamed_exports: usize,
}

impl Player {
    /// `timeout` limits each wait for the drive, VSYNC or a marker, in emulated seconds.
    pub fn new(script: Script, timeout: f64) -> Self {
        Self {
            scripts: vec![(script, 0)],
            includes: 0,
            awaited: None,
            patience: micros(timeout),
            strokes: VecDeque::new(),
            held: Vec::new(),
            delays: KeyDelays {
                held: FRAME_MICROS,
                gap: FRAME_MICROS,
                after_return: FRAME_MICROS,
            },
            markers: MarkerReader::default(),
            names: [None, None],
            unnamed_exports: 0,
        }
    }

    /// Plays `script` before going on.
    pub fn include(&mut self, script: Script) -> Result<(), Error> {
        self.includes += 1;
        if self.scripts.len() >= DEEPEST_NESTING || self.includes > MOST_INCLUDES {
            return Err(self.error(format!(
                "scripts can load others {DEEPEST_NESTING} deep, and {MOST_INCLUDES} in all"
            )));
        }
        self.scripts.push((script, 0));
        Ok(())
    }

    /// Types the text in `file` before going on.
    pub fn type_text(&mut self, file: &[u8]) {
        self.strokes
            .extend(keys::literal_strokes(&script::decode(file)));
    }

    /// Makes the present `wait`, or gap between keys, last until `time` at least.
    pub fn hold_until(&mut self, time: Micros) {
        if let Some((Awaited::Time, end)) = &mut self.awaited {
            *end = time.max(*end);
        }
    }

    /// An error in the line being played.
    pub fn error(&self, reason: String) -> Error {
        let script = self.scripts.last();
        let line = script.and_then(|(script, begun)| script.lines.get(begun.wrapping_sub(1)));
        Error {
            script: script
                .map(|(script, _)| script.name.clone())
                .unwrap_or_default(),
            line: line.map_or(0, |line| line.number),
            instruction: line
                .map(|line| line.instruction.clone())
                .unwrap_or_default(),
            reason,
        }
    }

    /// Does all that is due. Ask after every run of the machine, whatever stopped it.
    pub fn poll(&mut self, driver: &mut Driver) -> Result<Progress, Error> {
        let machine = driver.machine_mut();
        machine.traps_mut().markers = true;
        if let Some(request) = self.answer_marker(machine) {
            return Ok(Progress::Request(request));
        }
        loop {
            if let Some(limit) = self.keep_waiting(machine)? {
                return Ok(Progress::RunUntil(limit));
            }
            if let Some(stroke) = self.strokes.pop_front() {
                self.press(stroke, machine);
            } else if let Some(command) = self.next_command() {
                if let Some(request) = self.begin(command, machine) {
                    return Ok(Progress::Request(request));
                }
            } else {
                machine.traps_mut().markers = false;
                return Ok(Progress::Finished);
            }
        }
    }

    fn next_command(&mut self) -> Option<Command> {
        loop {
            let (script, begun) = self.scripts.last_mut()?;
            if let Some(line) = script.lines.get(*begun) {
                *begun += 1;
                return Some(line.command.clone());
            }
            self.scripts.pop();
        }
    }

    fn begin(&mut self, command: Command, machine: &mut Machine) -> Option<Request> {
        let now = machine.now();
        let mut wait_for = |awaited| self.awaited = Some((awaited, now + self.patience));
        match command {
            Command::Ask(request) => return Some(request),
            Command::Export(export) => return Some(self.export(export)),
            Command::Name(export, name) => self.names[export as usize] = Some(name),
            Command::Reset => machine.reset(),
            Command::RewindTape => machine.peripherals_mut().deck_mut().seek(now, 0),
            Command::KeyDelays(delays) => self.delays = delays,
            Command::Keys(strokes) => self.strokes.extend(strokes),
            Command::Wait(time) => self.awaited = Some((Awaited::Time, now + time)),
            Command::WaitForDrive(stops) => wait_for(Awaited::Drive {
                stops,
                was_on: false,
            }),
            Command::WaitForVsync => wait_for(Awaited::Vsync { was_on: true }),
            Command::WaitForMarker => wait_for(Awaited::Marker),
        }
        None
    }

    fn export(&mut self, export: Export) -> Request {
        let name = self.names[export as usize].take().unwrap_or_else(|| {
            self.unnamed_exports += 1;
            format!("AYOCPC_{:04}", self.unnamed_exports)
        });
        match export {
            Export::Screenshot => Request::SaveScreenshot(name),
            Export::Snapshot => Request::SaveSnapshot(name),
        }
    }

    fn answer_marker(&mut self, machine: &Machine) -> Option<Request> {
        let export = match self.markers.read(machine)? {
            Marker::Code(0) => {
                self.awaited
                    .take_if(|(awaited, _)| matches!(awaited, Awaited::Marker));
                return None;
            }
            Marker::Code(code) => {
                let crtc = machine.config().crtc.number();
                return Some(Request::SaveScreenshot(format!("AYOCPC_{crtc}_{code:04X}")));
            }
            Marker::Screenshot => Export::Screenshot,
            Marker::Snapshot => Export::Snapshot,
        };
        // These two act only once the script has given a name.
        let named = self.names[export as usize].is_some();
        named.then(|| self.export(export))
    }

    fn press(&mut self, stroke: Stroke, machine: &mut Machine) {
        let then_gap = match stroke.keys[..] {
            _ if stroke.runs_on => 0,
            [Key::Return] => self.delays.after_return,
            _ => self.delays.gap,
        };
        self.held = stroke.keys;
        for &key in &self.held {
            machine.peripherals_mut().set_key(key, true);
        }
        let release = machine.now() + self.delays.held;
        self.awaited = Some((Awaited::KeysHeld { then_gap }, release));
    }

    /// Returns when to look again, if the wait is not over.
    fn keep_waiting(&mut self, machine: &mut Machine) -> Result<Option<Micros>, Error> {
        let Some((mut awaited, mut end)) = self.awaited.take() else {
            return Ok(None);
        };
        let now = machine.now();
        if let (Awaited::KeysHeld { then_gap }, true) = (awaited, now >= end) {
            for key in self.held.drain(..) {
                machine.peripherals_mut().set_key(key, false);
            }
            (awaited, end) = (Awaited::Time, end + then_gap);
        }
        let mut limit = end;
        let over = match &mut awaited {
            Awaited::Time => now >= end,
            Awaited::KeysHeld { .. } | Awaited::Marker => false,
            Awaited::Drive { stops, was_on } => {
                let on = machine.fdc().is_some_and(|fdc| fdc.motor_on());
                *stops = stops.saturating_sub((std::mem::replace(was_on, on) && !on).into());
                *stops == 0
            }
            Awaited::Vsync { was_on } => {
                // A write to the CRTC can start one sooner than its deadline.
                limit = limit.min(machine.video().deadline()).min(now + 64);
                let on = machine.video().vsync();
                !std::mem::replace(was_on, on) && on
            }
        };
        if over {
            return Ok(None);
        }
        if now >= end {
            let seconds = self.patience as f64 / 1e6;
            return Err(self.error(format!("waited {seconds} s in vain")));
        }
        self.awaited = Some((awaited, end));
        Ok(Some(limit))
    }
}
