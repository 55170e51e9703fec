//! Memory and disassembly for an editor.

use ayocpc_debug::{Bank, Location};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::json;

use super::frames::Paths;
use super::reference::{location, reference};
use super::wire::{Outcome, Request};
use crate::debug_clients::chips::hex;
use crate::debug_clients::workbench::Workbench;

const MOST_INSTRUCTIONS: i64 = 0x4000;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Arguments {
    memory_reference: String,
    #[serde(default)]
    offset: i32,
    #[serde(default, alias = "instructionCount")]
    count: u32,
    #[serde(default)]
    instruction_offset: i32,
    #[serde(default)]
    data: String,
}

impl Arguments {
    /// Where they point, and how many bytes there are from there to the top of memory.
    fn start(&self, bench: &Workbench) -> Result<(Location, usize), String> {
        let base = location(&self.memory_reference, bench)?;
        let address = u16::try_from(i64::from(base.address) + i64::from(self.offset));
        let room = address.map_or(0, |address| 0x10000 - usize::from(address));
        Ok((base.plus(self.offset as u16), room))
    }
}

pub fn read(request: &Request, bench: &Workbench) -> Outcome {
    let arguments: Arguments = request.arguments()?;
    let ((start, room), count) = (arguments.start(bench)?, arguments.count as usize);
    let bytes = start.peek_bytes(bench.machine(), count.min(room));
    Ok(json!({
        "address": reference(start),
        "unreadableBytes": count - bytes.len(),
        "data": BASE64_STANDARD.encode(bytes),
    }))
}

pub fn write(request: &Request, bench: &mut Workbench) -> Outcome {
    let arguments: Arguments = request.arguments()?;
    let bytes = BASE64_STANDARD
        .decode(&arguments.data)
        .map_err(|it| it.to_string())?;
    let (start, room) = arguments.start(bench)?;
    if bytes.len() > room {
        return Err("the bytes pass the end of memory".into());
    }
    bench.change(|machine| start.poke_bytes(machine, &bytes))?;
    Ok(json!({ "bytesWritten": bytes.len() }))
}

/// An editor needs just as many as it asks for, even before the start of memory.
pub fn disassemble(request: &Request, paths: &Paths, bench: &Workbench) -> Outcome {
    let arguments: Arguments = request.arguments()?;
    let (machine, symbols) = (bench.machine(), &bench.cpc.symbols);
    let (start, _) = arguments.start(bench)?;
    let first =
        i64::from(arguments.instruction_offset).clamp(-MOST_INSTRUCTIONS, MOST_INSTRUCTIONS);
    let end = first + i64::from(arguments.count).min(MOST_INSTRUCTIONS);
    // Code with no bank in its reference is in RAM, though a ROM may lie over it for now.
    let place = |address: u16| match start.plus(address.wrapping_sub(start.address)) {
        at if at.bank == Bank::Any => Location::beneath(machine, address),
        at => at,
    };
    let next = |&address: &u16| {
        let length = symbols.instruction(machine, place(address)).bytes.len();
        address.checked_add(length as u16)
    };
    // Decoding from well before falls into step with the instructions, and a line's start is in step.
    let early = start
        .address
        .saturating_sub((16 - 4 * first.min(0)).min(0xFFFF) as u16);
    let in_step = |&address: &u16| {
        let end = next(&address)?;
        let is_start = |&it: &u16| symbols.lines.starting_at(place(it)).is_some();
        Some((address + 1..end).find(is_start).unwrap_or(end))
    };
    let before = std::iter::successors(Some(early), in_step).take_while(|&it| it < start.address);
    let mut addresses = Vec::from_iter(before);
    let zero = addresses.len() as i64;
    addresses.extend(std::iter::successors(Some(start.address), next).take(end.max(0) as usize));
    let instructions = (first..end).map(|index| {
        let Some(&address) = usize::try_from(zero + index)
            .ok()
            .and_then(|it| addresses.get(it))
        else {
            return json!({ "address": "-1", "instruction": "", "presentationHint": "invalid" });
        };
        let (at, instruction) = (place(address), symbols.instruction(machine, place(address)));
        let mut listed = json!({
            "address": reference(at),
            "instructionBytes": hex(&instruction.bytes),
            "instruction": instruction.text,
        });
        if let Some((label, 0)) = symbols.nearest(at) {
            listed["symbol"] = label.into();
        }
        if let Some(line) = symbols.lines.at(at) {
            listed["location"] = paths.source(line, bench);
            listed["line"] = paths.line_out(line).into();
        }
        listed
    });
    Ok(json!({ "instructions": Vec::from_iter(instructions) }))
}
