//! What each operator does, and how tightly it binds.

use std::cmp::Ordering;

use crate::value::Value;

/// How an expression counts, which follows from what is in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Arithmetic {
    /// From 0 to &FFFF, and round again, as addresses and registers do.
    Words,
    /// With a sign and no limit, for C's integers.
    Whole,
    Real,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Either,
    Both,
    /// True for these outcomes, or else for all others.
    Compare(Ordering, bool),
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    Add,
    Subtract,
    Multiply,
    Divide,
    DivideWhole,
    Remainder,
}

use Operator::*;

type Level = &'static [(&'static str, Operator)];

/// A sign comes before any that it begins with.
const COMPARISONS: Level = &[
    ("==", Compare(Ordering::Equal, true)),
    ("=", Compare(Ordering::Equal, true)),
    ("!=", Compare(Ordering::Equal, false)),
    ("<>", Compare(Ordering::Equal, false)),
    ("<=", Compare(Ordering::Greater, false)),
    (">=", Compare(Ordering::Less, false)),
    ("<", Compare(Ordering::Less, true)),
    (">", Compare(Ordering::Greater, true)),
];
const SHIFTS: Level = &[("<<", ShiftLeft), (">>", ShiftRight)];
const SUMS: Level = &[("+", Add), ("-", Subtract)];
const PRODUCTS: Level = &[
    ("*", Multiply),
    ("/", Divide),
    ("\\", DivideWhole),
    ("%", Remainder),
    ("mod", Remainder),
];

/// From the loosest to the tightest. As in assemblers, `a and 3 == 1` masks before it compares.
pub const LEVELS: &[Level] = &[
    &[("||", Either)],
    &[("&&", Both)],
    COMPARISONS,
    &[
        ("and", And),
        ("or", Or),
        ("xor", Xor),
        ("&", And),
        ("|", Or),
        ("^", Xor),
    ],
    SHIFTS,
    SUMS,
    PRODUCTS,
];

/// Where BASIC's variables are used, `i=1 and j=2` means what it does in BASIC.
pub const BASIC_LEVELS: &[Level] = &[
    &[("xor", Xor)],
    &[("||", Either), ("or", Or)],
    &[("&&", Both), ("and", And)],
    COMPARISONS,
    &[("&", And), ("|", Or)],
    SHIFTS,
    SUMS,
    PRODUCTS,
];

impl Arithmetic {
    pub fn fit(self, number: f64) -> f64 {
        match self {
            Self::Words => (number as i64 as u16).into(),
            Self::Whole => number.trunc(),
            Self::Real => number,
        }
    }
}

impl Operator {
    pub fn apply(self, left: Value, right: Value) -> Result<f64, String> {
        let (a, b) = match (self, left, right) {
            (Compare(outcome, is), Value::Text(a), Value::Text(b)) => {
                return Ok(((a.cmp(&b) == outcome) == is).into());
            }
            (_, Value::Number(a), Value::Number(b)) => (a, b),
            _ => return Err("text can only be compared with text".into()),
        };
        let (x, y) = (a as i64, b as i64);
        Ok(match self {
            Divide | DivideWhole | Remainder if b == 0.0 => return Err("division by 0".into()),
            Either => (a != 0.0 || b != 0.0).into(),
            Both => (a != 0.0 && b != 0.0).into(),
            Compare(outcome, is) => ((a.partial_cmp(&b) == Some(outcome)) == is).into(),
            And => (x & y) as f64,
            Or => (x | y) as f64,
            Xor => (x ^ y) as f64,
            ShiftLeft => (x << y.clamp(0, 32)) as f64,
            ShiftRight => (x >> y.clamp(0, 32)) as f64,
            Add => a + b,
            Subtract => a - b,
            Multiply => a * b,
            Divide => a / b,
            DivideWhole => (a / b).trunc(),
            Remainder => a % b,
        })
    }
}
