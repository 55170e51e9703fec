//! Banks, source lines and calls, on the programs in `tests/data/programs`.

use std::process::Command;

use ayocpc_tests::{Folder, Ran, under_both_firmwares};

use crate::{
    RUN_COUNTER, converse, firmware_name, with_compiled_game, with_counter, with_programs,
};

const BANKED: [&str; 4] = ["--headless", "banked.sna", "--symbols", "banked.map"];

fn run(folder: &Folder, line: &str) -> Ran {
    folder.run(&Vec::from_iter(line.split(' ')))
}

#[test]
fn code_at_one_address_is_told_apart_by_its_bank() {
    converse(
        &with_programs(),
        &BANKED[..2],
        &[
            ("continue", "stopped by 1, b5:&4000 (LEVEL)"),
            ("print [tunes]*10 + [rooms] + [1:&4009]", "24 "),
            (
                "memory 4:#4000 2",
                "counts 64K banks. There is no 4, so this is rasm's 16K bank, b4.\n4000  06 0A",
            ),
            ("disassemble music 3", "MUSIC: [b4]\n  4000  060A"),
            ("disassemble again 3", "AGAIN:\n  0107"),
            ("delete", ""),
            ("watch tunes", ""),
            ("continue", "wrote &02 to b4:&4009 (TUNES), which was &01"),
            ("delete", ""),
            ("break &4000", ""),
            ("continue", "LEVEL: [b5]"),
            ("continue", "MUSIC: [b4]"),
            ("delete", ""),
            ("break &4002 if bank[pc] == 5", ""),
            ("continue", "LEVEL.WAIT: [b5]"),
        ],
    );
}

#[test]
fn a_profile_a_trace_and_steps_keep_to_a_bank() {
    let folder = with_programs();
    let flags = "--profile p.txt --trace t.txt --trace-range music..tunes --wait 0.1";
    run(&folder, &format!("{} {flags}", BANKED.join(" "))).expect(0, &[]);
    let (profile, trace) = (folder.read_text("p.txt"), folder.read_text("t.txt"));
    let (labels, lines) = profile.split_once("\n\n").unwrap();
    assert!(
        labels.lines().nth(1).unwrap().ends_with("LEVEL.WAIT"),
        "{profile}"
    );
    assert!(
        lines.lines().nth(1).unwrap().ends_with("banked.asm:62"),
        "{profile}"
    );
    assert!(trace.contains("MUSIC") && trace.lines().all(|line| line.ends_with("[b4]")));

    folder.write(
        "a.toml",
        r#"
media = "banked.sna"
steps = [
    { run-to = "level" },
    { expect-memory = { at = "tunes", bytes = 1 } },
    { poke = { at = "b4:&4009", bytes = 50 } },
    { call = { at = "music" } },
    { expect-memory = { at = "&4009", bytes = 7 } },
    { until-true = "[tunes] == 53" },
    { expect-memory = { at = "rooms", bytes = 9 } },
    { expect-time = { from = "music", to = "level", max-micros = 100 } },
]"#,
    );
    run(&folder, "test a.toml").expect(0, &[]);
}

#[test]
fn a_profile_can_leave_out_the_start() {
    let folder = with_programs();
    let total = |flags: &str| {
        run(
            &folder,
            &format!("--headless banked.sna --profile p.txt {flags}"),
        )
        .expect(0, &[]);
        let stacks = folder.read_text("p.txt.folded");
        let times = stacks
            .lines()
            .map(|line| line.rsplit(' ').next().unwrap().parse::<u64>().unwrap());
        (times.sum::<u64>() / 1000, stacks.contains("START"))
    };
    assert_eq!(total("--wait 0.0305"), (30, true));
    assert_eq!(total("--profile-from level --wait 0.0305"), (30, false));
    assert_eq!(
        total("--wait 0.02 --start-profile --wait 0.0105"),
        (10, false)
    );
}

