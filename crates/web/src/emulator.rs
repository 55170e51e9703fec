//! The app, in terms that a script can pass: strings, numbers and arrays.

use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result};
use ayocpc_basic::{Listing, PROGRAM_START};
use ayocpc_cpc::Key;
use ayocpc_driver::autorun::dialect;
use ayocpc_driver::micros;
use ayocpc_session::steps::Script;
use ayocpc_session::{Device, Session, Setup, Writes};
use ayocpc_ui::gamepads::{Control, Event};
use ayocpc_ui::settings::{Setting, SettingsFile, Value};
use ayocpc_ui::{Action, App, Command, Input, MediaChange, System};
use wasm_bindgen::prelude::*;

use crate::files::Files;
use crate::keys::HostKeys;
use crate::mistakes::{self, Mark};
use crate::opening::{self, Batch};
use crate::platform::Page;
use crate::status::{Holder, Message, Status};
use crate::wording;

/// How far `skip_to` runs before it gives up, in emulated seconds.
const LONGEST_SKIP: f64 = 30.0;
/// The controls of a gamepad, in the order in which the page gives their positions.
const PAD_CONTROLS: [Control; 16] = {
    use Control::*;
    [
        StickX,
        StickY,
        Fire,
        SecondFire,
        West,
        North,
        LeftShoulder,
        RightShoulder,
        LeftTrigger,
        RightTrigger,
        Select,
        Start,
        Up,
        Down,
        Left,
        Right,
    ]
};

#[wasm_bindgen]
pub struct Emulator {
    app: App<Page>,
    files: Files,
    host_keys: HostKeys,
    /// The emulated time and the picture's count of paints when the picture was last taken.
    shown: Option<(u64, u64)>,
}

#[wasm_bindgen]
impl Emulator {
    /// Open something next. `system` is `navigator.platform`.
    #[wasm_bindgen(constructor)]
    pub fn new(files: &Files, system: &str) -> Self {
        let storage = Rc::new(files.clone());
        let writes = Writes {
            discarded: false,
            copied: true,
        };
        let mut session = Session::new(storage.clone(), writes, Script::default());
        session.cpc.driver.set_picture_wanted(true);
        let path = "settings.toml".into();
        let settings_file = SettingsFile { path, storage };
        let (mut settings, mistakes) = settings_file.load();
        // The defaults that a first run writes are not worth storing.
        files.take_written();
        settings.set(Setting::MenuHint, Value::Switch(false));
        let page = Page::new(match system.get(..3) {
            Some("Mac" | "iPa" | "iPh") => System::MacOs,
            Some("Win") => System::Windows,
            _ => System::Linux,
        });
        let mut app = App::new(page, session, Setup::default(), settings, settings_file);
        (mistakes.into_iter()).for_each(|mistake| app.notices.error(mistake));
        Self {
            app,
            files: files.clone(),
            host_keys: HostKeys::default(),
            shown: None,
        }
    }

    /// Does what is due at `now`, and returns when to call again. Both are in milliseconds.
    pub fn tick(&mut self, now: f64, sample_rate: Option<f64>) -> f64 {
        self.app.platform.sample_rate = sample_rate;
        let due = self.app.tick(Duration::from_secs_f64(now / 1000.0));
        let due = self.or_report(due).flatten();
        due.map_or(now, |due| due.as_secs_f64() * 1000.0)
    }

    /// Runs unseen and unheard until this text is on the screen.
    #[wasm_bindgen(js_name = skipTo)]
    pub fn skip_to(&mut self, text: &str) {
        let session = &mut self.app.session;
        let end = session.machine().now() + micros(LONGEST_SKIP);
        session.cpc.driver.set_speaker_rate(None);
        while session.machine().now() < end
            && !session.cpc.driver.screen_contains(text)
            && session.cpc.run_frame().is_ok()
        {}
    }

    /// Whether the picture has changed since `take_picture`.
    #[wasm_bindgen(js_name = hasNewPicture)]
    pub fn has_new_picture(&self) -> bool {
        let machine = self.app.session.machine();
        // The count starts again when the machine goes back in time.
        let is_same =
            |(then, paints)| then <= machine.now() && paints == machine.picture().paints();
        !self.shown.is_some_and(is_same)
    }

    /// The whole picture, as a canvas has it: red, green, blue and alpha in turn.
    #[wasm_bindgen(js_name = takePicture)]
    pub fn take_picture(&mut self) -> Vec<u32> {
        let machine = self.app.session.machine();
        self.shown = Some((machine.now(), machine.picture().paints()));
        let opaque = |pixel: &u32| (pixel << 8 | 0xFF).swap_bytes();
        machine.pixels().iter().map(opaque).collect()
    }

    #[wasm_bindgen(js_name = takeSamples)]
    pub fn take_samples(&mut self) -> Vec<f32> {
        std::mem::take(&mut self.app.platform.samples)
    }

