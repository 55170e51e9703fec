//! Recording the sound, as 16-bit stereo at the driver's rate.

use std::io::BufWriter;

use anyhow::{Result, ensure};
use ayocpc_driver::SAMPLE_RATE;

use crate::storage::Sink;

/// A WAV file's lengths are 32 bits; this is over six and a half hours.
const MAX_SAMPLES: usize = (u32::MAX as usize - 1024) / 2;

pub struct Wav(hound::WavWriter<BufWriter<Box<dyn Sink>>>);

impl Wav {
    pub fn new(file: Box<dyn Sink>) -> Result<Self> {
        let format = hound::WavSpec {
            channels: 2,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        Ok(Self(hound::WavWriter::new(BufWriter::new(file), format)?))
    }

    pub fn add(&mut self, samples: &[i16]) -> Result<()> {
        let fits = self.0.len() as usize + samples.len() <= MAX_SAMPLES;
        ensure!(fits, "a WAV file is full at 4 GB");
        let mut block = self.0.get_i16_writer(samples.len() as u32);
        for &sample in samples {
            block.write_sample(sample);
        }
        Ok(block.flush()?)
    }

    pub fn finish(self) -> Result<()> {
        Ok(self.0.finalize()?)
    }
}
