//! A window that ends without warning.

use std::fs;
use std::thread::sleep;
use std::time::Duration;

use ayocpc_media::{Disc, Format, amsdos};

use crate::window::Desk;

const SAVER: &str =
    "10 PRINT\"go\":FOR i=1 TO 60:SAVE\"F\"+MID$(STR$(i),2),B,0,900:PRINT\"saved\":NEXT";

fn saving() -> Desk {
    let mut desk = Desk::new();
    desk.write("a.bas", SAVER);
    desk.write("a.dsk", Disc::blank(Format::Data).to_dsk());
    desk.start(&["a.bas", "a.dsk", "--fast-loading=no", "--firmware=builtin"]);
    desk.expect_output("saved");
    desk
}

fn files_on_the_disc(desk: &Desk) -> usize {
    let disc = Disc::from_dsk(&fs::read(desk.path("a.dsk")).unwrap()).unwrap();
    let files = amsdos::catalogue(&disc).unwrap().files;
    let finished = files.iter().filter(|file| file.name.extension() == "BIN");
    finished
        .inspect(|file| assert_eq!(file.length, 900))
        .count()
}

#[test]
#[cfg_attr(not(xvfb), ignore = "needs Xvfb")]
fn a_kill_or_a_lost_display_leaves_a_whole_image_with_every_finished_save() {
    for (round, delay) in [0, 170, 430, 900].into_iter().enumerate() {
        let mut desk = saving();
        sleep(Duration::from_millis(delay));
        let finished = desk.read("transcript").matches("saved").count();
        sleep(Duration::from_millis(500));
        match round % 2 {
            0 => desk.kill(),
            _ => desk.lose_the_display(),
        }
        assert!(files_on_the_disc(&desk) >= finished, "after {delay} ms");
    }
}
