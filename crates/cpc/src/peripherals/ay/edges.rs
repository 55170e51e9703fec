//! The fast path: the audible edges of a stretch in which no register changes.
//!
//! It plays copies of the generators, and only those that reach the output. Each gives its level for
//! 64 ticks at once, as the bits of a word, so that the edges are found with no branch to guess.

use std::hint::select_unpredictable;

use super::generators::{Divider, Envelope, Noise};
use super::output::Output;
use super::{Ay, ENVELOPE_SHAPE, MIXER, TICK, USE_ENVELOPE, VOLUME_A, amplitude, mix};
use crate::time::{Micros, NEVER};

const BLOCK: u64 = u64::BITS as u64;

impl Ay {
    /// Runs to `now`: outputs each change that can be heard, then moves the generators on at once.
    pub fn run_to(&mut self, now: Micros) {
        let end = now / TICK;
        if self.ticks < end {
            if self.output.is_wanted()
                && let Some(edges) = Edges::before(end, self)
            {
                edges.play(&mut self.output);
            }
            self.leap(end - self.ticks);
        }
    }

    /// The next tick at which a generator that can be heard changes.
    pub(super) fn next_edge(&self) -> u64 {
        Edges::before(NEVER, self).map_or(NEVER, |edges| edges.next())
    }

    fn leap(&mut self, ticks: u64) {
        self.ticks += ticks;
        for channel in 0..3 {
            let period = self.tone_period(channel);
            let edges = self.tone_dividers[channel].leap(ticks, period);
            self.tones_high ^= (edges as u8 & 1) << channel;
        }
        let shifts = self.noise_divider.leap(ticks, self.noise_period());
        self.noise.shift(shifts);
        let steps = self.envelope_divider.leap(ticks, self.envelope_period());
        self.envelope.advance(steps, self.registers[ENVELOPE_SHAPE]);
    }
}

/// When a generator next steps, and how long each of its steps lasts, in ticks.
#[derive(Clone, Copy)]
struct Schedule {
    next: u64,
    period: u64,
    /// Bit 0, and a bit every period after it.
    comb: u64,
}

impl Schedule {
    const UNHEARD: Schedule = Schedule {
        next: NEVER,
        period: 0,
        comb: 0,
    };

    fn new(next: u64, period: u32) -> Self {
        let (period, mut comb) = (u64::from(period.max(1)), 1);
        let mut length = period;
        while length < BLOCK {
            (comb, length) = (comb | comb << length, 2 * length);
        }
        Self { next, period, comb }
    }

    /// A bit for each tick of the block from `first` at which it steps. It moves on past them.
    #[inline(always)]
    fn steps(&mut self, first: u64) -> u64 {
        let steps = self
            .comb
            .unbounded_shl((self.next - first).min(BLOCK) as u32);
        let after_last = first + u64::from((steps | 1).ilog2()) + self.period;
        self.next = select_unpredictable(steps != 0, after_last, self.next);
        steps
    }
}

/// The level at each tick of a block, given the level before it and the ticks at which that flips.
#[inline(always)]
fn levels_after(was_high: bool, mut flips: u64) -> u64 {
    flips ^= u64::from(was_high);
    for distance in [1, 2, 4, 8, 16, 32] {
        flips ^= flips << distance;
    }
    flips
}

fn all_bits_if(condition: bool) -> u64 {
    u64::from(condition).wrapping_neg()
}

pub(super) struct Edges {
    end: u64,
    registers: [u8; 16],
    tones: [Schedule; 3],
    tones_high: [bool; 3],
    /// The noise's next edge, the generator as it will be after that, and its level until then.
    noise_edge: u64,
    noise_period: u64,
    noise: Noise,
    noise_high: bool,
    envelope_steps: Schedule,
    envelope: Envelope,
    /// A bit for each channel that is not silent, and for each that is sounding just now.
    heard: u8,
    open_gates: u8,
}

