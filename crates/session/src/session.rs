//! One run of the emulator: a computer, the steps still to take, and perhaps a debugger.

use std::rc::Rc;

use anyhow::Result;
use ayocpc_cpc::{Machine, Micros, Stop};
use ayocpc_debug::{Debugger, Reason};

use crate::computer::{Computer, HAS_DEVELOPER_TOOLS, News};
use crate::open_media::Writes;
use crate::outputs;
use crate::setup::Setup;
use crate::steps::{Runner, Script, Step};
use crate::storage::Storage;

pub struct Session {
    pub cpc: Computer,
    pub steps: Runner,
    pub debugger: Option<Debugger>,
    /// Why the debugger has paused, until its front end takes note.
    pub pause: Option<Reason>,
    /// No machine has been switched on yet.
    is_new: bool,
    /// A frame has ended since the debugger last kept a moment.
    is_frame_new: bool,
}

impl Session {
    /// Call [`Session::power_on`] next. The picture is drawn only if a step will look at it, so a
    /// front end that shows it must ask the driver for it.
    pub fn new(storage: Rc<dyn Storage>, writes: Writes, script: Script) -> Self {
        let mut cpc = Computer::new(storage, writes);
        Self {
            steps: Runner::new(script, &mut cpc),
            cpc,
            debugger: None,
            pause: None,
            is_new: true,
            is_frame_new: false,
        }
    }

    /// Switches a machine on, in place of any that was running, and starts what `setup` says.
    pub fn power_on(&mut self, setup: &Setup) -> Result<()> {
        self.cpc.media.has_steps = !self.steps.is_done() || self.steps.expects_any;
        let started = match std::mem::take(&mut self.is_new) {
            true => self.first_power_on(setup),
            false => self.cpc.power_on(setup),
        };
        if HAS_DEVELOPER_TOOLS && let Some(debugger) = &mut self.debugger {
            let complaints = debugger.attach(&mut self.cpc.driver, &self.cpc.symbols);
            (complaints.into_iter()).for_each(|it| self.cpc.tell(News::Notice(it)));
        }
        started
    }

    /// Call before `power_on` if steps will be given one by one, since any of them may come.
    pub fn expect_any_steps(&mut self) {
        self.steps.expect_any(&mut self.cpc);
    }

    /// Makes this the next step, once the others are done. `setup` is the run's.
    pub fn give_step(&mut self, step: Step, setup: &Setup) -> Result<()> {
        let script = Script {
            steps: vec![step],
            ..self.steps.script().clone()
        };
        if script.steps[0].output().is_some() {
            outputs::check(&*self.cpc.storage, setup, &script, self.machine().config())?;
        }
        self.steps.go_on_with(script);
        Ok(())
    }

    /// A case's paths can depend on its machine, so they are checked once that is built. It has
    /// no recordings, which would have begun by then.
    fn first_power_on(&mut self, setup: &Setup) -> Result<()> {
        let script = self.steps.script();
        let check = |cpc: &Computer| {
            outputs::check(&*cpc.storage, setup, script, cpc.driver.machine().config())
        };
        match script.case_folder {
            Some(_) => self.cpc.power_on(setup).and_then(|()| check(&self.cpc)),
            None => check(&self.cpc).and_then(|()| self.cpc.power_on(setup)),
        }
    }

    pub fn machine(&self) -> &Machine {
        self.cpc.driver.machine()
    }

    pub fn machine_mut(&mut self) -> &mut Machine {
        self.cpc.driver.machine_mut()
    }

    /// Whether a run that nobody is watching has more to do.
    pub fn is_busy(&self) -> bool {
        !self.steps.exit_requested && (self.has_steps() || self.debugger.is_some())
    }

    /// Whether a step or an autorun command is unfinished.
    fn has_steps(&self) -> bool {
        !self.steps.is_done() || self.cpc.driver.is_typing()
    }

    /// Runs to the end of a frame, taking the steps that fall due, or stops sooner (with
    /// `Stop::Time`) when the last step is done. A debugger can cut the frame short.
    pub fn advance(&mut self) -> Result<Stop> {
        let Some(mut debugger) = self.debugger.take() else {
            return self.advance_to(Micros::MAX);
        };
        let outcome = self.advance_under(&mut debugger);
        self.debugger = Some(debugger);
        outcome.map(|()| Stop::Frame)
    }

    fn advance_under(&mut self, debugger: &mut Debugger) -> Result<()> {
        // By now the front end has pressed this frame's keys.
        if debugger.is_running() && std::mem::take(&mut self.is_frame_new) {
            debugger.keep(&self.cpc.driver);
        }
        while debugger.is_running() && !self.is_frame_new {
            let stop = self.advance_to(debugger.before_run(self.machine()))?;
            self.is_frame_new = stop == Stop::Frame;
            self.pause = debugger.after_run(stop, &self.cpc.driver, &self.cpc.symbols);
        }
        if !debugger.is_running() {
            self.cpc.media.rest(self.cpc.driver.machine_mut());
        }
        Ok(())
    }

    /// Like `advance` with no debugger, and no further than `limit`.
    pub fn advance_to(&mut self, limit: Micros) -> Result<Stop> {
        let had_steps = !self.steps.is_done();
        loop {
            let Some(due) = self.steps.proceed(&mut self.cpc)? else {
                continue;
            };
            let is_over = had_steps && !self.has_steps() || self.machine().now() >= limit;
            let stop = (self.cpc.driver).run(if is_over { 0 } else { due.min(limit) });
            let pc = self.machine().registers().pc;
            match stop {
                Stop::Time if !is_over => continue,
                Stop::Frame => self.cpc.end_frame()?,
                Stop::Breakpoint => {
                    self.steps.arrive(self.cpc.driver.machine());
                    // Otherwise it stopped only for a step's sake.
                    if !self.machine().traps().has_breakpoint(pc) {
                        continue;
                    }
                }
                _ => {}
            }
            return Ok(stop);
        }
    }

    /// It starts paused, with the breakpoints that the symbols ask for.
    pub fn attach_debugger(&mut self) {
        let (debugger, cpc) = (self.debugger.insert(Debugger::default()), &mut self.cpc);
        debugger.attach(&mut cpc.driver, &cpc.symbols);
        cpc.driver.set_picture_wanted(true);
    }
}
