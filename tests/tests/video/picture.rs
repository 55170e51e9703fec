//! Addresses, pixels and the border.

use crate::rig::{BLACK, BORDER, COLOURS, LEFT, Rig, TOP, on_each_type};

/// Pen 3 in mode 1, for a line of the screen at &4000.
fn with_marked_line(rig: &mut Rig, raster: usize) -> &mut Rig {
    rig.ram[0x4000 + raster * 0x800..][..80].fill(0xFF);
    rig
}

/// The pen is bits 7, 3, 5 and 1 of a shift register, of which a mode uses the first one, two or
/// four. Mode 3 is mode 0's pixels with mode 1's pens (§9.1).
#[test]
fn each_mode_decodes_a_byte() {
    let pixels = [0, 1, 2, 3].map(|mode| {
        let mut rig = Rig::new(3);
        rig.ram[0xC000] = 0b1001_1110;
        rig.video.gate_array_write(0x80 | mode);
        rig.finish_frame();
        rig.finish_frame();
        rig.pens(TOP)[LEFT..][..8].to_vec()
    });
    let expected = [
        [11, 11, 11, 11, 6, 6, 6, 6],
        [3, 3, 2, 2, 2, 2, 1, 1],
        [1, 0, 0, 1, 1, 1, 1, 0],
        [3, 3, 3, 3, 2, 2, 2, 2],
    ];
    assert_eq!(pixels, expected);
}

/// Mode 2 skips a stage of the gate array's pipeline, but not of the Plus's (§9.1).
#[test]
fn mode_2_is_a_pixel_to_the_left_except_on_type_3() {
    let edges = on_each_type(|rig| {
        rig.video.gate_array_write(0x82);
        rig.finish_frame();
        rig.stretch(TOP + 5, 0).unwrap()
    });
    assert_eq!(edges, [63, 63, 63, 64, 63].map(|left| (left, 640)));
}

/// The latch is clocked by the end of the monitor's pulse, 6 µs into HSYNC (§9.3.2).
#[test]
fn a_new_mode_waits_for_hsync() {
    let edges = [51, 52].map(|c0| {
        let mut rig = Rig::new(0);
        rig.seek(1, 0, c0).video.gate_array_write(0x82);
        rig.finish_frame();
        [9, 10].map(|y| rig.stretch(TOP + y, 0).unwrap().0)
    });
    assert_eq!(edges, [[LEFT - 1, LEFT - 1], [LEFT, LEFT - 1]]);
}

/// The character on show is the one fetched before. The gate array takes an ink half way through
/// it, and the Plus's ASIC a quarter of the way (Grimware's gate array notes).
#[test]
fn an_ink_changes_within_a_character() {
    let starts = on_each_type(|rig| {
        rig.seek(1, 0, 10).set_ink(0, COLOURS[5]);
        rig.finish_frame();
        rig.stretch(TOP + 8, 5).unwrap().0 - LEFT - 9 * 16
    });
    assert_eq!(starts, [8, 8, 8, 4, 8]);
}

/// Only in type 4's ASIC does the ink skip the same stage as mode 2's pixels (§9.2.2).
#[test]
fn an_ink_changes_a_pixel_earlier_in_mode_2_on_type_4() {
    let starts = on_each_type(|rig| {
        rig.video.gate_array_write(0x82);
        rig.seek(1, 0, 10).set_ink(0, COLOURS[5]);
        rig.finish_frame();
        rig.stretch(TOP + 8, 5).unwrap().0 - LEFT - 9 * 16
    });
    assert_eq!(starts, [8, 8, 8, 4, 7]);
}

/// HSYNC reaches the gate array a character ahead of the pixels, except in an ASIC (§14.6).
#[test]
fn hsync_is_black_from_a_pixel_that_depends_on_the_type() {
    let stretches = on_each_type(|rig| {
        rig.seek(1, 0, 2)
            .set(3, 2)
            .set(2, 10)
            .run(20)
            .set(2, 46)
            .set(3, 14);
        rig.finish_frame();
        let (start, length) = rig.stretch(TOP + 8, BLACK).unwrap();
        (start - LEFT - 9 * 16, length)
    });
    assert_eq!(stretches, [(3, 32), (4, 32), (2, 33), (16, 32), (17, 32)]);
}

