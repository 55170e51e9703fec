//! The CDB files that SDCC's linker writes under `--debug`.
//!
//! ```text
//! M:game                                  a module begins
//! S:G$table$0_0$0({4}DA4d,SC:U),E,0,0     a variable, its size and its type
//! T:Fgame$player[({0}S:S$x$…)…]           a struct, and the offset of each member
//! L:G$table$0_0$0:500A                    the address of a variable or a function
//! L:XG$main$0$0:4073                      the last instruction of a function
//! L:C$game.c$19$3_0$8:403C                the address of a line of C
//! L:A$game$163:403C                       the address of a line of assembly
//! ```
//!
//! A name begins with its scope: `G` for global, `F` and the module for a static one, and `L` and
//! the function for a local one.

use std::collections::{BTreeMap, HashMap};

use super::lines::{Line, Sources, Span};
use super::notation::hex;
use super::table::{Meaning, Symbols};
use crate::c::{Global, Member, Type};
use crate::location::Bank;

/// The first letter of the scope, and the C name.
pub fn scope_and_name(symbol: &str) -> Option<(&str, &str)> {
    match *Vec::from_iter(symbol.split('$')) {
        [scope, name, _, _] => Some((scope.get(..1)?, name)),
        _ => None,
    }
}

/// The scope and the name. The level and the block after them are not written alike everywhere.
fn key(symbol: &str) -> Option<&str> {
    symbol.rsplitn(3, '$').nth(2)
}

#[derive(Default)]
struct Records<'a> {
    types: HashMap<&'a str, Type>,
    addresses: Vec<(&'a str, u16)>,
    ends: HashMap<&'a str, u16>,
    c_lines: BTreeMap<u16, Vec<Line>>,
    assembly: Vec<(&'a str, u32, u16)>,
}

pub fn read<'a>(
    symbols: &mut Symbols,
    lines: impl Iterator<Item = &'a str>,
    sources: &mut dyn Sources,
) -> usize {
    let (mut records, mut module) = (Records::default(), "");
    let count = lines
        .filter_map(|line| {
            match line.trim().split_once(':')? {
                ("M", name) => module = name,
                ("S", record) => {
                    let (symbol, _, kind) = typed(record, module)?;
                    let known = records.types.entry(key(symbol)?).or_insert(Type::Nothing);
                    // Another module's `extern` may not know how long an array is.
                    if matches!(known, Type::Nothing | Type::Array(0, _)) {
                        *known = kind;
                    }
                }
                ("T", record) => {
                    let (name, members) = record.strip_prefix('F')?.split_once('[')?;
                    let members = members.split("({").filter(|it| it.contains("}S:"));
                    let offsets = members.filter_map(|it| it.split_once('}')?.0.parse().ok());
                    let described = record.split("}S:").skip(1);
                    let members = offsets.zip(described).filter_map(|(offset, member)| {
                        let (symbol, bytes, kind) = typed(member, module)?;
                        let name = scope_and_name(symbol)?.1.to_owned();
                        Some(Member {
                            name,
                            offset,
                            bytes,
                            kind,
                        })
                    });
                    (symbols.globals.structs).insert(name.into(), members.collect());
                }
                ("L", record) => records.link(record, symbols, sources)?,
                _ => return None,
            }
            Some(())
        })
        .count();
    records.store(symbols, sources);
    count
}

/// The symbol, its size and its type, from such as `G$grid$0_0$0({6}DA2d,DA3d,SC:U),E,0,0`.
fn typed<'a>(record: &'a str, module: &str) -> Option<(&'a str, u16, Type)> {
    let (symbol, rest) = record.split_once("({")?;
    let (bytes, rest) = rest.split_once('}')?;
    let (chain, sign) = rest.split_once(':')?;
    let (bytes, is_signed) = (bytes.parse().ok()?, sign.starts_with('S'));
    let whole = |bytes| Type::Whole { bytes, is_signed };
    let mut links = chain.rsplit(',');
    let mut kind = match links.next()?.split_at_checked(2)? {
        ("SC" | "SX", _) => whole(1),
        ("SI" | "SS", _) => whole(2),
        ("SL", _) => whole(4),
        ("SF", _) => Type::Float,
        ("ST", name) => Type::Struct(format!("{module}${name}")),
        ("SB", bits) => {
            let (first, count) = bits.split_once('$')?;
            let (first, count) = (first.parse().ok()?, count.parse().ok()?);
            (first < 32 && (1..=32).contains(&count)).then_some(Type::Bits {
                first,
                count,
                is_signed,
            })?
        }
        _ => Type::Nothing,
    };
    for link in links.take(12) {
        kind = match link.split_at_checked(2)? {
            ("DA", count) => Type::Array(count.trim_end_matches('d').parse().ok()?, kind.into()),
            ("DF", _) => Type::Nothing,
            _ => Type::Pointer(kind.into()),
        };
    }
    Some((symbol, bytes, kind))
}

