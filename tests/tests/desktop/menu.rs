//! The menu, the shortcuts and the settings, in the real window.

use std::fs;

use ayocpc_media::{Disc, Format, amsdos};

use ayocpc_tests::windows_program;

use crate::window::{Desk, eventually};

const SETTINGS: &str = "config/ayocpc/settings.toml";
const COUNTER: &str = "10 PRINT\"go\"\n20 n=n+1:LOCATE 1,1:PRINT\"count\"n:GOTO 20";

fn count_in(screen: &str) -> Option<u32> {
    screen
        .strip_prefix("count")?
        .split_whitespace()
        .next()?
        .parse()
        .ok()
}

#[test]
#[cfg_attr(not(all(xvfb, amstrad_roms)), ignore = "needs Xvfb and Amstrad's ROMs")]
fn ayo_loads_and_takes_a_move() {
    let mut desk = Desk::new();
    desk.start(&[]);
    desk.expect_title("CPC 6128, Amstrad");
    let before = desk.screen_text(|text| text.contains("START GAME"));
    desk.act("key 3");
    desk.screen_text(|text| *text != before && !text.contains("START GAME"));
    desk.act("key alt+q");
    assert_eq!(desk.exit_code(), Some(0));
    let messages = desk.read("messages");
    let is_wines = |line: &&str| windows_program().is_some() && line.starts_with("ALSA lib");
    let own = Vec::from_iter(messages.lines().filter(|line| !is_wines(line)));
    assert_eq!(own, ["ayocpc: No sound device; playing on without sound"]);
}

#[test]
#[cfg_attr(not(all(xvfb, amstrad_roms)), ignore = "needs Xvfb and Amstrad's ROMs")]
fn files_open_from_the_menu_and_a_bad_one_does_not_end_the_run() {
    let mut desk = Desk::at_the_prompt();
    desk.write("games/broken.dsk", "MV - CPCEMU Disk-File");
    desk.write("games/hello.bas", "10 PRINT\"hello\";6*7");
    desk.choose(&["open", "games", "broken"]);
    desk.expect_message("broken.dsk");
    desk.act("key Escape");
    desk.type_line("hello");
    desk.expect_output("hello 42");
    desk.choose(&["machine", "CPC 664"]);
    desk.expect_title("CPC 664");
    desk.stop();

    desk.start(&["--no-autorun"]);
    desk.choose(&["recent", "hello"]);
    desk.expect_output("hello 42");
    desk.choose(&["play ayo"]);
    desk.screen_text(|text| text.contains("START GAME"));
}

#[test]
#[cfg_attr(not(xvfb), ignore = "needs Xvfb")]
fn a_failed_step_leaves_the_window_open_but_shows_in_the_exit_status() {
    let mut desk = Desk::new();
    desk.start(&[
        "--no-autorun",
        "--mute=no",
        "--screenshot",
        "nowhere/shot.png",
    ]);
    desk.expect_message("nowhere/shot.png");
    desk.expect_output("Ready");
    desk.type_line("?6*7");
    desk.expect_output(" 42 ");
    desk.act("key alt+q");
    assert_eq!(desk.exit_code(), Some(2));
}

#[test]
#[cfg_attr(not(xvfb), ignore = "needs Xvfb")]
fn a_disc_of_several_programs_offers_a_choice() {
    let mut desk = Desk::new();
    desk.write("games/chess.bas", "10 PRINT\"knight\"");
    desk.write("games/snake.bas", "10 PRINT\"apple\"");
    desk.start(&["games"]);
    desk.type_line("snake");
    desk.expect_output("apple");
}

#[test]
#[cfg_attr(not(all(xvfb, amstrad_roms)), ignore = "needs Xvfb and Amstrad's ROMs")]
fn a_save_outlasts_rewinding_an_older_state_and_a_change_of_disc() {
    let mut desk = Desk::new();
    desk.write("work.dsk", Disc::blank(Format::Data).to_dsk());
    desk.start(&["work.dsk", "--no-autorun"]);
    desk.expect_output("Ready");
    desk.act("key alt+s");
    desk.type_line("save\"kept\":?6*7");
    desk.expect_output(" 42 ");
    desk.act("keydown Prior");
    desk.screen_text(|text| text.contains("save"));
    desk.act("keyup Prior key alt+l");
    desk.screen_text(|text| text.contains("Ready") && !text.contains("save"));
    desk.type_line("save\"other\":?7*7");
    desk.expect_output(" 49 ");
    desk.choose(&["discs", "new blank disc in A"]);
    desk.type_line("cat");
    desk.expect_output("178K free");
    desk.stop();
    let disc = Disc::from_dsk(&fs::read(desk.path("work.dsk")).unwrap()).unwrap();
    let names = amsdos::catalogue(&disc)
        .unwrap()
        .files
        .into_iter()
        .map(|entry| entry.name.to_string());
    assert_eq!(names.collect::<Vec<_>>(), ["KEPT.BAS"]);
}

