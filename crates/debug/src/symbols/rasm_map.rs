//! What `rasm -map` prints as it assembles, which is the only place where it gives source lines.
//!
//! ```text
//! 004|4000     |                 MUSIC:
//! 004|4000     | 06 00       [02]     LD B,10         (L13:banks.asm)
//! 000|011E|0038| FB          [01]     EI              (L11:./inc.asm)
//! ```
//!
//! The columns are the bank, where the bytes lie in it, and where they will run, if that differs.

use std::collections::HashMap;

use super::lines::{Line, Sources, Span};
use super::notation::{address, hex};
use super::table::{Meaning, Symbols};
use crate::location::{Bank, Location};

pub const HEADING: &str = "Bnk|Real|Logic";

/// The rest are directives, which make data. The last few are rasm's own spellings.
const MNEMONICS: &str = "ADC ADD AND BIT CALL CCF CP CPD CPDR CPI CPIR CPL DAA DEC DI DJNZ EI EX \
    EXX HALT IM IN INC IND INDR INI INIR JP JR LD LDD LDDR LDI LDIR NEG NOP OR OTDR OTIR OUT OUTD \
    OUTI POP PUSH RES RET RETI RETN RL RLA RLC RLCA RLD RR RRA RRC RRCA RRD RST SBC SCF SET SLA \
    SLL SRA SRL SUB XOR EXA SL1 SRL8";

/// What the numbers of the banks mean, by the last directive that chose one.
#[derive(Clone, Copy)]
enum Space {
    Unbanked,
    Bank,
    Set,
    Rom(Bank),
}

struct Reader<'a> {
    symbols: &'a mut Symbols,
    sources: &'a mut dyn Sources,
    space: Space,
    is_snapshot: bool,
    /// The label that one beginning with a dot belongs to.
    parent: String,
    /// An instruction of over four bytes takes several rows.
    unfinished: Option<(Location, u16)>,
    instructions: Vec<Span>,
    /// The words on each line of the files that have been looked into.
    words: HashMap<String, Vec<Vec<String>>>,
    /// The last instruction, if it had no operand: its line, and its place among the words there.
    last_bare: Option<(Line, usize)>,
}

pub fn read<'a>(
    symbols: &mut Symbols,
    rows: impl Iterator<Item = &'a str>,
    sources: &mut dyn Sources,
) -> usize {
    let mut reader = Reader {
        symbols,
        sources,
        space: Space::Unbanked,
        is_snapshot: false,
        parent: String::new(),
        unfinished: None,
        instructions: Vec::new(),
        words: HashMap::new(),
        last_bare: None,
    };
    let count = (rows.filter_map(|row| reader.row(&without_colours(row)))).count();
    (reader.symbols.lines).add_instructions(reader.instructions, 0);
    count
}

fn without_colours(row: &str) -> String {
    let mut parts = row.split('\x1B');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |text, part| {
        text + part.split_once('m').map_or("", |(_, rest)| rest)
    })
}

