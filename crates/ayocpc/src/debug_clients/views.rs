//! The machine's state as the debugger's prompt shows it.

use ayocpc_cpc::{Access, AccessKind, Machine};
use ayocpc_debug::stack::{Frame, Place};
use ayocpc_debug::symbols::{Line, Symbols};
use ayocpc_debug::{Location, Reason, Shown, Trigger, basic, reached, registers};
use ayocpc_session::symbol_files::source_text;

use super::chips::{self, hex};
use super::workbench::Workbench;

/// Why the machine has paused, on one line, unless it has only arrived.
pub(super) fn why(bench: &Workbench, reason: Reason) -> Option<String> {
    Some(match reason {
        Reason::Arrived => return None,
        Reason::Timeout => "timed out".into(),
        Reason::StartOfHistory => "the history goes back no further".into(),
        Reason::Interrupted => "interrupted".into(),
        Reason::Breakpoint(number, access) => {
            let (_, breakpoint) = bench.debugger.breakpoints().find(|it| it.0 == number)?;
            let access = access.filter(|_| !matches!(breakpoint.trigger, Trigger::BasicLine(..)));
            let place = |access| reached(access, bench.machine());
            let what = access.map(|it| format!(": {}", deed(it, place(it), &bench.cpc.symbols)));
            format!(
                "stopped by {number}, {}{}",
                breakpoint.text,
                what.unwrap_or_default()
            )
        }
    })
}

pub(super) fn deed(access: Access, at: Location, symbols: &Symbols) -> String {
    let (value, old, port, place) = (
        access.value,
        access.old_value,
        access.address,
        symbols.describe(at),
    );
    match access.kind {
        AccessKind::Read => format!("read &{value:02X} from {place}"),
        AccessKind::Write => format!("wrote &{value:02X} to {place}, which was &{old:02X}"),
        AccessKind::Input => format!("read &{value:02X} from port &{port:04X}"),
        AccessKind::Output => format!("wrote &{value:02X} to port &{port:04X}"),
    }
}

/// Why the machine has paused, and where.
pub(super) fn pause(bench: &Workbench, reason: Reason) -> String {
    why(bench, reason).map_or_else(String::new, |why| why + "\n") + &cpu(bench)
}

pub(super) fn flags(f: u8) -> String {
    let letters = "SZ5H3PNC".chars().enumerate();
    (letters.map(|(bit, flag)| if f << bit >= 0x80 { flag } else { '.' })).collect()
}

pub(super) fn cpu(bench: &Workbench) -> String {
    let (machine, cpu) = (bench.machine(), bench.machine().registers());
    let flags = flags(cpu.f);
    let state = match (machine.is_about_to_be_interrupted(), cpu.halted) {
        (true, _) => " interrupt next",
        (_, true) => " halted",
        _ => "",
    };
    format!(
        "{} {flags}\nAF'{:04X} BC'{:04X} DE'{:04X} HL'{:04X} I={:02X} R={:02X} IM{} {} at {} µs{state}\n{}",
        registers::summary(cpu),
        cpu.af_alt,
        cpu.bc_alt,
        cpu.de_alt,
        cpu.hl_alt,
        cpu.i,
        cpu.r,
        cpu.interrupt_mode,
        if cpu.iff1 { "EI" } else { "DI" },
        machine.now(),
        source_line(bench) + &disassembly(bench, Location::of_pc(machine), 1)
    )
}

fn source_line(bench: &Workbench) -> String {
    let Some(line) = bench.frames()[0].line else {
        return String::new();
    };
    let text = source(bench, line, 0).pop().map(|(_, text)| text);
    let name = bench.cpc.symbols.lines.describe(line);
    format!("{name}  {}\n", text.unwrap_or_default().trim())
}

