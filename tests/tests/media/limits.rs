//! Files past the limits are refused by a program that is allowed 100 MB.
#![cfg(target_os = "linux")]

use std::fs::File;

use crate::scratch::{Outcome, Scratch, limited, zip};

fn info_in_100_mb(scratch: &Scratch) -> Outcome {
    Outcome::of(&mut limited(
        "ulimit -d 100000",
        &scratch.command(&["info", "big"]),
    ))
}

#[test]
fn huge_files_are_refused_unread() {
    let scratch = Scratch::new();
    let starts = [
        &b"EXTENDED CPC DSK"[..],
        b"ZXTape!\x1A",
        b"MV - SNA",
        b"RIFF\0\0\0\0WAVE",
        b"PK\x03\x04",
        b"10 REM",
    ];
    for start in starts {
        scratch.write("big", start);
        File::options()
            .write(true)
            .open(scratch.path("big"))
            .unwrap()
            .set_len(5 << 30)
            .unwrap();
        info_in_100_mb(&scratch).refused("big", "MB");
    }
}

#[test]
fn zip_bombs_are_refused() {
    let scratch = Scratch::new();
    let mut disc = b"EXTENDED CPC DSK".to_vec();
    disc.resize(17 << 20, 0);
    let mut bomb = zip(&[("a.dsk", &disc)]);
    scratch.write("big", &bomb);
    info_in_100_mb(&scratch).refused("a.dsk", "over 16 MB");

    // The directory now understates the size.
    let directory = bomb
        .windows(4)
        .rposition(|bytes| bytes == b"PK\x01\x02")
        .unwrap();
    bomb[directory + 24..][..4].copy_from_slice(&1000_u32.to_le_bytes());
    scratch.write("big", &bomb);
    info_in_100_mb(&scratch).refused("a.dsk", "");

    let names: Vec<String> = (0..2001).map(|number| number.to_string()).collect();
    scratch.write(
        "big",
        zip(&names
            .iter()
            .map(|name| (&**name, &b""[..]))
            .collect::<Vec<_>>()),
    );
    info_in_100_mb(&scratch).refused("big", "more than 2000 files");
}

#[test]
fn a_tape_that_never_ends_is_refused() {
    let scratch = Scratch::new();
    scratch.write(
        "big",
        b"ZXTape!\x1A\x01\x14\x12\x10\x00\xFF\xFF\x23\xFF\xFF",
    );
    info_in_100_mb(&scratch).refused("big", "loops without end");
}
