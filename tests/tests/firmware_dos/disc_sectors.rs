//! The sector-level commands, and booting from a disc.

use ayocpc_media::{Disc, Format};
use ayocpc_tests::{Model, boot, under_both_firmwares};

use crate::caller::{Caller, Exit, Registers, disc_in, enter, insert_disc, noise, registers};

const SET_MESSAGE: u8 = 0x81;
const SELECT_FORMAT: u8 = 0x83;
const READ_SECTOR: u8 = 0x84;
const WRITE_SECTOR: u8 = 0x85;
const FORMAT_TRACK: u8 = 0x86;
const MOVE_TRACK: u8 = 0x87;
const GET_STATUS: u8 = 0x88;
const SET_RETRY_COUNT: u8 = 0x89;

/// Makes a far call to `address` in the disc ROM.
fn far_call(caller: &mut Caller, address: u16, arguments: Registers) -> Exit {
    let [low, high] = address.to_le_bytes();
    let code = [0xDF, 0x04, 0x90, 0xC9, low, high, 7];
    caller.machine().poke_bytes(0x9000, &code);
    caller.call(0x9000, arguments)
}

fn command(caller: &mut Caller, name: u8, arguments: Registers) -> Exit {
    const KL_FIND_COMMAND: u16 = 0xBCD4;
    caller.machine().poke(0x9010, name);
    let found = caller.call(KL_FIND_COMMAND, registers(0, 0, 0, 0x9010));
    assert_eq!((found.carry, found.registers.bc as u8), (true, 7));
    far_call(caller, found.registers.hl, arguments)
}

