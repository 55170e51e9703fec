//! All that is needed to make sense of what a user has written.

use ayocpc_cpc::Machine;

pub use super::parser::Prefer;
use super::parser::parse;
use super::tree::Expression;
use crate::location::{Location, Region};
use crate::symbols::Symbols;

#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub symbols: &'a Symbols,
    pub machine: &'a Machine,
    pub prefer: Prefer,
}

impl Scope<'_> {
    pub fn parse(&self, text: &str) -> Result<Expression, String> {
        parse(text, self.symbols, self.machine, self.prefer)
    }

    pub fn location(&self, text: &str) -> Result<Location, String> {
        self.parse(text)?.location(self.machine)
    }

    pub fn word(&self, text: &str) -> Result<u16, String> {
        Ok(self.location(text)?.address)
    }

    /// The same as `region`, but a variable stands for all its bytes.
    pub fn bytes(&self, text: &str) -> Result<Region, String> {
        let variable = self.parse(text).ok().filter(|it| !it.is_word());
        let shown = variable.map(|it| it.shown(self.machine, &self.symbols.globals));
        match shown.transpose()?.map(|shown| shown.bytes) {
            Some(Some((start, length))) => Ok(Region::of(start, length)),
            Some(None) => Err(format!("{text} is not in memory yet")),
            None => self.region(text),
        }
    }

    /// `FROM..TO`, both included and in the bank of the first, or a single address.
    pub fn region(&self, text: &str) -> Result<Region, String> {
        let (from, to) = text.split_once("..").unwrap_or((text, text));
        let Location { bank, address } = self.location(from)?;
        let addresses = address..=self.word(to)?;
        match addresses.is_empty() {
            true => Err(format!("{text} ends before it starts")),
            false => Ok(Region { bank, addresses }),
        }
    }
}
