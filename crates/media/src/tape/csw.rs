//! Compressed Square Wave, versions 1 and 2: pulse lengths counted in samples.
//!
//! A length is one byte, or a zero and then four bytes. Version 2 may deflate the whole list.

use std::io::{BufReader, Read};

use flate2::Compression;
use flate2::bufread::{ZlibDecoder, ZlibEncoder};

use super::{EMPTY_IMAGE, blocks};
use crate::Error;
use crate::bytes::Fields;

pub const SIGNATURE: &[u8] = b"Compressed Square Wave\x1A";
const PLAIN: u8 = 1;
const DEFLATED: u8 = 2;
const MAX_RATE: u32 = 0xFF_FFFF;

/// A list of pulse lengths in CSW's form, and how to play it.
struct Recording<'a> {
    rate: u32,
    compression: u8,
    pulse_count: u32,
    starts_high: bool,
    data: &'a [u8],
}

impl<'a> Recording<'a> {
    fn read(file: &'a [u8]) -> Option<Self> {
        let mut fields = Fields(file.strip_prefix(SIGNATURE)?);
        let version_1 = fields.bytes(2)?[0] < 2;
        let rate = fields.number(if version_1 { 2 } else { 4 })?;
        let pulse_count = if version_1 { 0 } else { fields.number(4)? };
        let compression = fields.byte()?;
        let starts_high = fields.byte()? & 1 != 0;
        let unused_bytes = if version_1 {
            3
        } else {
            usize::from(fields.byte()?) + 16
        };
        fields.bytes(unused_bytes)?;
        let pulse_count = if version_1 {
            pulses(PLAIN, fields.0)?.count() as u32
        } else {
            pulse_count
        };
        Some(Self {
            rate,
            compression,
            pulse_count,
            starts_high,
            data: fields.0,
        })
    }

    /// A tape image that holds just this recording.
    fn to_image(&self) -> Result<Vec<u8>, Error> {
        if !(1..=MAX_RATE).contains(&self.rate) {
            return Err(Error::new(format!(
                "the recording claims {} samples a second",
                self.rate
            )));
        }
        let mut body = vec![1, 0];
        body.extend(&self.rate.to_le_bytes()[..3]);
        body.push(self.compression);
        body.extend(self.pulse_count.to_le_bytes());
        body.extend(self.data);
        let mut image = EMPTY_IMAGE.to_vec();
        let level = [self.starts_high.into()];
        blocks::write(&mut image, blocks::SET_LEVEL, &[], &level);
        blocks::write(&mut image, blocks::CSW_RECORDING, &[], &body);
        Ok(image)
    }
}

pub fn to_image(file: &[u8]) -> Result<Vec<u8>, Error> {
    Recording::read(file)
        .ok_or_else(|| Error::new("the CSW file is cut short in its header"))?
        .to_image()
}

/// A tape image of a list made with `push_pulse`. Deflated, any such tape is within the size limit.
pub fn pulses_to_image(rate: u32, pulse_count: u32, list: &[u8]) -> Result<Vec<u8>, Error> {
    let mut data = Vec::new();
    let deflated = ZlibEncoder::new(list, Compression::fast()).read_to_end(&mut data);
    deflated.map_err(|error| Error::new(error.to_string()))?;
    Recording {
        rate,
        compression: DEFLATED,
        pulse_count,
        starts_high: false,
        data: &data,
    }
    .to_image()
}

pub fn push_pulse(data: &mut Vec<u8>, samples: u32) {
    match u8::try_from(samples) {
        Ok(short @ 1..) => data.push(short),
        _ => {
            data.push(0);
            data.extend(samples.to_le_bytes());
        }
    }
}

/// The lengths, with `None` where the list is damaged. Nothing is inflated ahead of need.
pub fn pulses(compression: u8, data: &[u8]) -> Option<impl Iterator<Item = Option<u32>>> {
    let source: Box<dyn Read> = match compression {
        PLAIN => Box::new(data),
        DEFLATED => Box::new(ZlibDecoder::new(data)),
        _ => return None,
    };
    let mut bytes = BufReader::new(source).bytes().map(Result::ok);
    Some(std::iter::from_fn(move || {
        Some(match bytes.next()? {
            Some(0) => (0..4).try_fold(0, |low, index| {
                Some(low | u32::from(bytes.next()??) << (8 * index))
            }),
            short => short.map(u32::from),
        })
    }))
}
