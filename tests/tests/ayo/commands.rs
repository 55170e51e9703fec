//! The screen, the command keys and the joystick.

use ayocpc_cpc::Key;
use ayocpc_tests::ayo_engine::{Position, Rules};
use ayocpc_tests::{Model, under_both_firmwares};

use crate::model;
use crate::records::records;
use crate::table::{PROMPT, Table, digit};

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
    fn the_screen_shows_the_turn_the_rules_and_the_level(firmware) {
        let mut table = Table::new(Model::Cpc664, firmware);
        let screen = table.cpc.screen_text();
        assert_eq!(screen.matches("1   2   3   4   5   6").count(), 2);
        let commands: Vec<_> = screen.lines().nth(24).unwrap().split_whitespace().collect();
        assert_eq!(commands, ["Instructions", "Computer", "Resign", "Start"]);
        assert!(screen.contains("Variant: Magazine") && screen.contains("Level: 1"));
        assert_eq!(table.panels(), ["♦0", "C0"]);
        for (key, level) in "lLlL".chars().zip([2, 3, 4, 1]) {
            table.press(key);
            assert!(table.cpc.screen_contains(&format!("Level: {level}")));
        }
        table.press('C');
        table.press('1');
        assert_eq!(table.panels(), ["0", "♦0"]);
        assert!(table.press('c').contains("Computer sows"));
        for rules in ["Ayoayo", "Magazine"] {
            assert!(table.press('V').contains("START GAME"));
            assert!(table.cpc.screen_contains(&format!("Variant: {rules} ")));
            assert_eq!(table.position(), Position::START);
        }
    }

    fn resigning_concedes_the_rest_and_starting_again_clears_the_totals(firmware) {
        let mut table = Table::for_two(Model::Cpc464, firmware, Rules::Magazine);
        // Player 2 has captured 3 by the sixth ply, and is to move after the seventh.
        for ply in &records(Rules::Magazine)[0].plies[..7] {
            table.press(digit(ply.key));
        }
        let printed = table.press('r');
        assert!(printed.contains("GAME OVER") && printed.contains("Player 2 resigned"));
        assert_eq!(
            (table.totals(), table.position()),
            ([45, 3], Position::START)
        );
        table.press('R');
        assert_eq!(table.totals(), [45, 51]);
        table.press('3');
        assert!(table.press('s').contains("START GAME"));
        assert_eq!(
            (table.totals(), table.position()),
            ([0, 0], Position::START)
        );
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

    fn the_joystick_chooses_a_house_for_either_player(firmware) {
        let mut table = Table::for_two(Model::Cpc6128, firmware, Rules::Magazine);
        let (left, right, fire) = (Key::Joy0Left, Key::Joy0Right, Key::Joy0Fire);
        // The first touch only brings up the pointer, at house 3.
        let moves = [
            (&[fire, right, right, fire], "Player 1 sows house 5"),
            (&[right, right, left, fire], "Player 2 sows house 6"),
        ];
        for (switches, expected) in moves {
            for &switch in switches {
                table.cpc.tap(switch);
                table.cpc.wait(0.1);
            }
            assert!(table.hurry_to(&[PROMPT]).contains(expected));
        }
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
