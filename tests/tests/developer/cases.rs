//! `ayocpc test`.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use ayocpc_tests::{Folder, Ran, root};

fn test(case: &str) -> Ran {
    let folder = Folder::default();
    folder.write("case.toml", case);
    folder.run(&["test", "case.toml"])
}

/// The file stays as it is, and so holds every later version to the first.
#[test]
fn a_version_1_case_file_passes() {
    let folder = Folder::default();
    folder.copy_from(&root().join("tests/data/cases"), ".");
    folder
        .run(&["test", "version-1.toml"])
        .expect(0, &["11 passed; 0 failed", "[464 crtc1]", "Ready"]);
    assert_eq!(folder.read("ram-6128.bin").len(), 128 * 1024);
}

#[test]
fn each_expectation_can_fail_and_says_how() {
    for (steps, message) in [
        (
            "expect-screen = 'nothing'",
            r#""nothing" is not on the screen"#,
        ),
        ("expect-not-screen = 'Ready'", r#""Ready" is on the screen"#),
        (
            "expect-transcript = 'nothing'",
            "the transcript lacks the text",
        ),
        ("expect-printer = 'x'", "expected: \"x\"\n  actual: \"\""),
        (
            "expect-memory = { at = 0x4000, bytes = [0, 7] }",
            "differs at &4001\nexpected: [00, 07]\n  actual: [00, 00]",
        ),
        (
            "set = { hl = 5 } }, { expect-registers = { l = 6 }",
            "expected: 6 (&6)\n  actual: 5 (&5)",
        ),
        (
            "expect-picture = 'new.png'",
            "new.png does not exist; --bless makes it",
        ),
        ("expect-tone = { hz = 440 }", "heard none"),
        (
            r#"type = "SOUND 1,142,200\n" }, { expect-tone = { hz = 466 }"#,
            "heard 440.",
        ),
        (
            r#"type = "SOUND 1,142,200\n" }, { expect-silence = 0.1"#,
            "expected silence",
        ),
        ("run-to = 'nowhere'", r#"no symbol is called "nowhere""#),
        ("poke = { at = 0, bytes = [256] }", "256 is over 255"),
    ] {
        test(&format!("\nsteps = [{{ {steps} }}]"))
            .expect(1, &["case.toml:2: ", message, "|Ready"]);
    }
}

#[test]
fn a_mistake_in_the_file_is_reported_with_its_line() {
    for (text, message) in [
        ("\n\nmodle = 464", "case.toml:3: unknown field `modle`"),
        ("\nmodel = [464, 465]", "case.toml:2: the models are"),
        (
            "steps = [\n{ wait = 1 },\n{ wiat = 1 }]",
            "case.toml:3: unknown variant `wiat`",
        ),
        (
            "steps = [\n{ hold = 'Fire' }]",
            "case.toml:2: no key is called",
        ),
        (
            "steps = [\n{ wait = -1 }]",
            "case.toml:2: expected a number of seconds",
        ),
        (
            "steps = [\n{ type = '€' }]",
            "case.toml:2: the CPC's keyboard has no '€'",
        ),
        ("steps = [\n{ wait = 1 ]", "case.toml:2: "),
        (
            "\n[[case]]\nname = 'x'",
            "case.toml:2: the case has no steps",
        ),
        (
            "version = 2\nnew-key = 1",
            "case.toml:1: this file needs a later ayocpc",
        ),
    ] {
        test(text).expect(2, &[message]);
    }
}

#[test]
fn an_unusable_file_is_status_2() {
    test("media = 'no.dsk'\nsteps = [{ wait = 0 }]").expect(2, &["no.dsk", "1 failed"]);
}

#[test]
fn a_low_tone_is_no_silence_and_a_held_level_is() {
    let hold = r#"{ type = "SOUND 1,0,900,15\n" }, { expect-silence = 1 }"#;
    test(&format!("steps = [{hold}]")).expect(0, &[]);
    let low = r#"{ type = "SOUND 1,3000,900,1\n" }, { expect-silence = 0.04 }"#;
    test(&format!("steps = [{low}]")).expect(1, &["heard sound"]);
}

#[test]
fn an_address_reached_while_return_is_still_down_is_not_missed() {
    let steps = r#"{ poke = { at = 0x4000, bytes = 0xC9 } }, { type = "CALL &4000\n" }, { run-to = 0x4000 }"#;
    test(&format!("timeout = 2\nsteps = [{steps}]")).expect(0, &[]);
}

#[test]
fn a_reader_that_leaves_does_not_change_the_verdict() {
    let folder = Folder::default();
    folder.write("a.toml", "steps = [{ expect-screen = 'nothing' }]");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = folder
        .command(&["test", "a.toml", "--junit", "r.xml"])
        .stdout(writer)
        .output();
    assert_eq!(output.unwrap().status.code(), Some(1));
    assert!(folder.read_text("r.xml").contains("<failure"));
}

#[test]
fn a_file_works_as_editors_save_it() {
    let text = "\u{FEFF}# £\r\n[[steps]]\r\nuntil = 'Ready'";
    let folder = Folder::default();
    folder.write("a.toml", text);
    folder.write(
        "b.toml",
        text.encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    );
    folder.run(&["test", "."]).expect(0, &["2 passed"]);
}

#[test]
fn without_amstrad_s_roms_their_cases_are_ignored() {
    let folder = Folder::default();
    folder.write(
        "a.toml",
        "firmware = ['builtin', 'amstrad']\nsteps = [{ until = 'Ready' }]",
    );
    let ran = Ran::of(folder.command(&["test", "."]).env_remove("AYOCPC_ROMS"), "");
    ran.expect(
        0,
        &["[amstrad] ... ignored", "1 passed; 0 failed; 1 ignored"],
    );
}

#[test]
fn media_are_never_changed() {
    let folder = Folder::default();
    folder.run(&["disc", "new", "work.dsk"]).expect(0, &[]);
    let before = folder.read("work.dsk");
    let steps = r#"[{ type = "10 REM\nSAVE\"NEW\"\nCLS:CAT\n" }, { until = "NEW     .BAS" }, { wait = 9 }]"#;
    folder.write(
        "a.toml",
        format!("media = 'work.dsk'\nautorun = false\nsteps = {steps}"),
    );
    folder.run(&["test", "a.toml"]).expect(0, &[]);
    assert!(folder.read("work.dsk") == before);
}

#[test]
fn shards_add_up_to_the_whole() {
    let folder = Folder::default();
    for number in 0..4 {
        folder.write(
            &format!("d{number}/a.toml"),
            "crtc = [0, 1, 2, 3, 4]\nsteps = [{ wait = 0 }]",
        );
    }
    let names = |shard: &str| -> Vec<String> {
        let ran = folder.run(&["test", ".", "--shard", shard]).expect(0, &[]);
        ran.stdout
            .lines()
            .filter(|line| line.ends_with("... ok"))
            .map(Into::into)
            .collect()
    };
    let (mut whole, mut shared) = (names("1/1"), ["1/3", "2/3", "3/3"].map(names).concat());
    whole.sort();
    shared.sort();
    assert_eq!((whole.len(), whole), (20, shared));
    folder
        .run(&["test", ".", "--shard", "0/3"])
        .expect(2, &["I from 1 to N"]);
}

#[test]
#[cfg_attr(not(python), ignore = "needs Python")]
fn junit_is_read_correctly_by_an_outside_parser() {
    let folder = Folder::default();
    let steps = r#"[{ type = "CLS:?\"<&]]>\";CHR$(1);CHR$(27)\n" }, { wait = 1 }, { expect-screen = "\u001b[2J" }]"#;
    folder.write("a.toml", format!("name = \"<&\\u0007\"\nsteps = {steps}"));
    folder.write("b.toml", "steps = [{ wait = 0 }]");
    let ran = folder
        .run(&["test", ".", "--junit", "r.xml"])
        .expect(1, &[]);
    assert!(!ran.stdout.contains(['\x07', '\x1B']));
    let script = "import xml.etree.ElementTree as t; r = t.parse('r.xml').getroot(); \
        print(r.get('tests'), r.get('failures'), r.find('.//testcase').get('name'), r.find('.//failure').text)";
    let mut python = Command::new("python3");
    python
        .args(["-X", "utf8", "-c", script])
        .current_dir(folder.path(""));
    Ran::of(&mut python, "").expect(0, &["2 1 ./a::<&", "|<&]]>␛"]);
}

#[test]
fn watching_runs_again_when_the_media_change() {
    let folder = Folder::default();
    folder.write("a.bas", "10 PRINT 6*8");
    folder.write(
        "a.toml",
        "media = 'a.bas'\nsteps = [{ expect-screen = '42' }]",
    );
    let mut command = folder.command(&["test", "a.toml", "--watch"]);
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    let mut results = lines.filter(|line| line.starts_with("test result"));
    let first = results.next().unwrap();
    folder.write("a.new", "10 PRINT 6*7");
    std::fs::rename(folder.path("a.new"), folder.path("a.bas")).unwrap();
    let second = results.next().unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(
        first.contains("FAILED") && second.contains("ok"),
        "{first}\n{second}"
    );
}

#[test]
fn repeats_in_a_list_are_merged_and_any_name_makes_a_sound_report() {
    let list = |value: &str| vec![value; 400].join(",");
    let (models, types, firmwares) = (list("464"), list("1"), list("'builtin'"));
    let folder = ayocpc_tests::Folder::default();
    let lists = format!("model = [{models}]\ncrtc = [{types}]\nfirmware = [{firmwares}]");
    folder.write(
        "a.toml",
        format!("name = \"a\\uFFFF\"\n{lists}\nsteps = [{{ wait = 0 }}]"),
    );
    folder
        .run(&["test", "a.toml", "--junit", "a.xml"])
        .expect(0, &["running 1 test\n"]);
    assert!(!folder.read_text("a.xml").contains('\u{FFFF}'));
}
