//! One run of the emulator: the machine, its files, and the steps still to take.

use std::collections::VecDeque;

use anyhow::Result;
use ayocpc_cpc::{Micros, Stop};
use ayocpc_driver::{Chord, Driver, micros, screenshot};

use crate::debugging::{Debugging, Logs};
use crate::extras::{self, Extras};
use crate::launch::Launch;
use crate::recorders::Recorders;
use crate::shelf::Shelf;
use crate::steps::Step;
use crate::{csl, host, roms, symbol_files};

pub struct Session {
    pub driver: Driver,
    pub shelf: Shelf,
    pub extras: Extras,
    /// The CSL script that is being played.
    pub csl: Option<csl::Playback>,
    /// The run is to end, in a window too.
    pub exit_requested: bool,
    debugging: Option<Debugging>,
    logs: Logs,
    recorders: Recorders,
    numbered_screenshots: u32,
    steps: VecDeque<Step>,
    /// When the first of `steps` began.
    step_began: Option<Micros>,
    timeout: f64,
    notices: Vec<String>,
}

impl Session {
    pub fn start(launch: &Launch) -> Result<Self> {
        let (mut files, mut extras) = (launch.shelf.clone(), launch.extras.clone());
        if matches!((&files.files[..], &extras.load_state), ([file], None) if extras::is_state_file(file))
        {
            extras.load_state = files.files.pop();
        }
        files.no_autorun |= launch.steps.has_autocmd || launch.caprice.inject.is_some();
        let shelf = Shelf::open(&files, launch.headless)?;
        let symbols = symbol_files::gather(&launch.debugging.symbol_files, &shelf)?;
        let mut session = Self {
            driver: Driver::new(launch.machine.build(&shelf.wants())?),
            shelf,
            extras: Extras::open(&extras)?,
            csl: None,
            debugging: None,
            logs: Logs::default(),
            exit_requested: false,
            numbered_screenshots: 0,
            recorders: Recorders::open(&launch.recorders)?,
            steps: launch.steps.list.iter().cloned().collect(),
            step_began: None,
            timeout: launch.timeout,
            notices: Vec::new(),
        };
        let looks = |step: &Step| {
            matches!(
                step,
                Step::Screenshot(_) | Step::NumberedScreenshot | Step::Csl(_)
            )
        };
        let looked_at = session.extras.wants_picture() || session.steps.iter().any(looks);
        (session.driver).set_picture_wanted(!launch.headless || looked_at);
        session.power_on()?;
        launch.caprice.inject(&mut session.driver)?;
        let driver = &mut session.driver;
        session.logs = Logs::start(&launch.debugging, &symbols, driver)?;
        session.debugging = Debugging::start(
            &launch.debugging,
            &symbols,
            launch.timeout,
            driver.machine_mut(),
        )?;
        if session.debugging.is_some() {
            driver.set_picture_wanted(true);
        }
        Ok(session)
    }

    /// Starts the shelf's files, or the state to be loaded, on a driver that is new.
    pub fn power_on(&mut self) -> Result<()> {
        self.recorders.attach(&mut self.driver);
        if !self.extras.start(&mut self.driver, &mut self.shelf)? {
            self.shelf.start(&mut self.driver)?;
        }
        if let Some(debugging) = &mut self.debugging {
            debugging.attach(self.driver.machine_mut());
        }
        Ok(())
    }

    /// Whether a headless run has more to do.
    pub fn is_busy(&self) -> bool {
        !self.exit_requested && (self.has_steps() || self.debugging.is_some())
    }

    /// Whether a step or an autorun command is unfinished.
    fn has_steps(&self) -> bool {
        !self.steps.is_empty() || self.driver.is_typing()
    }

    /// Runs to the end of a frame, taking the steps that fall due, or stops sooner at a trap or
    /// (with `Stop::Time`) when the last step is done.
    pub fn advance(&mut self) -> Result<Stop> {
        let Some(mut debugging) = self.debugging.take() else {
            return self.advance_to(Micros::MAX);
        };
        let outcome = debugging.advance(self);
        if !matches!(outcome, Ok(None)) {
            self.debugging = Some(debugging);
        }
        outcome.map(|stop| stop.unwrap_or(Stop::Time))
    }

