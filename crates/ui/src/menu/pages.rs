//! What each page of the menu says and does.

use std::path::Path;
use std::time::Duration;

use ayocpc_cpc::{Key, Machine};
use ayocpc_driver::firmware::is_built_in;
use ayocpc_session::storage::Storage;
use ayocpc_session::{Computer, Device};

use super::browser;
use super::command::{Command, MediaChange, Page, Purpose};
use super::list::Row;
use crate::folders;
use crate::keyboard::{Action, Bindings, Meaning};
use crate::loading::counter;
use crate::settings::{Setting, Settings};

const DRIVES: [(Device, &str); 2] = [(Device::DriveA, "A"), (Device::DriveB, "B")];

/// All that the pages tell of.
pub struct Facts<'a> {
    pub machine: &'a Machine,
    pub cpc: &'a Computer,
    pub settings: &'a Settings,
    pub settings_path: &'a Path,
    pub slot: u8,
    pub paused: bool,
    pub knows_key_positions: bool,
}

/// A page's title and rows.
pub fn contents(page: &Page, facts: &Facts) -> (String, Vec<Row>) {
    let storage = &*facts.cpc.storage;
    let (title, rows) = match page {
        Page::Browser(purpose, folder) => {
            let folder = (folder.clone()).unwrap_or_else(|| folders::usual_folder(storage));
            let rows = browser::rows(storage, *purpose, &folder);
            return (folder.display().to_string(), rows);
        }
        Page::Main => ("ayocpc", facts.main()),
        Page::Recent => ("Recent files", recent(storage)),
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

fn recent(storage: &dyn Storage) -> Vec<Row> {
    let rows = (folders::recent_files(storage).into_iter()).filter_map(|path| {
        let name = path.file_name()?.display().to_string();
        let folder = path.parent()?.display().to_string();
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
        let shortcut = self.settings.keys.shortcut(action);
        Row::new(label, shortcut, Command::Act(action))
    }

    fn setting(&self, setting: Setting, action: Option<Action>) -> Row {
        let shortcut = action
            .map(|action| self.settings.keys.shortcut(action))
            .unwrap_or_default();
        let label = format!("{:30}{shortcut}", setting.label());
        let value = format!("◀ {:^7} ▶", self.settings.get(setting).to_string());
        Row::new(label.trim_end(), value, Command::Adjust(setting, 1))
    }

    fn main(&self) -> Vec<Row> {
        let programs = self.cpc.media.catalogue();
        let programs = programs.map(|_| link("Programs on the disc", Page::Programs));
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
        let names = self.cpc.media.catalogue().unwrap_or_default().iter();
        let rows = names.map(|name| Row::new(name, "", Command::Run(name.clone())));
        or_say(rows.collect(), "The disc has no files")
    }

    fn discs(&self) -> Vec<Row> {
        let Some(fdc) = self.machine.fdc() else {
            return vec![
                Row::information("This machine has no disc drive", ""),
                self.action_as("Open a disc, on a machine that has one", Action::Open),
            ];
        };
        let mut rows = Vec::new();
        for (drive, letter) in DRIVES {
            let loaded = fdc.drive(drive as u8).disc().is_some();
            let name = self.cpc.media.name_in(drive);
            let name = name.unwrap_or(if loaded { "a disc" } else { "empty" });
            let command = |change| Command::Media(drive, change);
            let row = |verb, detail, change| {
                Row::new(format!("{verb} {letter}"), detail, command(change))
            };
            rows.push(Row::heading(format!("Drive {letter}"), name));
            rows.extend(self.others_to_insert(drive, &format!("in {letter}")));
            if loaded {
                rows.push(row("Flip", "next side or disc", MediaChange::Flip));
                rows.push(row("Eject", "", MediaChange::Eject));
            }
            rows.push(row("New blank disc in", "", MediaChange::InsertBlank));
        }
        rows
    }

    /// The open discs or tapes that are not in `device`, and then the way to any file.
    fn others_to_insert(&self, device: Device, place: &str) -> Vec<Row> {
        let names = self.cpc.media.names(device).into_iter().enumerate();
        let others = names.filter(|(index, _)| Some(*index) != self.cpc.media.index_in(device));
        let rows = others.map(|(index, name)| {
            let command = Command::Media(device, MediaChange::Insert(index));
            Row::new(format!("Put {name} {place}"), "", command)
        });
        let browser = Page::Browser(Purpose::Insert(device), None);
        rows.chain([link(&format!("Put a file {place}"), browser)])
            .collect()
    }

    fn tape(&self) -> Vec<Row> {
        let deck = self.machine.peripherals().deck();
        let position = deck.position(self.machine.now());
        let row = |label, change| Row::new(label, "", Command::Media(Device::Deck, change));
        let mut rows = Vec::new();
        if let Some(tape) = deck.tape() {
            let place = format!("at {} of {}", counter(position), counter(tape.duration()));
            let name = self.cpc.media.name_in(Device::Deck).unwrap_or_default();
            rows.push(Row::heading("In the deck", name));
            rows.push(Row::new("Rewind", place, Command::WindTape(0)));
            rows.push(row("Eject", MediaChange::Eject));
        }
        rows.extend(self.others_to_insert(Device::Deck, "in"));
        rows.push(row("New blank tape", MediaChange::InsertBlank));
        let blocks = deck.tape().map(|tape| tape.blocks()).unwrap_or_default();
        if !blocks.is_empty() {
            rows.push(Row::heading("Wind to a block", ""));
        }
        let at_the_head = blocks.iter().rposition(|block| block.start <= position);
        rows.extend(blocks.iter().enumerate().map(|(index, block)| {
            let mark = tick(at_the_head == Some(index));
            let label = format!("{:3} {}", index + 1, block.description);
            let detail = format!("{mark} {}", counter(block.start));
            Row::new(label, detail, Command::WindTape(block.start))
        }));
        rows
    }

    fn machine(&self) -> Vec<Row> {
        let config = self.machine.config();
        let built_in = is_built_in(&config.roms);
        let choice = |label: &str, setting, word, chosen| {
            Row::new(label, tick(chosen), Command::Restart(setting, word))
        };
        let mut rows = vec![Row::heading("Model", format!("{}K of RAM", config.ram_kb))];
        for model in ["464", "664", "6128"] {
            let (label, chosen) = (format!("CPC {model}"), config.model.to_string() == model);
            rows.push(choice(&label, Setting::Model, model, chosen));
        }
        rows.push(Row::heading("CRTC", ""));
        for (number, crtc) in (0..).zip(["0", "1", "2", "3", "4"]) {
            let chosen = config.crtc.number() == number;
            rows.push(choice(&format!("Type {crtc}"), Setting::Crtc, crtc, chosen));
        }
        rows.push(Row::heading("Firmware", ""));
        let firmware = |label, word, chosen| choice(label, Setting::Firmware, word, chosen);
        rows.push(firmware("Amstrad's ROMs", "amstrad", !built_in));
        rows.push(firmware("Built-in firmware", "builtin", built_in));
        rows.push(Row::heading("Keyboard", ""));
        for layout in ayocpc_driver::Layout::ALL {
            let (label, chosen) = (format!("{layout:?}"), self.cpc.driver.layout() == layout);
            rows.push(choice(&label, Setting::Keyboard, layout.name(), chosen));
        }
        rows
    }

    fn states(&self) -> Vec<Row> {
        let saved = |slot| {
            let storage = &*self.cpc.storage;
            Some(age(storage.entry(&folders::slot_file(storage, slot))?.age))
        };
        let row = |verb: &str, slot: u8, command| {
            let age = saved(slot).unwrap_or("empty".into());
            let detail = format!("{} {age}", tick(slot == self.slot));
            Row::new(format!("{verb} slot {slot}"), detail, command)
        };
        let mut rows = vec![Row::heading(
            "Load",
            self.settings.keys.shortcut(Action::LoadState),
        )];
        let filled = folders::SLOTS.filter(|&slot| saved(slot).is_some());
        let loads = filled.map(|slot| row("Load", slot, Command::LoadSlot(slot)));
        rows.extend(or_say(loads.collect(), "Nothing is saved yet"));
        let shortcut = self.settings.keys.shortcut(Action::SaveState);
        rows.push(Row::heading("Save", shortcut));
        rows.extend(folders::SLOTS.map(|slot| row("Save in", slot, Command::SaveSlot(slot))));
        rows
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
            self.setting(Setting::Joystick, Some(Action::Joystick)),
            plain(Setting::FastLoading),
            Row::heading("From the next start", ""),
            plain(Setting::Model),
            plain(Setting::Crtc),
            plain(Setting::Firmware),
            plain(Setting::Keyboard),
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
        let by_position = || self.setting(Setting::KeysByPosition, None);
        let mut rows = Vec::from_iter(self.knows_key_positions.then(by_position));
        rows.push(Row::heading("Shortcuts", ""));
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
