//! The symbol files that have a name and a value on each line.

use super::cdb;
use super::notation::{address, hex};
use super::table::{Meaning, OwnRoms, Symbols, is_name};
use crate::location::{Bank, Location};

pub fn read<'a>(symbols: &mut Symbols, lines: impl Iterator<Item = &'a str> + Clone) -> usize {
    let words = lines.map(|line| {
        let code = line.split(';').next().unwrap_or_default();
        Vec::from_iter(code.split_whitespace().take(4))
    });
    // Where a program has no banks, rasm puts it all in bank 0.
    let has_banks = (words.clone()).any(|words| rasm_bank(&words).is_some_and(|bank| bank > 0));
    (words.filter_map(|words| read_line(symbols, &words, has_banks))).count()
}

fn rasm_bank(words: &[&str]) -> Option<u16> {
    let [_, value, bank, ..] = words else {
        return None;
    };
    value.strip_prefix('#')?;
    bank.strip_prefix('B')?.parse().ok()
}

fn read_line(symbols: &mut Symbols, words: &[&str], has_banks: bool) -> Option<()> {
    let (name, value, meaning) = match *words {
        [name, equ, value, ..] if equ == "=" || equ.eq_ignore_ascii_case("equ") => {
            (name.trim_end_matches(':'), address(value)?, Meaning::Either)
        }
        ["DEF", name, value] => return linked(symbols, name, address(value)?),
        ["al", value, name] => (
            name.trim_start_matches('.'),
            address(value)?,
            Meaning::Either,
        ),
        ["b" | "break", value] if value.starts_with('$') => {
            (symbols.breakpoints).push(Location::anywhere(address(value)?));
            return Some(());
        }
        [name, value, ..] if value.starts_with(['#', '&']) => {
            let value = address(value)?;
            let bank = rasm_bank(words).filter(|_| has_banks);
            let bank = bank.map_or(Bank::Any, |bank| banked(symbols, bank, value));
            let meaning = match words.get(3) {
                Some(&"A" | &"V") => Meaning::Constant,
                None if matches!(bank, Bank::Any | Bank::Page(0..4)) => Meaning::Either,
                _ => Meaning::Label(bank),
            };
            (name, value, meaning)
        }
        [value, name] if value.contains(':') => {
            return linked(symbols, name, hex(value.split_once(':')?.1)?);
        }
        [value, name, ..] | ["C:" | "D:", value, name, ..] if matches!(value.len(), 4 | 8) => {
            return linked(symbols, name, hex(value)?);
        }
        _ => return None,
    };
    is_name(name).then(|| symbols.insert(name, value, meaning))
}

fn banked(symbols: &Symbols, number: u16, address: u16) -> Bank {
    match Bank::of_assembler(number, address) {
        _ if symbols.own_roms == OwnRoms::Cartridge => Bank::Cartridge(number as u8),
        // All of a 64K set has the number of its first bank.
        Bank::Ram if number.is_multiple_of(4) => Bank::Page(number + (address >> 14)),
        bank => bank,
    }
}

/// SDCC's linker also names each section's start and length, and with `--debug` every line.
fn linked(symbols: &mut Symbols, name: &str, address: u16) -> Option<()> {
    if let Some(("F", own)) = cdb::scope_and_name(name) {
        symbols.insert(&format!("_{own}"), address, Meaning::Label(Bank::Any));
    }
    let is_linker_s = ["s__", "l__", ".__"].iter().any(|it| name.starts_with(it));
    let meaning = match () {
        _ if is_linker_s || name.contains('$') => Meaning::Constant,
        _ if name.starts_with('_') => Meaning::Label(Bank::Any),
        _ => Meaning::Either,
    };
    is_name(name).then(|| symbols.insert(name, address, meaning))
}
