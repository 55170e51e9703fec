//! A rough set of places on the screen, which one shift can test.

/// The screen's 16K is eight blocks of 2K, one for each line of a row of characters. A bit here
/// stands for the same 64 bytes in every block.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Slices(u32);

const BYTES: u32 = 64;
const WORDS: u32 = BYTES / 2;

impl Slices {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u32::MAX);

    /// These, and those that hold `words` from the CRTC's address `first` on.
    #[inline]
    pub fn with_words(self, first: u16, words: u32) -> Self {
        let count = (u32::from(first) % WORDS + words).div_ceil(WORDS);
        Self(self.0 | (!u32::MAX.unbounded_shl(count)).rotate_left(u32::from(first) / WORDS))
    }

    #[inline(always)]
    pub fn include(self, address: u16) -> bool {
        self.0.wrapping_shr(u32::from(address) / BYTES) & 1 != 0
    }
}
