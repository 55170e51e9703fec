//! Running cargo and other programs for the chores.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

/// The top of the project.
pub fn root() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().expect("xtask lies inside the project")
}

pub fn cargo(subcommand: &str) -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.arg(subcommand).arg("--manifest-path");
    command.arg(root().join("Cargo.toml"));
    command
}

pub fn run(command: &mut Command) -> Result<()> {
    let status = command
        .status()
        .with_context(|| format!("cannot run {}", command.get_program().display()))?;
    ensure!(status.success(), "{command:?} failed");
    Ok(())
}

/// Runs it, and returns what it printed.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command
        .output()
        .with_context(|| format!("cannot run {}", command.get_program().display()))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{command:?} failed:\n{complaint}");
    Ok(String::from_utf8_lossy(&output.stdout).into())
}

/// Builds with these arguments, and returns where `ayocpc` is.
pub fn build_program(arguments: &[&str]) -> Result<PathBuf> {
    let mut build = cargo("build");
    build
        .args(arguments)
        .arg("--message-format=json-render-diagnostics");
    let messages = output(build.stderr(Stdio::inherit()))?;
    let parse = serde_json::from_str::<serde_json::Value>;
    let mut artifacts = messages.lines().flat_map(parse);
    let program = artifacts
        .find(|made| made["target"]["name"] == "ayocpc" && made["profile"]["test"] == false);
    let path = (program.as_ref()).and_then(|made| made["executable"].as_str());
    Ok(path.context("no program was built")?.into())
}
