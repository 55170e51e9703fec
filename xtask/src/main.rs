//! The project's chores: `cargo xtask --help` lists them.

mod ayo;
mod bench;
mod dist;
mod firmware;
mod images;
mod libretro;
mod licences;
mod serve;
mod shell;
mod test;
mod vscode;
mod web;
mod wine;

use std::ffi::OsString;

use anyhow::Result;
use clap::{Args, Parser};

use crate::shell::{cargo, root, run};

#[derive(Parser)]
#[command(name = "cargo xtask")]
enum Task {
    /// Get Amstrad's ROMs if they are in reach, and run every test; takes `cargo test`'s arguments
    Test(Forwarded),
    /// Rebuild the firmware images, ayo.dsk and ayo.cdt from their source
    Images {
        /// Change nothing, and fail if an image is stale
        #[arg(long)]
        check: bool,
    },
    /// Measure the speed, beside another emulator if one is given
    Bench(bench::Options),
    /// Make the archive for a release, in target/dist
    Dist(Target),
    /// Build the static site, in target/web
    Web(web::Options),
    /// Build the libretro core and its .info file, in target/libretro
    Libretro(Target),
    /// Package the extension for Visual Studio Code, in target/vscode
    Vscode,
    /// Build for Windows, run the tests on that under Wine, and compare its speed with Linux's
    Wine,
    /// Fail unless every crate that goes into the program has a permissive licence
    Licences,
    /// Run the outside test suites and print the scores
    Conformance(Forwarded),
    /// Run SHAKER's scripts on every CRTC type
    Shaker(Forwarded),
    /// Start every file in a folder and make contact sheets
    Survey(Forwarded),
    /// Compare the built-in firmware with Amstrad's on a folder of files
    Compare(Forwarded),
}

#[derive(Args)]
struct Target {
    /// Build for another system, such as x86_64-pc-windows-gnu
    #[arg(long, value_name = "TRIPLE")]
    target: Option<String>,
}

/// The arguments of another program, which has its own `--help`.
#[derive(Args)]
#[command(disable_help_flag = true)]
struct Forwarded {
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

impl Forwarded {
    fn run(&self, tool: &str) -> Result<()> {
        let package = ["--package", "ayocpc-tests", "--bin", tool, "--"];
        run(cargo("run").args(package).args(&self.arguments))
    }
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Test(test) => test::run_all(&test.arguments),
        Task::Images { check } => images::run(check, &[ayo::build, firmware::build]),
        Task::Bench(options) => bench::run_all(&options),
        Task::Web(options) => web::run_task(&options),
        Task::Dist(Target { target }) => dist::run(target.as_deref()),
        Task::Libretro(Target { target }) => {
            libretro::build(target.as_deref(), &root().join("target/libretro"))
        }
        Task::Vscode => vscode::package(&root().join("target/vscode")),
        Task::Wine => wine::run_all(),
        Task::Licences => licences::check(),
        Task::Conformance(tool) => tool.run("conformance"),
        Task::Shaker(tool) => tool.run("shaker"),
        Task::Survey(tool) => tool.run("survey"),
        Task::Compare(tool) => tool.run("compare"),
    }
}