#[test]
fn the_call_stack_is_right_or_unsure() {
    converse(
        &with_programs(),
        &BANKED,
        &[
            ("delete", ""),
            ("break count_tick", ""),
            ("continue", "banked.asm:34  ld a,(ticks)"),
            (
                "stack",
                "1  &0039        TICK+1  banked.asm:13\n2  b5:&4002     LEVEL.WAIT, interrupted  banked.asm:62\n3  &0114",
            ),
            // rasm gives the wrong line for an instruction with no operand.
            ("next", "banked.asm:35  ret"),
            ("next", "banked.asm:14"),
            ("previous", "banked.asm:13"),
            ("stack", "TICK+1  banked.asm:13\n1  b5:&4002"),
            ("delete", ""),
            ("break wiping", ""),
            ("continue", ""),
            ("stack", "1  &0117        AGAIN+16 (unsure)"),
            ("out", "banked.asm:29"),
            ("back 2", "banked.asm:43"),
            ("stack", "1  &0117        AGAIN+16  banked.asm:28"),
        ],
    );
}

#[test]
fn sjasmplus_s_lines_and_pages_are_read() {
    converse(
        &with_programs(),
        &["--headless", "paged.sna", "-s", "paged.sld"],
        &[
            ("break paged.asm:18", "at line 20, the next with code"),
            ("continue", "sound.play: [b5]"),
            ("source", ">   20  play:"),
            ("next", "paged.asm:21"),
            ("next", "paged.asm:16"),
            ("next", "paged.asm:14"),
            ("next", "paged.asm:15"),
            ("print STEP + [sound.notes]", "3 "),
        ],
    );
}

#[test]
#[cfg_attr(not(sdcc), ignore = "needs SDCC and genhtml")]
fn c_is_stepped_by_line_and_its_variables_have_their_types() {
    converse(
        &with_compiled_game(),
        &["--headless", "game.ihx"],
        &[
            ("break game.c:27 if table[2] == 4", ""),
            ("continue", "game.c:27  total = add(total, i);"),
            ("globals", "total = 1\ntable = [0, 2, 4, 0]"),
            ("into", "game.c:15"),
            ("stack", "_add  game.c:15\n1 "),
            ("out", "game.c:27"),
            ("next", "game.c:25"),
            ("previous", "game.c:27"),
            ("delete", ""),
            ("watch hero.score", ""),
            ("continue", "(_hero+2)"),
            ("delete", ""),
            ("break game.c:36", ""),
            ("continue", ""),
            ("print leader->score", "-6"),
            ("print distance", "(_distance) = 70000"),
        ],
    );
}

