//! A state of each version of the format stays in `tests/data/states`, and must carry on whole.
//!
//! To add the file for a new version, run
//! `cargo test --package ayocpc-tests --test desktop -- --ignored keep_a_state`.
//! Once a release has written that version, its file never changes.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use ayocpc_cpc::{CrtcType, Machine, Model, State};
use ayocpc_driver::Driver;
use ayocpc_media::{Baud, Disc, Format, Tape, amsdos};
use ayocpc_session::state_file;
use ayocpc_tests::{Firmware, boot, root};
use flate2::read::ZlibDecoder;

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

fn resume(file: &[u8]) -> Driver {
    Driver::new(Machine::from_state(&state_file::decode(file).unwrap()).unwrap())
}

fn is_sounding(driver: &mut Driver) -> bool {
    let mut samples = Vec::new();
    driver.start_sound();
    driver.wait(0.1);
    driver.drain_samples(&mut samples);
    samples[1000..].iter().any(|&sample| sample > 500)
}

fn expect_it_to_carry_on(file: &[u8]) {
    let mut driver = resume(file);
    assert!(is_sounding(&mut driver), "the tone goes on");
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
        let path = entry.unwrap().path();
        if path.is_file() {
            expect_it_to_carry_on(&fs::read(path).unwrap());
        }
    }
}

/// The further states of version 1 whose names start with `prefix`. Their README describes them.
fn version_1_states(prefix: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder().join("version-1")).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| {
        let name = path.file_name().unwrap().to_str().unwrap();
        name.starts_with(prefix) && name.ends_with(".state")
    });
    assert!(!paths.is_empty());
    paths
}

fn message_pack_in(path: &Path) -> Vec<u8> {
    let (file, mut body) = (fs::read(path).unwrap(), Vec::new());
    ZlibDecoder::new(&file[15..])
        .read_to_end(&mut body)
        .unwrap();
    body
}

/// Serde skips a key that it does not know, and `#[serde(default)]` then fills in the field that
/// was renamed. The state would load, with a part of the machine reset.
#[test]
fn every_key_of_version_1_is_still_read() {
    for path in [version_1_states(""), vec![folder().join("version-1.state")]].concat() {
        let (body, mut unread) = (message_pack_in(&path), Vec::new());
        let mut reader = rmp_serde::Deserializer::from_read_ref(&body);
        let state: State =
            serde_ignored::deserialize(&mut reader, |key| unread.push(key.to_string()))
                .unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        assert!(
            unread.is_empty(),
            "{}: {unread:?} are not read",
            path.display()
        );
        Machine::from_state(&state).unwrap();
    }
}

/// Some values last for microseconds, so no file has caught them. Each takes another's place.
#[test]
fn the_fleeting_values_of_version_1_are_still_read() {
    let body = message_pack_in(&folder().join("version-1/crtc0-disc-reading.state"));
    let entry = |key: &str, value: &str| {
        [key, value]
            .map(|text| rmp_serde::to_vec(text).unwrap())
            .concat()
    };
    for (key, stored, others) in [
        ("edge", "OnTheClock", "Late Restarted Resumed Cut Early"),
        ("vsync_due", "No", "NextCharacter MidLine NextLine"),
        ("stage", "Transferring", "LoadingHead EndingField Reporting"),
    ] {
        let old = entry(key, stored);
        let at = body
            .windows(old.len())
            .position(|bytes| bytes == old)
            .unwrap();
        for other in others.split(' ') {
            let changed = [&body[..at], &entry(key, other), &body[at + old.len()..]].concat();
            let read = rmp_serde::from_slice::<State>(&changed);
            assert!(read.is_ok(), "{key} can no longer be {other}");
        }
    }
}

#[test]
fn version_1_carries_on_with_each_crtc_amid_disc_tape_and_sound() {
    let paths = version_1_states("crtc");
    assert_eq!(paths.len(), CrtcType::ALL.len());
    for path in paths {
        let mut driver = resume(&fs::read(&path).unwrap());
        // The firmware stops the sound when it starts the tape.
        let uses_tape = path.file_name().unwrap().to_str().unwrap().contains("tape");
        assert_eq!(is_sounding(&mut driver), !uses_tape, "{}", path.display());
        let ended = driver.until("done 42", 60.0);
        assert!(
            ended.is_ok(),
            "{}:\n{}",
            path.display(),
            driver.screen_text()
        );
    }
}

#[test]
fn version_1_carries_on_as_a_plus_with_its_sprite_interrupt_and_list() {
    let mut driver = resume(&fs::read(&version_1_states("plus")[0]).unwrap());
    assert!(is_sounding(&mut driver));
    let is_sprite = |pixel: &&u32| **pixel == 0x55_AACC;
    assert_eq!(
        driver.finish_picture().iter().filter(is_sprite).count(),
        32 * 16
    );
    driver.until("done 42", 10.0).unwrap();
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
