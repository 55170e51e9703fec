//! When, within an instruction, the processor and the video chips meet.

use ayocpc_cpc::video::Tube;
use ayocpc_cpc::{CrtcType, FRAME_MICROS, FRAME_WIDTH, Machine};
use ayocpc_tests::bare_machine;

use crate::rig::{LEFT, STANDARD, TOP};

const CODE: u16 = 0x4000;
const OUT_C_A: &[u8] = &[0xED, 0x79];
const OUTI: &[u8] = &[0xED, 0xA3];

/// A steady standard screen, with `code` about to run in character `c0` of the frame's first line.
fn about_to_run(crtc: CrtcType, c0: u8, code: &[u8]) -> Machine {
    let mut machine = bare_machine(crtc, &[0x76]);
    for (register, value) in (0..).zip(STANDARD) {
        machine.video_mut().crtc_write(0, register);
        machine.video_mut().crtc_write(1, value);
    }
    machine.run_until(10 * FRAME_MICROS);
    while {
        let now = machine.video().registers();
        (now.row, now.raster, now.character) != (0, 0, c0)
    } {
        machine.run_until(machine.now() + 1);
    }
    machine.poke_bytes(CODE, code);
    let cpu = machine.registers_mut();
    (cpu.pc, cpu.sp, cpu.halted) = (CODE, 0x8000, false);
    machine
}

/// The last character in which `instruction` can start, and still lengthen the line with R0.
fn last_start_in_time(crtc: CrtcType, instruction: &[u8]) -> u8 {
    let in_time = |&c0: &u8| {
        let mut machine = about_to_run(crtc, c0, instruction);
        machine.video_mut().crtc_write(0, 0);
        machine.poke(0x5000, 100);
        let cpu = machine.registers_mut();
        let port = if instruction == OUTI { 0xBE00 } else { 0xBD00 };
        (cpu.a, cpu.bc, cpu.hl) = (100, port, 0x5000);
        machine.run_until(machine.now() + 10);
        machine.video().registers().raster == 0
    };
    (58..64).rfind(in_time).unwrap()
}

/// A 6845 takes the write in the third microsecond, and an ASIC in the fourth (§13.6).
#[test]
fn out_c_reaches_an_asic_a_microsecond_later() {
    let starts = CrtcType::ALL.map(|crtc| last_start_in_time(crtc, OUT_C_A));
    assert_eq!(starts, [61, 61, 61, 60, 60]);
}

/// OUTI writes early in its fifth microsecond, before type 1 has compared C0 with R0 (§13.7.1.1).
#[test]
fn outi_gains_a_character_on_type_1() {
    let starts = CrtcType::ALL.map(|crtc| last_start_in_time(crtc, OUTI));
    assert_eq!(starts, [59, 60, 59, 59, 59]);
}

/// For the same reason its VSYNC is black four pixels sooner. Type 0 waits for the next character
/// either way (§16.2.1).
#[test]
fn outi_starts_vsync_sooner_than_out_on_types_1_and_2() {
    let starts = [CrtcType::Type0, CrtcType::Type1, CrtcType::Type2].map(|crtc| {
        [(10, OUT_C_A, 0xBD00), (8, OUTI, 0xBE00)].map(|(c0, instruction, port)| {
            let mut machine = about_to_run(crtc, c0, &[instruction, &[0x76]].concat());
            for value in [0, 0x4B, 0x10, 0x4B] {
                machine.video_mut().gate_array_write(value);
            }
            machine.video_mut().crtc_write(0, 7);
            machine.poke(0x5000, 0);
            let cpu = machine.registers_mut();
            (cpu.a, cpu.bc, cpu.hl) = (0, port, 0x5000);
            machine.run_until(machine.now() + 200);
            let row = &machine.pixels()[TOP * FRAME_WIDTH + LEFT + 11 * 16..];
            row.iter().position(|&rgb| rgb == 0).unwrap()
        })
    });
    assert_eq!(starts, [[19, 19], [7, 3], [7, 3]]);
}

/// In each microsecond the processor has the RAM before the gate array fetches (§8.1).
#[test]
fn a_write_is_seen_by_the_fetch_of_its_own_microsecond() {
    let seen = [9, 10].map(|c0| {
        // LD (HL),A; HALT
        let mut machine = about_to_run(CrtcType::Type0, c0, &[0x77, 0x76]);
        machine.video_mut().gate_array_write(15);
        machine.video_mut().gate_array_write(0x4B);
        (machine.registers_mut().a, machine.registers_mut().hl) = (0xFF, 0xC000 + 20);
        machine.run_frame();
        machine.pixels()[TOP * FRAME_WIDTH + LEFT + 160] == Tube::Colour.rgb(0x0B)
    });
    assert_eq!(seen, [true, false]);
}

/// With `lines` counted and `pending` or not; HSYNC ends in character 60.
fn with_interrupts_on(mut machine: Machine, lines: u8, pending: bool) -> Machine {
    let mut registers = machine.video().registers();
    (registers.interrupt_lines, registers.interrupt) = (lines, pending);
    machine.video_mut().set_registers(&registers);
    machine.poke(0x38, 0x76);
    (
        machine.registers_mut().iff1,
        machine.registers_mut().interrupt_mode,
    ) = (true, 1);
    machine.run_until(machine.now() + 20);
    machine
}

/// /INT falls half way through the microsecond. `LD A,(HL)` ends after that, and `INC HL`, which
/// is only padded to the same length, before (§27.7.2).
#[test]
fn an_instruction_that_ends_early_in_its_microsecond_misses_a_new_interrupt() {
    let returns = [0x7E, 0x23].map(|opcode| {
        let machine = with_interrupts_on(about_to_run(CrtcType::Type0, 59, &[opcode]), 51, false);
        machine.peek_word(machine.registers().sp) - CODE
    });
    assert_eq!(returns, [1, 2]);
}

/// An ASIC's /INT falls a T-state sooner, in time for `INC HL` too (SHAKER, module D, test I).
#[test]
fn an_asic_interrupts_an_instruction_that_ends_early() {
    for opcode in [0x7E, 0x23] {
        let machine = with_interrupts_on(about_to_run(CrtcType::Type4, 60, &[opcode]), 51, false);
        assert_eq!(machine.peek_word(machine.registers().sp) - CODE, 1);
    }
}

/// The acknowledge is still clearing bit 5 when an HSYNC in its microsecond sets it (§27.7.1).
#[test]
fn an_acknowledge_outlasts_the_hsync_that_ends_with_it() {
    let counts = [58, 59].map(|c0| {
        let machine = with_interrupts_on(about_to_run(CrtcType::Type0, c0, &[]), 31, true);
        machine.video().registers().interrupt_lines
    });
    assert_eq!(counts, [32, 0]);
}
