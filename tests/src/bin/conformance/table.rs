//! The score table.

use crate::job::{Job, Report};

struct Row {
    name: String,
    passed: usize,
    verdicts: usize,
    peer: Option<usize>,
}

impl Row {
    fn print(&self) {
        let Row {
            name,
            passed,
            verdicts,
            peer,
        } = self;
        let peer = peer.map_or(String::new(), |peer| format!(" {peer:>6}"));
        println!("{name:<32} {passed:>6} {verdicts:>6}{peer}");
    }
}

/// Prints a row for each run, and a total for each suite.
pub fn print(results: &[(&Job, Report)]) {
    println!("{:<32} {:>6} {:>6} {:>6}", "Run", "Passed", "Of", "CPCEC");
    for suite in results.chunk_by(|(one, _), (other, _)| one.suite == other.suite) {
        let rows = suite.iter().map(|(job, report)| Row {
            name: job.name(),
            passed: report.passed(),
            verdicts: job.verdicts.unwrap_or(report.verdicts.len()),
            peer: job.peer,
        });
        let rows: Vec<Row> = rows.collect();
        rows.iter().for_each(Row::print);
        if rows.len() > 1 {
            let total = Row {
                name: format!("{}, in all", suite[0].0.suite),
                passed: rows.iter().map(|row| row.passed).sum(),
                verdicts: rows.iter().map(|row| row.verdicts).sum(),
                peer: rows.iter().map(|row| row.peer).sum(),
            };
            total.print();
        }
        println!();
    }
}
