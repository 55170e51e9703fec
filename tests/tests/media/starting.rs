//! Each kind of file starts unaided.

use std::io::Cursor;

use ayocpc_media::amsdos::{Header, Name};
use ayocpc_media::{Format, Playhead, Snapshot, Tape};
use ayocpc_tests::under_both_firmwares;

use crate::scratch::{
    Outcome, Scratch, basic, binary, data, disc_of, dsk, printing_code, tape, tokens, zip,
};

const MODELS: [&str; 3] = ["464", "664", "6128"];
/// Its output differs from its text, so that only running it shows `DONE 42`.
const PROGRAM: &str = "10 a$=\"DO\":PRINT a$;\"NE\";6*7";
const DONE: &str = "DONE 42";

fn wav(tape: &Tape) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: 25_000,
        bits_per_sample: 8,
        sample_format: hound::SampleFormat::Int,
    };
    let mut writer = hound::WavWriter::new(&mut file, spec).unwrap();
    let mut head = Playhead::default();
    for position in (0..tape.duration()).step_by(40) {
        writer
            .write_sample(if tape.level_at(position, &mut head) {
                60_i8
            } else {
                -60
            })
            .unwrap();
    }
    writer.finalize().unwrap();
    file.into_inner()
}

under_both_firmwares! {
    fn programs_and_discs_start_on_every_model(firmware) {
        let scratch = Scratch::with(firmware);
        let scrambled = ayocpc_basic::unprotect(&tokens(PROGRAM));
        let protected = Header { file_type: 1, ..Header::BASIC }.wrap(&Name::nearest("p"), &scrambled);
        let disc = dsk(&[("DATA.BIN", data()), ("GAME.BAS", basic(PROGRAM))]);
        for file in [PROGRAM.into(), basic(PROGRAM), tokens(PROGRAM), protected, binary(DONE), disc] {
            scratch.write("no-extension", file);
            for model in MODELS {
                scratch.run(&["no-extension", "--model", model, "--timeout", "10", "--until", DONE]);
            }
        }
    }

    fn a_tape_calls_for_a_464_and_needs_bar_tape_on_the_others(firmware) {
        let scratch = Scratch::with(firmware);
        scratch.write("a.cdt", [&tape(&[("A", PROGRAM)]).to_cdt()[..], b"From somewhere"].concat());
        let outcome = scratch.run(&["a.cdt", "--until", DONE, "--snapshot", "a.sna"]);
        assert!(outcome.stderr.contains("14 bytes of text after the last block") && outcome.stderr.contains("typed RUN\""));
        assert_eq!(Snapshot::from_sna(&scratch.read("a.sna")).unwrap().model, 0);
        for model in ["664", "6128"] {
            assert!(scratch.run(&["a.cdt", "--model", model, "--until", DONE]).stderr.contains("typed |TAPE and RUN\""));
        }
    }

    fn a_recording_of_a_tape_starts(firmware) {
        let scratch = Scratch::with(firmware);
        scratch.write("a.wav", wav(&tape(&[("A", PROGRAM)])));
        scratch.run(&["a.wav", "--until", DONE]);
    }

    fn a_boot_sector_starts(firmware) {
        let scratch = Scratch::with(firmware);
        let mut disc = disc_of(Format::System, &[]);
        let code = printing_code(0x100, DONE);
        disc.track_mut(0, 0).sectors[0].data[..code.len()].copy_from_slice(&code);
        scratch.write("a.dsk", disc.to_dsk());
        assert!(scratch.run(&["a.dsk", "--until", DONE]).stderr.contains("typed |CPM"));
    }

    fn a_snapshot_brings_back_its_machine_and_program(firmware) {
        let scratch = Scratch::with(firmware);
        scratch.write("a.bas", "10 OUT &7F00,&FF:POKE &4000,7:OUT &7F00,&C0\n20 WHILE INKEY$=\"\":WEND\n30 OUT &7F00,&FF:PRINT\"DONE\"6*PEEK(&4000)");
        scratch.run(&["a.bas", "--model", "664", "--crtc", "1", "--ram", "576", "--wait", "0.503", "--snapshot", "a.sna"]);
        let outcome = scratch.run(&["a.sna", "--snapshot", "b.sna", "--type", "x", "--until", DONE]);
        assert_eq!(outcome.stderr, "");
        let snapshot = Snapshot::from_sna(&scratch.read("a.sna")).unwrap();
        assert_eq!((snapshot.version, snapshot.model, snapshot.crtc_type, snapshot.ram.len()), (3, 1, 1, 576 * 1024));
        assert!(scratch.read("a.sna") == scratch.read("b.sna"));
        Outcome::of(&mut scratch.headless(&["a.sna", "--ram", "128"])).refused("snapshot", "needs 576K");
    }
}

