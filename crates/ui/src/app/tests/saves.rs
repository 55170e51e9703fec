//! No save is lost: not to another save, another instance, damage or an upgrade.

use std::fs;

use ayocpc_cpc::{Key, Model};
use ayocpc_session::roms::Firmware;

use super::player::{Home, Player};
use crate::gamepads::Button;
use crate::keyboard::{Chord, Meaning};
use crate::settings::Setting;

fn home() -> Home {
    let home = Home::new();
    home.game("yam.dsk", "yam");
    home
}

fn saved_after(home: &Home, key: &str) -> Player {
    let mut player = home.start(&["yam.dsk"]);
    player.sees("yam:");
    player.write(key);
    player.sees(&format!("yam:{key}"));
    player.alt("s");
    player
}

#[test]
fn saving_over_a_slot_can_be_undone_and_so_can_that() {
    let home = home();
    let mut player = saved_after(&home, "a");
    player.write("b");
    player.sees("yam:ab");
    player.alt("s");
    player.is_told("Saved in slot 1. Alt+Z undoes it");
    player.alt("z");
    player.alt("l");
    assert_eq!(player.screen(), "yam:a");
    player.choose(&["states", "earlier", "a save that was undone"]);
    assert_eq!(player.screen(), "yam:ab");
    (0..9).for_each(|_| player.alt("s"));
    assert_eq!(home.kept("slot-1").len(), 5);
}

#[test]
fn two_instances_keep_each_others_saves_places_and_settings() {
    let home = home();
    let mut second = home.start(&["yam.dsk"]);
    second.sees("yam:");
    let mut first = saved_after(&home, "a");
    first.alt("j");
    first.quit();
    second.alt("s");
    second.is_told("Another window had saved there");
    second.choose(&["machine", "Type 2"]);
    second.is_told("Another window left this game too");

    let mut third = home.start(&["yam.dsk"]);
    assert!(third.app.settings.is_on(Setting::Joystick));
    assert_eq!(third.app.session.machine().config().crtc.number(), 2);
    third.choose(&["states", "earlier", "slot 1"]);
    assert_eq!(third.screen(), "yam:a");
    assert_eq!(home.kept("place").len(), 2);
}

#[test]
fn damaged_settings_are_reported_and_kept_and_the_saves_still_load() {
    let home = home();
    saved_after(&home, "a").alt("j");
    let record = &home.kept("game.toml")[0];
    let damage: [&[u8]; 4] = [
        b"",
        b"version = 1\njoystick = tr",
        b"version = 1\nmodel = '465'",
        b"\0\xFF\x1B[2J",
    ];
    for (bytes, count) in damage.into_iter().zip(1..) {
        fs::write(record, bytes).unwrap();
        fs::write(&home.kept("tracks")[0], bytes).unwrap();
        let mut player = home.start(&["yam.dsk"]);
        player.is_told("game.toml: ");
        player.alt("l");
        assert_eq!(player.screen(), "yam:a");
        player.alt("j");
        let aside = home.kept("damaged");
        assert!(aside.len() == count && aside.iter().any(|file| fs::read(file).unwrap() == bytes));
    }
    fs::write(record, "version = 2").unwrap();
    let mut player = home.start(&["yam.dsk"]);
    player.alt("j");
    player.is_told("needs a later release");
    assert_eq!(fs::read(record).unwrap(), b"version = 2");
}

#[test]
fn a_damaged_save_is_named_and_the_one_before_it_still_loads() {
    let home = home();
    let mut player = saved_after(&home, "a");
    player.alt("s");
    let newest = &home.kept("slot-1.2")[0];
    fs::write(newest, &fs::read(newest).unwrap()[..900]).unwrap();
    player.alt("l");
    player.is_told("slot-1.2.state: the state is damaged");
    player.choose(&["states", "earlier", "slot 1"]);
    assert!(player.screen() == "yam:a" && !player.app.menu.is_open());
}

#[test]
fn a_slot_of_the_first_release_loads_and_is_never_saved_over() {
    let home = home();
    let old = include_bytes!("../../../../../tests/data/states/version-1.state");
    home.write("data/states/slot-3.state", old);
    let mut player = home.start(&["yam.dsk"]);
    player.choose(&["states", "save in slot 3"]);
    player.choose(&["states", "load old slot 3"]);
    let saved = ayocpc_session::state_file::decode(old).unwrap();
    assert!(player.app.session.machine().ram() == saved.ram);
    assert_eq!(player.app.slot_files()[2], None, "it is another game");
    assert!(fs::read(home.path("data/states/slot-3.state")).unwrap() == old);
}

/// The folder must never change: it stands for users' own.
#[test]
fn a_games_folder_of_version_1_opens_whole() {
    let home = Home::new();
    let fixture = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../tests/data/games/version-1"
    );
    let read = |name: &str| fs::read(format!("{fixture}/{name}")).unwrap();
    let folder = "data/games/0123456789abcdef0123456789abcdef01234567";
    home.write(&format!("{folder}/game.toml"), read("game.toml"));
    home.write(
        &format!("{folder}/slot-2.7.state"),
        read("../../states/version-1.state"),
    );
    for name in String::from_utf8(read("known.txt")).unwrap().lines() {
        home.write(&format!("data/games/known/{name}"), "");
    }
    for file in ["game.dsk", "game.cdt", "game.bas"] {
        home.write(file, read(file));
        let mut player = home.start_with(&[file], |setup| {
            setup.machine.usual.firmware = Some(Firmware::Amstrad)
        });
        assert!(player.app.slot_files()[1].is_some(), "{file}");
        let app = &mut player.app;
        let config = app.session.machine().config();
        assert_eq!((config.model, config.crtc.number()), (Model::Cpc464, 1));
        assert_eq!(app.session.cpc.driver.layout().name(), "fr");
        assert!(app.settings.is_on(Setting::Joystick));
        let meaning = app.keyboard.bindings().meaning(Chord::parse("z").unwrap());
        assert_eq!(meaning, Some(Meaning::Key(Key::Joy0Fire)));
        assert_eq!(app.pad.meaning(Button::North), Meaning::Key(Key::P));
        assert_eq!(app.game().record.pokes[0].spelling(), "&4E25,9");
    }
}
