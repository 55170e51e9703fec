//! A listing gives the same program however it was saved or pasted.

use crate::scratch::{Outcome, Scratch};

const CLEAN: &str = "10 PRINT \"£\";2^3\n20 PRINT \"end\n";

fn listed(scratch: &Scratch, file: &[u8]) -> Outcome {
    scratch.write("a.bas", file);
    scratch.tool("basic list a.bas")
}

#[test]
fn every_way_of_saving_gives_the_same_program() {
    let utf_16 = |to_bytes: fn(u16) -> [u8; 2]| {
        format!("\u{FEFF}{CLEAN}")
            .encode_utf16()
            .flat_map(to_bytes)
            .collect()
    };
    let as_the_cpc_saves = b"10 PRINT \"\xA3\";2^3\r\n20 PRINT \"end\r\n\x1A30 junk\0\xFF".to_vec();
    let texts = [
        CLEAN.replace('\n', "\r\n"),
        CLEAN.trim_end().into(),
        CLEAN.replace('\n', "\n\n"),
        format!("20 STOP\n{CLEAN}"),
        format!("\u{FEFF}{CLEAN}"),
        format!("Extended edition, by a reader\n\n{CLEAN}"),
        "10\u{A0}PRINT “£”;2↑3\n20 PRINT “end\n".into(),
    ];
    let scratch = Scratch::new();
    let files = texts.map(String::into_bytes).into_iter().chain([
        as_the_cpc_saves,
        utf_16(u16::to_le_bytes),
        utf_16(u16::to_be_bytes),
    ]);
    for file in files {
        assert_eq!(
            listed(&scratch, &file).succeeded().stdout,
            CLEAN,
            "{}",
            file.escape_ascii()
        );
    }
}

#[test]
fn control_codes_in_strings_reach_the_cpc_and_not_the_terminal() {
    let scratch = Scratch::new();
    let output = listed(&scratch, b"10 PRINT\"CODE\"ASC(\"\x1B[2J\")\n")
        .succeeded()
        .stdout;
    assert!(!output.contains('\x1B'));
    scratch.run(&["a.bas", "--until", "CODE 27"]);
}

#[test]
fn a_long_line_runs_with_a_note() {
    let scratch = Scratch::new();
    scratch.write("a.bas", format!("10 {}PRINT\"SUM\"a", "a=a+1:".repeat(50)));
    assert!(
        scratch
            .run(&["a.bas", "--until", "SUM 50"])
            .stderr
            .contains("line 10 is over 255 characters")
    );
}

#[test]
fn a_line_without_a_number_is_named() {
    listed(&Scratch::new(), b"10 PRINT 1\nPRINT 2\n30 END\n")
        .refused("a.bas", "text line 2 has no line number");
}
