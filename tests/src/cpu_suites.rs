//! The outside CPU exercisers, which come in the source package of the iz80 crate.

use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use ayocpc_z80::exerciser::{End, Exerciser, Verdict, Wanted};

pub const SUITES: [&str; 8] = [
    "zexdoc.com",
    "zexall.com",
    "z80doc.out",
    "z80docflags.out",
    "z80flags.out",
    "z80full.out",
    "z80ccf.out",
    "z80memptr.out",
];

static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args([
        "metadata",
        "--format-version=1",
        "--filter-platform=host-tuple",
    ]);
    let output = cargo
        .current_dir(crate::root())
        .output()
        .expect("cargo runs");
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout).expect("metadata");
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let iz80 = packages.find(|package| package["name"] == "iz80");
    let manifest = iz80.and_then(|package| package["manifest_path"].as_str());
    PathBuf::from(manifest.expect("iz80 is a dependency")).with_file_name("tests/res")
});

pub fn path(suite: &str) -> PathBuf {
    FOLDER.join(suite)
}

/// Runs one of [`SUITES`] to its end; returns its verdict and what it printed.
pub fn run(suite: &str) -> (Verdict, String) {
    const T_STATES: u64 = 100_000_000_000;
    let file = std::fs::read(path(suite)).expect("iz80 ships it");
    let mut exerciser = Exerciser::load(&file).expect("an exerciser");
    let end = exerciser.run(T_STATES);
    let end = end.unwrap_or(End::Stopped("never ended".into()));
    let output = exerciser.output();
    (Verdict::of(output, &end, &Wanted::default()), output.into())
}
