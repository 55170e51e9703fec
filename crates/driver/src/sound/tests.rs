use std::f64::consts::TAU;

use super::*;

const SECOND: Micros = 1_000_000;
const HIGH: i16 = 16_000;

/// A second of a square wave on the left.
fn square_wave(half_period: Micros) -> Vec<Level> {
    let level = |edge| Level {
        time: edge * half_period,
        left: HIGH * (edge % 2) as i16,
        right: 0,
    };
    (1..SECOND / half_period).map(level).collect()
}

fn resample(levels: &[Level], until: Micros) -> Vec<i16> {
    let mut resampler = Resampler::new(0);
    resampler.add(levels, until);
    resampler.samples
}

/// The amplitude at one frequency in half a second from the middle of the left side.
fn amplitude(samples: &[i16], hertz: f64) -> f64 {
    let rate = SAMPLE_RATE as usize;
    let window = samples.iter().step_by(2).skip(rate / 4).take(rate / 2);
    let [real, imaginary] = (0..).zip(window).fold([0.0; 2], |sum, (index, &sample)| {
        let (sine, cosine) = (TAU * hertz * f64::from(index) / rate as f64).sin_cos();
        [
            sum[0] + f64::from(sample) * cosine,
            sum[1] + f64::from(sample) * sine,
        ]
    });
    real.hypot(imaginary) * 4.0 / rate as f64
}

fn decibels(samples: &[i16], hertz: f64) -> f64 {
    let fundamental = f64::from(HIGH) * 4.0 / TAU;
    20.0 * (amplitude(samples, hertz) / fundamental).log10()
}

#[test]
fn audible_tones_keep_their_level_and_their_side() {
    for hertz in [100, 1000, 12_500] {
        let samples = resample(&square_wave(SECOND / 2 / hertz), SECOND);
        assert_eq!(samples.len(), 2 * SAMPLE_RATE as usize);
        assert!(decibels(&samples, hertz as f64).abs() < 0.2, "{hertz}");
        assert!(samples.iter().skip(1).step_by(2).all(|&right| right == 0));
    }
}

#[test]
fn what_is_too_high_to_sample_does_not_fold_back() {
    for (hertz, harmonic) in [
        (12_500, 3),
        (12_500, 5),
        (6250, 5),
        (31_250, 1),
        (62_500, 1),
    ] {
        let samples = resample(&square_wave(SECOND / 2 / hertz), SECOND);
        let alias = (hertz * harmonic).abs_diff(SAMPLE_RATE.into());
        assert!(
            decibels(&samples, alias as f64) < -55.0,
            "{hertz} x {harmonic}"
        );
    }
}

#[test]
fn a_steady_level_fades_to_silence() {
    let samples = resample(
        &[Level {
            time: 0,
            left: HIGH,
            right: HIGH,
        }],
        SECOND,
    );
    assert!(samples[..100].iter().any(|&sample| sample > HIGH / 10 * 9));
    assert!(
        samples[samples.len() / 4..]
            .iter()
            .all(|&sample| sample == 0)
    );
}

#[test]
fn the_samples_do_not_depend_on_how_often_they_are_asked_for() {
    let levels = square_wave(568);
    for interval in [7, 19_968] {
        let mut resampler = Resampler::new(0);
        let mut rest = &levels[..];
        for now in (0..SECOND).step_by(interval).chain([SECOND]) {
            let due = rest.split_off(..rest.partition_point(|level| level.time <= now));
            resampler.add(due.unwrap(), now);
        }
        assert!(resampler.samples == resample(&levels, SECOND), "{interval}");
    }
}
