//! One turn of the emulator as a player has it: run a frame, play it and show it.

mod actions;
mod commands;
mod controls;
mod games;
mod input;
mod mouse;
mod pad;
mod roms;
mod status;
#[cfg(test)]
mod tests;

use std::time::Duration;

use anyhow::Result;
use ayocpc_cpc::video::Picture;
use ayocpc_cpc::{FRAME_MICROS, Stop};
use ayocpc_driver::rewind::Rewind;
use ayocpc_session::{News, RunAhead, Session, Setup};

use self::games::Superseded;
use self::roms::RomGetting;
use super::gamepads::{Gamepads, PadBindings};
use super::input::{HostKey, Point};
use super::keyboard::{Action, Keyboard, Keys};
use super::loading::Loading;
use super::menu::{Menu, Scope};
use super::notices::Notices;
use super::pacer::Pacer;
use super::picture::{Compositor, Look, Shapes};
use super::platform::Platform;
use super::screen_keyboard::ScreenKeyboard;
use super::settings::{Setting, Settings, SettingsFile};

const FRAME: Duration = Duration::from_micros(FRAME_MICROS);
/// Each moment of the past stays this long, which goes back at four times real speed.
const REWIND_STEP: Duration = Duration::from_millis(40);
/// With no device there is still sound to make, since fast loading listens for music.
const UNHEARD_RATE: f64 = 8000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    Stopped,
    RealTime,
    FullSpeed,
    Backwards,
}

pub struct App<P> {
    pub platform: P,
    pub session: Session,
    pub notices: Notices,
    pub rewind: Rewind,
    /// What a restart switches on.
    setup: Setup,
    settings: Settings,
    settings_file: SettingsFile,
    /// What the front end itself asked for, and the menu must not get in the way of.
    has_steps: bool,
    has_own_wav: bool,

    compositor: Compositor,
    /// The picture's count of paints when it was last composed.
    paints: Option<u64>,
    drawn_at: Duration,
    menu: Menu,
    screen_keyboard: Option<ScreenKeyboard>,

    keyboard: Keyboard,
    gamepads: Gamepads,
    pad: PadBindings,
    /// The key that a held button stands for on the menu, and when it next repeats.
    repeating: Option<(HostKey, Duration)>,
    /// Which games the menu maps controls for.
    scope: Scope,
    /// The joystick's place as the settings file has it. In `settings` it is this game's.
    usual_joystick: bool,
    /// The same as a flag has it, which comes before any game's.
    joystick_flag: Option<bool>,
    /// The keys that the user holds down on the machine, as against those that the driver types.
    keys_down: Keys,
    /// Where the host's pointer last was, in steps of the CPC's mouse.
    mouse_at: Option<Point>,

    pacer: Pacer,
    samples: Vec<i16>,
    loading: Loading,
    run_ahead: RunAhead,
    /// The picture to show is that of `run_ahead`.
    is_ahead: bool,

    slot: u8,
    /// Since the machine started, or its place was last kept.
    frames_played: u32,
    /// A game has been opened, and the user is yet to be asked whether to carry it on.
    offers_place: bool,
    superseded: Option<Superseded>,
    /// The program has failed under the built-in firmware.
    needs_roms: bool,
    /// It has tried to unlock the ASIC of a Plus, on another model.
    looks_for_plus: bool,
    roms: RomGetting,

    paused: bool,
    stepping: bool,
    pasting: bool,
    /// Whether the machine has gone back since it last ran, and whether it can go no further.
    rewound: Option<bool>,
    /// The first step or recording that failed, which decides the exit status.
    failure: Option<anyhow::Error>,
}

impl<P: Platform> App<P> {
    /// `session` has been switched on with `setup`. The clock that `tick` is told starts now.
    pub fn new(
        platform: P,
        session: Session,
        setup: Setup,
        mut settings: Settings,
        settings_file: SettingsFile,
    ) -> Self {
        settings.keys.system = platform.system();
        settings.joystick_keys.system = platform.system();
        let joystick = settings.is_on(Setting::Joystick);
        let joystick_flag = settings
            .is_overridden(Setting::Joystick)
            .then_some(joystick);
        let mut app = Self {
            pad: settings.pad.clone(),
            usual_joystick: joystick,
            mouse_at: None,
            joystick_flag,
            keyboard: Keyboard::new(settings.keys.clone(), settings.joystick_keys.clone()),
            has_steps: !session.steps.is_done(),
            has_own_wav: setup.recordings.wav.is_some(),
            setup: Setup {
                machine: setup.machine,
                start: setup.start,
                ..Setup::default()
            },
            platform,
            session,
            settings,
            settings_file,
            notices: Notices::default(),
            rewind: Rewind::default(),
            compositor: Compositor::default(),
            paints: None,
            drawn_at: Duration::ZERO,
            menu: Menu::default(),
            screen_keyboard: None,
            gamepads: Gamepads::default(),
            keys_down: Keys::default(),
            pacer: Pacer::default(),
            samples: Vec::new(),
            loading: Loading::default(),
            run_ahead: RunAhead::default(),
            is_ahead: false,
            repeating: None,
            scope: Scope::ThisGame,
            slot: 1,
            frames_played: 0,
            offers_place: false,
            superseded: None,
            needs_roms: false,
            looks_for_plus: false,
            roms: RomGetting::default(),
            paused: false,
            stepping: false,
            pasting: false,
            rewound: None,
            failure: None,
        };
        app.begin(&setup.files.unwrap_or_default());
        app
    }

