//! The table of speeds, and the check that the work per frame has not grown.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use ayocpc_media::amsdos::Header;

use crate::images::assemble;
use crate::shell::{build_program, cargo, output, root, run};

const WORKLOADS: &str = "tests/data/workloads";
const COUNTED: [&str; 3] = ["basic.bas", "game.asm", "raster.asm"];
const RECORDED_COUNTS: &str = "instructions.toml";
const WORKLOAD_ADDRESS: u16 = 0x4000;
const ALLOWED_RISE: f64 = 1.05;
const FRAMES_PER_SECOND: f64 = 50.08;
const ROUNDS: usize = 5;

#[derive(clap::Args)]
pub struct Options {
    /// What to run beside the Ready prompt; by default the counted workloads, and Ayo's tape
    files: Vec<PathBuf>,
    /// Emulated seconds for each run
    #[arg(long, default_value_t = 30)]
    seconds: u32,
    /// A shell command that runs another emulator, with {file} and {seconds} in it. Its speed is
    /// the number that starts its last line, or else is taken from how long it runs
    #[arg(long, value_name = "COMMAND")]
    peer: Option<String>,
    /// Leave out the benchmarks of the bare CPU and of saved states
    #[arg(long)]
    table_only: bool,
    /// Only count the host instructions of the fixed workloads, and fail if one has risen by 5%
    #[arg(long)]
    check: bool,
    /// With --check, record the counts as those to hold to
    #[arg(long, requires = "check")]
    record: bool,
}

pub fn run_all(options: &Options) -> Result<()> {
    if options.check {
        return check(options.record);
    }
    let program = build_program(&["--release", "--package", "ayocpc"])?;
    let folder = tempfile::tempdir()?;
    let mut defaults = workloads(folder.path())?;
    defaults.push(root().join("disks/ayo.cdt"));
    let files = if options.files.is_empty() {
        &defaults[..]
    } else {
        &options.files
    };
    println!(
        "| Workload | × real time | Without picture and sound | Instructions a frame | Peer | Ratio |"
    );
    println!("|---|---|---|---|---|---|");
    for file in [None]
        .into_iter()
        .chain(files.iter().map(|file| Some(file.as_path())))
    {
        println!("{}", row(options, &program, file)?);
    }
    if options.table_only {
        return Ok(());
    }
    let benches = ["--package=ayocpc-tests", "--bench=cpu", "--bench=machine"];
    run(cargo("bench").args(benches))
}

/// The counted workloads as files to start. Machine code is assembled into `folder`.
fn workloads(folder: &Path) -> Result<Vec<PathBuf>> {
    let sources = root().join(WORKLOADS);
    let ready = |name: &str| {
        if !name.ends_with(".asm") {
            return Ok(sources.join(name));
        }
        let code = assemble(&sources.join(name), &sources, &[])?;
        let header = Header::binary(WORKLOAD_ADDRESS, WORKLOAD_ADDRESS);
        let file = folder.join(name).with_extension("bin");
        fs::write(&file, header.wrap(&"WORKLOAD.BIN".parse()?, &code))?;
        Ok(file)
    };
    COUNTED.into_iter().map(ready).collect()
}

fn bench(mut command: Command, file: Option<&Path>, seconds: u32) -> Command {
    let seconds = format!("--seconds={seconds}");
    command.args(["bench", "--firmware=amstrad", &seconds]);
    command.args(file);
    if std::env::var_os("AYOCPC_ROMS").is_none() {
        command.env("AYOCPC_ROMS", crate::test::roms_folder());
    }
    command
}

fn speed(command: &mut Command, seconds: u32) -> Result<f64> {
    let stopwatch = Instant::now();
    let printed = output(command)?;
    let timed = f64::from(seconds) / stopwatch.elapsed().as_secs_f64();
    let first_word = (printed.lines().last()).and_then(|line| line.split(' ').next());
    Ok((first_word.and_then(|word| word.parse().ok())).unwrap_or(timed))
}

