//! WAV and CSW.

use std::io::{Cursor, Write};

use ayocpc_media::{Baud, Playhead, Tape};
use flate2::Compression;
use flate2::write::ZlibEncoder;
use hound::{SampleFormat, WavSpec, WavWriter};

use crate::tapes::{firmware_tape, pulses};

const CONTENTS: &[u8] = b"forty years on a cassette";
const DATA_LENGTH_AT: usize = 40;

fn levels(rate: u32) -> impl Iterator<Item = bool> {
    let tape = firmware_tape(CONTENTS, Baud::Fast);
    let mut head = Playhead::default();
    let positions = (0..).map(move |sample| 2_400_000 + sample * 1_000_000 / u64::from(rate));
    let end = tape.duration() - 2_000_000;
    positions
        .take_while(move |&position| position < end)
        .map(move |position| tape.level_at(position, &mut head))
}

/// As a cassette sounds: rounded, off centre and hissing. `loudness` is a part of full scale.
fn wav(rate: u32, bits: u16, channels: u16, sample_format: SampleFormat, loudness: f32) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    let spec = WavSpec {
        channels,
        sample_rate: rate,
        bits_per_sample: bits,
        sample_format,
    };
    let mut writer = WavWriter::new(&mut file, spec).unwrap();
    let (mut random, mut smooth) = (fastrand::Rng::with_seed(2), 0.0);
    for level in levels(rate) {
        smooth += (if level { 1.0 } else { -1.0 } - smooth) * 0.6;
        let value = (smooth + 0.3 + (random.f32() - 0.5) * 0.15) * loudness;
        for _ in 0..channels {
            match sample_format {
                SampleFormat::Float => writer.write_sample(value),
                SampleFormat::Int => {
                    writer.write_sample((value * 2f32.powi(i32::from(bits) - 1)) as i32)
                }
            }
            .unwrap();
        }
    }
    writer.finalize().unwrap();
    file.into_inner()
}

pub fn usual_wav() -> Vec<u8> {
    wav(22_050, 16, 1, SampleFormat::Int, 0.5)
}

fn assert_holds_the_file(recording: &[u8]) {
    let files = Tape::from_bytes(recording).unwrap().files();
    assert_eq!(
        files
            .iter()
            .map(|file| &file.contents[..])
            .collect::<Vec<_>>(),
        [CONTENTS]
    );
}

#[test]
fn recordings_load_whatever_their_samples() {
    assert_holds_the_file(&wav(22_050, 8, 1, SampleFormat::Int, 0.6));
    assert_holds_the_file(&wav(44_100, 16, 2, SampleFormat::Int, 0.03));
    assert_holds_the_file(&wav(48_000, 24, 1, SampleFormat::Int, 0.5));
    assert_holds_the_file(&wav(32_000, 32, 1, SampleFormat::Float, 0.5));
}

#[test]
fn an_odd_chunk_is_skipped_with_or_without_its_padding() {
    let wav = usual_wav();
    for chunk in [&b"LIST\x03\0\0\0abc\0"[..], b"LIST\x03\0\0\0abc"] {
        assert_holds_the_file(&[&wav[..36], chunk, &wav[36..]].concat());
    }
}

#[test]
fn the_samples_that_exist_are_used_whatever_the_length_says() {
    let mut wav = usual_wav();
    assert_holds_the_file(&wav[..wav.len() - 1001]);
    for length in [0, 0xFF] {
        wav[DATA_LENGTH_AT..][..4].fill(length);
        assert_holds_the_file(&wav);
    }
}

#[test]
fn floats_of_64_bits_load_and_too_many_channels_are_told_the_limit() {
    let mut doubles = usual_wav()[..DATA_LENGTH_AT].to_vec();
    (doubles[20], doubles[32], doubles[34]) = (3, 8, 64);
    doubles.extend([0; 4]);
    doubles.extend(levels(22_050).flat_map(|level| (f64::from(level) - 0.5).to_le_bytes()));
    assert_holds_the_file(&doubles);
    let mut nine = usual_wav();
    (nine[22], nine[32]) = (9, 18);
    let refusal = Tape::from_bytes(&nine).unwrap_err().to_string();
    assert_eq!(refusal, "the WAV file has 9 channels; the limit is 8");
}

#[test]
fn a_compressed_wav_is_refused() {
    let mut wav = usual_wav();
    wav[20] = 0x55;
    assert_eq!(
        Tape::from_bytes(&wav).unwrap_err().to_string(),
        "the WAV file does not hold plain PCM samples"
    );
}

pub fn csw_files() -> [Vec<u8>; 2] {
    let lengths = [3, 1, 0, 0x2C, 1, 0, 0, 2];
    let mut deflated = ZlibEncoder::new(Vec::new(), Compression::default());
    deflated.write_all(&lengths).unwrap();
    let signature = &b"Compressed Square Wave\x1A"[..];
    [
        [signature, b"\x01\x01\x10\x27\x01\0\0\0\0", &lengths].concat(),
        [
            signature,
            b"\x02\0\x10\x27\0\0\x04\0\0\0\x02\0\x01sixteen letters!X",
            &deflated.finish().unwrap(),
        ]
        .concat(),
    ]
}

#[test]
fn both_versions_of_csw_play() {
    for file in csw_files() {
        assert_eq!(
            pulses(&Tape::from_bytes(&file).unwrap()),
            [300, 100, 30_000, 200]
        );
    }
}
