//! The rules and a minimax search written as plainly as possible, to judge the listing by.

use std::collections::HashSet;

use ayocpc_tests::ayo_engine::{Position, Refusal, Rules};
use fastrand::Rng;

use crate::records::{house_of, records};

const WIN_BONUS: i32 = 50;

fn rows(houses: &[u8; 12]) -> [i32; 2] {
    [&houses[..6], &houses[6..]].map(|row| row.iter().copied().map(i32::from).sum())
}

/// Sows one lap from `lifted`, and returns the last house.
fn sow(rules: Rules, houses: &mut [u8; 12], lifted: usize) -> usize {
    let seeds = std::mem::take(&mut houses[lifted]);
    let path = (lifted + 1..)
        .map(|at| at % 12)
        .filter(|&at| rules == Rules::Magazine || at != lifted);
    path.take(seeds.into())
        .inspect(|&at| houses[at] += 1)
        .last()
        .unwrap()
}

/// Sows an Ayoayo move; returns the last house and the laps, or `None` if it never ends.
pub fn relay(houses: &mut [u8; 12], mut at: usize) -> Option<(usize, usize)> {
    let mut seen = HashSet::new();
    for laps in 1.. {
        at = sow(Rules::Ayoayo, houses, at);
        if houses[at] == 1 {
            return Some((at, laps));
        }
        // Any cycle shows sooner or later, so the usual short relays can skip the bookkeeping.
        if laps > 20 && !seen.insert((*houses, at)) {
            break;
        }
    }
    None
}

pub fn play(rules: Rules, position: &Position, house: u8) -> Result<Position, Refusal> {
    let mut houses = position.houses;
    if houses[usize::from(house)] == 0 {
        return Err(Refusal::Empty);
    }
    let mut haul = 0;
    if rules == Rules::Magazine {
        let last = sow(rules, &mut houses, house.into());
        if last >= 6 && matches!(houses[last], 2 | 3) {
            for seeds in houses[6..=last]
                .iter_mut()
                .rev()
                .take_while(|seeds| **seeds < 4)
            {
                if *seeds > 1 {
                    haul += std::mem::take(seeds);
                }
            }
        }
    } else {
        let (last, _) = relay(&mut houses, house.into()).ok_or(Refusal::Endless)?;
        if last < 6 && houses[11 - last] > 0 {
            haul = std::mem::take(&mut houses[11 - last]) + std::mem::take(&mut houses[last]);
        }
        if rows(&position.houses)[1] == 0 && rows(&houses)[1] == 0 {
            return Err(Refusal::Starves);
        }
    }
    houses.rotate_left(6);
    let quiet = if haul > 0 { 0 } else { position.quiet + 1 };
    Ok(Position {
        houses,
        lead: -(position.lead + i32::from(haul)),
        quiet,
    })
}

/// The houses that a legal move captures, in the order that it takes them.
pub fn houses_taken(rules: Rules, position: &Position, house: u8) -> Vec<usize> {
    let mut sown = position.houses;
    match rules {
        Rules::Magazine => _ = sow(rules, &mut sown, house.into()),
        Rules::Ayoayo => _ = relay(&mut sown, house.into()),
    }
    let left = play(rules, position, house).unwrap().houses;
    let was_emptied = |&at: &usize| sown[at] != left[(at + 6) % 12];
    (0..12).rev().filter(was_emptied).collect()
}

/// Each legal house and where it leads; none once the game is over.
pub fn moves(rules: Rules, position: &Position) -> Vec<(u8, Position)> {
    let too_few = rules == Rules::Magazine && rows(&position.houses).iter().all(|&seeds| seeds < 2);
    if too_few || position.quiet >= 100 {
        return Vec::new();
    }
    (0..6)
        .filter_map(|house| Some((house, play(rules, position, house).ok()?)))
        .collect()
}

/// The mover's winning margin if the game ends here.
pub fn margin(rules: Rules, position: &Position) -> i32 {
    let [near, far] = rows(&position.houses);
    position.lead
        + if rules == Rules::Ayoayo {
            near - far
        } else {
            0
        }
}

pub fn minimax(rules: Rules, position: &Position, plies: u8) -> i32 {
    let margin = margin(rules, position);
    if plies == 0 {
        return position.lead + (margin - position.lead).div_euclid(2);
    }
    let values = moves(rules, position)
        .into_iter()
        .map(|(_, next)| -minimax(rules, &next, plies - 1));
    values.max().unwrap_or(margin + WIN_BONUS * margin.signum())
}

/// What level 1 thinks of a legal move.
pub fn level_1_score(rules: Rules, position: &Position, house: u8) -> i32 {
    if rules == Rules::Ayoayo {
        return -play(rules, position, house).unwrap().lead - position.lead;
    }
    let mut houses = position.houses;
    let last = sow(rules, &mut houses, house.into());
    let mut eating = last >= 6 && matches!(houses[last], 2 | 3);
    let worth = |at: usize| {
        let seeds = usize::from(houses[at].min(4));
        eating &= seeds < 4;
        match (at < 6, eating) {
            (true, _) => [3, -6, -9, 6, 6][seeds],
            (false, true) => [0, 0, 60, 90][seeds],
            (false, false) => [0, 0, 5, -6, -7][seeds],
        }
    };
    (0..12).map(|back| (last + 12 - back) % 12).map(worth).sum()
}

/// The unfinished positions of one game played at random.
pub fn random_game(rules: Rules, random: &mut Rng) -> Vec<Position> {
    let next = |position: &Position| Some(random.choice(moves(rules, position))?.1);
    let mut positions: Vec<_> = std::iter::successors(Some(Position::START), next).collect();
    positions.pop();
    positions
}

#[test]
fn the_model_agrees_with_every_recorded_game() {
    for rules in Rules::ALL {
        for record in records(rules) {
            for turn in record.turns() {
                let played = play(rules, &turn.before, house_of(turn.ply.key, turn.player));
                assert_eq!(played, Ok(turn.after));
                assert_eq!(moves(rules, &turn.before).len(), turn.ply.legal.len());
                for (key, score) in (1..).zip(turn.ply.scores.unwrap_or_default()) {
                    if let Some(score) = score {
                        assert_eq!(level_1_score(rules, &turn.before, house_of(key, 1)), score);
                    }
                }
            }
            let last = record.turns().last().unwrap();
            assert!(moves(rules, &last.after).is_empty());
            assert_eq!(
                margin(rules, &last.after),
                record.result[1 - last.player] - record.result[last.player]
            );
        }
    }
}
