//! Sums and conditions over the machine's state, such as `a == 13 && [hl] > limit`.

use std::ops::RangeInclusive;

use ayocpc_cpc::Machine;

use crate::registers::Register;
use crate::symbols::{self, Symbols};

/// It bounds how deep an expression nests.
const MAX_TOKENS: usize = 200;

type Operation = fn(u16, u16) -> u16;

/// From the loosest to the tightest.
const LEVELS: [&[(&str, Operation)]; 6] = [
    &[("||", |a, b| (a != 0 || b != 0).into())],
    &[("&&", |a, b| (a != 0 && b != 0).into())],
    &[
        ("==", |a, b| (a == b).into()),
        ("=", |a, b| (a == b).into()),
        ("!=", |a, b| (a != b).into()),
        ("<>", |a, b| (a != b).into()),
        ("<=", |a, b| (a <= b).into()),
        (">=", |a, b| (a >= b).into()),
        ("<", |a, b| (a < b).into()),
        (">", |a, b| (a > b).into()),
    ],
    &[("and", |a, b| a & b), ("or", |a, b| a | b)],
    &[("+", u16::wrapping_add), ("-", u16::wrapping_sub)],
    &[("*", u16::wrapping_mul)],
];

/// What a word such as `a` means when it is both a register and one of the program's symbols.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Prefer {
    Registers,
    Symbols,
}

#[derive(Clone, Debug)]
pub enum Expression {
    Number(u16),
    Register(Register),
    /// The byte of the access that sprang a watchpoint.
    Value,
    BasicLine,
    Byte(Box<Self>),
    Word(Box<Self>),
    Binary(Operation, Box<[Self; 2]>),
}

fn is_word_character(c: char) -> bool {
    c.is_alphanumeric() || "_.'@?".contains(c)
}

fn tokens<'a>(mut text: &'a str, symbols: &Symbols) -> Vec<&'a str> {
    let mut tokens = Vec::new();
    loop {
        text = text.trim_start();
        let Some(first) = text.chars().next() else {
            return tokens;
        };
        let rest = &text[first.len_utf8()..];
        // A compiler's names can hold almost any character, as in `A$main$107`.
        let term = text.split([' ', '+', '-']).next().unwrap_or(text);
        let length = if symbols.get(term).is_some() {
            term.len()
        } else if ["&&", "||", "==", "!=", "<>", "<=", ">="]
            .iter()
            .any(|o| text.starts_with(o))
        {
            2
        } else if is_word_character(first) || "&#$%".contains(first) {
            text.len() - rest.trim_start_matches(is_word_character).len()
        } else {
            first.len_utf8()
        };
        tokens.push(&text[..length]);
        text = &text[length..];
    }
}

struct Parser<'a> {
    tokens: &'a [&'a str],
    symbols: &'a Symbols,
    prefer: Prefer,
}

impl Parser<'_> {
    fn accept(&mut self, wanted: &str) -> bool {
        let found = (self.tokens.first()).is_some_and(|token| token.eq_ignore_ascii_case(wanted));
        self.tokens = &self.tokens[usize::from(found)..];
        found
    }

    fn binary(&mut self, level: usize) -> Result<Expression, String> {
        let Some(operators) = LEVELS.get(level) else {
            return self.operand();
        };
        let mut left = self.binary(level + 1)?;
        while let Some(&(_, operation)) = operators.iter().find(|(sign, _)| self.accept(sign)) {
            left = Expression::Binary(operation, Box::new([left, self.binary(level + 1)?]));
        }
        Ok(left)
    }

    fn enclosed(&mut self, closing: &str) -> Result<Box<Expression>, String> {
        let inner = Box::new(self.binary(0)?);
        (self.accept(closing).then_some(inner)).ok_or_else(|| format!("expected {closing}"))
    }

    fn operand(&mut self) -> Result<Expression, String> {
        let token = *self.tokens.split_off_first().ok_or("expected a value")?;
        Ok(match token {
            "(" => *self.enclosed(")")?,
            "[" => Expression::Byte(self.enclosed("]")?),
            "w" | "W" if self.accept("[") => Expression::Word(self.enclosed("]")?),
            "+" => self.operand()?,
            "-" => Expression::Binary(
                u16::wrapping_sub,
                Box::new([Expression::Number(0), self.operand()?]),
            ),
            _ => self.word(token)?,
        })
    }

    fn word(&self, word: &str) -> Result<Expression, String> {
        if let Some(number) = symbols::number(word) {
            let number = u16::try_from(number).map(Expression::Number);
            return number.map_err(|_| format!("{word} is over &FFFF"));
        }
        Ok(match (word.parse(), self.symbols.get(word), self.prefer) {
            (Ok(register), None, _) | (Ok(register), _, Prefer::Registers) => {
                Expression::Register(register)
            }
            (_, Some(address), _) => Expression::Number(address),
            _ if word == "value" => Expression::Value,
            _ if word == "line" => Expression::BasicLine,
            (.., Prefer::Symbols) => return Err(format!("no symbol is called {word:?}")),
            _ => return Err(format!("{word:?} is no number, register or symbol")),
        })
    }
}

