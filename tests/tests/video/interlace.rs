//! The two interlaced modes of R8.

use crate::rig::{Rig, on_each_type};

/// Every other frame has a line more and a VSYNC half a line late (§19.6, §19.7).
#[test]
fn interlaced_frames_are_312_and_a_half_lines() {
    let lengths = on_each_type(|rig| {
        rig.seek(1, 0, 0).set(8, 1).frame_length();
        rig.frame_lengths()
    });
    // The late VSYNC starts at C0 = R0 / 2, which is 31.
    assert_eq!(lengths, [[19999, 20001]; 5]);
}

/// Rows show every other line and so pass twice as fast, except on type 2, which shows two to
/// each count of C4. Types 0, 3 and 4 want R9 one lower for it (§19.4).
#[test]
fn interlaced_video_halves_the_rows_except_on_type_2() {
    let lines = [(0, 6), (1, 7), (2, 7), (3, 6), (4, 6)].map(|(kind, r9)| {
        let mut rig = Rig::new(kind);
        rig.seek(1, 0, 5).set(9, r9).set(8, 3).frame_length();
        rig.frame_lengths().iter().sum::<u64>() / 64
    });
    assert_eq!(lines, [313, 313, 625, 313, 313]);
}

/// Types 0 and 2 turn the parity over at C4 = R6, so without that the frames stay alike (§19.5.2).
#[test]
fn parity_freezes_on_types_0_and_2_when_r6_is_never_met() {
    let alike = on_each_type(|rig| {
        rig.seek(1, 0, 0).set(6, 100).set(8, 1).frame_length();
        let [shorter, longer] = rig.frame_lengths();
        shorter == longer
    });
    assert_eq!(alike, [true, false, true, false, false]);
}

/// On type 1, bit 0 of C9 is the parity, and switching on an even line makes it even (§19.5.3).
#[test]
fn type_1_has_its_parity_fixed_by_switching_interlace_on_and_off() {
    let vsync_columns = [0, 1].map(|frames| {
        let mut rig = Rig::new(1);
        rig.run(frames * 19968)
            .seek(1, 2, 5)
            .set(8, 3)
            .run(4)
            .set(8, 0);
        rig.run(4).set(8, 1).time_to_vsync();
        rig.video.registers().character
    });
    assert_eq!(vsync_columns, [31, 31]);
}

/// The switch takes two characters: an even frame clears bit 0 of C9 in the second (§19.5.3).
#[test]
fn type_1_keeps_an_odd_line_for_one_character_after_interlace_comes_on() {
    let mut rig = Rig::new(1);
    rig.set(8, 3).run(4).set(8, 0).seek(2, 3, 10).set(8, 3);
    let rasters = [0, 1].map(|micros| rig.run(micros).video.registers().raster);
    assert_eq!(rasters, [3, 2]);
}
