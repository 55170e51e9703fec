//! The blocks of TZX 1.20, which CDT shares: finding, describing and writing them.

use super::firmware;
use crate::bytes::{Fields, is_text_or_padding};
use crate::{Error, printable};

pub const STANDARD_DATA: u8 = 0x10;
pub const TURBO_DATA: u8 = 0x11;
pub const TONE: u8 = 0x12;
pub const PULSES: u8 = 0x13;
pub const PURE_DATA: u8 = 0x14;
pub const DIRECT_RECORDING: u8 = 0x15;
pub const CSW_RECORDING: u8 = 0x18;
pub const GENERALISED_DATA: u8 = 0x19;
pub const PAUSE: u8 = 0x20;
const GROUP_START: u8 = 0x21;
const GROUP_END: u8 = 0x22;
pub const JUMP: u8 = 0x23;
pub const LOOP_START: u8 = 0x24;
pub const LOOP_END: u8 = 0x25;
pub const CALL: u8 = 0x26;
pub const RETURN: u8 = 0x27;
const SELECT: u8 = 0x28;
const STOP_IF_48K: u8 = 0x2A;
pub const SET_LEVEL: u8 = 0x2B;
const TEXT: u8 = 0x30;
const MESSAGE: u8 = 0x31;
const ARCHIVE_INFO: u8 = 0x32;
const HARDWARE: u8 = 0x33;
const EMULATION_INFO: u8 = 0x34;
const CUSTOM_INFO: u8 = 0x35;
const SNAPSHOT: u8 = 0x40;
const GLUE: u8 = 0x5A;

/// Times are counted in the Spectrum's T-states, whatever the machine.
pub const T_STATES_PER_SECOND: u64 = 3_500_000;
const MAX_BLOCKS: usize = 200_000;
const MAX_DESCRIPTION_BYTES: usize = 100;

/// A block as it lies in the image.
pub struct Stored<'a> {
    pub id: u8,
    /// The fields of fixed size.
    pub fixed: &'a [u8],
    /// What follows the block's length field.
    pub data: &'a [u8],
}

/// The bytes of fixed fields, the width of the count after them, and the size of what it counts.
fn layout(id: u8) -> Option<(usize, usize, usize)> {
    Some(match id {
        STANDARD_DATA => (2, 2, 1),
        TURBO_DATA => (15, 3, 1),
        TONE => (4, 0, 0),
        PULSES => (0, 1, 2),
        PURE_DATA => (7, 3, 1),
        DIRECT_RECORDING => (5, 3, 1),
        CSW_RECORDING | GENERALISED_DATA | STOP_IF_48K | SET_LEVEL => (0, 4, 1),
        PAUSE | JUMP | LOOP_START => (2, 0, 0),
        GROUP_START | TEXT => (0, 1, 1),
        GROUP_END | LOOP_END | RETURN => (0, 0, 0),
        CALL => (0, 2, 2),
        SELECT | ARCHIVE_INFO => (0, 2, 1),
        MESSAGE => (1, 1, 1),
        HARDWARE => (0, 1, 3),
        EMULATION_INFO => (8, 0, 0),
        CUSTOM_INFO => (16, 4, 1),
        SNAPSHOT => (1, 3, 1),
        GLUE => (9, 0, 0),
        _ => return None,
    })
}

fn next_block<'a>(fields: &mut Fields<'a>) -> Option<Stored<'a>> {
    let id = fields.byte().filter(|&id| id >= STANDARD_DATA)?;
    // Blocks of later versions all begin with their length.
    let (fixed_bytes, count_width, item_bytes) = layout(id).unwrap_or((0, 4, 1));
    let fixed = fields.bytes(fixed_bytes)?;
    let count = fields.number(count_width)? as usize;
    Some(Stored {
        id,
        fixed,
        data: fields.bytes(count * item_bytes)?,
    })
}

/// The blocks, and the number of bytes of text or padding after them.
pub fn split(mut rest: &[u8]) -> Result<(Vec<Stored<'_>>, usize), Error> {
    let mut blocks = Vec::new();
    while !rest.is_empty() {
        let mut fields = Fields(rest);
        match next_block(&mut fields) {
            Some(block) => blocks.push(block),
            None if is_text_or_padding(rest) => break,
            None => {
                let number = blocks.len() + 1;
                let cause = layout(rest[0]).map_or("damaged", |_| "cut short");
                let message = format!("the tape image is {cause} at block {number}");
                return Err(Error::new(message));
            }
        }
        if blocks.len() > MAX_BLOCKS {
            return Err(Error::new(format!(
                "the tape image has more than {MAX_BLOCKS} blocks"
            )));
        }
        rest = fields.0;
    }
    Ok((blocks, rest.len()))
}

