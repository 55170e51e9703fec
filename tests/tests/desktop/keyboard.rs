//! Real key events on real layouts. Numbers are X keycodes, which stand for places on the keyboard.

use crate::window::Desk;

/// Prints the numbers of the keys that are down whenever they change, and the first joystick.
pub const KEY_WATCHER: &str = r#"10 DEFINT k:PRINT"go"
20 s$="":FOR k=0 TO 71:IF INKEY(k)>=0 THEN s$=s$+STR$(k)
30 NEXT:s$="keys"+s$+" joy"+STR$(JOY(0)):IF s$<>o$ THEN PRINT s$:o$=s$
40 GOTO 20"#;
const LINE_READER: &str = "10 PRINT\"go\"\n20 LINE INPUT a$:PRINT\"<\"a$\">\":GOTO 20";
const CODE_READER: &str =
    "10 PRINT\"go\"\n20 a$=INKEY$:IF a$>\"\" THEN PRINT\"#\";HEX$(ASC(a$))\n30 GOTO 20";

/// 50 is Shift, 108 AltGr and 65 the space bar, which completes a dead key.
const LAYOUTS: [(&str, &str, &str); 5] = [
    (
        "us",
        "50+47 50+21 34 35 50+34 50+35 50+11 50+51 47 50+49 50+15 24",
        "~^q",
    ),
    (
        "gb",
        "50+47 50+21 34 35 50+34 50+35 50+48 50+94 47 50+12 50+11 51",
        "£\"#",
    ),
    (
        "fr",
        "60 50+21 108+14 108+20 108+13 108+21 108+19 108+15 59 34 65 50+11 50+11 24 94",
        "^22a<",
    ),
    (
        "de",
        "50+60 35 108+17 108+18 108+16 108+19 108+24 108+94 50+59 49 65 50+21 65 29 50+20",
        "^`z?",
    ),
    (
        "es",
        "50+60 35 108+34 108+35 108+48 108+51 108+11 108+10 50+59 50+34 65 34 65 50+19",
        "^`=",
    ),
];

#[test]
#[cfg_attr(not(all(xvfb, amstrad_roms)), ignore = "needs Xvfb and Amstrad's ROMs")]
fn what_is_typed_appears_on_every_layout() {
    let firmwares = ["amstrad", "builtin"].into_iter().cycle();
    for ((layout, keys, rest), firmware) in LAYOUTS.into_iter().zip(firmwares) {
        let mut desk = Desk::new();
        desk.tool("setxkbmap", &[layout]);
        desk.write("test.bas", LINE_READER);
        desk.start(&["test.bas", "--firmware", firmware]);
        desk.expect_output("go");
        desk.act(&format!("key {keys} 36"));
        desk.expect_output(&format!("<:+[]{{}}@|;{rest}>"));
    }
}

#[test]
#[cfg_attr(not(all(xvfb, amstrad_roms)), ignore = "needs Xvfb and Amstrad's ROMs")]
fn keys_are_held_together_and_none_sticks() {
    let mut desk = Desk::running(KEY_WATCHER, &[]);
    desk.act("keydown Shift_L keydown space");
    desk.expect_last_line("keys 21 47 joy 0");
    desk.act("keyup Shift_L keyup space");
    desk.expect_last_line("keys joy 0");

    desk.act("keydown q keydown p keydown Up");
    desk.expect_last_line("keys 0 27 67 joy 0");
    // With the root window in focus, keys go to whatever is under the pointer.
    desk.act("mousemove 0 0 search --maxdepth 0 --name .* windowfocus");
    desk.expect_last_line("keys joy 0");
    desk.act("keyup q keyup p keyup Up");
    desk.focus();
    // With no window manager, only this tells Wine.
    desk.click(20, 20);

    desk.act("key alt+j keydown Control_L");
    desk.expect_last_line("keys joy 16");
    desk.act("keyup Control_L keydown Up keydown Right");
    desk.expect_last_line("keys joy 9");
    desk.act("keyup Up keyup Right");

    // minifb has no name for the key that gives a French colon.
    desk.tool("setxkbmap", &["fr"]);
    desk.act("keydown 60");
    desk.expect_last_line("keys 29 joy 0");
    desk.act("keydown 65");
    desk.expect_last_line("keys 29 47 joy 0");
    desk.act("keyup 60 keyup 65");
    desk.expect_last_line("keys joy 0");
}

