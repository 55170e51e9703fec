//! The SLD files of sjasmplus, which has to be given a `DEVICE` to write one.
//!
//! Each line is `file|line|macro's file|macro's line|page|value|type|data`.

use super::lines::{Sources, Span};
use super::table::{Meaning, OwnRoms, Symbols};
use crate::location::Bank;

pub fn read<'a>(
    symbols: &mut Symbols,
    lines: impl Iterator<Item = &'a str> + Clone,
    sources: &mut dyn Sources,
) -> usize {
    let records = lines.filter_map(|line| {
        let [file, line, _, _, page, value, kind, data] = *Vec::from_iter(line.splitn(8, '|'))
        else {
            return None;
        };
        // Columns can follow the line's number.
        let number: u32 = line.split(':').next()?.parse().ok()?;
        let (page, value) = (page.parse::<u16>().ok(), value.parse::<i64>().ok()? as u16);
        Some((file, number, page, value, kind, data))
    });
    // A program that never changes the pages can be loaded into any bank.
    let has_banks = (records.clone()).any(|(_, _, page, value, kind, _)| {
        kind == "T" && page.is_some_and(|page| page != value >> 14)
    });
    let (mut count, mut instructions) = (0, Vec::new());
    for (file, number, page, value, kind, data) in records {
        let bank = match page.filter(|_| has_banks) {
            Some(page) if symbols.own_roms == OwnRoms::Cartridge => Bank::Cartridge(page as u8),
            Some(page) => Bank::of_assembler(page, value),
            None => Bank::Any,
        };
        match kind {
            "T" => instructions.push(Span {
                start: symbols.place(bank, value),
                length: 1,
                line: symbols.lines.line_in(file, number, sources),
            }),
            // The module, the label and the local label, and then what is known of it.
            "L" if !["+module", "+endmod"].iter().any(|it| data.contains(it)) => {
                let parts = data.split(',').take(3).filter(|part| !part.is_empty());
                let is_label = page.is_some() && !data.contains("+equ");
                let meaning = match is_label {
                    true => Meaning::Label(bank),
                    false => Meaning::Constant,
                };
                symbols.insert(&Vec::from_iter(parts).join("."), value, meaning);
            }
            _ => continue,
        }
        count += 1;
    }
    symbols.lines.add_instructions(instructions, 3);
    count
}
