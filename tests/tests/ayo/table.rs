//! A player at a CPC that is running Ayo.

use ayocpc_basic::{Dialect, Listing};
use ayocpc_cpc::{Key, MICROS_PER_SECOND};
use ayocpc_driver::Driver;
use ayocpc_media::amsdos::{self, Header};
use ayocpc_media::{Disc, Format};
use ayocpc_tests::ayo_engine::{LISTING, POSITION, Position, Rules};
use ayocpc_tests::{Firmware, Model, config, driver};

use crate::picture::Picture;

/// The end of the message that asks for a move.
pub const PROMPT: &str = "(1-6)";
const PATIENCE: f64 = 600.0;

pub struct Table {
    pub cpc: Driver,
    /// What has been printed but not yet waited for.
    printed: String,
}

pub fn tokenise(text: &str) -> Vec<u8> {
    Listing::from_text(text.as_bytes())
        .unwrap()
        .tokenise(Dialect::V1_0)
        .unwrap()
}

impl Table {
    /// Has just typed the command that runs `text` from a disc.
    pub fn running(model: Model, firmware: Firmware, text: &str) -> Self {
        let name = "AYO.BAS".parse().unwrap();
        let mut disc = Disc::blank(Format::Data);
        amsdos::write(
            &mut disc,
            &name,
            &Header::BASIC.wrap(&name, &tokenise(text)),
        )
        .unwrap();
        Self::with_disc(model, firmware, disc)
    }

    pub fn with_disc(model: Model, firmware: Firmware, disc: Disc) -> Self {
        let mut cpc = driver(config(model, firmware, true));
        cpc.machine_mut()
            .fdc_mut()
            .unwrap()
            .drive_mut(0)
            .insert(disc, false);
        cpc.boot();
        cpc.start_transcript();
        cpc.type_text("RUN\"AYO").unwrap();
        cpc.queue_text("\n").unwrap();
        Self {
            cpc,
            printed: String::new(),
        }
    }

    /// Waits for the first move, with the game as it comes.
    pub fn new(model: Model, firmware: Firmware) -> Self {
        let mut table = Self::running(model, firmware, LISTING);
        table.wait_for(PROMPT);
        table
    }

    /// Waits for the first move, with the computer off.
    pub fn for_two(model: Model, firmware: Firmware, rules: Rules) -> Self {
        let mut table = Self::new(model, firmware);
        table.press('c');
        if rules == Rules::Ayoayo {
            table.press('v');
        }
        table
    }

    /// Starts the first game from `position`, with player 1 to move and the computer off.
    pub fn set_up(firmware: Firmware, rules: Rules, position: Position) -> Self {
        let houses: String = position
            .houses
            .iter()
            .enumerate()
            .map(|(at, seeds)| format!(":h({at})={seeds}"))
            .collect();
        let (ayoayo, quiet) = (u8::from(rules == Rules::Ayoayo), position.quiet);
        let extra = format!(
            "125 ayoayo={ayoayo}:computer=0\n145 IF laid=0 THEN laid=1:quiet={quiet}{houses}\n"
        );
        Self::running(Model::Cpc6128, firmware, &(LISTING.to_owned() + &extra))
    }

    pub fn seconds(&self) -> f64 {
        self.cpc.machine().now() as f64 / MICROS_PER_SECOND as f64
    }

    /// Runs until `text` has been printed, and returns all that was printed up to its end.
    pub fn wait_for(&mut self, text: &str) -> String {
        self.wait_for_any(&[text])
    }

    pub fn wait_for_any(&mut self, texts: &[&str]) -> String {
        let deadline = self.seconds() + PATIENCE;
        loop {
            let ends = texts
                .iter()
                .filter_map(|text| Some(self.printed.find(text)? + text.len()));
            if let Some(end) = ends.min() {
                return self.printed.drain(..end).collect();
            }
            assert!(
                self.seconds() < deadline,
                "no {texts:?}:\n{}",
                self.cpc.screen_text()
            );
            self.cpc.run_frame();
            self.printed.extend(
                self.cpc
                    .take_transcript()
                    .into_iter()
                    .filter(u8::is_ascii)
                    .map(char::from),
            );
        }
    }

    pub fn tap(&mut self, key: char) {
        self.cpc.type_text(&key.to_string()).unwrap();
    }

    /// Hurries the game on until `text` is printed. Unlike Space, Tab means nothing at a prompt.
    pub fn hurry_to(&mut self, texts: &[&str]) -> String {
        self.cpc.set_key(Key::Tab, true);
        let printed = self.wait_for_any(texts);
        self.cpc.set_key(Key::Tab, false);
        printed
    }

    /// Hurries the game on until `is_done`, which is asked once a frame.
    pub fn hurry_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let deadline = self.seconds() + PATIENCE;
        self.cpc.set_key(Key::Tab, true);
        while !is_done(self) {
            assert!(self.seconds() < deadline, "{}", self.cpc.screen_text());
            self.cpc.run_frame();
        }
        self.cpc.set_key(Key::Tab, false);
    }

    /// Presses a key and hurries on to the next prompt.
    pub fn press(&mut self, key: char) -> String {
        self.tap(key);
        self.hurry_to(&[PROMPT])
    }

    /// The position that the listing last gave its referee.
    pub fn position(&self) -> Position {
        Position::read(&self.cpc.machine().ram()[POSITION..])
    }

    pub fn picture(&self) -> Picture {
        Picture::of(self.cpc.machine())
    }

    /// The text of some columns of a row, both counted from 1.
    fn cells(&mut self, row: usize, column: usize, width: usize) -> String {
        let screen = self.cpc.screen_text();
        screen
            .lines()
            .nth(row - 1)
            .unwrap()
            .chars()
            .skip(column - 1)
            .take(width)
            .collect()
    }

    /// Each player's panel, without its blanks.
    fn panels(&mut self) -> [String; 2] {
        [(18, 34), (6, 3)].map(|(row, column)| self.cells(row, column, 6).replace(' ', ""))
    }

    pub fn totals(&mut self) -> [i32; 2] {
        self.panels()
            .map(|panel| panel.trim_start_matches(['♦', 'C']).parse().unwrap())
    }

    /// Breaks out of the program, and returns the screen that BASIC is left with.
    pub fn break_out(&mut self) -> String {
        for _ in 0..2 {
            self.cpc.tap(Key::Esc);
            self.cpc.wait(0.3);
        }
        self.wait_for("Ready");
        self.cpc.wait(0.5);
        self.cpc.screen_text()
    }
}

pub fn digit(key: u8) -> char {
    char::from(b'0' + key)
}
