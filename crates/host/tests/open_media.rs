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
        ..HostFiles::USUAL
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

fn flip(device: Device, cpc: &mut Computer) -> String {
    cpc.media.take_notices();
    match cpc.media.flip_disc(device, cpc.driver.machine_mut()) {
        Ok(()) => cpc.media.take_notices().concat(),
        Err(error) => error.to_string(),
    }
}

#[test]
fn flipping_goes_through_the_sides_beside_a_file_and_leaves_drive_b_empty() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["Reef (Face 1)", "Reef (Face 2)", "Yam (Face 2)"] {
        fs::write(folder.path().join(format!("{name}.dsk")), dsk(name)).unwrap();
    }
    let mut cpc = start(folder.path(), &["Reef (Face 1).dsk"]);
    let flips = [(); 2].map(|()| flip(Device::DriveA, &mut cpc));
    assert_eq!(
        flips,
        [
            "Drive A, 2 of 2: Reef (Face 2).dsk",
            "Drive A, 1 of 2: Reef (Face 1).dsk"
        ]
    );
    assert_eq!(cpc.media.name_in(Device::DriveB), None);
    let mut cpc = start(folder.path(), &["Yam (Face 2).dsk"]);
    assert!(flip(Device::DriveA, &mut cpc).starts_with("there is no other"));
}

#[test]
fn a_playlist_is_read_as_people_write_it() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("tapes")).unwrap();
    for name in ["tapes/début.cdt", "tapes/end.cdt"] {
        let tape = ayocpc_media::Tape::default().to_cdt();
        fs::write(folder.path().join(name), tape).unwrap();
    }
    let whole_path = folder.path().canonicalize().unwrap().join("tapes/end.cdt");
    let windows = "\u{feff}#EXTM3U\r\n\r\n Tapes\\DÉBUT.CDT \r\n\"./tapes/end.cdt\"|The end";
    let lists = [
        format!("tapes/début.cdt\n{}\n", whole_path.display()).into_bytes(),
        b"tapes/d\xE9but.cdt\rtapes/end.cdt\r".into(),
        windows.into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for list in lists {
        fs::write(folder.path().join("game.M3U"), list).unwrap();
        let mut cpc = start(folder.path(), &["game.M3U"]);
        assert_eq!(cpc.media.main_device(), Device::Deck);
        assert_eq!(flip(Device::Deck, &mut cpc), "Tape deck, 2 of 2: end.cdt");
    }
}

#[test]
fn a_bad_playlist_is_refused_with_its_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.m3u");
    fs::write(folder.path().join("a.dsk"), dsk("A")).unwrap();
    for (list, cause) in [
        ("# nothing", "names no file"),
        ("a.dsk\nb.dsk", "line 2: there is no file called b.dsk"),
        ("a.dsk\n../a.dsk", "line 2: ../a.dsk is outside"),
        ("game.m3u", "line 1: game.m3u is another playlist"),
    ] {
        fs::write(&path, list).unwrap();
        let storage = Rc::new(HostFiles::USUAL);
        let mut session = Session::new(storage, Writes::DISCARDED, Script::default());
        let setup = Setup {
            files: Some(vec![path.clone()]),
            ..Setup::default()
        };
        let error = format!("{:#}", session.power_on(&setup).unwrap_err());
        assert!(error.contains(cause), "{error}");
    }
}
