//! Three channels that feed the AY from lists in the base 64K, an instruction each on every line.
//!
//! | Instruction | Meaning |
//! |---|---|
//! | &0RDD | Write DD to register R of the AY |
//! | &1NNN | Pause for NNN ticks, each one line longer than the prescaler |
//! | &2NNN | Do what follows NNN times |
//! | &4000 | Nothing; or with bit 0 loop back, with bit 4 interrupt, and with bit 5 stop |
//!
//! Bits 12 to 14 each act by themselves. From the start of HSYNC there is a dead microsecond, one to
//! fetch for each channel that is not paused, and then one for each to act, or eight for a write.
//! Amstrad's specification has a loop run once more than NNN, but Kevin Thacker's tests do not.

use serde::{Deserialize, Serialize};

use super::interrupts::Interrupts;
use crate::time::{Micros, NEVER};

const PAUSE: u16 = 0x1000;
const REPEAT: u16 = 0x2000;
const CONTROL: u16 = 0x4000;
const LOOP: u16 = 0x0001;
const INTERRUPT: u16 = 0x0010;
const STOP: u16 = 0x0020;
const COUNT: u16 = 0x0FFF;

const WRITE_MICROS: Micros = 8;
const LONGEST_LINE_OF_WORK: Micros = 3 + 3 * WRITE_MICROS;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Channel {
    pub address: u16,
    pub prescaler: u8,
    pub loops: u16,
    pub loop_address: u16,
    /// Whole ticks of pause still to come, and the lines left of the present one.
    pub pause: u16,
    pub lines_of_tick: u8,
}

/// An instruction that has been fetched, and the microsecond in which it acts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Fetched {
    due: Micros,
    channel: u8,
    instruction: u16,
}

impl Default for Fetched {
    fn default() -> Self {
        Self {
            due: NEVER,
            channel: 0,
            instruction: 0,
        }
    }
}

pub(crate) struct AyWrite {
    pub time: Micros,
    pub register: u8,
    pub value: u8,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Dma {
    /// A bit for each channel.
    pub enabled: u8,
    pub channels: [Channel; 3],
    /// In the order in which they act, and then any places that are empty.
    fetched: [Fetched; 3],
    /// The end of this line's work, and of its latest write to the AY.
    busy_until: Micros,
    writing_until: Micros,
    /// Whether C0 was R2 in the last microsecond, and in the one before.
    pub at_sync: bool,
    pub was_at_sync: bool,
}

fn writes_ay(instruction: u16) -> bool {
    instruction & (PAUSE | REPEAT | CONTROL) == 0
}

fn is_interrupt(instruction: u16) -> bool {
    instruction & (CONTROL | INTERRUPT) == CONTROL | INTERRUPT
}

impl Channel {
    /// Counts a line of any pause, and returns whether there was one.
    fn pauses(&mut self) -> bool {
        if self.lines_of_tick != 0 {
            self.lines_of_tick -= 1;
        } else if self.pause != 0 {
            (self.pause, self.lines_of_tick) = (self.pause - 1, self.prescaler);
        } else {
            return false;
        }
        true
    }

    fn paused_lines(&self) -> u32 {
        u32::from(self.lines_of_tick) + u32::from(self.pause) * (u32::from(self.prescaler) + 1)
    }

    fn follow(&mut self, instruction: u16) {
        let count = instruction & COUNT;
        if instruction & PAUSE != 0 && count != 0 {
            (self.pause, self.lines_of_tick) = (count - 1, self.prescaler);
        }
        if instruction & REPEAT != 0 {
            (self.loops, self.loop_address) = (count, self.address);
        }
        if instruction & (CONTROL | LOOP | STOP) == CONTROL | LOOP {
            self.loops = self.loops.saturating_sub(1);
            if self.loops != 0 {
                self.address = self.loop_address;
            }
        }
    }
}

impl Dma {
    /// `offset` counts from channel 0's address. A new prescaler cuts the present tick short.
    pub fn write(&mut self, offset: usize, value: u8) {
        let Some(channel) = self.channels.get_mut(offset / 4) else {
            return;
        };
        match offset % 4 {
            0 => channel.address = channel.address & 0xFF00 | u16::from(value & 0xFE),
            1 => channel.address = channel.address & 0x00FF | u16::from(value) << 8,
            2 => (channel.prescaler, channel.lines_of_tick) = (value, 0),
            _ => {}
        }
    }

