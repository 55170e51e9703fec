//! Which keys type which character on an English CPC.

use ayocpc_cpc::Key;

/// A key, and the modifier to hold with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chord {
    pub key: Key,
    /// `Key::Shift` or `Key::Control`.
    pub modifier: Option<Key>,
}

const POUND: u8 = 0xA3;
const NONE: u8 = 0xFF;

/// What each key gives alone, with Shift and with Control.
const LEGENDS: [(Key, [u8; 3]); 26] = [
    (Key::Digit1, [b'1', b'!', NONE]),
    (Key::Digit2, [b'2', b'"', b'~']),
    (Key::Digit3, [b'3', b'#', NONE]),
    (Key::Digit4, [b'4', b'$', NONE]),
    (Key::Digit5, [b'5', b'%', NONE]),
    (Key::Digit6, [b'6', b'&', NONE]),
    (Key::Digit7, [b'7', b'\'', NONE]),
    (Key::Digit8, [b'8', b'(', NONE]),
    (Key::Digit9, [b'9', b')', NONE]),
    (Key::Digit0, [b'0', b'_', 0x1F]),
    (Key::Minus, [b'-', b'=', NONE]),
    (Key::Caret, [b'^', POUND, 0x1E]),
    (Key::At, [b'@', b'|', 0x00]),
    (Key::LeftBracket, [b'[', b'{', 0x1B]),
    (Key::RightBracket, [b']', b'}', 0x1D]),
    (Key::Backslash, [b'\\', b'`', 0x1C]),
    (Key::Colon, [b':', b'*', NONE]),
    (Key::Semicolon, [b';', b'+', NONE]),
    (Key::Comma, [b',', b'<', NONE]),
    (Key::Period, [b'.', b'>', NONE]),
    (Key::Slash, [b'/', b'?', NONE]),
    (Key::Space, [b' ', NONE, NONE]),
    (Key::Return, [b'\n', NONE, NONE]),
    (Key::Return, [b'\r', NONE, NONE]),
    (Key::Tab, [b'\t', NONE, NONE]),
    (Key::Del, [0x7F, NONE, NONE]),
];

const LETTERS: [Key; 26] = {
    use Key::*;
    [
        A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
    ]
};

const MODIFIERS: [Option<Key>; 3] = [None, Some(Key::Shift), Some(Key::Control)];

/// How to type `character`, if it can be typed.
pub fn keys_for(character: char) -> Option<Chord> {
    let code = ayocpc_basic::from_unicode(character).filter(|&code| code != NONE)?;
    let letters = (0..).zip(LETTERS);
    let letters = letters.map(|(index, key)| (key, [b'a' + index, b'A' + index, 1 + index]));
    LEGENDS.into_iter().chain(letters).find_map(|(key, codes)| {
        let modifier = MODIFIERS[codes.iter().position(|&given| given == code)?];
        Some(Chord { key, modifier })
    })
}
