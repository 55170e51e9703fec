//! Playing TZX blocks, in the order that their loops, jumps and calls give, into a signal.

use super::blocks::{self, Stored, T_STATES_PER_SECOND, Turbo};
use super::csw;
use super::signal::{Builder, PICOS_PER_SECOND, Signal, TooLong};
use crate::Error;
use crate::bytes::Fields;

const PICOS_PER_T_STATE: u64 = PICOS_PER_SECOND / T_STATES_PER_SECOND;
const PICOS_PER_MS: u64 = PICOS_PER_SECOND / 1000;
/// A real cassette starts with blank tape, and the firmware waits while the motor gains speed.
const LEAD_IN_MS: u64 = 2500;
/// What it costs to start a block, counted in pulses. Starting to inflate one costs far more.
const BLOCK_WORK: usize = 32;
const INFLATE_WORK: usize = 20_000;

enum Fault {
    TooLong,
    Damaged,
}

impl From<TooLong> for Fault {
    fn from(_: TooLong) -> Self {
        Self::TooLong
    }
}

fn needed<T>(field: Option<T>) -> Result<T, Fault> {
    field.ok_or(Fault::Damaged)
}

/// The signal, and the time at which each block starts.
pub fn play(blocks: &[Stored]) -> Result<(Signal, Vec<u64>), Error> {
    // Measuring first means that a tape past the limits never takes any memory.
    let (measured, _) = play_into(Builder::default(), blocks)?;
    let (builder, starts) = play_into(Builder::after(&measured), blocks)?;
    Ok((builder.finish(), starts))
}

fn play_into(builder: Builder, blocks: &[Stored]) -> Result<(Builder, Vec<u64>), Error> {
    let mut player = Player {
        builder,
        level: true,
        paused: true,
    };
    let mut order = Order::default();
    let mut starts = vec![None; blocks.len()];
    let mut index = 0;
    while let Some(block) = blocks.get(index) {
        starts[index].get_or_insert(player.builder.position());
        let next = player
            .block(block)
            .and_then(|()| needed(order.after(index, block)));
        index = next.map_err(|fault| match fault {
            Fault::TooLong => Error::from(TooLong),
            Fault::Damaged => {
                Error::new(format!("block {} of the tape image is damaged", index + 1))
            }
        })?;
    }
    if !player.builder.is_silent() {
        player.pause(2)?;
    }
    let mut previous = 0;
    let starts = starts.into_iter().map(|start| {
        previous = start.unwrap_or(previous);
        previous
    });
    Ok((player.builder, starts.collect()))
}

/// The loop and the call in progress. Neither nests.
#[derive(Default)]
struct Order<'a> {
    loop_start: usize,
    plays_left: u16,
    /// The calling block, and the offsets that it has yet to call.
    call: Option<(usize, Fields<'a>)>,
}

impl<'a> Order<'a> {
    fn after(&mut self, index: usize, block: &Stored<'a>) -> Option<usize> {
        let relative =
            |from: usize, offset: u16| from.checked_add_signed(offset.cast_signed().into());
        match block.id {
            blocks::JUMP => return relative(index, Fields(block.fixed).word()?),
            blocks::LOOP_START => {
                self.loop_start = index;
                self.plays_left = Fields(block.fixed).word()?;
            }
            blocks::LOOP_END if self.plays_left > 1 => {
                self.plays_left -= 1;
                return Some(self.loop_start + 1);
            }
            blocks::CALL | blocks::RETURN => {
                if block.id == blocks::CALL {
                    self.call = Some((index, Fields(block.data)));
                }
                if let Some((caller, mut offsets)) = self.call.take() {
                    let Some(offset) = offsets.word() else {
                        return Some(caller + 1);
                    };
                    self.call = Some((caller, offsets));
                    return relative(caller, offset);
                }
            }
            _ => {}
        }
        Some(index + 1)
    }
}

struct Player {
    builder: Builder,
    /// The level of the next pulse.
    level: bool,
    /// Whether nothing has been played since the last pause.
    paused: bool,
}

