//! The suites that need only the CPU, and nothing that cargo cannot find.

use ayocpc_driver::exerciser::Outcome;
use ayocpc_tests::cpu_suites;

use crate::job::{Job, Report};

pub fn jobs() -> Vec<Job> {
    let exercisers = cpu_suites::SUITES.map(|file| {
        let run = file.split_once('.').map_or(file, |(stem, _)| stem);
        Job::new("cpu", run, move || Ok(exercise(file)))
    });
    exercisers.into()
}

fn exercise(file: &str) -> Report {
    let (outcome, log) = cpu_suites::run(file);
    let mut report = Report { log, ..Report::default() };
    report.judge("every instruction group", outcome == Outcome::Passed);
    report
}
