//! What must hold for any bytes at all. The mutation tests and the fuzzer both call these.

use ayocpc_media::amsdos::{self, Header, Name};
use ayocpc_media::{Cartridge, Disc, Snapshot, Tape};

pub fn disc(image: &[u8]) {
    let Ok(disc) = Disc::from_dsk(image) else {
        return;
    };
    let sectors = |disc: &Disc| -> Vec<_> {
        let places = (0..disc.cylinders()).flat_map(|cylinder| [(cylinder, 0), (cylinder, 1)]);
        places
            .map(|(cylinder, side)| {
                disc.track(cylinder, side)
                    .map(|track| track.sectors.clone())
            })
            .collect()
    };
    let reread = Disc::from_dsk(&disc.to_dsk()).expect("a written disc reads");
    assert!(
        sectors(&reread) == sectors(&disc),
        "writing changed the disc"
    );
    use_files(disc);
}

/// An HFE or an IPF.
pub fn cells(image: &[u8]) {
    let Ok(disc) = Disc::from_hfe(image).or_else(|_| Disc::from_ipf(image)) else {
        return;
    };
    let written = disc.to_hfe();
    let reread = Disc::from_hfe(&written).expect("a written disc reads");
    assert!(reread.to_hfe() == written, "writing changed the disc");
    disc.convert(false).expect("a converted disc reads");
    use_files(disc);
}

fn use_files(mut disc: Disc) {
    let Ok(catalogue) = amsdos::catalogue(&disc) else {
        return;
    };
    for file in &catalogue.files {
        assert!(
            file.name
                .to_string()
                .bytes()
                .all(|byte| (b' '..=b'~').contains(&byte))
        );
        if let Ok(bytes) = amsdos::read(&disc, &file.name) {
            Header::split(&bytes);
        }
    }
    let name = Name::nearest("new.txt");
    if amsdos::write(&mut disc, &name, &[7; 2048]).is_ok() {
        assert_eq!(amsdos::read(&disc, &name), Ok(vec![7; 2048]));
    }
}

pub fn tape(file: &[u8]) {
    let Ok(tape) = Tape::from_bytes(file) else {
        return;
    };
    let is_printable = |text: &str| text.bytes().all(|byte| (b' '..=b'~').contains(&byte));
    assert!(
        tape.blocks()
            .iter()
            .all(|block| is_printable(&block.description))
    );
    // Listening to the longest tapes would slow the search and find nothing new.
    if tape.pulse_count() < 200_000 {
        assert!(tape.files().iter().all(|file| is_printable(&file.name)));
        assert_eq!(
            Tape::from_bytes(&tape.to_cdt()).map(|again| again.duration()),
            Ok(tape.duration())
        );
    }
}

pub fn snapshot(file: &[u8]) {
    let Ok(mut snapshot) = Snapshot::from_sna(file) else {
        return;
    };
    assert!(snapshot.ram.len() <= 4160 * 1024);
    let reread = Snapshot::from_sna(&snapshot.to_sna());
    snapshot.version = 3;
    assert!(reread == Ok(snapshot), "writing changed the snapshot");
}

pub fn cartridge(file: &[u8]) {
    let Ok(cartridge) = Cartridge::from_cpr(file) else {
        return;
    };
    assert!((1..=32).contains(&cartridge.pages.len()));
    let reread = Cartridge::from_cpr(&cartridge.to_cpr()).expect("a written cartridge reads");
    assert!(reread.pages == cartridge.pages && reread.faults.is_empty());
}
