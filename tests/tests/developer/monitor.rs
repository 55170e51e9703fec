//! `--debug`, driven from standard input.

use ayocpc_tests::{Folder, Ran, under_both_firmwares};

use crate::{RUN_COUNTER, converse, firmware_name, replies, with_counter};

fn debug_counter(script: &str) -> Ran {
    let arguments = [&RUN_COUNTER[..], &["--debug", "--timeout", "1"]].concat();
    Ran::of(&mut with_counter().command(&arguments), script)
}

#[track_caller]
fn assert_replies(exchanges: &[(&str, &str)]) {
    converse(&with_counter(), &RUN_COUNTER, exchanges);
}

#[test]
fn stepping_into_over_and_out() {
    assert_replies(&[
        ("break again", "1: break again"),
        ("continue", "again:\n> 6003  CD0C60    CALL count"),
        ("delete 1", ""),
        ("over", "> 6006"),
        ("print hl", "1 &0001"),
        ("step 4", "count:\n> 600C"),
        ("out", "> 6006"),
        ("back", "> 6011  C9"),
        ("disassemble next 2", "LD B,&F5\n  6008  ED78      IN A,(C)"),
    ]);
}

#[test]
fn conditions_and_watchpoints_apply_in_both_directions() {
    assert_replies(&[
        ("b count if hl == 5000 && [total] == (5000 and &FF)", "1: "),
        ("c", "HL=1388"),
        ("watch total if value = 7", "2: "),
        ("reverse", "wrote &07 to &6014 (total)"),
        ("p hl", "4871 "),
        ("rc", "HL=1207"),
        ("c", "HL=1307"),
        ("delete", ""),
        ("port r &F500", "3: "),
        ("c", "from port &F5"),
        ("del", ""),
        ("rc", "the history goes back no further"),
    ]);
}

#[test]
fn changes_stand_until_they_are_stepped_back_over() {
    assert_replies(&[
        ("b next", ""),
        ("c", "HL=0001"),
        ("step", ""),
        ("set hl &1234", ""),
        ("poke total 1 2+1", ""),
        ("step", "HL=1234"),
        ("back", "HL=1234"),
        ("memory total 2", "6014  01 03"),
        ("back", "HL=0001"),
    ]);
}

#[test]
fn the_beam_the_chips_and_the_banks_are_shown() {
    let ran = debug_counter("raster 100 20\nc\nchips\nm 1:0 4\nm lower:&3A08 8\nf 2\nrc\ni beam\n")
        .expect(0, &[]);
    let replies = replies(&ran);
    assert!(
        replies[2].starts_with("beam  line 100, µs 2"),
        "{}",
        replies[2]
    );
    for chip in [
        "crtc  type 0, R0-R15 3F 28 2E",
        "ga    mode 1",
        "ppi ",
        "ay  ",
        "fdc   motor off",
        "tape ",
    ] {
        assert!(replies[2].contains(chip), "{}", replies[2]);
    }
    assert!(replies[3].starts_with("0000  00 00 00 00") && !replies[4].contains("00 00 00 00"));
    assert_eq!(replies[7].trim(), replies[2].lines().next().unwrap());
}

#[test]
fn a_script_fails_on_a_mistake_or_a_hang() {
    debug_counter("step\nbreak nowhere\nstep\n").expect(2, &["line 2: \"nowhere\" is no number"]);
    debug_counter("m 5:0\n").expect(2, &["there is no bank 5"]);
    debug_counter(&format!("p {}1\n", "(".repeat(5000))).expect(2, &["too long"]);
    debug_counter("continue\n").expect(1, &["line 1: waited 1 s in vain", "Ready"]);
}

