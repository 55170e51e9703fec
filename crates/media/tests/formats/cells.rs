//! HFE and IPF, which hold a track's cells instead of its sectors.

use ayocpc_media::amsdos::{self, Name};
use ayocpc_media::{Disc, FileKind, Format};

use crate::discs;

fn words(numbers: &[usize]) -> Vec<u8> {
    Vec::from_iter(numbers.iter().flat_map(|&it| (it as u32).to_be_bytes()))
}

/// One block, with sector &C1 of 512 sevens, and then a gap for the rest of the turn.
pub fn ipf_blocks() -> Vec<u8> {
    const SYNC: u8 = 1;
    const DATA: u8 = 2;
    let sample = |kind: u8, bytes: &[u8]| {
        [
            &[0x40 | kind][..],
            &(bytes.len() as u16).to_be_bytes(),
            bytes,
        ]
        .concat()
    };
    let field = |bytes: &[u8]| {
        let step = |crc: u16, _| crc << 1 ^ if crc & 0x8000 == 0 { 0 } else { 0x1021 };
        let crc = ([0xA1; 3].iter().chain(bytes)).fold(0xFFFF, |crc, &byte| {
            (0..8).fold(crc ^ u16::from(byte) << 8, step)
        });
        let samples = [
            sample(DATA, &[0; 12]),
            sample(SYNC, &[0x44, 0x89].repeat(3)),
            sample(DATA, &[bytes, &crc.to_be_bytes(), &[0x4E; 22]].concat()),
        ];
        (samples.concat(), 16 * (12 + 3 + bytes.len() + 2 + 22))
    };
    let id = field(&[0xFE, 0, 0, 0xC1, 2]);
    let data = field(&[&[0xFB][..], &[7; 512]].concat());
    let descriptor = words(&[id.1 + data.1, 90_000, 0, 1, 1, 0, 0x4E, 32]);
    [descriptor, id.0, data.0, vec![0]].concat()
}

/// An image of one track.
pub fn ipf(blocks: &[u8]) -> Vec<u8> {
    let record = |name: &[u8], body: &[usize]| {
        let mut record = [name, &words(&[12 + 4 * body.len(), 0]), &words(body)].concat();
        let crc = crc32fast::hash(&record);
        record[8..12].copy_from_slice(&crc.to_be_bytes());
        record
    };
    let crc = crc32fast::hash(blocks) as usize;
    let records = [
        record(b"CAPS", &[]),
        record(b"INFO", &[1, 2]),
        record(b"IMGE", &[0, 0, 2, 1, 0, 0, 2000, 0, 0, 0, 1, 0, 0, 9]),
        record(b"DATA", &[blocks.len(), 8 * blocks.len(), crc, 9]),
    ];
    [&records.concat(), blocks].concat()
}

#[test]
fn an_ipf_gives_its_sectors() {
    let disc = Disc::from_image(&ipf(&ipf_blocks())).unwrap();
    let sectors = &disc.track(0, 0).unwrap().sectors;
    assert_eq!((sectors.len(), sectors[0].id.record), (1, 0xC1));
    assert_eq!((sectors[0].st1, sectors[0].st2), (0, 0));
    assert_eq!(sectors[0].data, [7; 512]);
}

#[test]
fn an_ipf_sector_that_is_all_weak_holds_in_its_first_half() {
    let mut blocks = ipf_blocks();
    let whole_field = [0x42, 0x02, 0x19, 0xFB];
    let at = (blocks.windows(4).position(|it| it == whole_field)).unwrap();
    let mark_and_weak_bytes = [0x22, 1, 0xFB, 0x45, 0x02, 0x00, 0x22, 24];
    blocks.splice(at..at + 4 + 512, mark_and_weak_bytes);
    let disc = Disc::from_image(&ipf(&blocks)).unwrap();
    let readings = &disc.track(0, 0).unwrap().sectors[0].data;
    assert_eq!(readings[..256], readings[512..768]);
    assert_ne!(readings[256..272], readings[768..784]);
}

#[test]
fn a_damaged_ipf_is_refused() {
    let mut image = ipf(&ipf_blocks());
    let error = |image: &[u8]| Disc::from_image(image).unwrap_err().to_string();
    assert!(error(&image[..image.len() - 1]).contains("cut short"));
    *image.last_mut().unwrap() = 1;
    assert!(error(&image).contains("damaged"));
}

#[test]
fn a_file_written_to_an_hfe_is_there_again_and_leaves_other_tracks_alone() {
    let before = Disc::blank(Format::Data).to_hfe();
    let (mut disc, name) = (Disc::from_image(&before).unwrap(), Name::nearest("a.txt"));
    assert!(disc.to_image() == before);
    amsdos::write(&mut disc, &name, &[9; 1024]).unwrap();
    let after = disc.to_image();
    assert!(FileKind::of(&after) == Ok(FileKind::Hfe));
    assert!(after[30_000..] == before[30_000..]);
    let reread = Disc::from_image(&after).unwrap();
    assert_eq!(amsdos::read(&reread, &name), Ok(vec![9; 1024]));
}

#[test]
fn conversion_is_silent_only_if_nothing_is_lost() {
    let plain = Disc::blank(Format::System);
    let (hfe, lost) = plain.convert(true).unwrap();
    let (dsk, also_lost) = Disc::from_image(&hfe).unwrap().convert(false).unwrap();
    assert_eq!([lost, also_lost].concat(), [""; 0]);
    let contents = |disc: &Disc| {
        let sectors = disc.track(39, 0).unwrap().sectors.iter();
        Vec::from_iter(sectors.map(|it| (it.id, it.data.clone())))
    };
    assert!(contents(&Disc::from_dsk(&dsk).unwrap()) == contents(&plain));

    let mut crowded = Disc::from_dsk(&discs::standard(2)).unwrap();
    let sectors = &mut crowded.track_mut(1, 0).sectors;
    sectors.extend_from_within(..);
    let lost = crowded.convert(true).unwrap().1.concat();
    assert!(lost.ends_with("on track 1"), "{lost}");
}
