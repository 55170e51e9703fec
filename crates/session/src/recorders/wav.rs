//! Recording the sound, as 16-bit stereo at the driver's rate.
//!
//! The samples go to the file in blocks, and the header's lengths follow each block. So the file
//! plays however the program ends, and also when the disk has no room for the next block.

use anyhow::{Result, ensure};
use ayocpc_driver::SAMPLE_RATE;

use crate::storage::Sink;

/// A WAV file's lengths are 32 bits; this is over six and a half hours.
const MAX_SAMPLES: usize = (u32::MAX as usize - 1024) / 2;
/// A tenth of a second, on both channels.
const BLOCK_SAMPLES: usize = SAMPLE_RATE as usize / 10 * 2;

pub struct Wav {
    writer: hound::WavWriter<Box<dyn Sink>>,
    unwritten: Vec<i16>,
    /// A pipe has no way back to its header.
    can_seek: bool,
}

impl Wav {
    pub fn new(mut file: Box<dyn Sink>) -> Result<Self> {
        let format = hound::WavSpec {
            channels: 2,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let mut wav = Self {
            can_seek: file.stream_position().is_ok(),
            writer: hound::WavWriter::new(file, format)?,
            unwritten: Vec::new(),
        };
        wav.write_block()?;
        Ok(wav)
    }

    pub fn add(&mut self, samples: &[i16]) -> Result<()> {
        for part in samples.chunks(BLOCK_SAMPLES) {
            self.unwritten.extend(part);
            if self.unwritten.len() >= BLOCK_SAMPLES {
                self.write_block()?;
            }
        }
        Ok(())
    }

    fn write_block(&mut self) -> Result<()> {
        let fits = self.writer.len() as usize + self.unwritten.len() <= MAX_SAMPLES;
        ensure!(fits, "a WAV file is full at 4 GB");
        let mut block = self.writer.get_i16_writer(self.unwritten.len() as u32);
        for sample in self.unwritten.drain(..) {
            block.write_sample(sample);
        }
        block.flush()?;
        if self.can_seek {
            self.writer.flush()?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<()> {
        self.write_block()?;
        Ok(self.writer.finalize()?)
    }
}