#[test]
#[cfg_attr(not(sdcc), ignore = "needs SDCC and genhtml")]
fn cases_pass_arguments_to_c_and_their_coverage_adds_up() {
    let folder = with_compiled_game();
    folder.write("a.toml", r#"
media = "game.ihx"
model = [464, 6128]
steps = [
    { until-true = "hero.score == -6" },
    { call = { at = "weigh", stack = ["byte 2", 3, "long 70000"], returns = { de = 6, hl = 0x68A0 } } },
    { frames = 1 },
]"#);
    run(&folder, "test a.toml --coverage a.info").expect(0, &["2 passed"]);
    let report = folder.read_text("a.info");
    for expected in ["game.c\n", "DA:26,8\n", "DA:32,2\n", "DA:33,0\n"] {
        assert!(report.contains(expected), "{report}");
    }
    let mut genhtml = Command::new("genhtml");
    Ran::of(
        genhtml
            .args(["a.info", "-o", "html"])
            .current_dir(folder.path("")),
        "",
    )
    .expect(0, &["lines"]);
}

#[test]
fn intel_hex_loads_and_a_fault_in_it_is_named() {
    // LD A,42; LD (&5000),A; JR $
    let code = ":074000003E2A32005018FEB9";
    let folder = Folder::default();
    let start = |text: String| {
        folder.write("a.ihx", text);
        run(&folder, "--headless a.ihx --wait 0.5 --peek at=0x5000")
    };
    start(format!("\u{FEFF}{code}\r\n\r\n:00000001FF\r\n")).expect(0, &["2A"]);
    // With code at 0 it has the machine to itself.
    start(format!(":03000000C30040FA\n{code}\n:00000001FF")).expect(0, &["2A"]);
    start(format!("{code}\n")).expect(2, &["a.ihx", "cut short"]);
    start(format!("{code}\n:00000001FE")).expect(2, &["a.ihx", "line 2", "checksum"]);
}

#[test]
fn coverage_needs_lines_and_shows_those_that_never_ran() {
    let flags = [&RUN_COUNTER[..], &["--coverage", "a.info"]].concat();
    with_counter()
        .run(&flags)
        .expect(2, &["--coverage needs source lines"]);
    let folder = with_programs();
    run(
        &folder,
        "--headless banked.sna -s banked.map --coverage banked.asm",
    )
    .expect(2, &["source code"]);
    run(
        &folder,
        "--headless banked.sna -s banked.map --coverage a.info --run-to level",
    )
    .expect(0, &[]);
    let report = folder.read_text("a.info");
    for expected in ["DA:30,0\nDA:31,0\n", "DA:52,10\n", "DA:55,1\nDA:61,0\n"] {
        assert!(report.contains(expected), "{report}");
    }
}

under_both_firmwares! {
    fn basic_is_stepped_by_line_and_its_variables_are_in_conditions(firmware) {
        for model in ["464", "6128"] {
            let arguments = ["--headless", "game.bas", "--model", model, "--firmware", firmware_name(firmware)];
            converse(&with_programs(), &arguments, &[
                ("line 110 if i==2 and t=1", ""),
                ("break game.bas:4", ""),
                // BASIC has looked ahead to that NEXT before.
                ("continue", "game.bas:4  40 NEXT"),
                ("list", "2: break game.bas:4, hit once"),
                ("delete 2", ""),
                ("continue", "stopped by 1"),
                ("stack", "line 110  game.bas:9\n1               line 30  game.bas:3\n"),
                ("print h(1)/2 + t", "1.75"),
                ("print n$", "\"ayo\""),
                ("next", "game.bas:10"),
                ("next", "game.bas:4"),
                ("next", "game.bas:3"),
                ("next", "game.bas:4"),
                ("previous", "game.bas:3"),
                ("into", "game.bas:8"),
            ]);
        }
    }

    fn basic_s_coverage_leaves_out_lines_that_were_only_looked_at(firmware) {
        let folder = with_programs();
        let firmware = firmware_name(firmware);
        run(&folder, &format!("--headless game.bas --firmware {firmware} --coverage a.info --until-true line==60")).expect(0, &[]);
        assert!(folder.read_text("a.info").contains("DA:8,4\nDA:9,4\nDA:10,4\nDA:11,0\nDA:12,0\nLF:11\nLH:9"));
    }

    fn the_firmware_is_one_frame_of_the_stack(firmware) {
        let folder = Folder::default();
        // start: CALL say; JR start. say: LD A,'x'; CALL TXT_OUTPUT; RET
        folder.write("a.bin", [0xCD, 5, 0x60, 0x18, 0xFB, 0x3E, b'x', 0xCD, 0x5A, 0xBB, 0xC9]);
        folder.write("a.sym", "start EQU 6000H\nsay EQU 6005H");
        let arguments = ["--headless", "-i", "a.bin", "-s", "a.sym", "--firmware", firmware_name(firmware)];
        converse(&folder, &arguments, &[
            ("break say", ""),
            ("hits 1 20", ""),
            ("continue", ""),
            ("delete", ""),
            ("watch &C000..&FFFF", ""),
            ("continue", ""),
            ("stack", "firmware\n1  &6007        say+2\n2  &6000        start\n"),
        ]);
    }
}
