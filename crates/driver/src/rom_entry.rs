//! Noticing a program that relies on the inside of Amstrad's ROMs.

use std::cell::OnceCell;
use std::collections::HashSet;

use ayocpc_cpc::{Config, MICROS_PER_SECOND, Machine, RESTARTS_END};

const JUMPBLOCKS: std::ops::Range<u16> = 0xBB00..0xBDF7;
/// Where the firmware keeps the routines behind its restarts.
const RESIDENT_CODE: std::ops::Range<u16> = 0xB900..0xBB00;
const JP: u8 = 0xC3;
/// No public entries, but loaders call them, so the built-in firmware has them too.
const LOADER_ENTRIES: [u16; 8] = [
    0x0044, 0x0606, 0x0609, 0x060B, 0x060E, 0x061C, 0x061F, 0x0677,
];
const LOW_JUMP: u16 = 0x0008;
const FAR_CALL: u16 = 0x0018;
const FIRM_JUMP: u16 = 0x0028;
const LOWER_ROM_END: u16 = 0x4000;
const UPPER_ROM: u16 = 0xC000;
const BUILT_IN_SLOTS: [u8; 2] = [0, 7];

/// The built-in ROMs have a jump, beside blank bytes or after another jump, wherever programs expect
/// a routine to be.
fn is_fixed_entry(rom: &[u8], offset: u16) -> bool {
    const BLANK: u8 = 0xFF;
    let is =
        |step: i16, byte| rom.get(usize::from(offset.wrapping_add_signed(step))) == Some(&byte);
    is(0, JP) && (is(-1, BLANK) || is(3, BLANK) || is(-3, JP))
}

/// An upper ROM's commands are reached through the jumps in its header. Programs copy some of the
/// DOS's fixed entries, as CP/M does its BIOS, so where those lead is an entry too.
fn is_entry(rom: &[u8], offset: u16) -> bool {
    const HEADER: u16 = 0x80;
    const FIXED_ENTRIES_END: u16 = 0x1440;
    let is_fixed = |offset: u16| is_fixed_entry(rom, offset);
    let target = (UPPER_ROM + offset).to_le_bytes();
    let leads_here = |jump: u16| is_fixed(jump) && rom[usize::from(jump) + 1..][..2] == target;
    offset < HEADER || is_fixed(offset) || (HEADER..FIXED_ENTRIES_END).any(leads_here)
}

/// The lower ROM's addresses that a program can come by honestly, by copying a jumpblock entry.
#[derive(Default)]
pub(crate) struct PublicEntries(OnceCell<HashSet<u16>>);

/// Read from a machine of its own, in which no DOS or program has patched the jumpblock.
fn jumpblock_targets(config: &Config) -> HashSet<u16> {
    let mut config = config.clone();
    config.roms.upper.retain(|&slot, _| slot == 0);
    let mut machine = Machine::new(config).expect("it has only lost some ROMs");
    machine.run_until(MICROS_PER_SECOND / 2);
    let targets = JUMPBLOCKS
        .step_by(3)
        .map(|entry| machine.peek_word(entry + 1) % LOWER_ROM_END);
    targets.chain(LOADER_ENTRIES).collect()
}

impl PublicEntries {
    /// The private address that the instruction at `from`, just executed, leads to.
    pub fn trespass(&self, machine: &Machine, from: u16) -> Option<u16> {
        let pc = machine.registers().pc;
        let is_restart = [LOW_JUMP, FAR_CALL, FIRM_JUMP].contains(&pc);
        let handler =
            u16::from_le_bytes([1, 2].map(|offset| machine.read(pc.wrapping_add(offset))));
        if is_restart && (machine.read(pc) != JP || !RESIDENT_CODE.contains(&handler)) {
            // The program has taken the restart for itself.
            return None;
        }
        let operand = machine.peek_word(from.wrapping_add(1));
        let (target, slot) = match pc {
            // With the lower ROM off, a low address leads to RAM.
            LOW_JUMP if operand & LOWER_ROM_END != 0 => return None,
            LOW_JUMP => (operand % LOWER_ROM_END, None),
            FIRM_JUMP => (operand, None),
            FAR_CALL => {
                let slot = machine.peek(operand.wrapping_add(2));
                (machine.peek_word(operand), Some(slot))
            }
            _ => (pc, Some(machine.paging().upper_slot)),
        };
        let private = match target {
            RESTARTS_END..LOWER_ROM_END => {
                let public = self.0.get_or_init(|| jumpblock_targets(machine.config()));
                let lower = machine.config().roms.lower.bytes();
                pc != FAR_CALL && !public.contains(&target) && !is_fixed_entry(lower, target)
            }
            UPPER_ROM.. => {
                let upper = &machine.config().roms.upper;
                let slot = slot.filter(|slot| BUILT_IN_SLOTS.contains(slot));
                (slot.and_then(|slot| upper.get(&slot)))
                    .is_some_and(|rom| !is_entry(rom.bytes(), target - UPPER_ROM))
            }
            _ => false,
        };
        private.then_some(target)
    }
}
