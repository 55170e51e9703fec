//! The key manager, with real key presses.

use std::iter::from_fn;

use ayocpc_cpc::Key;
use ayocpc_tests::under_both_firmwares;

use crate::rig::{CODE, DATA, LAYOUTS, NOTHING, Rig, a, hl};

fn read_all(rig: &mut Rig) -> Vec<u8> {
    let next = || Some(rig.call("KM_READ_CHAR", NOTHING)).filter(|read| read.carry());
    from_fn(next).map(|read| read.a).collect()
}

fn hold(rig: &mut Rig, key: Key) {
    rig.machine().peripherals_mut().set_key(key, true);
}

under_both_firmwares! {
    fn modifiers_and_locks_choose_the_character(firmware) {
        use Key::{A, CapsLock, Control, Digit1, Shift};
        for model in LAYOUTS {
            let mut rig = Rig::new(model, firmware);
            let plain: [&[Key]; 3] = [&[A], &[Shift, A], &[Control, A]];
            let locked: [&[Key]; 5] =
                [&[CapsLock], &[A], &[Digit1], &[Control, CapsLock], &[Digit1]];
            plain.iter().chain(&locked).for_each(|keys| rig.tap(keys));
            assert_eq!(read_all(&mut rig), b"aA\x01A1!");
            assert_eq!(rig.call("KM_GET_STATE", NOTHING).hl, 0xFFFF);
        }
    }

    fn a_held_key_repeats_after_its_delay(firmware) {
        for model in LAYOUTS {
            let mut rig = Rig::new(model, firmware);
            rig.call("KM_SET_DELAY", hl(0x0A03));
            hold(&mut rig, Key::X);
            let mut times = Vec::new();
            for _ in 0..3 {
                assert_eq!(rig.call("KM_WAIT_KEY", NOTHING).a, b'x');
                times.push(rig.now());
            }
            let frames = |from: usize| (times[from + 1] - times[from] + 10_000) / 20_000;
            assert_eq!([frames(0), frames(1)], [10, 3]);
        }
    }

    fn the_buffer_holds_twenty_keys(firmware) {
        for model in LAYOUTS {
            let mut rig = Rig::new(model, firmware);
            (0..22).for_each(|_| rig.tap(&[Key::Tab]));
            assert_eq!(read_all(&mut rig), [b'\t'; 20]);
        }
    }

    fn function_keys_expand(firmware) {
        for model in LAYOUTS {
            let mut rig = Rig::new(model, firmware);
            rig.poke(DATA, b"list");
            assert!(rig.call("KM_SET_EXPAND", hl(DATA).bc(0x8104)).carry());
            rig.tap(&[Key::F1]);
            rig.tap(&[Key::F2]);
            rig.tap(&[Key::Control, Key::Enter]);
            assert_eq!(rig.call("KM_WAIT_CHAR", NOTHING).a, b'l');
            rig.call("KM_CHAR_RETURN", a(b'm'));
            assert_eq!(read_all(&mut rig), b"mist2RUN\"\r");
        }
    }

    fn held_keys_and_joysticks_are_reported(firmware) {
        for model in LAYOUTS {
            let mut rig = Rig::new(model, firmware);
            for key in [Key::Shift, Key::Joy0Fire, Key::Digit5] {
                hold(&mut rig, key);
            }
            rig.wait_frames(2);
            let tested = rig.call("KM_TEST_KEY", a(Key::Digit5.number()));
            assert_eq!((tested.zero(), tested.bc), (false, 0x20));
            assert_eq!(rig.call("KM_GET_JOYSTICK", NOTHING).hl, 0x1002);
        }
    }

    fn escape_breaks_once_for_each_arming(firmware) {
        for model in LAYOUTS {
            let mut rig = Rig::new(model, firmware);
            rig.call("KM_ARM_BREAK", NOTHING.de(CODE).bc(0xFF));
            rig.tap(&[Key::Esc]);
            rig.tap(&[Key::Esc]);
            rig.call("KM_BREAK_EVENT", NOTHING);
            assert_eq!(read_all(&mut rig), [0xFC, 0xEF, 0xFC]);
            assert!(rig.call("KL_POLL_SYNCHRONOUS", NOTHING).carry());
            rig.call("KM_DISARM_BREAK", NOTHING);
            assert!(!rig.call("KL_POLL_SYNCHRONOUS", NOTHING).carry());
        }
    }

    fn a_held_escape_does_not_break_again(firmware) {
        for model in LAYOUTS {
            let mut rig = Rig::new(model, firmware);
            hold(&mut rig, Key::Esc);
            rig.wait_frames(2);
            rig.call("KM_ARM_BREAK", NOTHING.de(CODE).bc(0xFF));
            rig.wait_frames(50);
            assert!(!rig.call("KL_POLL_SYNCHRONOUS", NOTHING).carry());
        }
    }

    fn control_shift_and_escape_reset_the_machine(firmware) {
        for model in LAYOUTS {
            let mut rig = Rig::new(model, firmware);
            rig.tap(&[Key::Control, Key::Shift, Key::Esc]);
            rig.driver.until("Ready", 5.0).unwrap();
        }
    }
}
