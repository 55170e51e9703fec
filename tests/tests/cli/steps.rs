//! The command line and test cases have the same steps, and open the same files.

use std::fs;
use std::path::Path;

use ayocpc_tests::program;

/// The exit status, and all that was printed.
fn run(folder: &Path, arguments: &[&str]) -> (i32, String) {
    let output = program()
        .current_dir(folder)
        .args(arguments)
        .output()
        .unwrap();
    let text = [output.stdout, output.stderr].concat();
    (
        output.status.code().unwrap(),
        String::from_utf8(text).unwrap(),
    )
}

fn steps(folder: &Path, steps: &[&str]) -> (i32, String) {
    run(
        folder,
        &[&["--headless", "--no-autorun", "--firmware=builtin"], steps].concat(),
    )
}

#[test]
fn the_steps_of_a_case_work_as_flags() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("code.bin"), [0x3C, 0xC9]).unwrap();
    let (status, text) = steps(
        folder.path(),
        &[
            r#"--load=file="code.bin", at=0x4000"#,
            "--call={at=0x4000, with={a=1}, returns={a=2}, max-micros=200}",
            "--poke=at=0x4002, bytes=[7, -1]",
            r#"--expect-memory=at="&4000+2", bytes=[7, 255]"#,
            "--hold=Shift",
            "--press=A,B",
            "--release=Shift",
            "--expect-screen=AB",
            "--reset",
            "--expect-not-screen=AB",
            "--expect-silence=0.1",
            r#"--type=PRINT#8,"on paper":SOUND 1,142,200\n"#,
            "--expect-tone=hz=440",
            r"--expect-printer=on paper\n",
            "--expect-transcript=Ready",
            "--run-to=0x38",
            "--set=hl=5",
            "--expect-registers=hl=5, pc=0x38",
            "--expect-time=from=0x38, to=0x38, max-micros=3400",
        ],
    );
    assert_eq!((status, &*text), (0, ""));
}

#[test]
fn a_flag_that_expects_in_vain_gives_status_1_and_a_misspelt_one_2() {
    let folder = tempfile::tempdir().unwrap();
    for (flag, status, message) in [
        (
            "--expect-screen=absent",
            1,
            "\"absent\" is not on the screen",
        ),
        ("--expect-picture=none.png", 1, "--bless makes it"),
        ("--hold=Shfit", 2, "no key is called \"Shfit\""),
        ("--poke=at=1", 2, "missing field `bytes`"),
        ("--run-to=nowhere", 2, "no symbol is called \"nowhere\""),
    ] {
        let (actual, text) = steps(folder.path(), &[flag]);
        assert!(actual == status && text.contains(message), "{flag}: {text}");
    }
}

#[test]
fn a_tone_can_be_expected_while_it_is_recorded() {
    let folder = tempfile::tempdir().unwrap();
    let start = r"--type=SOUND 1,142,200\n";
    let listened = ["--wav=a.wav", start, "--expect-tone=hz=440, seconds=0.5"];
    assert_eq!(steps(folder.path(), &listened).0, 0);
    let reader = hound::WavReader::open(folder.path().join("a.wav")).unwrap();
    let samples: Vec<i16> = reader.into_samples().map(Result::unwrap).collect();
    assert!(
        samples[samples.len() - 1000..]
            .iter()
            .any(|&level| level > 100)
    );
}

#[test]
fn the_flags_work_as_steps_of_a_case() {
    let folder = tempfile::tempdir().unwrap();
    let cases = folder.path().join("cases");
    fs::create_dir(&cases).unwrap();
    fs::write(
        cases.join("keys.csl"),
        "key_delay 60000\nkey_output '?6*7\\(RET)'\nscreenshot",
    )
    .unwrap();
    let case = r#"steps = [
        { csl = "keys.csl" },
        { until = " 42" },
        { autocmd = "?7*8" },
        { until = " 56" },
        { save-state = "{model}.state" },
    ]"#;
    fs::write(cases.join("a.toml"), case).unwrap();
    let (status, text) = run(folder.path(), &["test", "cases"]);
    assert_eq!(status, 0, "{text}");
    assert!(cases.join("6128.state").exists() && cases.join("AYOCPC_0001.png").exists());
}

#[test]
fn every_command_takes_a_saved_state() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let saving = ["--model=664", "--crtc=2", "--type=kept", "--save-state=s"];
    assert_eq!(steps(folder, &saving).0, 0);
    fs::write(
        folder.join("a.toml"),
        "media = 's'\nsteps = [{ expect-screen = 'kept' }]",
    )
    .unwrap();
    fs::write(folder.join("a.csl"), "snapshot_load 's'").unwrap();
    for (arguments, expected) in [
        (&["bench", "s", "--seconds=0.1"][..], "CPC 664, CRTC 2"),
        (&["info", "s"], "kind:            state"),
        (&["test", "a.toml"], "1 passed"),
        (&["--headless", "s", "--screen-text"], "kept"),
        (
            &["--headless", "--no-autorun", "--csl=a.csl", "--screen-text"],
            "kept",
        ),
    ] {
        let (status, text) = run(folder, arguments);
        assert!(
            status == 0 && text.contains(expected),
            "{arguments:?}: {text}"
        );
    }
}

#[test]
#[cfg_attr(not(amstrad_roms), ignore = "needs Amstrad's ROMs")]
fn machine_code_is_never_started_inside_an_interrupt() {
    // LD (&8100),SP; JR $
    let code = [0xED, 0x73, 0x00, 0x81, 0x18, 0xFE];
    let folder = ayocpc_tests::Folder::default();
    folder.write("a.bin", code);
    let check = [
        "--wait",
        "0.1",
        "--expect-memory",
        "at=0x8101, bytes=[0xBF]",
    ];
    for model in ["464", "664", "6128"] {
        let machine = [
            "--headless",
            "--no-autorun",
            "--firmware",
            "amstrad",
            "--model",
            model,
        ];
        let inject = ["-i", "a.bin", "-o", "0x8000"];
        folder
            .run(&[&machine[..], &inject, &check].concat())
            .expect(0, &[]);
        for step in 0..12 {
            let wait = format!("{}", f64::from(step) * 0.0017);
            let start = [
                "--load",
                "file='a.bin', at=0x8000",
                "--wait",
                &wait,
                "--start",
                "0x8000",
            ];
            folder
                .run(&[&machine[..], &start, &check].concat())
                .expect(0, &[]);
        }
    }
}
