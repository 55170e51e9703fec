//! State files and recordings from the command line.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::Output;

use ayocpc_cpc::CrtcType;
use ayocpc_media::{Disc, Format};
use ayocpc_session::state_file::{self, Error};
use ayocpc_tests::{bare_machine, program_at};

fn headless(folder: &Path, arguments: &[&str]) -> Output {
    program_at(folder)
        .current_dir(folder)
        .arg("--headless")
        .args(arguments)
        .output()
        .unwrap()
}

#[track_caller]
fn succeed(folder: &Path, arguments: &[&str]) -> String {
    let output = headless(folder, arguments);
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[cfg_attr(not(amstrad_roms), ignore = "needs Amstrad's ROMs")]
fn a_state_saved_in_the_middle_of_a_disc_write_carries_on_without_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("work.dsk"), Disc::blank(Format::Data).to_dsk()).unwrap();
    let start = [
        "work.dsk",
        "--model",
        "664",
        "--no-autorun",
        "--type",
        r#"SAVE"X",B,0,30000:CAT\n"#,
    ];
    let save = ["--wait", "3", "--save-state", "half.state"];
    let end = |name| ["--wait", "15", "--save-state", name, "--screen-text"];
    let whole = succeed(folder, &[&start[..], &save, &end("whole.state")].concat());
    assert!(whole.contains("148K free"), "{whole}");

    fs::remove_file(folder.join("work.dsk")).unwrap();
    let resumed = succeed(
        folder,
        &[&["--load-state", "half.state"][..], &end("resumed.state")].concat(),
    );
    assert_eq!(resumed, whole);
    assert_eq!(succeed(folder, &["whole.state", "--screen-text"]), whole);
    let state = |name| state_file::decode(&fs::read(folder.join(name)).unwrap()).unwrap();
    assert!(state("whole.state") == state("resumed.state"));
}

fn small_state() -> Vec<u8> {
    state_file::encode(&bare_machine(CrtcType::default(), &[]).state()).unwrap()
}

#[test]
fn a_state_that_is_cut_short_or_altered_is_refused() {
    let file = small_state();
    let whole = state_file::decode(&file).unwrap();
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..40 {
        let place = random.usize(..file.len());
        assert!(
            state_file::decode(&file[..place]).is_err(),
            "cut at {place}"
        );
        let mut altered = file.clone();
        altered[place] ^= 1 << random.u8(..8);
        assert!(
            state_file::decode(&altered)
                .ok()
                .is_none_or(|state| state == whole),
            "altered at {place}"
        );
    }
}

#[test]
fn a_state_that_unpacks_past_the_limit_is_refused() {
    let header = small_state()[..15].to_vec();
    let mut packer = flate2::write::ZlibEncoder::new(header, flate2::Compression::fast());
    packer
        .write_all(&vec![0; state_file::MAX_BYTES + 1])
        .unwrap();
    assert_eq!(
        state_file::decode(&packer.finish().unwrap()).err(),
        Some(Error::TooLarge)
    );
}

#[test]
#[cfg_attr(not(amstrad_roms), ignore = "needs Amstrad's ROMs")]
fn a_bad_state_gives_one_line_with_its_name_and_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let mut later = small_state();
    later[13] = 99;
    let cases = [
        (&later[..], "version 99"),
        (&small_state()[..200], "cut short"),
        (b"10 PRINT", "not a saved state"),
    ];
    for (bytes, cause) in cases {
        fs::write(folder.path().join("bad.state"), bytes).unwrap();
        let output = headless(folder.path(), &["--load-state", "bad.state"]);
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(
            (output.status.code(), message.lines().count()),
            (Some(2), 1),
            "{message}"
        );
        assert!(
            message.contains("bad.state") && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
#[cfg_attr(not(amstrad_roms), ignore = "needs Amstrad's ROMs")]
fn a_headless_gif_is_the_same_every_time_and_grows_only_with_change() {
    let folder = tempfile::tempdir().unwrap();
    let record = |steps: &[&str]| {
        succeed(
            folder.path(),
            &[&["--no-autorun", "--gif", "run.gif"], steps].concat(),
        );
        fs::read(folder.path().join("run.gif")).unwrap()
    };
    let typed = record(&["--type", "ayo", "--wait", "1"]);
    assert!(typed == record(&["--type", "ayo", "--wait", "1"]));
    assert_eq!(typed.len(), record(&["--type", "ayo", "--wait", "5"]).len());
    assert!(typed.len() > record(&[]).len());
}
