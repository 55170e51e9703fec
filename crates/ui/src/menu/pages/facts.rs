//! All that the pages tell of, and the kinds of row that several of them have.

use std::path::Path;
use std::time::{Duration, SystemTime};

use ayocpc_cpc::Machine;
use ayocpc_session::Computer;
use ayocpc_session::games::Game;

use crate::gamepads::PadBindings;
use crate::keyboard::{Action, Keyboard};
use crate::menu::command::{Command, Page, Scope};
use crate::menu::row::Row;
use crate::settings::{Setting, Settings};

pub struct Facts<'a> {
    pub machine: &'a Machine,
    pub cpc: &'a Computer,
    pub game: &'a Game,
    pub settings: &'a Settings,
    pub settings_path: &'a Path,
    /// The bindings that are in force: the settings', and then the game's.
    pub keyboard: &'a Keyboard,
    pub pad: &'a PadBindings,
    pub scope: Scope,
    pub usual_joystick: bool,
    pub slot: u8,
    pub paused: bool,
    pub knows_key_positions: bool,
    /// The program has failed under the built-in firmware.
    pub needs_roms: bool,
    pub looks_for_plus: bool,
    pub can_download: bool,
    pub is_downloading: bool,
    /// How the download is going, or how it ended.
    pub download: &'a str,
    pub date: fn(SystemTime) -> Option<String>,
}

pub fn or_say(rows: Vec<Row>, instead: &str) -> Vec<Row> {
    if rows.is_empty() {
        vec![Row::information(instead, "")]
    } else {
        rows
    }
}

pub fn link(label: &str, page: Page) -> Row {
    Row::new(label, "▶", Command::Show(page))
}

pub fn tick(chosen: bool) -> &'static str {
    if chosen { "●" } else { "" }
}

pub fn age(time: Duration) -> String {
    match time.as_secs() / 60 {
        0 => "just now".into(),
        minutes @ 1..120 => format!("{minutes} min ago"),
        minutes @ 120..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}

impl Facts<'_> {
    pub(super) fn action(&self, action: Action) -> Row {
        self.action_as(action.purpose(), action)
    }

    pub(super) fn action_as(&self, label: &str, action: Action) -> Row {
        let shortcut = self.keyboard.bindings().shortcut(action);
        Row::new(label, shortcut, Command::Act(action))
    }

    pub(super) fn setting(&self, setting: Setting, action: Option<Action>) -> Row {
        let shortcut = action
            .map(|action| self.keyboard.bindings().shortcut(action))
            .unwrap_or_default();
        let label = format!("{:30}{shortcut}", setting.label());
        let value = adjustable(&self.settings.get(setting).to_string());
        Row::new(label.trim_end(), value, Command::Adjust(setting, 1))
    }
}

pub fn adjustable(value: &str) -> String {
    format!("◀ {value:^7} ▶")
}
