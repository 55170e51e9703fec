//! From the host's keyboard to shortcuts and the CPC's keys.
//!
//! A key that types a character presses whichever CPC keys type the same one, for as long as it is
//! held. Every release is matched to its own press, so no order of releases leaves a key down.

mod bindings;
mod matrix;
mod positions;
#[cfg(test)]
mod tests;

use ayocpc_cpc::peripherals::Key as CpcKey;
use ayocpc_driver::Layout;

use crate::input::{HostKey, System};
use bindings::Trigger;
pub use bindings::{Action, Bindings, Chord, Meaning};
pub use matrix::Keys;
use matrix::{Holder, Matrix, Shift};
pub use positions::key_in_place_of;

/// The keys that make a shortcut of another.
fn command_keys(system: System) -> &'static [HostKey] {
    match system {
        System::MacOs => &[HostKey::LeftSuper, HostKey::RightSuper],
        System::Windows => &[HostKey::LeftAlt],
        System::Linux => &[HostKey::LeftAlt, HostKey::RightAlt],
    }
}

/// What is left for the caller to do about a key press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Nothing,
    Action(Action),
    /// The key is the overlay's.
    Claimed,
    NotOnTheCpc(char),
}

pub struct Keyboard {
    /// That of the CPC, whose keys are to be pressed.
    pub layout: Layout,
    bindings: Bindings,
    joystick_bindings: Bindings,
    joystick: bool,
    /// Keys press the CPC's in the same place, whatever they type.
    pub by_position: bool,
    held: Vec<(HostKey, Meaning)>,
    matrix: Matrix,
}

impl Keyboard {
    pub fn new(bindings: Bindings, joystick_bindings: Bindings) -> Self {
        Self {
            layout: Layout::default(),
            bindings,
            joystick_bindings,
            joystick: false,
            by_position: false,
            held: Vec::new(),
            matrix: Matrix::new(),
        }
    }

    pub fn bindings(&self) -> &Bindings {
        &self.bindings
    }

    pub fn joystick_bindings(&self) -> &Bindings {
        &self.joystick_bindings
    }

    /// Keys that are down keep their meanings until they are let go.
    pub fn rebind(&mut self, bindings: Bindings, joystick_bindings: Bindings) {
        (self.bindings, self.joystick_bindings) = (bindings, joystick_bindings);
    }

    /// Takes a press that is to be given a meaning. Alt alone and auto-repeat are no chords.
    pub fn capture(&mut self, host: HostKey, character: Option<char>) -> Option<Chord> {
        if self.any_held(&[host]) {
            return None;
        }
        let alt = self.any_held(command_keys(self.bindings.system));
        let character = self.legend(host, character);
        self.held.push((host, Meaning::Nothing));
        let trigger = Trigger::named(host).or(character.map(Trigger::character))?;
        Some(Chord { alt, trigger })
    }

    pub fn set_joystick(&mut self, on_the_cursor_keys: bool) {
        self.joystick = on_the_cursor_keys;
    }

    /// Takes a press or its auto-repeat. A `claimed` key can be a shortcut but never reaches the CPC.
    pub fn key_down(&mut self, host: HostKey, character: Option<char>, claimed: bool) -> Outcome {
        let repeated = self.held.iter().find(|(held, _)| *held == host);
        match repeated {
            Some(&(_, Meaning::Action(action))) if action.repeats() => {
                return Outcome::Action(action);
            }
            Some((_, Meaning::Nothing)) if claimed => return Outcome::Claimed,
            Some(_) => return Outcome::Nothing,
            None => {}
        }
        // Windows sends AltGr as Left Ctrl and Right Alt.
        if self.bindings.system == System::Windows && host == HostKey::RightAlt {
            self.key_up(HostKey::LeftCtrl);
        }
        let alt = self.any_held(command_keys(self.bindings.system));
        let character = self.legend(host, character);
        let bound = self.bound(host, character, alt);
        let bound = bound.or(self.in_place(host).filter(|_| !alt));
        let (meaning, outcome) = match (bound, character) {
            (Some(Meaning::Action(action)), _)
                if alt || !claimed || matches!(action, Action::Menu | Action::FullScreen) =>
            {
                (Meaning::Action(action), Outcome::Action(action))
            }
            _ if claimed && !alt => (Meaning::Nothing, Outcome::Claimed),
            (Some(Meaning::Key(key)), _) if !claimed => {
                self.matrix.press(Holder::Host(host), key, Shift::AsHeld);
                (Meaning::Key(key), Outcome::Nothing)
            }
            (None, Some(character)) if !alt => match self.press_character(host, character) {
                Some(key) => (Meaning::Key(key), Outcome::Nothing),
                None => (Meaning::Nothing, Outcome::NotOnTheCpc(character)),
            },
            _ => (Meaning::Nothing, Outcome::Nothing),
        };
        self.held.push((host, meaning));
        outcome
    }

