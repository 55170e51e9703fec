//! Seeded damage to good files must never make a reader panic or a writer lose data.

use ayocpc_media::amsdos::{self, Header, Name};
use ayocpc_media::{Baud, Disc};

use crate::{cells, discs, exercise, recordings, snapshots, tapes};

fn mutate(samples: &[Vec<u8>], rounds: usize, check: fn(&[u8])) {
    let mut random = fastrand::Rng::with_seed(4);
    for sample in samples.iter().cycle().take(rounds) {
        let mut file = sample.clone();
        for _ in 0..random.usize(1..6) {
            // Most of a file's structure is near its start.
            let reach = [64, 600, file.len()][random.usize(..3)].min(file.len());
            let at = random.usize(..reach);
            match random.u8(..12) {
                0 => file.truncate(at + 1),
                1 => file.insert(at, random.u8(..)),
                2..6 => file[at] = [0, 1, 0x7F, 0xFF][random.usize(..4)],
                _ => file[at] = random.u8(..),
            }
        }
        check(&file);
    }
}

#[test]
fn discs_survive() {
    let mut disc = Disc::from_dsk(&discs::standard(3)).unwrap();
    disc.track_mut(0, 0)
        .sectors
        .iter_mut()
        .for_each(|sector| sector.data.fill(0xE5));
    let name = Name::nearest("game.bin");
    amsdos::write(
        &mut disc,
        &name,
        &Header::binary(1, 2).wrap(&name, &[3; 3000]),
    )
    .unwrap();
    mutate(&[disc.to_dsk(), discs::protected()], 6000, exercise::disc);
}

#[test]
fn hfe_images_survive() {
    let images = [discs::standard(1), discs::protected()];
    let images = images.map(|image| Disc::from_dsk(&image).unwrap().to_hfe());
    mutate(&images, 150, exercise::cells);
}

/// The damage is done before the records get their CRCs, which would otherwise catch it all.
#[test]
fn ipf_images_survive() {
    let check = |blocks: &[u8]| exercise::cells(&cells::ipf(blocks));
    mutate(&[cells::ipf_blocks()], 600, check);
}

#[test]
fn tapes_survive() {
    mutate(
        &[
            tapes::every_block(),
            tapes::firmware_tape(b"x", Baud::Fast).to_cdt(),
        ],
        600,
        exercise::tape,
    );
}

#[test]
fn recordings_survive() {
    let [first, second] = recordings::csw_files();
    mutate(
        &[first, second, recordings::usual_wav()[..6000].to_vec()],
        3000,
        exercise::tape,
    );
}

#[test]
fn snapshots_survive() {
    let chunked = snapshots::sna(
        3,
        0,
        &[
            (b"MEM0", &[1, 0xE5, 3, 9]),
            (b"INFO", b"text"),
            (b"MEM1", &[0xE5, 0]),
        ],
    );
    mutate(
        &[chunked, snapshots::sna(2, 64, &[])],
        2000,
        exercise::snapshot,
    );
}

#[test]
fn cartridges_survive() {
    let file = b"RIFF\0\0\0\0AMS!fmt \0\0\0\0cb00\x03\0\0\0abc\0cb02\x02\0\0\0de";
    mutate(&[file.to_vec()], 2000, exercise::cartridge);
}
