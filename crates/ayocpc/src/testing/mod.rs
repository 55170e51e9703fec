//! `ayocpc test`: running cases from TOML files.

mod case_file;
mod report;
mod run;

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;

use anyhow::{Context, Result, ensure};
use ayocpc_debug::Coverage;
use ayocpc_host::HostFiles;
use ayocpc_session::NO_LINES;
use ayocpc_session::overwriting::Kind;
use ayocpc_session::steps::Goldens;
use ayocpc_session::storage::Storage;

use self::case_file::Case;
use self::report::Report;
use crate::watching::{self, Stamps, Watch};
use crate::{junit, parallel, terminal};

#[derive(clap::Args)]
pub struct Options {
    /// Case files, or folders in which each .toml file is one
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Run only the cases whose names contain TEXT
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// Run only the Ith of N equal shares of the cases, counting from 1
    #[arg(long, value_name = "I/N", default_value = "1/1", value_parser = shard, hide_default_value = true)]
    shard: Shard,
    /// How many cases to run at once, default one for each core
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Write the results as JUnit XML
    #[arg(long, value_name = "F")]
    junit: Option<PathBuf>,
    /// Write how often each line of source has run, in all the cases together, as LCOV
    #[arg(long, value_name = "F")]
    coverage: Option<PathBuf>,
    /// Store the pictures that are seen as the golden ones
    #[arg(long)]
    bless: bool,
    /// Run again whenever a case or one of its files changes
    #[arg(long)]
    watch: bool,
}

#[derive(Clone, Copy)]
struct Shard {
    index: usize,
    count: usize,
}

fn shard(text: &str) -> Result<Shard, &'static str> {
    let numbers = text
        .split_once('/')
        .and_then(|(i, n)| i.parse().ok().zip(n.parse().ok()));
    match numbers {
        Some((number, count)) if (1..=count).contains(&number) => Ok(Shard {
            index: number - 1,
            count,
        }),
        _ => Err("expected I/N with I from 1 to N, such as 2/3"),
    }
}

pub fn run(options: &Options) -> Result<()> {
    junit::check_path(options.junit.as_deref())?;
    if let Some(path) = &options.coverage {
        HostFiles::USUAL.check_output(path, Kind::Coverage)?;
    }
    if !options.watch {
        return run_cases(options, &find_cases(options)?);
    }
    let mut inputs = Vec::new();
    loop {
        let cases = find_cases(options);
        if let Ok(cases) = &cases {
            inputs = cases.iter().flat_map(Case::inputs).collect();
        }
        // Taken first, so that a change during the run is not missed.
        let stamps =
            || Stamps::of(&[case_files(options).unwrap_or_default(), inputs.clone()].concat());
        let mut watch = Watch::new(stamps());
        if let Err(error) = cases.and_then(|cases| run_cases(options, &cases)) {
            terminal::say(&format!("{error:#}"));
        }
        terminal::say("watching for changes; Ctrl-C ends");
        while !watch.is_rebuilt(stamps) {
            thread::sleep(watching::PERIOD);
        }
    }
}

fn case_files(options: &Options) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in &options.paths {
        match path.is_dir() {
            true => search(path, &mut files).with_context(|| path.display().to_string())?,
            false => files.push(path.clone()),
        }
    }
    // Every machine must deal the same cases to the same shards.
    files.sort();
    files.dedup();
    Ok(files)
}

fn search(folder: &Path, files: &mut Vec<PathBuf>) -> Result<()> {
    for entry in fs::read_dir(folder)? {
        let (entry, is_toml) = (entry?, |path: &Path| {
            path.extension() == Some("toml".as_ref())
        });
        if entry.file_name().as_encoded_bytes().starts_with(b".") {
            continue;
        } else if entry.file_type()?.is_dir() {
            search(&entry.path(), files)?;
        } else if is_toml(&entry.path()) {
            files.push(entry.path());
        }
    }
    Ok(())
}

fn find_cases(options: &Options) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for file in case_files(options)? {
        cases.append(&mut case_file::read(&file)?);
    }
    let filter = options.filter.as_deref().unwrap_or_default();
    cases.retain(|case| case.name.contains(filter));
    ensure!(!cases.is_empty(), "no cases were found");
    for case in &mut cases {
        case.setup.recordings.counts_lines = options.coverage.is_some();
    }
    let Shard { index, count } = options.shard;
    Ok(cases.into_iter().skip(index).step_by(count).collect())
}

fn run_cases(options: &Options, cases: &[Case]) -> Result<()> {
    let goldens = Arc::new(Goldens::new(options.bless));
    let mut report = Report::start(cases.len())?;
    let work = |case: &Case| run::run(case, &goldens);
    let mut coverage = Coverage::default();
    parallel::for_each(cases, options.jobs, work, |case, mut outcome, time| {
        coverage.add(outcome.coverage.take().unwrap_or_default());
        report.add(case, outcome, time)
    })?;
    let stored = options.coverage.as_ref().map_or(Ok(()), |path| {
        ensure!(!coverage.is_empty(), NO_LINES);
        HostFiles::USUAL.write(path, coverage.to_lcov().as_bytes())
    });
    terminal::first_failure(report.finish(options.junit.as_deref()), stored)
}
