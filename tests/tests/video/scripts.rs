//! CSL scripts and SSM markers.

use std::fs;
use std::path::Path;
use std::process::Output;
use std::rc::Rc;

use ayocpc_cpc::{CrtcType, Key, Machine};
use ayocpc_host::HostFiles;
use ayocpc_media::{Disc, Format};
use ayocpc_session::steps::{Script, Step};
use ayocpc_session::{Device, Session, Writes};
use ayocpc_tests::{bare_machine, program};

/// Plays `script` over `code`, showing `watch` the machine whenever it is about to run on.
/// Returns the names of the files that it saved.
fn play(script: &[u8], code: &[u8], mut watch: impl FnMut(&Machine)) -> (Session, Vec<String>) {
    let scratch = tempfile::tempdir().unwrap();
    let (path, output) = (scratch.path().join("test.csl"), scratch.path().join("out"));
    fs::write(&path, script).unwrap();
    fs::write(
        scratch.path().join("a b.dsk"),
        Disc::blank(Format::Data).to_dsk(),
    )
    .unwrap();
    let steps = Script {
        steps: vec![Step::Csl(path)],
        timeout: 1.0,
        case_folder: Some(output.clone()),
        ..Script::default()
    };
    let mut session = Session::new(Rc::new(HostFiles::USUAL), Writes::DISCARDED, steps);
    let mut config = bare_machine(CrtcType::Type2, code).config().clone();
    config.roms.upper.insert(7, config.roms.lower.clone());
    let mut machine = Machine::new(config).unwrap();
    let bare = bare_machine(CrtcType::Type2, code);
    machine.set_paging(bare.paging());
    machine.ram_mut().copy_from_slice(bare.ram());
    *machine.registers_mut() = bare.registers().clone();
    session.cpc.driver.restore(&machine.state()).unwrap();
    while !session.steps.is_done() {
        if let Some(limit) = session.steps.proceed(&mut session.cpc).unwrap() {
            watch(session.machine());
            session.cpc.driver.run(limit);
        }
    }
    let files = fs::read_dir(output).into_iter().flatten().flatten();
    let mut names: Vec<_> = files
        .map(|file| file.file_name().into_string().unwrap())
        .collect();
    names.sort();
    (session, names)
}

#[test]
fn keys_are_held_and_spaced_as_the_script_says() {
    let script = br"key_delay 100 200 1000
        key_output 'A;{\(CTR)b}\(KOF)\(RET)' ; a comment";
    let mut seen = Vec::new();
    let (session, _) = play(script, &[0x76], |machine| {
        let keys = [
            Key::Shift,
            Key::Control,
            Key::A,
            Key::B,
            Key::Semicolon,
            Key::Return,
        ];
        let down = keys
            .into_iter()
            .filter(|&key| machine.peripherals().is_key_down(key));
        seen.push((machine.now(), down.collect::<Vec<_>>()));
    });
    let expected = [
        (0, vec![Key::Shift, Key::A]),
        (100, vec![]),
        (300, vec![Key::Semicolon]),
        (400, vec![]),
        (600, vec![Key::Control, Key::B]),
        (700, vec![Key::Return]),
        (800, vec![]),
    ];
    assert_eq!((seen, session.machine().now()), (expected.to_vec(), 1800));
}

/// A code needs its two halves side by side; `ED FE` acts only once it has been given a name.
#[test]
fn markers_ask_for_screenshots_and_end_a_wait() {
    let code = [
        [0xED, 0x3F, 0x00].as_slice(),
        &[0xED, 0xE3, 0xED, 0x02],
        &[0xED, 0xFE, 0xED, 0xFE],
        &[0xED, 0x00, 0xED, 0x00, 0x76],
    ];
    let (session, saved) = play(
        b"screenshot_name 'named'\nwait_ssm0000",
        &code.concat(),
        |_| {},
    );
    assert_eq!(saved, ["AYOCPC_2_02E3.png", "named.png"]);
    assert!(session.machine().now() < 20);
}

#[test]
fn scripts_are_read_as_editors_save_them() {
    let files: [&[u8]; 5] = [
        b"disk_insert B 'a b.dsk'\nwait 50",
        b"\xEF\xBB\xBFDISK_INSERT b 'a b.dsk'\r\n\r\n\twait\t50\t; why\r\n\x1A",
        b"disk_insert B \x91a b.dsk\x92 ; \xE9cran\rwait 50;\r",
        "disk_insert B ‘a b.dsk’\nwait\u{A0}50\n".as_bytes(),
        b"; nothing\ncsl_version 1.0\ndisk_insert B'a b.dsk'\nwait 50",
    ];
    for file in files {
        let (session, _) = play(file, &[0x76], |_| {});
        assert_eq!(session.cpc.media.name_in(Device::DriveB), Some("a b.dsk"));
        assert_eq!(session.machine().now(), 50);
    }
}

fn run_in(folder: &Path, script: &str) -> Output {
    fs::create_dir_all(folder.join("scripts")).unwrap();
    fs::write(folder.join("scripts/Main.CSL"), script).unwrap();
    let options = "--headless --firmware builtin --no-autorun --discard-writes --timeout 1";
    let mut command = program();
    command.current_dir(folder).args(options.split(' '));
    command.args(["--csl", "scripts/Main.CSL", "--screen-text"]);
    command.output().unwrap()
}

#[test]
fn a_script_changes_the_machine_finds_its_files_and_saves_only_under_the_current_folder() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("blank.dsk"), Disc::blank(Format::Data).to_dsk()).unwrap();
    fs::write(
        folder.join("More.csl"),
        "screenshot_name '../../shot'\nscreenshot vsync",
    )
    .unwrap();
    let script = r"disk_dir 'C:\Discs\'
        disk_insert 'BLANK.DSK'
        crtc_select 1A
        reset
        wait 2000000
        key_delay 60000
        key_output 'cat:out &bc00,31:print inp(&bf00)\(RET)'
        wait 4000000
        screenshot_dir 'c:\out\'
        csl_load 'more'";
    let output = run_in(folder, script);
    let text = String::from_utf8_lossy(&output.stdout);
    assert!(
        text.contains("178K free") && text.contains(" 255"),
        "{output:?}"
    );
    assert!(
        fs::read(folder.join("out/shot.png"))
            .unwrap()
            .starts_with(b"\x89PNG")
    );
}

#[test]
fn a_fault_names_the_script_the_line_and_the_cause() {
    let cases = [
        (
            "wait 5\ncrtc_select 7",
            "line 2: crtc_select: the CRTC types are 0 to 4",
        ),
        (
            "cls_load 'x'",
            "line 1: cls_load: CSL 1.1 has no such instruction",
        ),
        (
            "key_output 'abc",
            "line 1: key_output: a quote is never closed",
        ),
        (
            "\n\ndisk_insert 'gone.dsk'",
            "line 3: disk_insert: gone.dsk: no such file",
        ),
        ("wait_ssm0000", "line 1: wait_ssm0000: waited 1 s in vain"),
        (
            "csl_load 'main'",
            "line 1: csl_load: scripts can load others 16 deep",
        ),
    ];
    for (script, message) in cases {
        let output = run_in(tempfile::tempdir().unwrap().path(), script);
        let error = String::from_utf8_lossy(&output.stderr);
        assert!(error.contains(&format!("Main.CSL, {message}")), "{error}");
        assert_eq!(output.status.code(), Some(2));
    }
}
