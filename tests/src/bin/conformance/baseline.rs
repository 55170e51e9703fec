//! The verdicts that are known to pass: a file with a `[run]` heading above each run's list.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::job::Report;

const HEADER: &str =
    "# Verdicts that must go on passing. `cargo xtask conformance --record` writes this.\n";

#[derive(Default)]
pub struct Baseline(BTreeMap<String, Vec<String>>);

impl Baseline {
    pub fn load(path: &Path) -> Result<Baseline> {
        let text =
            fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Baseline::parse(&text))
    }

    fn parse(text: &str) -> Baseline {
        let mut baseline = Baseline::default();
        let mut run = "";
        for line in text.lines() {
            if let Some(verdict) = line.strip_prefix("  ") {
                baseline
                    .0
                    .entry(run.to_owned())
                    .or_default()
                    .push(verdict.to_owned());
            } else if line.starts_with('[') {
                run = line.trim_matches(['[', ']']);
            }
        }
        baseline
    }

    fn text(&self) -> String {
        let mut text = HEADER.to_owned();
        for (run, verdicts) in self.0.iter().filter(|(_, verdicts)| !verdicts.is_empty()) {
            text += &format!("\n[{run}]\n  {}\n", verdicts.join("\n  "));
        }
        text
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        fs::write(path, self.text()).with_context(|| format!("cannot write {}", path.display()))
    }

    pub fn record(&mut self, run: String, report: &Report) {
        let passed = report.verdicts.iter().filter(|verdict| verdict.passed);
        self.0
            .insert(run, passed.map(|verdict| verdict.name.clone()).collect());
    }

    /// The verdicts that used to pass in this run, and now fail or never come.
    pub fn regressions(&self, run: &str, report: &Report) -> Vec<String> {
        let passes = |name: &str| {
            (report.verdicts.iter()).any(|verdict| verdict.passed && verdict.name == name)
        };
        let known = self.0.get(run).into_iter().flatten();
        known.filter(|name| !passes(name)).cloned().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn report(verdicts: &[(&str, bool)]) -> Report {
        let mut report = Report::default();
        verdicts
            .iter()
            .for_each(|&(name, passed)| report.judge(name, passed));
        report
    }

    #[test]
    fn a_gain_does_not_hide_a_loss_or_a_run_cut_short() {
        let mut baseline = Baseline::default();
        let before = [("a", true), ("a", true), ("b", false), ("[c]", true)];
        baseline.record("suite/run".into(), &report(&before));
        let baseline = Baseline::parse(&baseline.text());
        assert!(
            baseline
                .regressions("suite/run", &report(&before))
                .is_empty()
        );
        let after = report(&[("a", true), ("a", false), ("b", true)]);
        assert_eq!(baseline.regressions("suite/run", &after), ["a #2", "[c]"]);
    }
}
