//! The video chips of a Plus, run together with the rest of its ASIC.
//!
//! As on a CPC, the beam moves in spans during which nothing changes, and the specification is a
//! span of one microsecond. [`steady`] is the fast path. Every write but those to RAM waits for the beam to catch up first.

mod forecast;
mod overlay;
mod paint;
mod steady;

pub(super) use self::overlay::Overlays;
use self::overlay::{COLOUR_BYTES, SCROLL, Strip};
pub(crate) use self::steady::SteadyLine;
use super::colours::plus_colour;
use super::crtc::Display;
use super::engine::PixelTiming;
use super::fetch::{Fetch, Ram};
use super::gate_array::BORDER;
use super::replay::take_back;
use super::row::Mark;
use super::{Picture, Video, Write};
use crate::asic::dma::AyWrite;
use crate::asic::sprites::{Crossings, X_RANGE};
use crate::asic::{self, Asic};
use crate::time::Micros;

const WIDER_BORDER: u8 = 0x80;

pub(crate) struct PlusVideo<'a> {
    pub video: &'a mut Video,
    pub asic: &'a mut Asic,
    pub picture: &'a mut Picture,
    pub crossings: &'a mut Crossings,
    /// Whoever changes the CRTC or the mode must forget this.
    pub steady: &'a mut Option<SteadyLine>,
    /// What the DMA has for the AY.
    pub ay_writes: &'a mut Vec<AyWrite>,
}