/// The bytes of a block, each with the number of its top bits that count.
fn with_bit_counts(data: &[u8], last_bits: u8) -> impl Iterator<Item = (u8, u8)> {
    let count = move |index| {
        let is_last = index + 1 == data.len();
        if is_last { last_bits.min(8) } else { 8 }
    };
    data.iter()
        .enumerate()
        .map(move |(index, &byte)| (byte, count(index)))
}

impl Player {
    fn block(&mut self, block: &Stored) -> Result<(), Fault> {
        self.builder.spend(BLOCK_WORK)?;
        let mut fixed = Fields(block.fixed);
        let mut data = Fields(block.data);
        if matches!(block.id, blocks::STANDARD_DATA..=blocks::GENERALISED_DATA) {
            self.lead_in()?;
            self.paused = false;
        }
        match block.id {
            blocks::STANDARD_DATA | blocks::TURBO_DATA | blocks::PURE_DATA => {
                self.turbo(&needed(Turbo::read(block))?, block.id != blocks::PURE_DATA)?;
            }
            blocks::TONE => self.tone(needed(fixed.word())?, needed(fixed.word())?)?,
            blocks::PULSES => {
                while let Some(length) = data.word() {
                    self.tone(length, 1)?;
                }
            }
            blocks::DIRECT_RECORDING => self.direct_recording(fixed, block.data)?,
            blocks::CSW_RECORDING => self.csw_recording(data)?,
            blocks::GENERALISED_DATA => self.generalised(data)?,
            // On a CPC a pause of 0 is no pause: the machine stops the tape itself.
            blocks::PAUSE => self.pause(needed(fixed.word())?)?,
            blocks::SET_LEVEL => self.level = needed(data.byte())? != 0,
            _ => {}
        }
        Ok(())
    }

    fn lead_in(&mut self) -> Result<(), TooLong> {
        let missing_ms = LEAD_IN_MS.saturating_sub(self.builder.position() / 1000);
        self.builder.hold(false, missing_ms * PICOS_PER_MS)
    }

    #[inline]
    fn pulse(&mut self, picos: u64) -> Result<(), TooLong> {
        self.level = !self.level;
        self.builder.hold(!self.level, picos)
    }

    #[inline]
    fn tone(&mut self, t_states: u16, pulses: u16) -> Result<(), TooLong> {
        for _ in 0..pulses {
            self.pulse(u64::from(t_states) * PICOS_PER_T_STATE)?;
        }
        Ok(())
    }

    /// The first millisecond closes the last pulse with an edge; the rest is low.
    ///
    /// The next pulse then starts with an edge. TZX has it start low, but CDT files are made the
    /// other way up, and some loaders can tell.
    fn pause(&mut self, ms: u16) -> Result<(), TooLong> {
        if ms > 0 {
            self.builder
                .hold(self.level && !self.paused, PICOS_PER_MS)?;
            self.builder.hold(false, u64::from(ms - 1) * PICOS_PER_MS)?;
            (self.level, self.paused) = (true, true);
        }
        Ok(())
    }

    fn turbo(&mut self, turbo: &Turbo, with_leader: bool) -> Result<(), TooLong> {
        if with_leader {
            self.tone(turbo.leader, turbo.leader_pulses)?;
            self.tone(turbo.sync[0], 1)?;
            self.tone(turbo.sync[1], 1)?;
        }
        for (byte, bits) in with_bit_counts(turbo.data, turbo.last_bits) {
            for bit in 0..bits {
                let is_one = byte << bit & 0x80 != 0;
                self.tone(if is_one { turbo.one } else { turbo.zero }, 2)?;
            }
        }
        self.pause(turbo.pause_ms)
    }

