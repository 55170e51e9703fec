//! A location as an editor holds it. That must be a number, so the bank goes above the address.

use ayocpc_debug::{Bank, Location, Prefer};

use crate::debug_clients::workbench::Workbench;

const FIRST_PAGE: u32 = 0x1000;
const FIRST_ROM: u32 = 0x2000;
const FIRST_CARTRIDGE: u32 = 0x3000;
const LOWER: u32 = 0x4000;

pub fn reference(at: Location) -> String {
    let bank = match at.bank {
        _ if !at.is_banked() => 0,
        Bank::Page(page) => FIRST_PAGE + u32::from(page),
        Bank::Upper(slot) => FIRST_ROM + u32::from(slot),
        Bank::Cartridge(page) => FIRST_CARTRIDGE + u32::from(page),
        _ => LOWER,
    };
    format!("0x{:04X}", bank << 16 | u32::from(at.address))
}

/// A user can also type any expression for one.
pub fn location(reference: &str, bench: &Workbench) -> Result<Location, String> {
    let digits = reference.strip_prefix("0x").unwrap_or_default();
    let Ok(number) = u32::from_str_radix(digits, 16) else {
        return bench.cpc.scope(Prefer::Symbols).location(reference);
    };
    let (code, address) = (number >> 16, number as u16);
    let bank = match code {
        0 => Bank::Any,
        FIRST_PAGE..FIRST_ROM => Bank::Page((code - FIRST_PAGE) as u16),
        FIRST_ROM..FIRST_CARTRIDGE => Bank::Upper(code as u8),
        FIRST_CARTRIDGE..LOWER => Bank::Cartridge(code as u8),
        LOWER => Bank::Lower,
        _ => return Err(format!("{reference} is in no bank")),
    };
    Ok(Location { bank, address })
}

/// As the monitor reads it.
pub fn written(at: Location) -> String {
    match at.bank {
        Bank::Any => at.to_string(),
        bank => format!("{bank}:&{:04X}", at.address),
    }
}
