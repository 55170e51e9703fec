//! Lines, rows and frames: what each type makes of limits that change under it.

use crate::rig::{Rig, on_each_type};

#[test]
fn the_standard_frame_is_312_lines_of_64_microseconds() {
    assert_eq!(on_each_type(Rig::frame_length), [Some(19968); 5]);
}

/// C0 is compared for equality, so a total lowered too late is met only after 255 (§13.6).
#[test]
fn c0_overruns_a_lowered_total() {
    let length = on_each_type(|rig| {
        rig.seek(2, 0, 20).set(0, 10);
        rig.time_until(|video| video.registers().raster == 1)
    });
    assert_eq!(length, [Some(256 - 20 + 11); 5]);
}

/// Only the ASICs compare C9 with "at least" (§10.3).
#[test]
fn c9_overruns_a_lowered_limit_except_on_an_asic() {
    let next = on_each_type(|rig| rig.seek(2, 4, 20).set(9, 1).next_line());
    assert_eq!(next, [(2, 5), (2, 5), (2, 5), (3, 0), (3, 0)]);
}

/// Every type compares C4 for equality, in seven bits (§12.1).
#[test]
fn c4_overruns_a_lowered_limit() {
    let next = on_each_type(|rig| rig.seek(5, 0, 9).set(4, 2).seek(127, 7, 9).next_line());
    assert_eq!(next, [(0, 0); 5]);
}

/// Types 0 and 2 latch "last line" as it begins; the others look at its end (§12).
#[test]
fn the_last_line_cannot_be_called_off_on_types_0_and_2() {
    let next = on_each_type(|rig| rig.seek(38, 7, 20).set(4, 50).next_line());
    assert_eq!(next, [(0, 0), (39, 0), (0, 0), (39, 0), (39, 0)]);
}

/// Type 0 looks for the last line in its first two characters only (§12.2).
#[test]
fn type_0_must_learn_of_the_last_line_by_its_second_character() {
    let next = [1, 2].map(|c0| Rig::new(0).seek(5, 7, c0).set(4, 5).next_line());
    assert_eq!(next, [(0, 0), (6, 0)]);
}

/// Type 2 takes no notice of a match that a write makes during HSYNC (§12.4.1).
#[test]
fn type_2_misses_a_last_line_made_during_hsync() {
    let next = [20, 50].map(|c0| Rig::new(2).seek(5, 7, c0).set(4, 5).next_line());
    assert_eq!(next, [(0, 0), (6, 0)]);
}

/// On type 2 the match must lapse between two last lines, so frames of one line overrun (§12.4.2).
#[test]
fn type_2_cannot_have_two_last_lines_in_a_row() {
    let third = [0, 2].map(|kind| {
        let mut rig = Rig::new(kind);
        rig.seek(38, 7, 62).set(4, 0).set(9, 0).next_line();
        rig.next_line()
    });
    assert_eq!(third, [(0, 0), (1, 0)]);
}

/// Type 0 has told C4 to count before the last character, and C9 not yet (§10.3.1.2).
#[test]
fn type_0_counts_c4_and_c9_when_r9_changes_in_the_last_character() {
    assert_eq!(Rig::new(0).seek(3, 7, 63).set(9, 12).next_line(), (4, 8));
}

/// Type 0 counts C4 once and has no C5; types 1 and 2 go on counting rows; the ASICs stop (§11.2).
#[test]
fn each_type_counts_adjust_lines_in_its_own_way() {
    let tenth = on_each_type(|rig| rig.set(5, 16).seek(38, 7, 5).run(9 * 64).next_line());
    assert_eq!(tenth, [(39, 9), (40, 1), (40, 1), (38, 9), (38, 9)]);
    let length = on_each_type(|rig| rig.set(5, 16).frame_length());
    assert_eq!(length, [Some(328 * 64); 5]);
}

/// Type 0 settles the adjust in the last line's third character (§11.4.2).
#[test]
fn type_0_must_learn_of_an_adjust_by_the_third_character() {
    let next = [2, 3].map(|c0| Rig::new(0).seek(38, 7, c0).set(5, 1).next_line());
    assert_eq!(next, [(39, 0), (0, 0)]);
}

