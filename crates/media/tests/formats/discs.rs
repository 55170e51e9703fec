use ayocpc_media::{Disc, Format, Sector};

/// C, H, R, N, ST1, ST2 and the stored data.
pub type RawSector = ([u8; 6], Vec<u8>);

pub fn plain_track(cylinder: u8, count: u8) -> Vec<RawSector> {
    (0..count)
        .map(|index| {
            (
                [cylinder, 0, 0xC1 + index, 2, 0, 0],
                vec![cylinder ^ index; 512],
            )
        })
        .collect()
}

fn stored_track(sectors: &[RawSector]) -> Vec<u8> {
    let mut track = b"Track-Info\r\n\0\0\0\0\0\0\0\0\x02".to_vec();
    track.extend([sectors.len() as u8, 0x4E, 0xE5]);
    for (fields, data) in sectors {
        track.extend(fields);
        track.extend((data.len() as u16).to_le_bytes());
    }
    track.resize(track.len().next_multiple_of(256), 0);
    track.extend(sectors.iter().flat_map(|(_, data)| data));
    track.resize(track.len().next_multiple_of(256), 0);
    track
}

/// A track with no sectors gets a size of 0.
pub fn extended(sides: u8, tracks: &[Vec<RawSector>]) -> Vec<u8> {
    let mut image = b"EXTENDED CPC DSK File\r\nDisk-Info\r\nanother tool  ".to_vec();
    image.extend([tracks.len() as u8 / sides, sides]);
    image.resize(256, 0);
    for (index, sectors) in tracks
        .iter()
        .enumerate()
        .filter(|(_, sectors)| !sectors.is_empty())
    {
        let track = stored_track(sectors);
        image[0x34 + index] = (track.len() / 256) as u8;
        image.extend(track);
    }
    image
}

pub fn standard(cylinders: u8) -> Vec<u8> {
    let mut image = b"MV - CPCEMU Disk-File\r\nDisk-Info\r\nanother tool  ".to_vec();
    image.extend([cylinders, 1, 0x00, 0x13]);
    image.resize(256, 0);
    image.extend((0..cylinders).flat_map(|cylinder| stored_track(&plain_track(cylinder, 9))));
    image
}

/// Every oddity that protected originals have, on cylinder 1, and their offsets.
pub fn protected() -> Vec<u8> {
    let odd = vec![
        (
            [1, 0, 1, 2, 0x20, 0x20],
            [[1; 512], [2; 512], [3; 512]].concat(),
        ),
        ([1, 0, 2, 2, 0, 0], vec![4; 600]),
        ([1, 0, 3, 2, 0, 0], vec![5; 100]),
        ([1, 0, 4, 2, 0x01, 0x01], vec![]),
        ([1, 0, 5, 6, 0x20, 0x20], vec![6; 0x1800]),
        ([1, 0, 5, 2, 0, 0x40], vec![7; 512]),
        ([99, 3, 6, 9, 0, 0], vec![8; 17]),
    ];
    let mut image = extended(1, &[plain_track(0, 9), odd, vec![]]);
    image.extend(b"Offset-Info\r\n\0\0");
    image.extend((0..3 + 9 + 7).flat_map(|index: u16| (6000 - index).to_le_bytes()));
    image.extend(b"Dumped in 1999");
    image
}

/// Also checks that the image is written back byte for byte.
fn read(image: &[u8]) -> Disc {
    let disc = Disc::from_dsk(image).unwrap();
    assert!(disc.to_dsk() == image);
    disc
}

fn sectors(disc: &Disc, cylinder: u8, side: u8) -> &[Sector] {
    &disc.track(cylinder, side).unwrap().sectors
}

#[test]
fn only_the_first_eight_bytes_of_the_signature_count() {
    for mut image in [standard(40), extended(1, &[plain_track(0, 9)])] {
        image[8..34].fill(b'?');
        assert_eq!(sectors(&read(&image), 0, 0)[8].data, [8; 512]);
    }
}

