//! Running one program under one firmware.
//!
//! The two firmwares differ a little in speed, so a program that is still going cannot be compared
//! at one instant. Amstrad's runs for a set time, and the built-in one must then pass through the
//! same state at about that time, as closely as Amstrad's did a few frames before.
//! That is the first stage. Each later one presses a key, runs on and is compared in the same way.

use std::ops::Range;

use anyhow::Result;
use ayocpc_basic::PROGRAM_START;
use ayocpc_cpc::{Config, FRAME_MICROS, Key, MICROS_PER_SECOND, Machine, Micros, Model, Stop};
use ayocpc_driver::autorun::tape_command;
use ayocpc_driver::failure::is_adrift;
use ayocpc_driver::{Driver, micros};
use serde::{Deserialize, Serialize};

use crate::corpus::{Case, Kind, Start};
use crate::view::View;

const RECENT_FRAMES: usize = 5;
/// The most bytes by which a moving screen may be out: a twentieth of a normal one.
const MOST_MOVEMENT: usize = 800;
/// How much sooner or later than under Amstrad's firmware the state may be reached.
const PACE_MARGIN: f64 = 0.2;
const GRACE: Micros = 2 * MICROS_PER_SECOND;
/// Long enough at the prompt for both of a flashing ink's colours to show.
const REST: Micros = MICROS_PER_SECOND;
/// The keys that get past most titles and menus, in the order in which they are tried.
const KEYS: [Key; 6] = [
    Key::Space,
    Key::Return,
    Key::Digit1,
    Key::Joy0Fire,
    Key::Down,
    Key::Space,
];
const KEY_HELD: Micros = MICROS_PER_SECOND / 5;
const AFTER_KEY: Micros = 10 * MICROS_PER_SECOND;
/// A tape has been read once it has stood still for this long.
const TAPE_AT_REST: Micros = 12 * MICROS_PER_SECOND;
const LONGEST_TAPE: Micros = 1200 * MICROS_PER_SECOND;
/// Half a file looks different at each sector, and programs hide the screen while they draw it. So a
/// stage goes on, for up to this long, until neither has happened for a while.
const LONGEST_LOAD: Micros = 15 * MICROS_PER_SECOND;
const SETTLED: Micros = 2 * MICROS_PER_SECOND;
const PROMPT: &[u8] = b"Ready\r\n";
/// The opcode of an entry of the maths jumpblock, unless a program has taken its place.
const FIRM_JUMP: u8 = 0xEF;
/// Where a listing is watched for running astray, and how many NOPs before show that it is.
const FREE_RAM: Range<u16> = 0x4000..0xA400;
const NOPS_ASTRAY: u16 = 0x100;
/// The same for the empty end of the buffer below the program, from which it runs into its own text.
const BELOW_PROGRAM: Range<u16> = 0x0140..PROGRAM_START;
/// What RANDOMIZE gets in place of its argument, which is often the time.
const SEED: [u8; 5] = [0x12, 0x34, 0x56, 0x78, 0x81];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Running,
    AtPrompt,
    Restarted,
    /// A listing has called machine code that was never loaded, and is running through empty RAM.
    Astray,
}

/// The state that a program reaches under Amstrad's firmware, at the end of a stage.
#[derive(Serialize, Deserialize)]
pub struct Reference {
    pub ending: Ending,
    pub transcript: Vec<u8>,
    /// Since the program was started.
    pub time: Micros,
    pub view: View,
    /// How much the screen and the transcript changed in the last few frames.
    recent_movement: usize,
    recent_output: usize,
}

/// How a run differed from the reference.
pub struct Difference {
    /// How many keys had been pressed.
    pub stage: usize,
    pub summary: String,
    pub transcript: Vec<u8>,
}

pub struct Trial {
    pub driver: Driver,
    kind: Kind,
    /// Whether it has been seen running through empty memory.
    pub has_drifted: bool,
    /// The key that is down, and when it was pressed.
    held: Option<(Key, Micros)>,
    tape_last_moved: Micros,
    banner: Vec<u8>,
    transcript: Vec<u8>,
    began: Micros,
    last_output: Micros,
    pub ending: Ending,
    randomize: u16,
}

