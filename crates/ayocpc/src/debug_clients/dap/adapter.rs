//! Answering an editor's requests once the machine is there, and telling it of each pause.

use std::sync::mpsc::Receiver;
use std::sync::{Arc, Condvar, Mutex};
use std::thread;
use std::time::Duration;

use ayocpc_cpc::{MICROS_PER_SECOND, Micros};
use ayocpc_debug::stack::Place;
use ayocpc_debug::{Goal, Reason, Retreat, Trigger};
use serde_json::{Value, json};

use super::breakpoints::Groups;
use super::frames::Paths;
use super::memory;
use super::variables::{self, Tree};
use super::wire::{self, Outcome, Request};
use crate::debug_clients::call::Reply;
use crate::debug_clients::workbench::{Remote, Workbench};
use crate::debug_clients::{commands, views};
use crate::terminal;

const THREAD: u8 = 1;
/// Enough to load any program from a disc.
const TIME_TO_START: Micros = 120 * MICROS_PER_SECOND;

static HAS_LEFT: (Mutex<bool>, Condvar) = (Mutex::new(false), Condvar::new());

pub struct Adapter {
    paths: Paths,
    groups: Groups,
    tree: Tree,
    stops_on_entry: bool,
    /// Where the pause will be told that the last request has led to, and what to call an arrival.
    pause: Option<(Receiver<Reason>, &'static str)>,
}

/// Reads requests until the editor leaves, which ends the run.
pub fn attend(adapter: &Arc<Mutex<Adapter>>, remote: &Remote) {
    let read = || wire::read().inspect_err(|error| terminal::say(&format!("{error:#}")));
    while let Ok(Some(request)) = read() {
        if request.command == "disconnect" {
            request.answer(Ok(Value::Null));
            break;
        }
        let (request, shared) = (Arc::new(request), Arc::clone(adapter));
        let asked = Arc::clone(&request);
        let pause = remote.call(move |bench| {
            let mut adapter = shared.lock().expect("a failure under it ends the run");
            asked.answer(adapter.answer(&asked, bench));
            adapter.pause.take()
        });
        match pause {
            Some(Some((pause, arrival))) => {
                let (adapter, remote) = (Arc::clone(adapter), remote.clone());
                thread::spawn(move || {
                    let reason = pause.recv().ok()?;
                    remote.call(move |bench| {
                        adapter
                            .lock()
                            .ok()
                            .map(|mut it| it.tell_of_pause(reason, arrival, bench))
                    })
                });
            }
            Some(None) => {}
            None => request.answer(Err("the emulator has ended".into())),
        }
    }
    remote.call(|bench| bench.steps.exit_requested = true);
    *HAS_LEFT.0.lock().expect("nothing fails under it") = true;
    HAS_LEFT.1.notify_all();
}

/// An editor that is told of the end still says goodbye, and expects an answer.
pub fn await_leaving() {
    let has_left = HAS_LEFT.0.lock().expect("nothing fails under it");
    drop((HAS_LEFT.1).wait_timeout_while(has_left, Duration::from_secs(2), |has_left| !*has_left));
}

impl Adapter {
    pub fn new(first_line: u32, stops_on_entry: bool) -> Self {
        Self {
            paths: Paths::new(first_line),
            groups: Groups::default(),
            tree: Tree::default(),
            stops_on_entry,
            pause: None,
        }
    }

    fn answer(&mut self, request: &Request, bench: &mut Workbench) -> Outcome {
        let arguments = &request.arguments;
        match request.command.as_str() {
            "threads" => Ok(json!({ "threads": [{ "id": THREAD, "name": "Z80" }] })),
            "setBreakpoints"
            | "setFunctionBreakpoints"
            | "setInstructionBreakpoints"
            | "setDataBreakpoints" => self.groups.set(request, &mut self.paths, bench),
            "setExceptionBreakpoints" => Ok(Value::Null),
            "dataBreakpointInfo" => self.tree.data_breakpoint_info(arguments, bench),
            "stackTrace" => Ok(self.paths.stack_trace(arguments, bench)),
            "scopes" => Ok(self.tree.scopes(arguments, bench)),
            "variables" => self.tree.variables(arguments),
            "setVariable" => self.tree.set_variable(arguments, bench),
            "evaluate" => self.evaluate(arguments, bench),
            "readMemory" => memory::read(request, bench),
            "writeMemory" => memory::write(request, bench),
            "disassemble" => memory::disassemble(request, &self.paths, bench),
            "configurationDone" => Ok(self.begin(bench)),
            "pause" => {
                bench.pause(Reason::Interrupted);
                Ok(Value::Null)
            }
            "terminate" => {
                bench.steps.exit_requested = true;
                Ok(Value::Null)
            }
            _ => self.travel(request, bench),
        }
    }

