//! The project's chores: `cargo xtask --help` lists them.

mod ayo;
mod bench;
mod dist;
mod firmware;
mod images;
mod licences;
mod test;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use clap::{Args, Parser};

#[derive(Parser)]
#[command(name = "cargo xtask")]
enum Task {
    /// Get Amstrad's ROMs if they are in reach, and run every test; takes `cargo test`'s arguments
    Test(Forwarded),
    /// Rebuild the firmware images, ayo.dsk and ayo.cdt from their source
    Images {
        /// Change nothing, and fail if an image is stale
        #[arg(long)]
        check: bool,
    },
    /// Measure the speed, beside another emulator if one is given
    Bench(bench::Options),
    /// Make the archive for a release, in target/dist
    Dist,
    /// Fail unless every crate that goes into the program has a permissive licence
    Licences,
    /// Run the outside test suites and print the scores
    Conformance(Forwarded),
    /// Run SHAKER's scripts on every CRTC type
    Shaker(Forwarded),
    /// Start every file in a folder and make contact sheets
    Survey(Forwarded),
    /// Compare the built-in firmware with Amstrad's on a folder of files
    Compare(Forwarded),
}

/// The arguments of another program, which has its own `--help`.
#[derive(Args)]
#[command(disable_help_flag = true)]
struct Forwarded {
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

impl Forwarded {
    fn run(&self, tool: &str) -> Result<()> {
        let package = ["--package", "ayocpc-tests", "--bin", tool, "--"];
        run(cargo("run").args(package).args(&self.arguments))
    }
}

/// The top of the project.
fn root() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().expect("xtask lies inside the project")
}

fn cargo(subcommand: &str) -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.arg(subcommand).arg("--manifest-path");
    command.arg(root().join("Cargo.toml"));
    command
}

fn run(command: &mut Command) -> Result<()> {
    let status = command
        .status()
        .with_context(|| format!("cannot run {}", command.get_program().display()))?;
    ensure!(status.success(), "{command:?} failed");
    Ok(())
}

/// Runs it, and returns what it printed.
fn output(command: &mut Command) -> Result<String> {
    let output = command
        .output()
        .with_context(|| format!("cannot run {}", command.get_program().display()))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{command:?} failed:\n{complaint}");
    Ok(String::from_utf8_lossy(&output.stdout).into())
}

/// Builds with these arguments, and returns where `ayocpc` is.
fn build_program(arguments: &[&str]) -> Result<PathBuf> {
    let mut build = cargo("build");
    build
        .args(arguments)
        .arg("--message-format=json-render-diagnostics");
    let messages = output(build.stderr(Stdio::inherit()))?;
    let mut artifacts = messages
        .lines()
        .flat_map(serde_json::from_str::<serde_json::Value>);
    let program = artifacts
        .find(|made| made["target"]["name"] == "ayocpc" && made["profile"]["test"] == false);
    Ok(program
        .as_ref()
        .and_then(|made| made["executable"].as_str())
        .context("no program was built")?
        .into())
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Test(test) => test::run_all(&test.arguments),
        Task::Images { check } => images::run(check),
        Task::Bench(options) => bench::run_all(&options),
        Task::Dist => dist::run(),
        Task::Licences => licences::notices().map(drop),
        Task::Conformance(tool) => tool.run("conformance"),
        Task::Shaker(tool) => tool.run("shaker"),
        Task::Survey(tool) => tool.run("survey"),
        Task::Compare(tool) => tool.run("compare"),
    }
}