impl Trial {
    /// Boots, idles for `delay` seconds, and sets the program going on a clear screen.
    pub fn start(config: Config, case: &Case, delay: f64) -> Result<Self> {
        let randomize = match config.model {
            Model::Cpc464 => 0xBD9A,
            _ => 0xBDBE,
        };
        let mut driver = ayocpc_tests::driver(config);
        driver.start_transcript();
        driver.boot();
        let banner = driver.take_transcript();
        driver.type_text("CLS\n")?;
        driver.wait(0.2 + delay);
        driver.take_transcript();
        let machine = driver.machine_mut();
        let began = machine.now();
        machine.traps_mut().set_breakpoint(randomize, true);
        if case.kind == Kind::Listing {
            let places = FREE_RAM
                .step_by(NOPS_ASTRAY.into())
                .chain([PROGRAM_START - 1]);
            places.for_each(|place| machine.traps_mut().set_breakpoint(place, true));
        }
        if let (Start::Program(_, disc) | Start::Command(_, disc), Some(fdc)) =
            (&case.start, machine.fdc_mut())
        {
            fdc.drive_mut(0).insert(disc.clone(), false);
        }
        match &case.start {
            Start::Program(program, _) => program.start(&mut driver)?,
            Start::Command(command, _) => driver.queue_text(command)?,
            Start::Tape(tape) => {
                let deck = machine.peripherals_mut().deck_mut();
                deck.insert(began, tape.clone());
                driver.queue_text(&tape_command(driver.machine(), ""))?;
            }
        }
        Ok(Self {
            driver,
            kind: case.kind,
            has_drifted: false,
            held: None,
            tape_last_moved: began,
            banner,
            transcript: Vec::new(),
            began,
            last_output: began,
            ending: Ending::Running,
            randomize,
        })
    }

    fn elapsed(&self) -> Micros {
        self.driver.machine().now() - self.began
    }

    fn run_frame(&mut self) {
        while self.driver.run(Micros::MAX) != Stop::Frame {
            let machine = self.driver.machine_mut();
            let (pc, argument) = (machine.registers().pc, machine.registers().hl);
            if pc == self.randomize && machine.peek(pc) == FIRM_JUMP {
                machine.poke_bytes(argument, &SEED);
            } else if has_run_through_nothing(machine) {
                self.ending = Ending::Astray;
                return;
            }
        }
        let now = self.driver.machine().now();
        if let Some((key, _)) = self.held.take_if(|(_, since)| now - *since >= KEY_HELD) {
            self.driver.set_key(key, false);
        }
        if self.driver.machine().peripherals().deck().is_playing(now) {
            self.tape_last_moved = now;
        }
        self.has_drifted |= is_adrift(self.driver.machine());
        let output = self.driver.take_transcript();
        if !output.is_empty() || self.driver.is_typing() {
            self.last_output = now;
        }
        self.transcript.extend(output);
        if let Some(before) = self.transcript.strip_suffix(&self.banner[..]) {
            self.transcript.truncate(before.len());
            self.ending = Ending::Restarted;
        } else if self.transcript.ends_with(PROMPT) && now - self.last_output > REST {
            self.ending = Ending::AtPrompt;
        }
    }

    fn run_to(&mut self, time: Micros) {
        while self.ending == Ending::Running && self.elapsed() < time {
            self.run_frame();
        }
    }

    /// Presses the key that begins a stage after the first.
    fn begin_stage(&mut self, stage: usize) {
        let key = KEYS[(stage - 1) % KEYS.len()];
        self.driver.set_key(key, true);
        self.held = Some((key, self.driver.machine().now()));
    }

    fn is_reading_tape(&self) -> bool {
        let rest = self.driver.machine().now() - self.tape_last_moved;
        self.kind == Kind::Tape && rest < TAPE_AT_REST && self.elapsed() < LONGEST_TAPE
    }

    /// Runs for `seconds`, or to the end of a tape, and then presses `keys` keys unless it has ended.
    pub fn record(mut self, seconds: f64, keys: usize) -> Vec<Reference> {
        self.run_to(micros(seconds));
        while self.ending == Ending::Running && self.is_reading_tape() {
            self.run_frame();
        }
        let mut stages = vec![self.end_stage()];
        while self.ending == Ending::Running && stages.len() <= keys {
            self.begin_stage(stages.len());
            self.run_to(self.elapsed() + AFTER_KEY);
            stages.push(self.end_stage());
        }
        stages
    }

    fn settle(&mut self) {
        let (limit, mut settled) = (self.elapsed() + LONGEST_LOAD, 0);
        while self.ending == Ending::Running {
            let machine = self.driver.machine();
            if machine.fdc().is_some_and(|fdc| fdc.motor_on()) || View::of(machine).is_hidden() {
                settled = self.elapsed() + SETTLED;
            }
            if self.elapsed() >= settled.min(limit) {
                break;
            }
            self.run_frame();
        }
    }

    fn end_stage(&mut self) -> Reference {
        self.settle();
        let mut recent = vec![(View::of(self.driver.machine()), self.transcript.len())];
        while self.ending == Ending::Running && recent.len() <= RECENT_FRAMES {
            self.run_frame();
            recent.push((View::of(self.driver.machine()), self.transcript.len()));
        }
        let (view, _) = recent.pop().unwrap_or_default();
        let distances = (recent.iter()).map(|(earlier, _)| earlier.distance(&view, MOST_MOVEMENT));
        let printed_before = (recent.first()).map_or(self.transcript.len(), |&(_, length)| length);
        Reference {
            ending: self.ending,
            time: self.elapsed(),
            recent_movement: distances.max().unwrap_or(0).min(MOST_MOVEMENT),
            recent_output: self.transcript.len().saturating_sub(printed_before),
            transcript: self.transcript.clone(),
            view,
        }
    }

