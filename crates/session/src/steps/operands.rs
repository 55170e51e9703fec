//! Working out the numbers in a step, which may be symbols or sums.

use anyhow::{Context, Result, anyhow, ensure};
use ayocpc_debug::registers::Register;
use ayocpc_debug::{Expression, Prefer};

use super::step::Registers;
use super::values::{List, Sum, Value};
use crate::computer::Computer;

/// A negative number counts back from `limit` + 1.
fn number(Sum(text): &Sum, limit: u16, cpc: &Computer) -> Result<u16> {
    let sum = Expression::parse(text, &cpc.symbols, Prefer::Symbols);
    let value = (sum.map_err(|cause| anyhow!(cause))?).evaluate(cpc.driver.machine(), 0);
    let fits = value <= limit || text.starts_with('-') && !value <= limit;
    ensure!(fits, "{text} is over {limit}");
    Ok(value & limit)
}

pub fn word(Value(sum): &Value<Sum>, cpc: &Computer) -> Result<u16> {
    number(sum, u16::MAX, cpc)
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
