//! HSYNC, VSYNC, the interrupt that is counted from them, and the monitor that follows them.

use crate::rig::{LEFT, Rig, TOP, on_each_type};

/// Types 0 and 1 take a width of 0 as "none"; the others count all the way round (§14.5).
#[test]
fn an_hsync_width_of_0_is_none_or_16() {
    let length = on_each_type(|rig| rig.set(3, 0x80).hsync_length());
    assert_eq!(length, [None, None, Some(16), Some(16), Some(16)]);
}

/// The width is matched on equality; but type 1 heeds "none" at any time (§14.4).
#[test]
fn an_hsync_width_lowered_too_late_wraps_round() {
    let left = on_each_type(|rig| rig.seek(1, 0, 52).set(3, 0x80).run(1).video.registers());
    let count = left.map(|registers| registers.hsync_characters);
    assert_eq!(count, [Some(7), None, Some(7), Some(6), Some(6)]);
}

/// Only type 0 refuses to start an HSYNC in the character in which one ends (§15.3).
#[test]
fn hsyncs_run_together_except_on_type_0() {
    let left = on_each_type(|rig| rig.seek(1, 0, 50).set(2, 60).hsync_length());
    assert_eq!(left, [Some(10), Some(26), Some(26), Some(27), Some(27)]);
}

/// Types 1 and 2 have no setting for VSYNC's length (§14.2).
#[test]
fn vsync_is_always_16_lines_on_types_1_and_2() {
    let lines = on_each_type(|rig| rig.vsync_length().unwrap() / 64);
    assert_eq!(lines, [8, 16, 16, 8, 8]);
}

/// Type 0 starts a character late and counts from the next line; types 1 and 2 count this one; the
/// ASICs compare only as a row starts (§16.4).
#[test]
fn writing_r7_with_the_present_row_starts_vsync() {
    let times = on_each_type(|rig| {
        let start = rig.set(3, 0x0E).seek(5, 2, 20).set(7, 5).time_to_vsync();
        (start.unwrap(), rig.vsync_length().unwrap())
    });
    let next_frame = (19968 - 2 * 64 - 20, 1024);
    assert_eq!(
        times,
        [(1, 1024 + 43), (0, 1004), (0, 1004), next_frame, next_frame]
    );
}

/// In a line's first two characters the match is noted but not acted on (§16.4.1.1), and a row
/// has only one (SHAKER A I).
#[test]
fn type_0_loses_a_vsync_asked_for_too_early_in_the_line() {
    let mut rig = Rig::new(0);
    rig.seek(5, 0, 1)
        .set(7, 5)
        .run(16)
        .set(7, 16)
        .run(8)
        .set(7, 5);
    assert_eq!(rig.time_to_vsync(), Some(19968 - 25));
}

/// Type 2 counts a VSYNC that starts during HSYNC, but never raises the pin (§15.4.4).
#[test]
fn type_2_has_a_ghost_vsync_when_hsync_reaches_the_line_end() {
    let seen = [13, 14].map(|width| {
        Rig::new(2)
            .set(2, 50)
            .set(3, width)
            .time_to_vsync()
            .is_some()
    });
    assert_eq!(seen, [true, false]);
}

/// A 6845 waits for C4 = R7 to lapse before the next VSYNC; an ASIC starts again at once (§16.3).
#[test]
fn a_lasting_match_gives_endless_vsync_only_on_an_asic() {
    let ends = on_each_type(|rig| {
        rig.set(7, 0)
            .seek(0, 1, 5)
            .set(4, 0)
            .vsync_length()
            .is_some()
    });
    assert_eq!(ends[1..], [true, true, false, false]);
}

/// The gate array counts the ends of 52 HSYNCs, which an ASIC sends a character later (§27.6).
#[test]
fn interrupts_come_every_52_lines_just_after_hsync() {
    let seen = on_each_type(|rig| {
        rig.time_to_interrupt();
        (
            rig.time_to_interrupt().unwrap(),
            rig.video.registers().character,
        )
    });
    assert_eq!(
        seen,
        [(3328, 61), (3328, 61), (3328, 61), (3328, 62), (3328, 62)]
    );
}