impl Edges {
    /// The edges up to and including tick `end`, if any can be heard.
    #[inline]
    pub fn before(end: u64, ay: &Ay) -> Option<Edges> {
        let schedule = |divider: Divider, period| {
            Schedule::new(ay.ticks + divider.ticks_to_fire(period), period)
        };
        let mut edges = Edges {
            end,
            registers: ay.registers,
            tones: [Schedule::UNHEARD; 3],
            tones_high: [1, 2, 4].map(|bit| ay.tones_high & bit != 0),
            noise_edge: NEVER,
            noise_period: ay.noise_period().into(),
            noise: ay.noise,
            noise_high: ay.noise.is_high(),
            envelope_steps: Schedule::UNHEARD,
            envelope: ay.envelope,
            heard: 0,
            open_gates: ay.open_gates(),
        };
        let envelope_moves = ay.envelope.is_moving(ay.registers[ENVELOPE_SHAPE]);
        for channel in 0..3 {
            if envelope_moves && ay.registers[VOLUME_A + channel] & USE_ENVELOPE != 0 {
                edges.envelope_steps = schedule(ay.envelope_divider, ay.envelope_period());
            } else if amplitude(&ay.registers, ay.envelope, channel) == 0 {
                continue;
            }
            edges.heard |= 1 << channel;
            if ay.registers[MIXER] >> channel & 1 == 0 {
                edges.tones[channel] = schedule(ay.tone_dividers[channel], ay.tone_period(channel));
            }
        }
        if edges.heard & !(ay.registers[MIXER] >> 3) != 0 {
            let idle = (edges.noise.shift_to_edge() - 1) * edges.noise_period;
            edges.noise_edge = ay.ticks + ay.noise_divider.ticks_to_fire(ay.noise_period()) + idle;
        }
        (edges.next() <= end).then_some(edges)
    }

    #[inline(always)]
    fn next(&self) -> u64 {
        let tones = self.tones.iter().map(|tone| tone.next);
        tones.fold(self.envelope_steps.next.min(self.noise_edge), u64::min)
    }

    fn play(mut self, output: &mut Output) {
        let amplitudes = mix(&self.registers, self.envelope);
        let steady_levels: [_; 8] = std::array::from_fn(|gates| amplitudes.level(gates as u8));
        while let first = self.next()
            && first <= self.end
        {
            let (gates, mut edges) = self.gates(first);
            let open_at = |tick: u32| {
                (0..3).fold(0, |open, channel| {
                    open | (gates[channel] >> tick & 1) << channel
                }) as u8
            };
            let in_time = !u64::MAX.unbounded_shl((self.end - first + 1).min(BLOCK) as u32);
            if self.envelope_steps.next == NEVER {
                output.record_each(first * TICK, TICK, edges & in_time, |tick| {
                    steady_levels[usize::from(open_at(tick))]
                });
                continue;
            }
            let (steps, shape) = (
                self.envelope_steps.steps(first),
                self.registers[ENVELOPE_SHAPE],
            );
            edges |= steps;
            output.record_each(first * TICK, TICK, edges & in_time, |tick| {
                self.envelope.advance(steps >> tick & 1, shape);
                mix(&self.registers, self.envelope).level(open_at(tick))
            });
        }
    }

    /// Each channel's gate in the block from `first`, and the ticks at which one that is heard moves.
    #[inline(always)]
    fn gates(&mut self, first: u64) -> ([u64; 3], u64) {
        let (noise, mixer, mut edges) = (self.noise_levels(first), self.registers[MIXER], 0);
        let were_open = std::mem::take(&mut self.open_gates);
        let mut gates = [0; 3];
        for (channel, gate) in gates.iter_mut().enumerate() {
            let has = |bits: u8| bits >> channel & 1 != 0;
            let tone = levels_after(self.tones_high[channel], self.tones[channel].steps(first));
            self.tones_high[channel] = tone >> 63 != 0;
            *gate = (tone | all_bits_if(has(mixer))) & (noise | all_bits_if(has(mixer >> 3)));
            edges |=
                (*gate ^ (*gate << 1 | u64::from(has(were_open)))) & all_bits_if(has(self.heard));
            self.open_gates |= ((*gate >> 63) as u8) << channel;
        }
        (gates, edges)
    }

    #[inline(always)]
    fn noise_levels(&mut self, first: u64) -> u64 {
        let mut flips = 0;
        while self.noise_edge < first + BLOCK {
            flips |= 1 << (self.noise_edge - first);
            self.noise_edge += self.noise.shift_to_edge() * self.noise_period;
        }
        let levels = levels_after(self.noise_high, flips);
        self.noise_high = levels >> 63 != 0;
        levels
    }
}
