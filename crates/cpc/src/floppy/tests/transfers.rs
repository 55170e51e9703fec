use super::*;

#[test]
fn sectors_are_read_in_turn_at_32_microseconds_a_byte() {
    let mut host = Host::with(nine_sectors());
    host.start(READ, [2, 4], 2);
    host.serve(1, &[]);
    let began = host.now;
    host.serve(511, &[]);
    assert!((host.now - began).abs_diff(511 * 32) <= 4);
    let rest = host.finish(&[]);
    assert_eq!(rest.data, [[3; 512], [4; 512]].concat());
    assert_eq!(rest.result, [0x40, 0x80, 0, 0, 0, 4, 2]);
}

#[test]
fn an_id_comes_round_every_200_milliseconds() {
    let mut host = Host::with(track([sector(7, 2)]));
    assert_eq!(host.read_id().result, [0, 0, 0, 0, 0, 7, 2]);
    let first = host.now;
    host.read_id();
    assert!((host.now - first).abs_diff(200_000) <= 4);
}

#[test]
fn ids_are_spaced_by_the_format() {
    let mut host = Host::with(nine_sectors());
    while host.read_id().record() != 1 {}
    let first = host.now;
    assert_eq!(host.read_id().record(), 2);
    assert!((host.now - first).abs_diff((512 + 62 + 82) * 32) <= 4);
}

/// The head stays loaded for the unload time, and a command within it starts at once.
#[test]
fn the_head_is_loaded_only_after_a_rest() {
    let mut host = Host::with(nine_sectors());
    host.send(&[0x03, 0xA1, 10 << 1 | 1]);
    let mut time_to_start = |rest| {
        host.now += rest;
        host.send(&[0x4A, 0]);
        let sent = host.now;
        while host.status() & main::EXECUTING == 0 {}
        let taken = host.now - sent;
        host.finish(&[]);
        taken / 1000
    };
    assert_eq!([0, 30_000, 35_000].map(&mut time_to_start), [39, 0, 39]);
}

#[test]
fn a_missing_sector_is_given_up_at_the_second_index_pulse() {
    let mut host = Host::with(nine_sectors());
    host.now = 10 * REVOLUTION + 50_000;
    assert_eq!(host.read(10, 2).status(), [0x40, 0x04, 0]);
    assert_eq!(host.now / 1000, 12 * REVOLUTION / 1000);
    assert_eq!(
        host.read(1, 1).status(),
        [0x40, 0x04, 0],
        "the size is part of the ID"
    );
}

#[test]
fn no_mark_is_found_on_a_blank_track_or_in_fm() {
    assert_eq!(
        Host::with(Track::default()).read_id().status(),
        [0x40, 0x01, 0]
    );
    let fm = Host::with(nine_sectors()).access(READ & !0x40, [1, 1], 2, &[]);
    assert_eq!(fm.status(), [0x40, 0x01, 0]);
}

#[test]
fn what_is_written_reads_back_under_its_mark() {
    let mut host = Host::with(nine_sectors());
    let written = host.access(WRITE, [2, 3], 2, &[1, 2, 3]);
    assert_eq!(written.status(), END_OF_CYLINDER);
    assert_eq!(host.access(READ, [2, 3], 2, &[]).data, written.data);
    assert_eq!(host.fdc.drive(0).writes(), 2);

    host.access(WRITE_DELETED, [2, 2], 2, &[9]);
    assert_eq!(
        host.access(READ_DELETED, [2, 2], 2, &[]).status(),
        END_OF_CYLINDER
    );
}

#[test]
fn a_protected_disc_is_neither_written_nor_formatted() {
    let mut host = Host::with(nine_sectors());
    let disc = host.fdc.drive_mut(0).eject().unwrap();
    host.fdc.drive_mut(0).insert(disc, true);
    assert_eq!(
        host.access(WRITE, [1, 1], 2, &[0]).status(),
        [0x40, 0x02, 0]
    );
    assert_eq!(
        host.run(&[0x4D, 0, 2, 1, 82, 0], &[0]).status(),
        [0x40, 0x02, 0]
    );
    assert_eq!(host.run(&[0x04, 0], &[]).result, [0x70]);
    assert_eq!(host.track(), &nine_sectors());
}

