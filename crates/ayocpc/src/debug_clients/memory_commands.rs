//! The prompt's commands that look at memory, or change it.

use std::path::Path;

use ayocpc_debug::{Bank, Location, Region};
use ayocpc_session::overwriting::Kind;

use super::call::{Answer, Call, text};
use super::views;

const MOST_FOUND: usize = 100;

pub(super) fn disassemble(call: &mut Call) -> Answer {
    let start = match call.word(0) {
        Some(_) => call.location(0)?,
        None => Location::anywhere(call.bench.machine().registers().pc),
    };
    text(views::disassembly(
        call.bench,
        start,
        call.count(1, 10)?.min(0x10000),
    ))
}

pub(super) fn memory(call: &mut Call) -> Answer {
    let (start, length) = (call.location(0)?, call.count(1, 64)?.min(0x10000));
    let number = call
        .arguments
        .split_once(':')
        .and_then(|(bank, _)| bank.parse().ok());
    let note = match number {
        Some(number @ 1..) if start.bank == Bank::Page(number) => format!(
            "A bare number counts 64K banks. There is no {number}, so this is rasm's 16K bank, b{number}.\n"
        ),
        _ => String::new(),
    };
    text(note + &views::memory(call.bench.machine(), start, length))
}

/// Numbers, or one text in quotes.
fn bytes(call: &Call, written: &str) -> Result<Vec<u8>, String> {
    let bytes: Result<Vec<u8>, String> = match written.strip_prefix('"') {
        Some(quoted) => (quoted.strip_suffix('"').ok_or("expected \"")?.chars())
            .map(|c| ayocpc_basic::from_unicode(c).ok_or_else(|| format!("a CPC has no {c:?}")))
            .collect(),
        None => (written.split_whitespace())
            .map(|word| {
                u8::try_from(call.scope().word(word)?).or(Err("a byte is at most 255".into()))
            })
            .collect(),
    };
    Some(bytes?)
        .filter(|it| !it.is_empty())
        .ok_or("expected a value".into())
}

fn contents(call: &Call, region: &Region) -> Vec<u8> {
    (region.start()).peek_bytes(call.bench.machine(), region.addresses.len())
}

pub(super) fn poke(call: &mut Call) -> Answer {
    let (at, bytes) = (call.location(0)?, bytes(call, call.first_and_rest().1)?);
    call.bench
        .change(|machine| at.poke_bytes(machine, &bytes))?;
    text(String::new())
}

pub(super) fn fill(call: &mut Call) -> Answer {
    let (range, pattern) = call.first_and_rest();
    let (region, pattern) = (call.scope().bytes(range)?, bytes(call, pattern)?);
    let bytes = Vec::from_iter(pattern.into_iter().cycle().take(region.addresses.len()));
    (call.bench).change(|machine| region.start().poke_bytes(machine, &bytes))?;
    text(String::new())
}

pub(super) fn find(call: &mut Call) -> Answer {
    let (regions, wanted) = match call.first_and_rest() {
        (range, rest) if range.contains("..") && !range.starts_with('"') => {
            (vec![call.scope().region(range)?], rest)
        }
        _ => {
            let whole = |bank: u16| Region {
                bank: Bank::Page(4 * bank),
                ..Region::EVERYWHERE
            };
            let banks = call.bench.machine().ram().len() >> 16;
            (Vec::from_iter((0..banks as u16).map(whole)), call.arguments)
        }
    };
    let (wanted, mut found) = (bytes(call, wanted)?, Vec::new());
    for region in regions {
        let contents = contents(call, &region);
        let offsets = (0..=u16::MAX).zip(contents.windows(wanted.len()));
        let places = offsets.filter(|(_, here)| *here == wanted);
        found.extend(places.map(|(offset, _)| match region.start().plus(offset) {
            // The extra RAM is nearly always used at &4000, and its labels are for there.
            Location {
                bank: bank @ Bank::Page(4..),
                address,
            } if region.addresses.len() > 0xFFFF => {
                let address = 0x4000 | address & 0x3FFF;
                Location { bank, address }
            }
            at => at,
        }));
    }
    let rows = found.iter().take(MOST_FOUND);
    let rows = String::from_iter(rows.map(|&at| call.bench.cpc.symbols.describe(at) + "\n"));
    text(match found.len() {
        0 => "not found\n".into(),
        count if count > MOST_FOUND => format!("{rows}and {} more\n", count - MOST_FOUND),
        _ => rows,
    })
}

pub(super) fn save(call: &mut Call) -> Answer {
    let (range, path) = match call.first_and_rest() {
        (_, "") => return Err("expected FROM..TO and a file".into()),
        // The file can also come first.
        (path, range) if call.scope().bytes(path).is_err() && range.contains("..") => (range, path),
        both => both,
    };
    let bytes = contents(call, &call.scope().bytes(range)?);
    let kind = if bytes.len() == 0x10000 {
        Kind::Ram
    } else {
        Kind::Unknown
    };
    let saved = call
        .bench
        .cpc
        .storage
        .write_as(Path::new(path), kind, &bytes);
    saved.map_err(|error| format!("{error:#}"))?;
    text(format!("saved {} bytes\n", bytes.len()))
}

pub(super) fn who(call: &mut Call) -> Answer {
    let (cpc, at) = (
        &*call.bench.cpc,
        call.scope().bytes(call.arguments)?.start(),
    );
    let at = match at.bank {
        Bank::Any | Bank::Ram => Location::beneath(cpc.driver.machine(), at.address),
        _ => at,
    };
    let Some(writer) = (call.bench.debugger).last_writer(at, &cpc.driver, &cpc.symbols) else {
        let place = cpc.symbols.describe(at);
        return text(format!("no instruction in the history wrote to {place}\n"));
    };
    let ago = cpc.driver.machine().now() - writer.time;
    let deed = views::deed(writer.access, at, &cpc.symbols);
    let stack = views::stack(&writer.frames, &cpc.symbols);
    text(format!("{ago} µs ago, this {deed}:\n{stack}"))
}