/// The comparison of C4 that starts the adjust is made before the last character (SHAKER E 1).
#[test]
fn type_0_enters_the_adjust_despite_r4_changing_in_the_last_character() {
    let next = [62, 63].map(|c0| {
        Rig::new(0)
            .set(5, 20)
            .seek(38, 7, c0)
            .set(4, 50)
            .next_line()
    });
    assert_eq!(next, [(38, 8), (39, 0)]);
}

/// On type 1 an R5 of 0 matches nothing, so the frame ends only when C4 comes round (§11.3.2).
#[test]
fn type_1_stays_in_an_adjust_whose_length_is_cleared() {
    let mut rig = Rig::new(1);
    rig.set(5, 1).seek(39, 0, 4).set(5, 0);
    assert_eq!(rig.seek(127, 7, 5).seek(38, 7, 5).next_line(), (0, 0));
    assert_eq!(rig.set(5, 8).frame_length(), Some(320 * 64));
}

/// A line of two characters is over before type 0 can rule out an adjust (§13.2.5).
#[test]
fn type_0_adds_a_line_to_frames_of_two_characters() {
    let mut rig = Rig::new(0);
    rig.set(4, 0).set(9, 0).set(0, 1);
    let lines = [(); 4].map(|()| rig.next_line());
    assert_eq!(lines, [(1, 0), (0, 0), (1, 0), (0, 0)]);
}

/// Type 0 enables C9 in a line's second character, which R0 = 0 never reaches (§13.2.6).
#[test]
fn type_0_freezes_c9_while_r0_is_0() {
    let next = on_each_type(|rig| rig.seek(2, 3, 0).set(0, 0).run(2).next_line());
    assert_eq!(next, [(2, 3), (2, 6), (2, 6), (2, 6), (2, 6)]);
}

/// §21.2. The ASICs decode three bits of the register number, so R4 reads as R12.
#[test]
fn each_type_lets_different_registers_be_read() {
    let values = on_each_type(|rig| [4, 12, 15, 31].map(|r| rig.set(15, 0x5A).get(r)));
    let asic = [0x30, 0x30, 0x5A, 0x5A];
    let expected = [
        [0, 0x30, 0x5A, 0],
        [0, 0, 0x5A, 0xFF],
        [0, 0, 0x5A, 0],
        asic,
        asic,
    ];
    assert_eq!(values, expected);
}

/// Bit 5 is the lower border (§21.3.3). Bit 6 is the light pen, set at power-on until it is read.
#[test]
fn type_1_has_a_status_register() {
    let mut rig = Rig::new(1);
    assert_eq!(rig.seek(24, 7, 63).video.crtc_read(2), 0x40);
    assert_eq!(rig.run(1).video.crtc_read(2), 0x60);
    rig.get(16);
    assert_eq!(rig.video.crtc_read(2), 0x20);
}

/// The ASICs show their comparators in place of the cursor registers (§21.3.4).
#[test]
fn the_asics_show_their_comparators() {
    let mut rig = Rig::new(4);
    let horizontal = [10, 31, 39, 46, 60, 63].map(|c0| rig.seek(1, 1, c0).get(10));
    assert_eq!(horizontal, [0xFE, 0xFC, 0xFA, 0xF6, 0xEE, 0xFF]);
    let vertical = [24, 29, 38].map(|row| rig.seek(row, 7, 63).get(11) & !8);
    assert_eq!(vertical, [0x95, 0x93, 0x96]);
    rig.run(1).set(5, 3);
    let adjust_done = [(38, 7), (38, 2)].map(|(row, c9)| rig.seek(row, c9, 63).get(11) & 0x10);
    assert_eq!(adjust_done, [0, 0x10]);
}

/// Bit 2 foretells C0 = R1, which a line that ends first never reaches (§21.3.4.1).
#[test]
fn an_asic_foretells_no_border_beyond_the_line_end() {
    let foretold = [63, 64].map(|r1| Rig::new(3).set(1, r1).seek(1, 1, r1 - 1).get(10) & 4 == 0);
    assert_eq!(foretold, [true, false]);
}
