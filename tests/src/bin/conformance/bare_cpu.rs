//! The suites that need only the CPU, and nothing that cargo cannot find.

use ayocpc_tests::ayo_engine::{Engine, Rules};
use ayocpc_tests::cpu_suites;

use crate::job::{Job, Report};

pub fn jobs() -> Vec<Job> {
    let exercisers = cpu_suites::SUITES.map(|file| {
        let run = file.split_once('.').map_or(file, |(stem, _)| stem);
        Job::new("cpu", run, move || Ok(exercise(file)))
    });
    let move_generators = Rules::ALL.map(|rules| {
        Job::new("ayo", format!("{rules:?}").to_lowercase(), move || {
            Ok(count_move_sequences(rules))
        })
    });
    exercisers.into_iter().chain(move_generators).collect()
}

/// Checks the move generator in Ayo's machine code against the known counts, up to 8 plies.
fn count_move_sequences(rules: Rules) -> Report {
    let mut report = Report::default();
    let mut engine = Engine::new(rules);
    for (plies, expected) in (1..).zip(rules.check_values()) {
        let counted = engine.count_sequences(plies);
        report.log += &format!("depth {plies}: {counted} sequences, {expected} expected\n");
        report.judge(&format!("depth {plies}"), counted == expected);
    }
    report
}

fn exercise(file: &str) -> Report {
    let (outcome, log) = cpu_suites::run(file);
    let mut report = Report {
        log,
        ..Report::default()
    };
    report.judge("every instruction group", outcome.failure().is_none());
    report
}