/// `FROM..TO`, both included, or a single address.
pub fn address_range(
    text: &str,
    address: impl Fn(&str) -> Result<u16, String>,
) -> Result<RangeInclusive<u16>, String> {
    let (from, to) = text.split_once("..").unwrap_or((text, text));
    let range = Some(address(from)?..=address(to)?).filter(|range| !range.is_empty());
    range.ok_or_else(|| format!("{text} ends before it starts"))
}

impl Expression {
    pub fn parse(text: &str, symbols: &Symbols, prefer: Prefer) -> Result<Self, String> {
        let tokens = &tokens(text, symbols);
        if tokens.len() > MAX_TOKENS {
            return Err("the expression is too long".into());
        }
        let mut parser = Parser {
            tokens,
            symbols,
            prefer,
        };
        let expression = parser.binary(0)?;
        match parser.tokens.first() {
            Some(extra) => Err(format!("did not expect {extra:?}")),
            None => Ok(expression),
        }
    }

    pub fn evaluate(&self, machine: &Machine, value: u8) -> u16 {
        let of = |inner: &Self| inner.evaluate(machine, value);
        match self {
            Self::Number(number) => *number,
            Self::Register(register) => register.get(machine.registers()),
            Self::Value => value.into(),
            Self::BasicLine => crate::basic::line(machine).unwrap_or(0),
            Self::Byte(address) => machine.peek(of(address)).into(),
            Self::Word(address) => machine.peek_word(of(address)),
            Self::Binary(operation, operands) => operation(of(&operands[0]), of(&operands[1])),
        }
    }
}

#[cfg(test)]
mod tests {
    use ayocpc_cpc::{Config, Model};
    use ayocpc_driver::firmware::built_in;

    use super::*;

    fn value(text: &str, prefer: Prefer) -> Result<u16, String> {
        let config = Config::new(Model::Cpc464, built_in(Model::Cpc464, false));
        let mut machine = Machine::new(config).unwrap();
        machine.registers_mut().a = 7;
        machine.poke_bytes(0x4000, &[0x34, 0x12]);
        let mut symbols = Symbols::default();
        symbols.read_text("table EQU &4000\na EQU 100\nA$m$107 EQU 9");
        Ok(Expression::parse(text, &symbols, prefer)?.evaluate(&machine, 0))
    }

    #[test]
    fn sums_mean_the_same_wherever_they_are_written() {
        let sums = [
            ("table + 4 - 1", 0x4003),
            ("+table-&10", 0x3FF0),
            ("-1", 0xFFFF),
            ("A$m$107+1", 10),
            ("w[table]+2*(1+%10)", 0x123A),
        ];
        for (text, expected) in sums {
            for prefer in [Prefer::Symbols, Prefer::Registers] {
                assert_eq!(value(text, prefer), Ok(expected), "{text}");
            }
        }
    }

    #[test]
    fn a_word_that_is_a_register_and_a_symbol_goes_by_the_preference() {
        assert_eq!(value("a", Prefer::Registers), Ok(7));
        assert_eq!(value("a", Prefer::Symbols), Ok(100));
        assert_eq!(
            value("tabel", Prefer::Symbols),
            Err("no symbol is called \"tabel\"".into())
        );
    }
}
