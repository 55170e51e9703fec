//! Whole games and awkward positions, played by key presses.

use ayocpc_tests::ayo_engine::{Position, Rules};
use ayocpc_tests::{Firmware, Model, under_both_firmwares};

use crate::engine::{ENDLESS, HUNGRY, LONG_RELAY};
use crate::records::{house_of, records};
use crate::table::{PROMPT, Table, digit};
use crate::{model, size};

fn replay(model: Model, firmware: Firmware, rules: Rules, games: usize) {
    let mut table = Table::for_two(model, firmware, rules);
    let mut totals = [0, 0];
    for record in &records(rules)[..games] {
        for turn in record.turns() {
            assert_eq!(table.position(), turn.before);
            assert_drawn(&table, turn.before, turn.player);
            if let Some(illegal) = (1..=6).find(|key| !turn.ply.legal.contains(key)) {
                assert!(!table.press(digit(illegal)).contains("sows"));
            }
            table.tap(digit(turn.ply.key));
            let printed = table.hurry_to(&[PROMPT, "GAME OVER"]);
            assert_eq!(table.position(), turn.after);
            if printed.ends_with(PROMPT) {
                assert_capture_is_shown(&mut table, rules, turn.before, turn.player, turn.ply.key);
            }
        }
        let [first, second] = record.result;
        let verdict = match first.cmp(&second) {
            std::cmp::Ordering::Greater => format!("Player 1 wins by {first} to {second}"),
            std::cmp::Ordering::Less => format!("Player 2 wins by {second} to {first}"),
            std::cmp::Ordering::Equal => format!("A draw at {first} each"),
        };
        assert!(
            table.cpc.screen_contains(&verdict),
            "{}",
            table.cpc.screen_text()
        );
        assert_eq!(table.totals(), totals);
        table.wait_for(PROMPT);
        totals = [totals[0] + first, totals[1] + second];
        assert_eq!(table.totals(), totals);
    }
}

/// Seeds show in just the houses that have some.
fn assert_drawn(table: &Table, position: Position, mover: usize) {
    let mut houses = position.houses;
    houses.rotate_left(6 * mover);
    assert_eq!(
        table.picture().houses_with_seeds(),
        houses.map(|seeds| seeds > 0)
    );
    let captured = 48 - i32::from(houses.iter().sum::<u8>());
    let lead = [position.lead, -position.lead][mover];
    assert_eq!(
        table.picture().score_houses_with_seeds(),
        [captured + lead > 0, captured - lead > 0]
    );
}

/// The houses that a move took are marked, and named in the order of their taking.
fn assert_capture_is_shown(
    table: &mut Table,
    rules: Rules,
    before: Position,
    mover: usize,
    key: u8,
) {
    let taken = model::houses_taken(rules, &before, house_of(key, mover));
    let mut taken: Vec<_> = taken.iter().map(|house| (house + 6 * mover) % 12).collect();
    let number = |house: &usize| (house + 1).min(12 - house).to_string();
    let numbers: Vec<_> = taken.iter().map(number).collect();
    let deed = match (&numbers[..], rules) {
        ([], _) => format!("played house {key}"),
        ([number, ..], Rules::Ayoayo) => format!("captured house {number} on both rows"),
        ([number], _) => format!("captured house {number}"),
        _ => format!("captured houses {}", numbers.join(", ")),
    };
    let screen = table.cpc.screen_text();
    assert!(
        screen.contains(&format!("Player {} {deed}", mover + 1)),
        "{deed}:\n{screen}"
    );
    taken.sort();
    assert_eq!(table.picture().marked_houses(), taken);
}

fn waiting_at(firmware: Firmware, rules: Rules, position: Position) -> Table {
    let mut table = Table::set_up(firmware, rules, position);
    table.wait_for(PROMPT);
    table
}

fn assert_refused(table: &mut Table, key: char, reason: &str) {
    let before = table.position();
    assert!(table.press(key).contains("Player 1, choose"));
    assert!(table.cpc.screen_contains(reason));
    assert_eq!(table.position(), before);
}

under_both_firmwares! {
    fn recorded_magazine_games_agree(firmware) {
        replay(Model::Cpc6128, firmware, Rules::Magazine, size(2, 30));
    }

    fn recorded_ayoayo_games_agree(firmware) {
        replay(Model::Cpc464, firmware, Rules::Ayoayo, size(3, 30));
    }

    fn an_endless_relay_is_refused_with_the_reason(firmware) {
        let mut table = waiting_at(firmware, Rules::Ayoayo, Position::of(ENDLESS));
        assert_refused(&mut table, '1', "That relay would never end");
        assert_refused(&mut table, '2', "That house is empty");
    }

    fn a_move_that_fails_to_feed_is_refused_with_the_reason(firmware) {
        let mut table = waiting_at(firmware, Rules::Ayoayo, Position::of(HUNGRY));
        assert_refused(&mut table, '1', "You must feed your opponent");
        assert!(table.press('6').contains("Player 2, choose"));
    }

    fn a_player_who_cannot_feed_keeps_their_row(firmware) {
        let position = Position::of([2, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0]);
        let mut table = waiting_at(firmware, Rules::Ayoayo, position);
        assert_eq!(table.totals(), [3, 0]);
    }

    fn twelve_seeds_lap_the_board(firmware) {
        let position = Position::of([0, 13, 1, 0, 4, 0, 0, 2, 0, 5, 0, 1]);
        for rules in Rules::ALL {
            let mut table = waiting_at(firmware, rules, position);
            table.press('2');
            assert_eq!(Ok(table.position()), model::play(rules, &position, 1));
        }
    }

    fn a_long_relay_is_legal_and_cut_short_on_screen(firmware) {
        let position = Position::of(LONG_RELAY);
        let mut table = waiting_at(firmware, Rules::Ayoayo, position);
        table.tap('3');
        let printed = table.hurry_to(&[PROMPT]);
        assert!(printed.contains("Lap 40") && printed.contains("Skipped to the end"));
        assert_eq!(
            Ok(table.position()),
            model::play(Rules::Ayoayo, &position, 2)
        );
        let mut taken = model::houses_taken(Rules::Ayoayo, &position, 2);
        taken.sort();
        assert_eq!(table.picture().marked_houses(), taken);
    }

    fn a_capture_of_the_whole_row_names_every_house(firmware) {
        let position = Position::of([1, 0, 0, 0, 0, 6, 1, 2, 1, 2, 1, 2]);
        let mut table = waiting_at(firmware, Rules::Magazine, position);
        table.tap('6');
        table.hurry_to(&["Player 1 captured houses 1, 2, 3, 4, 5, 6"]);
    }

    fn a_hundred_quiet_plies_end_the_game(firmware) {
        let position = Position {
            quiet: 98,
            ..Position::of([1, 0, 0, 4, 0, 0, 1, 0, 0, 6, 0, 0])
        };
        for (rules, totals) in [(Rules::Magazine, [0, 0]), (Rules::Ayoayo, [5, 7])] {
            let mut table = waiting_at(firmware, rules, position);
            assert!(table.press('1').contains("Player 2, choose"));
            assert!(table.press('6').contains("100 moves without a capture"));
            assert_eq!(table.totals(), totals);
        }
    }

    fn fewer_than_two_seeds_a_row_end_the_magazines_game(firmware) {
        let position = Position::of([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0]);
        let mut table = waiting_at(firmware, Rules::Magazine, position);
        assert!(table.press('6').contains("Too few seeds are left"));
        assert_eq!(table.totals(), [0, 0]);
    }
}