impl PlusVideo<'_> {
    /// Runs up to `now`, making each of `writes` to RAM at its time. They are already in `ram`, and
    /// are taken back first.
    #[inline]
    pub fn replay(&mut self, writes: &mut [Write], now: Micros, ram: &mut Ram) {
        if !writes.is_empty() {
            self.replay_writes(writes, now, ram);
        }
        self.run_to(now, ram);
        self.run_dma(self.video.time);
    }

    /// The specification of [`Self::replay`].
    pub fn step_through(&mut self, writes: &mut [Write], now: Micros, ram: &mut Ram) {
        for write in take_back(writes, ram) {
            self.step_to(write.time_near(now), ram);
            ram[usize::from(write.place)] = write.value;
        }
        self.step_to(now, ram);
    }

    fn step_to(&mut self, now: Micros, ram: &Ram) {
        while self.video.time < now {
            self.run_span(1, ram);
            self.run_dma(self.video.time);
        }
    }

    #[inline(never)]
    fn replay_writes(&mut self, writes: &mut [Write], now: Micros, ram: &mut Ram) {
        let mut writes = take_back(writes, ram);
        while let [first, ..] = writes {
            let time = first.time_near(now);
            self.run_to_line_of(time, ram);
            let unseen = self.make_unseen_writes(writes, ram);
            if unseen == 0 {
                self.run_to(time, ram);
                ram[usize::from(first.place)] = first.value;
            }
            writes = &writes[unseen.max(1)..];
        }
    }

    /// Runs to the start of the CRTC's line that holds `time`.
    #[inline]
    fn run_to_line_of(&mut self, time: Micros, ram: &Ram) {
        if let Some(further) = time.checked_sub(self.line_end()) {
            let length = Micros::from(self.video.crtc.line_length());
            self.run_to(time - further % length, ram);
        }
    }

    /// Makes the leading writes that come in the CRTC's present line and cannot have been read in
    /// it, and returns how many.
    #[inline]
    fn make_unseen_writes(&self, writes: &[Write], ram: &mut Ram) -> usize {
        let (crtc, time, raster) = (&self.video.crtc, self.video.time, self.raster() & 7);
        let (address, left) = (crtc.address, crtc.characters_left_in_line().cast_signed());
        let has_lists = self.asic.dma.enabled != 0;
        for (count, write) in writes.iter().enumerate() {
            let (place, micros) = (write.place, write.micros_after(time));
            let word = (place >> 1).wrapping_sub(address) & 0x3FF;
            let is_shown = i32::from(word) < micros && (place >> 11) as u8 & 7 == raster;
            if micros >= left || is_shown || (has_lists && self.asic.dma.may_fetch(place)) {
                return count;
            }
            ram[usize::from(place)] = write.value;
        }
        writes.len()
    }

    /// When the CRTC's present line ends.
    #[inline]
    pub fn line_end(&self) -> Micros {
        self.video.time + Micros::from(self.video.crtc.characters_left_in_line())
    }

    #[inline]
    fn run_to(&mut self, now: Micros, ram: &Ram) {
        while self.video.time < now {
            match *self.steady {
                Some(line) => self.run_steadily(line, now, ram),
                None => self.run_unsteadily(now, ram),
            }
        }
    }

    #[inline(never)]
    fn run_unsteadily(&mut self, now: Micros, ram: &Ram) {
        while self.video.time < now {
            if self.video.monitor.column == 0 {
                *self.steady = self.find_steady_line();
                if self.steady.is_some() {
                    return;
                }
            }
            self.run_span(now - self.video.time, ram);
        }
    }

    /// Runs for `most` microseconds, or until something changes.
    #[inline(never)]
    fn run_span(&mut self, most: Micros, ram: &Ram) {
        self.react(ram);
        let quiet = (self.video.quiet_micros()).min(self.video.crtc.quiet_characters_for_plus());
        let (crtc, column) = (&self.video.crtc, self.video.monitor.column);
        let micros = most.min(quiet.into()) as u8;
        match crtc.display() {
            Display::Off => self.picture.show_bytes(column.wrapping_mul(2), false),
            _ => self.show_screen(column, micros, (crtc.c0, crtc.address), ram),
        }
        self.advance(micros);
    }

    #[inline(always)]
    fn run_dma(&mut self, now: Micros) {
        let asic = &mut *self.asic;
        if asic.dma.next_due() < now {
            asic.dma.run_to(now, &mut asic.interrupts, self.ay_writes);
        }
    }

    #[inline(always)]
    fn start_dma_line(&mut self, now: Micros, ram: &Ram) {
        self.run_dma(now);
        self.asic.dma.start_line(now, ram);
    }

    #[inline(always)]
    fn react(&mut self, ram: &Ram) {
        let (video, interrupts) = (&mut *self.video, &mut self.asic.interrupts);
        let counted = video.gate_array.interrupt;
        video.react(self.picture);
        if video.gate_array.interrupt != counted {
            interrupts.hear_count(&mut video.gate_array.interrupt, video.time);
        }
        let matches = interrupts.matches(video.crtc.hsync, video.crtc.interrupt_line());
        if !std::mem::replace(&mut interrupts.matched, matches) && matches {
            interrupts.raise_raster(video.time);
        }
        let dma = &self.asic.dma;
        if dma.at_sync && !dma.was_at_sync && dma.enabled != 0 {
            self.start_dma_line(self.video.time, ram);
        }
    }

    /// Soft scroll adds to the low bits of the line within the row, with no carry.
    #[inline(always)]
    fn raster(&self) -> u8 {
        let line = self.video.crtc.c9;
        line & !7 | line.wrapping_add(self.asic.scroll >> 4) & 7
    }

    /// Fetches and shows `words` from `column` on, where C0 and the address start as given.
    #[inline(always)]
    fn show_screen(&mut self, column: i16, words: u8, (character, address): (u8, u16), ram: &Ram) {
        let raster = self.raster();
        let fetch = Fetch {
            column,
            words,
            address,
            raster,
        };
        self.picture.fetch_for_plus(fetch, ram);
        let is_first = character == self.video.crtc.first_character_shown();
        let hidden = u8::from(is_first && self.asic.scroll & WIDER_BORDER != 0);
        if hidden != 0 {
            self.picture.show_bytes(column.wrapping_mul(2), false);
        }
        if words > hidden {
            let first_byte = column.wrapping_add(hidden.into()).wrapping_mul(2);
            self.picture.show_bytes(first_byte, true);
        }
        let crossing = self.crossings.at(self.video.crtc.asic_line());
        if crossing != 0 && self.picture.is_describing() {
            self.show_sprites(crossing, column, words, character);
        }
    }

    #[inline(never)]
    fn show_sprites(&mut self, mut crossing: u16, column: i16, words: u8, character: u8) {
        let (line, sprites) = (self.video.crtc.asic_line(), &self.asic.sprites);
        let start = Mark::display(column.wrapping_mul(2), true).pixel();
        let (start, width) = (i32::from(start), 16 * i32::from(words));
        while let Some(sprite) = crossing.checked_ilog2() {
            crossing ^= 1 << sprite;
            let from = start + 8 * i32::from(sprites.busy >> sprite & 1);
            let sprite = sprites.line(sprite as usize, line);
            // The counter wraps, so a sprite may have begun before the span, or begin again in it.
            let passed = (u16::from(character) * 16).wrapping_sub(sprite.x) % X_RANGE;
            let mut left = start - i32::from(passed);
            while left < start + width {
                let visible = left.max(from)..(left + (16 << sprite.widening)).min(start + width);
                if !visible.is_empty() {
                    self.picture.add_strip(Strip::new(left, visible, &sprite));
                }
                left += i32::from(X_RANGE);
            }
        }
    }

    #[inline(always)]
    fn advance(&mut self, micros: u8) {
        let (crtc, asic) = (&self.video.crtc, &mut *self.asic);
        let (line, last_character) = (crtc.interrupt_line(), crtc.c0.wrapping_add(micros - 1));
        asic.interrupts.previous_line = line;
        if micros > 1 {
            asic.interrupts.matched = asic.interrupts.matches(crtc.hsync, line);
        }
        asic.dma.was_at_sync = asic.dma.at_sync && micros == 1;
        asic.dma.at_sync = last_character == crtc.r[2];
        asic.sprites.busy = 0;
        let split = (last_character == crtc.r[0])
            .then(|| self.split())
            .flatten();

        let line_ends = self.video.advance_chips(micros);
        if let Some(address) = split {
            self.video.crtc.split_at_frame_start(address);
        }
        if self.video.crtc.c0 == self.video.crtc.r[1] {
            self.note_next_line();
        }
        if line_ends {
            self.picture.close_plus_row();
            self.video.start_monitor_line(self.picture);
            self.picture.open_plus_row(self.video, self.asic);
        }
    }

    #[inline(always)]
    fn note_next_line(&mut self) {
        let (raster, split) = (self.raster(), self.split());
        self.video.crtc.note_next_line_again(raster, split);
    }

    /// The address to go on from, if the screen is split after this line. Only eight bits of the
    /// line are compared.
    #[inline(always)]
    fn split(&self) -> Option<u16> {
        let line = self.asic.split_line;
        (line != 0 && self.video.crtc.asic_line() as u8 == line).then_some(self.asic.split_address)
    }

    #[inline]
    pub fn crosses_line(&self, sprite: usize) -> bool {
        self.crossings.at(self.video.crtc.asic_line()) >> sprite & 1 != 0
    }

    /// Writes a register in the page, in the microsecond that comes next.
    #[inline]
    pub fn write_register(&mut self, address: u16, value: u8) {
        self.asic.write(address, value);
        let column = self.video.monitor.column;
        if asic::PALETTE.contains(&address) {
            let pixel = PixelTiming::of(self.video.crtc.kind).ink_changes;
            let setting = COLOUR_BYTES.start + (address - asic::PALETTE.start) as u8;
            (self.picture).mark_overlay(Mark::new(column, pixel, setting, value));
        } else if address == asic::SCROLL {
            (self.picture).mark_overlay(Mark::new(column, 0, SCROLL, value & 0x0F));
        } else if asic::PLACES.contains(&address) && address % 8 >= 2 {
            (self.crossings).follow(&self.asic.sprites, usize::from(address / 8 % 16));
        } else if Asic::may_interrupt(address) {
            self.settle_interrupt();
        }
    }

    /// An ink sets both bytes of its pen's colour at once.
    pub fn write_gate_array(&mut self, value: u8) {
        let gate_array = &mut self.video.gate_array;
        if value >> 6 == 1 {
            let pen = gate_array.pen.min(BORDER);
            gate_array.replace_ink(pen, value & 0x1F);
            let address = asic::PALETTE.start + 2 * u16::from(pen);
            for (address, byte) in (address..).zip(plus_colour(value).to_le_bytes()) {
                if self.asic.is_changed_by(address, byte) {
                    self.write_register(address, byte);
                }
            }
            return;
        }
        gate_array.write(value);
        *self.steady = None;
        self.asic.interrupts.raster &= value & 0xD0 != 0x90;
        self.settle_interrupt();
    }

    /// Returns the vector. `twice` is as for the ASIC's own `acknowledge`.
    pub fn acknowledge_interrupt(&mut self, twice: bool) -> u8 {
        let (gate_array, interrupts) = (&mut self.video.gate_array, &mut self.asic.interrupts);
        let vector = interrupts.acknowledge(gate_array.interrupt, twice);
        if interrupts.last_was_raster {
            gate_array.acknowledge_interrupt();
        }
        self.settle_interrupt();
        vector
    }

    /// Makes the ASIC agree with the video's registers, after they were loaded from a snapshot.
    pub fn follow_registers(&mut self, takes_inks: bool) {
        let (video, asic) = (&mut *self.video, &mut *self.asic);
        if takes_inks {
            let colours = video.gate_array.inks.map(plus_colour);
            asic.colours[..colours.len()].copy_from_slice(&colours);
        }
        // A snapshot has one flag for all the sources of an interrupt.
        let interrupts = &mut asic.interrupts;
        let is_raster = video.gate_array.interrupt && interrupts.channels == 0;
        video.gate_array.interrupt = is_raster && interrupts.line == 0;
        interrupts.raster = is_raster && interrupts.line != 0;
        interrupts.matched = interrupts.matches(video.crtc.hsync, video.crtc.interrupt_line());
        self.settle_interrupt();
    }

    fn settle_interrupt(&mut self) {
        (self.asic.interrupts).settle(self.video.gate_array.interrupt, self.video.time);
    }
}
