//! The verdict on each program, and their sum.

use std::fmt;

use crate::corpus::{Case, Kind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Same,
    Differs,
    /// Amstrad's firmware disagrees with itself when the program is started a moment later.
    Unrepeatable,
    /// It does not start under Amstrad's firmware.
    Unstartable,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Outcome {
    kind: Kind,
    pub verdict: Verdict,
    name: String,
    /// How many keys had been pressed when the firmwares first differed.
    pub keys: usize,
    pub detail: String,
    /// What a user of the built-in firmware would have been told.
    pub notice: Option<String>,
}

impl Outcome {
    pub fn new(case: &Case, verdict: Verdict) -> Self {
        Self {
            kind: case.kind,
            verdict,
            name: case.name.clone(),
            keys: 0,
            detail: String::new(),
            notice: None,
        }
    }

    fn verdict_at_start(&self) -> Verdict {
        match self.keys {
            0 => self.verdict,
            _ => Verdict::Same,
        }
    }
}

/// A line of the report.
impl fmt::Display for Outcome {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (verdict, name, keys) = (self.verdict, self.name.escape_debug(), self.keys);
        let (detail, notice) = (&self.detail, self.notice.as_deref().unwrap_or_default());
        writeln!(out, "{verdict:?}\t{name}\t{keys}\t{detail}\t{notice}")
    }
}

fn share(part: usize, whole: usize) -> String {
    let percent = 100.0 * part as f64 / whole.max(1) as f64;
    format!("{part} of {whole} ({percent:.1}%)")
}

fn agreement(verdicts: impl Iterator<Item = Verdict>) -> String {
    let mut counts = [0; 4];
    verdicts.for_each(|verdict| counts[verdict as usize] += 1);
    let [same, differ, unrepeatable, unstartable] = counts;
    format!(
        "{} the same; set aside: {unrepeatable} that Amstrad's firmware does not repeat, \
         {unstartable} that it does not start",
        share(same, same + differ)
    )
}

/// `outcomes` must be sorted.
pub fn summary(outcomes: &[Outcome]) -> String {
    let mut lines = Vec::new();
    for of_kind in outcomes.chunk_by(|a, b| a.kind == b.kind) {
        let kind = of_kind[0].kind;
        let at_start = agreement(of_kind.iter().map(Outcome::verdict_at_start));
        lines.push(format!("{kind:?}s at the start: {at_start}\n"));
        if kind != Kind::Listing {
            let after_keys = agreement(of_kind.iter().map(|outcome| outcome.verdict));
            lines.push(format!("{kind:?}s after keys: {after_keys}\n"));
        }
    }
    for (verdict, words) in [
        (Verdict::Differs, "differ"),
        (Verdict::Same, "are the same"),
    ] {
        let these = outcomes.iter().filter(|outcome| outcome.verdict == verdict);
        let told = these.clone().filter(|outcome| outcome.notice.is_some());
        let told = share(told.count(), these.count());
        lines.push(format!("A notice is given on {told} that {words}\n"));
    }
    lines.concat()
}
