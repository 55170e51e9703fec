//! Taking one case's steps.

use std::rc::Rc;
use std::sync::Arc;

use ayocpc_debug::{Coverage, Location};
use ayocpc_driver::Error;
use ayocpc_host::HostFiles;
use ayocpc_session::overwriting::Refused;
use ayocpc_session::steps::{Goldens, Script};
use ayocpc_session::{News, Recorders, Session, Writes, roms};

use super::case_file::Case;
use crate::junit::Verdict;

pub struct Outcome {
    pub verdict: Verdict,
    /// What the steps asked to have printed.
    pub output: String,
    pub coverage: Option<Coverage>,
}

pub fn run(case: &Case, goldens: &Arc<Goldens>) -> Outcome {
    let script = Script {
        steps: Vec::from_iter(case.steps.iter().map(|written| written.step.clone())),
        timeout: case.timeout,
        case_folder: Some(case.folder()),
        goldens: Arc::clone(goldens),
    };
    let mut session = Session::new(Rc::new(HostFiles::USUAL), Writes::DISCARDED, script);
    let started = session.power_on(&case.setup);
    let mut taken = Ok(());
    while started.is_ok() && taken.is_ok() && !session.steps.is_done() {
        taken = session.advance().map(drop);
    }
    // Notices are shown only with a failure, which they may explain.
    let (mut output, mut notes) = (String::new(), String::new());
    for news in session.cpc.take_news() {
        match news {
            News::LooksForPlus => {}
            News::Reading(reading) => output += &reading.to_string(),
            News::Notice(notice) | News::NeedsAmstradRoms { notice, .. } => {
                notes += &format!("    note: {notice}\n")
            }
            News::Characters(_) => {}
        }
    }
    let unusable = |error| Verdict::Unusable(format!("{}: {error:#}", case.file.display()));
    let verdict = match (started, taken) {
        (Err(error), _) if error.is::<roms::Missing>() => Verdict::Ignored(error.to_string()),
        (Err(error), _) => unusable(error),
        (_, Err(error)) if error.is::<Refused>() => unusable(error),
        (_, Err(error)) => failure(case, &error, &notes, &mut session),
        _ => Verdict::Passed,
    };
    let coverage = Recorders::coverage(&mut session.cpc.driver);
    Outcome {
        verdict,
        output,
        coverage,
    }
}

fn failure(case: &Case, error: &anyhow::Error, notes: &str, session: &mut Session) -> Verdict {
    let cause = match error.downcast_ref() {
        Some(Error::Timeout {
            awaited, seconds, ..
        }) => format!("waited {seconds} s in vain for {awaited}"),
        _ => format!("{error:#}"),
    };
    let (summary, more) = cause.split_once('\n').unwrap_or((&cause, ""));
    let mut details: String = more.lines().map(|line| format!("{line}\n")).collect();
    let (step, cpu) = (
        &case.steps[session.steps.position()],
        session.machine().registers(),
    );
    let state = match (cpu.halted, cpu.iff1) {
        (true, false) => ", halted with interrupts off",
        _ => "",
    };
    let (source, symbols, pc) = (
        &step.source,
        &session.cpc.symbols,
        Location::of_pc(session.machine()),
    );
    let line = symbols
        .lines
        .at(pc)
        .map(|line| symbols.lines.describe(line));
    let place = symbols.describe(pc) + &line.map_or_else(String::new, |line| format!(", {line}"));
    details += &format!("    step: {source}\n     CPU: at {place}{state}\n{notes}  screen:\n");
    for row in session.cpc.driver.screen_text().trim_end().lines() {
        details += &format!("    |{row}\n");
    }
    let file = case.file.display();
    Verdict::Failed(format!("{file}:{}: {summary}", step.line), details)
}
