//! The archive for a release. Its name and the program's place in it are what `cargo binstall`
//! expects, by `crates/ayocpc/Cargo.toml`.

mod folder;
mod macos;
mod windows;

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use self::folder::Folder;
use crate::shell::{build_for, build_program, output, root};
use crate::{libretro, licences, vscode};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Files and folders of the project, and where they go.
const COPIED: [(&str, &str); 8] = [
    ("README.md", "README.md"),
    ("CONTRIBUTING.md", "CONTRIBUTING.md"),
    ("LICENSE", "LICENSE"),
    ("docs", "docs"),
    ("roms/images", "share/ayocpc/roms"),
    ("disks/ayo.bas", "share/ayocpc/ayo.bas"),
    ("disks/ayo.dsk", "share/ayocpc/ayo.dsk"),
    ("disks/ayo.cdt", "share/ayocpc/ayo.cdt"),
];

const FOR_LINUX: [(&str, &str); 3] = [
    ("ayocpc.desktop", "share/applications"),
    ("ayocpc.xml", "share/mime/packages"),
    ("ayocpc.svg", "share/icons/hicolor/scalable/apps"),
];

/// What the program writes about itself, and where that goes.
const PRINTED: [(&[&str], &str); 5] = [
    (&["man"], "share/man/man1/ayocpc.1"),
    (
        &["completions", "bash"],
        "share/bash-completion/completions/ayocpc",
    ),
    (&["completions", "zsh"], "share/zsh/site-functions/_ayocpc"),
    (
        &["completions", "fish"],
        "share/fish/vendor_completions.d/ayocpc.fish",
    ),
    (
        &["completions", "powershell"],
        "share/powershell/ayocpc.ps1",
    ),
];

/// With no `target`, it is for this system.
pub fn run(target: Option<&str>) -> Result<()> {
    let host = output(Command::new("rustc").args(["--print", "host-tuple"]))?;
    let system = target.unwrap_or(host.trim());
    let folder = Folder::empty(root().join(format!("target/dist/ayocpc-{VERSION}-{system}")))?;

    let program = build_for(target, "ayocpc")?;
    add_program(&folder, &program, system)?;
    libretro::build(target, &folder.path("libretro"))?;
    vscode::package(&folder.path("vscode"))?;
    let runs_here = target.map_or(Ok(program), |_| build_program(&["--package", "ayocpc"]))?;
    for (arguments, name) in PRINTED {
        folder.add(name, output(Command::new(&runs_here).args(arguments))?)?;
    }
    for (source, name) in COPIED {
        folder.copy(&root().join(source), name)?;
    }
    let notices = licences::notices_for(&licences::PROGRAMS, system)?;
    folder.add("THIRD-PARTY-LICENCES.txt", notices)?;
    println!("{}", folder.zip()?.display());
    Ok(())
}

fn add_program(folder: &Folder, program: &Path, system: &str) -> Result<()> {
    if system.contains("windows") {
        return windows::add_programs(folder, &fs::read(program)?);
    }
    if system.contains("darwin") {
        return macos::add_bundle(folder, program, VERSION);
    }
    for (name, place) in FOR_LINUX {
        folder.copy(
            &root().join("xtask/dist").join(name),
            &format!("{place}/{name}"),
        )?;
    }
    folder.copy(program, "bin/ayocpc")
}
