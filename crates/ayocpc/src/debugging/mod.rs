//! The debugger's flags, and how its front ends share the machine.
//!
//! The terminal monitor and the GDB server each wait for input on a thread of their own. They hand
//! closures to the emulator's thread, which runs them between instructions.

mod commands;
mod gdb;
mod logs;
mod monitor;
mod views;

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use anyhow::Result;
use ayocpc_cpc::{Machine, Micros, Stop};
use ayocpc_driver::debug::{Breakpoint, Debugger, Goal, Reason, Trigger};
use ayocpc_driver::symbols::Symbols;

pub use self::logs::Logs;
use crate::host;
use crate::session::Session;

/// While paused, how long to wait for a command before letting the window draw itself.
const IDLE: Duration = Duration::from_millis(20);

#[derive(clap::Args, Clone, Default)]
#[group(id = "debugging")]
pub struct Options {
    /// Pause after booting, and take debugger commands from standard input
    #[arg(long)]
    debug: bool,
    /// Serve the GDB remote protocol on 127.0.0.1, paused until a client attaches (0: any port)
    #[arg(long, value_name = "PORT")]
    gdb: Option<u16>,
    /// Symbols from rasm, sjasmplus, pasmo or SDCC; may be repeated
    #[arg(
        short = 's',
        long = "symbols",
        visible_alias = "sym_file",
        value_name = "F"
    )]
    pub symbol_files: Vec<PathBuf>,
    /// Log each instruction with the registers
    #[arg(long, value_name = "F")]
    trace: Option<PathBuf>,
    /// Log only the instructions at these addresses, such as 0x4000..0x40FF or draw..draw_end
    #[arg(long, value_name = "FROM..TO", requires = "trace")]
    trace_range: Option<String>,
    /// Write the microseconds per symbol or BASIC line to F, and folded stacks to F.folded
    #[arg(long, value_name = "F")]
    profile: Option<PathBuf>,
}

/// `FROM..TO`, both included, or a single address.
fn range(
    text: &str,
    address: impl Fn(&str) -> Result<u16, String>,
) -> Result<RangeInclusive<u16>, String> {
    let (from, to) = text.split_once("..").unwrap_or((text, text));
    let range = address(from)?..=address(to)?;
    if range.is_empty() {
        Err(format!("{text} ends before it starts"))
    } else {
        Ok(range)
    }
}

/// What a front end works on.
struct Workbench<'a> {
    session: &'a mut Session,
    control: &'a mut Control,
}

type Job = Box<dyn FnOnce(&mut Workbench) + Send>;

/// A front end's way to the emulator's thread.
#[derive(Clone)]
struct Remote(Sender<Job>);

impl Remote {
    /// `None` once the emulator has ended.
    fn call<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Workbench) -> T + Send + 'static,
    ) -> Option<T> {
        let (sender, answer) = mpsc::channel();
        self.0
            .send(Box::new(move |bench| _ = sender.send(job(bench))))
            .ok()?;
        answer.recv().ok()
    }
}

struct Control {
    debugger: Debugger,
    symbols: Symbols,
    /// Those to be told when it next pauses.
    waiting: Vec<Sender<Reason>>,
    /// What a script's run is allowed, so that it cannot hang.
    timeout: f64,
    /// Ends the run with this.
    failure: Option<anyhow::Error>,
}

impl Control {
    fn report(&mut self, reason: Reason) {
        self.debugger.pause();
        // One that has stopped listening needs no telling.
        self.waiting
            .drain(..)
            .for_each(|listener| _ = listener.send(reason));
    }
}

