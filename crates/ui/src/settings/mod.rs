//! The settings file: read leniently, changed in place, and never written while it has a mistake.

mod schema;
#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use ayocpc_session::storage::Storage;
use ayocpc_session::{MachineChoice, Preference, notation};
use toml_edit::{Document, DocumentMut, Item, TableLike};

use super::gamepads::{Button, PadBindings};
use super::keyboard::{Bindings, Chord, Meaning};
use super::picture::natural_size;
pub use schema::{Setting, Value};

/// Also the source of the defaults.
const TEMPLATE: &str = include_str!("template.toml");
const MAX_FILE_BYTES: usize = 256 * 1024;

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    values: HashMap<Setting, Value>,
    /// Those that have been set since the file was read, as a flag does.
    overridden: HashSet<Setting>,
    pub keys: Bindings,
    pub joystick_keys: Bindings,
    pub(crate) pad: PadBindings,
}

impl Default for Settings {
    fn default() -> Self {
        let mut settings = Self {
            values: HashMap::new(),
            overridden: HashSet::new(),
            pad: PadBindings::usual(),
            keys: Bindings::usual(),
            joystick_keys: Bindings::usual_joystick(),
        };
        settings.read(TEMPLATE);
        settings
    }
}

impl Settings {
    pub fn get(&self, setting: Setting) -> &Value {
        &self.values[&setting]
    }

    pub fn set(&mut self, setting: Setting, value: Value) {
        self.values.insert(setting, value);
        self.overridden.insert(setting);
    }

    pub(crate) fn is_overridden(&self, setting: Setting) -> bool {
        self.overridden.contains(&setting)
    }

    pub fn is_on(&self, setting: Setting) -> bool {
        *self.get(setting) == Value::Switch(true)
    }

    pub fn number(&self, setting: Setting) -> i64 {
        if let Value::Number(number) = self.get(setting) {
            *number
        } else {
            0
        }
    }

    pub fn text(&self, setting: Setting) -> &str {
        if let Value::Text(text) = self.get(setting) {
            text
        } else {
            ""
        }
    }

    /// Takes from the settings whatever `machine` and the game leave open.
    pub fn fill_in(&self, machine: &mut MachineChoice) {
        let mut usual = MachineChoice::default();
        for setting in [
            Setting::Model,
            Setting::Crtc,
            Setting::Firmware,
            Setting::Keyboard,
        ] {
            choose(&mut usual, setting, self.text(setting));
        }
        machine.usual = Preference {
            model: usual.model,
            crtc: usual.crtc,
            firmware: usual.firmware,
            keyboard: usual.keyboard,
            ..Preference::default()
        };
    }

    pub fn sound_delay(&self) -> Duration {
        Duration::from_millis(self.number(Setting::Latency) as u64)
    }

    pub fn window_size(&self) -> (usize, usize) {
        let (width, height) = natural_size(self.is_on(Setting::Crop));
        let zoom = self.number(Setting::Zoom) as usize;
        (width * zoom / 100, height * zoom / 100)
    }

    /// Takes what is right in a file, and lists what is wrong by line.
    fn read(&mut self, text: &str) -> Vec<String> {
        let at = |span: Option<Range<usize>>, fault: &str| {
            let before = &text.as_bytes()[..span.map_or(0, |span| span.start.min(text.len()))];
            format!(
                "line {}: {fault}",
                before.split(|&byte| byte == b'\n').count()
            )
        };
        let document = match Document::parse(text) {
            Ok(document) => document,
            Err(error) => return vec![at(error.span(), error.message())],
        };
        let mut mistakes = Vec::new();
        let mut note = |table: &dyn TableLike, name: &str, outcome: Result<(), String>| {
            let span = table.key(name).and_then(|key| key.span());
            mistakes.extend(outcome.err().map(|fault| at(span, &fault)));
        };
        for (name, item) in document.iter() {
            let (bindings, table) = match (name, item.as_table_like()) {
                ("keys", Some(table)) => (&mut self.keys, table),
                ("joystick_keys", Some(table)) => (&mut self.joystick_keys, table),
                ("pad", Some(table)) => {
                    for (button, meaning) in table.iter() {
                        let bound = meaning_of(button, meaning).and_then(|meaning| {
                            Button::parse(button).map(|button| self.pad.bind(button, meaning))
                        });
                        note(table, button, bound);
                    }
                    continue;
                }
                _ => {
                    note(document.as_table(), name, self.read_value(name, item));
                    continue;
                }
            };
            for (chord, meaning) in table.iter() {
                note(table, chord, read_binding(bindings, chord, meaning));
            }
        }
        mistakes
    }

