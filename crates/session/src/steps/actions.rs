//! What each step does. One that takes time says what to wait for, and what to do after that.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use ayocpc_cpc::{Key, snapshot};
use ayocpc_debug::registers::Register;
use ayocpc_debug::{Bank, Location, Observers, Prefer, Profile};
use ayocpc_driver::{Call, Chord, Destination, micros};
use ayocpc_z80::Cpu;

use super::awaited::Awaited;
use super::script::{Script, placeholders};
use super::step::Step;
use super::values::{Frames, List, Seconds, Value};
use super::{caprice, expectations as expect, operands};
use crate::computer::{Computer, News, Reading};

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

fn arrival(at: Location) -> Awaited {
    let (address, awaited) = (at.address, format!("the CPU to reach {at}"));
    Awaited::Address(Destination { address, awaited }, at.bank)
}

pub fn take(step: Step, script: &Script, cpc: &mut Computer) -> Result<Next> {
    let config = cpc.driver.machine().config().clone();
    let (output, storage) = (|path: &Path| script.output(path, &config), &*cpc.storage);
    match step {
        Step::Wait(Value(Seconds(seconds))) => return wait(seconds_on(seconds, cpc)),
        Step::Until(text) => return wait(Awaited::Text(text)),
        Step::Frames(Value(Frames(count))) => {
            let now = cpc.driver.machine().video().frames();
            return wait(Awaited::Frame(now + u64::from(count)));
        }
        Step::UntilTrue(text) => {
            let condition = cpc.scope(Prefer::Variables).parse(&text);
            let condition = condition.map_err(|cause| anyhow!(cause))?;
            return wait(Awaited::Condition(condition, text, None));
        }
        Step::RunTo(at) => return wait(arrival(operands::location(&at, cpc)?)),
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
            cpc.tell(News::Reading(Reading::ScreenText(text)));
        }
        Step::Peek { at, length } => {
            let length = length.map_or(Ok(1), |length| operands::length(&length, cpc))?;
            let bytes = operands::location(&at, cpc)?.peek_bytes(cpc.driver.machine(), length);
            cpc.tell(News::Reading(Reading::Bytes(bytes)));
        }
        Step::Registers(true) => {
            let cpu = cpc.driver.machine().registers();
            let values = Register::pairs().map(|pair| (pair.to_string(), pair.get(cpu)));
            cpc.tell(News::Reading(Reading::Registers(values.collect())));
        }
        Step::StartProfile(true) => {
            let profile = Observers::of(&mut cpc.driver).and_then(|it| it.profile.as_mut());
            *profile.context("there is no profile to start; add --profile")? = Profile::default();
        }
        Step::Screenshot(path) => storage.write(&output(&path), &cpc.driver.screenshot_png())?,
        Step::SavePicture(Some(path)) => cpc.save_picture(&output(&path))?,
        Step::DumpRam(path) => storage.write(&output(&path), cpc.driver.machine().ram())?,
        Step::Snapshot(path) => storage.write(
            &output(&path),
            &snapshot::take(cpc.driver.machine()).to_sna(),
        )?,
        Step::SaveState(path) => cpc.save_state(&output(&path))?,

        Step::LoadState(path) => cpc.load_state(&output(&path))?,
        Step::Reset(true) => cpc.driver.reboot(),
        Step::SoftReset => cpc.driver.machine_mut().reset(),
        Step::PowerOn(setup) => cpc.power_on(&setup)?,
        Step::Insert(device, path) => {
            cpc.media
                .insert_file(&path, device, cpc.driver.machine_mut())?
        }
        Step::RewindTape => cpc.wind_tape(0),

        Step::Mouse { x, y } => {
            let mouse = cpc.driver.machine_mut().peripherals_mut().mouse_mut();
            let missing = || anyhow!("no mouse is plugged in; the add-on is amx-mouse");
            mouse.ok_or_else(missing)?.roll(x.into(), y.into());
        }
        Step::Poke { at, bytes } => {
            let (at, bytes) = (operands::location(&at, cpc)?, operands::bytes(&bytes, cpc)?);
            (at.poke_bytes(cpc.driver.machine_mut(), &bytes)).map_err(|cause| anyhow!(cause))?;
        }
        Step::Load { file, at } => {
            cpc.load_bytes(&script.input(&file), operands::location(&at, cpc)?)?
        }
        Step::Set(registers) => {
            let values = operands::registers(&registers, cpc)?;
            set(cpc.driver.machine_mut().registers_mut(), &values);
        }
        Step::Start(at) => {
            let at = operands::location(&at, cpc)?;
            page_in(at, cpc)?;
            cpc.driver.start_at(at.address);
        }
        Step::Call {
            at,
            with,
            returns,
            stack,
            max_micros,
        } => {
            let (at, with) = (
                operands::location(&at, cpc)?,
                operands::registers(&with, cpc)?,
            );
            let returns = operands::registers(&returns, cpc)?;
            let arguments = stack.map_or(Ok(Vec::new()), |it| operands::arguments(&it, cpc))?;
            let ram_config = page_in(at, cpc)?;
            let check = move |call: Call, cpc: &mut Computer| {
                ram_config
                    .into_iter()
                    .for_each(|it| set_ram_config(it, cpc));
                expect::registers(&call.registers, &returns)?;
                expect::time(call.micros, max_micros.unwrap_or(u64::MAX))
            };
            let call = Call::new(at.address, arguments, &mut cpc.driver);
            return follow_call(call, with, check, cpc);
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
            let (at, bytes) = (operands::location(&at, cpc)?, operands::bytes(&bytes, cpc)?);
            expect::memory(at, &bytes, cpc)?;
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
            let (from, to) = (
                operands::location(&from, cpc)?,
                operands::location(&to, cpc)?,
            );
            return time_between(from, to, max_micros, cpc);
        }

        Step::ScreenText(false)
        | Step::Reset(false)
        | Step::Registers(false)
        | Step::StartProfile(false) => {}
        // These change what the runner has still to do, so it takes them itself.
        Step::Csl(_) | Step::SavePicture(None) | Step::Exit => {}
    }
    Ok(Next::Done)
}

