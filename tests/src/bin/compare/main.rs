//! Compares the built-in firmware with Amstrad's on a folder of programs.

mod cache;
mod corpus;
mod explain;
mod tally;
mod trial;
mod view;

use std::fs::{self, File};
use std::io::Write;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::thread;

use anyhow::{Context, Result, ensure};
use ayocpc_cpc::{Config, Model, ROM_SIZE, Rom};
use ayocpc_driver::screenshot::{HEIGHT, WIDTH};
use ayocpc_tests::{Firmware, amstrad_roms_folder};
use clap::{Parser, ValueEnum};

use cache::Cache;
use corpus::{Case, Kind, fingerprint};
use tally::{Outcome, Verdict};
use trial::{Difference, Ending, Reference, Trial};

/// Raise this when a change to the method or the emulator outdates the cache.
const METHOD: u32 = 6;
const CHARACTER_SET: usize = 0x3800;
const LONGEST_FILE_NAME: usize = 100;
/// Not a whole number of frames or interrupts.
const CONTROL_DELAY: f64 = 0.737;
/// The firmwares load at slightly different speeds, so a key at the same time may find a program at
/// another point. These are the seconds by which the keys are moved, in turn, to make up for that.
const KEY_SHIFTS: [f64; 6] = [0.1, -0.1, 0.5, -0.5, 1.4, -1.4];
/// What a program does can also hang on the time, the flashing or the disc's angle when it starts.
/// These are the seconds by which the start is put off, in turn, to make up for that.
const START_DELAYS: [f64; 4] = [0.113, 0.251, 0.467, 0.859];
/// The seconds by which the keys are moved in the runs that find whether Amstrad's firmware
/// repeats itself.
const CONTROL_KEY_SHIFTS: [f64; 2] = [0.18, -0.3];
/// What the firmware says when a disc or tape does not start.
const COMPLAINTS: [&str; 6] = [
    "Syntax error",
    " not found",
    "Bad command",
    "Retry, Ignore",
    "Memory full",
    "File type error",
];

/// Runs the listings, discs and tapes in the folders under both firmwares, and reports which give
/// the same transcript and screen. The files are not changed.
#[derive(Parser)]
struct Options {
    /// Folders to search, or single files
    #[arg(required = true)]
    folders: Vec<PathBuf>,
    /// Only these kinds of program
    #[arg(long, value_delimiter = ',')]
    only: Vec<Kind>,
    /// Only programs whose names hold one of these texts; for one listing on a disc, DISC:NAME
    #[arg(long, value_name = "TEXT")]
    filter: Vec<String>,
    /// Only every Nth program
    #[arg(long, value_name = "N", default_value = "1")]
    every: NonZero<usize>,
    /// Only the programs that differed in the last run with the same --out
    #[arg(long)]
    again: bool,
    /// Which ROMs are the built-in ones; the rest stay Amstrad's
    #[arg(long, value_delimiter = ',', default_value = "os,basic,dos")]
    parts: Vec<Part>,
    /// The folder of the built-in ROMs [default: roms/images]
    #[arg(long, value_name = "FOLDER")]
    images: Option<PathBuf>,
    /// Emulated seconds to give a listing, a disc and a tape. A tape gets longer while it moves
    #[arg(long, value_name = "S", num_args = 3, default_values_t = [16, 30, 30])]
    seconds: Vec<u16>,
    /// How many keys to press after that in a disc or tape, ten seconds apart
    #[arg(long, value_name = "N", default_value = "6")]
    keys: usize,
    /// For each difference, also list where the program's own code went another way
    #[arg(long)]
    explain: bool,
    /// Where the report goes, and both pictures and transcripts for each difference
    #[arg(long, value_name = "FOLDER", default_value = "target/compare")]
    out: PathBuf,
    /// Where the results under Amstrad's firmware are kept
    #[arg(long, value_name = "FOLDER", default_value = "target/compare-cache")]
    cache: PathBuf,
    /// How many programs to run at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZero<usize>>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Os,
    Basic,
    Dos,
}

struct Comparison {
    options: Options,
    cache: Cache,
}

impl Comparison {
    fn amstrad(kind: Kind) -> Config {
        let model = match kind {
            Kind::Tape => Model::Cpc464,
            Kind::Listing | Kind::Disc => Model::Cpc6128,
        };
        ayocpc_tests::config(model, Firmware::Amstrad, false)
    }

