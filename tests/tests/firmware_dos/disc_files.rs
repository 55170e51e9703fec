//! Files on disc, through the stream entries.

use ayocpc_media::amsdos::{self, Header};
use ayocpc_media::{Disc, Format};
use ayocpc_tests::{Firmware, Model, under_both_firmwares};

use crate::caller::*;

const END_OF_TEXT: u8 = 0x1A;
const BAD_COMMAND: u8 = 0x90;

fn with_disc(firmware: Firmware, disc: Disc) -> Caller {
    let mut caller = Caller::new(Model::Cpc6128, firmware);
    insert_disc(&mut caller.0, 0, disc);
    caller
}

fn names_on(disc: &Disc) -> Vec<String> {
    let files = amsdos::catalogue(disc).unwrap().files;
    files.iter().map(|file| file.name.to_string()).collect()
}

fn assert_discs_pass(from: Firmware, to: Firmware) {
    // The long file needs a second directory entry, and the text a second buffer.
    let (long, secret, text) = (noise(16384), noise(200), prose(2100));
    for format in [Format::Data, Format::System, Format::Ibm] {
        let mut writer = with_disc(from, Disc::blank(format));
        writer.save("long", 2, 0x3000, &long);
        writer.save("secret", 1, 0xC000, &secret);
        writer.write_text("3:note.txt", &text);
        let disc = disc_in(&writer.0, 0);
        assert_eq!(names_on(&disc), ["LONG.BIN", "SECRET.BAS", "3:NOTE.TXT"]);
        let file = amsdos::read(&disc, &"LONG.BIN".parse().unwrap()).unwrap();
        let header = Header::binary(0x3000, 0x3001);
        assert_eq!(Header::split(&file), Some((header, &long[..])));

        let mut reader = with_disc(to, disc);
        assert_eq!(reader.load("long", 2, 0x3000), long);
        assert_eq!(reader.load("secret", 1, 0xC000), secret);
        assert_eq!(reader.read_text("3:note.txt"), (text.clone(), END_OF_TEXT));
    }
}

#[test]
fn what_is_saved_loads_again() {
    assert_discs_pass(Firmware::Builtin, Firmware::Builtin);
}

#[test]
#[cfg_attr(not(amstrad_roms), ignore = "needs Amstrad's ROMs")]
fn discs_pass_between_the_firmwares() {
    assert_discs_pass(Firmware::Builtin, Firmware::Amstrad);
    assert_discs_pass(Firmware::Amstrad, Firmware::Builtin);
}

#[test]
fn a_swapped_disc_is_not_written_to() {
    let mut other = Disc::blank(Format::Data);
    amsdos::write(&mut other, &"KEEP".parse().unwrap(), &noise(900)).unwrap();
    let mut caller = with_disc(Firmware::Builtin, Disc::blank(Format::Data));
    assert!(caller.open(CAS_OUT_OPEN, "new").carry);
    assert!(caller.call_with(CAS_OUT_CHAR, b'x').carry);
    insert_disc(&mut caller.0, 0, other.clone());
    assert_eq!(caller.call_with(CAS_OUT_CLOSE, 0).error(), Some(0x95));
    assert!(caller.0.screen_contains("disc changed, closing NEW"));
    assert_eq!(disc_in(&caller.0, 0), other);
}