#[test]
fn memory_is_searched_filled_and_saved() {
    let folder = with_counter();
    converse(
        &folder,
        &RUN_COUNTER,
        &[
            ("find &ED &78 &18 &F7", "&6008 (next+2)"),
            ("fill &7000..&7004 1 2", ""),
            ("poke b6:&4010 \"Ayo\"", ""),
            ("find \"Ayo\"", "b6:&4010"),
            ("find &7001..&7FFF 1 2 1 0", "&7002\n"),
            ("find 0..9 1 2 3 4 5", "not found"),
            ("save &7000..&7005 part.bin", "saved 6 bytes"),
            ("symbols OU", "&600C        count\n"),
        ],
    );
    assert_eq!(folder.read("part.bin"), [1, 2, 1, 2, 1, 0]);
    debug_counter("save 0..9 counter.sym\n").expect(2, &["symbols"]);
    debug_counter("poke lower:0 1\n").expect(2, &["in a ROM"]);
}

#[test]
fn hits_are_counted_and_a_write_is_traced_to_its_instruction() {
    assert_replies(&[
        ("who &7000", "no instruction in the history wrote to &7000"),
        ("break count", ""),
        ("hits 1 %100", ""),
        ("c", "HL=0063"),
        ("c", "HL=00C7"),
        ("list", "1: break count, hit 200 times, stops at %100"),
        (
            "who total",
            "wrote &C7 to &6014 (total), which was &C6:\n0  &600E        count+2\n1  &6003",
        ),
        ("p hl", "199 "),
        ("watch total if old == 201", ""),
        ("c", "wrote &CA to &6014 (total), which was &C9"),
        ("who total", "4 µs ago, this wrote &CA"),
    ]);
}

#[test]
fn operators_work_on_words() {
    assert_replies(&[
        ("p 17/5*100 + 17 % 5 + 17 mod 10", "309 "),
        ("p (1<<8 | &F0>>4) ^ 1", "270 "),
        ("p &FF & %1010 xor 3", "9 "),
        ("p ~0", "65535 "),
        ("p !5 + (not 1 == 2)", "1 "),
        ("p -1 == &FFFF && 6 and 3 == 2", "1 "),
        ("p +total-&14 + bank[&C000]", "24579 "),
    ]);
    debug_counter("p 1/0\n").expect(2, &["division by 0"]);
    debug_counter("p 70000\n").expect(2, &["70000 is over &FFFF"]);
}

under_both_firmwares! {
    fn steps_back_undo_steps_across_interrupts_and_disc_reads(firmware) {
        let look = "registers\nchips\nmemory 0 65536\n";
        // It stops as the 600th byte or so comes from the disc.
        let script = format!("port r &FB7F &FFFF\n{}del\n{look}step 90000\n{look}back 90000\n{look}step 90000\n{look}", "c\n".repeat(600));
        let arguments = ["--headless", "--debug", "--firmware", firmware_name(firmware)];
        let ran = Ran::of(&mut Folder::default().command(&arguments), &script).expect(0, &[]);
        let looks: Vec<String> = replies(&ran)[602..].chunks(4).map(|look| look[..3].concat()).collect();
        assert!(looks[0] != looks[1] && looks[0].contains("motor on"));
        assert!(looks[0] == looks[2], "back:\n{:.1500}\n{:.1500}", looks[0], looks[2]);
        assert!(looks[1] == looks[3], "forward again");
    }

    fn basic_s_line_and_variables_are_shown(firmware) {
        for model in ["464", "6128"] {
            let folder = Folder::default();
            folder.write("a.bas", "10 DEF FNf(x)=x:DIM t%(2,1):t%(1,0)=-4\n20 n2$=\"hi\"+\"!\":x=1.5\n30 k%=k%+1\n40 GOTO 30");
            let arguments = ["--headless", "--debug", "a.bas", "--model", model, "--firmware", firmware_name(firmware)];
            let variables = "line 40\nFNf\nn2$ = \"hi!\"\nx = 1.5\nk% = ";
            let array = "\nt%(2,1) = 0, -4, 0, 0, 0, 0\n";
            Ran::of(&mut folder.command(&arguments), "line 40\nc\nc\nc\nbasic\n").expect(0, &[variables, array]);
        }
    }
}
