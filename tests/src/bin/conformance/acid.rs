//! Kevin Thacker's acid tests, from the Arnold emulator's distribution. They run on a 6128 or a 6128
//! Plus with Amstrad's ROMs, and print their verdicts through the firmware.

use std::path::Path;

use anyhow::Result;
use ayocpc_cpc::{Key, Model};
use ayocpc_driver::micros;

use crate::files::{Files, read_disc};
use crate::job::{Job, Report};
use crate::machine;

/// A run has hung once it has printed nothing for this many emulated seconds.
const LONGEST_SILENCE: f64 = 400.0;
/// A run that prints for ever is stopped here.
const LONGEST_RUN: f64 = 3000.0;
const LAST_WORDS: &str = "Done. Press a key";

struct Recipe {
    run: String,
    /// The end of the disc image's path.
    disc: String,
    model: Model,
    crtc: u8,
    command: String,
    /// A key for each question that the program asks.
    answers: &'static str,
    verdicts: usize,
    cpcec: Option<usize>,
}

impl Recipe {
    fn new(run: &str, disc: &str, program: &str, [cpcec, verdicts]: [usize; 2]) -> Recipe {
        Recipe {
            run: run.to_owned(),
            disc: disc.to_owned(),
            model: Model::Cpc6128,
            crtc: 1,
            command: format!("RUN\"{program}\n"),
            answers: "",
            verdicts,
            cpcec: Some(cpcec),
        }
    }

    /// The program ignores the answer about the CRTC's type, so that is poked in. The second poke
    /// skips a decoding test that takes hours.
    fn crtc_counters(crtc: u8, scores: [usize; 2]) -> Recipe {
        let digit = b'0' + crtc;
        let command =
            format!("MEMORY &3FFF:LOAD\"CRTCTEST\":POKE &400D,{digit}:POKE &4020,&AC:CALL &4000\n");
        let recipe = Recipe::new(&format!("crtctest_{crtc}"), "crtc/crtc1.dsk", "", scores);
        Recipe {
            crtc,
            command,
            ..recipe
        }
    }

    /// AMSDOS refuses the underscores in `CRTC_3_4.STA`, so BASIC first renames it in its sector.
    fn crtc_status(crtc: u8) -> Recipe {
        let command = "1 DATA 33,0,144,17,0,0,14,193,223,12,160,201,102,198,7\n\
             2 FOR I=0 TO 14:READ A:POKE &A000+I,A:NEXT:CALL &A000:POKE &9045,88:POKE &9047,88:\
             POKE &A00C,78:CALL &A000:RUN\"CRTCX3X4.STA\nRUN\n";
        let recipe = Recipe::new(
            &format!("crtc34status_{crtc}"),
            "crtc/crtc1.dsk",
            "",
            [0, 5],
        );
        Recipe {
            crtc,
            command: command.to_owned(),
            ..recipe
        }
    }

    /// CPCEC has no score for the programs that it does not finish.
    fn plus(program: &str, cpcec: Option<usize>, verdicts: usize) -> Recipe {
        let run = format!("plus_{}", program.to_lowercase());
        Recipe {
            model: Model::Cpc6128Plus,
            crtc: 3,
            cpcec,
            ..Recipe::new(&run, "plus/asic1.dsk", program, [0, verdicts])
        }
    }

    fn fdc(run: &str, answers: &'static str, scores: [usize; 2]) -> Recipe {
        let disc = format!("{run}/cpc_fdctest.dsk");
        Recipe {
            answers,
            ..Recipe::new(run, &disc, "FDCTEST", scores)
        }
    }
}

/// The answers describe a 6128 as sold: an NEC controller (2), /DACK through a resistor (1),
/// wiring for two drives (1), no second disc (n), drive 0, 40 tracks on one side (1), and a ready
/// line that is slow to fall (1).
fn recipes() -> Vec<Recipe> {
    vec![
        Recipe::new("ppi", "ppi/ppi.dsk", "PPI", [14, 23]),
        Recipe::new("psg", "psg/psg.dsk", "PSG", [16, 20]),
        Recipe::new("cpu", "z80tests/cpu.dsk", "CPU", [7, 8]),
        Recipe::new("inout", "z80tests/cpu.dsk", "INOUT", [8, 8]),
        Recipe {
            answers: "3",
            ..Recipe::new("romtest", "cpcrom/romtest.dsk", "ROMTEST", [1, 1])
        },
        Recipe::new("cpctest_1", "cpc/cpc.dsk", "CPCTEST", [3, 4]),
        Recipe::crtc_counters(0, [15, 21]),
        Recipe::crtc_counters(1, [15, 21]),
        Recipe::crtc_counters(2, [15, 22]),
        Recipe::crtc_counters(3, [14, 21]),
        Recipe::crtc_counters(4, [15, 21]),
        Recipe::new("type1ctrl_1", "crtc/crtc2.dsk", "TYPE1CTR", [3, 5]),
        Recipe::crtc_status(3),
        Recipe::crtc_status(4),
        Recipe::fdc("fdc_gen", " 211n01", [25, 33]),
        Recipe::fdc("fdc_read", " 211n011", [9, 50]),
        Recipe::fdc("fdc_write", " 01", [9, 37]),
        Recipe::fdc("fdc_time", " 01", [2, 11]),
        Recipe::fdc("fdc_lowlevel", " 1n01", [0, 2]),
        Recipe::fdc("fdc_seek", " 21n01", [5, 47]),
        Recipe::plus("LOCK", Some(0), 1),
        Recipe::plus("ROM", Some(2), 3),
        // The second 64K is built in, and there is no expansion.
        Recipe {
            answers: "yn",
            ..Recipe::plus("EXTNRAM", Some(2), 2)
        },
        Recipe::plus("PPI", Some(14), 21),
        Recipe::plus("TEST", Some(18), 22),
        Recipe::plus("PRITEST", Some(17), 20),
        Recipe::plus("DMATEST", None, 25),
        Recipe::plus("FLOAT", None, 58),
    ]
}

