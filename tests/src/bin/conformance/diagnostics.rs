//! Noel Llopis's Amstrad Diagnostics, run from its disc on every model and type of CRTC.

use std::path::Path;

use anyhow::{Context, Result};
use ayocpc_cpc::{FRAME_WIDTH, Key, Model};
use ayocpc_driver::Driver;
use ayocpc_tests::MODELS;

use crate::files::{Files, read_disc};
use crate::job::{Job, Report};
use crate::machine;

/// The program draws its own text, six mode 1 pixels to a character.
const COLUMNS: usize = 53;
const ROWS: usize = 25;
const GLYPH_WIDTH: usize = 6;
const GLYPH_HEIGHT: usize = 8;
const PIXEL_WIDTH: usize = 2;
/// Where the usual screen starts in the picture, as x and y.
const ORIGIN: [usize; 2] = [64, 40];

/// A space and an exclamation mark, by which the font is found in RAM.
const FONT_START: [u8; 16] = [0, 0, 0, 0, 0, 0, 0, 0, 0, 16, 16, 16, 16, 0, 16, 0];

/// Emulated seconds that the slowest of its tests may take.
const PATIENCE: usize = 60;

pub fn jobs(files: &Files) -> Vec<Job> {
    let Some(disc) = files.find("AmstradDiag.dsk") else {
        return Vec::new();
    };
    let machines = MODELS
        .into_iter()
        .flat_map(|model| (0..5).map(move |crtc| (model, crtc)))
        .chain([(Model::Cpc464Plus, 3), (Model::Cpc6128Plus, 3)]);
    let job = |(model, crtc)| {
        let disc = disc.clone();
        Job::new("diagnostics", format!("{model}_{crtc}"), move || {
            run(&disc, model, crtc)
        })
    };
    machines.map(job).collect()
}

fn run(disc: &Path, model: Model, crtc: u8) -> Result<Report> {
    let mut driver = machine::boot(model, crtc, read_disc(disc)?)?;
    driver.type_text("RUN\"DIAG\n")?;
    driver.wait(8.0);
    let mut operator = Operator::new(driver)?;
    let has_upper_ram = model.ram_kb() > 64;
    if has_upper_ram {
        operator.run_test(Key::U);
    }
    operator.run_test(Key::R);
    operator.press_every_key();

    let menu = operator.look();
    let mut report = Report {
        log: operator.log,
        ..Report::default()
    };
    for (item, expected) in [
        (
            "MODEL",
            if model.is_plus() {
                "PLUS/GX4000"
            } else {
                model.title()
            },
        ),
        ("VENDOR", "AMSTRAD"),
        ("REFRESH", "50Hz"),
        ("RAM", &format!("{}KB", model.ram_kb())),
        ("CRTC", &format!("{crtc:02}")),
        ("FDC", "DETECTED"),
        ("LOWER RAM", "PASSED"),
        (
            "UPPER RAM",
            if has_upper_ram {
                "PASSED"
            } else {
                "NOT AVAILABLE"
            },
        ),
        ("LOWER ROM", "PASSED"),
        ("UPPER ROM", "PASSED"),
        ("KEYBOARD", "PASSED"),
        ("JOYSTICK", "PASSED"),
    ] {
        report.judge(item, menu.contains(&format!("  {item:<10}: {expected}")));
    }
    Ok(report)
}

/// Works the program's menu, and keeps the screens that it reads.
struct Operator {
    driver: Driver,
    font: Vec<u8>,
    log: String,
}

impl Operator {
    fn new(driver: Driver) -> Result<Operator> {
        let ram = driver.machine().ram();
        let start = ram
            .windows(FONT_START.len())
            .position(|bytes| bytes == FONT_START);
        let font = ram[start.context("the program did not load")?..].iter();
        let font = font.copied().take(95 * GLYPH_HEIGHT).collect();
        Ok(Operator {
            driver,
            font,
            log: String::new(),
        })
    }

    fn press(&mut self, key: Key, seconds: f64) {
        for (down, seconds) in [(true, seconds), (false, 0.2)] {
            self.driver.set_key(key, down);
            self.driver.wait(seconds);
        }
    }

    fn await_text(&mut self, text: &str) {
        for _ in 0..PATIENCE {
            self.driver.wait(1.0);
            if self.screen().contains(text) {
                break;
            }
        }
    }

    fn run_test(&mut self, key: Key) {
        self.press(key, 0.2);
        self.await_text("PRESS ANY KEY");
        self.look();
        self.press(Key::Space, 0.2);
        self.await_text("SYSTEM INFO");
    }

    fn press_every_key(&mut self) {
        self.press(Key::K, 0.2);
        self.await_text("HOLD ESC");
        for key in Key::ALL {
            self.press(key, 0.1);
        }
        self.press(Key::Esc, 3.0);
        self.await_text("SYSTEM INFO");
    }

    fn look(&mut self) -> String {
        let screen = self.screen();
        self.log += &screen;
        screen
    }

    fn screen(&mut self) -> String {
        let pixels = self.driver.finish_picture().to_vec();
        let row = |row| (0..COLUMNS).map(move |column| (column, row));
        let read = |(column, row)| self.recognise(&glyph_at(&pixels, column, row));
        (0..ROWS)
            .map(|number| row(number).map(read).collect::<String>() + "\n")
            .collect()
    }

    fn recognise(&self, glyph: &[u8; GLYPH_HEIGHT]) -> char {
        let mut glyphs = (' '..).zip(self.font.chunks(GLYPH_HEIGHT));
        glyphs
            .find(|(_, known)| known == glyph)
            .map_or('?', |(character, _)| character)
    }
}

/// A glyph's first column is always paper.
fn glyph_at(pixels: &[u32], column: usize, row: usize) -> [u8; GLYPH_HEIGHT] {
    let left = ORIGIN[0] + column * GLYPH_WIDTH * PIXEL_WIDTH;
    std::array::from_fn(|line| {
        let pixels = &pixels[(ORIGIN[1] + row * GLYPH_HEIGHT + line) * FRAME_WIDTH + left..];
        let ink = |x: usize| u8::from(pixels[x * PIXEL_WIDTH] != pixels[0]) << (7 - x);
        (0..GLYPH_WIDTH).map(ink).sum()
    })
}
