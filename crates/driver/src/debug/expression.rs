//! Sums and conditions over the machine's state, such as `a == 13 && [hl] > limit`.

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

fn tokens(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    loop {
        text = text.trim_start();
        let Some(first) = text.chars().next() else {
            return tokens;
        };
        let rest = &text[first.len_utf8()..];
        let length = if ["&&", "||", "==", "!=", "<>", "<=", ">="]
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
            "-" => Expression::Binary(
                u16::wrapping_sub,
                Box::new([Expression::Number(0), self.operand()?]),
            ),
            _ => match (token.parse(), self.symbols.resolve(token)) {
                (Ok(register), _) => Expression::Register(register),
                (_, Ok(number)) => Expression::Number(number),
                _ if token == "value" => Expression::Value,
                _ if token == "line" => Expression::BasicLine,
                (_, Err(cause)) if symbols::number(token).is_some() => return Err(cause),
                _ => return Err(format!("{token:?} is no number, register or symbol")),
            },
        })
    }
}

impl Expression {
    pub fn parse(text: &str, symbols: &Symbols) -> Result<Self, String> {
        let tokens = &tokens(text);
        if tokens.len() > MAX_TOKENS {
            return Err("the expression is too long".into());
        }
        let mut parser = Parser { tokens, symbols };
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
            Self::BasicLine => super::basic::line(machine).unwrap_or(0),
            Self::Byte(address) => machine.peek(of(address)).into(),
            Self::Word(address) => machine.peek_word(of(address)),
            Self::Binary(operation, operands) => operation(of(&operands[0]), of(&operands[1])),
        }
    }
}
