//! The shape of the command line.

use std::io::{self, Write};

use clap::{CommandFactory, Parser, Subcommand};

use crate::flags::Launch;
use crate::{bench, cpu_test, roms, testing, tools};

const EXAMPLES: &str = r#"Examples:
  ayocpc                        Play Ayo
  ayocpc --model 464            Play Ayo, loaded from tape
  ayocpc game.dsk               Start a disc, tape, snapshot, listing or zip
  ayocpc --no-autorun           BASIC's Ready prompt
  ayocpc --headless --no-autorun --type 'PRINT 6*7\n' --until 42 --screen-text
  ayocpc --headless --until "START GAME" --wait 5 --type 3 --wait 10 --screenshot ayo.png

Exit status: 0 done; 1 an expectation failed or timed out; 2 bad usage or an unusable file."#;

/// An Amstrad CPC 464, 664, 6128, Plus and GX4000. With no FILE it plays Ayo.
#[derive(Parser)]
#[command(name = "ayocpc", version, after_help = EXAMPLES)]
#[command(args_conflicts_with_subcommands = true, max_term_width = 100)]
#[command(override_usage = "ayocpc [OPTIONS] [FILE]... [STEPS]\n       ayocpc <COMMAND>")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub launch: Launch,
}

#[derive(Subcommand)]
pub enum Command {
    #[command(flatten)]
    Tool(tools::Command),
    /// Run test cases from TOML files
    Test(testing::Options),
    /// Serve the Debug Adapter Protocol on standard input and output, for an editor
    Dap,
    /// Find, import or download Amstrad's ROMs
    #[command(subcommand)]
    Roms(roms::Command),
    /// Measure the emulator's speed
    Bench(bench::Options),
    /// Run Z80 exercisers on the bare CPU
    CpuTest(cpu_test::Options),
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the manual page
    Man,
}

pub fn print_completions(shell: clap_complete::Shell) -> io::Result<()> {
    // Straight to a closed pipe, it would panic.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "ayocpc", &mut script);
    io::stdout().write_all(&script)
}

pub fn print_manual() -> io::Result<()> {
    clap_mangen::Man::new(Cli::command()).render(&mut io::stdout())
}
