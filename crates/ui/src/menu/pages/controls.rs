//! The pages for mapping keys and a gamepad's buttons.

use ayocpc_cpc::Key;

use super::facts::{Facts, adjustable, link};
use crate::gamepads::{Button, PadBindings};
use crate::keyboard::{Action, Bindings, Chord, Meaning};
use crate::menu::command::{Command, HostControl, Page, Scope};
use crate::menu::row::Row;
use crate::settings::{Setting, Value};

impl Facts<'_> {
    /// A row that shows what has this meaning, and asks for another.
    fn mappable(&self, label: String, meaning: Meaning) -> Row {
        let bindings = self.keyboard.bindings();
        let mut controls: Vec<String> = bindings.chords(meaning).collect();
        if self.settings.is_on(Setting::Joystick) {
            let more = self.keyboard.joystick_bindings().chords(meaning);
            let more: Vec<String> = more.filter(|chord| !controls.contains(chord)).collect();
            controls.extend(more);
        }
        let buttons = self.pad.buttons(meaning).map(HostControl::Pad);
        controls.extend(buttons.map(|button| button.label(bindings.system)));
        Row::new(
            label,
            controls.join(", "),
            Command::Show(Page::Capture(meaning)),
        )
    }

    pub(super) fn controls(&self) -> Vec<Row> {
        let usual = adjustable(&Value::Switch(self.usual_joystick).to_string());
        let mut rows = vec![
            Row::new(
                "Map them for",
                adjustable(self.scope.label()),
                Command::ToggleScope,
            ),
            link("The CPC's keys", Page::CpcKeys),
            link("Shortcuts", Page::Shortcuts),
        ];
        let switches = Key::JOYSTICK_0.map(Meaning::Key);
        rows.extend(switches.map(|meaning| self.mappable(meaning.label(), meaning)));
        rows.extend([
            self.setting(Setting::Joystick, Some(Action::Joystick)),
            Row::new(
                "The same, in other games",
                usual,
                Command::ToggleUsualJoystick,
            ),
        ]);
        rows.extend(
            self.knows_key_positions
                .then(|| self.setting(Setting::KeysByPosition, None)),
        );
        for scope in [Scope::ThisGame, Scope::AllGames] {
            let mapped = self.mapped(scope);
            if !mapped.is_empty() {
                rows.push(Row::heading(
                    format!("Mapped for {}", scope.label()),
                    "choose to forget",
                ));
            }
            rows.extend(mapped.into_iter().map(|(control, meaning)| {
                let label = control.label(self.settings.keys.system);
                Row::new(label, meaning.label(), Command::Unmap(scope, control))
            }));
        }
        rows
    }

    fn mapped(&self, scope: Scope) -> Vec<(HostControl, Meaning)> {
        if scope == Scope::AllGames {
            let (keys, pad) = (Bindings::usual(), PadBindings::usual());
            let keys = self.settings.keys.beyond(&keys);
            let keys = keys.map(|(chord, meaning)| (HostControl::Key(chord), meaning));
            let buttons = Button::ALL.map(|button| (button, self.settings.pad.meaning(button)));
            let buttons = buttons
                .into_iter()
                .filter(|&(button, meaning)| meaning != pad.meaning(button));
            return keys
                .chain(buttons.map(|(button, meaning)| (HostControl::Pad(button), meaning)))
                .collect();
        }
        let record = &self.game.record;
        let keys = (record.keys.iter())
            .map(|(name, meaning)| (Chord::parse(name).map(HostControl::Key), meaning));
        let buttons = (record.pad.iter())
            .map(|(name, meaning)| (Button::parse(name).map(HostControl::Pad), meaning));
        let all = keys.chain(buttons);
        all.filter_map(|(control, meaning)| control.ok().zip(Meaning::parse(meaning).ok()))
            .collect()
    }

    pub(super) fn cpc_keys(&self) -> Vec<Row> {
        let mut keys = Key::ALL.to_vec();
        keys.retain(|key| !key.name().starts_with("Joy"));
        keys.sort_by_key(|key| (key.name().len() > 1, key.name()));
        let rows = keys
            .into_iter()
            .map(|key| self.mappable(key.name().into(), Meaning::Key(key)));
        let heading = Row::heading("A key that types a character needs no mapping", "");
        let second = Key::JOYSTICK_1
            .into_iter()
            .zip(Key::JOYSTICK_0)
            .map(|(key, like)| {
                self.mappable(like.name().replace("Joy0", "Joy1"), Meaning::Key(key))
            });
        [heading].into_iter().chain(rows).chain(second).collect()
    }

    pub(super) fn shortcuts(&self) -> Vec<Row> {
        let row =
            |&action: &Action| self.mappable(action.purpose().into(), Meaning::Action(action));
        Action::ALL.iter().map(row).collect()
    }

    pub(super) fn capture(&self) -> Vec<Row> {
        let press = format!("Press its key or button, for {}", self.scope.label());
        vec![
            Row::heading(press, ""),
            Row::heading("Esc, or whatever opens the menu, leaves it as it is", ""),
        ]
    }
}
