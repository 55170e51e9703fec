//! Nothing that is saved is lost, and nothing else is.

use std::fs;

use ayocpc_media::{Disc, Sector, Tape, amsdos};
use ayocpc_tests::under_both_firmwares;

use crate::running::{HOLD, Running};
use crate::scratch::{Outcome, Scratch, basic, disc_of, dsk, tape, zip};

const SAVE: &str = "10 REM\\nSAVE\"X\":PRINT\"SAVED\"1\\n";

fn save_on(image: &str) -> [&str; 6] {
    [image, "--no-autorun", "--type", SAVE, "--until", "SAVED 1"]
}

under_both_firmwares! {
    fn a_saved_program_is_there_next_time(firmware) {
        let scratch = Scratch::with(firmware);
        scratch.tool("disc new a.dsk").succeeded();
        scratch.run(&save_on("a.dsk"));
        scratch.run(&["a.dsk", "--no-autorun", "--type", "CAT\\n", "--until", "X       .BAS"]);
    }

    fn a_program_saved_to_tape_loads_again(firmware) {
        let scratch = Scratch::with(firmware);
        scratch.tool("tape new a.cdt").succeeded();
        let save = ["a.cdt", "--type", "10 PRINT\"BACK\"1\\nSAVE\"!X\":PRINT\"SAVED\"1\\n", "--until", "SAVED 1"];
        scratch.run(&[&save[..], &["--type", "NEW\\nRUN\"!\\n", "--until", "BACK 1"]].concat());
        scratch.run(&["a.cdt", "--until", "BACK 1"]);
        let tape = Tape::from_bytes(&scratch.read("a.cdt")).unwrap();
        assert!(tape.blocks().iter().all(|block| matches!(block.id, 0x11 | 0x20)), "{:?}", tape.blocks());
    }
}

#[test]
fn saving_to_a_tape_adds_to_what_it_held() {
    let scratch = Scratch::new();
    let original = [&tape(&[("OLD", "10 END")]).to_cdt()[..], b"\x4B\x01\0\0\0?"].concat();
    scratch.write("a.cdt", &original);
    scratch.run(&[
        "a.cdt",
        "--no-autorun",
        "--type",
        "SAVE\"!NEW\",B,0,3000:PRINT\"SAVED\"1\\n",
        "--until",
        "SAVED 1",
    ]);
    assert!(scratch.read("a.cdt").starts_with(&original));
    let files = Tape::from_bytes(&scratch.read("a.cdt")).unwrap().files();
    assert_eq!(
        (&*files[1].name, files[1].contents.len(), files[1].complete),
        ("NEW", 3000, true)
    );
}

#[test]
fn protection_data_stays_and_the_first_change_keeps_a_backup() {
    let scratch = Scratch::new();
    let mut disc = disc_of(ayocpc_media::Format::Data, &[]);
    disc.track_mut(41, 0).sectors.push(Sector {
        st1: 0x20,
        st2: 0x60,
        data: vec![1; 777],
        ..Sector::default()
    });
    let original = [&disc.to_dsk()[..], b"A remark"].concat();
    scratch.write("a.dsk", &original);
    scratch.run(&["a.dsk", "--type", "CAT\\n", "--until", "178K free"]);
    assert_eq!(scratch.names_in(""), ["a.dsk"]);

    scratch.run(&save_on("a.dsk"));
    scratch.run(&save_on("a.dsk"));
    assert_eq!(scratch.files_on("a.dsk"), ["X.BAK", "X.BAS"]);
    assert!(scratch.read("a.dsk").ends_with(&original[20_000..]));
    assert!(scratch.read("a.dsk.bak") == original);
    assert_eq!(scratch.names_in(""), ["a.dsk", "a.dsk.bak"]);
}

#[test]
fn discarded_and_zipped_writes_touch_no_file_in_a_headless_run() {
    let scratch = Scratch::new();
    scratch.write("a.dsk", dsk(&[]));
    scratch.write("a.zip", zip(&[("a.dsk", &dsk(&[]))]));
    scratch.run(&[&save_on("a.dsk")[..], &["--discard-writes"]].concat());
    assert!(
        scratch
            .run(&save_on("a.zip"))
            .stderr
            .contains("is not kept")
    );
    assert!(scratch.read("a.dsk") == dsk(&[]));
    assert_eq!(scratch.names_in(""), ["a.dsk", "a.zip"]);
}

#[test]
fn a_read_only_file_is_a_write_protected_disc() {
    let scratch = Scratch::new();
    scratch.write("a.dsk", dsk(&[]));
    scratch.make_read_only("a.dsk");
    scratch.run(&["a.dsk", "--type", SAVE, "--until", "write protected"]);
    assert!(scratch.read("a.dsk") == dsk(&[]));
}