/// Two lines into VSYNC the count restarts, with an interrupt only if 32 lines have gone (§27.3.2).
#[test]
fn vsync_realigns_the_interrupts() {
    let lines_later = [(26, 2), (27, 0)].map(|(row, raster)| {
        let mut rig = Rig::new(0);
        rig.seek(row, raster, 5).video.gate_array_write(0x91);
        rig.time_to_interrupt().unwrap() / 64 + 1
    });
    assert_eq!(lines_later, [32, 26 + 52]);
}

/// Taking an interrupt late clears bit 5 of the count, to keep the next one away (§27.3.1).
#[test]
fn a_late_acknowledge_puts_off_the_next_interrupt() {
    let mut rig = Rig::new(0);
    rig.time_to_interrupt();
    assert_eq!(rig.run(40 * 64).time_to_interrupt(), Some(44 * 64));
}

/// The write's strobe outlasts its microsecond, and holds the count at zero (§27.2).
#[test]
fn restarting_the_count_as_hsync_ends_wins_over_the_count() {
    let counts = [58, 59].map(|c0| {
        let mut rig = Rig::new(0);
        rig.seek(2, 0, c0).video.gate_array_write(0x91);
        rig.run(10).video.registers().interrupt_lines
    });
    assert_eq!(counts, [1, 0]);
}

fn left_edge_with(register: u8, value: u8) -> usize {
    let mut rig = Rig::new(0);
    rig.set(register, value).finish_frame();
    rig.finish_frame();
    rig.stretch(TOP, 0).unwrap().0
}

/// The monitor centres itself on the pulse, which the gate array ends 6 µs into HSYNC. The CRTC
/// ends a shorter one two pixels after the microsecond, so the first step is a pixel less (§14.3).
#[test]
fn the_picture_moves_with_hsync_and_by_half_its_narrowing() {
    assert_eq!(left_edge_with(2, 47), LEFT - 16);
    let edges = [8, 6, 5, 4].map(|width| left_edge_with(3, width));
    assert_eq!(edges, [LEFT, LEFT, LEFT + 7, LEFT + 15]);
}

/// The sweep has a flywheel, so it takes some lines to follow (§15.7).
#[test]
fn the_picture_bends_where_hsync_moves() {
    let mut rig = Rig::new(0);
    rig.seek(10, 0, 0).set(2, 47).finish_frame();
    let edges = [80, 82, 86, 110].map(|y| rig.stretch(TOP + y, 0).unwrap().0);
    assert!(
        edges.is_sorted_by(|upper, lower| upper > lower),
        "{edges:?}"
    );
    assert_eq!((edges[0], edges[3]), (LEFT, LEFT - 16));
}

/// Smooth scrolls switch R3 on every line, to put the picture between two places. Switching R2 is
/// twice the step, and shows (§14.3).
#[test]
fn the_picture_settles_between_pulses_that_alternate() {
    let edges = [(3, [4, 5]), (2, [46, 47])].map(|(register, values)| {
        let mut rig = Rig::new(0);
        for line in 0..100 {
            rig.set(register, values[line % 2]).run(64);
        }
        let edges = [80, 81].map(|y| rig.stretch(TOP + y, 0).unwrap().0);
        (edges[0].min(edges[1]), edges[0].max(edges[1]))
    });
    assert_eq!(edges, [(LEFT + 11, LEFT + 11), (LEFT - 9, LEFT - 7)]);
}

#[test]
fn the_monitor_holds_60_hz_and_lines_of_65_microseconds() {
    let mut rig = Rig::new(0);
    rig.set(0, 64)
        .set(4, 31)
        .set(5, 6)
        .set(7, 27)
        .run(100_000)
        .finish_frame();
    assert_eq!(rig.finish_frame(), 262 * 65);
    assert_eq!(rig.stretch(TOP, 0), rig.stretch(TOP + 100, 0));
}

/// Without sync its oscillators run freely, a little slow.
#[test]
fn frames_go_on_without_vsync() {
    let mut rig = Rig::new(0);
    rig.set(7, 127).finish_frame();
    assert_eq!(rig.finish_frame(), 352 * 64);
}
