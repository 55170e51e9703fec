//! Starting a program as a person would.

mod choose;
mod program;

use ayocpc_cpc::Machine;
use ayocpc_media::Disc;
use ayocpc_media::amsdos;

use crate::Driver;

pub use choose::{Choice, choose};
pub use program::{LoadError, Program, dialect};

impl Choice {
    /// What to type. When unsure, that is `CAT`.
    pub fn command(self) -> String {
        match self {
            Self::Run(name) => format!("RUN\"{name}\"\n"),
            Self::Boot => "|CPM\n".into(),
            Self::Unsure => "CAT\n".into(),
        }
    }
}

/// What to type to start the file `name`, if it is on the disc. The extension can be left out, and
/// `3:NAME` belongs to user 3. A name that starts with `|` is a command itself.
pub fn named_command(disc: &Disc, name: &str) -> Option<String> {
    if name.starts_with('|') {
        return Some(format!("{name}\n"));
    }
    let wanted = name.to_ascii_uppercase();
    let files = amsdos::catalogue(disc).ok()?.files;
    let spellings = ["", ".BAS", ".BIN"]
        .map(|extension| format!("{}{extension}", wanted.trim_end_matches('.')));
    let spelt = |spelling: &String| files.iter().find(|file| file.name.to_string() == *spelling);
    let file = spellings
        .iter()
        .find_map(spelt)
        .or_else(|| files.iter().find(|file| file.name.stem() == wanted))?;
    let name = file.name.to_string();
    Some(match name.split_once(':') {
        Some((user, name)) => format!("|USER,{user}\nRUN\"{name}\"\n"),
        None => format!("RUN\"{name}\"\n"),
    })
}

/// What to type to start the file `name` from tape, or the first file if that is empty.
/// The space at the end answers "Press PLAY then any key".
pub fn tape_command(machine: &Machine, name: &str) -> String {
    let has_discs = machine.config().has_disc_interface();
    let select_tape = if has_discs { "|TAPE\n" } else { "" };
    let closing_quote = if name.is_empty() { "" } else { "\"" };
    format!("{select_tape}RUN\"{name}{closing_quote}\n ")
}

/// Call with `|CPM` queued. If the disc has one CP/M program and does not start it by itself, this
/// runs on to the prompt, queues the program's name and returns it.
pub fn continue_in_cpm(driver: &mut Driver, disc: &Disc) -> Option<String> {
    const SECONDS_TO_BOOT: f64 = 15.0;
    let name = choose::only_cpm_program(disc)?.stem();
    driver.until("A>", SECONDS_TO_BOOT).ok()?;
    driver.wait(1.0);
    let screen = driver.screen_text();
    let after_prompt = screen.rsplit_once("A>")?.1;
    if after_prompt.chars().any(char::is_alphanumeric) {
        return None;
    }
    driver.queue_text(&format!("{name}\n")).ok()?;
    Some(name)
}
