//! `ayocpc bench`: how fast the emulator is.

use std::hint::black_box;
use std::io::Write;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use ayocpc_cpc::{MICROS_PER_SECOND, Stop};
use ayocpc_driver::{Driver, micros};
use clap::Args;

use crate::launch::MachineOptions;
use crate::shelf::{self, Shelf};
use crate::{roms, spelling};

#[derive(Args)]
pub struct Options {
    /// What to start; with none, the Ready prompt
    file: Option<PathBuf>,
    /// Emulated seconds to run for, once FILE has been started
    #[arg(long, value_name = "S", default_value = "60", value_parser = spelling::seconds)]
    seconds: f64,
    /// Make no picture and no sound, like a headless run that records neither
    #[arg(long)]
    no_output: bool,
    #[command(flatten)]
    machine: MachineOptions,
}

pub fn run(options: Options) -> Result<()> {
    let files = shelf::Options {
        no_autorun: options.file.is_none(),
        files: options.file.into_iter().collect(),
        discard_writes: true,
        ..shelf::Options::default()
    };
    let mut shelf = Shelf::open(&files, true)?;
    let mut driver = Driver::new(options.machine.build(&shelf.wants())?);
    shelf.start(&mut driver)?;
    driver.finish_typing();
    match options.no_output {
        true => driver.set_picture_wanted(false),
        false => driver.start_sound(),
    }

    let start = driver.machine().now();
    let end = start + micros(options.seconds);
    let (mut frames, mut samples) = (0u64, Vec::new());
    let stopwatch = Instant::now();
    while driver.run(end) != Stop::Time {
        frames += 1;
        samples.clear();
        driver.drain_samples(&mut samples);
        black_box((driver.machine().pixels(), &samples));
    }
    let elapsed = stopwatch.elapsed().as_secs_f64();

    let config = driver.machine().config();
    let emulated = (driver.machine().now() - start) as f64 / MICROS_PER_SECOND as f64;
    let mut out = std::io::stdout();
    let (model, crtc) = (config.model, config.crtc.number());
    writeln!(
        out,
        "CPC {model}, CRTC {crtc}, {}",
        roms::describe(&config.roms)
    )?;
    writeln!(
        out,
        "{frames} frames, {emulated:.2} emulated seconds in {elapsed:.3} s"
    )?;
    writeln!(out, "{:.1} times real time", emulated / elapsed.max(1e-9))?;
    Ok(())
}
