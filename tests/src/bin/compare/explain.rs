//! Finding where a program's own code goes another way under the built-in firmware.
//!
//! Amstrad's firmware stays a black box. Whatever runs in a ROM or in the firmware's part of RAM is
//! passed over, no byte that is read from there is kept, and code is shown only from the run under
//! the built-in firmware.

use std::any::Any;
use std::collections::{BTreeMap, VecDeque};
use std::fmt::Write;

use ayocpc_cpc::{AccessKind, FIRMWARE_RAM, Machine, Micros, RESTARTS_END, Stop};
use ayocpc_driver::Observer;
use ayocpc_z80::disassembler::Instruction;

use crate::trial::{Reference, Trial};

/// From BASIC's variables to the disc system's.
const WORKSPACE: std::ops::Range<u16> = 0xAC00..0xBF00;
/// The RETs that the disc system and a 464's BASIC call, for programs to replace.
const DOS_HOOK: u16 = 0xBE7F;
const BASIC_HOOKS: std::ops::Range<u16> = 0xAC01..0xAC1C;
const RET: u8 = 0xC9;
/// How many instructions are shown before the ways part.
const LEAD_IN: usize = 24;
const MOST_LINES: usize = 40;

#[derive(Clone, Copy)]
struct Step {
    time: Micros,
    pc: u16,
    /// AF, BC, DE, HL, IX, IY and SP
    registers: [u16; 7],
    bytes: [u8; 4],
}

/// What the program's own code has done.
struct Trail {
    visited: Vec<bool>,
    /// Each instruction as it first ran, after those that led to it.
    first_visits: Vec<Vec<Step>>,
    recent: VecDeque<Step>,
    /// The program's instruction that ran last, unless the firmware has run since.
    last: Option<u16>,
    /// What the program did to an address of the firmware's, and from where and when it first did.
    touches: BTreeMap<(&'static str, u16), (u16, Micros)>,
}

fn is_firmware(machine: &Machine, pc: u16) -> bool {
    let is_stub = (pc == DOS_HOOK || BASIC_HOOKS.contains(&pc)) && machine.peek(pc) == RET;
    machine.is_rom(pc) || pc < RESTARTS_END || FIRMWARE_RAM.contains(&pc) || is_stub
}

impl Trail {
    fn touch(&mut self, how: &'static str, address: u16, machine: &Machine) {
        if let Some(from) = self.last {
            (self.touches.entry((how, address))).or_insert((from, machine.now()));
        }
    }

    fn note_step(&mut self, machine: &Machine) {
        let cpu = machine.registers();
        if is_firmware(machine, cpu.pc) {
            self.touch("enters", cpu.pc, machine);
            self.last = None;
            return;
        }
        self.last = Some(cpu.pc);
        if self.recent.len() == LEAD_IN {
            self.recent.pop_front();
        }
        self.recent.push_back(Step {
            time: machine.now(),
            pc: cpu.pc,
            registers: [cpu.af(), cpu.bc, cpu.de, cpu.hl, cpu.ix, cpu.iy, cpu.sp],
            bytes: [0, 1, 2, 3].map(|offset| machine.peek(cpu.pc.wrapping_add(offset))),
        });
        if !std::mem::replace(&mut self.visited[usize::from(cpu.pc)], true) {
            (self.first_visits).push(self.recent.iter().copied().collect());
        }
    }

    /// The way to the first instruction that the other run never reached.
    fn way_out(&self, other: &Self) -> &[Step] {
        let is_new = |step: &Step| !other.visited[usize::from(step.pc)];
        let mut ways = self.first_visits.iter();
        (ways.find(|way| way.last().is_some_and(is_new))).map_or(&[], Vec::as_slice)
    }
}

impl Observer for Trail {
    fn run(&mut self, machine: &mut Machine, limit: Micros) -> Stop {
        while machine.now() < limit {
            if machine.is_about_to_be_interrupted() {
                self.last = None;
            } else if machine.is_about_to_execute() {
                self.note_step(machine);
            }
            let next = machine.now() + 1;
            loop {
                match machine.run(next) {
                    Stop::Time => break,
                    Stop::Access(access) => match access.kind {
                        AccessKind::Write => self.touch("writes", access.address, machine),
                        _ if machine.is_rom(access.address) => {
                            self.touch("reads ROM", access.address, machine);
                        }
                        _ if WORKSPACE.contains(&access.address) => {
                            self.touch("reads", access.address, machine);
                        }
                        _ => {}
                    },
                    stop => return stop,
                }
            }
        }
        Stop::Time
    }
}

fn trail_of(mut trial: Trial, stages: &[Reference]) -> Box<Trail> {
    let traps = trial.driver.machine_mut().traps_mut();
    let under_roms = (0..0x4000).chain(0xC000..=0xFFFF);
    (under_roms.chain(WORKSPACE)).for_each(|address| traps.watch_reads(address, true));
    WORKSPACE.for_each(|address| traps.watch_writes(address, true));
    trial.driver.observer = Some(Box::new(Trail {
        visited: vec![false; 0x10000],
        first_visits: Vec::new(),
        recent: VecDeque::new(),
        last: None,
        touches: BTreeMap::new(),
    }));
    trial.follow(stages, 0.0);
    let trail: Box<dyn Any> = trial.driver.observer.take().expect("it was just put there");
    trail.downcast().expect("it is a trail")
}

fn show_steps(out: &mut String, steps: &[Step], with_code: bool) {
    for step in steps {
        let read = |address: u16| step.bytes[usize::from(address.wrapping_sub(step.pc)) % 4];
        let code = with_code.then(|| Instruction::decode(&read, step.pc, &|_| None).text);
        let (time, pc, registers) = (step.time, step.pc, step.registers);
        let code = code.unwrap_or_default();
        _ = writeln!(out, "{time:>9} {pc:04X} {code:18} {registers:04X?}");
    }
}

/// Neighbouring addresses that one instruction touched are shown as a range.
fn show_touches(out: &mut String, trail: &Trail) {
    let touches: Vec<_> = trail.touches.iter().collect();
    for of_kind in touches.chunk_by(|(a, _), (b, _)| a.0 == b.0) {
        _ = write!(out, "It {}:", of_kind[0].0.0);
        let ranges = of_kind.chunk_by(|(a, by_a), (b, by_b)| a.1 + 1 == b.1 && by_a.0 == by_b.0);
        for range in ranges.take(MOST_LINES) {
            let (&(_, first), &(from, time)) = range[0];
            _ = write!(out, " {first:04X}");
            if range.len() > 1 {
                _ = write!(out, "+{:X}", range.len());
            }
            _ = write!(out, "<{from:04X}@{:.2}", time as f64 / 1e6);
        }
        out.push('\n');
    }
}

pub fn compare(amstrad: Trial, builtin: Trial, stages: &[Reference]) -> String {
    let [amstrad, builtin] = [amstrad, builtin].map(|trial| trail_of(trial, stages));
    let mut out = String::from("Registers are AF, BC, DE, HL, IX, IY and SP.\n");
    out += "The way to the first address that only the built-in firmware runs:\n";
    show_steps(&mut out, builtin.way_out(&amstrad), true);
    out += "The way to the first address that only Amstrad's runs:\n";
    show_steps(&mut out, amstrad.way_out(&builtin), false);
    out += "The program's last steps under the built-in firmware:\n";
    show_steps(&mut out, &Vec::from(builtin.recent.clone()), true);
    out += "Its dealings with that firmware, as ADDRESS+LENGTH<INSTRUCTION@SECOND:\n";
    show_touches(&mut out, &builtin);
    out
}
