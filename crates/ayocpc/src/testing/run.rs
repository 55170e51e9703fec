//! Taking one case's steps.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use ayocpc_driver::registers::Register;
use ayocpc_driver::symbols::Symbols;
use ayocpc_driver::{Driver, Error};
use ayocpc_z80::Cpu;

use super::case_file::{Action, Case, Registers, Step};
use super::golden::Goldens;
use super::tone;
use super::values::{List, Seconds, Sum, Value};
use crate::recorders::readable;
use crate::roms::{self, Firmware};
use crate::shelf::{self, Shelf};
use crate::{caprice, host, symbol_files};

pub enum Verdict {
    Passed,
    /// With what went wrong, in a line, and then at length.
    Failed(String, String),
    /// One of its files cannot be used.
    Unusable(String),
    Ignored(String),
}

pub struct Outcome {
    pub verdict: Verdict,
    /// What the steps asked to have printed.
    pub output: String,
}

struct Run<'a> {
    case: &'a Case,
    goldens: &'a Goldens,
    driver: Driver,
    symbols: Symbols,
    transcript: Vec<u8>,
    printed: Vec<u8>,
    output: String,
    /// They are shown only with a failure, which they may explain.
    notices: Vec<String>,
}

pub fn run(case: &Case, goldens: &Goldens) -> Outcome {
    let (verdict, output) = match Run::start(case, goldens) {
        Ok(mut run) => (run.take_steps(), run.output),
        Err(error) if error.is::<roms::Missing>() => {
            (Verdict::Ignored(error.to_string()), String::new())
        }
        Err(error) => {
            let message = format!("{}: {error:#}", case.script.file.display());
            (Verdict::Unusable(message), String::new())
        }
    };
    Outcome { verdict, output }
}

impl<'a> Run<'a> {
    fn start(case: &'a Case, goldens: &'a Goldens) -> Result<Self> {
        let script = &case.script;
        let mut shelf = Shelf::open(&script.files, true)?;
        let symbols = symbol_files::gather(&script.symbols, &shelf)?;
        let mut driver = Driver::new(case.machine.build(&shelf.wants())?);
        let has = |kind: fn(&Action) -> bool| script.steps.iter().any(|step| kind(&step.action));
        driver.set_picture_wanted(has(|a| {
            matches!(a, Action::ExpectPicture(_) | Action::Screenshot(_))
        }));
        if has(|action| matches!(action, Action::ExpectTranscript(_))) {
            driver.start_transcript();
        }
        shelf.start(&mut driver)?;
        Ok(Self {
            case,
            goldens,
            driver,
            symbols,
            transcript: Vec::new(),
            printed: Vec::new(),
            output: String::new(),
            notices: shelf.take_notices(),
        })
    }

    fn take_steps(&mut self) -> Verdict {
        for step in &self.case.script.steps {
            // A program may reach an address before the line that starts it is quite typed.
            if !matches!(step.action, Action::RunTo(_) | Action::ExpectTime { .. }) {
                self.driver.finish_typing();
            }
            if let Err(error) = self.take(&step.action) {
                return self.failure(step, &error);
            }
        }
        Verdict::Passed
    }

    fn failure(&mut self, step: &Step, error: &anyhow::Error) -> Verdict {
        let cause = match error.downcast_ref() {
            Some(Error::Timeout {
                awaited, seconds, ..
            }) => {
                format!("waited {seconds} s in vain for {awaited}")
            }
            _ => format!("{error:#}"),
        };
        let (summary, more) = cause.split_once('\n').unwrap_or((&cause, ""));
        let mut details: String = more.lines().map(|line| format!("{line}\n")).collect();
        let cpu = self.driver.machine().registers();
        let state = match (cpu.halted, cpu.iff1) {
            (true, false) => ", halted with interrupts off",
            _ => "",
        };
        details += &format!("    step: {}\n", step.source);
        details += &format!("     CPU: at {}{state}\n", self.symbols.describe(cpu.pc));
        self.notices
            .extend(roms::notice_of_private_entry(&mut self.driver));
        for notice in &self.notices {
            details += &format!("    note: {notice}\n");
        }
        details += "  screen:\n";
        for row in self.driver.screen_text().trim_end().lines() {
            details += &format!("    |{row}\n");
        }
        let file = self.case.script.file.display();
        Verdict::Failed(format!("{file}:{}: {summary}", step.line), details)
    }

