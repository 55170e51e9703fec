//! Someone at the keyboard or the gamepad.

use std::fs;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use anyhow::Result;
use ayocpc_host::HostFiles;
use ayocpc_media::amsdos::{self, Name};
use ayocpc_media::{Disc, Format};
use ayocpc_session::steps::Script;
use ayocpc_session::{News, Session, Setup, Writes};

use crate::gamepads::{Control, Event};
use crate::settings::SettingsFile;
use crate::{App, Canvas, Download, HostKey, Input, Platform, System};

#[derive(Default)]
pub struct Stage {
    pub sound: Vec<[i16; 2]>,
    pub pixels: Vec<u32>,
    pub download: Option<Sender<Download>>,
}

impl Platform for Stage {
    const CAN_DOWNLOAD: bool = true;

    fn system(&self) -> System {
        System::Linux
    }
    fn window_size(&self) -> (usize, usize) {
        (96, 68)
    }
    fn show(&mut self, canvas: &Canvas, _changed: bool) -> Result<()> {
        self.pixels.clone_from(&canvas.pixels);
        Ok(())
    }
    fn set_title(&mut self, _title: &str) {}
    fn show_pointer(&mut self, _shown: bool) {}
    fn set_full_screen(&mut self, _wanted: bool) -> Result<()> {
        Ok(())
    }
    fn set_sound_delay(&mut self, _delay: Duration) {}
    fn sample_rate(&self) -> Option<f64> {
        None
    }
    fn play(&mut self, samples: &[[i16; 2]], _volume: u8, _due: Duration) {
        self.sound.extend(samples);
    }
    fn rest(&mut self) {}
    fn clipboard_text(&mut self) -> Result<String> {
        Ok(String::new())
    }
    fn set_clipboard_text(&mut self, _text: String) -> Result<()> {
        Ok(())
    }
    fn print(&mut self, _news: News) -> Result<()> {
        Ok(())
    }
    fn download_roms(&mut self, _server: &str) -> Result<Receiver<Download>> {
        let (sender, receiver) = mpsc::channel();
        self.download = Some(sender);
        Ok(receiver)
    }
}

/// A folder with the user's files, settings and data.
pub struct Home(tempfile::TempDir);

impl Home {
    pub fn new() -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        home.write("settings.toml", "firmware = 'builtin'\nmenu_hint = false\n");
        home
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    /// A disc with one BASIC program, and with so many kilobytes of data that are its own.
    pub fn disc(&self, name: &str, program: &str, kilobytes: usize) {
        let mut disc = Disc::blank(Format::Data);
        let text = program.replace('\n', "\r\n") + "\r\n\x1A";
        amsdos::write(&mut disc, &Name::nearest("disc.bas"), text.as_bytes()).unwrap();
        let mut random = fastrand::Rng::with_seed(name.bytes().map(u64::from).sum());
        let data: Vec<u8> = (0..kilobytes * 1024).map(|_| random.u8(..)).collect();
        amsdos::write(&mut disc, &Name::nearest("data.dat"), &data).unwrap();
        self.write(name, disc.to_dsk());
    }

    /// A game that shows its title, and then each key that is pressed.
    pub fn game(&self, name: &str, title: &str) {
        let echo =
            "20 a$=INKEY$:PRINT a$;:IF a$=\"w\" THEN SAVE\"score\":PRINT\"ritten\"\n30 GOTO 20";
        self.disc(name, &format!("10 MODE 1:PRINT\"{title}:\";\n{echo}"), 100);
    }

    /// The files that games keep, with this in their names.
    pub fn kept(&self, part: &str) -> Vec<PathBuf> {
        let folders = fs::read_dir(self.path("data/games")).into_iter().flatten();
        let files = folders.flat_map(|folder| fs::read_dir(folder.unwrap().path()).unwrap());
        let mut files: Vec<_> = files.map(|file| file.unwrap().path()).collect();
        files.retain(|file| file.file_name().unwrap().to_str().unwrap().contains(part));
        files.sort();
        files
    }

    pub fn start(&self, files: &[&str]) -> Player {
        self.start_with(files, |_| {})
    }