/// Adds a block to an image, putting the length of `data` before it as the block's ID requires.
pub fn write(image: &mut Vec<u8>, id: u8, fixed: &[u8], data: &[u8]) {
    let count_width = layout(id).map_or(4, |(_, count_width, _)| count_width);
    image.push(id);
    image.extend(fixed);
    image.extend(&(data.len() as u32).to_le_bytes()[..count_width]);
    image.extend(data);
}

/// A leader, two sync pulses and then two pulses to a bit. Lengths are in T-states.
pub struct Turbo<'a> {
    pub leader: u16,
    pub sync: [u16; 2],
    pub zero: u16,
    pub one: u16,
    pub leader_pulses: u16,
    pub last_bits: u8,
    pub pause_ms: u16,
    pub data: &'a [u8],
}

impl<'a> Turbo<'a> {
    /// Any of the three kinds of data block.
    pub fn read(block: &Stored<'a>) -> Option<Self> {
        let mut fields = Fields(block.fixed);
        let data = block.data;
        Some(match block.id {
            STANDARD_DATA => Self {
                leader: 2168,
                sync: [667, 735],
                zero: 855,
                one: 1710,
                leader_pulses: if data.first().is_some_and(|&flag| flag < 0x80) {
                    8063
                } else {
                    3223
                },
                last_bits: 8,
                pause_ms: fields.word()?,
                data,
            },
            TURBO_DATA => Self {
                leader: fields.word()?,
                sync: [fields.word()?, fields.word()?],
                zero: fields.word()?,
                one: fields.word()?,
                leader_pulses: fields.word()?,
                last_bits: fields.byte()?,
                pause_ms: fields.word()?,
                data,
            },
            PURE_DATA => Self {
                leader: 0,
                sync: [0, 0],
                zero: fields.word()?,
                one: fields.word()?,
                leader_pulses: 0,
                last_bits: fields.byte()?,
                pause_ms: fields.word()?,
                data,
            },
            _ => return None,
        })
    }

    pub fn write(&self, image: &mut Vec<u8>) {
        let words = [
            self.leader,
            self.sync[0],
            self.sync[1],
            self.zero,
            self.one,
            self.leader_pulses,
        ];
        let mut fixed: Vec<u8> = words.into_iter().flat_map(u16::to_le_bytes).collect();
        fixed.push(self.last_bits);
        fixed.extend(self.pause_ms.to_le_bytes());
        write(image, TURBO_DATA, &fixed, self.data);
    }
}

fn text(bytes: &[u8]) -> String {
    let shown = bytes.iter().take(MAX_DESCRIPTION_BYTES);
    let one_line = shown.map(|&byte| {
        if byte.is_ascii_whitespace() {
            b' '
        } else {
            byte
        }
    });
    printable(one_line.collect::<Vec<u8>>().trim_ascii())
}

/// The texts of an archive or select block: a count, then each after a key of `key_bytes`.
fn texts(data: &[u8], key_bytes: usize) -> String {
    let mut fields = Fields(data.get(1..).unwrap_or_default());
    let next_text = || fields.bytes(key_bytes).and_then(|_| fields.counted(1));
    let texts: Vec<_> = std::iter::from_fn(next_text).collect();
    text(&texts.join(&b"; "[..]))
}

impl Stored<'_> {
    pub fn describe(&self) -> String {
        let bytes = self.data.len();
        let first_word = Fields(self.fixed).word().unwrap_or(0);
        match self.id {
            STANDARD_DATA | TURBO_DATA | PURE_DATA => firmware::describe_header(self.data)
                .unwrap_or_else(|| format!("Data, {bytes} bytes")),
            TONE => "Tone".into(),
            PULSES => format!("{} pulses", bytes / 2),
            DIRECT_RECORDING | CSW_RECORDING => "Sampled recording".into(),
            GENERALISED_DATA => "Generalised data".into(),
            PAUSE => format!("Pause, {first_word} ms"),
            GROUP_START => format!("Group: {}", text(self.data)),
            GROUP_END => "End of group".into(),
            JUMP => format!("Jump by {}", first_word.cast_signed()),
            LOOP_START => format!("Loop, {first_word} times"),
            LOOP_END => "End of loop".into(),
            CALL => "Call".into(),
            RETURN => "Return".into(),
            SELECT => format!("Parts: {}", texts(self.data, 2)),
            SET_LEVEL => "Signal level".into(),
            TEXT | MESSAGE => format!("Text: {}", text(self.data)),
            ARCHIVE_INFO => format!("About: {}", texts(self.data, 1)),
            HARDWARE => "Hardware list".into(),
            CUSTOM_INFO => format!("Custom: {}", text(self.fixed)),
            GLUE => "Join of two images".into(),
            _ => "Not for a CPC; skipped".into(),
        }
    }
}
