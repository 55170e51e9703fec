//! Where the CPU is, noted before a single step so as to tell afterwards what the step did.

use ayocpc_cpc::{Machine, Micros};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Call,
    Return,
    /// A block instruction, DJNZ or HALT: it may come round again before the next instruction.
    Loop,
    Plain,
    Interrupt,
    /// More of a HALT, or of a string of prefixes.
    Unfinished,
}

#[derive(Clone, Copy)]
pub(crate) struct Position {
    pub time: Micros,
    pub pc: u16,
    pub sp: u16,
    /// Of the step that comes next.
    pub kind: Kind,
    /// The line and the microsecond within it.
    pub beam: (u16, i16),
}

impl Position {
    pub fn of(machine: &Machine) -> Self {
        let (cpu, (column, line)) = (machine.registers(), machine.video().beam());
        let kind = match [0, 1].map(|offset| machine.read(cpu.pc.wrapping_add(offset))) {
            _ if machine.is_about_to_be_interrupted() => Kind::Interrupt,
            _ if !machine.is_about_to_execute() => Kind::Unfinished,
            [opcode, _] if opcode == 0xCD || matches!(opcode & 0xC7, 0xC4 | 0xC7) => Kind::Call,
            [opcode, _] if opcode == 0xC9 || opcode & 0xC7 == 0xC0 => Kind::Return,
            [0xED, opcode] if opcode & 0xC7 == 0x45 => Kind::Return,
            [0xED, 0xB0..=0xBB] | [0x10 | 0x76, _] => Kind::Loop,
            _ => Kind::Plain,
        };
        Self {
            time: machine.now(),
            pc: cpu.pc,
            sp: cpu.sp,
            kind,
            beam: (line, column),
        }
    }

    /// Whether the stack is shallower than it was at `other`. It may start at &0000 and wrap.
    pub fn is_above(&self, other: &Self) -> bool {
        self.sp.wrapping_sub(other.sp).cast_signed() > 0
    }
}
