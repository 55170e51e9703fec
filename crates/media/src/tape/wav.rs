//! Finding the edges in a WAV recording of a cassette.
//!
//! Recorders leave odd chunks unpadded, never fill in the data length, or stop in mid-sample, and
//! hound refuses such files, and those of 64-bit floats. So the chunks are walked here.

use std::io::{self, BufRead, Read};

use super::csw;
use super::signal::{MAX_PULSES, MAX_SECONDS, TooLong};
use crate::Error;

const MAX_CHUNKS_BEFORE_DATA: usize = 1000;
const MAX_FORMAT_BYTES: u64 = 1024;
const FRAMES_PER_READ: usize = 4096;
const MAX_CHANNELS: u16 = 8;
/// Swings smaller than this part of full scale are hiss. One step of 8-bit audio is just under it.
const NOISE_FLOOR: f32 = 0.01;
/// An edge is a swing past this part of the recent peak.
const HYSTERESIS: f32 = 0.15;
const SETTLING_SECONDS: f32 = 0.005;

pub fn to_image(mut file: impl BufRead, size: u64) -> Result<Vec<u8>, Error> {
    let (format, data_bytes) = find_data(&mut file).map_err(|error| match error.kind() {
        io::ErrorKind::UnexpectedEof => Error::new("the WAV file is cut short before its samples"),
        _ => Error::new(error.to_string()),
    })?;
    let layout = Layout::read(&format)?;
    let is_unknown = data_bytes == 0;
    let data_bytes = u64::from(if is_unknown { u32::MAX } else { data_bytes });
    if data_bytes.min(size) / layout.frame_bytes as u64 / u64::from(layout.rate) > MAX_SECONDS {
        return Err(TooLong.into());
    }
    let mut samples = file.take(data_bytes);
    let mut edges = EdgeFinder::new(layout.rate);
    let mut buffer = Vec::new();
    loop {
        buffer.clear();
        let mut next_frames = samples
            .by_ref()
            .take((FRAMES_PER_READ * layout.frame_bytes) as u64);
        match next_frames.read_to_end(&mut buffer) {
            Ok(0) => break,
            Ok(_) => layout.mix(&buffer, &mut edges),
            Err(error) => return Err(Error::new(error.to_string())),
        }
        if edges.count > MAX_PULSES {
            return Err(TooLong.into());
        }
    }
    edges.end_pulse();
    csw::pulses_to_image(layout.rate, edges.count as u32, &edges.pulses)
}

/// Reads up to the first sample. Returns the format chunk and the length claimed for the samples.
fn find_data(file: &mut impl BufRead) -> io::Result<(Vec<u8>, u32)> {
    let mut riff = [0; 12];
    file.read_exact(&mut riff)?;
    if !riff.starts_with(b"RIFF") || !riff.ends_with(b"WAVE") {
        return Err(io::Error::other("not a WAV file"));
    }
    let mut format = Vec::new();
    for _ in 0..MAX_CHUNKS_BEFORE_DATA {
        let (mut name, mut length) = ([0; 4], [0; 4]);
        file.read_exact(&mut name)?;
        file.read_exact(&mut length)?;
        let length = u32::from_le_bytes(length);
        if &name == b"data" {
            return Ok((format, length));
        }
        let mut chunk = file.by_ref().take(length.into());
        if &name == b"fmt " {
            format.clear();
            chunk
                .by_ref()
                .take(MAX_FORMAT_BYTES)
                .read_to_end(&mut format)?;
        }
        io::copy(&mut chunk, &mut io::sink())?;
        let is_padding = |byte: &u8| !byte.is_ascii_alphabetic();
        if length % 2 == 1 && file.fill_buf()?.first().is_some_and(is_padding) {
            file.consume(1);
        }
    }
    Err(io::Error::other("the WAV file has no samples"))
}

struct Layout {
    rate: u32,
    frame_bytes: usize,
    sample_bytes: usize,
    float: bool,
}

