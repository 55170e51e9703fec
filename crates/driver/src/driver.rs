//! A machine with someone at its keyboard.

use std::any::Any;
use std::panic::UnwindSafe;

use ayocpc_cpc::{ConfigError, Key, MICROS_PER_SECOND, Machine, Micros, State, Stop};

use crate::error::Error;
use crate::failure::{Failure, FailureWatch};
use crate::firmware::{self, TXT_OUTPUT};
use crate::layout::{Chord, Layout};
use crate::screen_text::ScreenReader;
use crate::screenshot;
use crate::sound::{Resampler, Sound};
use crate::typist::Typist;

/// Firmware that never asks for a line of input is taken to have started after this long.
const LONGEST_BOOT: Micros = 3 * MICROS_PER_SECOND;
/// By this time a Plus is at BASIC's prompt or at a menu.
const MENU_TIME: Micros = 2 * MICROS_PER_SECOND;
const MENU_KEY_SECONDS: f64 = 0.1;
/// BASIC takes half of this to start, and the keys of the next quarter second would be lost.
const AFTER_MENU_SECONDS: f64 = 0.9;

/// Seconds as emulated time. Negative and absurd values give the nearest that makes sense.
pub fn micros(seconds: f64) -> Micros {
    ((seconds * MICROS_PER_SECOND as f64).round() as Micros).min(Micros::MAX >> 8)
}

/// Something that watches every instruction, such as a profiler.
pub trait Observer: Any + Send + UnwindSafe {
    /// Does as [`Machine::run`], an instruction at a time.
    fn run(&mut self, machine: &mut Machine, limit: Micros) -> Stop;
}

pub struct Driver {
    pub observer: Option<Box<dyn Observer>>,
    machine: Machine,
    layout: Layout,
    typist: Typist,
    reader: ScreenReader,
    sound: Sound,
    transcript: Option<Vec<u8>>,
    stops: Vec<u16>,
    failures: FailureWatch,
    picture_wanted: bool,
    /// When the picture was last whole.
    frame_end: Option<Micros>,
    /// A state holds no picture, and the first frame after one draws only the rows still to come.
    frames_until_drawn: u8,
}

impl Driver {
    /// It draws the picture, but makes no sound and keeps no transcript until asked.
    pub fn new(mut machine: Machine) -> Self {
        machine.set_sound_wanted(false);
        Self {
            failures: FailureWatch::new(&mut machine),
            observer: None,
            layout: Layout::of(&machine.config().roms.lower),
            machine,
            typist: Typist::default(),
            reader: ScreenReader::default(),
            sound: Sound::default(),
            transcript: None,
            stops: Vec::new(),
            picture_wanted: true,
            frame_end: None,
            frames_until_drawn: 0,
        }
    }

    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// The national model that its lower ROM makes it.
    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// To run the machine or restore it, use the driver's own methods.
    pub fn machine_mut(&mut self) -> &mut Machine {
        &mut self.machine
    }

    /// Like [`Machine::run`], and meanwhile types, records and makes sound.
    pub fn run(&mut self, limit: Micros) -> Stop {
        self.failures.begin_run(&self.machine);
        loop {
            let stop = match &mut self.observer {
                Some(observer) => observer.run(&mut self.machine, limit),
                None => self.machine.run(limit),
            };
            match stop {
                Stop::Frame => self.end_frame(),
                Stop::RomEntry { from } => {
                    self.failures.check_rom_entry(&mut self.machine, from);
                    continue;
                }
                Stop::Breakpoint => {
                    let is_only_for_transcript = self.record_transcript()
                        && !self.stops.contains(&TXT_OUTPUT)
                        && !self.machine.traps().has_breakpoint(TXT_OUTPUT);
                    if is_only_for_transcript {
                        continue;
                    }
                }
                _ => {}
            }
            return stop;
        }
    }

    /// Has `run` stop at these addresses, in place of the last ones. Breakpoints are not touched.
    pub fn stop_at(&mut self, addresses: &[u16]) {
        let traps = self.machine.traps_mut();
        (self.stops.drain(..)).for_each(|address| traps.set_tap(address, false));
        self.stops.extend(addresses);
        let transcript = self.transcript.as_ref().map(|_| &TXT_OUTPUT);
        (addresses.iter().chain(transcript)).for_each(|&address| traps.set_tap(address, true));
    }

    fn end_frame(&mut self) {
        self.frame_end = Some(self.machine.now());
        self.frames_until_drawn = self.frames_until_drawn.saturating_sub(1);
        self.machine.catch_up_discs();
        self.failures.end_frame(&mut self.machine);
        self.typist.act(&mut self.machine);
        self.sound.catch_up(&mut self.machine);
    }

    /// Runs until the picture is next whole.
    pub fn run_frame(&mut self) {
        while self.run(Micros::MAX) != Stop::Frame {}
    }

