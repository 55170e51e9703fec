//! Tokens back to text, as LIST shows them.

use std::collections::HashMap;

use crate::tokens::{self, is_name_character};
use crate::{Dialect, Error, PROGRAM_START, real};

/// The length, the line number and the closing zero.
pub const LINE_OVERHEAD: usize = 5;

/// Where a line lies in a tokenised program.
struct StoredLine<'a> {
    offset: usize,
    number: u16,
    tokens: &'a [u8],
}

/// Each line's number and text. Whatever follows the program's end is ignored.
pub fn program(bytes: &[u8], dialect: Dialect) -> Result<Vec<(u16, Vec<u8>)>, Error> {
    let lines = stored_lines(bytes)?;
    // A line's address is that of the zero which closes the line before it.
    let numbers_by_address = lines
        .iter()
        .map(|line| (usize::from(PROGRAM_START) + line.offset - 1, line.number))
        .collect();
    let list = |line: &StoredLine| {
        let mut lister = Lister {
            rest: line.tokens,
            text: Vec::new(),
            dialect,
            numbers_by_address: &numbers_by_address,
            after_word: false,
            in_data: false,
        };
        while lister.item().is_some() {}
        (line.number, lister.text)
    };
    Ok(lines.iter().map(list).collect())
}

fn stored_lines(bytes: &[u8]) -> Result<Vec<StoredLine<'_>>, Error> {
    let mut lines = Vec::new();
    let mut offset = 0;
    loop {
        let damaged = Error::Damaged { offset };
        let length = match bytes[offset..] {
            [] | [0] | [0, 0, ..] => return Ok(lines),
            [low, high, ..] => usize::from(u16::from_le_bytes([low, high])),
            _ => return Err(damaged),
        };
        match bytes.get(offset..offset + length) {
            Some([_, _, low, high, tokens @ .., 0]) if offset + length <= usize::from(u16::MAX) => {
                lines.push(StoredLine {
                    offset,
                    number: u16::from_le_bytes([*low, *high]),
                    tokens,
                });
            }
            _ => return Err(damaged),
        }
        offset += length;
    }
}

struct Lister<'a> {
    rest: &'a [u8],
    text: Vec<u8>,
    dialect: Dialect,
    numbers_by_address: &'a HashMap<usize, u16>,
    /// A word or number would run into the last item without a space between.
    after_word: bool,
    /// The statement's items are plain text.
    in_data: bool,
}

impl Lister<'_> {
    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (taken, rest) = self.rest.split_first_chunk()?;
        self.rest = rest;
        Some(*taken)
    }

    fn take_word(&mut self) -> Option<u16> {
        self.take().map(u16::from_le_bytes)
    }

    fn separate(&mut self) {
        if self.after_word {
            self.text.push(b' ');
        }
    }

    fn push_word(&mut self, word: &str) {
        self.separate();
        self.text.extend(word.bytes());
        self.after_word = true;
    }

    fn push_symbol(&mut self, symbol: &[u8]) {
        self.text.extend(symbol);
        self.after_word = false;
    }

    /// Copies text up to and including `end`, or to the end of the line.
    fn copy_through(&mut self, end: u8) -> Option<()> {
        loop {
            let [byte] = self.take().filter(|&[byte]| byte != 0)?;
            self.text.push(byte);
            if byte == end {
                return Some(());
            }
        }
    }

    fn name(&mut self) -> Option<()> {
        loop {
            let [byte] = self.take()?;
            let character = byte & !tokens::LAST_CHARACTER;
            self.text.extend((character != 0).then_some(character));
            if byte != character {
                self.after_word = true;
                return Some(());
            }
        }
    }

    /// Lists one item; `None` at the end of the line.
    fn item(&mut self) -> Option<()> {
        let [token] = self.take()?;
        match token {
            0 => return None,
            tokens::SEPARATOR => {
                self.in_data = false;
                if !matches!(
                    self.rest.first(),
                    Some(&(tokens::ELSE | tokens::APOSTROPHE))
                ) {
                    self.push_symbol(b":");
                }
            }
            tokens::INTEGER_VARIABLE..=tokens::PLAIN_VARIABLE => self.variable(token)?,
            tokens::ZERO..=tokens::REAL => {
                let number = self.number(token)?;
                self.push_word(&number);
            }
            b'"' => {
                self.push_symbol(b"\"");
                self.copy_through(b'"')?;
            }
            // LIST takes a bar in DATA (and BASIC 1.0 one in a remark) for a command, and loses
            // the character after it. We show what is stored.
            tokens::RSX if !self.in_data => {
                self.take::<1>()?;
                self.push_symbol(b"|");
                self.name()?;
            }
            tokens::FUNCTION_PREFIX => {
                let [function] = self.take()?;
                self.keyword(u16::from_be_bytes([token, function]));
            }
            tokens::REM | tokens::APOSTROPHE => {
                self.keyword(token.into());
                self.copy_through(0)?;
            }
            0x80.. => {
                self.in_data |= matches!(token, tokens::DATA | tokens::DEFINT..=tokens::DEFSTR);
                self.keyword(token.into());
            }
            b'$' | b'%' | b'!' | b'.' if token != b'.' || self.dialect == Dialect::V1_1 => {
                self.separate();
                self.push_symbol(&[token]);
            }
            _ => self.push_symbol(&[token]),
        }
        Some(())
    }

    fn variable(&mut self, token: u8) -> Option<()> {
        self.take_word()?;
        self.separate();
        self.name()?;
        match token {
            tokens::INTEGER_VARIABLE => self.push_symbol(b"%"),
            tokens::STRING_VARIABLE => self.push_symbol(b"$"),
            tokens::REAL_VARIABLE => self.push_symbol(b"!"),
            _ => {}
        }
        Some(())
    }

    fn number(&mut self, token: u8) -> Option<String> {
        Some(match token {
            tokens::ZERO..=tokens::TEN => (token - tokens::ZERO).to_string(),
            tokens::BYTE => self.take::<1>()?[0].to_string(),
            tokens::WORD => (self.take_word()? as i16).to_string(),
            tokens::BINARY => format!("&X{:b}", self.take_word()?),
            tokens::HEX => format!("&{:X}", self.take_word()?),
            tokens::LINE_ADDRESS => {
                let address = self.take_word()?;
                self.numbers_by_address
                    .get(&address.into())
                    .unwrap_or(&address)
                    .to_string()
            }
            tokens::LINE_NUMBER => self.take_word()?.to_string(),
            _ => real::to_text(self.take()?),
        })
    }

    fn keyword(&mut self, token: u16) {
        let Some(text) = tokens::text_of(token, self.dialect) else {
            // LIST stops with an error here. Showing the byte keeps the rest readable.
            return self.push_symbol(&[token as u8]);
        };
        if text.starts_with(|first: char| first.is_ascii_alphabetic()) {
            self.push_word(text);
            self.after_word =
                token != tokens::FN.into() && text.bytes().last().is_some_and(is_name_character);
        } else {
            self.push_symbol(text.as_bytes());
        }
    }
}
