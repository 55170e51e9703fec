//! The archive for a release.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::licences;
use crate::shell::{build_program, output, root};

const SHELLS: [(&str, &str); 4] = [
    ("bash", "share/bash-completion/completions/ayocpc"),
    ("zsh", "share/zsh/site-functions/_ayocpc"),
    ("fish", "share/fish/vendor_completions.d/ayocpc.fish"),
    ("powershell", "share/powershell/ayocpc.ps1"),
];

/// Files and folders of the project, and where they go.
const COPIED: [(&str, &str); 10] = [
    ("README.md", "README.md"),
    ("CONTRIBUTING.md", "CONTRIBUTING.md"),
    ("LICENSE", "LICENSE"),
    ("docs", "docs"),
    ("roms/images", "share/ayocpc/roms"),
    ("disks/ayo.bas", "share/ayocpc/ayo.bas"),
    ("disks/ayo.dsk", "share/ayocpc/ayo.dsk"),
    ("disks/ayo.cdt", "share/ayocpc/ayo.cdt"),
    (
        "xtask/dist/ayocpc.desktop",
        "share/applications/ayocpc.desktop",
    ),
    ("xtask/dist/ayocpc.xml", "share/mime/packages/ayocpc.xml"),
];

struct Archive {
    zip: ZipWriter<File>,
    top: String,
}

impl Archive {
    fn add(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        let is_program = name.starts_with("bin/");
        let mode = if is_program { 0o755 } else { 0o644 };
        let options = SimpleFileOptions::default().unix_permissions(mode);
        self.zip
            .start_file(format!("{}/{name}", self.top), options)?;
        Ok(self.zip.write_all(bytes)?)
    }

    fn copy(&mut self, source: &Path, name: &str) -> Result<()> {
        if !source.is_dir() {
            return self.add(
                name,
                &fs::read(source).with_context(|| source.display().to_string())?,
            );
        }
        for entry in fs::read_dir(source)? {
            let entry = entry?;
            self.copy(
                &entry.path(),
                &format!("{name}/{}", entry.file_name().display()),
            )?;
        }
        Ok(())
    }
}

pub fn run() -> Result<()> {
    let program = build_program(&["--release", "--locked", "--package", "ayocpc"])?;
    let top = format!("ayocpc-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION"));
    let path = root().join(format!("target/dist/{top}.zip"));
    fs::create_dir_all(path.with_file_name(""))?;
    let zip = ZipWriter::new(File::create(&path)?);
    let mut archive = Archive { zip, top };

    archive.copy(&program, &format!("bin/ayocpc{EXE_SUFFIX}"))?;
    let manual = output(Command::new(&program).arg("man"))?;
    archive.add("share/man/man1/ayocpc.1", manual.as_bytes())?;
    for (shell, name) in SHELLS {
        archive.add(
            name,
            output(Command::new(&program).args(["completions", shell]))?.as_bytes(),
        )?;
    }
    for (source, name) in COPIED {
        archive.copy(&root().join(source), name)?;
    }
    archive.add("THIRD-PARTY-LICENCES.txt", licences::notices()?.as_bytes())?;
    archive.zip.finish()?;
    println!("{}", path.display());
    Ok(())
}
