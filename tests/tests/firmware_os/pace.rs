//! Programs are paced by the firmware, so its work must take about as long as Amstrad's does.
//! The times are emulated, and the same on every run; `--nocapture` shows them.

use ayocpc_tests::Model;

use crate::rig::{CODE, DATA, LAYOUTS, NOTHING, RET, Rig, a, hl, xy};

const TOLERANCE: f64 = 0.15;

fn text(rig: &mut Rig) {
    rig.print(&"The quick brown fox jumps over the lazy dog. ".repeat(5));
}

fn placed_text(rig: &mut Rig) {
    rig.print(&"\x1F\x05\x05\x0F\x01*\x1F\x06\x05\x0E\x00 ".repeat(30));
}

fn listing(rig: &mut Rig) {
    for length in 0..60 {
        rig.print(&format!("{}\r\n", "x".repeat(length % 19)));
    }
}

fn window_listing(rig: &mut Rig) {
    rig.call("TXT_WIN_ENABLE", hl(0x0202).de(0x120C));
    listing(rig);
}

fn clearing(rig: &mut Rig) {
    for name in ["TXT_CLEAR_WINDOW", "GRA_CLEAR_WINDOW", "SCR_CLEAR"] {
        rig.call(name, NOTHING);
    }
}

fn reading_text(rig: &mut Rig) {
    for character in ["A\x08", " \x08", "z\x08", "*\x08"].repeat(5) {
        rig.print(character);
        rig.call("TXT_RD_CHAR", NOTHING);
    }
}

fn points(rig: &mut Rig) {
    for step in 0..200 {
        rig.call("GRA_PLOT_ABSOLUTE", xy(step * 3, step * 2));
        rig.call("GRA_TEST_RELATIVE", xy(4, 0));
    }
}

fn long_lines(rig: &mut Rig) {
    for step in 0..=10 {
        for (x, y) in [(639, step * 39), (step * 63, 399)] {
            rig.call("GRA_MOVE_ABSOLUTE", xy(0, 0));
            rig.call("GRA_LINE_ABSOLUTE", xy(x, y));
        }
    }
}

fn short_lines(rig: &mut Rig) {
    for step in 0..100 {
        rig.call("GRA_MOVE_ABSOLUTE", xy(300, 200));
        rig.call(
            "GRA_LINE_RELATIVE",
            xy(step % 10 * 4 - 20, step / 10 * 4 - 20),
        );
    }
}

fn boxes(rig: &mut Rig) {
    for (x, y) in [(600, 0), (0, 300), (-600, 0), (0, -300)].repeat(3) {
        rig.call("GRA_LINE_RELATIVE", xy(x, y));
    }
}

fn dotted_lines(rig: &mut Rig) {
    rig.call("GRA_SET_LINE_MASK", a(0xCC));
    boxes(rig);
    rig.call("GRA_DEFAULT", NOTHING);
}

fn graphics_text(rig: &mut Rig) {
    rig.call("GRA_MOVE_ABSOLUTE", xy(2, 100));
    rig.call("TXT_SET_GRAPHIC", a(1));
    rig.print("The quick brown fox");
}

fn filling(rig: &mut Rig) {
    for (x, y) in [(200, 0), (40, 60), (-140, 90), (-100, -150)] {
        rig.call("GRA_LINE_RELATIVE", xy(x, y));
    }
    rig.call("GRA_MOVE_ABSOLUTE", xy(100, 50));
    rig.call("GRA_FILL", a(1).hl(DATA).de(1000));
}

/// Runs a loop of known length, which is not to be counted.
fn interrupts(rig: &mut Rig) {
    // DEC BC; LD A,B; OR C; JR NZ
    rig.poke(CODE, &[0x0B, 0x78, 0xB1, 0x20, 0xFB, RET]);
    rig.start(CODE, NOTHING);
    rig.finish();
}
const LOOP_MICROS: u64 = 7 * 0x10000;

fn interrupts_with_sound(rig: &mut Rig) {
    rig.poke(DATA, &[1, 100, 1, 2]);
    rig.call("SOUND_AMPL_ENVELOPE", a(1).hl(DATA));
    rig.call("SOUND_TONE_ENVELOPE", a(1).hl(DATA));
    rig.poke(DATA, &[7, 1, 1, 100, 0, 0, 7, 0, 1]);
    rig.call("SOUND_QUEUE", hl(DATA));
    interrupts(rig);
    rig.call("SOUND_RESET", NOTHING);
}

/// A name, the work, and the time in it that is not the firmware's.
type Job = (&'static str, fn(&mut Rig), u64);

const JOBS: [Job; 15] = [
    ("text", text, 0),
    ("placed text", placed_text, 0),
    ("scrolling", listing, 0),
    ("scrolling a window", window_listing, 0),
    ("clearing", clearing, 0),
    ("reading text", reading_text, 0),
    ("points", points, 0),
    ("long lines", long_lines, 0),
    ("short lines", short_lines, 0),
    ("boxes", boxes, 0),
    ("graphics text", graphics_text, 0),
    ("dotted lines", dotted_lines, 0),
    ("filling", filling, 0),
    ("interrupts", interrupts, LOOP_MICROS),
    ("interrupts with sound", interrupts_with_sound, LOOP_MICROS),
];

#[test]
#[cfg_attr(not(amstrad_roms), ignore = "needs Amstrad's ROMs")]
fn every_job_takes_about_as_long_as_under_amstrads_firmware() {
    let mut misses = Vec::new();
    for model in LAYOUTS {
        let mut rigs = Rig::pair(model);
        for (name, work, not_firmware) in JOBS {
            if model == Model::Cpc464 && ["dotted lines", "filling"].contains(&name) {
                continue;
            }
            let ratios = [0, 1, 2].map(|mode| {
                let [theirs, ours] = rigs.each_mut().map(|rig| {
                    rig.call("SCR_SET_MODE", a(mode));
                    let start = rig.now();
                    work(rig);
                    (rig.now() - start - not_firmware) as f64
                });
                ours / theirs
            });
            println!("{model:>4} {name:22} {ratios:.2?}");
            if ratios.iter().any(|ratio| (ratio - 1.0).abs() > TOLERANCE) {
                misses.push((model, name));
            }
        }
    }
    assert_eq!(misses, []);
}
