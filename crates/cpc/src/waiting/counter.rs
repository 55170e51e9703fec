//! Loops that count: delays, and polls that give up in the end.
//!
//! Such a loop changes a register in each turn, so comparing two turns proves nothing. Instead its
//! instructions are checked: the counter must decide nothing but a test for zero, and whatever else
//! it reaches must be overwritten before it is used. Only the usual instructions are known here.

use ayocpc_z80::Cpu;

/// A set of registers. The eight-bit ones have the bits by which opcodes number them.
type Registers = u16;

const B: Registers = 1 << 0;
const BC: Registers = 0b11;
const HL: Registers = BC << 4;
const A: Registers = 1 << 7;
const CARRY: Registers = 1 << 8;
/// All the flags but the carry.
const FLAGS: Registers = 1 << 9;

/// What an instruction does with the registers. None of these writes to memory or to a port.
#[derive(Clone, Copy, Default)]
pub enum Step {
    /// DJNZ counts and leaves the flags; so do INC and DEC of a pair.
    Count {
        counter: Registers,
        up: bool,
        sets_flags: bool,
    },
    LoadA(Registers),
    Or(Registers),
    TestZero,
    /// It leaves no trace of the old values in what it `replaces`.
    Other {
        reads: Registers,
        replaces: Registers,
    },
    #[default]
    Nothing,
}

/// The operand in the low three bits of `code`, or HL for the byte that it points to.
fn operand(code: u8) -> Registers {
    match code & 7 {
        6 => HL,
        number => 1 << number,
    }
}

impl Step {
    /// From the first two bytes of an instruction.
    pub fn decode([opcode, next]: [u8; 2]) -> Option<Self> {
        let other = |reads, replaces| Self::Other { reads, replaces };
        let count = |counter, up, sets_flags| Self::Count {
            counter,
            up,
            sets_flags,
        };
        let (source, target) = (operand(opcode), operand(opcode >> 3));
        let arithmetic = |source| {
            let (takes_carry, only_compares) = (opcode & 0x28 == 0x08, opcode & 0x38 == 0x38);
            other(
                A | source | if takes_carry { CARRY } else { 0 },
                CARRY | FLAGS | if only_compares { 0 } else { A },
            )
        };
        Some(match opcode {
            // NOP, JR and JP
            0x00 | 0x18 | 0xC3 => Self::Nothing,
            0x10 => count(B, false, false),
            0x03 | 0x0B | 0x13 | 0x1B | 0x23 | 0x2B => {
                count(BC << (2 * (opcode >> 4)), opcode & 8 == 0, false)
            }
            0x00..0x40 if opcode & 6 == 4 && target != HL => count(target, opcode & 1 == 0, true),
            // LD r,n and LD A,(nn)
            0x00..0x40 if opcode & 7 == 6 && target != HL => other(0, target),
            0x3A => other(0, A),
            // The rotates of A, which keep some flags
            0x07 | 0x0F => other(A, A | CARRY),
            0x17 | 0x1F => other(A | CARRY, A | CARRY),
            0x78..0x7E => Self::LoadA(source),
            0x40..0x80 if target != HL => other(source, target),
            0xB0..0xB6 => Self::Or(source),
            0x80..0xC0 => arithmetic(source),
            0xC0.. if opcode & 7 == 6 => arithmetic(0),
            // JR, JP and RET, by their conditions
            0x20 | 0x28 | 0xC2 | 0xCA | 0xC0 | 0xC8 => Self::TestZero,
            0x30 | 0x38 | 0xD2 | 0xDA | 0xD0 | 0xD8 => other(CARRY, 0),
            0xE2 | 0xEA | 0xF2 | 0xFA | 0xF0 | 0xF8 => other(FLAGS, 0),
            // IN A,(n), IN A,(C) and BIT
            0xDB => other(A, A),
            0xED if next == 0x78 => other(BC, A | FLAGS),
            0xCB if next >> 6 == 1 && operand(next) != HL => other(operand(next), FLAGS),
            _ => return None,
        })
    }
}

pub struct Counter {
    registers: Registers,
    up: bool,
    /// The registers that depend on it at the loop's head, itself among them.
    reached: Registers,
}

