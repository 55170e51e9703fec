//! `ayocpc bench`: how fast the emulator is.

use std::hint::black_box;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Instant;

use anyhow::Result;
use ayocpc_cpc::{MICROS_PER_SECOND, Stop};
use ayocpc_driver::micros;
use ayocpc_host::HostFiles;
use ayocpc_session::steps::Script;
use ayocpc_session::{Session, Setup, Start, Writes, notation, roms};
use clap::Args;

use crate::flags::MachineOptions;
use crate::terminal;

#[derive(Args)]
pub struct Options {
    /// What to start; with none, the Ready prompt
    file: Option<PathBuf>,
    /// Emulated seconds to run for, once FILE has been started
    #[arg(long, value_name = "S", default_value = "60", value_parser = notation::seconds)]
    seconds: f64,
    /// Make no picture and no sound, like a headless run that records neither
    #[arg(long)]
    no_output: bool,
    #[command(flatten)]
    machine: MachineOptions,
}

pub fn run(options: Options) -> Result<()> {
    let files = Rc::new(HostFiles::USUAL);
    let mut session = Session::new(files, Writes::DISCARDED, Script::default());
    session.cpc.driver.set_picture_wanted(true);
    session.power_on(&Setup {
        machine: options.machine.choice(),
        start: Start::new(options.file.is_some(), None),
        files: Some(options.file.into_iter().collect()),
        ..Setup::default()
    })?;
    let driver = &mut session.cpc.driver;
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
    let (model, crtc) = (config.model, config.crtc.number());
    let (firmware, speed) = (roms::describe(&config.roms), emulated / elapsed.max(1e-9));
    terminal::print(&format!(
        "CPC {model}, CRTC {crtc}, {firmware}\n\
         {frames} frames, {emulated:.2} emulated seconds in {elapsed:.3} s\n\
         {speed:.1} times real time\n"
    ))
}
