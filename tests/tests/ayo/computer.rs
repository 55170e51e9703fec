//! The computer player, on the whole machine.

use std::collections::BTreeSet;

use ayocpc_tests::ayo_engine::{Engine, LISTING, Position, Rules};
use ayocpc_tests::{Firmware, Model, under_both_firmwares};
use fastrand::Rng;

use crate::records::{house_of, key_of, records};
use crate::table::{PROMPT, Table, digit};
use crate::{model, size};

const KEYS: [&str; 6] = ["1", "2", "3", "4", "5", "6"];

/// Once the listing has set itself up, this prints its scores for each board poked at &7C01.
const SCORER: &str = "
130 POKE &7C00,0:PRINT \"Board?\":WHILE PEEK(&7C00)=0:WEND
131 FOR i=0 TO 11:h(i)=PEEK(&7C01+i):NEXT
132 FOR m=5 TO 0 STEP -1:IF h(m+6) THEN GOSUB 3200:PRINT score;
133 NEXT:LOCATE 1,1:GOTO 130";

/// Plays random moves against the computer, and returns its longest wait in seconds, from the end
/// of the player's move to the start of its own. It must play a move that `worth` rates highest.
fn play_against(
    firmware: Firmware,
    rules: Rules,
    level: u8,
    turns: usize,
    worth: impl Fn(&Position, u8) -> i32,
) -> f64 {
    let mut table = Table::new(Model::Cpc464, firmware);
    let keys = "l".repeat(usize::from(level) - 1) + if rules == Rules::Ayoayo { "v" } else { "" };
    for key in keys.chars() {
        table.press(key);
    }
    let mut random = Rng::with_seed(level.into());
    let mut longest: f64 = 0.0;
    for _ in 0..turns {
        let (house, position) = random
            .choice(model::moves(rules, &table.position()))
            .unwrap();
        table.tap(digit(house + 1));
        table.hurry_to(&["sows house"]);
        table.hurry_until(|table| table.position() == position);
        let start = table.seconds();
        let printed = table.wait_for_any(&["Computer sows house ", "GAME OVER"]);
        let moves = model::moves(rules, &position);
        if !moves.is_empty() {
            longest = longest.max(table.seconds() - start);
            assert!(printed.contains("Thinking"));
            let key = table.wait_for_any(&KEYS).parse().unwrap();
            let best = moves
                .iter()
                .map(|&(house, _)| worth(&position, house))
                .max();
            assert!(moves.iter().any(|&(house, _)| house == house_of(key, 1)));
            assert_eq!(
                Some(worth(&position, house_of(key, 1))),
                best,
                "{position:?}"
            );
        }
        table.hurry_to(&[PROMPT]);
    }
    println!(
        "{firmware:?}, {rules:?}: level {level} takes at most {longest:.2} s in {turns} turns"
    );
    longest
}

under_both_firmwares! {
    fn the_scoring_routine_agrees_with_the_recorded_scores(firmware) {
        let mut table = Table::running(Model::Cpc464, firmware, &(LISTING.to_owned() + SCORER));
        table.wait_for("Board?");
        for record in &records(Rules::Magazine)[..size(2, 30)] {
            for turn in record.turns().filter(|turn| turn.player == 1) {
                let mut houses = turn.before.houses;
                houses.rotate_left(6);
                table
                    .cpc
                    .machine_mut()
                    .poke_bytes(0x7C00, &[&[1], &houses[..]].concat());
                let printed = table.wait_for("Board?");
                let scores = printed
                    .split_whitespace()
                    .filter_map(|word| word.parse::<i32>().ok());
                assert!(
                    scores.eq(turn.ply.scores.unwrap().into_iter().flatten()),
                    "{houses:?}: {printed}"
                );
            }
        }
    }

    fn level_1_plays_a_top_scoring_move_within_3_seconds(firmware) {
        for rules in Rules::ALL {
            let worth = |position: &_, house| model::level_1_score(rules, position, house);
            assert!(play_against(firmware, rules, 1, size(40, 400), worth) < 3.0);
        }
    }

    fn levels_2_and_3_play_a_best_move_for_their_depth(firmware) {
        for rules in Rules::ALL {
            for (level, plies) in [(2, 2), (3, 4)] {
                let worth = |position: &_, house| {
                    -model::minimax(
                        rules,
                        &model::play(rules, position, house).unwrap(),
                        plies - 1,
                    )
                };
                assert!(play_against(firmware, rules, level, size(6, 100), worth) < 5.0);
            }
        }
    }

    fn level_4_answers_within_5_seconds(firmware) {
        for rules in Rules::ALL {
            assert!(play_against(firmware, rules, 4, size(4, 100), |_, _| 0) < 5.0);
        }
    }

    fn a_hint_is_legal_and_comes_within_5_seconds(firmware) {
        for rules in Rules::ALL {
            let mut table = Table::for_two(Model::Cpc464, firmware, rules);
            let mut random = Rng::with_seed(16);
            let (mut player, mut longest) = (0, 0.0_f64);
            let turns = size(12, 300);
            for _ in 0..turns {
                let position = table.position();
                let legal = model::moves(rules, &position);
                let start = table.seconds();
                table.tap('h');
                table.wait_for("Hint: try house ");
                let key = table.wait_for_any(&KEYS).parse().unwrap();
                table.wait_for(PROMPT);
                table.cpc.wait(0.1);
                longest = longest.max(table.seconds() - start);
                let house = house_of(key, player);
                assert!(legal.iter().any(|&(legal, _)| legal == house), "{position:?}");
                assert_eq!(table.picture().pointed_house(), Some(usize::from(house) + 6 * player));
                assert_eq!(table.position(), position);
                let (house, _) = random.choice(legal).unwrap();
                let is_over = table.press(digit(key_of(house, player))).contains("GAME OVER");
                player = if is_over { 0 } else { 1 - player };
            }
            println!("{firmware:?}, {rules:?}: a hint takes at most {longest:.2} s in {turns} turns");
            assert!(longest < 5.0);
        }
    }

    fn a_hint_finds_a_winning_capture(firmware) {
        let position = Position::of([1, 1, 0, 0, 0, 5, 2, 2, 2, 2, 2, 1]);
        let mut table = Table::set_up(firmware, Rules::Magazine, position);
        table.wait_for(PROMPT);
        assert!(table.press('h').contains("Hint: try house 6"));
    }

    fn the_bare_z80_is_timed_no_faster_than_a_cpc(firmware) {
        // The matches between levels run on the bare Z80, which must not flatter the search.
        let search = "175 POKE choices-1,1:POKE choices,2:t!=TIME:CALL think,9,9000
                      176 PRINT TIME-t!;\"ticks\"";
        let mut table = Table::running(Model::Cpc464, firmware, &(LISTING.to_owned() + search));
        let printed = table.wait_for("ticks");
        let on_cpc: u16 = printed.split_whitespace().nth_back(1).unwrap().parse().unwrap();
        let bare = Engine::new(Rules::Magazine).think(&Position::START, &[2], 9, 9000).ticks;
        println!("{firmware:?}: a search takes {on_cpc} ticks, and {bare} on the bare Z80");
        assert!((on_cpc..on_cpc + on_cpc / 5).contains(&bare));
    }

    fn the_computer_varies_its_reply(firmware) {
        // After this opening, all six replies score the same.
        let mut table = Table::new(Model::Cpc6128, firmware);
        let reply = |_| {
            table.press('4');
            let houses = table.position().houses;
            table.press('s');
            houses
        };
        assert!((0..8).map(reply).collect::<BTreeSet<_>>().len() >= 3);
    }
}
