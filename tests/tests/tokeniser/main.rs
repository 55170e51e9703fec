//! The project's tokeniser and lister against Amstrad's BASIC typing and listing the same text.

mod generate;

use std::path::{Path, PathBuf};
use std::{env, fs};

use ayocpc_basic::{Dialect, Listing, PROGRAM_START, unprotect};
use ayocpc_driver::Driver;
use ayocpc_media::amsdos::{self, Header};
use ayocpc_media::{Disc, Format};
use ayocpc_tests::{Firmware, Model, config, driver};

const MACHINES: [(Model, Dialect); 2] = [
    (Model::Cpc464, Dialect::V1_0),
    (Model::Cpc6128, Dialect::V1_1),
];

/// One line for each habit of the tokeniser that is easily missed.
const ODD_LINES: &str = include_str!("odd-lines.txt");

/// Amstrad's BASIC with a disc that holds `text` as the file IN.
struct Basic {
    cpc: Driver,
    dialect: Dialect,
}

impl Basic {
    fn new((model, dialect): (Model, Dialect), text: &[u8]) -> Self {
        let mut disc = Disc::blank(Format::Data);
        amsdos::write(&mut disc, &"IN".parse().unwrap(), &[text, b"\x1A"].concat()).unwrap();
        let mut cpc = driver(config(model, Firmware::Amstrad, true));
        cpc.machine_mut()
            .fdc_mut()
            .unwrap()
            .drive_mut(0)
            .insert(disc, false);
        cpc.boot();
        cpc.start_transcript();
        Self { cpc, dialect }
    }

    /// Runs a command, and returns what it printed.
    fn command(&mut self, command: &str) -> String {
        self.cpc.type_text(command).unwrap();
        self.cpc.wait(0.2);
        self.cpc.take_transcript();
        self.cpc.type_text("\n").unwrap();
        let mut printed = Vec::new();
        for _ in 0..3000 {
            printed.extend(self.cpc.take_transcript());
            if let Some(printed) = printed.strip_suffix(b"Ready\r\n") {
                return String::from_utf8_lossy(printed).trim().to_owned();
            }
            self.cpc.wait(0.2);
        }
        panic!("{command} does not end:\n{}", self.cpc.screen_text());
    }

    fn file(&self, name: &str) -> Vec<u8> {
        let disc = self.cpc.machine().fdc().unwrap().drive(0).disc().unwrap();
        amsdos::read(disc, &name.parse().unwrap()).unwrap()
    }

    fn memory(&self) -> &[u8] {
        &self.cpc.machine().ram()[usize::from(PROGRAM_START)..]
    }

    /// How the program in memory differs from our tokens for `listing`.
    fn token_differences(&self, listing: &Listing) -> Vec<String> {
        let program = listing.tokenise(self.dialect).unwrap();
        let (ours, theirs) = (stored_lines(&program), stored_lines(self.memory()));
        let differences = listing
            .lines()
            .zip(ours)
            .filter(|(_, ours)| !theirs.contains(ours));
        let describe = |((number, text), ours): ((u16, &[u8]), &[u8])| {
            let theirs = theirs
                .iter()
                .find(|line| line[2..4] == ours[2..4])
                .map(|line| &line[4..]);
            format!(
                "{:?} {number} {}\n   ours {:02X?}\n  BASIC {:02X?}",
                self.dialect,
                text.escape_ascii(),
                &ours[4..],
                theirs.unwrap_or_default()
            )
        };
        differences.map(describe).collect()
    }

    /// How BASIC's listing of the program in memory differs from ours.
    fn text_differences(&mut self) -> Vec<String> {
        let ours = Listing::from_tokens(self.memory(), self.dialect).unwrap();
        assert_eq!(self.command("SAVE\"OUT.TXT\",A"), "");
        let file = self.file("OUT.TXT");
        let mut rest = file.as_slice();
        let mut differences = Vec::new();
        for (number, text) in ours.lines() {
            let ours = [format!("{number} ").as_bytes(), text].concat();
            let end = rest
                .windows(2)
                .position(|pair| pair == b"\r\n")
                .unwrap_or(rest.len());
            let theirs = &rest[..end];
            // LIST cuts a line short at 255 characters; we show it whole.
            if theirs != &ours[..ours.len().min(255)] && !has_bar_in_plain_text(text) {
                differences.push(format!(
                    "{:?}\n   ours {}\n  BASIC {}",
                    self.dialect,
                    ours.escape_ascii(),
                    theirs.escape_ascii()
                ));
            }
            rest = rest.get(end + 2..).unwrap_or_default();
        }
        differences
    }
}

/// LIST garbles such a line, where we show what is stored.
fn has_bar_in_plain_text(text: &[u8]) -> bool {
    let text = String::from_utf8_lossy(text);
    let statements =
        ["DATA", "DEFINT", "DEFREAL", "DEFSTR", "REM", "'"].map(|word| text.split_once(word));
    statements
        .into_iter()
        .flatten()
        .any(|(_, items)| items.contains('|'))
}

fn stored_lines(mut program: &[u8]) -> Vec<&[u8]> {
    let next = || {
        let length = u16::from_le_bytes([program[0], program[1]]);
        program
            .split_off(..usize::from(length))
            .filter(|line| !line.is_empty())
    };
    std::iter::from_fn(next).collect()
}

