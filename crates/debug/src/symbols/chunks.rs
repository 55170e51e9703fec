//! The chunks in which assemblers leave symbols and breakpoints in a snapshot.

use super::notation::address;
use super::table::{Meaning, OwnRoms, Symbols};
use crate::location::{Bank, Location};

impl Symbols {
    /// Only REMU has banks, so the others are used where it is absent or silent.
    pub fn read_chunks<'a>(&mut self, chunks: impl Iterator<Item = ([u8; 4], &'a [u8])>) {
        let known_before = self.breakpoints.len();
        let (mut names, mut winape, mut ace) = (Vec::new(), Vec::new(), Vec::new());
        for (name, data) in chunks {
            match &name {
                b"REMU" => _ = read_remu(self, &String::from_utf8_lossy(data)),
                b"SYMB" => names.push(data),
                b"BRKS" => {
                    let records = data.as_chunks::<5>().0.iter();
                    winape.extend(records.map(|r| u16::from_le_bytes([r[0], r[1]])));
                }
                b"BRKC" => {
                    let on_execution = data.as_chunks::<216>().0.iter().filter(|r| r[0] == 0);
                    ace.extend(on_execution.map(|r| u16::from_be_bytes([r[4], r[5]])));
                }
                _ => {}
            }
        }
        (names.into_iter()).for_each(|data| read_ace_symbols(self, data));
        // Assemblers disagree on the byte order in BRKC, so it is the last resort.
        for addresses in [winape, ace] {
            if self.breakpoints.len() == known_before {
                (self.breakpoints).extend(addresses.into_iter().map(Location::anywhere));
            }
        }
        self.breakpoints.sort_unstable();
        self.breakpoints.dedup();
    }
}

/// Each is a counted name, six spare bytes, and an address with its high byte first.
fn read_ace_symbols(symbols: &mut Symbols, mut data: &[u8]) {
    while let Some((&length, rest)) = data.split_first()
        && let Some((name, rest)) = rest.split_at_checked(length.into())
        && let Some((&[.., high, low], rest)) = rest.split_first_chunk::<8>()
    {
        let address = u16::from_be_bytes([high, low]);
        symbols.insert(&String::from_utf8_lossy(name), address, Meaning::Either);
        data = rest;
    }
}

/// rasm's `-rasm` writes the text of a REMU chunk to a file.
pub fn is_remu(text: &str) -> bool {
    let words = ["label ", "romlabel ", "alias ", "brk ", "rombrk ", "comz "];
    words.iter().any(|word| text.starts_with(word)) && text.trim_end().ends_with(';')
}

pub fn read_remu(symbols: &mut Symbols, text: &str) -> usize {
    let own_roms = symbols.own_roms;
    let place = |kind: &str, value: &str, bank: Option<&&str>| {
        let address = address(value)?;
        let bank = match bank.and_then(|bank| bank.parse::<u16>().ok()) {
            None => Bank::Any,
            Some(page) if !kind.starts_with("rom") => Bank::of_assembler(page, address),
            Some(page) if own_roms == OwnRoms::Cartridge => Bank::Cartridge(page as u8),
            Some(slot) => slot.try_into().map_or(Bank::Lower, Bank::Upper),
        };
        Some(Location { bank, address })
    };
    let mut breakpoints = Vec::new();
    let entries = text.split(';').filter_map(|entry| {
        match Vec::from_iter(entry.split_whitespace())[..] {
            ["alias", name, value, ..] => symbols.insert(name, address(value)?, Meaning::Constant),
            [kind @ ("label" | "romlabel"), name, value, ref rest @ ..] => {
                let Location { bank, address } = place(kind, value, rest.first())?;
                symbols.insert(name, address, Meaning::Label(bank));
            }
            [kind @ ("brk" | "rombrk"), value, ref rest @ ..] => {
                breakpoints.push(place(kind, value, rest.first())?);
            }
            _ => return None,
        }
        Some(())
    });
    let count = entries.count();
    for Location { bank, address } in breakpoints {
        // rasm can also count as WinAPE does, where 1 is all the extra RAM. No label is there then.
        let bank = Some(bank).filter(|&bank| symbols.has_label_in(bank));
        let location = symbols.place(bank.unwrap_or(Bank::Any), address);
        symbols.breakpoints.push(location);
    }
    count
}
