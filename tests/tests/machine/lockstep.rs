//! The fast engine against the one that steps every chip every microsecond.

use ayocpc_cpc::{CrtcType, FRAME_MICROS, FRAME_WIDTH, Level, Machine, Micros, Stop};
use ayocpc_tests::bare_machine;
use fastrand::Rng;

const RUN: Micros = 6 * FRAME_MICROS;
pub const STANDARD_CRTC: [u8; 14] = [63, 40, 46, 0x8E, 38, 0, 25, 30, 0, 7, 0, 0, 0x30, 0];

pub fn seeds(usual: u64) -> u64 {
    std::env::var("AYOCPC_SEEDS").map_or(usual, |count| count.parse().unwrap())
}

/// `LD BC,port+value; OUT (C),C`
pub fn out(port: u8, value: u8) -> Vec<u8> {
    vec![0x01, value, port, 0xED, 0x49]
}

pub fn crtc(register: u8, value: u8) -> Vec<u8> {
    [out(0xBC, register), out(0xBD, value)].concat()
}

/// &B6xx reaches the CRTC as well as port C, and an ASIC a microsecond after it.
pub fn psg(register: u8, value: u8) -> Vec<u8> {
    let steps = [
        (0xF4, register),
        (0xF6, 0xC0),
        (0xF6, 0),
        (0xF4, value),
        (if value & 1 == 0 { 0xF6 } else { 0xB6 }, 0x80),
        (0xF6, 0),
    ];
    steps
        .into_iter()
        .flat_map(|(port, value)| out(port, value))
        .collect()
}

pub fn random_action(random: &mut Rng) -> Vec<u8> {
    let (byte, page) = (random.u8(..), random.u8(0x48..0xF8));
    match random.u8(..20) {
        0 => crtc(random.u8(..16), byte),
        1 => crtc(random.u8(12..14), byte),
        2 | 3 => {
            let register = random.usize(..14);
            crtc(register as u8, STANDARD_CRTC[register])
        }
        4..7 => out(0x7F, byte & 0x7F),
        7 => out(0x7F, 0x8C | byte & 0x13),
        8 => out(0x7F, 0xC0 | random.choice([0, 1, 3, 4, 7]).unwrap()),
        9 | 10 => psg(random.u8(..14), byte),
        // Keep what the 8255 or the CRTC says: LD B,port; IN A,(C); LD (nn),A
        11 => vec![
            0x06,
            random.choice([0xF5, 0xBE, 0xBF]).unwrap(),
            0xED,
            0x78,
            0x32,
            byte,
            page,
        ],
        // LD HL,nn; LD DE,nn; LD BC,n; LDIR
        12..15 => vec![
            0x21,
            byte,
            0x01,
            0x11,
            byte,
            page,
            0x01,
            byte | 1,
            0,
            0xED,
            0xB0,
        ],
        // LD A,R; LD (nn),A
        15..18 => vec![0xED, 0x5F, 0x32, byte, page],
        // DI; LD B,n; DJNZ $; EI
        18 => vec![0xF3, 0x06, byte, 0x10, 0xFE, 0xFB],
        _ => vec![random.choice([0x76, 0x00, 0x00, 0x03]).unwrap()],
    }
}

/// What demos do on every line of a screen that is split into small frames.
pub fn raster_action(random: &mut Rng) -> Vec<u8> {
    let (byte, page) = (random.u8(..), random.u8(0x48..0xF8));
    match random.u8(..100) {
        0 => [crtc(4, byte & 1), crtc(9, byte >> 7)].concat(),
        1..5 => out(0x7F, 0xC0 | random.choice([0, 1, 3, 4, 7]).unwrap()),
        5..30 => out(0x7F, byte & 0x7F),
        30 => crtc(1, random.choice([byte, 40, 40, 48]).unwrap()),
        31..50 => crtc(random.u8(12..14), byte),
        // LD A,R; LD (nn),A, on the first line of a row
        _ => vec![0xED, 0x5F, 0x32, byte, page & 0xC7],
    }
}

/// A loop of `actions`, whose interrupt handler logs R and so its own time. The handler then does
/// `in_handler`, with AF saved.
pub fn program(
    in_handler: &[u8],
    set_up: &[u8],
    actions: impl Iterator<Item = Vec<u8>>,
) -> Vec<u8> {
    // LD SP,&4000; LD IX,&3000; IM 1; JP &100
    let mut code = vec![
        0x31, 0x00, 0x40, 0xDD, 0x21, 0x00, 0x30, 0xED, 0x56, 0xC3, 0x00, 0x01,
    ];
    code.resize(0x38, 0);
    // PUSH AF; LD A,R; LD (IX),A; INC IXL; ...; POP AF; EI; RET
    let log = [0xF5, 0xED, 0x5F, 0xDD, 0x77, 0, 0xDD, 0x2C];
    code.extend([&log, in_handler, &[0xF1, 0xFB, 0xC9]].concat());
    code.resize(0x100, 0);
    code.extend(
        (0..)
            .zip(STANDARD_CRTC)
            .flat_map(|(register, value)| crtc(register, value)),
    );
    code.extend(set_up);
    code.extend(out(0xF7, 0x82).into_iter().chain([0xFB]));
    let [low, high] = (code.len() as u16).to_le_bytes();
    code.extend(actions.flatten().chain([0xC3, low, high]));
    code
}

