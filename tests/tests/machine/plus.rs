//! The features of the Plus's ASIC, each by a short program.

use std::ops::Range;

use ayocpc_cpc::{FRAME_MICROS, FRAME_WIDTH, Key, Machine, Micros, Model, snapshot};
use ayocpc_media::Snapshot;
use ayocpc_tests::bare_plus;

use crate::lockstep::{STANDARD_CRTC, crtc, out};

pub const PAGE_IN: u8 = 0xB8;
pub const PAGE_OUT: u8 = 0xA0;
const KEY: [u8; 17] = [
    0xFF, 0x00, 0xFF, 0x77, 0xB3, 0x51, 0xA8, 0xD4, 0x62, 0x39, 0x9C, 0x46, 0x2B, 0x15, 0x8A, 0xCD,
    0xEE,
];
/// `JR $`
const STAY: [u8; 2] = [0x18, 0xFE];
/// Where the usual screen starts in the picture.
const LEFT: usize = 64;
const TOP: usize = 40;
const RED: u32 = 0xFF_0000;
const GREEN: u32 = 0x00_FF00;
const BLUE: u32 = 0x00_00FF;

pub fn unlock() -> Vec<u8> {
    KEY.into_iter().flat_map(|byte| out(0xBC, byte)).collect()
}

/// `LD A,n; LD (nn),A`
pub fn poke(address: u16, value: u8) -> Vec<u8> {
    let [low, high] = address.to_le_bytes();
    vec![0x3E, value, 0x32, low, high]
}

fn poke_word(address: u16, value: u16) -> Vec<u8> {
    let [low, high] = value.to_le_bytes();
    [poke(address, low), poke(address + 1, high)].concat()
}

/// A standard screen in mode 2, with pen 1 red and sprite colours 1 and 2 green and blue.
fn plus_running(parts: &[Vec<u8>]) -> Machine {
    let mut code = vec![0x31, 0x00, 0x40, 0xC3, 0x00, 0x01];
    code.resize(0x100, 0);
    code.extend(
        (0..)
            .zip(STANDARD_CRTC)
            .flat_map(|(register, value)| crtc(register, value)),
    );
    code.extend([out(0x7F, 0x9E), unlock(), out(0x7F, PAGE_IN)].concat());
    for (address, colour) in [(0x6402, 0x0F0), (0x6422, 0xF00), (0x6424, 0x00F)] {
        code.extend(poke_word(address, colour));
    }
    code.extend(parts.concat().into_iter().chain(STAY));
    bare_plus(Model::Cpc6128Plus, &code)
}

/// The monitor takes some frames to find the vertical sync.
fn after_frames(mut machine: Machine) -> Machine {
    (0..12).for_each(|_| machine.run_frame());
    machine
}

/// The columns and lines of the screen that hold a colour.
fn area(machine: &Machine, colour: u32) -> Option<(Range<usize>, Range<usize>)> {
    let places = (0..)
        .zip(machine.pixels())
        .filter(|&(_, &pixel)| pixel == colour);
    let places = places.map(|(at, _)| (at % FRAME_WIDTH - LEFT, at / FRAME_WIDTH - TOP));
    let (xs, ys): (Vec<usize>, Vec<usize>) = places.unzip();
    let range = |all: &[usize]| Some(*all.iter().min()?..all.iter().max()? + 1);
    range(&xs).zip(range(&ys))
}

fn sprite(number: u16, colour: u8, [x, y]: [i16; 2], magnification: u8) -> Vec<u8> {
    // LD HL,nn; LD (HL),n; INC L; JR NZ,$-3
    let fill = vec![0x21, 0, 0x40 + number as u8, 0x36, colour, 0x2C, 0x20, 0xFB];
    let place = 0x6000 + 8 * number;
    let [x, y] = [(0, x), (2, y)].map(|(at, value)| poke_word(place + at, value as u16));
    [fill, x, y, poke(place + 4, magnification)].concat()
}

#[test]
fn the_page_appears_only_once_the_whole_key_has_come() {
    for (length, is_open) in [(16, false), (17, true)] {
        let key = KEY[..length].iter().flat_map(|&byte| out(0xBC, byte));
        let code = [
            key.collect(),
            out(0x7F, PAGE_IN | 4),
            poke(0x4000, 0xA7),
            STAY.into(),
        ];
        let mut machine = bare_plus(Model::Cpc6128Plus, &code.concat());
        machine.run_until(1000);
        let seen = (machine.read(0x4000), machine.ram()[0x4000]);
        assert_eq!(seen, if is_open { (0x07, 0) } else { (0xA7, 0xA7) });
    }
}