pub fn jobs(files: &Files) -> Vec<Job> {
    let job = |recipe: Recipe| {
        let disc = files.find(&recipe.disc)?;
        let (verdicts, peer) = (Some(recipe.verdicts), recipe.cpcec);
        let mut job = Job::new("acid", recipe.run.clone(), move || run(&recipe, &disc));
        (job.verdicts, job.peer) = (verdicts, peer);
        Some(job)
    };
    recipes().into_iter().filter_map(job).collect()
}

fn run(recipe: &Recipe, disc: &Path) -> Result<Report> {
    let mut driver = machine::boot(recipe.model, recipe.crtc, read_disc(disc)?)?;
    driver.type_text(&recipe.command)?;
    driver.start_transcript();
    if !recipe.answers.is_empty() {
        driver.wait(14.0);
    }
    for answer in recipe.answers.chars() {
        driver.wait(1.0);
        driver.type_text(&answer.to_string())?;
    }

    let mut log = String::new();
    let mut last_heard = driver.machine().now();
    while !log.contains(LAST_WORDS) {
        let now = driver.machine().now();
        if now - last_heard > micros(LONGEST_SILENCE) || now > micros(LONGEST_RUN) {
            break;
        }
        // The programs wait for a key after each screenful, often with the keyboard unscanned.
        for (down, seconds) in [(false, 0.9), (true, 0.1)] {
            driver.set_key(Key::Space, down);
            driver.wait(seconds);
        }
        let printed = driver.take_transcript().into_iter();
        let printed = printed.filter(|&byte| byte == b'\n' || (b' '..=b'~').contains(&byte));
        let printed: String = printed.map(char::from).collect();
        if !printed.trim().is_empty() {
            last_heard = now;
        }
        log += &printed;
    }
    Ok(judge(log))
}

/// A test prints its name, a dash, perhaps a countdown or rows of data, and then its verdict.
/// Remarks about single values also end in a verdict, but after a spaced dash.
fn judge(log: String) -> Report {
    let mut report = Report::default();
    let mut name = "";
    for line in log.lines() {
        let verdict = [("PASS", true), ("FAIL", false)].into_iter();
        let verdict = verdict
            .filter_map(|(word, passed)| Some((line.strip_suffix(word)?, passed)))
            .next();
        let before = verdict.map_or(line, |(before, _)| before);
        if before.ends_with("- ") {
            continue;
        }
        if let Some(title) = title(before) {
            name = title;
        }
        if let Some((_, passed)) = verdict {
            report.judge(name, passed);
        }
    }
    Report { log, ..report }
}

/// What comes before the first dash that is followed by no word, unless the line is a row of data.
fn title(line: &str) -> Option<&str> {
    // The screen is cleared after these, which leaves no line feed in the transcript.
    let prompts = ["Press a key to continue", "Press a key to start"];
    let line = prompts
        .iter()
        .fold(line, |line, prompt| line.trim_start_matches(prompt));
    let is_output = |c: char| c.is_ascii_digit() || "x- ".contains(c);
    let mut dashes = line.match_indices('-').map(|(at, _)| at);
    let end = dashes.find(|&at| line[at..].trim_end_matches("DATA").chars().all(is_output));
    let address = line.split_once(':').map_or("", |(address, _)| address);
    let is_data =
        u16::from_str_radix(address, 16).is_ok() || end.is_none() && line.ends_with("DATA");
    let title = line[..end.unwrap_or(line.len())].trim();
    (!is_data && title.contains(|c: char| c.is_ascii_alphabetic())).then_some(title)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn verdicts_are_told_from_remarks_and_named_for_their_tests() {
        let log = "Drive seek - PASS\n\
                   read multi-track (a - b)-3 2 1 -PASS\n\
                   write-DATA\n\
                   0000:e5 e5\n\
                   FAIL\n\
                   0000: got 01 expected 02 - FAIL\n\
                   other (ds)-require DS - Skipped\n\
                   decode-xx01-PASS\n";
        let verdicts = judge(log.to_owned()).verdicts;
        let verdicts: Vec<_> = verdicts
            .iter()
            .map(|v| (v.name.as_str(), v.passed))
            .collect();
        assert_eq!(
            verdicts,
            [
                ("read multi-track (a - b)", true),
                ("write", false),
                ("decode", true)
            ]
        );
    }
}
