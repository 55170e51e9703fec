//! Which host keys are shortcuts, and which stand for a CPC key that no character leads to.

use std::iter::repeat;

use ayocpc_cpc::peripherals::Key as CpcKey;

use crate::input::{HostKey, KEY_NAMES, System};

macro_rules! actions {
    ($($action:ident $name:literal $default:literal $purpose:literal,)*) => {
        /// What a shortcut can do.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Action { $($action),* }

        impl Action {
            pub const ALL: &[Action] = &[$(Action::$action),*];

            /// Its name in the settings file.
            pub fn name(self) -> &'static str {
                match self { $(Action::$action => $name),* }
            }

            pub fn purpose(self) -> &'static str {
                match self { $(Action::$action => $purpose),* }
            }

            fn default_chords(self) -> &'static str {
                match self { $(Action::$action => $default),* }
            }
        }
    };
}

actions! {
    Menu "menu" "f12 alt+m" "Menu",
    Open "open" "alt+o" "Open a file",
    Pause "pause" "alt+p pause" "Pause",
    FrameStep "frame-step" "alt+n" "Next frame",
    Rewind "rewind" "alt+r page-up" "Rewind (hold)",
    FullSpeed "full-speed" "alt+f page-down" "Full speed (hold)",
    Reset "reset" "alt+x" "Reset",
    SaveState "save-state" "alt+s" "Save state",
    LoadState "load-state" "alt+l" "Load state",
    UndoSave "undo-save" "alt+z" "Undo the last save",
    NextSide "next-side" "alt+t" "Next side, disc or tape",
    AmstradRoms "amstrad-roms" "alt+b" "Restart with Amstrad's ROMs",
    NextSlot "next-slot" "alt+right" "Next state slot",
    PreviousSlot "previous-slot" "alt+left" "Previous state slot",
    Paste "paste" "alt+v" "Type the clipboard",
    CopyText "copy-text" "alt+c" "Copy the screen's text",
    Joystick "joystick" "alt+j" "Joystick on the cursor keys",
    ScreenKeyboard "screen-keyboard" "alt+k" "On-screen keyboard",
    MoveKeyboard "move-keyboard" "alt+h" "Move the on-screen keyboard",
    FullScreen "full-screen" "f11" "Fill the screen",
    Louder "louder" "alt+up" "Louder",
    Quieter "quieter" "alt+down" "Quieter",
    Mute "mute" "alt+u" "Mute",
    Screenshot "screenshot" "alt+i" "Screenshot",
    SaveSnapshot "save-snapshot" "" "Save a snapshot",
    RecordSound "record-sound" "alt+w" "Record a WAV",
    RecordAnimation "record-animation" "alt+g" "Record a GIF",
    Quit "quit" "alt+q" "Quit",
}

impl Action {
    /// Whether the host's auto-repeat does it again.
    pub fn repeats(self) -> bool {
        matches!(self, Self::FrameStep | Self::Louder | Self::Quieter)
    }

    /// Whether an open menu stays open.
    pub fn suits_the_menu(self) -> bool {
        use Action::*;
        matches!(
            self,
            Menu | Open | NextSlot | PreviousSlot | Joystick | FullScreen | Louder | Quieter | Mute
        )
    }
}

const CPC_KEYS: &[(CpcKey, &str)] = &[
    (CpcKey::Copy, "insert end alt+y"),
    (CpcKey::Clr, "delete alt+backspace"),
    (CpcKey::Del, "backspace"),
    (CpcKey::Return, "enter"),
    (CpcKey::Enter, "keypad-enter alt+enter"),
    (CpcKey::CapsLock, "alt+a"),
    (CpcKey::F1, "f1 keypad-1"),
    (CpcKey::F2, "f2 keypad-2"),
    (CpcKey::F3, "f3 keypad-3"),
    (CpcKey::F4, "f4 keypad-4"),
    (CpcKey::F5, "f5 keypad-5"),
    (CpcKey::F6, "f6 keypad-6"),
    (CpcKey::F7, "f7 keypad-7"),
    (CpcKey::F8, "f8 keypad-8"),
    (CpcKey::F9, "f9 keypad-9"),
    (CpcKey::F0, "f10 keypad-0"),
    (CpcKey::FDot, "keypad-dot alt+d"),
    (CpcKey::Esc, "escape"),
    (CpcKey::Tab, "tab"),
    (CpcKey::Space, "space"),
    (CpcKey::Shift, "left-shift right-shift"),
    (CpcKey::Control, "left-ctrl right-ctrl"),
    (CpcKey::Up, "up"),
    (CpcKey::Down, "down"),
    (CpcKey::Left, "left"),
    (CpcKey::Right, "right"),
];

const JOYSTICK_KEYS: &[(CpcKey, &str)] = &[
    (CpcKey::Joy0Up, "up"),
    (CpcKey::Joy0Down, "down"),
    (CpcKey::Joy0Left, "left"),
    (CpcKey::Joy0Right, "right"),
    (CpcKey::Joy0Fire, "left-ctrl right-ctrl"),
    (CpcKey::Joy0Fire2, "tab"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    Named(HostKey),
    /// Letters are kept in lower case.
    Character(char),
}

/// A host key, alone or with Alt (Command on a Mac, where Option types characters).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chord {
    pub alt: bool,
    pub trigger: Trigger,
}

impl Trigger {
    pub fn character(character: char) -> Self {
        Self::Character(character.to_lowercase().next().unwrap_or(character))
    }

    pub fn named(key: HostKey) -> Option<Self> {
        KEY_NAMES
            .iter()
            .any(|(known, _)| *known == key)
            .then_some(Self::Named(key))
    }
}

