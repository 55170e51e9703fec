//! Taking the steps in turn. The runner never runs the machine until something happens: it says
//! how far to run, and looks again.

use std::collections::VecDeque;

use anyhow::Result;
use ayocpc_cpc::{Machine, Micros};
use ayocpc_debug::Location;
use ayocpc_driver::micros;

use super::actions::{self, Next, Then};
use super::awaited::Awaited;
use super::csl::Playback;
use super::script::Script;
use super::step::Step;
use crate::computer::Computer;

pub struct Runner {
    script: Script,
    /// How many of the script's steps have been begun.
    begun: usize,
    /// What the latest of them has been broken down into.
    parts: VecDeque<Step>,
    csl: Option<Playback>,
    wait: Option<Wait>,
    numbered_pictures: u32,
    /// The run is to end, in a window too.
    pub exit_requested: bool,
    /// More steps may be given when the script is done.
    pub(crate) expects_any: bool,
}

struct Wait {
    awaited: Awaited,
    /// When to give up. The time starts once nothing is being typed.
    deadline: Option<Micros>,
    then: Then,
}

impl Runner {
    pub(crate) fn new(script: Script, cpc: &mut Computer) -> Self {
        let any = |test: fn(&Step) -> bool| script.steps.iter().any(test);
        let kept_if = |test| any(test).then(Vec::new);
        cpc.driver.set_picture_wanted(any(Step::needs_picture));
        cpc.recorders.transcript.kept = kept_if(|step| matches!(step, Step::ExpectTranscript(_)));
        cpc.recorders.printer.kept = kept_if(|step| matches!(step, Step::ExpectPrinter(_)));
        Self {
            script,
            begun: 0,
            parts: VecDeque::new(),
            csl: None,
            wait: None,
            numbered_pictures: 0,
            exit_requested: false,
            expects_any: false,
        }
    }

    pub(crate) fn expect_any(&mut self, cpc: &mut Computer) {
        self.expects_any = true;
        cpc.driver.set_picture_wanted(true);
        cpc.recorders.transcript.kept = Some(Vec::new());
        cpc.recorders.printer.kept = Some(Vec::new());
    }

    pub(crate) fn go_on_with(&mut self, script: Script) {
        (self.script, self.begun) = (script, 0);
    }

    /// The place in the script of the step that is being taken, or that has failed.
    pub fn position(&self) -> usize {
        self.begun.saturating_sub(1)
    }

    pub(crate) fn script(&self) -> &Script {
        &self.script
    }

    pub fn timeout(&self) -> f64 {
        self.script.timeout
    }

    pub fn is_done(&self) -> bool {
        self.wait.is_none() && self.csl.is_none() && self.upcoming().is_none()
    }

    /// Makes a wait for a time last until `time` at least.
    pub fn postpone(&mut self, time: Micros) {
        if let Some(Awaited::Time(end)) = self.wait.as_mut().map(|wait| &mut wait.awaited) {
            *end = time.max(*end);
        }
    }

    /// Does one thing that is due, or else returns how far the machine may run before the next
    /// call. After a failure the next of the script's steps follows.
    pub fn proceed(&mut self, cpc: &mut Computer) -> Result<Option<Micros>> {
        self.try_proceed(cpc).map_err(|error| {
            self.parts.clear();
            self.wait = None;
            cpc.driver.stop_at(&[]);
            cpc.driver.machine_mut().traps_mut().markers = false;
            match self.csl.take() {
                Some(playback) => playback.blame(&error),
                None => error,
            }
        })
    }

    /// Tells it that the CPU has stopped before an instruction.
    pub(crate) fn arrive(&mut self, machine: &Machine) {
        let pc = Location::of_pc(machine);
        self.end_wait_if(|awaited| {
            matches!(awaited, Awaited::Address(at, bank) if at.address == pc.address && bank.covers(pc.bank))
        });
    }

    fn end_wait_if(&mut self, has_come: impl Fn(&Awaited) -> bool) {
        if let Some(wait) = self.wait.as_mut().filter(|wait| has_come(&wait.awaited)) {
            wait.awaited = Awaited::Time(0);
        }
    }

    fn upcoming(&self) -> Option<&Step> {
        self.parts.front().or(self.script.steps.get(self.begun))
    }

    fn try_proceed(&mut self, cpc: &mut Computer) -> Result<Option<Micros>> {
        let marker = self
            .csl
            .as_mut()
            .map(|playback| playback.answer_marker(cpc));
        match marker.transpose()?.flatten() {
            Some(Step::Await(_)) => self.end_wait_if(|awaited| matches!(awaited, Awaited::Marker)),
            Some(step) => return self.take(step, cpc).map(|()| None),
            None => {}
        }
        if let Some(wait) = self.wait.take() {
            return self.keep_waiting(wait, cpc);
        }
        let overlaps = self.csl.is_none() && self.upcoming().is_some_and(Step::overlaps_typing);
        if self.is_done() || cpc.driver.is_typing() && !overlaps {
            return Ok(Some(Micros::MAX));
        }
        if let Some(step) = self.parts.pop_front() {
            self.take(step, cpc)?;
        } else if let Some(playback) = &mut self.csl {
            match playback.next_steps(cpc)? {
                Some(steps) => self.parts.extend(steps),
                None => self.csl = None,
            }
            cpc.driver.machine_mut().traps_mut().markers = self.csl.is_some();
        } else {
            self.begun += 1;
            self.take(self.script.steps[self.begun - 1].clone(), cpc)?;
        }
        Ok(None)
    }

    fn keep_waiting(&mut self, mut wait: Wait, cpc: &mut Computer) -> Result<Option<Micros>> {
        let Some(due) = wait.awaited.look(&mut cpc.driver) else {
            cpc.driver.stop_at(&[]);
            let next = (wait.then)(cpc)?;
            self.follow(next, cpc);
            return Ok(None);
        };
        let now = cpc.driver.machine().now();
        if !cpc.driver.is_typing() && !matches!(wait.awaited, Awaited::Time(_) | Awaited::Frame(_))
        {
            wait.deadline.get_or_insert(now + micros(self.timeout()));
        }
        let deadline = wait.deadline.unwrap_or(Micros::MAX);
        if now >= deadline {
            return Err(wait.awaited.timed_out(self.timeout(), &mut cpc.driver));
        }
        self.wait = Some(wait);
        Ok(Some(due.min(deadline)))
    }

    fn take(&mut self, step: Step, cpc: &mut Computer) -> Result<()> {
        match step {
            Step::Csl(path) => {
                let folder = self.script.input("".as_ref());
                self.csl = Some(Playback::new(&self.script.input(&path), folder, cpc)?);
            }
            Step::SavePicture(None) => {
                self.numbered_pictures += 1;
                let name = format!("screenshot_{:03}.png", self.numbered_pictures);
                cpc.save_picture(&self.script.input(name.as_ref()))?;
            }
            Step::Exit => {
                self.parts.clear();
                (self.begun, self.exit_requested) = (self.script.steps.len(), true);
            }
            step => {
                let next = actions::take(step, &self.script, cpc)?;
                self.follow(next, cpc);
            }
        }
        Ok(())
    }

    fn follow(&mut self, next: Next, cpc: &mut Computer) {
        match next {
            Next::Done => {}
            Next::Parts(parts) => self.parts.extend(parts),
            Next::Wait(awaited, then) => {
                if let Awaited::Address(place, _) = &awaited {
                    cpc.driver.stop_at(&[place.address]);
                }
                let deadline = None;
                self.wait = Some(Wait {
                    awaited,
                    deadline,
                    then,
                });
            }
        }
    }
}
