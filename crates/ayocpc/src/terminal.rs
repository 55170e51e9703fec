//! Standard output and standard error.

use std::io::{self, IsTerminal, Write};

use anyhow::Result;
use ayocpc_session::News;
use ayocpc_session::text::{plain, printable, readable};

#[cfg(unix)]
static MODES: std::sync::OnceLock<Option<rustix::termios::Termios>> = std::sync::OnceLock::new();

/// Takes all text for the user, where standard output carries a protocol.
static DIVERSION: std::sync::OnceLock<fn(&str)> = std::sync::OnceLock::new();

pub fn divert(to: fn(&str)) {
    DIVERSION.get_or_init(|| to);
}

/// Call before another thread makes the terminal raw, since a run can end at any time.
pub fn remember_modes() {
    #[cfg(unix)]
    MODES.get_or_init(|| rustix::termios::tcgetattr(io::stdin()).ok());
}

pub fn restore_modes() {
    #[cfg(unix)]
    if let Some(Some(modes)) = MODES.get() {
        // This fails only if the terminal has gone.
        let _ =
            rustix::termios::tcsetattr(io::stdin(), rustix::termios::OptionalActions::Now, modes);
    }
}

/// A reader that has left, as `head` does, is no error: the run goes on to its verdict.
pub fn write(bytes: &[u8]) -> Result<()> {
    let mut out = io::stdout().lock();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(plain(error).context("standard output"))
        }
        _ => Ok(()),
    }
}

/// Prints text that may hold names from outside.
pub fn print(text: &str) -> Result<()> {
    match DIVERSION.get() {
        Some(diversion) => diversion(&printable(text)),
        None => write(printable(text).as_bytes())?,
    }
    Ok(())
}

/// Tells the user something, apart from the output that a script reads.
pub fn say(message: &str) {
    match DIVERSION.get() {
        Some(diversion) => diversion(&(printable(message) + "\n")),
        // With standard error closed there is nobody to tell.
        None => _ = writeln!(io::stderr(), "ayocpc: {}", printable(message)),
    }
}

pub fn pass_on(news: News) -> Result<()> {
    match news {
        News::LooksForPlus => {}
        News::Notice(notice) | News::NeedsAmstradRoms { notice, .. } => say(&notice),
        News::Reading(reading) => print(&reading.to_string())?,
        // A file or a pipe gets the bytes as they are; a terminal must not get escapes.
        News::Characters(codes) if io::stdout().is_terminal() || DIVERSION.get().is_some() => {
            print(&readable(&codes))?
        }
        News::Characters(codes) => write(&codes)?,
    }
    Ok(())
}

/// Only one error decides the exit status, so a second is told now.
pub fn first_failure(first: Result<()>, second: Result<()>) -> Result<()> {
    if let (Err(_), Err(error)) = (&first, &second) {
        say(&format!("{error:#}"));
    }
    first.and(second)
}