/// A write that makes the match arrives a T-state after the clock would have (§14.6.1).
#[test]
fn hsync_started_by_a_write_is_black_four_pixels_later() {
    let mut rig = Rig::new(0);
    rig.set(3, 2)
        .run(10)
        .set(2, 10)
        .run(20)
        .set(2, 46)
        .set(3, 14);
    rig.finish_frame();
    assert_eq!(rig.stretch(TOP, BLACK), Some((LEFT + 9 * 16 + 7, 28)));
}

/// A width written just as the count reaches it ends HSYNC a T-state late. An ASIC compares on the
/// clock alone, and so counts all the way round (§9.3.4.4, §14.4.3, §14.4.4).
#[test]
fn hsync_ended_by_a_write_is_black_four_pixels_longer_or_wraps_on_an_asic() {
    let ends = on_each_type(|rig| {
        rig.seek(1, 0, 2).set(2, 10);
        rig.time_until(|video| video.registers().hsync_characters == Some(2));
        rig.set(3, 2).run(20).set(2, 46).set(3, 14).finish_frame();
        let (start, length) = rig.stretch(TOP + 8, BLACK).unwrap();
        start + length - LEFT - 11 * 16
    });
    assert_eq!(ends, [7, 7, 6, 17 * 16, 17 * 16 + 1]);
}

/// A width of 0 written as HSYNC starts comes a T-state after the pin has risen (§14.4.4).
#[test]
fn hsync_cancelled_as_it_starts_leaves_a_sliver_of_black() {
    let slivers = [0, 1].map(|kind| {
        let mut rig = Rig::new(kind);
        rig.seek(1, 0, 2).set(2, 10).run(8).set(3, 0).run(20);
        rig.set(2, 46).set(3, 14).finish_frame();
        let (start, length) = rig.stretch(TOP + 8, BLACK).unwrap();
        (start - LEFT - 9 * 16, length)
    });
    assert_eq!(slivers, [(3, 4), (4, 3)]);
}

/// A 2 µs HSYNC changes the mode in mid-byte, with the byte partly shifted out (§9.3.4.3).
#[test]
fn a_mode_change_in_mid_line_reuses_the_shifted_byte() {
    let mut rig = Rig::new(1);
    rig.ram[0xC000..][..80].fill(0b0010_0010);
    rig.video.gate_array_write(0x80);
    rig.set(3, 2)
        .set(2, 10)
        .run(20)
        .set(2, 46)
        .set(3, 14)
        .finish_frame();
    assert_eq!(
        rig.pens(TOP)[LEFT + 11 * 16 + 4..][..8],
        [3, 3, 3, 3, 12, 12, 12, 12]
    );
}

/// The gate array keeps the picture black for 26 HSYNCs from the start of VSYNC (§16.2.1).
#[test]
fn vsync_blacks_out_26_lines() {
    let mut rig = Rig::new(0);
    rig.set(7, 5).seek(6, 0, 0).set(7, 30).finish_frame();
    let black = (0..272).filter(|&y| rig.pens(y)[400] == BLACK);
    assert_eq!(
        black.collect::<Vec<_>>(),
        Vec::from_iter(TOP + 40..TOP + 66)
    );
}

/// VSYNC has a pin of its own, with other delays than HSYNC's, and no ASIC holds it back (§16.2.1).
#[test]
fn vsync_is_black_from_a_pixel_that_depends_on_the_type() {
    let starts = on_each_type(|rig| {
        rig.set(7, 5).seek(6, 0, 0).set(7, 30).finish_frame();
        rig.stretch(TOP + 40, BLACK).unwrap().0 + 16 - LEFT
    });
    assert_eq!(starts, [3, 4, 3, 0, 0]);
}

/// On types 0 and 1 the black of VSYNC ends a pixel after the HSYNC that it counts last (§14.8).
#[test]
fn the_black_of_vsync_outlasts_hsync_on_types_0_and_1() {
    let ends = on_each_type(|rig| {
        rig.set(7, 5).seek(8, 1, 2).set(3, 2).set(2, 10).run(20);
        rig.set(2, 46).set(3, 14).set(7, 30).finish_frame();
        rig.stretch(TOP + 65, BLACK).unwrap().1 - LEFT - 11 * 16
    });
    assert_eq!(ends, [4, 5, 3, 16, 17]);
}

