//! The CPU's registers by name.

use std::fmt;
use std::str::FromStr;

use ayocpc_z80::Cpu;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Register(usize);

/// The pairs, in the order of [`pairs`].
const PAIRS: [&str; 13] = [
    "af", "bc", "de", "hl", "ix", "iy", "sp", "pc", "af'", "bc'", "de'", "hl'", "ir",
];
const AF: usize = 0;
const IR: usize = 12;

/// Each other name, with its pair and its bits there.
const PARTS: [(&str, usize, u16); 16] = [
    ("a", AF, 0xFF00),
    ("f", AF, 0x00FF),
    ("b", 1, 0xFF00),
    ("c", 1, 0x00FF),
    ("d", 2, 0xFF00),
    ("e", 2, 0x00FF),
    ("h", 3, 0xFF00),
    ("l", 3, 0x00FF),
    ("ixh", 4, 0xFF00),
    ("ixl", 4, 0x00FF),
    ("iyh", 5, 0xFF00),
    ("iyl", 5, 0x00FF),
    ("i", IR, 0xFF00),
    ("r", IR, 0x00FF),
    ("carry", AF, 0x0001),
    ("zero", AF, 0x0040),
];

/// AF, BC, DE, HL, IX, IY, SP, PC, the four alternate pairs, and IR.
fn pairs(cpu: &Cpu) -> [u16; 13] {
    let ir = u16::from_be_bytes([cpu.i, cpu.r]);
    [
        cpu.af(),
        cpu.bc,
        cpu.de,
        cpu.hl,
        cpu.ix,
        cpu.iy,
        cpu.sp,
        cpu.pc,
        cpu.af_alt,
        cpu.bc_alt,
        cpu.de_alt,
        cpu.hl_alt,
        ir,
    ]
}

/// The main registers, on one line.
pub fn summary(cpu: &Cpu) -> String {
    format!(
        "AF={:04X} BC={:04X} DE={:04X} HL={:04X} IX={:04X} IY={:04X} SP={:04X}",
        cpu.af(),
        cpu.bc,
        cpu.de,
        cpu.hl,
        cpu.ix,
        cpu.iy,
        cpu.sp
    )
}

impl Register {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..PAIRS.len() + PARTS.len()).map(Self)
    }

    pub fn pairs() -> impl Iterator<Item = Self> {
        (0..PAIRS.len()).map(Self)
    }

    fn place(self) -> (&'static str, usize, u16) {
        match PAIRS.get(self.0) {
            Some(name) => (name, self.0, 0xFFFF),
            None => PARTS[self.0 - PAIRS.len()],
        }
    }

    /// The largest value that it holds.
    pub fn limit(self) -> u16 {
        let (_, _, bits) = self.place();
        bits >> bits.trailing_zeros()
    }

    pub fn get(self, cpu: &Cpu) -> u16 {
        let (_, pair, bits) = self.place();
        (pairs(cpu)[pair] & bits) >> bits.trailing_zeros()
    }

    pub fn set(self, cpu: &mut Cpu, value: u16) {
        let (_, pair, bits) = self.place();
        let mut values = pairs(cpu);
        values[pair] = values[pair] & !bits | value << bits.trailing_zeros() & bits;
        if values[7] != cpu.pc {
            (cpu.halted, cpu.prefix) = (false, None);
        }
        cpu.set_af(values[AF]);
        [cpu.i, cpu.r] = values[IR].to_be_bytes();
        [
            _,
            cpu.bc,
            cpu.de,
            cpu.hl,
            cpu.ix,
            cpu.iy,
            cpu.sp,
            cpu.pc,
            ..,
        ] = values;
        [.., cpu.af_alt, cpu.bc_alt, cpu.de_alt, cpu.hl_alt, _] = values;
    }
}

impl FromStr for Register {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::all().find(|register| register.place().0.eq_ignore_ascii_case(name));
        found.ok_or_else(|| format!("no register is called {name:?}"))
    }
}

impl fmt::Display for Register {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.place().0)
    }
}
