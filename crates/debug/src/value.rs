//! What an expression or a variable comes to.

use std::fmt;

use crate::location::Location;

#[derive(Clone, Debug, PartialEq, PartialOrd)]
pub enum Value {
    Number(f64),
    Text(String),
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(out, "{number}"),
            Self::Text(text) => write!(out, "\"{text}\""),
        }
    }
}

/// A variable as a debugger shows it, with its elements or members.
#[derive(Clone, Debug, Default)]
pub struct Shown {
    pub name: String,
    pub value: String,
    /// Where it is, and how many bytes it takes.
    pub bytes: Option<(Location, u16)>,
    /// Those bytes are a whole number, the lowest first, and so can be set from one.
    pub is_whole_number: bool,
    pub parts: Vec<Shown>,
}

impl Shown {
    pub fn new(name: impl Into<String>, value: impl ToString) -> Self {
        Self {
            name: name.into(),
            value: value.to_string(),
            ..Self::default()
        }
    }

    /// The first of some values, with commas between.
    pub(crate) fn summary(values: impl ExactSizeIterator<Item = String>) -> String {
        const MOST: usize = 16;
        let more = if values.len() > MOST { ", ..." } else { "" };
        Vec::from_iter(values.take(MOST)).join(", ") + more
    }
}
