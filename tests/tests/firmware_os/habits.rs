//! What real programs count on, though no manual promises it.

use ayocpc_cpc::{Key, Machine, Model, ROM_SIZE, Rom};
use ayocpc_driver::Driver;
use ayocpc_media::amsdos::{self, Header};
use ayocpc_media::{Disc, Format};
use ayocpc_tests::{Firmware, config, driver, under_both_firmwares};

use crate::rig::LAYOUTS;

const CODE: u16 = 0x8000;
const PRINT_PERCENT_SIGN: [u8; 7] = [0x3E, b'%', 0xCD, 0x5A, 0xBB, 0x18, 0xFE];

fn at_prompt(model: Model, firmware: Firmware) -> Driver {
    let mut driver = driver(config(model, firmware, true));
    driver.boot();
    driver.type_text("MEMORY &7FFF\n").unwrap();
    driver
}

/// Puts `code` at &8000, types the lines and waits for `expected`, with no talk of a failure.
#[track_caller]
fn run(model: Model, firmware: Firmware, code: &[u8], lines: &str, expected: &str) {
    let mut driver = at_prompt(model, firmware);
    driver.machine_mut().poke_bytes(CODE, code);
    driver.type_text(lines).unwrap();
    driver.until(expected, 5.0).unwrap();
    assert_eq!(driver.take_failure(), None);
}

fn by_model(model: Model, on_464: u16, on_6128: u16) -> [u8; 2] {
    let address = if model == Model::Cpc464 {
        on_464
    } else {
        on_6128
    };
    address.to_le_bytes()
}

fn insert(machine: &mut Machine, file: &[u8]) {
    let mut disc = Disc::blank(Format::Data);
    amsdos::write(&mut disc, &"A".parse().unwrap(), file).unwrap();
    machine.fdc_mut().unwrap().drive_mut(0).insert(disc, false);
}

#[track_caller]
fn run_file(model: Model, firmware: Firmware, file: &[u8], expected: &str) {
    let mut driver = at_prompt(model, firmware);
    insert(driver.machine_mut(), file);
    driver.type_text("RUN\"A\n").unwrap();
    driver.until(expected, 10.0).unwrap();
    assert_eq!(driver.take_failure(), None);
}

fn basic_file(tokens: &[u8]) -> Vec<u8> {
    Header::BASIC.wrap(&"A".parse().unwrap(), tokens)
}