    fn direct_recording(&mut self, mut fixed: Fields, samples: &[u8]) -> Result<(), Fault> {
        let sample_picos = u64::from(needed(fixed.word())?) * PICOS_PER_T_STATE;
        let pause_ms = needed(fixed.word())?;
        for (mut byte, mut bits) in with_bit_counts(samples, needed(fixed.byte())?) {
            while bits > 0 {
                self.level = byte & 0x80 != 0;
                let alike = if self.level {
                    byte.leading_ones()
                } else {
                    byte.leading_zeros()
                };
                let run = bits.min(alike as u8);
                self.builder
                    .hold(self.level, u64::from(run) * sample_picos)?;
                byte = byte.unbounded_shl(run.into());
                bits -= run;
            }
        }
        Ok(self.end_recording(pause_ms)?)
    }

    fn csw_recording(&mut self, mut fields: Fields) -> Result<(), Fault> {
        let pause_ms = needed(fields.word())?;
        let rate = u64::from(needed(fields.number(3))?);
        let sample_picos = needed(PICOS_PER_SECOND.checked_div(rate))?;
        let compression = needed(fields.byte())?;
        let _pulse_count = needed(fields.number(4))?;
        self.builder.spend(INFLATE_WORK + fields.0.len() / 2)?;
        for samples in needed(csw::pulses(compression, fields.0))? {
            self.pulse(u64::from(needed(samples)?).saturating_mul(sample_picos))?;
        }
        self.level = !self.level;
        Ok(self.end_recording(pause_ms)?)
    }

    /// After samples the level stays as last played, unless a pause needs its edge.
    fn end_recording(&mut self, pause_ms: u16) -> Result<(), TooLong> {
        self.level ^= pause_ms > 0;
        self.pause(pause_ms)
    }

    fn generalised(&mut self, mut fields: Fields) -> Result<(), Fault> {
        let pause_ms = needed(fields.word())?;
        let leader = needed(Stream::read(&mut fields))?;
        let data = needed(Stream::read(&mut fields))?;

        let symbols = needed(leader.alphabet(&mut fields))?;
        for _ in 0..leader.length {
            let symbol = needed(leader.symbol(symbols, needed(fields.byte())?.into()))?;
            self.builder.spend(1)?;
            for _ in 0..needed(fields.word())? {
                self.symbol(symbol)?;
            }
        }

        let symbols = needed(data.alphabet(&mut fields))?;
        let width = data.symbol_count.next_power_of_two().ilog2() as usize;
        for first_bit in (0..data.length as usize).map(|index| index * width) {
            let mut number = 0;
            for bit in first_bit..first_bit + width {
                number =
                    number << 1 | usize::from(needed(fields.0.get(bit / 8))? >> (7 - bit % 8) & 1);
            }
            self.builder.spend(width)?;
            self.symbol(needed(data.symbol(symbols, number))?)?;
        }
        Ok(self.pause(pause_ms)?)
    }

    fn symbol(&mut self, symbol: &[u8]) -> Result<(), TooLong> {
        self.builder.spend(2)?;
        self.level = match symbol[0] & 3 {
            0 => self.level,
            1 => !self.level,
            forced => forced == 3,
        };
        let mut lengths = Fields(&symbol[1..]);
        while let Some(length @ 1..) = lengths.word() {
            self.tone(length, 1)?;
        }
        Ok(())
    }
}

/// The shape of one of a generalised block's two streams of symbols.
struct Stream {
    length: u32,
    symbol_bytes: usize,
    symbol_count: usize,
}

impl Stream {
    fn read(fields: &mut Fields) -> Option<Self> {
        Some(Self {
            length: fields.number(4)?,
            symbol_bytes: 1 + 2 * usize::from(fields.byte()?),
            symbol_count: usize::from(fields.byte()?.wrapping_sub(1)) + 1,
        })
    }

    fn alphabet<'a>(&self, fields: &mut Fields<'a>) -> Option<&'a [u8]> {
        let length = self.symbol_count * self.symbol_bytes;
        fields.bytes(if self.length == 0 { 0 } else { length })
    }

    fn symbol<'a>(&self, alphabet: &'a [u8], number: usize) -> Option<&'a [u8]> {
        alphabet.chunks(self.symbol_bytes).nth(number)
    }
}
