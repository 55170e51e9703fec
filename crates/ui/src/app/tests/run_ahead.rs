//! Running ahead changes when a key shows, and nothing else.

use std::fs;

use super::player::Home;

#[test]
fn a_key_shows_as_many_frames_sooner_and_all_else_is_the_same() {
    // It answers a key after some frames, as games do, and then plays a note and saves.
    let game = "10 MODE 1:PRINT\"go\":WHILE INKEY$=\"\":WEND:FOR i=1 TO 4:CALL &BD19:NEXT\n\
                20 BORDER 6:SOUND 1,99,40:SAVE\"score\":PRINT\"done\"\n30 GOTO 30";
    let play = |frames: u32| {
        let home = Home::new();
        let settings =
            "firmware = 'builtin'\nmenu_hint = false\nlights = false\nfast_loading = false";
        home.write("settings.toml", format!("{settings}\nrun_ahead = {frames}"));
        home.disc("a.dsk", game, 1);
        let mut player = home.start_with(&["a.dsk"], |setup| {
            setup.recordings.gif = Some(home.path("a.gif"))
        });
        player.sees("go");
        player.wait(300);
        let before = player.app.platform.pixels.clone();
        player.write("a");
        let changes = (0..300).map(|_| {
            player.wait(1);
            player.app.platform.pixels != before
        });
        let delay = changes.filter(|&has_changed| !has_changed).count() as u32;
        player.sees("done");
        player.app.finish().unwrap();
        let files = ["a.dsk", "a.gif"].map(|name| fs::read(home.path(name)).unwrap());
        (
            delay,
            (
                player.app.session.machine().state(),
                player.app.platform.sound,
                files,
            ),
        )
    };
    let (delay, real) = play(0);
    assert!((4..12).contains(&delay) && real.1.iter().any(|&[left, _]| left > 1000));
    for frames in [1, 2] {
        let (sooner, outcome) = play(frames);
        assert_eq!(sooner, delay - frames);
        assert!(outcome == real);
    }
}