    /// Does what is due at `now`, and returns when to pass on new inputs and call again. At full
    /// speed it mostly returns `None`, to be called again at once.
    pub fn tick(&mut self, now: Duration) -> Result<Option<Duration>> {
        self.notices.now = now;
        self.repeat_button(now);
        self.follow_download();
        let pace = self.pace();
        let length = self.emulate(pace)?;
        self.pass_on_news()?;
        if pace == Pace::FullSpeed && !length.is_zero() && now < self.drawn_at + FRAME {
            return Ok(None);
        }
        self.drawn_at = now;
        if !P::HAS_OWN_CONTROLS {
            self.draw(pace)?;
        }
        if pace == Pace::FullSpeed {
            self.pacer.due = now;
            return Ok(Some(now));
        }
        let length = if length.is_zero() { FRAME } else { length };
        Ok(Some(self.pacer.finish_frame(length, now)))
    }

    /// A wait that has timed out ends the run. Other failures are shown, and the run goes on.
    pub fn fail(&mut self, error: anyhow::Error) -> Result<()> {
        if let Some(ayocpc_driver::Error::Timeout { .. }) = error.downcast_ref() {
            return Err(error);
        }
        self.report(&error);
        self.failure.get_or_insert(error);
        Ok(())
    }

    /// Stores all that is unsaved, and keeps the game's place.
    pub fn finish(&mut self) -> Result<()> {
        let stored = self.session.cpc.finish();
        self.keep_place_or_say();
        let stored = stored.and(self.pass_on_news());
        stored.and(self.failure.take().map_or(Ok(()), Err))
    }