    /// The same, with no debugger, and no further than `limit`.
    pub fn advance_to(&mut self, limit: Micros) -> Result<Stop> {
        let had_steps = !self.steps.is_empty();
        loop {
            let due = self.take_steps()?;
            // The program may get there before the line that starts it is quite typed.
            let awaits_zero = self.steps.front() == Some(&Step::UntilAddressZero);
            self.driver
                .machine_mut()
                .traps_mut()
                .set_tap(0, awaits_zero);
            let is_over = had_steps && !self.has_steps() || self.driver.machine().now() >= limit;
            match self.driver.run(if is_over { 0 } else { due.min(limit) }) {
                Stop::Time if !is_over => {}
                Stop::Breakpoint if awaits_zero && self.driver.machine().registers().pc == 0 => {
                    self.driver.cancel_typing();
                    self.steps.pop_front();
                    self.step_began = None;
                }
                Stop::Breakpoint if self.is_at_script_marker() => {}
                stop => {
                    if stop == Stop::Frame {
                        self.end_frame()?;
                    }
                    return Ok(stop);
                }
            }
        }
    }

    fn is_at_script_marker(&self) -> bool {
        let machine = self.driver.machine();
        self.csl.is_some() && !machine.traps().has_breakpoint(machine.registers().pc)
    }

    fn end_frame(&mut self) -> Result<()> {
        self.recorders.record(&mut self.driver)?;
        self.logs.record(&mut self.driver)?;
        self.extras.end_frame(&mut self.driver)?;
        self.shelf.poll(self.driver.machine_mut());
        self.notices
            .extend(roms::notice_of_private_entry(&mut self.driver));
        Ok(())
    }

    /// Takes each step that needs no more time; returns when the next wants looking at again.
    fn take_steps(&mut self) -> Result<Micros> {
        while !self.driver.is_typing()
            && let Some(step) = self.steps.pop_front()
        {
            let now = self.driver.machine().now();
            let began = self.step_began.take().unwrap_or(now);
            if let Some(due) = self.attempt(&step, began)? {
                self.step_began = Some(began);
                self.steps.push_front(step);
                return Ok(due);
            }
        }
        Ok(Micros::MAX)
    }

    /// Returns when to try again, at the latest, if the step is not done.
    fn attempt(&mut self, step: &Step, began: Micros) -> Result<Option<Micros>> {
        let now = self.driver.machine().now();
        let unless_past = |seconds: f64| Some(began + micros(seconds)).filter(|&end| now < end);
        match step {
            Step::Type(text) => self.driver.queue_text(text)?,
            Step::Wait(seconds) => return Ok(unless_past(*seconds)),
            Step::Until(text) if self.driver.screen_contains(text) => {}
            Step::Until(text) => {
                let timed_out = || self.driver.timeout(format!("{text:?}"), self.timeout);
                return Ok(Some(unless_past(self.timeout).ok_or_else(timed_out)?));
            }
            Step::ScreenText => {
                self.recorders.record(&mut self.driver)?;
                host::print(&self.driver.screen_text())?;
            }
            Step::Screenshot(path) => host::write(path, &self.driver.screenshot_png())?,
            Step::DumpRam(path) => host::write(path, self.driver.machine().ram())?,
            Step::Snapshot(path) => crate::shelf::save_snapshot(path, self.driver.machine_mut())?,
            Step::SaveState(path) => extras::save_state(path, self.driver.machine_mut())?,
            Step::Csl(path) => return csl::attempt(path, self, self.timeout),
            Step::Press(key) => self.driver.queue_chord(Chord {
                key: *key,
                modifier: None,
            }),
            Step::UntilAddressZero => {
                let timed_out = || {
                    self.driver
                        .timeout("the CPU to reach &0000".into(), self.timeout)
                };
                return Ok(Some(unless_past(self.timeout).ok_or_else(timed_out)?));
            }
            // It does not wait for the end of the frame, by when a reset would have cleared it.
            Step::NumberedScreenshot => {
                self.numbered_screenshots += 1;
                let name = format!("screenshot_{:03}.png", self.numbered_screenshots);
                host::write(
                    name.as_ref(),
                    &screenshot::png(self.driver.machine().pixels()),
                )?;
            }
            Step::Reset => self.driver.reboot(),
            Step::Exit => {
                self.steps.clear();
                self.exit_requested = true;
            }
        }
        Ok(None)
    }

    /// What the user should be told, since the last call.
    pub fn take_notices(&mut self) -> Vec<String> {
        let mut notices = self.shelf.take_notices();
        notices.append(&mut self.notices);
        notices
    }

    /// Stores all that is unsaved. One failure does not keep the rest from being stored.
    pub fn finish(&mut self) -> Result<()> {
        let results = [
            self.shelf.flush(self.driver.machine_mut()),
            self.recorders.record(&mut self.driver),
            self.recorders.finish(),
            self.logs.finish(&mut self.driver),
            self.extras.finish(&mut self.driver),
        ];
        results.into_iter().collect()
    }
}