    /// Runs on for this many emulated seconds.
    pub fn wait(&mut self, seconds: f64) {
        let end = self.machine.now() + micros(seconds);
        while self.run(end) != Stop::Time {}
    }

    /// Runs from a reset until BASIC is waiting for a line. A game's cartridge is not waited for.
    pub fn boot(&mut self) {
        let config = self.machine.config();
        let entries = firmware::editor_entries(config.model);
        if !config.model.is_plus() {
            self.run_to_any(entries, LONGEST_BOOT);
        } else if firmware::has_basic(config)
            && !self.run_to_any(entries, MENU_TIME)
            && self.screen_contains("f1 ")
        {
            // Amstrad's system cartridge asks first whether to start BASIC or its game. A game that was
            // moved from a disc has BASIC too, but starts by itself.
            self.set_key(Key::F1, true);
            self.wait(MENU_KEY_SECONDS);
            self.set_key(Key::F1, false);
            self.wait(AFTER_MENU_SECONDS);
        }
        self.run_frame();
    }

    /// Resets the machine, and boots it again.
    pub fn reboot(&mut self) {
        self.cancel_typing();
        self.machine.reset();
        self.boot();
    }

    /// Runs until `text` is on the screen, for at most `timeout` emulated seconds.
    pub fn until(&mut self, text: &str, timeout: f64) -> Result<(), Error> {
        let end = self.machine.now() + micros(timeout);
        while !self.screen_contains(text) {
            if self.machine.now() >= end {
                return Err(self.timeout(format!("{text:?}"), timeout));
            }
            self.run_frame();
        }
        Ok(())
    }

    pub fn timeout(&mut self, awaited: String, seconds: f64) -> Error {
        Error::Timeout {
            awaited,
            seconds,
            screen: self.screen_text().trim_end().to_owned(),
        }
    }

    /// Presses keys through the keyboard matrix, losing none. A line feed is Return.
    pub fn type_text(&mut self, text: &str) -> Result<(), Error> {
        self.queue_text(text)?;
        self.finish_typing();
        Ok(())
    }

    /// Presses and releases one key.
    pub fn tap(&mut self, key: Key) {
        let modifier = None;
        self.queue_chord(Chord { key, modifier });
        self.finish_typing();
    }

    pub fn finish_typing(&mut self) {
        while self.is_typing() {
            self.run_frame();
        }
    }

    /// Types `text` as the machine runs on. If a character cannot be typed, none is.
    pub fn queue_text(&mut self, text: &str) -> Result<(), Error> {
        let text = text.replace("\r\n", "\n");
        let layout = self.layout;
        let chords = text
            .chars()
            .map(|c| layout.keys_for(c).ok_or(Error::Untypable(c)));
        self.typist.queue(chords.collect::<Result<Vec<_>, _>>()?);
        Ok(())
    }

    pub fn queue_chord(&mut self, chord: Chord) {
        self.typist.queue([chord]);
    }

    pub fn is_typing(&self) -> bool {
        self.typist.is_busy()
    }

    pub fn cancel_typing(&mut self) {
        self.typist.cancel(&mut self.machine);
    }

    /// Holds a key or a joystick switch down, or lets it go.
    pub fn set_key(&mut self, key: Key, down: bool) {
        self.machine.peripherals_mut().set_key(key, down);
    }

    /// The screen as text: a line for each row, whatever the ink and paper.
    pub fn screen_text(&mut self) -> String {
        let rows = self.reader.rows(&self.machine, self.layout).iter();
        rows.flat_map(|row| [row.trim_end_matches(' '), "\n"])
            .collect()
    }

    /// Whether `text` is on the screen. It may wrap from one row to the next, or have line feeds.
    pub fn screen_contains(&mut self, text: &str) -> bool {
        let layout = self.layout;
        let shown = |c: char| layout.code(c).map_or(c, |code| layout.character(code));
        let text: String = (text.chars())
            .map(|c| if c == '\n' { c } else { shown(c) })
            .collect();
        match text.contains('\n') {
            true => self.screen_text().contains(&text),
            false => self
                .reader
                .rows(&self.machine, self.layout)
                .concat()
                .contains(&text),
        }
    }

    /// Without the picture the machine goes through the same states, sooner.
    pub fn set_picture_wanted(&mut self, wanted: bool) {
        self.picture_wanted = wanted;
        self.machine.picture_mut().set_wanted(wanted);
    }

    /// Runs to the end of the frame, unless the machine is there.
    pub fn finish_picture(&mut self) -> &[u32] {
        let was_wanted = self.picture_wanted;
        self.set_picture_wanted(true);
        if self.frame_end != Some(self.machine.now()) {
            self.run_frame();
        }
        if !was_wanted {
            self.run_frame();
        }
        if self.frames_until_drawn > 0 {
            self.draw_ahead();
        }
        self.machine.pixels()
    }

