//! From the machine's timed level changes to band-limited samples.

use ayocpc_cpc::{Level, MICROS_PER_SECOND, Machine, Micros};
use blip_buf::BlipBuf;

/// The rate of recorded sound, in samples a second.
pub const SAMPLE_RATE: u32 = 44_100;
const RATES: std::ops::RangeInclusive<f64> = 1_000.0..=400_000.0;

/// blip_buf makes at most 4,000 samples at a time, and clears its whole buffer after each read.
const BUFFER_SAMPLES: u32 = 1_000;

/// A recording keeps a steady rate while the speaker's is bent to follow its device, so each has
/// its own resampler.
#[derive(Default)]
pub(crate) struct Sound {
    pub recording: Option<Resampler>,
    pub speaker: Option<Resampler>,
    levels: Vec<Level>,
}

impl Sound {
    pub fn is_wanted(&self) -> bool {
        self.recording.is_some() || self.speaker.is_some()
    }

    pub fn catch_up(&mut self, machine: &mut Machine) {
        let now = machine.now();
        self.levels.clear();
        machine
            .peripherals_mut()
            .drain_levels(now, &mut self.levels);
        for resampler in self.recording.iter_mut().chain(&mut self.speaker) {
            resampler.add(&self.levels, now);
        }
    }

    /// Carries on from `now`, after the machine's clock has jumped.
    pub fn skip_to(&mut self, now: Micros) {
        for resampler in self.recording.iter_mut().chain(&mut self.speaker) {
            resampler.done_until = now;
        }
    }
}

pub(crate) struct Resampler {
    channels: [BlipBuf; 2],
    /// The longest time whose samples fit in a channel's buffer.
    slice: Micros,
    last: [i16; 2],
    done_until: Micros,
    /// Left and right in turn.
    pub samples: Vec<i16>,
}

impl Resampler {
    pub fn new(now: Micros) -> Self {
        let mut resampler = Self {
            channels: [(); 2].map(|()| BlipBuf::new(BUFFER_SAMPLES + 2)),
            slice: 0,
            last: [0; 2],
            done_until: now,
            samples: Vec::new(),
        };
        resampler.set_rate(SAMPLE_RATE.into());
        resampler
    }

    pub fn set_rate(&mut self, rate: f64) {
        let rate = rate.max(*RATES.start()).min(*RATES.end());
        let clock = MICROS_PER_SECOND as f64;
        self.slice = (f64::from(BUFFER_SAMPLES) * clock / rate) as Micros;
        for channel in &mut self.channels {
            (channel.set_rates(clock, rate)).expect("the rate is below the clock");
        }
    }

    fn add(&mut self, mut rest: &[Level], now: Micros) {
        self.done_until = self.done_until.min(now);
        while self.done_until < now || !rest.is_empty() {
            let end = now.min(self.done_until + self.slice);
            let count = rest.partition_point(|level| level.time < end || end == now);
            self.resample(&rest[..count], end);
            rest = &rest[count..];
        }
    }

    fn resample(&mut self, levels: &[Level], end: Micros) {
        const FITS: &str = "a slice fits in the buffer";
        let start = std::mem::replace(&mut self.done_until, end);
        for level in levels {
            let time = (level.time.clamp(start, end) - start) as u32;
            for (side, new) in [level.left, level.right].into_iter().enumerate() {
                let delta = i32::from(new) - i32::from(self.last[side]);
                if delta != 0 {
                    self.channels[side].add_delta(time, delta).expect(FITS);
                    self.last[side] = new;
                }
            }
        }
        let written = self.samples.len();
        for (side, channel) in self.channels.iter_mut().enumerate() {
            channel.end_frame((end - start) as u32).expect(FITS);
            let length = 2 * channel.samples_avail() as usize;
            // blip_buf wants room for a whole pair after the last sample of the right channel.
            self.samples.resize(written + length + 1, 0);
            channel.read_samples(&mut self.samples[written + side..], true);
        }
        self.samples.pop();
    }
}
