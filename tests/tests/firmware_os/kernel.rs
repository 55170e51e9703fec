//! Events, timers, ROM calls, commands and starting programs.

use ayocpc_cpc::Key;
use ayocpc_tests::{Firmware, Model, under_both_firmwares};

use crate::rig::{CODE, DATA, INDEX_REGISTERS, LAYOUTS, NOTHING, RET, Rig, STACK, a, entry, hl};

const NEAR: u16 = 0x0100;
const EXPRESS: u16 = 0x4000;
const ASYNCHRONOUS: u16 = 0x8000;
const NO_ROMS: u16 = 0xFF;
const DOS_ROM: u8 = 7;
const DOS_WORKSPACE: u16 = 0xA700;
const COUNTER: u16 = DATA + 0x100;
const TICKER_EVENT: u16 = 6;

/// Puts a routine at `CODE` that counts its calls.
fn install_counter(rig: &mut Rig) {
    let [low, high] = COUNTER.to_le_bytes();
    rig.poke(CODE, &[0x21, low, high, 0x34, RET]); // LD HL,COUNTER; INC (HL)
    rig.poke(COUNTER, &[0]);
}

fn count_during_frames(rig: &mut Rig, frames: u32) -> u8 {
    rig.wait_frames(1);
    rig.poke(COUNTER, &[0]);
    rig.wait_frames(frames);
    rig.peek(COUNTER, 1)[0]
}

fn find_command(rig: &mut Rig, name: &[u8]) -> Option<(u16, u8)> {
    let under_the_rom = 0x2000;
    let mut name = name.to_vec();
    *name.last_mut().unwrap() |= 0x80;
    rig.poke(under_the_rom, &name);
    let found = rig.call("KL_FIND_COMMAND", hl(under_the_rom));
    found.carry().then_some((found.hl, found.bc as u8))
}

/// Runs the waiting synchronous events, and returns their blocks in that order.
fn run_events(rig: &mut Rig) -> Vec<u16> {
    let mut blocks = Vec::new();
    while rig.call("KL_POLL_SYNCHRONOUS", NOTHING).carry() {
        let next = rig.call("KL_NEXT_SYNC", NOTHING);
        blocks.push(next.hl - DATA);
        rig.call("KL_DO_SYNC", next);
        rig.call("KL_DONE_SYNC", next);
    }
    blocks
}

