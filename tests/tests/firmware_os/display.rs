//! Text, graphics and the screen pack, against fixed expectations.

use ayocpc_tests::{Firmware, Model, boot, under_both_firmwares};

use crate::rig::{CODE, DATA, LAYOUTS, NOTHING, RET, Rig, SCREEN, a, entry, hl, xy};

fn mode_2(model: Model, firmware: Firmware) -> Rig {
    let mut rig = Rig::new(model, firmware);
    rig.call("SCR_SET_MODE", a(2));
    rig
}

fn draw(rig: &mut Rig, points: &[(i16, i16)]) {
    for (index, &(x, y)) in points.iter().enumerate() {
        let name = ["GRA_MOVE_ABSOLUTE", "GRA_LINE_ABSOLUTE"][index.min(1)];
        rig.call(name, xy(x, y * 2));
    }
}

/// The bottom left corner of a mode 2 screen, 12 pixels wide.
fn corner(rig: &Rig, lines: u16) -> Vec<String> {
    let line = |y: u16| {
        let bytes = rig.peek(SCREEN + y / 8 * 80 + y % 8 * 0x800, 2);
        let bits = format!("{:08b}{:08b}", bytes[0], bytes[1]);
        bits[..12].replace('0', ".").replace('1', "#")
    };
    (200 - lines..200).map(line).collect()
}

under_both_firmwares! {
    fn each_model_has_its_own_way_with_lines(firmware) {
        let [mut early, mut later] = LAYOUTS.map(|model| mode_2(model, firmware));
        draw(&mut early, &[(0, 0), (10, 2)]);
        assert_eq!(corner(&early, 3), [".......####.", "...####.....", "###........."]);
        draw(&mut later, &[(0, 0), (10, 2)]);
        assert_eq!(corner(&later, 3), ["........###.", "...#####....", "###........."]);
    }

    fn the_line_mask_carries_on_from_line_to_line(firmware) {
        let mut rig = mode_2(Model::Cpc6128, firmware);
        rig.call("GRA_SET_LINE_MASK", a(0b1100_1000));
        rig.call("GRA_SET_FIRST", a(0));
        draw(&mut rig, &[(0, 0), (3, 0), (11, 0)]);
        assert_eq!(corner(&rig, 1), [".##..#...##."]);
    }

    fn a_fill_goes_round_corners_but_not_through_diagonals(firmware) {
        let mut rig = mode_2(Model::Cpc6128, firmware);
        draw(&mut rig, &[(0, 4), (6, 4), (10, 0)]);
        draw(&mut rig, &[(3, 3), (3, 1)]);
        rig.call("GRA_MOVE_ABSOLUTE", xy(1, 4));
        assert!(rig.call("GRA_FILL", a(1).hl(0x1000).de(100)).carry());
        let filled = [7, 8, 9, 10, 11].map(|width| format!("{:.<12}", "#".repeat(width)));
        assert_eq!(corner(&rig, 5), filled);
        assert!(!rig.call("GRA_FILL", a(1).hl(0x1000).de(100)).carry());
    }

    fn a_window_wraps_and_rolls_by_itself(firmware) {
        for model in LAYOUTS {
            let mut rig = Rig::new(model, firmware);
            rig.print("left\r\nside");
            rig.call("TXT_STR_SELECT", a(3));
            rig.call("TXT_WIN_ENABLE", hl(0x0500).de(0x0701));
            rig.print("abcdefgh");
            assert_eq!(rig.text(), "left def\nside gh");
            let cursor = rig.call("TXT_GET_CURSOR", NOTHING);
            assert_eq!((cursor.hl, cursor.a), (0x0302, 0xFF));
        }
    }

    fn control_codes_move_and_clear(firmware) {
        for model in LAYOUTS {
            let mut rig = Rig::new(model, firmware);
            rig.print("first row\r\nsecond row\r\nthird row");
            rig.print("\x1F\x07\x02\x14\x0B\x08\x10\x1E*\x15hidden\x06");
            assert_eq!(rig.text(), "*irst row\nsecond");
        }
    }

    fn a_user_character_is_printed_and_read_back(firmware) {
        for model in LAYOUTS {
            let mut rig = mode_2(model, firmware);
            rig.call("TXT_SET_M_TABLE", hl(DATA).de(100));
            rig.print("\x19d\x01\x02\x03\x04\x05\x06\x07\x7F\x1F\x01\x19d\x08");
            assert_eq!(corner(&rig, 2), [".....###....", ".#######...."]);
            assert_eq!(rig.call("TXT_RD_CHAR", NOTHING).a, b'd');
        }
    }

    fn text_goes_through_the_indirections(firmware) {
        for model in LAYOUTS {
            let mut rig = Rig::new(model, firmware);
            rig.poke(CODE, &[RET]);
            rig.poke(entry("TXT_WRITE_CHAR") + 1, &CODE.to_le_bytes());
            rig.print("\x1F\x04\x03");
            rig.start(entry("TXT_OUTPUT"), a(b'x'));
            rig.run_to(CODE);
            assert_eq!((rig.registers().a, rig.registers().hl), (b'x', 0x0302));
            rig.call("TXT_RESET", NOTHING);
            rig.print("y");
            assert_eq!(rig.text(), "\n\n    y");
        }
    }

    fn the_464_prints_with_the_pixel_masks_that_are_poked(firmware) {
        let mut rig = Rig::new(Model::Cpc464, firmware);
        rig.poke(0xB1CF, &[0x80, 0x80, 0x00, 0x10]);
        rig.call("TXT_WR_CHAR", a(143));
        assert_eq!(rig.peek(SCREEN, 2), [0x90, 0x90]);
    }

    fn inks_flash_for_their_periods(firmware) {
        for model in LAYOUTS {
            let mut rig = Rig::new(model, firmware);
            rig.call("SCR_SET_FLASHING", hl(0x0307));
            rig.call("SCR_SET_INK", a(1).bc(0x0602));
            rig.wait_frames(20);
            let mut red_frames = 0;
            for _ in 0..20 {
                rig.wait_frames(1);
                red_frames += u32::from(rig.machine().video().registers().inks[1] == 0x0C);
            }
            assert_eq!(red_frames, 6);
        }
    }
}

#[test]
fn the_banner_names_this_firmware_alone() {
    for model in LAYOUTS {
        let screen = boot(model, Firmware::Builtin).screen_text();
        assert!(screen.contains(&format!("ayocpc firmware ({model})")));
        assert!(!screen.contains("Amstrad") && !screen.contains('©'));
    }
}

#[test]
fn the_464_has_the_later_graphics_too() {
    let mut driver = boot(Model::Cpc464, Firmware::Builtin);
    let line = "mode 1:move 9,99:fill 3:print\"pen\";test(600,9)\n";
    driver.type_text(line).unwrap();
    driver.until("pen 3", 20.0).unwrap();
}

#[test]
fn a_fill_reports_a_buffer_that_is_too_small() {
    let mut rig = mode_2(Model::Cpc6128, Firmware::Builtin);
    rig.call("GRA_WIN_WIDTH", xy(0, 7));
    for y in (0..400).step_by(4) {
        rig.call("GRA_PLOT_ABSOLUTE", xy(1, y));
    }
    rig.poke(DATA + 28, &[0x55; 8]);
    rig.call("GRA_MOVE_ABSOLUTE", xy(0, 0));
    assert!(!rig.call("GRA_FILL", a(1).hl(DATA).de(28)).carry());
    assert_eq!(rig.peek(DATA + 28, 8), [0x55; 8]);
}
