//! ZEXDOC, ZEXALL and z80test, through `ayocpc cpu-test`.

use std::path::Path;

use ayocpc_tests::{Folder, cpu_suites, program};

fn cpu_test(file: &Path) -> (Option<i32>, String) {
    let output = program().arg("cpu-test").arg(file).output().unwrap();
    let text = [output.stdout, output.stderr].concat();
    (output.status.code(), String::from_utf8(text).unwrap())
}

fn cpu_test_of(bytes: &[u8]) -> (Option<i32>, String) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    cpu_test(file.path())
}

fn assert_passes(suite: &str, verdicts: usize) {
    let (status, text) = cpu_test(&cpu_suites::path(suite));
    assert_eq!(status, Some(0), "{text}");
    assert_eq!(text.matches(" OK").count(), verdicts, "{text}");
    assert!(text.contains("emulated MHz"));
}

#[test]
fn zexdoc() {
    assert_passes("zexdoc.com", 67);
}

#[test]
fn zexall() {
    assert_passes("zexall.com", 67);
}

#[test]
fn z80test() {
    for suite in cpu_suites::SUITES
        .iter()
        .filter(|suite| suite.starts_with("z80"))
    {
        assert_passes(suite, 152);
    }
}

#[test]
fn z80test_runs_from_its_tape() {
    let block = |bytes: &[u8]| [&(bytes.len() as u16 + 1).to_le_bytes(), bytes, &[0]].concat();
    let code = std::fs::read(cpu_suites::path("z80memptr.out")).unwrap();
    let tape = [
        block(b"\0\0loader    \x01\0\0\0\x01\0"),
        block(b"\xFF\x0D"),
        block(b"\0\x03z80memptr \0\0\0\x80\0\x80"),
        block(&[&[0xFF], &code[..]].concat()),
    ]
    .concat();
    let (status, text) = cpu_test_of(&tape);
    assert_eq!(status, Some(0), "{text}");
    assert_eq!(cpu_test_of(&tape[..tape.len() / 2]).0, Some(2));
}

#[test]
fn a_failure_is_status_1() {
    // LD DE,text; LD C,9; CALL BDOS; RET
    let (status, text) = cpu_test_of(b"\x11\x09\x01\x0E\x09\xCD\x05\x00\xC9\x1B[2J ERROR$");
    assert_eq!(status, Some(1));
    assert!(text.starts_with("[2J ERROR"), "{text}");
}

#[test]
fn a_file_that_is_no_exerciser_is_status_2() {
    let (status, text) = cpu_test_of(b"10 PRINT 1\n");
    assert_eq!(status, Some(2));
    assert!(text.contains("neither a CP/M exerciser nor z80test"));
}

fn printing(text: &str) -> Vec<u8> {
    // LD DE,text; LD C,9; CALL BDOS; RET
    [
        b"\x11\x09\x01\x0E\x09\xCD\x05\x00\xC9",
        text.as_bytes(),
        b"$",
    ]
    .concat()
}

#[test]
fn an_unknown_program_is_judged_by_whole_words_or_by_the_users() {
    let runs: [(&str, &[&str], i32); 7] = [
        ("CPU is broken", &[], 1),
        ("add: not ok", &[], 1),
        ("Tests incomplete", &[], 1),
        ("12 tests, 0 errors", &[], 0),
        ("Alles gut", &["--pass", "gut"], 0),
        ("ok", &["--pass", "gut"], 1),
        ("ok, kaputt", &["--fail", "kaputt"], 1),
    ];
    for (text, flags, status) in runs {
        let folder = Folder::default();
        folder.write("a.com", printing(text));
        folder
            .run(&[&["cpu-test", "a.com"], flags].concat())
            .expect(status, &[text]);
    }
}

#[test]
fn keys_answer_a_menu() {
    // again: LD C,1; CALL BDOS; CP '2'; JR NZ,again; LD DE,text; LD C,9; JP BDOS
    let menu = b"\x0E\x01\xCD\x05\x00\xFE2\x20\xF7\x11\x11\x01\x0E\x09\xC3\x05\x00 OK$";
    let folder = Folder::default();
    folder.write("menu.com", menu);
    folder
        .run(&["cpu-test", "menu.com", "--type", "12"])
        .expect(0, &["12 OK"]);
    folder.run(&["cpu-test", "menu.com"]).expect(1, &["--type"]);
}

/// ZEXALL, with only three quick groups.
fn short_zexall() -> Vec<u8> {
    const LIST: usize = 0x3A;
    let mut file = std::fs::read(cpu_suites::path("zexall.com")).unwrap();
    file.copy_within(LIST + 2 * 13..LIST + 2 * 16, LIST);
    file[LIST + 6..LIST + 8].fill(0);
    file
}

/// Both suites keep a group's checksum just before its name.
fn with_wrong_checksum(mut file: Vec<u8>, name: &str) -> Vec<u8> {
    let at = file
        .windows(name.len())
        .position(|text| text == name.as_bytes());
    file[at.unwrap() - 1] ^= 1;
    file
}

#[test]
fn a_wrong_checksum_names_its_group_here_and_in_the_report() {
    let folder = Folder::default();
    let z80test = std::fs::read(cpu_suites::path("z80memptr.out")).unwrap();
    folder.write("good.com", short_zexall());
    folder.write(
        "zex.com",
        with_wrong_checksum(short_zexall(), "<inc,dec> b."),
    );
    folder.write("z80.out", with_wrong_checksum(z80test, "DAA\0"));
    let ran = folder.run(&[
        "cpu-test", "good.com", "zex.com", "z80.out", "--junit", "r.xml",
    ]);
    ran.expect(
        1,
        &[
            "zex.com: 1 of 3 groups failed: <inc,dec> b\n",
            " DAA\n",
            "1 passed; 2 failed",
        ],
    );
    let report = folder.read_text("r.xml");
    assert_eq!(report.matches("<failure").count(), 2);
    assert_eq!(report.matches("<testcase").count(), 3 + 3 + 152 + 3);
}

#[test]
fn a_known_exerciser_that_stops_short_is_no_pass() {
    let cut_off = [
        (
            "Z80 instruction exerciser\nadd hl......  OK\n",
            "after add hl",
        ),
        (
            "Z80 instruction exerciser\nadd hl......  OK\nneg.....",
            "in neg",
        ),
        (
            "Z80 instruction exerciser\nTests complete",
            "before its first group",
        ),
        (
            "Z80 full test  2012 RAXOFT\n\n000 SELF TEST OK\n",
            "after 000 SELF TEST",
        ),
    ];
    for (text, cause) in cut_off {
        let (status, told) = cpu_test_of(&printing(text));
        assert!(status == Some(1) && told.contains(cause), "{told}");
    }
    let zexall = cpu_suites::path("zexall.com");
    let arguments = ["cpu-test", "--limit", "1", zexall.to_str().unwrap()];
    Folder::default()
        .run(&arguments)
        .expect(1, &["limit in <adc,sbc> hl"]);
}
