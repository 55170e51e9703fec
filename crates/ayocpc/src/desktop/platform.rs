//! The window, the speaker, the clipboard and the network, as the app uses them.

use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result, bail};
use arboard::Clipboard;
use ayocpc_roms::AmstradRom;
use ayocpc_session::News;
use ayocpc_ui::{Canvas, Download, Platform, System};

use super::sound::Speaker;
use super::window::Window;
use crate::roms::fetch::{Report, fetch};
use crate::terminal;

pub struct Desktop {
    pub window: Window,
    pub speaker: Speaker,
    /// The zero of the app's clock.
    pub epoch: Instant,
    /// On X11 what was copied lasts only as long as its owner, so that is kept.
    pub clipboard: Option<Clipboard>,
}

impl Desktop {
    fn clipboard(&mut self) -> Result<&mut Clipboard> {
        let opened = self.clipboard.take().map_or_else(Clipboard::new, Ok);
        Ok((self.clipboard).insert(opened.context("cannot reach the clipboard")?))
    }
}

impl Platform for Desktop {
    const KNOWS_KEY_POSITIONS: bool = Window::KNOWS_KEY_POSITIONS;
    const CAN_DOWNLOAD: bool = true;

    fn system(&self) -> System {
        match std::env::consts::OS {
            "macos" => System::MacOs,
            "windows" => System::Windows,
            _ => System::Linux,
        }
    }

    fn window_size(&self) -> (usize, usize) {
        self.window.size()
    }

    fn show(&mut self, canvas: &Canvas, changed: bool) -> Result<()> {
        self.window.show(canvas, changed)
    }

    fn set_title(&mut self, title: &str) {
        self.window.set_title(title);
    }

    fn show_pointer(&mut self, shown: bool) {
        self.window.show_pointer(shown);
    }

    fn set_full_screen(&mut self, wanted: bool) -> Result<()> {
        self.window.set_full_screen(wanted)
    }

    fn set_sound_delay(&mut self, delay: Duration) {
        self.speaker = Speaker::open(delay);
    }

    fn sample_rate(&self) -> Option<f64> {
        self.speaker.rate()
    }

    fn play(&mut self, samples: &[[i16; 2]], volume: u8, due: Duration) {
        let lateness = self.epoch.elapsed().saturating_sub(due);
        self.speaker.play(samples, volume, lateness);
    }

    fn rest(&mut self) {
        self.speaker.rest();
    }

    fn clipboard_text(&mut self) -> Result<String> {
        match self.clipboard()?.get_text() {
            Err(arboard::Error::ContentNotAvailable) => bail!("The clipboard has no text"),
            text => text.context("cannot paste"),
        }
    }

    fn set_clipboard_text(&mut self, text: String) -> Result<()> {
        self.clipboard()?.set_text(text).context("cannot copy")
    }

    fn print(&mut self, news: News) -> Result<()> {
        terminal::pass_on(news)
    }

    fn date(time: SystemTime) -> Option<String> {
        let seconds = time.duration_since(SystemTime::UNIX_EPOCH).ok()?.as_secs();
        let time = chrono::DateTime::from_timestamp(seconds.try_into().ok()?, 0)?;
        let local = time.with_timezone(&chrono::Local);
        Some(local.format("%Y-%m-%d %H:%M").to_string())
    }

    fn download_roms(&mut self, server: &str) -> Result<Receiver<Download>> {
        let (sender, receiver) = mpsc::channel();
        let (server, wanted, mut bytes) = (server.to_owned(), AmstradRom::all().count(), 0);
        std::thread::spawn(move || {
            let outcome = fetch(&server, &mut |report| {
                if let Report::Progress { found, more_bytes } = report {
                    bytes += more_bytes;
                    let sent = sender.send(Download::Progress {
                        found,
                        wanted,
                        bytes,
                    });
                    sent.ok().context("it was stopped")?;
                }
                Ok(())
            });
            // Nobody may be listening any more.
            let _ = sender.send(Download::Ended(outcome));
        });
        Ok(receiver)
    }
}
