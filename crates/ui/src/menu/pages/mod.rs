//! What each page of the menu says and does.

mod controls;
mod facts;
mod game;
mod machine;
mod media;

use ayocpc_cpc::Model;

use ayocpc_session::games::Slot;
use ayocpc_session::games::fingerprint::AYO;
use ayocpc_session::storage::Storage;

pub use self::facts::Facts;
use self::facts::{link, or_say};
use super::browser;
use super::command::{Command, Page};
use super::row::Row;
use crate::folders;
use crate::keyboard::Action;
use crate::settings::Setting;

/// A page's title and rows.
pub fn contents(page: &Page, facts: &Facts) -> (String, Vec<Row>) {
    let (storage, game) = (&*facts.cpc.storage, &facts.game.name);
    let (title, rows) = match page {
        Page::Browser(purpose, folder) => {
            let folder = folder.clone().unwrap_or_default();
            let rows = browser::rows(storage, *purpose, &folder);
            return (folder.display().to_string(), rows);
        }
        Page::Main => ("ayocpc", facts.main()),
        Page::Recent => ("Recent files", recent(storage)),
        Page::Programs => ("Choose a program", facts.programs()),
        Page::Discs => ("Discs", facts.discs()),
        Page::Tape => ("Tape", facts.tape()),
        Page::TapeBlocks => ("Wind to a block", facts.tape_blocks()),
        Page::Machine => (
            "This game's machine: a change starts it afresh",
            facts.machine(),
        ),
        Page::Roms => ("Amstrad's ROMs", facts.roms()),
        Page::States => (&*format!("States of {game}"), facts.states()),
        Page::EarlierSaves => (&*format!("Earlier saves of {game}"), facts.earlier_saves()),
        Page::CarryOn => (&**game, facts.carry_on()),
        Page::Pokes => (&*format!("POKEs for {game}"), facts.pokes()),
        Page::Record => ("Record", facts.record()),
        Page::Settings => ("Settings", facts.settings()),
        Page::Controls => (
            "Controls: choose one, then press its key or button",
            facts.controls(),
        ),
        Page::CpcKeys => ("The CPC's keys: choose one to map", facts.cpc_keys()),
        Page::Shortcuts => ("Shortcuts: choose one to map", facts.shortcuts()),
        Page::Capture(meaning) => (&*meaning.label(), facts.capture()),
    };
    (title.to_owned(), rows)
}

fn recent(storage: &dyn Storage) -> Vec<Row> {
    let rows = (folders::recent_files(storage).into_iter()).filter_map(|path| {
        let name = path.file_name()?.display().to_string();
        let folder = path.parent()?.display().to_string();
        Some(Row::new(name, folder, Command::OpenFile(path)))
    });
    or_say(rows.collect(), "No file has been opened yet")
}

impl Facts<'_> {
    fn main(&self) -> Vec<Row> {
        let programs = self.cpc.media.catalogue();
        let has_place = self.game.newest(Slot::Place).is_some();
        let as_plus = Command::Restart(Setting::Model, Model::Cpc6128Plus.name());
        let rows = [
            self.needs_roms.then(|| self.action(Action::AmstradRoms)),
            (self.looks_for_plus).then(|| Row::new("Restart as a 6128 Plus", "", as_plus)),
            programs.map(|_| link("Programs on the disc", Page::Programs)),
            Some(self.action(Action::Open)),
            Some(link("Recent files", Page::Recent)),
            Some(link("States", Page::States)),
            Some(self.action(Action::NextSide)),
            has_place.then(|| link("Carry on from where you left it", Page::CarryOn)),
            Some(Row::new("Restart this game", "", Command::RestartGame)),
            (self.game.id() != AYO).then(|| Row::new("Leave it and play Ayo", "", Command::Ayo)),
        ];
        let always = [
            link("Discs", Page::Discs),
            link("Tape", Page::Tape),
            link("Machine and ROMs", Page::Machine),
            link("Controls and keys", Page::Controls),
            link("POKEs", Page::Pokes),
            link("Record, or save a snapshot", Page::Record),
            link("Settings", Page::Settings),
            self.action(Action::ScreenKeyboard),
            self.action(Action::Paste),
            self.action(Action::CopyText),
            self.action_as(if self.paused { "Go on" } else { "Pause" }, Action::Pause),
            self.action(Action::Reset),
            self.action(Action::Quit),
        ];
        rows.into_iter().flatten().chain(always).collect()
    }

    fn record(&self) -> Vec<Row> {
        let recorder = |action: Action, running, stop| {
            self.action_as(if running { stop } else { action.purpose() }, action)
        };
        let setting = self.settings.text(Setting::CaptureFolder);
        let folder = folders::capture_folder(&*self.cpc.storage, setting);
        let (wav, gif) = (self.cpc.recorders.wav.path(), self.cpc.recorders.gif.path());
        vec![
            self.action(Action::Screenshot),
            self.action(Action::SaveSnapshot),
            recorder(Action::RecordSound, wav.is_some(), "Stop the WAV"),
            recorder(Action::RecordAnimation, gif.is_some(), "Stop the GIF"),
            Row::information("They go to", folder.display().to_string()),
        ]
    }

    fn settings(&self) -> Vec<Row> {
        let plain = |setting| self.setting(setting, None);
        vec![
            Row::heading("Picture", ""),
            plain(Setting::Monitor),
            plain(Setting::Crop),
            plain(Setting::ScanLines),
            self.setting(Setting::FullScreen, Some(Action::FullScreen)),
            plain(Setting::Lights),
            Row::heading("Sound", ""),
            plain(Setting::Volume),
            self.setting(Setting::Mute, Some(Action::Mute)),
            plain(Setting::Latency),
            Row::heading("Play", ""),
            plain(Setting::FastLoading),
            plain(Setting::RunAhead),
            Row::heading("From the next start", "unless a game has its own"),
            plain(Setting::Model),
            plain(Setting::Crtc),
            plain(Setting::Firmware),
            plain(Setting::Keyboard),
            plain(Setting::Zoom),
            Row::information("Kept in", self.settings_path.display().to_string()),
        ]
    }
}
