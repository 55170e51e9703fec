//! `--control`.

use std::process::Command;

use ayocpc_tests::{Folder, Ran, program_path, root};
use serde_json::{Value, json};

fn replies(folder: &Folder, requests: &[&str]) -> Vec<Value> {
    let arguments = ["--control", "--no-autorun", "--timeout", "1"];
    let ran = Ran::of(&mut folder.command(&arguments), &requests.join("\r\n")).expect(0, &[]);
    let replies = Vec::from_iter(
        ran.stdout
            .lines()
            .map(|line| line.parse::<Value>().unwrap()),
    );
    assert_eq!(replies.len(), requests.len());
    replies
}

#[test]
fn steps_are_taken_and_the_machine_waits_between_them() {
    let requests = [
        r#"{"type": "a=6*7:PRINT a\n"}"#,
        r#"{"frames": 5, "screen-text": true}"#,
        r#"{"save-state": "a.state", "registers": true}"#,
        r#"{"registers": true}"#,
        r#"[{"poke": {"at": 16384, "bytes": [1, 2]}}, {"peek": {"at": "&4000", "length": 2}}]"#,
        r#"{"type": "CLS:WHILE JOY(0)=0:WEND:a=JOY(0)\n", "hold": "Joy0Up", "wait": 0.5, "evaluate": "a"}"#,
        r#"{"expect-transcript": " 42"}"#,
        r#"{"load-state": "a.state", "registers": true, "peek": {"at": "&4000"}}"#,
        r#"{"picture": true}"#,
    ];
    let replies = replies(&Folder::default(), &requests);
    assert!(
        replies.iter().all(|reply| reply["ok"] == true),
        "{replies:?}"
    );
    assert_eq!(replies[0], json!({ "ok": true }));
    assert!(replies[1]["text"].as_str().unwrap().contains("\n 42\n"));
    assert!(replies[2] == replies[3] && replies[2]["registers"] == replies[7]["registers"]);
    assert_eq!(
        [&replies[4]["bytes"], &replies[7]["bytes"]],
        [&json!([1, 2]), &json!([0])]
    );
    assert_eq!(replies[5]["value"], 1);
    assert!(
        replies[8]["png"]
            .as_str()
            .unwrap()
            .starts_with("iVBORw0KGgo")
    );
}

#[test]
fn a_bad_request_gets_its_cause_and_the_run_goes_on() {
    let folder = Folder::default();
    folder.write("a.bas", "10 PRINT 1\n");
    let (huge, deep) = (format!("\"{}\"", "x".repeat(3 << 20)), "[".repeat(9000));
    let cases = [
        ("PRINT 1", "expected value"),
        ("{}", "no step"),
        ("7", "expected a step"),
        (&huge, "over the limit of 1 MB"),
        (&deep, "recursion limit"),
        (r#"{"dance": true}"#, "unknown variant `dance`"),
        (r#"{"frames": -1}"#, "whole number of frames"),
        (r#"{"peek": {"at": 0, "length": 1e9}}"#, "over &FFFF"),
        (r#"{"until": "never"}"#, "in vain"),
        (
            r#"{"until-true": "lives=3"}"#,
            "BASIC has no variable lives",
        ),
        (r#"{"expect-screen": "never"}"#, "not on the screen"),
        (r#"{"load-state": "a.bas"}"#, "a.bas"),
        (r#"{"screenshot": "a.bas"}"#, "a listing"),
    ];
    let requests = cases
        .iter()
        .map(|case| case.0)
        .chain([r#"{"expect-screen": "Ready"}"#]);
    let replies = replies(&folder, &Vec::from_iter(requests));
    for ((_, cause), reply) in cases.iter().zip(&replies) {
        assert!(
            reply["ok"] == false && reply["error"].as_str().unwrap().contains(cause),
            "{reply}"
        );
    }
    assert_eq!(replies[cases.len()], json!({ "ok": true }));
    assert_eq!(folder.read_text("a.bas"), "10 PRINT 1\n");
}

#[test]
#[cfg_attr(not(python), ignore = "needs Python")]
fn the_manual_s_script_plays_a_game_of_ayo() {
    let script = root().join("docs/example/play_ayo.py");
    let page = std::fs::read_to_string(root().join("docs/scripting.md")).unwrap();
    assert!(page.contains(&std::fs::read_to_string(&script).unwrap()));
    let folder = Folder::default();
    let (mut python, model) = (Command::new("python3"), folder.command(&[]));
    python.envs(
        model
            .get_envs()
            .filter_map(|(name, value)| Some((name, value?))),
    );
    let python = python
        .env("AYOCPC", program_path())
        .current_dir(folder.path(""));
    let ran = Ran::of(python.arg(script), "").expect(0, &[]);
    assert!(
        ["wins by", "A draw"]
            .iter()
            .any(|end| ran.stdout.contains(end)),
        "{}",
        ran.stdout
    );
}