#[test]
fn any_page_can_be_the_upper_rom_and_the_lower_one_can_move() {
    for (model, disc_page) in [(Model::Cpc464Plus, 3), (Model::Gx4000, 1)] {
        for (slot, page) in [(0, 1), (5, 1), (7, disc_page), (0x82, 2), (0xFE, 6)] {
            let code = [
                unlock(),
                out(0x7F, 0xB5),
                out(0xDF, slot),
                out(0x7F, 0x80),
                STAY.into(),
            ];
            let mut machine = bare_plus(model, &code.concat());
            machine.run_until(1000);
            assert_eq!([0x8000, 0xC000].map(|at| machine.read(at)), [5, page]);
        }
    }
}

#[test]
fn what_nothing_drives_reads_as_the_instructions_last_byte() {
    // LD A,(&5000); LD BC,&DF00; IN D,(C)
    let machine = after_frames(plus_running(&[vec![
        0x3A, 0, 0x50, 0x01, 0, 0xDF, 0xED, 0x50,
    ]]));
    assert_eq!(
        (machine.registers().a, machine.registers().de >> 8),
        (0x50, 0x50)
    );
}

#[test]
fn a_pen_has_4096_colours_and_an_old_ink_sets_one_of_them() {
    let machine = after_frames(plus_running(&[poke_word(0x6400, 0x0A5C)]));
    assert_eq!(area(&machine, 0x55_AACC), Some((0..640, 0..200)));
    let orange = after_frames(plus_running(&[out(0x7F, 0), out(0x7F, 0x4E)]));
    assert_eq!(area(&orange, 0xFF_6600), Some((0..640, 0..200)));
}

#[test]
fn sprites_are_magnified_and_stay_behind_the_border_and_lower_numbers() {
    let shown = |parts: &[Vec<u8>], colour| area(&after_frames(plus_running(parts)), colour);
    assert_eq!(
        shown(&[sprite(3, 1, [100, 50], 0b0101)], GREEN),
        Some((100..116, 50..66))
    );
    assert_eq!(
        shown(&[sprite(3, 1, [-63, 190], 0b1110)], GREEN),
        Some((0..1, 190..200))
    );
    assert_eq!(
        shown(&[sprite(3, 1, [630, -60], 0b1011)], GREEN),
        Some((630..640, 0..4))
    );
    assert_eq!(shown(&[sprite(3, 1, [100, 50], 0b0100)], GREEN), None);
    let two = [sprite(0, 1, [100, 50], 5), sprite(1, 2, [104, 50], 5)];
    assert_eq!(shown(&two, BLUE), Some((116..120, 50..66)));
}

#[test]
fn soft_scroll_moves_the_screen_and_can_widen_the_border_over_sprites() {
    let dot_after = |scroll| {
        let dot = poke(0xC000 + 80 * 2 + 10, 0x80);
        area(
            &after_frames(plus_running(&[dot, poke(0x6804, scroll)])),
            RED,
        )
    };
    assert_eq!(dot_after(0x00), Some((80..81, 16..17)));
    assert_eq!(dot_after(0x35), Some((85..86, 13..14)));
    let masked = after_frames(plus_running(&[sprite(0, 1, [8, 0], 5), poke(0x6804, 0x80)]));
    assert_eq!(area(&masked, GREEN), Some((16..24, 0..16)));
}

#[test]
fn a_split_shows_another_address_from_the_next_line() {
    let split = [poke(0x8000, 0xFF), poke(0x6801, 63), poke(0x6802, 0x20)];
    assert_eq!(
        area(&after_frames(plus_running(&split)), RED),
        Some((0..8, 64..65))
    );
}

/// Stops at each of the first interrupts, and gives the machine as it enters the handler.
fn interrupts(mut machine: Machine, handler: u16, count: usize) -> Vec<Machine> {
    // EI; RET
    machine.poke_bytes(handler, &[0xFB, 0xC9]);
    machine.traps_mut().set_breakpoint(handler, true);
    let end = 10 * FRAME_MICROS;
    let mut entered = Vec::new();
    while entered.len() < count && machine.now() < end {
        if machine.run(end) == ayocpc_cpc::Stop::Breakpoint {
            entered.push(Machine::from_state(&machine.state()).unwrap());
        }
    }
    entered
}

#[test]
fn the_raster_interrupt_comes_once_a_frame_on_its_line() {
    // IM 1; EI; HALT; JR $-1
    let waiting = vec![0xED, 0x56, 0xFB, 0x76, 0x18, 0xFD];
    let entered = interrupts(plus_running(&[poke(0x6800, 100), waiting]), 0x38, 2);
    let beam = entered[0].video().registers();
    assert_eq!((beam.row * 8 + beam.raster, beam.character), (100, 53));
    assert_eq!(entered[1].now() - entered[0].now(), FRAME_MICROS);
}

