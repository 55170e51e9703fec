//! The queue of samples between the emulation and the device, and the control of its depth.
//!
//! Frames follow the host's clock and the device follows its own. The difference shows as a slow
//! change of depth, and is cancelled by making slightly more or fewer samples a frame.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use cpal::{FromSample, Sample};

pub type Stereo = [i16; 2];

/// Half a percent is a twelfth of a semitone.
const LARGEST_CORRECTION: f64 = 0.005;
/// Rate correction for each second of error in depth, and its growth per frame.
const PROPORTIONAL_GAIN: f64 = 0.25;
const INTEGRAL_GAIN: f64 = 0.0003;
/// The share of each frame's reading in the smoothed error.
const SMOOTHING: f64 = 0.03;
/// An error in seconds past which bending the rate would take too long.
const LARGEST_ERROR: f64 = 0.012;
/// The least time in seconds by which a frame may be late without a gap.
const LEAST_MARGIN: f64 = 0.004;
const LEAST_SHARE: f64 = 0.28;
const FRAME_SECONDS: f64 = 0.02;

/// What the two ends tell each other. Times are in microseconds.
#[derive(Default)]
struct Shared {
    playing: AtomicBool,
    underruns: AtomicU64,
    drained_at: AtomicU64,
    drained_samples: AtomicU64,
    /// From the last draining until its first sample is heard.
    device_delay: AtomicU64,
}

/// Makes a queue for a device of the given rate, to keep the whole delay near `latency`.
pub fn queue(rate: u32, latency: Duration) -> (Filler, Drain) {
    let (producer, consumer) = rtrb::RingBuffer::new(rate as usize);
    let shared = Arc::<Shared>::default();
    let filler = Filler {
        producer,
        shared: Arc::clone(&shared),
        rate: f64::from(rate),
        latency: latency.as_secs_f64(),
        error: 0.0,
        drift: 0.0,
        gaps: 0,
    };
    (
        filler,
        Drain {
            consumer,
            shared,
            last: [0.0; 2],
            starved: false,
        },
    )
}

/// The emulation's end.
pub struct Filler {
    producer: rtrb::Producer<Stereo>,
    shared: Arc<Shared>,
    rate: f64,
    latency: f64,
    /// Seconds by which the queue is too deep, smoothed.
    error: f64,
    /// The part of the correction that makes up for the device's clock.
    drift: f64,
    gaps: u64,
}

impl Filler {
    /// The rate at which to make the next frame's samples.
    pub fn corrected_rate(&self) -> f64 {
        let correction = self.drift - self.error * PROPORTIONAL_GAIN;
        self.rate * (1.0 + correction.clamp(-LARGEST_CORRECTION, LARGEST_CORRECTION))
    }

