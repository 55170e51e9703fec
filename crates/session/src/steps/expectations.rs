//! Checking that the machine is as a step expects.

use anyhow::{Result, bail};
use ayocpc_debug::Location;
use ayocpc_debug::registers::Register;
use ayocpc_z80::Cpu;

use super::tone;
use crate::computer::Computer;
use crate::recorders::ByteStream;
use crate::text::readable;

/// The program worked, but what it checked did not hold.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Failed(pub String);

pub fn that(holds: bool, otherwise: String) -> Result<()> {
    anyhow::ensure!(holds, Failed(otherwise));
    Ok(())
}

pub fn registers(cpu: &Cpu, expected: &[(Register, u16)]) -> Result<()> {
    expected.iter().try_for_each(|&(register, expected)| {
        let actual = register.get(cpu);
        let values =
            format!("expected: {expected} (&{expected:X})\n  actual: {actual} (&{actual:X})");
        that(actual == expected, format!("{register} differs\n{values}"))
    })
}

pub fn memory(at: Location, expected: &[u8], cpc: &Computer) -> Result<()> {
    let actual = at.peek_bytes(cpc.driver.machine(), expected.len());
    match actual.iter().zip(expected).position(|(a, b)| a != b) {
        None => Ok(()),
        Some(offset) => bail!(Failed(format!(
            "memory differs at {}\nexpected: {expected:02X?}\n  actual: {actual:02X?}",
            cpc.symbols.describe(at.plus(offset as u16))
        ))),
    }
}

pub fn time(micros: u64, budget: u64) -> Result<()> {
    let cause = format!("took {micros} µs, over the budget of {budget} µs");
    that(micros <= budget, cause)
}

pub fn text(source: &str, stream: &ByteStream, expected: &str) -> Result<()> {
    const SHOWN: usize = 500;
    let bytes = stream.kept.as_deref().unwrap_or_default();
    let as_on_cpc = |c: char| ayocpc_basic::from_unicode(c).unwrap_or(b'?');
    let wanted = readable(&expected.chars().map(as_on_cpc).collect::<Vec<_>>());
    let end = readable(&bytes[bytes.len().saturating_sub(SHOWN)..]);
    let cause = format!("{source} lacks the text\nexpected: {expected:?}\n  actual: {end:?}");
    that(readable(bytes).contains(&wanted), cause)
}

pub fn tone(samples: &[i16], hz: f64, percent: f64) -> Result<()> {
    let pitch = tone::pitch(samples);
    let heard = pitch.map_or("none".into(), |pitch| format!("{pitch:.1} Hz"));
    let is_near = pitch.is_some_and(|pitch| (pitch - hz).abs() <= hz * percent / 100.0);
    that(
        is_near,
        format!("expected a tone of {hz} Hz, and heard {heard}"),
    )
}

pub fn silence(samples: &[i16]) -> Result<()> {
    let cause = "expected silence, and heard sound";
    that(tone::is_silent(samples), cause.into())
}
