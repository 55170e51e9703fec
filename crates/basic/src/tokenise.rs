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
        digits: Digits::Number,
    };
    while let Some(&next) = tokeniser.rest.first() {
        tokeniser.item(next)?;
    }
    Ok(tokeniser.tokens)
}

/// What digits would mean at this point of a line.
#[derive(Clone, Copy, PartialEq)]
enum Digits {
    Number,
    LineNumber,
    /// Straight after a variable, where no number makes sense, they stay as text.
    Text,
}

struct Tokeniser<'a> {
    rest: &'a [u8],
    tokens: Vec<u8>,
    dialect: Dialect,
    digits: Digits,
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
        if let Some((keyword, length)) = typed_keyword(self.rest, self.dialect) {
            self.take(length);
            return self.keyword(keyword);
        }
        match next {
            b'A'..=b'Z' | b'a'..=b'z' => self.variable()?,
            b'0'..=b'9' | b'.' => match self.digits {
                Digits::Number => self.number_or_text(Self::decimal),
                Digits::LineNumber if next == b'.' => self.point_in_line_number()?,
                Digits::LineNumber => self.number_or_text(Self::line_number),
                Digits::Text => self.copy(1),
            },
            b'&' => self.number_or_text(Self::hex_or_binary),
            b'"' => self.string()?,
            b'|' => self.rsx(),
            ..=b' ' => self.replace(b" "),
            0x80.. => self.replace(&[]),
            b':' | b'?' | b'#' => {
                self.replace(&[match next {
                    b':' => tokens::SEPARATOR,
                    b'?' => tokens::PRINT,
                    _ => next,
                }]);
                self.digits = Digits::Number;
            }
            _ => {
                self.copy(1);
                self.pass_symbol();
            }
        }
        Ok(())
    }

    /// Line numbers go on through commas and operators, as in `ON n GOTO 10,20` and `ERL=30`.
    fn pass_symbol(&mut self) {
        if self.digits == Digits::Text {
            self.digits = Digits::Number;
        }
    }

    fn keyword(&mut self, keyword: Keyword) -> Result<(), Refusal> {
        if keyword.takes_line_numbers() {
            self.digits = Digits::LineNumber;
        } else if keyword.text.as_bytes()[0].is_ascii_alphabetic() {
            self.digits = Digits::Number;
        } else {
            self.pass_symbol();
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
        self.digits = Digits::Text;
        Ok(())
    }

    fn rsx(&mut self) {
        self.replace(&[tokens::RSX, 0]);
        let name = self.take_while(is_name_character);
        self.push_name(&name.to_ascii_uppercase());
        self.digits = Digits::Number;
    }

    /// A number that is malformed or too large stays as text, and fails only when it is run.
    fn number_or_text(&mut self, number: fn(&mut Self) -> Option<()>) {
        let start = self.rest;
        if number(self).is_none() {
            self.tokens.extend(&start[..start.len() - self.rest.len()]);
        }
    }

    /// Takes one of `choices`, and any spaces before it: within a number they mean nothing.
    fn take_spaced(&mut self, choices: &[u8]) -> Option<u8> {
        let start = self.rest;
        self.take_while(|byte| byte == b' ');
        let taken = self.take_one_of(choices);
        if taken.is_none() {
            self.rest = start;
        }
        taken
    }

    fn take_spaced_digits(&mut self) -> String {
        std::iter::from_fn(|| self.take_spaced(b"0123456789").map(char::from)).collect()
    }

    fn take_unsigned(&mut self, radix: u32) -> Option<u16> {
        let digits = self.take_while(|byte| char::from(byte).is_digit(radix));
        u16::from_str_radix(str::from_utf8(digits).ok()?, radix).ok()
    }

    fn line_number(&mut self) -> Option<()> {
        let number = self.take_unsigned(10).filter(|&number| number != 0)?;
        self.push_word(tokens::LINE_NUMBER, number);
        Some(())
    }

    fn point_in_line_number(&mut self) -> Result<(), Refusal> {
        self.copy(1);
        match self.dialect {
            Dialect::V1_0 => Ok(()),
            Dialect::V1_1 => Err("a line number has a decimal point"),
        }
    }

    fn hex_or_binary(&mut self) -> Option<()> {
        self.take(1);
        let (token, radix) = match self.take_spaced(b"HX") {
            Some(b'X') => (tokens::BINARY, 2),
            _ => (tokens::HEX, 16),
        };
        self.take_while(|byte| byte == b' ');
        let value = self.take_unsigned(radix)?;
        self.push_word(token, value);
        Some(())
    }

    fn take_exponent(&mut self) -> Option<i32> {
        let start = self.rest;
        self.take_spaced(b"E")?;
        let is_negative = self.take_spaced(b"+-") == Some(b'-');
        let sign = if is_negative { -1 } else { 1 };
        self.take_while(|byte| byte == b' ');
        let digits = String::from_utf8_lossy(self.take_while(|byte| byte.is_ascii_digit()));
        if digits.is_empty() {
            self.rest = start;
            return None;
        }
        Some(sign * i32::from(digits.parse().unwrap_or(u8::MAX)))
    }

    fn decimal(&mut self) -> Option<()> {
        let whole = self.take_spaced_digits();
        let fraction = self.take_spaced(b".").map(|_| self.take_spaced_digits());
        if whole.is_empty() && fraction.as_deref() == Some("") {
            return None;
        }
        match (whole.parse::<i16>(), fraction, self.take_exponent()) {
            (Ok(digit @ ..10), None, None) => self.tokens.push(tokens::ZERO + digit as u8),
            (Ok(byte @ ..256), None, None) => self.tokens.extend([tokens::BYTE, byte as u8]),
            (Ok(word), None, None) => self.push_word(tokens::WORD, word as u16),
            (_, fraction, exponent) => {
                let fraction = fraction.unwrap_or_default();
                let power = exponent.unwrap_or(0) - fraction.len() as i32;
                let real = real::from_decimal(&(whole + &fraction), power)?;
                self.tokens.push(tokens::REAL);
                self.tokens.extend(real);
            }
        }
        Some(())
    }
}

/// The keyword or operator that `text` starts with, in the later dialect.
pub fn keyword_at(text: &[u8]) -> Option<Keyword> {
    typed_keyword(text, Dialect::V1_1).map(|(keyword, _)| keyword)
}

/// The keyword at the start of `text`, and its length there. Only the longest spelling is tried,
/// so in `ON SQR(n)` BASIC sees `ON SQ` run on into a name, and makes a variable of `ON`.
fn typed_keyword(text: &[u8], dialect: Dialect) -> Option<(Keyword, usize)> {
    let (keyword, length) = tokens::keywords_from(*text.first()?, dialect)
        .filter_map(|keyword| Some((keyword, typed_length(keyword.text, text)?)))
        .max_by_key(|&(_, length)| length)?;
    let runs_on = matches!(text[length - 1..], [last, next, ..] if is_name_character(last) && is_name_character(next));
    (!runs_on || keyword.token == tokens::FN.into()).then_some((keyword, length))
}

/// How many characters at the start of `text` spell `keyword`, if they do.
fn typed_length(keyword: &str, text: &[u8]) -> Option<usize> {
    let mut at = 0;
    for wanted in keyword.bytes() {
        if wanted == b' ' {
            at += text[at..].iter().take_while(|&&byte| byte == b' ').count();
        } else if text.get(at)?.to_ascii_uppercase() == wanted {
            at += 1;
        } else {
            return None;
        }
    }
    Some(at)
}