#[test]
#[cfg_attr(not(all(xvfb, amstrad_roms)), ignore = "needs Xvfb and Amstrad's ROMs")]
fn a_tape_is_saved_to_rewound_and_loaded_at_full_speed() {
    let mut desk = Desk::new();
    desk.start(&["--model", "464", "--no-autorun"]);
    desk.expect_output("Ready");
    desk.choose(&["tape", "new blank"]);
    desk.type_line("1 ?6*7");
    desk.type_line("save\"!x\":?\"saved\"+\"!\"");
    desk.expect_output("saved!");
    desk.choose(&["tape", "rewind"]);
    desk.type_line("run\"!x");
    desk.expect_output(" 42 ");
}

#[test]
#[cfg_attr(not(all(xvfb, amstrad_roms)), ignore = "needs Xvfb and Amstrad's ROMs")]
fn time_can_be_hurried_paused_stepped_and_turned_back() {
    let desk = Desk::running(COUNTER, &[]);
    desk.act("keydown Next");
    desk.screen_text(|text| count_in(text) > Some(300));
    desk.act("keyup Next key alt+p alt+i");
    desk.expect_message("cpc-0001.png");
    desk.act("key alt+i");
    desk.expect_message("cpc-0002.png");
    assert!(desk.read("Pictures/ayocpc/cpc-0001.png") == desk.read("Pictures/ayocpc/cpc-0002.png"));

    // The pause may have caught a digit half drawn.
    let _marker = desk.copy("copied since the pause");
    let paused = count_in(&desk.screen_text(|text| {
        desk.act("key alt+n");
        count_in(text).is_some()
    }));
    desk.screen_text(|text| {
        desk.act("key alt+n");
        count_in(text) > paused
    });
    desk.act("keydown Prior");
    desk.screen_text(|text| count_in(text).map(|count| count + 50) < paused);
    desk.act("keyup Prior key alt+x");
    desk.screen_text(|text| text.contains("Ready") && !text.contains("count"));
}

#[test]
#[cfg_attr(not(all(xvfb, amstrad_roms)), ignore = "needs Xvfb and Amstrad's ROMs")]
fn keys_record_sound_and_animation() {
    let desk = Desk::at_the_prompt();
    desk.act("key alt+w alt+g");
    desk.type_line("sound 1,99,9:while sq(1)>127:wend:?6*7");
    desk.expect_output(" 42 ");
    desk.act("key alt+w alt+g");
    desk.expect_message("cpc-0001.gif");
    let mut sound = hound::WavReader::open(desk.path("Pictures/ayocpc/cpc-0001.wav")).unwrap();
    assert!(sound.samples::<i16>().any(|sample| sample.unwrap() > 1000));
    let animation = desk.read("Pictures/ayocpc/cpc-0001.gif");
    assert!(animation.starts_with("GIF89a") && animation.ends_with(';'));
}

#[test]
#[cfg_attr(not(all(xvfb, amstrad_roms)), ignore = "needs Xvfb and Amstrad's ROMs")]
fn the_mouse_works_the_menu_and_the_change_is_kept() {
    let desk = Desk::at_the_prompt();
    desk.act("mousemove 500 400 click 3");
    eventually(
        || desk.read(SETTINGS),
        |settings| settings.contains("menu_hint = false"),
    );
    let (settings, scan_lines) = ((200, 332), (200, 143));
    for (x, y) in [settings, scan_lines] {
        desk.click(x, y);
    }
    eventually(
        || desk.read(SETTINGS),
        |settings| settings.contains("scan_lines = true"),
    );
}

#[test]
#[cfg_attr(not(all(xvfb, amstrad_roms)), ignore = "needs Xvfb and Amstrad's ROMs")]
fn flags_override_settings_and_a_mistake_is_reported_but_not_overwritten() {
    let mut desk = Desk::new();
    let text = "model = 664\n\nvolume = 'loud'\n";
    desk.write(SETTINGS, text);
    desk.start(&["--no-autorun"]);
    desk.expect_title("CPC 664");
    desk.expect_message("settings.toml: line 3: volume must be");
    desk.act("key alt+u");
    desk.expect_message("mute is not saved");
    desk.stop();
    desk.start(&["--no-autorun", "--model", "464"]);
    desk.expect_title("CPC 464");
    assert_eq!(desk.read(SETTINGS), text);

    let mut headless = ayocpc_tests::program_at(&desk.path(""));
    let output = headless
        .args(["--headless", "--no-autorun", "--screen-text"])
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("128K"));
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
}

#[test]
#[cfg_attr(not(amstrad_roms), ignore = "needs Amstrad's ROMs")]
fn with_no_display_it_points_to_headless() {
    let home = tempfile::tempdir().unwrap();
    let output = ayocpc_tests::program_at(home.path()).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(
        (output.status.code(), message.lines().count()),
        (Some(2), 1),
        "{message}"
    );
    assert!(message.contains("--headless"));
}