    /// Fetches a line's instructions. `now` is the microsecond after the dead one, and all that was
    /// due before it must have been run.
    pub fn start_line(&mut self, now: Micros, ram: &[u8; 0x10000]) {
        if now < self.busy_until {
            return;
        }
        let (mut count, mut due) = (0, now);
        for (number, channel) in (0..).zip(&mut self.channels) {
            if self.enabled >> number & 1 != 0 && !channel.pauses() {
                let word = ram.as_chunks().0[usize::from(channel.address / 2)];
                let instruction = u16::from_le_bytes(word);
                channel.address = channel.address.wrapping_add(2);
                self.fetched[count] = Fetched {
                    due,
                    channel: number,
                    instruction,
                };
                due += if writes_ay(instruction) {
                    WRITE_MICROS
                } else {
                    1
                };
                count += 1;
            }
        }
        if count != 0 {
            (self.fetched[..count].iter_mut()).for_each(|fetched| fetched.due += count as Micros);
            self.busy_until = due + count as Micros;
        }
    }

    /// Lets every instruction act that is due before `now`.
    #[inline(never)]
    pub fn run_to(&mut self, now: Micros, interrupts: &mut Interrupts, writes: &mut Vec<AyWrite>) {
        while self.next_due() < now {
            let [first, second, third] = self.fetched;
            self.fetched = [second, third, Fetched::default()];
            let (time, instruction) = (first.due, first.instruction);
            if writes_ay(instruction) {
                let [value, register] = (instruction & COUNT).to_le_bytes();
                writes.push(AyWrite {
                    time,
                    register,
                    value,
                });
                self.writing_until = time + WRITE_MICROS;
                continue;
            }
            let number = usize::from(first.channel % 3);
            self.channels[number].follow(instruction);
            if is_interrupt(instruction) {
                interrupts.raise_channel(number, time);
            }
            if instruction & (CONTROL | STOP) == CONTROL | STOP {
                self.enabled &= !(1 << number);
            }
        }
    }

    /// For how long a write to the AY keeps the CPU from the 8255.
    pub fn hold_at(&self, now: Micros) -> u8 {
        self.writing_until.saturating_sub(now).min(WRITE_MICROS) as u8
    }

    /// When the next instruction that has been fetched acts.
    #[inline]
    pub fn next_due(&self) -> Micros {
        self.fetched[0].due
    }

    #[inline]
    pub fn next_interrupt(&self) -> Micros {
        let first = (self.fetched.iter()).find(|fetched| is_interrupt(fetched.instruction));
        first.map_or(NEVER, |fetched| fetched.due)
    }

    fn running(&self) -> impl Iterator<Item = &Channel> {
        let channels = self.channels.iter().enumerate();
        channels
            .filter_map(|(number, channel)| (self.enabled >> number & 1 != 0).then_some(channel))
    }

    /// How many lines pass before a channel can fetch again, if any is on.
    #[inline]
    pub fn idle_lines(&self) -> Option<u32> {
        let mut fewest = None;
        for lines in self.running().map(Channel::paused_lines) {
            if lines == 0 {
                return Some(0);
            }
            fewest = Some(lines.min(fewest.unwrap_or(lines)));
        }
        fewest
    }

    /// Whether the byte at `place` may be fetched within a line.
    #[inline(always)]
    pub fn may_fetch(&self, place: u16) -> bool {
        let is_near = |address: u16| place.wrapping_sub(address) < 4;
        (self.channels.iter())
            .any(|channel| is_near(channel.address) || is_near(channel.loop_address))
    }

    /// Where the lists that are running may go on from.
    pub fn next_addresses(&self) -> impl Iterator<Item = u16> {
        (self.running()).flat_map(|channel| [channel.address, channel.loop_address])
    }

    pub(super) fn keeps_time_with(&self, now: Micros) -> bool {
        let soon = now..=now + LONGEST_LINE_OF_WORK;
        let times = self.fetched.map(|fetched| fetched.due);
        times.iter().all(|due| *due == NEVER || soon.contains(due)) && times.is_sorted()
    }
}
