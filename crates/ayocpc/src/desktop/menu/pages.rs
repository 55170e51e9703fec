//! What each page of the menu says and does.

use std::path::{Path, PathBuf};
use std::time::Duration;

use ayocpc_cpc::{Key, Machine};

use super::browser::{self, Purpose};
use super::list::Row;
use super::{Command, MediaChange, Page};
use crate::desktop::folders;
use crate::desktop::keyboard::{Action, Bindings, Meaning};
use crate::desktop::loading::counter;
use crate::desktop::settings::{Setting, Settings};
use crate::roms;
use crate::shelf::Shelf;

const DRIVES: [(usize, &str); 2] = [(0, "A"), (1, "B")];

/// All that the pages tell of.
pub struct Facts<'a> {
    pub machine: &'a Machine,
    pub shelf: &'a Shelf,
    pub settings: &'a Settings,
    pub settings_path: &'a Path,
    pub slot: u8,
    pub paused: bool,
    pub recording_sound: bool,
    pub recording_animation: bool,
}

/// A page's title and rows.
pub fn contents(page: &Page, facts: &Facts) -> (String, Vec<Row>) {
    let (title, rows) = match page {
        Page::Browser(purpose, folder) => {
            let folder = folder.clone().unwrap_or_else(usual_folder);
            return (
                folder.display().to_string(),
                browser::rows(*purpose, &folder),
            );
        }
        Page::Main => ("ayocpc", facts.main()),
        Page::Recent => ("Recent files", recent()),
        Page::Programs => ("Choose a program", facts.programs()),
        Page::Discs => ("Discs", facts.discs()),
        Page::Tape => ("Tape", facts.tape()),
        Page::Machine => ("Machine: a change starts it afresh", facts.machine()),
        Page::States => ("States", facts.states()),
        Page::Record => ("Record", facts.record()),
        Page::Settings => ("Settings", facts.settings()),
        Page::Keys => ("Keys and shortcuts", facts.keys()),
    };
    (title.to_owned(), rows)
}

fn usual_folder() -> PathBuf {
    let last = folders::recent_files()
        .into_iter()
        .find_map(|file| Some(file.parent()?.to_owned()));
    let last = last.filter(|folder| folder.is_dir());
    last.or_else(|| std::env::current_dir().ok())
        .or_else(dirs::home_dir)
        .unwrap_or_default()
}

fn recent() -> Vec<Row> {
    let rows = folders::recent_files().into_iter().filter_map(|path| {
        let (name, folder) = (
            path.file_name()?.display().to_string(),
            path.parent()?.display().to_string(),
        );
        Some(Row::new(name, folder, Command::OpenFile(path)))
    });
    or_say(rows.collect(), "No file has been opened yet")
}

fn or_say(rows: Vec<Row>, instead: &str) -> Vec<Row> {
    if rows.is_empty() {
        vec![Row::information(instead, "")]
    } else {
        rows
    }
}

fn link(label: &str, page: Page) -> Row {
    Row::new(label, "▶", Command::Show(page))
}

fn tick(chosen: bool) -> &'static str {
    if chosen { "●" } else { "" }
}

