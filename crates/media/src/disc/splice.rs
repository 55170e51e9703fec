//! Write splices. A write ends out of step with the bits already on the track, and the controller
//! finds byte boundaries only at marks. So a read that runs on past a splice gives shifted bytes,
//! or the clock bits in place of the data bits. Some protections check exactly those.

use super::layout::GAP_BYTE;

/// MFM records each bit as two cells: a clock and the data.
const CELLS: u32 = 16;
/// So many equal bytes are taken to be a gap.
const GAP_RUN: usize = 8;

/// Whether a byte is one that a plain gap or a sync reads as, at any slip.
pub(super) fn could_be_gap(byte: u8) -> bool {
    matches!(byte, 0 | 0xFF) || (0..CELLS).any(|cells| misread([GAP_BYTE; 3], cells) == byte)
}

/// By how many cells the last gap in `bytes` is out of step, if it is.
pub(super) fn slip(bytes: &[u8]) -> Option<u32> {
    let runs = bytes.windows(GAP_RUN).rev();
    let mut runs = runs.filter(|run| run.iter().all(|&byte| byte == run[0]));
    let slip =
        runs.find_map(|run| (0..CELLS).find(|&cells| misread([GAP_BYTE; 3], cells) == run[0]));
    slip.filter(|&cells| cells != 0)
}

/// Turns bytes as they were written into what is read so many cells late.
pub(super) fn apply(bytes: &mut [u8], cells: u32) {
    let mut previous = 0;
    for at in 0..bytes.len() {
        let byte = bytes[at];
        let next = bytes.get(at + 1).copied().unwrap_or(byte);
        bytes[at] = misread([previous, byte, next], cells);
        previous = byte;
    }
}

/// The middle one of three bytes, read so many cells late.
fn misread([previous, byte, next]: [u8; 3], cells: u32) -> u8 {
    let data = u32::from_be_bytes([0, previous, byte, next]);
    // A clock cell is set only between two zeros.
    let bits = if cells.is_multiple_of(2) {
        data
    } else {
        !(data | data >> 1)
    };
    (bits >> (8 - cells.div_ceil(2))) as u8
}