/// Type 0 ends HSYNC on the clock even if C0 = R2 again. A new width then revives it, as late as
/// any write, and the gate array sees two (§15.3.3).
#[test]
fn type_0_shows_four_pixels_between_an_hsync_and_its_revival() {
    let mut rig = Rig::new(0);
    rig.seek(1, 0, 2).set(3, 2).set(2, 10).run(9).set(2, 12);
    let counted = rig.video.registers().interrupt_lines;
    rig.run(1).set(3, 4).run(10);
    assert_eq!(rig.video.registers().interrupt_lines, counted + 2);
    rig.set(2, 46).set(3, 14).finish_frame();
    assert_eq!(
        rig.pens(TOP + 8)[LEFT + 11 * 16 + 2..][..6],
        [BLACK, 0, 0, 0, 0, BLACK]
    );
}

/// Type 1 reads R12 and R13 on every line of the first row, the others once a frame (§20.3).
#[test]
fn type_1_takes_a_new_start_address_during_the_first_row() {
    let moved = on_each_type(|rig| {
        with_marked_line(rig, 3)
            .seek(0, 2, 20)
            .set(12, 0x10)
            .finish_frame();
        rig.stretch(TOP + 3, 3).is_some()
    });
    assert_eq!(moved, [false, true, false, false, false]);
}

/// Type 2 reads them at C0 = R1 of the line before (§20.3.3).
#[test]
fn type_2_needs_the_start_address_before_the_last_border() {
    let moved = [(2, 40), (2, 41), (0, 63)].map(|(kind, c0)| {
        let mut rig = Rig::new(kind);
        with_marked_line(&mut rig, 0)
            .seek(38, 7, c0)
            .set(12, 0x10)
            .finish_frame();
        rig.stretch(TOP, 3).is_some()
    });
    assert_eq!(moved, [true, false, true]);
}

/// R5 raised from 0 in a line's last character makes type 1 read them in any row (§11.6).
#[test]
fn type_1_reloads_its_address_when_r5_is_raised_at_the_line_end() {
    let moved = [62, 63].map(|c0| {
        let mut rig = Rig::new(1);
        with_marked_line(&mut rig, 3)
            .seek(9, 2, 5)
            .set(12, 0x10)
            .seek(9, 2, c0);
        rig.set(5, 1).run(4).set(5, 0).finish_frame();
        rig.stretch(TOP + 75, 3).is_some()
    });
    assert_eq!(moved, [false, true]);
}

/// After that, even frames note no row's address and so repeat the row, whatever its height
/// (§11.6.1; SHAKER, module D, test 9).
#[test]
fn type_1_then_repeats_its_rows_on_even_frames() {
    let repeats = [6, 7].map(|last_raster| {
        [0, 1].map(|frames_after_even| {
            let mut rig = Rig::new(1);
            with_marked_line(&mut rig, 0).set(8, 3).run(4).set(8, 0);
            rig.run(frames_after_even * 19968).seek(9, 2, 63);
            rig.set(12, 0x10).set(5, 1).run(4).set(5, 0);
            rig.set(9, last_raster).seek(13, 0, 0);
            let rows = (TOP + 75..TOP + 98).filter(|&y| rig.stretch(y, 3).is_some());
            rows.count()
        })
    });
    assert_eq!(repeats, [[3, 0]; 2]);
}

/// The repeats are a stray piece of interlaced video, so switching that off ends them (§11.6.2).
#[test]
fn type_1_stops_repeating_once_interlace_is_switched_on_and_off() {
    let mut rig = Rig::new(1);
    with_marked_line(&mut rig, 4).seek(9, 1, 63).set(12, 0x10);
    rig.set(5, 1).run(4).set(5, 0).set(8, 3).run(4).set(8, 0);
    rig.seek(13, 0, 0);
    let marked = [76, 84, 92].map(|y| rig.stretch(TOP + y, 3).is_some());
    assert_eq!(marked, [true, false, false]);
}

/// Address bits 10 and 11 reach no RAM: the carry out of them changes the 16K bank (§20.5).
#[test]
fn a_line_wraps_in_its_block_or_carries_into_the_next_bank() {
    let stretches = [0x13, 0x0F].map(|high| {
        let mut rig = Rig::new(0);
        with_marked_line(&mut rig, 0)
            .set(12, high)
            .set(13, 0xFE)
            .finish_frame();
        rig.finish_frame();
        rig.stretch(TOP, 3)
    });
    assert_eq!(stretches, [Some((LEFT + 32, 640 - 32)); 2]);
}

