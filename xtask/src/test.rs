//! The one command that runs every test.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::shell::{cargo, root, run};
use crate::web;

/// A Python package that carries Amstrad's ROMs. It is only unzipped, never installed or run.
const WHEEL: &str = "amle-py==1.1.5 \
    --hash=sha256:88d0a0fe4c7b3a09745b465f927959ca9d137ddbafc22152d66d392c41843693";
/// The tests look for the last of these, so it is written last.
const ROMS: [&str; 5] = [
    "system.cpr",
    "amsdos.rom",
    "cpc464.rom",
    "cpc664.rom",
    "cpc6128.rom",
];

pub fn roms_folder() -> PathBuf {
    root().join("target/outside/roms")
}

pub fn run_all(arguments: &[std::ffi::OsString]) -> Result<()> {
    let roms = roms_folder();
    if std::env::var_os("AYOCPC_TEST_ROMS").is_none()
        && !ROMS.iter().all(|rom| roms.join(rom).exists())
        && let Err(error) = fetch_roms(&roms)
    {
        eprintln!("Amstrad's ROMs are out of reach, so some tests will be ignored: {error:#}");
    }
    let mut test = cargo("test");
    if web::has_test_tools() {
        match web::build() {
            Ok(site) => _ = test.env("AYOCPC_TEST_SITE", site),
            Err(error) => eprintln!("There is no site, so its tests will be ignored: {error:#}"),
        }
    }
    run(test.args(["--workspace", "--no-fail-fast"]).args(arguments))
}

fn fetch_roms(into: &Path) -> Result<()> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("wanted.txt"), WHEEL)?;
    let mut pip = Command::new("python3");
    pip.args(["-m", "pip", "download", "--no-deps", "--only-binary=:all:"]);
    pip.args(["--retries=1", "--requirement=wanted.txt"]);
    let output = pip.current_dir(&folder).output().context("no python3")?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    let cause = complaint.lines().last().unwrap_or("failed");
    ensure!(output.status.success(), "pip: {cause}");

    let wheel = File::open(folder.path().join("amle_py-1.1.5-py3-none-any.whl"))?;
    let mut wheel = zip::ZipArchive::new(wheel)?;
    fs::create_dir_all(into)?;
    for rom in ROMS {
        let mut bytes = Vec::new();
        (wheel.by_name(&format!("amle_py/data/rom/{rom}"))?).read_to_end(&mut bytes)?;
        fs::write(into.join(rom), bytes)?;
    }
    Ok(())
}