under_both_firmwares! {
    fn timers_kick_at_their_rates_until_removed(firmware) {
        for model in LAYOUTS {
            let mut rig = Rig::new(model, firmware);
            install_counter(&mut rig);
            // Amstrad's 464 runs this routine only once if its event is an express one.
            let express = if model == Model::Cpc464 { NEAR } else { EXPRESS };
            for class in [NO_ROMS, NEAR, express].map(|class| ASYNCHRONOUS | class) {
                for (list, kicks) in [("FRAME_FLY", 10), ("FAST_TICKER", 60)] {
                    rig.call(&format!("KL_NEW_{list}"), hl(DATA).bc(class).de(CODE));
                    assert_eq!(count_during_frames(&mut rig, 10), kicks);
                    rig.call(&format!("KL_DEL_{list}"), hl(DATA));
                    assert_eq!(count_during_frames(&mut rig, 3), 0);
                    rig.call(&format!("KL_ADD_{list}"), hl(DATA));
                    assert_eq!(count_during_frames(&mut rig, 10), kicks);
                    rig.call(&format!("KL_DEL_{list}"), hl(DATA));
                }
            }
        }
    }

    fn a_ticker_counts_down_and_recharges(firmware) {
        for model in LAYOUTS {
            let mut rig = Rig::new(model, firmware);
            install_counter(&mut rig);
            let event = hl(DATA + TICKER_EVENT).bc(ASYNCHRONOUS | NEAR).de(CODE);
            assert_eq!(rig.call("KL_INIT_EVENT", event).hl, event.hl + 7);
            rig.call("KL_ADD_TICKER", hl(DATA).de(4).bc(5));
            assert_eq!(count_during_frames(&mut rig, 20), 4);
            rig.call("KL_ADD_TICKER", hl(DATA).de(4));
            assert_eq!(count_during_frames(&mut rig, 20), 1);
            rig.wait_interrupt();
            rig.call("KL_ADD_TICKER", hl(DATA).de(999));
            let removed = rig.call("KL_DEL_TICKER", hl(DATA));
            assert_eq!((removed.carry(), removed.de), (true, 999));
            assert!(!rig.call("KL_DEL_TICKER", hl(DATA)).carry());
        }
    }

    fn an_asynchronous_event_runs_when_kicked_unless_disarmed(firmware) {
        for model in LAYOUTS {
            let mut rig = Rig::new(model, firmware);
            install_counter(&mut rig);
            rig.call("KL_INIT_EVENT", hl(DATA).bc(ASYNCHRONOUS | NEAR).de(CODE));
            rig.call("KL_EVENT", hl(DATA));
            assert_eq!(rig.peek(COUNTER, 1), [1]);
            rig.call("KL_DISARM_EVENT", hl(DATA));
            rig.call("KL_EVENT", hl(DATA));
            assert_eq!(rig.peek(COUNTER, 1), [1]);
        }
    }

    fn synchronous_events_wait_in_order_of_priority(firmware) {
        for model in LAYOUTS {
            let mut rig = Rig::new(model, firmware);
            install_counter(&mut rig);
            let classes = [0x0200, 0x0400, EXPRESS | 0x0200, 0x0200, 0x0600];
            for (block, class) in (DATA..).step_by(10).zip(classes) {
                rig.call("KL_INIT_EVENT", hl(block).bc(class | NEAR).de(CODE));
                rig.call("KL_EVENT", hl(block));
            }
            rig.call("KL_EVENT", hl(DATA));
            rig.call("KL_DEL_SYNCHRONOUS", hl(DATA + 40));
            rig.call("KL_EVENT_DISABLE", NOTHING);
            assert_eq!(run_events(&mut rig), [20]);
            rig.call("KL_EVENT_ENABLE", NOTHING);
            assert_eq!(run_events(&mut rig), [10, 0, 30, 0]);
            assert_eq!(rig.peek(COUNTER, 1), [5]);
        }
    }

    fn the_clock_counts_interrupts(firmware) {
        for model in LAYOUTS {
            let mut rig = Rig::new(model, firmware);
            rig.wait_interrupt();
            rig.call("KL_TIME_SET", hl(0xFFFE).de(0x00FF));
            (0..5).for_each(|_| rig.wait_interrupt());
            let time = rig.call("KL_TIME_PLEASE", NOTHING);
            assert_eq!((time.de, time.hl), (0x0100, 3));
        }
    }

    fn a_far_call_selects_a_rom_and_puts_it_back(firmware) {
        for model in LAYOUTS {
            let mut rig = Rig::new(model, firmware);
            rig.poke(CODE, &[RET]);
            rig.poke(DATA, &[CODE as u8, (CODE >> 8) as u8, DOS_ROM]);
            let before = rig.machine().paging();
            for (name, given) in [("KL_FAR_ICALL", hl(DATA)), ("KL_FAR_PCHL", hl(CODE).bc(7))] {
                rig.start(entry(name), given.de(0xBEEF));
                rig.run_to(CODE);
                let (paging, cpu) = (rig.machine().paging(), rig.machine().registers().clone());
                assert!(paging.upper_rom && !paging.lower_rom && paging.upper_slot == DOS_ROM);
                assert_eq!((cpu.iy, cpu.sp, cpu.de), (DOS_WORKSPACE, STACK - 8, 0xBEEF));
                rig.finish();
                assert_eq!(rig.machine().paging(), before);
                assert_eq!(rig.machine().registers().iy, INDEX_REGISTERS.1);
            }
        }
    }

    fn low_and_side_calls_set_the_roms_that_their_addresses_ask_for(firmware) {
        for model in LAYOUTS {
            let mut rig = Rig::new(model, firmware);
            rig.poke(0x1000, &[RET]);
            rig.start(entry("KL_LOW_PCHL"), hl(0x4000 | 0x1000));
            rig.run_to(0x1000);
            let paging = rig.machine().paging();
            assert!(paging.upper_rom && !paging.lower_rom);
            rig.start(entry("KL_SIDE_PCHL"), hl(0x8000 | 0x0123));
            rig.run_to(0xC123);
            assert_eq!(rig.machine().paging().upper_slot, 2);
        }
    }

    fn roms_are_probed_selected_and_copied_under(firmware) {
        for model in LAYOUTS {
            let mut rig = Rig::new(model, firmware);
            let before = rig.machine().paging();
            assert_eq!(rig.call("KL_PROBE_ROM", NOTHING.bc(DOS_ROM.into())).a, 1);
            assert_eq!(rig.call("KL_PROBE_ROM", NOTHING).a, 0x80);
            let selection = rig.call("KL_ROM_SELECT", NOTHING.bc(DOS_ROM.into()));
            let state = rig.call("KL_L_ROM_ENABLE", NOTHING);
            rig.poke(0x1000, b"ram");
            rig.call("KL_LDIR", hl(0x1000).de(0xF000).bc(3));
            rig.call("KL_LDDR", hl(0xF002).de(DATA + 2).bc(3));
            assert_eq!(rig.peek(DATA, 3), b"ram");
            rig.call("KL_ROM_RESTORE", state);
            assert!(!rig.machine().paging().lower_rom);
            assert_eq!(rig.call("KL_ROM_DESELECT", selection).bc as u8, DOS_ROM);
            assert_eq!(rig.machine().paging(), before);
        }
    }

    fn the_user_restart_reaches_ram_from_under_the_rom(firmware) {
        for model in LAYOUTS {
            let mut rig = Rig::new(model, firmware);
            rig.poke(entry("RST_USER"), &[0x3E, 99, RET]); // LD A,99
            rig.call("KL_L_ROM_ENABLE", NOTHING);
            assert_eq!(rig.call("RST_USER", NOTHING).a, 99);
            assert_eq!(rig.peek(0x002B, 1), [0x89]);
        }
    }

    fn commands_are_found_in_ram_and_in_roms(firmware) {
        for model in LAYOUTS {
            let mut rig = Rig::new(model, firmware);
            rig.poke(CODE, &(CODE + 8).to_le_bytes());
            rig.poke(CODE + 8, b"G\xCFGOA\xCC\0");
            rig.call("KL_LOG_EXT", hl(DATA).bc(CODE));
            assert_eq!(find_command(&mut rig, b"GOAL"), Some((CODE + 5, 0xFF)));
            assert_eq!(find_command(&mut rig, b"GOA"), None);
            assert_eq!(find_command(&mut rig, b"DISC"), Some((0xC00C, DOS_ROM)));
            assert_eq!(rig.call("KL_CHOKE_OFF", NOTHING).de, 0xC006);
            assert_eq!(find_command(&mut rig, b"DISC"), None);
            let memory = rig.call("KL_ROM_WALK", hl(0xABFF).de(0x0040));
            assert_eq!((memory.de, memory.hl), (0x0040, 0xA6FB));
            assert!(find_command(&mut rig, b"DISC").is_some());
        }
    }

    fn a_booted_program_finds_the_firmware_fresh(firmware) {
        for model in LAYOUTS {
            let mut rig = Rig::new(model, firmware);
            rig.print("\x04\x00old");
            rig.poke(CODE, &[0x21, 0x00, 0x91, 0x37, RET]); // LD HL,&9100; SCF
            rig.start(entry("MC_BOOT_PROGRAM"), hl(CODE));
            rig.run_to(0x9100);
            let given = rig.registers();
            assert_eq!((given.de, given.hl, given.bc), (0x0040, 0xABFF, 0xB0FF));
            assert_eq!(rig.machine().registers().sp, 0xBFFA);
            assert_eq!((rig.text(), rig.machine().video().mode()), (String::new(), 1));
            assert_eq!(rig.peek(entry("CAS_IN_OPEN"), 1), [0xCF]);
        }
    }

    fn a_failed_load_goes_back_to_basic(firmware) {
        let mut rig = Rig::new(Model::Cpc6128, firmware);
        rig.poke(CODE, &[0xB7, RET]); // OR A
        rig.start(entry("MC_BOOT_PROGRAM"), hl(CODE));
        rig.driver.until("Ready", 5.0).unwrap();
        assert!(rig.text().to_lowercase().contains("program load failed"));
    }

    fn banks_switch(firmware) {
        let mut rig = Rig::new(Model::Cpc6128, firmware);
        assert_eq!(rig.call("KL_BANK_SWITCH", a(5)).a, 0);
        assert_eq!(rig.machine().paging().ram_config, 5);
        assert_eq!(rig.call("KL_BANK_SWITCH", a(0)).a, 5);
    }

    fn the_printer_translates(firmware) {
        let mut rig = Rig::new(Model::Cpc6128, firmware);
        rig.poke(DATA, &[2, b'a', b'b', b'c', 0xFF]);
        assert!(rig.call("MC_PRINT_TRANSLATION", hl(DATA)).carry());
        for character in *b"acd" {
            rig.call("MC_PRINT_CHAR", a(character));
        }
        assert_eq!(rig.machine().peripherals_mut().take_printed(), b"bd");
    }
}

