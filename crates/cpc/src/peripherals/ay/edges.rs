//! The fast path: from one audible edge to the next, while no register changes.
//!
//! It plays copies of the generators, and only those that reach the output.

use super::generators::{Envelope, Noise};
use super::output::{Mix, Output};
use super::{Ay, ENVELOPE_SHAPE, MIXER, TICK, USE_ENVELOPE, VOLUME_A, amplitude, mix, open_gates};
use crate::time::{Micros, NEVER};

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
        Edges::before(NEVER, self).map_or(NEVER, |edges| {
            edges.next_slow_edge().min(edges.noise_edges.next)
        })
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

/// When a generator next changes, and how long each of its steps lasts, in ticks.
#[derive(Clone, Copy)]
struct Schedule {
    next: u64,
    period: u64,
}

impl Schedule {
    const UNHEARD: Schedule = Schedule {
        next: NEVER,
        period: 0,
    };
}

pub(super) struct Edges {
    end: u64,
    registers: [u8; 16],
    tones: [Schedule; 3],
    tones_high: u8,
    noise_edges: Schedule,
    /// The generator as it will be after the next edge, and its level until then.
    noise: Noise,
    noise_high: bool,
    envelope_steps: Schedule,
    envelope: Envelope,
}

impl Edges {
    /// The edges up to and including tick `end`, if any can be heard.
    #[inline]
    pub fn before(end: u64, ay: &Ay) -> Option<Edges> {
        let schedule = |ticks_to_fire: u64, period: u32| Schedule {
            next: ay.ticks + ticks_to_fire,
            period: period.max(1).into(),
        };
        let mut edges = Edges {
            end,
            registers: ay.registers,
            tones: [Schedule::UNHEARD; 3],
            tones_high: ay.tones_high,
            noise_edges: Schedule::UNHEARD,
            noise: ay.noise,
            noise_high: ay.noise.is_high(),
            envelope_steps: Schedule::UNHEARD,
            envelope: ay.envelope,
        };
        let envelope_moves = ay.envelope.is_moving(ay.registers[ENVELOPE_SHAPE]);
        let mut noise_heard = false;
        for channel in 0..3 {
            if envelope_moves && ay.registers[VOLUME_A + channel] & USE_ENVELOPE != 0 {
                let period = ay.envelope_period();
                edges.envelope_steps = schedule(ay.envelope_divider.ticks_to_fire(period), period);
            } else if amplitude(&ay.registers, ay.envelope, channel) == 0 {
                continue;
            }
            let turned_off = ay.registers[MIXER] >> channel;
            if turned_off & 1 == 0 {
                let period = ay.tone_period(channel);
                edges.tones[channel] =
                    schedule(ay.tone_dividers[channel].ticks_to_fire(period), period);
            }
            noise_heard |= turned_off & 8 == 0;
        }
        if noise_heard {
            let period = ay.noise_period();
            let idle = (edges.noise.shift_to_edge() - 1) * u64::from(period);
            edges.noise_edges = schedule(ay.noise_divider.ticks_to_fire(period) + idle, period);
        }
        (edges.next_slow_edge().min(edges.noise_edges.next) <= end).then_some(edges)
    }

    fn play(mut self, output: &mut Output) {
        let mut amplitudes = mix(&self.registers, self.envelope);
        let mut slow_edge = self.next_slow_edge();
        loop {
            // Noise makes most of the edges, and only chooses between two levels.
            let limit = slow_edge.min(self.end + 1);
            if self.noise_edges.next < limit {
                let levels = [self.level(amplitudes, false), self.level(amplitudes, true)];
                while self.noise_edges.next < limit {
                    let tick = self.pass_noise_edge();
                    output.record(tick * TICK, levels[usize::from(self.noise_high)]);
                }
            }
            if slow_edge > self.end {
                return;
            }
            self.pass_tone_edges(slow_edge);
            if self.noise_edges.next == slow_edge {
                self.pass_noise_edge();
            }
            if self.envelope_steps.next == slow_edge {
                self.pass_envelope_step();
                amplitudes = mix(&self.registers, self.envelope);
            }
            output.record(slow_edge * TICK, self.level(amplitudes, self.noise_high));
            slow_edge = self.next_slow_edge();
        }
    }

    fn next_slow_edge(&self) -> u64 {
        let tones = self.tones.iter().map(|tone| tone.next);
        tones.fold(self.envelope_steps.next, u64::min)
    }

    #[inline]
    fn pass_noise_edge(&mut self) -> u64 {
        let tick = self.noise_edges.next;
        self.noise_high = !self.noise_high;
        self.noise_edges.next += self.noise.shift_to_edge() * self.noise_edges.period;
        tick
    }

    #[inline]
    fn pass_tone_edges(&mut self, tick: u64) {
        for (channel, tone) in self.tones.iter_mut().enumerate() {
            if tone.next == tick {
                tone.next += tone.period;
                self.tones_high ^= 1 << channel;
            }
        }
    }

    #[inline]
    fn pass_envelope_step(&mut self) {
        let shape = self.registers[ENVELOPE_SHAPE];
        self.envelope.advance(1, shape);
        self.envelope_steps.next += self.envelope_steps.period;
        if !self.envelope.is_moving(shape) {
            self.envelope_steps = Schedule::UNHEARD;
        }
    }

    #[inline]
    fn level(&self, amplitudes: Mix, noise_high: bool) -> [i16; 2] {
        amplitudes.level(open_gates(
            self.registers[MIXER],
            self.tones_high,
            noise_high,
        ))
    }
}
