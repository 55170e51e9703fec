//! The window's loop: take input, run a frame, play it, show it, and wait for the next.

mod actions;
mod commands;
mod input;
mod status;

use std::time::{Duration, Instant};

use anyhow::Result;
use ayocpc_cpc::{FRAME_MICROS, Key, Stop};
use ayocpc_driver::rewind::Rewind;

use super::gamepads::Gamepads;
use super::keyboard::{Action, Keyboard, Keys};
use super::loading::Loading;
use super::menu::Menu;
use super::notices::Notices;
use super::pacer::Pacer;
use super::picture::{Compositor, Look, Shapes};
use super::screen_keyboard::ScreenKeyboard;
use super::settings::{Setting, Settings, SettingsFile};
use super::sound::Speaker;
use super::window::Window;
use crate::host;
use crate::launch::Launch;
use crate::recorders::Wav;
use crate::session::Session;

const FRAME: Duration = Duration::from_micros(FRAME_MICROS);
/// Each moment of the past stays this long, which goes back at four times real speed.
const REWIND_STEP: Duration = Duration::from_millis(40);
/// With no device there is still sound to make, since fast loading listens for music.
const UNHEARD_RATE: f64 = 8000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Pace {
    Stopped,
    RealTime,
    FullSpeed,
    Backwards,
}

pub struct App {
    launch: Launch,
    session: Session,
    settings: Settings,
    settings_file: SettingsFile,

    window: Window,
    compositor: Compositor,
    /// The picture's count of paints when it was last composed.
    paints: Option<u64>,
    menu: Menu,
    screen_keyboard: Option<ScreenKeyboard>,
    notices: Notices,
    clipboard: Option<arboard::Clipboard>,

    keyboard: Keyboard,
    gamepads: Gamepads,
    /// The keys that the user holds down on the machine, as against those that the driver types.
    keys_down: Keys,

    pacer: Pacer,
    speaker: Speaker,
    samples: Vec<i16>,
    wav: Option<(Wav, std::path::PathBuf)>,
    loading: Loading,
    rewind: Rewind,
    slot: u8,

    paused: bool,
    stepping: bool,
    pasting: bool,
    /// Whether the machine has gone back since it last ran, and whether it can go no further.
    rewound: Option<bool>,
    /// The first step or recording that failed, which decides the exit status.
    failure: Option<anyhow::Error>,
    /// Frames run in real time, and how long they took.
    paced: (u32, Duration),
}

impl App {
    pub fn new(
        launch: Launch,
        session: Session,
        window: Window,
        settings: Settings,
        settings_file: SettingsFile,
    ) -> Self {
        let mut app = Self {
            keyboard: Keyboard::new(settings.keys.clone(), settings.joystick_keys.clone()),
            speaker: Speaker::open(latency(&settings)),
            launch,
            session,
            settings,
            settings_file,
            window,
            compositor: Compositor::default(),
            paints: None,
            menu: Menu::default(),
            screen_keyboard: None,
            notices: Notices::default(),
            clipboard: None,
            gamepads: Gamepads::of_the_host(),
            keys_down: Keys::default(),
            pacer: Pacer::new(Instant::now()),
            samples: Vec::new(),
            wav: None,
            loading: Loading::default(),
            rewind: Rewind::default(),
            slot: 1,
            paused: false,
            stepping: false,
            pasting: false,
            rewound: None,
            failure: None,
            paced: (0, Duration::ZERO),
        };
        app.begin();
        app
    }

    pub fn report_mistakes(&mut self, mistakes: Vec<String>) {
        mistakes
            .into_iter()
            .for_each(|mistake| self.notices.error(mistake));
    }

