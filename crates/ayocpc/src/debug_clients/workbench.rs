//! What a debugger's client works on, and its way there from a thread of its own.

use std::sync::mpsc::{self, Receiver, Sender};

use ayocpc_cpc::{Machine, Micros};
use ayocpc_debug::{Breakpoint, Debugger, Goal, Reason};
use ayocpc_session::Computer;
use ayocpc_session::steps::Runner;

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

    /// Changes the machine, in a way that going backwards knows about.
    pub fn change(&mut self, change: impl FnOnce(&mut Machine)) {
        change(self.cpc.driver.machine_mut());
        self.debugger.keep(self.cpc.driver.machine());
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
        (self.debugger).resume(goal, time_allowed, self.cpc.driver.machine());
        self.next_pause()
    }

    /// So many steps, or else to a breakpoint. A disc's file keeps what was saved to it.
    pub fn go_back(&mut self, steps: Option<usize>) -> Receiver<Reason> {
        let Computer { driver, media, .. } = self.cpc;
        if let Err(error) = media.flush(driver.machine_mut()) {
            terminal::say(&format!("{error:#}"));
        }
        let reason = match steps {
            Some(steps) => self.debugger.step_back(steps, driver),
            None => self.debugger.continue_backwards(driver),
        };
        media.restored(driver.machine());
        let receiver = self.next_pause();
        self.pause(reason);
        receiver
    }
}
