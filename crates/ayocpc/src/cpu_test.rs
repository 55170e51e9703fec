//! `ayocpc cpu-test`: a Z80 exerciser on the bare CPU.

use std::io::{IsTerminal, Write, stderr};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, bail};
use ayocpc_host::HostFiles;
use ayocpc_session::steps::Failed;
use ayocpc_session::storage::Storage;
use ayocpc_z80::exerciser::{Exerciser, MAX_FILE, Outcome};
use clap::Args;

use crate::terminal;

/// T-states between looks at the terminal.
const SLICE: u64 = 200_000_000;

#[derive(Args)]
pub struct Options {
    /// A CP/M .com exerciser such as ZEXALL, or z80test as a .tap or its bare code
    file: PathBuf,
    /// Give up after this many thousand million T-states (ZEXALL takes 47)
    #[arg(long, value_name = "N", default_value_t = 200)]
    limit: u32,
}

pub fn run(options: &Options) -> Result<()> {
    let name = options.file.display().to_string();
    let file = HostFiles::USUAL.read(&options.file, MAX_FILE)?;
    let mut exerciser = Exerciser::load(&file).with_context(|| name.clone())?;
    let stopwatch = Instant::now();
    let speed = |t_states: u64| {
        let megahertz = t_states as f64 / stopwatch.elapsed().as_secs_f64() / 1e6;
        format!(
            "{} million T-states at {megahertz:.0} emulated MHz",
            t_states / 1_000_000
        )
    };
    let outcome = loop {
        let outcome = exerciser.run(SLICE);
        if stderr().is_terminal() {
            write!(stderr(), "\x1B[K")?;
        }
        terminal::print(exerciser.take_output())?;
        if let Some(outcome) = outcome {
            break outcome;
        }
        if exerciser.t_states() / 1_000_000_000 >= options.limit.into() {
            bail!(Failed(format!(
                "{name}: unfinished after {}",
                speed(exerciser.t_states())
            )));
        }
        if stderr().is_terminal() {
            // Written ahead of the cursor, where the exerciser's next words replace it.
            write!(stderr(), "\x1B7  [{}]\x1B8", speed(exerciser.t_states()))?;
        }
    };
    terminal::print(&format!("\n{}\n", speed(exerciser.t_states())))?;
    match outcome {
        Outcome::Passed => Ok(()),
        Outcome::Failed(reason) => bail!(Failed(format!("{name}: {reason}"))),
    }
}
