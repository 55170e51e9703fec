//! One run of an outside test program, and running many side by side.

use std::sync::Mutex;
use std::thread;
use std::time::Instant;

use anyhow::Result;

pub struct Verdict {
    pub name: String,
    pub passed: bool,
}

#[derive(Default)]
pub struct Report {
    pub verdicts: Vec<Verdict>,
    /// What the program printed.
    pub log: String,
}

impl Report {
    pub fn passed(&self) -> usize {
        self.verdicts
            .iter()
            .filter(|verdict| verdict.passed)
            .count()
    }

    /// Adds a verdict. A name that is used again gets a number, so that each stays distinct.
    pub fn judge(&mut self, name: &str, passed: bool) {
        let mut distinct = name.to_owned();
        for number in 2.. {
            if self.verdicts.iter().all(|verdict| verdict.name != distinct) {
                break;
            }
            distinct = format!("{name} #{number}");
        }
        self.verdicts.push(Verdict {
            name: distinct,
            passed,
        });
    }
}

pub struct Job {
    pub suite: &'static str,
    pub run: String,
    /// How many verdicts a whole run gives, where one can end early.
    pub verdicts: Option<usize>,
    /// How many of them CPCEC passes, where that is known.
    pub peer: Option<usize>,
    work: Box<dyn Fn() -> Result<Report> + Sync>,
}

impl Job {
    pub fn new(
        suite: &'static str,
        run: impl Into<String>,
        work: impl Fn() -> Result<Report> + Sync + 'static,
    ) -> Job {
        Job {
            suite,
            run: run.into(),
            verdicts: None,
            peer: None,
            work: Box::new(work),
        }
    }

    pub fn name(&self) -> String {
        format!("{}/{}", self.suite, self.run)
    }
}

/// Runs the jobs on so many threads, and tells standard error as each one ends.
pub fn run_all(jobs: &[Job], threads: usize) -> Vec<Result<Report>> {
    let waiting = Mutex::new(jobs.iter().enumerate());
    let finished = Mutex::new(Vec::new());
    let next = || {
        waiting
            .lock()
            .expect("nothing panics while holding it")
            .next()
    };
    let work = || {
        while let Some((index, job)) = next() {
            let began = Instant::now();
            let report = (job.work)();
            let outcome = match &report {
                Ok(report) => format!("{} passed", report.passed()),
                Err(error) => format!("{error:#}"),
            };
            let mut finished = finished.lock().expect("nothing panics while holding it");
            finished.push((index, report));
            let (done, seconds) = (finished.len(), began.elapsed().as_secs_f64());
            eprintln!(
                "[{done}/{}] {}: {outcome} ({seconds:.1} s)",
                jobs.len(),
                job.name()
            );
        }
    };
    thread::scope(|scope| {
        for _ in 0..threads.min(jobs.len()) {
            scope.spawn(work);
        }
    });
    let mut finished = finished.into_inner().expect("every thread has ended");
    finished.sort_by_key(|&(index, _)| index);
    finished.into_iter().map(|(_, report)| report).collect()
}