    fn begin(&mut self, bench: &mut Workbench) -> Value {
        let at_once = bench.debugger.hit_here(bench.cpc.driver.machine());
        let has_no_source = bench.cpc.symbols.lines.is_empty();
        let is_there = self.stops_on_entry && (has_no_source || bench.frames()[0].line.is_some());
        let pause = match self.stops_on_entry {
            true => bench.resume(Goal::IntoLine, TIME_TO_START),
            false => bench.resume(Goal::Breakpoint, Micros::MAX),
        };
        if let Some(reason) = at_once.or(is_there.then_some(Reason::Arrived)) {
            bench.pause(reason);
        }
        self.pause = Some((pause, "entry"));
        Value::Null
    }

    /// Where no source is known, a step is an instruction.
    fn travel(&mut self, request: &Request, bench: &mut Workbench) -> Outcome {
        let frames = bench.frames();
        let own = frames
            .iter()
            .find(|it| !matches!(it.place, Place::Firmware(_)));
        let by_line = request.arguments["granularity"] != "instruction"
            && own.is_some_and(|it| it.line.is_some() || matches!(it.place, Place::Basic(_)));
        let goal = match (request.command.as_str(), by_line) {
            ("continue", _) => Ok(Goal::Breakpoint),
            ("next", true) => Ok(Goal::OverLine),
            ("next", false) => Ok(Goal::Over),
            ("stepIn", true) => Ok(Goal::IntoLine),
            ("stepIn", false) => Ok(Goal::Steps(1)),
            ("stepOut", true) => Ok(Goal::OutOfSubroutine),
            ("stepOut", false) => Ok(Goal::Out),
            ("stepBack", true) => Err(Retreat::Line),
            ("stepBack", false) => Err(Retreat::Steps(1)),
            ("reverseContinue", _) => Err(Retreat::Breakpoint),
            (command, _) => return Err(format!("ayocpc has no request {command:?}")),
        };
        // One pause is told once, however many requests have led to it.
        bench.waiting.clear();
        let pause = match goal {
            Ok(goal) => bench.resume(goal, Micros::MAX),
            Err(retreat) => bench.go_back(retreat),
        };
        self.pause = Some((pause, "step"));
        Ok(json!({ "allThreadsContinued": true }))
    }

    /// In the editor's console, `>` goes before a command of the monitor's.
    fn evaluate(&mut self, arguments: &Value, bench: &mut Workbench) -> Outcome {
        let text = arguments["expression"].as_str().unwrap_or_default();
        let Some(command) = text
            .strip_prefix('>')
            .filter(|_| arguments["context"] == "repl")
        else {
            let shown = variables::evaluate(text, &arguments["frameId"], bench)?;
            return Ok(self.tree.result(shown));
        };
        let result = match commands::execute(bench, command, false)? {
            Reply::Text(text) => text,
            Reply::Running(pause) => {
                wire::event("continued", json!({ "threadId": THREAD }));
                self.pause = Some((pause, "step"));
                String::new()
            }
            Reply::Quit => String::new(),
        };
        Ok(json!({ "result": result.trim_end(), "variablesReference": 0 }))
    }

    fn tell_of_pause(&mut self, reason: Reason, arrival: &str, bench: &mut Workbench) {
        self.tree = Tree::default();
        let mut body = json!({ "threadId": THREAD, "allThreadsStopped": true });
        let name = match reason {
            Reason::Arrived | Reason::Timeout => arrival,
            Reason::StartOfHistory => "entry",
            Reason::Interrupted => "pause",
            Reason::Breakpoint(number, _) => {
                body["hitBreakpointIds"] = json!([number]);
                match bench.debugger.breakpoint(number).map(|it| &it.trigger) {
                    Some(Trigger::Memory { .. } | Trigger::Port { .. }) => "data breakpoint",
                    _ => self.groups.reason_for(number),
                }
            }
        };
        body["reason"] = name.into();
        if let Some(why) = views::why(bench, reason) {
            if matches!(name, "data breakpoint" | "entry") {
                wire::output(&format!("{why}\n"));
            }
            body["text"] = why.into();
        }
        wire::event("stopped", body);
    }
}
