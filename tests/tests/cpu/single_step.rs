//! SingleStepTests/z80: the state after each opcode, and the bus in each of its T-states.

use std::fs::File;
use std::io::{BufRead, BufReader};

use ayocpc_z80::Cpu;
use serde_json::Value;

use crate::recording_bus::RecordingBus;

fn number(value: &Value) -> u16 {
    value.as_u64().unwrap() as u16
}

fn rows(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], |rows| rows)
}

fn cpu(state: &Value) -> Cpu {
    let word = |name: &str| number(&state[name]);
    let pair = |high, low| word(high) << 8 | word(low);
    Cpu {
        a: word("a") as u8,
        f: word("f") as u8,
        bc: pair("b", "c"),
        de: pair("d", "e"),
        hl: pair("h", "l"),
        af_alt: word("af_"),
        bc_alt: word("bc_"),
        de_alt: word("de_"),
        hl_alt: word("hl_"),
        ix: word("ix"),
        iy: word("iy"),
        sp: word("sp"),
        pc: word("pc"),
        i: word("i") as u8,
        r: word("r") as u8,
        iff1: word("iff1") != 0,
        iff2: word("iff2") != 0,
        interrupt_mode: word("im") as u8,
        memptr: word("wz"),
        after_flags: word("q") != 0,
        after_ei: word("ei") != 0,
        after_iff2_read: word("p") != 0,
        ..Cpu::new()
    }
}

fn check(case: &Value, bus: &mut RecordingBus) -> Result<(), String> {
    for cell in rows(&case["initial"]["ram"]) {
        bus.memory[usize::from(number(&cell[0]))] = number(&cell[1]) as u8;
    }
    bus.input = rows(&case["ports"])
        .first()
        .map_or(0xFF, |port| number(&port[1]) as u8);
    let (before, expected) = (cpu(&case["initial"]), cpu(&case["final"]));
    let mut actual = before.clone();
    bus.step(&mut actual);

    // The suite has no field for HALT. Its Q is a copy of F, so zero flags hide it. Its `ei` is
    // only about EI, and RETN holds off an interrupt in the same way when it changes IFF1.
    actual.halted = false;
    actual.after_flags &= actual.f != 0;
    actual.after_ei &= expected.after_ei || before.iff1 == expected.iff1;
    if actual != expected {
        return Err(format!("{actual:X?} is not {expected:X?}"));
    }
    for cell in rows(&case["final"]["ram"]) {
        if u16::from(bus.memory[usize::from(number(&cell[0]))]) != number(&cell[1]) {
            return Err(format!("memory is not {cell}"));
        }
    }
    let cycles = rows(&case["cycles"]);
    let strobes: Vec<_> = (cycles.iter().enumerate())
        .map(|(index, cycle)| {
            let pins = cycle[2].as_str().filter(|&pins| pins != "----")?;
            // What is read shows on the bus in the T-state after the strobe.
            let data = &cycles[index + usize::from(pins.starts_with('r'))][1];
            Some((pins, number(&cycle[0]), number(data) as u8))
        })
        .collect();
    match bus.cycles == strobes {
        true => Ok(()),
        false => Err(format!("{:X?} is not {strobes:X?}", bus.cycles)),
    }
}

#[test]
#[cfg_attr(not(shared_data), ignore = "needs the SingleStepTests sample")]
fn every_case_agrees_in_state_and_bus_timing() {
    let file = File::open(ayocpc_tests::shared_data().join("z80/single-step.jsonl.gz")).unwrap();
    let mut bus = RecordingBus::new();
    let (mut cases, mut failures) = (0, Vec::new());
    for line in BufReader::new(flate2::read::GzDecoder::new(file)).lines() {
        let case: Value = serde_json::from_str(&line.unwrap()).unwrap();
        cases += 1;
        if let Err(difference) = check(&case, &mut bus) {
            failures.push(format!("{}: {difference}", case["name"]));
        }
    }
    assert!(cases > 30_000);
    let sample: Vec<_> = failures.iter().step_by(failures.len() / 10 + 1).collect();
    assert!(
        failures.is_empty(),
        "{} fail, such as {sample:#?}",
        failures.len()
    );
}