    /// Takes the picture of the next frame, from a copy, so that no more time passes.
    fn draw_ahead(&mut self) {
        let mut copy = Machine::from_state(&self.machine.state()).expect("its own state is sound");
        std::mem::swap(copy.picture_mut(), self.machine.picture_mut());
        copy.run_frame();
        std::mem::swap(copy.picture_mut(), self.machine.picture_mut());
        self.machine.picture_mut().invalidate();
    }

    /// Runs to the end of the frame, and returns it as a PNG file in the right proportions.
    pub fn screenshot_png(&mut self) -> Vec<u8> {
        screenshot::png(self.finish_picture())
    }

    /// Starts recording the sound, at [`SAMPLE_RATE`](crate::SAMPLE_RATE).
    pub fn start_sound(&mut self) {
        self.sound.catch_up(&mut self.machine);
        let now = self.machine.now();
        (self.sound.recording).get_or_insert_with(|| Resampler::new(now));
        self.machine.set_sound_wanted(true);
        // This tells the recording what level it starts from.
        self.sound.catch_up(&mut self.machine);
    }

    /// Samples that have not been drained are dropped.
    pub fn stop_sound(&mut self) {
        if self.sound.recording.take().is_some() {
            self.machine.set_sound_wanted(self.sound.is_wanted());
        }
    }

    /// Moves the samples recorded so far to the end of `samples`, left and right in turn.
    pub fn drain_samples(&mut self, samples: &mut Vec<i16>) {
        self.sound.catch_up(&mut self.machine);
        if let Some(recording) = &mut self.sound.recording {
            samples.append(&mut recording.samples);
        }
    }

    /// Makes samples for a sound device too, or stops. The rate can change at every frame.
    pub fn set_speaker_rate(&mut self, rate: Option<f64>) {
        self.sound.catch_up(&mut self.machine);
        let now = self.machine.now();
        let new = || Resampler::new(now);
        match rate {
            Some(rate) => (self.sound.speaker.get_or_insert_with(new)).set_rate(rate),
            None => self.sound.speaker = None,
        }
        self.machine.set_sound_wanted(self.sound.is_wanted());
    }

    /// While it is held the speaker misses what the machine plays. It then goes on from the very
    /// sample at which it stopped, so frames that are run and taken back leave no click.
    pub fn hold_speaker(&mut self, held: bool) {
        self.sound.is_speaker_held = held;
    }

    /// Whether the speaker plays the tape's own sound too.
    pub fn set_tape_heard(&mut self, is_heard: bool) {
        self.sound.tape = is_heard.then(|| self.sound.tape.take().unwrap_or_default());
    }

    /// Moves the speaker's samples, up to the last whole frame, to the end of `samples`.
    pub fn drain_speaker(&mut self, samples: &mut Vec<i16>) {
        if let Some(speaker) = &mut self.sound.speaker {
            samples.append(&mut speaker.samples);
        }
    }

    /// Starts recording each byte sent to TXT OUTPUT.
    pub fn start_transcript(&mut self) {
        self.transcript.get_or_insert_default();
        self.machine.traps_mut().set_tap(TXT_OUTPUT, true);
    }

    /// What has been recorded since the last call.
    pub fn take_transcript(&mut self) -> Vec<u8> {
        self.transcript
            .as_mut()
            .map(std::mem::take)
            .unwrap_or_default()
    }

    /// Returns whether the CPU is at the transcript's tap.
    pub(crate) fn record_transcript(&mut self) -> bool {
        let cpu = self.machine.registers();
        let transcript = self.transcript.as_mut().filter(|_| cpu.pc == TXT_OUTPUT);
        transcript
            .map(|transcript| transcript.push(cpu.a))
            .is_some()
    }

    /// The first sign, if any, that a program has failed under the built-in firmware. It is told once.
    pub fn take_failure(&mut self) -> Option<Failure> {
        self.failures.take()
    }

    /// Makes ready to tell of a failure again, for another program.
    pub fn watch_for_failure(&mut self) {
        self.failures = FailureWatch::new(&mut self.machine);
    }

    /// Like [`Machine::restore`]. Text that was waiting to be typed is dropped.
    pub fn restore(&mut self, state: &State) -> Result<(), ConfigError> {
        self.cancel_typing();
        let has_other_roms = state.config().roms != self.machine.config().roms;
        self.machine.restore(state)?;
        if has_other_roms {
            self.layout = Layout::of(&state.config().roms.lower);
            self.watch_for_failure();
        }
        self.failures.note_restored(&self.machine);
        (self.frame_end, self.frames_until_drawn) = (None, 2);
        self.sound.skip_to(self.machine.now());
        Ok(())
    }
}