    fn pass_on_news(&mut self) -> Result<()> {
        for news in self.session.cpc.take_news() {
            match news {
                News::Notice(notice) => self.notices.tell(notice),
                News::NeedsAmstradRoms { ref cause, .. } => {
                    self.offer_roms(cause);
                    self.platform.print(news)?;
                }
                News::LooksForPlus => self.offer_plus(),
                output => self.platform.print(output)?,
            }
        }
        let mut notices = self.notices.unprinted.drain(..);
        notices.try_for_each(|notice| self.platform.print(News::Notice(notice)))
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// What to show: the machine's picture, or that of the frames that were run ahead of it.
    pub fn picture(&self) -> &Picture {
        let ahead = self.run_ahead.picture().filter(|_| self.is_ahead);
        ahead.unwrap_or(self.session.machine().picture())
    }

    fn is_held(&self, action: Action) -> bool {
        self.keyboard.is_held(action) || self.gamepads.is_held(action, &self.pad)
    }

    pub fn pace(&self) -> Pace {
        let loading = || self.loading.is_waiting(self.session.cpc.driver.machine());
        if self.menu.is_open() {
            Pace::Stopped
        } else if self.is_held(Action::Rewind) {
            Pace::Backwards
        } else if self.paused {
            Pace::Stopped
        } else if self.is_held(Action::FullSpeed)
            || self.pasting
            || self.settings.is_on(Setting::FastLoading) && loading()
        {
            Pace::FullSpeed
        } else {
            Pace::RealTime
        }
    }

    /// Does one turn's worth of running, and says how much of the host's time that stands for.
    /// That is none while the machine is stopped, by the user or by a debugger.
    fn emulate(&mut self, pace: Pace) -> Result<Duration> {
        let length = match pace {
            Pace::Stopped if !std::mem::take(&mut self.stepping) => {
                let cpc = &mut self.session.cpc;
                cpc.media.rest(cpc.driver.machine_mut());
                Duration::ZERO
            }
            Pace::Backwards => {
                self.step_back().or_else(|error| self.fail(error))?;
                self.session.cpc.driver.drain_speaker(&mut self.samples);
                REWIND_STEP
            }
            _ => self.run_frame()?,
        };
        if !length.is_zero() || self.session.debugger.is_some() {
            self.look_ahead(pace);
        }
        if pace == Pace::RealTime && !length.is_zero() {
            let is_heard = !self.settings.is_on(Setting::Mute);
            let volume = self.settings.number(Setting::Volume) as u8 * u8::from(is_heard);
            (self.platform).play(self.samples.as_chunks().0, volume, self.pacer.due);
        } else {
            self.platform.rest();
        }
        self.samples.clear();
        Ok(length)
    }

    fn step_back(&mut self) -> Result<()> {
        let driver = &mut self.session.cpc.driver;
        if self.rewind.step_back(driver) || self.rewind_past_the_start()? {
            self.rewound = Some(false);
        } else if !self.session.cpc.driver.is_typing() {
            self.rewound = Some(true);
        }
        Ok(())
    }

    /// A debugger must show the machine as it is, and at any other pace there is nothing to gain.
    fn look_ahead(&mut self, pace: Pace) {
        let frames = self.settings.number(Setting::RunAhead) as u8;
        let is_ahead = frames > 0 && pace == Pace::RealTime && self.session.debugger.is_none();
        if is_ahead {
            self.run_ahead.look(self.session.machine(), frames);
        }
        if std::mem::replace(&mut self.is_ahead, is_ahead) != is_ahead {
            self.paints = None;
        }
    }

    /// Leaves the frame's sound in `samples`, and returns its length.
    fn run_frame(&mut self) -> Result<Duration> {
        self.press_keys();
        let driver = &mut self.session.cpc.driver;
        // What is yet to be typed is no part of a moment, so going back to one would lose it.
        if !driver.is_typing() {
            self.rewind.record(driver.machine());
            if let Some(superseded) = &mut self.superseded {
                (superseded.first_moment).get_or_insert(driver.machine().now());
            }
        }
        self.frames_played = self.frames_played.saturating_add(1);
        driver.set_speaker_rate(Some(self.platform.sample_rate().unwrap_or(UNHEARD_RATE)));
        driver.set_tape_heard(!self.settings.is_on(Setting::FastLoading));
        let began = driver.machine().now();
        loop {
            let advanced = match P::TAKES_STEPS {
                true => self.session.advance(),
                false => self.session.cpc.run_frame().map(|()| Stop::Frame),
            };
            match advanced {
                Ok(stop) if stop == Stop::Frame || self.session.steps.exit_requested => break,
                Ok(_) => {}
                Err(error) => break self.fail(error)?,
            }
        }
        let driver = &mut self.session.cpc.driver;
        self.pasting &= driver.is_typing();
        driver.drain_speaker(&mut self.samples);
        self.loading.observe(driver.machine(), &self.samples);
        // A script runs many frames in one step, and its time is not to be waited out.
        let length = driver.machine().now().saturating_sub(began);
        Ok(Duration::from_micros(length).min(FRAME * 2))
    }

    fn press_keys(&mut self) {
        let driver = &mut self.session.cpc.driver;
        if self.rewound.take().is_some() {
            driver.machine_mut().peripherals_mut().release_keys();
            self.keys_down = Keys::default();
        }
        // The user's typing waits its turn behind the driver's.
        let wanted = match driver.is_typing() {
            true => Keys::default(),
            false => self
                .keyboard
                .next_frame()
                .union(self.gamepads.next_frame(&self.pad)),
        };
        let held = std::mem::replace(&mut self.keys_down, wanted);
        for key in held.differences(wanted) {
            driver.set_key(key, wanted.contains(key));
        }
        if let Some(asic) = driver.machine_mut().asic_mut() {
            asic.set_analogue(self.gamepads.sticks());
        }
    }

    fn draw(&mut self, pace: Pace) -> Result<()> {
        let mut shapes = Shapes::new(self.platform.window_size());
        if self.menu.is_open() {
            self.menu.draw(&mut shapes, &*self.session.cpc.storage);
        } else if let Some(screen_keyboard) = &self.screen_keyboard {
            let key = |action| self.keyboard.bindings().shortcut(action);
            let aside = format!("{}: move", key(Action::MoveKeyboard));
            let close = format!("{}: close", key(Action::ScreenKeyboard));
            screen_keyboard.draw(
                &mut shapes,
                [&aside, &close],
                self.session.cpc.driver.layout(),
            );
        } else {
            self.draw_status(&mut shapes, pace);
        }
        self.notices.draw(&mut shapes);
        let clickable = self.menu.is_open() || self.screen_keyboard.is_some();
        self.platform
            .show_pointer(clickable || !self.settings.is_on(Setting::FullScreen));
        let look = Look {
            cropped: self.settings.is_on(Setting::Crop),
            scan_lines: self.settings.is_on(Setting::ScanLines),
            dimmed: self.menu.is_open(),
        };
        let ahead = self.run_ahead.picture().filter(|_| self.is_ahead);
        let picture = ahead.unwrap_or(self.session.cpc.driver.machine().picture());
        let repainted = self.paints.replace(picture.paints()) != Some(picture.paints());
        let changed = self
            .compositor
            .compose(picture.pixels(), repainted, look, shapes);
        self.platform.show(self.compositor.canvas(), changed)
    }

    fn report(&mut self, error: &anyhow::Error) {
        self.notices.error(format!("{error:#}"));
    }
}
