//! Telling the user when a program has failed under the built-in firmware, and only then.

use ayocpc_cpc::{Config, Machine, Model, snapshot};
use ayocpc_driver::failure::{Failure, runs_its_roms};
use ayocpc_tests::{Firmware, Folder, boot, root};

/// Calls `code` at &8000 some seconds after the last key.
fn failure_of(code: &[u8]) -> Option<Failure> {
    let mut driver = boot(Model::Cpc6128, Firmware::Builtin);
    driver.machine_mut().poke_bytes(0x8000, code);
    driver
        .type_text("FOR i=1 TO 3000:NEXT:CALL &8000\n")
        .unwrap();
    driver.wait(6.0);
    driver.take_failure()
}

#[test]
fn each_way_of_going_astray_is_told() {
    let jump_into_rom = [0xCD, 0x06, 0xB9, 0xC3, 0x34, 0x12];
    assert_eq!(failure_of(&jump_into_rom), Some(Failure::RomEntry(0x1234)));
    assert_eq!(failure_of(&[0xC7]), Some(Failure::Reset));
    assert_eq!(failure_of(&[0xF3, 0xC3, 0x00, 0x02]), Some(Failure::Adrift));
}

#[test]
fn a_program_may_take_a_restart_for_itself() {
    let put_ret_at_8_and_call_it = [0xF3, 0x3E, 0xC9, 0x32, 0x08, 0x00, 0xCF, 0x18, 0xFE];
    assert_eq!(failure_of(&put_ret_at_8_and_call_it), None);
}

#[test]
fn a_reset_that_was_asked_for_is_no_failure() {
    let mut driver = boot(Model::Cpc464, Firmware::Builtin);
    driver.type_text("CALL 0\n").unwrap();
    driver.wait(5.0);
    driver.machine_mut().reset();
    driver.wait(5.0);
    assert_eq!(driver.take_failure(), None);
}

#[test]
fn a_snapshot_needs_its_roms_only_if_it_runs_them() {
    let runs_them = |machine: &Machine| {
        let config: &Config = machine.config();
        runs_its_roms(&snapshot::take(machine), config)
    };
    let mut driver = boot(Model::Cpc6128, Firmware::Builtin);
    assert!(runs_them(driver.machine()));
    driver.machine_mut().poke_bytes(0x8000, &[0xF3, 0x18, 0xFE]);
    driver.type_text("CALL &8000\n").unwrap();
    assert!(!runs_them(driver.machine()));
}

/// It was taken while `10 INPUT a:PRINT a*7` was waiting.
#[test]
fn a_snapshot_from_release_0_1_carries_on_under_that_firmware() {
    let file = root().join("tests/data/snapshots/release-0.1.sna");
    let file = file.to_str().unwrap();
    let ran = Folder::default().run(&["--headless", file, "--type", "6\\n", "--until", " 42"]);
    assert_eq!(ran.expect(0, &[]).stderr, "");
}

#[test]
fn the_program_tells_of_a_reset_on_each_model() {
    let folder = ayocpc_tests::Folder::default();
    folder.write("a.bas", "10 FOR i=1 TO 3000:NEXT:CALL 0");
    for model in ["464", "664", "6128"] {
        let arguments = [
            "--headless",
            "--firmware=builtin",
            "a.bas",
            "--wait=7",
            "--model",
            model,
        ];
        folder.run(&arguments).expect(0, &["has reset the machine"]);
    }
}
