//! The results, as `cargo test` prints them.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use ayocpc_session::steps::Failed;

use super::case_file::Case;
use super::run::Outcome;
use crate::junit::{self, Entry, Verdict};
use crate::terminal::print;

pub struct Report<'a> {
    stopwatch: Instant,
    results: Vec<(&'a Case, Outcome, Duration)>,
}

impl<'a> Report<'a> {
    pub fn start(cases: usize) -> Result<Self> {
        print(&format!(
            "\nrunning {cases} test{}\n",
            if cases == 1 { "" } else { "s" }
        ))?;
        Ok(Self {
            stopwatch: Instant::now(),
            results: Vec::with_capacity(cases),
        })
    }

    pub fn add(&mut self, case: &'a Case, outcome: Outcome, time: Duration) -> Result<()> {
        let verdict = match &outcome.verdict {
            Verdict::Passed => "ok".into(),
            Verdict::Failed(..) | Verdict::Unusable(_) => "FAILED".into(),
            Verdict::Ignored(reason) => format!("ignored, {reason}"),
        };
        print(&format!(
            "test {} ... {verdict}\n{}",
            case.name, outcome.output
        ))?;
        self.results.push((case, outcome, time));
        Ok(())
    }

    /// It is an error if any case failed.
    pub fn finish(mut self, junit: Option<&Path>) -> Result<()> {
        self.results.sort_by_key(|&(case, ..)| &case.name);
        let (mut passed, mut ignored, mut unusable) = (0, 0, 0);
        let (mut accounts, mut names) = (String::new(), String::new());
        let mut list = |case: &Case, summary: &str, details: &str| {
            accounts += &format!("---- {} ----\n{summary}\n{details}\n", case.name);
            names += &format!("    {}\n", case.name);
        };
        for (case, outcome, _) in &self.results {
            match &outcome.verdict {
                Verdict::Passed => passed += 1,
                Verdict::Ignored(_) => ignored += 1,
                Verdict::Unusable(summary) => {
                    unusable += 1;
                    list(case, summary, "");
                }
                Verdict::Failed(summary, details) => list(case, summary, details),
            }
        }
        let failed = self.results.len() - passed - ignored;
        if failed > 0 {
            print(&format!("\nfailures:\n\n{accounts}failures:\n{names}"))?;
        }
        if let Some(path) = junit {
            junit::write(path, &self.junit_entries(), self.stopwatch.elapsed())?;
        }
        print(&format!(
            "\ntest result: {}. {passed} passed; {failed} failed; {ignored} ignored; finished in {:.2}s\n\n",
            if failed == 0 { "ok" } else { "FAILED" },
            self.stopwatch.elapsed().as_secs_f64()
        ))?;
        let total = self.results.len();
        ensure!(
            unusable == 0,
            "{unusable} of {total} cases have a file that cannot be used"
        );
        ensure!(
            failed == 0,
            Failed(format!("{failed} of {total} cases failed"))
        );
        Ok(())
    }

    fn junit_entries(&self) -> Vec<Entry<'_>> {
        let entries = self.results.iter().map(|(case, outcome, time)| Entry {
            file: &case.file,
            name: &case.name,
            verdict: &outcome.verdict,
            output: &outcome.output,
            time: *time,
        });
        entries.collect()
    }
}
