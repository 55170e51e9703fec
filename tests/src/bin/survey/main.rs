//! Starts every CPC file in some folders as a user would, and reports how each fares.

mod options;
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

use options::Options;
use sheet::Sheets;
use trial::{Trial, Verdict};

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
