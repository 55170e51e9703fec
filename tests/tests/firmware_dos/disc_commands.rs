//! The disc system as a user meets it from BASIC.

use ayocpc_driver::Driver;
use ayocpc_media::{Disc, Format, amsdos};
use ayocpc_tests::{Firmware, Model, boot, config, driver, under_both_firmwares};

use crate::caller::{disc_in, enter, insert_disc, noise};

const QUESTION: &str = "\n\nRetry, Ignore or Cancel? ";

fn disc_of(files: &[(&str, usize)]) -> Disc {
    let mut disc = Disc::blank(Format::Data);
    for &(name, length) in files {
        amsdos::write(&mut disc, &name.parse().unwrap(), &noise(length)).unwrap();
    }
    disc
}

fn with_disc(firmware: Firmware, disc: Disc) -> Driver {
    let mut driver = boot(Model::Cpc6128, firmware);
    insert_disc(&mut driver, 0, disc);
    driver
}

#[track_caller]
fn expect(driver: &mut Driver, line: &str, output: &str) {
    assert_eq!(enter(driver, &format!("{line}\n")), output, "{line}");
}

fn listing(drive: char, user: u8, rows: &str, free: u8) -> String {
    format!("Drive {drive}: user {user:2}\n\n{rows}\n{free:3}K free")
}

#[test]
#[cfg_attr(not(amstrad_roms), ignore = "needs Amstrad's ROMs")]
fn each_disc_rom_runs_a_binary_under_the_other_firmware() {
    let firmwares = [Firmware::Amstrad, Firmware::Builtin];
    let mut configs = firmwares.map(|firmware| config(Model::Cpc6128, firmware, true));
    let [ours, theirs] = configs
        .each_mut()
        .map(|it| it.roms.upper.get_mut(&7).unwrap());
    std::mem::swap(ours, theirs);
    let name = "A.BIN".parse().unwrap();
    let print_percent_sign = [0x3E, b'%', 0xCD, 0x5A, 0xBB, 0x18, 0xFE];
    let file = amsdos::Header::binary(0x4000, 0x4000).wrap(&name, &print_percent_sign);
    let mut disc = Disc::blank(Format::Data);
    amsdos::write(&mut disc, &name, &file).unwrap();
    for config in configs {
        let mut driver = driver(config);
        driver.boot();
        insert_disc(&mut driver, 0, disc.clone());
        driver.type_text("RUN\"A\n").unwrap();
        driver.until("%", 5.0).unwrap();
    }
}

under_both_firmwares! {
    fn it_takes_the_same_memory(firmware) {
        for model in [Model::Cpc464, Model::Cpc6128] {
            let mut driver = driver(config(model, firmware, true));
            driver.boot();
            expect(&mut driver, "?HIMEM", " 42619 ");
        }
    }

    fn files_are_listed_in_columns(firmware) {
        let mut disc = disc_of(&[("C.BIN", 20000), ("A", 1), ("B.X", 1), ("H", 1), ("2:U", 1)]);
        let directory = &mut disc.track_mut(0, 0).sectors[0].data;
        // B.X becomes read-only, and H hidden.
        directory[3 * 32 + 9] |= 0x80;
        directory[4 * 32 + 10] |= 0x80;
        let driver = &mut with_disc(firmware, disc);
        let rows = "A       .      1K   C       .BIN  20K\nB       .X  *  1K\n";
        expect(driver, "CAT", &listing('A', 0, rows, 154));
        let rows = "C       .BIN   A       .   \nB       .X  \n";
        expect(driver, "|DIR", &listing('A', 0, rows, 154));
        expect(driver, "|DIR,\"?.b*\"", &listing('A', 0, "C       .BIN\n", 154));
        expect(driver, "|USER,2:CAT", &listing('A', 2, "U       .      1K\n", 154));
        expect(driver, "|ERA,\"0:*.*\"", "B       .X   is read only");
        expect(driver, "|DIR,\"0:\"", &listing('A', 0, "B       .X  \n", 176));
    }

    fn commands_say_what_is_wrong(firmware) {
        let driver = &mut with_disc(firmware, disc_of(&[("A", 1), ("B", 1)]));
        for (line, output) in [
            ("LOAD\"Z", "Z       .    not found"),
            ("?DERR", " 146 "),
            ("|ERA,\"Z.*\"", "Z       .??? not found"),
            ("|REN,\"A\",\"B\"", "A       .    already exists"),
            ("|REN,\"Y\",\"Z\"", "Z       .    not found"),
            ("|REN,\"B:Y\",\"A\"", "Bad command"),
            ("|USER,16", "Bad command"),
            ("|DRIVE,\"C\"", "Bad command"),
            ("|ERA", "Bad command"),
            ("MODE 0:LOAD\"Z", "Z       .    not\nfound"),
            ("MODE 1:|REN,\"5:C.D\",\"B\"", ""),
            ("|DIR,\"5:\"", &listing('A', 5, "C       .D  \n", 176)),
        ] {
            expect(driver, line, output);
        }
    }

    fn a_full_disc_loses_nothing(firmware) {
        let disc = disc_of(&[("BIG", 177 * 1024)]);
        let driver = &mut with_disc(firmware, disc);
        expect(driver, "SAVE\"BIG.\",B,0,2000", "Drive A: disc full");
        let kept = amsdos::read(&disc_in(driver, 0), &"BIG".parse().unwrap()).unwrap();
        assert!(kept == noise(177 * 1024));

        let names: Vec<_> = (0..64).map(|number| format!("F{number}")).collect();
        let files: Vec<_> = names.iter().map(|name| (&name[..], 1)).collect();
        let driver = &mut with_disc(firmware, disc_of(&files));
        expect(driver, "SAVE\"X\",B,0,1", "Drive A: directory full");
    }

    fn the_user_can_mend_a_fault_and_retry(firmware) {
        let driver = &mut boot(Model::Cpc6128, firmware);
        expect(driver, "|B", &format!("Drive B: disc missing{QUESTION}"));
        let fdc = driver.machine_mut().fdc_mut().unwrap();
        fdc.drive_mut(1).insert(Disc::blank(Format::Ibm), true);
        assert_eq!(enter(driver, "r"), "R");
        expect(driver, "CAT", &listing('B', 0, "", 154));
        let complaint = format!("Drive B: disc is write protected{QUESTION}");
        expect(driver, "SAVE\"X\",B,0,1", &complaint);
        assert_eq!(enter(driver, "c"), "C");
        expect(driver, "?DERR", " 194 ");
    }

    fn each_stream_can_go_to_tape(firmware) {
        let driver = &mut with_disc(firmware, disc_of(&[]));
        expect(driver, "|TAPE:|DISC:|TAPE.OUT:CAT", &listing('A', 0, "", 178));
        driver.type_text("SAVE\"X\",B,0,1\n").unwrap();
        driver.until("Press REC and PLAY", 1.0).unwrap();
    }
}