    fn take(&mut self, action: &Action) -> Result<()> {
        let timeout = self.case.script.timeout;
        match action {
            Action::Type(Value(text)) => self.driver.queue_text(&text.0)?,
            Action::Wait(Value(Seconds(seconds))) => self.driver.wait(*seconds),
            Action::Until(text) => self.driver.until(text, timeout)?,
            Action::ScreenText(false) | Action::Reset(false) => {}
            Action::ScreenText(true) => self.output += &self.driver.screen_text(),
            Action::Screenshot(path) => {
                host::write(&self.path(path), &self.driver.screenshot_png())?
            }
            Action::DumpRam(path) => host::write(&self.path(path), self.driver.machine().ram())?,
            Action::Snapshot(path) => {
                shelf::save_snapshot(&self.path(path), self.driver.machine())?
            }
            Action::Reset(true) => self.driver.reboot(),
            Action::Press(List(keys)) => keys.iter().for_each(|&key| self.driver.tap(key)),
            Action::Hold(List(keys)) => keys.iter().for_each(|&key| self.driver.set_key(key, true)),
            Action::Release(List(keys)) => {
                keys.iter().for_each(|&key| self.driver.set_key(key, false))
            }
            Action::Poke { at, bytes } => {
                let (address, bytes) = (self.word(at)?, self.bytes(bytes)?);
                self.driver.machine_mut().poke_bytes(address, &bytes);
            }
            Action::Load { file, at } => {
                let address = self.word(at)?;
                caprice::load_bytes(&mut self.driver, &self.case.script.beside(file), address)?;
            }
            Action::Set(registers) => {
                let values = self.values(registers)?;
                set_registers(self.driver.machine_mut().registers_mut(), &values);
            }
            Action::Start(at) => self.driver.start_at(self.word(at)?),
            Action::RunTo(at) => self.driver.run_to(self.word(at)?, timeout)?,
            Action::Call {
                at,
                with,
                returns,
                max_micros,
            } => {
                let (address, values) = (self.word(at)?, self.values(with)?);
                let returned = (self.driver)
                    .call_aside(address, timeout, |cpu| set_registers(cpu, &values))?;
                self.expect_registers(&returned.registers, returns)?;
                expect_time(returned.micros, max_micros.unwrap_or(u64::MAX))?;
            }
            Action::ExpectScreen(text) => {
                ensure!(
                    self.driver.screen_contains(text),
                    "{text:?} is not on the screen"
                );
            }
            Action::ExpectNotScreen(text) => {
                ensure!(
                    !self.driver.screen_contains(text),
                    "{text:?} is on the screen"
                );
            }
            Action::ExpectTranscript(text) => {
                self.transcript.append(&mut self.driver.take_transcript());
                expect_text("the transcript", &self.transcript, text)?;
            }
            Action::ExpectPrinter(text) => {
                (self.printed)
                    .append(&mut self.driver.machine_mut().peripherals_mut().take_printed());
                expect_text("the printer's output", &self.printed, text)?;
            }
            Action::ExpectMemory { at, bytes } => {
                self.expect_memory(self.word(at)?, &self.bytes(bytes)?)?
            }
            Action::ExpectRegisters(expected) => {
                self.expect_registers(self.driver.machine().registers(), expected)?;
            }
            Action::ExpectPicture(path) => {
                let golden = self.path(path);
                (self.goldens).check(&golden, &self.variant(), self.driver.finish_picture())?;
            }
            Action::ExpectTone {
                hz,
                percent,
                seconds,
            } => {
                let seconds = seconds.map_or(0.1, |Value(Seconds(seconds))| seconds);
                match tone::pitch(&self.listen(seconds)?) {
                    Some(heard) if (heard - hz).abs() <= hz * percent.unwrap_or(1.0) / 100.0 => {}
                    Some(heard) => bail!("expected a tone of {hz} Hz, and heard {heard:.1} Hz"),
                    None => bail!("expected a tone of {hz} Hz, and heard none"),
                }
            }
            Action::ExpectSilence(Value(Seconds(seconds))) => {
                ensure!(
                    tone::is_silent(&self.listen(*seconds)?),
                    "expected silence, and heard sound"
                );
            }
            Action::ExpectTime {
                from,
                to,
                max_micros,
            } => {
                let (from, to) = (self.word(from)?, self.word(to)?);
                if self.driver.machine().registers().pc != from {
                    self.driver.run_to(from, timeout)?;
                }
                let began = self.driver.machine().now();
                self.driver.run_to(to, timeout)?;
                expect_time(self.driver.machine().now() - began, *max_micros)?;
            }
        }
        Ok(())
    }

