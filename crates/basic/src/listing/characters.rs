//! A row of Unicode to the CPC's characters.

use crate::tokens::is_name_character;
use crate::{Error, from_unicode};

/// What part of a line a character is in.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Place {
    #[default]
    Code,
    Data,
    String,
    Remark,
}

/// Follows a line from its start, to tell code from the text in it.
#[derive(Default)]
pub struct Scanner {
    statement: Place,
    in_string: bool,
    word: Vec<u8>,
}

impl Scanner {
    /// Where the next character would be.
    pub fn place(&self) -> Place {
        if self.in_string {
            Place::String
        } else {
            self.statement
        }
    }

    /// Moves over a character and says where it was.
    pub fn next(&mut self, character: u8) -> Place {
        if self.place() == Place::Code {
            if character.is_ascii_alphabetic()
                || is_name_character(character) && !self.word.is_empty()
            {
                self.word.push(character.to_ascii_uppercase());
            } else {
                match self.word.as_slice() {
                    b"REM" => self.statement = Place::Remark,
                    b"DATA" => self.statement = Place::Data,
                    _ => {}
                }
                self.word.clear();
            }
        }
        let place = self.place();
        match (place, character) {
            (Place::Remark, _) => {}
            (_, b'"') => self.in_string = !self.in_string,
            (Place::Code, b'\'') => self.statement = Place::Remark,
            (Place::Data, b':') => self.statement = Place::Code,
            _ => {}
        }
        place
    }
}

/// Converts the text of `line`. A character that the CPC lacks is an error in code; in a string or
/// remark it is replaced, and `note` is told.
pub fn to_cpc(text: &str, line: u16, note: &mut impl FnMut(String)) -> Result<Vec<u8>, Error> {
    let last_straight_quote = text.rfind('"');
    let mut opening_quote = '"';
    let mut scanner = Scanner::default();
    let mut converted = Vec::new();
    let mut replaced = None;
    for (at, character) in text.char_indices() {
        let place = scanner.place();
        let start = converted.len();
        match (from_unicode(character), spelled_out(character)) {
            (Some(0), _) => return Err(Error::ZeroByte { line }),
            // Curly quotes between straight ones quote something inside the string.
            (Some(b'"'), _)
                if place == Place::String
                    && character != '"'
                    && opening_quote == '"'
                    && last_straight_quote > Some(at) =>
            {
                converted.push(b'\'');
            }
            (Some(code), _) => converted.push(code),
            (None, Some(spelling)) => converted.extend(spelling.bytes()),
            // Some tools write the CPC's block graphics as the code points of the same number.
            (None, None) if character.is_control() => converted.push(character as u8),
            (None, None) if place == Place::Code => {
                return Err(Error::UnknownCharacter { line, character });
            }
            (None, None) if is_combining_accent(character) => {
                replaced.get_or_insert(character);
            }
            (None, None) => {
                converted.push(without_accent(character).unwrap_or(b'?'));
                replaced.get_or_insert(character);
            }
        }
        for &code in &converted[start..] {
            scanner.next(code);
        }
        if place != Place::String {
            opening_quote = character;
        }
    }
    if let Some(character) = replaced {
        let code_point = u32::from(character);
        note(format!(
            "the CPC has no character U+{code_point:04X}; line {line} has a plain letter or ? instead"
        ));
    }
    Ok(converted)
}

/// What was typed before an editor made one character of it.
fn spelled_out(character: char) -> Option<&'static str> {
    Some(match character {
        '…' => "...",
        '≤' => "<=",
        '≥' => ">=",
        '≠' => "<>",
        'ﬁ' => "fi",
        'ﬂ' => "fl",
        _ => return None,
    })
}

fn is_combining_accent(character: char) -> bool {
    ('\u{300}'..='\u{36F}').contains(&character)
}

fn without_accent(character: char) -> Option<u8> {
    const FROM_C0: &[u8; 64] = b"AAAAAAACEEEEIIIIDNOOOOO?OUUUUY??aaaaaaaceeeeiiiidnooooo?ouuuuy?y";
    FROM_C0
        .get((character as usize).checked_sub(0xC0)?)
        .copied()
}