    /// It borrows Amstrad's character set, so that screens can be compared byte for byte.
    fn builtin(&self, kind: Kind) -> Result<Config> {
        let mut config = Self::amstrad(kind);
        let usual = || ayocpc_tests::root().join("roms/images");
        let folder = self.options.images.clone().unwrap_or_else(usual);
        let read = |name: String| -> Result<[u8; ROM_SIZE]> {
            let path = folder.join(name + ".rom");
            let image = fs::read(&path).ok().and_then(|file| file.try_into().ok());
            image.with_context(|| format!("{} is missing, or not 16K", path.display()))
        };
        let roms = &mut config.roms;
        for part in &self.options.parts {
            match part {
                Part::Os => {
                    let mut os = read(format!("os{}", config.model))?;
                    os[CHARACTER_SET..].copy_from_slice(&roms.lower.bytes()[CHARACTER_SET..]);
                    roms.lower = Rom::new(&os);
                }
                Part::Basic => {
                    let basic = read(format!("basic{}", config.model))?;
                    roms.upper.insert(0, Rom::new(&basic));
                }
                Part::Dos => {
                    let dos = Rom::new(&read("dos".into())?);
                    roms.upper.entry(7).and_modify(|rom| *rom = dos);
                }
            }
        }
        Ok(config)
    }

    /// The run under the built-in firmware that follows Amstrad's furthest, and where it parts.
    fn nearest_run(
        &self,
        case: &Case,
        stages: &[Reference],
    ) -> Result<(Trial, Option<Difference>)> {
        let run = |delay, shift| -> Result<_> {
            let mut trial = Trial::start(self.builtin(case.kind)?, case, delay)?;
            let difference = trial.follow(stages, shift);
            Ok((trial, difference))
        };
        let reached =
            |run: &(_, Option<Difference>)| run.1.as_ref().map_or(stages.len(), |it| it.stage);
        let mut nearest = run(0.0, 0.0)?;
        for shift in KEY_SHIFTS {
            if (1..stages.len()).contains(&reached(&nearest)) {
                nearest = std::cmp::max_by_key(run(0.0, shift)?, nearest, reached);
            }
        }
        for delay in START_DELAYS {
            if nearest.1.is_some() {
                nearest = std::cmp::max_by_key(run(delay, 0.0)?, nearest, reached);
            }
        }
        Ok(nearest)
    }

    fn judge(&self, case: &Case) -> Result<Outcome> {
        let seconds = self.options.seconds[case.kind as usize];
        let keys = match case.kind {
            Kind::Listing => 0,
            Kind::Disc | Kind::Tape => self.options.keys,
        };
        let key = |control_stage: Option<usize>| {
            let run = (case.fingerprint, case.kind, seconds, keys);
            fingerprint((METHOD, run, control_stage))
        };
        let amstrad = |delay| Trial::start(Self::amstrad(case.kind), case, delay);
        let record = || Ok(amstrad(0.0).ok().map(|it| it.record(seconds.into(), keys)));
        let stages: Option<Vec<Reference>> = self.cache.value(key(None), record)?;
        let Some(stages) = stages.filter(|stages| has_started(case.kind, &stages[0])) else {
            return Ok(Outcome::new(case, Verdict::Unstartable));
        };
        let (mut builtin, difference) = self.nearest_run(case, &stages)?;
        let mut outcome = Outcome::new(case, Verdict::Same);
        outcome.notice = builtin.notice();
        let Some(difference) = difference else {
            return Ok(outcome);
        };
        let stages = &stages[..=difference.stage];
        let reference = &stages[difference.stage];
        // The last byte is the verdict that Amstrad's firmware alone calls for.
        let mut control = self.cache.bytes(key(Some(difference.stage)), || {
            let mut control = amstrad(CONTROL_DELAY)?;
            let mut repeats = control.follow(stages, CONTROL_KEY_SHIFTS[0]).is_none();
            let later_keys = (difference.stage > 0).then_some((0.0, CONTROL_KEY_SHIFTS[1]));
            let later_starts = START_DELAYS.map(|delay| (delay, 0.0));
            for (delay, shift) in later_keys.into_iter().chain(later_starts) {
                repeats = repeats && amstrad(delay)?.follow(stages, shift).is_none();
            }
            let verdict = match (control.has_drifted && difference.stage == 0, repeats) {
                (true, _) => Verdict::Unstartable,
                (_, false) => Verdict::Unrepeatable,
                _ => Verdict::Differs,
            };
            Ok([control.picture(), vec![verdict as u8]].concat())
        })?;
        // No luck of the game excuses a program that has stopped.
        let has_stopped = reference.ending == Ending::Running && builtin.ending != Ending::Running;
        outcome.verdict = match control.pop() {
            Some(byte) if byte == Verdict::Unstartable as u8 => Verdict::Unstartable,
            Some(byte) if byte == Verdict::Unrepeatable as u8 && !has_stopped => {
                Verdict::Unrepeatable
            }
            _ => Verdict::Differs,
        };
        outcome.keys = difference.stage;
        outcome.detail.clone_from(&difference.summary);
        self.save_evidence(case, reference, &difference, [control, builtin.picture()])?;
        if self.options.explain && outcome.verdict == Verdict::Differs {
            let builtin = Trial::start(self.builtin(case.kind)?, case, 0.0)?;
            let explanation = explain::compare(amstrad(0.0)?, builtin, stages);
            fs::write(self.evidence_path(case, "explained.txt"), explanation)?;
        }
        Ok(outcome)
    }

