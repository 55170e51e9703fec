//! Loops that the fast engine passes in bulk, and loops that it very nearly may, against the engine
//! that runs one instruction at a time.

use ayocpc_cpc::{AddOn, CrtcType, FRAME_MICROS, Key, Machine, Micros, Model, Stop};
use ayocpc_media::{Disc, Tape};
use ayocpc_tests::{bare_machine, bare_plus};
use fastrand::Rng;

use crate::lockstep::{Output, crtc, out, program, psg, seeds};

const RUN: Micros = 30 * FRAME_MICROS;

/// The interrupt handler counts at &2F00, and now and then leaves by the address at &2F02.
const COUNT: [u8; 2] = [0x00, 0x2F];
const ESCAPE: [u8; 2] = [0x02, 0x2F];

/// Logs every register at IY, so that one which is wrong only for a while shows too.
fn handler() -> Vec<u8> {
    // LD (IY),r; INC IY
    let log = |register: u8| [0xFD, 0x70 | register, 0, 0xFD, 0x23];
    let mut code = Vec::from_iter((0..6).flat_map(log));
    // EX (SP),HL reaches the AF that was pushed.
    code.extend([&[0xE3][..], &log(4), &log(5), &[0xE3]].concat());
    // LD A,(COUNT); INC A; LD (COUNT),A; AND 15; JR NZ,+8; LD SP,&4000; LD HL,(ESCAPE); EI; JP (HL)
    code.extend(
        [
            &[0x3A][..],
            &COUNT,
            &[0x3C, 0x32],
            &COUNT,
            &[0xE6, 15, 0x20, 8],
        ]
        .concat(),
    );
    code.extend([&[0x31, 0x00, 0x40, 0x2A][..], &ESCAPE, &[0xFB, 0xE9]].concat());
    code
}

/// What comes before a loop, the instructions in it, and the opcode of the JR that closes it.
type Loop = (Vec<u8>, Vec<Vec<u8>>, u8);

const DJNZ: u8 = 0x10;
const JR: u8 = 0x18;
const JR_NZ: u8 = 0x20;
const JR_Z: u8 = 0x28;
const JR_NC: u8 = 0x30;
const JR_C: u8 = 0x38;

fn usual_loop(kind: u64, random: &mut Rng) -> Loop {
    let of = |before: &[u8], body: &[&[u8]], jump| {
        (
            before.to_vec(),
            body.iter().map(|it| it.to_vec()).collect(),
            jump,
        )
    };
    let (byte, pair) = (random.u8(..), random.u8(..3));
    let (read_port, read_count) = (&[0xED, 0x78][..], &[0x3A, COUNT[0], COUNT[1]][..]);
    match kind % KINDS {
        // VSYNC: IN A,(C); RRA
        0 => of(
            &[0x06, 0xF5],
            &[read_port, &[0x1F]],
            random.choice([JR_NC, JR_C]).unwrap(),
        ),
        // A flag that the interrupt sets: LD A,(COUNT); AND 7
        1 => of(&[], &[read_count, &[0xE6, 7]], JR_NZ),
        2 => of(&[0x06, byte], &[], DJNZ),
        // DEC rr or INC rr; LD A,high; OR low
        3 => of(
            &[0x01 | pair << 4, byte, random.choice([0, 3, 0xFC]).unwrap()],
            &[
                &[0x03 | pair << 4 | byte & 8],
                &[0x78 + 2 * pair],
                &[0xB1 + 2 * pair],
            ],
            JR_NZ,
        ),
        // DEC r or INC r
        4 => of(
            &[],
            &[&[0x04 | random.choice([0, 1, 2, 5, 7]).unwrap() << 3 | byte & 1]],
            JR_NZ,
        ),
        // A key that is not pressed, among those that are
        5 => {
            let select = [
                out(0xF4, 14),
                out(0xF6, 0xC0),
                out(0xF6, 0),
                out(0xF7, 0x92),
            ]
            .concat();
            let line = out(0xF6, 0x40 | byte & 9);
            of(
                &[],
                &[
                    &select,
                    &line,
                    &[0x06, 0xF4],
                    read_port,
                    &out(0xF7, 0x82),
                    &[0xE6, 4],
                ],
                JR_NZ,
            )
        }
        // An edge on the tape, timed in D or not: IN A,(C); XOR E; AND &80
        6 => {
            let timer: &[u8] = if byte < 200 { &[0x14] } else { &[] };
            let before = [out(0xF6, 0x10), vec![0x06, 0xF5, 0x16, 0, 0xED, 0x58]].concat();
            of(&before, &[timer, read_port, &[0xAB], &[0xE6, 0x80]], JR_Z)
        }
        // The disc controller's Read ID, with the last results read first: IN A,(C); ADD A,A
        7 => {
            let results = [0x01, 0x7F, 0xFB, 0xED, 0x78].repeat(7);
            let command = [0x4A, 0]
                .map(|byte| [0x3E, byte, 0xED, 0x79, 0xE3, 0xE3])
                .concat();
            of(
                &[results, command, vec![0x0D]].concat(),
                &[read_port, &[0x87]],
                JR_NC,
            )
        }
        // Calls that leave the stack as it was, with a ROM switched in between
        _ => of(
            &[],
            &[
                &[0xCD, 0x30, 0x00],
                &out(0x7F, 0x85),
                &[0x3A, byte, 0xC0],
                &out(0x7F, 0x8D),
            ],
            JR,
        ),
    }
}

