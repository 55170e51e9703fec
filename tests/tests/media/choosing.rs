//! Which program autorun picks.

use ayocpc_driver::autorun::choose;
use ayocpc_media::{Disc, Format};

use crate::scratch::{basic, binary, data, directory_entry, disc_of};

fn typed(disc: &Disc, title: &str) -> String {
    choose(disc, title).command().trim_end().into()
}

fn typed_for(files: &[(&str, Vec<u8>)]) -> String {
    typed(&disc_of(Format::Data, files), "")
}

fn program() -> Vec<u8> {
    basic("10 END")
}

#[test]
fn data_and_backups_are_not_programs() {
    let files = [
        ("A.BIN", data()),
        ("B.BAK", program()),
        ("C.TXT", b"1 note".to_vec()),
        ("D.BAS", b"10 END\r\n".to_vec()),
    ];
    assert_eq!(typed_for(&files), "RUN\"D.BAS\"");
}

#[test]
fn conventional_names_win() {
    for name in ["DISC", "DISK.BIN", "LOADER.BAS", "-DEMO"] {
        assert_eq!(
            typed_for(&[
                ("AAA.BAS", program()),
                (name, binary("x")),
                ("ZZZ.BAS", program())
            ]),
            format!("RUN\"{name}\"")
        );
    }
}

#[test]
fn a_loader_goes_before_what_it_loads() {
    let files = [
        ("PART.BAS", program()),
        ("CODE.BIN", binary("x")),
        ("FIRST.BAS", basic("10 LOAD\"code\":RUN\"!part")),
    ];
    assert_eq!(typed_for(&files), "RUN\"FIRST.BAS\"");
    assert_eq!(
        typed_for(&[("GAME.BIN", binary("x")), ("GAME.BAS", program())]),
        "RUN\"GAME.BAS\""
    );
}

#[test]
fn hidden_files_come_last_and_decoration_never() {
    let mut disc = disc_of(
        Format::Data,
        &[("SECRET.BAS", program()), ("SHOWN.BAS", program())],
    );
    directory_entry(&mut disc, 0)[10] |= 0x80;
    assert_eq!(typed(&disc, ""), "RUN\"SHOWN.BAS\"");
    directory_entry(&mut disc, 1)[1..5].copy_from_slice(b"\x06\x1F\x01\x15");
    assert_eq!(typed(&disc, ""), "RUN\"SECRET.BAS\"");
}

#[test]
fn among_equals_the_images_name_decides_or_else_the_user() {
    let disc = disc_of(
        Format::Data,
        &[("CHESS.BAS", program()), ("DRAUGHTS.BAS", program())],
    );
    assert_eq!(typed(&disc, "Draughts (1986)"), "RUN\"DRAUGHTS.BAS\"");
    assert_eq!(typed(&disc, "Games"), "CAT");
}

#[test]
fn a_boot_sector_is_used_when_no_program_shows() {
    let bootable = |files: &[(&str, Vec<u8>)]| {
        let mut disc = disc_of(Format::System, files);
        disc.track_mut(0, 0).sectors[0].data[..2].copy_from_slice(&[0x18, 0xFE]);
        disc
    };
    assert_eq!(typed(&bootable(&[]), ""), "|CPM");
    assert_eq!(
        typed(
            &bootable(&[("PIP.COM", vec![0xC9]), ("TOOL.BAS", program())]),
            ""
        ),
        "|CPM"
    );
    assert_eq!(
        typed(&bootable(&[("GAME.BAS", program())]), ""),
        "RUN\"GAME.BAS\""
    );
    assert_eq!(typed(&disc_of(Format::System, &[]), ""), "CAT");
}