fn numbered(lines: impl IntoIterator<Item = impl AsRef<str>>) -> Listing {
    let text: String = (1..)
        .zip(lines)
        .map(|(number, line)| format!("{number} {}\n", line.as_ref()))
        .collect();
    Listing::from_text(text.as_bytes()).unwrap()
}

/// Loading a text file passes each line through the same tokeniser as typing, many times faster.
fn differences_when_loaded(machine: (Model, Dialect), listing: &Listing) -> Vec<String> {
    let mut basic = Basic::new(machine, &listing.to_ascii_file());
    // A number that is too large is reported, but its line is kept.
    let complaint = basic
        .command("LOAD\"IN")
        .replace("Overflow", "")
        .trim()
        .to_owned();
    let mut differences = basic.token_differences(listing);
    if !complaint.is_empty() {
        differences.truncate(1);
        differences.push(complaint);
    }
    differences.extend(basic.text_differences());
    differences
}

#[track_caller]
fn assert_none(differences: &[String]) {
    assert!(
        differences.is_empty(),
        "{} differences:\n{}",
        differences.len(),
        differences.join("\n")
    );
}

#[test]
#[cfg_attr(not(amstrad_roms), ignore = "needs Amstrad's ROMs")]
fn odd_lines_typed_at_the_keyboard() {
    let listing = numbered(ODD_LINES.lines());
    let differences = MACHINES.map(|machine| {
        let mut basic = Basic::new(machine, b"");
        basic.cpc.type_text(&listing.to_string()).unwrap();
        basic.cpc.wait(2.0);
        [basic.token_differences(&listing), basic.text_differences()].concat()
    });
    assert_none(&differences.concat());
}

#[test]
#[cfg_attr(not(amstrad_roms), ignore = "needs Amstrad's ROMs")]
fn generated_lines() {
    let rounds = env::var("TOKENISER_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    for seed in 0..rounds {
        let mut random = fastrand::Rng::with_seed(seed);
        let lines = (0..400).map(|_| generate::line(&mut random));
        let is_accepted = |line: &String| {
            numbered([format!("CLS:{line}")])
                .tokenise(Dialect::V1_1)
                .is_ok()
        };
        let lines = lines.filter(is_accepted);
        let listing = numbered(["CLS".to_owned()].into_iter().chain(lines));
        assert_none(
            &MACHINES
                .map(|machine| differences_when_loaded(machine, &listing))
                .concat(),
        );
    }
}

#[test]
#[cfg_attr(not(amstrad_roms), ignore = "needs Amstrad's ROMs")]
fn a_program_that_has_run_or_is_protected_lists_as_it_was_typed() {
    let listing = numbered([
        "DEFINT i:DEFSTR s",
        "i=1:s=\"x\":r=2.5:GOSUB 4",
        "END",
        &format!("RETURN:REM {:x<200}", ""),
    ]);
    for machine in MACHINES {
        let mut basic = Basic::new(machine, &listing.to_ascii_file());
        basic.command("RUN\"IN");
        assert_eq!(
            Listing::from_tokens(basic.memory(), machine.1).unwrap(),
            listing
        );
        basic.command("SAVE\"OUT.BAS\",P");
        let file = basic.file("OUT.BAS");
        let (_, body) = Header::split(&file).unwrap();
        assert_eq!(
            Listing::from_tokens(&unprotect(body), machine.1).unwrap(),
            listing
        );
    }
}

/// The project's own listing, or every `.bas` text file in the folder `TOKENISER_LISTINGS`.
#[test]
#[cfg_attr(not(amstrad_roms), ignore = "needs Amstrad's ROMs")]
fn whole_listings() {
    let folder =
        env::var_os("TOKENISER_LISTINGS").map_or(ayocpc_tests::root().join("disks"), PathBuf::from);
    let files = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let files: Vec<_> = files
        .filter(|path| path.extension().is_some_and(|extension| extension == "bas"))
        .collect();
    assert!(!files.is_empty());
    let differences = files
        .iter()
        .zip(MACHINES.into_iter().cycle())
        .flat_map(|(path, machine)| {
            let listing = loadable(path, machine.1)
                .inspect_err(|cause| println!("{}: {cause}", path.display()));
            let differences = listing.map(|listing| differences_when_loaded(machine, &listing));
            differences
                .unwrap_or_default()
                .into_iter()
                .map(move |difference| format!("{}: {difference}", path.display()))
        });
    assert_none(&differences.collect::<Vec<_>>());
}

/// The listing in a file, without the lines that a CPC cannot read from a text file.
fn loadable(path: &Path, dialect: Dialect) -> anyhow::Result<Listing> {
    let text = Listing::from_text(&fs::read(path)?)?.to_string();
    let is_loadable = |line: &&str| line.chars().count() <= 255 && !line.contains(['␊', '␍', '␚']);
    let listing = Listing::from_text(
        text.split_inclusive('\n')
            .filter(is_loadable)
            .collect::<String>()
            .as_bytes(),
    )?;
    anyhow::ensure!(
        listing.tokenise(dialect)?.len() < 37_000,
        "no room beside BASIC's file buffer"
    );
    Ok(listing)
}