/// The data sheet lists the missed overrun on the last byte as a fault of the uPD765A.
#[test]
fn a_late_host_overruns_except_on_the_last_byte() {
    for (served, status) in [
        (3, [0x40, 0x10, 0]),
        (510, [0x40, 0x10, 0]),
        (511, END_OF_CYLINDER),
    ] {
        let mut host = Host::with(nine_sectors());
        host.start(READ, [1, 1], 2);
        host.serve(served, &[]);
        host.now += REVOLUTION;
        assert_eq!(host.finish(&[]).status(), status);
    }
}

/// Some protections read a gap with interrupts enabled, and put up with the bytes they lose.
#[test]
fn the_rest_of_a_sector_is_still_offered_after_an_overrun() {
    let mut host = Host::with(nine_sectors());
    host.start(READ, [1, 9], 2);
    host.serve(100, &[]);
    host.now += 11 * 32;
    let rest = host.finish(&[]);
    assert_eq!(
        (rest.data.len(), rest.status()),
        (512 - 100 - 10, [0x40, 0x10, 0])
    );
}

/// The write gate stays open to the end of the field, and the data register is all there is.
#[test]
fn an_overrun_write_fills_the_sector_with_its_last_byte() {
    let mut host = Host::with(nine_sectors());
    host.start(WRITE, [1, 9], 2);
    host.serve(3, &[5, 6, 7]);
    host.now += REVOLUTION;
    assert_eq!(host.finish(&[]).result, [0x40, 0x10, 0, 0, 0, 1, 2]);
    assert_eq!(host.read(1, 2).data, [&[5, 6][..], &[7; 510]].concat());
}

/// Nothing in a CPC answers a DMA request.
#[test]
fn dma_mode_passes_no_data() {
    let mut host = Host::with(nine_sectors());
    host.send(&[0x03, 0xA1, 0x02]);
    let read = host.read(1, 2);
    assert_eq!((read.data.len(), read.status()), (0, [0x40, 0x10, 0]));
}

/// The chip looks at the ready line between sectors, and not while idle polling is held up.
#[test]
fn stopping_the_motor_ends_a_read_after_the_present_sector() {
    let mut host = Host::with(nine_sectors());
    host.start(READ, [1, 9], 2);
    host.serve(100, &[]);
    host.motor(false);
    let rest = host.finish(&[]);
    assert_eq!(
        (rest.data.len(), rest.status(), rest.record()),
        (412, [0x48, 0, 0], 2)
    );
    assert_eq!(host.sense(), [0x80]);
    host.now += TICK;
    assert_eq!(host.sense(), [0xC8, 0]);
}

#[test]
fn a_128_byte_sector_is_cut_to_the_data_length() {
    let mut host = Host::with(track([sector(1, 0)]));
    assert_eq!(
        host.run(&[READ, 0, 0, 0, 1, 0, 1, 0x2A, 40], &[]).data,
        [1; 40]
    );
}

#[test]
fn multi_track_goes_on_at_sector_1_of_the_second_side() {
    let mut host = Host::with(nine_sectors());
    let mut disc = host.fdc.drive_mut(0).eject().unwrap();
    let mut back = track([sector(1, 2), sector(2, 2)]);
    back.sectors
        .iter_mut()
        .for_each(|sector| sector.id.head = 1);
    *disc.track_mut(0, 1) = back;
    host.fdc.drive_mut(0).insert(disc, false);
    let read = host.access(READ | 0x80, [2, 2], 2, &[]);
    assert_eq!(read.data, [[2; 512], [1; 512], [2; 512]].concat());
    assert_eq!(read.result, [0x44, 0x80, 0, 0, 1, 2, 2]);
}

