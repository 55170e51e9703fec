//! Carrying out the menu's commands: files, media, the machine and its states.

use std::path::{Path, PathBuf};

use anyhow::Result;
use ayocpc_session::{Device, Start};

use super::App;
use crate::folders;
use crate::keyboard::Action;
use crate::menu::{Command, Facts, MediaChange, Scope};
use crate::platform::Platform;
use crate::settings::Setting;

/// What becomes of the menu after a command.
enum Then {
    Stay,
    Close,
    /// It closes, and opens again if the machine that has started leaves a choice.
    Offer,
}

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
        self.adopt_game();
        self.offers_place = self.setup.start == Start::Program && !self.session.cpc.is_from_a_state;
        self.offer_programs();
    }

    /// A failure shows in the window, and leaves the menu open for another try.
    pub fn obey(&mut self, command: Command) {
        match self.try_command(command) {
            Ok(Then::Stay) => {}
            Ok(Then::Close) => self.menu.close(),
            Ok(Then::Offer) => {
                self.menu.close();
                self.offer_programs();
            }
            Err(error) => self.report(&error),
        }
        self.refresh_menu();
    }

    fn try_command(&mut self, command: Command) -> Result<Then> {
        let then = self.after(&command);
        match command {
            Command::Refresh | Command::Close => {}
            Command::Back => self.menu.back(),
            Command::Show(page) => self.show_page(page),
            Command::Act(Action::Paste) if self.menu.takes_text() => {
                let text = self.clipboard_text()?;
                (self.menu).add_to_search(text.trim(), &*self.session.cpc.storage);
            }
            Command::Act(Action::AmstradRoms) | Command::Restart(Setting::Firmware, "amstrad") => {
                if !self.restart_with_roms()? {
                    return Ok(Then::Stay);
                }
            }
            Command::Act(action) => self.try_action(action)?,
            Command::Adjust(setting, direction) => self.adjust(setting, direction)?,
            Command::Restart(setting, word) => self.restart_with(setting, word)?,
            Command::FitRam(ram_kb) => self.fit_ram(ram_kb)?,
            Command::Toggle(add_on) => self.toggle_add_on(add_on)?,
            Command::RestartGame => self.restart_game()?,
            Command::OpenFile(path) => {
                self.open(vec![path.clone()])?;
                self.remember_file(&path);
            }
            Command::Ayo => self.open(Vec::new())?,
            Command::Run(name) => {
                // Before this there was only a prompt, which is nothing to go back to.
                self.rewind.clear();
                (self.session.cpc.driver).queue_text(&format!("RUN\"{name}\n"))?
            }
            Command::CarryOn => self.carry_on()?,
            Command::SaveSlot(slot) => self.save_slot(slot)?,
            Command::LoadSlot(slot) => self.load_slot(slot)?,
            Command::LoadSave(path) => self.load_save(&path)?,
            Command::LoadSharedSlot(slot) => self.load_shared_slot(slot)?,
            Command::WindTape(position) => self.session.cpc.wind_tape(position),
            Command::Media(device, change) => self.change_media(device, change)?,
            Command::AddPoke(text) => self.add_poke(&text)?,
            Command::TogglePoke(index) => self.toggle_poke(index)?,
            Command::RemovePokes => self.remember(|record| record.pokes.retain(|poke| poke.on))?,
            Command::ToggleScope if self.scope == Scope::ThisGame => self.scope = Scope::AllGames,
            Command::ToggleScope => self.scope = Scope::ThisGame,
            Command::Unmap(scope, control) => self.map(scope, control, None)?,
            Command::ToggleUsualJoystick => self.toggle_usual_joystick()?,
            Command::DownloadRoms => self.download_roms()?,
            Command::StopDownload => self.stop_download(),
            Command::ImportRoms(path) => self.import_roms(&path)?,
        }
        Ok(then)
    }

    fn after(&self, command: &Command) -> Then {
        use Command::*;
        match command {
            OpenFile(_) | Ayo | Restart(..) | RestartGame | Act(Action::AmstradRoms) => Then::Offer,
            Media(_, MediaChange::Eject | MediaChange::Protect(_)) => Then::Stay,
            Act(Action::Paste) if self.menu.takes_text() => Then::Stay,
            Act(action) if action.suits_the_menu() => Then::Stay,
            Close | Act(_) | Run(_) | Media(..) | WindTape(_) => Then::Close,
            CarryOn | SaveSlot(_) | LoadSlot(_) | LoadSave(_) | LoadSharedSlot(_) => Then::Close,
            _ => Then::Stay,
        }
    }

    pub(super) fn change_media(&mut self, device: Device, change: MediaChange) -> Result<()> {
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
            MediaChange::Protect(protected) => media.protect(device, protected, machine)?,
            MediaChange::Flip => media.flip_disc(device, machine)?,
        }
        self.retitle();
        Ok(())
    }

    fn remember_file(&self, path: &Path) {
        folders::remember_file(&*self.session.cpc.storage, path);
    }

    /// Starts the files that were dropped on the window, if there are any.
    pub fn handle_dropped(&mut self, mut files: Vec<PathBuf>) {
        // A desktop gives them in the order in which they were selected, but disc 1 goes first.
        files.sort_unstable();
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

    pub(super) fn refresh_menu(&mut self) {
        let cpc = &self.session.cpc;
        let Some(game) = cpc.game.as_ref().filter(|_| !P::HAS_OWN_CONTROLS) else {
            return;
        };
        self.menu.refresh(&Facts {
            machine: self.session.machine(),
            cpc,
            game,
            settings: &self.settings,
            settings_path: &self.settings_file.path,
            keyboard: &self.keyboard,
            pad: &self.pad,
            scope: self.scope,
            usual_joystick: self.usual_joystick,
            slot: self.slot,
            paused: self.paused,
            knows_key_positions: P::KNOWS_KEY_POSITIONS,
            needs_roms: self.needs_roms,
            looks_for_plus: self.looks_for_plus,
            can_download: P::CAN_DOWNLOAD,
            is_downloading: self.roms.download.is_some(),
            download: &self.roms.status,
            date: P::date,
        });
    }
}
