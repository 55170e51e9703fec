//! The reach: which words of the screen the CRTC may fetch before its frame ends or VSYNC changes.
//!
//! A write outside it cannot be seen yet. Every answer may take in too many words, never too few.

use super::Crtc;
use crate::video::slices::Slices;

/// Only so many bits of a word's address tell it from others in its 2K block.
const WORD_MASK: u16 = 0x3FF;

/// How the words that may be shown spread out as time passes.
pub struct Reach {
    starts: [u16; 3],
    /// Words from a start that may be shown at once, and the further ones in each `row_time`.
    first_words: u32,
    row_words: u32,
    row_time: u32,
    /// After so many characters, a new frame may show anything.
    horizon: u32,
}

impl Reach {
    /// Whether a word with these low ten bits may be shown within `characters`.
    #[inline(always)]
    pub fn includes(&self, word: u16, characters: u32) -> bool {
        let [a, b, c] = self
            .starts
            .map(|start| word.wrapping_sub(start) & WORD_MASK);
        let distance = u64::from(a.min(b).min(c));
        let (first_words, row_time) = (u64::from(self.first_words), u64::from(self.row_time));
        let further = u64::from(characters) * u64::from(self.row_words);
        distance * row_time < first_words * row_time + further || characters > self.horizon
    }
}

impl Crtc {
    /// How far past the start of a row or frame the address can get in `characters`.
    #[inline]
    pub fn words_reached(&self, characters: u32) -> u32 {
        let last_raster = if self.splits_screen() { 0 } else { self.r[9] };
        let mut rows = characters / self.row_time(last_raster);
        if self.stays_below_r7() {
            rows = rows.min(self.r[4].into());
        }
        (rows + 1) * u32::from(self.r[1]) + self.longest_fetch()
    }

    /// What may be shown in `characters`, in which the address gets `words` past a start at most.
    #[inline]
    pub fn slices_reached(&self, characters: u32, words: u32) -> Slices {
        let to_frame_end = self.characters_in_lines(self.plain_lines());
        let may_restart = characters >= to_frame_end;
        if characters >= to_frame_end + self.line_length() {
            return Slices::ALL;
        } else if !(self.in_rows || self.display_history != 0 || may_restart) {
            return Slices::NONE;
        }
        let from_start = match self.type1.from_start_address {
            true => words,
            false => u32::from(may_restart) * self.longest_fetch(),
        };
        (Slices::NONE.with_words(self.start_address(), from_start))
            .with_words(self.address, words)
            .with_words(self.row_address, words)
    }

    #[inline]
    pub fn reach(&self) -> Reach {
        let frame_start = match self.type1.from_start_address {
            true => self.start_address(),
            false => self.address,
        };
        let shows = u32::from(self.in_rows || self.display_history != 0);
        Reach {
            starts: [self.address, self.row_address, frame_start],
            first_words: shows * (u32::from(self.r[1]) + self.longest_fetch()),
            row_words: shows * u32::from(self.r[1]),
            row_time: self.row_time(self.r[9]),
            horizon: match self.splits_screen() {
                true => self.characters_in_lines(self.plain_lines()),
                false => u32::MAX,
            },
        }
    }

    fn row_time(&self, last_raster: u8) -> u32 {
        self.line_length() * (u32::from(last_raster) + 1)
    }

    /// The most words that one line displays.
    fn longest_fetch(&self) -> u32 {
        if self.c0 > self.r[0] || (self.in_columns && self.c0 >= self.r[1]) {
            512
        } else {
            u32::from(self.r[1].min(self.r[0])) + 3
        }
    }
}
