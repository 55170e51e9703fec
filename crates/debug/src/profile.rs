//! Where the microseconds go, by symbol and by BASIC line.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use ayocpc_cpc::{FIRMWARE_RAM, Machine, Micros, RESTARTS_END};

use crate::basic;
use crate::position::{Kind, Position};
use crate::symbols::Symbols;

/// Code that moves the stack can leave calls that never seem to return.
const MAX_DEPTH: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Place {
    /// At or after the symbol with this address.
    Symbol(u16),
    /// The interpreter and the firmware, at work on this line.
    BasicLine(u16),
    Firmware,
    /// The CPU's response to an interrupt, which then calls the handler.
    Interrupt,
    /// RAM with no symbol, by its 256 bytes.
    Page(u8),
}

#[derive(Default)]
pub struct Profile {
    /// Each call that is in progress, and how long `callers` was before it.
    calls: Vec<(Position, usize)>,
    /// The places that they were made from, without repeats.
    callers: Vec<Place>,
    /// For each list of callers with a last place, the time spent there.
    times: HashMap<Vec<Place>, Micros>,
}

impl Profile {
    pub(crate) fn place(&self, machine: &Machine, symbols: &Symbols) -> Place {
        let pc = machine.registers().pc;
        let is_rom = machine.is_rom(pc);
        // A program's symbols also name jumpblock entries, which run on into unnamed code.
        let is_firmware = is_rom || FIRMWARE_RAM.contains(&pc) || pc < RESTARTS_END;
        match symbols.nearest(pc) {
            Some((_, offset)) if !is_firmware || !is_rom && offset == 0 => {
                Place::Symbol(pc - offset)
            }
            _ if !is_firmware => Place::Page((pc >> 8) as u8),
            _ if self
                .callers
                .iter()
                .any(|place| matches!(place, Place::Symbol(_) | Place::Interrupt)) =>
            {
                Place::Firmware
            }
            _ => basic::line(machine).map_or(Place::Firmware, Place::BasicLine),
        }
    }

    /// Counts one step, taken in `place`.
    pub(crate) fn add(&mut self, place: Place, before: &Position, after: &Position) {
        let depth = self.callers.len();
        match (self.callers.last_mut(), place) {
            // BASIC moves from line to line without returning.
            (Some(last @ (Place::BasicLine(_) | Place::Firmware)), Place::BasicLine(_)) => {
                *last = place
            }
            (Some(last @ Place::BasicLine(_)), Place::Firmware) if depth == 1 => *last = place,
            (Some(last), _) if *last == place => {}
            _ => self.callers.push(place),
        }
        if before.kind == Kind::Interrupt {
            self.callers.push(Place::Interrupt);
        }
        let micros = after.time - before.time;
        match self.times.get_mut(&self.callers) {
            Some(total) => *total += micros,
            None => _ = self.times.insert(self.callers.clone(), micros),
        }
        let has_called =
            matches!(before.kind, Kind::Call | Kind::Interrupt) && before.is_above(after);
        if has_called && self.calls.len() < MAX_DEPTH {
            self.calls.push((*after, depth));
            return;
        }
        self.callers.truncate(depth);
        while let Some((_, depth)) = self.calls.pop_if(|(called, _)| after.is_above(called)) {
            self.callers.truncate(depth);
        }
    }

    fn named(&self, symbols: &Symbols) -> BTreeMap<Vec<String>, Micros> {
        let name = |place: &Place| match *place {
            Place::Symbol(address) => symbols
                .nearest(address)
                .unwrap_or_default()
                .0
                .replace(';', "_"),
            Place::BasicLine(line) => format!("line {line}"),
            Place::Firmware => "firmware".into(),
            Place::Interrupt => "interrupt".into(),
            Place::Page(page) => format!("&{page:02X}00"),
        };
        let named = |(stack, &micros): (&Vec<Place>, _)| (stack.iter().map(name).collect(), micros);
        self.times.iter().map(named).collect()
    }

    /// A line for each stack, as flame graph tools read them.
    pub fn folded(&self, symbols: &Symbols) -> String {
        let stacks = self.named(symbols).into_iter();
        stacks
            .map(|(stack, micros)| format!("{} {micros}\n", stack.join(";")))
            .collect()
    }

    /// Each place's own time, and its time with what it calls, the largest first.
    pub fn table(&self, symbols: &Symbols) -> String {
        let stacks = self.named(symbols);
        let mut rows = BTreeMap::<&String, (Micros, Micros)>::new();
        for (stack, micros) in &stacks {
            for name in stack.iter().collect::<BTreeSet<_>>() {
                let (own, with_calls) = rows.entry(name).or_default();
                *own += *micros * u64::from(stack.last() == Some(name));
                *with_calls += micros;
            }
        }
        let mut rows: Vec<_> = rows.into_iter().collect();
        rows.sort_by_key(|&(_, times)| std::cmp::Reverse(times));
        let total = stacks.values().sum::<Micros>().max(1) as f64;
        let mut table = format!(
            "{:>12} {:>6} {:>14}  place\n",
            "own µs", "%", "with calls µs"
        );
        for (name, (own, with_calls)) in rows {
            let share = own as f64 * 100.0 / total;
            table += &format!("{own:>12} {share:>6.1} {with_calls:>14}  {name}\n");
        }
        table
    }
}
