//! What the app needs of a front end.

use std::sync::mpsc::Receiver;
use std::time::{Duration, SystemTime};

use anyhow::{Result, bail};
use ayocpc_session::News;

use crate::input::System;
use crate::picture::Canvas;

/// How a download of Amstrad's ROMs is going.
pub enum Download {
    /// So many of all the ROMs have come and been checked, and so many bytes in all.
    Progress {
        found: usize,
        wanted: usize,
        bytes: usize,
    },
    /// Whichever ROMs came are now installed.
    Ended(Result<()>),
}

pub trait Platform {
    /// The front end shows the machine's picture and the notices itself, and has its own menus
    /// and on-screen keyboard, as a web page does. The app then draws nothing.
    const HAS_OWN_CONTROLS: bool = false;
    /// Its session can have steps or a debugger. Otherwise their code is left out of the program.
    const TAKES_STEPS: bool = true;
    /// It names keys by [their place](crate::HostKey::Placed), so games can be played by that.
    const KNOWS_KEY_POSITIONS: bool = false;

    /// It has [`Platform::download_roms`].
    const CAN_DOWNLOAD: bool = false;

    fn system(&self) -> System;

    /// In pixels, and never empty.
    fn window_size(&self) -> (usize, usize);
    /// `changed` is false if the canvas is as it was last time.
    fn show(&mut self, canvas: &Canvas, changed: bool) -> Result<()>;
    fn set_title(&mut self, title: &str);
    fn show_pointer(&mut self, shown: bool);
    fn set_full_screen(&mut self, wanted: bool) -> Result<()>;

    fn set_sound_delay(&mut self, delay: Duration);
    /// The rate to make the next frame's samples at, if there is a device to hear them.
    fn sample_rate(&self) -> Option<f64>;
    /// Plays the frame that was due at `due`, at `volume` percent.
    fn play(&mut self, samples: &[[i16; 2]], volume: u8, due: Duration);
    /// No samples are coming for now, so running out of them is no fault.
    fn rest(&mut self);

    fn clipboard_text(&mut self) -> Result<String>;
    fn set_clipboard_text(&mut self, text: String) -> Result<()>;
    /// Passes on what belongs in a terminal or a log.
    fn print(&mut self, news: News) -> Result<()>;

    /// A time as the user's calendar has it. Without one, the menu says how long ago it was.
    fn date(_time: SystemTime) -> Option<String> {
        None
    }

    /// Starts to download Amstrad's ROMs, and does not wait. Dropping the result stops it.
    fn download_roms(&mut self, _server: &str) -> Result<Receiver<Download>> {
        bail!("nothing can be downloaded here")
    }
}
