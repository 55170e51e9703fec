use ayocpc_libretro::abi::*;
use ayocpc_libretro::entry_points::{retro_reset, retro_unload_game};
use ayocpc_tests::{Folder, amstrad_roms_folder};

use crate::front_end::{Core, shared};

pub const RESULT: usize = 0x8000;

/// A disc with this listing on it as its one program.
pub fn disc_with(listing: &str) -> Vec<u8> {
    let folder = Folder::default();
    folder.write("game.bas", listing);
    folder.run(&["disc", "new", "a.dsk"]).expect(0, &[]);
    folder
        .run(&["disc", "put", "a.dsk", "game.bas"])
        .expect(0, &[]);
    folder.read("a.dsk")
}

#[test]
fn with_no_content_it_is_ayo_with_a_frames_worth_of_sound_for_each_frame() {
    let core = Core::new();
    assert!(core.load(None));
    assert_eq!(core.disc_list(), (0, vec!["ayo.dsk".into()]));
    core.run(500);
    shared(|shared| {
        assert_eq!(shared.size, (768, 272));
        let colours: std::collections::BTreeSet<_> = shared.picture.iter().collect();
        assert!(colours.len() > 2, "BASIC's own screen has only two");
        assert!((shared.sound.len() / 2).abs_diff(500 * 19_968 * 441 / 10_000) <= 2);
    });
}

#[test]
fn a_bad_file_is_refused_by_name() {
    let core = Core::new();
    core.write("broken.dsk", "MV - CPCEMU Disk-File");
    assert!(!core.load(Some("broken.dsk")));
    core.run(1);
    assert!(shared(|shared| shared.messages.concat()).contains("broken.dsk"));
}

#[test]
fn pads_keys_and_the_on_screen_keyboard_reach_the_cpc() {
    let core = Core::running(
        "10 POKE &8001,JOY(0):POKE &8002,JOY(1):a$=INKEY$:IF a$>\"\" THEN POKE &8000,ASC(a$)\n20 GOTO 10",
    );
    let hold = |down: &[_]| shared(|shared| shared.down = down.to_vec());
    hold(&[
        (0, DEVICE_JOYPAD, DEVICE_ID_JOYPAD_B),
        (1, DEVICE_JOYPAD, DEVICE_ID_JOYPAD_LEFT),
    ]);
    core.run_until(RESULT + 1, 16);
    core.run_until(RESULT + 2, 4);
    let left_shift = 304;
    hold(&[
        (0, DEVICE_KEYBOARD, left_shift),
        (0, DEVICE_KEYBOARD, b'2'.into()),
    ]);
    core.run_until(RESULT, b'"');

    let (up, down, press) = (
        DEVICE_ID_JOYPAD_UP,
        DEVICE_ID_JOYPAD_DOWN,
        DEVICE_ID_JOYPAD_B,
    );
    let (select, right) = (DEVICE_ID_JOYPAD_SELECT, DEVICE_ID_JOYPAD_RIGHT);
    core.tap(DEVICE_JOYPAD, &[select, right, press]);
    assert_eq!(
        (core.peek(RESULT), shared(|shared| shared.size)),
        (b'1', (768, 544))
    );
    // Down to Shift, and up to the A above its right end.
    core.tap(
        DEVICE_JOYPAD,
        &[
            down,
            down,
            down,
            DEVICE_ID_JOYPAD_LEFT,
            press,
            up,
            right,
            press,
        ],
    );
    assert_eq!(core.peek(RESULT), b'A');
    core.tap(DEVICE_JOYPAD, &[press, select]);
    assert_eq!(
        (core.peek(RESULT), shared(|shared| shared.size)),
        (b'a', (768, 272))
    );
}

#[test]
fn a_poke_through_the_memory_map_reaches_the_program() {
    let core = Core::running("10 POKE &8000,PEEK(&8001)*2:GOTO 10");
    core.poke(RESULT + 1, 21);
    core.run_until(RESULT, 42);
}

#[test]
fn the_options_choose_the_machine_at_a_restart() {
    // Only a 128K machine has another bank to page in.
    let core = Core::running(
        "10 POKE &4000,1:OUT &7F00,&C4:POKE &4000,2:OUT &7F00,&C0:POKE &8000,PEEK(&4000)",
    );
    core.run_until(RESULT, 1);
    let options = vec![(c"ayocpc_model", c"464"), (c"ayocpc_border", c"cropped")];
    shared(|shared| shared.options = options);
    retro_reset();
    core.run_until(RESULT, 2);
    assert_eq!(shared(|shared| shared.size), (656, 208));
}

#[test]
#[cfg_attr(not(amstrad_roms), ignore = "needs Amstrad's ROMs")]
fn amstrads_roms_are_found_in_the_system_folder() {
    let core = Core::new();
    shared(|shared| shared.options = vec![(c"ayocpc_firmware", c"amstrad")]);
    assert!(!core.load(None));
    for name in ["cpc6128.rom", "amsdos.rom"] {
        core.write(
            &format!("system/{name}"),
            std::fs::read(amstrad_roms_folder().join(name)).unwrap(),
        );
    }
    assert!(core.load(None));
}

#[test]
fn the_discs_of_a_playlist_are_changed_and_a_state_brings_its_own_back() {
    let core = Core::new();
    let listing = |number| format!("10 POKE &8000,{number}:CALL &BB18:RUN\"game");
    for (name, number) in [
        ("one.dsk", 1),
        ("two.dsk", 2),
        ("a rather long name.dsk", 3),
    ] {
        core.write(name, disc_with(&listing(number)));
    }
    core.write("game.m3u", "one.dsk\r\ntwo.dsk\r\n");
    assert!(core.load(Some("game.m3u")));
    core.run_until(RESULT, 1);
    let with_the_first = core.save();
    assert!(core.add_disc("a rather long name.dsk"));
    for index in [1, 2] {
        core.change_disc(index);
        core.tap(DEVICE_JOYPAD, &[DEVICE_ID_JOYPAD_Y]);
        core.run_until(RESULT, index as u8 + 1);
    }
    let labels = ["one.dsk", "two.dsk", "a rather long n"].map(String::from);
    assert_eq!(core.disc_list(), (2, labels.to_vec()));
    assert!(core.restore(&with_the_first));
    assert_eq!(core.disc_list().0, 0);
}

/// It counts its own runs, by saving itself with a higher number.
const SELF_COUNTER: &str = "10 REM 0\n20 p=&176:POKE p,PEEK(p)+1:SAVE\"game\":POKE &8000,PEEK(p)";

#[test]
fn saves_go_to_the_save_folder_and_are_there_next_time_even_with_run_ahead() {
    let core = Core::new();
    let original = disc_with(SELF_COUNTER);
    core.write("game.dsk", &original);
    assert!(core.load(Some("game.dsk")));
    for _ in 0..2000 {
        core.run_ahead();
        if core.peek(RESULT) == b'1' {
            break;
        }
    }
    assert!(core.load(Some("game.dsk")));
    core.run_until(RESULT, b'2');
    retro_unload_game();
    assert!(std::fs::read(core.path("game.dsk")).unwrap() == original);
    let saves: Vec<_> = core
        .path("saves/ayocpc/saves")
        .read_dir()
        .unwrap()
        .collect();
    assert_eq!(saves.len(), 2, "the copy and its backup: {saves:?}");
}
