//! A host folder as a disc.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::scratch::{Scratch, data};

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
