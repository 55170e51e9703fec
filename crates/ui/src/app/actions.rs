//! Carrying out shortcuts.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use ayocpc_cpc::video::Tube;
use ayocpc_session::Recordings;
use ayocpc_session::games::Slot;

use super::App;
use crate::folders::{self, SLOTS};
use crate::keyboard::Action;
use crate::menu::{Command, MediaChange, Page, Purpose};
use crate::platform::Platform;
use crate::screen_keyboard::ScreenKeyboard;
use crate::settings::{Setting, Value};

/// Several times what a CPC's memory can hold.
const LONGEST_PASTE: usize = 256 * 1024;

impl<P: Platform> App<P> {
    pub(super) fn act(&mut self, action: Action) {
        self.obey(Command::Act(action));
    }

    pub(super) fn try_action(&mut self, action: Action) -> Result<()> {
        match action {
            Action::Menu if self.menu.is_open() => self.menu.close(),
            Action::Menu => self.show_page(Page::Main),
            Action::Open => self.show_page(Page::Browser(Purpose::Start, None)),
            Action::Pause => self.paused ^= true,
            Action::FrameStep => self.stepping = std::mem::replace(&mut self.paused, true),
            // These act for as long as they are held.
            Action::Rewind | Action::FullSpeed => {}
            Action::Reset => {
                self.session.cpc.driver.cancel_typing();
                self.session.machine_mut().reset();
                self.paused = false;
            }
            Action::SaveState => self.save_slot(self.slot)?,
            Action::LoadState => self.load_slot(self.slot)?,
            Action::UndoSave => self.undo_save()?,
            Action::NextSide => {
                self.change_media(self.session.cpc.media.main_device(), MediaChange::Flip)?;
            }
            Action::AmstradRoms => _ = self.restart_with_roms()?,
            Action::NextSlot => self.choose_slot(self.slot % SLOTS.end() + 1),
            Action::PreviousSlot => {
                self.choose_slot((self.slot + SLOTS.end() - 2) % SLOTS.end() + 1)
            }
            Action::Paste => self.paste()?,
            Action::CopyText => {
                let text = self.session.cpc.driver.screen_text().trim_end().to_owned() + "\n";
                self.platform.set_clipboard_text(text)?;
                self.notices.confirm("Copied the screen's text");
            }
            Action::ScreenKeyboard if P::HAS_OWN_CONTROLS => {}
            Action::ScreenKeyboard => match self.screen_keyboard.take() {
                Some(mut closed) => closed.release_all(&mut self.keyboard),
                None => self.screen_keyboard = Some(ScreenKeyboard::new()),
            },
            Action::MoveKeyboard => {
                (self.screen_keyboard.iter_mut()).for_each(ScreenKeyboard::move_aside)
            }
            Action::Joystick => self.adjust(Setting::Joystick, 1)?,
            Action::FullScreen => self.adjust(Setting::FullScreen, 1)?,
            Action::Louder => self.adjust(Setting::Volume, 1)?,
            Action::Quieter => self.adjust(Setting::Volume, -1)?,
            Action::Mute => self.adjust(Setting::Mute, 1)?,
            Action::Screenshot => {
                let path = self.new_capture("png")?;
                self.session.cpc.save_picture(&path)?;
                self.notices.tell(format!("Saved {}", path.display()));
            }
            Action::SaveSnapshot => {
                let path = self.new_capture("sna")?;
                self.session.cpc.save_snapshot(&path)?;
                self.notices.tell(format!("Saved {}", path.display()));
            }
            Action::RecordSound => self.toggle_wav()?,
            Action::RecordAnimation => self.toggle_animation()?,
            Action::Quit => self.session.steps.exit_requested = true,
        }
        Ok(())
    }

    /// Changes a setting by one step, now and for later runs.
    pub(super) fn adjust(&mut self, setting: Setting, direction: i64) -> Result<()> {
        if setting == Setting::Joystick {
            return self.toggle_joystick();
        }
        let value = setting.step(self.settings.get(setting), direction);
        self.settings.set(setting, value.clone());
        self.apply(setting)?;
        if !self.menu.is_open() && setting != Setting::FullScreen {
            self.notices
                .confirm(format!("{}: {value}", setting.label()));
        }
        self.settings_file.store(setting, &value)
    }

