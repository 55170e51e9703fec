//! Copying what the gate array fetches into a row's description.

use std::ops::Range;

use super::monitor::COLUMNS;
use super::row::Row;

/// The base 64K: all that the gate array can fetch from.
pub(super) type Ram = [u8; 0x10000];

/// Bytes fetched before this column are shown left of the window, even when scrolled.
const FIRST_COLUMN: i16 = 13;
const BLOCK: usize = 0x800;

/// A word for each of a run of columns.
#[derive(Clone, Copy)]
pub(super) struct Fetch {
    pub column: i16,
    pub words: u8,
    pub address: u16,
    pub raster: u8,
}

impl Fetch {
    /// Splits off the words before `column`, if the byte at `address` may be among them.
    #[inline(always)]
    pub fn split_if_passed(&mut self, address: u16, column: i16) -> Option<Self> {
        let passed = (column - self.column) as u8;
        let word = (address >> 1).wrapping_sub(self.address) & 0x3FF;
        (word < passed.into() && address >> 11 & 7 == u16::from(self.raster & 7)).then(|| {
            let before;
            (before, *self) = self.split(passed);
            before
        })
    }

    /// Where its bytes go in a row and where they lie in a block, unless they wrap round.
    #[inline(always)]
    pub fn stretch(self) -> Option<Stretch> {
        let (kept, address) = self.visible_part();
        let offset = usize::from(address & 0x3FF) * 2;
        (offset + kept.len() <= BLOCK).then_some(Stretch {
            first: kept.start,
            length: kept.len(),
            address,
            offset,
        })
    }

    /// Which of a row's bytes it reaches, and the address of the first.
    #[inline(always)]
    fn visible_part(self) -> (Range<usize>, u16) {
        let first = self.column.clamp(FIRST_COLUMN, COLUMNS);
        let end = (self.column.saturating_add(self.words.into())).clamp(first, COLUMNS);
        let skipped = first.wrapping_sub(self.column) as u16;
        (
            2 * first as usize..2 * end as usize,
            self.address.wrapping_add(skipped),
        )
    }

    #[inline(always)]
    pub fn into_row(self, row: &mut Row, ram: &Ram) {
        let Some(stretch) = self.stretch() else {
            return self.wrap_into_row(row, ram);
        };
        let (old, new) = stretch.sides(self.raster, row, ram);
        if !are_equal(old, new) {
            old.copy_from_slice(new);
            row.spoil();
        }
    }

    #[cold]
    fn wrap_into_row(self, row: &mut Row, ram: &Ram) {
        let words = (0x400 - (self.address & 0x3FF)) as u8;
        let (before, after) = self.split(words);
        before.into_row(row, ram);
        after.into_row(row, ram);
    }

    #[inline(always)]
    fn split(self, words: u8) -> (Self, Self) {
        let after = Self {
            column: self.column + i16::from(words),
            words: self.words - words,
            address: self.address.wrapping_add(words.into()),
            raster: self.raster,
        };
        (Self { words, ..self }, after)
    }
}

/// The visible part of a fetch, in one piece.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    first: usize,
    length: usize,
    address: u16,
    offset: usize,
}

impl Stretch {
    /// The bytes as the row has them, and as they are now.
    #[inline(always)]
    fn sides<'a>(self, raster: u8, row: &'a mut Row, ram: &'a Ram) -> (&'a mut [u8], &'a [u8]) {
        (
            &mut row.bytes[self.first..][..self.length],
            &block(ram, self.address, raster)[self.offset..][..self.length],
        )
    }

    /// Brings the row's bytes up to date, and returns a range that holds all that changed.
    #[inline(always)]
    pub fn update(self, raster: u8, row: &mut Row, ram: &Ram) -> Option<Range<usize>> {
        let (old, new) = self.sides(raster, row, ram);
        if are_equal(old, new) {
            return None;
        }
        let changed = differences(old, new);
        old.copy_from_slice(new);
        Some(self.first + changed.start..self.first + changed.end)
    }
}

/// Only ten bits of the word address reach the RAM, so a line can wrap round within its block.
#[inline]
fn block(ram: &Ram, address: u16, raster: u8) -> &[u8] {
    &ram[usize::from(address & 0x3000) << 2 | usize::from(raster & 7) << 11..][..BLOCK]
}

/// For a row's few dozen bytes, this beats the call that `==` would make.
#[inline(always)]
fn are_equal(old: &[u8], new: &[u8]) -> bool {
    let (Some(old_end), Some(new_end)) = (old.last_chunk::<32>(), new.last_chunk()) else {
        return old == new;
    };
    let mut pairs = (old.as_chunks::<32>().0.iter()).zip(new.as_chunks::<32>().0);
    pairs.all(|(old, new)| old == new) && old_end == new_end
}

/// From the first eight bytes that differ to the last.
fn differences(old: &[u8], new: &[u8]) -> Range<usize> {
    let ((old_eights, old_rest), (new_eights, new_rest)) = (old.as_chunks::<8>(), new.as_chunks());
    let eights = || old_eights.iter().zip(new_eights);
    let start = eights().take_while(|(old, new)| old == new).count() * 8;
    match old_rest.iter().eq(new_rest) {
        true => {
            start
                ..eights()
                    .rposition(|(old, new)| old != new)
                    .map_or(0, |last| last * 8 + 8)
        }
        false => start..new.len(),
    }
}
