//! Knowing a game again, carrying it on, and what it remembers.

use std::fs;

use ayocpc_cpc::Model;
use ayocpc_media::Disc;
use ayocpc_media::amsdos::{self, Name};
use ayocpc_session::Device;

use super::player::{Home, Player};
use crate::HostKey;
use crate::gamepads::Control;

fn side_in(player: &Player) -> Option<&str> {
    player.app.session.cpc.media.name_in(Device::DriveA)
}

fn two_games() -> Home {
    let home = Home::new();
    let ask = "10 MODE 1:PRINT\"turn over\":WHILE INKEY$=\"\":WEND:RUN\"disc";
    home.disc("games/Reef (Face 1).dsk", ask, 1);
    home.game("games/Reef (Face 2).dsk", "reef");
    home.game("games/yam.dsk", "yam");
    home
}

#[test]
fn a_two_sided_game_is_played_left_and_carried_on_by_keyboard() {
    let home = two_games();
    let mut player = home.start(&["games/Reef (Face 1).dsk"]);
    player.sees("turn over");
    player.alt("t");
    player.is_told("Drive A, 2 of 2: Reef (Face 2).dsk");
    player.write(" ");
    player.sees("reef:");
    player.write("a");
    player.sees("reef:a");
    player.alt("s");
    player.write("b");
    player.sees("reef:ab");
    player.choose(&["open", "yam"]);
    player.sees("yam:");
    player.alt("s");
    player.quit();

    let mut player = home.start(&["games/Reef (Face 1).dsk"]);
    player.press(HostKey::Enter);
    assert_eq!(player.screen(), "reef:ab");
    assert_eq!(side_in(&player), Some("Reef (Face 2).dsk"));
    player.alt("l");
    assert_eq!(player.screen(), "reef:a");
}

#[test]
fn a_gamepad_alone_does_the_same() {
    let home = two_games();
    let mut player = home.start(&["games/yam.dsk"]);
    player.tap(Control::Start);
    player.pick(&["Open", "Reef (Face 1)"]);
    player.sees("turn over");
    player.tap(Control::Start);
    player.pick(&["Next side"]);
    player.tap(Control::West);
    player.sees("reef:");
    player.wait(50);
    for control in [
        Control::Select,
        Control::Right,
        Control::Fire,
        Control::SecondFire,
    ] {
        player.tap(control);
    }
    player.sees("reef:1");
    player.tap(Control::Start);
    player.pick(&["States", "Save in slot 2"]);
    player.hold(Control::LeftShoulder, 3);
    assert_eq!(player.screen(), "reef:");
    player.wait(1);
    player.quit();

    let mut player = home.start(&["games/Reef (Face 2).dsk"]);
    player.pick(&["Carry on"]);
    player.wait(10);
    assert_eq!(
        player.screen(),
        "reef:",
        "the menu's press has reached the CPC"
    );
    player.tap(Control::Start);
    player.pick(&["States", "Load slot 2"]);
    assert_eq!(player.screen(), "reef:1");
}

#[test]
fn a_game_is_known_after_it_is_written_to_renamed_and_moved() {
    let home = Home::new();
    home.disc(
        "small.dsk",
        "10 PRINT\"go\":WHILE INKEY$=\"\":WEND:SAVE\"x\":PRINT\"done\"",
        1,
    );
    let mut player = home.start(&["small.dsk"]);
    player.sees("go");
    player.alt("s");
    player.write(" ");
    player.sees("done");
    player.quit();
    home.write(
        "elsewhere/other.dsk",
        fs::read(home.path("small.dsk")).unwrap(),
    );
    let mut player = home.start(&["elsewhere/other.dsk"]);
    assert!(player.app.slot_files()[0].is_some());
    player.press(HostKey::Enter);
    assert!(player.screen().contains("done"));
    assert_eq!(side_in(&player), Some("other.dsk"));
}

#[test]
fn a_game_that_another_program_wrote_to_keeps_its_saves_but_is_not_carried_on_unasked() {
    let home = two_games();
    let mut player = home.start(&["games/yam.dsk"]);
    player.sees("yam:");
    player.alt("s");
    player.quit();
    let mut disc = Disc::from_dsk(&fs::read(home.path("games/yam.dsk")).unwrap()).unwrap();
    amsdos::write(&mut disc, &Name::nearest("score"), b"1200").unwrap();
    home.write("written.dsk", disc.to_dsk());
    let mut player = home.start(&["written.dsk"]);
    assert!(player.app.slot_files()[0].is_some() && !player.app.menu.is_open());
}

