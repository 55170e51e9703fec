//! The debugger's prompt, with history and completion, or else a script on standard input.

use std::io::{BufRead, IsTerminal, Read, stdin};
use std::thread;

use anyhow::{Context as _, Result, anyhow};
use ayocpc_debug::Reason;
use ayocpc_debug::symbols::Symbols;
use ayocpc_host::HostFiles;
use ayocpc_session::storage::{Place, Storage};
use ayocpc_session::text;
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{Config, Context, Editor};

use super::call::Reply;
use super::commands::{self, COMMANDS};
use super::views;
use super::workbench::Remote;
use crate::terminal::{self, print};

const PROMPT: &str = "(cpc) ";
const MAX_LINE: u64 = 64 * 1024;

pub(super) fn open(remote: Remote, symbols: &Symbols) {
    let mut names: Vec<String> = symbols
        .all()
        .iter()
        .map(|(_, name)| (*name).into())
        .collect();
    names.sort();
    terminal::remember_modes();
    thread::spawn(move || {
        let outcome = match stdin().is_terminal() {
            true => converse(&remote, Words(names)),
            false => follow_script(&remote),
        };
        if let Err(error) = outcome {
            remote.call(|bench| bench.failure = Some(error));
        }
    });
}

enum Outcome {
    Done,
    Refused(String),
    TimedOut,
    EmulatorEnded,
}

fn obey(remote: &Remote, line: &str, is_script: bool) -> Result<Outcome> {
    let line = line.to_owned();
    let pause = match remote.call(move |bench| commands::execute(bench, &line, is_script)) {
        Some(Ok(Reply::Running(pause))) => pause,
        Some(Ok(Reply::Text(text))) => return print(&text).map(|()| Outcome::Done),
        Some(Err(cause)) => return Ok(Outcome::Refused(cause)),
        Some(Ok(Reply::Quit)) | None => return Ok(Outcome::EmulatorEnded),
    };
    let Ok(reason) = pause.recv() else {
        return Ok(Outcome::EmulatorEnded);
    };
    let view = remote.call(move |bench| views::pause(bench, reason));
    print(&view.unwrap_or_default())?;
    Ok(match reason {
        Reason::Timeout => Outcome::TimedOut,
        _ => Outcome::Done,
    })
}

/// A mistake ends the run, since what follows relies on it.
fn follow_script(remote: &Remote) -> Result<()> {
    for number in 1.. {
        let mut bytes = Vec::new();
        let mut input = stdin().lock().take(MAX_LINE);
        if input.read_until(b'\n', &mut bytes)? == 0 {
            break;
        }
        let line = text::decode(&bytes);
        let line = line.trim();
        if line.is_empty() || line.starts_with([';', '#']) {
            continue;
        }
        print(&format!("{PROMPT}{line}\n"))?;
        let place = format!("standard input, line {number}");
        match obey(remote, line, true)? {
            Outcome::Done => {}
            Outcome::Refused(cause) => return Err(anyhow!("{place}: {cause}")),
            Outcome::TimedOut => {
                let timed_out = remote.call(|bench| {
                    (bench.cpc.driver).timeout("a pause".into(), bench.steps.timeout())
                });
                return timed_out.map_or(Ok(()), Err).context(place);
            }
            Outcome::EmulatorEnded => break,
        }
    }
    Ok(())
}

fn converse(remote: &Remote, words: Words) -> Result<()> {
    // This mode would outlast a run that ends while the prompt is waiting.
    let config = Config::builder().bracketed_paste(false).build();
    let mut editor = Editor::<Words, FileHistory>::with_config(config)?;
    editor.set_helper(Some(words));
    // Without its history file the prompt works all the same.
    let history = HostFiles::USUAL
        .place(Place::Data)
        .map(|folder| folder.join("monitor-history"))
        .unwrap_or_default();
    let _ = editor.load_history(&history);
    print("Type help for the commands. Ctrl-C breaks in; Return repeats a step.\n")?;
    obey(remote, "registers", false)?;
    let mut repeatable = None;
    loop {
        let line = match editor.readline(PROMPT) {
            Ok(line) if line.trim().is_empty() => repeatable.unwrap_or_default(),
            Ok(line) => {
                editor.add_history_entry(&line)?;
                let _ = history.parent().map(std::fs::create_dir_all);
                let _ = editor.append_history(&history);
                line
            }
            Err(ReadlineError::Interrupted) => String::new(),
            Err(ReadlineError::Eof) => "quit".into(),
            Err(error) => return Err(error.into()),
        };
        repeatable = Some(line.clone()).filter(|line| commands::repeats(line));
        match obey(remote, &line, false)? {
            Outcome::Refused(cause) => print(&format!("{cause}\n"))?,
            Outcome::EmulatorEnded => return Ok(()),
            Outcome::Done | Outcome::TimedOut => {}
        }
    }
}

/// Completes a command, and after it a symbol.
struct Words(Vec<String>);

impl rustyline::completion::Completer for Words {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        end: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let start = line[..end]
            .trim_end_matches(|c: char| c.is_alphanumeric() || c == '_')
            .len();
        let words: Vec<&str> = match line[..start].trim() {
            "" => COMMANDS.iter().map(|command| command.name).collect(),
            _ => self.0.iter().map(String::as_str).collect(),
        };
        let typed = line[start..end].to_lowercase();
        let matches = words
            .into_iter()
            .filter(|word| word.to_lowercase().starts_with(&typed));
        Ok((start, matches.map(str::to_owned).collect()))
    }
}

impl rustyline::hint::Hinter for Words {
    type Hint = String;
}

impl rustyline::highlight::Highlighter for Words {}
impl rustyline::validate::Validator for Words {}
impl rustyline::Helper for Words {}
