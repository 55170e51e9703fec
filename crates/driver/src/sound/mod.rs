//! From the machine's timed level changes to band-limited samples.

mod kernel;
mod resampler;
mod tape;
#[cfg(test)]
mod tests;

use self::tape::TapeSound;
use ayocpc_cpc::{Level, Machine, Micros};

pub(crate) use resampler::Resampler;

/// The rate of recorded sound, in samples a second.
pub const SAMPLE_RATE: u32 = 44_100;

/// A recording keeps a steady rate while the speaker's is bent to follow its device, so each has
/// its own resampler.
#[derive(Default)]
pub(crate) struct Sound {
    pub recording: Option<Resampler>,
    pub speaker: Option<Resampler>,
    pub is_speaker_held: bool,
    /// Only the speaker has it, so that a recording is of the program alone.
    pub tape: Option<TapeSound>,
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
        if let Some(recording) = &mut self.recording {
            recording.add(&self.levels, now);
        }
        if let Some(tape) = &mut self.tape {
            tape.add_to(&mut self.levels, machine);
        }
        match &mut self.speaker {
            Some(speaker) if self.is_speaker_held => speaker.skip_to(now),
            Some(speaker) => speaker.add(&self.levels, now),
            None => {}
        }
    }

    /// Carries on from `now`, after the machine's clock has jumped.
    pub fn skip_to(&mut self, now: Micros) {
        for resampler in self.recording.iter_mut().chain(&mut self.speaker) {
            resampler.skip_to(now);
        }
    }
}
