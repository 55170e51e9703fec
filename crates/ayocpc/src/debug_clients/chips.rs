//! The chips' registers, as text.

use ayocpc_cpc::{Key, Machine};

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

/// The one that is `wanted`, or with no name all that the machine has.
pub(super) fn each(machine: &Machine, wanted: &str) -> Vec<(&'static str, String)> {
    let is_wanted = |name: &str| match wanted {
        "" => name != "asic" || machine.asic().is_some(),
        _ => name.eq_ignore_ascii_case(wanted),
    };
    let chosen = CHIPS.iter().filter(|(name, _)| is_wanted(name));
    Vec::from_iter(chosen.map(|&(name, view)| (name, view(machine))))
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
        0xC0 | paging.ram_config & 0x3F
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

pub(super) fn hex(bytes: &[u8]) -> String {
    Vec::from_iter(bytes.iter().map(|byte| format!("{byte:02X}"))).join(" ")
}
