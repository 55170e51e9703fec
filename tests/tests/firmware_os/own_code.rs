//! The built-in firmware shares no stretch of code with Amstrad's.
//!
//! A failure names only our own labels, so nothing of Amstrad's is ever shown. Two people can write
//! a short routine alike by chance; the cure is to write ours another way.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::process::Command;

use ayocpc_tests::{amstrad_roms_folder, root};

const SHORTEST_RUN: usize = 24;

/// Tables whose bytes the hardware, the published interface or programs' habits leave no choice in.
const FIXED_TABLES: [&str; 12] = [
    "km_default_keys",
    "mc_crtc_50_hz",
    "scr_default_inks",
    "scr_hardware_colours",
    // Results must agree to the last bit.
    "real_powers_of_ten",
    "real_sine_series",
    "real_arctangent_series",
    // A block graphic or a line of a box can be drawn in only one way.
    "charset",
    "dos_names",
    "bios_system_format",
    "boot_jumpblock",
    "text_choices",
];

/// The image, and its labels in order with their places in it.
fn assemble(source: &str, model: &str, origin: usize) -> (Vec<u8>, Vec<(usize, String)>) {
    let folder = tempfile::tempdir().unwrap();
    let [image, symbols] = ["image", "symbols"].map(|name| folder.path().join(name));
    let mut pasmo = Command::new("pasmo");
    pasmo.current_dir(root().join("roms"));
    pasmo.args(["--equ", &format!("MODEL={model}"), "--bin", source]);
    assert!(pasmo.args([&image, &symbols]).status().unwrap().success());
    let symbols = fs::read_to_string(symbols).unwrap();
    let labels = symbols.lines().filter_map(|line| {
        let (name, value) = line.split_once("EQU")?;
        let address = usize::from_str_radix(value.trim().strip_suffix('H')?, 16).ok()?;
        let is_label = name.starts_with(char::is_lowercase);
        is_label.then_some((address.checked_sub(origin)?, name.trim().to_owned()))
    });
    let labels: BTreeSet<_> = labels.collect();
    (fs::read(image).unwrap(), labels.into_iter().collect())
}

#[test]
#[cfg_attr(
    not(all(amstrad_roms, pasmo)),
    ignore = "needs Amstrad's ROMs and pasmo"
)]
fn no_run_of_24_bytes_is_shared_outside_the_fixed_tables() {
    let names = ["cpc464.rom", "cpc664.rom", "cpc6128.rom", "amsdos.rom"];
    let theirs = names.map(|name| fs::read(amstrad_roms_folder().join(name)).unwrap());
    let runs: HashSet<&[u8]> = (theirs.iter().flat_map(|rom| rom.windows(SHORTEST_RUN))).collect();
    let mut shared = BTreeSet::new();
    for (source, model, origin) in [
        ("os/os.asm", "464", 0),
        ("os/os.asm", "6128", 0),
        ("basic/basic.asm", "464", 0xC000),
        ("basic/basic.asm", "6128", 0xC000),
        ("dos/dos.asm", "6128", 0xC000),
    ] {
        let (image, labels) = assemble(source, model, origin);
        for (place, run) in image.windows(SHORTEST_RUN).enumerate() {
            let is_filler = || run.iter().collect::<HashSet<_>>().len() <= 2;
            if runs.contains(run) && !is_filler() {
                let middle = place + SHORTEST_RUN / 2;
                let (_, label) = labels.iter().rfind(|label| label.0 <= middle).unwrap();
                shared.insert(label.clone());
            }
        }
    }
    shared.retain(|label| !FIXED_TABLES.contains(&label.as_str()));
    assert!(shared.is_empty(), "write these another way: {shared:?}");
}