impl<'a> Records<'a> {
    fn link(
        &mut self,
        record: &'a str,
        symbols: &mut Symbols,
        sources: &mut dyn Sources,
    ) -> Option<()> {
        let (symbol, address) = record.rsplit_once(':')?;
        let address = hex(address)?;
        match *Vec::from_iter(symbol.split('$')) {
            ["A", module, number] => self.assembly.push((module, number.parse().ok()?, address)),
            ["C", file, number, ..] => {
                let line = symbols.lines.line_in(file, number.parse().ok()?, sources);
                self.c_lines.entry(address).or_default().push(line);
            }
            _ => match symbol.strip_prefix('X') {
                Some(function) => _ = self.ends.insert(key(function)?, address),
                None => self.addresses.push((symbol, address)),
            },
        }
        Some(())
    }

    fn store(mut self, symbols: &mut Symbols, sources: &mut dyn Sources) {
        for &(symbol, address) in &self.addresses {
            let Some(((scope, name), key)) = scope_and_name(symbol).zip(key(symbol)) else {
                continue;
            };
            // Several functions can each have a static variable of one name.
            let name = match key.split_once('$').filter(|_| scope == "L") {
                Some((owner, _)) => format!("{}_{name}", owner.rsplit('.').next().unwrap_or("")),
                None => name.to_owned(),
            };
            symbols.insert(&format!("_{name}"), address, Meaning::Label(Bank::Any));
            let location = symbols.place(Bank::Any, address);
            if let Some(&last) = self.ends.get(key).filter(|&&last| last >= address) {
                store_function(symbols, &mut self.c_lines, address, last);
            } else if let Some(kind) = self.types.get(key).filter(|it| **it != Type::Nothing)
                && !name.starts_with("__")
            {
                let kind = kind.clone();
                symbols.globals.list.push(Global {
                    name,
                    location,
                    kind,
                });
            }
        }
        // What the compiler made of a C file is no source, and that has its lines by now.
        let mut instructions = Vec::new();
        for (module, number, address) in self.assembly {
            let start = symbols.place(Bank::Any, address);
            let mut files = ["s", "asm"].iter().map(|it| format!("{module}.{it}"));
            if symbols.lines.at(start).is_none()
                && sources.find(&format!("{module}.c")).is_none()
                && let Some(path) = files.find_map(|name| sources.find(&name))
            {
                let line = symbols.lines.line(&path, number);
                instructions.push(Span {
                    start,
                    length: 1,
                    line,
                });
            }
        }
        symbols.lines.add_instructions(instructions, 3);
    }
}

/// Each line's code reaches as far as the next one's. Of lines at one address, the last has it.
fn store_function(
    symbols: &mut Symbols,
    c_lines: &mut BTreeMap<u16, Vec<Line>>,
    first: u16,
    last: u16,
) {
    let mut own = BTreeMap::from_iter(c_lines.extract_if(first..=last, |_, _| true));
    if let Some(&head) = own.values().flatten().min() {
        own.entry(first).or_insert(vec![head]);
    }
    let ends = Vec::from_iter(own.keys().skip(1).copied().chain([last.saturating_add(1)]));
    for ((address, mut lines), end) in own.into_iter().zip(ends) {
        lines.sort_unstable();
        for (place, &line) in (1..).zip(&lines) {
            symbols.lines.add(Span {
                start: symbols.place(Bank::Any, address),
                length: if place == lines.len() {
                    end - address
                } else {
                    0
                },
                line,
            });
        }
    }
}
