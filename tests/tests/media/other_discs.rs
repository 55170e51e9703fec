//! HFE images, and the formats of ParaDOS, ROMDOS and Vortex.

use ayocpc_media::Format;

use crate::scratch::Scratch;

const COPIER: &str = r#"10 OPENIN "long.txt":OPENOUT "copy.txt"
20 WHILE NOT EOF:LINE INPUT #9,a$:PRINT #9,a$:WEND:CLOSEIN:CLOSEOUT:PRINT "Done""#;

/// The filler pushes the other files towards the end of the disc.
fn check_reading_and_writing(image: &str, format: Format, filler_kb: usize) {
    let (scratch, format) = (Scratch::new(), format.name());
    let tool = |line: String| scratch.tool(&line).succeeded();
    scratch.write("filler.dat", vec![1; 1024 * filler_kb]);
    let rows = (1..=200).map(|number| format!("{number:<200}\r\n"));
    scratch.write("long.txt", String::from_iter(rows));
    scratch.write("disc.bas", COPIER);
    tool(format!("disc new {image} --format {format}"));
    for file in ["filler.dat --raw", "long.txt --raw", "disc.bas"] {
        tool(format!("disc put {image} {file} --format {format}"));
    }
    scratch
        .run(&[image, "--timeout", "300", "--until", "Done", "--wait", "1"])
        .succeeded();
    tool(format!("disc get {image} *.* --to out"));
    assert!(
        scratch
            .read("out/COPY.TXT")
            .starts_with(&scratch.read("long.txt")),
        "{format}"
    );
    assert!(
        scratch.read("out/FILLER.DAT") == scratch.read("filler.dat"),
        "{format}"
    );
}

#[test]
fn a_program_on_a_big_disc_starts_and_reads_and_writes_there() {
    for format in Format::ALL.into_iter().filter(|it| !it.is_amsdos_s()) {
        let filler_kb = match format {
            Format::Parados41 => 110,
            Format::Parados80 | Format::Parados40D | Format::RomdosD40 | Format::RomdosD80 => 300,
            _ => 620,
        };
        check_reading_and_writing("a.dsk", format, filler_kb);
    }
}

#[test]
fn so_does_one_on_an_hfe() {
    check_reading_and_writing("a.hfe", Format::Data, 80);
    check_reading_and_writing("a.hfe", Format::RomdosD2, 100);
}

#[test]
fn a_disc_goes_to_hfe_and_back() {
    let scratch = Scratch::new();
    scratch.write("a.bas", "10 PRINT 6*7");
    for line in [
        "new a.dsk",
        "put a.dsk a.bas",
        "convert a.dsk b.hfe",
        "convert b.hfe c.dsk",
    ] {
        scratch.tool(&format!("disc {line}")).succeeded();
    }
    assert!(scratch.read("b.hfe").starts_with(b"HXCPICFE"));
    scratch.run(&["c.dsk", "--until", "42"]).succeeded();
    scratch
        .tool("disc convert a.dsk b.hfe")
        .refused("b.hfe", "--force");
}
