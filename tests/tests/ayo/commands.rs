//! The screen, the command keys and the joystick.

use ayocpc_cpc::Key;
use ayocpc_tests::ayo_engine::{Position, Rules};
use ayocpc_tests::{Model, program, root, under_both_firmwares};

use crate::model;
use crate::table::{PROMPT, Table};

fn assert_example_is_right(rules: Rules, page: &str) {
    let mut rows = page.lines().skip_while(|row| !row.contains("  play "));
    let mut numbers = || -> Vec<u8> {
        rows.next()
            .unwrap()
            .split(' ')
            .filter_map(|word| word.parse().ok())
            .collect()
    };
    let (mut upper, lower) = (numbers(), numbers());
    let key = upper.remove(6);
    let board = |start: usize| {
        std::array::from_fn(|at| {
            if at < 6 {
                lower[start + at]
            } else {
                upper[start + 11 - at]
            }
        })
    };
    let mut after = model::play(rules, &Position::of(board(0)), key - 1)
        .unwrap()
        .houses;
    after.rotate_left(6);
    assert_eq!(after, board(6));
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

    fn the_instructions_return_to_the_same_screen(firmware) {
        let mut table = Table::new(Model::Cpc464, firmware);
        table.press('3');
        table.cpc.run_frame();
        let before = table.screen().to_vec();
        table.tap('i');
        let mut pages = Vec::new();
        for heading in ["HOW TO PLAY", "MAGAZINE RULES", "AYOAYO RULES"] {
            table.wait_for("Press a key");
            table.cpc.run_frame();
            pages.push(table.cpc.screen_text());
            assert_eq!(
                pages.last().unwrap().lines().next().unwrap().trim(),
                heading
            );
            table.tap(' ');
        }
        table.wait_for(PROMPT);
        table.cpc.run_frame();
        assert!(table.screen() == before);
        assert_example_is_right(Rules::Magazine, &pages[1]);
        assert_example_is_right(Rules::Ayoayo, &pages[2]);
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
