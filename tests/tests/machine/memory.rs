use ayocpc_cpc::{Config, ConfigError, Machine, Model, ROM_SIZE, Rom, Roms};

use crate::lockstep::STANDARD_CRTC;

/// Each ROM is full of its own number, but for a program at the start of the lower one that sends
/// `value` to `port` and halts. Each quarter of RAM is full of its own number too.
fn after_out(model: Model, ram_kb: u16, port: u8, value: u8) -> Machine {
    let mut lower = [0xF0; ROM_SIZE];
    lower[..5].copy_from_slice(&[0x01, value, port, 0xED, 0x49]);
    let upper = [0, 7].map(|slot| (slot, Rom::new(&[0xE0 + slot; ROM_SIZE])));
    let (lower, upper) = (Rom::new(&lower), upper.into());
    let mut config = Config::new(model, Roms { lower, upper });
    config.ram_kb = ram_kb;
    let mut machine = Machine::new(config).unwrap();
    for (number, quarter) in machine.ram_mut().chunks_mut(0x4000).enumerate() {
        quarter.fill(number as u8);
    }
    machine.run_until(7);
    machine
}

const QUARTERS: [u16; 4] = [0x2000, 0x6000, 0xA000, 0xE000];

fn ram_after(ram_kb: u16, config: u8) -> [u8; 4] {
    let machine = after_out(Model::Cpc6128, ram_kb, 0x7F, config);
    QUARTERS.map(|address| machine.peek(address))
}

#[test]
fn a_6128_has_eight_arrangements_of_ram() {
    let expected = [
        [0, 1, 2, 3],
        [0, 1, 2, 7],
        [4, 5, 6, 7],
        [0, 3, 2, 7],
        [0, 4, 2, 3],
        [0, 5, 2, 3],
        [0, 6, 2, 3],
        [0, 7, 2, 3],
    ];
    assert_eq!(
        [0, 1, 2, 3, 4, 5, 6, 7].map(|n| ram_after(128, 0xC0 + n)),
        expected
    );
}

#[test]
fn bank_numbers_count_only_as_far_as_there_is_ram() {
    let quarter = |ram_kb| ram_after(ram_kb, 0xFF)[1];
    assert_eq!([64, 128, 320, 576].map(quarter), [1, 7, 19, 35]);
}

#[test]
fn roms_cover_ram_until_disabled() {
    let seen = |port, value| {
        let machine = after_out(Model::Cpc464, 64, port, value);
        QUARTERS.map(|address| machine.read(address))
    };
    assert_eq!(seen(0x7F, 0x80), [0xF0, 1, 2, 0xE0]);
    assert_eq!(seen(0x7F, 0x84), [0, 1, 2, 0xE0]);
    assert_eq!(seen(0x7F, 0x88), [0xF0, 1, 2, 3]);
    assert_eq!(seen(0xDF, 7)[3], 0xE7);
    assert_eq!(seen(0xDF, 3)[3], 0xE0, "BASIC answers for an empty slot");
}

#[test]
fn one_access_can_reach_several_chips() {
    let machine = after_out(Model::Cpc6128, 128, 0x5F, 0xC7);
    assert_eq!(
        (machine.paging().ram_config, machine.paging().upper_slot),
        (7, 0xC7)
    );
}

#[test]
fn an_impossible_ram_size_is_refused() {
    let mut config = after_out(Model::Cpc464, 64, 0xFF, 0).config().clone();
    config.ram_kb = 4224;
    assert_eq!(Machine::new(config).err(), Some(ConfigError::RamSize(4224)));
}

/// A 6128 whose lower ROM ends in `rom_end`, with `ram_start` at &4000, run from the first of them.
fn run_off_the_lower_rom(rom_end: &[u8], ram_start: &[u8]) -> Machine {
    let mut lower = [0; ROM_SIZE];
    let start = ROM_SIZE - rom_end.len();
    lower[start..].copy_from_slice(rom_end);
    // It comes next in the host's memory: DEC A, all the way.
    let upper = [(0, Rom::new(&[0x3D; ROM_SIZE]))].into();
    let lower = Rom::new(&lower);
    let mut machine = Machine::new(Config::new(Model::Cpc6128, Roms { lower, upper })).unwrap();
    // Standard timing lets the CPU run on, where at power-on it would stop for video at every step.
    for (register, value) in (0..).zip(STANDARD_CRTC) {
        machine.video_mut().crtc_write(0, register);
        machine.video_mut().crtc_write(1, value);
    }
    machine.run_until(1000);
    machine.poke_bytes(0x4000, ram_start);
    machine.registers_mut().pc = start as u16;
    machine.run_until(1200);
    machine
}

#[test]
fn a_program_runs_on_into_the_next_quarter_wherever_an_instruction_is_cut() {
    // NOPs; an idle prefix and LD BC,(&4008); HALT
    let code = [&[0; 20][..], &[0xDD, 0xED, 0x4B, 0x08, 0x40, 0x76]].concat();
    for cut in 20..=25 {
        let mut ram = code[cut..].to_vec();
        ram.resize(8, 0);
        ram.extend([0x34, 0x12]);
        let machine = run_off_the_lower_rom(&code[..cut], &ram);
        let cpu = machine.registers();
        assert_eq!((cpu.bc, cpu.a, cpu.halted), (0x1234, 0xFF, true), "{cut}");
    }
}

#[test]
fn a_loop_may_span_two_quarters() {
    // LD B,5; then INC C, NOPs and DJNZ back to it; HALT
    let rom = [&[0x06, 5, 0x0C][..], &[0; 15]].concat();
    let machine = run_off_the_lower_rom(&rom, &[0x10, -18_i8 as u8, 0x76]);
    assert_eq!(machine.registers().bc, 0x0005);
    assert!(machine.registers().halted);
}

#[test]
fn the_next_opcode_comes_from_what_was_just_paged_in() {
    // LD BC,&7F84; OUT (C),C; HALT. Beneath the HALT lie NOPs, up to LD A,42; HALT.
    let rom = [&[0x01, 0x84, 0x7F, 0xED, 0x49, 0x76][..], &[0; 30]].concat();
    let machine = run_off_the_lower_rom(&rom, &[0x3E, 42, 0x76]);
    assert_eq!(machine.registers().a, 42);
}

/// The gate array cannot tell a read from a write, and takes whatever the 8255 puts on the bus.
#[test]
fn an_in_can_page_out_the_program_too() {
    let set_port_a = [0x01, 0x82, 0xF7, 0xED, 0x49, 0x01, 0x84, 0xF4, 0xED, 0x49];
    // LD B,&74; IN A,(C); HALT
    let rom = [&set_port_a[..], &[0x06, 0x74, 0xED, 0x78, 0x76], &[0; 30]].concat();
    let machine = run_off_the_lower_rom(&rom, &[0x3E, 42, 0x76]);
    assert_eq!(machine.registers().a, 42);
}
