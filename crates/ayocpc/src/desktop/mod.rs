//! The emulator in a window: the loop, the clock, and the host's devices.

#[cfg_attr(target_os = "linux", path = "gamepads_evdev.rs")]
#[cfg_attr(not(target_os = "linux"), path = "gamepads_gilrs.rs")]
mod gamepads;
mod platform;
mod rebuilds;
mod sound;
mod window;

use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use ayocpc_ui::gamepads::{Event, PadId};
use ayocpc_ui::settings::{Setting, SettingsFile};
use ayocpc_ui::{App, Pace};

use self::platform::Desktop;
use self::rebuilds::Rebuilds;
use self::sound::Speaker;
use self::window::{Player, Window};
use crate::debug_clients::Clients;
use crate::debug_clients::dap::Editor;
use crate::flags::Launch;
use crate::{signals, terminal};

pub fn run(launch: &Launch, editor: Option<&Editor>) -> Result<()> {
    let usual_file = ayocpc_host::profile::config_folder()
        .unwrap_or_default()
        .join("ayocpc")
        .join("settings.toml");
    let (mut session, mut setup) = (launch.session(), launch.setup());
    let file = SettingsFile {
        path: launch.window.settings.clone().unwrap_or(usual_file),
        storage: session.cpc.storage.clone(),
    };
    let (mut settings, mistakes) = file.load();
    launch.window.override_settings(&mut settings);
    settings.fill_in(&mut setup.machine);

    session.cpc.driver.set_picture_wanted(true);
    session.cpc.knows_games = true;
    // What the CPC saves must not pass for a rebuild, nor be lost in one.
    session.cpc.media.leaves_originals_alone = launch.watch;
    session.power_on(&setup)?;
    let clients = Clients::start(launch, editor, &mut session)?;
    let rebuilds = launch.watch.then(|| Rebuilds::new(&setup));
    window::run(settings.window_size(), |window| {
        let desktop = Desktop {
            window,
            speaker: Speaker::open(settings.sound_delay()),
            epoch: Instant::now(),
            clipboard: None,
        };
        signals::catch_termination();
        let mut app = App::new(desktop, session, setup, settings, file);
        (mistakes.into_iter()).for_each(|mistake| app.notices.error(mistake));
        let (sender, pad_events) = mpsc::channel();
        thread::spawn(move || gamepads::watch(&sender));
        Playing {
            app,
            clients,
            rebuilds,
            pad_events,
            paced: Paced::default(),
            wants_figures: launch.window.stats,
        }
    })
}

/// The frames that were run in real time, and how long they took.
#[derive(Default)]
struct Paced {
    frames: u32,
    time: Duration,
    /// When the last frame began, if it was one of these.
    last_began: Option<Instant>,
}

struct Playing {
    app: App<Desktop>,
    clients: Clients,
    rebuilds: Option<Rebuilds>,
    pad_events: Receiver<(PadId, Event)>,
    paced: Paced,
    wants_figures: bool,
}

impl Player<Window> for Playing {
    fn window(&mut self) -> &mut Window {
        &mut self.app.platform.window
    }

    /// The run ends when the user leaves, or when a step times out.
    fn turn(&mut self) -> Result<Option<Instant>> {
        let (app, paced, woken) = (&mut self.app, &mut self.paced, Instant::now());
        if let Some(began) = paced.last_began.take() {
            paced.frames = paced.frames.saturating_add(1);
            paced.time += woken - began;
        }
        if !app.platform.window.is_open()
            || app.session.steps.exit_requested
            || signals::take_termination()
        {
            return Ok(None);
        }
        let inputs = app.platform.window.take_inputs();
        let pad_events = Vec::from_iter(self.pad_events.try_iter());
        // Some devices are slow to wake, and a sound is likeliest just after the user has acted.
        let has_acted = !inputs.is_empty() || !pad_events.is_empty();
        let stays_awake = has_acted || !app.settings().is_on(Setting::RestSound);
        app.platform.speaker.doze_unless(stays_awake);
        inputs.into_iter().for_each(|input| app.handle(input));
        let dropped = app.platform.window.take_dropped();
        app.handle_dropped(dropped);
        (pad_events.into_iter()).for_each(|(id, event)| app.handle_gamepad(id, event));
        if let Some(notice) = app.platform.speaker.check_device() {
            app.notices.tell(notice);
        }
        if let Some(rebuilds) = &mut self.rebuilds {
            rebuilds.follow(app);
        }
        self.clients
            .serve(&mut app.session)
            .or_else(|error| app.fail(error))?;
        paced.last_began = (app.pace() == Pace::RealTime).then_some(woken);
        let epoch = app.platform.epoch;
        loop {
            if let Some(due) = app.tick(epoch.elapsed())? {
                return Ok(Some(epoch + due));
            }
        }
    }

    fn finish(mut self, outcome: Result<()>) -> Result<()> {
        drop(self.clients);
        let stored = self.app.finish();
        if self.wants_figures {
            print_figures(&self.app, &self.paced);
        }
        terminal::first_failure(outcome, stored)
    }
}

fn print_figures(app: &App<Desktop>, &Paced { frames, time, .. }: &Paced) {
    let (seconds, sound) = (time.as_secs_f64(), app.platform.speaker.figures());
    let rate = f64::from(frames) / seconds.max(f64::MIN_POSITIVE);
    terminal::say(&format!(
        "pace: {frames} frames in {seconds:.2} s, {rate:.3} a second"
    ));
    if let Some(mean) = sound.total_latency.checked_div(sound.frames) {
        let (underruns, worst) = (sound.underruns, sound.worst_latency);
        terminal::say(&format!(
            "sound: {underruns} underruns; delay {mean:.1?} on average, {worst:.1?} at worst"
        ));
    }
    let seconds = app.rewind.span() as f64 / 1e6;
    let megabytes = app.rewind.bytes() as f64 / 1e6;
    terminal::say(&format!("rewind: {seconds:.1} s in {megabytes:.1} MB"));
}
