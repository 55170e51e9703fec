//! A browser's names for keys, as the app's.

use ayocpc_ui::{HostKey, KEY_NAMES, screen_keyboard};
use wasm_bindgen::prelude::*;

/// Tells the host's keys apart by their `KeyboardEvent.code`.
#[derive(Default)]
pub struct HostKeys {
    /// The codes that have no name of ours, in the order in which they were first seen.
    numbered: Vec<String>,
}

impl HostKeys {
    pub fn named(&mut self, code: &str) -> HostKey {
        let name = match code {
            "AltLeft" => return HostKey::LeftAlt,
            "AltRight" => return HostKey::RightAlt,
            "ShiftLeft" => "LeftShift",
            "ShiftRight" => "RightShift",
            "ControlLeft" => "LeftCtrl",
            "ControlRight" => "RightCtrl",
            "NumpadDecimal" => "KeypadDot",
            "ContextMenu" => "Menu",
            _ => &code.replace("Arrow", "").replace("Numpad", "Keypad"),
        };
        let named = (KEY_NAMES.iter()).find(|(_, known)| known.replace('-', "") == name);
        let digit = || Some(HostKey::Digit(code.strip_prefix("Digit")?.parse().ok()?));
        let known = named.map(|&(key, _)| key).or_else(digit);
        let known = known.or(legend(code).map(HostKey::Placed));
        known.unwrap_or_else(|| self.number(code))
    }

    fn number(&mut self, code: &str) -> HostKey {
        let seen = self.numbered.iter().position(|known| known == code);
        let number = seen.unwrap_or_else(|| {
            self.numbered.push(code.into());
            self.numbered.len() - 1
        });
        HostKey::Numbered(number as u16)
    }
}

/// What an American keyboard types at this key, which is how codes are named.
fn legend(code: &str) -> Option<char> {
    Some(match code {
        "Minus" => '-',
        "Equal" => '=',
        "BracketLeft" => '[',
        "BracketRight" => ']',
        "Semicolon" => ';',
        "Quote" => '\'',
        "Backslash" => '\\',
        "Backquote" => '`',
        "Comma" => ',',
        "Period" => '.',
        "Slash" => '/',
        _ => code
            .strip_prefix("Key")?
            .to_ascii_lowercase()
            .parse()
            .ok()?,
    })
}

/// A key of the on-screen keyboard. Its place and width are in quarters of a key.
#[wasm_bindgen(getter_with_clone)]
pub struct KeyCap {
    pub key: String,
    pub row: i32,
    pub left: i32,
    pub width: i32,
    pub legend: String,
    pub shifted: String,
}

#[wasm_bindgen(js_name = keyCaps)]
pub fn key_caps() -> Vec<KeyCap> {
    let caps = screen_keyboard::caps().into_iter().map(|cap| KeyCap {
        key: cap.key.name().into(),
        row: cap.row,
        left: cap.left,
        width: cap.width,
        legend: cap.legend.into(),
        shifted: cap.shifted.into(),
    });
    caps.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_are_named_or_else_told_apart() {
        let mut keys = HostKeys::default();
        let codes = ["ArrowUp", "Numpad7", "NumpadEnter", "PageUp", "Digit3"];
        use HostKey::*;
        let expected = [Up, NumPad7, NumPadEnter, PageUp, Digit(3)];
        assert_eq!(codes.map(|code| keys.named(code)), expected);
        let others = ["KeyQ", "Quote", "IntlRo", "Lang1", "IntlRo"].map(|code| keys.named(code));
        let expected = [
            Placed('q'),
            Placed('\''),
            Numbered(0),
            Numbered(1),
            Numbered(0),
        ];
        assert_eq!(others, expected);
    }
}
