use super::*;

fn seek(host: &mut Host, cylinder: u8) -> Vec<u8> {
    host.send(&[0x0F, 0, cylinder]);
    host.await_interrupt()
}

fn cylinder(host: &mut Host) -> u8 {
    host.fdc.run_to(host.now);
    host.fdc.drive(0).cylinder()
}

#[test]
fn a_seek_takes_the_specified_time_for_each_step() {
    for (rate, step_time) in [(0x0, 32_768), (0xA, 12_288), (0xF, 2_048)] {
        let mut host = Host::with(nine_sectors());
        host.send(&[0x03, rate << 4 | 1, 3]);
        let began = host.now;
        assert_eq!(seek(&mut host, 20), [0x20, 20]);
        assert!((host.now - began).abs_diff(20 * step_time) < 200);
        assert_eq!(cylinder(&mut host), 20);
    }
}

#[test]
fn a_unit_is_busy_until_its_seek_is_sensed() {
    let mut host = Host::with(nine_sectors());
    host.send(&[0x0F, 0, 2]);
    host.now += 10 * STEP;
    assert_eq!(host.status(), 0x81);
    assert_eq!(host.sense(), [0x20, 2]);
    assert_eq!(host.status(), 0x80);
}

/// The chip was made for 77-track discs.
#[test]
fn recalibrate_gives_up_after_77_steps() {
    let mut host = Host::with(nine_sectors());
    seek(&mut host, 80);
    for (result, head) in [([0x70, 0], 3), ([0x20, 0], 0)] {
        host.send(&[0x07, 0]);
        assert_eq!(host.await_interrupt(), result);
        assert_eq!(cylinder(&mut host), head);
    }
}

#[test]
fn a_seek_stops_when_the_drive_is_no_longer_ready() {
    let mut host = Host::with(nine_sectors());
    host.send(&[0x0F, 0, 39]);
    host.now += STEP * 3 / 2;
    host.motor(false);
    host.now += STEP;
    assert_eq!(host.sense(), [0x68, 2]);
}

/// Some loaders repeat the command until they sense its end.
#[test]
fn repeating_a_seek_loses_no_steps() {
    let mut host = Host::with(nine_sectors());
    host.send(&[0x0F, 0, 3]);
    while host.sense() == [0x80] {
        host.send(&[0x0F, 0, 3]);
    }
    assert_eq!(cylinder(&mut host), 3);
}

/// One sequencer both steps and reads.
#[test]
fn stepping_pauses_while_the_disc_is_read() {
    let mut host = Host::with(nine_sectors());
    host.send(&[0x0F, 0, 39]);
    host.now += STEP * 3 / 2;
    host.send(&[0x4A, 0]);
    host.await_request();
    assert_eq!(cylinder(&mut host), 2);
    host.finish(&[]);
    assert_eq!(host.await_interrupt(), [0x20, 39]);
}

/// Units 0 and 2 are one drive, whose stepper cannot follow two pulses at once.
#[test]
fn two_units_seeking_together_move_their_one_head_once() {
    let mut host = Host::with(nine_sectors());
    host.send(&[0x0F, 0, 5, 0x0F, 2, 5]);
    host.now += 6 * STEP;
    assert_eq!([host.sense(), host.sense()], [[0x20, 5], [0x22, 5]]);
    assert_eq!(cylinder(&mut host), 5);
}

#[test]
fn a_drive_is_ready_once_its_disc_is_up_to_speed() {
    let mut host = Host::with(nine_sectors());
    let signals = |host: &mut Host, unit| host.run(&[0x04, unit], &[]).result[0];
    assert_eq!(
        [0, 1, 2].map(|unit| signals(&mut host, unit)),
        [0x30, 0x11, 0x32]
    );
    host.motor(false);
    host.now += SPIN_UP;
    assert_eq!([host.sense(), host.sense()], [[0xC8, 0], [0xCA, 0]]);
    host.motor(true);
    host.now += SPIN_UP / 2;
    assert_eq!(host.read(1, 2).status(), [0x48, 0, 0]);
    host.now += SPIN_UP / 2;
    assert_eq!(host.sense(), [0xC0, 0]);
}

/// Some loaders turn the motor off and on, and expect the drive to be ready at once.
#[test]
fn a_disc_that_has_hardly_slowed_stays_ready() {
    for (pause, signals) in [(60, 0x30), (READY_LAG, 0x10)] {
        let mut host = Host::with(nine_sectors());
        host.motor(false);
        host.now += pause;
        host.motor(true);
        assert_eq!(host.run(&[0x04, 0], &[]).result, [signals]);
        host.now += pause;
        assert_eq!(host.run(&[0x04, 0], &[]).result, [0x30]);
    }
}

#[test]
fn commands_without_options_are_invalid_with_option_bits() {
    let mut host = Host::with(nine_sectors());
    for code in [0x00, 0x10, 0x1F, 0x43, 0x44, 0x27, 0x88, 0x4F] {
        assert_eq!(host.run(&[code], &[]).result, [0x80]);
    }
}

/// Two OUTs in a row leave the chip no time to take the first. One loader sets its inks through
/// addresses that also reach the controller, and would otherwise be sending Specify.
#[test]
fn a_command_byte_sent_too_soon_replaces_the_one_before() {
    let mut host = Host::with(nine_sectors());
    host.fdc.write_data(host.now, 0x03);
    host.fdc.write_data(host.now + 4, 0x55);
    assert_eq!(host.finish(&[]).result, [0x80]);
}
