//! Files as other tools make them, and names that look like something else.

use std::io::Write;

use ayocpc_media::{Disc, Format, Snapshot};
use flate2::write::GzEncoder;

use crate::scratch::{Outcome, Scratch, basic, binary, dsk, zip};

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

#[test]
fn a_gzip_opens_and_is_never_written_to() {
    let scratch = Scratch::new();
    let packed = gzip(&dsk(&[("A.BAS", basic("10 SAVE\"B\":PRINT 6*7"))]));
    scratch.write("a.dsk.gz", &packed);
    scratch.run(&["a.dsk.gz", "--until", "42"]);
    assert!(scratch.read("a.dsk.gz") == packed);
    scratch.write("cut.gz", &packed[..packed.len() - 9]);
    scratch.tool("info cut.gz").refused("cut.gz", "");
    scratch.write("bomb.gz", gzip(&vec![b'1'; 3 << 20]));
    scratch.tool("info bomb.gz").refused("bomb.gz", "1 MB");
}

/// Short of a match of 258 bytes, Deflate64 packs as Deflate does.
#[test]
fn a_zip_made_with_deflate64_opens() {
    let mut packed = zip(&[("a.bas", b"10 PRINT 6*7:REM packed packed packed\n")]);
    let directory = packed.windows(4).position(|mark| mark == b"PK\x01\x02");
    for method in [8, directory.unwrap() + 10] {
        assert_eq!(std::mem::replace(&mut packed[method], 9), 8);
    }
    let scratch = Scratch::new();
    scratch.write("a.zip", packed);
    scratch.run(&["a.zip", "--until", "42"]);
}

#[test]
fn loose_files_that_overflow_a_disc_open_and_the_rest_are_named() {
    let large = [binary("x"), vec![0; 100_000]].concat();
    let members: [(&str, &[u8]); 3] = [
        ("a.bin", &large),
        ("b.bin", &large),
        ("disc.bas", b"10 PRINT 6*7"),
    ];
    let scratch = Scratch::new();
    scratch.write("a.zip", zip(&members));
    let told = scratch.run(&["a.zip", "--until", "42"]).stderr;
    assert!(told.contains("b.bin is not put on the disc"), "{told}");
}

#[test]
fn text_that_is_no_listing_is_told_what_would_open() {
    let scratch = Scratch::new();
    scratch.write("a.s19", "S104000000FB\nS9030000FC\n");
    scratch
        .tool("info a.s19")
        .refused("a.s19", "opens DSK, CDT");
}

#[test]
fn a_disc_that_ends_with_the_bare_header_of_a_spare_track_opens() {
    const TRACKS: usize = 0x30;
    let extended = Disc::blank(Format::Data).to_dsk();
    let mut image = [&extended[..], &extended[0x100..0x200]].concat();
    image[..34].copy_from_slice(b"MV - CPCEMU Disk-File\r\nDisk-Info\r\n");
    image[TRACKS..TRACKS + 4].copy_from_slice(&[42, 1, 0x00, 0x13]);
    image[TRACKS + 4..0x100].fill(0);
    let scratch = Scratch::new();
    scratch.write("a.dsk", image);
    scratch.run(&[
        "a.dsk",
        "--no-autorun",
        "--type",
        r"CAT\n",
        "--until",
        "178K free",
    ]);
}

#[test]
fn a_name_may_start_with_a_hyphen() {
    let scratch = Scratch::new();
    scratch.write("a.dsk", dsk(&[("-NAME.BAS", basic("10 PRINT 6*7"))]));
    scratch.run(&["a.dsk", "--run", "-NAME", "--until", "42"]);
}

#[test]
fn the_roms_in_a_snapshot_are_fitted() {
    let mut snapshot = Snapshot::default();
    (snapshot.model, snapshot.upper_rom) = (2, 0x1A);
    let chunk =
        |name: &[u8], data: &[u8]| [name, &(data.len() as u32).to_le_bytes(), data].concat();
    // LD A,(&C004); LD (&4000),A; JR $
    let lower = chunk(b"LOWR", &[0x3A, 0x04, 0xC0, 0x32, 0x00, 0x40, 0x18, 0xFE]);
    let upper = chunk(b"RM1A", &[0xE5, 5, 42]);
    let scratch = Scratch::new();
    scratch.write("a.sna", [snapshot.to_sna(), lower, upper].concat());
    scratch.run(&[
        "a.sna",
        "--wait",
        "0.1",
        "--expect-memory",
        "at=0x4000, bytes=[42]",
    ]);
}

#[test]
fn a_picture_straight_after_a_state_is_whole_and_takes_no_more_time() {
    let scratch = Scratch::new();
    let steps = |name: &str| format!("--screenshot {name}.png --dump-ram {name}.ram");
    for wait in ["1", "1.005", "1.01", "1.015"] {
        let first = format!(
            "--no-autorun --wait {wait} --save-state s.state {}",
            steps("a")
        );
        for line in [first, format!("--load-state s.state {}", steps("b"))] {
            scratch.run(&Vec::from_iter(line.split(' ')));
        }
        assert!(scratch.read("a.png") == scratch.read("b.png"), "{wait}");
        assert!(scratch.read("a.ram") == scratch.read("b.ram"), "{wait}");
    }
}

#[test]
fn a_script_may_be_utf_16_and_have_any_quotes() {
    let script = "\u{FEFF}key_delay 70000\nkey_output “PRINT 6*”\nkey_output \"LEN(\"abcdefg\")\\(RET)\" ; \"x\"\n";
    let scratch = Scratch::new();
    scratch.write(
        "a.csl",
        Vec::from_iter(script.encode_utf16().flat_map(u16::to_le_bytes)),
    );
    scratch.run(&["--no-autorun", "--csl", "a.csl", "--until", " 42"]);
}

#[test]
fn a_line_of_a_megabyte_is_refused_for_its_size() {
    let scratch = Scratch::new();
    scratch.write("a.bas", format!("10 {}", "a=1:".repeat(250_000)));
    Outcome::of(&mut scratch.headless(&["a.bas"])).refused("a.bas", "does not fit");
}

#[test]
fn ayo_plays_from_the_rows_of_a_screen() {
    let listing = include_str!("../../../disks/ayo.bas");
    for width in [40, 80] {
        let rows = listing
            .lines()
            .flat_map(|line| line.as_bytes().chunks(width));
        let scratch = Scratch::new();
        scratch.write("ayo.bas", Vec::from_iter(rows).join(&b'\n'));
        let told = scratch.run(&["ayo.bas", "--until", "START GAME"]).stderr;
        assert!(told.contains(&format!("cut at {width} columns")), "{told}");
    }
}

#[test]
fn a_name_with_a_sign_that_amsdos_refuses_gets_one_that_it_opens() {
    let scratch = Scratch::new();
    scratch.write("100%.bas", "10 PRINT 6*7");
    scratch.tool("disc new a.dsk").succeeded();
    scratch.tool("disc put a.dsk 100%.bas").succeeded();
    scratch.run(&["a.dsk", "--until", "42"]);
}
