//! The emulator in a window: the loop, the clock, and the host's devices.

#[cfg_attr(target_os = "linux", path = "gamepads_evdev.rs")]
#[cfg_attr(not(target_os = "linux"), path = "gamepads_gilrs.rs")]
mod gamepads;
mod platform;
mod sound;
mod window;

use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use ayocpc_ui::settings::SettingsFile;
use ayocpc_ui::{App, Pace};

use self::platform::Desktop;
use self::sound::Speaker;
use self::window::Window;
use crate::debug_clients::Clients;
use crate::flags::Launch;
use crate::{signals, terminal};

pub fn run(launch: &Launch) -> Result<()> {
    let usual_file = dirs::config_dir()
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
    session.power_on(&setup)?;
    let clients = Clients::start(launch.debug, launch.gdb, &mut session)?;
    let desktop = Desktop {
        window: Window::open("ayocpc", settings.window_size())
            .context("cannot open a window; to run without one, add --headless")?,
        speaker: Speaker::open(settings.sound_delay()),
        epoch: Instant::now(),
        clipboard: None,
    };
    signals::catch_termination();
    let mut app = App::new(desktop, session, setup, settings, file);
    (mistakes.into_iter()).for_each(|mistake| app.notices.error(mistake));
    let mut paced = Paced::default();
    let outcome = play(&mut app, clients, &mut paced);
    let stored = app.finish();
    if launch.window.stats {
        print_figures(&app, &paced);
    }
    terminal::first_failure(outcome, stored)
}

/// The frames that were run in real time, and how long they took.
#[derive(Default)]
struct Paced {
    frames: u32,
    time: Duration,
}

/// Ends when the user leaves, or when a step times out.
fn play(app: &mut App<Desktop>, mut clients: Clients, paced: &mut Paced) -> Result<()> {
    let (sender, pad_events) = mpsc::channel();
    thread::spawn(move || gamepads::watch(&sender));
    let epoch = app.platform.epoch;
    while app.platform.window.is_open()
        && !app.session.steps.exit_requested
        && !signals::take_termination()
    {
        let woken = Instant::now();
        for input in app.platform.window.take_inputs() {
            app.handle(input);
        }
        (pad_events.try_iter()).for_each(|(id, event)| app.handle_gamepad(id, event));
        if let Some(notice) = app.platform.speaker.check_device() {
            app.notices.tell(notice);
        }
        clients
            .serve(&mut app.session)
            .or_else(|error| app.fail(error))?;
        let pace = app.pace();
        let due = loop {
            if let Some(due) = app.tick(epoch.elapsed())? {
                break due;
            }
        };
        thread::sleep(due.saturating_sub(epoch.elapsed()));
        if pace == Pace::RealTime {
            paced.frames = paced.frames.saturating_add(1);
            paced.time += woken.elapsed();
        }
    }
    Ok(())
}

fn print_figures(app: &App<Desktop>, &Paced { frames, time }: &Paced) {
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