/// A line of source and so many on each side, with their numbers.
pub(super) fn source(bench: &Workbench, line: Line, around: u32) -> Vec<(u32, String)> {
    let text = source_text(bench.cpc.symbols.lines.path(line), &*bench.cpc.storage);
    let text = text.unwrap_or_default();
    let near = (1..)
        .zip(text.lines())
        .filter(|(it, _)| line.number.abs_diff(*it) <= around);
    Vec::from_iter(near.map(|(number, text)| (number, text.replace('\t', "    "))))
}

pub(super) fn disassembly(bench: &Workbench, mut at: Location, count: usize) -> String {
    let (machine, symbols) = (bench.machine(), &bench.cpc.symbols);
    let mut text = String::new();
    for index in 0..count {
        let here = at.settled(machine);
        let bank = if here.is_banked() {
            format!(" [{}]", here.bank)
        } else {
            String::new()
        };
        if let Some(name) = symbols.name(here)
            && (index == 0 || symbols.nearest(here).is_some_and(|(_, offset)| offset == 0))
        {
            text += &format!("{name}:{bank}\n");
        }
        let instruction = symbols.instruction(machine, here);
        let pointer = if here == Location::of_pc(machine) {
            '>'
        } else {
            ' '
        };
        text += &format!("{pointer} {instruction}\n");
        at = at.plus(instruction.bytes.len() as u16);
    }
    text
}

pub(super) fn stack(frames: &[Frame], symbols: &Symbols) -> String {
    let rows = frames.iter().enumerate().map(|(depth, frame)| {
        let at = match frame.place {
            Place::Code(at) | Place::Firmware(at) => at.to_string(),
            Place::Basic(_) | Place::Unknown(_) => String::new(),
        };
        let line = frame
            .line
            .map(|line| format!("  {}", symbols.lines.describe(line)));
        let (title, line) = (frame.title(symbols), line.unwrap_or_default());
        format!("{depth:<3}{at:<13}{title}{line}\n")
    });
    rows.collect()
}

pub(super) fn breakpoints(bench: &Workbench) -> String {
    let rows = bench.debugger.breakpoints().map(|(number, breakpoint)| {
        let hits = match breakpoint.hits {
            0 => String::new(),
            1 => ", hit once".into(),
            hits => format!(", hit {hits} times"),
        };
        let test = breakpoint.hit_test.map(|test| format!(", stops at {test}"));
        format!(
            "{number}: {}{hits}{}\n",
            breakpoint.text,
            test.unwrap_or_default()
        )
    });
    rows.collect()
}

pub(super) fn memory(machine: &Machine, start: Location, length: usize) -> String {
    let bytes = start.peek_bytes(machine, length);
    let rows = bytes
        .chunks(16)
        .zip((0..=u16::MAX).step_by(16))
        .map(|(bytes, offset)| {
            let shown = |&byte: &u8| {
                let is_text = matches!(byte, b' '..=b'~');
                if is_text { char::from(byte) } else { '.' }
            };
            let text: String = bytes.iter().map(shown).collect();
            format!(
                "{:04X}  {:<47}  {text}\n",
                start.plus(offset).address,
                hex(bytes)
            )
        });
    rows.collect()
}

pub(super) fn variables(variables: &[Shown]) -> String {
    let rows = variables
        .iter()
        .map(|Shown { name, value, .. }| match value.is_empty() {
            true => format!("{name}\n"),
            false => format!("{name} = {value}\n"),
        });
    rows.collect()
}

pub(super) fn basic(machine: &Machine) -> String {
    let line = basic::line(machine).map(|line| format!("line {}\n", line.number));
    line.unwrap_or("no line is running\n".into()) + &variables(&basic::variables(machine))
}

pub(super) fn chips(machine: &Machine, wanted: &str) -> Result<String, String> {
    let indented = |view: String| view.trim_end().replace('\n', "\n      ");
    let chosen = chips::each(machine, wanted).into_iter();
    let views = chosen.map(|(name, view)| format!("{name:<6}{}\n", indented(view)));
    let text = Some(views.collect::<String>()).filter(|text| !text.is_empty());
    text.ok_or_else(|| format!("no chip is called {wanted:?}"))
}