    fn evidence_path(&self, case: &Case, ending: &str) -> PathBuf {
        let name = case.name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let tail = &name[name.len().saturating_sub(LONGEST_FILE_NAME)..];
        self.options.out.join(format!("{tail}.{ending}"))
    }

    fn save_evidence(
        &self,
        case: &Case,
        reference: &Reference,
        difference: &Difference,
        pictures: [Vec<u8>; 2],
    ) -> Result<()> {
        let path = |ending| self.evidence_path(case, ending);
        fs::write(path("amstrad.txt"), &reference.transcript)?;
        fs::write(path("builtin.txt"), &difference.transcript)?;
        save_side_by_side(&path("png"), &pictures)
    }

    fn report_path(&self) -> PathBuf {
        self.options.out.join("report.tsv")
    }

    fn chosen_cases(&self) -> Result<Vec<Case>> {
        let options = &self.options;
        let last_report = match options.again {
            true => fs::read_to_string(self.report_path()).context("no earlier report")?,
            false => String::new(),
        };
        let differed = |name: &str| format!("{:?}\t{}", Verdict::Differs, name.escape_debug());
        let mut cases = corpus::find(&options.folders, |file| {
            // A listing on a disc is named after the disc and a colon.
            let may_hold = |text: &String| file.contains(text.split(':').next().unwrap_or(text));
            (options.filter.is_empty() || options.filter.iter().any(may_hold))
                && (!options.again || last_report.contains(&differed(file)))
        })?;
        cases.retain(|case| {
            let is_named = |text: &String| case.name.contains(text);
            (options.only.is_empty() || options.only.contains(&case.kind))
                && (options.filter.is_empty() || options.filter.iter().any(is_named))
                && (!options.again || last_report.contains(&(differed(&case.name) + "\t")))
        });
        Ok(cases.into_iter().step_by(options.every.get()).collect())
    }

    fn run(&self) -> Result<()> {
        let cases = self.chosen_cases()?;
        ensure!(!cases.is_empty(), "there are no programs to compare");
        let waiting = Mutex::new(cases.iter());
        // A run takes long, so one that is cut short leaves what it has found.
        let report = File::create(self.report_path())?;
        let work = || -> Result<Vec<_>> {
            let next = || waiting.lock().ok()?.next();
            let judged = std::iter::from_fn(next).map(|case| {
                let outcome = self.judge(case).context(case.name.clone())?;
                if outcome.verdict == Verdict::Differs || outcome.notice.is_some() {
                    print!("{outcome}");
                }
                (&report).write_all(outcome.to_string().as_bytes())?;
                Ok(outcome)
            });
            judged.collect()
        };
        let jobs = self.options.jobs.or(thread::available_parallelism().ok());
        let shares = thread::scope(|scope| {
            let workers = (0..jobs.map_or(1, NonZero::get)).map(|_| scope.spawn(work));
            let workers = workers.collect::<Vec<_>>().into_iter();
            let shares = workers.map(|worker| worker.join().expect("the worker ends"));
            shares.collect::<Result<Vec<_>>>()
        })?;
        let mut results = shares.concat();
        results.sort();
        let report: String = results.iter().map(Outcome::to_string).collect();
        fs::write(self.report_path(), report)?;
        print!("{}", tally::summary(&results));
        println!("Details are in {}", self.options.out.display());
        Ok(())
    }
}

/// A listing counts even if it ends in an error, since the error should be the same.
fn has_started(kind: Kind, reference: &Reference) -> bool {
    if kind == Kind::Listing {
        return reference.ending != Ending::Astray;
    }
    let transcript = String::from_utf8_lossy(&reference.transcript);
    reference.ending != Ending::Restarted
        && !reference.view.is_blank()
        && !COMPLAINTS.iter().any(|it| transcript.contains(it))
}

/// Amstrad's picture goes on the left.
fn save_side_by_side(path: &Path, pictures: &[Vec<u8>; 2]) -> Result<()> {
    let [left, right] = pictures.each_ref().map(|rgb| rgb.chunks(WIDTH * 3));
    let rows: Vec<&[u8]> = left.zip(right).flat_map(<[_; 2]>::from).collect();
    let file = File::create(path).with_context(|| format!("cannot write {}", path.display()))?;
    let mut encoder = png::Encoder::new(file, 2 * WIDTH as u32, HEIGHT as u32);
    encoder.set_color(png::ColorType::Rgb);
    Ok(encoder.write_header()?.write_image_data(&rows.concat())?)
}

fn main() -> Result<()> {
    let options = Options::parse();
    ensure!(
        amstrad_roms_folder().join("amsdos.rom").is_file(),
        "Amstrad's ROMs are not in {}: `cargo xtask test` fetches them",
        amstrad_roms_folder().display()
    );
    for folder in [&options.out, &options.cache] {
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    }
    let cache = Cache(options.cache.clone());
    Comparison { options, cache }.run()
}
