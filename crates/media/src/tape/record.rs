//! From pulses back to bytes: listing a tape, and storing what a machine saves.

use super::blocks::{self, T_STATES_PER_SECOND, Turbo};
use super::firmware::{HEADER_RECORD_BYTES, HEADER_SYNC};

/// So many steady pulses in a row are a leader tone. The firmware writes sixteen times more.
const MIN_LEADER_PULSES: usize = 256;
/// A pulse longer than this many microseconds is a gap between records.
const LONGEST_PULSE: u32 = 5000;
const SAMPLE_T_STATES: u16 = 35;
const SAMPLE_MICROS: u64 = 10;

fn is_near(length: u32, expected: u32) -> bool {
    length.abs_diff(expected) <= expected / 4
}

fn mean(lengths: impl Iterator<Item = u32>) -> u32 {
    let (sum, count) = lengths.fold((0, 0), |(sum, count), length| {
        (sum + u64::from(length), count + 1)
    });
    sum.checked_div(count).unwrap_or(0) as u32
}

fn t_states(micros: u32) -> u16 {
    (u64::from(micros) * T_STATES_PER_SECOND / 1_000_000) as u16
}

fn pack(bits: &[bool]) -> Vec<u8> {
    let byte = |bits: &[bool]| {
        (0..)
            .zip(bits)
            .fold(0, |byte, (index, &bit)| byte | u8::from(bit) << (7 - index))
    };
    bits.chunks(8).map(byte).collect()
}

fn last_bits(bits: &[bool]) -> u8 {
    ((bits.len() + 7) % 8 + 1) as u8
}

/// The records in the firmware's coding, each with the time at which its leader starts.
pub fn listen(mut pulses: impl Iterator<Item = u32>) -> impl Iterator<Item = (u64, Vec<u8>)> {
    let mut now = 0;
    std::iter::from_fn(move || {
        let mut next_pulse = || {
            pulses.next().map(|length| {
                now += u64::from(length);
                (length.min(LONGEST_PULSE * 4), now)
            })
        };
        // Whole cycles are compared, because worn tapes make the two halves unequal.
        let (mut start, mut count, mut sum, mut previous) = (0, 0, 0, 0);
        let one = loop {
            let (length, now) = next_pulse()?;
            let cycle = length + std::mem::replace(&mut previous, length);
            let one = (sum / (count as u64).max(1)) as u32;
            if count >= MIN_LEADER_PULSES && cycle < one * 2 / 3 {
                break one;
            }
            if count < MIN_LEADER_PULSES && !is_near(cycle, one) || cycle > one * 3 / 2 {
                (start, count, sum) = (now, 0, 0);
            }
            count += 1;
            sum += u64::from(cycle);
        };
        let mut bits = Vec::new();
        while let (Some((first, _)), Some((second, _))) = (next_pulse(), next_pulse()) {
            if !(one / 4..one * 3 / 2).contains(&(first + second)) {
                break;
            }
            bits.push(first + second > one * 3 / 4);
            // The next leader may follow a header with no gap, and would pass for more bits.
            if bits.len() == 8 * HEADER_RECORD_BYTES && pack(&bits[..8]) == [HEADER_SYNC] {
                break;
            }
        }
        Some((start, pack(&bits)))
    })
}

/// CDT blocks for a recording; none unless it has a leader tone somewhere.
pub fn to_blocks(pulses: &[u32]) -> Vec<u8> {
    let mut image = Vec::new();
    let mut tones =
        pulses.chunk_by(|&first, &second| is_near(second, first) && first <= LONGEST_PULSE);
    if !tones.any(|tone| tone.len() >= MIN_LEADER_PULSES) {
        return image;
    }
    let milliseconds = |micros: u32| (micros / 1000).min(u16::MAX.into()) as u16;
    for burst in pulses.split_inclusive(|&length| length > LONGEST_PULSE) {
        let (burst, pause_ms) = match burst {
            [sound @ .., gap] if *gap > LONGEST_PULSE => (sound, milliseconds(*gap)),
            _ => (burst, 1),
        };
        if burst.is_empty() {
            blocks::write(&mut image, blocks::PAUSE, &pause_ms.to_le_bytes(), &[]);
        } else if write_as_data(&mut image, burst, pause_ms).is_none() {
            write_as_samples(&mut image, burst, pause_ms);
        }
    }
    image
}

/// Writes a data block, if the pulses are a leader, two sync pulses and pairs of two lengths.
fn write_as_data(image: &mut Vec<u8>, burst: &[u32], pause_ms: u16) -> Option<()> {
    // A routine's first few pulses are off while it gets into its stride, and its last few while
    // it puts the 8255 back in order.
    const SETTLING_PULSES: usize = 4;
    let burst = burst.get(SETTLING_PULSES..)?;
    let leader_pulses = burst
        .iter()
        .position(|&length| !is_near(length, burst[0]))?;
    let (leader, rest) = burst.split_at(leader_pulses);
    let (sync, data) = rest.split_first_chunk::<2>()?;
    let steady = &data[..data.len().saturating_sub(SETTLING_PULSES)];
    let threshold = (steady.iter().min()? + steady.iter().max()?) / 2;
    let of_bit = |bit| move |&length: &_| (length > threshold) == bit;
    let [zero, one] = [false, true].map(|bit| mean(steady.iter().copied().filter(of_bit(bit))));
    let bit_of = |pair: &[u32]| {
        let bit = pair[0] > threshold;
        let fits = |length: &u32| {
            length.abs_diff(if bit { one } else { zero }) < one.saturating_sub(zero) / 3
        };
        // The very last pulse runs on into the gap, which leaves half a pair.
        pair.iter().all(fits).then_some(bit)
    };
    let bits: Vec<bool> = data.chunks(2).map_while(bit_of).collect();
    if 2 * bits.len() < steady.len() || one < zero * 3 / 2 || leader_pulses < MIN_LEADER_PULSES {
        return None;
    }
    let turbo = Turbo {
        leader: t_states(mean(leader.iter().copied())),
        sync: sync.map(t_states),
        zero: t_states(zero),
        one: t_states(one),
        leader_pulses: u16::try_from(leader_pulses + SETTLING_PULSES).ok()?,
        last_bits: last_bits(&bits),
        pause_ms,
        data: &pack(&bits),
    };
    turbo.write(image);
    Some(())
}

fn write_as_samples(image: &mut Vec<u8>, burst: &[u32], pause_ms: u16) {
    // Even in the longest pulses, so many fit a block's 24-bit length.
    const PULSES_PER_BLOCK: usize = 100_000;
    let mut parts = burst.chunks(PULSES_PER_BLOCK).peekable();
    while let Some(part) = parts.next() {
        let mut samples = Vec::new();
        let mut elapsed = 0;
        for (index, &length) in part.iter().enumerate() {
            elapsed += u64::from(length);
            samples.resize((elapsed / SAMPLE_MICROS) as usize, index % 2 == 0);
        }
        let pause_ms = if parts.peek().is_some() { 0 } else { pause_ms };
        let (step, pause) = (SAMPLE_T_STATES.to_le_bytes(), pause_ms.to_le_bytes());
        let fixed = [&step[..], &pause, &[last_bits(&samples)]].concat();
        blocks::write(image, blocks::DIRECT_RECORDING, &fixed, &pack(&samples));
    }
}
