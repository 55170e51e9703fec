//! The program: command line, window, sound, and files on the host.

mod bench;
mod caprice;
mod cli;
mod cpu_test;
mod csl;
mod debugging;
#[cfg(feature = "desktop")]
mod desktop;
mod extras;
mod headless;
mod host;
mod launch;
mod recorders;
mod roms;
mod session;
mod shelf;
mod spelling;
mod steps;
mod symbol_files;
mod testing;
mod tools;

use std::io::ErrorKind;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use crate::cli::{Cli, Command};

/// The program worked, but what it checked did not hold.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Failed(String);

fn run(cli: Cli) -> Result<()> {
    match cli.command {
        Some(Command::Bench(options)) => bench::run(options),
        Some(Command::CpuTest(options)) => cpu_test::run(&options),
        Some(Command::Test(options)) => testing::run(&options),
        Some(Command::Completions { shell }) => Ok(cli::print_completions(shell)?),
        Some(Command::Man) => Ok(cli::print_manual()?),
        Some(Command::Roms(command)) => roms::run(command),
        Some(Command::Tool(command)) => command.run(),
        None if cli.launch.headless => headless::run(&cli.launch),
        #[cfg(feature = "desktop")]
        None => desktop::run(cli.launch),
        #[cfg(not(feature = "desktop"))]
        None => anyhow::bail!("this build has no window; add --headless"),
    }
}

fn main() -> ExitCode {
    let Err(error) = run(Cli::parse()) else {
        return ExitCode::SUCCESS;
    };
    // A listing's reader has seen enough, as with `| head`. Runs go on without theirs.
    if (error.downcast_ref::<std::io::Error>()).is_some_and(|e| e.kind() == ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    host::say(&format!("{error:#}"));
    let timed_out = matches!(
        error.downcast_ref(),
        Some(ayocpc_driver::Error::Timeout { .. })
    );
    ExitCode::from(if timed_out || error.is::<Failed>() {
        1
    } else {
        2
    })
}