#[test]
fn text_or_padding_after_the_last_track_is_kept() {
    for trailer in [
        &b"File downloaded from somewhere"[..],
        &[0; 1000],
        &[0x1A; 128],
    ] {
        assert_eq!(read(&[&standard(40), trailer].concat()).cylinders(), 40);
    }
}

#[test]
fn larger_geometries_load() {
    for (cylinders, sides, count) in [(41, 1, 9), (45, 1, 10), (80, 2, 10), (2, 1, 30), (1, 1, 62)]
    {
        let tracks: Vec<_> = (0..cylinders * sides)
            .map(|index| plain_track(index, count))
            .collect();
        let disc = read(&extended(sides, &tracks));
        assert_eq!((disc.cylinders(), disc.sides()), (cylinders, sides));
        let last = sectors(&disc, cylinders - 1, sides - 1).last().unwrap();
        assert_eq!(last.data, [(cylinders * sides - 1) ^ (count - 1); 512]);
    }
}

#[test]
fn a_size_of_zero_is_an_unformatted_track() {
    let disc = read(&extended(
        1,
        &[plain_track(0, 9), vec![], plain_track(2, 9)],
    ));
    assert!(sectors(&disc, 1, 0).is_empty());
    assert_eq!(sectors(&disc, 2, 0)[0].id.cylinder, 2);
}

#[test]
fn odd_sectors_reach_the_controller_as_stored() {
    let disc = read(&protected());
    let odd = sectors(&disc, 1, 0);
    let lengths: Vec<usize> = odd.iter().map(|sector| sector.data.len()).collect();
    assert_eq!(lengths, [1536, 600, 100, 0, 0x1800, 512, 17]);
    assert_eq!(
        (odd[0].st1, odd[5].st2, odd[6].id.cylinder),
        (0x20, 0x40, 99)
    );
    assert_eq!(
        (disc.track(1, 0).unwrap().length, odd[0].offset),
        (Some(5990), Some(5989))
    );
}

#[test]
fn a_write_changes_nothing_but_its_own_bytes() {
    let original = protected();
    let mut disc = read(&original);
    disc.track_mut(1, 0).sectors[5].data[0] = 0xAA;
    let written = disc.to_dsk();
    assert_eq!(written.len(), original.len());
    assert_eq!(
        written
            .iter()
            .zip(&original)
            .filter(|(new, old)| new != old)
            .count(),
        1
    );
}

#[test]
fn a_standard_image_becomes_extended_when_a_track_outgrows_it() {
    let mut disc = read(&standard(40));
    let track = disc.track_mut(3, 0);
    track.sectors.push(track.sectors[0].clone());
    *disc.track_mut(41, 1) = disc.track(0, 0).unwrap().clone();
    let image = disc.to_dsk();
    assert!(image.starts_with(b"EXTENDED"));
    let reread = read(&image);
    assert_eq!(
        (sectors(&reread, 3, 0).len(), sectors(&reread, 41, 1).len()),
        (10, 9)
    );
    assert_eq!(sectors(&reread, 39, 0), sectors(&disc, 39, 0));
}

#[test]
fn a_cut_short_image_is_refused_unless_only_spare_tracks_are_missing() {
    let image = standard(42);
    let error = |length: usize| Disc::from_dsk(&image[..length]).unwrap_err().to_string();
    assert_eq!(error(100), "the disc image is cut short in its header");
    assert_eq!(
        error(256 + 20 * 0x1300),
        "the disc image is cut short at track 20"
    );
    assert_eq!(
        error(image.len() - 1),
        "the disc image is cut short at track 41"
    );
    assert!(sectors(&Disc::from_dsk(&image[..256 + 40 * 0x1300]).unwrap(), 41, 0).is_empty());
}

#[test]
fn a_blank_disc_reopens_formatted_and_empty() {
    for (format, free_kb) in [
        (Format::Data, 178),
        (Format::System, 169),
        (Format::Ibm, 154),
    ] {
        let catalogue =
            ayocpc_media::amsdos::catalogue(&read(&Disc::blank(format).to_dsk())).unwrap();
        assert_eq!(
            (catalogue.format, catalogue.free_kb, catalogue.files.len()),
            (format, free_kb, 0)
        );
    }
}
