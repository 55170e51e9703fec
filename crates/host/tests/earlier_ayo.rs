//! What a user saved on the built-in disc and tape of release 0.1 is there beside today's Ayo.
//!
//! The zip holds the two copies that 0.1 made in its data folder after `SAVE"SCORE"`.

use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use ayocpc_cpc::Model;
use ayocpc_disks::{AYO_CDT, AYO_DSK};
use ayocpc_host::HostFiles;
use ayocpc_media::amsdos::{self, Name};
use ayocpc_media::{Disc, Tape};
use ayocpc_session::roms::Firmware;
use ayocpc_session::steps::Script;
use ayocpc_session::{Computer, Session, Setup, Start, Writes};
use tempfile::TempDir;

fn data_folder_of_0_1() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let zip = Cursor::new(include_bytes!("data/ayo-saves-0.1.zip"));
    let mut zip = zip::ZipArchive::new(zip).unwrap();
    zip.extract(folder.path().join("saves")).unwrap();
    folder
}

fn old_disc(folder: &Path) -> PathBuf {
    folder.join("saves/6f040d97df16d41af118402f6782095427a0ba53.dsk")
}

fn add_to_old_disc(folder: &Path, name: &str, contents: &[u8]) {
    let mut disc = Disc::from_dsk(&fs::read(old_disc(folder)).unwrap()).unwrap();
    amsdos::write(&mut disc, &Name::nearest(name), contents).unwrap();
    fs::write(old_disc(folder), disc.to_dsk()).unwrap();
}

/// The machine with the built-in disc or tape, and what the user was told.
fn start(folder: &Path, model: Model, start: Start) -> (Computer, String) {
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
        files: Some(Vec::new()),
        start,
        ..Setup::default()
    };
    setup.machine.firmware = Some(Firmware::Builtin);
    setup.machine.model = Some(model);
    session.power_on(&setup).unwrap();
    let notices = session.cpc.media.take_notices().join("\n");
    (session.cpc, notices)
}

fn disc(cpc: &Computer) -> &Disc {
    cpc.driver.machine().fdc().unwrap().drive(0).disc().unwrap()
}

fn names(disc: &Disc) -> Vec<String> {
    let files = amsdos::catalogue(disc).unwrap().files;
    let mut names: Vec<_> = files.iter().map(|file| file.name.stem()).collect();
    names.sort();
    names
}

fn has_todays_ayo(disc: &Disc) -> bool {
    let ayo = |disc| amsdos::read(disc, &Name::nearest("AYO.BAS")).unwrap();
    ayo(disc) == ayo(&Disc::from_dsk(AYO_DSK).unwrap())
}

#[test]
fn files_on_the_disc_stay_through_later_saves_and_the_old_copy_is_untouched() {
    let folder = data_folder_of_0_1();
    let before = fs::read(old_disc(folder.path())).unwrap();
    let (mut cpc, _) = start(folder.path(), Model::Cpc6128, Start::Prompt);
    assert!(has_todays_ayo(disc(&cpc)));
    cpc.driver.type_text("RUN\"SCORE\n").unwrap();
    cpc.driver.until("mine", 20.0).unwrap();
    cpc.driver.type_text("SAVE\"NEW\":PRINT 6*7\n").unwrap();
    cpc.driver.until("42", 20.0).unwrap();
    cpc.media.flush(cpc.driver.machine_mut()).unwrap();

    let (cpc, _) = start(folder.path(), Model::Cpc6128, Start::Prompt);
    assert_eq!(names(disc(&cpc)), ["AYO", "NEW", "SCORE"]);
    assert!(fs::read(old_disc(folder.path())).unwrap() == before);
}

#[test]
fn the_users_own_ayo_is_kept_under_another_name_and_todays_starts() {
    let folder = data_folder_of_0_1();
    add_to_old_disc(folder.path(), "AYO.BAS", b"10 REM my Ayo");
    add_to_old_disc(folder.path(), "MYAYO1.BAS", b"10 REM another");
    let (mut cpc, notices) = start(folder.path(), Model::Cpc6128, Start::default());
    assert!(notices.contains("is now MYAYO2.BAS"), "{notices}");
    assert_eq!(names(disc(&cpc)), ["AYO", "MYAYO1", "MYAYO2", "SCORE"]);
    let own = amsdos::read(disc(&cpc), &Name::nearest("MYAYO2.BAS")).unwrap();
    assert!(own.starts_with(b"10 REM my Ayo") && has_todays_ayo(disc(&cpc)));
    cpc.driver.until("START GAME", 20.0).unwrap();
}

#[test]
fn a_disc_with_no_room_for_todays_ayo_is_left_where_the_user_is_told() {
    let folder = data_folder_of_0_1();
    add_to_old_disc(folder.path(), "BIG", &[1; 160 * 1024]);
    let (cpc, notices) = start(folder.path(), Model::Cpc6128, Start::Prompt);
    assert!(has_todays_ayo(disc(&cpc)));
    let place = format!("still in {}", old_disc(folder.path()).display());
    assert!(notices.contains(&place), "{notices}");
}

#[test]
fn recordings_follow_todays_ayo_on_the_tape() {
    let folder = data_folder_of_0_1();
    let (cpc, _) = start(folder.path(), Model::Cpc464, Start::Prompt);
    let deck = cpc.driver.machine().peripherals().deck();
    let [ayo, score] = &deck.tape().unwrap().files()[..] else {
        panic!("not two files");
    };
    assert_eq!(*ayo, Tape::from_bytes(AYO_CDT).unwrap().files()[0]);
    assert!(score.name == "SCORE" && score.complete);
}