/// The next row's address is noted at C0 = R1, so without that every row is the same (§17.2.2).
/// Types 0 and 2 then still drop the display for the line's last byte (§17.6.2).
#[test]
fn a_line_that_never_meets_r1_repeats_and_may_end_in_border() {
    let seen = on_each_type(|rig| {
        with_marked_line(rig, 0).set(12, 0x10).finish_frame();
        rig.seek(0, 0, 5).set(1, 64).finish_frame();
        (
            rig.stretch(TOP + 16, 3).is_some(),
            rig.stretch(TOP + 16, BORDER),
        )
    });
    let gap = (true, Some((LEFT - 8, 8)));
    assert_eq!([seen[0], seen[2], seen[3]], [gap, gap, (true, None)]);
}

/// R6 = 0 fights the start of the frame byte by byte on types 0 and 2 (§18.3.2).
#[test]
fn r6_of_0_stripes_the_first_line_on_types_0_and_2() {
    let first_lines = on_each_type(|rig| {
        rig.seek(30, 0, 0).set(6, 0).seek(0, 0, 0).finish_frame();
        assert_eq!(rig.stretch(TOP + 1, 0), None);
        rig.stretch(TOP, 0)
    });
    assert_eq!(
        first_lines,
        [Some((LEFT, 8)), None, Some((LEFT, 8)), None, None]
    );
}

/// R0 raised at the end of a two-character line counts C4 from C0 = 2, and R6 is live (§13.7.2).
#[test]
fn type_0_closes_the_display_in_mid_line_when_c4_counts_onto_r6() {
    let mut rig = Rig::new(0);
    rig.seek(24, 7, 0).set(0, 1).run(1).set(0, 63).run(200);
    let pens = rig.pens(TOP + 199);
    assert_eq!(pens[LEFT..][..32], [0; 32]);
    assert_eq!(pens[LEFT + 32..][..608], [BORDER; 608]);
}

/// Type 1 shows border for just as long as R6 is 0 (§18.3.3).
#[test]
fn r6_of_0_splits_the_border_in_on_type_1() {
    let mut rig = Rig::new(1);
    rig.seek(2, 0, 10)
        .set(6, 0)
        .run(4)
        .set(6, 25)
        .finish_frame();
    assert_eq!(
        rig.pens(TOP + 16)[LEFT + 159..][..66],
        [&[0][..], &[BORDER; 64], &[0]].concat()
    );
}

/// R8 delays the display's edges and not its addresses; types 1 and 2 lack the bits (§19.2).
#[test]
fn skew_moves_the_border() {
    let edges = [0x10, 0x20, 0x30].map(|skew| {
        on_each_type(|rig| {
            rig.set(8, skew).finish_frame();
            rig.stretch(TOP + 5, 0).map(|(left, _)| left - LEFT)
        })
    });
    let expected = [Some(16), Some(32), None].map(|moved| [moved, Some(0), Some(0), moved, moved]);
    assert_eq!(edges, expected);
}

/// A skew set as the border begins is too late for it, but delays it all the same (§19.2.5.4).
#[test]
fn type_0_doubles_a_border_that_a_new_skew_just_misses() {
    let borders = [62, 63].map(|c0| {
        let mut rig = Rig::new(0);
        rig.set(1, 63).seek(1, 0, c0).set(8, 0x10).run(4).set(8, 0);
        rig.finish_frame();
        rig.stretch(TOP + 9, BORDER)
    });
    assert_eq!(borders, [Some((LEFT, 16)), Some((LEFT - 16, 32))]);
}

/// Type 2 does not see the line start while HSYNC is high (§15.5.2).
#[test]
fn type_2_shows_only_border_when_hsync_covers_the_line_start() {
    let shown = [0, 2].map(|kind| {
        let mut rig = Rig::new(kind);
        rig.set(2, 50).set(3, 15).finish_frame();
        rig.stretch(TOP + 100, 0).is_some()
    });
    assert_eq!(shown, [true, false]);
}

#[test]
fn only_rows_that_change_are_painted() {
    let mut rig = Rig::new(0);
    rig.finish_frame();
    let before = rig.picture.paints();
    rig.finish_frame();
    assert_eq!(rig.picture.paints(), before);
    rig.ram[0xC800 + 90] = 0xF0;
    rig.run(19968);
    assert_eq!(rig.picture.paints(), before + 1);
    assert_eq!(rig.stretch(TOP + 9, 1), Some((LEFT + 80, 8)));
}
