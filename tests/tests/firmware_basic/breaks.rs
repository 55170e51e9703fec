//! The Esc key, pressed on the keyboard.

use ayocpc_cpc::Key;
use ayocpc_tests::{Firmware, Model, under_both_firmwares};

use crate::terminal::Terminal;

fn running(firmware: Firmware, program: &[&str]) -> Terminal {
    let mut terminal = Terminal::new(Model::Cpc6128, firmware);
    terminal.enter_all(program);
    terminal.begin("run");
    terminal.driver.wait(0.5);
    terminal.take_output();
    terminal
}

/// What is printed in the half second after the keys.
fn after(terminal: &mut Terminal, keys: &[Key]) -> String {
    for &key in keys {
        terminal.driver.tap(key);
        terminal.driver.wait(0.1);
    }
    terminal.take_output();
    terminal.driver.wait(0.5);
    terminal.take_output()
}

fn press_escape_twice(terminal: &mut Terminal) -> String {
    after(terminal, &[Key::Esc]);
    terminal.driver.tap(Key::Esc);
    terminal.driver.wait(0.5);
    terminal.take_output()
}

under_both_firmwares! {
    fn one_escape_pauses_and_another_key_goes_on(firmware) {
        let mut terminal = running(firmware, &["10 print\"x\";:goto 10"]);
        assert_eq!(after(&mut terminal, &[Key::Esc]), "");
        assert!(after(&mut terminal, &[Key::Space]).starts_with("xxxx"));
    }

    fn two_escapes_stop_a_loop_a_full_sound_queue_and_input(firmware) {
        for line in ["10 goto 10", "10 sound 1,100,1000:goto 10", "10 input a"] {
            let output = press_escape_twice(&mut running(firmware, &[line]));
            assert!(output.ends_with("Break in 10\r\nReady\r\n"), "{line}: {output}");
        }
    }

    fn on_break_gosub_runs_each_time(firmware) {
        let program = ["10 on break gosub 30", "20 goto 20", "30 n=n+1:print n;:return"];
        let mut terminal = running(firmware, &program);
        assert_eq!(press_escape_twice(&mut terminal), " 1 ");
        assert_eq!(press_escape_twice(&mut terminal), " 2 ");
    }

    fn on_break_cont_ignores_escape(firmware) {
        let mut terminal = running(firmware, &["10 on break cont", "20 print\"x\";:goto 20"]);
        assert!(after(&mut terminal, &[Key::Esc, Key::Esc]).starts_with("xxxx"));
    }
}