    /// Goes through the same stages as far as the first that ends differently. Each key comes
    /// `lateness` seconds later than it did then, or sooner if that is negative.
    pub fn follow(&mut self, stages: &[Reference], lateness: f64) -> Option<Difference> {
        let mut began = 0;
        for (stage, reference) in stages.iter().enumerate() {
            if stage > 0 {
                let time = micros(began as f64 / MICROS_PER_SECOND as f64 + lateness);
                self.run_to(time.saturating_sub(FRAME_MICROS / 2));
                self.begin_stage(stage);
            }
            let length = reference.time - began;
            let due = self.elapsed() + length;
            let margin = (length as f64 * PACE_MARGIN) as Micros + GRACE;
            if let Some(summary) = self.reach(reference, due.saturating_sub(margin)..due + margin) {
                return Some(Difference {
                    stage,
                    summary,
                    transcript: self.transcript.clone(),
                });
            }
            began = reference.time;
        }
        None
    }

    /// Runs until the reference's state is reached. If it is overdue, says what differs.
    fn reach(&mut self, reference: &Reference, due: Range<Micros>) -> Option<String> {
        let (mut nearest, mut has_shown_inks) = (usize::MAX, false);
        while self.ending == Ending::Running && self.elapsed() < due.end {
            self.run_frame();
            let is_due = match reference.ending {
                Ending::Running => self.elapsed() >= due.start,
                Ending::AtPrompt => self.transcript.ends_with(PROMPT),
                Ending::Restarted | Ending::Astray => self.ending == reference.ending,
            };
            if !is_due || !reference.agrees_with(&self.transcript) {
                continue;
            }
            if reference.ending == Ending::Restarted {
                return None;
            }
            let view = View::of(self.driver.machine());
            nearest = nearest.min(view.distance(&reference.view, nearest.min(MOST_MOVEMENT)));
            // Inks that flash or cycle keep their own time, so they may agree at another moment.
            has_shown_inks |= view.inks == reference.view.inks;
            if nearest <= reference.recent_movement && has_shown_inks {
                return None;
            }
        }
        Some(match nearest {
            usize::MAX => self.describe_transcript(reference),
            _ if nearest <= reference.recent_movement => {
                let (ours, theirs) = (View::of(self.driver.machine()).inks, &reference.view.inks);
                format!("the inks are {ours:02X?} for Amstrad's {theirs:02X?}")
            }
            _ if nearest > MOST_MOVEMENT => "the screens differ widely".into(),
            _ => format!("the screens differ by {nearest} bytes"),
        })
    }

    fn describe_transcript(&self, reference: &Reference) -> String {
        const CONTEXT: usize = 30;
        let (ours, theirs) = (&self.transcript, &reference.transcript);
        let common = ours.iter().zip(theirs).take_while(|(a, b)| a == b).count();
        let shown = |text: &[u8]| text[..text.len().min(CONTEXT)].escape_ascii().to_string();
        format!(
            "after \"{}\": \"{}\" ({:?}) for Amstrad's \"{}\" ({:?})",
            shown(&ours[common.saturating_sub(CONTEXT)..common]),
            shown(&ours[common..]),
            self.ending,
            shown(&theirs[common..]),
            reference.ending,
        )
    }

    /// What a user would have been told by now, or a moment later: a reset shows once BASIC starts.
    pub fn notice(&mut self) -> Option<String> {
        if matches!(self.ending, Ending::Restarted | Ending::Astray) {
            self.driver.wait(1.0);
        }
        (self.driver.take_failure()).map(|failure| failure.to_string())
    }

    pub fn picture(&mut self) -> Vec<u8> {
        ayocpc_driver::screenshot::rgb(self.driver.finish_picture())
    }
}

impl Reference {
    fn agrees_with(&self, transcript: &[u8]) -> bool {
        let common = transcript.len().min(self.transcript.len());
        transcript.len().abs_diff(self.transcript.len()) <= self.recent_output
            && transcript[..common] == self.transcript[..common]
    }
}

fn has_run_through_nothing(machine: &Machine) -> bool {
    let pc = machine.registers().pc;
    let is_empty = |mut stretch: Range<u16>| stretch.all(|it| machine.peek(it) == 0);
    FREE_RAM.contains(&pc) && is_empty(pc - NOPS_ASTRAY..pc)
        || BELOW_PROGRAM.contains(&pc) && !machine.is_rom(pc) && is_empty(BELOW_PROGRAM)
}