#[test]
#[cfg(unix)]
fn a_link_and_the_permissions_stay() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let scratch = Scratch::new();
    scratch.write("real/a.dsk", dsk(&[]));
    fs::set_permissions(
        scratch.path("real/a.dsk"),
        fs::Permissions::from_mode(0o640),
    )
    .unwrap();
    symlink("real/a.dsk", scratch.path("link.dsk")).unwrap();
    scratch.run(&save_on("link.dsk"));
    assert!(scratch.path("link.dsk").is_symlink());
    assert_eq!(scratch.files_on("real/a.dsk"), ["X.BAS"]);
    assert_eq!(
        fs::metadata(scratch.path("real/a.dsk"))
            .unwrap()
            .permissions()
            .mode()
            & 0o777,
        0o640
    );
}

#[test]
#[cfg(unix)]
fn a_write_that_fails_leaves_the_image_whole_and_says_so() {
    let scratch = Scratch::new();
    scratch.write("a.dsk", dsk(&[]));
    let mut command = crate::scratch::limited(
        "trap '' XFSZ; ulimit -f 100",
        &scratch.headless(&save_on("a.dsk")),
    );
    Outcome::of(&mut command).refused("a.dsk: cannot be written", "It is as it was");
    assert!(scratch.read("a.dsk") == dsk(&[]));
    assert_eq!(scratch.names_in(""), ["a.dsk", "home"]);
}

#[test]
fn a_file_changed_meanwhile_is_left_alone_and_both_versions_are_kept() {
    let scratch = Scratch::new();
    scratch.write("a.dsk", dsk(&[]));
    let program = format!("10 PRINT#8,\"open\":{HOLD}\n20 SAVE\"X\":PRINT#8,\"saved\"");
    scratch.write("p", program);
    let mut instance = Running::start(&scratch, &["p", "a.dsk"]);
    instance.read_until("open");
    scratch.write("a.dsk", "another program's");
    instance.read_until("saved");
    assert_eq!(scratch.read("a.dsk"), b"another program's");
    assert_eq!(scratch.files_on("a-2.dsk"), ["X.BAS"]);
}

#[test]
fn two_instances_on_one_image_each_keep_their_saves() {
    let scratch = Scratch::new();
    scratch.write("a.dsk", dsk(&[]));
    let mut instances = ["P", "Q"].map(|name| {
        let program = format!("10 PRINT#8,\"open\":{HOLD}\n20 SAVE\"{name}\":PRINT#8,\"saved\"");
        scratch.write(name, program);
        let mut instance = Running::start(&scratch, &[name, "a.dsk"]);
        assert_eq!(instance.next_line(), "open");
        instance
    });
    for instance in &mut instances {
        instance.read_until("saved");
    }
    assert_eq!(
        [scratch.files_on("a.dsk"), scratch.files_on("a-2.dsk")],
        [["P.BAS"], ["Q.BAS"]]
    );
}

#[test]
fn a_kill_at_any_moment_leaves_a_whole_image() {
    const PROGRAM: &str = "10 MEMORY &3FFF\n20 n=n+1:POKE &4000,n:POKE &4BB7,n:SAVE\"N\",B,&4000,3000\n\
        30 t=TIME:WHILE TIME<t+1500:CALL &BD19:WEND:PRINT#8,n:GOTO 20";
    let scratch = Scratch::new();
    let mut random = fastrand::Rng::with_seed(6);
    for _ in 0..25 {
        scratch.write("a.dsk", dsk(&[("GO.BAS", basic(PROGRAM))]));
        let mut instance = Running::start(&scratch, &["a.dsk"]);
        assert_eq!(instance.next_line(), "1");
        std::thread::sleep(std::time::Duration::from_micros(random.u64(..60_000)));
        drop(instance);

        let disc = Disc::from_dsk(&scratch.read("a.dsk")).unwrap();
        let file = amsdos::read(&disc, &"N.BIN".parse().unwrap()).unwrap();
        let (_, saved) = amsdos::Header::split(&file).unwrap();
        assert!(saved[0] >= 1 && saved[0] == saved[2999]);
    }
}

// The program keeps the motor running, and the second save leaves the same names behind.
under_both_firmwares! {
    fn a_save_is_in_the_file_as_soon_as_it_ends(firmware) {
        let scratch = Scratch::with(firmware);
        scratch.write("a.dsk", dsk(&[]));
        let program = "10 MEMORY &3FFF:FOR n=1 TO 3:POKE &4000,n:SAVE\"N\",B,&4000,20000:NEXT\n\
            20 PRINT#8,\"saved\"\n30 OPENIN\"N.BIN\":CLOSEIN:GOTO 30";
        scratch.write("p", program);
        let mut instance = Running::start(&scratch, &["p", "a.dsk"]);
        instance.read_until("saved");
        drop(instance);
        assert_eq!(scratch.files_on("a.dsk"), ["N.BAK", "N.BIN"]);
        let disc = Disc::from_dsk(&scratch.read("a.dsk")).unwrap();
        assert_eq!(amsdos::read(&disc, &"N.BIN".parse().unwrap()).unwrap()[128], 3);
    }
}
