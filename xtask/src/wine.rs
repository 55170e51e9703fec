//! Trying the Windows build from Linux, under Wine.
//!
//! The whole-program tests stay Linux programs, which start the Windows one and send it real keys.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::shell::{build_for, cargo, cross_cargo, output, root, run};

const TARGET: &str = "x86_64-pc-windows-gnu";
const TOOLS: &str = "this needs Debian's wine, wine64 and gcc-mingw-w64-x86-64-win32";

/// Window tests of what is Linux's own, and the one that only writes a fixture.
const NOT_FOR_WINDOWS: [&str; 5] = [
    "sound_follows_a_device",
    "with_no_display",
    "killing::",
    "keep_a_state",
    "a_dropped_file_starts",
];

/// A Windows of its own, so that the user's Wine is left alone.
fn prefix() -> PathBuf {
    root().join("target/wine")
}

fn with_wine(mut command: Command) -> Command {
    command.env("WINEPREFIX", prefix()).env("WINEDEBUG", "-all");
    // Wine would offer to download .NET and a browser, and add to the desktop's menus.
    command.env("WINEDLLOVERRIDES", "mscoree=;mshtml=;winemenubuilder.exe=");
    command.env_remove("DISPLAY");
    command
}

fn set_up() -> Result<()> {
    run(with_wine(Command::new("wine")).args(["wineboot", "--init"]))?;
    // Rust asks this library for random numbers, and Wine 8 lacks it. An older function serves.
    let library = prefix().join("drive_c/windows/system32/bcryptprimitives.dll");
    if !library.exists() {
        let exports = prefix().join("bcryptprimitives.def");
        fs::write(
            &exports,
            "EXPORTS\nProcessPrng=advapi32.SystemFunction036\n",
        )?;
        let mut linker = Command::new("x86_64-w64-mingw32-gcc");
        run(linker
            .args(["-shared", "-nostdlib", "-Wl,-e,0", "-o"])
            .args([library, exports]))?;
    }
    Ok(())
}

pub fn run_all() -> Result<()> {
    set_up().context(TOOLS)?;
    let program = build_for(Some(TARGET), "ayocpc")?;
    let outcome = test(&program).and_then(|()| compare_speed(&program));
    // It fails if the server has already ended.
    let _ = run(with_wine(Command::new("wineserver")).arg("--kill"));
    outcome
}

fn test(program: &Path) -> Result<()> {
    let mut on_windows = with_wine(cross_cargo(TARGET, "test"));
    on_windows.env("CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER", "wine");
    on_windows.args(["--release", "--package=ayocpc-cpc", "--package=ayocpc-host"]);
    run(on_windows.args(["--test=every_bus", "--test=windows"]))?;

    let from_linux = |arguments: &[&str]| {
        let mut test = with_wine(cargo("test"));
        test.env("AYOCPC_TEST_UNDER_WINE", program);
        test.args([
            "--workspace",
            "--features=ayocpc-tests/winit",
            "--no-fail-fast",
        ]);
        test.args(arguments);
        test
    };
    // `about` has the Linux program built, which `wine` compares with.
    run(&mut from_linux(&[
        "--test=about",
        "--test=wine",
        "--",
        "--include-ignored",
    ]))?;
    run(&mut from_linux(&["--test=cli", "--", "--skip=signals::"]))?;
    // Wine serves one display at a time, and each window test has its own.
    let mut windows = from_linux(&[
        "--test=desktop",
        "--",
        "--include-ignored",
        "--test-threads=1",
    ]);
    run(windows.args(NOT_FOR_WINDOWS.iter().flat_map(|name| ["--skip", name])))
}

fn compare_speed(program: &Path) -> Result<()> {
    let mut under_wine = with_wine(Command::new("wine"));
    under_wine.arg(program);
    let mut programs = [under_wine, Command::new(build_for(None, "ayocpc")?)];
    for program in &mut programs {
        program.args(["bench", "--firmware=builtin", "--seconds=200", "busy.bas"]);
        program.current_dir(root().join("tests/data"));
    }
    let mut best = [0.0_f64; 2];
    for _ in 0..7 {
        for (program, best) in programs.iter_mut().zip(&mut best) {
            let report = output(program)?;
            let speed = report
                .lines()
                .last()
                .and_then(|line| line.split(' ').next());
            *best = best.max(speed.context("no speed was printed")?.parse()?);
        }
    }
    println!(
        "Under Wine it has {:.2} of its speed on Linux.",
        best[0] / best[1]
    );
    Ok(())
}
