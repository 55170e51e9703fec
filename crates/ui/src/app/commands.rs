//! Carrying out the menu's commands: files, media, the machine and its states.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use ayocpc_session::storage::folder_of;
use ayocpc_session::{Device, Setup, Start, roms};

use super::App;
use crate::folders;
use crate::keyboard::{Action, Keys};
use crate::loading::Loading;
use crate::menu::{Command, Facts, MediaChange, Page};
use crate::platform::Platform;
use crate::settings::{self, Setting};

impl<P: Platform> App<P> {
    /// Makes ready for the first frame.
    pub(super) fn begin(&mut self, files: &[PathBuf]) {
        files.iter().rev().for_each(|path| self.remember_file(path));
        for setting in [
            Setting::FullScreen,
            Setting::Joystick,
            Setting::KeysByPosition,
        ] {
            if let Err(error) = self.apply(setting) {
                self.report(&error);
            }
        }
        self.adopt_machine();
        self.offer_programs();
    }

    /// A failure shows in the window, and leaves the menu open for another try.
    pub fn obey(&mut self, command: Command) {
        let stays = match &command {
            Command::Show(_) | Command::Refresh | Command::Adjust(..) => true,
            Command::Media(_, MediaChange::Eject) => true,
            Command::Act(Action::Paste) => self.menu.is_browsing(),
            Command::Act(action) => action.suits_the_menu(),
            _ => false,
        };
        let starts = matches!(command, Command::OpenFile(_) | Command::Restart(..));
        match self.try_command(command) {
            Ok(()) if stays => {}
            Ok(()) => {
                self.menu.close();
                if starts {
                    self.offer_programs();
                }
            }
            Err(error) => self.report(&error),
        }
        if !P::HAS_OWN_CONTROLS {
            self.refresh_menu();
        }
    }

    fn try_command(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Refresh | Command::Close => {}
            Command::Show(page) => self.show_page(page),
            Command::Act(Action::Paste) if self.menu.is_browsing() => {
                let path = self.clipboard_text()?;
                self.menu.add_to_search(&path);
            }
            Command::Act(action) => self.try_action(action)?,
            Command::Adjust(setting, direction) => self.adjust(setting, direction)?,
            Command::Restart(setting, word) => {
                let mut setup = self.setup.clone();
                settings::choose(&mut setup.machine, setting, word);
                self.restart(setup)?;
            }
            Command::OpenFile(path) => {
                self.open(vec![path.clone()])?;
                self.remember_file(&path);
            }
            Command::Ayo => self.open(Vec::new())?,
            Command::Run(name) => {
                (self.session.cpc.driver).queue_text(&format!("RUN\"{name}\n"))?
            }
            Command::SaveSlot(slot) => self.save_slot(slot)?,
            Command::LoadSlot(slot) => self.load_slot(slot)?,
            Command::WindTape(position) => self.session.cpc.wind_tape(position),
            Command::Media(device, change) => self.change_media(device, change)?,
        }
        Ok(())
    }

    fn change_media(&mut self, device: Device, change: MediaChange) -> Result<()> {
        // Two blank discs look alike to the past, but they are different files.
        self.rewind.clear();
        let cpc = &mut self.session.cpc;
        let (media, machine) = (&mut cpc.media, cpc.driver.machine_mut());
        match change {
            MediaChange::InsertFile(path) => {
                media.insert_file(&path, device, machine)?;
                self.remember_file(&path);
            }
            MediaChange::Insert(index) => media.insert(device, index, machine)?,
            MediaChange::InsertBlank => media.insert_blank(device, machine)?,
            MediaChange::Eject => media.eject(device, machine)?,
            MediaChange::Flip => media.flip_disc(device, machine)?,
        }
        self.retitle();
        Ok(())
    }

    fn remember_file(&self, path: &Path) {
        folders::remember_file(&*self.session.cpc.storage, path);
    }

    /// Starts the machine afresh with these files, or with Ayo if there are none.
    pub fn open(&mut self, files: Vec<PathBuf>) -> Result<()> {
        let mut setup = self.setup.clone();
        (setup.files, setup.start) = (Some(files), Start::Program);
        self.restart(setup)
    }

    /// Starts the files that were dropped on the window, if there are any.
    pub fn handle_dropped(&mut self, mut files: Vec<PathBuf>) {
        // A desktop gives them in the order in which they were selected, but disc 1 goes first.
        files.sort();
        let Some(first) = files.first().cloned() else {
            return;
        };
        match self.open(files) {
            Ok(()) => {
                self.remember_file(&first);
                self.menu.close();
                self.offer_programs();
            }
            Err(error) => self.report(&error),
        }
    }

    fn restart(&mut self, mut setup: Setup) -> Result<()> {
        self.power_on(&setup)?;
        setup.files = None;
        (self.setup, self.paused) = (setup, false);
        Ok(())
    }

    /// A start can fail after the new machine has taken the old one's place.
    fn power_on(&mut self, setup: &Setup) -> Result<()> {
        let before = self.session.machine().now();
        let started = self.session.power_on(setup);
        if started.is_ok() || self.session.machine().now() != before {
            self.adopt_machine();
        }
        started
    }

    pub(super) fn slot_file(&self, slot: u8) -> PathBuf {
        folders::slot_file(&*self.session.cpc.storage, slot)
    }

    pub(super) fn save_slot(&mut self, slot: u8) -> Result<()> {
        let path = self.slot_file(slot);
        // If this fails, so does the save, which says why.
        let _ = self.session.cpc.storage.make_folder(folder_of(&path));
        self.session.cpc.save_state(&path)?;
        self.slot = slot;
        self.notices.confirm(format!("Saved in slot {slot}"));
        Ok(())
    }

    pub(super) fn load_slot(&mut self, slot: u8) -> Result<()> {
        let mut setup = Setup::default();
        let path = setup.state.insert(self.slot_file(slot));
        ensure!(
            self.session.cpc.storage.exists(path),
            "Slot {slot} is empty"
        );
        self.power_on(&setup)?;
        (self.slot, self.stepping) = (slot, self.paused);
        self.notices.confirm(format!("Loaded slot {slot}"));
        Ok(())
    }

    /// Forgets what was known of the machine before this one.
    fn adopt_machine(&mut self) {
        self.rewind.clear();
        self.keys_down = Keys::default();
        self.loading = Loading::default();
        self.paints = None;
        self.apply_monitor();
        self.retitle();
    }

    fn retitle(&mut self) {
        let (config, media) = (self.session.machine().config(), &self.session.cpc.media);
        let name = media
            .name_in(Device::DriveA)
            .or(media.name_in(Device::Deck));
        let name = name.map(|name| format!("{name} - ")).unwrap_or_default();
        let firmware = roms::describe(&config.roms);
        let title = format!("{name}CPC {}, {firmware} - ayocpc", config.model);
        self.platform
            .set_title(&title.replace(char::is_control, " "));
    }

    /// Where autorun could not tell what to start, the user can, unless steps are to do so.
    fn offer_programs(&mut self) {
        let names = self.session.cpc.media.catalogue().unwrap_or_default();
        if !names.is_empty() && !self.has_steps {
            self.show_page(Page::Programs);
            self.refresh_menu();
        }
    }

    fn refresh_menu(&mut self) {
        self.menu.refresh(&Facts {
            machine: self.session.machine(),
            cpc: &self.session.cpc,
            settings: &self.settings,
            settings_path: &self.settings_file.path,
            slot: self.slot,
            paused: self.paused,
            knows_key_positions: P::KNOWS_KEY_POSITIONS,
        });
    }
}