#[test]
#[cfg_attr(not(all(xvfb, amstrad_roms)), ignore = "needs Xvfb and Amstrad's ROMs")]
fn short_taps_repeats_control_codes_and_escape_reach_the_cpc() {
    let desk = Desk::running(CODE_READER, &[]);
    desk.act("key --delay 0 z z ctrl+x F1 alt+y Delete");
    desk.expect_output("#7A\r\n#7A\r\n#18\r\n#31\r\n#E0\r\n#10\r\n");
    desk.act("keydown a");
    desk.expect_output("#61\r\n#61\r\n");
    desk.act("keydown Shift_L");
    desk.expect_output("#41\r\n#41\r\n");
    desk.act("keyup Shift_L");
    desk.expect_output("#41\r\n#61\r\n#61\r\n");
    desk.act("keyup a key Escape Escape");
    desk.expect_output("Break in");
}

#[test]
#[cfg_attr(not(all(xvfb, amstrad_roms)), ignore = "needs Xvfb and Amstrad's ROMs")]
fn the_copy_cursor_copies() {
    let desk = Desk::at_the_prompt();
    desk.type_line("?7*6");
    desk.expect_output(" 42 \r\nReady\r\n");
    desk.act("key shift+Up shift+Up shift+Up Insert End alt+y Insert 0 Return");
    desk.expect_output(" 420 ");
}

#[test]
#[cfg_attr(not(all(xvfb, amstrad_roms)), ignore = "needs Xvfb and Amstrad's ROMs")]
fn remapped_keys_change_the_users_typing_but_not_autorun() {
    let mut desk = Desk::new();
    desk.write(
        "config/ayocpc/settings.toml",
        "[keys]\nr = 'Digit1'\nu = 'none'\nhome = 'N'\nn = 'none'\n",
    );
    desk.write("test.bas", LINE_READER);
    desk.start(&["test.bas", "--type", r"run\n"]);
    desk.expect_output("<run>");
    desk.act("key r u Home Return");
    desk.expect_output("<1n>");
}

#[test]
#[cfg_attr(not(all(xvfb, amstrad_roms)), ignore = "needs Xvfb and Amstrad's ROMs")]
fn paste_loses_nothing_and_copy_takes_the_screen() {
    let desk = Desk::at_the_prompt();
    let lines: String = (1..=12)
        .map(|line| format!("{line} t=t+{line}:a$=a$+\u{201c}Aa:{{|\u{201d}\r\n"))
        .collect();
    let _owner = desk.copy(&format!("{lines}20 PRINT\"sum\"t;LEN(a$)\r\nRUN\r\n"));
    desk.act("key alt+v");
    desk.screen_text(|text| text.contains("\nsum 78  60\nReady"));

    let _owner = desk.copy("one\ncaf\u{e9}");
    desk.act("key alt+v");
    desk.expect_message("(U+00E9), in line 2");
}

#[test]
#[cfg_attr(not(all(xvfb, amstrad_roms)), ignore = "needs Xvfb and Amstrad's ROMs")]
fn the_on_screen_keyboard_works_by_mouse_and_by_keys() {
    let desk = Desk::running(CODE_READER, &[]);
    desk.act("key alt+k Right key Return");
    desk.expect_last_line("#31");
    let (shift, two) = ((60, 486), (124, 386));
    for (x, y) in [shift, two, two] {
        desk.click(x, y);
    }
    desk.expect_output("#22\r\n#32\r\n");
}
