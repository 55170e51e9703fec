//! Runs SHAKER's own scripts on every CRTC type, and counts the printed values that agree.

mod run;
mod values;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Parser;

/// Runs SHAKER's scripts on every CRTC type, with Amstrad's ROMs.
///
/// Wherever a screen prints the value that a real machine gives, it is compared with the one
/// measured. Exits with 1 if any differ.
#[derive(Parser)]
#[command(name = "cargo xtask shaker")]
struct Options {
    /// The folder with shaker26.dsk and the MODULE folders
    folder: PathBuf,
    /// Only the scripts whose names contain this, such as `A-0`, `B-` or `-2`
    #[arg(long, value_name = "TEXT", default_value = "")]
    only: String,
    /// Save the text of each script's screens here
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// Save each screenshot there too
    #[arg(long, requires = "out")]
    pictures: bool,
    /// Keep to the scripts' times, even where a test is still running and misses its key
    #[arg(long)]
    on_time: bool,
}

fn scripts_in(folder: &Path, scripts: &mut Vec<PathBuf>) -> Result<()> {
    for entry in fs::read_dir(folder).with_context(|| folder.display().to_string())? {
        let entry = entry?;
        let path = entry.path();
        if entry.file_type()?.is_dir() {
            scripts_in(&path, scripts)?;
        } else if path
            .extension()
            .is_some_and(|e| e.eq_ignore_ascii_case("csl"))
        {
            scripts.push(path);
        }
    }
    Ok(())
}

fn main() -> Result<ExitCode> {
    let options = Options::parse();
    let name = |path: &Path| path.file_stem().unwrap_or_default().display().to_string();
    let mut scripts = Vec::new();
    scripts_in(&options.folder, &mut scripts)?;
    scripts.retain(|script| name(script).contains(&options.only));
    scripts.sort();
    ensure!(
        !scripts.is_empty(),
        "{}: no such scripts",
        options.folder.display()
    );
    if let Some(out) = &options.out {
        fs::create_dir_all(out)?;
    }

    println!(
        "{:<12} {:>7} {:>7} {:>6}",
        "script", "screens", "values", "agree"
    );
    let (mut screens, mut checked, mut wrong) = (0, 0, Vec::new());
    for script in &scripts {
        let pictures = options.out.as_deref().filter(|_| options.pictures);
        let shots = run::play(script, &options.folder, pictures, !options.on_time)?;
        if let Some(out) = &options.out {
            let text = shots
                .iter()
                .map(|shot| format!("== {}\n{}\n", shot.name, shot.text));
            fs::write(out.join(name(script) + ".txt"), text.collect::<String>())?;
        }
        let values = values::on_screens(&shots);
        let agreeing = values.iter().filter(|value| value.agrees).count();
        println!(
            "{:<12} {:>7} {:>7} {agreeing:>6}",
            name(script),
            shots.len(),
            values.len()
        );
        screens += shots.len();
        checked += values.len();
        wrong.extend(values.into_iter().filter(|value| !value.agrees));
    }
    println!(
        "{:<12} {screens:>7} {checked:>7} {:>6}",
        "all",
        checked - wrong.len()
    );
    for value in &wrong {
        println!("differs: {}: {}", value.screen, value.line);
    }
    Ok(ExitCode::from(u8::from(!wrong.is_empty())))
}
