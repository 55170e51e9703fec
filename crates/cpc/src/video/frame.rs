//! The pixels of a frame, placed so that a row starts a cache line.

use super::expand::GROUP_PIXELS;

/// The picture's width, in mode 2 pixels.
pub const FRAME_WIDTH: usize = 768;
/// The picture's height in scan lines. A line is twice as tall as a pixel is wide.
pub const FRAME_HEIGHT: usize = 272;

/// A row, and as much of the next as the last group of pixels may spill into.
pub(super) type Canvas = [u32; FRAME_WIDTH + GROUP_PIXELS];

const PIXELS: usize = FRAME_WIDTH * FRAME_HEIGHT;
const CACHE_LINE: usize = 64;
const STARTS: usize = CACHE_LINE / size_of::<u32>();
const LENGTH: usize = STARTS + PIXELS + GROUP_PIXELS;

#[derive(Clone)]
pub(super) struct Frame {
    storage: Box<[u32; LENGTH]>,
    start: usize,
}

impl Frame {
    pub fn black() -> Self {
        let storage: Box<[u32; LENGTH]> =
            vec![0; LENGTH].try_into().expect("made with this length");
        let start = storage.as_ptr().align_offset(CACHE_LINE) % STARTS;
        Self { storage, start }
    }

    pub fn pixels(&self) -> &[u32] {
        &self.storage[self.start..][..PIXELS]
    }

    #[inline(always)]
    pub fn canvas(&mut self, row: usize) -> &mut Canvas {
        let rest = &mut self.storage[self.start + row * FRAME_WIDTH..];
        rest.first_chunk_mut().expect("the row is in the frame")
    }
}
