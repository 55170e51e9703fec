//! Finding the programs in a folder.

use std::collections::HashSet;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ayocpc_basic::{Dialect, Listing, MAX_TEXT_BYTES, unprotect};
use ayocpc_driver::autorun::{Choice, Program, choose, named_command};
use ayocpc_media::amsdos::{self, Header, Name};
use ayocpc_media::{Disc, Format, Tape};

/// CPCBasic keeps each file in a comment of a script.
const SCRIPT_MARKS: (&str, &str) = ("function () { /*", "*/ });");

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, clap::ValueEnum)]
pub enum Kind {
    Listing,
    Disc,
    Tape,
}

pub enum Start {
    /// Put the program in memory and run it, with the disc in drive A.
    Program(Program, Disc),
    Command(String, Disc),
    Tape(Tape),
}

pub struct Case {
    pub name: String,
    pub kind: Kind,
    pub start: Start,
    /// Equal for equal programs.
    pub fingerprint: u64,
}

/// The different programs under `folders`, in those files whose names are wanted.
pub fn find(folders: &[PathBuf], is_wanted: impl Fn(&str) -> bool) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for folder in folders {
        let mut files = Vec::new();
        walk(folder, &mut files).with_context(|| format!("cannot read {}", folder.display()))?;
        files.sort();
        for file in &files {
            let name = file.strip_prefix(folder.parent().unwrap_or(folder));
            let name = name.unwrap_or(file).display().to_string();
            if !is_wanted(&name) {
                continue;
            }
            let read = || fs::read(file).with_context(|| format!("cannot read {name}"));
            let extension = file.extension().unwrap_or_default().to_ascii_lowercase();
            match extension.to_str() {
                Some("bas" | "js") => cases.extend(listing(file, &read()?, name, &files)),
                Some("dsk") => cases.extend(disc(file, &read()?, &name)),
                Some("cdt" | "tzx") => cases.extend(tape(&read()?, name)),
                _ => {}
            }
        }
    }
    let mut seen = HashSet::new();
    cases.retain(|case| seen.insert(case.fingerprint));
    Ok(cases)
}

fn walk(path: &Path, files: &mut Vec<PathBuf>) -> std::io::Result<()> {
    if path.is_file() {
        files.push(path.into());
        return Ok(());
    }
    for entry in fs::read_dir(path)? {
        let entry = entry?;
        if !entry.file_type()?.is_symlink() && entry.file_name() != ".git" {
            walk(&entry.path(), files)?;
        }
    }
    Ok(())
}

pub fn fingerprint(of: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    of.hash(&mut hasher);
    hasher.finish()
}

/// The text in a file, or in the script that it is.
fn text_of(path: &Path, file: &[u8]) -> Option<Vec<u8>> {
    if path.extension()? != "js" {
        return Some(file.to_vec());
    }
    let script = String::from_utf8_lossy(file);
    let (text, _) = (script.split_once(SCRIPT_MARKS.0)?.1).rsplit_once(SCRIPT_MARKS.1)?;
    Some(text.trim_start_matches(['\r', '\n']).into())
}

fn tokens_of(text: &[u8]) -> Option<Vec<u8>> {
    match Header::split(text) {
        Some((header, body)) => basic_in(header, body),
        None => Listing::from_text(text).ok()?.tokenise(Dialect::V1_1).ok(),
    }
}

fn basic_in(header: Header, body: &[u8]) -> Option<Vec<u8>> {
    let plain = || match header.is_protected() {
        true => unprotect(body),
        false => body.to_vec(),
    };
    let tokens = (header.kind() == amsdos::Kind::Basic).then(plain)?;
    Listing::from_tokens(&tokens, Dialect::V1_1).ok()?;
    Some(tokens)
}

fn listing(path: &Path, file: &[u8], name: String, files: &[PathBuf]) -> Option<Case> {
    let tokens = tokens_of(&text_of(path, file)?)?;
    let neighbours = files.iter().filter(|other| other.parent() == path.parent());
    let disc = disc_of_files_named_in(&tokens, neighbours);
    Some(Case {
        name,
        kind: Kind::Listing,
        fingerprint: fingerprint(&tokens),
        start: Start::Program(Program::Tokens(tokens), disc),
    })
}

/// A disc with as many as fit of the files whose names start a string in `program`.
fn disc_of_files_named_in<'a>(program: &[u8], files: impl Iterator<Item = &'a PathBuf>) -> Disc {
    let program = String::from_utf8_lossy(program).to_ascii_uppercase();
    let mut disc = Disc::blank(Format::Data);
    for path in files {
        let host_name = path.file_name().unwrap_or_default().to_string_lossy();
        let name = Name::nearest(host_name.trim_end_matches(".js"));
        let named = |lead| program.contains(&format!("{lead}{}", name.stem()));
        let is_small = || fs::metadata(path).is_ok_and(|it| it.len() <= MAX_TEXT_BYTES as u64);
        if !(named("\"") || named("\"!")) || !is_small() {
            continue;
        }
        let Some(text) = fs::read(path).ok().and_then(|file| text_of(path, &file)) else {
            continue;
        };
        let contents = match tokens_of(&text) {
            Some(tokens) => Header::BASIC.wrap(&name, &tokens),
            None => text,
        };
        // A file that does not fit is missing under both firmwares alike.
        amsdos::write(&mut disc, &name, &contents).ok();
    }
    disc
}

/// The disc as it starts by itself, and each BASIC program on it.
fn disc(path: &Path, file: &[u8], name: &str) -> Vec<Case> {
    let Ok(disc) = Disc::from_dsk(file) else {
        return Vec::new();
    };
    let case = |name, kind, fingerprint, command| Case {
        name,
        kind,
        fingerprint,
        start: Start::Command(command, disc.clone()),
    };
    let mut cases = Vec::new();
    let choice = choose(
        &disc,
        &path.file_stem().unwrap_or_default().to_string_lossy(),
    );
    if choice != Choice::Unsure {
        let command = choice.command();
        let fingerprint = fingerprint((file, &command));
        cases.push(case(name.into(), Kind::Disc, fingerprint, command));
    }
    let entries = amsdos::catalogue(&disc).map(|catalogue| catalogue.files);
    for entry in entries.unwrap_or_default() {
        let program = || {
            let tokens = tokens_of(&amsdos::read(&disc, &entry.name).ok()?)?;
            Some((tokens, named_command(&disc, &entry.name.to_string())?))
        };
        let may_be_basic = entry.header.is_some() || entry.name.extension() == "BAS";
        let can_be_run = entry.name.is_legal() && may_be_basic;
        if let Some((tokens, command)) = can_be_run.then(program).flatten() {
            let name = format!("{name}:{}", entry.name);
            cases.push(case(name, Kind::Listing, fingerprint(&tokens), command));
        }
    }
    cases
}

fn tape(file: &[u8], name: String) -> Option<Case> {
    Some(Case {
        name,
        kind: Kind::Tape,
        fingerprint: fingerprint(file),
        start: Start::Tape(Tape::from_bytes(file).ok()?),
    })
}
