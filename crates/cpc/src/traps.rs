//! Reasons to stop the CPU that are no part of the machine: breakpoints and their like.

use std::ops::RangeInclusive;

use crate::memory::Memory;

const BREAKPOINT: u8 = 1;
const TAP: u8 = 2;
const READ: u8 = 4;
const WRITE: u8 = 8;

/// The firmware's jumpblocks and the code that it keeps in RAM.
pub const FIRMWARE_RAM: RangeInclusive<u16> = 0xB100..=0xBDFF;
pub const RESTARTS_END: u16 = 0x0040;
const INTERRUPT_ENTRY: u16 = 0x0038;

/// Why a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Time,
    /// The picture is whole.
    Frame,
    /// The next instruction has a breakpoint or a tap, or is a marker.
    Breakpoint,
    /// The last instruction made a watched access.
    Access(Access),
    /// The instruction at `from` entered a ROM or a restart.
    RomEntry {
        from: u16,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AccessKind {
    Read,
    Write,
    Input,
    Output,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access {
    pub kind: AccessKind,
    pub address: u16,
    pub value: u8,
    /// What RAM held at the address before.
    pub old_value: u8,
}

/// Matches the ports that agree with `address` in the bits of `mask`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PortWatch {
    pub kind: AccessKind,
    pub address: u16,
    pub mask: u16,
}

pub struct Traps {
    marks: Box<[u8; 0x10000]>,
    marked: usize,
    pub ports: Vec<PortWatch>,
    /// Stop before each ED opcode that does nothing, which scripts use as a marker.
    pub markers: bool,
    /// Stop when a program jumps into a ROM or to a restart, not by way of a jumpblock.
    pub rom_entries: bool,
    access: Option<Access>,
    rom_entry: Option<u16>,
}

impl Default for Traps {
    fn default() -> Self {
        Self {
            marks: vec![0; 0x10000].try_into().expect("made with this length"),
            marked: 0,
            ports: Vec::new(),
            markers: false,
            rom_entries: false,
            access: None,
            rom_entry: None,
        }
    }
}

impl Traps {
    /// Stops on arriving at `address`, but not for the instruction that a run starts with.
    pub fn set_breakpoint(&mut self, address: u16, on: bool) {
        self.mark(address, BREAKPOINT, on);
    }

    pub fn has_breakpoint(&self, address: u16) -> bool {
        self.is_marked(address, BREAKPOINT)
    }

    /// A tap is a breakpoint for the emulator's own use, which leaves the user's one there alone.
    pub fn set_tap(&mut self, address: u16, on: bool) {
        self.mark(address, TAP, on);
    }

    /// Stops after an instruction that reads `address`, other than as an opcode.
    pub fn watch_reads(&mut self, address: u16, on: bool) {
        self.mark(address, READ, on);
    }

    pub fn watch_writes(&mut self, address: u16, on: bool) {
        self.mark(address, WRITE, on);
    }

    fn mark(&mut self, address: u16, mark: u8, on: bool) {
        let marks = &mut self.marks[usize::from(address)];
        self.marked -= usize::from(*marks != 0);
        *marks = if on { *marks | mark } else { *marks & !mark };
        self.marked += usize::from(*marks != 0);
    }

    #[inline(always)]
    fn is_marked(&self, address: u16, marks: u8) -> bool {
        self.marks[usize::from(address)] & marks != 0
    }

    /// Whether the CPU must look for any at each instruction.
    #[inline(always)]
    pub(crate) fn any(&self) -> bool {
        self.marked > 0 || !self.ports.is_empty() || self.markers
    }

    pub(crate) fn take_sprung(&mut self) -> impl Iterator<Item = Stop> + use<> {
        let entry = self.rom_entry.take().map(|from| Stop::RomEntry { from });
        self.access
            .take()
            .map(Stop::Access)
            .into_iter()
            .chain(entry)
    }

    #[inline(always)]
    pub(crate) fn note_access(
        &mut self,
        kind: AccessKind,
        address: u16,
        value: u8,
        memory: &Memory,
    ) -> bool {
        let watched = match kind {
            AccessKind::Read => self.is_marked(address, READ),
            AccessKind::Write => self.is_marked(address, WRITE),
            _ => self.watches_port(kind, address),
        };
        if watched {
            self.spring(kind, address, value, memory);
        }
        watched
    }

    #[cold]
    fn spring(&mut self, kind: AccessKind, address: u16, value: u8, memory: &Memory) {
        self.access.get_or_insert(Access {
            kind,
            address,
            value,
            old_value: memory.space.read_beneath(address),
        });
    }

    fn watches_port(&self, kind: AccessKind, port: u16) -> bool {
        (self.ports.iter())
            .any(|watch| watch.kind == kind && (watch.address ^ port) & watch.mask == 0)
    }

    /// Whether to stop before the instruction at `pc`.
    #[inline(always)]
    pub(crate) fn stops_at(&self, pc: u16, memory: &Memory) -> bool {
        self.is_marked(pc, BREAKPOINT | TAP) || self.markers && is_marker(pc, memory)
    }

    /// Whether this jump enters a ROM. It is cheap, so the fast copy of the CPU asks too.
    #[inline(always)]
    pub(crate) fn note_jump(&mut self, from: u16, to: u16, memory: &Memory) -> bool {
        if !self.rom_entries {
            return false;
        }
        std::hint::cold_path();
        let from_program =
            !memory.is_rom(from) && from >= RESTARTS_END && !FIRMWARE_RAM.contains(&from);
        let enters =
            from_program && to != INTERRUPT_ENTRY && (to < RESTARTS_END || memory.is_rom(to));
        if enters {
            self.rom_entry = Some(from);
        }
        enters
    }
}

fn is_marker(pc: u16, memory: &Memory) -> bool {
    memory.read(pc) == 0xED
        && match memory.read(pc.wrapping_add(1)) {
            0x40..=0x7E => false,
            block @ 0xA0..=0xBF => block & 0x04 != 0,
            _ => true,
        }
}
