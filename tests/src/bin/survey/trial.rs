//! Trying one file with the real program, so that a crash or a hang ends only that trial.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::Result;
use ayocpc_media::{Disc, Snapshot, Tape};
use serde_json::Value;

use crate::options::Options;

const PATIENCE: Duration = Duration::from_secs(600);
/// After the end of a tape, for the program to unpack itself.
const SECONDS_AFTER_TAPE: f64 = 12.0;
/// Parts of what BASIC, AMSDOS, CP/M and the cassette manager say when a load goes wrong.
const COMPLAINTS: [&str; 14] = [
    "not found",
    "Bad command",
    "Retry, Ignore",
    "Failed to load",
    "Read error",
    "Rewind tape",
    "Memory full",
    "File type error",
    "Direct command found",
    "Unknown command",
    "Syntax error",
    "Improper argument",
    "Line does not exist",
    "LOAD FAILED",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Started,
    /// It ran and came back to BASIC with no complaint.
    Ended,
    /// An error is on the screen, or the machine has reset, or it is still waiting for the tape.
    Failed,
    NoEvidentProgram,
    Refused,
    /// Reading and writing it again changed it.
    Lossy,
    Hung,
    Crashed,
}

pub struct Trial {
    pub kind: String,
    pub verdict: Verdict,
    pub detail: String,
    /// A PNG file.
    pub picture: Option<Vec<u8>>,
}

struct Output {
    /// Set if the program did not end well.
    fault: Option<Verdict>,
    stdout: String,
    stderr: String,
}

fn execute(command: &mut Command, scratch: &Path) -> Result<Output> {
    let [stdout, stderr] = ["stdout", "stderr"].map(|name| scratch.join(name));
    let mut child = command
        .stdout(File::create(&stdout)?)
        .stderr(File::create(&stderr)?)
        .spawn()?;
    let began = Instant::now();
    let fault = loop {
        match child.try_wait()?.map(|status| status.code()) {
            Some(Some(0)) => break None,
            Some(Some(2)) => break Some(Verdict::Refused),
            Some(_) => break Some(Verdict::Crashed),
            None if began.elapsed() > PATIENCE => {
                child.kill()?;
                child.wait()?;
                break Some(Verdict::Hung);
            }
            None => std::thread::sleep(Duration::from_millis(20)),
        }
    };
    Ok(Output {
        fault,
        stdout: fs::read_to_string(stdout)?,
        stderr: fs::read_to_string(stderr)?,
    })
}

fn survives_writing(file: &[u8]) -> bool {
    if let Ok(disc) = Disc::from_dsk(file) {
        disc.to_dsk() == file
    } else if let Ok(mut snapshot) = Snapshot::from_sna(file) {
        let written = snapshot.to_sna();
        snapshot.version = 3;
        Snapshot::from_sna(&written) == Ok(snapshot)
    } else {
        !file.starts_with(b"ZXTape!")
            || Tape::from_bytes(file).is_ok_and(|tape| tape.to_cdt() == file)
    }
}

pub fn run(path: &Path, bytes: &[u8], options: &Options) -> Result<Trial> {
    let scratch = tempfile::tempdir()?;
    let program = || Command::new(ayocpc_tests::program_path());
    let one_line = |text: &str| {
        text.replace("ayocpc: ", "")
            .replace(&format!("{}: ", path.display()), "")
            .trim()
            .replace('\n', "; ")
    };

    let info = execute(program().args(["info", "--json"]).arg(path), scratch.path())?;
    if let Some(verdict) = info.fault {
        let kind = path
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        return Ok(Trial {
            kind: format!(".{kind}"),
            verdict,
            detail: one_line(&info.stderr),
            picture: None,
        });
    }
    let info: Value = serde_json::from_str(&info.stdout)?;
    let facts = info["members"].get(0).unwrap_or(&info);
    let kind = facts["kind"].as_str().unwrap_or_default().to_owned();
    let unsure = kind == "disc" && facts["autorun"].is_null();
    let seconds = match (&*kind, facts["seconds"].as_f64()) {
        _ if unsure => 0.0,
        (_, Some(length)) => length.min(options.tape_seconds) + SECONDS_AFTER_TAPE,
        ("disc", _) => options.seconds,
        _ => options.seconds / 10.0,
    };

    let picture = scratch.path().join("picture.png");
    let mut command = program();
    command
        .args(["--headless", "--discard-writes"])
        .arg(path)
        .args(&options.extra);
    command
        .args([
            "--wait",
            &seconds.to_string(),
            "--screen-text",
            "--screenshot",
        ])
        .arg(&picture);
    let output = execute(&mut command, scratch.path())?;
    let (verdict, evidence) = match output.fault {
        Some(fault) => (fault, ""),
        None if !survives_writing(bytes) => (Verdict::Lossy, ""),
        None if unsure => (Verdict::NoEvidentProgram, ""),
        None => judge(&output.stdout, &kind),
    };
    let detail = format!("{} {evidence}", one_line(&output.stderr))
        .trim()
        .to_owned();
    Ok(Trial {
        kind,
        verdict,
        detail,
        picture: fs::read(picture).ok(),
    })
}

/// The verdict that the screen's text supports, and the line that shows it.
fn judge<'a>(screen: &'a str, kind: &str) -> (Verdict, &'a str) {
    let mut lines = screen
        .lines()
        .map(|line| line.trim_matches([' ', '█', '░']))
        .filter(|line| !line.is_empty());
    if let Some(line) = lines
        .clone()
        .find(|line| COMPLAINTS.iter().any(|complaint| line.contains(complaint)))
    {
        return (Verdict::Failed, line);
    }
    match (lines.next_back(), lines.next_back()) {
        (Some("Ready"), Some(banner)) if banner.starts_with("BASIC 1.") && kind != "snapshot" => {
            (Verdict::Failed, "reset")
        }
        (Some("Ready"), before) => (Verdict::Ended, before.unwrap_or_default()),
        (Some(line), _) if line.starts_with("Press PLAY") => (Verdict::Failed, line),
        _ => (Verdict::Started, ""),
    }
}
