//! The machine code's rules and search, on the bare Z80.

use std::collections::BTreeSet;

use ayocpc_tests::ayo_engine::{Engine, Position, Refusal, Rules};
use fastrand::Rng;

use crate::{model, size};

/// Played from the first house, this never ends.
pub const ENDLESS: [u8; 12] = [2, 0, 1, 0, 1, 0, 1, 0, 1, 0, 2, 1];
/// Played from the third house, this ends after 1,059 laps.
pub const LONG_RELAY: [u8; 12] = [0, 1, 1, 13, 0, 1, 0, 1, 0, 1, 0, 1];
/// Only the sixth house reaches the empty row.
pub const HUNGRY: [u8; 12] = [1, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0];
const NO_HURRY: u16 = 30_000;

fn legal_houses(rules: Rules, position: &Position) -> Vec<u8> {
    model::moves(rules, position)
        .iter()
        .map(|&(house, _)| house)
        .collect()
}

/// The board after a move, still from the mover's side.
fn sown(rules: Rules, houses: [u8; 12], house: u8) -> Result<[u8; 12], Refusal> {
    let mut houses = Engine::new(rules)
        .play(&Position::of(houses), house)?
        .houses;
    houses.rotate_left(6);
    Ok(houses)
}

#[test]
fn move_sequences_match_the_check_values() {
    for rules in Rules::ALL {
        let mut engine = Engine::new(rules);
        for (plies, expected) in (1..=size(6, 8)).zip(rules.check_values()) {
            assert_eq!(
                engine.count_sequences(plies),
                expected,
                "{rules:?}, {plies} plies"
            );
        }
    }
}

#[test]
fn every_move_of_random_games_agrees_with_the_model() {
    let mut random = Rng::with_seed(1);
    let mut refusals = Vec::new();
    for rules in Rules::ALL {
        let mut engine = Engine::new(rules);
        for position in (0..size(200, 5000)).flat_map(|_| model::random_game(rules, &mut random)) {
            for house in 0..6 {
                let played = engine.play(&position, house);
                assert_eq!(
                    played,
                    model::play(rules, &position, house),
                    "{position:?}, house {house}"
                );
                refusals.extend(played.err());
            }
        }
    }
    assert!(refusals.contains(&Refusal::Endless) && refusals.contains(&Refusal::Starves));
}

#[test]
fn an_endless_relay_is_refused() {
    assert_eq!(sown(Rules::Ayoayo, ENDLESS, 0), Err(Refusal::Endless));
}

#[test]
fn a_relay_of_1059_laps_is_legal() {
    assert_eq!(model::relay(&mut LONG_RELAY.clone(), 2).unwrap().1, 1059);
    let position = Position::of(LONG_RELAY);
    let expected = model::play(Rules::Ayoayo, &position, 2).unwrap();
    assert_eq!(Engine::new(Rules::Ayoayo).play(&position, 2), Ok(expected));
}

#[test]
fn only_ayoayo_has_a_duty_to_feed() {
    assert_eq!(sown(Rules::Ayoayo, HUNGRY, 0), Err(Refusal::Starves));
    assert_eq!(
        sown(Rules::Ayoayo, HUNGRY, 5),
        Ok([1, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0])
    );
    assert_eq!(
        sown(Rules::Magazine, HUNGRY, 0),
        Ok([0, 1, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0])
    );
}

#[test]
fn only_ayoayo_skips_the_lifted_house() {
    let twelve = [12, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
    assert_eq!(sown(Rules::Magazine, twelve, 0), Ok([1; 12]));
    // The laps end in houses 2, 4, 6, 8, 10 and 12, then pass the empty first house to the second,
    // which faces two seeds.
    assert_eq!(
        sown(Rules::Ayoayo, twelve, 0),
        Ok([1, 0, 2, 0, 2, 0, 2, 0, 2, 0, 0, 0])
    );
}

#[test]
fn the_search_knows_that_100_quiet_plies_end_the_game() {
    let position = |quiet| Position {
        houses: [1, 0, 0, 0, 0, 0, 0, 0, 5, 0, 0, 0],
        lead: 7,
        quiet,
    };
    let value = |rules, quiet| {
        Engine::new(rules)
            .think(&position(quiet), &[0], 2, NO_HURRY)
            .value
    };
    assert_eq!(value(Rules::Magazine, 99), 50 + 7);
    assert_eq!(value(Rules::Ayoayo, 99), 50 + 7 + 1 - 5);
    assert!(Rules::ALL.iter().all(|&rules| value(rules, 98) < 50));
}

#[test]
fn the_search_finds_the_value_and_a_move_of_plain_minimax() {
    let mut random = Rng::with_seed(2);
    for rules in Rules::ALL {
        let mut engine = Engine::new(rules);
        let games = (0..).flat_map(|seed| model::random_game(rules, &mut Rng::with_seed(seed)));
        for mut position in games.take(size(300, 3000)) {
            if random.u8(..10) == 0 {
                position.quiet = random.u8(95..100);
            }
            let plies = random.u8(1..=size(5, 7) as u8);
            let mut choices = legal_houses(rules, &position);
            random.shuffle(&mut choices);
            let thought = engine.think(&position, &choices, plies, NO_HURRY);
            let value = model::minimax(rules, &position, plies);
            assert_eq!(
                (thought.value, thought.plies),
                (value, plies),
                "{rules:?} {position:?}"
            );
            let next = model::play(rules, &position, thought.house).unwrap();
            assert_eq!(-model::minimax(rules, &next, plies - 1), value);
        }
    }
}

#[test]
fn the_shuffle_decides_between_equal_moves() {
    let mut engine = Engine::new(Rules::Magazine);
    let mut choices = [0, 1, 2, 3, 4, 5];
    let mut random = Rng::with_seed(3);
    let pick = |_| {
        random.shuffle(&mut choices);
        engine.think(&Position::START, &choices, 1, NO_HURRY).house
    };
    assert_eq!((0..40).map(pick).collect::<BTreeSet<_>>().len(), 6);
}

#[test]
fn the_search_stops_on_time_even_among_long_relays() {
    for houses in [[4; 12], ENDLESS, LONG_RELAY] {
        let position = Position::of(houses);
        let choices = legal_houses(Rules::Ayoayo, &position);
        for ticks in [1, 30, 300] {
            let thought = Engine::new(Rules::Ayoayo).think(&position, &choices, 15, ticks);
            assert!(thought.ticks <= ticks + 15, "{thought:?}");
            assert!(choices.contains(&thought.house));
        }
    }
}
