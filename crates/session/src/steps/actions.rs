//! What each step does. One that takes time says what to wait for, and what to do after that.

use std::path::Path;

use anyhow::{Result, ensure};
use ayocpc_cpc::{Key, snapshot};
use ayocpc_debug::registers::Register;
use ayocpc_driver::{Call, Chord, Destination, micros};
use ayocpc_z80::Cpu;

use super::awaited::Awaited;
use super::script::{Script, placeholders};
use super::step::Step;
use super::values::{List, Seconds, Value};
use super::{caprice, expectations as expect, operands};
use crate::computer::{Computer, News};

pub type Then = Box<dyn FnOnce(&mut Computer) -> Result<Next>>;

/// What is left of a step.
pub enum Next {
    Done,
    /// Simpler steps, to take in its place.
    Parts(Vec<Step>),
    Wait(Awaited, Then),
}

fn wait(awaited: Awaited) -> Result<Next> {
    after(awaited, |_| Ok(Next::Done))
}

fn after(
    awaited: Awaited,
    then: impl FnOnce(&mut Computer) -> Result<Next> + 'static,
) -> Result<Next> {
    Ok(Next::Wait(awaited, Box::new(then)))
}

fn seconds_on(seconds: f64, cpc: &Computer) -> Awaited {
    Awaited::Time(cpc.driver.machine().now() + micros(seconds))
}

fn arrival(address: u16) -> Awaited {
    Awaited::Address(Destination::at(address))
}

pub fn take(step: Step, script: &Script, cpc: &mut Computer) -> Result<Next> {
    let config = cpc.driver.machine().config().clone();
    let (output, storage) = (|path: &Path| script.output(path, &config), &*cpc.storage);
    match step {
        Step::Wait(Value(Seconds(seconds))) => return wait(seconds_on(seconds, cpc)),
        Step::Until(text) => return wait(Awaited::Text(text)),
        Step::RunTo(at) => return wait(arrival(operands::word(&at, cpc)?)),
        Step::Await(awaited) => return wait(awaited),

        Step::Type(Value(text)) => cpc.driver.queue_text(&text.0)?,
        Step::Tap(key) => cpc.driver.queue_chord(Chord {
            key,
            modifier: None,
        }),
        Step::Press(List(keys)) => {
            // Even a wait of no length begins only when the key has been typed.
            let press = |key: Key| [Step::Tap(key), Step::wait(0.0)];
            return Ok(Next::Parts(keys.into_iter().flat_map(press).collect()));
        }
        Step::Hold(List(keys)) => keys.iter().for_each(|&key| cpc.driver.set_key(key, true)),
        Step::Release(List(keys)) => keys.iter().for_each(|&key| cpc.driver.set_key(key, false)),
        Step::StopTyping => cpc.driver.cancel_typing(),
        Step::Autocmd(line) => return caprice::steps(&line, script, storage).map(Next::Parts),

        Step::ScreenText(true) => {
            cpc.recorders.record(&mut cpc.driver)?;
            let text = cpc.driver.screen_text();
            cpc.tell(News::ScreenText(text));
        }
        Step::Screenshot(path) => storage.write(&output(&path), &cpc.driver.screenshot_png())?,
        Step::SavePicture(Some(path)) => cpc.save_picture(&output(&path))?,
        Step::DumpRam(path) => storage.write(&output(&path), cpc.driver.machine().ram())?,
        Step::Snapshot(path) => storage.write(
            &output(&path),
            &snapshot::take(cpc.driver.machine()).to_sna(),
        )?,
        Step::SaveState(path) => cpc.save_state(&output(&path))?,

        Step::Reset(true) => cpc.driver.reboot(),
        Step::SoftReset => cpc.driver.machine_mut().reset(),
        Step::PowerOn(setup) => cpc.power_on(&setup)?,
        Step::Insert(device, path) => {
            cpc.media
                .insert_file(&path, device, cpc.driver.machine_mut())?
        }
        Step::RewindTape => cpc.wind_tape(0),

        Step::Poke { at, bytes } => {
            let (address, bytes) = (operands::word(&at, cpc)?, operands::bytes(&bytes, cpc)?);
            cpc.driver.machine_mut().poke_bytes(address, &bytes);
        }
        Step::Load { file, at } => {
            cpc.load_bytes(&script.input(&file), operands::word(&at, cpc)?)?
        }
        Step::Set(registers) => {
            let values = operands::registers(&registers, cpc)?;
            set(cpc.driver.machine_mut().registers_mut(), &values);
        }
        Step::Start(at) => cpc.driver.start_at(operands::word(&at, cpc)?),
        Step::Call {
            at,
            with,
            returns,
            max_micros,
        } => {
            let (address, with) = (operands::word(&at, cpc)?, operands::registers(&with, cpc)?);
            let returns = operands::registers(&returns, cpc)?;
            let check = move |call: Call| {
                expect::registers(&call.registers, &returns)?;
                expect::time(call.micros, max_micros.unwrap_or(u64::MAX))
            };
            return follow_call(Call::new(address, &mut cpc.driver), with, check, cpc);
        }

        Step::ExpectScreen(text) => {
            let is_there = cpc.driver.screen_contains(&text);
            expect::that(is_there, format!("{text:?} is not on the screen"))?;
        }
        Step::ExpectNotScreen(text) => {
            let is_there = cpc.driver.screen_contains(&text);
            expect::that(!is_there, format!("{text:?} is on the screen"))?;
        }
        Step::ExpectTranscript(text) => {
            cpc.recorders.record(&mut cpc.driver)?;
            expect::text("the transcript", &cpc.recorders.transcript, &text)?;
        }
        Step::ExpectPrinter(text) => {
            cpc.recorders.record(&mut cpc.driver)?;
            expect::text("the printer's output", &cpc.recorders.printer, &text)?;
        }
        Step::ExpectMemory { at, bytes } => {
            let (address, bytes) = (operands::word(&at, cpc)?, operands::bytes(&bytes, cpc)?);
            expect::memory(address, &bytes, cpc)?;
        }
        Step::ExpectRegisters(expected) => {
            let expected = operands::registers(&expected, cpc)?;
            expect::registers(cpc.driver.machine().registers(), &expected)?;
        }
        Step::ExpectPicture(path) => {
            let variant = placeholders(&config).map(|(_, value)| value).join("-");
            let picture = cpc.driver.finish_picture();
            (script.goldens).check(storage, &output(&path), &variant, picture)?;
        }
        Step::ExpectTone {
            hz,
            percent,
            seconds,
        } => {
            let check = move |heard: &[i16]| expect::tone(heard, hz, percent.unwrap_or(1.0));
            return listen(seconds.map_or(0.1, |Value(Seconds(time))| time), check, cpc);
        }
        Step::ExpectSilence(Value(Seconds(seconds))) => {
            return listen(seconds, expect::silence, cpc);
        }
        Step::ExpectTime {
            from,
            to,
            max_micros,
        } => {
            let (from, to) = (operands::word(&from, cpc)?, operands::word(&to, cpc)?);
            return time_between(from, to, max_micros, cpc);
        }

        Step::ScreenText(false) | Step::Reset(false) => {}
        // These change what the runner has still to do, so it takes them itself.
        Step::Csl(_) | Step::SavePicture(None) | Step::Exit => {}
    }
    Ok(Next::Done)
}

