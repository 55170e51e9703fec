//! Names for places in memory, and the way from each to the other.

use std::collections::{BTreeMap, HashMap};

use ayocpc_cpc::{FIRMWARE_RAM, Machine, RESTARTS_END};
use ayocpc_z80::disassembler::Instruction;

use super::lines::Lines;
use crate::c::Globals;
use crate::location::{Bank, Location};

/// Further past a label than this, an address probably has nothing to do with it.
const MAX_OFFSET: u16 = 0x800;
/// A program names only those of the firmware's entries that it calls, and each has three bytes.
const MAX_OFFSET_IN_JUMPBLOCK: u16 = 2;

/// The ROMs that are the program's own, which decides what a symbol file's banks mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OwnRoms {
    #[default]
    None,
    Some,
    Cartridge,
}

/// What a file says that a name is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    /// Of code or data. `Bank::Any` if the file does not say which bank.
    Label(Bank),
    Constant,
    /// Many files write both in the same way.
    Either,
}

#[derive(Clone, Debug)]
struct Label {
    name: String,
    bank: Bank,
    reach: u16,
}

#[derive(Clone, Debug, Default)]
pub struct Symbols {
    pub(super) own_roms: OwnRoms,
    /// By name in upper case, since rasm forgets the case that was written.
    by_name: HashMap<String, Vec<(String, Location)>>,
    labels: BTreeMap<u16, Vec<Label>>,
    /// Those that the files asked for.
    pub breakpoints: Vec<Location>,
    pub lines: Lines,
    pub globals: Globals,
}

pub(super) fn is_name(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_alphabetic() || "_.@?".contains(c))
        && word.chars().all(|c| c.is_ascii_graphic())
}

impl Symbols {
    pub fn new(own_roms: OwnRoms) -> Self {
        Self {
            own_roms,
            ..Self::default()
        }
    }

    pub fn is_empty(&self) -> bool {
        self.by_name.is_empty()
    }

    /// Code that names no bank is not in the firmware's ROMs, which lie over the same addresses.
    pub(super) fn place(&self, bank: Bank, address: u16) -> Location {
        let bank = match (bank, self.own_roms) {
            (Bank::Any, OwnRoms::None) => Bank::Ram,
            // A cartridge is seldom paged in there, so this is what it copies to RAM.
            (Bank::Cartridge(_), _) if (0x4000..0xC000).contains(&address) => Bank::Any,
            _ => bank,
        };
        Location { bank, address }
    }

    /// A later file overrides an earlier one, unless it only knows less of the same name.
    pub(super) fn insert(&mut self, name: &str, address: u16, meaning: Meaning) {
        if !is_name(name) {
            return;
        }
        let is_entry = FIRMWARE_RAM.contains(&address);
        let unbanked = self.place(Bank::Any, address).bank;
        let (location, label) = match meaning {
            Meaning::Label(bank) => {
                let location = self.place(bank, address);
                (location, Some((location.bank, MAX_OFFSET)))
            }
            _ if is_entry => (
                Location::anywhere(address),
                Some((unbanked, MAX_OFFSET_IN_JUMPBLOCK)),
            ),
            _ => {
                let may_be_label = meaning == Meaning::Either && address >= RESTARTS_END;
                let label = may_be_label.then_some((unbanked, MAX_OFFSET));
                (Location::anywhere(address), label)
            }
        };
        let alike = self.by_name.entry(name.to_ascii_uppercase()).or_default();
        if let Some(index) = alike.iter().position(|(known, _)| known == name) {
            let knows_less = meaning == Meaning::Either || location.bank == unbanked;
            if alike[index].1.address == address && knows_less {
                return;
            }
            let (_, old) = alike.remove(index);
            (self.labels.entry(old.address).or_default()).retain(|label| label.name != name);
        }
        alike.push((name.to_owned(), location));
        if let Some((bank, reach)) = label {
            let name = name.to_owned();
            (self.labels.entry(address).or_default()).push(Label { name, bank, reach });
        }
    }

    /// The case matters only between names that differ in nothing else. A C name can be given
    /// without its underscore.
    pub fn get(&self, name: &str) -> Option<Location> {
        let upper = name.to_ascii_uppercase();
        let alike =
            (self.by_name.get(&upper)).or_else(|| self.by_name.get(&format!("_{upper}")))?;
        let exact = alike.iter().find(|(known, _)| known == name);
        exact.or(alike.first()).map(|&(_, location)| location)
    }

