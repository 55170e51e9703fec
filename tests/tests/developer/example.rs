//! The example project passes its tests, and each fault planted in it is found.

use std::process::Command;

use ayocpc_tests::{Folder, Ran, root};

fn test_with(original: &str, changed: &str) -> (Folder, Ran) {
    let folder = Folder::default();
    folder.copy_from(&root().join("docs/example"), ".");
    let source = folder.read_text("sprite.asm");
    assert!(source.contains(original));
    folder.write("sprite.asm", source.replacen(original, changed, 1));
    let mut pasmo = Command::new("pasmo");
    pasmo.args(["--amsdos", "sprite.asm", "sprite.bin", "sprite.sym"]);
    Ran::of(pasmo.current_dir(folder.path("")), "").expect(0, &[]);
    let ran = Ran::of(
        folder.command(&["test", "tests"]).env_remove("AYOCPC_ROMS"),
        "",
    );
    (folder, ran)
}

#[test]
#[cfg_attr(not(pasmo), ignore = "needs pasmo")]
fn as_it_is_it_passes() {
    test_with("", "")
        .1
        .expect(0, &["running 8 tests", "8 passed; 0 failed"]);
}

#[test]
#[cfg_attr(not(pasmo), ignore = "needs pasmo")]
fn a_wrong_pixel_is_located_and_can_be_blessed() {
    let (folder, ran) = test_with("0,&10,&80,", "0,&30,&80,");
    let difference = "tests/start.464-0-builtin.diff.png";
    ran.expect(
        1,
        &[
            "sprite.toml:13: the picture differs: 4 pixels, from (76, 112)",
            difference,
            "2 failed",
        ],
    );
    assert!(folder.read(difference).starts_with(b"\x89PNG"));
    folder.run(&["test", "tests", "--bless"]).expect(0, &[]);
    folder.run(&["test", "tests"]).expect(0, &[]);
    assert!(!folder.path(difference).exists());
}

#[test]
#[cfg_attr(not(pasmo), ignore = "needs pasmo")]
fn a_slow_routine_breaks_its_budget() {
    let (_, ran) = test_with("draw:  ", "draw: ld b,200\n djnz $\n");
    ran.expect(
        1,
        &["over the budget of 800 µs", r#"from = "draw""#, "2 failed"],
    );
}

#[test]
#[cfg_attr(not(pasmo), ignore = "needs pasmo")]
fn a_hang_names_the_place() {
    let (_, ran) = test_with("adc a,0", "jr $");
    ran.expect(
        1,
        &[
            "waited 5 s in vain for the routine to return",
            "(next_column+2)",
            "|Push right",
        ],
    );
}
