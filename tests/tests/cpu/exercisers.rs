//! ZEXDOC, ZEXALL and z80test, through `ayocpc cpu-test`.

use std::path::Path;

use ayocpc_tests::{cpu_suites, program};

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
