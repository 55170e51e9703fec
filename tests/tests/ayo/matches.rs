//! The levels against one another. Levels 2 to 4 are the machine code; level 1, which is BASIC, is
//! played by the model that other tests hold the listing to.

use ayocpc_tests::ayo_engine::{Engine, Position, Rules};
use fastrand::Rng;

use crate::{model, size};

/// The listing's limits: the plies of levels 2, 3 and 4, and the ticks left for a search once BASIC
/// has judged the position.
const PLIES: [u8; 3] = [2, 4, 15];
const TICKS: u16 = 1050;

/// An opening is even if a search of this depth gives neither side more than this many seeds.
const EVEN_PLIES: u8 = 4;
const EVEN_SEEDS: i32 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Openings {
    /// Two to four random plies, drawn again until the position is even.
    Even,
    /// Two random plies, which under Ayoayo often decide the game by themselves.
    Any,
}

struct Match {
    rules: Rules,
    engine: Engine,
    random: Rng,
    depths: Vec<u8>,
}

impl Match {
    fn opening(&mut self, openings: Openings) -> Position {
        loop {
            let game = model::random_game(self.rules, &mut self.random);
            if openings == Openings::Any {
                return game[2];
            }
            let is_even = |position: &&Position| {
                model::minimax(self.rules, position, EVEN_PLIES).abs() <= EVEN_SEEDS
            };
            if let Some(&position) = game.get(self.random.usize(2..=4)).filter(is_even) {
                return position;
            }
        }
    }

    fn choose(&mut self, level: usize, position: &Position, mut choices: Vec<u8>) -> u8 {
        self.random.shuffle(&mut choices);
        if level == 1 || choices.len() == 1 {
            let score = |&house: &u8| model::level_1_score(self.rules, position, house);
            return choices.into_iter().max_by_key(score).unwrap();
        }
        let thought = self
            .engine
            .think(position, &choices, PLIES[level - 2], TICKS);
        self.depths.extend((level == 4).then_some(thought.plies));
        thought.house
    }

    /// The points of the level that moves first: 2 for a win, 1 for a draw.
    fn game(&mut self, levels: [usize; 2], mut position: Position) -> i32 {
        let mut side = 0;
        loop {
            let moves = model::moves(self.rules, &position);
            if moves.is_empty() {
                return 1 + [1, -1][side] * model::margin(self.rules, &position).signum();
            }
            let house = self.choose(
                levels[side],
                &position,
                moves.iter().map(|&(house, _)| house).collect(),
            );
            position = model::play(self.rules, &position, house).unwrap();
            side = 1 - side;
        }
    }
}

/// The percentage that `strong` scores against `weak`, playing each opening from both sides.
fn score(rules: Rules, strong: usize, weak: usize, games: usize, openings: Openings) -> f64 {
    let mut contest = Match {
        rules,
        engine: Engine::new(rules),
        random: Rng::with_seed(1985),
        depths: Vec::new(),
    };
    let mut points = 0;
    for _ in 0..games / 2 {
        let opening = contest.opening(openings);
        points += contest.game([strong, weak], opening) + 2 - contest.game([weak, strong], opening);
    }
    let percent = 50.0 * f64::from(points) / games as f64;
    contest.depths.sort_unstable();
    let depth = contest.depths.get(contest.depths.len() / 2);
    let depth = depth.map_or(String::new(), |plies| format!(", median depth {plies}"));
    println!(
        "{rules:?}, {openings:?} openings: level {strong} scores {percent:.1}% against level {weak} in {games} games{depth}"
    );
    percent
}

#[test]
fn level_4_overwhelms_level_1_under_the_magazines_rules() {
    assert!(score(Rules::Magazine, 4, 1, size(2, 200), Openings::Even) >= 95.0);
}

#[test]
fn level_4_overwhelms_level_1_under_ayoayo() {
    assert!(score(Rules::Ayoayo, 4, 1, size(6, 200), Openings::Even) >= 90.0);
}

#[test]
fn level_4_beats_level_1_even_from_lopsided_openings() {
    assert!(score(Rules::Ayoayo, 4, 1, size(4, 200), Openings::Any) >= 75.0);
}

#[test]
fn each_level_beats_the_one_below() {
    for rules in Rules::ALL {
        for (level, sample) in [(2, 100), (3, 40), (4, 2)] {
            assert!(score(rules, level, level - 1, size(sample, 200), Openings::Even) > 50.0);
        }
    }
}
