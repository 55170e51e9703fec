//! Which keys and buttons mean what: the settings' bindings, with the game's own on top.

use anyhow::Result;
use ayocpc_cpc::Key;
use ayocpc_session::games::Record;
use ayocpc_session::text::shown;

use super::App;
use crate::gamepads::{Button, PadBindings};
use crate::keyboard::{Action, Bindings, Chord, Meaning};
use crate::menu::{HostControl, Scope};
use crate::platform::Platform;
use crate::settings::{Setting, Value};

impl<P: Platform> App<P> {
    /// Takes up the controls of a game that has just started.
    pub(super) fn adopt_game(&mut self) {
        for mistake in self.rebind() {
            let name = &self.session.cpc.game().name;
            (self.notices).error(format!("In the controls of {name}: {}", shown(mistake)));
        }
        let joystick = self.game().record.joystick.unwrap_or(self.usual_joystick);
        self.set_joystick(self.joystick_flag.unwrap_or(joystick));
        if self.settings.is_on(Setting::Joystick) {
            self.name_joystick_keys();
        }
    }

    /// Returns what is wrong in the game's own bindings.
    fn rebind(&mut self) -> Vec<String> {
        let record = self.game().record.clone();
        let mut keys = self.settings.keys.clone();
        let mut joystick_keys = self.settings.joystick_keys.clone();
        self.pad = self.settings.pad.clone();
        let mut mistakes = Vec::new();
        for (chord, meaning) in &record.keys {
            match Chord::parse(chord).and_then(|chord| Ok((chord, Meaning::parse(meaning)?))) {
                Ok((chord, meaning)) => {
                    keys.bind(chord, meaning);
                    joystick_keys.bind(chord, Meaning::Nothing);
                }
                Err(mistake) => mistakes.push(mistake),
            }
        }
        for (button, meaning) in &record.pad {
            let bound = Button::parse(button)
                .and_then(|button| Meaning::parse(meaning).map(|it| self.pad.bind(button, it)));
            mistakes.extend(bound.err());
        }
        self.keyboard.rebind(keys, joystick_keys);
        mistakes
    }

    fn set_joystick(&mut self, is_on: bool) {
        self.settings.set(Setting::Joystick, Value::Switch(is_on));
        self.keyboard.set_joystick(is_on);
    }

    fn name_joystick_keys(&mut self) {
        let (keys, joystick_keys) = (self.keyboard.bindings(), self.keyboard.joystick_bindings());
        let fires = [
            (Key::Joy0Fire, "fires"),
            (Key::Joy0Fire2, "is the second button"),
        ];
        let mut text = "The joystick is on the cursor keys".to_owned();
        for (key, does) in fires {
            let mut chords = keys
                .chords(Meaning::Key(key))
                .chain(joystick_keys.chords(Meaning::Key(key)));
            text.extend(chords.next().map(|chord| format!("; {chord} {does}")));
        }
        let toggle = keys.shortcut(Action::Joystick);
        self.notices
            .confirm(format!("{text}. {toggle} turns it off"));
    }

    /// For this game only.
    pub(super) fn toggle_joystick(&mut self) -> Result<()> {
        let is_on = !self.settings.is_on(Setting::Joystick);
        self.joystick_flag = None;
        self.set_joystick(is_on);
        match is_on {
            true => self.name_joystick_keys(),
            false => self
                .notices
                .confirm("The cursor keys are the CPC's own again"),
        }
        self.remember(|record| record.joystick = Some(is_on))
    }

    pub(super) fn toggle_usual_joystick(&mut self) -> Result<()> {
        self.usual_joystick ^= true;
        (self.settings_file).store(Setting::Joystick, &Value::Switch(self.usual_joystick))
    }

    /// Ends the wait for a key or button. One that opens the menu is left as it is, so that the
    /// player always has a way back.
    pub(super) fn capture(&mut self, control: HostControl, meaning: Meaning) {
        let present = match control {
            HostControl::Key(chord) => self.keyboard.bindings().meaning(chord),
            HostControl::Pad(button) => Some(self.pad.meaning(button)),
        };
        self.menu.back();
        if present != Some(Meaning::Action(Action::Menu)) {
            match self.map(self.scope, control, Some(meaning)) {
                Ok(()) => self.notices.confirm(format!(
                    "{}: {}, for {}",
                    control.label(self.platform.system()),
                    meaning.label(),
                    self.scope.label()
                )),
                Err(error) => self.report(&error),
            }
        }
        self.refresh_menu();
    }

    /// With no meaning, it forgets the mapping.
    pub(super) fn map(
        &mut self,
        scope: Scope,
        control: HostControl,
        meaning: Option<Meaning>,
    ) -> Result<()> {
        let (section, name) = match control {
            HostControl::Key(chord) => ("keys", chord.name()),
            HostControl::Pad(button) => ("pad", button.name().to_owned()),
        };
        let change = |record: &mut Record, meaning: Option<Meaning>| {
            let table = match control {
                HostControl::Key(_) => &mut record.keys,
                HostControl::Pad(_) => &mut record.pad,
            };
            table.retain(|known, _| known.to_lowercase() != name);
            table.extend(meaning.map(|meaning| (name.clone(), meaning.name().to_owned())));
        };
        let stored = if scope == Scope::ThisGame {
            self.remember(|record| change(record, meaning))
        } else {
            self.bind_for_all(control, meaning);
            // What is mapped for all games must not be hidden in this one.
            let mut without = self.game().record.clone();
            change(&mut without, None);
            let is_hidden = meaning.is_some() && without != self.game().record;
            let freed = is_hidden.then(|| self.remember(|record| change(record, None)));
            (self.settings_file.store_binding(section, &name, meaning)).and(freed.unwrap_or(Ok(())))
        };
        self.rebind();
        stored
    }

    fn bind_for_all(&mut self, control: HostControl, meaning: Option<Meaning>) {
        match (control, meaning) {
            (HostControl::Key(chord), Some(meaning)) => self.settings.keys.bind(chord, meaning),
            (HostControl::Key(chord), None) => self.settings.keys.reset(chord, &Bindings::usual()),
            (HostControl::Pad(button), meaning) => {
                let usual = PadBindings::usual().meaning(button);
                self.settings.pad.bind(button, meaning.unwrap_or(usual));
            }
        }
    }
}