under_both_firmwares! {
    fn machine_code_may_return_with_the_second_bc_changed(firmware) {
        let code = [0xF3, 0xD9, 0x01, 0x00, 0xF6, 0xD9, 0xC9];
        for model in LAYOUTS {
            run(model, firmware, &code, "CALL &8000:MODE 1:?6*7\n", " 42");
        }
    }

    fn a_call_gets_the_text_after_it_and_a_known_stack(firmware) {
        let store_hl_and_sp = [0x22, 0x10, 0x80, 0xED, 0x73, 0x12, 0x80, 0xC9];
        let lines = "1 CALL &8000:FOR i=0 TO 3:?HEX$(PEEK(&8010+i),2);:NEXT\nRUN\n";
        for model in LAYOUTS {
            run(model, firmware, &store_hl_and_sp, lines, "7901F8BF");
        }
    }

    fn a_ticker_that_is_set_up_afresh_loses_its_kick_on_a_6128(firmware) {
        let code = [
            0x21, 0x40, 0x80, 0x11, 0x0B, 0x80, 0x06, 0x81, 0xC3, 0xD7, 0xBC, // at each flyback:
            0x21, 0x30, 0x80, 0x7E, 0x36, 0x00, 0x32, 0x31, 0x80,             // note the count,
            0x21, 0x50, 0x80, 0x11, 0x1F, 0x80, 0x06, 0x81, 0xC3, 0xE0, 0xBC, // and set up a ticker
            0x21, 0x30, 0x80, 0x34, 0xC9,                                     // that counts
        ];
        let lines = "CALL &8000:FOR i=1 TO 500:NEXT:?\"RUNS\";PEEK(&8031)\n";
        run(Model::Cpc6128, firmware, &code, lines, "RUNS 5");
        run(Model::Cpc464, firmware, &code, lines, "RUNS 6");
    }

    fn the_jumpblock_is_rebuilt_from_fixed_addresses(firmware) {
        for model in LAYOUTS {
            let rom_on = [0xF3, 0x01, 0x89, 0x7F, 0xED, 0x49];
            let wipe_entry = [0xAF, 0x32, 0x5A, 0xBB];
            let [low, high] = by_model(model, 0x0888, 0x08BD);
            let rebuild = [0xCD, 0x44, 0x00, 0xCD, low, high];
            let code = [&rom_on[..], &wipe_entry, &rebuild, &PRINT_PERCENT_SIGN].concat();
            run(model, firmware, &code, "CALL &8000\n", "%");
        }
    }

    fn rebuilding_the_kernel_forgets_the_events_that_it_had(firmware) {
        for model in LAYOUTS {
            let [low, high] = by_model(model, 0xB18E, 0xB8BB);
            let code = [
                &[0xF3, 0x01, 0x89, 0x7F, 0xED, 0x49][..],
                // The list of fast tickers comes to lead to a block at &9000 that follows itself.
                &[0x21, 0x00, 0x90, 0x22, 0x00, 0x90, 0x22, low, high],
                &[0xCD, 0x44, 0x00, 0xFB, 0x76, 0x76],
                &PRINT_PERCENT_SIGN,
            ];
            run(model, firmware, &code.concat(), "CALL &8000\n", "%");
        }
    }

    fn the_keyboard_may_be_read_at_its_addresses_in_the_rom(firmware) {
        let code = [
            0xF3, 0x01, 0x89, 0x7F, 0xED, 0x49,     // interrupts off, and the lower ROM on
            0xCD, 0x40, 0x1D, 0xCD, 0xE1, 0x1C,     // scan the keyboard, and read a key
            0x30, 0xF8, 0x3C, 0xCD, 0x5A, 0xBB,     // until there is one; print the next letter
            0x18, 0xFE,
        ];
        let mut driver = at_prompt(Model::Cpc6128, firmware);
        driver.machine_mut().poke_bytes(CODE, &code);
        driver.type_text("CALL &8000\n").unwrap();
        driver.wait(0.2);
        driver.set_key(Key::Y, true);
        driver.until("&8000\nz", 1.0).unwrap();
        assert_eq!(driver.take_failure(), None);
    }

    fn a_hook_may_rejoin_the_interrupt_handler(firmware) {
        for model in LAYOUTS {
            let [handler, page] = by_model(model, 0xB939, 0xB941);
            let code = [
                0xF3, 0x21, handler, page, 0x36, 0xC3,  // put a jump at its start
                0x23, 0x36, 0x0E, 0x23, 0x36, 0x80, 0xFB, 0xC9,
                0xF3, 0x08,                             // to here
                0xDA, handler + 0x37, page, 0xC3, handler + 4, page,
            ];
            run(model, firmware, &code, "CALL &8000\n?6*7\n", " 42");
        }
    }

    fn a_restart_calls_the_routine_in_de(firmware) {
        for model in LAYOUTS {
            let [low, high] = by_model(model, 0x060E, 0x061F);
            let rom_on = [0xCD, 0x06, 0xB9];
            let restart = [0x21, 0x00, 0x00, 0x11, 0x0C, 0x80, 0xC3, low, high];
            let code = [&rom_on[..], &restart, &PRINT_PERCENT_SIGN].concat();
            run(model, firmware, &code, "CALL &8000\n", "%");
        }
    }

    fn machine_code_may_run_the_basic_program(firmware) {
        for model in LAYOUTS {
            let [low, high] = by_model(model, 0xE9BD, 0xEA78);
            let code = [0x0E, 0x00, 0xCD, 0x0F, 0xB9, 0xC3, low, high];
            run(model, firmware, &code, "1 ?6*7\nCALL &8000\n", " 42");
        }
    }

    fn a_loader_may_set_basic_up_afresh_and_go_on_from_a_line(firmware) {
        for model in LAYOUTS {
            let call = |on_464, on_6128| [&[0xCD][..], &by_model(model, on_464, on_6128)].concat();
            let basic_on = [0x0E, 0x00, 0xCD, 0x0F, 0xB9];
            let memory_from_64_to_30000 = [0x11, 0x40, 0x00, 0x21, 0x30, 0x75];
            // The first line takes six bytes from &170.
            let after_first_line = [0x11, 0x75, 0x01];
            let code = [
                &basic_on[..],
                &memory_from_64_to_30000,
                &call(0xF4C4, 0xF53F),
                &call(0xCA84, 0xCB37),
                &after_first_line,
                &call(0xE9E3, 0xEA9E),
            ];
            let lines = "1 END\n2 ?HIMEM;ERR\nERROR 5\nCALL &8000\n";
            run(model, firmware, &code.concat(), lines, " 30000  0");
        }
    }

    fn iy_lasts_from_one_call_to_the_next(firmware) {
        let set_iy = [0xFD, 0x21, 42, 0, 0xC9];
        let store_iy = [0xFD, 0x22, 0x00, 0x81, 0xC9];
        let lines = "CALL &8000:CALL &8005:?PEEK(&8100)\n";
        run(Model::Cpc6128, firmware, &[set_iy, store_iy].concat(), lines, " 42");
    }

    fn call_bc06_moves_the_screen(firmware) {
        for model in LAYOUTS {
            let mut driver = at_prompt(model, firmware);
            for (page, start) in [("&40", 0x10), ("&C0", 0x30)] {
                driver.type_text(&format!("CALL &BC06,{page}\n")).unwrap();
                driver.wait(0.2);
                assert_eq!(driver.machine().video().registers().crtc[12], start);
            }
        }
    }

    fn borrowed_entries_may_be_put_back_as_constants(firmware) {
        const KM_WAIT_CHAR: u16 = 0xBB06;
        const TXT_OUTPUT: u16 = 0xBB5A;
        for model in LAYOUTS {
            let driver = at_prompt(model, firmware);
            let address = |entry| driver.machine().peek_word(entry + 1).to_le_bytes();
            assert_eq!(address(KM_WAIT_CHAR), by_model(model, 0x9A3C, 0x9BBF));
            assert_eq!(address(TXT_OUTPUT), by_model(model, 0x9400, 0x93FE));
        }
    }

    fn a_picture_keeps_its_inks_while_a_binary_program_loads(firmware) {
        const CAS_IN_DIRECT: u16 = 0xBC83;
        const BRIGHT_WHITE: u8 = 0x0B;
        let mut driver = at_prompt(Model::Cpc6128, firmware);
        let file = Header::binary(CODE, CODE).wrap(&"A".parse().unwrap(), &PRINT_PERCENT_SIGN);
        insert(driver.machine_mut(), &file);
        driver.queue_text("INK 0,26:RUN\"A\n").unwrap();
        driver.run_to(CAS_IN_DIRECT, 10.0).unwrap();
        assert_eq!(driver.machine().video().registers().inks[0], BRIGHT_WHITE);
    }

    fn machine_code_may_raise_an_error(firmware) {
        for model in LAYOUTS {
            let [low, high] = by_model(model, 0xCA94, 0xCB55);
            let load = if model == Model::Cpc464 { 0x1E } else { 0x3E };
            let code = [0xCD, 0x00, 0xB9, load, 6, 0xC3, low, high];
            run(model, firmware, &code, "7 CALL &8000\nRUN\n", "Overflow in 7");
        }
    }

    fn a_binary_file_may_have_its_length_only_in_the_disc_systems_field(firmware) {
        const LENGTH: usize = 24;
        const CHECKSUM: usize = 67;
        let mut file = Header::binary(CODE, 0).wrap(&"A".parse().unwrap(), &[42]);
        (file[LENGTH], file[CHECKSUM]) = (0, file[CHECKSUM] - 1);
        let mut driver = at_prompt(Model::Cpc6128, firmware);
        insert(driver.machine_mut(), &file);
        driver.type_text("LOAD\"A\":?PEEK(&8000);HEX$(HIMEM)\n").unwrap();
        driver.until(" 42 7FFF", 10.0).unwrap();
    }

    fn a_rom_can_tell_that_all_roms_are_being_started(firmware) {
        let header = [1, 0, 0, 0, 0x09, 0xC0, 0xC3, 0x0A, 0xC0, 0];
        let keep_third_word_of_stack = [
            0xE5, 0x21, 6, 0, 0x39, 0x7E, 0x23, 0x66, 0x6F, 0x22, 0x00, 0xBF, 0xE1, 0x37, 0xC9,
        ];
        let mut rom = [0; ROM_SIZE];
        rom[..25].copy_from_slice(&[&header[..], &keep_third_word_of_stack].concat());
        for model in LAYOUTS {
            let mut config = config(model, firmware, false);
            config.roms.upper.insert(5, Rom::new(&rom));
            let mut driver = driver(config);
            driver.boot();
            let caller = driver.machine().peek_word(0xBF00).to_le_bytes();
            assert_eq!(caller, by_model(model, 0x032E, 0x032B));
        }
    }

    fn only_a_464_leaves_the_motor_running_when_the_cassette_is_initialised(firmware) {
        for (model, motor) in [(Model::Cpc464, " 16 !"), (Model::Cpc6128, " 0 !")] {
            run(model, firmware, &[], "CALL &BC6E:CALL &BC65:?INP(&F600)AND 16;CHR$(33)\n", motor);
        }
    }

    fn the_disc_system_calls_its_hook_before_each_stream_routine(firmware) {
        let keep_return_address = [0xE3, 0x22, 0x00, 0x81, 0xE3, 0xC9];
        let lines = "POKE &BE80,0:POKE &BE81,&80:POKE &BE7F,&C3:CALL &BC92\n\
            ?HEX$(PEEK(&8101));HEX$(PEEK(&8100))\n";
        run(Model::Cpc6128, firmware, &keep_return_address, lines, "CD67");
    }

    fn the_screen_may_be_initialised_a_byte_too_late(firmware) {
        for model in LAYOUTS {
            run(model, firmware, &[], "CALL &BC00:?6*7\n", " 42");
        }
    }

    fn a_text_program_may_start_with_a_line_feed(firmware) {
        run_file(Model::Cpc6128, firmware, b"\n10 PRINT 6*7\r\n\x1A", " 42");
    }

    fn a_text_program_may_end_in_padding(firmware) {
        let file = [&b"10 PRINT 6*7\r\n"[..], &[0xE5; 114]].concat();
        run_file(Model::Cpc6128, firmware, &file, " 42");
        run_file(Model::Cpc6128, firmware, b"10 END\r\nPRINT\r\n\x1A", "Direct command found");
    }

    fn a_binary_program_may_be_run_from_another_address(firmware) {
        let mut driver = at_prompt(Model::Cpc6128, firmware);
        insert(driver.machine_mut(), &Header::binary(0x4000, CODE).wrap(&"A".parse().unwrap(), &PRINT_PERCENT_SIGN));
        driver.type_text("RUN\"A\",&8000\n").unwrap();
        driver.until("%", 10.0).unwrap();
    }

    fn a_false_length_hides_lines_from_a_listing_only(firmware) {
        let tokens = [
            0x40, 0x00, 1, 0, 0xC5, 0,                          // 1 REM, with a length of 64
            0x0A, 0x00, 2, 0, 0xA0, 0x20, 0x1E, 3, 0, 0,        // 2 GOTO 3
            0x0D, 0x00, 3, 0, 0xBF, 0xFF, 0x12, b'(', 0x1C, 0xB5, 0x01, b')', 0, // 3 ?PEEK(&1B5)
            0, 0,
        ];
        let like_a_variable = [9, 0, 65, 65, 0x04, 42, 42, 0xC1, 0, 0, 0];
        let program = [&tokens[..], &vec![0; 64 - tokens.len()], &like_a_variable].concat();
        run_file(Model::Cpc6128, firmware, &basic_file(&program), " 42");
    }

    fn machine_code_may_hide_behind_a_line(firmware) {
        let call = [0x34, 0x34, 10, 0, 0x83, 0x1C, 0x7D, 0x01, 0]; // 10 CALL &17D
        let next_header = [42; 4];
        // INC B reads as a variable's token, and LD A,'%' as the place where that remembers it.
        let program = [&call[..], &next_header, &[0x04], &PRINT_PERCENT_SIGN, &[0; 3]].concat();
        for model in LAYOUTS {
            run_file(model, firmware, &basic_file(&program), "%");
        }
    }

    fn a_file_may_be_loaded_among_the_restarts(firmware) {
        let mut driver = at_prompt(Model::Cpc464, firmware);
        insert(driver.machine_mut(), &Header::binary(0x30, 0).wrap(&"A".parse().unwrap(), &[6, 7]));
        driver.type_text("LOAD\"A\":?PEEK(&30)*PEEK(&31):LOAD\"A\",&3F\n").unwrap();
        driver.until(" 42\nMemory full", 10.0).unwrap();
    }
}