#[test]
fn games_that_share_a_disc_in_their_playlists_stay_apart() {
    let home = two_games();
    home.game("games/saves.dsk", "saves");
    home.write("games/a.m3u", "yam.dsk\nsaves.dsk");
    home.write("games/b.m3u", "Reef (Face 2).dsk\nsaves.dsk");
    for name in ["games/saves.dsk", "games/a.m3u", "games/b.m3u"] {
        home.start(&[name]).alt("s");
    }
    assert_eq!(home.kept("slot-1.1.").len(), 3);
}

#[test]
fn declining_to_carry_on_or_quitting_at_the_offer_loses_no_place() {
    let home = two_games();
    let mut player = home.start(&["games/yam.dsk"]);
    player.sees("yam:");
    player.write("a");
    player.sees("yam:a");
    player.quit();
    home.start(&["games/yam.dsk"]).quit();
    let mut player = home.start(&["games/yam.dsk"]);
    player.press(HostKey::Escape);
    player.sees("yam:");
    player.choose(&["carry on", ""]);
    assert_eq!(player.screen(), "yam:a");
}

#[test]
fn rewinding_undoes_a_restart_and_never_strands_a_game_at_the_prompt() {
    let home = two_games();
    let mut player = home.start(&["games/yam.dsk"]);
    player.wait(8);
    player.rewind(5);
    player.sees("yam:");
    player.rewind(200);
    player.sees("yam:");
    player.write("a");
    player.sees("yam:a");
    player.choose(&["restart this"]);
    player.sees("yam:");
    assert_eq!(player.screen(), "yam:");
    player.rewind(200);
    assert_eq!(player.screen(), "yam:a");
}

#[test]
fn a_game_remembers_its_machine_which_only_a_flag_overrides() {
    let home = two_games();
    let machine = |player: &Player| {
        let config = player.app.session.machine().config();
        (config.model, config.crtc.number())
    };
    let mut player = home.start(&["games/yam.dsk"]);
    player.choose(&["machine", "CPC 664"]);
    player.choose(&["machine", "Type 2"]);
    player.choose(&["open", "Reef (Face 1)"]);
    assert_eq!(machine(&player), (Model::Cpc6128, 0));
    home.write(
        "settings.toml",
        "firmware = 'builtin'\nmodel = 6128\ncrtc = 1",
    );
    assert_eq!(machine(&home.start(&["games/yam.dsk"])), (Model::Cpc664, 2));
    let player = home.start_with(&["games/yam.dsk"], |setup| {
        setup.machine.model = Some(Model::Cpc464)
    });
    assert_eq!(machine(&player), (Model::Cpc464, 2));
}

#[test]
fn a_poke_waits_for_the_game_to_load_and_can_be_taken_back() {
    let home = Home::new();
    let load = "10 MODE 1:MEMORY 9999:PRINT PEEK(20005);:FOR i=0 TO 9:POKE 20000+i,i+1:NEXT";
    home.disc(
        "a.dsk",
        &format!("{load}\n20 LOCATE 4,1:PRINT\"lives\"PEEK(20005):GOTO 20"),
        1,
    );
    let mut player = home.start(&["a.dsk"]);
    player.sees("0 lives 6");
    player.choose(&["pokes", "lives 20005,256"]);
    player.is_told("\"256\" is not a byte");
    player.choose(&["pokes", "Many lives: POKE &4E25, 9 : poke20006,1"]);
    assert!(
        player
            .rows()
            .contains(&"Many lives &4E25,9:&4E26,1 | on".into())
    );
    let mut player = home.start(&["a.dsk"]);
    player.sees("0 lives 9");
    player.choose(&["pokes", "many"]);
    player.press(HostKey::F12);
    player.sees("0 lives 6");
}

#[test]
fn a_program_that_looks_for_a_plus_is_offered_one_and_keeps_it() {
    let home = Home::new();
    let unlock = "10 FOR i=0 TO 16:READ a:OUT &BC00,a:NEXT:PRINT \"bus\";INP(&DF00)=255\n\
        20 DATA 255,0,255,119,179,81,168,212,98,57,156,70,43,21,138,205,238";
    home.disc("a.dsk", unlock, 1);
    let mut player = home.start(&["a.dsk"]);
    player.sees("bus-1");
    player.is_told("looks for a CPC Plus");
    player.choose(&["Restart as a 6128 Plus"]);
    player.sees("bus 0");
    let again = home.start(&["a.dsk"]);
    assert_eq!(
        again.app.session.machine().config().model,
        Model::Cpc6128Plus
    );
}
