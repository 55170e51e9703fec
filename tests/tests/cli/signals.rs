//! Requests to stop, from other programs.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use ayocpc_tests::{Folder, Ran, program_path};

fn send(signal: &str, child: &Child) {
    let line = format!("kill -{signal} {}", child.id());
    assert!(
        Command::new("sh")
            .args(["-c", &line])
            .status()
            .unwrap()
            .success()
    );
}

#[test]
fn sigterm_ends_a_run_under_the_debugger() {
    let folder = Folder::default();
    let mut command = folder.command(&["--headless", "--debug", "--timeout", "1e9"]);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = child.stdin.take().unwrap();
    input.write_all(b"registers\ncontinue\n").unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().ends_with("continue")));
    send("TERM", &child);
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn sighup_is_ignored_under_nohup() {
    let folder = Folder::default();
    // More than a pipe holds, so the run cannot end before the test reads on.
    folder.write(
        "a.bas",
        "10 FOR i=1 TO 600:PRINT#8,SPACE$(250):NEXT:PRINT 6*7",
    );
    let mut command = Command::new("nohup");
    command.arg(program_path()).current_dir(folder.path(""));
    command.args("--headless --firmware builtin a.bas --printer - --until 42".split(' '));
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    lines.next().unwrap().unwrap();
    send("HUP", &child);
    assert!(lines.count() >= 600);
    assert!(child.wait().unwrap().success());
}

#[test]
#[cfg_attr(not(python), ignore = "needs Python")]
fn the_terminal_is_put_back_when_a_run_ends_at_the_prompt() {
    const SCRIPT: &str = r#"
import os, pty, subprocess, sys, termios
ours, theirs = pty.openpty()
before = termios.tcgetattr(theirs)
command = [sys.argv[1], "--headless", "--debug", "--firmware", "builtin"]
run = subprocess.Popen(command, stdin=theirs, stdout=theirs, env={"TERM": "xterm", "HOME": "."})
seen = b""
while b"(cpc)" not in seen:
    seen += os.read(ours, 1000)
assert termios.tcgetattr(theirs) != before
run.terminate()
run.wait()
assert termios.tcgetattr(theirs) == before
"#;
    let folder = Folder::default();
    let mut python = Command::new("python3");
    python.args(["-c", SCRIPT]).arg(program_path());
    Ran::of(python.current_dir(folder.path("")), "").expect(0, &[]);
}
