//! `ayocpc cpu-test`: Z80 exercisers on the bare CPU.

use std::io::{IsTerminal, Write, stderr};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use ayocpc_host::HostFiles;
use ayocpc_session::notation::with_line_feeds;
use ayocpc_session::steps::Failed;
use ayocpc_session::storage::Storage;
use ayocpc_session::text::shown;
use ayocpc_z80::exerciser::{End, Exerciser, MAX_FILE, Verdict, Wanted};
use clap::Args;
use clap::builder::NonEmptyStringValueParser;

use crate::{junit, parallel, terminal};

/// T-states between looks at the terminal.
const SLICE: u64 = 200_000_000;

#[derive(Args)]
pub struct Options {
    /// A CP/M .com exerciser such as ZEXALL, or z80test as a .tap or its bare code
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Give up after this many thousand million T-states (ZEXALL takes 47)
    #[arg(long, value_name = "N", default_value_t = 200)]
    limit: u32,
    /// Pass a program that is not known only if it prints TEXT; may be repeated
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new())]
    pass: Vec<String>,
    /// Fail a program that is not known if it prints TEXT; may be repeated
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new())]
    fail: Vec<String>,
    /// Keys for a program with a menu; the two characters \n mean Return
    #[arg(long = "type", value_name = "TEXT", allow_hyphen_values = true)]
    keys: Vec<String>,
    /// How many files to run at once, default one for each core
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Write the results as JUnit XML, with a case for each group
    #[arg(long, value_name = "F")]
    junit: Option<PathBuf>,
}

struct Program<'a> {
    path: &'a Path,
    bytes: Vec<u8>,
}

struct Finished<'a> {
    path: &'a Path,
    verdict: Verdict,
    output: String,
    time: Duration,
}

pub fn run(options: &Options) -> Result<()> {
    junit::check_path(options.junit.as_deref())?;
    let programs: Vec<Program> =
        (options.files.iter().map(|path| load(path))).collect::<Result<_>>()?;
    let (stopwatch, is_alone) = (Instant::now(), programs.len() == 1);
    let mut results = Vec::new();
    let work = |program: &Program| exercise(program, options, is_alone);
    parallel::for_each(&programs, options.jobs, work, |program, outcome, time| {
        let ((verdict, output), path) = (outcome?, program.path);
        if !is_alone {
            terminal::print(&format!("==> {} <==\n{output}\n", shown(path)))?;
        }
        results.push(Finished {
            path,
            verdict,
            output,
            time,
        });
        Ok(())
    })?;
    results.sort_by_key(|result| result.path);
    if let Some(path) = &options.junit {
        write_junit(path, &results, stopwatch.elapsed())?;
    }
    let failure = |it: &Finished| Some(format!("{}: {}", shown(it.path), it.verdict.failure()?));
    let failures: Vec<String> = results.iter().filter_map(failure).collect();
    if !is_alone {
        let (passed, failed) = (results.len() - failures.len(), failures.len());
        terminal::print(&format!("{passed} passed; {failed} failed\n"))?;
    }
    ensure!(failures.is_empty(), Failed(failures.join("\n")));
    Ok(())
}

fn load(path: &Path) -> Result<Program<'_>> {
    let bytes = HostFiles::USUAL.read(path, MAX_FILE)?;
    Exerciser::load(&bytes).with_context(|| shown(path))?;
    Ok(Program { path, bytes })
}

/// Returns what the program printed too. One that `is_alone` is also shown as it goes.
fn exercise(program: &Program, options: &Options, is_alone: bool) -> Result<(Verdict, String)> {
    let mut exerciser = Exerciser::load(&program.bytes)?;
    exerciser.queue_keys(&with_line_feeds(&options.keys.concat()));
    let stopwatch = Instant::now();
    let speed = |t_states: u64| {
        let megahertz = t_states as f64 / stopwatch.elapsed().as_secs_f64() / 1e6;
        let millions = t_states / 1_000_000;
        format!("{millions} million T-states at {megahertz:.0} emulated MHz")
    };
    let show = |text: &str| {
        if is_alone {
            terminal::print(text)
        } else {
            Ok(())
        }
    };
    let shows_progress = is_alone && stderr().is_terminal();
    let mut bytes_shown = 0;
    let end = loop {
        let end = exerciser.run(SLICE);
        if shows_progress {
            write!(stderr(), "\x1B[K")?;
        }
        show(&exerciser.output()[bytes_shown..])?;
        bytes_shown = exerciser.output().len();
        if let Some(end) = end {
            break end;
        } else if exerciser.t_states() / 1_000_000_000 >= options.limit.into() {
            break End::Stopped("still unfinished at the limit".into());
        } else if shows_progress {
            // Written ahead of the cursor, where the exerciser's next words replace it.
            write!(stderr(), "\x1B7  [{}]\x1B8", speed(exerciser.t_states()))?;
        }
    };
    let figures = format!("\n{}\n", speed(exerciser.t_states()));
    show(&figures)?;
    let wanted = Wanted {
        pass: options.pass.clone(),
        fail: options.fail.clone(),
    };
    let verdict = Verdict::of(exerciser.output(), &end, &wanted);
    Ok((verdict, exerciser.output().to_owned() + &figures))
}

/// Each group is a case, and so is the run as a whole.
fn write_junit(path: &Path, results: &[Finished], time: Duration) -> Result<()> {
    let verdict = |failure: &Option<String>| match failure {
        Some(failure) => junit::Verdict::Failed(failure.clone(), String::new()),
        None => junit::Verdict::Passed,
    };
    let mut cases = Vec::new();
    for result in results {
        for group in &result.verdict.groups {
            cases.push((
                result.path,
                &*group.name,
                verdict(&group.failure),
                "",
                Duration::ZERO,
            ));
        }
        let whole = verdict(&result.verdict.trouble);
        cases.push((
            result.path,
            "the whole run",
            whole,
            &result.output,
            result.time,
        ));
    }
    let entries = cases
        .iter()
        .map(|&(file, name, ref verdict, output, time)| junit::Entry {
            file,
            name,
            verdict,
            output,
            time,
        });
    junit::write(path, &Vec::from_iter(entries), time)
}
