//! `--debug`, driven from standard input.

use ayocpc_tests::{Firmware, Folder, Ran, under_both_firmwares};

use crate::{RUN_COUNTER, with_counter};

fn debug_counter(script: &str) -> Ran {
    let arguments = [&RUN_COUNTER[..], &["--debug", "--timeout", "1"]].concat();
    Ran::of(&mut with_counter().command(&arguments), script)
}

/// What each command printed.
fn replies(ran: &Ran) -> Vec<&str> {
    let exchanges = ran.stdout.split("(cpc) ").skip(1);
    exchanges
        .map(|exchange| exchange.split_once('\n').unwrap().1)
        .collect()
}

#[track_caller]
fn assert_replies(exchanges: &[(&str, &str)]) {
    let script: String = exchanges
        .iter()
        .map(|(command, _)| format!("{command}\n"))
        .collect();
    let ran = debug_counter(&script).expect(0, &[]);
    assert_eq!(replies(&ran).len(), exchanges.len());
    for ((command, expected), reply) in exchanges.iter().zip(replies(&ran)) {
        assert!(
            reply.contains(expected),
            "{command} gave no {expected:?}:\n{}",
            ran.stdout
        );
    }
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

fn firmware_name(firmware: Firmware) -> &'static str {
    if firmware == Firmware::Amstrad {
        "amstrad"
    } else {
        "builtin"
    }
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
