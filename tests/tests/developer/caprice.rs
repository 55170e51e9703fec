//! Scripts written for Caprice32.

use ayocpc_tests::Folder;

fn headless(folder: &Folder, arguments: &[&str]) -> ayocpc_tests::Ran {
    folder.run(&[&["--headless", "--printer", "-"], arguments].concat())
}

#[test]
fn a_screenshot_at_the_break_shows_the_screen_before_the_reset() {
    let folder = Folder::default();
    let line = "border 6:print#8,6*7:call &bd19:for i=1 to 400:next:call 0";
    let arguments = [
        "-a",
        line,
        "-a",
        "CAP32_WAITBREAKCAP32_SCRNSHOT CAP32_EXIT",
        "-a",
        "print#8,1",
    ];
    assert_eq!(
        headless(&folder, &arguments).expect(0, &[]).stdout.trim(),
        "42"
    );
    let mut png = png::Decoder::new(std::io::Cursor::new(folder.read("screenshot_001.png")))
        .read_info()
        .unwrap();
    let corner = png.next_row().unwrap().unwrap().data()[..3].to_vec();
    assert!(corner[0] > 200 && corner[2] < 50, "{corner:?} is not red");
}

#[test]
fn a_break_that_comes_at_once_is_not_missed_and_one_that_never_comes_fails() {
    let folder = Folder::default();
    headless(
        &folder,
        &["-a", "call 0", "-a", "CAP32_WAITBREAK", "--timeout", "1"],
    )
    .expect(0, &[]);
    headless(&folder, &["-a", "CAP32_WAITBREAK", "--timeout", "1"]).expect(1, &["&0000", "Ready"]);
}

#[test]
fn commands_come_from_a_file_with_resets_and_delays() {
    let folder = Folder::default();
    folder.write(
        "lines.txt",
        "a=5\r\nCAP32_RESET\r\nt=time\r\nCAP32_DELAYprint#8,a;time-t>250\r\n",
    );
    headless(&folder, &["--autocmd=@lines.txt"]).expect(0, &[" 0 -1"]);
    headless(&folder, &["-a", "CAP32_MF2STOP"]).expect(2, &["CAP32_MF2STOP has no meaning here"]);
}

#[test]
fn injected_code_runs_at_its_offset_even_under_a_rom() {
    let folder = Folder::default();
    // LD A,"!"; CALL MC PRINT CHAR; RET
    folder.write("code.bin", [0x3E, b'!', 0xCD, 0x2B, 0xBD, 0xC9]);
    for offset in [&[][..], &["-o", "0x1000"]] {
        let arguments = [
            &["-i", "code.bin", "-a", "CAP32_WAITBREAK CAP32_EXIT"],
            offset,
        ]
        .concat();
        assert_eq!(headless(&folder, &arguments).expect(0, &[]).stdout, "!");
    }
    headless(&folder, &["-i", "code.bin", "-o", "0xFFFE"])
        .expect(2, &["code.bin: 6 bytes do not fit"]);
    headless(&folder, &["--sym_file", "code.bin"]).expect(2, &["code.bin: no symbols"]);
}
