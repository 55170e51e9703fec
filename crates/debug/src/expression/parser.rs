//! Reading an expression.

use ayocpc_cpc::Machine;

use super::operators::{Arithmetic, BASIC_LEVELS, LEVELS, Operator};
use super::tree::{Expression, Node};
use crate::basic;
use crate::c::Type;
use crate::location::Bank;
use crate::registers::Register;
use crate::symbols::{self, Symbols};
use crate::value::Value;

/// It bounds how deep an expression nests.
const MAX_OPERANDS: usize = 100;
const SIGNS: [&str; 9] = ["&&", "||", "==", "!=", "<>", "<=", ">=", "<<", ">>"];

/// What a word such as `a` means when it could be a register, a symbol or a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prefer {
    Registers,
    Symbols,
    /// A C variable is its value and not its address. Where there are no symbols at all, any
    /// other word that is not a register is a BASIC variable, even of a program yet to be loaded.
    Variables,
    /// A single letter is a BASIC variable too, if the program turns out to have one.
    Basic,
}

type Parsed = Result<Node, String>;

struct Parser<'a> {
    text: &'a str,
    symbols: &'a Symbols,
    machine: &'a Machine,
    prefer: Prefer,
    operands: usize,
    /// Known from a first reading.
    is_basic: bool,
    has_basic_variable: bool,
    uses_basic: bool,
    is_constant: bool,
    arithmetic: Arithmetic,
    /// The first number that a word cannot hold.
    too_large: Option<&'a str>,
}

pub fn parse(
    text: &str,
    symbols: &Symbols,
    machine: &Machine,
    prefer: Prefer,
) -> Result<Expression, String> {
    let parser = |is_basic| Parser {
        text,
        symbols,
        machine,
        prefer,
        operands: 0,
        is_basic,
        has_basic_variable: false,
        uses_basic: false,
        is_constant: true,
        arithmetic: Arithmetic::Words,
        too_large: None,
    };
    let mut first = parser(false);
    let expression = first.whole()?;
    match first.has_basic_variable {
        true => parser(true).whole(),
        false => Ok(expression),
    }
}

fn is_word_character(c: char) -> bool {
    c.is_alphanumeric() || "_.'@?".contains(c)
}

impl<'a> Parser<'a> {
    fn whole(&mut self) -> Result<Expression, String> {
        let root = self.binary(0)?;
        match (self.text.split_whitespace().next(), self.too_large) {
            (Some(extra), _) => Err(format!("did not expect {extra:?}")),
            (_, Some(word)) if self.arithmetic == Arithmetic::Words => {
                Err(format!("{word} is over &FFFF"))
            }
            _ => Ok(Expression {
                root,
                arithmetic: self.arithmetic,
                is_constant: self.is_constant,
                uses_basic: self.uses_basic,
            }),
        }
    }

    fn accept(&mut self, sign: &str) -> bool {
        self.text = self.text.trim_start();
        let Some((start, rest)) = self.text.split_at_checked(sign.len()) else {
            return false;
        };
        let runs_on = match sign.starts_with(char::is_alphabetic) {
            true => rest.starts_with(is_word_character),
            false => sign.len() == 1 && SIGNS.iter().any(|it| self.text.starts_with(it)),
        };
        let found = start.eq_ignore_ascii_case(sign) && !runs_on;
        self.text = if found { rest } else { self.text };
        found
    }

    fn binary(&mut self, level: usize) -> Parsed {
        let levels = if self.is_basic { BASIC_LEVELS } else { LEVELS };
        let Some(operators) = levels.get(level) else {
            return self.operand();
        };
        let mut left = self.binary(level + 1)?;
        while let Some(&(_, operator)) = operators.iter().find(|(sign, _)| self.accept(sign)) {
            left = Node::binary(operator, left, self.binary(level + 1)?);
        }
        Ok(left)
    }

    fn enclosed(&mut self, closing: &str) -> Parsed {
        let inner = self.binary(0)?;
        (self.accept(closing).then_some(inner)).ok_or_else(|| format!("expected {closing}"))
    }

    fn stored(&mut self, bytes: u16) -> Parsed {
        let (is_signed, address) = (false, self.enclosed("]")?);
        self.is_constant = false;
        Ok(Node::Stored(
            Type::Whole { bytes, is_signed },
            address.into(),
        ))
    }