under_both_firmwares! {
    fn programs_can_tell_the_models_apart(firmware) {
        let peeked = [0x0006, 0x0009, 0x0039, 0xBB01, 0xBB4F, 0xBB5B, 0xBD38, 0xBD71];
        let expected = [
            [0x80, 0x82, 0x39, 0xE0, 0x78, 0x00, 0x88, 0xE8],
            [0x91, 0x8A, 0x41, 0x5C, 0x74, 0xFE, 0xBD, 0x14],
        ];
        for (model, expected) in LAYOUTS.into_iter().zip(expected) {
            let rig = Rig::new(model, firmware);
            assert_eq!(peeked.map(|address| rig.peek(address, 1)[0]), expected);
        }
    }

    fn an_interrupt_needs_little_of_the_programs_stack(firmware) {
        for model in LAYOUTS {
            let mut rig = Rig::new(model, firmware);
            rig.print("\x07");
            let below_the_stack = STACK - 24 - 64;
            rig.poke(below_the_stack, &[0x55; 64]);
            rig.tap(&[Key::A]);
            assert_eq!(rig.peek(below_the_stack, 64), [0x55; 64]);
        }
    }
}

#[test]
fn a_loader_can_rebuild_the_jumpblocks_by_searching_the_rom() {
    for model in LAYOUTS {
        let mut rig = Rig::new(model, Firmware::Builtin);
        let rom = rig.machine().config().roms.lower.clone();
        let searched = &rom.bytes()[0x0600..];
        let found = searched.iter().position(|&byte| byte == 0x44).unwrap();
        let [low, high] = [searched[found + 3], searched[found + 4]];
        // DI; CALL &0044; CALL the address found; EI
        rig.poke(CODE, &[0xF3, 0xCD, 0x44, 0x00, 0xCD, low, high, 0xFB, RET]);
        rig.call("KL_L_ROM_ENABLE", NOTHING);
        rig.poke(0x0000, &[0; 0x40]);
        rig.poke(0xB900, &[0; 0x4CD]);
        rig.start(CODE, NOTHING);
        rig.finish();
        rig.call("KL_L_ROM_DISABLE", NOTHING);
        rig.print("back");
        assert_eq!(rig.text(), "back");
    }
}

#[test]
fn a_loader_can_start_a_program_at_any_models_fixed_address() {
    for model in LAYOUTS {
        for start_program in [0x0606, 0x060B, 0x061C] {
            let mut rig = Rig::new(model, Firmware::Builtin);
            rig.call("KL_L_ROM_ENABLE", NOTHING);
            rig.start(start_program, hl(CODE).bc(NO_ROMS));
            rig.run_to(CODE);
            assert_eq!(rig.registers().hl, 0xABFF);
        }
    }
}
