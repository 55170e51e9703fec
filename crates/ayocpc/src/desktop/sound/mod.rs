//! Playing the machine's sound on whatever device there is, if any.

mod device;
mod queue;

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use device::News;
use queue::Filler;
pub use queue::Stereo;

/// Feeding a device silence costs more than running the machine, so after this long it is paused.
const LONGEST_SILENCE: Duration = Duration::from_secs(10);

/// How the sound has fared, for `--stats`.
#[derive(Default)]
pub struct Figures {
    pub frames: u32,
    pub underruns: u64,
    pub total_latency: Duration,
    pub worst_latency: Duration,
}

pub struct Speaker {
    news: Receiver<News>,
    awake: Sender<bool>,
    /// When the device was last wanted, unless it has been paused since.
    wanted_at: Option<Instant>,
    filler: Option<Filler>,
    epoch: Instant,
    told_of_absence: bool,
    scaled: Vec<Stereo>,
    figures: Figures,
}

impl Speaker {
    pub fn open(latency: Duration) -> Self {
        let (epoch, (awake, told)) = (Instant::now(), mpsc::channel());
        Self {
            news: device::keep_open(latency, epoch, told),
            awake,
            wanted_at: Some(epoch),
            filler: None,
            epoch,
            told_of_absence: false,
            scaled: Vec::new(),
            figures: Figures::default(),
        }
    }

    /// Follows the device's coming and going, and gives what the user should be told of it.
    pub fn check_device(&mut self) -> Option<&'static str> {
        match self.news.try_recv().ok()? {
            News::Opened(filler) => {
                (self.filler, self.wanted_at) = (Some(filler), Some(Instant::now()));
                let _ = self.awake.send(true);
                std::mem::take(&mut self.told_of_absence).then_some("Sound is back")
            }
            News::Unavailable => {
                self.filler = None;
                let told = std::mem::replace(&mut self.told_of_absence, true);
                (!told).then_some("No sound device; playing on without sound")
            }
            News::Underrun => {
                self.figures.underruns += 1;
                None
            }
        }
    }

    /// The sample rate to make the next frame at, if there is a device to hear it.
    pub fn rate(&self) -> Option<f64> {
        self.filler.as_ref().map(Filler::corrected_rate)
    }

    /// Plays a frame that was due `lateness` ago, at `volume` percent.
    pub fn play(&mut self, samples: &[Stereo], volume: u8, lateness: Duration) {
        self.doze_unless(volume != 0 && samples.iter().any(|&sample| sample != [0; 2]));
        let is_awake = self.wanted_at.is_some();
        let Some(filler) = self
            .filler
            .as_mut()
            .filter(|filler| is_awake && filler.is_draining())
        else {
            return;
        };
        // Squared, so that equal steps sound about equal.
        let gain = (f32::from(volume) / 100.0).powi(2);
        let scale = |sample: &Stereo| sample.map(|level| (f32::from(level) * gain) as i16);
        self.scaled.clear();
        self.scaled.extend(samples.iter().map(scale));
        let latency = filler.push(&self.scaled, self.epoch.elapsed(), lateness);
        self.figures.underruns += filler.take_gaps();
        self.figures.frames += 1;
        self.figures.total_latency += latency;
        self.figures.worst_latency = self.figures.worst_latency.max(latency);
    }

    /// Wakes the device if it `is_wanted`, and pauses it if it has not been for long.
    pub fn doze_unless(&mut self, is_wanted: bool) {
        if is_wanted {
            if self.wanted_at.replace(Instant::now()).is_none() {
                let _ = self.awake.send(true);
                let now = self.epoch.elapsed();
                self.filler.iter_mut().for_each(|filler| filler.resume(now));
            }
        } else if self
            .wanted_at
            .take_if(|at| at.elapsed() > LONGEST_SILENCE)
            .is_some()
        {
            self.rest();
            let _ = self.awake.send(false);
        }
    }

    /// Lets the sound run out, for a pause or a spell at full speed.
    pub fn rest(&mut self) {
        if let Some(filler) = &mut self.filler {
            filler.rest();
        }
    }

    pub fn figures(&self) -> &Figures {
        &self.figures
    }
}
