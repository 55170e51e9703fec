//! What the X server really shows.

use crate::window::{Desk, SCREEN, eventually};

pub const RED_BORDER_AND_WHITE_PAPER: &str =
    "10 BORDER 6:INK 0,26:INK 1,26:PRINT\"go\"\n20 GOTO 20";

/// The width and height of the box around the pixels of one kind.
pub fn extent(desk: &Desk, counts: impl Fn([u8; 3]) -> bool) -> (usize, usize) {
    let pixels = desk.pixels();
    let counts = |x: usize, y: usize| {
        let [_, red, green, blue] = pixels[y * SCREEN.0 + x].to_be_bytes();
        counts([red, green, blue])
    };
    let span = |places: Vec<usize>| {
        places
            .first()
            .zip(places.last())
            .map_or(0, |(first, last)| last + 1 - first)
    };
    (
        span((0..SCREEN.0).filter(|&x| counts(x, SCREEN.1 / 2)).collect()),
        span((0..SCREEN.1).filter(|&y| counts(SCREEN.0 / 2, y)).collect()),
    )
}

pub fn red([red, green, _]: [u8; 3]) -> bool {
    red > 200 && green < 50
}

fn white(colour: [u8; 3]) -> bool {
    colour.iter().all(|&part| part > 200)
}

#[test]
#[cfg_attr(not(all(xvfb, amstrad_roms)), ignore = "needs Xvfb and Amstrad's ROMs")]
fn the_picture_keeps_its_proportions_in_any_window() {
    let mut desk = Desk::new();
    if cfg!(feature = "winit") {
        desk.start_window_manager();
    }
    desk.write("test.bas", RED_BORDER_AND_WHITE_PAPER);
    desk.start(&["test.bas"]);
    eventually(
        || (extent(&desk, red), extent(&desk, white)),
        |&seen| seen == ((768, 544), (640, 400)),
    );
    desk.on_window("windowsize", &["800", "408"]);
    eventually(|| extent(&desk, red), |&seen| seen == (576, 408));
    desk.act("key F11");
    eventually(|| extent(&desk, red), |&seen| seen == (1024, 725));
    desk.focus();
    desk.act("key F11");
    eventually(|| extent(&desk, red), |&seen| seen == (576, 408));
}

#[test]
#[cfg_attr(not(all(xvfb, amstrad_roms)), ignore = "needs Xvfb and Amstrad's ROMs")]
fn a_crop_keeps_the_whole_screen_and_a_green_monitor_has_no_red() {
    let desk = Desk::running(RED_BORDER_AND_WHITE_PAPER, &["--crop"]);
    eventually(
        || (extent(&desk, red), extent(&desk, white)),
        |&seen| seen == ((656, 416), (640, 400)),
    );
    desk.choose(&["settings", "monitor"]);
    desk.act("key F12");
    let green = |[red, green, blue]: [u8; 3]| green > 200 && red < 128 && blue < 128;
    eventually(
        || (extent(&desk, red), extent(&desk, green)),
        |&seen| seen == ((0, 0), (640, 400)),
    );
}
