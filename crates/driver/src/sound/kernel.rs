//! A band-limited step, as the differences between the samples that it touches.

use std::f64::consts::PI;
use std::sync::LazyLock;

/// The samples that one step touches.
pub(super) const TAPS: usize = 16;
/// A step is placed to within one part in 2 to this power of a sample.
pub(super) const PHASE_BITS: u32 = 8;
const PHASES: usize = 1 << PHASE_BITS;

/// As a fraction of the sample rate.
const CUTOFF: f64 = 0.43;
/// The Kaiser window's shape, for about 55 dB in the stop band.
const KAISER_BETA: f64 = 5.2;
/// Rounding to so many parts makes each row add up to exactly 1, and hides the last digit of `sin`.
const UNIT: f64 = 65_536.0;

/// The taps, from an even sample to an even one, so that vectors of two samples always line up.
pub(super) const SPAN: usize = TAPS + 2;

/// A row for each phase. Every tap is there twice, to be multiplied by a left and a right change.
/// A row starts with a zero, for a step that starts at an odd sample, and ends with two.
pub(super) type Kernel = [[[f32; 2]; 1 + SPAN]; PHASES];

pub(super) static KERNEL: LazyLock<Box<Kernel>> = LazyLock::new(|| {
    let points = (TAPS - 1) * PHASES;
    let impulses =
        (0..points).map(|point| impulse((point as f64 + 0.5) / points as f64 * 2.0 - 1.0));
    let mut step = vec![0.0];
    impulses.for_each(|impulse| step.push(step[step.len() - 1] + impulse));
    let height = |tap: usize, phase: usize| {
        let point = (tap * PHASES).saturating_sub(phase).min(points);
        (step[point] / step[points] * UNIT).round() / UNIT
    };
    Box::new(std::array::from_fn(|phase| {
        std::array::from_fn(|place| match place {
            1..=TAPS => [(height(place, phase) - height(place - 1, phase)) as f32; 2],
            _ => [0.0; 2],
        })
    }))
});

/// A windowed sinc, for `x` between -1 and 1 but not 0.
fn impulse(x: f64) -> f64 {
    let angle = PI * CUTOFF * (TAPS - 1) as f64 * x;
    angle.sin() / angle * bessel_i0(KAISER_BETA * (1.0 - x * x).sqrt())
}

fn bessel_i0(x: f64) -> f64 {
    let roots = (1..20).scan(1.0, |root, k| {
        *root *= x / 2.0 / f64::from(k);
        Some(*root)
    });
    1.0 + roots.map(|root| root * root).sum::<f64>()
}
