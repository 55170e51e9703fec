//! Carrying out the menu's commands: files, media, the machine and its states.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use ayocpc_driver::Driver;

use super::App;
use crate::desktop::keyboard::{Action, Keys};
use crate::desktop::loading::Loading;
use crate::desktop::menu::{Command, Facts, MediaChange, Page};
use crate::desktop::settings::Setting;
use crate::desktop::{folders, options};
use crate::launch::MachineOptions;
use crate::{extras, roms};

impl App {
    /// Makes ready for the first frame.
    pub(super) fn begin(&mut self) {
        self.launch
            .shelf
            .files
            .iter()
            .rev()
            .for_each(|path| folders::remember_file(path));
        for setting in [Setting::FullScreen, Setting::Joystick] {
            if let Err(error) = self.apply(setting) {
                self.report(&error);
            }
        }
        self.adopt_machine();
        self.offer_programs();
    }

    /// A failure shows in the window, and leaves the menu open for another try.
    pub(super) fn obey(&mut self, command: Command) {
        let stays = match &command {
            Command::Show(_) | Command::Refresh | Command::Adjust(..) => true,
            Command::Media(MediaChange::EjectDisc(_) | MediaChange::EjectTape) => true,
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
        self.refresh_menu();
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
                let mut machine = self.launch.machine.clone();
                options::choose(&mut machine, setting, word);
                self.restart(machine)?;
            }
            Command::OpenFile(path) => self.open_file(&path)?,
            Command::Ayo => {
                self.session
                    .shelf
                    .flush(self.session.driver.machine_mut())?;
                self.session.shelf.open_built_in();
                self.restart(self.launch.machine.clone())?;
            }
            Command::Run(name) => self.session.driver.queue_text(&format!("RUN\"{name}\n"))?,
            Command::SaveSlot(slot) => self.save_slot(slot)?,
            Command::LoadSlot(slot) => self.load_slot(slot)?,
            Command::WindTape(position) => {
                let machine = self.session.driver.machine_mut();
                let now = machine.now();
                machine.peripherals_mut().deck_mut().seek(now, position);
            }
            Command::Media(change) => self.change_media(change)?,
        }
        Ok(())
    }

    fn change_media(&mut self, change: MediaChange) -> Result<()> {
        // Two blank discs look alike to the past, but they are different files.
        self.rewind.clear();
        let (shelf, machine) = (&mut self.session.shelf, self.session.driver.machine_mut());
        match change {
            MediaChange::InsertFile(path, drive) => {
                shelf.insert_file(&path, drive, machine)?;
                folders::remember_file(&path);
            }
            MediaChange::InsertDisc { index, drive } => shelf.insert_disc(index, drive, machine)?,
            MediaChange::EjectDisc(drive) => shelf.eject_disc(drive, machine)?,
            MediaChange::FlipDisc(drive) => shelf.flip_disc(drive, machine)?,
            MediaChange::NewDisc(drive) => shelf.new_disc(drive, machine)?,
            MediaChange::InsertTape(index) => shelf.insert_tape(index, machine)?,
            MediaChange::EjectTape => shelf.eject_tape(machine)?,
            MediaChange::NewTape => shelf.new_tape(machine)?,
        }
        self.retitle();
        Ok(())
    }

    fn open_file(&mut self, path: &Path) -> Result<()> {
        if extras::is_state_file(path) {
            self.load_state(path)?;
        } else {
            self.session
                .shelf
                .flush(self.session.driver.machine_mut())?;
            self.session.shelf.open_file(path)?;
            self.restart(self.launch.machine.clone())?;
        }
        folders::remember_file(path);
        Ok(())
    }

    /// Switches on a new machine with the shelf's files. If it cannot be built, the old one stays.
    fn restart(&mut self, options: MachineOptions) -> Result<()> {
        let machine = options.build(&self.session.shelf.wants())?;
        self.session
            .shelf
            .flush(self.session.driver.machine_mut())?;
        self.launch.machine = options;
        self.session.driver = Driver::new(machine);
        let started = self.session.power_on();
        if self.wav.is_some() {
            self.session.driver.start_sound();
        }
        self.paused = false;
        self.adopt_machine();
        started
    }

    pub(super) fn save_slot(&mut self, slot: u8) -> Result<()> {
        let path = folders::slot_file(slot);
        if let Some(folder) = path.parent() {
            std::fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
        }
        extras::save_state(&path, self.session.driver.machine_mut())?;
        self.slot = slot;
        self.notices.confirm(format!("Saved in slot {slot}"));
        Ok(())
    }

    pub(super) fn load_slot(&mut self, slot: u8) -> Result<()> {
        let path = folders::slot_file(slot);
        ensure!(path.exists(), "Slot {slot} is empty");
        self.load_state(&path)?;
        self.slot = slot;
        self.notices.confirm(format!("Loaded slot {slot}"));
        Ok(())
    }

    fn load_state(&mut self, path: &Path) -> Result<()> {
        extras::load_state(path, &mut self.session.driver, &mut self.session.shelf)?;
        self.adopt_machine();
        self.stepping = self.paused;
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
        let config = self.session.driver.machine().config();
        let machine = format!(
            "CPC {}, {} - ayocpc",
            config.model,
            roms::describe(&config.roms)
        );
        let disc = self
            .session
            .shelf
            .disc_in(0)
            .map(|index| self.session.shelf.discs()[index].to_string());
        let shelf = &self.session.shelf;
        let tape = shelf.tape_in().map(|index| shelf.tapes()[index].to_owned());
        let title = disc
            .or(tape)
            .map_or(machine.clone(), |name| format!("{name} - {machine}"));
        self.window.set_title(&title.replace(char::is_control, " "));
    }

    /// Where autorun could not tell what to start, the user can, unless steps are to do so.
    fn offer_programs(&mut self) {
        if self
            .session
            .shelf
            .catalogue()
            .is_some_and(|names| !names.is_empty())
            && self.launch.steps.list.is_empty()
        {
            self.show_page(Page::Programs);
            self.refresh_menu();
        }
    }

    fn refresh_menu(&mut self) {
        self.menu.refresh(&Facts {
            machine: self.session.driver.machine(),
            shelf: &self.session.shelf,
            settings: &self.settings,
            settings_path: self.settings_file.path(),
            slot: self.slot,
            paused: self.paused,
            recording_sound: self.wav.is_some(),
            recording_animation: self.session.extras.animation.is_some(),
        });
    }
}
