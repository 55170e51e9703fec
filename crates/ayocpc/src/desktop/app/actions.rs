//! Carrying out shortcuts.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use ayocpc_cpc::video::Tube;

use super::App;
use crate::desktop::folders::{self, SLOTS};
use crate::desktop::keyboard::Action;
use crate::desktop::menu::{Command, Page, Purpose};
use crate::desktop::screen_keyboard::ScreenKeyboard;
use crate::desktop::settings::{Setting, Value};
use crate::desktop::sound::Speaker;
use crate::extras::Animation;
use crate::host;
use crate::recorders::Wav;

/// Several times what a CPC's memory can hold.
const LONGEST_PASTE: usize = 256 * 1024;

impl App {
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
                self.session.driver.cancel_typing();
                self.session.driver.machine_mut().reset();
                self.paused = false;
            }
            Action::SaveState => self.save_slot(self.slot)?,
            Action::LoadState => self.load_slot(self.slot)?,
            Action::NextSlot => self.choose_slot(self.slot % SLOTS.end() + 1),
            Action::PreviousSlot => {
                self.choose_slot((self.slot + SLOTS.end() - 2) % SLOTS.end() + 1)
            }
            Action::Paste => self.paste()?,
            Action::CopyText => {
                let text = self.session.driver.screen_text().trim_end().to_owned() + "\n";
                self.clipboard()?.set_text(text).context("cannot copy")?;
                self.notices.confirm("Copied the screen's text");
            }
            Action::ScreenKeyboard => match self.screen_keyboard.take() {
                Some(mut closed) => closed.release_all(&mut self.keyboard),
                None => self.screen_keyboard = Some(ScreenKeyboard::new()),
            },
            Action::Joystick => self.adjust(Setting::Joystick, 1)?,
            Action::FullScreen => self.adjust(Setting::FullScreen, 1)?,
            Action::Louder => self.adjust(Setting::Volume, 1)?,
            Action::Quieter => self.adjust(Setting::Volume, -1)?,
            Action::Mute => self.adjust(Setting::Mute, 1)?,
            Action::Screenshot => {
                let path = self.new_capture("png")?;
                host::write(
                    &path,
                    &ayocpc_driver::screenshot::png(self.session.driver.machine().pixels()),
                )?;
                self.notices.tell(format!("Saved {}", path.display()));
            }
            Action::RecordSound => self.toggle_wav()?,
            Action::RecordAnimation => self.toggle_animation()?,
            Action::Quit => self.session.exit_requested = true,
        }
        Ok(())
    }

    /// Changes a setting by one step, now and for later runs.
    pub(super) fn adjust(&mut self, setting: Setting, direction: i64) -> Result<()> {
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
            Setting::FullScreen => self.window.set_full_screen(self.settings.is_on(setting))?,
            Setting::Joystick => self.keyboard.set_joystick(self.settings.is_on(setting)),
            Setting::Latency => self.speaker = Speaker::open(super::latency(&self.settings)),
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
        let tube = if self.settings.text(Setting::Monitor) == "green" {
            Tube::Green
        } else {
            Tube::Colour
        };
        self.session
            .driver
            .machine_mut()
            .picture_mut()
            .set_tube(tube);
    }

    pub(super) fn show_page(&mut self, page: Page) {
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
        self.menu.show(page);
    }

    fn choose_slot(&mut self, slot: u8) {
        self.slot = slot;
        let contents = if folders::slot_file(slot).exists() {
            "in use"
        } else {
            "empty"
        };
        self.notices.confirm(format!("Slot {slot}: {contents}"));
    }

    /// On X11 what was copied lasts only as long as its owner, so that is kept.
    fn clipboard(&mut self) -> Result<&mut arboard::Clipboard> {
        let opened = self
            .clipboard
            .take()
            .map_or_else(arboard::Clipboard::new, Ok);
        Ok(self
            .clipboard
            .insert(opened.context("cannot reach the clipboard")?))
    }

    pub(super) fn clipboard_text(&mut self) -> Result<String> {
        let text = match self.clipboard()?.get_text() {
            Err(arboard::Error::ContentNotAvailable) => bail!("The clipboard has no text"),
            text => text.context("cannot paste")?,
        };
        ensure!(
            text.len() <= LONGEST_PASTE,
            "Nothing pasted: the limit is {}K",
            LONGEST_PASTE / 1024
        );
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
            if let Some(character) = line
                .chars()
                .find(|&character| ayocpc_driver::keys_for(character).is_none())
            {
                let code = u32::from(character);
                bail!(
                    "Nothing pasted: no CPC key types {character:?} (U+{code:04X}), in line {number}"
                );
            }
        }
        self.session.driver.queue_text(&text)?;
        (self.pasting, self.paused) = (true, false);
        Ok(())
    }

    fn new_capture(&self, extension: &str) -> Result<PathBuf> {
        folders::new_capture(
            &folders::capture_folder(self.settings.text(Setting::CaptureFolder)),
            extension,
        )
    }

    fn toggle_wav(&mut self) -> Result<()> {
        ensure!(
            self.launch.recorders.wav.is_none(),
            "--wav is already recording the sound"
        );
        if let Some((wav, path)) = self.wav.take() {
            self.session.driver.stop_sound();
            wav.finish()?;
            self.notices.tell(format!("Saved {}", path.display()));
        } else {
            let path = self.new_capture("wav")?;
            self.wav = Some((Wav::create(&path)?, path));
            self.session.driver.start_sound();
        }
        Ok(())
    }

    fn toggle_animation(&mut self) -> Result<()> {
        match &self.session.extras.animation {
            Some(animation) => {
                let saved = format!("Saved {}", animation.path().display());
                self.session.extras.finish(&mut self.session.driver)?;
                self.notices.tell(saved);
            }
            None => {
                self.session.extras.animation = Some(Animation::create(&self.new_capture("gif")?)?)
            }
        }
        Ok(())
    }
}
