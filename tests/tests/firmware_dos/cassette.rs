//! The cassette pack.

use ayocpc_cpc::Key;
use ayocpc_media::amsdos::Header;
use ayocpc_media::{Baud, Tape};
use ayocpc_tests::{Firmware, Model, boot, under_both_firmwares};

use crate::caller::*;

const CAS_SET_SPEED: u16 = 0xBC68;
const CAS_NOISY: u16 = 0xBC6B;
const CAS_WRITE: u16 = 0xBC9E;
const CAS_READ: u16 = 0xBCA1;
const CAS_CHECK: u16 = 0xBCA4;
const END_OF_FILE: u8 = 0x0F;
const WRONG_STATE: u8 = 0x0E;

/// With no prompts, and writing at 2000 baud.
fn recorder(model: Model, firmware: Firmware, tape: Tape) -> Caller {
    let mut caller = Caller::new(model, firmware);
    if model != Model::Cpc464 {
        const JUMP_RESTORE: u16 = 0xBD37;
        caller.call_with(JUMP_RESTORE, 0);
    }
    caller.call_with(CAS_NOISY, 1);
    caller.call(CAS_SET_SPEED, registers(50, 0, 0, 167));
    insert_tape(&mut caller.0, tape);
    caller
}

fn tape_of(files: &[(&str, Header, &[u8])], baud: Baud) -> Tape {
    let mut tape = Tape::default();
    for &(name, header, contents) in files {
        tape.append_file(name, header, contents, baud).unwrap();
    }
    tape
}

fn assert_tape_passes(from: Firmware, to: Firmware) {
    let (code, text) = (noise(2100), prose(2049));
    let mut writer = recorder(Model::Cpc464, from, Tape::default());
    // Under the lower ROM.
    writer.save("Code", 2, 0x3F00, &code);
    writer.write_text("text", &text);
    let tape = tape_in(&mut writer.0);
    let files = tape.files().into_iter();
    let found: Vec<_> = files.map(|it| (it.name, it.contents)).collect();
    let wanted = [("CODE".into(), code.clone()), ("TEXT".into(), text.clone())];
    assert_eq!(found, wanted);

    let mut reader = recorder(Model::Cpc6128, to, tape);
    assert_eq!(reader.load("code", 2, 0x3F00), code);
    assert_eq!(reader.read_text(""), (text, END_OF_FILE));
}

#[test]
fn what_is_saved_loads_again() {
    assert_tape_passes(Firmware::Builtin, Firmware::Builtin);
}

#[test]
#[cfg_attr(not(amstrad_roms), ignore = "needs Amstrad's ROMs")]
fn tapes_pass_between_the_firmwares() {
    assert_tape_passes(Firmware::Builtin, Firmware::Amstrad);
    assert_tape_passes(Firmware::Amstrad, Firmware::Builtin);
}

#[test]
fn a_damaged_block_is_reported_and_esc_gives_up() {
    let mut cdt = tape_of(&[("A", Header::BASIC, &noise(600))], Baud::Fast).to_cdt();
    let in_the_data = cdt.len() - 300;
    cdt[in_the_data] ^= 1;
    let mut driver = boot(Model::Cpc464, Firmware::Builtin);
    insert_tape(&mut driver, Tape::from_bytes(&cdt).unwrap());
    driver.type_text("LOAD\"A\"\n ").unwrap();
    driver.until("block 1\nRead error b", 20.0).unwrap();
    driver.tap(Key::Esc);
    driver.wait(0.5);
    assert_eq!(driver.screen_text().matches("Ready").count(), 2);
    assert!(!driver.machine().peripherals().deck().motor_on());
}