    /// Queues a frame that was due `lateness` before `now`, and says when its end will be heard.
    pub fn push(&mut self, samples: &[Stereo], now: Duration, lateness: Duration) -> Duration {
        let period = self.shared.drained_samples.load(Relaxed) as f64 / self.rate;
        let drained_at = Duration::from_micros(self.shared.drained_at.load(Relaxed));
        // Capped, so that samples do not pile up behind a device that has stalled.
        let since_drained = now
            .saturating_sub(drained_at)
            .as_secs_f64()
            .min(period + self.latency);
        // The depth when the frame was due, had the device drained evenly rather than in gulps.
        let depth = self.seconds_queued() + period / 2.0 - since_drained + lateness.as_secs_f64();
        // The frame itself and the device take their part of the delay. A slow device, such as a
        // wireless one, would take it all, so the queue keeps a share whatever happens.
        let device_delay = self.shared.device_delay.load(Relaxed) as f64 / 1e6;
        let wanted = (self.latency - FRAME_SECONDS - device_delay - period / 2.0)
            .max(self.latency * LEAST_SHARE)
            .max(period / 2.0 + LEAST_MARGIN);
        // A device that stalls does not make up the time, so what piled up meanwhile would be delay.
        if self.seconds_queued() > wanted + period / 2.0 + self.latency / 2.0 {
            self.rest();
            return Duration::from_secs_f64(self.seconds_queued());
        }
        let error = depth - wanted;
        self.error += (error - self.error) * SMOOTHING;

        let underruns = self.shared.underruns.swap(0, Relaxed);
        self.gaps += underruns;
        let mut samples = samples;
        if underruns > 0 || !self.shared.playing.load(Relaxed) || self.error.abs() > LARGEST_ERROR {
            let count = (error.abs().min(self.latency) * self.rate) as usize;
            if error < 0.0 {
                let first = samples.first().copied().unwrap_or_default();
                self.extend(std::iter::repeat_n(first, count));
            } else if count > samples.len() {
                // Dropping this frame is not enough, so start afresh with the next.
                self.rest();
                return Duration::from_secs_f64(self.seconds_queued());
            } else {
                samples = &samples[count..];
            }
            self.error = 0.0;
        }
        self.drift = (self.drift - self.error * INTEGRAL_GAIN)
            .clamp(-LARGEST_CORRECTION, LARGEST_CORRECTION);
        self.extend(samples.iter().copied());
        self.shared.playing.store(true, Relaxed);

        let in_the_device = (device_delay + period - since_drained).max(0.0);
        Duration::from_secs_f64(self.seconds_queued() + in_the_device)
    }

    /// Says that no samples are coming for now, so that an empty queue is no fault.
    pub fn rest(&mut self) {
        self.shared.playing.store(false, Relaxed);
    }

    /// Says that the device, which was paused, goes on from `now`.
    pub fn resume(&mut self, now: Duration) {
        self.shared
            .drained_at
            .store(now.as_micros() as u64, Relaxed);
    }

    /// How often, since the last call, the device wanted samples that were not there.
    pub fn take_gaps(&mut self) -> u64 {
        std::mem::take(&mut self.gaps)
    }

    /// Whether the device has begun to take samples.
    pub fn is_draining(&self) -> bool {
        self.shared.drained_samples.load(Relaxed) > 0
    }

    fn seconds_queued(&self) -> f64 {
        (self.producer.buffer().capacity() - self.producer.slots()) as f64 / self.rate
    }

    fn extend(&mut self, samples: impl ExactSizeIterator<Item = Stereo>) {
        let room = samples.len().min(self.producer.slots());
        if let Ok(chunk) = self.producer.write_chunk_uninit(room) {
            chunk.fill_from_iter(samples);
        }
    }
}

/// The device's end.
pub struct Drain {
    consumer: rtrb::Consumer<Stereo>,
    shared: Arc<Shared>,
    last: [f32; 2],
    starved: bool,
}

