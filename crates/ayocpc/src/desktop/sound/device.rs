//! A thread that keeps the default sound device open, and opens it again when it comes back.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, ErrorKind, FromSample, SampleFormat, SizedSample, StreamConfig};

use super::queue::{Filler, queue};

const RETRY_INTERVAL: Duration = Duration::from_secs(2);
const WATCH_INTERVAL: Duration = Duration::from_millis(250);
/// A device that asks for nothing during this many looks has gone without saying so.
const SILENT_LOOKS: u32 = 10;
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(2);

pub enum News {
    Opened(Filler),
    Unavailable,
    /// The device's own buffer ran out.
    Underrun,
}

/// Starts the thread. Times given to the queue are counted from `epoch`.
/// `awake` says whether the device should play or be paused, and the thread ends when it is dropped.
pub fn keep_open(latency: Duration, epoch: Instant, awake: Receiver<bool>) -> Receiver<News> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        loop {
            // ALSA would print a page of complaints at each attempt.
            #[cfg(target_os = "linux")]
            let _ = alsa::Output::local_error_handler();
            let opening = Opening {
                latency,
                epoch,
                news: sender.clone(),
                health: Arc::default(),
            };
            // Whatever the cause, the user hears nothing and the remedy is to try again.
            let _ = opening.play_until_it_fails(&awake);
            if sender.send(News::Unavailable).is_err() {
                return;
            }
            std::thread::sleep(RETRY_INTERVAL);
        }
    });
    receiver
}

#[derive(Default)]
struct Health {
    buffers: AtomicU64,
    failed: AtomicBool,
}

struct Opening {
    latency: Duration,
    epoch: Instant,
    news: Sender<News>,
    health: Arc<Health>,
}

impl Opening {
    fn play_until_it_fails(&self, awake: &Receiver<bool>) -> Result<()> {
        let device = cpal::default_host()
            .default_output_device()
            .context("no device")?;
        let usual = device.default_output_config()?;
        let period = self.latency.as_secs_f64() / 5.0 * f64::from(usual.sample_rate());
        let short = StreamConfig {
            buffer_size: BufferSize::Fixed(period as u32),
            ..usual.config()
        };
        let (stream, filler) = self
            .build(&device, short, usual.sample_format())
            .or_else(|_| self.build(&device, usual.config(), usual.sample_format()))?;
        stream.play()?;
        let _ = self.news.send(News::Opened(filler));
        let mut silent_looks = 0;
        while silent_looks < SILENT_LOOKS && !self.health.failed.load(Relaxed) {
            match awake.recv_timeout(WATCH_INTERVAL) {
                // A device that cannot pause plays on.
                Ok(false) if stream.pause().is_ok() => {
                    while !awake.recv()? {}
                    stream.play()?;
                }
                Ok(_) => {}
                Err(RecvTimeoutError::Timeout) => {
                    let silent = self.health.buffers.swap(0, Relaxed) == 0;
                    silent_looks = if silent { silent_looks + 1 } else { 0 };
                }
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        Ok(())
    }

    fn build(
        &self,
        device: &cpal::Device,
        config: StreamConfig,
        format: SampleFormat,
    ) -> Result<(cpal::Stream, Filler)> {
        let build = match format {
            SampleFormat::I8 => Self::build_for::<i8>,
            SampleFormat::I16 => Self::build_for::<i16>,
            SampleFormat::I24 => Self::build_for::<cpal::I24>,
            SampleFormat::I32 => Self::build_for::<i32>,
            SampleFormat::I64 => Self::build_for::<i64>,
            SampleFormat::U8 => Self::build_for::<u8>,
            SampleFormat::U16 => Self::build_for::<u16>,
            SampleFormat::U24 => Self::build_for::<cpal::U24>,
            SampleFormat::U32 => Self::build_for::<u32>,
            SampleFormat::U64 => Self::build_for::<u64>,
            SampleFormat::F32 => Self::build_for::<f32>,
            SampleFormat::F64 => Self::build_for::<f64>,
            other => bail!("{other} is not a PCM format"),
        };
        build(self, device, config)
    }

    fn build_for<T: SizedSample + FromSample<f32>>(
        &self,
        device: &cpal::Device,
        config: StreamConfig,
    ) -> Result<(cpal::Stream, Filler)> {
        let (filler, mut drain) = queue(config.sample_rate, self.latency);
        let (epoch, channels) = (self.epoch, usize::from(config.channels.max(1)));
        let health = Arc::clone(&self.health);
        let fill = move |buffer: &mut [T], info: &cpal::OutputCallbackInfo| {
            let times = info.timestamp();
            let delay = times.playback.saturating_duration_since(times.callback);
            drain.fill(buffer, channels, epoch.elapsed(), delay);
            health.buffers.fetch_add(1, Relaxed);
        };
        let (health, news) = (Arc::clone(&self.health), self.news.clone());
        let complain = move |error: cpal::Error| match error.kind() {
            ErrorKind::Xrun => drop(news.send(News::Underrun)),
            ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated => {
                health.failed.store(true, Relaxed)
            }
            // It may pass, as it does while a PulseAudio stream starts. If not, the watch will see.
            // Meanwhile cpal retries at once, which would fill a core.
            _ => std::thread::sleep(PAUSE_AFTER_ERROR),
        };
        let stream = device.build_output_stream(config, fill, complain, Some(RETRY_INTERVAL))?;
        Ok((stream, filler))
    }
}
