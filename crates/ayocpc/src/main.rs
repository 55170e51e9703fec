//! The program: command line, window, sound, terminal and tools.

mod bench;
mod cli;
#[cfg(all(windows, feature = "desktop"))]
mod console;
mod control;
mod cpu_test;
mod debug_clients;
#[cfg(feature = "desktop")]
mod desktop;
mod flags;
mod headless;
mod junit;
mod parallel;
mod roms;
mod signals;
mod terminal;
mod testing;
mod tools;
mod watching;

use std::io::ErrorKind;
use std::process::ExitCode;

use anyhow::Result;
use ayocpc_driver::Error;
use ayocpc_session::steps::Failed;
use clap::Parser;

use crate::cli::{Cli, Command};
use crate::debug_clients::dap::{self, Editor};
use crate::flags::Launch;

fn run(cli: Cli) -> Result<()> {
    match cli.command {
        Some(Command::Bench(options)) => bench::run(options),
        Some(Command::CpuTest(options)) => cpu_test::run(&options),
        Some(Command::Test(options)) => testing::run(&options),
        Some(Command::Completions { shell }) => Ok(cli::print_completions(shell)?),
        Some(Command::Man) => Ok(cli::print_manual()?),
        Some(Command::Roms(command)) => roms::run(command),
        Some(Command::Tool(command)) => command.run(),
        Some(Command::Dap) => dap::run(launch),
        None => launch(&cli.launch, None),
    }
}

fn launch(launch: &Launch, editor: Option<&Editor>) -> Result<()> {
    match () {
        _ if launch.control => control::run(launch),
        _ if launch.headless => headless::run(launch, editor),
        #[cfg(feature = "desktop")]
        _ => in_a_window(launch, editor),
        #[cfg(not(feature = "desktop"))]
        _ => anyhow::bail!("this build has no window; add --headless"),
    }
}

#[cfg(all(feature = "desktop", not(windows)))]
fn in_a_window(launch: &Launch, editor: Option<&Editor>) -> Result<()> {
    desktop::run(launch, editor)
}

#[cfg(all(feature = "desktop", windows))]
fn in_a_window(launch: &Launch, editor: Option<&Editor>) -> Result<()> {
    if !launch.debug && editor.is_none() {
        console::leave_if_alone();
    }
    let outcome = desktop::run(launch, editor);
    outcome.inspect_err(|error| console::show_if_unread(&format!("{error:#}")))
}

fn main() -> ExitCode {
    let outcome = run(Cli::parse());
    terminal::restore_modes();
    let Err(error) = outcome else {
        return ExitCode::SUCCESS;
    };
    // A listing's reader has seen enough, as with `| head`. Runs go on without theirs.
    if (error.downcast_ref::<std::io::Error>()).is_some_and(|e| e.kind() == ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    terminal::say(&format!("{error:#}"));
    let timed_out = matches!(error.downcast_ref(), Some(Error::Timeout { .. }));
    let has_failed = timed_out || error.is::<Failed>();
    ExitCode::from(if has_failed { 1 } else { 2 })
}