under_both_firmwares! {
    fn a_file_may_run_on_into_the_work_area(firmware) {
        let (name, data, mut disc) = ("A".parse().unwrap(), noise(0xB00), Disc::blank(Format::Data));
        amsdos::write(&mut disc, &name, &Header::binary(0, 0).wrap(&name, &data)).unwrap();
        let mut caller = with_disc(firmware, disc);
        assert!(caller.open(CAS_IN_OPEN, "A").carry);
        assert!(caller.call(CAS_IN_DIRECT, registers(0, 0, 0, 0xA100)).carry);
        assert_eq!(caller.bytes(0xA100, 0x600), &data[..0x600]);
    }

    fn ix_is_kept_as_compiled_programs_need(firmware) {
        let caller = &mut Caller::new(Model::Cpc6128, firmware);
        insert_disc(&mut caller.0, 0, Disc::blank(Format::Data));
        caller.machine().registers_mut().ix = 0x1234;
        caller.save("A", 2, 0x4000, &noise(300));
        caller.load("A", 2, 0x4000);
        caller.write_text("B", b"text");
        caller.read_text("B");
        assert_eq!(caller.machine().registers().ix, 0x1234);
    }

    fn saving_again_keeps_one_backup(firmware) {
        let mut caller = with_disc(firmware, Disc::blank(Format::Data));
        for length in [10, 20, 30] {
            caller.save("a", 2, 0x4000, &noise(length));
        }
        caller.write_text("empty", b"");
        assert_eq!(names_on(&disc_in(&caller.0, 0)), ["A.BAK", "A.BIN"]);
        assert_eq!(caller.load("a.bak", 2, 0x4000), noise(20));
        assert_eq!(caller.load("a", 2, 0x4000), noise(30));
    }

    fn a_file_is_as_long_as_its_real_length(firmware) {
        let name = "A".parse().unwrap();
        let mut file = Header::binary(0x4000, 0).wrap(&name, b"abc");
        // Some assemblers leave the other length empty. Moving it keeps the checksum.
        file.swap(24, 30);
        let mut disc = Disc::blank(Format::Data);
        amsdos::write(&mut disc, &name, &file).unwrap();
        let mut caller = with_disc(firmware, disc);
        assert_eq!(caller.open(CAS_IN_OPEN, "a").registers.bc, 0);
        assert!(caller.call(CAS_IN_DIRECT, registers(0, 0, 0, 0x4000)).carry);
        assert_eq!(caller.bytes(0x4000, 4), b"abc\0");
    }

    fn one_file_is_read_while_another_is_written(firmware) {
        let text = prose(4500);
        let mut disc = Disc::blank(Format::Data);
        amsdos::write(&mut disc, &"IN".parse().unwrap(), &text).unwrap();
        let mut caller = with_disc(firmware, disc);
        assert!(caller.open(CAS_IN_OPEN, "in").carry);
        caller.machine().poke_bytes(0x7000, b"OUT");
        assert!(caller.call(CAS_OUT_OPEN, registers(0, 3 << 8, 0x6000, 0x7000)).carry);
        for _ in &text {
            assert!(caller.call_with(CAS_TEST_EOF, 0).carry);
            let character = caller.call_with(CAS_IN_CHAR, 0).registers.a;
            assert!(caller.call_with(CAS_OUT_CHAR, character).carry);
        }
        assert!(caller.call_with(CAS_OUT_CLOSE, 0).carry);
        assert!(caller.call_with(CAS_IN_CLOSE, 0).carry);
        assert_eq!(caller.read_text("out"), (text, END_OF_TEXT));
    }

    fn names_are_parsed_as_amsdos_does(firmware) {
        const CAS_OUT_ABANDON: u16 = 0xBC92;
        let mut caller = with_disc(firmware, Disc::blank(Format::Data));
        for (name, parsed) in [
            (" a . b ", b"\0A       B  "),
            ("15a :x$.", b"\x0FX$         "),
            (":abcdefgh.ijk", b"\0ABCDEFGHIJK"),
        ] {
            let header = caller.open(CAS_OUT_OPEN, name).registers.hl;
            assert_eq!(caller.bytes(header, 12), parsed);
            caller.call_with(CAS_OUT_ABANDON, 0);
        }
        for name in ["", "a:", "a b", "a_", "*.bas", ".a", "abcdefghi", "a.bcde", "16:a", "c:a"] {
            let exit = caller.open(CAS_IN_OPEN, name);
            assert_eq!((exit.error(), exit.zero), (Some(BAD_COMMAND), true), "{name}");
        }
    }

    fn the_work_area_is_where_loaders_look(firmware) {
        let mut caller = with_disc(firmware, Disc::blank(Format::Data));
        caller.save("game", 2, 0x4000, &noise(300));
        assert_eq!(caller.open(CAS_IN_OPEN, "game").registers.hl, 0xA755);
        let machine = caller.machine();
        // The area, the length and entry in the header, and drive A's parameters.
        let words = [0xBE7D, 0xA76D, 0xA76F, 0xBE42].map(|address| machine.peek_word(address));
        assert_eq!(words, [0xA700, 300, 0x4001, 0xA890]);
        assert_eq!(caller.bytes(0xA89F, 2), [0xC1, 9]);
        assert_eq!(caller.bytes(0xA70A, 11), b"GAME    BIN");
        assert_eq!(caller.bytes(CAS_IN_OPEN, 3), [0xDF, 0x8B, 0xA8]);
    }

    fn a_loader_can_move_the_work_area(firmware) {
        const JUMP_RESTORE: u16 = 0xBD37;
        const KL_INIT_BACK: u16 = 0xBCCE;
        let mut caller = with_disc(firmware, Disc::blank(Format::System));
        caller.save("game", 2, 0x4000, &noise(300));
        caller.call_with(JUMP_RESTORE, 0);
        let top = caller.call(KL_INIT_BACK, registers(0, 7, 0x0040, 0x8FFF)).registers.hl;
        assert_eq!((top, caller.machine().peek_word(0xBE7D)), (0x8AFB, 0x8B00));
        assert_eq!(caller.load("game", 2, 0x4000), noise(300));
    }
}
