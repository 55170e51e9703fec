//! The list of files, and what the menu does with discs.

use std::fs;

use ayocpc_media::Snapshot;

use super::player::Home;
use crate::HostKey;

#[test]
fn the_list_shows_only_what_can_be_opened() {
    let home = Home::new();
    home.game("games/yam.dsk", "yam");
    home.game("games/no extension", "yam");
    home.game("games/yam.dsk.bak", "yam");
    home.write("games/listing.txt", "10 PRINT 1\n");
    home.write("games/notes.txt", "Load it with RUN\n");
    home.write("games/cover.jpg", b"\xFF\xD8\xFF\xE0\0");
    home.write("games/more/a.cdt", "");
    let mut player = home.start(&["games/yam.dsk"]);
    player.alt("o");
    let names = |rows: Vec<String>| {
        rows.iter()
            .map(|row| row.split(" | ").next().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        names(player.rows()),
        ["..", "more/", "listing.txt", "no extension", "yam.dsk"]
    );
    player.enter("yam.dsk.bak");
    player.is_told("yam.dsk.bak: typed");
}

#[test]
fn a_typed_path_is_followed_and_completed() {
    let home = Home::new();
    home.game("yam.dsk", "yam");
    home.game("Old Games/Reef Runner.dsk", "runner");
    home.game("Old Games/Reef Diver.dsk", "diver");
    let mut player = home.start(&["yam.dsk"]);
    player.alt("o");
    player.write(home.path("old").to_str().unwrap());
    player.press(HostKey::Tab);
    player.enter("");
    assert_eq!(player.rows().len(), 3);
    player.write("r");
    player.press(HostKey::Tab);
    player.enter("r");
    player.sees("runner:");
    player.choose(&["open", "../yam"]);
    player.sees("yam:");
}

#[test]
fn a_protected_disc_stays_so_when_an_older_state_is_loaded() {
    let home = Home::new();
    home.game("yam.dsk", "yam");
    let before = fs::read(home.path("yam.dsk")).unwrap();
    let mut player = home.start(&["yam.dsk"]);
    player.sees("yam:");
    player.alt("s");
    player.choose(&["discs", "write-protect A"]);
    player.alt("l");
    player.write("w");
    player.sees("protected");
    assert!(fs::read(home.path("yam.dsk")).unwrap() == before);
    player.choose(&["discs", "write-protect A"]);
    player.alt("l");
    player.write("w");
    player.sees("written");
    player.quit();
    assert!(fs::read(home.path("yam.dsk")).unwrap() != before);
}

#[test]
fn a_snapshot_is_saved_from_the_menu() {
    let home = Home::new();
    home.game("yam.dsk", "yam");
    let folder = home.path("shots");
    home.write(
        "settings.toml",
        format!(
            "firmware = 'builtin'\ncapture_folder = '{}'",
            folder.display()
        ),
    );
    let mut player = home.start(&["yam.dsk"]);
    player.sees("yam:");
    player.choose(&["record", "save a snapshot"]);
    let saved = Snapshot::from_sna(&fs::read(folder.join("cpc-0001.sna")).unwrap()).unwrap();
    assert!(saved.ram == player.app.session.machine().ram());
}

#[test]
fn the_chooser_comes_with_no_advice_for_the_terminal() {
    let home = Home::new();
    home.write("games/chess.bas", "10 PRINT 1");
    home.write("games/snake.bas", "10 PRINT 2");
    let mut player = home.start(&["games"]);
    assert_eq!(player.rows().len(), 2);
    assert!(!player.told().contains("--run"));
}