    fn operand(&mut self) -> Parsed {
        self.operands += 1;
        if self.operands > MAX_OPERANDS {
            return Err("the expression is too long".into());
        }
        let is_zero = Operator::Compare(std::cmp::Ordering::Equal, true);
        Ok(match () {
            _ if self.accept("(") => self.enclosed(")")?,
            _ if self.accept("[") => self.stored(1)?,
            _ if self.accept("+") => self.operand()?,
            _ if self.accept("-") => {
                Node::binary(Operator::Subtract, Node::number(0), self.operand()?)
            }
            _ if self.accept("~") => Node::binary(Operator::Xor, Node::number(-1), self.operand()?),
            _ if self.accept("!") => Node::binary(is_zero, Node::number(0), self.operand()?),
            // As in BASIC, it takes in a comparison.
            _ if self.symbols.get("not").is_none() && self.accept("not") => {
                let level = if self.is_basic { 3 } else { 2 };
                Node::binary(is_zero, Node::number(0), self.binary(level)?)
            }
            _ if self.accept("*") => {
                let pointer = self.operand()?;
                self.element(pointer, Node::number(0))?
            }
            _ if self.accept("\"") => {
                let (text, rest) = self.text.split_once('"').ok_or("expected \"")?;
                self.text = rest;
                Node::Constant(Value::Text(text.into()))
            }
            _ => match self.take_word()? {
                "w" | "W" if self.accept("[") => self.stored(2)?,
                "bank" if self.accept("[") => {
                    self.is_constant = false;
                    Node::BankAt(self.enclosed("]")?.into())
                }
                bank if self.accept(":") => self.banked(bank)?,
                word => self.word(word)?,
            },
        })
    }

