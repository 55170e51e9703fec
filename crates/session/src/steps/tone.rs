//! The pitch of a stretch of sound.

use ayocpc_driver::SAMPLE_RATE;

/// The softest tone swings further than this, and ringing at an edge less.
const QUIETEST_SWING: i32 = 40;

/// Slopes, unlike levels, do not drift while the output's offset settles.
fn slopes(stereo: &[i16]) -> Vec<i32> {
    let frames = stereo.as_chunks().0.iter();
    let mono = Vec::from_iter(frames.map(|&[left, right]| i32::from(left) + i32::from(right)));
    Vec::from_iter(mono.windows(4).map(|window| window[3] - window[0]))
}

pub fn is_silent(stereo: &[i16]) -> bool {
    // A held level decays by a small part of itself, where an edge is a jump.
    let bends = slopes(stereo);
    bends
        .windows(2)
        .all(|pair| (pair[1] - pair[0]).abs() < QUIETEST_SWING)
}

/// In hertz, from the usual time between rising edges. `None` if there are too few.
pub fn pitch(stereo: &[i16]) -> Option<f64> {
    let slopes = slopes(stereo);
    let threshold = QUIETEST_SWING.max(slopes.iter().map(|slope| -slope).max()? / 3);
    let (mut rises, mut has_fallen) = (Vec::new(), false);
    for (time, &slope) in slopes.iter().enumerate() {
        if slope < -threshold {
            has_fallen = true;
        } else if slope > threshold && std::mem::take(&mut has_fallen) {
            rises.push(time);
        }
    }
    let mut periods: Vec<usize> = rises.windows(2).map(|pair| pair[1] - pair[0]).collect();
    periods.sort_unstable();
    let median = *periods.get(periods.len() / 2)?;
    // A period is no whole number of samples, so average those near the median.
    periods.retain(|period| period.abs_diff(median) <= 1 + median / 50);
    let total: usize = periods.iter().sum();
    Some(f64::from(SAMPLE_RATE) * periods.len() as f64 / total as f64)
}
