//! Intel HEX, which SDCC's linker writes as `.ihx`.

use anyhow::{Result, anyhow, bail, ensure};
use ayocpc_basic::from_utf_16;
use ayocpc_driver::autorun::Program;
use ihex::Record;

/// The format is all ASCII. A guess among encodings would only make the browser's page larger.
fn ascii(file: &[u8]) -> String {
    let text = from_utf_16(file).unwrap_or_else(|| String::from_utf8_lossy(file).into());
    text.trim_start_matches('\u{FEFF}').into()
}

pub fn is_intel_hex(file: &[u8]) -> bool {
    const SHORTEST_RECORD: usize = 11;
    let start = ascii(&file[..file.len().min(64)]);
    let first = start
        .trim_start()
        .get(..SHORTEST_RECORD)
        .unwrap_or_default();
    (first.strip_prefix(':')).is_some_and(|digits| digits.bytes().all(|it| it.is_ascii_hexdigit()))
}

pub fn read(file: &[u8]) -> Result<Program> {
    let (mut pieces, mut entry) = (Vec::new(), None);
    let text = ascii(file);
    let lines = text
        .lines()
        .flat_map(|line| line.split('\r'))
        .map(str::trim);
    for (number, line) in (1..).zip(lines).filter(|(_, line)| !line.is_empty()) {
        let record = Record::from_record_string(line);
        match record.map_err(|cause| anyhow!("line {number} of the Intel HEX: {cause}"))? {
            Record::Data { value, .. } if value.is_empty() => {}
            Record::Data { offset, value } => pieces.push((offset, value)),
            Record::StartSegmentAddress { ip, .. } => entry = Some(ip),
            Record::StartLinearAddress(address) => entry = Some(address as u16),
            Record::ExtendedSegmentAddress(0) | Record::ExtendedLinearAddress(0) => {}
            Record::EndOfFile => {
                ensure!(!pieces.is_empty(), "the Intel HEX has no bytes");
                pieces.sort_unstable_by_key(|&(address, _)| address);
                return Ok(Program::Linked { pieces, entry });
            }
            _ => bail!("line {number} of the Intel HEX goes beyond 64K"),
        }
    }
    bail!("the Intel HEX is cut short: it has no last record")
}
