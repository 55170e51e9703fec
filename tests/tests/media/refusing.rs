//! Files that cannot be used.

use ayocpc_media::amsdos::{Header, Name};

use crate::scratch::{Outcome, Scratch, basic, binary, dsk, tape, zip};

#[test]
fn each_gives_one_line_with_its_name_and_the_cause() {
    let cases: [(Vec<u8>, &str); 12] = [
        (vec![], "empty"),
        (b"CAPS\0\0\0\x0C".to_vec(), "IPF"),
        (b"HXCPICFE\0".to_vec(), "HFE"),
        (zip(&[("a.ipf", b"CAPS\0\0\0\x0C")]), "IPF"),
        (zip(&[("a.txt", b"Hello")]), "holds no CPC"),
        (zip(&[("a.dsk", &dsk(&[]))])[..200].to_vec(), "cut short"),
        (dsk(&[])[..50_000].to_vec(), "cut short"),
        (
            tape(&[("A", "10 END")]).to_cdt()[..400].to_vec(),
            "cut short",
        ),
        (binary("some text")[..130].to_vec(), "cut short"),
        (
            Header::binary(0xB000, 0xB000).wrap(&Name::nearest("x"), &[0; 4096]),
            "overwrite the firmware",
        ),
        (b"Dear reader,\n".to_vec(), "not a CPC disc"),
        (b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR".to_vec(), "not a CPC disc"),
    ];
    let scratch = Scratch::new();
    for (file, cause) in cases {
        scratch.write("the-file", file);
        Outcome::of(&mut scratch.headless(&["the-file"])).refused("the-file", cause);
    }
    Outcome::of(&mut scratch.headless(&["missing.dsk"])).refused("missing.dsk", "");
}

/// The parsers have their own mutation tests. This one reaches recognition, zips and autorun.
#[test]
fn seeded_damage_never_crashes_the_program() {
    let disc = dsk(&[
        ("GAME.BAS", basic("10 RUN\"code")),
        ("CODE.BIN", binary("x")),
    ]);
    let samples = [
        zip(&[("a.dsk", &disc)]),
        zip(&[("a.bas", b"10 END"), ("b.bin", &binary("x"))]),
        basic("10 END"),
        disc,
    ];
    let scratch = Scratch::new();
    let mut random = fastrand::Rng::with_seed(5);
    for sample in samples.iter().cycle().take(200) {
        let mut file = sample.clone();
        for _ in 0..3 {
            let at = random.usize(..file.len().min(3000));
            file[at] = random.u8(..);
        }
        scratch.write("damaged", file);
        let outcome = scratch.tool("info damaged");
        assert!(matches!(outcome.code, Some(0 | 2)), "{outcome:?}");
    }
}
