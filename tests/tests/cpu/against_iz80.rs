//! Seeded random programs, on our CPU and on iz80.

use ayocpc_z80::{Cpu, FlatBus};
use iz80::{Machine, Reg8, Reg16};

/// iz80 has no MEMPTR or Q, from which flags 3 and 5 sometimes come.
const COMPARED_FLAGS: u8 = 0xD7;

struct Memory(Vec<u8>);

impl Machine for Memory {
    fn peek(&mut self, address: u16) -> u8 {
        self.0[usize::from(address)]
    }

    fn poke(&mut self, address: u16, value: u8) {
        self.0[usize::from(address)] = value;
    }

    fn port_in(&mut self, _port: u16) -> u8 {
        0xFF
    }

    fn port_out(&mut self, _port: u16, _value: u8) {}
}

/// HALT would end the program, and iz80 is known to be wrong on the rest.
fn is_comparable(code: &[u8]) -> bool {
    match code {
        [0x76, ..] | [0xDD | 0xFD, 0x76 | 0xDD | 0xED | 0xFD, ..] => false,
        // Its undocumented forms of `BIT n,(IX+d)` test a register.
        [0xDD | 0xFD, 0xCB, _, opcode @ 0x40..0x80] => opcode & 7 == 6,
        // Its other undocumented forms copy the result to IXH and IXL, not to H and L.
        [0xDD | 0xFD, 0xCB, _, opcode] => !matches!(opcode & 7, 4 | 5),
        // It never steps R, and sets no flags in `LD A,I`.
        [0xED, 0x57 | 0x5F, ..] => false,
        // Its block I/O lowers B at the wrong time, and has other flags.
        [
            0xED,
            0xA2 | 0xA3 | 0xAA | 0xAB | 0xB2 | 0xB3 | 0xBA | 0xBB,
            ..,
        ] => false,
        _ => true,
    }
}

fn pairs(cpu: &Cpu) -> [(Reg16, u16); 7] {
    [
        (Reg16::AF, cpu.af()),
        (Reg16::BC, cpu.bc),
        (Reg16::DE, cpu.de),
        (Reg16::HL, cpu.hl),
        (Reg16::IX, cpu.ix),
        (Reg16::IY, cpu.iy),
        (Reg16::SP, cpu.sp),
    ]
}

#[test]
fn random_programs_end_in_the_same_state() {
    for seed in 0..40 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (mut ours, mut bus) = (Cpu::new(), FlatBus::default());
        random.fill(&mut bus.memory[..]);
        let (mut theirs, mut memory) = (iz80::Cpu::new_z80(), Memory(bus.memory.to_vec()));
        for (register, value) in pairs(&ours) {
            theirs.registers().set16(register, value);
        }
        for step in 0..5000 {
            // Fresh code at each step keeps the program out of short loops.
            let mut code = [0x76; 4];
            while !is_comparable(&code) {
                random.fill(&mut code);
                code[0] = random
                    .choice([code[0], code[0], 0xCB, 0xDD, 0xED, 0xFD])
                    .unwrap();
            }
            for (offset, byte) in (0..).zip(code) {
                let address = usize::from(ours.pc.wrapping_add(offset));
                (bus.memory[address], memory.0[address]) = (byte, byte);
            }
            bus.run(&mut ours, 1);
            theirs.execute_instruction(&mut memory);

            let theirs = theirs.registers();
            let context = || format!("seed {seed}, step {step}, code {code:02X?}");
            assert_eq!(
                theirs.get8(Reg8::F) & COMPARED_FLAGS,
                ours.f & COMPARED_FLAGS,
                "{}",
                context()
            );
            theirs.set8(Reg8::F, ours.f);
            for (register, value) in pairs(&ours) {
                assert_eq!(theirs.get16(register), value, "{register:?}: {}", context());
            }
            assert_eq!(theirs.pc(), ours.pc, "{}", context());
        }
        assert!(memory.0 == bus.memory[..], "memory, seed {seed}");
    }
}