impl Drain {
    /// Fills a device's buffer, which will be heard after `delay`.
    pub fn fill<T>(&mut self, buffer: &mut [T], channels: usize, now: Duration, delay: Duration)
    where
        T: Sample + FromSample<f32>,
    {
        let (mut starved, count) = (false, self.consumer.slots().min(buffer.len() / channels));
        let mut queued = self
            .consumer
            .read_chunk(count)
            .expect("so many are there")
            .into_iter();
        for frame in buffer.chunks_mut(channels) {
            self.last = match queued.next() {
                Some([left, right]) => [f32::from_sample(left), f32::from_sample(right)],
                // Fading from the last level does not click as a step to zero would.
                None => {
                    starved = true;
                    let faded = |level: f32| {
                        if level.abs() < 1e-5 {
                            0.0
                        } else {
                            level * 0.99
                        }
                    };
                    self.last.map(faded)
                }
            };
            let [left, right] = self.last;
            if let [mono] = frame {
                *mono = T::from_sample((left + right) / 2.0);
            } else {
                frame.fill(T::EQUILIBRIUM);
                frame[0] = T::from_sample(left);
                frame[1] = T::from_sample(right);
            }
        }
        if starved && !self.starved && self.shared.playing.load(Relaxed) {
            self.shared.underruns.fetch_add(1, Relaxed);
        }
        self.starved = starved;
        let (shared, samples) = (&self.shared, (buffer.len() / channels) as u64);
        shared.drained_at.store(now.as_micros() as u64, Relaxed);
        shared.drained_samples.store(samples, Relaxed);
        shared.device_delay.store(delay.as_micros() as u64, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LATENCY: Duration = Duration::from_millis(50);

    /// Plays two simulated minutes, and gives the underruns and the worst latency of the second.
    fn simulate(rate: u32, clock_error: f64, stall_at: Option<u32>) -> (u64, Duration) {
        let mut random = fastrand::Rng::with_seed(2);
        let (mut filler, mut drain) = queue(rate, LATENCY);
        let mut buffer = vec![0_i16; rate as usize / 100 * 2];
        let period = (buffer.len() / 2) as f64 / (f64::from(rate) * (1.0 + clock_error));
        let (mut next_drain, mut owed, mut now, mut worst) = (0.0, 0.0, 0.0, Duration::ZERO);
        for frame in 1..6000 {
            let due = f64::from(frame) * 0.019_968;
            let stall = if stall_at == Some(frame) { 0.09 } else { 0.0 };
            now = f64::max(now, due + stall + random.f64() * 0.005);
            while next_drain < now {
                let delay = Duration::from_secs_f64(period);
                drain.fill(&mut buffer, 2, Duration::from_secs_f64(next_drain), delay);
                next_drain += period;
            }
            owed += filler.corrected_rate() * 0.019_968;
            let samples = vec![[1, 1]; owed as usize];
            owed = owed.fract();
            let [at, late] = [now, now - due].map(Duration::from_secs_f64);
            let latency = filler.push(&samples, at, late);
            if frame > 3000 {
                worst = worst.max(latency);
            }
        }
        (filler.take_gaps(), worst)
    }

    #[test]
    fn a_device_with_a_wrong_clock_neither_runs_dry_nor_lags() {
        for (rate, clock_error) in [(8000, 0.0), (11_025, 0.001), (22_050, -0.001)] {
            let (underruns, latency) = simulate(rate, clock_error, None);
            assert_eq!(underruns, 0, "{rate} Hz");
            assert!(
                latency.abs_diff(LATENCY) < Duration::from_millis(2),
                "{latency:?}"
            );
        }
    }

    #[test]
    fn a_stall_makes_one_gap_and_no_lasting_delay() {
        let (underruns, latency) = simulate(8000, 0.0, Some(2950));
        assert_eq!(underruns, 1);
        assert!(latency < Duration::from_millis(55), "{latency:?}");
    }

    #[test]
    fn samples_do_not_pile_up_behind_a_device_that_stalls() {
        let (mut filler, mut drain) = queue(8000, LATENCY);
        let mut worst = Duration::ZERO;
        for tick in 0..400 {
            let now = Duration::from_millis(10 * tick);
            if !(200..230).contains(&tick) {
                drain.fill(&mut [0_i16; 160], 2, now, Duration::from_millis(10));
            }
            if tick % 2 == 0 {
                worst = worst.max(filler.push(&[[1, 1]; 160], now, Duration::ZERO));
            }
        }
        assert!(worst < LATENCY * 9 / 5, "{worst:?}");
    }

    fn drained<T: Sample + FromSample<f32>>(channels: usize) -> Vec<T> {
        let (mut filler, mut drain) = queue(8000, LATENCY);
        filler.extend([[16_384, -8192]].into_iter());
        let mut buffer = vec![T::from_sample(1.0); channels];
        drain.fill(&mut buffer, channels, Duration::ZERO, Duration::ZERO);
        buffer
    }

    #[test]
    fn samples_suit_any_format_and_number_of_channels() {
        assert_eq!(drained::<f32>(1), [0.125]);
        assert_eq!(drained::<i32>(2), [1 << 30, -(1 << 29)]);
        assert_eq!(drained::<u8>(6), [192, 96, 128, 128, 128, 128]);
    }
}
