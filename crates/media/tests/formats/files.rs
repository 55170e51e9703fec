use ayocpc_media::amsdos::{self, Header, Kind, Name};
use ayocpc_media::{Disc, Format};

fn name(text: &str) -> Name {
    text.parse().unwrap()
}

#[test]
fn files_of_any_length_come_back() {
    let mut random = fastrand::Rng::with_seed(1);
    for format in [Format::Data, Format::System, Format::Ibm] {
        let mut disc = Disc::blank(format);
        let lengths = [0, 1, 128, 1025, 16_384, 16_385, 70_001];
        let files = lengths.map(|length| (0..length).map(|_| random.u8(..)).collect::<Vec<u8>>());
        for file in &files {
            amsdos::write(&mut disc, &name(&format!("F{}", file.len())), file).unwrap();
        }
        let catalogue = amsdos::catalogue(&disc).unwrap();
        assert_eq!(catalogue.files.len(), files.len());
        for (entry, file) in catalogue.files.iter().zip(&files) {
            assert!(amsdos::read(&disc, &entry.name).unwrap()[..entry.length] == *file);
        }
    }
}

#[test]
fn a_header_gives_the_kind_the_addresses_and_the_exact_length() {
    let mut disc = Disc::blank(Format::Data);
    let game = name("3:game.bin");
    amsdos::write(
        &mut disc,
        &game,
        &Header::binary(0x4000, 0x4010).wrap(&game, &[9; 300]),
    )
    .unwrap();
    let file = amsdos::read(&disc, &game).unwrap();
    let (header, contents) = Header::split(&file).unwrap();
    assert_eq!(
        (header.kind(), header.load_address, header.entry_address),
        (Kind::Binary, 0x4000, 0x4010)
    );
    assert_eq!(
        (contents, game.to_string().as_str()),
        (&[9; 300][..], "3:GAME.BIN")
    );
    assert_eq!(Header::split(&[0; 256]), None);
}

#[test]
fn a_full_disc_or_directory_refuses_and_stays_as_it_was() {
    let mut disc = Disc::blank(Format::Data);
    amsdos::write(&mut disc, &name("OLD"), b"old").unwrap();
    let before = disc.clone();
    let error = amsdos::write(&mut disc, &name("OLD"), &[0; 179 * 1024]).unwrap_err();
    assert_eq!(
        error.to_string(),
        "OLD needs 179K and the disc has 178K free"
    );
    assert!(disc == before);

    (1..64).for_each(|number| amsdos::write(&mut disc, &name(&format!("F{number}")), b"").unwrap());
    assert!(amsdos::write(&mut disc, &name("MORE"), b"").is_err());
    amsdos::remove(&mut disc, &name("OLD")).unwrap();
    amsdos::write(&mut disc, &name("MORE"), &[1; 16_384]).unwrap();
}

#[test]
fn names_are_made_legal_or_refused() {
    assert_eq!(
        Name::nearest("my game.v2.basic").to_string(),
        "MY-GAME-.BAS"
    );
    assert_eq!(Name::nearest("é").to_string(), "-");
    for illegal in ["", "NINECHARS", "A.BASI", "A B", "16:A", "../A", "A*", "É"] {
        assert!(illegal.parse::<Name>().is_err(), "{illegal}");
    }
}
