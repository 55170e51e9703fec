//! The emulator in a window, with sound, keyboard and gamepads.

mod app;
mod folders;
mod gamepads;
mod keyboard;
mod loading;
mod menu;
mod notices;
mod options;
mod pacer;
mod picture;
mod screen_keyboard;
mod settings;
mod sound;
mod window;

use anyhow::{Context, Result};

use crate::host;
use crate::launch::Launch;
use crate::session::Session;
use app::App;
pub use options::Options;
use settings::SettingsFile;
use window::Window;

pub fn run(mut launch: Launch) -> Result<()> {
    let file = SettingsFile::new(
        launch
            .desktop
            .settings
            .clone()
            .unwrap_or_else(folders::settings_file),
    );
    let (mut settings, mistakes) = file.load();
    launch.desktop.override_settings(&mut settings);
    options::fill_in_machine(&mut launch.machine, &settings);

    let session = Session::start(&launch)?;
    let window = Window::open("ayocpc", options::window_size(&settings))
        .context("cannot open a window; to run without one, add --headless")?;
    host::catch_termination();
    let mut app = App::new(launch, session, window, settings, file);
    app.report_mistakes(mistakes);
    let outcome = app.run();
    let stored = app.finish();
    if let (Err(_), Err(error)) = (&outcome, &stored) {
        host::say(&format!("{error:#}"));
    }
    outcome.and(stored)
}
