//! Finds the outside things that some tests need, so that without one they show as ignored.

use std::env;
use std::path::{Path, PathBuf};

/// Each `cfg` name, and the programs that it stands for.
const PROGRAMS: [(&str, &[&str]); 7] = [
    ("sdcc", &["sdcc", "genhtml"]),
    ("pasmo", &["pasmo"]),
    (
        "xvfb",
        &["Xvfb", "xdotool", "setxkbmap", "xclip", "openbox"],
    ),
    ("cpmtools", &["cpmls", "cpmcp", "dskform"]),
    ("pulseaudio", &["pulseaudio", "parec"]),
    ("valgrind", &["valgrind"]),
    ("python", &["python3"]),
];

fn main() {
    let manifest = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").expect("cargo sets it"));
    let root = manifest.parent().expect("tests lies inside the project");
    let folder = |variable: &str, default: &str| {
        println!("cargo::rerun-if-env-changed={variable}");
        env::var_os(variable).map_or_else(|| root.join(default), PathBuf::from)
    };
    let roms = folder("AYOCPC_TEST_ROMS", "target/outside/roms");
    let shared = folder("AYOCPC_TEST_DATA", "../shared");
    println!("cargo::rustc-env=AMSTRAD_ROMS={}", roms.display());
    println!("cargo::rustc-env=SHARED_DATA={}", shared.display());

    declare(
        "amstrad_roms",
        ["system.cpr", "cpc6128.rom"]
            .iter()
            .all(|rom| is_present(&roms.join(rom))),
    );
    declare(
        "shared_data",
        is_present(&shared.join("z80/single-step.jsonl.gz")),
    );
    // `cargo xtask test` sets this once it has built the site.
    println!("cargo::rerun-if-env-changed=AYOCPC_TEST_SITE");
    let has_site = env::var_os("AYOCPC_TEST_SITE").is_some();
    declare(
        "browser",
        has_site && ["node", "chromium"].into_iter().all(is_installed),
    );
    let client = root.join("crates/ayocpc/vscode/node_modules/@vscode/debugadapter-testsupport");
    declare(
        "dap_client",
        is_present(&client) && ["node", "sdcc"].into_iter().all(is_installed),
    );
    let header = Path::new("/usr/include/libretro-common/libretro.h");
    println!("cargo::rustc-env=LIBRETRO_HEADER={}", header.display());
    declare("libretro_header", is_present(header));
    for (name, programs) in PROGRAMS {
        declare(name, programs.iter().all(|program| is_installed(program)));
    }
}

/// Cargo takes a missing file as always changed, so the next build looks again.
fn is_present(path: &Path) -> bool {
    println!("cargo::rerun-if-changed={}", path.display());
    path.exists()
}

fn is_installed(program: &str) -> bool {
    let path = env::var_os("PATH").unwrap_or_default();
    let mut places = env::split_paths(&path).map(|folder| folder.join(program));
    is_present(
        &places
            .find(|place| place.exists())
            .unwrap_or(program.into()),
    )
}

fn declare(name: &str, present: bool) {
    println!("cargo::rustc-check-cfg=cfg({name})");
    if present {
        println!("cargo::rustc-cfg={name}");
    }
}
