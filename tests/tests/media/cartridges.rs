//! Cartridges, and the Plus range as a user starts it.

use ayocpc_media::Cartridge;
use ayocpc_tests::{Firmware, amstrad_roms_folder, under_both_firmwares};

use crate::scratch::{Outcome, Scratch, basic, dsk, zip};

/// Its first page copies a byte of its last to &4000, and stops.
fn game() -> Cartridge {
    // LD BC,&DF9F; OUT (C),C; LD A,(&C000); LD (&4000),A; HALT
    let code = [
        0x01, 0x9F, 0xDF, 0xED, 0x49, 0x3A, 0, 0xC0, 0x32, 0, 0x40, 0x76,
    ];
    let mut pages = vec![[0; 0x4000], [0; 0x4000], [0; 0x4000], [42; 0x4000]];
    pages[0][..code.len()].copy_from_slice(&code);
    Cartridge {
        pages,
        faults: Vec::new(),
    }
}

const HAS_RUN: [&str; 4] = ["--wait", "0.1", "--expect-memory", "at=0x4000, bytes=[42]"];

#[test]
fn a_game_starts_as_a_cpr_a_raw_file_or_either_in_a_zip() {
    let (scratch, cpr, raw) = (Scratch::new(), game().to_cpr(), game().pages.concat());
    for (name, file) in [
        ("any name", cpr.clone()),
        ("game.bin", raw.clone()),
        ("game.CPR", raw.clone()),
        ("a.zip", zip(&[("read.txt", b"Hello"), ("x.cpr", &cpr)])),
        ("b.zip", zip(&[("read.txt", b"Hello"), ("x.bin", &raw)])),
    ] {
        scratch.write(name, file);
        scratch.run(&[&[name][..], &HAS_RUN].concat());
    }
    scratch.run(&[&["game.bin", "--model", "gx4000"][..], &HAS_RUN].concat());
    scratch.run(&["game.bin", "--save-state", "a.state"]);
    assert!(scratch.tool("info a.state").stdout.contains("6128plus"));
    let on_a_cpc = Outcome::of(&mut scratch.headless(&["game.bin", "--model", "664"]));
    on_a_cpc.refused("664", "takes no cartridge");
    let as_output = Outcome::of(&mut scratch.headless(&["--dump-ram", "game.CPR"]));
    as_output.refused("game.CPR", "a cartridge");
}

#[test]
fn a_broken_cartridge_is_refused_or_noted_with_the_cause() {
    let (scratch, good) = (Scratch::new(), game().to_cpr());
    let altered =
        |at: usize, bytes: &[u8]| [&good[..at], bytes, &good[at + bytes.len()..]].concat();
    for (file, cause) in [
        (good[..12].to_vec(), "no pages"),
        (altered(12, b"cb09"), "no page 0"),
        (altered(12, b"cb01"), "page 1 twice"),
        (altered(12, b"cb32"), "a page 32"),
        (
            [&altered(16, &[0, 0xC1])[..], &[42; 0x4000]].concat(),
            "wrong length",
        ),
        ([&good[..], &[0; 1 << 20]].concat(), "over 1 MB"),
    ] {
        scratch.write("bad.cpr", file);
        Outcome::of(&mut scratch.headless(&["bad.cpr"])).refused("bad.cpr", cause);
    }
    for (file, note) in [
        (altered(4, &[0xFF; 4]), ""),
        ([&good[..], b"A remark by a collector"].concat(), ""),
        (
            good[..good.len() - 9].to_vec(),
            "page 3 has 16375 of its 16384 bytes",
        ),
    ] {
        scratch.write("odd.cpr", file);
        let said = scratch.run(&[&["odd.cpr"][..], &HAS_RUN].concat()).stderr;
        assert!(
            said.contains(note) && said.is_empty() == note.is_empty(),
            "{said}"
        );
    }
}

under_both_firmwares! {
    fn each_plus_boots_and_runs_a_disc_or_ayo(firmware) {
        let scratch = Scratch::with(firmware);
        scratch.write("a.dsk", dsk(&[("DISC.BAS", basic("10 PRINT 6*7"))]));
        for model in ["464plus", "6128plus"] {
            scratch.run(&["--model", model, "a.dsk", "--until", " 42"]);
            scratch.run(&["--model", model, "--timeout", "300", "--until", "START GAME"]);
        }
    }
}

#[test]
#[cfg_attr(not(amstrad_roms), ignore = "needs Amstrad's ROMs")]
fn steps_begin_past_the_system_cartridges_menu_and_its_game_plays() {
    let scratch = Scratch::with(Firmware::Builtin);
    let cartridge = amstrad_roms_folder().join("system.cpr");
    let cartridge = cartridge.to_str().unwrap();
    scratch.run(&[
        cartridge,
        "--type",
        "PRINT 6*7\\n",
        "--expect-screen",
        " 42",
    ]);
    scratch.run(&[
        cartridge,
        "--run",
        "|GAME",
        "--wait",
        "9",
        "--screenshot",
        "a.png",
    ]);
    let picture = png::Decoder::new(std::io::Cursor::new(scratch.read("a.png")));
    let mut picture = picture.read_info().unwrap();
    let mut pixels = vec![0; picture.output_buffer_size().unwrap()];
    picture.next_frame(&mut pixels).unwrap();
    let levels = std::collections::BTreeSet::from_iter(pixels);
    assert!(levels.len() > 6, "a CPC has three levels of each primary");
}

#[test]
fn a_script_chooses_a_plus_and_a_snapshot_brings_it_back() {
    let scratch = Scratch::new();
    scratch.write(
        "a.csl",
        "cpc_model 5\nwait 1500000\nkey_delay 60000 60000\nkey_output 'a=42\\(RET)'\nwait 100000\n",
    );
    scratch.run(&["--no-autorun", "--csl", "a.csl", "--snapshot", "a.sna"]);
    assert!(scratch.tool("info a.sna").stdout.contains("464plus"));
    let resumed = scratch.run(&["a.sna", "--type", "PRINT a\\n", "--expect-screen", " 42\n"]);
    assert_eq!(resumed.stderr, "");
}