    pub fn start_with(&self, files: &[&str], flags: impl FnOnce(&mut Setup)) -> Player {
        let data = Some(self.path("data"));
        let writes = Writes {
            discarded: false,
            copied: true,
        };
        let mut session = Session::new(
            Rc::new(HostFiles { data, roms: None }),
            writes,
            Script::default(),
        );
        let file = SettingsFile {
            path: self.path("settings.toml"),
            storage: session.cpc.storage.clone(),
        };
        let (settings, mistakes) = file.load();
        assert_eq!(mistakes, [""; 0]);
        let mut setup = Setup {
            files: Some(files.iter().map(|name| self.path(name)).collect()),
            ..Setup::default()
        };
        flags(&mut setup);
        settings.fill_in(&mut setup.machine);
        session.cpc.knows_games = true;
        session.cpc.driver.set_picture_wanted(true);
        session.power_on(&setup).unwrap();
        let mut app = App::new(Stage::default(), session, setup, settings, file);
        app.handle_gamepad(0, Event::Plugged("Pad".into()));
        let now = Duration::ZERO;
        Player { app, now }
    }
}

pub struct Player {
    pub app: App<Stage>,
    now: Duration,
}

impl Player {
    pub fn wait(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.now = self.app.tick(self.now).unwrap().unwrap_or(self.now);
        }
    }

    pub fn screen(&mut self) -> String {
        self.app.session.cpc.driver.screen_text().trim().to_owned()
    }

    /// Waits until the screen has this on it, and autorun has let go of the keys.
    #[track_caller]
    pub fn sees(&mut self, text: &str) {
        for _ in 0..400 {
            if !self.app.session.cpc.driver.is_typing() && self.screen().contains(text) {
                return;
            }
            self.wait(5);
        }
        panic!("no {text:?} in:\n{}\n{:?}", self.screen(), self.rows());
    }

    /// The notices since the last call.
    pub fn told(&mut self) -> String {
        self.wait(1);
        self.app
            .notices
            .take()
            .map(|(text, _)| text + "\n")
            .collect()
    }

    #[track_caller]
    pub fn is_told(&mut self, text: &str) {
        let told = self.told();
        assert!(told.contains(text), "no {text:?} in:\n{told}");
    }

    pub fn press(&mut self, key: HostKey) {
        self.app.handle(Input::KeyDown(key, None));
        self.app.handle(Input::KeyUp(key));
    }

    pub fn write(&mut self, text: &str) {
        for character in text.chars() {
            let key = HostKey::Numbered(character as u16);
            self.app.handle(Input::KeyDown(key, Some(character)));
            self.app.handle(Input::KeyUp(key));
        }
    }

    pub fn enter(&mut self, text: &str) {
        self.write(text);
        self.press(HostKey::Enter);
    }

    pub fn alt(&mut self, letter: &str) {
        self.app.handle(Input::KeyDown(HostKey::LeftAlt, None));
        self.write(letter);
        self.app.handle(Input::KeyUp(HostKey::LeftAlt));
    }

    pub fn rewind(&mut self, ticks: u32) {
        self.app.handle(Input::KeyDown(HostKey::PageUp, None));
        self.wait(ticks);
        self.app.handle(Input::KeyUp(HostKey::PageUp));
    }

    pub fn rows(&self) -> Vec<String> {
        self.app.menu.rows().0
    }

    /// Opens the menu afresh, and searches for and chooses each row in turn.
    pub fn choose(&mut self, rows: &[&str]) {
        self.app.menu.close();
        self.press(HostKey::F12);
        rows.iter().for_each(|row| self.enter(row));
    }

    pub fn hold(&mut self, control: Control, ticks: u32) {
        self.app.handle_gamepad(0, Event::Moved(control, 1.0));
        self.wait(ticks);
        self.app.handle_gamepad(0, Event::Moved(control, 0.0));
    }

    pub fn tap(&mut self, control: Control) {
        self.hold(control, 0);
    }

    /// Goes down to each row in turn with the gamepad, and chooses it.
    #[track_caller]
    pub fn pick(&mut self, rows: &[&str]) {
        for wanted in rows {
            let is_there = |_| {
                let (rows, selected) = self.app.menu.rows();
                let is_there = rows[selected].starts_with(wanted);
                self.tap(if is_there {
                    Control::Fire
                } else {
                    Control::Down
                });
                is_there
            };
            assert!((0..100).any(is_there), "no {wanted:?} in {:?}", self.rows());
        }
    }

    pub fn quit(mut self) {
        self.app.finish().unwrap();
    }
}