fn set(cpu: &mut Cpu, values: &[(Register, u16)]) {
    (values.iter()).for_each(|&(register, value)| register.set(cpu, value));
}

fn follow_call(
    mut call: Call,
    with: Vec<(Register, u16)>,
    check: impl FnOnce(Call) -> Result<()> + 'static,
    cpc: &mut Computer,
) -> Result<Next> {
    match call.proceed(&mut cpc.driver, |cpu| set(cpu, &with)) {
        Some(place) => after(Awaited::Address(place), |cpc| {
            follow_call(call, with, check, cpc)
        }),
        None => check(call).map(|()| Next::Done),
    }
}

fn time_between(from: u16, to: u16, budget: u64, cpc: &mut Computer) -> Result<Next> {
    if cpc.driver.machine().registers().pc != from {
        return after(arrival(from), move |cpc| {
            time_between(from, to, budget, cpc)
        });
    }
    let began = cpc.driver.machine().now();
    after(arrival(to), move |cpc| {
        expect::time(cpc.driver.machine().now() - began, budget).map(|()| Next::Done)
    })
}

/// Runs on, and gives `check` what is heard.
fn listen(
    seconds: f64,
    check: impl FnOnce(&[i16]) -> Result<()> + 'static,
    cpc: &mut Computer,
) -> Result<Next> {
    const LONGEST: f64 = 600.0;
    // The sound begins with a step up to whatever level the chip is holding.
    const SETTLING: f64 = 0.002;
    ensure!(seconds <= LONGEST, "a step listens for at most {LONGEST} s");
    cpc.recorders.heard = Some(Vec::new());
    cpc.driver.start_sound();
    after(seconds_on(SETTLING, cpc), move |cpc| {
        cpc.recorders.record(&mut cpc.driver)?;
        cpc.recorders.heard = Some(Vec::new());
        after(seconds_on(seconds, cpc), |cpc| {
            cpc.recorders.record(&mut cpc.driver)?;
            let heard = cpc.recorders.heard.take().unwrap_or_default();
            cpc.recorders.record(&mut cpc.driver)?;
            check(&heard).map(|()| Next::Done)
        })
    })
}
