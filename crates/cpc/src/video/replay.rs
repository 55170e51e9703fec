//! Catching up through writes that were made while video lagged.
//!
//! Screen bytes, inks and the start address change the picture but never the timing, so the
//! processor need not wait for video to write them.

use super::fetch::Ram;
use super::monitor::COLUMNS;
use super::{Picture, Video};
use crate::time::Micros;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Target {
    /// The base 64K.
    #[default]
    Memory,
    Ink,
    /// R12 or R13.
    StartAddress,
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

    /// The write for the journal, if the selected register is only read between lines.
    #[inline(always)]
    pub(crate) fn start_address_write(&self, now: Micros, value: u8) -> Option<Write> {
        if !self.crtc.selects_idle_start_address() {
            return None;
        }
        Some(Write {
            time: now as u32,
            place: self.crtc.selected.into(),
            target: Target::StartAddress,
            value,
        })
    }

    /// Runs up to `now`, making each write at its time. Those to memory are already in `ram`, and
    /// are taken back first. `deadline` is that of the forecast under which they were made.
    pub(crate) fn replay(
        &mut self,
        writes: &mut [Write],
        (now, deadline): (Micros, Micros),
        ram: &mut Ram,
        picture: &mut Picture,
    ) {
        let mut writes = take_back(writes, ram);
        loop {
            writes = self.make_unseen_writes(writes, deadline, ram);
            let [write, rest @ ..] = writes else { break };
            let time = write.time_near(now);
            self.run_to_line_of(time, ram, picture);
            match self.run_written_lines(writes, now, ram, picture) {
                Some(later) => writes = later,
                None => {
                    self.make_write(*write, time, ram, picture);
                    writes = rest;
                }
            }
        }
        self.run_to(now, ram, picture);
    }

    /// Makes the leading writes to memory that video need not run up to, because it cannot have
    /// fetched the old value by then. Returns the rest.
    #[inline]
    fn make_unseen_writes<'a>(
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

    /// Runs to the start of the monitor's line that holds `time`, if its lines are standard.
    #[inline]
    fn run_to_line_of(&mut self, time: Micros, ram: &Ram, picture: &mut Picture) {
        let line_end = self.time + Micros::from(self.monitor.micros_left_in_line());
        if let Some(further) = time.checked_sub(line_end) {
            self.run_to(time - further % COLUMNS as Micros, ram, picture);
        }
    }

    /// An ink or a start address can be set without running up to it, if its line has begun.
    fn make_write(&mut self, write: Write, time: Micros, ram: &mut Ram, picture: &mut Picture) {
        let ahead = time.saturating_sub(self.time);
        let can_wait = match write.target {
            Target::Memory => false,
            Target::Ink => {
                self.monitor.column > 0 && ahead < self.monitor.micros_left_in_line().into()
            }
            Target::StartAddress => ahead < self.crtc.characters_left_in_line().into(),
        };
        if !can_wait {
            self.run_to(time, ram, picture);
        }
        match write.target {
            Target::Memory => ram[usize::from(write.place)] = write.value,
            Target::Ink => {
                let ahead = time.saturating_sub(self.time) as i16;
                self.mark_new_inks(0, picture);
                self.gate_array.set_ink(write.place as u8, write.value);
                self.mark_new_inks(ahead, picture);
            }
            Target::StartAddress => self.crtc.store(write.place as u8, write.value),
        }
    }
}