impl Counter {
    /// The counter of a turn made of `steps`, if it has one that does no more than count.
    pub fn of(steps: &[Step]) -> Option<Self> {
        let mut counts = steps.iter().filter_map(|step| match *step {
            Step::Count { counter, up, .. } => Some((counter, up)),
            _ => None,
        });
        let (Some((registers, up)), None) = (counts.next(), counts.next()) else {
            return None;
        };
        let mut counter = Self {
            registers,
            up,
            reached: registers,
        };
        // The second time round meets what the first one left behind.
        for _ in 0..2 {
            counter.reached = counter.follow(steps)?;
        }
        Some(counter)
    }

    /// What the counter reaches by the end of a turn, unless it is used for more than a test.
    fn follow(&self, steps: &[Step]) -> Option<Registers> {
        let (mut reached, mut half_in_a, mut zero_is_its_own) = (self.reached, 0, false);
        for step in steps {
            let (reads, replaces) = match *step {
                Step::Count { sets_flags, .. } => {
                    (half_in_a, zero_is_its_own) = (0, sets_flags);
                    reached |= FLAGS * u16::from(sets_flags);
                    continue;
                }
                Step::LoadA(source) if source & self.registers != 0 && self.registers != A => {
                    (half_in_a, reached) = (source, reached | A);
                    continue;
                }
                Step::Or(source) if half_in_a != 0 && half_in_a | source == self.registers => {
                    (half_in_a, zero_is_its_own, reached) = (0, true, reached & !CARRY | FLAGS);
                    continue;
                }
                Step::TestZero if zero_is_its_own => continue,
                Step::TestZero => (FLAGS, 0),
                Step::LoadA(source) => (source, A),
                Step::Or(source) => (A | source, A | CARRY | FLAGS),
                Step::Other { reads, replaces } => (reads, replaces),
                Step::Nothing => continue,
            };
            if reads & reached != 0 || replaces & self.registers != 0 {
                return None;
            }
            reached &= !replaces;
            half_in_a *= u16::from(replaces & A == 0);
            zero_is_its_own &= replaces & FLAGS == 0;
        }
        Some(reached)
    }

    /// How many more turns the counter allows that are like the one from `before` to `after`, or
    /// `None` if that one changed more than the counter accounts for.
    pub fn turns_left(&self, before: &Cpu, after: &Cpu) -> Option<u64> {
        let (old, new) = (self.value(before), self.value(after));
        let mut expected = before.clone();
        self.set(&mut expected, new);
        let free_flags = if self.reached & FLAGS != 0 { 0xFE } else { 0 };
        expected.f = before.f & !free_flags | after.f & free_flags;
        if self.reached & A != 0 {
            expected.a = after.a;
        }
        let to_zero = if self.up {
            self.mask() - new
        } else {
            new.saturating_sub(1)
        };
        (expected == *after && old != 0 && new != 0).then_some(to_zero.into())
    }

    /// Counts on by `turns`. What the counter reaches is wrong until one more turn has been run.
    pub fn advance(&self, cpu: &mut Cpu, turns: u64) {
        let (value, turns) = (self.value(cpu), turns as u16);
        self.set(
            cpu,
            if self.up {
                value + turns
            } else {
                value - turns
            },
        );
    }

    fn mask(&self) -> u16 {
        if self.registers.is_power_of_two() {
            0xFF
        } else {
            0xFFFF
        }
    }

    /// Where its lowest bit lies, if B, C, D, E, H, L, a spare byte and A make one number.
    fn shift(&self) -> u32 {
        8 * (7 - self.registers.ilog2())
    }

    fn value(&self, cpu: &Cpu) -> u16 {
        (joined(cpu) >> self.shift()) as u16 & self.mask()
    }

    fn set(&self, cpu: &mut Cpu, value: u16) {
        let all = joined(cpu) ^ u64::from(self.value(cpu) ^ value) << self.shift();
        [cpu.bc, cpu.de, cpu.hl] = [48, 32, 16].map(|shift| (all >> shift) as u16);
        cpu.a = all as u8;
    }
}

fn joined(cpu: &Cpu) -> u64 {
    let words = [cpu.bc, cpu.de, cpu.hl, cpu.a.into()];
    (words.into_iter()).fold(0, |all, word| all << 16 | u64::from(word))
}
