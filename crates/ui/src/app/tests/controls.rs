//! Mapping keys and buttons in the menu.

use std::fs;

use ayocpc_session::Start;

use super::player::Home;
use crate::HostKey;
use crate::gamepads::Control;
use crate::settings::Setting;

fn home() -> Home {
    let home = Home::new();
    home.game("yam.dsk", "yam");
    home.game("reef.dsk", "reef");
    home
}

#[test]
fn a_key_or_a_button_is_mapped_by_pressing_it_for_one_game_or_all() {
    let home = home();
    let mut player = home.start(&["yam.dsk"]);
    player.choose(&["controls", "the CPC", "Q"]);
    player.write("1");
    player.is_told("1: Key Q, for this game");
    player.choose(&["controls", "map them"]);
    player.choose(&["controls", "the CPC", "P"]);
    player.tap(Control::North);
    player.enter("O");
    player.write("ö");
    let settings = fs::read_to_string(home.path("settings.toml")).unwrap();
    assert!(
        settings.contains("north = \"P\"") && settings.contains("\"ö\" = \"O\""),
        "{settings}"
    );

    for (file, title, typed) in [("yam.dsk", "yam:", "qop"), ("reef.dsk", "reef:", "1op")] {
        let mut player = home.start(&[file]);
        player.sees(title);
        player.write("1ö");
        player.wait(20);
        player.hold(Control::North, 3);
        player.sees(&format!("{title}{typed}"));
    }

    let mut player = home.start(&["yam.dsk"]);
    player.choose(&["controls", "1"]);
    player.choose(&["controls", "pad north"]);
    player.choose(&["controls", "ö"]);
    player.choose(&["controls"]);
    assert!(!player.rows().concat().contains("Mapped"));
    assert!(
        !fs::read_to_string(home.path("settings.toml"))
            .unwrap()
            .contains("north")
    );
}

#[test]
fn the_way_to_the_menu_cannot_be_mapped_away() {
    let home = home();
    let mut player = home.start(&["yam.dsk"]);
    player.choose(&["controls", "joystick fire"]);
    player.tap(Control::Start);
    player.press(HostKey::Enter);
    player.press(HostKey::F12);
    player.press(HostKey::Enter);
    player.press(HostKey::Escape);
    assert!(player.app.menu.is_open() && home.kept("game.toml").is_empty());
}

#[test]
fn the_joystick_is_remembered_for_one_game_and_the_notice_names_its_keys() {
    let home = home();
    home.start(&["yam.dsk"]).alt("j");
    let mut player = home.start(&["yam.dsk"]);
    player.is_told("on the cursor keys; Left-Ctrl fires; Tab is the second button");
    let basic = home.start_with(&[], |setup| setup.start = Start::Prompt);
    assert!(!basic.app.settings.is_on(Setting::Joystick));
}

#[test]
fn a_direction_that_is_held_goes_on_moving() {
    let home = home();
    let mut player = home.start(&["yam.dsk"]);
    player.tap(Control::Start);
    player.hold(Control::Down, 30);
    player.wait(30);
    assert!((3..7).contains(&player.app.menu.rows().1));
}
