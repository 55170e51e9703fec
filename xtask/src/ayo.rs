//! Building the Ayo listing's machine-code DATA lines, its disc and its tape.

use std::fs;

use anyhow::{Context, Result, ensure};
use ayocpc_basic::{Dialect, Listing};
use ayocpc_media::amsdos::{self, Header, Name};
use ayocpc_media::{Baud, Disc, Format, Tape};

use crate::images::{Images, assemble};
use crate::shell::root;

const LISTING: &str = "disks/ayo.bas";

// These describe the loader at line 7000 of the listing, and `unhex` in ayo.asm.
const FIRST_DATA_LINE: u16 = 8000;
const LOADER_BYTES: usize = 48;
const LOADER_BYTES_PER_LINE: usize = 12;
const BYTES_PER_LINE: usize = 64;

/// Each track starts this many sectors later than the last, so that its first sector has not gone
/// by while the head steps. It saves half a second.
const SECTOR_SKEW: usize = 2;

pub fn build(images: &mut Images) -> Result<()> {
    let folder = root().join("disks");
    let code = assemble(&folder.join("ayo.asm"), &folder, &[])?;
    let text = fs::read(root().join(LISTING)).with_context(|| format!("cannot read {LISTING}"))?;
    let text = with_machine_code(&Listing::from_text(&text).context(LISTING)?, &code);
    let listing = Listing::from_text(text.as_bytes())?;
    let program = listing.tokenise(Dialect::V1_0).context(LISTING)?;
    ensure!(
        program == listing.tokenise(Dialect::V1_1)?,
        "{LISTING} uses a word that only BASIC 1.1 knows"
    );
    images.put(LISTING, text.as_bytes())?;
    images.put("disks/ayo.dsk", &disc(&program)?)?;
    images.put("disks/ayo.cdt", &tape(&program)?)
}

/// The listing's own lines, followed by fresh DATA lines for `code`.
fn with_machine_code(listing: &Listing, code: &[u8]) -> String {
    let own_lines = listing
        .lines()
        .take_while(|&(number, _)| number < FIRST_DATA_LINE)
        .count();
    let text = listing.to_string();
    let (loader, rest) = code.split_at(LOADER_BYTES);
    let addresses = (LOADER_BYTES..).step_by(BYTES_PER_LINE);
    let data = loader
        .chunks(LOADER_BYTES_PER_LINE)
        .map(loader_items)
        .chain(rest.chunks(BYTES_PER_LINE).zip(addresses).map(hex_items))
        .chain(["END".into()])
        .zip((FIRST_DATA_LINE..).step_by(10))
        .map(|(items, number)| format!("{number} DATA {items}\n"));
    let own = text.split_inclusive('\n').take(own_lines);
    own.map(String::from).chain(data).collect()
}

/// Bytes for BASIC to READ and POKE, then their sum, each weighted by its place.
fn loader_items(bytes: &[u8]) -> String {
    let weighted = (bytes.iter().zip(1..)).map(|(&byte, place)| u32::from(byte) * place);
    let sum: u32 = weighted.sum();
    let items: String = bytes.iter().map(|byte| format!("{byte},")).collect();
    format!("{items}{sum}")
}

/// Hex digits for `unhex`, then the checksum it finds. The code starts on a 256-byte boundary, so
/// the low byte of `offset` is that of the address.
fn hex_items((bytes, offset): (&[u8], usize)) -> String {
    let digits: String = bytes.iter().map(|byte| format!("{byte:02X}")).collect();
    let checksum = digits.bytes().fold(offset as u8, |sum, digit| {
        sum.wrapping_mul(3).wrapping_add(digit)
    });
    format!("{digits},{checksum:02X}")
}

fn disc(program: &[u8]) -> Result<Vec<u8>> {
    let name: Name = "AYO.BAS".parse()?;
    let mut disc = Disc::blank(Format::Data);
    for cylinder in 0..disc.cylinders() {
        let sectors = &mut disc.track_mut(cylinder, 0).sectors;
        let skew = usize::from(cylinder) * SECTOR_SKEW % sectors.len();
        sectors.rotate_right(skew);
    }
    amsdos::write(&mut disc, &name, &Header::BASIC.wrap(&name, program))?;
    Ok(disc.to_dsk())
}

/// At 2000 baud the tape would outlast the two minutes that `--until` waits unless told otherwise.
fn tape(program: &[u8]) -> Result<Vec<u8>> {
    let mut tape = Tape::default();
    tape.append_file("AYO", Header::BASIC, program, Baud::Faster)?;
    Ok(tape.to_cdt())
}
