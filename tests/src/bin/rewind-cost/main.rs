//! What keeping a past to rewind through costs, as a share of the emulation in the same run.

use std::time::{Duration, Instant};

use anyhow::Result;
use ayocpc_driver::SAMPLE_RATE;
use ayocpc_driver::rewind::Rewind;
use ayocpc_tests::{Firmware, Model, boot};

/// Past the two minutes that are kept, so that forgetting is measured too.
const FRAMES: usize = 9000;
/// One moment is kept in this many frames.
const ROUND: usize = 8;
const WORKLOADS: [(&str, &str); 2] = [
    ("Ready prompt", ""),
    (
        "Scrolling with sound",
        "WHILE 1:PRINT RND;:SOUND 129,RND*999:WEND\n",
    ),
];

fn median(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64()
}

fn main() -> Result<()> {
    for (name, command) in WORKLOADS {
        let mut driver = boot(Model::Cpc6128, Firmware::Builtin);
        driver.type_text(command)?;
        driver.set_picture_wanted(true);
        driver.set_speaker_rate(Some(SAMPLE_RATE.into()));
        let (mut rewind, mut samples) = (Rewind::default(), Vec::new());
        let mut round = || {
            let (mut recording, mut running) = (Duration::ZERO, Duration::ZERO);
            for _ in 0..ROUND {
                let began = Instant::now();
                rewind.record(driver.machine());
                let recorded = Instant::now();
                driver.run_frame();
                driver.drain_speaker(&mut samples);
                samples.clear();
                recording += recorded - began;
                running += recorded.elapsed();
            }
            (recording, running)
        };
        let (recording, running) = (0..FRAMES / ROUND).map(|_| round()).unzip();
        println!(
            "{name}: {:.1}% more CPU, {:.0} s in {:.1} MB",
            100.0 * median(recording) / median(running),
            rewind.span() as f64 / 1e6,
            rewind.bytes() as f64 / 1e6
        );
    }
    Ok(())
}
