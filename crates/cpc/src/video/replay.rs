//! Catching up through writes that were made while video lagged.
//!
//! Screen bytes, inks, the start address and the width change the picture but never the timing, so the
//! processor need not wait for video to write them.

use super::engine::PixelTiming;
use super::fetch::{Fetch, Ram};
use super::row::Mark;
use super::{Forecast, Picture, Video};
use crate::time::Micros;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Target {
    /// The base 64K.
    #[default]
    Memory,
    Ink,
    /// R12 or R13.
    StartAddress,
    /// R1. Video must have run up to it, so it cuts its line.
    Width,
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(8))]
pub(crate) struct Write {
    /// The low bits of its time.
    pub time: u32,
    /// The address, pen or register.
    pub place: u16,
    pub target: Target,
    /// The value written. For memory it is first the old byte, since RAM has the new one already; a
    /// replay swaps the two, so that video sees RAM as it was.
    pub value: u8,
}

impl Write {
    /// How long after `time` the write came, which is negative if it came before.
    #[inline(always)]
    pub(super) fn micros_after(self, time: Micros) -> i32 {
        self.time.wrapping_sub(time as u32).cast_signed()
    }

    #[inline(always)]
    pub(super) fn time_near(self, now: Micros) -> Micros {
        now.saturating_add_signed(self.micros_after(now).into())
    }
}

#[inline]
pub(super) fn take_back<'a>(writes: &'a mut [Write], ram: &mut Ram) -> &'a [Write] {
    for write in writes.iter_mut().rev() {
        if write.target == Target::Memory {
            std::mem::swap(&mut ram[usize::from(write.place)], &mut write.value);
        }
    }
    writes
}

impl Video {
    /// The write for the journal, if `value` sets an ink.
    #[inline(always)]
    pub(crate) fn ink_write(&self, now: Micros, value: u8) -> Option<Write> {
        (value >> 6 == 1).then_some(Write {
            time: now as u32,
            place: self.gate_array.pen.into(),
            target: Target::Ink,
            value: value & 0x1F,
        })
    }

    /// Runs up to `now`, making each write at its time. Those to memory are already in `ram`, and
    /// are taken back first. `forecast` is the one under which they were made.
    pub(crate) fn replay(
        &mut self,
        writes: &mut [Write],
        now: Micros,
        forecast: &Forecast,
        ram: &mut Ram,
        picture: &mut Picture,
    ) {
        let mut writes = take_back(writes, ram);
        self.mark_new_inks(picture);
        while self.time < now {
            if let Some(line) = self.steady_line() {
                writes = self.run_steadily(line, writes, now, forecast, ram, picture);
                if self.time == now {
                    break;
                }
            }
            writes = self.make_writes_before_span(writes, forecast.deadline, ram, picture);
            let until = writes.first().map_or(now, |write| write.time_near(now));
            self.run_span(until - self.time, ram, picture);
        }
        for &write in writes {
            self.make_write(write, self.monitor.column, ram, picture);
        }
    }

    /// Runs up to the start of microsecond `now`.
    pub fn run_to(&mut self, now: Micros, ram: &mut Ram, picture: &mut Picture) {
        self.replay(&mut [], now, &Forecast::blind(now), ram, picture);
    }