    /// Ends when the user leaves, or when an `--until` step times out.
    pub fn run(&mut self) -> Result<()> {
        let mut woken = Instant::now();
        while self.window.is_open() && !self.session.exit_requested && !host::take_termination() {
            for input in self.window.take_inputs() {
                self.handle(input);
            }
            self.gather_news();
            let pace = self.pace();
            let length = self.emulate(pace)?;
            self.draw(pace)?;
            if pace == Pace::FullSpeed {
                self.pacer = Pacer::new(Instant::now());
            } else {
                std::thread::sleep(self.pacer.finish_frame(length, Instant::now()));
            }
            let taken = std::mem::replace(&mut woken, Instant::now());
            if pace == Pace::RealTime {
                self.paced = (
                    self.paced.0.saturating_add(1),
                    self.paced.1 + (woken - taken),
                );
            }
        }
        Ok(())
    }

    /// Stores all that is unsaved.
    pub fn finish(mut self) -> Result<()> {
        let wav = self.wav.take().map_or(Ok(()), |(wav, _)| wav.finish());
        let stored = self.session.finish();
        crate::headless::report(&mut self.session);
        if self.launch.desktop.stats {
            self.print_figures();
        }
        stored.and(wav).and(self.failure.map_or(Ok(()), Err))
    }

    fn gather_news(&mut self) {
        let news = self
            .session
            .take_notices()
            .into_iter()
            .chain(self.gamepads.poll());
        for notice in news.chain(self.speaker.check_device().map(str::to_owned)) {
            self.notices.tell(notice);
        }
    }

    fn pace(&self) -> Pace {
        let loading = || self.loading.is_waiting(self.session.driver.machine());
        if self.menu.is_open() {
            Pace::Stopped
        } else if self.keyboard.is_held(Action::Rewind) {
            Pace::Backwards
        } else if self.paused {
            Pace::Stopped
        } else if self.keyboard.is_held(Action::FullSpeed)
            || self.pasting
            || self.settings.is_on(Setting::FastLoading) && loading()
        {
            Pace::FullSpeed
        } else {
            Pace::RealTime
        }
    }

    /// Does one turn's worth of running, and says how much of the host's time that stands for.
    fn emulate(&mut self, pace: Pace) -> Result<Duration> {
        if pace != Pace::RealTime {
            self.speaker.rest();
        }
        match pace {
            Pace::Stopped if std::mem::take(&mut self.stepping) => _ = self.run_frame()?,
            Pace::Stopped => {}
            Pace::RealTime => {
                let length = self.run_frame()?;
                // The debugger has stopped the machine.
                if length.is_zero() {
                    self.speaker.rest();
                    return Ok(FRAME);
                }
                let heard = !self.settings.is_on(Setting::Mute);
                let volume = if heard {
                    self.settings.number(Setting::Volume) as u8
                } else {
                    0
                };
                let lateness = self.pacer.lateness(Instant::now());
                self.speaker
                    .play(self.samples.as_chunks().0, volume, lateness);
                return Ok(length);
            }
            Pace::FullSpeed => {
                let began = Instant::now();
                while began.elapsed() < FRAME && self.pace() == Pace::FullSpeed {
                    self.run_frame()?;
                }
            }
            Pace::Backwards => {
                self.rewound = Some(!self.rewind.step_back(&mut self.session.driver));
                self.session.driver.drain_speaker(&mut self.samples);
                self.samples.clear();
                return Ok(REWIND_STEP);
            }
        }
        Ok(FRAME)
    }