#[test]
fn the_rasters_vector_turns_into_channel_0s_below_a13_after_a_memory_cycle() {
    // `JP nn` ends with a read, and `JR` with work inside the CPU.
    for (place, by_jp, vector) in [
        (0x2000, true, 0x56),
        (0x1000, true, 0x54),
        (0x1000, false, 0x56),
    ] {
        let [low, high] = u16::to_le_bytes(place);
        // LD A,&30; LD I,A; IM 2; EI; JP nn
        let start = vec![0x3E, 0x30, 0xED, 0x47, 0xED, 0x5E, 0xFB, 0xC3, low, high];
        let mut machine = plus_running(&[poke(0x6805, 0x51), poke(0x6800, 100), start]);
        machine.poke_bytes(
            place,
            &if by_jp {
                [0xC3, low, high]
            } else {
                [0x18, 0xFE, 0]
            },
        );
        machine.poke_bytes(0x3000 + vector, &[0x00, 0x38]);
        assert_eq!(interrupts(machine, 0x3800, 1).len(), 1, "{place:X}");
    }
}

fn playing(list: &[u16], prescaler: u8) -> Machine {
    let start = [
        poke_word(0x6C04, 0x9000),
        poke(0x6C06, prescaler),
        poke(0x6C0F, 2),
    ];
    let mut machine = plus_running(&start);
    let bytes = Vec::from_iter(list.iter().flat_map(|word| word.to_le_bytes()));
    machine.poke_bytes(0x9000, &bytes);
    machine
}

#[test]
fn a_list_writes_pauses_loops_interrupts_and_stops() {
    let list = [0x073F, 0x2003, 0x080F, 0x1002, 0x0800, 0x4001, 0x4030];
    let mut machine = after_frames(playing(&list, 4));
    let (now, mut levels) = (machine.now(), Vec::new());
    machine.peripherals_mut().drain_levels(now, &mut levels);
    let levels = Vec::from_iter(levels.into_iter().skip_while(|level| level.left == 0));
    let lines = levels
        .windows(2)
        .map(|pair| (pair[1].time - pair[0].time) / 64);
    assert_eq!(lines.collect::<Vec<Micros>>(), [11, 2, 11, 2, 11]);
    assert_eq!(machine.read(0x6C0F), 0x20);
    assert!(machine.interrupt_requested());
}

#[test]
fn a_snapshot_carries_the_whole_asic() {
    let scene = [
        sprite(5, 1, [-3, 70], 9),
        poke(0x6804, 0x93),
        poke(0x6800, 9),
        poke(0x6801, 40),
    ];
    let mut machine = after_frames(plus_running(&scene));
    let file = snapshot::take(&machine).to_sna();
    let saved = Snapshot::from_sna(&file).unwrap();
    assert_eq!(snapshot::model(&saved), Model::Cpc6128Plus);
    let mut copy = bare_plus(Model::Cpc6128Plus, &[]);
    snapshot::restore(&mut copy, &saved).unwrap();
    assert!(snapshot::take(&copy).to_sna() == file);
    (machine, copy) = (after_frames(machine), after_frames(copy));
    assert!(area(&copy, GREEN).is_some() && copy.pixels() == machine.pixels());
}

#[test]
fn the_printer_has_an_eighth_bit_and_the_analogue_port_follows_the_sticks() {
    let print = [crtc(12, 0x38), out(0xEF, 0x41), out(0xEF, 0xC1)];
    let mut machine = after_frames(plus_running(&print));
    assert_eq!(machine.peripherals_mut().take_printed(), [0xC1]);
    (machine.asic_mut().unwrap()).set_analogue([Some([-1.0, 0.0]), None]);
    let levels = [0x6808, 0x6809, 0x680A].map(|input| machine.read(input));
    assert_eq!(levels, [0, 32, 63]);
}

#[test]
fn the_joystick_makes_no_phantom_key() {
    let line_6 = [
        (0xF7, 0x82),
        (0xF4, 14),
        (0xF6, 0xC0),
        (0xF6, 0),
        (0xF7, 0x92),
        (0xF6, 0x46),
    ];
    let select = line_6.map(|(port, value)| out(port, value)).concat();
    // LD B,&F4; IN A,(C)
    let mut machine = plus_running(&[select, vec![0x06, 0xF4, 0xED, 0x78]]);
    for key in [Key::Joy0Up, Key::Joy0Fire, Key::JOYSTICK_1[0]] {
        machine.peripherals_mut().set_key(key, true);
    }
    assert_eq!(after_frames(machine).registers().a, 0xFE);
}

#[test]
fn a_cpc_with_the_same_crtc_only_notices_the_key() {
    let code = [
        unlock(),
        out(0x7F, PAGE_IN | 4),
        poke(0x4000, 0xA7),
        STAY.into(),
    ]
    .concat();
    let mut machine = ayocpc_tests::bare_machine(ayocpc_cpc::CrtcType::Type3, &code);
    machine.run_until(1000);
    assert_eq!(machine.read(0x4000), 0xA7);
    assert!(machine.take_call_for_asic() && !machine.take_call_for_asic());
}
