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

/// Cargo with a Rust that can build for `target`, which is fetched if need be.
pub fn cross_cargo(target: &str, subcommand: &str) -> Command {
    let mut command = Command::new("bash");
    command
        .current_dir(root())
        .args([".ci/cross-cargo", target, subcommand]);
    command
}

/// Builds with these arguments, and returns where `ayocpc` is.
pub fn build_program(arguments: &[&str]) -> Result<PathBuf> {
    built(cargo("build").args(arguments), "ayocpc")
}

/// Builds a package for release, and returns where its program or shared library is.
pub fn build_for(target: Option<&str>, package: &str) -> Result<PathBuf> {
    let mut build = target.map_or_else(|| cargo("build"), |target| cross_cargo(target, "build"));
    build.args(["--release", "--locked", "--package", package]);
    built(&mut build, &package.replace('-', "_"))
}

fn built(build: &mut Command, name: &str) -> Result<PathBuf> {
    build.arg("--message-format=json-render-diagnostics");
    let messages = output(build.stderr(Stdio::inherit()))?;
    let parse = serde_json::from_str::<serde_json::Value>;
    let mut artifacts = messages.lines().flat_map(parse);
    let made =
        artifacts.find(|made| made["target"]["name"] == name && made["profile"]["test"] == false);
    let made = made.unwrap_or_default();
    let mut files = made["filenames"]
        .as_array()
        .into_iter()
        .flatten()
        .flat_map(|file| file.as_str());
    let is_shared = |file: &&str| {
        [".so", ".dylib", ".dll"]
            .iter()
            .any(|end| file.ends_with(end))
    };
    let path = made["executable"].as_str().or(files.find(is_shared));
    Ok(path.with_context(|| format!("no {name} was built"))?.into())
}