#[test]
fn a_program_that_copies_over_the_kernel_with_interrupts_on_goes_on() {
    for model in [Model::Cpc464, Model::Cpc6128] {
        let [flag_low, flag_high] = by_model(model, 0xB104, 0xB831);
        let [list_low, list_high] = by_model(model, 0xB18C, 0xB8B9);
        let store_a_and_hl = [0x32, flag_low, flag_high, 0x22, list_low, list_high];
        let code = [
            // The frame flyback list comes to lead to a block at &9000 that follows itself.
            &[0x76, 0x3E, 0xB0, 0x21, 0x00, 0x90, 0x22, 0x00, 0x90][..],
            &store_a_and_hl,
            // After three frames the workspace is put back.
            &[0x06, 18, 0x76, 0x10, 0xFD, 0xAF, 0x67, 0x6F],
            &store_a_and_hl,
            &PRINT_PERCENT_SIGN,
        ];
        let lines = "POKE &9004,&C0:CALL &8000\n";
        run(model, Firmware::Builtin, &code.concat(), lines, "%");
    }
}

/// Amstrad's firmware gets away with this only by luck, which some demos have.
#[test]
fn the_firmware_may_be_called_with_the_second_b_changed() {
    let code = [&[0xD9, 0x06, 0x00, 0xD9][..], &PRINT_PERCENT_SIGN].concat();
    run(
        Model::Cpc6128,
        Firmware::Builtin,
        &code,
        "CALL &8000\n",
        "%",
    );
}