const KINDS: u64 = 9;

/// Something that may keep a loop from being passed.
fn spoiler(random: &mut Rng) -> Vec<u8> {
    let (byte, page) = (
        random.u8(..),
        random.choice([0x28, 0x80, 0xC1, 0xFB]).unwrap(),
    );
    let register = random.choice([0, 1, 2, 3, 4, 5, 7]).unwrap();
    match random.u8(..24) {
        0 => vec![0; random.usize(1..20)],
        1 => vec![0x40 | register << 3 | byte & 7],
        2 | 3 => vec![0x80 | byte & 0x3F],
        4 => vec![0xC6 | byte & 0x38, random.u8(..)],
        // The rotates of A, DAA, CPL, SCF and CCF
        5 => vec![0x07 | byte & 0x38],
        6 => vec![0x04 | register << 3 | byte & 1],
        7 => vec![0x03 | random.u8(..3) << 4 | byte & 8],
        8 => vec![0xCB, byte & 0xF8 | register],
        // A jump over a NOP, by any condition
        9 => vec![0x20 | byte & 0x18, 1, 0],
        // LD A,R and LD R,A, then perhaps XOR A to hide it
        10 => [
            &[0xED, 0x4F | byte & 0x10][..],
            &[0xAF][..usize::from(byte & 1)],
        ]
        .concat(),
        // A loop that ends only for some values of R: LD A,R; CP n; JR NZ,+1; INC E; XOR A
        11 => vec![0xED, 0x5F, 0xFE, byte & 0x7F, 0x20, 1, 0x1C, 0xAF],
        12 => vec![0x32, byte, page],
        // A byte that flickers: LD A,n; LD (nn),A; CPL; LD (nn),A
        13 => vec![0x3E, byte, 0x32, byte, page, 0x2F, 0x32, byte, page],
        // A count in memory alone: PUSH AF; PUSH HL; LD HL,nn; INC (HL); POP HL; POP AF
        14 => vec![0xF5, 0xE5, 0x21, byte, page, 0x34, 0xE1, 0xF1],
        15 => vec![0xF3, 0x00, 0xFB],
        16 => vec![0x08 + (byte & 1) * (0xD9 - 0x08)],
        // IN A,(n), from the 8255, the disc controller or the CRTC
        17 => vec![
            0x3E,
            random.choice([0xF4, 0xF5, 0xFB, 0xBF, 0x7F]).unwrap(),
            0xDB,
            0x7E | byte & 1,
        ],
        port => {
            let pair = |port, values: [u8; 2]| values.map(|value| out(port, value)).concat();
            let writes = match port {
                18 => [psg(8, byte), psg(8, 0)].concat(),
                19 => [out(0x7F, 0x10), pair(0x7F, [0x40 | byte & 0x1F, 0x54])].concat(),
                20 => pair(0x7F, [0x8C | byte & 0x13, 0x8D]),
                21 => pair(0xF6, [byte & 0x30, 0]),
                22 => [crtc(6, byte & 0x1F), crtc(6, 25)].concat(),
                _ => pair(random.choice([0xDF, 0xEF, 0x7F]).unwrap(), [0xC4, 0xC0]),
            };
            // PUSH BC; ...; POP BC
            [&[0xC5], &writes[..], &[0xC1]].concat()
        }
    }
}

fn machine_in_loops(seed: u64, spoilers: usize) -> Machine {
    let mut random = Rng::with_seed(seed);
    // LD IY,&2000; the drive's motor on; a tone
    let set_up = [
        &[
            0xFD, 0x21, 0x00, 0x20, 0x01, 0x7E, 0xFA, 0xED, 0x41, 0x3E, 1, 0xED, 0x79,
        ][..],
        &out(0xF7, 0x82),
        &psg(7, 0x3E),
        &psg(0, 99),
    ]
    .concat();
    let mut code = program(&handler(), &set_up, std::iter::empty());
    let jump_back = code.split_off(code.len() - 3);
    code[0x30] = 0xC9;
    for _ in 0..2 {
        let (before, mut body, jump) = usual_loop(seed, &mut random);
        for _ in 0..random.usize(..=spoilers) {
            body.insert(random.usize(..=body.len()), spoiler(&mut random));
        }
        let body = body.concat();
        let Ok(back) = i8::try_from(-2 - body.len().cast_signed()) else {
            continue;
        };
        // LD HL,end; LD (ESCAPE),HL
        let end = (code.len() + 6 + before.len() + body.len() + 2) as u16;
        code.extend(
            [
                &[0x21][..],
                &end.to_le_bytes(),
                &[0x22],
                &ESCAPE,
                &before,
                &body,
                &[jump, back.cast_unsigned()],
            ]
            .concat(),
        );
    }
    code.extend(jump_back);

    let mut machine = match seed % 7 {
        5 => bare_plus(Model::Cpc6128Plus, &code),
        crtc => bare_machine(CrtcType::try_from(crtc as u8 % 5).unwrap(), &code),
    };
    random.fill(&mut machine.ram_mut()[0x4000..]);
    let fdc = machine.fdc_mut().unwrap();
    fdc.drive_mut(0)
        .insert(Disc::from_dsk(ayocpc_disks::AYO_DSK).unwrap(), false);
    fdc.set_mechanics(true, [0; 2]);
    let peripherals = machine.peripherals_mut();
    peripherals.set_key(Key::Right, true);
    peripherals
        .deck_mut()
        .insert(0, Tape::from_bytes(ayocpc_disks::AYO_CDT).unwrap());
    peripherals
        .deck_mut()
        .seek(0, random.u64(2_000_000..20_000_000));
    if seed % 7 == 6 {
        peripherals.fit(&[AddOn::AmxMouse].into());
        peripherals.mouse_mut().unwrap().roll(100, 50);
    }
    machine
}

