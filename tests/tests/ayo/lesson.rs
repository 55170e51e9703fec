//! The instructions, which act out their examples on the board.

use ayocpc_tests::ayo_engine::{Position, Rules};
use ayocpc_tests::{Model, under_both_firmwares};

use crate::model;
use crate::table::{PROMPT, Table};

const STEPS: usize = 21;

/// Each example's first and last step, its rules and board, and the house that is played.
const EXAMPLES: [(usize, usize, Rules, [u8; 12], u8); 3] = [
    (2, 4, Rules::Magazine, [4; 12], 3),
    (
        5,
        11,
        Rules::Magazine,
        [4, 0, 2, 0, 1, 4, 4, 2, 0, 1, 5, 3],
        5,
    ),
    (
        12,
        18,
        Rules::Ayoayo,
        [2, 0, 1, 0, 0, 3, 1, 4, 0, 2, 0, 1],
        0,
    ),
];

under_both_firmwares! {
    fn the_examples_follow_the_rules_and_the_game_is_kept(firmware) {
        let mut table = Table::new(Model::Cpc464, firmware);
        table.press('3');
        let before = (table.position(), table.picture().board());
        let mut pictures = Vec::new();
        for step in 1..=STEPS {
            table.tap(if step == 1 { 'i' } else { ' ' });
            table.wait_for(&format!("{step} of {STEPS}"));
            table.cpc.wait(4.0);
            pictures.push(table.picture());
        }
        table.tap(' ');
        table.wait_for(PROMPT);
        assert!((table.position(), table.picture().board()) == before);

        for (first, last, rules, houses, house) in EXAMPLES {
            let (first, last) = (&pictures[first - 1], &pictures[last - 1]);
            assert_eq!(first.houses_with_seeds(), houses.map(|seeds| seeds > 0));
            assert_eq!(first.pointed_house(), Some(house.into()));
            let position = Position::of(houses);
            let mut after = model::play(rules, &position, house).unwrap().houses;
            after.rotate_left(6);
            assert_eq!(last.houses_with_seeds(), after.map(|seeds| seeds > 0));
            let mut taken = model::houses_taken(rules, &position, house);
            taken.sort();
            assert_eq!(last.marked_houses(), taken);
        }
    }

    fn i_leaves_the_instructions_and_a_number_leaves_them_to_play(firmware) {
        let mut table = Table::new(Model::Cpc6128, firmware);
        table.cpc.type_text("i  ").unwrap();
        table.wait_for("3 of");
        table.press('i');
        assert_eq!(table.position(), Position::START);
        assert!(table.cpc.screen_contains("H Hint"));
        table.cpc.type_text("i 2").unwrap();
        table.wait_for("Player 1 sows house 2");
    }
}
