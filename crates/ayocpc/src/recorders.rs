//! Recording the sound, the printer and the text output to files.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use ayocpc_driver::{Driver, SAMPLE_RATE};
use clap::Args;

use crate::host::{self, cannot_write};

/// A WAV file's lengths are 32 bits; this is over six and a half hours.
const MAX_WAV_SAMPLES: usize = (u32::MAX as usize - 1024) / 2;

#[derive(Args, Clone, Default)]
#[group(id = "recorders")]
pub struct Options {
    /// Record the sound
    #[arg(long, value_name = "F")]
    pub wav: Option<PathBuf>,
    /// Record the printer port (- is standard output)
    #[arg(long, value_name = "F")]
    pub printer: Option<PathBuf>,
    /// Record each byte sent to TXT OUTPUT, &BB5A (- is standard output)
    #[arg(long, value_name = "F")]
    pub transcript: Option<PathBuf>,
}

pub struct Recorders {
    wav: Option<Wav>,
    printer: Option<ByteSink>,
    transcript: Option<ByteSink>,
}

impl Recorders {
    pub fn open(options: &Options) -> Result<Self> {
        let named = [&options.wav, &options.printer, &options.transcript]
            .into_iter()
            .flatten();
        let mut files = HashSet::new();
        for path in named.filter(|&path| path != "-") {
            ensure!(
                files.insert(path),
                "{}: two recordings cannot share a file",
                path.display()
            );
        }
        Ok(Self {
            wav: options.wav.as_deref().map(Wav::create).transpose()?,
            printer: (options.printer.as_deref().map(ByteSink::create)).transpose()?,
            transcript: (options.transcript.as_deref().map(ByteSink::create)).transpose()?,
        })
    }

    pub fn attach(&self, driver: &mut Driver) {
        if self.wav.is_some() {
            driver.start_sound();
        }
        if self.transcript.is_some() {
            driver.start_transcript();
        }
    }

    /// Stores what the machine has put out since the last call.
    pub fn record(&mut self, driver: &mut Driver) -> Result<()> {
        let printed = driver.machine_mut().peripherals_mut().take_printed();
        if let Some(printer) = &mut self.printer {
            printer.write(&printed)?;
        }
        if let Some(transcript) = &mut self.transcript {
            transcript.write(&driver.take_transcript())?;
        }
        self.wav.as_mut().map_or(Ok(()), |wav| wav.record(driver))
    }

    pub fn finish(&mut self) -> Result<()> {
        self.wav.take().map_or(Ok(()), Wav::finish)
    }
}

/// Writes 16-bit stereo at the driver's rate.
pub struct Wav {
    path: PathBuf,
    writer: hound::WavWriter<BufWriter<File>>,
    samples: Vec<i16>,
}

impl Wav {
    pub fn create(path: &Path) -> Result<Self> {
        let format = hound::WavSpec {
            channels: 2,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        Ok(Self {
            path: path.to_owned(),
            writer: hound::WavWriter::create(path, format).with_context(|| cannot_write(path))?,
            samples: Vec::new(),
        })
    }

    pub fn record(&mut self, driver: &mut Driver) -> Result<()> {
        driver.drain_samples(&mut self.samples);
        let fits = self.writer.len() as usize + self.samples.len() <= MAX_WAV_SAMPLES;
        ensure!(fits, "{}: a WAV file is full at 4 GB", self.path.display());
        let mut block = self.writer.get_i16_writer(self.samples.len() as u32);
        (self.samples.drain(..)).for_each(|sample| block.write_sample(sample));
        block.flush().with_context(|| cannot_write(&self.path))
    }

    pub fn finish(self) -> Result<()> {
        (self.writer.finalize()).with_context(|| cannot_write(&self.path))
    }
}

struct ByteSink {
    path: PathBuf,
    writer: Box<dyn Write>,
    /// A file or a pipe gets the bytes as they are; a terminal must not get escapes.
    is_terminal: bool,
}

impl ByteSink {
    fn create(path: &Path) -> Result<Self> {
        let is_stdout = path == Path::new("-");
        Ok(Self {
            path: path.to_owned(),
            is_terminal: is_stdout && io::stdout().is_terminal(),
            writer: match is_stdout {
                true => Box::new(host::Stdout),
                false => Box::new(File::create(path).with_context(|| cannot_write(path))?),
            },
        })
    }

    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        if bytes.is_empty() {
            return Ok(());
        }
        let written = match self.is_terminal {
            true => self.writer.write_all(readable(bytes).as_bytes()),
            false => self.writer.write_all(bytes),
        };
        (written.and_then(|()| self.writer.flush())).with_context(|| cannot_write(&self.path))
    }
}

/// The CPC's output as text, with pictures for its control codes.
pub fn readable(bytes: &[u8]) -> String {
    let shown = bytes.iter().filter_map(|&byte| match byte {
        b'\r' => None,
        b'\n' => Some('\n'),
        _ => Some(ayocpc_basic::to_unicode(byte)),
    });
    shown.collect()
}
