//! What a row of text looks like at its two ends, which tells a line from the rest of one.

use super::characters::{Place, Scanner};
use crate::from_unicode;
use crate::tokenise::keyword_at;
use crate::tokens::is_name_character;

/// More than the longest name, and the spaces after it.
const OPENING_LENGTH: usize = 64;
/// What a scanner of print gives for 0, 1, 2, 5 and 8.
const DIGIT_LOOKALIKES: &str = "OoIlZSB";

/// What follows the digits at the start of a row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Opening {
    Nothing,
    /// A command, an RSX or an assignment.
    Statement,
    /// A colon or an apostrophe, which may as well follow a number within a line.
    Separator,
    /// A word that is no command: a slip in typing, or prose.
    Word,
    /// A keyword that only goes within a statement, such as THEN.
    Keyword,
    Other,
}

#[derive(Clone, Copy)]
pub struct Numbered {
    /// `None` if no line could have it.
    pub number: Option<u16>,
    pub is_spaced: bool,
    pub opening: Opening,
}

impl Numbered {
    pub fn of(row: &str) -> Option<Self> {
        let (digits, rest) = split_number(row)?;
        Some(Self {
            number: digits.parse().ok().filter(|&number| number != 0),
            is_spaced: row.trim_start()[digits.len()..].starts_with(char::is_whitespace),
            opening: opening(rest),
        })
    }

    /// Whether it starts as LIST would start a line.
    pub fn is_plain_line(self) -> bool {
        let is_code = matches!(self.opening, Opening::Statement | Opening::Separator);
        self.number.is_some() && self.is_spaced && is_code
    }
}

/// A row's line number, and what follows it and the one space after.
pub fn split_number(row: &str) -> Option<(&str, &str)> {
    let row = row.trim_start();
    let (digits, rest) = row.split_at(row.bytes().take_while(u8::is_ascii_digit).count());
    let rest = rest.strip_prefix(char::is_whitespace).unwrap_or(rest);
    (!digits.is_empty()).then_some((digits, rest))
}

fn codes(text: &str) -> impl Iterator<Item = u8> {
    let code = |character: char| match character.is_whitespace() {
        true => b' ',
        false => from_unicode(character).unwrap_or(b'~'),
    };
    text.chars().map(code)
}

fn opening(text: &str) -> Opening {
    let text: Vec<u8> = codes(text.trim_start()).take(OPENING_LENGTH).collect();
    let after_name = (text.iter())
        .skip_while(|&&code| is_name_character(code))
        .find(|code| !b"%$! ".contains(code));
    match (text.first(), keyword_at(&text)) {
        (None, _) => Opening::Nothing,
        (Some(b':' | b'\''), _) => Opening::Separator,
        (Some(b'|' | b'?'), _) => Opening::Statement,
        (_, Some(keyword)) if keyword.starts_a_statement() => Opening::Statement,
        (Some(first), None) if first.is_ascii_alphabetic() => match after_name {
            Some(b'=') => Opening::Statement,
            Some(b'(' | b'[') if text.contains(&b'=') || !text.contains(&b')') => {
                Opening::Statement
            }
            _ => Opening::Word,
        },
        (Some(first), Some(_)) if first.is_ascii_alphabetic() => Opening::Keyword,
        _ => Opening::Other,
    }
}

/// Whether a row that starts with digits is prose, such as "3D Maze" or "12/03/1985".
pub fn is_title(row: &str) -> bool {
    let (_, text) = split_number(row).unwrap_or_default();
    let could_be_code = text.contains(['=', '"', '“', ':', '\'', '’']);
    !could_be_code && opening(text) != Opening::Statement
}

/// Whether the statement after a row's number is GOTO or GOSUB. No other can follow a number
/// within a line, as these do after IF or ON.
pub fn starts_with_jump(row: &str) -> bool {
    let (_, text) = split_number(row).unwrap_or_default();
    keyword_at(text.trim_start().as_bytes()).is_some_and(|keyword| keyword.text.starts_with("GO"))
}