    #[wasm_bindgen(js_name = takeMessages)]
    pub fn take_messages(&mut self) -> Vec<Message> {
        let messages = self.app.notices.take().map(|(text, is_error)| Message {
            text: wording::for_a_page(&text),
            is_error,
        });
        messages.collect()
    }

    /// Text that the user has asked to have on the clipboard.
    #[wasm_bindgen(js_name = takeCopied)]
    pub fn take_copied(&mut self) -> Option<String> {
        self.app.platform.copied.take()
    }

    /// Why the program needs Amstrad's ROMs, once it has turned out to.
    #[wasm_bindgen(js_name = takeNeedForRoms)]
    pub fn take_need_for_roms(&mut self) -> Option<String> {
        self.app.platform.need_for_roms.take()
    }

    pub fn status(&self) -> Status {
        Status::of(&self.app)
    }

    #[wasm_bindgen(js_name = screenText)]
    pub fn screen_text(&mut self) -> String {
        self.app.session.cpc.driver.screen_text()
    }

    /// Sends what has been saved on discs and tapes to their files, without waiting for the motor.
    pub fn flush(&mut self) {
        let cpc = &mut self.app.session.cpc;
        let flushed = cpc.media.flush(cpc.driver.machine_mut());
        self.or_report(flushed);
    }
}

/// Keys and gamepads.
#[wasm_bindgen]
impl Emulator {
    /// Takes a `KeyboardEvent`'s `code`, and its `key` if that is a character.
    #[wasm_bindgen(js_name = keyDown)]
    pub fn key_down(&mut self, code: &str, character: Option<char>) {
        let host = self.host_keys.named(code);
        self.app.handle(Input::KeyDown(host, character));
    }

    #[wasm_bindgen(js_name = keyUp)]
    pub fn key_up(&mut self, code: &str) {
        self.app.handle(Input::KeyUp(self.host_keys.named(code)));
    }

    #[wasm_bindgen(js_name = releaseKeys)]
    pub fn release_keys(&mut self) {
        self.app.handle(Input::FocusLost);
    }

    /// Holds down or lets go one of the CPC's keys or joystick switches, if there is such a one.
    #[wasm_bindgen(js_name = setKey)]
    pub fn set_key(&mut self, name: &str, down: bool) {
        let key = Key::from_name(name).with_context(|| format!("The CPC has no key {name:?}"));
        if let Some(key) = self.or_report(key) {
            self.app.set_key(key, down);
        }
    }

    pub fn paste(&mut self, text: String) {
        self.app.platform.pasted = Some(text);
        self.app.obey(Command::Act(Action::Paste));
    }

    /// With no name, the gamepad has been unplugged.
    #[wasm_bindgen(js_name = plugGamepad)]
    pub fn plug_gamepad(&mut self, id: usize, name: Option<String>) {
        (self.app).handle_gamepad(id, name.map_or(Event::Unplugged, Event::Plugged));
    }

    /// The stick's x and y, and then the buttons of the standard layout, less the sticks' own two.
    #[wasm_bindgen(js_name = moveGamepad)]
    pub fn move_gamepad(&mut self, id: usize, positions: &[f32]) {
        for (control, &position) in PAD_CONTROLS.into_iter().zip(positions) {
            self.app.handle_gamepad(id, Event::Moved(control, position));
        }
    }
}

/// Files and listings. Those that start something return whether they could.
#[wasm_bindgen]
impl Emulator {
    /// Starts the files, or with none Ayo.
    pub fn open(&mut self, batch: Batch) -> bool {
        let paths = self.take_in(batch);
        self.start(paths)
    }

    /// Starts a file that is already among the `Files`.
    #[wasm_bindgen(js_name = openPath)]
    pub fn open_path(&mut self, path: &str) -> bool {
        self.start(vec![path.into()])
    }

    /// Puts the first of the files in a drive or the deck, without a reset.
    #[wasm_bindgen(js_name = insertFile)]
    pub fn insert_file(&mut self, device: usize, batch: Batch) {
        if let Some(path) = self.take_in(batch).into_iter().next() {
            self.change(device, MediaChange::InsertFile(path));
        }
    }

    /// Takes any of Amstrad's ROMs out of the batch for later starts, and says if there were any.
    #[wasm_bindgen(js_name = installRoms)]
    pub fn install_roms(&mut self, batch: &mut Batch) -> bool {
        let installed = batch.install_roms(&self.files);
        self.or_report(installed) == Some(true)
    }

    #[wasm_bindgen(js_name = runListing)]
    pub fn run_listing(&mut self, text: &str) -> bool {
        self.start(opening::with_own_disc(&self.files, text))
    }

    #[wasm_bindgen(js_name = checkListing)]
    pub fn check_listing(&self, text: &str) -> Vec<Mark> {
        mistakes::in_listing(text, dialect(self.app.session.machine()))
    }

    /// The row of this listing at which BASIC has stopped with an error, if it has.
    #[wasm_bindgen(js_name = stoppedAt)]
    pub fn stopped_at(&mut self, text: &str) -> Option<Mark> {
        mistakes::on_screen(&self.screen_text(), text)
    }