under_both_firmwares! {
    fn a_track_is_formatted_written_and_read(firmware) {
        const TRACK_12_OF_B: u16 = 0x0C01;
        let caller = &mut Caller::new(Model::Cpc6128, firmware);
        insert_disc(&mut caller.0, 1, Disc::blank(Format::Data));
        command(caller, SELECT_FORMAT, registers(0x01, 0, 1, 0));
        let headers: Vec<u8> = (1..=8).flat_map(|sector| [12, 0, sector, 2]).collect();
        caller.machine().poke_bytes(0x4000, &headers);
        assert!(command(caller, FORMAT_TRACK, registers(0, 0, TRACK_12_OF_B, 0x4000)).carry);

        caller.machine().poke_bytes(0x4000, &noise(512));
        let sector_3 = |address| registers(0, 0x5503, TRACK_12_OF_B, address);
        assert_eq!(command(caller, WRITE_SECTOR, sector_3(0x4000)).registers, sector_3(0x4000));
        let disc = disc_in(&caller.0, 1);
        let sectors = &disc.track(12, 0).unwrap().sectors;
        assert_eq!((sectors.len(), &sectors[2].data), (8, &noise(512)));

        assert!(command(caller, READ_SECTOR, sector_3(0x5000)).carry);
        assert_eq!(caller.bytes(0x5000, 512), noise(512));
        // Where loaders call it without asking.
        assert!(far_call(caller, 0xC666, sector_3(0x6000)).carry);
        assert_eq!(caller.bytes(0x6000, 512), noise(512));
    }

    fn commands_lie_where_programs_call_them(firmware) {
        const DRIVE_AND_USER: u16 = 0xA700;
        const SECTORS_PER_TRACK: u8 = 0x10;
        let caller = &mut Caller::new(Model::Cpc6128, firmware);
        insert_disc(&mut caller.0, 0, Disc::blank(Format::Data));
        insert_disc(&mut caller.0, 1, Disc::blank(Format::Data));
        let nothing = registers(0, 0, 0, 0);
        far_call(caller, 0xCDDD, nothing);
        assert_eq!(caller.bytes(DRIVE_AND_USER, 2), [1, 0]);
        far_call(caller, 0xCDDA, nothing);
        caller.machine().poke_bytes(0x4000, &[5, 0]);
        caller.machine().registers_mut().ix = 0x4000;
        far_call(caller, 0xCDFE, registers(1, 0, 0, 0));
        assert_eq!(caller.bytes(DRIVE_AND_USER, 2), [0, 5]);
        far_call(caller, 0xD42E, nothing);
        assert!(caller.0.screen_text().contains("Drive A: user  5"));

        let exit = far_call(caller, 0xCA5C, registers(SECTORS_PER_TRACK, 1, 0, 3));
        assert_eq!(exit.registers, registers(9, 1, 0, 3));
        caller.call_with(0xBD37, 0);
        far_call(caller, 0xCCD1, nothing);
        assert_eq!(caller.open(crate::caller::CAS_IN_OPEN, "NONE").error(), Some(0x92));
        assert_eq!(caller.0.take_failure(), None);
    }

    fn a_loader_may_give_the_controller_a_command_of_its_own(firmware) {
        let caller = &mut Caller::new(Model::Cpc6128, firmware);
        insert_disc(&mut caller.0, 0, Disc::blank(Format::Data));
        let send = |byte| [0x3E, byte, 0xCD, 0x5C, 0xC9];
        let [send_gap, take_bytes] = [[0x3E, 0x11, 0xCD, 0x59, 0xC9], [0xF3, 0xCD, 0xE5, 0xC6, 0xFB]];
        let begin_and_try_at_4009 = [0xCD, 0x76, 0xC9, 0x21, 0x09, 0x40, 0xC3, 0xFF, 0xC6];
        let status_port_and_buffer = [0x01, 0x7E, 0xFB, 0x21, 0x00, 0x50];
        let judge_and_succeed = [0xCD, 0x07, 0xC9, 0x37, 0xC9];
        let code = [
            &begin_and_try_at_4009[..],
            &status_port_and_buffer,
            &[0x66, 0, 7, 0, 0xC2, 2, 0xC2].map(send).concat(),
            &send_gap,
            &send(0xFF),
            &take_bytes,
            &judge_and_succeed,
        ];
        caller.machine().poke_bytes(0x4000, &code.concat());
        assert!(far_call(caller, 0x4000, registers(0, 4, 0x0700, 0)).carry);
        assert_eq!(caller.bytes(0x5000, 513), [&[0xE5; 512][..], &[0]].concat());
        assert_eq!(caller.bytes(0xBE4D, 1), [0x80], "only the end of the track");
        assert_eq!(caller.0.take_failure(), None);
    }

    fn faults_can_be_left_to_the_program(firmware) {
        const TRACK_0: u8 = 0x10;
        const READY: u8 = 0x20;
        let caller = &mut Caller::new(Model::Cpc6128, firmware);
        insert_disc(&mut caller.0, 0, Disc::blank(Format::Data));
        let with = |a| registers(a, 0, 0, 0);
        assert_eq!(command(caller, SET_MESSAGE, with(0xFF)).registers.a, 0);
        assert_eq!(command(caller, SET_RETRY_COUNT, with(1)).registers.a, 16);
        let absent = command(caller, READ_SECTOR, registers(0, 0x41, 0, 0x4000));
        assert_eq!((absent.error(), absent.registers.hl), (Some(0x44), 0xBE4B));
        let no_disc = command(caller, READ_SECTOR, registers(0, 0x41, 1, 0x4000));
        assert_eq!(no_disc.error(), Some(0x48));
        assert_eq!(command(caller, GET_STATUS, with(0)).registers.a, READY | TRACK_0);
        assert!(command(caller, MOVE_TRACK, registers(0, 0, 0x0900, 0)).carry);
        assert_eq!(command(caller, GET_STATUS, with(0)).registers.a, READY);
        assert!(caller.machine().fdc().unwrap().motor_on());
        caller.0.wait(5.5);
        assert!(!caller.machine().fdc().unwrap().motor_on());
    }

    fn a_loader_can_drive_the_controller_through_the_rom(firmware) {
        let caller = &mut Caller::new(Model::Cpc6128, firmware);
        insert_disc(&mut caller.0, 0, Disc::blank(Format::System));
        #[rustfmt::skip]
        caller.machine().poke_bytes(0x8000, &[
            0xCD, 0x76, 0xC9, 0xCD, 0x47, 0xC9, // start the motor; forget old interrupts
            0x01, 0x7E, 0xFB,
            0x3E, 0x4A, 0xCD, 0x5C, 0xC9,       // READ ID
            0x7B, 0xCD, 0x5C, 0xC9,             // on drive E
            0xC3, 0x1C, 0xC9,                   // collect the result
        ]);
        let found = far_call(caller, 0x8000, registers(9, 1, 0, 3));
        assert_eq!((found.carry, found.registers), (true, registers(0, 1, 0, 3)));
        assert_eq!(caller.bytes(0xBE51, 1)[0] & 0xF0, 0x40);
        assert_eq!(far_call(caller, 0x8000, registers(9, 1, 1, 3)).error(), Some(0x48));
    }

    fn cpm_runs_a_boot_sector(firmware) {
        let mut disc = Disc::blank(Format::System);
        let mut driver = boot(Model::Cpc6128, firmware);
        insert_disc(&mut driver, 0, disc.clone());
        assert!(enter(&mut driver, "|CPM\n").starts_with("Failed to load boot sector"));

        #[rustfmt::skip]
        let code = [
            0xD9, 0x01, 0x00, 0x00, 0xD9, 0x76,             // use BC', and take an interrupt
            0x21, 0x00, 0x40, 0x11, 0x00, 0x01, 0x0E, 0x41, // sector &41 of track 1, to &4000
            0xCD, 0x9B, 0xBE, 0x89, 0xBE,                   // through the boot jumpblock
            0x3A, 0x00, 0x40, 0xCD, 0x9B, 0xBE, 0x5A, 0xBB, // print its first byte
            0x18, 0xFE,
        ];
        disc.track_mut(0, 0).sectors[0].data[..code.len()].copy_from_slice(&code);
        disc.track_mut(1, 0).sectors[0].data[0] = b'%';
        insert_disc(&mut driver, 0, disc);
        driver.type_text("r").unwrap();
        driver.until("%", 5.0).unwrap();
    }
}