pub fn is_comment(row: &str) -> bool {
    let row = row.trim().to_ascii_uppercase();
    let is_stream = matches!(row.as_bytes(), [b'#', b'0'..=b'9', ..]);
    row == "REM"
        || !is_stream
            && ["REM ", "'", "’", "#", "//", ";", "```"]
                .iter()
                .any(|mark| row.starts_with(mark))
}

/// Whether a row is what a screen or a page has below a listing.
pub fn is_sign_off(row: &str) -> bool {
    ["RUN", "READY", "LIST", "```"].contains(&&*row.trim().to_ascii_uppercase())
}

/// Whether a row is a line with a letter for a digit in its number, as in `11O PRINT`.
pub fn has_letter_in_number(row: &str) -> bool {
    let (first, rest) = row.trim_start().split_once(' ').unwrap_or_default();
    let is_digit = |character: char| character.is_ascii_digit();
    let is_lookalike = |character| DIGIT_LOOKALIKES.contains(character);
    first.contains(is_digit)
        && first.contains(is_lookalike)
        && first.chars().all(|c| is_digit(c) || is_lookalike(c))
        && matches!(opening(rest), Opening::Statement | Opening::Separator)
}

/// What a space between two rows would do to their line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gap {
    Harmless,
    /// It would split a keyword, a name or a number.
    Harmful,
    /// A keyword seems to need it.
    Needed,
    /// It would be part of a string or of an item of DATA.
    Text,
}

/// A line as far as it has been read.
#[derive(Default)]
pub struct Ending {
    scanner: Scanner,
    open_brackets: usize,
    /// The last character that is not a space.
    last: u8,
    /// The letters and digits that end there.
    word: Vec<u8>,
    ends_in_space: bool,
    data_has_spaces: bool,
}

impl Ending {
    pub fn read(&mut self, text: &str) {
        for code in codes(text) {
            let was_data = self.scanner.place() == Place::Data;
            match (self.scanner.next(code), code) {
                (Place::Code, b'(') => self.open_brackets += 1,
                (Place::Code, b')') => self.open_brackets = self.open_brackets.saturating_sub(1),
                (_, b' ') => self.data_has_spaces |= was_data && is_name_character(self.last),
                _ => {}
            }
            if code != b' ' {
                if self.ends_in_space || !is_name_character(code) {
                    self.word.clear();
                }
                if is_name_character(code) && self.word.len() < OPENING_LENGTH {
                    self.word.push(code);
                }
                self.last = code;
            }
            self.ends_in_space = code == b' ';
        }
    }

    pub fn place(&self) -> Place {
        self.scanner.place()
    }

    /// Whether it stops in the middle of an expression or a statement.
    pub fn wants_more_code(&self) -> bool {
        self.place() == Place::Code
            && (self.open_brackets > 0
                || b"=+-*/^\\<>&#@|".contains(&self.last)
                || keyword_at(&self.word).is_some_and(|keyword| !keyword.may_end_a_line()))
    }

    /// The same, or in a list or a string that `next` would carry on.
    pub fn invites(&self, next: &str) -> bool {
        match self.place() {
            Place::String => codes(next).filter(|&code| code == b'"').count() % 2 == 1,
            Place::Remark => false,
            _ if self.last == b':' => split_number(next).is_none(),
            Place::Code | Place::Data => self.last == b',' || self.wants_more_code(),
        }
    }

    pub fn gap_before(&self, next: &str) -> Gap {
        let next: Vec<u8> = codes(next).take(OPENING_LENGTH).collect();
        let first = next.first().copied().unwrap_or(b' ');
        let joins_words = !self.ends_in_space && !self.word.is_empty() && is_name_character(first);
        let whole_word = keyword_at(&[&self.word, &next[..]].concat());
        match self.place() {
            Place::String => Gap::Text,
            Place::Data if self.last == b',' || first == b',' => Gap::Harmless,
            Place::Data if self.data_has_spaces => Gap::Text,
            Place::Code if joins_words => match whole_word {
                Some(keyword) if keyword.text.len() > self.word.len() => Gap::Harmful,
                _ if keyword_at(&self.word).or(keyword_at(&next)).is_some() => Gap::Needed,
                _ => Gap::Harmful,
            },
            _ => Gap::Harmless,
        }
    }
}
