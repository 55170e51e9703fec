//! The video chips of a Plus, run together with the rest of its ASIC.
//!
//! As on a CPC, the beam moves in spans during which nothing changes, and the specification is a
//! span of one microsecond. Every write but those to RAM waits for the beam to catch up first.

mod forecast;
mod overlay;
mod paint;

pub(super) use self::overlay::Overlays;
use self::overlay::{COLOUR_BYTES, SCROLL, Strip};
use super::colours::plus_colour;
use super::crtc::Display;
use super::engine::PixelTiming;
use super::fetch::{Fetch, Ram};
use super::gate_array::BORDER;
use super::replay::take_back;
use super::row::Mark;
use super::{Picture, Video, Write};
use crate::asic::dma::AyWrite;
use crate::asic::sprites::X_RANGE;
use crate::asic::{self, Asic};
use crate::time::Micros;

const WIDER_BORDER: u8 = 0x80;

pub(crate) struct PlusVideo<'a> {
    pub video: &'a mut Video,
    pub asic: &'a mut Asic,
    pub picture: &'a mut Picture,
    /// What the DMA has for the AY.
    pub ay_writes: &'a mut Vec<AyWrite>,
}

impl PlusVideo<'_> {
    /// Runs up to `now`, making each of `writes` to RAM at its time. They are already in `ram`, and
    /// are taken back first.
    pub fn replay(&mut self, writes: &mut [Write], now: Micros, ram: &mut Ram, stepwise: bool) {
        let longest_span = if stepwise { 1 } else { Micros::MAX };
        for write in take_back(writes, ram) {
            let (time, place) = (write.time_near(now), write.place);
            if stepwise {
                self.run_to(time, longest_span, ram);
            } else if ram[usize::from(place)] != write.value {
                self.run_to_line_of(time, ram);
                if self.may_fetch(place, time) {
                    self.run_to(time, longest_span, ram);
                }
            }
            ram[usize::from(place)] = write.value;
        }
        self.run_to(now, longest_span, ram);
        self.run_dma();
    }

    /// When the CRTC's present line ends.
    #[inline]
    pub fn line_end(&self) -> Micros {
        self.video.time + Micros::from(self.video.crtc.characters_left_in_line())
    }

    #[inline]
    fn run_to_line_of(&mut self, time: Micros, ram: &Ram) {
        while self.line_end() <= time {
            self.run_to(self.line_end(), Micros::MAX, ram);
        }
    }

    /// Whether the byte at `place` may be read before `time`, which is in the CRTC's present line.
    #[inline]
    fn may_fetch(&self, place: u16, time: Micros) -> bool {
        let word = (place >> 1).wrapping_sub(self.video.crtc.address) & 0x3FF;
        let is_shown = Micros::from(word) < time.saturating_sub(self.video.time)
            && (place >> 11) as u8 & 7 == self.raster() & 7;
        let is_next = |address: u16| place.wrapping_sub(address) < 4;
        is_shown || (self.asic.dma.enabled != 0 && self.asic.dma.next_addresses().any(is_next))
    }

    fn run_to(&mut self, now: Micros, longest_span: Micros, ram: &Ram) {
        while self.video.time < now {
            self.react(ram);
            let most = (now - self.video.time).min(longest_span);
            let micros = most.min(self.quiet_micros().into()) as u8;
            self.show(micros, ram);
            self.advance(micros);
        }
    }

    #[inline]
    fn run_dma(&mut self) {
        let Asic {
            dma, interrupts, ..
        } = self.asic;
        dma.run_to(self.video.time, interrupts, self.ay_writes);
    }

    #[inline(always)]
    fn react(&mut self, ram: &Ram) {
        let (video, interrupts) = (&mut *self.video, &mut self.asic.interrupts);
        let counted = video.gate_array.interrupt;
        video.react(self.picture);
        if interrupts.line != 0 {
            video.gate_array.interrupt = counted;
        }
        let matches = interrupts.matches(video.crtc.hsync, video.crtc.interrupt_line());
        let matched = std::mem::replace(&mut interrupts.matched, matches);
        if (matches && !matched) || video.gate_array.interrupt != counted {
            interrupts.raster |= matches;
            interrupts.settle(video.gate_array.interrupt, video.time);
        }
        let dma = &self.asic.dma;
        if dma.at_sync && !dma.was_at_sync && dma.enabled != 0 {
            self.run_dma();
            self.asic.dma.start_line(self.video.time, ram);
        }
    }

    #[inline(always)]
    fn quiet_micros(&self) -> u32 {
        if self.asic.sprites.busy != 0 || self.widens_border() {
            return 1;
        }
        (self.video.quiet_micros()).min(self.video.crtc.characters_to_pass_r2())
    }

    #[inline(always)]
    fn widens_border(&self) -> bool {
        self.asic.scroll & WIDER_BORDER != 0 && self.video.crtc.shows_first_character()
    }

    /// Soft scroll adds to the low bits of the line within the row, with no carry.
    #[inline(always)]
    fn raster(&self) -> u8 {
        let line = self.video.crtc.c9;
        line & !7 | line.wrapping_add(self.asic.scroll >> 4) & 7
    }

    #[inline(always)]
    fn show(&mut self, micros: u8, ram: &Ram) {
        let (crtc, column) = (&self.video.crtc, self.video.monitor.column);
        let is_fetched = crtc.display() != Display::Off;
        if is_fetched {
            let fetch = Fetch {
                column,
                words: micros,
                address: crtc.address,
                raster: self.raster(),
            };
            self.picture.fetch(fetch, ram);
        } else {
            (self.picture).clear_word(column.wrapping_add(i16::from(micros) - 1));
        }
        let is_shown = is_fetched && !self.widens_border();
        self.picture.show_bytes(column.wrapping_mul(2), is_shown);
        if is_shown && self.picture.is_describing() {
            self.show_sprites(micros);
        }
    }

    #[inline(always)]
    fn show_sprites(&mut self, micros: u8) {
        let (crtc, sprites) = (&self.video.crtc, &self.asic.sprites);
        let line = crtc.asic_line();
        let start = Mark::display(self.video.monitor.column.wrapping_mul(2), true).pixel();
        let (start, width) = (i32::from(start), 16 * i32::from(micros));
        let mut crossing = sprites.crossing(line);
        while let Some(sprite) = crossing.checked_ilog2() {
            crossing ^= 1 << sprite;
            let from = start + 8 * i32::from(sprites.busy >> sprite & 1);
            let sprite = sprites.line(sprite as usize, line);
            // The counter wraps, so a sprite may have begun before the span, or begin again in it.
            let passed = (u16::from(crtc.c0) * 16).wrapping_sub(sprite.x) % X_RANGE;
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
            let (raster, split) = (self.raster(), self.split());
            self.video.crtc.note_next_line_again(raster, split);
        }
        if line_ends {
            self.picture.close_plus_row();
            self.video.start_monitor_line(self.picture);
            self.picture.open_overlay(self.asic);
        }
    }

    /// The address to go on from, if the screen is split after this line. Only eight bits of the
    /// line are compared.
    #[inline(always)]
    fn split(&self) -> Option<u16> {
        let line = self.asic.split_line;
        (line != 0 && self.video.crtc.asic_line() as u8 == line).then_some(self.asic.split_address)
    }

    pub fn crosses_line(&self, sprite: usize) -> bool {
        (self.asic.sprites).crosses(sprite, self.video.crtc.asic_line())
    }

    /// Writes a register in the page, in the microsecond that comes next.
    pub fn write_register(&mut self, address: u16, value: u8) {
        self.asic.write(address, value);
        let column = self.video.monitor.column;
        if asic::PALETTE.contains(&address) {
            let pixel = PixelTiming::of(self.video.crtc.kind).ink_changes;
            let setting = COLOUR_BYTES.start + (address - asic::PALETTE.start) as u8;
            (self.picture).mark_overlay(Mark::new(column, pixel, setting, value));
        } else if address == asic::SCROLL {
            (self.picture).mark_overlay(Mark::new(column, 0, SCROLL, value & 0x0F));
        }
        self.settle_interrupt();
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
