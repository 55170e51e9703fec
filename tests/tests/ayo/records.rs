//! The recorded games in `tests/data/ayo`.

use ayocpc_tests::ayo_engine::{Position, Rules};
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Record {
    pub plies: Vec<Ply>,
    pub result: [i32; 2],
}

/// A move, and the board after it with both rows from left to right.
#[derive(Deserialize)]
pub struct Ply {
    pub key: u8,
    pub legal: Vec<u8>,
    /// The magazine's computer's score for each key, on player 2's turns.
    pub scores: Option<[Option<i32>; 6]>,
    lower: [u8; 6],
    upper: [u8; 6],
    stores: [i32; 2],
}

/// A ply with the positions on either side of it.
pub struct Turn<'a> {
    pub player: usize,
    pub ply: &'a Ply,
    pub before: Position,
    pub after: Position,
}

pub fn records(rules: Rules) -> Vec<Record> {
    let text = match rules {
        Rules::Magazine => include_str!("../../data/ayo/magazine-games.jsonl"),
        Rules::Ayoayo => include_str!("../../data/ayo/ayoayo-games.jsonl"),
    };
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// The house, in sowing order, that `key` plays for player 0 or 1.
pub fn house_of(key: u8, player: usize) -> u8 {
    [key - 1, 6 - key][player]
}

/// The key that plays `house` for player 0 or 1.
pub fn key_of(house: u8, player: usize) -> u8 {
    [house + 1, 6 - house][player]
}

impl Record {
    pub fn turns(&self) -> impl Iterator<Item = Turn<'_>> {
        let mut position = Position::START;
        self.plies
            .iter()
            .zip([0, 1].into_iter().cycle())
            .map(move |(ply, player)| {
                let before = position;
                let mut houses: [u8; 12] = std::array::from_fn(|at| {
                    if at < 6 {
                        ply.lower[at]
                    } else {
                        ply.upper[11 - at]
                    }
                });
                houses.rotate_left(6 * (1 - player));
                let lead = ply.stores[1 - player] - ply.stores[player];
                let quiet = if lead == -before.lead {
                    before.quiet + 1
                } else {
                    0
                };
                position = Position {
                    houses,
                    lead,
                    quiet,
                };
                Turn {
                    player,
                    ply,
                    before,
                    after: position,
                }
            })
    }
}
