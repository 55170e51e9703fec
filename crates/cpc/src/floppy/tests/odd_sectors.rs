//! Sectors as copy protections make them and images store them.

use super::*;

const DATA_ERROR: [u8; 3] = [0x40, 0x20, 0x20];

fn flagged(sector: Sector, st1: u8, st2: u8) -> Sector {
    Sector { st1, st2, ..sector }
}

fn storing(sector: Sector, data: &[u8]) -> Sector {
    Sector {
        data: data.to_vec(),
        ..sector
    }
}

#[test]
fn a_weak_sector_reads_differently_each_time() {
    let copies = [[1; 512], [2; 512], [3; 512]];
    let mut host = Host::with(track([storing(
        flagged(sector(1, 2), 0x20, 0x20),
        &copies.concat(),
    )]));
    let mut reads = [(); 3].map(|()| host.read(1, 2));
    assert!(reads.iter().all(|read| read.status() == DATA_ERROR));
    reads.sort_by_key(|read| read.data[0]);
    assert_eq!(reads.map(|read| read.data), copies);
}

#[test]
fn bytes_stored_past_a_sector_are_its_gap() {
    let stored = [&[1; 512][..], &[0xF7; 88]].concat();
    let mut host = Host::with(track([storing(sector(1, 2), &stored), sector(2, 2)]));
    for _ in 0..2 {
        let read = host.read(1, 2);
        assert_eq!((read.status(), read.data), (END_OF_CYLINDER, vec![1; 512]));
    }
    assert_eq!(host.access(READ_TRACK, [1, 1], 3, &[]).data[..600], stored);
}

/// The CRCs are the well-known ones of a sector of E5 and of the ID 0, 0, 2, 2.
#[test]
fn a_long_read_sees_the_crc_the_gap_and_the_next_id() {
    let mut host = Host::with(track([storing(sector(1, 2), &[0xE5; 512]), sector(2, 2)]));
    let read = host.access(READ_TRACK, [1, 1], 3, &[]);
    let expected: [&[u8]; 8] = [
        &[0xC4, 0x0B],
        &[0x4E; 82],
        &[0; 12],
        &[0xA1, 0xA1, 0xA1, 0xFE, 0, 0, 2, 2, 0x9F, 0x3C],
        &[0x4E; 22],
        &[0; 12],
        &[0xA1, 0xA1, 0xA1, 0xFB],
        &[2; 368],
    ];
    assert_eq!(read.data[512..], expected.concat());
    assert_eq!(read.status(), [0x40, 0xA4, 0x20]);
}

/// A gap of 4E reads as 9C one bit late, and as 90 when the clock bits are taken for data.
#[test]
fn a_read_stays_out_of_step_after_a_splice() {
    for (gap, sync, e5) in [
        (0x4E, 0x00, 0xE5),
        (0x9C, 0x00, 0xCB),
        (0x21, 0xFF, 0x10),
        (0x90, 0xFF, 0x08),
    ] {
        let stored = [&[1; 512][..], &[gap; 84], &[sync; 12]].concat();
        let sectors = [
            storing(sector(1, 2), &stored),
            storing(sector(2, 2), &[0xE5; 512]),
        ];
        let read = Host::with(track(sectors)).access(READ_TRACK, [1, 1], 3, &[]);
        assert_eq!(read.data[..stored.len()], stored);
        assert_eq!([read.data[630], read.data[900]], [gap, e5]);
    }
}

#[test]
fn a_sector_stored_short_or_empty_still_gives_its_whole_size() {
    let short = storing(flagged(sector(1, 2), 0x20, 0x20), &[7; 100]);
    let mut host = Host::with(track([short, storing(sector(2, 2), &[])]));
    let read = host.read(1, 2);
    assert_eq!((read.status(), read.data.len()), (DATA_ERROR, 512));
    assert_eq!(read.data[..100], [7; 100]);
    assert_eq!(host.read(2, 2).data, [0xE5; 512]);
}

#[test]
fn a_sector_longer_than_the_track_comes_round_to_its_own_start() {
    let stored: Vec<u8> = (0..6144).map(|byte| (byte % 251) as u8).collect();
    for (size_code, length) in [(6, 8192), (8, 32768), (200, 32768)] {
        let mut long = storing(flagged(sector(1, 0), 0x20, 0x20), &stored);
        long.id.size_code = size_code;
        let read = Host::with(Track {
            size_code: 6,
            ..track([long])
        })
        .read(1, size_code);
        assert_eq!((read.status(), read.data.len()), (DATA_ERROR, length));
        assert_eq!(read.data[..6144], stored);
        assert_eq!(read.data[6250..8192], stored[..8192 - 6250]);
    }
}

