//! One line of text to tokens.

use crate::tokens::{self, Keyword, is_name_character};
use crate::{Dialect, real};

const MAX_NAME_LENGTH: usize = 40;
const MAX_STRING_LENGTH: usize = 255;

/// Why BASIC would not accept a line.
type Refusal = &'static str;

/// Tokenises what follows a line's number.
pub fn line(text: &[u8], dialect: Dialect) -> Result<Vec<u8>, Refusal> {
    let mut tokeniser = Tokeniser {
        rest: text,
        tokens: Vec::new(),
        dialect,
        wants_line_number: false,
    };
    while let Some(&next) = tokeniser.rest.first() {
        tokeniser.item(next)?;
    }
    Ok(tokeniser.tokens)
}

struct Tokeniser<'a> {
    rest: &'a [u8],
    tokens: Vec<u8>,
    dialect: Dialect,
    wants_line_number: bool,
}

impl<'a> Tokeniser<'a> {
    fn take(&mut self, count: usize) -> &'a [u8] {
        let (taken, rest) = self.rest.split_at(count.min(self.rest.len()));
        self.rest = rest;
        taken
    }

    fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> &'a [u8] {
        self.take(self.rest.iter().take_while(|&&byte| wanted(byte)).count())
    }

    fn take_one_of(&mut self, choices: &[u8]) -> Option<u8> {
        let next = self.rest.first()?.to_ascii_uppercase();
        choices.contains(&next).then(|| self.take(1)).map(|_| next)
    }

    fn copy(&mut self, count: usize) {
        let text = self.take(count);
        self.tokens.extend(text);
    }

    fn replace(&mut self, tokens: &[u8]) {
        self.take(1);
        self.tokens.extend(tokens);
    }

    fn push_word(&mut self, token: u8, value: u16) {
        self.tokens.push(token);
        self.tokens.extend(value.to_le_bytes());
    }

    fn push_name(&mut self, name: &[u8]) {
        self.tokens.extend(name);
        if let Some(last) = self.tokens.last_mut() {
            *last |= tokens::LAST_CHARACTER;
        }
    }

    fn item(&mut self, next: u8) -> Result<(), Refusal> {
        if let Some((keyword, length)) = self.longest_keyword(next) {
            self.take(length);
            return self.keyword(keyword);
        }
        match next {
            b'A'..=b'Z' | b'a'..=b'z' => self.variable()?,
            b'0'..=b'9' | b'.' => self.decimal()?,
            b'&' => self.hex_or_binary()?,
            b'"' => self.string()?,
            b'|' => self.rsx(),
            b':' => {
                self.replace(&[tokens::SEPARATOR]);
                self.wants_line_number = false;
            }
            b'?' => {
                self.replace(&[tokens::PRINT]);
                self.wants_line_number = false;
            }
            ..b' ' => self.replace(b" "),
            0x80.. => self.replace(&[]),
            _ => self.copy(1),
        }
        Ok(())
    }

    fn longest_keyword(&self, next: u8) -> Option<(Keyword, usize)> {
        tokens::keywords(self.dialect)
            .filter(|keyword| keyword.text.as_bytes()[0] == next.to_ascii_uppercase())
            .filter_map(|keyword| Some((keyword, typed_length(keyword, self.rest)?)))
            .max_by_key(|&(_, length)| length)
    }

    fn keyword(&mut self, keyword: Keyword) -> Result<(), Refusal> {
        if keyword.text.as_bytes()[0].is_ascii_alphabetic() {
            self.wants_line_number = keyword.takes_line_numbers();
        }
        match keyword.token.to_be_bytes() {
            [0, token @ tokens::ELSE] => self.tokens.extend([tokens::SEPARATOR, token]),
            [0, token @ (tokens::APOSTROPHE | tokens::REM)] => {
                if token == tokens::APOSTROPHE {
                    self.tokens.push(tokens::SEPARATOR);
                }
                self.tokens.push(token);
                self.copy(self.rest.len());
            }
            [0, token @ (tokens::DATA | tokens::DEFINT..=tokens::DEFSTR)] => {
                self.tokens.push(token);
                self.plain_statement()?;
            }
            [0, token] => self.tokens.push(token),
            function => self.tokens.extend(function),
        }
        Ok(())
    }

    /// DATA items and the letter ranges of DEFINT stay as text.
    fn plain_statement(&mut self) -> Result<(), Refusal> {
        loop {
            match self.rest.first() {
                None | Some(b':') => return Ok(()),
                Some(b'"') => self.string()?,
                Some(..b' ') => self.replace(b" "),
                Some(0x80..) => self.replace(&[]),
                Some(_) => self.copy(1),
            }
        }
    }

    fn string(&mut self) -> Result<(), Refusal> {
        let length = self.rest[1..]
            .iter()
            .take_while(|&&byte| byte != b'"')
            .count();
        if length > MAX_STRING_LENGTH {
            return Err("a string is longer than 255 characters");
        }
        self.copy(length + 2);
        Ok(())
    }

    fn variable(&mut self) -> Result<(), Refusal> {
        let name = self.take_while(is_name_character);
        if name.len() > MAX_NAME_LENGTH {
            return Err("a name is longer than 40 characters");
        }
        let token = match self.take_one_of(b"%$!") {
            Some(b'%') => tokens::INTEGER_VARIABLE,
            Some(b'$') => tokens::STRING_VARIABLE,
            Some(_) => tokens::REAL_VARIABLE,
            None => tokens::PLAIN_VARIABLE,
        };
        self.push_word(token, 0);
        self.push_name(name);
        self.wants_line_number = false;
        Ok(())
    }

    fn rsx(&mut self) {
        self.replace(&[tokens::RSX, 0]);
        let name = self.take_while(is_name_character);
        self.push_name(&name.to_ascii_uppercase());
        self.wants_line_number = false;
    }

    fn hex_or_binary(&mut self) -> Result<(), Refusal> {
        let start = self.rest;
        self.take(1);
        let (token, radix) = match self.take_one_of(b"HX") {
            Some(b'X') => (tokens::BINARY, 2),
            _ => (tokens::HEX, 16),
        };
        let digits = self.take_while(|byte| char::from(byte).is_digit(radix));
        if digits.is_empty() {
            self.rest = start;
            self.copy(1);
            return Ok(());
        }
        let value = u16::from_str_radix(&String::from_utf8_lossy(digits), radix);
        self.push_word(token, value.map_err(|_| "a number is larger than &FFFF")?);
        Ok(())
    }

    fn digits(&mut self) -> String {
        String::from_utf8_lossy(self.take_while(|byte| byte.is_ascii_digit())).into()
    }

    fn exponent(&mut self) -> Option<i32> {
        let start = self.rest;
        self.take_one_of(b"E")?;
        let sign = if self.take_one_of(b"+-") == Some(b'-') {
            -1
        } else {
            1
        };
        let digits = self.digits();
        if digits.is_empty() {
            self.rest = start;
            return None;
        }
        Some(sign * i32::from(digits.parse().unwrap_or(u16::MAX)))
    }

    fn decimal(&mut self) -> Result<(), Refusal> {
        let whole = self.digits();
        if self.wants_line_number && !whole.is_empty() {
            let number = whole
                .parse()
                .map_err(|_| "a line number is larger than 65535")?;
            self.push_word(tokens::LINE_NUMBER, number);
            return Ok(());
        }
        let fraction = self.take_one_of(b".").map(|_| self.digits());
        let exponent = self.exponent();
        match (whole.parse::<i16>(), &fraction, exponent) {
            (Ok(digit @ ..10), None, None) => self.tokens.push(tokens::ZERO + digit as u8),
            (Ok(byte @ ..256), None, None) => self.tokens.extend([tokens::BYTE, byte as u8]),
            (Ok(word), None, None) => self.push_word(tokens::WORD, word as u16),
            _ => {
                let fraction = fraction.unwrap_or_default();
                let exponent = exponent.unwrap_or(0) - fraction.len() as i32;
                let real = real::from_decimal(&(whole + &fraction), exponent);
                self.tokens.push(tokens::REAL);
                self.tokens.extend(real.ok_or("a number is too large")?);
            }
        }
        Ok(())
    }
}

/// How many characters at the start of `text` spell `keyword`, if they do.
fn typed_length(keyword: Keyword, text: &[u8]) -> Option<usize> {
    let mut at = 0;
    for wanted in keyword.text.bytes() {
        if wanted == b' ' {
            at += text[at..].iter().take_while(|&&byte| byte == b' ').count();
        } else if text.get(at)?.to_ascii_uppercase() == wanted {
            at += 1;
        } else {
            return None;
        }
    }
    let runs_on =
        is_name_character(text[at - 1]) && text.get(at).copied().is_some_and(is_name_character);
    (!runs_on || keyword.token == tokens::FN.into()).then_some(at)
}