    /// Makes the leading writes to memory that video need not run up to, because it cannot have
    /// fetched the old value by then. Returns the rest.
    #[inline(always)]
    pub(super) fn make_unseen_writes<'a>(
        &self,
        mut writes: &'a [Write],
        deadline: Micros,
        ram: &mut Ram,
    ) -> &'a [Write] {
        if writes
            .first()
            .is_none_or(|write| write.target != Target::Memory)
        {
            return writes;
        }
        let (reach, foreseen) = (self.crtc.reach(), deadline.saturating_sub(self.time));
        while let [write, rest @ ..] = writes
            && write.target == Target::Memory
        {
            let micros = write.micros_after(self.time).max(0) as u32;
            let seen = Micros::from(micros) > foreseen || reach.includes(write.place >> 1, micros);
            let byte = &mut ram[usize::from(write.place)];
            if seen && *byte != write.value {
                break;
            }
            (*byte, writes) = (write.value, rest);
        }
        writes
    }

    /// The specification of [`Self::replay`], for writes to memory.
    pub(crate) fn step_through(
        &mut self,
        writes: &mut [Write],
        now: Micros,
        ram: &mut Ram,
        picture: &mut Picture,
    ) {
        for write in take_back(writes, ram) {
            self.step_to(write.time_near(now), ram, picture);
            ram[usize::from(write.place)] = write.value;
        }
        self.step_to(now, ram, picture);
    }

    /// Makes the writes that are due, and those that need not cut a span: an ink or a start address
    /// can be set ahead of its time, once its line has begun. Returns the rest.
    #[inline(always)]
    fn make_writes_before_span<'a>(
        &mut self,
        mut writes: &'a [Write],
        deadline: Micros,
        ram: &mut Ram,
        picture: &mut Picture,
    ) -> &'a [Write] {
        loop {
            writes = self.make_unseen_writes(writes, deadline, ram);
            let [write, rest @ ..] = writes else {
                return writes;
            };
            let lead = match write.target {
                Target::Ink if self.monitor.column > 0 => self.monitor.micros_left_in_line(),
                Target::StartAddress => self.crtc.characters_left_in_line(),
                _ => 1,
            };
            let ahead = write.micros_after(self.time).max(0);
            if ahead.cast_unsigned() >= lead {
                return writes;
            }
            self.make_write(
                *write,
                self.monitor.column.wrapping_add(ahead as i16),
                ram,
                picture,
            );
            writes = rest;
        }
    }

    /// Makes the writes before `column` of a line that began at `origin`, and returns the rest.
    #[inline(always)]
    pub(super) fn make_writes_before<'a>(
        &mut self,
        column: i16,
        origin: Micros,
        mut writes: &'a [Write],
        ram: &mut Ram,
        picture: &mut Picture,
    ) -> &'a [Write] {
        while let [write, rest @ ..] = writes
            && write.micros_after(origin) < column.into()
        {
            self.make_write(*write, write.micros_after(origin) as i16, ram, picture);
            writes = rest;
        }
        writes
    }

    /// The same up to the end of `fetch`, which is shown meanwhile.
    #[inline(always)]
    pub(super) fn show_among_writes<'a>(
        &mut self,
        mut fetch: Fetch,
        origin: Micros,
        mut writes: &'a [Write],
        ram: &mut Ram,
        picture: &mut Picture,
    ) -> &'a [Write] {
        let end = fetch.column + i16::from(fetch.words);
        picture.show_bytes(fetch.column * 2, true);
        while let [write, rest @ ..] = writes
            && let column = write.micros_after(origin)
            && column < end.into()
        {
            if write.target == Target::Memory
                && let Some(fetched) = fetch.split_if_passed(write.place, column as i16)
            {
                picture.fetch(fetched, ram);
            }
            self.make_write(*write, column as i16, ram, picture);
            writes = rest;
        }
        picture.fetch(fetch, ram);
        writes
    }

    /// Makes a write that belongs at `column` of this line.
    #[inline(always)]
    fn make_write(&mut self, write: Write, column: i16, ram: &mut Ram, picture: &mut Picture) {
        match write.target {
            Target::Memory => ram[usize::from(write.place)] = write.value,
            Target::Ink => {
                let pen = write.place as u8;
                if self.gate_array.replace_ink(pen, write.value) {
                    let pixel = PixelTiming::of(self.crtc.kind).ink_changes;
                    picture.mark(Mark::new(column, pixel, pen, write.value));
                }
            }
            Target::Width => self.crtc.write_width(write.value),
            Target::StartAddress => self.crtc.r[usize::from(write.place % 16)] = write.value,
        }
    }
}
