//! Sharing jobs among the host's cores.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

/// Does `work` on each job, on as many threads as are wanted or else one for each core. This
/// thread gives `finish` each result as it comes, with the time that it took.
pub fn for_each<'a, Job: Sync, Outcome: Send>(
    jobs: &'a [Job],
    threads: Option<NonZeroUsize>,
    work: impl Fn(&Job) -> Outcome + Sync,
    mut finish: impl FnMut(&'a Job, Outcome, Duration) -> Result<()>,
) -> Result<()> {
    let cores = thread::available_parallelism().ok();
    let threads = threads.or(cores).map_or(1, usize::from);
    let next = AtomicUsize::new(0);
    thread::scope(|scope| {
        let (sender, finished) = mpsc::channel();
        for _ in 0..threads.min(jobs.len()) {
            let (sender, work, next) = (sender.clone(), &work, &next);
            scope.spawn(move || {
                while let Some(job) = jobs.get(next.fetch_add(1, Ordering::Relaxed)) {
                    let stopwatch = Instant::now();
                    let outcome = work(job);
                    if sender.send((job, outcome, stopwatch.elapsed())).is_err() {
                        break;
                    }
                }
            });
        }
        drop(sender);
        (finished.into_iter()).try_for_each(|(job, outcome, time)| finish(job, outcome, time))
    })
}