    fn take_word(&mut self) -> Result<&'a str, String> {
        let text = self.text;
        let first = text.chars().next().ok_or("expected a value")?;
        let rest = text[first.len_utf8()..].trim_start_matches(is_word_character);
        // A compiler's names can hold almost any character, as in `A$main$107`.
        let term = text.split([' ', '+', '-']).next().unwrap_or(text);
        let is_typed = first.is_ascii_alphabetic()
            && rest.starts_with(['%', '$', '!'])
            && !rest.starts_with("!=")
            && !rest[1..].starts_with(is_word_character);
        let length = match () {
            _ if self.symbols.get(term).is_some() => term.len(),
            _ if is_word_character(first) || "&#$%".contains(first) => {
                text.len() - rest.len() + usize::from(is_typed)
            }
            _ => first.len_utf8(),
        };
        self.text = &text[length..];
        Ok(&text[..length])
    }

    fn banked(&mut self, name: &str) -> Parsed {
        let address = Expression {
            root: self.operand()?,
            arithmetic: Arithmetic::Words,
            is_constant: false,
            uses_basic: false,
        };
        let bank = Bank::named(name, address.location(self.machine)?.address, self.machine)?;
        Ok(Node::In(bank, address.root.into()))
    }

    fn word(&mut self, word: &'a str) -> Parsed {
        if let Some(number) = symbols::number(word) {
            self.too_large = self.too_large.or((number > 0xFFFF).then_some(word));
            return Ok(Node::number(number));
        } else if word.starts_with(|c: char| c.is_ascii_digit())
            && let Ok(number) = word.parse::<f64>()
        {
            self.arithmetic = Arithmetic::Real;
            return Ok(Node::number(number));
        }
        let (register, symbol) = (word.parse::<Register>().ok(), self.symbols.get(word));
        let was_constant = std::mem::replace(&mut self.is_constant, false);
        if let Some(variable) = self.c_variable(word)? {
            return Ok(variable);
        } else if let Some(name) = self.basic_name(word, register.is_some(), symbol.is_some()) {
            return self.basic_variable(word, name, register);
        }
        Ok(match (register, symbol, self.prefer) {
            (Some(register), None, _) => Node::Register(register),
            (Some(register), _, prefer) if prefer != Prefer::Symbols => Node::Register(register),
            (_, Some(location), _) => {
                self.is_constant = was_constant;
                Node::In(location.bank, Node::number(location.address).into())
            }
            _ if word == "value" => Node::Value,
            _ if word == "old" => Node::OldValue,
            _ if word == "line" => {
                self.uses_basic = true;
                Node::BasicLine
            }
            (.., Prefer::Symbols) => return Err(format!("no symbol is called {word:?}")),
            _ => {
                return Err(format!(
                    "{word:?} is no number, register, symbol or variable"
                ));
            }
        })
    }

    fn basic_name(&self, word: &str, is_register: bool, is_symbol: bool) -> Option<basic::Name> {
        let name = basic::Name::new(word)?;
        let is_own_word = ["value", "old", "line"].contains(&word);
        let is_taken = is_register || is_symbol || is_own_word;
        let is_array = self.text.starts_with('(');
        let is_variable = match self.prefer {
            _ if word == "line" => false,
            Prefer::Basic => {
                !is_taken || is_array || word.len() == 1 || name.is_known(self.machine)
            }
            Prefer::Variables if self.symbols.is_empty() => {
                !is_taken || is_array || name.is_known(self.machine)
            }
            _ => (!is_taken || is_array) && name.is_known(self.machine),
        };
        is_variable.then_some(name)
    }

    fn basic_variable(
        &mut self,
        word: &str,
        name: basic::Name,
        otherwise: Option<Register>,
    ) -> Parsed {
        (self.has_basic_variable, self.uses_basic, self.arithmetic) =
            (true, true, Arithmetic::Real);
        let mut subscripts = self.accept("(").then(Vec::new);
        while let Some(list) = &mut subscripts
            && !self.accept(")")
        {
            if !list.is_empty() && !self.accept(",") {
                return Err("expected )".into());
            }
            list.push(self.binary(0)?);
        }
        Ok(Node::Basic {
            word: word.into(),
            name,
            otherwise: otherwise.filter(|_| subscripts.is_none()),
            subscripts,
        })
    }

    /// A bare name is an address unless variables are preferred. With a member or an element
    /// after it, it can only be a variable.
    fn c_variable(&mut self, word: &str) -> Result<Option<Node>, String> {
        let (name, members) = word.split_at(word.find('.').unwrap_or(word.len()));
        let has_part =
            !members.is_empty() || self.text.starts_with('[') || self.text.starts_with("->");
        let global = self.symbols.globals.get(name);
        let Some(global) = global.filter(|_| has_part || self.prefer == Prefer::Variables) else {
            return Ok(None);
        };
        let at = Node::In(
            global.location.bank,
            Node::number(global.location.address).into(),
        );
        let mut node = self.members(Node::Stored(global.kind.clone(), at.into()), members)?;
        loop {
            self.operands += 1;
            node = match () {
                _ if self.operands > MAX_OPERANDS => {
                    return Err("the expression is too long".into());
                }
                _ if self.accept("[") => {
                    let index = self.enclosed("]")?;
                    self.element(node, index)?
                }
                _ if self.accept("->") => {
                    let (target, names) = (self.element(node, Node::number(0))?, self.take_word()?);
                    self.members(target, names)?
                }
                _ if self.text.starts_with('.') => {
                    let names = self.take_word()?;
                    self.members(node, names)?
                }
                _ => break,
            };
        }
        self.arithmetic = self.arithmetic.max(match node {
            Node::Stored(Type::Float, _) => Arithmetic::Real,
            _ => Arithmetic::Whole,
        });
        Ok(Some(node))
    }

    fn members(&self, of: Node, names: &str) -> Parsed {
        let mut names = names.split('.').filter(|name| !name.is_empty());
        names.try_fold(of, |of, name| {
            let Node::Stored(Type::Struct(key), address) = of else {
                return Err(format!("what comes before .{name} is no struct"));
            };
            let mut members = self.symbols.globals.members(&key).iter();
            let member = members.find(|member| member.name == name);
            let member = member.ok_or_else(|| format!("no member is called {name:?}"))?;
            let address = Node::binary(Operator::Add, *address, Node::number(member.offset));
            Ok(Node::Stored(member.kind.clone(), address.into()))
        })
    }

    fn element(&self, of: Node, index: Node) -> Parsed {
        let Node::Stored(Type::Array(_, kind) | Type::Pointer(kind), _) = &of else {
            return Err("only an array or a pointer has elements".into());
        };
        let (kind, size) = ((**kind).clone(), self.symbols.globals.size(kind));
        let offset = Node::binary(Operator::Multiply, index, Node::number(size));
        Ok(Node::Stored(
            kind,
            Node::binary(Operator::Add, of, offset).into(),
        ))
    }
}
