//! A host folder as a disc.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::running::{HOLD, Running};
use crate::scratch::{Outcome, Scratch, data};

#[test]
fn its_listings_run_and_read_its_other_files() {
    let scratch = Scratch::new();
    scratch.write(
        "work/my game.bas",
        "10 MEMORY &3FFF:LOAD\"data\":OPENIN\"words.txt\":INPUT#9,a$,b$:PRINT b$PEEK(&4000)\n",
    );
    scratch.write("work/data.bin", data());
    scratch.write("work/words.txt", "one\ntwo\n");
    scratch.write("work/film.mp4", vec![1; 200_000]);
    let outcome = scratch.run(&["work", "--until", "two 7"]);
    assert!(
        outcome.stderr.contains("film.mp4 is not put on the disc"),
        "{outcome:?}"
    );
    assert_eq!(scratch.names_in("work").len(), 4);
}

#[test]
fn what_the_cpc_saves_reaches_it_and_a_listing_stays_text() {
    let scratch = Scratch::new();
    scratch.write("work/go.bas", "10 REM first\n");
    scratch.write("work/keep.txt", "kept\n");
    let commands = "20 end\\nSAVE\"go\":OPENOUT\"log\":PRINT#9,\"hi\":CLOSEOUT:|ERA,\"keep.txt\":PRINT\"SAVED\"1\\n";
    scratch.run(&[
        "work", "--wait", "5", "--type", commands, "--until", "SAVED 1",
    ]);
    assert_eq!(
        scratch.names_in("work"),
        ["GO.BAK", "LOG", "go.bas", "go.bas.bak", "keep.txt"]
    );
    assert_eq!(scratch.read("work/go.bas"), b"10 REM first\n20 END\n");
    assert_eq!(scratch.read("work/go.bas.bak"), b"10 REM first\n");
    assert_eq!(scratch.read("work/LOG"), b"hi\r\n");
}

#[test]
fn an_edit_on_the_host_reaches_the_running_machine() {
    let scratch = Scratch::new();
    scratch.write(
        "work/go.bas",
        "10 PRINT#8,\"first\":FOR i=1 TO 8000:NEXT:RUN\"go\"\n",
    );
    let mut command = scratch.headless(&[
        "work",
        "--printer",
        "-",
        "--timeout",
        "100000",
        "--until",
        "EDITED",
    ]);
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut printed = BufReader::new(child.stdout.take().unwrap());
    printed.read_line(&mut String::new()).unwrap();
    scratch.write("work/.new", "10 PRINT\"EDITED\"\n");
    std::fs::rename(scratch.path("work/.new"), scratch.path("work/go.bas")).unwrap();
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_read_only_file_does_not_hold_up_the_others() {
    let scratch = Scratch::new();
    scratch.write("work/a.bas", "10 REM first\n");
    scratch.make_read_only("work/a.bas");
    let commands = "10 END\\nSAVE\"a\":SAVE\"z\":PRINT\"SAVED\"1\\n";
    let steps = [
        "work",
        "--no-autorun",
        "--type",
        commands,
        "--until",
        "SAVED 1",
    ];
    Outcome::of(&mut scratch.headless(&steps)).refused("a.bas", "read-only");
    assert_eq!(scratch.read("work/a.bas"), b"10 REM first\n");
    assert!(scratch.path("work/Z.BAS").exists());
}

#[test]
#[cfg(unix)]
fn a_save_that_cannot_be_written_stays_on_the_disc_and_fails_the_run() {
    let scratch = Scratch::new();
    scratch.write("work/a.txt", "a");
    let save = ["work", "--no-autorun", "--type", "SAVE\"z\",B,0,9000\\n"];
    let look = [
        "--wait",
        "15",
        "--type",
        "CAT\\n",
        "--until",
        "Z       .BIN",
    ];
    let command = scratch.headless(&[&save[..], &look].concat());
    let outcome = Outcome::of(&mut crate::scratch::limited(
        "trap '' XFSZ; ulimit -f 4",
        &command,
    ));
    assert_eq!(outcome.code, Some(2), "{outcome:?}");
    assert!(outcome.stderr.contains("Z.BIN: cannot be written"));
}

#[test]
fn an_edit_between_two_saves_is_kept() {
    let scratch = Scratch::new();
    scratch.write("work/p.bas", "10 REM first\n");
    // The wait lets the motor stop, so that the edit reaches the disc.
    let program = format!(
        "10 SAVE\"P\":PRINT#8,\"once\":{HOLD}:FOR i=1 TO 9000:NEXT\n20 SAVE\"P\":PRINT#8,\"twice\""
    );
    scratch.write("go", program);
    let mut instance = Running::start(&scratch, &["go", "work"]);
    instance.read_until("once");
    scratch.write("work/p.bas", "10 REM edited\n");
    instance.read_until("twice");
    assert!(scratch.read("work/p.bas").starts_with(b"10 SAVE"));
    assert_eq!(scratch.read("work/p.bas.bak"), b"10 REM first\n");
    assert_eq!(scratch.read("work/p.bas.2.bak"), b"10 REM edited\n");
}