    /// The model, the CRTC type and the firmware, as they are written in a file's name.
    fn placeholders(&self) -> [(&'static str, String); 3] {
        let config = self.driver.machine().config();
        let built_in = roms::is_built_in(&config.roms);
        let firmware = if built_in {
            Firmware::Builtin
        } else {
            Firmware::Amstrad
        };
        [
            ("{model}", config.model.to_string()),
            ("{crtc}", config.crtc.number().to_string()),
            ("{firmware}", firmware.name().to_owned()),
        ]
    }

    fn variant(&self) -> String {
        self.placeholders().map(|(_, value)| value).join("-")
    }

    fn path(&self, written: &Path) -> PathBuf {
        let written = written.to_string_lossy().into_owned();
        let filled = (self.placeholders().iter())
            .fold(written, |path, (key, value)| path.replace(key, value));
        self.case.script.beside(Path::new(&filled))
    }

    fn word(&self, Value(Sum(text)): &Value<Sum>) -> Result<u16> {
        self.number(text, u16::MAX)
    }

    /// A negative number counts back from `limit` + 1.
    fn number(&self, text: &str, limit: u16) -> Result<u16> {
        let value = self.symbols.resolve(text).map_err(|cause| anyhow!(cause))?;
        let fits = value <= limit || text.starts_with('-') && !value <= limit;
        ensure!(fits, "{text} is over {limit}");
        Ok(value & limit)
    }

    fn bytes(&self, List(sums): &List<Sum>) -> Result<Vec<u8>> {
        sums.iter()
            .map(|Sum(text)| Ok(self.number(text, 0xFF)? as u8))
            .collect()
    }

    fn values(&self, registers: &Registers) -> Result<Vec<(Register, u16)>> {
        let value = |(&Value(register), Value(Sum(text))): (&Value<Register>, &Value<Sum>)| {
            let value = self.number(text, register.limit());
            Ok((register, value.with_context(|| register.to_string())?))
        };
        registers.iter().map(value).collect()
    }

    fn expect_registers(&self, cpu: &Cpu, expected: &Registers) -> Result<()> {
        for (register, expected) in self.values(expected)? {
            let actual = register.get(cpu);
            ensure!(
                actual == expected,
                "{register} differs\nexpected: {expected} (&{expected:X})\n  actual: {actual} (&{actual:X})"
            );
        }
        Ok(())
    }

    fn expect_memory(&self, address: u16, expected: &[u8]) -> Result<()> {
        let addresses = (0..=u16::MAX).map(|offset| address.wrapping_add(offset));
        let actual: Vec<u8> = (addresses.take(expected.len()))
            .map(|address| self.driver.machine().peek(address))
            .collect();
        match actual
            .iter()
            .zip(expected)
            .position(|(actual, expected)| actual != expected)
        {
            None => Ok(()),
            Some(offset) => bail!(
                "memory differs at {}\nexpected: {expected:02X?}\n  actual: {actual:02X?}",
                self.symbols.describe(address.wrapping_add(offset as u16))
            ),
        }
    }

    /// Runs on, and returns what is heard.
    fn listen(&mut self, seconds: f64) -> Result<Vec<i16>> {
        const LONGEST: f64 = 600.0;
        ensure!(seconds <= LONGEST, "a step listens for at most {LONGEST} s");
        let mut samples = Vec::new();
        self.driver.start_sound();
        // The recording begins with a step up to whatever level the chip is holding.
        self.driver.wait(0.002);
        self.driver.drain_samples(&mut samples);
        samples.clear();
        self.driver.wait(seconds);
        self.driver.drain_samples(&mut samples);
        self.driver.stop_sound();
        Ok(samples)
    }
}

fn set_registers(cpu: &mut Cpu, values: &[(Register, u16)]) {
    values
        .iter()
        .for_each(|&(register, value)| register.set(cpu, value));
}

fn expect_time(micros: u64, budget: u64) -> Result<()> {
    ensure!(
        micros <= budget,
        "took {micros} µs, over the budget of {budget} µs"
    );
    Ok(())
}

fn expect_text(source: &str, bytes: &[u8], expected: &str) -> Result<()> {
    const SHOWN: usize = 500;
    let as_on_cpc = |c: char| ayocpc_basic::from_unicode(c).unwrap_or(b'?');
    let wanted = readable(&expected.chars().map(as_on_cpc).collect::<Vec<_>>());
    ensure!(
        readable(bytes).contains(&wanted),
        "{source} lacks the text\nexpected: {expected:?}\n  actual: {:?}",
        readable(&bytes[bytes.len().saturating_sub(SHOWN)..])
    );
    Ok(())
}
