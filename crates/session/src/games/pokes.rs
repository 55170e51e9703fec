//! Changes to a game's memory that are made again each time it is played.
//!
//! A POKE must wait until the game has loaded, and nothing says when that is. So it notes the bytes
//! around its address when it is entered, and is made whenever memory holds those again.

use anyhow::{Context, Result, ensure};
use ayocpc_cpc::Machine;
use ayocpc_debug::symbols::number;
use serde::{Deserialize, Serialize};

use crate::text::shown;

/// The bytes that are noted on each side of an address.
const AROUND: usize = 4;
const EXAMPLE: &str = "write it as in BASIC, such as: lives &1234,0";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Poke {
    pub name: String,
    pub on: bool,
    bytes: Vec<Byte>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Byte {
    address: u16,
    value: u8,
    /// The address is in the middle of these.
    found: [u8; 2 * AROUND + 1],
}

fn around(machine: &Machine, address: u16) -> [u8; 2 * AROUND + 1] {
    let first = address.wrapping_sub(AROUND as u16);
    std::array::from_fn(|offset| machine.peek(first.wrapping_add(offset as u16)))
}

impl Poke {
    /// Reads such as `lives &1234,0` or `POKE 4660,0: POKE 4661,201`, for a game that has loaded.
    pub fn parse(text: &str, machine: &Machine) -> Result<Self> {
        let (mut words, mut bytes) = (Vec::new(), Vec::new());
        for part in text.split([':', ';']) {
            let Some((before, value)) = part.rsplit_once(',') else {
                words.extend(part.split_whitespace());
                continue;
            };
            words.extend(before.split_whitespace());
            let address = words.pop().unwrap_or_default().to_lowercase();
            let address = address.trim_start_matches("poke");
            let address = (number(address).and_then(|number| number.try_into().ok()))
                .with_context(|| format!("{:?} is not an address; {EXAMPLE}", shown(address)))?;
            let value = value.trim();
            let value = (number(value).and_then(|number| number.try_into().ok()))
                .with_context(|| format!("{:?} is not a byte; {EXAMPLE}", shown(value)))?;
            bytes.push(Byte {
                address,
                value,
                found: around(machine, address),
            });
        }
        ensure!(!bytes.is_empty(), "That is not a POKE; {EXAMPLE}");
        words.retain(|word| !word.eq_ignore_ascii_case("poke"));
        Ok(Self {
            name: words.join(" "),
            on: true,
            bytes,
        })
    }

    /// Its addresses and values, as BASIC has them.
    pub fn spelling(&self) -> String {
        let bytes = self.bytes.iter();
        let bytes = bytes.map(|byte| format!("&{:04X},{}", byte.address, byte.value));
        bytes.collect::<Vec<_>>().join(":")
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        (&self.name, &self.bytes) == (&other.name, &other.bytes)
    }

    /// Whether memory is as it was found. Bytes that are poked are passed over where they only
    /// surround another, since two POKEs can be neighbours.
    fn is_as_found(byte: &Byte, machine: &Machine, all: &[Self]) -> bool {
        let first = byte.address.wrapping_sub(AROUND as u16);
        let is_poked = |address| {
            (all.iter().flat_map(|poke| &poke.bytes)).any(|other| other.address == address)
        };
        let pairs = (0..).zip(around(machine, byte.address).into_iter().zip(byte.found));
        { pairs }.all(|(offset, (now, then))| now == then || is_poked(first.wrapping_add(offset)))
    }

    /// Makes each POKE that is on, if the game is in memory. Call it once a frame.
    pub fn make_all(all: &[Self], machine: &mut Machine) {
        for byte in all
            .iter()
            .filter(|poke| poke.on)
            .flat_map(|poke| &poke.bytes)
        {
            let is_unpoked = machine.peek(byte.address) == byte.found[AROUND];
            if is_unpoked && Self::is_as_found(byte, machine, all) {
                machine.poke(byte.address, byte.value);
            }
        }
    }

    /// Puts back what was there, if the game is in memory.
    pub fn take_back(&self, all: &[Self], machine: &mut Machine) {
        for byte in &self.bytes {
            if machine.peek(byte.address) == byte.value && Self::is_as_found(byte, machine, all) {
                machine.poke(byte.address, byte.found[AROUND]);
            }
        }
    }
}