    /// Passes a setting on to the part that it concerns. The others are read at each frame.
    pub(super) fn apply(&mut self, setting: Setting) -> Result<()> {
        match setting {
            Setting::FullScreen => self
                .platform
                .set_full_screen(self.settings.is_on(setting))?,
            Setting::Joystick => self.keyboard.set_joystick(self.settings.is_on(setting)),
            Setting::KeysByPosition => {
                self.keyboard.by_position = P::KNOWS_KEY_POSITIONS && self.settings.is_on(setting);
            }
            Setting::Latency => self.platform.set_sound_delay(self.settings.sound_delay()),
            Setting::Monitor => {
                self.apply_monitor();
                // Behind the menu the machine stands still, and only a frame can show the change.
                self.stepping = true;
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn apply_monitor(&mut self) {
        let green = self.settings.text(Setting::Monitor) == "green";
        let tube = if green { Tube::Green } else { Tube::Colour };
        self.session.machine_mut().picture_mut().set_tube(tube);
    }

    pub(super) fn show_page(&mut self, page: Page) {
        if P::HAS_OWN_CONTROLS {
            return;
        }
        if let Some(screen_keyboard) = &mut self.screen_keyboard {
            screen_keyboard.release_all(&mut self.keyboard);
        }
        if page == Page::Main && self.settings.is_on(Setting::MenuHint) {
            self.settings.set(Setting::MenuHint, Value::Switch(false));
            // At worst the hint shows again.
            let _ = self
                .settings_file
                .store(Setting::MenuHint, &Value::Switch(false));
        }
        // The menu's first row carries the offer on.
        self.notices.offer = None;
        self.menu.show(match page {
            Page::Browser(purpose, None) => Page::Browser(
                purpose,
                Some(folders::usual_folder(&*self.session.cpc.storage)),
            ),
            page => page,
        });
    }

    fn choose_slot(&mut self, slot: u8) {
        self.slot = slot;
        let is_used = self.game().newest(Slot::Numbered(slot)).is_some();
        let contents = if is_used { "in use" } else { "empty" };
        self.notices.confirm(format!("Slot {slot}: {contents}"));
    }

    pub(super) fn clipboard_text(&mut self) -> Result<String> {
        let text = self.platform.clipboard_text()?;
        let (fits, limit) = (text.len() <= LONGEST_PASTE, LONGEST_PASTE / 1024);
        ensure!(fits, "Nothing pasted: the limit is {limit}K");
        Ok(text)
    }

    fn paste(&mut self) -> Result<()> {
        let invisible = ['\u{feff}', '\u{200b}', '\u{ad}'];
        // The CPC's editor takes no tabs.
        let text = self
            .clipboard_text()?
            .replace(invisible, "")
            .replace('\t', " ");
        for (line, number) in text.lines().zip(1..) {
            if let Some(character) = line.chars().find(|&character| {
                self.session
                    .cpc
                    .driver
                    .layout()
                    .keys_for(character)
                    .is_none()
            }) {
                let code = u32::from(character);
                bail!(
                    "Nothing pasted: no CPC key types {character:?} (U+{code:04X}), in line {number}"
                );
            }
        }
        self.session.cpc.driver.queue_text(&text)?;
        (self.pasting, self.paused) = (true, false);
        Ok(())
    }

    fn new_capture(&self, extension: &str) -> Result<PathBuf> {
        let storage = &*self.session.cpc.storage;
        let folder = folders::capture_folder(storage, self.settings.text(Setting::CaptureFolder));
        folders::new_capture(storage, &folder, extension)
    }

    fn toggle_wav(&mut self) -> Result<()> {
        ensure!(!self.has_own_wav, "--wav is already recording the sound");
        let Some(path) = self.session.cpc.recorders.wav.path().map(PathBuf::from) else {
            let mut wanted = Recordings::default();
            wanted.wav.replace(self.new_capture("wav")?);
            return self.session.cpc.start_recording(&wanted);
        };
        self.session.cpc.recorders.finish_wav()?;
        self.notices.tell(format!("Saved {}", path.display()));
        Ok(())
    }

    fn toggle_animation(&mut self) -> Result<()> {
        let Some(path) = self.session.cpc.recorders.gif.path().map(PathBuf::from) else {
            let mut wanted = Recordings::default();
            wanted.gif.replace(self.new_capture("gif")?);
            return self.session.cpc.start_recording(&wanted);
        };
        let cpc = &mut self.session.cpc;
        cpc.recorders.finish_gif(&mut cpc.driver)?;
        self.notices.tell(format!("Saved {}", path.display()));
        Ok(())
    }
}
