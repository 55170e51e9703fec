//! Working out the numbers in a step, which may be symbols or sums.

use anyhow::{Context, Result, anyhow, ensure};
use ayocpc_debug::registers::Register;
use ayocpc_debug::{Location, Prefer, symbols};

use super::step::Registers;
use super::values::{List, Sum, Value};
use crate::computer::Computer;

/// A negative number counts back from `limit` + 1.
fn number(Sum(text): &Sum, limit: u16, cpc: &Computer) -> Result<u16> {
    let value = (cpc.scope(Prefer::Symbols).word(text)).map_err(|cause| anyhow!(cause))?;
    let fits = value <= limit || text.starts_with('-') && !value <= limit;
    ensure!(fits, "{text} is over {limit}");
    Ok(value & limit)
}

pub fn location(Value(Sum(text)): &Value<Sum>, cpc: &Computer) -> Result<Location> {
    (cpc.scope(Prefer::Symbols).location(text)).map_err(|cause| anyhow!(cause))
}

/// A whole 64K is one more than a word holds.
pub fn length(Value(sum): &Value<Sum>, cpc: &Computer) -> Result<usize> {
    match symbols::number(&sum.0) {
        Some(0x10000) => Ok(0x10000),
        _ => number(sum, u16::MAX, cpc).map(usize::from),
    }
}

/// The bytes of arguments as they lie on the stack. Each is a word, unless it says otherwise.
pub fn arguments(List(sums): &List<Sum>, cpc: &Computer) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    for sum in sums {
        match sum.0.split_once(' ') {
            Some(("byte", rest)) => bytes.push(number(&Sum(rest.into()), 0xFF, cpc)? as u8),
            Some(("long", rest)) => {
                let long = symbols::number(rest).or(rest.parse().map(i32::cast_unsigned).ok());
                bytes.extend(
                    long.with_context(|| format!("{rest} is no long number"))?
                        .to_le_bytes(),
                );
            }
            _ => bytes.extend(number(sum, u16::MAX, cpc)?.to_le_bytes()),
        }
    }
    Ok(bytes)
}

pub fn bytes(List(sums): &List<Sum>, cpc: &Computer) -> Result<Vec<u8>> {
    (sums.iter().map(|sum| Ok(number(sum, 0xFF, cpc)? as u8))).collect()
}

pub fn registers(registers: &Registers, cpc: &Computer) -> Result<Vec<(Register, u16)>> {
    let value = |(&Value(register), Value(sum)): (&Value<Register>, &Value<Sum>)| {
        let value = number(sum, register.limit(), cpc);
        Ok((register, value.with_context(|| register.to_string())?))
    };
    registers.iter().map(value).collect()
}
