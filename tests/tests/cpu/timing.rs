//! Microseconds per opcode on the whole machine. The table was cross-checked between Longshot's
//! CRTC Compendium, WinAPE's published timing test and the bus cycles in SingleStepTests.

use std::collections::BTreeSet;

use ayocpc_cpc::{CrtcType, Machine};
use ayocpc_tests::bare_machine;

fn time_of_step(machine: &mut Machine) -> u64 {
    let start = machine.now();
    machine.run_until(start + 1);
    machine.now() - start
}

#[test]
fn every_opcode_takes_its_time() {
    let mut machine = bare_machine(CrtcType::default(), &[]);
    let start = machine.state();
    let table = include_str!("../../data/cpc-timing.tsv");
    for row in table.lines().skip(1) {
        let [prefix, opcode, name, times] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}");
        };
        let hex = |digits: &str| u8::from_str_radix(digits, 16).unwrap();
        let code = match prefix.len() {
            1 => vec![hex(opcode)],
            2 => vec![hex(prefix), hex(opcode)],
            _ => vec![hex(&prefix[..2]), 0xCB, 0, hex(opcode)],
        };
        // Between them these take every branch both ways, and both end and repeat each loop.
        let measured: BTreeSet<u64> = [(0x00, 0x0001), (0xFF, 0x0101)]
            .map(|(f, bc)| {
                machine.restore(&start).unwrap();
                machine.poke_bytes(0, &code);
                let cpu = machine.registers_mut();
                (cpu.f, cpu.bc, cpu.hl, cpu.de) = (f, bc, 0x8000, 0x9000);
                time_of_step(&mut machine)
            })
            .into();
        let expected = times.split('/').map(|time| time.parse().unwrap()).collect();
        assert_eq!(measured, expected, "{prefix} {opcode} {name}");
    }
    assert!(table.lines().count() > 1700);
}

/// A run may end between two prefixes, which must not cost the next one a fetch.
#[test]
fn each_prefix_in_a_chain_takes_a_microsecond() {
    let code = [0xDD, 0xFD, 0xDD, 0xFD, 0x7F];
    let mut machine = bare_machine(CrtcType::default(), &code);
    while machine.registers().pc < 5 {
        time_of_step(&mut machine);
    }
    assert_eq!(machine.now(), 5);
}

/// The time from the end of `instruction` to the handler, with an interrupt waiting.
fn interrupt_time(instruction: &[u8], mode: u8) -> u64 {
    let mut machine = bare_machine(CrtcType::default(), &[&[0xFB], instruction].concat());
    let mut video = machine.video().registers();
    video.interrupt = true;
    machine.video_mut().set_registers(&video);
    machine.registers_mut().interrupt_mode = mode;
    time_of_step(&mut machine);
    time_of_step(&mut machine);
    let time = time_of_step(&mut machine);
    assert!(!machine.registers().iff1 && !machine.video().interrupt());
    time
}

#[test]
fn an_interrupt_takes_five_microseconds_or_seven_in_mode_2() {
    assert_eq!(
        [0, 1, 2].map(|mode| interrupt_time(&[0x00], mode)),
        [5, 5, 7]
    );
}

/// The acknowledge cycle's own wait states fit into what is left of the last microsecond.
#[test]
fn an_interrupt_is_quicker_after_internal_work() {
    let (inc_bc, ret_nz, ld_a_i, ld_a_n) = ([0x03], [0xC0], [0xED, 0x47], [0x3E, 0]);
    let times = [&inc_bc[..], &ret_nz, &ld_a_i, &ld_a_n].map(|code| interrupt_time(code, 1));
    assert_eq!(times, [4, 4, 4, 5]);
}
