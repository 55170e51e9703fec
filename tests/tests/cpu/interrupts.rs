use ayocpc_z80::{Cpu, FlatBus};

use crate::recording_bus::RecordingBus;

const EI: u8 = 0xFB;
const HALT: u8 = 0x76;

fn interrupted(code: &[u8], mode: u8) -> (Cpu, RecordingBus) {
    let mut bus = RecordingBus::new();
    bus.memory[..code.len()].copy_from_slice(code);
    bus.interrupt = true;
    let mut cpu = Cpu::new();
    (cpu.interrupt_mode, cpu.sp) = (mode, 0x8000);
    (cpu, bus)
}

#[test]
fn each_mode_finds_its_handler() {
    for (mode, handler, t_states) in [(0, 0x0010, 13), (1, 0x0038, 13), (2, 0x1234, 19)] {
        let (mut cpu, mut bus) = interrupted(&[], mode);
        (cpu.iff1, cpu.iff2, cpu.i, cpu.pc) = (true, true, 0x40, 0x0123);
        bus.input = 0xD7;
        bus.memory[0x40D7..][..2].copy_from_slice(&[0x34, 0x12]);
        assert_eq!(bus.step(&mut cpu), t_states);
        assert_eq!(
            (cpu.pc, cpu.iff1, cpu.iff2, cpu.r),
            (handler, false, false, 1)
        );
        assert_eq!(bus.memory[0x7FFE..0x8000], [0x23, 0x01]);
    }
}

#[test]
fn an_interrupt_waits_for_the_instruction_after_the_last_ei() {
    let (mut cpu, mut bus) = interrupted(&[EI, EI, 0, 0], 1);
    let visited = [(); 4].map(|()| (bus.step(&mut cpu), cpu.pc).1);
    assert_eq!(visited, [1, 2, 3, 0x38]);
}

#[test]
fn an_interrupt_does_not_part_a_prefix_from_its_instruction() {
    let (mut cpu, mut bus) = interrupted(&[EI, 0xDD, 0xFD, 0x23], 1);
    let visited = [(); 4].map(|()| (bus.step(&mut cpu), cpu.pc).1);
    assert_eq!((visited, cpu.ix, cpu.iy), ([1, 3, 4, 0x38], 0, 1));
}

#[test]
fn halt_refreshes_memory_until_an_interrupt_and_returns_past_itself() {
    let (mut cpu, mut bus) = interrupted(&[EI, HALT], 1);
    bus.interrupt = false;
    assert_eq!([(); 5].map(|()| bus.step(&mut cpu)), [4; 5]);
    assert_eq!((cpu.halted, cpu.r), (true, 5));
    bus.interrupt = true;
    bus.step(&mut cpu);
    assert_eq!((cpu.halted, cpu.pc, bus.memory[0x7FFE]), (false, 0x38, 2));
}

#[test]
fn an_nmi_keeps_iff2_for_retn() {
    let (mut cpu, mut bus) = interrupted(&[], 1);
    bus.memory[0x66..][..2].copy_from_slice(&[0xED, 0x45]);
    (cpu.iff1, cpu.iff2, cpu.nmi_pending) = (true, true, true);
    assert_eq!(bus.step(&mut cpu), 11);
    assert_eq!((cpu.pc, cpu.iff1, cpu.iff2), (0x66, false, true));
    bus.step(&mut cpu);
    assert_eq!((cpu.pc, cpu.iff1), (0, true));
}

/// An NMOS part has already cleared IFF2 by the time that it is copied to the flag.
#[test]
fn an_interrupt_straight_after_ld_a_i_clears_parity() {
    let (mut cpu, mut bus) = interrupted(&[EI, 0xED, 0x57], 1);
    let parity = [(); 3].map(|()| (bus.step(&mut cpu), cpu.f & 4).1);
    assert_eq!(parity[1..], [4, 0]);
}

#[test]
fn memory_full_of_prefixes_does_not_hang() {
    let mut bus = FlatBus::default();
    bus.memory.fill(0xDD);
    bus.run(&mut Cpu::new(), 1000);
    assert!(bus.t_states <= 1008);
}

#[test]
fn ldir_that_overwrites_itself_runs_the_new_code() {
    let mut bus = FlatBus::default();
    bus.memory[0x10..][..3].copy_from_slice(&[0xED, 0xB0, HALT]);
    let mut cpu = Cpu::new();
    (cpu.pc, cpu.hl, cpu.de, cpu.bc) = (0x10, 0x100, 0x0E, 100);
    bus.run(&mut cpu, 10_000);
    assert_eq!((cpu.halted, cpu.bc), (true, 97));
}