    fn read_value(&mut self, name: &str, item: &Item) -> Result<(), String> {
        let setting = named(name).ok_or(format!("there is no setting called {name:?}"))?;
        let value = setting
            .read(item)
            .map_err(|expected| format!("{name} must be {expected}"))?;
        self.values.insert(setting, value);
        Ok(())
    }
}

fn named(name: &str) -> Option<Setting> {
    Setting::ALL
        .iter()
        .copied()
        .find(|setting| setting.name() == name)
}

fn meaning_of(control: &str, meaning: &Item) -> Result<Meaning, String> {
    if named(control).is_some() {
        return Err(format!("{control} belongs above the first [section]"));
    }
    let meaning = meaning.as_str();
    Meaning::parse(meaning.ok_or(format!("the meaning of {control:?} must be in quotes"))?)
}

fn read_binding(bindings: &mut Bindings, chord: &str, meaning: &Item) -> Result<(), String> {
    let meaning = meaning_of(chord, meaning)?;
    bindings.bind(Chord::parse(chord)?, meaning);
    Ok(())
}

/// Sets the model, CRTC, firmware or keyboard from its spelling in the settings.
pub(crate) fn choose(machine: &mut MachineChoice, setting: Setting, word: &str) {
    match setting {
        Setting::Model => machine.model = word.parse().ok(),
        Setting::Crtc => machine.crtc = notation::crtc_type(word).ok(),
        Setting::Keyboard => machine.keyboard = word.parse().ok(),
        _ => machine.firmware = word.parse().ok(),
    }
}

pub struct SettingsFile {
    pub path: PathBuf,
    pub storage: Rc<dyn Storage>,
}

impl SettingsFile {
    /// The settings and the mistakes in them. A first run writes the file, for the user to find.
    pub fn load(&self) -> (Settings, Vec<String>) {
        let mut settings = Settings::default();
        let mistakes = match self.text() {
            Ok(Some(text)) => settings.read(&text),
            // Failing to write matters only once there is a change to keep.
            Ok(None) => self
                .write(TEMPLATE)
                .map(|()| Vec::new())
                .unwrap_or_default(),
            Err(error) => vec![format!("{error:#}")],
        };
        let with_path = |mistake| format!("{}: {mistake}", self.path.display());
        (settings, mistakes.into_iter().map(with_path).collect())
    }

    pub fn store(&self, setting: Setting, value: &Value) -> Result<()> {
        self.change(setting.name(), |document| {
            let mut value = toml_edit::Value::from(value);
            if let Some(old) = document.get(setting.name()).and_then(Item::as_value) {
                *value.decor_mut() = old.decor().clone();
            }
            document[setting.name()] = Item::Value(value);
        })
    }

    /// Gives a key or a button a meaning in one of the sections, or with `None` takes it out.
    pub(crate) fn store_binding(
        &self,
        section: &str,
        control: &str,
        meaning: Option<Meaning>,
    ) -> Result<()> {
        self.change(control, |document| {
            let section = document.entry(section).or_insert(toml_edit::table());
            let Some(table) = section.as_table_like_mut() else {
                return;
            };
            let mut names = table.iter().map(|(name, _)| name.to_owned());
            let name = names.find(|name| name.to_lowercase() == control);
            drop(names);
            let name = name.as_deref().unwrap_or(control);
            match meaning {
                Some(meaning) => {
                    *table.entry(name).or_insert(Item::None) = toml_edit::value(meaning.name())
                }
                None => _ = table.remove(name),
            }
        })
    }

    /// Changes the file as it now is, since the user may have it open in an editor.
    fn change(&self, name: &str, edit: impl FnOnce(&mut DocumentMut)) -> Result<()> {
        let change = || {
            let text = self.text()?.unwrap_or_else(|| TEMPLATE.to_owned());
            if let Some(mistake) = Settings::default().read(&text).first() {
                bail!("{mistake}");
            }
            let mut document: DocumentMut = text.parse()?;
            edit(&mut document);
            let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
            let changed = document.to_string().replace("\r\n", "\n");
            self.write(&changed.replace('\n', line_end))
        };
        change().with_context(|| format!("{name} is not saved: {}", self.path.display()))
    }

    fn text(&self) -> Result<Option<String>> {
        let Some(entry) = self.storage.entry(&self.path) else {
            return Ok(None);
        };
        ensure!(entry.is_file, "it is not a file");
        let text = self.storage.read_text(&self.path, MAX_FILE_BYTES);
        text.map(Some).map_err(only_the_cause)
    }

    fn write(&self, text: &str) -> Result<()> {
        (self.storage.write_with_folder(&self.path, text.as_bytes())).map_err(only_the_cause)
    }
}

/// For messages that name the file already.
fn only_the_cause(error: anyhow::Error) -> anyhow::Error {
    anyhow!("{}", error.root_cause())
}
