//! What only a run with a window does with discs, and so no headless test reaches.

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;
use std::rc::Rc;

use ayocpc_host::HostFiles;
use ayocpc_media::amsdos::{self, Name};
use ayocpc_media::{Disc, Format};
use ayocpc_session::roms::Firmware;
use ayocpc_session::steps::Script;
use ayocpc_session::{Computer, Device, Session, Setup, Start, Writes, guarded_file};

fn start(folder: &Path, files: &[&str]) -> Computer {
    let storage = HostFiles {
        data: Some(folder.into()),
    };
    let writes = Writes {
        discarded: false,
        copied: true,
    };
    let mut session = Session::new(Rc::new(storage), writes, Script::default());
    let mut setup = Setup {
        files: Some(files.iter().map(|name| folder.join(name)).collect()),
        start: Start::Prompt,
        ..Setup::default()
    };
    setup.machine.firmware = Some(Firmware::Builtin);
    session.power_on(&setup).unwrap();
    session.cpc
}

fn save(name: &str, cpc: &mut Computer) {
    let line = format!("CLS:SAVE\"{name}.\":PRINT\"SAVED\"1\n");
    cpc.driver.type_text(&line).unwrap();
    cpc.driver.until("SAVED 1", 20.0).unwrap();
    cpc.media.flush(cpc.driver.machine_mut()).unwrap();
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

fn names_in_drive(drive: u8, cpc: &Computer) -> Vec<String> {
    names(
        cpc.driver
            .machine()
            .fdc()
            .unwrap()
            .drive(drive)
            .disc()
            .unwrap(),
    )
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
        let mut cpc = start(folder.path(), files);
        save("SCORE", &mut cpc);
        assert_eq!(
            names_in_drive(0, &start(folder.path(), files)),
            [first, "SCORE"]
        );
    }
    let copy = folder
        .path()
        .join("saves")
        .join(guarded_file::hash(&dsk("A")) + ".dsk");
    assert_eq!(names_in_file(&copy), ["A", "SCORE"]);
}

#[test]
fn an_older_state_never_replaces_a_newer_image() {
    let folder = tempfile::tempdir().unwrap();
    let image = folder.path().join("a.dsk");
    fs::write(&image, dsk("A")).unwrap();
    let mut cpc = start(folder.path(), &["a.dsk"]);
    let old = cpc.driver.machine().state();
    cpc.driver.restore(&old).unwrap();
    cpc.media.restored(cpc.driver.machine());
    save("NEWER", &mut cpc);

    cpc.driver.restore(&old).unwrap();
    cpc.media.restored(cpc.driver.machine());
    save("OTHER", &mut cpc);
    assert_eq!(names_in_file(&image), ["A", "NEWER"]);
    assert_eq!(
        names_in_file(&folder.path().join("saves/copy of a.dsk")),
        ["A", "OTHER"]
    );
}

#[test]
fn discs_keep_their_own_files_when_swapped_or_turned_over() {
    let folder = tempfile::tempdir().unwrap();
    let mut both_sides = Disc::from_dsk(&dsk("FRONT")).unwrap();
    let back = Disc::from_dsk(&dsk("BACK")).unwrap();
    (0..40).for_each(|cylinder| {
        *both_sides.track_mut(cylinder, 1) = back.track(cylinder, 0).unwrap().clone()
    });
    fs::write(folder.path().join("1.dsk"), both_sides.to_dsk()).unwrap();
    fs::write(folder.path().join("2.dsk"), dsk("TWO")).unwrap();

    let mut cpc = start(folder.path(), &["1.dsk", "2.dsk"]);
    for name in ["X", "Y"] {
        cpc.media
            .flip_disc(Device::DriveA, cpc.driver.machine_mut())
            .unwrap();
        save(name, &mut cpc);
    }
    let first = Disc::from_dsk(&fs::read(folder.path().join("1.dsk")).unwrap()).unwrap();
    assert_eq!(
        [names(&first), names(&first.turned_over())],
        [vec!["FRONT"], vec!["BACK", "X"]]
    );
    assert_eq!(names_in_file(&folder.path().join("2.dsk")), ["TWO", "Y"]);
    assert_eq!(names_in_drive(1, &cpc), ["BACK", "X"]);
}
