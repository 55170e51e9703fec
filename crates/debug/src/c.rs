//! The global variables of a C program, and how their bytes are read.

use std::collections::HashMap;

use ayocpc_basic::to_unicode;
use ayocpc_cpc::Machine;

use crate::location::Location;
use crate::value::Shown;

/// A damaged file can describe a type that contains itself, or one without end.
const MAX_DEPTH: usize = 12;
const MAX_PARTS: usize = 100_000;

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    Whole {
        bytes: u16,
        is_signed: bool,
    },
    Bits {
        first: u16,
        count: u16,
        is_signed: bool,
    },
    Float,
    Pointer(Box<Self>),
    Array(u16, Box<Self>),
    /// Or a union, by its key in [`Globals::structs`].
    Struct(String),
    /// `void`, or a function.
    Nothing,
}

#[derive(Clone, Debug)]
pub struct Member {
    pub name: String,
    pub offset: u16,
    pub bytes: u16,
    pub kind: Type,
}

#[derive(Clone, Debug)]
pub struct Global {
    pub name: String,
    pub location: Location,
    pub kind: Type,
}

#[derive(Clone, Debug, Default)]
pub struct Globals {
    pub(crate) list: Vec<Global>,
    pub(crate) structs: HashMap<String, Vec<Member>>,
}

impl Type {
    /// As in C, an array stands for its address, and here a struct does too.
    pub(crate) fn number(&self, at: Location, machine: &Machine) -> f64 {
        let bits = |first: u16, count: u16, is_signed| {
            let whole = at.peek_number(machine, (first + count).div_ceil(8));
            let raised = whole << (64 - first - count);
            match is_signed {
                true => (raised.cast_signed() >> (64 - count)) as f64,
                false => (raised >> (64 - count)) as f64,
            }
        };
        match *self {
            Self::Whole { bytes, is_signed } => bits(0, 8 * bytes, is_signed),
            Self::Bits {
                first,
                count,
                is_signed,
            } => bits(first, count, is_signed),
            Self::Pointer(_) => bits(0, 16, false),
            // By way of its text, so that 0.1 is 0.1.
            Self::Float => (f32::from_bits(bits(0, 32, false) as u32).to_string())
                .parse()
                .unwrap_or(f64::NAN),
            Self::Array(..) | Self::Struct(_) | Self::Nothing => at.address.into(),
        }
    }
}

impl Globals {
    pub(crate) fn get(&self, name: &str) -> Option<&Global> {
        self.list.iter().find(|global| global.name == name)
    }

    pub(crate) fn members(&self, key: &str) -> &[Member] {
        self.structs.get(key).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn size(&self, kind: &Type) -> u16 {
        match kind {
            Type::Whole { bytes, .. } => *bytes,
            Type::Bits { first, count, .. } => (first + count).div_ceil(8),
            Type::Float => 4,
            Type::Pointer(_) => 2,
            Type::Array(count, element) => count.saturating_mul(self.size(element)),
            Type::Struct(key) => {
                let ends = (self.members(key).iter()).map(|it| it.offset.saturating_add(it.bytes));
                ends.max().unwrap_or(0)
            }
            Type::Nothing => 1,
        }
    }

    pub fn all(&self, machine: &Machine) -> Vec<Shown> {
        let mut showing = self.showing(machine);
        let each = |it: &Global| showing.show(it.name.clone(), it.location, &it.kind, 0);
        self.list.iter().map(each).collect()
    }

    pub(crate) fn shown(&self, at: Location, kind: &Type, machine: &Machine) -> Shown {
        self.showing(machine).show(String::new(), at, kind, 0)
    }

    fn showing<'a>(&'a self, machine: &'a Machine) -> Showing<'a> {
        Showing {
            globals: self,
            machine,
            parts: 0,
        }
    }
}

struct Showing<'a> {
    globals: &'a Globals,
    machine: &'a Machine,
    parts: usize,
}

impl Showing<'_> {
    fn show(&mut self, name: String, at: Location, kind: &Type, depth: usize) -> Shown {
        let (globals, number) = (self.globals, kind.number(at, self.machine));
        let mut parts = Vec::new();
        let mut part = |name: String, at: Location, kind: &Type| {
            self.parts += 1;
            let has_room = depth < MAX_DEPTH && self.parts < MAX_PARTS;
            parts.extend(has_room.then(|| self.show(name, at, kind, depth + 1)));
            has_room
        };
        let value = match kind {
            Type::Array(count, element) => {
                let place = |index: u16| at.plus(index.wrapping_mul(globals.size(element)));
                let _ = (0..*count).all(|i| part(format!("[{i}]"), place(i), element));
                let values = parts.iter().map(|part| part.value.clone());
                format!("[{}]", Shown::summary(values))
            }
            Type::Struct(key) => {
                let mut members = globals.members(key).iter();
                let _ = members.all(|it| part(it.name.clone(), at.plus(it.offset), &it.kind));
                let named = (parts.iter()).map(|part| format!("{} = {}", part.name, part.value));
                format!("{{{}}}", Shown::summary(named))
            }
            Type::Pointer(target) => {
                let there = Location::anywhere(number as u16);
                // What a pointer in a list points to is not followed, since lists can go round.
                if depth == 0 && **target != Type::Nothing && there.address != 0 {
                    part("*".into(), there, target);
                }
                format!("{there}{}", self.text_at(there, target))
            }
            _ => number.to_string(),
        };
        Shown {
            name,
            value,
            bytes: Some((at, globals.size(kind))),
            is_whole_number: matches!(kind, Type::Whole { .. } | Type::Pointer(_)),
            parts,
        }
    }

    /// SDCC calls every byte a `char`, so only what is printable up to a zero is taken for text.
    fn text_at(&self, at: Location, kind: &Type) -> String {
        let bytes = at.peek_bytes(self.machine, 80);
        let length = (bytes.iter()).position(|byte| !(b' '..=b'~').contains(byte));
        match (kind, length) {
            (Type::Whole { bytes: 1, .. }, Some(length @ 1..)) if bytes[length] == 0 => {
                let text = String::from_iter(bytes[..length].iter().copied().map(to_unicode));
                format!(" \"{text}\"")
            }
            _ => String::new(),
        }
    }
}