    /// Leaves the frame's sound in `samples`, and returns its length.
    fn run_frame(&mut self) -> Result<Duration> {
        self.press_keys();
        let driver = &mut self.session.driver;
        self.rewind.record(driver.machine());
        driver.set_speaker_rate(Some(self.speaker.rate().unwrap_or(UNHEARD_RATE)));
        let began = driver.machine().now();
        loop {
            match self.session.advance() {
                Ok(Stop::Frame) => break,
                Ok(_) if self.session.exit_requested => break,
                Ok(_) => {}
                Err(error)
                    if matches!(
                        error.downcast_ref(),
                        Some(ayocpc_driver::Error::Timeout { .. })
                    ) =>
                {
                    return Err(error);
                }
                Err(error) => {
                    self.report(&error);
                    self.failure.get_or_insert(error);
                    break;
                }
            }
        }
        let driver = &mut self.session.driver;
        self.pasting &= driver.is_typing();
        self.samples.clear();
        driver.drain_speaker(&mut self.samples);
        self.loading.observe(driver.machine(), &self.samples);
        // A script runs many frames in one step, and its time is not to be waited out.
        let length =
            Duration::from_micros(driver.machine().now().saturating_sub(began)).min(FRAME * 2);
        if let Some(Err(error)) = self.wav.as_mut().map(|(wav, _)| wav.record(driver)) {
            self.report(&error);
            self.act(Action::RecordSound);
        }
        Ok(length)
    }

    fn press_keys(&mut self) {
        let driver = &mut self.session.driver;
        if self.rewound.take().is_some() {
            driver.machine_mut().peripherals_mut().release_keys();
            self.keys_down = Keys::default();
        }
        // The user's typing waits its turn behind the driver's.
        let wanted = match driver.is_typing() {
            true => Keys::default(),
            false => self.keyboard.next_frame().union(self.gamepads.next_frame()),
        };
        let held = std::mem::replace(&mut self.keys_down, wanted);
        if held != wanted {
            for key in Key::ALL
                .into_iter()
                .filter(|&key| held.contains(key) != wanted.contains(key))
            {
                driver.set_key(key, wanted.contains(key));
            }
        }
    }

    fn draw(&mut self, pace: Pace) -> Result<()> {
        let mut shapes = Shapes::new(self.window.size());
        if self.menu.is_open() {
            self.menu.draw(&mut shapes);
        } else if let Some(screen_keyboard) = &self.screen_keyboard {
            screen_keyboard.draw(
                &mut shapes,
                &self.settings.keys.shortcut(Action::ScreenKeyboard),
            );
        } else {
            self.draw_status(&mut shapes, pace);
        }
        self.notices.draw(&mut shapes);
        let clickable = self.menu.is_open() || self.screen_keyboard.is_some();
        self.window
            .show_pointer(clickable || !self.settings.is_on(Setting::FullScreen));
        let look = Look {
            cropped: self.settings.is_on(Setting::Crop),
            scan_lines: self.settings.is_on(Setting::ScanLines),
            dimmed: self.menu.is_open(),
        };
        let picture = self.session.driver.machine().picture();
        let repainted = self.paints.replace(picture.paints()) != Some(picture.paints());
        let changed = self
            .compositor
            .compose(picture.pixels(), repainted, look, shapes);
        self.window.show(self.compositor.canvas(), changed)
    }

    fn report(&mut self, error: &anyhow::Error) {
        self.notices.error(format!("{error:#}"));
    }

    fn print_figures(&self) {
        let (frames, time) = self.paced;
        let (seconds, sound) = (time.as_secs_f64(), self.speaker.figures());
        let rate = f64::from(frames) / seconds.max(f64::MIN_POSITIVE);
        host::say(&format!(
            "pace: {frames} frames in {seconds:.2} s, {rate:.3} a second"
        ));
        if let Some(mean) = sound.total_latency.checked_div(sound.frames) {
            let (underruns, worst) = (sound.underruns, sound.worst_latency);
            host::say(&format!(
                "sound: {underruns} underruns; delay {mean:.1?} on average, {worst:.1?} at worst"
            ));
        }
        let (seconds, megabytes) = (
            self.rewind.span() as f64 / 1e6,
            self.rewind.bytes() as f64 / 1e6,
        );
        host::say(&format!("rewind: {seconds:.1} s in {megabytes:.1} MB"));
    }
}

fn latency(settings: &Settings) -> Duration {
    Duration::from_millis(settings.number(Setting::Latency) as u64)
}
