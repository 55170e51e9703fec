//! The licences of the crates that go into the program.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::shell::{cargo, output};

const PERMISSIVE: [&str; 12] = [
    "0BSD",
    "Apache-2.0",
    "BSD-2-Clause",
    "BSD-3-Clause",
    "BSL-1.0",
    "CC0-1.0",
    "CDLA-Permissive-2.0",
    "ISC",
    "MIT",
    "Unicode-3.0",
    "Unlicense",
    "Zlib",
];

/// Whether an SPDX expression can be met with permissive licences alone.
fn is_permissive(expression: &str) -> bool {
    let expression = expression.replace('/', " OR ").replace(['(', ')'], "");
    let is_permissive = |name: &str| PERMISSIVE.contains(&name.trim());
    (expression.split(" AND ")).all(|choices| choices.split(" OR ").any(is_permissive))
}

/// What a release's archive holds.
pub const PROGRAMS: [&str; 2] = ["ayocpc", "ayocpc-libretro"];

/// Fails unless all is permissive on each system that has a release.
pub fn check() -> Result<()> {
    let systems = [
        "x86_64-unknown-linux-gnu",
        "x86_64-pc-windows-msvc",
        "aarch64-apple-darwin",
    ];
    systems
        .into_iter()
        .try_for_each(|system| notices_for(&PROGRAMS, system).map(drop))
}

/// The licence texts of all that these packages use on a target. Fails if one is not permissive.
pub fn notices_for(packages: &[&str], target: &str) -> Result<String> {
    let tree = [
        &format!("--target={target}"),
        "--edges=normal",
        "--prefix=none",
        "--format={p}",
    ];
    let packages = packages.iter().map(|name| format!("--package={name}"));
    let tree = output(cargo("tree").args(packages).args(tree))?;
    let linked: BTreeSet<_> = tree
        .lines()
        .map(|line| line.split(' ').take(2).collect::<Vec<_>>().join(" "))
        .collect();
    let metadata =
        output(cargo("metadata").args(["--format-version=1", "--filter-platform", target]))?;
    let metadata: Value = serde_json::from_str(&metadata)?;

    let mut notices = String::new();
    for package in metadata["packages"].as_array().context("no packages")? {
        let field = |name: &str| package[name].as_str().unwrap_or_default();
        let (name, licence) = (
            format!("{} v{}", field("name"), field("version")),
            field("license"),
        );
        if package["source"].is_null() || !linked.contains(&name) {
            continue;
        }
        ensure!(is_permissive(licence), "{name} has the licence {licence:?}");
        notices += &format!("======== {name} ({licence}) {}\n\n", field("repository"));
        notices += &texts(&Path::new(field("manifest_path")).with_file_name(""))?;
    }
    Ok(notices)
}

fn texts(folder: &Path) -> Result<String> {
    let mut paths: Vec<_> = fs::read_dir(folder)?
        .flatten()
        .map(|entry| entry.path())
        .collect();
    paths.sort();
    let is_licence = |path: &&std::path::PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let starts = |start: &&str| name.to_uppercase().starts_with(start);
        ["LICEN", "COPYING", "NOTICE"].iter().any(starts)
    };
    let texts = paths.iter().filter(is_licence).flat_map(fs::read);
    Ok(texts
        .map(|text| format!("{}\n\n", String::from_utf8_lossy(&text)))
        .collect())
}

#[test]
fn a_choice_needs_one_permissive_licence_and_a_combination_all() {
    assert!(is_permissive("MIT/Apache-2.0") && is_permissive("(MIT OR GPL-2.0) AND Unicode-3.0"));
    assert!(!is_permissive("MIT AND LGPL-3.0") && !is_permissive(""));
}
