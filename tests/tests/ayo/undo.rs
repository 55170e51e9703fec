//! Taking back moves and commands.

use std::collections::BTreeSet;

use ayocpc_tests::ayo_engine::{Position, Rules};
use ayocpc_tests::{Firmware, Model, under_both_firmwares};
use fastrand::Rng;

use crate::records::key_of;
use crate::table::{Table, digit};
use crate::{model, size};

/// All that U must bring back. The position holds the lead, which with its seeds gives the captures.
#[derive(Debug, PartialEq)]
struct Match {
    position: Position,
    totals: [i32; 2],
    rules: Rules,
    player: usize,
}

impl Match {
    fn at(table: &mut Table) -> Self {
        Self {
            position: table.position(),
            totals: table.totals(),
            rules: Rules::ALL[usize::from(table.cpc.screen_contains("Ayoayo"))],
            player: table.cpc.screen_contains("Player 2, choose").into(),
        }
    }
}

/// Presses `key`, takes it back, and presses it again. Returns what the first press printed.
fn press_twice(table: &mut Table, key: char) -> String {
    let (before, picture) = (Match::at(table), table.picture());
    let printed = table.press(key);
    table.press('u');
    assert_eq!(Match::at(table), before, "after {key}");
    if picture.marked_houses().is_empty() {
        assert!(
            table.picture().board() == picture.board(),
            "{key} at {before:?}"
        );
    }
    table.press(key);
    printed
}

/// Plays seeded games, with U after every move, and then after R, S and V.
fn play_with_second_thoughts(firmware: Firmware, rules: Rules, computer: bool) {
    let mut table = Table::for_two(Model::Cpc464, firmware, rules);
    if computer {
        table.press('c');
    }
    let mut random = Rng::with_seed(3);
    let mut play = |table: &mut Table| {
        let now = Match::at(table);
        let (house, _) = random
            .choice(model::moves(now.rules, &now.position))
            .unwrap();
        press_twice(table, digit(key_of(house, now.player)))
    };
    let mut seen = BTreeSet::<&str>::new();
    let kinds = ["played", "captured", "GAME OVER"];
    for _ in 0..size(1, 10) {
        while Match::at(&mut table).position != Position::START || seen.len() < kinds.len() {
            let printed = play(&mut table);
            seen.extend(kinds.iter().filter(|&kind| printed.contains(kind)));
        }
        seen.clear();
    }
    for command in "rvrs".chars() {
        for _ in 0..3 {
            play(&mut table);
        }
        press_twice(&mut table, command);
    }
}

under_both_firmwares! {
    fn every_deed_under_the_magazines_rules_is_taken_back(firmware) {
        for computer in [true, false].into_iter().take(size(1, 2)) {
            play_with_second_thoughts(firmware, Rules::Magazine, computer);
        }
    }

    fn every_deed_under_ayoayo_is_taken_back(firmware) {
        for computer in [false, true].into_iter().take(size(1, 2)) {
            play_with_second_thoughts(firmware, Rules::Ayoayo, computer);
        }
    }

    fn other_commands_and_refusals_are_not_in_the_way(firmware) {
        let mut table = Table::for_two(Model::Cpc6128, firmware, Rules::Magazine);
        assert!(table.press('u').contains("nothing to take back"));
        table.press('1');
        let before = Match::at(&mut table);
        table.press('6');
        table.tap('i');
        for key in "ihlcc1u".chars() {
            table.press(key);
        }
        assert_eq!(Match::at(&mut table), before);
        assert!(table.cpc.screen_contains("Level: 2"));

        // Handing player 2's turn to the computer is taken back with its move.
        assert!(press_twice(&mut table, 'c').contains("Computer sows"));
    }

    fn the_last_63_deeds_can_be_taken_back(firmware) {
        let mut table = Table::new(Model::Cpc6128, firmware);
        for _ in 0..66 {
            table.press('r');
        }
        for games in (3..66).rev() {
            table.press('u');
            assert_eq!(table.totals(), [0, 48 * games]);
        }
        assert!(table.press('u').contains("nothing to take back"));
    }
}
