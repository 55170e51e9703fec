//! The AY-3-8912 sound generator, clocked at 1 MHz.
//!
//! | Register | Meaning |
//! |---|---|
//! | 0–5 | Tone period of channels A, B and C: half a cycle lasts 8 µs times this |
//! | 6 | Noise period, in 16 µs |
//! | 7 | Bits 0–2 turn tones off, 3–5 noise off; 6 and 7 make the I/O ports outputs |
//! | 8–10 | Volume; bit 4 hands it to the envelope |
//! | 11, 12 | Envelope period: each of a ramp's 16 steps lasts 16 µs times this |
//! | 13 | Envelope shape. Writing it restarts the envelope |
//! | 14, 15 | I/O ports. The 8912 has pins only for the first |
//!
//! [`Ay::step_to`] is the specification. [`Ay::run_to`] gives the same result, but stops only
//! where a generator that can be heard changes.

mod edges;
mod generators;
mod output;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use crate::time::Micros;
use generators::{Divider, Envelope, Noise};
pub use output::Level;
use output::Mix;
pub(super) use output::Output;

const TICK: Micros = 8;

const NOISE_PERIOD: usize = 6;
const MIXER: usize = 7;
const VOLUME_A: usize = 8;
const ENVELOPE_PERIOD: usize = 11;
const ENVELOPE_SHAPE: usize = 13;
const PORT_A: usize = 14;
const PORT_B: usize = 15;

const USE_ENVELOPE: u8 = 0x10;
/// In the mixer, for channel A.
const TONE_AND_NOISE_OFF: u8 = 0x09;

/// The bits that each register has. The others read as 0.
const REGISTER_BITS: [u8; 16] = [
    0xFF, 0x0F, 0xFF, 0x0F, 0xFF, 0x0F, 0x1F, 0xFF, 0x1F, 0x1F, 0x1F, 0xFF, 0xFF, 0x0F, 0xFF, 0xFF,
];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Ay {
    registers: [u8; 16],
    /// The upper four bits are a chip select: unless they are 0, the chip ignores the bus.
    selected: u8,
    ticks: u64,
    tone_dividers: [Divider; 3],
    /// A bit for each channel.
    tones_high: u8,
    noise_divider: Divider,
    noise: Noise,
    envelope_divider: Divider,
    envelope: Envelope,
    #[serde(skip)]
    output: Output,
}

impl Ay {
    pub fn reset(&mut self, now: Micros) {
        self.run_to(now);
        *self = Ay {
            ticks: self.ticks,
            output: std::mem::take(&mut self.output),
            ..Ay::default()
        };
        self.output.record(now, self.level());
    }

    pub fn registers(&self) -> [u8; 16] {
        self.registers
    }

    pub fn selected(&self) -> u8 {
        self.selected
    }

    pub fn select(&mut self, register: u8) {
        self.selected = register;
    }

    pub fn reads_port_a(&self) -> bool {
        usize::from(self.selected) == PORT_A
    }

    /// The selected register, given the levels to which the outside pulls port A's pins.
    pub fn read(&self, port_a_pins: u8) -> Option<u8> {
        let register = usize::from(self.selected);
        let value = *self.registers.get(register)?;
        let driven = |direction_bit: u8| match self.registers[MIXER] & direction_bit {
            0 => 0xFF,
            _ => value,
        };
        Some(match register {
            PORT_A => driven(0x40) & port_a_pins,
            PORT_B => driven(0x80),
            _ => value,
        })
    }

    pub fn write(&mut self, now: Micros, value: u8) {
        let register = usize::from(self.selected);
        let Some(bits) = REGISTER_BITS.get(register) else {
            return;
        };
        // Music players write every register in every frame, and most stay as they are.
        if self.registers[register] == value & bits && register != ENVELOPE_SHAPE {
            return;
        }
        let is_sample = self.is_sample(register, value);
        if !is_sample || now / TICK >= self.output.next_edge {
            self.run_to(now);
            self.output.next_edge = if is_sample { self.next_edge() } else { 0 };
            self.output.open_gates = self.open_gates();
        }
        self.registers[register] = value & bits;
        if register == ENVELOPE_SHAPE {
            self.envelope = Envelope::default();
            self.envelope_divider = Divider::default();
        } else if register == MIXER {
            self.output.open_gates = self.open_gates();
        }
        let level = mix(&self.registers, self.envelope).level(self.output.open_gates);
        self.output.record(now, level);
    }

    /// Whether it is a plain volume for a channel that no generator reaches. The generators need not
    /// catch up for that, unless one of them has had an edge to play.
    #[inline]
    fn is_sample(&self, register: usize, value: u8) -> bool {
        let channel = register.wrapping_sub(VOLUME_A);
        channel < 3
            && self.registers[MIXER] >> channel & TONE_AND_NOISE_OFF == TONE_AND_NOISE_OFF
            && (value | self.registers[register]) & USE_ENVELOPE == 0
    }

    pub fn set_output_wanted(&mut self, wanted: bool) {
        self.output.set_wanted(wanted);
    }

    pub fn drain_levels(&mut self, now: Micros, into: &mut Vec<Level>) {
        self.run_to(now);
        // After a restore, or a spell without output, the listener does not know the level yet.
        self.output.record(now, self.level());
        self.output.drain(into);
    }

    /// Runs one tick at a time.
    pub fn step_to(&mut self, now: Micros) {
        while self.ticks < now / TICK {
            self.ticks += 1;
            for channel in 0..3 {
                let period = self.tone_period(channel);
                if self.tone_dividers[channel].step(period) {
                    self.tones_high ^= 1 << channel;
                }
            }
            if self.noise_divider.step(self.noise_period()) {
                self.noise.shift(1);
            }
            if self.envelope_divider.step(self.envelope_period()) {
                self.envelope.advance(1, self.registers[ENVELOPE_SHAPE]);
            }
            self.output.record(self.ticks * TICK, self.level());
        }
    }

    fn open_gates(&self) -> u8 {
        open_gates(self.registers[MIXER], self.tones_high, self.noise.is_high())
    }

    fn level(&self) -> [i16; 2] {
        mix(&self.registers, self.envelope).level(self.open_gates())
    }

    fn register_pair(&self, low: usize) -> u32 {
        u16::from_le_bytes([self.registers[low], self.registers[low + 1]]).into()
    }

    fn tone_period(&self, channel: usize) -> u32 {
        self.register_pair(2 * channel)
    }

    fn noise_period(&self) -> u32 {
        2 * u32::from(self.registers[NOISE_PERIOD].max(1))
    }

    fn envelope_period(&self) -> u32 {
        2 * self.register_pair(ENVELOPE_PERIOD).max(1)
    }
}

/// A bit for each channel that sounds. A generator that is turned off holds its gate open, which is
/// how samples are played.
#[inline]
fn open_gates(mixer: u8, tones_high: u8, noise_high: bool) -> u8 {
    let noise = if noise_high { 7 } else { 0 };
    (tones_high | mixer) & (noise | mixer >> 3) & 7
}

#[inline]
fn amplitude(registers: &[u8; 16], envelope: Envelope, channel: usize) -> u8 {
    match registers[VOLUME_A + channel] {
        volume if volume & USE_ENVELOPE == 0 => volume,
        _ => envelope.volume(registers[ENVELOPE_SHAPE]),
    }
}

#[inline]
fn mix(registers: &[u8; 16], envelope: Envelope) -> Mix {
    let volume = |channel| amplitude(registers, envelope, channel);
    Mix::of([volume(0), volume(1), volume(2)])
}
