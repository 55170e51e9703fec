//! A text file's bytes to rows of Unicode, whatever its encoding and line endings.

use yore::code_pages::CP1252;

use super::characters::{Place, Scanner};
use crate::to_unicode;

pub const MAX_TYPED_LENGTH: usize = 255;
const END_OF_FILE: u8 = 0x1A;

/// The file's lines, without their endings and the characters that take no room.
pub fn split(bytes: &[u8]) -> Vec<String> {
    let text = from_utf_16(bytes);
    let bytes = text.as_deref().map_or(bytes, str::as_bytes);
    let rows = byte_rows(bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes));
    let decode: fn(&[u8]) -> String = if rows.iter().all(|row| str::from_utf8(row).is_ok()) {
        |row| String::from_utf8_lossy(row).into()
    } else if rows.iter().any(|row| has_windows_punctuation_in_code(row)) {
        |row| CP1252.decode(row).into()
    } else {
        |row| row.iter().map(from_cpc).collect()
    };
    let invisible = [
        '\u{AD}', '\u{200B}', '\u{200C}', '\u{200D}', '\u{200E}', '\u{200F}', '\u{2060}',
        '\u{FE0E}', '\u{FE0F}', '\u{FEFF}',
    ];
    rows.into_iter()
        .map(|row| decode(row).replace(invisible, ""))
        .collect()
}

/// Control codes stay as they are, since a listing's structure is made of them.
fn from_cpc(&byte: &u8) -> char {
    match byte {
        ..0x80 => byte.into(),
        _ => to_unicode(byte),
    }
}

/// The text, with any byte-order mark, if the bytes are UTF-16.
pub fn from_utf_16(bytes: &[u8]) -> Option<String> {
    let unit = utf_16(bytes)?;
    let unit_or_error = |pair: &[u8]| pair.try_into().map_or(0xFFFD, unit);
    let units: Vec<u16> = bytes.chunks(2).map(unit_or_error).collect();
    Some(String::from_utf16_lossy(&units))
}

/// A listing starts in ASCII, so UTF-16 shows even without its byte-order mark.
fn utf_16(bytes: &[u8]) -> Option<fn([u8; 2]) -> u16> {
    match bytes {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, 1..=0x7F, 0, ..] => Some(u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, 0, 1..=0x7F, ..] => Some(u16::from_be_bytes),
        _ => None,
    }
}

/// Tells text from tokens and machine code, in which zeros are common.
pub fn is_text(file: &[u8]) -> bool {
    let start = &file[..file.len().min(8)];
    // Tokens can start as UTF-16 does, with a short line that has a low number.
    let is_utf_16 =
        utf_16(file).is_some() && (file[0] > 0x7F || file.get(4..).and_then(utf_16).is_some());
    // A stray zero further on is the listing's fault, and is reported with its line.
    let starts_a_line = matches!(start, [b'0'..=b'9', ..]) && !start.contains(&0);
    let text = file
        .split(|&byte| byte == END_OF_FILE)
        .next()
        .unwrap_or_default();
    let mut from_first_zero = text.iter().skip_while(|&&byte| byte != 0);
    let has_only_padding_zeros =
        matches!(text, [1..=255, ..]) && from_first_zero.all(|&byte| byte == 0);
    is_utf_16 || starts_a_line || has_only_padding_zeros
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
        let end = rest.iter().enumerate().position(ends_row);
        let (row, after) = rest.split_at(end.unwrap_or(rest.len()));
        rows.push(row);
        rest = match after {
            [] | [END_OF_FILE, ..] => &[],
            [b'\r', b'\n', next @ ..] | [_, next @ ..] => next,
        };
    }
    rows
}

fn usual_ending(bytes: &[u8]) -> &'static [u8] {
    let count = |end: &[u8]| bytes.windows(end.len()).filter(|&at| at == end).count();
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
    let text = &text[..text.len().min(MAX_TYPED_LENGTH)];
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
    let mut windows = inside.windows(usual_ending.len());
    let ends_line = usual_ending != b"\n" && windows.any(|window| window == usual_ending);
    let mut later_rows = inside.split(|byte| b"\r\n".contains(byte)).skip(1);
    !ends_line && !later_rows.any(is_numbered)
}

/// A CPC never saves these bytes outside strings and remarks; Windows editors do.
fn has_windows_punctuation_in_code(row: &[u8]) -> bool {
    let mut scanner = Scanner::default();
    // The rest of a line that was cut may start inside a string.
    let starts_a_line = row
        .trim_ascii_start()
        .first()
        .is_some_and(u8::is_ascii_digit);
    starts_a_line
        && row.iter().any(|&byte| {
            scanner.next(byte) == Place::Code
                && matches!(byte, 0x84 | 0x91..=0x94 | 0x96 | 0x97 | 0xA0)
        })
}