    pub fn key_up(&mut self, host: HostKey) {
        // macOS does not report the release of a key that was pressed with Command.
        let system = self.bindings.system;
        let is_command = command_keys(system).contains(&host) && self.any_held(&[host]);
        let all = system == System::MacOs && is_command;
        self.release(|held| all || held == host);
    }

    pub fn release_all(&mut self) {
        self.release(|_| true);
    }

    /// A key of the on-screen keyboard.
    pub fn set_screen_key(&mut self, key: CpcKey, down: bool) {
        if down {
            self.matrix
                .press(Holder::ScreenKeyboard(key), key, Shift::AsHeld);
        } else {
            self.matrix.release(Holder::ScreenKeyboard(key));
        }
    }

    pub fn is_held(&self, action: Action) -> bool {
        self.held
            .iter()
            .any(|(_, meaning)| *meaning == Meaning::Action(action))
    }

    /// The CPC's keys that are down during the next frame.
    pub fn next_frame(&mut self) -> Keys {
        self.matrix.next_frame()
    }

    fn release(&mut self, chosen: impl Fn(HostKey) -> bool) {
        for (host, meaning) in self.held.extract_if(.., |(host, _)| chosen(*host)) {
            if matches!(meaning, Meaning::Key(_)) {
                self.matrix.release(Holder::Host(host));
            }
        }
    }

    fn any_held(&self, keys: &[HostKey]) -> bool {
        self.held.iter().any(|(held, _)| keys.contains(held))
    }

    /// The printable character that a key stands for: X for Ctrl+X, which types a control code.
    fn legend(&self, host: HostKey, character: Option<char>) -> Option<char> {
        let control = self.any_held(&[HostKey::LeftCtrl, HostKey::RightCtrl]);
        let character = match (character, host) {
            (Some(code @ '\x01'..='\x1a'), _) if control => char::from(code as u8 + b'a' - 1),
            (_, HostKey::Digit(digit)) if control && character.is_none_or(char::is_control) => {
                char::from(b'0' + digit)
            }
            (Some(code @ '\x1b'..='\x1f'), _) if control => char::from(code as u8 + b'@'),
            (character, _) => character?,
        };
        (!character.is_control()).then_some(character)
    }

    fn bound(&self, host: HostKey, character: Option<char>, alt: bool) -> Option<Meaning> {
        let named = Trigger::named(host);
        let chord = Chord {
            alt,
            trigger: named.or(character.map(Trigger::character))?,
        };
        let on_the_joystick = self
            .joystick_bindings
            .meaning(chord)
            .filter(|_| self.joystick);
        let meaning = on_the_joystick.filter(|meaning| *meaning != Meaning::Nothing);
        // A key with a name means only what is bound to that name.
        meaning
            .or(self.bindings.meaning(chord))
            .or(named.map(|_| Meaning::Nothing))
    }

    fn in_place(&self, host: HostKey) -> Option<Meaning> {
        let legend = match host {
            HostKey::Placed(legend) => legend,
            HostKey::Digit(digit) => char::from(b'0' + digit),
            _ => return None,
        };
        let key = key_in_place_of(legend).filter(|_| self.by_position);
        key.map(Meaning::Key)
    }

    fn press_character(&mut self, host: HostKey, character: char) -> Option<CpcKey> {
        let ayocpc_driver::Chord { key, modifier } = self.layout.keys_for(character)?;
        let shifted = modifier == Some(CpcKey::Shift);
        let shift_held = self
            .held
            .iter()
            .any(|(_, meaning)| *meaning == Meaning::Key(CpcKey::Shift));
        let control_held = self.any_held(&[HostKey::LeftCtrl, HostKey::RightCtrl]);
        let shift = match character.is_ascii_alphabetic() {
            _ if shifted == shift_held => Shift::AsHeld,
            true if control_held => Shift::AsHeld,
            true => Shift::Inverted,
            false => Shift::Forced(shifted),
        };
        if modifier == Some(CpcKey::Control) {
            self.matrix
                .press(Holder::Host(host), CpcKey::Control, Shift::AsHeld);
        }
        self.matrix.press(Holder::Host(host), key, shift);
        Some(key)
    }
}
