//! An expression that has been read, and working it out.

use ayocpc_cpc::{Access, Machine};

use super::operators::{Arithmetic, Operator};
use crate::basic;
use crate::c::{Globals, Type};
use crate::location::{Bank, Location};
use crate::registers::Register;
use crate::value::{Shown, Value};

#[derive(Clone, Debug)]
pub enum Node {
    Constant(Value),
    /// An address in a bank.
    In(Bank, Box<Self>),
    Register(Register),
    /// The byte of the access that sprang a watchpoint, and the one that a write replaced.
    Value,
    OldValue,
    BasicLine,
    /// The number of the RAM bank that the CPU has at an address.
    BankAt(Box<Self>),
    /// What lies at an address.
    Stored(Type, Box<Self>),
    Basic {
        word: String,
        name: basic::Name,
        /// `Some` and empty for a whole array.
        subscripts: Option<Vec<Self>>,
        /// What it means where the program has no such variable.
        otherwise: Option<Register>,
    },
    Binary(Operator, Box<[Self; 2]>),
}

#[derive(Clone, Debug)]
pub struct Expression {
    pub(super) root: Node,
    pub(super) arithmetic: Arithmetic,
    pub(super) is_constant: bool,
    pub(super) uses_basic: bool,
}

impl Node {
    pub fn number(number: impl Into<f64>) -> Self {
        Self::Constant(Value::Number(number.into()))
    }

    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        Self::Binary(operator, Box::new([left, right]))
    }

    /// An address keeps its bank when a number is added to it, or taken away.
    fn bank(&self) -> Bank {
        match self {
            Self::In(bank, _) => *bank,
            Self::Stored(Type::Array(..) | Type::Struct(_), address) => address.bank(),
            Self::Binary(operator, operands) => {
                match (operator, operands.each_ref().map(Self::bank)) {
                    (Operator::Add | Operator::Subtract, [bank, Bank::Any]) => bank,
                    (Operator::Add, [Bank::Any, bank]) => bank,
                    _ => Bank::Any,
                }
            }
            _ => Bank::Any,
        }
    }
}

struct Working<'a> {
    machine: &'a Machine,
    access: Option<Access>,
    arithmetic: Arithmetic,
}

impl Working<'_> {
    fn number(&self, node: &Node) -> Result<f64, String> {
        match self.value(node)? {
            Value::Number(number) => Ok(number),
            text => Err(format!("{text} is no number")),
        }
    }

    fn location(&self, node: &Node) -> Result<Location, String> {
        let (bank, address) = (node.bank(), self.number(node)? as i64 as u16);
        Ok(Location { bank, address })
    }

    fn value(&self, node: &Node) -> Result<Value, String> {
        let (machine, cpu) = (self.machine, self.machine.registers());
        Ok(Value::Number(match node {
            Node::Constant(value) => return Ok(value.clone()),
            Node::In(_, address) => return self.value(address),
            Node::Register(register) => register.get(cpu).into(),
            Node::Value => self.access.map_or(0, |access| access.value).into(),
            Node::OldValue => self.access.map_or(0, |access| access.old_value).into(),
            Node::BasicLine => basic::line(machine).map_or(0, |line| line.number).into(),
            Node::BankAt(address) => machine.ram_page(self.location(address)?.address).into(),
            Node::Stored(kind, address) => kind.number(self.location(address)?, machine),
            Node::Basic {
                word,
                name,
                subscripts,
                otherwise,
            } => {
                let each = subscripts.iter().flatten().map(|node| self.number(node));
                let numbers = each.collect::<Result<Vec<f64>, String>>()?;
                if subscripts.is_some() && numbers.is_empty() {
                    return Err(format!("{word}() is a whole array"));
                }
                let register = otherwise.map(|it| Value::Number(it.get(cpu).into()));
                let value = name.value(&numbers, machine)?.or(register);
                return value.ok_or_else(|| format!("BASIC has no variable {word}"));
            }
            Node::Binary(operator, operands) => {
                let [left, right] = &**operands;
                // `i<9 && h(i)=0` must not fail for the element that it rules out.
                match (operator, self.value(left)?) {
                    (Operator::Both, Value::Number(0.0)) => 0.0,
                    (Operator::Either, Value::Number(number)) if number != 0.0 => 1.0,
                    (_, left) => (self.arithmetic).fit(operator.apply(left, self.value(right)?)?),
                }
            }
        }))
    }
}

impl Expression {
    fn working<'a>(&self, machine: &'a Machine, access: Option<Access>) -> Working<'a> {
        Working {
            machine,
            access,
            arithmetic: self.arithmetic,
        }
    }

    pub fn value(&self, machine: &Machine) -> Result<Value, String> {
        self.working(machine, None).value(&self.root)
    }

    pub fn location(&self, machine: &Machine) -> Result<Location, String> {
        self.working(machine, None).location(&self.root)
    }

    /// `access` is the one that sprang a watchpoint.
    pub fn holds(&self, machine: &Machine, access: Option<Access>) -> Result<bool, String> {
        Ok(self.working(machine, access).number(&self.root)? != 0.0)
    }

    /// It has only numbers and symbols.
    pub fn is_constant(&self) -> bool {
        self.is_constant
    }

    pub fn uses_basic(&self) -> bool {
        self.uses_basic
    }

    /// It counts from 0 to &FFFF, so it can stand for an address.
    pub fn is_word(&self) -> bool {
        self.arithmetic == Arithmetic::Words
    }

    /// A variable with its parts and its place in memory, and anything else as a bare value.
    pub fn shown(&self, machine: &Machine, globals: &Globals) -> Result<Shown, String> {
        let variable = match &self.root {
            Node::Stored(kind, address) => {
                let at = self.working(machine, None).location(address)?;
                Some(globals.shown(at, kind, machine))
            }
            Node::Basic {
                name, subscripts, ..
            } => match subscripts.as_deref() {
                None => (name.shown(false, machine)).or_else(|| name.shown(true, machine)),
                Some([]) => name.shown(true, machine),
                Some(_) => None,
            },
            _ => None,
        };
        variable.map_or_else(|| Ok(Shown::new("", self.value(machine)?)), Ok)
    }
}