fn age(time: Duration) -> String {
    match time.as_secs() / 60 {
        0 => "just now".into(),
        minutes @ 1..120 => format!("{minutes} min ago"),
        minutes @ 120..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}

impl Facts<'_> {
    fn action(&self, action: Action) -> Row {
        self.action_as(action.purpose(), action)
    }

    fn action_as(&self, label: &str, action: Action) -> Row {
        Row::new(
            label,
            self.settings.keys.shortcut(action),
            Command::Act(action),
        )
    }

    fn setting(&self, setting: Setting, action: Option<Action>) -> Row {
        let shortcut = action
            .map(|action| self.settings.keys.shortcut(action))
            .unwrap_or_default();
        let label = format!("{:30}{shortcut}", setting.label());
        Row::new(
            label.trim_end(),
            format!("◀ {:^7} ▶", self.settings.get(setting).to_string()),
            Command::Adjust(setting, 1),
        )
    }

    fn main(&self) -> Vec<Row> {
        let programs = self
            .shelf
            .catalogue()
            .map(|_| link("Programs on the disc", Page::Programs));
        let rows = [
            self.action(Action::Open),
            link("Recent files", Page::Recent),
            Row::new("Back to Ayo", "", Command::Ayo),
            link("Discs", Page::Discs),
            link("Tape", Page::Tape),
            link("States", Page::States),
            link("Machine", Page::Machine),
            link("Record", Page::Record),
            link("Settings", Page::Settings),
            link("Keys and shortcuts", Page::Keys),
            self.action(Action::ScreenKeyboard),
            self.action(Action::Paste),
            self.action(Action::CopyText),
            self.action_as(if self.paused { "Go on" } else { "Pause" }, Action::Pause),
            self.action(Action::Reset),
            self.action(Action::Quit),
        ];
        programs.into_iter().chain(rows).collect()
    }

    fn programs(&self) -> Vec<Row> {
        let names = self.shelf.catalogue().unwrap_or_default().iter();
        or_say(
            names
                .map(|name| Row::new(name, "", Command::Run(name.clone())))
                .collect(),
            "The disc has no files",
        )
    }

    fn discs(&self) -> Vec<Row> {
        let Some(fdc) = self.machine.fdc() else {
            return vec![
                Row::information("This machine has no disc drive", ""),
                self.action_as("Open a disc, on a machine that has one", Action::Open),
            ];
        };
        let names = self.shelf.discs();
        let mut rows = Vec::new();
        for (drive, letter) in DRIVES {
            let inside = self.shelf.disc_in(drive);
            let loaded = fdc.drive(drive as u8).disc().is_some();
            let name = inside.map_or(if loaded { "a disc" } else { "empty" }.into(), |index| {
                names[index].to_string()
            });
            rows.push(Row::heading(format!("Drive {letter}"), name));
            let others = names
                .iter()
                .enumerate()
                .filter(|(index, _)| Some(*index) != inside);
            rows.extend(others.map(|(index, name)| {
                Row::new(
                    format!("Put {name} in {letter}"),
                    "",
                    Command::Media(MediaChange::InsertDisc { index, drive }),
                )
            }));
            rows.push(link(
                &format!("Put a file in {letter}"),
                Page::Browser(Purpose::Insert { drive }, None),
            ));
            if loaded {
                rows.push(Row::new(
                    format!("Flip {letter}"),
                    "next side or disc",
                    Command::Media(MediaChange::FlipDisc(drive)),
                ));
                rows.push(Row::new(
                    format!("Eject {letter}"),
                    "",
                    Command::Media(MediaChange::EjectDisc(drive)),
                ));
            }
            rows.push(Row::new(
                format!("New blank disc in {letter}"),
                "",
                Command::Media(MediaChange::NewDisc(drive)),
            ));
        }
        rows
    }

    fn tape(&self) -> Vec<Row> {
        let deck = self.machine.peripherals().deck();
        let position = deck.position(self.machine.now());
        let mut rows = Vec::new();
        if let Some(tape) = deck.tape() {
            let place = format!("at {} of {}", counter(position), counter(tape.duration()));
            let name = self
                .shelf
                .tape_in()
                .map_or("", |index| self.shelf.tapes()[index]);
            rows.push(Row::heading("In the deck", name));
            rows.push(Row::new("Rewind", place, Command::WindTape(0)));
            rows.push(Row::new(
                "Eject",
                "",
                Command::Media(MediaChange::EjectTape),
            ));
        }
        let tapes = self.shelf.tapes().into_iter().enumerate();
        let tapes = tapes.filter(|(index, _)| Some(*index) != self.shelf.tape_in());
        rows.extend(tapes.map(|(index, name)| {
            Row::new(
                format!("Put {name} in"),
                "",
                Command::Media(MediaChange::InsertTape(index)),
            )
        }));
        rows.push(link(
            "Put a file in",
            Page::Browser(Purpose::Insert { drive: 0 }, None),
        ));
        rows.push(Row::new(
            "New blank tape",
            "",
            Command::Media(MediaChange::NewTape),
        ));
        let blocks = deck.tape().map(|tape| tape.blocks()).unwrap_or_default();
        if !blocks.is_empty() {
            rows.push(Row::heading("Wind to a block", ""));
        }
        let at_the_head = blocks.iter().rposition(|block| block.start <= position);
        rows.extend(blocks.iter().enumerate().map(|(index, block)| {
            let detail = format!(
                "{} {}",
                tick(at_the_head == Some(index)),
                counter(block.start)
            );
            Row::new(
                format!("{:3} {}", index + 1, block.description),
                detail,
                Command::WindTape(block.start),
            )
        }));
        rows
    }

    fn machine(&self) -> Vec<Row> {
        let config = self.machine.config();
        let built_in = roms::is_built_in(&config.roms);
        let choice = |label: &str, setting, word, chosen| {
            Row::new(label, tick(chosen), Command::Restart(setting, word))
        };
        let mut rows = vec![Row::heading("Model", format!("{}K of RAM", config.ram_kb))];
        rows.extend(["464", "664", "6128"].map(|model| {
            choice(
                &format!("CPC {model}"),
                Setting::Model,
                model,
                config.model.to_string() == model,
            )
        }));
        rows.push(Row::heading("CRTC", ""));
        rows.extend(["0", "1", "2", "3", "4"].map(|crtc| {
            choice(
                &format!("Type {crtc}"),
                Setting::Crtc,
                crtc,
                config.crtc.number().to_string() == crtc,
            )
        }));
        rows.push(Row::heading("Firmware", ""));
        rows.push(choice(
            "Amstrad's ROMs",
            Setting::Firmware,
            "amstrad",
            !built_in,
        ));
        rows.push(choice(
            "Built-in firmware",
            Setting::Firmware,
            "builtin",
            built_in,
        ));
        rows
    }

    fn states(&self) -> Vec<Row> {
        let saved = |slot| {
            let written = folders::slot_file(slot)
                .metadata()
                .and_then(|file| file.modified())
                .ok()?;
            Some(age(written.elapsed().unwrap_or_default()))
        };
        let row = |verb: &str, slot: u8, command| {
            let detail = format!(
                "{} {}",
                tick(slot == self.slot),
                saved(slot).unwrap_or("empty".into())
            );
            Row::new(format!("{verb} slot {slot}"), detail, command)
        };
        let mut rows = vec![Row::heading(
            "Load",
            self.settings.keys.shortcut(Action::LoadState),
        )];
        let filled = folders::SLOTS.filter(|&slot| saved(slot).is_some());
        rows.extend(or_say(
            filled
                .map(|slot| row("Load", slot, Command::LoadSlot(slot)))
                .collect(),
            "Nothing is saved yet",
        ));
        rows.push(Row::heading(
            "Save",
            self.settings.keys.shortcut(Action::SaveState),
        ));
        rows.extend(folders::SLOTS.map(|slot| row("Save in", slot, Command::SaveSlot(slot))));
        rows
    }

    fn record(&self) -> Vec<Row> {
        let recorder = |action: Action, running, stop| {
            self.action_as(if running { stop } else { action.purpose() }, action)
        };
        let folder = folders::capture_folder(self.settings.text(Setting::CaptureFolder));
        vec![
            self.action(Action::Screenshot),
            recorder(Action::RecordSound, self.recording_sound, "Stop the WAV"),
            recorder(
                Action::RecordAnimation,
                self.recording_animation,
                "Stop the GIF",
            ),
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
            self.setting(Setting::Joystick, Some(Action::Joystick)),
            plain(Setting::FastLoading),
            Row::heading("From the next start", ""),
            plain(Setting::Model),
            plain(Setting::Crtc),
            plain(Setting::Firmware),
            plain(Setting::Zoom),
            Row::information("Kept in", self.settings_path.display().to_string()),
        ]
    }

    fn keys(&self) -> Vec<Row> {
        let chords =
            |bindings: &Bindings, meaning| bindings.chords(meaning).collect::<Vec<_>>().join(", ");
        let cpc_keys = |bindings: &Bindings| {
            let mut keys = Key::ALL;
            keys.sort_by_key(|key| key.name());
            let rows =
                keys.map(|key| Row::information(key.name(), chords(bindings, Meaning::Key(key))));
            rows.into_iter().filter(|row| !row.detail.is_empty())
        };
        let mut rows = vec![Row::heading("Shortcuts", "")];
        rows.extend(Action::ALL.iter().map(|&action| {
            Row::information(
                format!("{:29}{}", action.purpose(), action.name()),
                chords(&self.settings.keys, Meaning::Action(action)),
            )
        }));
        rows.push(Row::heading("CPC keys", "the rest go by their characters"));
        rows.extend(cpc_keys(&self.settings.keys));
        rows.push(Row::heading("With the joystick on the cursor keys", ""));
        rows.extend(cpc_keys(&self.settings.joystick_keys));
        rows.push(Row::information(
            "Remap them in",
            self.settings_path.display().to_string(),
        ));
        rows
    }
}