impl Reader<'_> {
    fn row(&mut self, row: &str) -> Option<()> {
        let Some((columns, text)) = row.split_once("| ") else {
            return self.directive(&Vec::from_iter(row.split_whitespace()));
        };
        let words = Vec::from_iter(text.split_whitespace());
        if let [name, "EQU", value] = words[..] {
            return address(value).map(|it| self.symbols.insert(name, it, Meaning::Constant));
        }
        let columns = columns.split('|').map(|column| hex(column.trim()));
        let at = self.location(&columns.collect::<Option<Vec<u16>>>()?)?;
        if let [label] = words[..]
            && let Some(name) = label.strip_suffix(':')
        {
            let name = match name.starts_with('.') {
                true => format!("{}{name}", self.parent),
                false => name.into(),
            };
            // Those of macros and loops come many times over.
            if !name.starts_with('@') {
                self.symbols
                    .insert(&name, at.address, Meaning::Label(at.bank));
                self.parent = name.split('.').next()?.into();
            }
            return Some(());
        }
        // Two spaces, or a time in brackets, end the bytes. `DB` could pass for one of them.
        let bytes = text.split("  ").next()?.split('[').next()?;
        let count = bytes.split_whitespace().count();
        let (start, before) = self.unfinished.take().unwrap_or((at, 0));
        let length = before.saturating_add(count as u16);
        let Some((statement, origin)) = text[bytes.len()..].rsplit_once("(L") else {
            self.unfinished = Some((start, length));
            return None;
        };
        let (number, file) = origin.trim_end().strip_suffix(')')?.split_once(':')?;
        let mut statement = statement
            .split_whitespace()
            .filter(|it| !it.starts_with('['));
        let mnemonic = statement.next()?;
        let mut line = (self.symbols.lines).line_in(file, number.parse().ok()?, self.sources);
        let last_bare = self.last_bare.take();
        if MNEMONICS.split(' ').any(|known| known == mnemonic) {
            if statement.next().is_none() {
                self.last_bare = self.find_bare(mnemonic, file, line, last_bare);
                line = self.last_bare.map_or(line, |(line, _)| line);
            }
            let start = self.symbols.place(start.bank, start.address);
            self.instructions.push(Span {
                start,
                length,
                line,
            });
        }
        Some(())
    }

    fn directive(&mut self, words: &[&str]) -> Option<()> {
        self.space = match *words {
            ["BUILDSNA", ..] => {
                self.is_snapshot = true;
                Space::Bank
            }
            ["BANK"] | ["ORG", .., "workspace", _] => Space::Unbanked,
            ["BANK", ..] | ["BUILDCPR", ..] => Space::Bank,
            ["BANKSET", ..] => {
                self.is_snapshot = true;
                Space::Set
            }
            ["ROMBANK", "LOWER"] => Space::Rom(Bank::Lower),
            ["ROMBANK", slot] => {
                Space::Rom(address(slot).map_or(Bank::Any, |it| Bank::Upper(it as u8)))
            }
            _ => return None,
        };
        None
    }

    fn location(&self, columns: &[u16]) -> Option<Location> {
        let (bank, address) = match (columns, self.space) {
            (&[_, _, runs_at], Space::Unbanked) => (Bank::Any, runs_at),
            (&[_, _, runs_at], _) if !self.is_snapshot => (Bank::Any, runs_at),
            // It can be assembled for where its bank is paged in, or for where it is copied to.
            (&[number, lies_at, runs_at], space) => {
                let in_set = if let Space::Set = space {
                    lies_at >> 14
                } else {
                    0
                };
                match (lies_at ^ runs_at) & 0x3FFF {
                    0 => (
                        Bank::of_assembler(number.saturating_add(in_set), runs_at),
                        runs_at,
                    ),
                    _ => (Bank::Ram, runs_at),
                }
            }
            (&[_, at], Space::Unbanked) => (Bank::Any, at),
            (&[_, at], Space::Rom(bank)) => (bank, at),
            (&[number, at], Space::Set) => (Bank::Page(number.saturating_add(at >> 14)), at),
            (&[number, at], Space::Bank) if self.is_snapshot => {
                (Bank::of_assembler(number, at), at)
            }
            (&[number, at], Space::Bank) => (Bank::Cartridge(number as u8), at),
            _ => return None,
        };
        Some(Location { bank, address })
    }

    /// For an instruction with no operand, rasm gives the line of the word before it. So it is
    /// later on that line, or else it begins the next one that has anything.
    fn find_bare(
        &mut self,
        mnemonic: &str,
        file: &str,
        mut line: Line,
        last: Option<(Line, usize)>,
    ) -> Option<(Line, usize)> {
        if !self.words.contains_key(file) {
            let text = self.sources.text(self.symbols.lines.path(line));
            let lines = text.unwrap_or_default().lines().map(words_of).collect();
            self.words.insert(file.into(), lines);
        }
        let lines = self.words[file].get((line.number as usize).checked_sub(1)?..)?;
        let after = last.filter(|&(it, _)| it == line).map_or(0, |(_, at)| at);
        let mut later = lines.first()?.iter().enumerate().skip(after + 1);
        if let Some((place, _)) = later.find(|(_, word)| *word == mnemonic) {
            return Some((line, place));
        }
        let (distance, next) = (0..).zip(lines).skip(1).find(|(_, it)| !it.is_empty())?;
        line.number += distance;
        (next[0] == mnemonic).then_some((line, 0))
    }
}

fn words_of(line: &str) -> Vec<String> {
    let code = line.split(';').next().and_then(|it| it.split("//").next());
    let words = (code.unwrap_or_default()).split(|c: char| c == ':' || c.is_whitespace());
    Vec::from_iter(words.filter(|it| !it.is_empty()).map(str::to_uppercase))
}