/// Returns the share of the time that the fast engine passed.
fn compare_engines(seed: u64, spoilers: usize) -> f64 {
    let [fast, slow] = [false, true].map(|stepwise| {
        let (mut machine, mut output) = (machine_in_loops(seed, spoilers), Output::default());
        machine.set_stepwise(stepwise);
        let mut random = Rng::with_seed(seed);
        // Each stop shows the registers in the middle of a wait.
        let mut registers = Vec::new();
        while machine.now() < RUN {
            let until = machine.now() + random.u64(1..30_000);
            output.record(&mut machine, until);
            registers.push(machine.registers().clone());
        }
        (machine, output, registers)
    });
    assert_eq!(fast.2, slow.2, "seed {seed}");
    assert!(fast.0.state() == slow.0.state(), "state, seed {seed}");
    assert!(fast.1 == slow.1, "picture or sound, seed {seed}");
    assert_eq!(slow.0.time_passed_waiting(), 0);
    fast.0.time_passed_waiting() as f64 / fast.0.now() as f64
}

#[test]
fn each_usual_way_of_waiting_is_passed_exactly() {
    for kind in 0..KINDS {
        let shares = (0..3).map(|round| compare_engines(kind + KINDS * round, 0));
        let most = shares.fold(0.0, f64::max);
        assert!(most > 0.3, "only {most} of kind {kind} was passed");
    }
}

#[test]
fn loops_that_nearly_only_wait_run_as_they_should() {
    let shares = Vec::from_iter((0..seeds(150)).map(|seed| compare_engines(seed, 3)));
    assert!(shares.iter().any(|&share| share > 0.3) && shares.contains(&0.0));
}

#[test]
fn a_breakpoint_in_a_loop_that_was_being_passed_stops_every_turn() {
    let [fast, slow] = [false, true].map(|stepwise| {
        let mut machine = machine_in_loops(1, 0);
        machine.set_stepwise(stepwise);
        machine.run_until(RUN + 1000);
        assert_eq!(machine.time_passed_waiting() == 0, stepwise);
        let pc = machine.registers().pc;
        machine.traps_mut().set_breakpoint(pc, true);
        Vec::from_iter((0..500).map(|_| (machine.run(Micros::MAX), machine.now())))
    });
    assert_eq!(fast, slow);
    assert!(
        fast.iter()
            .filter(|(stop, _)| *stop == Stop::Breakpoint)
            .count()
            > 400
    );
}

/// Strings of NOP, LDI and LDD, and LDIR and LDDR, each of which has a loop of its own in the CPU.
#[test]
fn strings_of_instructions_may_cross_a_quarter_and_overwrite_themselves() {
    for seed in 0..200 {
        let mut random = Rng::with_seed(seed);
        let start = 0x8000 - random.u16(..60);
        let near = |random: &mut Rng| match random.u8(..3) {
            0 => random.u16(0x4000..),
            _ => start + random.u16(..160) - 40,
        };
        let kinds: [&[u8]; 5] = [
            &[0],
            &[0xED, 0xA0],
            &[0xED, 0xA8],
            &[0xED, 0xB0],
            &[0xED, 0xB8],
        ];
        let strings = (0..6).map(|_| random.choice(kinds).unwrap().repeat(random.usize(1..20)));
        let code = Vec::from_iter(strings.flatten());
        let pairs = [near(&mut random), near(&mut random), random.u16(..80)];
        let limits = [(); 8].map(|()| random.u64(1..100));
        let [fast, slow] = [false, true].map(|stepwise| {
            let screen = program(&[], &[], [vec![0xF3]].into_iter());
            let mut machine = bare_machine(CrtcType::Type0, &screen);
            machine.run_until(2 * FRAME_MICROS);
            machine.set_stepwise(stepwise);
            machine.poke_bytes(start, &code);
            let cpu = machine.registers_mut();
            ([cpu.hl, cpu.de, cpu.bc], cpu.pc) = (pairs, start);
            limits.map(|limit| {
                let until = machine.now() + limit;
                Output::default().record(&mut machine, until);
                machine.state()
            })
        });
        assert!(fast == slow, "seed {seed}");
    }
}
