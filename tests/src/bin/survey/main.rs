//! Starts every CPC file in some folders as a user would, and reports how each fares.

mod sheet;
mod trial;

use std::collections::{BTreeMap, HashSet};
use std::fmt::Write;
use std::fs;
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;

use sheet::Sheets;
use trial::{Trial, Verdict};

const EXTENSIONS: &str = "dsk,cdt,tzx,csw,wav,sna,zip,bas,ipf,hfe,cpr";

/// Starts every CPC file in the folders, and writes survey.tsv and contact sheets.
/// The files are not changed. Fails if one crashes or hangs the program, or is not read whole.
#[derive(Parser)]
struct Options {
    /// Folders to search, or single files
    #[arg(required = true)]
    folders: Vec<PathBuf>,
    /// Where the results go
    #[arg(long, default_value = "target/survey")]
    out: PathBuf,
    /// The extensions to look for
    #[arg(long, value_delimiter = ',', default_value = EXTENSIONS)]
    only: Vec<String>,
    /// Emulated seconds to give a disc; a snapshot or a listing gets a tenth
    #[arg(long, default_value_t = 40.0)]
    seconds: f64,
    /// The most emulated seconds to give a tape; a shorter one is played to its end
    #[arg(long, default_value_t = 900.0)]
    tape_seconds: f64,
    /// More options for ayocpc, such as --firmware builtin
    #[arg(last = true)]
    extra: Vec<String>,
}

fn find(path: &Path, extensions: &[String], found: &mut Vec<PathBuf>) -> Result<()> {
    if path.is_file() {
        let extension = path.extension().unwrap_or_default();
        if extensions
            .iter()
            .any(|wanted| extension.eq_ignore_ascii_case(wanted))
        {
            found.push(path.into());
        }
        return Ok(());
    }
    for entry in fs::read_dir(path).with_context(|| path.display().to_string())? {
        let entry = entry?;
        if !entry.file_type()?.is_symlink() && entry.file_name() != ".git" {
            find(&entry.path(), extensions, found)?;
        }
    }
    Ok(())
}

fn main() -> Result<ExitCode> {
    let options = Options::parse();
    let mut files = Vec::new();
    for folder in &options.folders {
        find(folder, &options.only, &mut files)?;
    }
    files.sort_by_key(|path| {
        (
            path.extension()
                .map(|extension| extension.to_ascii_lowercase()),
            path.clone(),
        )
    });
    fs::create_dir_all(&options.out)?;

    let mut seen = HashSet::new();
    let mut sheets = Sheets::new(&options.out);
    let mut totals: BTreeMap<(String, Verdict), usize> = BTreeMap::new();
    let mut table = String::from("number\tkind\tverdict\tfile\tdetail\n");
    for path in files {
        let bytes = fs::read(&path)?;
        let mut hasher = DefaultHasher::new();
        hasher.write(&bytes);
        if !seen.insert(hasher.finish()) {
            continue;
        }
        let Trial {
            kind,
            verdict,
            detail,
            picture,
        } = trial::run(&path, &bytes, &options)?;
        let number = seen.len();
        let row = format!(
            "{number}\t{kind}\t{verdict:?}\t{}\t{detail}",
            path.display()
        );
        let row: String = row
            .chars()
            .filter(|&c| c == '\t' || !c.is_control())
            .collect();
        println!("{row}");
        writeln!(table, "{row}")?;
        if let Some(picture) = picture.filter(|_| verdict != Verdict::NoEvidentProgram) {
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            sheets.add(
                &picture,
                &format!("{number} {name}"),
                verdict == Verdict::Started,
            )?;
        }
        *totals.entry((kind, verdict)).or_default() += 1;
    }
    sheets.finish()?;
    fs::write(options.out.join("survey.tsv"), table)?;

    println!();
    for ((kind, verdict), count) in &totals {
        println!("{count:>5} {kind} {verdict:?}");
    }
    println!(
        "Started only means that no error shows. Look at the sheets in {}.",
        options.out.display()
    );
    let faulty = totals
        .keys()
        .any(|(_, verdict)| matches!(verdict, Verdict::Crashed | Verdict::Hung | Verdict::Lossy));
    Ok(if faulty {
        ExitCode::FAILURE
    } else {
        ExitCode::SUCCESS
    })
}
