//! Where the CPU is, noted before a single step so as to tell afterwards what the step did.

use ayocpc_cpc::{Machine, Micros};

use crate::basic::{self, ProgramLine};
use crate::location::Location;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Call,
    Return,
    /// A block instruction, DJNZ or HALT: it may come round again before the next instruction.
    Loop,
    LoadsSp,
    Plain,
    Interrupt,
    /// More of a HALT, or of a string of prefixes.
    Unfinished,
}

#[derive(Clone, Copy)]
pub(crate) struct Position {
    pub time: Micros,
    pub pc: Location,
    pub sp: u16,
    /// Of the step that comes next.
    pub kind: Kind,
    /// The line and the microsecond within it.
    pub beam: (u16, i16),
    /// Where BASIC is in its program.
    pub statement: u16,
}

impl Position {
    pub fn of(machine: &Machine) -> Self {
        let (cpu, (column, line)) = (machine.registers(), machine.video().beam());
        let kind = match [machine.read(cpu.pc), machine.read(cpu.pc.wrapping_add(1))] {
            _ if machine.is_about_to_be_interrupted() => Kind::Interrupt,
            _ if !machine.is_about_to_execute() => Kind::Unfinished,
            [opcode, _] if opcode == 0xCD || matches!(opcode & 0xC7, 0xC4 | 0xC7) => Kind::Call,
            [opcode, _] if opcode == 0xC9 || opcode & 0xC7 == 0xC0 => Kind::Return,
            [0xED, opcode] if opcode & 0xC7 == 0x45 => Kind::Return,
            [0xED, 0xB0..=0xBB] | [0x10 | 0x76, _] => Kind::Loop,
            [0x31 | 0xF9, _] | [0xDD | 0xFD, 0xF9] | [0xED, 0x7B] => Kind::LoadsSp,
            _ => Kind::Plain,
        };
        Self {
            time: machine.now(),
            pc: Location::of_pc(machine),
            sp: cpu.sp,
            kind,
            beam: (line, column),
            statement: machine.peek_word(basic::statement_pointer(machine)),
        }
    }

    /// Whether the stack is shallower than it was at `other`. It may start at &0000 and wrap.
    pub fn is_above(&self, other: &Self) -> bool {
        self.sp.wrapping_sub(other.sp).cast_signed() > 0
    }

    pub fn executes(&self) -> bool {
        !matches!(self.kind, Kind::Interrupt | Kind::Unfinished)
    }

    /// The BASIC line that the step from `before` has begun.
    pub fn new_basic_line(&self, before: &Self, machine: &Machine) -> Option<ProgramLine> {
        (self.statement != before.statement).then(|| basic::line_at_its_start(machine))?
    }
}
