//! The tools for people who write CPC software: `ayocpc test`, the debugger and Caprice32's flags.

mod caprice;
mod cases;
mod control;
mod disassembler;
mod editor;
mod example;
mod gdb;
mod logs;
mod monitor;
mod sources;

use std::process::Command;

use ayocpc_tests::{Firmware, Folder, Ran, root};

/// Counts in HL, and stores the low byte, for ever.
#[rustfmt::skip]
const COUNTER: [u8; 21] = [
    0x21, 0x00, 0x00, // start: LD HL,0
    0xCD, 0x0C, 0x60, // again: CALL count
    0x06, 0xF5,       // next:  LD B,&F5
    0xED, 0x78,       //        IN A,(C)
    0x18, 0xF7,       //        JR again
    0x23,             // count: INC HL
    0x7D,             //        LD A,L
    0x32, 0x14, 0x60, //        LD (total),A
    0xC9, 0, 0,       //        RET
    0,                // total
];
const SYMBOLS: &str =
    "start EQU 06000H\nagain EQU 06003H\nnext EQU 06006H\ncount EQU 0600CH\ntotal EQU 06014H\n";
const RUN_COUNTER: [&str; 7] = [
    "--headless",
    "--firmware",
    "builtin",
    "-i",
    "counter.bin",
    "-s",
    "counter.sym",
];

fn with_counter() -> Folder {
    let folder = Folder::default();
    folder.write("counter.bin", COUNTER);
    folder.write("counter.sym", SYMBOLS);
    folder
}

fn with_programs() -> Folder {
    let folder = Folder::default();
    folder.copy_from(&root().join("tests/data/programs"), ".");
    folder
}

/// With `game.ihx` and its symbols too.
fn with_compiled_game() -> Folder {
    let folder = with_programs();
    let flags = "-mz80 --debug --no-std-crt0 --code-loc 0x4000 --data-loc 0x5000 game.c";
    let mut sdcc = Command::new("sdcc");
    Ran::of(sdcc.args(flags.split(' ')).current_dir(folder.path("")), "").expect(0, &[]);
    folder
}

fn firmware_name(firmware: Firmware) -> &'static str {
    if firmware == Firmware::Amstrad {
        "amstrad"
    } else {
        "builtin"
    }
}

/// What each command printed.
fn replies(ran: &Ran) -> Vec<&str> {
    let exchanges = ran.stdout.split("(cpc) ").skip(1);
    exchanges
        .map(|exchange| exchange.split_once('\n').unwrap().1)
        .collect()
}

/// Gives the monitor each command, and checks that its reply has the text.
#[track_caller]
fn converse(folder: &Folder, arguments: &[&str], exchanges: &[(&str, &str)]) {
    let script: String = exchanges
        .iter()
        .map(|(command, _)| format!("{command}\n"))
        .collect();
    let arguments = [arguments, &["--debug", "--timeout", "5"]].concat();
    let ran = Ran::of(&mut folder.command(&arguments), &script);
    assert_eq!(
        (ran.status, replies(&ran).len()),
        (Some(0), exchanges.len()),
        "{}",
        ran.stderr
    );
    for (index, ((command, expected), reply)) in exchanges.iter().zip(replies(&ran)).enumerate() {
        // The line that begins with `>` can be an instruction of Amstrad's.
        let shown = Vec::from_iter(reply.lines().filter(|line| !line.starts_with("> C")));
        assert!(
            reply.contains(expected),
            "{index}, {command}: no {expected:?} in {shown:#?}"
        );
    }
}