fn row(options: &Options, program: &Path, file: Option<&Path>) -> Result<String> {
    let seconds = options.seconds;
    let mut commands = [(); 2]
        .map(|()| bench(Command::new(program), file, seconds))
        .into_iter()
        .collect::<Vec<_>>();
    commands[1].arg("--no-output");
    if let Some(peer) = &options.peer {
        // The shell quotes the file's name, whatever is in it.
        let script = peer
            .replace("{file}", r#"${1:+"$1"}"#)
            .replace("{seconds}", &seconds.to_string());
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, "peer"]).args(file);
        commands.push(shell);
    }
    // Taking turns spreads the host's changes of pace over all alike.
    let mut speeds = vec![Vec::new(); commands.len()];
    for _ in 0..ROUNDS {
        for (command, speeds) in commands.iter_mut().zip(&mut speeds) {
            speeds.push(speed(command, seconds)?);
        }
    }
    let median =
        |mut speeds: Vec<f64>| *speeds.select_nth_unstable_by(ROUNDS / 2, f64::total_cmp).1;
    let medians: Vec<f64> = speeds.into_iter().map(median).collect();
    let peer = medians.get(2).map_or("– | –".into(), |peer| {
        format!("{peer:.0} | {:.1}", medians[0] / peer)
    });
    let count =
        instructions_per_frame(program, file).map_or("–".into(), |count| count.to_string());
    let name = file
        .and_then(Path::file_name)
        .map_or("Ready".into(), |name| name.to_string_lossy());
    Ok(format!(
        "| {name} | {:.0} | {:.0} | {count} | {peer} |",
        medians[0], medians[1]
    ))
}

/// The difference between a longer run and a shorter one leaves out starting up.
fn instructions_per_frame(program: &Path, file: Option<&Path>) -> Result<u64> {
    const SECONDS: [u32; 2] = [2, 10];
    let folder = tempfile::tempdir()?;
    let log = folder.path().join("log");
    let count = |seconds: u32| -> Result<f64> {
        let mut valgrind = Command::new("valgrind");
        valgrind.args(["--tool=cachegrind", "--cache-sim=no"]);
        valgrind
            .arg(format!("--cachegrind-out-file={}", log.display()))
            .arg(program);
        output(&mut bench(valgrind, file, seconds))?;
        let log = fs::read_to_string(&log)?;
        let summary = log.lines().find_map(|line| line.strip_prefix("summary: "));
        Ok(summary.context("valgrind gave no count")?.trim().parse()?)
    };
    let frames = f64::from(SECONDS[1] - SECONDS[0]) * FRAMES_PER_SECOND;
    Ok(((count(SECONDS[1])? - count(SECONDS[0])?) / frames) as u64)
}

/// It counts the build that the tests use, whose core is optimised, to save CI a second build.
fn check(record: bool) -> Result<()> {
    ensure!(
        std::env::var_os("CARGO_INCREMENTAL").is_some_and(|setting| setting == "0"),
        "an incremental build is slower; set CARGO_INCREMENTAL=0"
    );
    let program = build_program(&["--workspace", "--tests"])?;
    let (folder, mut counts) = (tempfile::tempdir()?, BTreeMap::new());
    for (name, file) in COUNTED.into_iter().zip(workloads(folder.path())?) {
        counts.insert(name, instructions_per_frame(&program, Some(&file))?);
    }
    let recorded = root().join(WORKLOADS).join(RECORDED_COUNTS);
    if record {
        fs::write(&recorded, toml::to_string(&counts)?)?;
    }
    let recorded: BTreeMap<String, u64> = toml::from_str(&fs::read_to_string(recorded)?)?;
    for (name, count) in counts {
        let recorded = *recorded
            .get(name)
            .with_context(|| format!("{name} has no recorded count"))?;
        println!("{name}: {count} host instructions a frame; {recorded} are recorded");
        ensure!(
            count as f64 <= recorded as f64 * ALLOWED_RISE,
            "that is a rise of over 5%"
        );
    }
    Ok(())
}