impl Workbench<'_> {
    fn machine(&self) -> &Machine {
        self.session.driver.machine()
    }

    /// Changes the machine, in a way that going backwards knows about.
    fn change(&mut self, change: impl FnOnce(&mut Machine)) {
        change(self.session.driver.machine_mut());
        self.control.debugger.keep(self.session.driver.machine());
    }

    fn add(&mut self, breakpoint: Breakpoint) -> usize {
        self.control
            .debugger
            .add(breakpoint, self.session.driver.machine_mut())
    }

    fn remove(&mut self, number: usize) -> bool {
        self.control
            .debugger
            .remove(number, self.session.driver.machine_mut())
    }

    fn next_pause(&mut self) -> Receiver<Reason> {
        let (sender, receiver) = mpsc::channel();
        self.control.waiting.push(sender);
        receiver
    }

    fn resume(&mut self, goal: Goal, time_allowed: Micros) -> Receiver<Reason> {
        (self.control.debugger).resume(goal, time_allowed, self.session.driver.machine());
        self.next_pause()
    }

    /// So many steps, or else to a breakpoint. A disc's file keeps what was saved to it.
    fn go_back(&mut self, steps: Option<usize>) -> Receiver<Reason> {
        let Session { driver, shelf, .. } = self.session;
        if let Err(error) = shelf.flush(driver.machine_mut()) {
            host::say(&format!("{error:#}"));
        }
        let reason = match steps {
            Some(steps) => self.control.debugger.step_back(steps, driver),
            None => self.control.debugger.continue_backwards(driver),
        };
        shelf.restored(driver.machine());
        let receiver = self.next_pause();
        self.control.report(reason);
        receiver
    }
}

/// A debugger that is attached to a session.
pub struct Debugging {
    control: Control,
    jobs: Receiver<Job>,
    has_monitor: bool,
    /// A frame has ended since the last moment was kept.
    is_frame_new: bool,
}

impl Debugging {
    pub fn start(
        options: &Options,
        symbols: &Symbols,
        timeout: f64,
        machine: &mut Machine,
    ) -> Result<Option<Self>> {
        if !options.debug && options.gdb.is_none() {
            return Ok(None);
        }
        let mut debugger = Debugger::default();
        for &address in &symbols.breakpoints {
            let (trigger, text) = (Trigger::Execute(address), symbols.describe(address));
            debugger.add(
                Breakpoint {
                    trigger,
                    condition: None,
                    text,
                },
                machine,
            );
        }
        debugger.attach(machine);
        let (sender, jobs) = mpsc::channel();
        if let Some(port) = options.gdb {
            gdb::serve(port, Remote(sender.clone()))?;
        }
        if options.debug {
            host::keep_termination_for_debugger(true);
            monitor::open(Remote(sender), symbols);
        }
        let control = Control {
            debugger,
            symbols: symbols.clone(),
            waiting: Vec::new(),
            timeout,
            failure: None,
        };
        Ok(Some(Self {
            control,
            jobs,
            has_monitor: options.debug,
            is_frame_new: false,
        }))
    }

    pub fn attach(&mut self, machine: &mut Machine) {
        self.control.debugger.attach(machine);
    }

    /// Runs to the end of a frame, or waits for a while if paused. `None` means that no front end
    /// is left.
    pub fn advance(&mut self, session: &mut Session) -> Result<Option<Stop>> {
        if self.has_monitor && host::take_debugger_termination() {
            session.exit_requested |= !self.control.debugger.is_running();
            self.control.report(Reason::Interrupted);
        }
        if !self.do_jobs(session)? {
            self.detach(session.driver.machine_mut());
            return Ok(None);
        }
        let control = &mut self.control;
        // By now the window has pressed this frame's keys.
        if control.debugger.is_running() && std::mem::take(&mut self.is_frame_new) {
            control.debugger.keep(session.driver.machine());
        }
        while control.debugger.is_running() && !self.is_frame_new {
            let stop = session.advance_to(control.debugger.before_run(session.driver.machine()))?;
            self.is_frame_new = stop == Stop::Frame;
            if let Some(reason) = control.debugger.after_run(stop, session.driver.machine()) {
                control.report(reason);
            }
        }
        Ok(Some(Stop::Frame))
    }

    /// Returns whether any front end is left.
    fn do_jobs(&mut self, session: &mut Session) -> Result<bool> {
        loop {
            let patience = if self.control.debugger.is_running() {
                Duration::ZERO
            } else {
                IDLE
            };
            let control = &mut self.control;
            match self.jobs.recv_timeout(patience) {
                Ok(job) => job(&mut Workbench { session, control }),
                Err(cause) => return Ok(cause == RecvTimeoutError::Timeout),
            }
            if let Some(failure) = self.control.failure.take() {
                return Err(failure);
            }
            if session.exit_requested {
                return Ok(true);
            }
        }
    }

    fn detach(&mut self, machine: &mut Machine) {
        host::keep_termination_for_debugger(false);
        let debugger = &mut self.control.debugger;
        let numbers: Vec<usize> = debugger.breakpoints().map(|(number, _)| number).collect();
        numbers
            .into_iter()
            .for_each(|number| _ = debugger.remove(number, machine));
    }
}