impl Chord {
    pub fn parse(text: &str) -> Result<Self, String> {
        let (alt, name) = match text.split_at_checked(4) {
            Some((prefix, name)) if prefix.eq_ignore_ascii_case("alt+") => (true, name),
            _ => (false, text),
        };
        let mut characters = name.chars();
        let trigger = match (characters.next(), characters.next()) {
            (Some(character), None) => Some(Trigger::character(character)),
            _ => (KEY_NAMES.iter())
                .find(|(_, known)| known.eq_ignore_ascii_case(name))
                .map(|(key, _)| Trigger::Named(*key)),
        };
        trigger.map(|trigger| Self { alt, trigger }).ok_or_else(|| {
            format!(
                "{text:?} is not a key; write a character or a name such as \"page-up\", \
                 alone or after \"alt+\""
            )
        })
    }

    /// As the settings have it.
    pub fn name(self) -> String {
        match (self.trigger, self.alt) {
            (Trigger::Character(character), false) => character.to_string(),
            (Trigger::Character(character), true) => format!("alt+{character}"),
            _ => self.spelling(System::Linux).to_lowercase(),
        }
    }

    pub fn spelling(self, system: System) -> String {
        let modifier = match (self.alt, system) {
            (false, _) => "",
            (true, System::MacOs) => "Cmd+",
            (true, _) => "Alt+",
        };
        match self.trigger {
            Trigger::Character(character) => format!("{modifier}{}", character.to_uppercase()),
            Trigger::Named(key) => {
                let known = KEY_NAMES.iter().find(|(known, _)| *known == key);
                format!("{modifier}{}", known.map_or("?", |(_, name)| name))
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Action(Action),
    Key(CpcKey),
    Nothing,
}

impl Meaning {
    /// As the settings have it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Action(action) => action.name(),
            Self::Key(key) => key.name(),
            Self::Nothing => "none",
        }
    }

    /// As the menu has it.
    pub fn label(self) -> String {
        match self {
            Self::Action(action) => action.purpose().into(),
            Self::Key(CpcKey::Joy0Fire2) => "Joystick's second fire".into(),
            Self::Key(key) => match key.name().strip_prefix("Joy0") {
                Some(switch) => format!("Joystick {}", switch.to_lowercase()),
                None => format!("Key {}", key.name().trim_start_matches("Digit")),
            },
            Self::Nothing => "Nothing".into(),
        }
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        let action = Action::ALL
            .iter()
            .find(|action| action.name().eq_ignore_ascii_case(text));
        action
            .map(|action| Self::Action(*action))
            .or_else(|| CpcKey::from_name(text).map(Self::Key))
            .or_else(|| text.eq_ignore_ascii_case("none").then_some(Self::Nothing))
            .ok_or_else(|| {
                format!(
                    "{text:?} is not a CPC key (such as \"Copy\"), a shortcut (such as \"pause\") \
                     or \"none\""
                )
            })
    }
}

fn meanings(keys: &[(CpcKey, &'static str)]) -> impl Iterator<Item = (Meaning, &'static str)> {
    (keys.iter()).map(|&(key, chords)| (Meaning::Key(key), chords))
}

/// Chords and their meanings, the user's own first.
#[derive(Clone, Debug, PartialEq)]
pub struct Bindings {
    list: Vec<(Chord, Meaning)>,
    /// It decides which key stands for Alt.
    pub system: System,
}

impl Bindings {
    pub fn usual() -> Self {
        let shortcut = |&action: &Action| (Meaning::Action(action), action.default_chords());
        Self::from_table(Action::ALL.iter().map(shortcut).chain(meanings(CPC_KEYS)))
    }

    /// Those that come first while the joystick is on the cursor keys.
    pub fn usual_joystick() -> Self {
        Self::from_table(meanings(JOYSTICK_KEYS))
    }

    fn from_table(table: impl Iterator<Item = (Meaning, &'static str)>) -> Self {
        let parse = |chord| Chord::parse(chord).expect("a built-in chord");
        let pairs = table.flat_map(|(meaning, chords)| {
            chords.split_whitespace().map(parse).zip(repeat(meaning))
        });
        let (list, system) = (pairs.collect(), System::Linux);
        Self { list, system }
    }

    pub fn bind(&mut self, chord: Chord, meaning: Meaning) {
        self.list.retain(|(bound, _)| *bound != chord);
        self.list.insert(0, (chord, meaning));
    }

    /// Gives a chord back the meaning that it has in `usual`, if any.
    pub fn reset(&mut self, chord: Chord, usual: &Self) {
        self.list.retain(|(bound, _)| *bound != chord);
        (self.list).extend(usual.meaning(chord).map(|meaning| (chord, meaning)));
    }

    /// Those that `other` does not have.
    pub fn beyond(&self, other: &Self) -> impl Iterator<Item = (Chord, Meaning)> {
        (self.list.iter().copied()).filter(|binding| !other.list.contains(binding))
    }

    pub fn meaning(&self, chord: Chord) -> Option<Meaning> {
        self.list
            .iter()
            .find(|(bound, _)| *bound == chord)
            .map(|(_, meaning)| *meaning)
    }

    pub fn chords(&self, meaning: Meaning) -> impl Iterator<Item = String> {
        self.list
            .iter()
            .filter(move |(_, bound)| *bound == meaning)
            .map(|(chord, _)| chord.spelling(self.system))
    }

    /// The chord to show beside an action; empty if it has none.
    pub fn shortcut(&self, action: Action) -> String {
        self.chords(Meaning::Action(action))
            .next()
            .unwrap_or_default()
    }
}
