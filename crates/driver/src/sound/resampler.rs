//! Each change of level adds a band-limited step to a buffer of differences, and a leaky sum of
//! that buffer gives the samples. Both sides go through together, in loops that vectorise, and
//! silence is only counted. That takes a third of the instructions of two `blip_buf` buffers.

use std::ops::RangeInclusive;

use ayocpc_cpc::video::with_simd;
use ayocpc_cpc::{Level, MICROS_PER_SECOND, Micros};

use super::SAMPLE_RATE;
use super::kernel::{GROUP, KERNEL, PHASE_BITS, SPAN, TAPS};

const RATES: RangeInclusive<f64> = 1_000.0..=400_000.0;
/// The most that is resampled at once, which bounds the buffer.
const SLICE: Micros = 50_000;
/// Positions are counted in samples, with so many bits of fraction.
const FRACTION_BITS: u32 = 32;
/// The leak stands for the capacitor that blocks DC: about 14 Hz at the usual rate.
const KEPT: f32 = 1.0 - 1.0 / 512.0;

pub(crate) struct Resampler {
    /// Samples in a microsecond.
    step: u64,
    done_until: Micros,
    /// How far past the start of `differences` that time lies: less than a sample.
    fraction: u64,
    last: [f32; 2],
    differences: Vec<[f32; 2]>,
    /// Whether any of the differences may be other than 0.
    ringing: bool,
    sum: [f32; 2],
    /// Left and right in turn.
    pub samples: Vec<i16>,
}

impl Resampler {
    pub fn new(now: Micros) -> Self {
        let mut resampler = Self {
            step: 0,
            done_until: now,
            fraction: 0,
            last: [0.0; 2],
            differences: Vec::new(),
            ringing: false,
            sum: [0.0; 2],
            samples: Vec::new(),
        };
        resampler.set_rate(SAMPLE_RATE.into());
        resampler
    }

    pub fn set_rate(&mut self, rate: f64) {
        let rate = rate.max(*RATES.start()).min(*RATES.end());
        self.step =
            (rate * (1u64 << FRACTION_BITS) as f64 / MICROS_PER_SECOND as f64).ceil() as u64;
    }

    pub fn skip_to(&mut self, now: Micros) {
        self.done_until = now;
    }

    /// Makes the samples up to `now`, given the levels since the last call.
    pub fn add(&mut self, mut rest: &[Level], now: Micros) {
        self.done_until = self.done_until.min(now);
        while self.done_until < now || !rest.is_empty() {
            let end = now.min(self.done_until + SLICE);
            let count = rest.partition_point(|level| level.time < end || end == now);
            self.resample(&rest[..count], end);
            rest = &rest[count..];
        }
    }

    fn resample(&mut self, levels: &[Level], end: Micros) {
        let end_position = self.fraction + (end - self.done_until) * self.step;
        let count = (end_position >> FRACTION_BITS) as usize;
        if self.differences.len() < count + SPAN {
            self.differences.resize(count + SPAN, [0.0; 2]);
        }
        with_simd(
            #[inline(always)]
            || self.add_steps(levels, end),
        );
        if self.ringing || self.sum.iter().any(|side| side.abs() >= 0.5) {
            self.integrate(count);
        } else {
            self.samples.resize(self.samples.len() + 2 * count, 0);
        }
        self.done_until = end;
        self.fraction = end_position % (1 << FRACTION_BITS);
    }

    #[inline(always)]
    fn add_steps(&mut self, levels: &[Level], end: Micros) {
        let kernel = &**KERNEL;
        let (start, fraction, step) = (self.done_until, self.fraction, self.step);
        let (differences, mut last) = (&mut self.differences[..], self.last);
        for level in levels {
            let elapsed = level.time.min(end).saturating_sub(start);
            let position = elapsed.wrapping_mul(step).wrapping_add(fraction);
            let phase = (position >> (FRACTION_BITS - PHASE_BITS)) as usize;
            let sample = (position >> FRACTION_BITS) as usize;
            let sides = [level.left, level.right].map(f32::from);
            let change = [sides[0] - last[0], sides[1] - last[1]];
            last = sides;
            let touched = &mut differences[sample - sample % GROUP..][..SPAN];
            add_step(touched, kernel.taps(phase, sample), change);
        }
        self.last = last;
        self.ringing |= !levels.is_empty();
    }

    /// Turns the first `count` differences into samples.
    fn integrate(&mut self, count: usize) {
        let due = &mut self.differences[..count];
        let mut sum = self.sum;
        for pair in due.iter_mut() {
            sum = [sum[0] * KEPT + pair[0], sum[1] * KEPT + pair[1]];
            *pair = sum;
        }
        // A side left to decay would reach the denormal numbers, which are slow.
        self.sum = sum.map(|side| if side.abs() < 0.01 { 0.0 } else { side });
        let sides = due.as_flattened_mut().iter_mut();
        self.samples
            .extend(sides.map(|side| round(std::mem::take(side))));

        for tap in 0..TAPS {
            self.differences[tap] = std::mem::take(&mut self.differences[count + tap]);
        }
        self.ringing = self.differences[..TAPS] != [[0.0; 2]; TAPS];
    }
}

#[inline(always)]
fn add_step(differences: &mut [[f32; 2]], taps: &[f32; SPAN], change: [f32; 2]) {
    let groups = differences
        .as_flattened_mut()
        .as_chunks_mut::<{ 2 * GROUP }>()
        .0;
    for (group, &taps) in groups.iter_mut().zip(taps.as_chunks::<GROUP>().0) {
        *group = std::array::from_fn(|index| group[index] + taps[index / 2] * change[index % 2]);
    }
}

/// Adding 1.5 × 2²³ leaves the rounded value in the low bits, which vectorises where `as` does not.
#[inline]
fn round(sample: f32) -> i16 {
    const ROUNDER: f32 = 12_582_912.0;
    let rounded = (sample + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()) as i32;
    rounded.clamp(i16::MIN.into(), i16::MAX.into()) as i16
}
