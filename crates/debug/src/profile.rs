//! Where the microseconds go, by label, by line of source and by BASIC line.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use ayocpc_cpc::{Machine, Micros};

use crate::basic;
use crate::location::Location;
use crate::position::{Kind, Position};
use crate::symbols::Symbols;

/// Code that moves the stack can leave calls that never seem to return.
const MAX_DEPTH: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Place {
    /// At or after the label that is here.
    Symbol(Location),
    /// The interpreter and the firmware, at work on this line.
    BasicLine(u16),
    Firmware,
    /// The CPU's response to an interrupt, which then calls the handler.
    Interrupt,
    /// Memory with no label, by the start of its 256 bytes.
    Page(Location),
}

#[derive(Default)]
pub struct Profile {
    /// Nothing counts until the CPU gets here.
    begins_at: Option<Location>,
    /// For each instruction that has run, its place and the time spent on it.
    instructions: HashMap<Location, (Place, Micros)>,
    /// Each call that is in progress, and how long `callers` was before it.
    calls: Vec<(Position, usize)>,
    /// The places that they were made from, without repeats.
    callers: Vec<Place>,
    /// For each list of callers with a last place, the time spent there.
    times: HashMap<Vec<Place>, Micros>,
}

impl Profile {
    pub fn new(begins_at: Option<Location>) -> Self {
        Self {
            begins_at,
            ..Self::default()
        }
    }

    /// Where the next step is taken, if it counts.
    pub(crate) fn place(
        &mut self,
        here: &Position,
        symbols: &Symbols,
        machine: &Machine,
    ) -> Option<Place> {
        let pc = here.pc;
        self.begins_at
            .take_if(|place| place.covers(pc) && here.executes());
        if self.begins_at.is_some() {
            return None;
        }
        let fixed = || match symbols.nearest(pc) {
            // A program's symbols also name jumpblock entries, which run on into unnamed code.
            Some((_, offset)) if offset == 0 || !symbols.is_firmware(pc, machine) => {
                Place::Symbol(pc.plus(offset.wrapping_neg()))
            }
            _ if symbols.is_firmware(pc, machine) => Place::Firmware,
            _ => Place::Page(pc.plus((pc.address & 0xFF).wrapping_neg())),
        };
        let is_called = |place: &Place| matches!(place, Place::Symbol(_) | Place::Interrupt);
        Some(
            match self
                .instructions
                .entry(pc)
                .or_insert_with(|| (fixed(), 0))
                .0
            {
                Place::Firmware if !self.callers.iter().any(is_called) => basic::line(machine)
                    .map_or(Place::Firmware, |line| Place::BasicLine(line.number)),
                place => place,
            },
        )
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
        (self.instructions.entry(before.pc)).and_modify(|(_, total)| *total += micros);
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
            Place::Symbol(at) => symbols.name(at).unwrap_or_default().replace(';', "_"),
            Place::BasicLine(line) => format!("line {line}"),
            Place::Firmware => "firmware".into(),
            Place::Interrupt => "interrupt".into(),
            Place::Page(start) => start.to_string(),
        };
        // Code that is in no one bank has the same name in each.
        let mut named = BTreeMap::new();
        for (stack, micros) in &self.times {
            *named.entry(stack.iter().map(name).collect()).or_default() += micros;
        }
        named
    }

    /// A line for each stack, as flame graph tools read them.
    pub fn folded(&self, symbols: &Symbols) -> String {
        let stacks = self.named(symbols).into_iter();
        stacks
            .map(|(stack, micros)| format!("{} {micros}\n", stack.join(";")))
            .collect()
    }

    /// Each place's own time, and its time with what it calls, the largest first. Where source
    /// lines are known, a second table has those.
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
        table + &self.line_table(symbols, total)
    }

    fn line_table(&self, symbols: &Symbols, total: f64) -> String {
        let mut lines = BTreeMap::<_, Micros>::new();
        for (&at, (_, micros)) in &self.instructions {
            if let Some(line) = symbols.lines.at(at) {
                *lines.entry(line).or_default() += micros;
            }
        }
        let mut rows = Vec::from_iter(lines);
        rows.sort_by_key(|&(_, micros)| std::cmp::Reverse(micros));
        let heading = (!rows.is_empty()).then(|| format!("\n{:>12} {:>6}  line\n", "own µs", "%"));
        let rows = rows.into_iter().map(|(line, own)| {
            let (share, name) = (own as f64 * 100.0 / total, symbols.lines.describe(line));
            format!("{own:>12} {share:>6.1}  {name}\n")
        });
        heading.into_iter().chain(rows).collect()
    }
}
