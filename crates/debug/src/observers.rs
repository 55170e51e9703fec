//! Watching every instruction, to log it or to count its time.

use std::any::Any;
use std::fmt::Write;
use std::ops::RangeInclusive;

use ayocpc_cpc::{Machine, Micros, Stop};

use crate::position::{Kind, Position};
use crate::profile::Profile;
use crate::registers;
use crate::symbols::Symbols;
use ayocpc_driver::{Driver, Observer};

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

impl Observer for Observers {
    fn run(&mut self, machine: &mut Machine, limit: Micros) -> Stop {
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
}

impl Observers {
    /// Those that a driver has been given.
    pub fn of(driver: &mut Driver) -> Option<&mut Self> {
        (driver.observer.as_deref_mut()? as &mut dyn Any).downcast_mut()
    }

    fn trace(&mut self, here: &Position, machine: &Machine) {
        let Some(trace) = (self.trace.as_mut()).filter(|trace| trace.addresses.contains(&here.pc))
        else {
            return;
        };
        let what = match here.kind {
            Kind::Unfinished => return,
            Kind::Interrupt => format!("{:04X}  interrupt", here.pc),
            _ => self.symbols.instruction(machine, here.pc).to_string(),
        };
        let (registers, time) = (registers::summary(machine.registers()), here.time);
        let line = match self.symbols.nearest(here.pc) {
            Some((label, 0)) => {
                writeln!(trace.text, "{time:>10}  {what:<38}  {registers}  {label}")
            }
            _ => writeln!(trace.text, "{time:>10}  {what:<38}  {registers}"),
        };
        line.expect("a string takes any text");
    }
}
