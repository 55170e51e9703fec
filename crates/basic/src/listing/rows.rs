//! A text file's bytes to rows of Unicode, whatever its encoding and line endings.

use super::characters::{Place, Scanner};
use crate::to_unicode;

const END_OF_FILE: u8 = 0x1A;

/// The file's lines, without their endings and the characters that take no room.
pub fn split(bytes: &[u8]) -> Vec<String> {
    let utf8 = utf16_to_utf8(bytes);
    let bytes = utf8.as_deref().unwrap_or(bytes);
    let rows = byte_rows(bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes));
    let decode: fn(&[u8]) -> String = if rows.iter().all(|row| str::from_utf8(row).is_ok()) {
        |row| String::from_utf8_lossy(row).into()
    } else if rows.iter().any(|row| has_windows_punctuation_in_code(row)) {
        |row| row.iter().map(|&byte| from_windows_1252(byte)).collect()
    } else {
        |row| {
            row.iter()
                .map(|&byte| {
                    if byte.is_ascii() {
                        byte.into()
                    } else {
                        to_unicode(byte)
                    }
                })
                .collect()
        }
    };
    let invisible = [
        '\u{AD}', '\u{200B}', '\u{200C}', '\u{200D}', '\u{200E}', '\u{200F}', '\u{2060}',
        '\u{FE0E}', '\u{FE0F}', '\u{FEFF}',
    ];
    rows.into_iter()
        .map(|row| decode(row).replace(invisible, ""))
        .collect()
}

fn utf16_to_utf8(bytes: &[u8]) -> Option<Vec<u8>> {
    let unit = match bytes {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, 1..=0x7F, 0, ..] => u16::from_le_bytes,
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, 0, 1..=0x7F, ..] => u16::from_be_bytes,
        _ => return None,
    };
    let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
    Some(String::from_utf16_lossy(&units).into_bytes())
}

/// Splits at line endings, and stops at Ctrl-Z or zero padding.
///
/// CR, LF and Ctrl-Z are also control codes that programs print. Within a string that goes on to
/// be closed before the next numbered line they are kept, unless they are the CR or CR LF that
/// ends the file's lines.
fn byte_rows(bytes: &[u8]) -> Vec<&[u8]> {
    let padding = bytes.iter().rev().take_while(|&&byte| byte == 0).count();
    let mut rest = &bytes[..bytes.len() - padding];
    let usual_ending = usual_ending(rest);
    let mut rows = Vec::new();
    while !rest.is_empty() {
        let mut scanner = Scanner::default();
        let ends_row = |(at, &byte): (usize, &u8)| {
            let in_string = scanner.next(byte) == Place::String;
            matches!(byte, b'\r' | b'\n' | END_OF_FILE)
                && !(in_string && string_goes_on(&rest[at..], usual_ending))
        };
        let (row, after) = rest.split_at(
            rest.iter()
                .enumerate()
                .position(ends_row)
                .unwrap_or(rest.len()),
        );
        rows.push(row);
        rest = match after {
            [] | [END_OF_FILE, ..] => &[],
            [b'\r', b'\n', next @ ..] | [_, next @ ..] => next,
        };
    }
    rows
}

fn usual_ending(bytes: &[u8]) -> &'static [u8] {
    let count = |ending: &[u8]| {
        bytes
            .windows(ending.len())
            .filter(|&window| window == ending)
            .count()
    };
    let (both, returns, feeds) = (count(b"\r\n"), count(b"\r"), count(b"\n"));
    if both > 0 && 2 * both >= returns.max(feeds) {
        b"\r\n"
    } else if returns > feeds {
        b"\r"
    } else {
        b"\n"
    }
}

/// Whether the control code that starts `text` is part of a string, and not the end of its line.
fn string_goes_on(text: &[u8], usual_ending: &[u8]) -> bool {
    let text = &text[..text.len().min(super::MAX_TYPED_LENGTH)];
    let Some(closing_quote) = text.iter().position(|&byte| byte == b'"') else {
        return false;
    };
    let inside = &text[..closing_quote];
    let is_numbered = |row: &[u8]| {
        let row = row.trim_ascii_start();
        let digits = row.iter().take_while(|byte| byte.is_ascii_digit()).count();
        digits > 0
            && row
                .get(digits)
                .is_some_and(|next| usual_ending == b"\n" || *next == b' ')
    };
    let ends_line = usual_ending != b"\n"
        && inside
            .windows(usual_ending.len())
            .any(|window| window == usual_ending);
    !ends_line
        && !inside
            .split(|byte| b"\r\n".contains(byte))
            .skip(1)
            .any(is_numbered)
}

/// A CPC never saves these bytes outside strings and remarks; Windows editors do.
fn has_windows_punctuation_in_code(row: &[u8]) -> bool {
    let mut scanner = Scanner::default();
    row.iter().any(|&byte| {
        scanner.next(byte) == Place::Code && matches!(byte, 0x84 | 0x91..=0x94 | 0x96 | 0x97 | 0xA0)
    })
}

fn from_windows_1252(byte: u8) -> char {
    const FROM_80: &str = "€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";
    let special = byte
        .checked_sub(0x80)
        .and_then(|index| FROM_80.chars().nth(index.into()));
    special.unwrap_or(byte.into())
}