    /// Every name, in the order of their addresses.
    pub fn all(&self) -> Vec<(Location, &str)> {
        let each = self.by_name.values().flatten();
        let mut all = Vec::from_iter(each.map(|(name, location)| (*location, name.as_str())));
        all.sort_unstable_by_key(|&(location, name)| (location.address, location.bank, name));
        all
    }

    pub(super) fn has_label_in(&self, bank: Bank) -> bool {
        (self.labels.values().flatten()).any(|label| label.bank == bank)
    }

    fn labels_at(&self, address: u16) -> &[Label] {
        self.labels.get(&address).map_or(&[], Vec::as_slice)
    }

    /// The label at or shortly before a place, and the distance from it. A place that leaves its
    /// bank open has only labels that do so too, or that are in the base 64K.
    pub fn nearest(&self, at: Location) -> Option<(&str, u16)> {
        (self.label_before(at)).map(|(label, offset)| (label.name.as_str(), offset))
    }

    fn label_before(&self, at: Location) -> Option<(&Label, u16)> {
        let at = match at.bank {
            Bank::Any | Bank::Ram => Location {
                bank: Bank::Page(at.address >> 14),
                ..at
            },
            _ => at,
        };
        let near = (self.labels).range(at.address.saturating_sub(MAX_OFFSET)..=at.address);
        let (offset, label) = near.rev().find_map(|(&address, labels)| {
            let bank = at.plus(address.wrapping_sub(at.address)).bank;
            let label = labels.iter().find(|label| label.bank.covers(bank))?;
            Some((at.address - address, label))
        })?;
        (offset <= label.reach).then_some((label, offset))
    }

    /// Whether it is the firmware's place, and no label or line says that the program has taken it over.
    pub fn is_firmware(&self, at: Location, machine: &Machine) -> bool {
        let is_own = |(label, offset): (&Label, u16)| {
            label.reach == MAX_OFFSET && at.plus(offset.wrapping_neg()).is_firmware(machine)
        };
        at.is_firmware(machine)
            && !self.label_before(at).is_some_and(is_own)
            && self.lines.at(at).is_none()
    }

    /// Such as `start+3`.
    pub fn name(&self, at: Location) -> Option<String> {
        self.nearest(at).map(|(name, offset)| match offset {
            0 => name.to_owned(),
            _ => format!("{name}+{offset}"),
        })
    }

    /// Such as `&4003 (start+3)`.
    pub fn describe(&self, at: Location) -> String {
        (self.name(at)).map_or_else(|| at.to_string(), |name| format!("{at} ({name})"))
    }

    /// The instruction at a place, with these names in it.
    pub fn instruction(&self, machine: &Machine, at: Location) -> Instruction {
        let at = at.settled(machine);
        let is_own_quarter = |address: u16| address >> 14 == at.address >> 14;
        let place = |address| match is_own_quarter(address) {
            true => Location { address, ..at },
            false => Location::seen(machine, address),
        };
        let read = |address| place(address).peek(machine);
        let opcode = match [0, 1].map(|offset| read(at.address.wrapping_add(offset))) {
            [0xDD | 0xFD, opcode] | [opcode, _] => opcode,
        };
        let label = |address| {
            let labels = self.labels_at(address);
            let is_in_one_bank = labels.iter().all(|label| label.bank == labels[0].bank);
            let mut there = (labels.iter()).filter(|it| it.bank.covers(place(address).bank));
            let label = match () {
                // `LD BC,3` and its like load a count far oftener than an address so low.
                _ if opcode & 0xCF == 0x01 && address < 0x100 => None,
                _ if is_own_quarter(address) || at.bank.is_rom() => there.next(),
                _ if is_in_one_bank => labels.first(),
                // Which bank another instruction will find there is not known until it runs.
                _ => there.next().filter(|_| at == Location::of_pc(machine)),
            };
            label.map(|label| label.name.as_str())
        };
        Instruction::decode(&read, at.address, &label)
    }

    /// Where a C program starts whose file does not say, and whose first byte is at `lowest`.
    /// Start-up code is linked first and has no C name, so without any it starts at `main`.
    pub fn entry(&self, lowest: u16) -> u16 {
        let is_c = (self.labels_at(lowest).iter()).any(|label| label.name.starts_with('_'));
        let named = (self.get("cpc_run_address")).or(self.get("_main").filter(|_| is_c));
        named.map_or(lowest, |location| location.address)
    }
}
