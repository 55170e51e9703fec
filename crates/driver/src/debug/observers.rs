//! Watching every instruction, to log it or to count its time.

use std::fmt::Write;
use std::ops::RangeInclusive;

use ayocpc_cpc::{Machine, Micros, Stop};

use super::disassembler::{Instruction, registers};
use super::position::{Kind, Position};
use super::profile::Profile;
use crate::symbols::Symbols;

pub struct Trace {
    pub addresses: RangeInclusive<u16>,
    /// A line for each instruction: when it began, what it is, and the registers before it.
    pub text: String,
}

pub struct Observers {
    pub symbols: Symbols,
    pub trace: Option<Trace>,
    pub profile: Option<Profile>,
}

impl Observers {
    /// Does as [`Machine::run`], an instruction at a time.
    pub(crate) fn run(&mut self, machine: &mut Machine, limit: Micros) -> Stop {
        loop {
            let stop = machine.run(machine.now());
            if stop != Stop::Time || machine.now() >= limit {
                return stop;
            }
            let before = Position::of(machine);
            self.trace(&before, machine);
            let place =
                (self.profile.as_mut()).map(|profile| profile.place(machine, &self.symbols));
            let stop = machine.run(before.time + 1);
            if let Some((profile, place)) = self.profile.as_mut().zip(place) {
                profile.add(place, &before, &Position::of(machine));
            }
            if stop != Stop::Time {
                return stop;
            }
        }
    }

    fn trace(&mut self, here: &Position, machine: &Machine) {
        let Some(trace) = (self.trace.as_mut()).filter(|trace| trace.addresses.contains(&here.pc))
        else {
            return;
        };
        let what = match here.kind {
            Kind::Unfinished => return,
            Kind::Interrupt => format!("{:04X}  interrupt", here.pc),
            _ => Instruction::at(machine, here.pc, &self.symbols).to_string(),
        };
        let (registers, time) = (registers(machine.registers()), here.time);
        let line = match self.symbols.nearest(here.pc) {
            Some((label, 0)) => {
                writeln!(trace.text, "{time:>10}  {what:<38}  {registers}  {label}")
            }
            _ => writeln!(trace.text, "{time:>10}  {what:<38}  {registers}"),
        };
        line.expect("a string takes any text");
    }
}
