//! Watching every instruction, to log it, to count it or its time, or to follow its calls.

use std::any::Any;
use std::fmt::Write;

use ayocpc_cpc::{Machine, Micros, Stop};
use ayocpc_driver::{Driver, Observer};

use crate::calls::Calls;
use crate::coverage::Counts;
use crate::location::Region;
use crate::position::{Kind, Position};
use crate::profile::Profile;
use crate::registers;
use crate::symbols::Symbols;

pub struct Trace {
    pub region: Region,
    /// A line for each instruction: when it began, what it is, and the registers before it.
    pub text: String,
}

#[derive(Default)]
pub struct Observers {
    pub symbols: Symbols,
    pub trace: Option<Trace>,
    pub profile: Option<Profile>,
    pub counts: Option<Counts>,
    pub(crate) calls: Option<Calls>,
}

impl Observer for Observers {
    fn run(&mut self, machine: &mut Machine, limit: Micros) -> Stop {
        // With no time to run, it only reports what is left over from the last instruction.
        let mut stop = machine.run(machine.now());
        let mut before = Position::of(machine);
        while stop == Stop::Time && before.time < limit {
            if let Some(trace) = self
                .trace
                .as_mut()
                .filter(|it| it.region.contains(before.pc))
            {
                trace.add(&before, &self.symbols, machine);
            }
            let profile = self.profile.as_mut();
            let place = profile.and_then(|it| it.place(&before, &self.symbols, machine));
            stop = machine.run(before.time + 1);
            let after = Position::of(machine);
            if let Some((profile, place)) = self.profile.as_mut().zip(place) {
                profile.add(place, &before, &after);
            }
            if let Some(counts) = &mut self.counts {
                counts.add(&before, &after, machine);
            }
            if let Some(calls) = &mut self.calls {
                calls.follow(&before, &after, machine);
            }
            before = after;
        }
        stop
    }
}

impl Observers {
    /// Those that a driver has been given.
    pub fn of(driver: &mut Driver) -> Option<&mut Self> {
        (driver.observer.as_deref_mut()? as &mut dyn Any).downcast_mut()
    }

    pub(crate) fn seen_in(driver: &Driver) -> Option<&Self> {
        (driver.observer.as_deref()? as &dyn Any).downcast_ref()
    }

    /// From now on the machine runs an instruction at a time, which is many times slower.
    pub fn added_to(driver: &mut Driver) -> &mut Self {
        (driver.observer).get_or_insert_with(|| Box::new(Self::default()));
        Self::of(driver).expect("there is no other kind of observer")
    }

    pub(crate) fn remove_if_idle(driver: &mut Driver) {
        let is_idle =
            |it: &mut Self| it.trace.is_none() && it.profile.is_none() && it.counts.is_none();
        if Self::of(driver).is_some_and(is_idle) {
            driver.observer = None;
        }
    }
}

impl Trace {
    fn add(&mut self, here: &Position, symbols: &Symbols, machine: &Machine) {
        let what = match here.kind {
            Kind::Unfinished => return,
            Kind::Interrupt => format!("{:04X}  interrupt", here.pc.address),
            _ => symbols.instruction(machine, here.pc).to_string(),
        };
        let (registers, time) = (registers::summary(machine.registers()), here.time);
        write!(self.text, "{time:>10}  {what:<38}  {registers}").expect("a string takes any text");
        let label = symbols.nearest(here.pc).filter(|&(_, offset)| offset == 0);
        let bank = here.pc.is_banked().then(|| format!("[{}]", here.pc.bank));
        for word in label
            .map(|(name, _)| name)
            .into_iter()
            .chain(bank.as_deref())
        {
            self.text.extend(["  ", word]);
        }
        self.text.push('\n');
    }
}