#[test]
fn of_duplicate_ids_the_next_to_pass_is_read() {
    let mut host = Host::with(track(
        [1, 2, 3].map(|byte| storing(sector(1, 2), &[byte; 512])),
    ));
    host.now = 10 * REVOLUTION;
    assert_eq!([(); 4].map(|()| host.read(1, 2).data[0]), [1, 2, 3, 1]);
}

#[test]
fn the_cylinder_in_the_id_counts_and_not_the_one_under_the_head() {
    for (cylinder, fault) in [(30, 0x10), (0xFF, 0x02)] {
        let mut misplaced = sector(1, 2);
        misplaced.id.cylinder = cylinder;
        let mut host = Host::with(track([misplaced]));
        assert_eq!(host.read(1, 2).status(), [0x40, 0x04, fault]);
        let read = host.run(&[READ, 0, cylinder, 0, 1, 2, 1, 0x2A, 0xFF], &[]);
        assert_eq!(read.status(), END_OF_CYLINDER);
    }
}

#[test]
fn faults_in_the_id_or_the_data_mark_pass_no_data() {
    let mut host = Host::with(track([
        flagged(sector(1, 2), 0x20, 0),
        flagged(sector(2, 2), 1, 1),
    ]));
    for (record, status) in [(1, [0x40, 0x20, 0]), (2, [0x40, 0x01, 0x01])] {
        let read = host.read(record, 2);
        assert_eq!((read.data.len(), read.status()), (0, status));
    }
    assert_eq!(
        [(); 2].map(|()| host.read_id().record()),
        [2, 2],
        "only correct IDs are reported"
    );
}

#[test]
fn a_data_error_stops_a_run_of_sectors() {
    let mut host = Host::with(track([
        sector(1, 2),
        flagged(sector(2, 2), 0x20, 0x20),
        sector(3, 2),
    ]));
    let read = host.access(READ, [1, 3], 2, &[]);
    assert_eq!(
        (read.data.len(), read.status(), read.record()),
        (1024, DATA_ERROR, 2)
    );
}

#[test]
fn the_other_kind_of_mark_is_read_last_or_skipped() {
    let mut host = Host::with(track([
        sector(1, 2),
        flagged(sector(2, 2), 0, 0x40),
        sector(3, 2),
    ]));
    for (code, records, status) in [
        (READ, &[1, 2][..], [0, 0, 0x40]),
        (READ | SKIP, &[1, 3], [0x40, 0x80, 0x40]),
        (READ_DELETED, &[1], [0, 0, 0x40]),
        (READ_DELETED | SKIP, &[2], [0x40, 0x80, 0x40]),
    ] {
        let read = host.access(code, [1, 3], 2, &[]);
        assert_eq!(read.status(), status);
        assert_eq!(
            read.data.into_iter().step_by(512).collect::<Vec<_>>(),
            records
        );
    }
}

#[test]
fn recorded_offsets_set_the_time_between_ids() {
    let at = |record, offset| Sector {
        offset: Some(offset),
        ..sector(record, 2)
    };
    let mut host = Host::with(Track {
        length: Some(6000),
        ..track([at(1, 100), at(2, 3100)])
    });
    host.read_id();
    let first = host.now;
    host.read_id();
    assert!((host.now - first).abs_diff(REVOLUTION / 2) <= 4);
}

/// Such an image may be of a denser disc, where nothing overlaps.
#[test]
fn every_sector_of_an_overfull_track_can_be_read_and_written() {
    let mut host = Host::with(track((1..=32).map(|record| sector(record, 1))));
    host.access(WRITE, [5, 5], 1, &[5]);
    let read = host.access(READ, [1, 32], 1, &[]);
    assert_eq!(
        read.data,
        (1..=32)
            .flat_map(|record| [record; 256])
            .collect::<Vec<u8>>()
    );
}

#[test]
fn writing_one_sector_leaves_the_odd_ones_as_they_were() {
    let weak = storing(
        flagged(sector(1, 1), 0x20, 0x20),
        &[[1; 256], [2; 256], [3; 256]].concat(),
    );
    let before = track([weak, sector(2, 2), storing(sector(3, 2), &[3; 600])]);
    let mut host = Host::with(before.clone());
    host.access(WRITE, [2, 2], 2, &[2]);
    assert_eq!(host.track(), &before);
}