fn set(cpu: &mut Cpu, values: &[(Register, u16)]) {
    (values.iter()).for_each(|&(register, value)| register.set(cpu, value));
}

fn set_ram_config(ram_config: u16, cpc: &mut Computer) {
    let mut paging = cpc.driver.machine().paging();
    paging.ram_config = ram_config;
    cpc.driver.machine_mut().set_paging(paging);
}

/// Gives the CPU the RAM that a routine is in, and returns what it had if that was other RAM. Only
/// the second quarter can be changed without taking the stack away.
fn page_in(at: Location, cpc: &mut Computer) -> Result<Option<u16>> {
    let machine = cpc.driver.machine();
    let (before, is_there) = (machine.paging().ram_config, |cpc: &Computer| {
        at.covers(Location::beneath(cpc.driver.machine(), at.address))
    });
    match at.bank {
        _ if is_there(cpc) => return Ok(None),
        Bank::Page(1) => set_ram_config(0, cpc),
        Bank::Page(page @ 4..) => set_ram_config((page / 4 - 1) << 3 | 4 | page & 3, cpc),
        _ => {}
    }
    if !is_there(cpc) {
        set_ram_config(before, cpc);
    }
    ensure!(
        is_there(cpc),
        "{at} cannot be paged in; only RAM at &4000 can"
    );
    Ok(Some(before))
}

fn follow_call(
    mut call: Call,
    with: Vec<(Register, u16)>,
    check: impl FnOnce(Call, &mut Computer) -> Result<()> + 'static,
    cpc: &mut Computer,
) -> Result<Next> {
    match call.proceed(&mut cpc.driver, |cpu| set(cpu, &with)) {
        Some(place) => after(Awaited::Address(place, Bank::Any), |cpc| {
            follow_call(call, with, check, cpc)
        }),
        None => check(call, cpc).map(|()| Next::Done),
    }
}

fn time_between(from: Location, to: Location, budget: u64, cpc: &mut Computer) -> Result<Next> {
    if !from.covers(Location::of_pc(cpc.driver.machine())) {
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