#[test]
fn the_catalogue_is_shown_when_nothing_stands_out_and_run_chooses() {
    let scratch = Scratch::new();
    scratch.write(
        "a.dsk",
        dsk(&[
            ("ONE.BAS", basic("10 END")),
            ("TWO.BAS", basic(PROGRAM)),
            ("3:SIX", binary("SIXTH")),
        ]),
    );
    assert!(
        scratch
            .run(&["a.dsk", "--until", "TWO     .BAS"])
            .stderr
            .contains("--run NAME")
    );
    scratch.run(&["a.dsk", "--run", "two", "--until", DONE]);
    scratch.run(&["a.dsk", "--run", "3:six", "--until", "SIXTH"]);
    Outcome::of(&mut scratch.headless(&["a.dsk", "--run", "ten"]))
        .refused("a.dsk", "no ten on the disc");

    scratch.write(
        "a.cdt",
        tape(&[("ONE", "10 END"), ("TWO", PROGRAM)]).to_cdt(),
    );
    scratch.run(&["a.cdt", "--run", "two", "--until", DONE]);
}

#[test]
fn no_autorun_loads_a_listing_without_running_it() {
    let scratch = Scratch::new();
    scratch.write("a.bas", PROGRAM);
    let screen = scratch
        .run(&[
            "a.bas",
            "--no-autorun",
            "--type",
            "LIST\\n",
            "--wait",
            "1",
            "--screen-text",
        ])
        .stdout;
    assert!(
        screen.contains(PROGRAM) && !screen.contains(DONE),
        "{screen}"
    );
}

#[test]
fn a_second_disc_goes_to_drive_b_from_the_command_line_or_a_zip() {
    let scratch = Scratch::new();
    let (first, second) = (
        dsk(&[("A.BAS", basic("10 RUN\"b:next\""))]),
        dsk(&[("NEXT.BAS", basic(PROGRAM))]),
    );
    scratch.write("1.dsk", &first);
    scratch.write("2.dsk", &second);
    scratch.run(&["1.dsk", "2.dsk", "--until", DONE]);
    let members = [
        ("x/Disc 10.dsk", &second[..]),
        ("read.me", b"1 Enjoy"),
        ("__MACOSX/._Disc 9.dsk", b"?"),
        ("x/Disc 9.dsk", &first),
    ];
    scratch.write("set.zip", zip(&members));
    scratch.run(&["set.zip", "--until", DONE]);
}

#[test]
fn a_zip_may_hold_a_tape_a_listing_or_loose_files() {
    let scratch = Scratch::new();
    let (cdt, loader, code) = (
        tape(&[("A", PROGRAM)]).to_cdt(),
        b"10 RUN\"code\"\n",
        binary(DONE),
    );
    let remark = ("readme.txt", &b"Have fun"[..]);
    for members in [
        [("a.cdt", &cdt[..]), remark],
        [("a.bas", PROGRAM.as_bytes()), remark],
        [("code.bin", &code), ("go.bas", loader)],
    ] {
        scratch.write("a.zip", zip(&members));
        scratch.run(&["a.zip", "--until", DONE]);
    }
}

#[test]
fn a_listing_finds_the_data_given_with_it() {
    let scratch = Scratch::new();
    scratch.write("a.bas", "10 PRINT\"DONE\"6*PEEK(&4000)");
    scratch.write("data.bin", data());
    scratch.run(&["a.bas", "data.bin", "--until", DONE]);
}