    /// The BASIC program that is in memory, if there is one.
    pub fn listing(&self) -> Option<String> {
        let machine = self.app.session.machine();
        let memory = &machine.ram()[usize::from(PROGRAM_START)..0x10000];
        let listing = Listing::from_tokens(memory, dialect(machine)).ok()?;
        Some(listing.to_string()).filter(|text| !text.is_empty())
    }
}

/// What the window's menu does. A device is 0 for drive A, 1 for drive B or 2 for the tape deck.
#[wasm_bindgen]
impl Emulator {
    /// Does a shortcut, by its name in the settings.
    pub fn act(&mut self, name: &str) {
        if let Some(&action) = Action::ALL.iter().find(|action| action.name() == name) {
            self.obey(Command::Act(action));
        }
    }

    /// A setting's value in words, such as "on".
    pub fn setting(&self, name: &str) -> String {
        let value = setting(name).map(|setting| self.app.settings().get(setting));
        value.map(Value::to_string).unwrap_or_default()
    }

    /// Changes a setting by some steps, now and for later visits.
    pub fn adjust(&mut self, name: &str, steps: i32) {
        if let Some(setting) = setting(name) {
            self.obey(Command::Adjust(setting, steps.into()));
        }
    }

    /// The words that `choose` takes for the model, the CRTC or the firmware.
    pub fn choices(name: &str) -> Vec<String> {
        let words = setting(name).map_or(&[][..], Setting::choices);
        words.iter().map(|&word| word.into()).collect()
    }

    /// Starts afresh with the same files and another model, CRTC or firmware.
    pub fn choose(&mut self, name: &str, word: &str) {
        let restart = setting(name).and_then(|setting| {
            let word = setting.choices().iter().find(|&&known| known == word)?;
            Some(Command::Restart(setting, word))
        });
        let restart = restart.with_context(|| format!("There is no {name} called {word:?}"));
        if let Some(command) = self.or_report(restart) {
            self.obey(command);
        }
    }

    /// Types the command that runs this file of the disc.
    pub fn run(&mut self, name: String) {
        self.obey(Command::Run(name));
    }

    /// The file in each of this game's state slots, from slot 1 on. An empty slot has "".
    #[wasm_bindgen(js_name = slotPaths)]
    pub fn slot_paths(&mut self) -> Vec<String> {
        let paths = self.app.slot_files().into_iter();
        (paths.map(|path| path.unwrap_or_default().to_string_lossy().into())).collect()
    }

    #[wasm_bindgen(js_name = saveSlot)]
    pub fn save_slot(&mut self, slot: u8) {
        self.obey(Command::SaveSlot(slot));
    }

    #[wasm_bindgen(js_name = loadSlot)]
    pub fn load_slot(&mut self, slot: u8) {
        self.obey(Command::LoadSlot(slot));
    }

    pub fn holder(&self, device: usize) -> Holder {
        let (media, device) = (&self.app.session.cpc.media, Device::ALL[device]);
        Holder {
            names: media.names(device).into_iter().map(Into::into).collect(),
            inserted: media.index_in(device),
        }
    }

    /// Puts in one of the holder's names, or with none empties it.
    pub fn insert(&mut self, device: usize, index: Option<usize>) {
        self.change(
            device,
            index.map_or(MediaChange::Eject, MediaChange::Insert),
        );
    }

    #[wasm_bindgen(js_name = insertBlank)]
    pub fn insert_blank(&mut self, device: usize) {
        self.change(device, MediaChange::InsertBlank);
    }

    pub fn flip(&mut self, device: usize) {
        self.change(device, MediaChange::Flip);
    }

    #[wasm_bindgen(js_name = rewindTape)]
    pub fn rewind_tape(&mut self) {
        self.obey(Command::WindTape(0));
    }
}

impl Emulator {
    fn obey(&mut self, command: Command) {
        self.app.obey(command);
        self.shown = None;
    }

    fn change(&mut self, device: usize, change: MediaChange) {
        self.obey(Command::Media(Device::ALL[device], change));
    }

    fn start(&mut self, paths: Vec<PathBuf>) -> bool {
        self.shown = None;
        let started = self.app.open(paths);
        self.or_report(started).is_some()
    }

    fn take_in(&mut self, batch: Batch) -> Vec<PathBuf> {
        let taken = batch.put_among(&self.files);
        for (path, _) in taken.iter().filter(|(_, has_saves)| *has_saves) {
            let notice = format!("{}: using your saves from this browser", path.display());
            self.app.notices.tell(notice);
        }
        taken.into_iter().map(|(path, _)| path).collect()
    }

    fn or_report<T>(&mut self, outcome: Result<T>) -> Option<T> {
        let report = |error| self.app.notices.error(format!("{error:#}"));
        outcome.map_err(report).ok()
    }
}

fn setting(name: &str) -> Option<Setting> {
    (Setting::ALL.iter().copied()).find(|setting| setting.name() == name)
}
