//! The CPU is compiled afresh for each bus, and the outside suites see only some of those copies.
//! So the machine's copies are held to the exercisers' one, opcode by opcode.
//!
//! CI runs this on the release build too, since the optimiser has miscompiled the CPU before.

use ayocpc_cpc::{Config, Machine, Model, Paging, ROM_SIZE, Rom, Roms};
use ayocpc_z80::{Cpu, FlatBus};
use fastrand::Rng;

const PREFIXES: [&[u8]; 9] = [
    &[],
    &[0xCB],
    &[0xED],
    &[0xDD],
    &[0xFD],
    &[0xDD, 0xED],
    &[0xFD, 0xED],
    &[0xDD, 0xCB, 0x7F],
    &[0xFD, 0xCB, 0x80],
];

fn machine_with_only_ram() -> Machine {
    let blank = Rom::new(&[0; ROM_SIZE]);
    let roms = Roms::of_firmware(blank.clone(), blank, None);
    let mut machine = Machine::new(Config::new(Model::Cpc6128, roms)).unwrap();
    machine.set_paging(only_ram(machine.paging()));
    machine
}

fn plus_with_its_registers_in_memory() -> Machine {
    let roms = Roms::of_cartridge(&[Rom::new(&[0; ROM_SIZE])], Model::Cpc6128Plus);
    let mut machine = Machine::new(Config::new(Model::Cpc6128Plus, roms)).unwrap();
    Rng::with_seed(1).fill(machine.ram_mut());
    machine.set_paging(Paging {
        low_bank: 0x18,
        ..only_ram(machine.paging())
    });
    machine
}

fn opcodes() -> impl Iterator<Item = Vec<u8>> {
    let after = |prefix: &'static [u8]| (0..=255).map(move |opcode| [prefix, &[opcode]].concat());
    let is_prefix = |code: &[u8]| matches!(code, [0xCB | 0xDD | 0xED | 0xFD] | [0xDD | 0xFD, 0xED]);
    (PREFIXES.into_iter().flat_map(after)).filter(move |code| !is_prefix(code))
}

fn only_ram(paging: Paging) -> Paging {
    Paging {
        lower_rom: false,
        upper_rom: false,
        ..paging
    }
}

/// Now and then it lies at the edge of a quarter of memory.
fn address(random: &mut Rng) -> u16 {
    match random.u8(..4) {
        0 => (random.u16(..) & 0xC000).wrapping_add_signed(random.i16(-12..2)),
        _ => random.u16(..),
    }
}

fn random_cpu(random: &mut Rng) -> Cpu {
    let [
        bc,
        de,
        hl,
        ix,
        iy,
        sp,
        pc,
        memptr,
        af_alt,
        bc_alt,
        de_alt,
        hl_alt,
    ] = [(); 12].map(|()| address(random));
    let [a, f, i, r] = [(); 4].map(|()| random.u8(..));
    let after_flags = random.bool();
    Cpu {
        a,
        f,
        bc,
        de,
        hl,
        af_alt,
        bc_alt,
        de_alt,
        hl_alt,
        ix,
        iy,
        sp,
        pc,
        i,
        r,
        memptr,
        after_flags,
        ..Cpu::new()
    }
}

/// Steers a port access to where no chip answers.
fn avoid_chips(cpu: &mut Cpu, code: &[u8]) {
    match code {
        [0xD3 | 0xDB] | [0xDD | 0xFD, 0xD3 | 0xDB] => cpu.a = 0xFF,
        [.., 0xED, opcode] if matches!(opcode & 0xC7, 0x40 | 0x41) || opcode & 0xE6 == 0xA2 => {
            cpu.bc |= 0xFF00
        }
        _ => {}
    }
}

#[test]
fn every_opcode_does_the_same_in_the_machine_as_on_the_bare_bus() {
    for trapping in [false, true] {
        let mut random = Rng::with_seed(trapping.into());
        let (mut machine, mut bus) = (machine_with_only_ram(), FlatBus::default());
        random.fill(&mut bus.memory[..]);
        machine.poke_bytes(0, &bus.memory[..]);
        machine.traps_mut().markers = trapping;
        for code in opcodes() {
            for trial in 0..36 {
                let mut cpu = random_cpu(&mut random);
                // Each opcode is tried at each of the last addresses of a quarter, where the fast
                // copy of the CPU must hand over before it reads past the end.
                if trial < 12 {
                    cpu.pc = (cpu.pc | 0x3FFF) - trial;
                }
                avoid_chips(&mut cpu, &code);
                for (offset, &byte) in (0..).zip(&code) {
                    bus.memory[usize::from(cpu.pc.wrapping_add(offset))] = byte;
                }
                machine.poke_bytes(cpu.pc, &code);
                *machine.registers_mut() = cpu.clone();
                machine.run_until(machine.now() + 1);
                bus.run(&mut cpu, 1);
                assert_eq!(machine.registers(), &cpu, "{code:02X?}");
            }
            assert!(
                machine.ram()[..0x10000] == bus.memory[..],
                "memory after {code:02X?}"
            );
        }
    }
}

/// The bare bus has no such page, so this copy is held to the careful one.
#[test]
fn every_opcode_does_the_same_beside_the_page_of_a_pluss_registers() {
    let mut random = Rng::with_seed(2);
    let mut machines = [(); 2].map(|()| plus_with_its_registers_in_memory());
    machines[1].traps_mut().markers = true;
    for code in opcodes() {
        for _ in 0..12 {
            let mut cpu = random_cpu(&mut random);
            avoid_chips(&mut cpu, &code);
            for machine in &mut machines {
                machine.poke_bytes(cpu.pc, &code);
                *machine.registers_mut() = cpu.clone();
                machine.run_until(machine.now() + 1);
            }
            assert_eq!(
                machines[0].registers(),
                machines[1].registers(),
                "{code:02X?}"
            );
        }
        assert!(machines[0].state() == machines[1].state(), "{code:02X?}");
    }
}

/// A run is thousands of opcodes long, so this stack would overflow if their calls nested.
#[test]
fn a_long_run_of_any_opcode_fits_on_a_small_stack() {
    let (cpc, plus) = (machine_with_only_ram, plus_with_its_registers_in_memory);
    let mut machines = vec![(cpc(), false), (cpc(), true), (plus(), false)];
    let runs = move || {
        for (machine, trapping) in &mut machines {
            machine.traps_mut().markers = *trapping;
            for prefix in &PREFIXES[..4] {
                for opcode in 0..=255 {
                    let code = [prefix, &[opcode][..]].concat();
                    let mut cpu = Cpu::new();
                    avoid_chips(&mut cpu, &code);
                    *machine.registers_mut() = cpu;
                    machine.poke_bytes(0, &code.repeat(0x10000 / code.len()));
                    machine.set_paging(only_ram(machine.paging()));
                    let end = machine.now() + 7000;
                    machine.run_until(end);
                    assert!(machine.now() >= end);
                }
            }
        }
    };
    let small_stack = std::thread::Builder::new().stack_size(32 << 10);
    small_stack.spawn(runs).unwrap().join().unwrap();
}
