//! The static site, in target/web.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::Args;
use sha1_smol::Sha1;

use crate::shell::{cargo, output, root, run};
use crate::{licences, serve};

const TARGET: &str = "wasm32-unknown-unknown";
const PACKAGES: [&str; 2] = ["ayocpc-web", "ayocpc-unpacker"];
/// What the page needs of all that is made from them.
const BOUND_FILES: [&str; 4] = [
    "ayocpc_web.js",
    "ayocpc_web_bg.wasm.lzma",
    "ayocpc_unpacker.js",
    "ayocpc_unpacker_bg.wasm",
];
const SERVICE_WORKER: &str = "service-worker.js";
const LICENCES: &str = "licences.txt";

#[derive(Args)]
pub struct Options {
    /// Then serve it on loopback, and open it in the browser
    #[arg(long)]
    serve: bool,
    /// The port to serve on; 0 takes any that is free
    #[arg(long, default_value = "6128", requires = "serve")]
    port: u16,
    /// Only print the address
    #[arg(long, requires = "serve")]
    no_open: bool,
}

pub fn run_task(options: &Options) -> Result<()> {
    let site = build()?;
    println!("The site is in {}", site.display());
    match options.serve {
        true => serve::folder(&site, options.port, !options.no_open),
        false => Ok(()),
    }
}

/// Whether `npm ci` has installed what the browser's tests need.
pub fn has_test_tools() -> bool {
    root()
        .join("crates/web/node_modules/playwright-core")
        .exists()
}

pub fn build() -> Result<PathBuf> {
    let (site, bindings) = (
        root().join("target/web"),
        root().join("target/web-bindings"),
    );
    for package in PACKAGES {
        let module = compile(package)?;
        let mut bindgen = cargo("run");
        bindgen.args(["--quiet", "--package=ayocpc-xtask", "--features=bindgen"]);
        run(bindgen
            .args(["--bin=bindgen", "--"])
            .args([&module, &bindings]))?;
    }

    if site.exists() {
        fs::remove_dir_all(&site)?;
    }
    fs::create_dir_all(&site)?;
    let mut sources = files_in(&root().join("crates/web/page"))?;
    sources.extend(BOUND_FILES.map(|name| bindings.join(name)));
    for source in sources {
        let copy = site.join(source.file_name().unwrap_or_default());
        let copied = match source.extension() == Some("js".as_ref()) {
            true => {
                fs::read_to_string(&source).and_then(|it| fs::write(copy, without_comments(&it)))
            }
            false => fs::copy(&source, copy).map(drop),
        };
        copied.with_context(|| source.display().to_string())?;
    }
    list_files_for_offline_use(&site)?;
    let own_licence = fs::read_to_string(root().join("LICENSE"))?;
    let notices = licences::notices_for(&PACKAGES, TARGET)?;
    fs::write(site.join(LICENCES), format!("{own_licence}\n{notices}"))?;
    Ok(site)
}

/// Drops the lines of a script that are only comment, as the formatter lays them out. They are a
/// third of what a visitor would download of it.
fn without_comments(script: &str) -> String {
    let mut in_block = false;
    let is_code = |line: &&str| {
        let is_comment = in_block || line.starts_with("/*") || line.starts_with("//");
        let has_code_after = line
            .split_once("*/")
            .is_some_and(|(_, rest)| !rest.is_empty());
        in_block = (in_block || line.starts_with("/*")) && !line.contains("*/");
        !is_comment || has_code_after
    };
    let lines = script.lines().map(str::trim_start).filter(is_code);
    lines.flat_map(|line| [line, "\n"]).collect()
}

/// Returns where the module is.
fn compile(package: &str) -> Result<PathBuf> {
    let libraries = ["--print=target-libdir", "--target", TARGET];
    let is_installed = Path::new(output(Command::new("rustc").args(libraries))?.trim()).exists();
    ensure!(
        is_installed || cfg!(unix),
        "Rust's target for browsers is needed: run `rustup target add {TARGET}`"
    );
    let mut build = cargo("rustc");
    build.args(["--target", TARGET]);
    if !is_installed {
        build = Command::new(root().join(".ci/cross-cargo"));
        build.current_dir(root()).args([TARGET, "rustc"]);
    }
    let folder = root().join("target/wasm");
    // Named in the manifest beside the usual kind of library, this would turn LTO off.
    build.arg("--crate-type=cdylib");
    build.args(["--profile=web", "--package", package, "--target-dir"]);
    run(build.arg(&folder)).with_context(|| format!("cannot build for {TARGET}"))?;
    let name = package.replace('-', "_");
    Ok(folder.join(format!("{TARGET}/web/{name}.wasm")))
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// Heads the service worker with the site's files and their hash. A browser takes any change in
/// that script as the sign of a new version.
fn list_files_for_offline_use(site: &Path) -> Result<()> {
    let (mut hash, mut names) = (Sha1::new(), Vec::new());
    for path in files_in(site)? {
        hash.update(&fs::read(&path)?);
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        names.extend((name != SERVICE_WORKER).then(|| name.into_owned()));
    }
    let build = serde_json::json!({ "hash": hash.digest().to_string(), "files": names });
    let script = fs::read_to_string(site.join(SERVICE_WORKER))?;
    Ok(fs::write(
        site.join(SERVICE_WORKER),
        format!("const BUILD = {build};\n{script}"),
    )?)
}