impl Layout {
    fn read(format: &[u8]) -> Result<Self, Error> {
        const PCM: u16 = 1;
        const FLOAT: u16 = 3;
        /// The real format is then given further on.
        const EXTENSIBLE: u16 = 0xFFFE;
        let word = |at: usize| Some(u16::from_le_bytes(*format.get(at..)?.first_chunk()?));
        let [tag, channels, rate_low, rate_high, frame_bytes] =
            [0, 2, 4, 6, 12].map(|at| word(at).unwrap_or(0));
        let tag = if tag == EXTENSIBLE {
            word(24)
        } else {
            Some(tag)
        };
        let rate = u32::from(rate_high) << 16 | u32::from(rate_low);
        if channels > MAX_CHANNELS {
            return Err(Error::new(format!(
                "the WAV file has {channels} channels; the limit is {MAX_CHANNELS}"
            )));
        }
        let sample_bytes = frame_bytes.checked_div(channels).unwrap_or(0);
        match (tag, sample_bytes, rate) {
            (Some(PCM), 1..=4, 1..) | (Some(FLOAT), 4 | 8, 1..) => Ok(Self {
                rate,
                frame_bytes: frame_bytes.into(),
                sample_bytes: sample_bytes.into(),
                float: tag == Some(FLOAT),
            }),
            _ => Err(Error::new("the WAV file does not hold plain PCM samples")),
        }
    }

    /// Feeds in the sum of each frame's channels, each between -1 and 1.
    fn mix(&self, frames: &[u8], edges: &mut EdgeFinder) {
        let top_bytes = |low, high| f32::from(i16::from_le_bytes([low, high])) / 32768.0;
        let tame = |value: f32| {
            if value.is_normal() {
                value.clamp(-1.0, 1.0)
            } else {
                0.0
            }
        };
        match self.sample_bytes {
            1 => self.mix_as(frames, edges, |[byte]| top_bytes(0, byte ^ 0x80)),
            2 => self.mix_as(frames, edges, |[low, high]| top_bytes(low, high)),
            3 => self.mix_as(frames, edges, |[_, low, high]| top_bytes(low, high)),
            8 => self.mix_as(
                frames,
                edges,
                |bytes| tame(f64::from_le_bytes(bytes) as f32),
            ),
            _ if self.float => self.mix_as(frames, edges, |bytes| tame(f32::from_le_bytes(bytes))),
            _ => self.mix_as(frames, edges, |[_, _, low, high]| top_bytes(low, high)),
        }
    }

    fn mix_as<const WIDTH: usize>(
        &self,
        frames: &[u8],
        edges: &mut EdgeFinder,
        value: impl Fn([u8; WIDTH]) -> f32,
    ) {
        for frame in frames.chunks_exact(self.frame_bytes) {
            let samples = frame.as_chunks().0.iter();
            edges.sample(samples.map(|&sample| value(sample)).sum());
        }
    }
}

/// A comparator with hysteresis that follows the recording's offset and loudness.
struct EdgeFinder {
    settling: f32,
    offset: f32,
    peak: f32,
    high: bool,
    samples_since_edge: u32,
    pulses: Vec<u8>,
    count: usize,
}

impl EdgeFinder {
    fn new(rate: u32) -> Self {
        Self {
            settling: (1.0 / (SETTLING_SECONDS * rate as f32)).min(0.5),
            offset: 0.0,
            peak: 0.0,
            high: false,
            samples_since_edge: 0,
            pulses: Vec::new(),
            count: 0,
        }
    }

    #[inline]
    fn sample(&mut self, value: f32) {
        // The bias keeps the offset from fading into subnormal numbers, which are very slow.
        let swing = value + 1e-6 - self.offset;
        self.offset += swing * self.settling;
        self.peak = swing
            .abs()
            .max(self.peak * (1.0 - self.settling))
            .max(NOISE_FLOOR / HYSTERESIS);
        let towards_other_level = if self.high { -swing } else { swing };
        if towards_other_level > self.peak * HYSTERESIS {
            self.end_pulse();
        }
        self.samples_since_edge = self.samples_since_edge.saturating_add(1);
    }

    fn end_pulse(&mut self) {
        csw::push_pulse(&mut self.pulses, self.samples_since_edge);
        self.count += 1;
        self.samples_since_edge = 0;
        self.high = !self.high;
    }
}
