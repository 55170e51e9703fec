//! The keyboard: ten lines of eight switches, which the joysticks share.
//!
//! A decoder pulls one line low, and a closed switch pulls its column low with it. There are no
//! diodes, so current also flows backwards through other closed switches: three corners of a
//! rectangle make the fourth read as pressed. A Plus has diodes for its joysticks.

use serde::{Deserialize, Serialize};

const LINES: usize = 10;

macro_rules! keys {
    ($($key:ident)*) => {
        /// A switch of the matrix, named for its legend on an English CPC.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum Key { $($key),* }

        impl Key {
            /// Every switch, in the order of the firmware's key numbers.
            pub const ALL: [Key; 8 * LINES] = [$(Key::$key),*];

            /// The name that [`Key::from_name`] reads.
            pub fn name(self) -> &'static str {
                match self { $(Key::$key => stringify!($key)),* }
            }
        }
    };
}

keys! {
    Up Right Down F9 F6 F3 Enter FDot
    Left Copy F7 F8 F5 F1 F2 F0
    Clr LeftBracket Return RightBracket F4 Shift Backslash Control
    Caret Minus At P Semicolon Colon Slash Period
    Digit0 Digit9 O I L K M Comma
    Digit8 Digit7 U Y H J N Space
    Digit6 Digit5 R T G F B V
    Digit4 Digit3 E W S D C X
    Digit1 Digit2 Esc Q Tab A CapsLock Z
    Joy0Up Joy0Down Joy0Left Joy0Right Joy0Fire Joy0Fire2 Joy0Fire3 Del
}

impl Key {
    /// The first joystick: up, down, left, right, the main button and the second.
    pub const JOYSTICK_0: [Key; 6] = [
        Key::Joy0Up,
        Key::Joy0Down,
        Key::Joy0Left,
        Key::Joy0Right,
        Key::Joy0Fire,
        Key::Joy0Fire2,
    ];

    /// The second joystick, in the same order. It is wired across keys of line 6.
    pub const JOYSTICK_1: [Key; 6] = [Key::Digit6, Key::Digit5, Key::R, Key::T, Key::G, Key::F];

    /// The firmware's key number, as `INKEY` takes it: eight times the line, plus the column.
    pub fn number(self) -> u8 {
        self as u8
    }

    /// Finds a key by name in either case. `Joy1Up` and its like name the keys under joystick 1.
    pub fn from_name(name: &str) -> Option<Key> {
        let second_joystick = (Key::JOYSTICK_0.iter().zip(Key::JOYSTICK_1))
            .map(|(first, second)| (first.name().replace('0', "1"), second));
        (Key::ALL.into_iter().map(|key| (key.name().to_owned(), key)))
            .chain(second_joystick)
            .find_map(|(known, key)| known.eq_ignore_ascii_case(name).then_some(key))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Keyboard {
    /// A set bit is a closed switch.
    closed: [u8; LINES],
}

impl Keyboard {
    pub fn set(&mut self, key: Key, down: bool) {
        let line = &mut self.closed[usize::from(key.number() / 8)];
        let column = 1 << (key.number() % 8);
        *line = if down {
            *line | column
        } else {
            *line & !column
        };
    }

    pub fn is_down(&self, key: Key) -> bool {
        self.closed[usize::from(key.number() / 8)] & (1 << (key.number() % 8)) != 0
    }

    /// The levels of the columns while `line` is selected. Lines 10 to 15 select nothing.
    pub fn read(&self, line: u8, has_diodes: bool) -> u8 {
        let direct = self.closed.get(usize::from(line)).copied().unwrap_or(0);
        if direct == 0 {
            return !0;
        }
        let mut closed = self.closed;
        if has_diodes {
            closed[LINES - 1] &= 1 << (Key::Del.number() % 8);
        }
        let mut low = closed[usize::from(line)];
        while low != 0 {
            let joined = closed.iter().filter(|&&other| other & low != 0);
            let spread = joined.fold(low, |columns, other| columns | other);
            if spread == low {
                break;
            }
            low = spread;
        }
        !(low | direct)
    }
}
