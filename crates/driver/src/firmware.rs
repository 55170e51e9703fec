//! The built-in firmware, and the published addresses through which the driver watches it and
//! Amstrad's alike.

use ayocpc_cpc::{Config, Machine, Model, ROM_SIZE, Rom, Roms};
use ayocpc_roms::builtin;

use crate::layout::Layout;

/// Prints the character in A.
pub const TXT_OUTPUT: u16 = 0xBB5A;

/// The jumpblock's first entries, which few programs patch.
const KEY_ENTRIES: std::ops::Range<usize> = 0xBB00..0xBB30;
/// Where the firmware keeps what the keys give, on a 464 and on the others.
const KEY_TABLE: [usize; 2] = [0xB34C, 0xB496];

/// With the English keyboard.
pub fn built_in(model: Model, with_dos: bool) -> Roms {
    built_in_for(model, Layout::English, with_dos)
}

pub fn built_in_for(model: Model, layout: Layout, with_dos: bool) -> Roms {
    let (os, basic) = match model {
        Model::Cpc464 => (builtin::OS_464, builtin::BASIC_464),
        _ => (builtin::OS_6128, builtin::BASIC_6128),
    };
    let dos = with_dos.then(|| Rom::new(builtin::DOS));
    Roms::of_firmware(layout.applied_to(os), Rom::new(basic), dos).suiting(model)
}

/// Of any release, since a saved state brings its own ROMs.
pub fn is_built_in(roms: &Roms) -> bool {
    holds(roms.lower.bytes(), b" ayocpc firmware (")
}

/// Whether the machine will start BASIC. On a Plus that depends on its cartridge, which then has a
/// ROM whose header names that as its first command.
pub fn has_basic(config: &Config) -> bool {
    const NAME_TABLE: usize = 4;
    let starts_basic = |rom: &Rom| {
        let table = u16::from_le_bytes([NAME_TABLE, NAME_TABLE + 1].map(|at| rom.bytes()[at]));
        rom.bytes()[usize::from(table) % ROM_SIZE..].starts_with(b"BASI\xC3")
    };
    !config.model.is_plus() || config.roms.upper.get(&0).is_some_and(starts_basic)
}

fn holds(rom: &[u8], bytes: &[u8]) -> bool {
    (rom.windows(bytes.len())).any(|here| here[0] == bytes[0] && here == bytes)
}

/// The built-in firmware, of this release or an earlier one, whose jumpblock is in a snapshot's RAM.
pub fn built_in_behind(ram: &[u8], model: Model) -> Option<Roms> {
    const ROM_STATE_BITS: u8 = 0xC0;
    let entries = ram.get(KEY_ENTRIES)?.as_chunks().0.iter();
    let table: Vec<u8> =
        (entries.flat_map(|[_, low, high]| [*low, high & !ROM_STATE_BITS])).collect();
    if table
        .iter()
        .all(|&byte| byte == table[0] || byte == table[1])
    {
        return None;
    }
    let variant = usize::from(model != Model::Cpc464);
    let earlier = builtin::EARLIER.iter().map(|release| {
        let [os, basic] = [release.os, release.basic].map(|images| Rom::new(images[variant]));
        Roms::of_firmware(os, basic, Some(Rom::new(release.dos))).suiting(model)
    });
    let layout = Layout::with_keys(&ram[KEY_TABLE[variant]..]);
    let mut releases = std::iter::once(built_in_for(model, layout, true)).chain(earlier);
    releases.find(|roms| holds(roms.lower.bytes(), &table))
}

/// The line editor's entry, which BASIC calls at the Ready prompt. Each release of Amstrad's
/// firmware has it elsewhere, and the built-in 664 has the 6128's.
pub(crate) fn editor_entries(model: Model) -> &'static [u16] {
    match model {
        Model::Cpc464 => &[0xBD3A],
        Model::Cpc664 => &[0xBD5B, 0xBD5E],
        _ => &[0xBD5E],
    }
}

/// The address of a variable that the 464's firmware keeps in one place, and the later ones in another.
pub fn variable(machine: &Machine, on_464: u16, on_others: u16) -> u16 {
    match machine.config().model {
        Model::Cpc464 => on_464,
        _ => on_others,
    }
}

/// How many more key presses the firmware can hold, unless a program has taken its memory over.
pub(crate) fn room_in_key_buffer(machine: &Machine) -> Option<u8> {
    const CAPACITY: u8 = 20;
    let counters = variable(machine, 0xB53C, 0xB686);
    let [free, waiting] = [0, 2].map(|offset| machine.peek(counters + offset).wrapping_sub(1));
    (free.checked_add(waiting) == Some(CAPACITY)).then_some(free)
}

/// The first code that a program can redefine, and the address of its matrix.
pub(crate) fn user_characters(machine: &Machine) -> Option<(u8, u16)> {
    let block = variable(machine, 0xB294, 0xB734);
    (machine.peek(block + 1) == 0xFF).then(|| (machine.peek(block), machine.peek_word(block + 2)))
}
