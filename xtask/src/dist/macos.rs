//! The program as an application bundle.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::folder::Folder;
use crate::shell::run;

/// It is made from `ayocpc.svg`.
const ICON: &[u8] = include_bytes!("../../dist/ayocpc.icns");
const DESCRIPTION: &str = include_str!("../../dist/Info.plist");

pub fn add_bundle(folder: &Folder, program: &Path, version: &str) -> Result<()> {
    folder.copy(program, "ayocpc.app/Contents/MacOS/ayocpc")?;
    folder.add("ayocpc.app/Contents/Resources/ayocpc.icns", ICON)?;
    folder.add(
        "ayocpc.app/Contents/Info.plist",
        DESCRIPTION.replace("{version}", version),
    )?;
    if cfg!(target_os = "macos") {
        // The linker signs only the program, and macOS calls a bundle that is half signed damaged.
        let mut sign = Command::new("codesign");
        run(sign
            .args(["--force", "--sign", "-"])
            .arg(folder.path("ayocpc.app")))?;
    }
    // A bundle's signature holds only inside it, so a terminal gets a copy of its own.
    folder.copy(program, "bin/ayocpc")
}

#[test]
fn the_bundle_holds_what_its_description_names_and_its_program_can_be_run() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = Folder::empty(scratch.path().join("a-0.1.0")).unwrap();
    add_bundle(&folder, &std::env::current_exe().unwrap(), "0.1.0").unwrap();
    let mut zip =
        zip::ZipArchive::new(std::fs::File::open(folder.zip().unwrap()).unwrap()).unwrap();
    let description =
        std::fs::read_to_string(folder.path("ayocpc.app/Contents/Info.plist")).unwrap();
    let value = |key: &str| {
        let (_, rest) = description
            .split_once(&format!("<key>{key}</key><string>"))
            .unwrap();
        rest.split('<').next().unwrap()
    };
    let mut mode = |place: &str, key: &str| {
        let name = format!("a-0.1.0/ayocpc.app/Contents/{place}/{}", value(key));
        zip.by_name(&name).unwrap().unix_mode().unwrap() & 0o777
    };
    assert_eq!(mode("MacOS", "CFBundleExecutable"), 0o755);
    assert_eq!(mode("Resources", "CFBundleIconFile"), 0o644);
    assert_eq!(value("CFBundleVersion"), "0.1.0");
}
