//! `--trace` and `--profile`.

use ayocpc_tests::Folder;

use crate::{RUN_COUNTER, with_counter};

/// The last word of each line is a number, and the rest a stack.
fn stacks(folder: &Folder) -> Vec<(String, u64)> {
    let folded = folder.read_text("p.txt.folded");
    let lines = folded.lines().map(|line| line.rsplit_once(' ').unwrap());
    lines
        .map(|(stack, micros)| (stack.to_owned(), micros.parse().unwrap()))
        .collect()
}

#[test]
fn a_trace_and_a_profile_agree_to_the_microsecond() {
    let folder = with_counter();
    let flags = [
        "--trace",
        "t.txt",
        "--trace-range",
        "count..total",
        "--profile",
        "p.txt",
        "--wait",
        "0.1",
    ];
    folder
        .run(&[&RUN_COUNTER[..], &flags].concat())
        .expect(0, &[]);
    let trace = folder.read_text("t.txt");
    assert!(
        trace
            .lines()
            .nth(2)
            .unwrap()
            .contains("600E  321460    LD (total),A"),
        "{trace}"
    );
    let times = [("INC HL", 2), ("LD A,L", 1), ("LD (total)", 4), ("RET", 3)];
    let traced: usize = times
        .iter()
        .map(|(text, micros)| trace.matches(text).count() * micros)
        .sum();

    let stacks = stacks(&folder);
    let own = stacks
        .iter()
        .filter(|(stack, _)| stack.ends_with("again;count"));
    assert_eq!(
        own.map(|(_, micros)| micros).sum::<u64>(),
        traced as u64,
        "{stacks:?}"
    );
    assert!(
        stacks
            .iter()
            .map(|(_, micros)| micros)
            .sum::<u64>()
            .abs_diff(100_000)
            < 8
    );
    let table = folder.read_text("p.txt");
    assert!(
        table
            .lines()
            .nth(1)
            .unwrap()
            .trim_start()
            .starts_with(&traced.to_string()),
        "{table}"
    );
}

#[test]
fn a_basic_program_is_profiled_by_line() {
    let folder = Folder::default();
    folder.write(
        "a.bas",
        "10 a=1\n20 FOR i=1 TO 20:a=SIN(i):NEXT\n30 GOTO 10",
    );
    folder
        .run(&["--headless", "a.bas", "--profile", "p.txt", "--wait", "1"])
        .expect(0, &[]);
    let table = folder.read_text("p.txt");
    assert!(
        table.lines().nth(1).unwrap().ends_with("line 20") && table.contains("line 30"),
        "{table}"
    );
    assert!(
        stacks(&folder)
            .iter()
            .all(|(stack, _)| stack.matches("line").count() <= 1)
    );
}