fn random_machine(seed: u64) -> Machine {
    let mut random = Rng::with_seed(seed);
    let (action, count): (fn(&mut Rng) -> Vec<u8>, _) = match seed % 4 {
        3 => (raster_action, 1000),
        _ => (random_action, 200),
    };
    let code = program(&[], &[], (0..count).map(|_| action(&mut random)));
    let mut machine = bare_machine(CrtcType::try_from((seed % 5) as u8).unwrap(), &code);
    random.fill(&mut machine.ram_mut()[0x4000..]);
    machine
}

/// Random bytes run every opcode from every place, and reach ports that no sane program would.
pub fn crashed(mut machine: Machine, seed: u64) -> Machine {
    machine.run_until(FRAME_MICROS);
    Rng::with_seed(seed).fill(machine.ram_mut());
    // With interrupts off, the first HALT would end it.
    for halt in machine.ram_mut().iter_mut().filter(|byte| **byte == 0x76) {
        *halt = 0xED;
    }
    machine
}

/// After 71 minutes the 32 bits of time in the journal wrap round.
fn old_machine(seed: u64) -> Machine {
    let start: Micros = (1 << 32) - RUN / 2;
    let mut state = serde_json::to_value(random_machine(seed).state()).unwrap();
    (state["t_states"], state["video"]["time"]) = ((start * 4).into(), start.into());
    let mut machine = Machine::from_state(&serde_json::from_value(state).unwrap()).unwrap();
    (machine.peripherals_mut()).drain_levels(start, &mut Vec::new());
    machine
}

#[derive(Default, PartialEq)]
pub struct Output {
    frames: Vec<(Micros, Vec<u32>)>,
    pub levels: Vec<Level>,
}

impl Output {
    pub fn record(&mut self, machine: &mut Machine, until: Micros) {
        while machine.run(until) == Stop::Frame {
            self.frames.push((machine.now(), machine.pixels().to_vec()));
        }
        let now = machine.now();
        machine
            .peripherals_mut()
            .drain_levels(now, &mut self.levels);
        // A level is told again to a listener who may not know it, as after a restore.
        self.levels.dedup_by_key(|level| (level.left, level.right));
        if self
            .levels
            .first()
            .is_some_and(|level| level.left == 0 && level.right == 0)
        {
            self.levels.remove(0);
        }
    }
}

pub fn run_both_engines(make: fn(u64) -> Machine, seed: u64) -> Output {
    let [(fast, fast_output), (slow, slow_output)] = [false, true].map(|stepwise| {
        let (mut machine, mut output) = (make(seed), Output::default());
        machine.set_stepwise(stepwise);
        let end = machine.now() + RUN;
        output.record(&mut machine, end);
        (machine.state(), output)
    });
    assert!(fast == slow, "state, seed {seed}");
    assert!(
        fast_output.levels == slow_output.levels,
        "sound, seed {seed}"
    );
    assert_eq!(
        fast_output.frames.len(),
        slow_output.frames.len(),
        "seed {seed}"
    );
    for (fast, slow) in fast_output.frames.iter().zip(&slow_output.frames) {
        let place = || {
            let at = (0..fast.1.len()).find(|&at| fast.1[at] != slow.1[at])?;
            Some((at % FRAME_WIDTH, at / FRAME_WIDTH))
        };
        assert!(
            fast == slow,
            "pixel {:?} at {} µs, seed {seed}",
            place(),
            fast.0
        );
    }
    assert!(fast_output.frames.len() >= 4);
    fast_output
}

#[test]
fn both_engines_give_the_same_state_pixels_and_sound() {
    let levels = (0..40).map(|seed| run_both_engines(random_machine, seed).levels.len());
    assert!(levels.sum::<usize>() > 1000);
}

#[test]
fn both_engines_crash_alike() {
    for seed in 0..20 {
        run_both_engines(|seed| crashed(random_machine(seed), seed), seed);
    }
}

#[test]
fn both_engines_agree_after_71_minutes() {
    for seed in 0..4 {
        run_both_engines(old_machine, seed);
    }
}

#[test]
fn any_split_of_a_run_ends_the_same() {
    run_in_pieces(random_machine, 20);
}

pub fn run_in_pieces(make: fn(u64) -> Machine, seeds: u64) {
    for seed in 0..seeds {
        let (mut whole, mut whole_output) = (make(seed), Output::default());
        whole_output.record(&mut whole, RUN);
        for restoring in [false, true] {
            let mut random = Rng::with_seed(seed);
            let (mut split, mut output) = (make(seed), Output::default());
            // A trap that never springs changes the bus, which must make no difference.
            split.traps_mut().set_breakpoint(0x0050, true);
            while split.now() < RUN {
                let scale = random.choice([10, 20_000]).unwrap();
                let until = RUN.min(split.now() + random.u64(1..scale));
                output.record(&mut split, until);
                if restoring {
                    split = Machine::from_state(&split.state()).unwrap();
                }
            }
            assert!(split.state() == whole.state(), "state, seed {seed}");
            assert!(output.levels == whole_output.levels, "sound, seed {seed}");
            // A state does not hold the part of the picture that was already drawn.
            assert!(
                restoring || output.frames == whole_output.frames,
                "pixels, seed {seed}"
            );
        }
    }
}
