//! The CPC's character set and Unicode.

/// Codes &80 to &FF, sixteen to a row. Where the obvious character already stands for something
/// else in pasted text (a blank, `^`, a curly quote), a look-alike keeps the mapping reversible.
const UPPER_HALF: [&str; 8] = [
    "\u{2800}▘▝▀▖▌▞▛▗▚▐▜▄▙▟█",
    "·╵╶└╷│┌├╴┘─┴┐┤┬┼",
    "ˆ´¨£©¶§‛¼½¾±÷¬¿¡",
    "αβγδεθλμπσφψχωΣΩ",
    "🮠🮡🮣🮢🮧🮥🮦🮤🮨🮩🮮╳╱╲🮕▒",
    "▔▕▁▏◤◥◢◣🮎🮍🮏🮌🮜🮝🮞🮟",
    "☺☹♣♦♥♠○●□■♂♀♩♪☼🚀",
    "⭡⭣⭠⭢▲▼▶◀🯆🯅🯇🯈💣☁⭥⭤",
];

const CONTROL_PICTURES: u32 = 0x2400;
const DELETE_PICTURE: char = '␡';

fn upper_half() -> impl Iterator<Item = char> {
    UPPER_HALF.iter().flat_map(|row| row.chars())
}

/// The Unicode character for a CPC character code. Every code has its own.
///
/// The result is never a control character: codes below 32 give their pictures, such as `␇`.
pub fn to_unicode(code: u8) -> char {
    match code {
        0x00..=0x1F => char::from_u32(CONTROL_PICTURES + u32::from(code)),
        0x20..=0x7E => Some(char::from(code)),
        0x7F => Some(DELETE_PICTURE),
        _ => UPPER_HALF[usize::from(code >> 4 & 7)]
            .chars()
            .nth(usize::from(code & 15)),
    }
    .unwrap_or(char::REPLACEMENT_CHARACTER)
}

/// The CPC's code for a Unicode character, if it has one.
///
/// This undoes [`to_unicode`], and also takes control characters and what editors and web pages
/// put in place of plain ones: curly quotes, dashes, no-break spaces and `↑` for `^`.
pub fn from_unicode(character: char) -> Option<u8> {
    Some(match character {
        '\0'..='\x7F' => character as u8,
        '␀'..='␟' => (u32::from(character) - CONTROL_PICTURES) as u8,
        DELETE_PICTURE => 0x7F,
        '\u{A0}' | '\u{2000}'..='\u{200A}' | '\u{202F}' | '\u{205F}' | '\u{3000}' => b' ',
        '“' | '”' | '„' | '‟' | '″' => b'"',
        '‘' | '’' | '‚' | '′' => b'\'',
        '‐'..='―' | '−' => b'-',
        '↑' => b'^',
        '×' => b'*',
        '¦' => b'|',
        'ß' => 0xB1,
        'µ' => 0xB7,
        '◆' => 0xE3,
        '↓' => 0xF1,
        '←' => 0xF2,
        '→' => 0xF3,
        _ => 0x80 + upper_half().position(|known| known == character)? as u8,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_code_has_its_own_printable_character() {
        for code in 0..=255 {
            assert!(!to_unicode(code).is_control());
            assert_eq!(from_unicode(to_unicode(code)), Some(code));
        }
    }

    #[test]
    fn known_codes() {
        assert_eq!(
            [0xA3, 0xA4, 0x8F, 0xE3, 0x5E].map(to_unicode),
            ['£', '©', '█', '♦', '^']
        );
        assert_eq!(
            ['↑', '\u{A0}', '”'].map(from_unicode),
            [b'^', b' ', b'"'].map(Some)
        );
        assert_eq!(from_unicode('€'), None);
    }
}
