//! What an output may replace, and what is left of one that is cut off.

use std::io::Cursor;

use crate::running::Running;
use crate::scratch::{Outcome, Scratch, binary, dsk, tape, zip};

const FLAGS: [&str; 10] = [
    "--wav",
    "--gif",
    "--printer",
    "--transcript",
    "--trace",
    "--profile",
    "--screenshot",
    "--dump-ram",
    "--snapshot",
    "--save-state",
];
const CASE: &str = "steps = [{ wait = 0.1 }]\n";

fn inputs() -> [(&'static str, Vec<u8>); 7] {
    [
        ("disc", dsk(&[])),
        ("tape", tape(&[("A", "10 END")]).to_cdt()),
        ("listing", "10 PRINT 1\n".into()),
        ("saved.bas", "10 PRINT 1\r\n".into()),
        ("code", binary("a")),
        ("zip", zip(&[("a.dsk", &dsk(&[]))])),
        ("case.toml", CASE.into()),
    ]
}

#[test]
fn no_flag_replaces_an_input_and_nothing_is_written_first() {
    let scratch = Scratch::new();
    for (name, bytes) in inputs() {
        scratch.write(name, &bytes);
        for flag in FLAGS {
            let mut command = scratch.headless(&["--screenshot", "first.png", flag, name]);
            Outcome::of(&mut command).refused(name, "it holds");
        }
        assert!(scratch.read(name) == bytes && !scratch.path("first.png").exists());
    }
}

#[test]
fn each_replaces_an_empty_file_and_its_own_kind_unless_that_is_read_only() {
    let scratch = Scratch::new();
    for flag in FLAGS {
        let name = &flag[2..];
        let list = [
            "--no-autorun",
            "--type",
            "1 CLS\\nLIST#8\\n",
            "--wait",
            "0.2",
        ];
        let steps = if flag == "--printer" {
            &list[..]
        } else {
            &["--wait", "0.01"]
        };
        let arguments = [&[flag, name], steps].concat();
        scratch.write(name, "");
        scratch.run(&arguments);
        assert!(!scratch.read(name).is_empty(), "{flag}");
        scratch.run(&arguments);
        scratch.make_read_only(name);
        Outcome::of(&mut scratch.headless(&arguments)).refused(name, "read-only");
    }
}

#[test]
fn a_machine_is_saved_back_to_where_it_came_from() {
    let scratch = Scratch::new();
    scratch.run(&["--no-autorun", "--save-state", "s", "--snapshot", "n"]);
    scratch.run(&["--load-state", "s", "--save-state", "s"]);
    scratch.run(&["n", "--snapshot", "n", "--snapshot", "n"]);
}

#[test]
fn a_file_that_could_be_anything_is_safe_when_the_run_reads_it() {
    let scratch = Scratch::new();
    scratch.write("code.bin", b"\x18\xFE");
    let run = |arguments: &[&str]| Outcome::of(&mut scratch.headless(arguments));
    run(&["-i", "code.bin", "--printer", "./code.bin"]).refused("code.bin", "this run reads it");
    run(&["--dump-ram", "code.bin"]).refused("code.bin", "it holds");
    run(&["--gif", "x", "--wav", "./x"]).refused("x", "cannot share");
    assert_eq!(scratch.read("code.bin"), b"\x18\xFE");
}

#[test]
fn cases_reports_and_tools_have_the_same_guard() {
    let scratch = Scratch::new();
    inputs()
        .iter()
        .for_each(|(name, bytes)| scratch.write(name, bytes));
    scratch.write("6128", dsk(&[]));
    let steps = [
        "{ screenshot = 'first.png' }, { screenshot = 'disc' }",
        "{ screenshot = 'first.png' }, { save-state = '{model}' }",
        "{ expect-picture = 'disc' }",
    ];
    for steps in steps {
        scratch.write("slip.toml", format!("steps = [{steps}]"));
        let outcome = scratch.tool("test --bless slip.toml");
        assert!(
            outcome.code == Some(2) && outcome.stdout.contains("holds a disc"),
            "{outcome:?}"
        );
    }
    for (line, name) in [
        ("test --junit case.toml slip.toml", "case.toml"),
        ("disc new tape --force", "tape"),
        ("tape new disc --force", "disc"),
        ("basic tokenise listing -o listing --force", "listing"),
    ] {
        scratch.tool(line).refused(name, "it holds");
    }
    assert!(
        inputs()
            .iter()
            .all(|(name, bytes)| scratch.read(name) == *bytes)
    );
    assert!(!scratch.path("first.png").exists());
    for _ in 0..2 {
        scratch.tool("test --junit report case.toml").succeeded();
    }
}

fn seconds_of_sound(file: &[u8]) -> f64 {
    let mut reader = hound::WavReader::new(Cursor::new(file)).unwrap();
    let samples = reader.samples::<i16>().map(Result::unwrap).count();
    samples as f64 / 2.0 / f64::from(reader.spec().sample_rate)
}

fn seconds_of_animation(file: &[u8]) -> f64 {
    let frames = gif::Decoder::new(file).unwrap().into_iter();
    frames
        .map(|frame| f64::from(frame.unwrap().delay))
        .sum::<f64>()
        / 100.0
}

#[test]
fn recordings_play_after_a_kill() {
    let scratch = Scratch::new();
    scratch.write("p", "10 WHILE TIME<1500:WEND:PRINT#8,\"five\"");
    let mut instance = Running::start(&scratch, &["p", "--wav", "a.wav", "--gif", "a.gif"]);
    instance.read_until("five");
    drop(instance);
    assert!(seconds_of_sound(&scratch.read("a.wav")) > 4.0);
    assert!(seconds_of_animation(&scratch.read("a.gif")) > 4.0);
}

#[test]
#[cfg(unix)]
fn a_recording_that_fills_the_disk_plays_and_is_reported_once() {
    let scratch = Scratch::new();
    scratch.write("p", "10 PRINT RND;:GOTO 10");
    for (flag, length) in [
        ("--wav", seconds_of_sound as fn(&[u8]) -> f64),
        ("--gif", seconds_of_animation),
    ] {
        let (name, limit) = (&flag[2..], "trap '' XFSZ; ulimit -f 200");
        let command = scratch.headless(&["p", flag, name, "--wait", "60"]);
        Outcome::of(&mut crate::scratch::limited(limit, &command))
            .refused(name, "cannot be written");
        assert!(length(&scratch.read(name)) >= 0.4);
    }
}
