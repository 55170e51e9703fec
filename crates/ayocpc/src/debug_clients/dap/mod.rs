//! `ayocpc dap`: the Debug Adapter Protocol, which editors speak.
//!
//! Until `launch` there is no machine, and requests are answered here. From then on a thread reads
//! them, and has the emulator's thread answer each.

mod adapter;
mod breakpoints;
mod frames;
mod memory;
mod reference;
mod variables;
mod wire;

use std::sync::{Arc, Mutex};
use std::thread;

use anyhow::{Context, Result, ensure};
use clap::{Args, FromArgMatches};
use serde::Deserialize;
use serde_json::{Value, json};

use self::adapter::Adapter;
use self::wire::Request;
use super::workbench::Remote;
use crate::flags::Launch;
use crate::terminal;

/// A client that has asked for a program to be launched.
pub struct Editor {
    /// Until it has been answered.
    launch: Mutex<Option<Request>>,
    first_line: u32,
    stops_on_entry: bool,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected text, or a list of texts")]
enum Texts {
    One(String),
    Many(Vec<String>),
}

/// Editors add keys of their own, so others are let pass.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Configuration {
    #[serde(alias = "program")]
    media: Option<Texts>,
    symbols: Option<Texts>,
    model: Option<Value>,
    #[serde(default)]
    headless: bool,
    #[serde(default)]
    stop_on_entry: bool,
    /// Any other flags.
    #[serde(default)]
    args: Vec<String>,
    cwd: Option<String>,
}

impl Configuration {
    fn flags(self) -> Result<Launch> {
        let list = |texts| match texts {
            Some(Texts::One(text)) => vec![text],
            Some(Texts::Many(texts)) => texts,
            None => Vec::new(),
        };
        if let Some(folder) = &self.cwd {
            std::env::set_current_dir(folder).with_context(|| folder.clone())?;
        }
        let mut flags = self.args;
        flags.extend(
            list(self.symbols)
                .iter()
                .map(|path| format!("--symbols={path}")),
        );
        flags.extend(
            self.model
                .map(|it| format!("--model={}", it.to_string().trim_matches('"'))),
        );
        flags.extend(self.headless.then(|| "--headless".into()));
        flags.extend(["--".into()].into_iter().chain(list(self.media)));
        let command = Launch::augment_args(clap::Command::new("args").no_binary_name(true));
        let launch = Launch::from_arg_matches(&command.try_get_matches_from(flags)?)?;
        ensure!(
            !launch.debug && !launch.control,
            "the editor has standard input, so --debug and --control cannot"
        );
        Ok(launch)
    }
}

fn capabilities() -> Value {
    let supported = [
        "ConfigurationDoneRequest",
        "ConditionalBreakpoints",
        "HitConditionalBreakpoints",
        "FunctionBreakpoints",
        "InstructionBreakpoints",
        "DataBreakpoints",
        "DataBreakpointBytes",
        "StepBack",
        "SteppingGranularity",
        "EvaluateForHovers",
        "SetVariable",
        "ReadMemoryRequest",
        "WriteMemoryRequest",
        "DisassembleRequest",
        "TerminateRequest",
    ];
    Value::from_iter(supported.map(|name| (format!("supports{name}"), true)))
}

/// `start` runs the emulator to its end.
pub fn run(start: fn(&Launch, Option<&Editor>) -> Result<()>) -> Result<()> {
    terminal::divert(wire::output);
    let mut first_line = 1;
    while let Some(request) = wire::read()? {
        match request.command.as_str() {
            "initialize" => {
                first_line = u32::from(request.arguments["linesStartAt1"] != false);
                request.answer(Ok(capabilities()));
            }
            "launch" => {
                let configuration = request.arguments::<Configuration>();
                let editor = Editor {
                    launch: Mutex::new(Some(request)),
                    first_line,
                    stops_on_entry: configuration.as_ref().is_ok_and(|it| it.stop_on_entry),
                };
                let launch = configuration
                    .map_err(anyhow::Error::msg)
                    .and_then(Configuration::flags);
                let outcome = launch.and_then(|launch| start(&launch, Some(&editor)));
                let failure = outcome.as_ref().err().map(|error| format!("{error:#}"));
                match editor.take_launch() {
                    Some(request) => request.answer(Err(failure.unwrap_or_default())),
                    None => {
                        failure.inspect(|cause| terminal::say(cause));
                        wire::event("exited", json!({ "exitCode": u8::from(outcome.is_err()) }));
                        wire::event("terminated", json!({}));
                        adapter::await_leaving();
                        return Ok(());
                    }
                }
            }
            "disconnect" | "terminate" => {
                request.answer(Ok(Value::Null));
                break;
            }
            _ => request.answer(Err("no program has been launched".into())),
        }
    }
    Ok(())
}

impl Editor {
    fn take_launch(&self) -> Option<Request> {
        self.launch.lock().expect("nothing fails under it").take()
    }

    /// The machine is ready, and paused.
    pub(super) fn serve(&self, remote: Remote) {
        let adapter = Arc::new(Mutex::new(Adapter::new(
            self.first_line,
            self.stops_on_entry,
        )));
        (self.take_launch().into_iter()).for_each(|request| request.answer(Ok(Value::Null)));
        wire::event("initialized", json!({}));
        thread::spawn(move || adapter::attend(&adapter, &remote));
    }
}
