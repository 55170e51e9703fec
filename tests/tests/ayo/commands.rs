//! The command keys, the cursor keys and Esc.

use ayocpc_cpc::Key;
use ayocpc_tests::ayo_engine::{Position, Rules};
use ayocpc_tests::{MODELS, Model, program, root, under_both_firmwares};

use crate::table::{PROMPT, Table};

/// Presses each key in turn, with time for it to act.
fn tap_all(table: &mut Table, keys: &[Key]) {
    for &key in keys {
        table.cpc.tap(key);
        table.cpc.wait(0.2);
    }
}

under_both_firmwares! {
    fn the_case_files_pass(firmware) {
        let filter = format!("{firmware:?}]").to_lowercase();
        let mut command = program();
        command.arg("test").arg(root().join("tests/cases"));
        let output = command.args(["--filter", &filter]).output().unwrap();
        let report = String::from_utf8_lossy(&output.stdout);
        assert!(output.status.success() && !report.contains(" 0 passed"), "{report}");
    }

    fn the_cursor_keys_choose_with_return_space_or_copy(firmware) {
        for choose in [Key::Return, Key::Enter, Key::Space, Key::Copy] {
            let mut table = Table::for_two(Model::Cpc464, firmware, Rules::Magazine);
            // The first touch only brings up the pointer, at house 3.
            tap_all(&mut table, &[choose, Key::Left, Key::Left, Key::Left]);
            assert_eq!(table.picture().pointed_house(), Some(5));
            table.cpc.tap(choose);
            assert!(table.wait_for(PROMPT).contains("Player 1 sows house 6"));
            tap_all(&mut table, &[Key::Right, Key::Right]);
            assert_eq!(table.picture().pointed_house(), Some(10));
            table.cpc.tap(choose);
            assert!(table.wait_for(PROMPT).contains("Player 2 sows house 2"));
        }
    }

    fn space_pressed_to_hurry_does_not_choose_the_next_house(firmware) {
        let mut table = Table::for_two(Model::Cpc6128, firmware, Rules::Ayoayo);
        tap_all(&mut table, &[Key::Right, Key::Space]);
        table.wait_for("Hold SPACE to hurry");
        tap_all(&mut table, &[Key::Space, Key::Joy0Fire, Key::Space]);
        table.cpc.set_key(Key::Space, true);
        table.wait_for(PROMPT);
        table.cpc.wait(10.0);
        assert!(table.cpc.screen_contains("Player 2, choose"));
    }

    fn a_held_command_acts_once(firmware) {
        for (key, sign) in [(Key::R, "GAME OVER"), (Key::V, "START GAME"), (Key::L, PROMPT)] {
            let mut table = Table::new(Model::Cpc6128, firmware);
            table.cpc.set_key(key, true);
            table.cpc.wait(20.0);
            let printed = String::from_utf8_lossy(&table.cpc.take_transcript()).into_owned();
            assert_eq!(printed.matches(sign).count(), 1, "{key:?}: {printed}");
        }
    }

    fn esc_leaves_a_clean_screen_and_cont_takes_up_the_game(firmware) {
        for model in MODELS {
            let mut table = Table::new(model, firmware);
            for key in "lr".chars() {
                table.press(key);
            }
            let board = table.picture().board();
            table.press('3');
            let before = (table.position(), table.totals());
            // The second time, a move is under way.
            for key in ['9', '1'] {
                table.tap(key);
                table.cpc.wait(0.5);
                let screen = table.break_out();
                assert!(screen.contains("CONT") && screen.trim_end().ends_with("Ready"), "{screen}");
                assert!(!screen.contains('░'));
                table.cpc.type_text("CONT\n").unwrap();
                table.wait_for(PROMPT);
                assert_eq!((table.position(), table.totals()), before);
                assert!(table.cpc.screen_contains("Level: 2"));
            }
            table.press('u');
            assert_eq!(table.position(), Position::START);
            assert!(table.picture().board() == board);
        }
    }

    fn keys_repeat_again_after_esc(firmware) {
        let mut table = Table::new(Model::Cpc464, firmware);
        table.break_out();
        table.cpc.set_key(Key::Digit1, true);
        table.cpc.until("111", 2.0).unwrap();
    }

    fn a_held_key_hurries_and_plays_only_once(firmware) {
        let time = |held| {
            let mut table = Table::for_two(Model::Cpc6128, firmware, Rules::Ayoayo);
            let start = table.seconds();
            table.cpc.set_key(Key::Digit3, true);
            table.cpc.wait(0.1);
            table.cpc.set_key(Key::Digit3, held);
            table.wait_for(PROMPT);
            let time = table.seconds() - start;
            table.cpc.wait(2.0);
            assert!(table.cpc.screen_contains("Player 2, choose"));
            time
        };
        assert!(time(true) < time(false) / 3.0);
    }
}
