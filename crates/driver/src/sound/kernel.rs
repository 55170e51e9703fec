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

/// Samples are added to so many at a time, from a multiple of this, so that vectors always line up.
pub(super) const GROUP: usize = 4;
/// The groups that one step touches.
pub(super) const SPAN: usize = TAPS + GROUP;

/// A row of taps for each phase, with zeros around each for the rest of the groups that it touches.
pub(super) struct Kernel([f32; PHASES * SPAN + GROUP]);

impl Kernel {
    /// For a step that starts `lead` samples into a group.
    #[inline(always)]
    pub fn taps(&self, phase: usize, lead: usize) -> &[f32; SPAN] {
        let first = phase % PHASES * SPAN + GROUP - lead % GROUP;
        self.0[first..]
            .first_chunk()
            .expect("zeros follow the last row")
    }
}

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
    Box::new(Kernel(std::array::from_fn(|place| {
        let (phase, tap) = (place / SPAN, (place % SPAN).checked_sub(GROUP));
        tap.map_or(0.0, |tap| {
            (height(tap + 1, phase) - height(tap, phase)) as f32
        })
    })))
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
