//! Results as JUnit XML, for CI.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use ayocpc_host::HostFiles;
use ayocpc_session::overwriting::Kind;
use ayocpc_session::storage::Storage;
use ayocpc_session::text::printable;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

pub enum Verdict {
    Passed,
    /// With what went wrong, in a line, and then at length.
    Failed(String, String),
    /// One of its files cannot be used.
    Unusable(String),
    Ignored(String),
}

pub struct Entry<'a> {
    /// Entries that follow one another with the same file make a suite.
    pub file: &'a Path,
    pub name: &'a str,
    pub verdict: &'a Verdict,
    pub output: &'a str,
    pub time: Duration,
}

/// Call before the tests are run, so that a slip is refused at once.
pub fn check_path(path: Option<&Path>) -> Result<()> {
    path.map_or(Ok(()), |path| {
        HostFiles::USUAL.check_output(path, Kind::Report)
    })
}

pub fn write(path: &Path, entries: &[Entry], time: Duration) -> Result<()> {
    let mut report = Report::new("ayocpc");
    report.set_time(time);
    for entries in entries.chunk_by(|a, b| a.file == b.file) {
        let file = printable(&entries[0].file.to_string_lossy());
        let mut suite = TestSuite::new(&file);
        for entry in entries {
            let mut case = TestCase::new(printable(entry.name), status(entry.verdict));
            case.set_classname(&file).set_time(entry.time);
            if !entry.output.is_empty() {
                case.set_system_out(printable(entry.output));
            }
            suite.add_test_case(case);
        }
        report.add_test_suite(suite);
    }
    HostFiles::USUAL.write(path, report.to_string()?.as_bytes())
}

fn status(verdict: &Verdict) -> TestCaseStatus {
    let bad = TestCaseStatus::non_success;
    let (mut status, message, details) = match verdict {
        Verdict::Passed => return TestCaseStatus::success(),
        Verdict::Ignored(reason) => (TestCaseStatus::skipped(), reason, ""),
        Verdict::Unusable(cause) => (bad(NonSuccessKind::Error), cause, ""),
        Verdict::Failed(summary, details) => (bad(NonSuccessKind::Failure), summary, &details[..]),
    };
    status
        .set_message(printable(message))
        .set_description(printable(details));
    status
}
