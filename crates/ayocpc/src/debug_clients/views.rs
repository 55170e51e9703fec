//! The machine's state as the debugger's prompt shows it.

use ayocpc_cpc::{AccessKind, Key, Machine, ROM_SIZE};
use ayocpc_debug::{Reason, basic, registers};

use super::workbench::Workbench;

/// Why the machine has paused, and where.
pub(super) fn pause(bench: &Workbench, reason: Reason) -> String {
    let why = match reason {
        Reason::Arrived => String::new(),
        Reason::Timeout => "timed out\n".into(),
        Reason::StartOfHistory => "the history goes back no further\n".into(),
        Reason::Interrupted => "interrupted\n".into(),
        Reason::Breakpoint(number, access) => {
            let mut breakpoints = bench.debugger.breakpoints();
            let written = breakpoints
                .find(|&(known, _)| known == number)
                .map_or("", |(_, b)| &b.text);
            let access = access
                .filter(|_| !written.starts_with("line"))
                .map(|access| {
                    let (value, place) = (access.value, bench.cpc.symbols.describe(access.address));
                    match access.kind {
                        AccessKind::Read => format!(": read &{value:02X} from {place}"),
                        AccessKind::Write => format!(": wrote &{value:02X} to {place}"),
                        AccessKind::Input => {
                            format!(": read &{value:02X} from port &{:04X}", access.address)
                        }
                        AccessKind::Output => {
                            format!(": wrote &{value:02X} to port &{:04X}", access.address)
                        }
                    }
                });
            format!(
                "stopped by {number}, {written}{}\n",
                access.unwrap_or_default()
            )
        }
    };
    why + &cpu(bench)
}

pub(super) fn cpu(bench: &Workbench) -> String {
    let (machine, cpu) = (bench.machine(), bench.machine().registers());
    let letters = "SZ5H3PNC".chars().enumerate();
    let flags: String = letters
        .map(|(bit, flag)| if cpu.f << bit >= 0x80 { flag } else { '.' })
        .collect();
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
        disassembly(bench, cpu.pc, 1)
    )
}

pub(super) fn disassembly(bench: &Workbench, mut address: u16, count: usize) -> String {
    let (machine, symbols) = (bench.machine(), &bench.cpc.symbols);
    let mut text = String::new();
    for index in 0..count {
        match symbols
            .nearest(address)
            .filter(|_| !machine.is_rom(address))
        {
            Some((label, 0)) => text += &format!("{label}:\n"),
            Some((label, offset)) if index == 0 => text += &format!("{label}+{offset}:\n"),
            _ => {}
        }
        let instruction = symbols.instruction(machine, address);
        let is_next = address == machine.registers().pc;
        let pointer = if is_next { '>' } else { ' ' };
        text += &format!("{pointer} {instruction}\n");
        address = instruction.next_address();
    }
    text
}

pub(super) fn breakpoints(bench: &Workbench) -> String {
    let breakpoints = bench.debugger.breakpoints();
    breakpoints
        .map(|(number, breakpoint)| format!("{number}: {}\n", breakpoint.text))
        .collect()
}

fn hex(bytes: &[u8]) -> String {
    Vec::from_iter(bytes.iter().map(|byte| format!("{byte:02X}"))).join(" ")
}

/// With no `bank`, RAM as the CPU has it banked.
pub(super) fn memory(
    machine: &Machine,
    bank: &str,
    start: u16,
    length: usize,
) -> Result<String, String> {
    let roms = &machine.config().roms;
    let source = match bank.strip_prefix("rom") {
        _ if bank.is_empty() => None,
        _ if bank == "lower" => Some(Some(&roms.lower.bytes()[..])),
        Some(slot) => Some(
            slot.parse()
                .ok()
                .and_then(|slot| Some(&roms.upper.get(&slot)?.bytes()[..])),
        ),
        None => Some(
            bank.parse()
                .ok()
                .and_then(|bank| machine.ram().chunks(4 * ROM_SIZE).nth(bank)),
        ),
    };
    let source = source
        .map(|bytes| bytes.ok_or_else(|| format!("there is no bank {bank}")))
        .transpose()?;
    let addresses: Vec<u16> = (0..length)
        .map(|offset| start.wrapping_add(offset as u16))
        .collect();
    let rows = addresses.chunks(16).map(|row| {
        let read = |&address: &u16| {
            source.map_or(machine.peek(address), |s| s[usize::from(address) % s.len()])
        };
        let bytes: Vec<u8> = row.iter().map(read).collect();
        let shown = |&byte: &u8| {
            let is_text = matches!(byte, b' '..=b'~');
            if is_text { char::from(byte) } else { '.' }
        };
        let text: String = bytes.iter().map(shown).collect();
        format!("{:04X}  {:<47}  {text}\n", row[0], hex(&bytes))
    });
    Ok(rows.collect())
}

pub(super) fn basic(machine: &Machine) -> String {
    let line =
        basic::line(machine).map_or("no line is running".into(), |line| format!("line {line}"));
    ([line].into_iter().chain(basic::variables(machine)))
        .map(|line| line + "\n")
        .collect()
}

type View = fn(&Machine) -> String;

const CHIPS: [(&str, View); 8] = [
    ("beam", beam),
    ("crtc", crtc),
    ("ga", gate_array),
    ("asic", asic),
    ("ppi", ppi),
    ("ay", ay),
    ("fdc", fdc),
    ("tape", tape),
];

