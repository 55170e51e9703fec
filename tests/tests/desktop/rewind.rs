//! Going back, on the whole machine.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use ayocpc_cpc::{CrtcType, Key, MICROS_PER_SECOND, Micros};
use ayocpc_driver::Driver;
use ayocpc_driver::rewind::Rewind;
use ayocpc_media::{Disc, Format};
use ayocpc_tests::{Firmware, Model, bare_machine, boot};

/// The same keys at the same emulated times, on each pass.
fn play_frame(driver: &mut Driver, rewind: &mut Rewind) -> (Micros, u64) {
    let mut random = fastrand::Rng::with_seed(driver.machine().now() / 100_000);
    for key in [Key::A, Key::Y, Key::O, Key::Space] {
        driver.set_key(key, random.bool());
    }
    rewind.record(driver.machine());
    driver.run_frame();
    let mut picture = DefaultHasher::new();
    driver.machine().pixels().hash(&mut picture);
    (driver.machine().now(), picture.finish())
}

#[test]
#[cfg_attr(not(amstrad_roms), ignore = "needs Amstrad's ROMs")]
fn rewinding_and_replaying_the_same_input_gives_the_same_frames() {
    let mut driver = boot(Model::Cpc6128, Firmware::Amstrad);
    driver
        .type_text("WHILE 1:PRINT INKEY$;RND;:SOUND 129,RND*999:BORDER RND*26:WEND\n")
        .unwrap();
    driver.set_picture_wanted(true);
    driver.run_frame();
    let mut rewind = Rewind::default();
    let frames: HashMap<_, _> = (0..120)
        .map(|_| play_frame(&mut driver, &mut rewind))
        .collect();
    let end = driver.machine().state();

    for steps in [1, 9, 3] {
        for _ in 0..steps {
            let before = driver.machine().now();
            assert!(rewind.step_back(&mut driver) && driver.machine().now() < before);
        }
        while driver.machine().now() < end.now() {
            let (time, picture) = play_frame(&mut driver, &mut rewind);
            assert_eq!(frames.get(&time), Some(&picture), "at {time}");
        }
        assert!(driver.machine().state() == end);
    }
}

#[test]
fn a_minute_fits_in_64_megabytes_when_all_of_memory_keeps_changing() {
    const HALT: u8 = 0x76;
    let mut driver = Driver::new(bare_machine(CrtcType::default(), &[HALT]));
    driver.set_picture_wanted(false);
    let mut rewind = Rewind::default();
    let filling = |time: Micros| (time / 20_000) as u8;
    for _ in 0..3500 {
        let value = filling(driver.machine().now());
        driver.machine_mut().ram_mut()[1..].fill(value);
        rewind.record(driver.machine());
        driver.run_frame();
    }
    assert!(rewind.bytes() < 64_000_000);
    let end = driver.machine().now();
    while rewind.step_back(&mut driver) {}
    assert!(end - driver.machine().now() >= 60 * MICROS_PER_SECOND);
    let value = filling(driver.machine().now() - ayocpc_cpc::FRAME_MICROS);
    assert!(
        driver.machine().ram()[1..]
            .iter()
            .all(|&byte| byte == value)
    );
}

#[test]
#[cfg_attr(not(amstrad_roms), ignore = "needs Amstrad's ROMs")]
fn rewinding_stops_at_the_last_write_to_a_disc() {
    let mut driver = boot(Model::Cpc6128, Firmware::Amstrad);
    let disc = |driver: &Driver| driver.machine().fdc().unwrap().drive(0).disc().cloned();
    let blank = Disc::blank(Format::Data);
    driver
        .machine_mut()
        .fdc_mut()
        .unwrap()
        .drive_mut(0)
        .insert(blank.clone(), false);
    driver.queue_text("SAVE\"X\"\n").unwrap();
    let mut rewind = Rewind::default();
    for _ in 0..500 {
        rewind.record(driver.machine());
        driver.run_frame();
    }
    let (saved, end) = (disc(&driver), driver.machine().now());
    assert!(saved != Some(blank));
    while rewind.step_back(&mut driver) {
        assert!(disc(&driver) == saved);
    }
    assert!(end - driver.machine().now() > MICROS_PER_SECOND);
}
