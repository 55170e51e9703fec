//! What only a run with a window does, and so no headless test reaches.

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use ayocpc_driver::Driver;
use ayocpc_media::amsdos::{self, Name};
use ayocpc_media::{Disc, Format};

use super::{Options, Shelf};
use crate::launch::MachineOptions;
use crate::roms::Firmware;

fn start(folder: &Path, files: &[&str]) -> (Shelf, Driver) {
    let files = files.iter().map(|name| folder.join(name)).collect();
    let options = Options {
        files,
        no_autorun: true,
        ..Options::default()
    };
    let mut shelf = Shelf::open_with(&options, false, Some(folder.join("saves"))).unwrap();
    let machine = MachineOptions {
        firmware: Some(Firmware::Builtin),
        ..MachineOptions::default()
    };
    let mut driver = Driver::new(machine.build(&shelf.wants()).unwrap());
    shelf.start(&mut driver).unwrap();
    (shelf, driver)
}

fn save(name: &str, shelf: &mut Shelf, driver: &mut Driver) {
    driver
        .type_text(&format!("CLS:SAVE\"{name}.\":PRINT\"SAVED\"1\n"))
        .unwrap();
    driver.until("SAVED 1", 20.0).unwrap();
    shelf.flush(driver.machine_mut()).unwrap();
}

fn dsk(name: &str) -> Vec<u8> {
    let mut disc = Disc::blank(Format::Data);
    amsdos::write(&mut disc, &Name::nearest(name), b"text").unwrap();
    disc.to_dsk()
}

fn names(disc: &Disc) -> Vec<String> {
    amsdos::catalogue(disc)
        .unwrap()
        .files
        .iter()
        .map(|file| file.name.stem())
        .collect()
}

fn names_in_file(path: &Path) -> Vec<String> {
    names(&Disc::from_dsk(&fs::read(path).unwrap()).unwrap())
}

fn names_in_drive(drive: u8, driver: &Driver) -> Vec<String> {
    names(driver.machine().fdc().unwrap().drive(drive).disc().unwrap())
}

#[test]
fn writes_to_a_zipped_or_built_in_disc_go_to_a_copy_that_is_used_next_time() {
    let folder = tempfile::tempdir().unwrap();
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("a.dsk", zip::write::SimpleFileOptions::default())
        .unwrap();
    zip.write_all(&dsk("A")).unwrap();
    fs::write(
        folder.path().join("a.zip"),
        zip.finish().unwrap().into_inner(),
    )
    .unwrap();

    for (files, first) in [(&["a.zip"][..], "A"), (&[], "AYO")] {
        let (mut shelf, mut driver) = start(folder.path(), files);
        save("SCORE", &mut shelf, &mut driver);
        assert_eq!(
            names_in_drive(0, &start(folder.path(), files).1),
            [first, "SCORE"]
        );
    }
    let copy = folder
        .path()
        .join("saves")
        .join(super::store::hash(&dsk("A")) + ".dsk");
    assert_eq!(names_in_file(&copy), ["A", "SCORE"]);
}

#[test]
fn an_older_state_never_replaces_a_newer_image() {
    let folder = tempfile::tempdir().unwrap();
    let image = folder.path().join("a.dsk");
    fs::write(&image, dsk("A")).unwrap();
    let (mut shelf, mut driver) = start(folder.path(), &["a.dsk"]);
    let old = driver.machine().state();
    driver.restore(&old).unwrap();
    shelf.restored(driver.machine());
    save("NEWER", &mut shelf, &mut driver);

    driver.restore(&old).unwrap();
    shelf.restored(driver.machine());
    save("OTHER", &mut shelf, &mut driver);
    assert_eq!(names_in_file(&image), ["A", "NEWER"]);
    assert_eq!(
        names_in_file(&folder.path().join("saves/copy of a.dsk")),
        ["A", "OTHER"]
    );
}

#[test]
#[cfg(feature = "desktop")]
fn discs_keep_their_own_files_when_swapped_or_turned_over() {
    let folder = tempfile::tempdir().unwrap();
    let mut both_sides = Disc::from_dsk(&dsk("FRONT")).unwrap();
    let back = Disc::from_dsk(&dsk("BACK")).unwrap();
    (0..40).for_each(|cylinder| {
        *both_sides.track_mut(cylinder, 1) = back.track(cylinder, 0).unwrap().clone()
    });
    fs::write(folder.path().join("1.dsk"), both_sides.to_dsk()).unwrap();
    fs::write(folder.path().join("2.dsk"), dsk("TWO")).unwrap();

    let (mut shelf, mut driver) = start(folder.path(), &["1.dsk", "2.dsk"]);
    for name in ["X", "Y"] {
        shelf.flip_disc(0, driver.machine_mut()).unwrap();
        save(name, &mut shelf, &mut driver);
    }
    let first = Disc::from_dsk(&fs::read(folder.path().join("1.dsk")).unwrap()).unwrap();
    assert_eq!(
        [names(&first), names(&first.turned_over())],
        [vec!["FRONT"], vec!["BACK", "X"]]
    );
    assert_eq!(names_in_file(&folder.path().join("2.dsk")), ["TWO", "Y"]);
    assert_eq!(names_in_drive(1, &driver), ["BACK", "X"]);
}