/// One of them, or all.
pub(super) fn chips(machine: &Machine, wanted: &str) -> Result<String, String> {
    let is_wanted = |name: &str| match wanted {
        "" => name != "asic" || machine.asic().is_some(),
        _ => name.eq_ignore_ascii_case(wanted),
    };
    let indented = |view: String| view.trim_end().replace('\n', "\n      ");
    let chosen = CHIPS.iter().filter(|(name, _)| is_wanted(name));
    let views = chosen.map(|(name, view)| format!("{name:<6}{}\n", indented(view(machine))));
    let text = Some(views.collect::<String>()).filter(|text| !text.is_empty());
    text.ok_or_else(|| format!("no chip is called {wanted:?}"))
}

fn on_off(on: bool) -> &'static str {
    if on { "on" } else { "off" }
}

fn beam(machine: &Machine) -> String {
    let (column, line) = machine.video().beam();
    format!(
        "line {line}, µs {column}, frame {}",
        machine.video().frames()
    )
}

fn crtc(machine: &Machine) -> String {
    let video = machine.video().registers();
    format!(
        "type {}, R0-R15 {}, R{} selected\nC0={} C9={} C4={}, HSYNC {}, VSYNC {}, adjust {}",
        machine.config().crtc.number(),
        hex(&video.crtc),
        video.crtc_selected,
        video.character,
        video.raster,
        video.row,
        on_off(video.hsync_characters.is_some()),
        on_off(video.vsync_lines.is_some()),
        on_off(video.adjust_lines.is_some())
    )
}

fn gate_array(machine: &Machine) -> String {
    let (video, paging) = (machine.video().registers(), machine.paging());
    format!(
        "mode {}, inks {}, border {:02X}, pen {}\n\
         interrupt count {}, request {}; lower ROM {}, upper ROM {} {}, RAM &{:02X}",
        video.mode,
        hex(&video.inks[..16]),
        video.inks[16],
        video.pen,
        video.interrupt_lines,
        on_off(machine.interrupt_requested()),
        on_off(paging.lower_rom),
        paging.upper_slot,
        on_off(paging.upper_rom),
        0xC0 | paging.ram_config
    )
}

fn asic(machine: &Machine) -> String {
    let Some(asic) = machine.asic() else {
        return "not fitted".into();
    };
    let (hidden, low_bank) = (asic.registers(), machine.paging().low_bank);
    let word = |at: u16| u16::from_le_bytes([at, at + 1].map(|at| asic.read(at).unwrap_or(0)));
    let colours = |numbers: std::ops::Range<u16>| {
        Vec::from_iter(numbers.map(|number| format!("{:03X}", word(0x6400 + 2 * number)))).join(" ")
    };
    let mut text = format!(
        "{}, RMR2 &{:02X}, registers {}\n\
         interrupt line {}, vector &{:02X}, DCSR &{:02X}; split line {} to &{:04X}, scroll &{:02X}\n\
         pens (GRB) {}\nborder {}, sprite colours {}\n",
        if hidden.unlocked {
            "unlocked"
        } else {
            "locked"
        },
        0xA0 | low_bank,
        on_off(low_bank >> 3 == 3),
        hidden.interrupt_line,
        hidden.vector,
        asic.read(0x6C0F).unwrap_or(0),
        hidden.split_line,
        hidden.split_address,
        hidden.scroll,
        colours(0..16),
        colours(16..17),
        colours(17..32),
    );
    for (number, (address, prescaler, pause)) in hidden.channels.into_iter().enumerate() {
        text += &format!("DMA {number} at &{address:04X}, prescaler {prescaler}, pause {pause}\n");
    }
    for (number, magnification) in (0..).zip(hidden.magnifications) {
        let [x, y] = [0, 2].map(|offset| word(0x6000 + 8 * number + offset).cast_signed());
        let [wide, high] =
            [2, 0].map(|shift| [0, 1, 2, 4][usize::from(magnification >> shift & 3)]);
        if wide * high != 0 {
            text += &format!("sprite {number} at {x},{y}, {wide} wide and {high} high\n");
        }
    }
    text
}

fn ppi(machine: &Machine) -> String {
    let chips = machine.peripherals().registers();
    let keys = Key::ALL
        .into_iter()
        .filter(|&key| machine.peripherals().is_key_down(key));
    format!(
        "ports {}, control {:02X}, printer {:02X}, keys down [{}]",
        hex(&chips.ppi_ports),
        chips.ppi_control,
        chips.printer,
        keys.map(Key::name).collect::<Vec<_>>().join(" ")
    )
}

fn ay(machine: &Machine) -> String {
    let chips = machine.peripherals().registers();
    format!("R0-R15 {}, R{} selected", hex(&chips.ay), chips.ay_selected)
}

fn fdc(machine: &Machine) -> String {
    machine.fdc().map_or("not fitted".into(), |fdc| {
        let [a, b] = [0, 1].map(|drive| fdc.drive(drive).cylinder());
        let motor = on_off(fdc.motor_on());
        format!("motor {motor}, heads at {a} and {b}\n{}", fdc.describe())
    })
}

fn tape(machine: &Machine) -> String {
    let deck = machine.peripherals().deck();
    let place = deck.tape().map_or("empty".into(), |_| {
        format!("at {} µs", deck.position(machine.now()))
    });
    format!("motor {}, {place}", on_off(deck.motor_on()))
}
