//! The host's files and terminal.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, ensure};

/// Where ROMs, states and copies of discs are kept.
pub fn data_folder() -> Result<PathBuf> {
    let base = dirs::data_dir().context("there is no home folder to keep data in")?;
    Ok(base.join("ayocpc"))
}

/// Reads a whole file, unless it has more than `limit` bytes.
pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let read = || {
        let file = File::open(path)?;
        let mut bytes = Vec::new();
        let fits = file.metadata()?.len() <= limit as u64
            && file.take(limit as u64 + 1).read_to_end(&mut bytes)? <= limit;
        ensure!(fits, "larger than the limit of {} KB", limit / 1024);
        Ok(bytes)
    };
    read().with_context(|| path.display().to_string())
}

/// Reads text as editors and shells save it: UTF-8 or UTF-16, with or without a byte-order mark.
/// Anything else is taken as Latin-1.
pub fn read_text(path: &Path, limit: usize) -> Result<String> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units)
    };
    Ok(match &read(path, limit)?[..] {
        [0xFF, 0xFE, bytes @ ..] => utf16(bytes, u16::from_le_bytes),
        [0xFE, 0xFF, bytes @ ..] => utf16(bytes, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, bytes @ ..] | bytes => match str::from_utf8(bytes) {
            Ok(text) => text.to_owned(),
            Err(_) => bytes.iter().copied().map(char::from).collect(),
        },
    })
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    fs::write(path, bytes).with_context(|| cannot_write(path))
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Text in which no control code but a line feed is left.
pub fn printable(text: &str) -> String {
    let visible = |c: char| match c {
        '\n' => c,
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(visible).collect()
}

/// Standard output, for runs whose exit status is a verdict: they carry on if their reader leaves.
pub struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut out = io::stdout();
        match out.write_all(bytes).and_then(|()| out.flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error),
            _ => Ok(bytes.len()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Prints text that may hold names from outside.
pub fn print(text: &str) -> Result<()> {
    Ok(Stdout.write_all(printable(text).as_bytes())?)
}

/// Tells the user something, apart from the output that a script reads.
pub fn say(message: &str) {
    // With standard error closed there is nobody to tell.
    let _ = writeln!(io::stderr(), "ayocpc: {}", printable(message));
}

static TERMINATION: AtomicBool = AtomicBool::new(false);
static KEPT_FOR_DEBUGGER: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl-C and its like only ask the program to stop, so that it can save first. Asking
/// again before it has noticed ends it at once.
pub fn catch_termination() {
    // This fails only if the handler is already in place.
    let _ = ctrlc::set_handler(|| {
        if TERMINATION.swap(true, Ordering::Relaxed) {
            std::process::exit(130);
        }
    });
}

pub fn take_termination() -> bool {
    !KEPT_FOR_DEBUGGER.load(Ordering::Relaxed) && take_debugger_termination()
}

/// While a monitor is open, Ctrl-C breaks into it.
pub fn keep_termination_for_debugger(keep: bool) {
    KEPT_FOR_DEBUGGER.store(keep, Ordering::Relaxed);
}

pub fn take_debugger_termination() -> bool {
    TERMINATION.swap(false, Ordering::Relaxed)
}
