//! A state of each version of the format stays in `tests/data/states`, and must carry on whole.
//!
//! To add the file for a new version, run
//! `cargo test --package ayocpc-tests --test desktop -- --ignored keep_a_state`.
//! Once a release has written that version, its file never changes.

use std::fs;
use std::path::{Path, PathBuf};

use ayocpc_cpc::{Machine, Model};
use ayocpc_driver::{Driver, state_file};
use ayocpc_media::{Baud, Disc, Format, Tape, amsdos};
use ayocpc_tests::{Firmware, boot, root};

/// It sets up something in each part of the machine, and shows it only after a long disc write.
const PROGRAM: &str = "MODE 2:INK 1,18:MEMORY &3FFF:OUT &7F00,&C4:POKE &4000,77:OUT &7F00,&C0:\
    SOUND 1,200,3000,12:PRINT\"before\":SAVE\"X\",B,&4000,20000:CAT:\
    OUT &7F00,&C4:PRINT\"bank\"PEEK(&4000):OUT &7F00,&C0:|TAPE:LOAD\"!\",&5000:PRINT\"tape\"PEEK(&5002)\n";

fn folder() -> PathBuf {
    root().join("tests/data/states")
}

/// With the built-in firmware, since a state holds its ROMs.
fn state_in_the_middle_of_a_write() -> Vec<u8> {
    let mut driver = boot(Model::Cpc6128, Firmware::Builtin);
    let mut tape = Tape::default();
    tape.append_file(
        "DATA",
        amsdos::Header::binary(0x5000, 0),
        &[1, 2, 99],
        Baud::Fast,
    )
    .unwrap();
    let machine = driver.machine_mut();
    let now = machine.now();
    machine.peripherals_mut().deck_mut().insert(now, tape);
    machine
        .fdc_mut()
        .unwrap()
        .drive_mut(0)
        .insert(Disc::blank(Format::Data), false);
    driver.type_text(PROGRAM).unwrap();
    let written = (0..100_000).any(|_| {
        driver.wait(0.003);
        driver.machine().fdc().unwrap().drive(0).writes() > 12
    });
    assert!(written, "{}", driver.screen_text());
    driver.wait(0.008);
    state_file::encode(&driver.machine().state()).unwrap()
}

fn expect_it_to_carry_on(file: &[u8]) {
    let mut driver = Driver::new(Machine::from_state(&state_file::decode(file).unwrap()).unwrap());
    let mut samples = Vec::new();
    driver.start_sound();
    driver.wait(0.1);
    driver.drain_samples(&mut samples);
    assert!(
        samples[1000..].iter().any(|&sample| sample > 500),
        "the tone goes on"
    );
    driver.until("tape 99", 60.0).unwrap();
    let screen = driver.screen_text();
    for text in ["before", "158K free", "bank 77"] {
        assert!(screen.contains(text), "no {text} in:\n{screen}");
    }
    let is_green = |pixel: &u32| matches!(pixel.to_be_bytes(), [_, 0..50, 200..=255, 0..50]);
    assert!(driver.finish_picture().iter().any(is_green));
}

fn path_for(state: &[u8], folder: &Path) -> PathBuf {
    folder.join(format!(
        "version-{}.state",
        u16::from_le_bytes([state[13], state[14]])
    ))
}

#[test]
fn a_state_of_every_version_carries_on() {
    let fresh = state_in_the_middle_of_a_write();
    expect_it_to_carry_on(&fresh);
    assert!(
        path_for(&fresh, &folder()).exists(),
        "this version has no file yet"
    );
    for entry in fs::read_dir(folder()).unwrap() {
        expect_it_to_carry_on(&fs::read(entry.unwrap().path()).unwrap());
    }
}

#[test]
#[ignore = "writes the file for the present version"]
fn keep_a_state() {
    let state = state_in_the_middle_of_a_write();
    expect_it_to_carry_on(&state);
    let path = path_for(&state, &folder());
    assert!(
        !path.exists(),
        "{} stands for users' files, and is not replaced",
        path.display()
    );
    fs::create_dir_all(folder()).unwrap();
    fs::write(path, state).unwrap();
}
