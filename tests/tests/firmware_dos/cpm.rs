//! The BIOS of CP/M 2.2, under a system of the test's own in place of the CCP and the BDOS.

use ayocpc_media::{Disc, Format};
use ayocpc_tests::{Model, boot, under_both_firmwares};

use crate::caller::{disc_in, insert_disc};

fn sector(disc: &mut Disc, track: u8, number: u8) -> &mut [u8] {
    let mut sectors = disc.track_mut(track, 0).sectors.iter_mut();
    &mut sectors
        .find(|sector| sector.id.record == number)
        .unwrap()
        .data
}

/// The system lies at &9700, and so the BIOS's jumps at &AD00.
#[rustfmt::skip]
fn system_disc() -> Disc {
    let warm_boot = [0x03, 0x03, 0x03, 0xC5, 0xC9];
    let jump_to_start = [0xC3, 0x5C, 0x9A];
    let start = [
        0x31, 0x00, 0x02,                           // a stack beneath the lower ROM
        0xD9, 0x01, 0x00, 0x00, 0xD9, 0xFB, 0x76,   // use BC', and take an interrupt
        0x3E, 0x81, 0x32, 0x03, 0x00,               // the usual devices
        0x0E, 0x00, 0x59, 0xCD, 0x1B, 0xAD,         // drive A
        0x01, 0x05, 0x00, 0xCD, 0x1E, 0xAD,         // track 5
        0x01, 0x06, 0x00, 0xCD, 0x21, 0xAD,         // record 6
        0x01, 0x00, 0x30, 0xCD, 0x24, 0xAD,         // at &3000
        0x21, 0x00, 0x40, 0x34, 0x7E, 0x3D,         // count the boots
        0x20, 0x15,                                 // and after the first,
        0xCD, 0x09, 0xAD,                           // pass over the Return that is waiting,
        0xCD, 0x09, 0xAD, 0x32, 0x00, 0x30,         // take a key,
        0x0E, 0x01, 0xCD, 0x2A, 0xAD,               // write it,
        0xAF, 0x32, 0x00, 0x30, 0xC3, 0x00, 0x00,   // forget it and boot again
        0xCD, 0x27, 0xAD, 0x3A, 0x00, 0x30, 0x4F,   // after the second, read it,
        0xC5, 0xCD, 0x0C, 0xAD,                     // show it
        0xC1, 0xCD, 0x0F, 0xAD, 0x18, 0xFE,         // and print it
    ];
    let mut disc = Disc::blank(Format::System);
    sector(&mut disc, 0, 0x41)[..warm_boot.len()].copy_from_slice(&warm_boot);
    sector(&mut disc, 0, 0x48)[..jump_to_start.len()].copy_from_slice(&jump_to_start);
    sector(&mut disc, 0, 0x49)[0x15C..][..start.len()].copy_from_slice(&start);
    disc
}

under_both_firmwares! {
    fn a_key_goes_to_the_disc_and_after_a_warm_boot_to_the_screen_and_the_printer(firmware) {
        let mut driver = boot(Model::Cpc6128, firmware);
        insert_disc(&mut driver, 0, system_disc());
        driver.type_text("|CPM\n").unwrap();
        driver.wait(8.0);
        driver.type_text("%").unwrap();
        driver.until("%", 10.0).unwrap();
        driver.wait(0.5);
        assert_eq!(driver.machine().peek(0x4000), 2);
        assert_eq!(driver.machine().peek_word(0x0006), 0x9F06);
        assert_eq!(driver.machine_mut().peripherals_mut().take_printed(), b"%");
        assert_eq!(sector(&mut disc_in(&driver, 0), 5, 0x42)[2 * 128], b'%');
        assert_eq!(driver.take_failure(), None);
    }
}
