//! The page in Chromium. Its tests are scripts in `crates/web/tests/browser`, which these run.
//!
//! After `npm ci` in `crates/web`, `cargo xtask test` builds the site and turns them on.

mod parity;

use std::ffi::OsStr;
use std::process::Command;
use std::sync::{Mutex, PoisonError};

use ayocpc_tests::{amstrad_roms_folder, root};

/// A browser keeps two cores busy by itself, so they take turns.
static BROWSER: Mutex<()> = Mutex::new(());

fn node<const N: usize>(arguments: [&OsStr; N]) {
    let _turn = BROWSER.lock().unwrap_or_else(PoisonError::into_inner);
    let mut node = Command::new("node");
    node.current_dir(root().join("crates/web/tests/browser"));
    if cfg!(amstrad_roms) {
        node.env("AYOCPC_TEST_ROMS", amstrad_roms_folder());
    }
    let ran = node.args(arguments).output().unwrap();
    let report = [ran.stdout, ran.stderr].concat();
    assert!(ran.status.success(), "{}", String::from_utf8_lossy(&report));
}

fn run_tests(script: &str) {
    node(["--test-reporter=spec", script].map(OsStr::new));
}

#[test]
#[cfg_attr(not(browser), ignore = "needs the site, Node and Chromium")]
fn playing() {
    run_tests("play.test.js");
}

#[test]
#[cfg_attr(not(browser), ignore = "needs the site, Node and Chromium")]
fn files_and_storage() {
    run_tests("files.test.js");
}

#[test]
#[cfg_attr(not(browser), ignore = "needs the site, Node and Chromium")]
fn listings_embedding_and_offline_use() {
    run_tests("page.test.js");
}