under_both_firmwares! {
    fn a_record_is_read_at_the_address_that_the_jumpblock_gives(firmware) {
        for (model, [low, high]) in [(Model::Cpc464, [0x36, 0xA8]), (Model::Cpc6128, [0xA6, 0xA9])] {
            let tape = tape_of(&[("NAME", Header::BASIC, &noise(10))], Baud::Fast);
            let mut caller = recorder(model, firmware, tape);
            caller.machine().poke_bytes(0x9000, &[0xCF, low, high]);
            let exit = caller.call(0x9000, registers(0x2C, 0, 64, 0x4000));
            assert_eq!((exit.carry, exit.registers.a, exit.registers.bc), (true, 0, 0xF610));
            assert_eq!(caller.bytes(0x4000, 4), b"NAME");
            assert_eq!(caller.0.take_failure(), None);
        }
    }

    fn records_are_read_and_checked_at_any_speed(firmware) {
        let data = noise(300);
        for half_zero in [130, 333, 480] {
            let mut caller = recorder(Model::Cpc464, firmware, Tape::default());
            caller.call(CAS_SET_SPEED, registers(25, 0, 0, half_zero));
            caller.machine().poke_bytes(0x1000, &data);
            assert!(caller.call(CAS_WRITE, registers(0x55, 0, 300, 0x1000)).carry);
            let tape = tape_in(&mut caller.0);
            for (entry, address, error) in
                [(CAS_READ, 0x5000, None), (CAS_CHECK, 0x1000, None), (CAS_CHECK, 0x1001, Some(3))]
            {
                insert_tape(&mut caller.0, tape.clone());
                assert_eq!(caller.call(entry, registers(0x55, 0, 290, address)).error(), error);
            }
            assert_eq!(caller.bytes(0x5000, 291), [&data[..290], &[0]].concat());
        }
    }

    fn a_smeared_sync_bit_and_a_name_padded_with_spaces_are_accepted(firmware) {
        const FIRST_SYNC_PULSE: usize = 13;
        let mut cdt = tape_of(&[("WORN", Header::TEXT, b"ab")], Baud::Normal).to_cdt();
        let pulses = [1800u16, 1000].map(u16::to_le_bytes).concat();
        assert_eq!(cdt[FIRST_SYNC_PULSE..][..2], 1166u16.to_le_bytes());
        cdt[FIRST_SYNC_PULSE..][..4].copy_from_slice(&pulses);
        let mut caller = recorder(Model::Cpc464, firmware, Tape::from_bytes(&cdt).unwrap());
        assert_eq!(caller.read_text("worn  ").0, b"ab");
    }

    fn a_stream_is_used_in_one_way_only(firmware) {
        let tape = tape_of(&[("T", Header::TEXT, b"ab")], Baud::Fast);
        let mut caller = recorder(Model::Cpc6128, firmware, tape);
        for entry in [CAS_IN_CLOSE, CAS_IN_CHAR, CAS_IN_DIRECT, CAS_OUT_CLOSE, CAS_OUT_CHAR] {
            assert_eq!(caller.call_with(entry, 0).error(), Some(WRONG_STATE));
        }
        assert!(caller.open(CAS_IN_OPEN, "t").carry);
        assert_eq!(caller.open(CAS_IN_OPEN, "t").error(), Some(WRONG_STATE));
        assert_eq!(caller.call_with(CAS_IN_CHAR, 0).registers.a, b'a');
        assert_eq!(caller.call_with(CAS_IN_DIRECT, 0).error(), Some(WRONG_STATE));
        assert!(caller.call_with(CAS_TEST_EOF, 0).carry);
        assert_eq!(caller.call_with(CAS_IN_CHAR, 0).registers.a, b'b');
        assert_eq!(caller.call_with(CAS_TEST_EOF, 0).error(), Some(END_OF_FILE));
        caller.call_with(CAS_RETURN, 0);
        assert_eq!(caller.call_with(CAS_IN_CHAR, 0).registers.a, b'b');
    }

    fn the_user_is_told_what_goes_by(firmware) {
        let files = [("", Header::TEXT, &b"x"[..]), ("TWO", Header::binary(0x8000, 0), b"y")];
        let tape = tape_of(&files, Baud::Normal);
        let mut driver = boot(Model::Cpc464, firmware);
        insert_tape(&mut driver, tape.clone());
        driver.type_text("MEMORY 9999:LOAD\"two\"\n ").unwrap();
        let loading = "Press PLAY then any key:\n\
            Found   Unnamed file     block 1\n\
            Loading TWO block 1\nReady";
        driver.until(loading, 40.0).unwrap();
        insert_tape(&mut driver, tape);
        driver.type_text("CAT\n ").unwrap();
        let listed = "Unnamed file     block 1 * Ok\nTWO              block 1 & Ok";
        driver.until(listed, 40.0).unwrap();
    }
}