/// The 3-inch drive has no side line.
#[test]
fn a_single_sided_drive_ignores_the_head_bit() {
    let mut host = Host::with(track([sector(1, 2)]));
    assert_eq!(host.run(&[0x4A, 4], &[]).result, [0x04, 0, 0, 0, 0, 1, 2]);
}

#[test]
fn scans_stop_at_the_first_sector_that_satisfies_them() {
    let (equal, low, high) = (0x51, 0x59, 0x5D);
    for (code, wanted, st2, record) in [
        (equal, 4, 0x08, 4),
        (equal, 0xFF, 0x08, 3),
        (equal, 20, 0x04, 6),
        (low, 5, 0x00, 3),
        (low, 2, 0x04, 6),
        (high, 5, 0x08, 5),
        (high, 1, 0x00, 3),
    ] {
        let scan = Host::with(nine_sectors()).access(code, [3, 6], 2, &[wanted]);
        assert_eq!(
            (scan.status(), scan.record()),
            ([0, 0, st2], record),
            "{code:X} {wanted}"
        );
    }
}

/// Read Track starts at the index hole, takes sectors as they come and counts them in R.
#[test]
fn read_track_ignores_the_order_of_the_ids() {
    let mut host = Host::with(track([5, 9, 6].map(|record| sector(record, 2))));
    let read = host.access(READ_TRACK, [5, 2], 2, &[]);
    assert_eq!(read.data, [[5; 512], [9; 512]].concat());
    assert_eq!((read.status(), read.record()), ([0x40, 0x84, 0], 2));
}

fn format(host: &mut Host, size_code: u8, gap: u8, ids: &[[u8; 4]]) -> Outcome {
    host.run(
        &[0x4D, 0, size_code, ids.len() as u8, gap, 0xAA],
        &ids.concat(),
    )
}

#[test]
fn formatting_runs_from_index_to_index() {
    let mut host = Host::with(nine_sectors());
    host.now = 10 * REVOLUTION + 50_000;
    assert_eq!(
        format(&mut host, 1, 40, &[[0, 0, 8, 1], [0, 0, 3, 1]]).status(),
        [0; 3]
    );
    assert_eq!(host.now / 1000, 12 * REVOLUTION / 1000);
    assert_eq!([(); 3].map(|()| host.read_id().record()), [8, 3, 8]);
    assert_eq!(host.read(3, 1).data, [0xAA; 256]);
}

/// This is how a program unformats a track.
#[test]
fn a_format_longer_than_the_track_wipes_its_own_start() {
    let mut host = Host::with(nine_sectors());
    format(&mut host, 6, 82, &[[0, 0, 1, 6]]);
    assert_eq!(host.read_id().status(), [0x40, 0x01, 0]);
    format(
        &mut host,
        2,
        82,
        &(1..=11).map(|record| [0, 0, record, 2]).collect::<Vec<_>>(),
    );
    assert_eq!([(); 2].map(|()| host.read_id().record()), [11, 11]);
}

/// The ID's size decides how much is read or written, whatever the format laid down.
#[test]
fn writing_an_overstated_sector_cures_it_and_wipes_its_neighbours() {
    let mut host = Host::with(Track::default());
    format(
        &mut host,
        1,
        5,
        &(1..=9).map(|record| [0, 0, record, 3]).collect::<Vec<_>>(),
    );
    assert_eq!(host.read(2, 3).status(), [0x40, 0x20, 0x20]);
    host.access(WRITE, [2, 2], 3, &[1]);
    assert_eq!(host.read(2, 3).status(), END_OF_CYLINDER);
    assert_eq!(
        [(); 6].map(|()| host.read_id().record()),
        [6, 7, 8, 9, 1, 2]
    );
}

#[test]
fn a_debugger_is_told_the_phase_and_the_last_command() {
    let mut host = Host::with(track([sector(7, 2)]));
    host.send(&[0x4A, 0]);
    host.await_request();
    let expected = "status &D0, result phase, bytes left: 7\n\
                    last command [4A, 00]\n\
                    last disc result [00, 00, 00, 00, 00, 07, 02]";
    assert_eq!(host.fdc.describe(), expected);
}
