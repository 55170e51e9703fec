//! What a debugger's client works on, and its way there from a thread of its own.

use std::sync::mpsc::{self, Receiver, Sender};

use ayocpc_cpc::{Machine, Micros};
use ayocpc_debug::stack::Frame;
use ayocpc_debug::{Breakpoint, Debugger, Goal, Reason, Request, Retreat, source_line};
use ayocpc_session::Computer;
use ayocpc_session::steps::Runner;
use ayocpc_session::text::has_extension;

use crate::terminal;

pub type Job = Box<dyn FnOnce(&mut Workbench) + Send>;

#[derive(Clone)]
pub struct Remote(pub Sender<Job>);

impl Remote {
    /// Has the emulator's thread do `job` between instructions. `None` once the emulator has ended.
    pub fn call<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Workbench) -> T + Send + 'static,
    ) -> Option<T> {
        let (sender, answer) = mpsc::channel();
        let job: Job = Box::new(move |bench| _ = sender.send(job(bench)));
        self.0.send(job).ok()?;
        answer.recv().ok()
    }
}

pub struct Workbench<'a> {
    pub cpc: &'a mut Computer,
    pub steps: &'a mut Runner,
    pub debugger: &'a mut Debugger,
    /// Those to be told when it next pauses.
    pub waiting: &'a mut Vec<Sender<Reason>>,
    /// Ends the run with this.
    pub failure: Option<anyhow::Error>,
}

impl Workbench<'_> {
    pub fn machine(&self) -> &Machine {
        self.cpc.driver.machine()
    }

    pub fn frames(&self) -> Vec<Frame> {
        self.debugger.frames(&self.cpc.driver, &self.cpc.symbols)
    }

    /// Changes the machine, in a way that going backwards knows about.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Machine) -> T) -> T {
        let outcome = change(self.cpc.driver.machine_mut());
        self.debugger.keep(&self.cpc.driver);
        outcome
    }

    /// A BASIC listing is read when it is first named, since it needs no symbol file.
    pub fn ask_for(&mut self, request: Request) -> Result<usize, String> {
        if let Some((path, _)) = source_line(&request.place)
            && has_extension(path, &["bas"])
            && !self.cpc.symbols.lines.has_file(path)
        {
            (self.cpc.add_symbols(path)).map_err(|error| format!("{error:#}"))?;
        }
        Ok(self.add(Breakpoint::asked(
            request,
            &self.cpc.symbols,
            self.machine(),
        )?))
    }

    pub fn add(&mut self, breakpoint: Breakpoint) -> usize {
        self.debugger.add(breakpoint, self.cpc.driver.machine_mut())
    }

    pub fn remove(&mut self, number: usize) -> bool {
        self.debugger.remove(number, self.cpc.driver.machine_mut())
    }

    pub fn remove_all(&mut self) {
        for number in Vec::from_iter(self.debugger.breakpoints().map(|(number, _)| number)) {
            self.remove(number);
        }
    }

    pub fn pause(&mut self, reason: Reason) {
        self.debugger.pause();
        // One that has stopped listening needs no telling.
        (self.waiting.drain(..)).for_each(|listener| _ = listener.send(reason));
    }

    fn next_pause(&mut self) -> Receiver<Reason> {
        let (sender, receiver) = mpsc::channel();
        self.waiting.push(sender);
        receiver
    }

    pub fn resume(&mut self, goal: Goal, time_allowed: Micros) -> Receiver<Reason> {
        (self.debugger).resume(goal, time_allowed, &self.cpc.driver, &self.cpc.symbols);
        self.next_pause()
    }

    /// A disc's file keeps what was saved to it.
    pub fn go_back(&mut self, retreat: Retreat) -> Receiver<Reason> {
        let Computer {
            driver,
            media,
            symbols,
            ..
        } = self.cpc;
        if let Err(error) = media.flush(driver.machine_mut()) {
            terminal::say(&format!("{error:#}"));
        }
        let reason = self.debugger.go_back(retreat, driver, symbols);
        media.restored(driver.machine());
        let receiver = self.next_pause();
        self.pause(reason);
        receiver
    }
}
