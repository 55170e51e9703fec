//! How often each line of source has run.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

use ayocpc_cpc::Machine;

use crate::basic::ProgramLine;
use crate::location::Bank;
use crate::position::Position;
use crate::symbols::Lines;

/// How often each instruction and each BASIC line has begun.
pub struct Counts {
    /// By address, for each bank that has been there.
    instructions: Vec<Vec<(Bank, u64)>>,
    basic: HashMap<ProgramLine, u64>,
}

/// For each file, each of its lines that has code, with a count.
#[derive(Default)]
pub struct Coverage(BTreeMap<PathBuf, BTreeMap<u32, u64>>);

impl Default for Counts {
    fn default() -> Self {
        Self {
            instructions: vec![Vec::new(); 0x10000],
            basic: HashMap::new(),
        }
    }
}

impl Counts {
    pub(crate) fn add(&mut self, before: &Position, after: &Position, machine: &Machine) {
        let banks = &mut self.instructions[usize::from(before.pc.address)];
        match banks.iter_mut().find(|(bank, _)| *bank == before.pc.bank) {
            _ if !before.executes() => {}
            Some((_, count)) => *count += 1,
            None => banks.push((before.pc.bank, 1)),
        }
        if let Some(line) = after.new_basic_line(before, machine) {
            *self.basic.entry(line).or_default() += 1;
        }
    }

    /// A line counts as often as the busiest place at which a stretch of its code begins, or else
    /// as the first place in one that was jumped into.
    pub fn coverage(&self, lines: &Lines) -> Coverage {
        let compiled = lines.spans().filter(|span| span.length > 0).map(|span| {
            let mut counts = (0..span.length).map(|offset| {
                let at = span.start.plus(offset);
                let banks = self.instructions[usize::from(at.address)].iter();
                let there = banks.filter(|&&(bank, _)| at.bank.covers(bank));
                there.map(|(_, count)| count).sum::<u64>()
            });
            (span.line, counts.find(|&count| count > 0).unwrap_or(0))
        });
        let basic = (lines.basic_lines())
            .map(|(running, line)| (line, self.basic.get(&running).copied().unwrap_or(0)));
        let mut coverage = Coverage::default();
        for (line, count) in compiled.chain(basic) {
            let file = coverage.0.entry(lines.path(line).into()).or_default();
            let known = file.entry(line.number).or_default();
            *known = count.max(*known);
        }
        coverage
    }
}

impl Coverage {
    pub fn add(&mut self, other: Self) {
        for (path, lines) in other.0 {
            let file = self.0.entry(path).or_default();
            (lines.into_iter()).for_each(|(line, count)| *file.entry(line).or_default() += count);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn to_lcov(&self) -> String {
        let mut text = String::from("TN:\n");
        for (path, lines) in &self.0 {
            let path = path.to_string_lossy().replace(char::is_control, "?");
            text += &format!("SF:{path}\n");
            text.extend(
                lines
                    .iter()
                    .map(|(line, count)| format!("DA:{line},{count}\n")),
            );
            let (found, hit) = (lines.len(), lines.values().filter(|&&it| it > 0).count());
            text += &format!("LF:{found}\nLH:{hit}\nend_of_record\n");
        }
        text
    }
}
