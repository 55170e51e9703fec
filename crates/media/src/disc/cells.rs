//! A track bit by bit. In MFM each bit takes two cells: a clock, which is set only between two
//! zeros, and the bit itself. A mark begins with bytes that lack a clock, which no data can.

use std::ops::Range;

use serde::{Deserialize, Serialize};

pub const CELLS_IN_A_BYTE: usize = 16;
/// &A1 and &C2, each without one of its clocks.
pub const SYNC_CELLS: u16 = 0x4489;
pub const INDEX_SYNC_CELLS: u16 = 0x5224;

/// One revolution, from the index hole. Every position goes round.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cells {
    /// The first is the top bit of the first byte.
    #[serde(with = "serde_bytes")]
    bits: Vec<u8>,
    count: usize,
    /// The same for the cells that read differently each time. It is empty if there are none.
    #[serde(with = "serde_bytes")]
    weak: Vec<u8>,
    /// The track as a version 3 HFE had it, with its changes of speed, until it is written to.
    #[serde(with = "serde_bytes")]
    pub(super) stream: Vec<u8>,
}

fn bit(bytes: &[u8], at: usize) -> bool {
    bytes
        .get(at / 8)
        .is_some_and(|byte| byte << (at % 8) & 0x80 != 0)
}

fn set_bit(bytes: &mut Vec<u8>, at: usize, on: bool) {
    bytes.resize(bytes.len().max(at / 8 + 1), 0);
    let mask = 0x80 >> (at % 8);
    bytes[at / 8] = bytes[at / 8] & !mask | (mask * u8::from(on));
}

impl Cells {
    pub(super) fn of_bytes(bits: Vec<u8>) -> Self {
        Self {
            count: 8 * bits.len(),
            bits,
            ..Self::default()
        }
    }

    pub(super) fn count(&self) -> usize {
        self.count.min(8 * self.bits.len())
    }

    fn place(&self, at: usize) -> usize {
        if at < self.count() {
            at
        } else {
            at % self.count().max(1)
        }
    }

    pub(super) fn get(&self, at: usize) -> bool {
        bit(&self.bits, self.place(at))
    }

    pub(super) fn is_weak_at(&self, at: usize) -> bool {
        bit(&self.weak, self.place(at))
    }

    pub(super) fn has_weak(&self) -> bool {
        self.weak.iter().any(|&byte| byte != 0)
    }

    /// Up to 64 cells, the first at the top.
    pub(super) fn window(&self, cells: Range<usize>) -> u64 {
        cells.fold(0, |window, at| window << 1 | u64::from(self.get(at)))
    }

    /// The bytes from a clock cell on. Weak bits follow from `reading`, so that a run can be repeated.
    pub(super) fn read(&self, from: usize, length: usize, reading: u32) -> Vec<u8> {
        let data = |at: usize| match !self.weak.is_empty() && self.is_weak_at(at) {
            true => crc32fast::hash(&[reading, at as u32].map(u32::to_le_bytes).concat())
                .count_ones()
                .is_multiple_of(3),
            false => self.get(at),
        };
        let byte =
            |start: usize| (0..8).fold(0, |byte, i| byte << 1 | u8::from(data(start + 2 * i + 1)));
        Vec::from_iter((from..).step_by(CELLS_IN_A_BYTE).take(length).map(byte))
    }

    /// Where each mark begins, of those that begin in `range`.
    pub(super) fn marks(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        const LENGTH: usize = 3 * CELLS_IN_A_BYTE;
        let three_syncs = u64::from(SYNC_CELLS) * 0x1_0001_0001;
        let mut window = self.window(range.start..range.start + LENGTH - 1);
        range.filter(move |at| {
            window = (window << 1 | u64::from(self.get(at + LENGTH - 1))) & ((1 << LENGTH) - 1);
            window == three_syncs
        })
    }

    pub(super) fn push(&mut self, cell: bool, is_weak: bool) {
        set_bit(&mut self.bits, self.count, cell);
        if is_weak {
            set_bit(&mut self.weak, self.count, true);
        }
        self.count += 1;
    }

    pub(super) fn push_bit(&mut self, bit: bool, is_weak: bool) {
        let last = self.count.checked_sub(1).is_some_and(|at| self.get(at));
        self.push(!last && !bit, is_weak);
        self.push(bit, is_weak);
    }

    pub(super) fn push_byte(&mut self, byte: u8, is_weak: bool) {
        (0..8).for_each(|at| self.push_bit(bit(&[byte], at), is_weak));
    }

    pub(super) fn push_raw(&mut self, cells: u16) {
        (0..CELLS_IN_A_BYTE).for_each(|at| self.push(bit(&cells.to_be_bytes(), at), false));
    }

    pub(super) fn append(&mut self, other: &Self, range: Range<usize>) {
        range.for_each(|at| self.push(other.get(at), other.is_weak_at(at)));
    }

    /// The same track, with the index hole before this cell.
    pub(super) fn begun_at(&self, cell: usize) -> Self {
        let mut turned = Self::default();
        turned.append(self, cell..cell + self.count());
        turned
    }

    pub(super) fn overwrite(&mut self, from: usize, new: &Self) {
        self.stream.clear();
        for offset in 0..new.count() {
            let at = self.place(from + offset);
            set_bit(&mut self.bits, at, new.get(offset));
            if self.is_weak_at(at) {
                set_bit(&mut self.weak, at, false);
            }
        }
    }
}
