//! The bell, the scrunch and the ticks.

use ayocpc_driver::SAMPLE_RATE;
use ayocpc_tests::ayo_engine::Rules;
use ayocpc_tests::{Model, program, under_both_firmwares};

use crate::table::{PROMPT, Table};

const WINDOWS_PER_SECOND: usize = 100;
const WINDOW: usize = SAMPLE_RATE as usize / WINDOWS_PER_SECOND;
const AUDIBLE: i32 = 200;

fn left_channel(samples: impl IntoIterator<Item = i16>) -> Vec<i32> {
    samples.into_iter().step_by(2).map(i32::from).collect()
}

/// The loudness of each hundredth of a second: its steepest step, which ignores a drifting level.
fn loudness(samples: &[i32]) -> Vec<i32> {
    let steepest = |window: &[i32]| window.windows(4).map(|run| (run[3] - run[0]).abs()).max();
    samples.chunks(WINDOW).filter_map(steepest).collect()
}

under_both_firmwares! {
    fn the_bell_holds_and_dies_away(firmware) {
        let folder = tempfile::tempdir().unwrap();
        let wav = folder.path().join("bell.wav");
        let name = format!("{firmware:?}").to_lowercase();
        let steps = ["--until", "START GAME", "--wait", "2.5"];
        let status = program()
            .args(["--headless", "--firmware", &name, "--wav"])
            .arg(&wav)
            .args(steps)
            .status();
        assert!(status.unwrap().success());
        let samples = left_channel(
            hound::WavReader::open(wav)
                .unwrap()
                .samples()
                .map(Result::unwrap),
        );
        let start = loudness(&samples)
            .iter()
            .position(|&level| level > AUDIBLE)
            .unwrap();
        let bell = &samples[(start + 2) * WINDOW..];

        let held = &bell[..25 * WINDOW];
        let steps: Vec<i32> = held.windows(4).map(|run| run[3] - run[0]).collect();
        let levels = loudness(bell);
        let rises = steps
            .windows(2)
            .filter(|pair| pair[0] < levels[0] / 2 && pair[1] >= levels[0] / 2);
        let hertz = rises.count() * 4;
        println!("{firmware:?}: the bell is {hertz} Hz");
        assert!((2070..2095).contains(&hertz));
        assert!(levels[24] * 10 > levels[0] * 9);
        assert!(
            [25, 50, 75, 100]
                .iter()
                .all(|&at| levels[at + 25] < levels[at] * 3 / 4)
        );
        assert!(levels[100] > 0 && levels[180] < 10);
    }

    fn a_move_is_a_scrunch_and_a_tick_a_seed(firmware) {
        let mut table = Table::for_two(Model::Cpc6128, firmware, Rules::Magazine);
        table.cpc.wait(1.0);
        table.cpc.start_sound();
        table.tap('2');
        table.wait_for(PROMPT);
        let mut samples = Vec::new();
        table.cpc.drain_samples(&mut samples);
        let levels = loudness(&left_channel(samples));
        let sounds = levels
            .split(|&level| level < AUDIBLE)
            .map(<[_]>::len)
            .filter(|&length| length > 0);
        let sounds: Vec<_> = sounds.collect();
        assert!(
            matches!(sounds[..], [10..30, 1..8, 1..8, 1..8, 1..8]),
            "{sounds:?}"
        );
    }
}
