//! The ASIC as the `CPC+` chunk of a snapshot has it.

use std::ops::Range;

use super::dma::Channel;
use super::{ANALOGUE, Asic, CHANNELS, INTERRUPT_LINE, PALETTE, PLACES};

const LENGTH: usize = 0x8F8;
const PACKED_PIXELS: Range<usize> = 0..0x800;
const PLACES_AT: usize = 0x800;
const PALETTE_AT: usize = 0x880;
const CONTROLS_AT: usize = 0x8C0;
const ANALOGUE_AT: usize = 0x8C8;
const CHANNELS_AT: usize = 0x8D0;
const DMA_STATUS_AT: usize = 0x8DF;
const CHANNEL_COUNTERS: Range<usize> = 0x8E0..0x8F5;
const LOW_BANK_AT: usize = 0x8F5;
/// WinAPE and CPCEC keep it here instead, in a byte that the format leaves unused.
const WINAPE_LOW_BANK_AT: usize = 0x8C6;
const UNLOCKED_AT: usize = 0x8F6;
const LOCK_STEP_AT: usize = 0x8F7;
/// The bits that send a write on the gate array's port to the lower ROM's second register.
const LOW_BANK_COMMAND: u8 = 0xA0;

impl Asic {
    pub(crate) fn is_unlocked_in(chunk: &[u8]) -> bool {
        chunk.get(UNLOCKED_AT).is_some_and(|&flag| flag != 0)
    }

    /// The chip, and the lower ROM's second register. A short chunk is taken to end in zeros. The
    /// analogue inputs are whatever is plugged in here, so they are not read.
    pub(crate) fn from_chunk(data: &[u8]) -> (Self, u8) {
        let mut chunk = data.to_vec();
        chunk.resize(LENGTH, 0);
        let mut asic = Self::new();
        let pairs = asic.sprites.pixels.as_chunks_mut().0.iter_mut();
        (pairs.zip(&chunk[PACKED_PIXELS])).for_each(|(pair, byte)| *pair = [byte >> 4, byte & 15]);
        let places = (PLACES.zip(&chunk[PLACES_AT..])).filter(|(address, _)| address % 8 <= 4);
        let registers = places
            .chain(PALETTE.zip(&chunk[PALETTE_AT..]))
            .chain((INTERRUPT_LINE..ANALOGUE.start).zip(&chunk[CONTROLS_AT..]))
            .chain(CHANNELS.zip(&chunk[CHANNELS_AT..]));
        registers.for_each(|(address, &value)| asic.write(address, value));

        asic.interrupts.channels = chunk[DMA_STATUS_AT] & 0x70;
        asic.interrupts.last_was_raster = chunk[DMA_STATUS_AT] & 0x80 != 0;
        let counters = chunk[CHANNEL_COUNTERS].as_chunks::<7>().0;
        for (channel, counters) in asic.dma.channels.iter_mut().zip(counters) {
            let word = |at: usize| u16::from_le_bytes([counters[at], counters[at + 1]]);
            (channel.loops, channel.loop_address) = (word(0) & 0xFFF, word(2) & !1);
            (channel.pause, channel.lines_of_tick) = (word(4) & 0xFFF, counters[6]);
        }
        asic.lock.is_open = chunk[UNLOCKED_AT] != 0;
        asic.lock.step = chunk[LOCK_STEP_AT];
        let low_bank = match chunk[WINAPE_LOW_BANK_AT] {
            byte if byte & 0xE0 == LOW_BANK_COMMAND && chunk[LOW_BANK_AT] == 0 => byte,
            _ => chunk[LOW_BANK_AT],
        };
        (asic, low_bank & 0x1F)
    }

    pub(crate) fn to_chunk(&self, low_bank: u8) -> Vec<u8> {
        let pairs = self.sprites.pixels.as_chunks().0.iter();
        let mut chunk: Vec<u8> = pairs.map(|[left, right]| left << 4 | right).collect();
        for (sprite, magnification) in self.sprites.magnifications.into_iter().enumerate() {
            chunk.extend((0..4).map(|offset| self.sprites.read_place(sprite * 8 + offset)));
            chunk.extend([magnification, 0, 0, 0]);
        }
        chunk.extend(self.colours.iter().flat_map(|colour| colour.to_le_bytes()));
        chunk.extend([self.interrupts.line, self.split_line]);
        chunk.extend(self.split_address.to_be_bytes());
        chunk.extend([
            self.scroll,
            self.interrupts.vector,
            LOW_BANK_COMMAND | low_bank,
        ]);
        chunk.resize(ANALOGUE_AT, 0);
        chunk.extend(self.analogue);
        for Channel {
            address, prescaler, ..
        } in &self.dma.channels
        {
            chunk.extend(address.to_le_bytes().into_iter().chain([*prescaler, 0]));
        }
        chunk.resize(DMA_STATUS_AT, 0);
        chunk.push(self.dma_status());
        for channel in &self.dma.channels {
            let words = [channel.loops, channel.loop_address, channel.pause];
            chunk.extend(words.into_iter().flat_map(u16::to_le_bytes));
            chunk.push(channel.lines_of_tick);
        }
        let unlocked = self.lock.is_open.into();
        chunk.extend([LOW_BANK_COMMAND | low_bank, unlocked, self.lock.step]);
        chunk
    }
}
