//! Runs the outside test suites, prints the scores, and fails if one has slipped.

mod acid;
mod bare_cpu;
mod baseline;
mod diagnostics;
mod files;
mod job;
mod machine;
mod table;

use std::fs;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::thread;

use anyhow::{Context, Result, ensure};
use clap::Parser;

use baseline::Baseline;
use files::Files;
use job::{Job, Report};

const BASELINE: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/src/bin/conformance/passing.txt"
);

/// Runs the outside test suites and prints the scores.
///
/// The exit status is 1 if a verdict that used to pass no longer does, and 2 if a suite cannot be
/// run. The suites that run on the whole machine need Amstrad's ROMs.
#[derive(Parser)]
#[command(name = "cargo xtask conformance")]
struct Options {
    /// A folder to search for the acid tests and Amstrad Diagnostics. Without it, only the suites
    /// that need no downloads are run
    dir: Option<PathBuf>,
    /// Only the runs whose names contain TEXT; may be repeated
    #[arg(long, value_name = "TEXT")]
    filter: Vec<String>,
    /// How many to run at once [default: one for each core]
    #[arg(long, short)]
    jobs: Option<NonZero<usize>>,
    /// List the verdicts that fail
    #[arg(long)]
    failures: bool,
    /// Save what each run printed in this folder
    #[arg(long, value_name = "FOLDER")]
    logs: Option<PathBuf>,
    /// Take these results as the ones to keep to
    #[arg(long)]
    record: bool,
}

impl Options {
    fn select_jobs(&self) -> Result<Vec<Job>> {
        let mut jobs = Vec::new();
        if let Some(dir) = &self.dir {
            let files = Files::under(dir)?;
            jobs.extend(acid::jobs(&files));
            jobs.extend(diagnostics::jobs(&files));
            ensure!(
                !jobs.is_empty(),
                "{} holds none of the outside suites",
                dir.display()
            );
        }
        jobs.extend(bare_cpu::jobs());
        let wanted = |name: String| self.filter.iter().any(|text| name.contains(text));
        jobs.retain(|job| self.filter.is_empty() || wanted(job.name()));
        ensure!(!jobs.is_empty(), "no run matches the filter");
        Ok(jobs)
    }
}

fn save_logs(folder: &Path, results: &[(&Job, Report)]) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    results.iter().try_for_each(|(job, report)| {
        let path = folder.join(format!("{}-{}.txt", job.suite, job.run));
        fs::write(&path, &report.log).with_context(|| format!("cannot write {}", path.display()))
    })
}

/// Returns whether every verdict that used to pass still does.
fn run(options: &Options) -> Result<bool> {
    let mut baseline = Baseline::load(BASELINE.as_ref())?;
    let jobs = options.select_jobs()?;
    let threads = options
        .jobs
        .or(thread::available_parallelism().ok())
        .map_or(1, NonZero::get);
    let reports = job::run_all(&jobs, threads);
    let unfinished = reports.iter().filter(|report| report.is_err()).count();
    let results = jobs.iter().zip(reports);
    let results: Vec<_> = results
        .filter_map(|(job, report)| Some((job, report.ok()?)))
        .collect();

    table::print(&results);
    if let Some(folder) = &options.logs {
        save_logs(folder, &results)?;
    }
    let mut kept_up = true;
    for (job, report) in &results {
        let run = job.name();
        for verdict in report
            .verdicts
            .iter()
            .filter(|verdict| options.failures && !verdict.passed)
        {
            println!("fails: {run}: {}", verdict.name);
        }
        for verdict in baseline.regressions(&run, report) {
            println!("NO LONGER PASSES: {run}: {verdict}");
            kept_up = false;
        }
        baseline.record(run, report);
    }
    if options.record {
        baseline.save(BASELINE.as_ref())?;
    }
    ensure!(
        unfinished == 0,
        "{unfinished} of the runs could not be made"
    );
    Ok(kept_up || options.record)
}

fn main() -> ExitCode {
    match run(&Options::parse()) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("conformance: {error:#}");
            ExitCode::from(2)
        }
    }
}
