//! The bare CPU beside two other Z80 crates, on the start of ZEXDOC. An item is a T-state, so
//! Mitem/s is emulated MHz.

use std::num::NonZeroU16;

use ayocpc_tests::cpu_suites;
use divan::Bencher;
use divan::counter::ItemsCount;

const T_STATES: u64 = 200_000_000;
const START: u16 = 0x0100;

fn main() {
    divan::main();
}

/// CP/M does nothing but return, and says that memory ends at &F000.
fn zexdoc() -> Box<[u8; 0x10000]> {
    let code = std::fs::read(cpu_suites::path("zexdoc.com")).expect("iz80 ships it");
    let mut memory = Box::new([0; 0x10000]);
    memory[5..8].copy_from_slice(&[0xC9, 0x00, 0xF0]);
    memory[START.into()..][..code.len()].copy_from_slice(&code);
    memory
}

fn measure<T>(bencher: Bencher, run: impl Fn(Box<[u8; 0x10000]>) -> T) {
    let bencher = bencher.counter(ItemsCount::new(T_STATES));
    bencher.with_inputs(zexdoc).bench_local_values(run);
}

#[divan::bench(sample_count = 5)]
fn ayocpc(bencher: Bencher) {
    measure(bencher, |memory| {
        let mut cpu = ayocpc_z80::Cpu::new();
        cpu.pc = START;
        let mut bus = ayocpc_z80::FlatBus::default();
        bus.memory = memory;
        bus.run(&mut cpu, T_STATES);
        cpu
    });
}

#[divan::bench(sample_count = 5)]
fn iz80(bencher: Bencher) {
    use iz80::Machine;
    measure(bencher, |memory| {
        let (mut cpu, mut machine) = (iz80::Cpu::new_z80(), iz80::PlainMachine::new());
        (0..=u16::MAX)
            .zip(*memory)
            .for_each(|(address, byte)| machine.poke(address, byte));
        cpu.registers().set_pc(START);
        while cpu.cycle_count() < T_STATES {
            cpu.execute_instruction(&mut machine);
        }
        cpu.registers().pc()
    });
}

struct Ram(Box<[u8; 0x10000]>);

impl z80emu::Io for Ram {
    type Timestamp = i32;
    type WrIoBreak = ();
    type RetiBreak = ();

    fn read_io(&mut self, _port: u16, _time: i32) -> (u8, Option<NonZeroU16>) {
        (0xFF, None)
    }
}

impl z80emu::Memory for Ram {
    type Timestamp = i32;

    fn read_debug(&self, address: u16) -> u8 {
        self.0[usize::from(address)]
    }

    fn write_mem(&mut self, address: u16, value: u8, _time: i32) {
        self.0[usize::from(address)] = value;
    }
}

#[divan::bench(sample_count = 5)]
fn z80emu(bencher: Bencher) {
    use z80emu::Cpu;
    measure(bencher, |memory| {
        let (mut cpu, mut clock) = (
            z80emu::Z80NMOS::default(),
            z80emu::host::TsCounter::default(),
        );
        cpu.set_pc(START);
        let ending = cpu.execute_with_limit(&mut Ram(memory), &mut clock, T_STATES as i32);
        assert!(ending.is_ok());
        cpu
    });
}
