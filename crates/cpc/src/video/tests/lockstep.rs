//! The fast path against the one-microsecond specification, on generated writes.

use fastrand::Rng;

use super::super::expand::{Expand, PENS, Portable, Simd};
use super::super::fetch::Ram;
use super::super::{CrtcType, Forecast, Picture, Target, Video, Write};
use crate::time::Micros;

pub const STANDARD: [u8; 14] = [63, 40, 46, 0x8E, 38, 0, 25, 30, 0, 7, 0, 0, 0x30, 0];

#[derive(Clone, Copy, Debug)]
enum Action {
    Crtc(u8, u8),
    GateArray(u8),
    Poke(u16, u8),
    Acknowledge,
    Look,
}

impl Action {
    fn perform(self, video: &mut Video, ram: &mut Ram) {
        match self {
            Self::Crtc(register, value) => {
                video.crtc_write(0, register);
                video.crtc_write(1, value);
            }
            Self::GateArray(value) => video.gate_array_write(value),
            Self::Poke(address, value) => ram[usize::from(address)] = value,
            Self::Acknowledge => video.acknowledge_interrupt(),
            Self::Look => {}
        }
    }
}

/// A value near the standard one, near a counter, small, or anything at all.
fn register_write(rng: &mut Rng, video: &Video, wildness: u8) -> Action {
    let register = rng.u8(0..14);
    let standard = STANDARD[usize::from(register)];
    let crtc = &video.crtc;
    let counter = match register {
        0..=2 => crtc.c0,
        3 => crtc.hsync_count,
        4 | 6 | 7 => crtc.c4,
        _ => crtc.c9,
    };
    let value = match rng.u8(0..4) {
        _ if rng.u8(0..10) >= wildness => standard,
        0 => standard.wrapping_add_signed(rng.i8(-10..=6)),
        1 => counter.wrapping_add_signed(rng.i8(-1..=2)),
        2 => rng.u8(0..4),
        _ => rng.u8(..),
    };
    Action::Crtc(register, value)
}

fn next_action(rng: &mut Rng, video: &Video, wildness: u8) -> Action {
    match rng.u8(0..12) {
        0..4 => register_write(rng, video, wildness),
        4..7 => Action::GateArray(rng.u8(..0xC0)),
        7 => Action::Poke(rng.u16(..), rng.u8(..)),
        8 | 9 => poke_near_beam(rng, video),
        10 => Action::Acknowledge,
        _ => Action::Look,
    }
}

fn poke_near_beam(rng: &mut Rng, video: &Video) -> Action {
    let crtc = &video.crtc;
    let near = match rng.u8(..4) {
        0 => crtc.row_address,
        1 => crtc.start_address(),
        _ => crtc.address,
    };
    let word = near.wrapping_add_signed(rng.i16(-90..50));
    let raster = u16::from(crtc.raster().wrapping_sub(rng.u8(0..3)) & 7);
    let address = (word & 0x3000) << 2 | raster << 11 | (word & 0x3FF) << 1 | rng.u16(..2);
    Action::Poke(address, rng.u8(..))
}

/// What demos do on every line, none of which disturbs the timing.
fn raster_write(rng: &mut Rng, video: &Video) -> Action {
    match rng.u8(0..10) {
        0..3 => Action::GateArray(rng.u8(..0x80)),
        3..6 => Action::Crtc(rng.u8(12..=13), rng.u8(..)),
        6 => Action::Crtc(
            1,
            rng.choice([video.crtc.c0, 0, 40, 40, 48, 63, 189]).unwrap(),
        ),
        _ => poke_near_beam(rng, video),
    }
}

/// Frames of a line or a few, a new address for each, and R7 out of their reach.
fn split_write(rng: &mut Rng) -> Action {
    match rng.u8(0..10) {
        8 => Action::Crtc(8, rng.choice([0, 0, 0x30]).unwrap()),
        9 => Action::Crtc(3, rng.choice([0x8E, 0x85, 0x3E, 0x46]).unwrap()),
        0 => Action::Crtc(4, rng.u8(0..3)),
        1 => Action::Crtc(9, rng.u8(0..3)),
        2 => Action::Crtc(7, rng.u8(1..40)),
        3 => Action::Crtc(7, rng.u8(1..4)),
        4 => Action::Crtc(
            1,
            rng.choice([0, 1, 40, 46, 47, 50, 60, 63, 64, 99]).unwrap(),
        ),
        5 => Action::Crtc(2, rng.choice([46, 49, 50, 50, 51]).unwrap()),
        _ => Action::Crtc(rng.u8(12..=13), rng.u8(..)),
    }
}

/// Often one that ends near the end of a line, where the special cases are.
fn next_gap(rng: &mut Rng, video: &Video, longest: u64) -> Micros {
    let to_line_end = u64::from(video.crtc.r[0].wrapping_sub(video.crtc.c0));
    match rng.u8(0..4) {
        0 => rng.u64(1..8),
        1 => (to_line_end + rng.u64(0..5)).max(1),
        _ => rng.u64(1..longest),
    }
}

struct Side {
    video: Video,
    ram: Box<Ram>,
    picture: Picture,
}

impl Side {
    fn new(kind: CrtcType, seed: u64) -> Self {
        let mut side = Self {
            video: Video::new(kind),
            ram: Box::new([0; 0x10000]),
            picture: Picture::new(),
        };
        Rng::with_seed(seed).fill(&mut side.ram[..]);
        for (register, value) in (0..).zip(STANDARD) {
            Action::Crtc(register, value).perform(&mut side.video, &mut side.ram);
        }
        for pen in 0..17 {
            side.video.gate_array_write(pen);
            side.video.gate_array_write(0x40 | pen);
        }
        side
    }

    /// A snapshot may hold any counters.
    fn scramble_counters(&mut self, mut rng: Rng) {
        let mut registers = self.video.registers();
        (registers.character, registers.raster) = (rng.u8(..70), rng.u8(..10));
        (registers.row, registers.interrupt_lines) = (rng.u8(..42), rng.u8(..));
        let mut at_times = || (rng.u8(..4) == 0).then(|| rng.u8(..));
        registers.adjust_lines = at_times();
        registers.hsync_characters = at_times();
        registers.vsync_lines = at_times();
        registers.resync_delay = rng.u8(..8);
        self.video.set_registers(&registers);
        (self.picture).open_row(self.video.monitor.line, self.video.look());
    }

    fn write_early(&mut self, register: u8, value: u8) {
        self.video.crtc_write(0, register);
        (self.video).crtc_write_early(value, &self.ram, &mut self.picture);
    }

    fn outputs(&self) -> (bool, bool, u64) {
        let video = &self.video;
        (video.interrupt(), video.vsync(), video.frames())
    }
}

/// A side that is run only when the bus would run it.
struct Lagging {
    side: Side,
    journal: Vec<Write>,
    forecast: Forecast,
}

impl Lagging {
    fn catch_up(&mut self, now: Micros) {
        let Side {
            video,
            ram,
            picture,
        } = &mut self.side;
        video.replay(&mut self.journal, now, &self.forecast, ram, picture);
        self.journal.clear();
        self.forecast = video.forecast();
    }

    /// Returns whether `action` could be done without catching up.
    fn defer(&mut self, action: Action, now: Micros) -> bool {
        let Side { video, ram, .. } = &mut self.side;
        let write = match action {
            Action::Crtc(register, value) => {
                video.crtc_write(0, register);
                let Some(write) = video.crtc_write_for_later(now, value, &self.forecast) else {
                    return !video.crtc_write_matters(1, value);
                };
                self.forecast.allow_for(write);
                Some(write)
            }
            Action::GateArray(value @ ..0x40) => {
                video.gate_array_write(value);
                None
            }
            Action::GateArray(value @ 0x80..) => return !video.changes_mode_or_count(value),
            Action::GateArray(value) => video.ink_write(now, value),
            Action::Poke(address, value) => {
                let value = std::mem::replace(&mut ram[usize::from(address)], value);
                let Forecast { banks, slices, .. } = self.forecast;
                (banks >> (address >> 14) & 1 != 0 && slices.include(address)).then_some(Write {
                    time: now as u32,
                    place: address,
                    target: Target::Memory,
                    value,
                })
            }
            Action::Acknowledge | Action::Look => return false,
        };
        self.journal.extend(write);
        true
    }
}

/// The exact side steps, paints every row and uses no SIMD.
fn run_in_lockstep(kind: CrtcType, seed: u64, duration: Micros) {
    let mut rng = Rng::with_seed(seed);
    let (mut side, mut exact) = (Side::new(kind, seed), Side::new(kind, seed));
    if seed % 2 == 1 {
        side.scramble_counters(rng.clone());
        exact.scramble_counters(rng.clone());
    }
    let mut fast = Lagging {
        forecast: side.video.forecast(),
        journal: Vec::new(),
        side,
    };
    exact.picture.forgo_simd();
    let wildness = [0, 1, 2, 5, 10][rng.usize(..5)];
    let longest_gap = [30, 300, 3000, 9000][rng.usize(..4)];
    let splits = rng.u8(0..3) == 0;
    let raster_writes_in_a_row = [0, 0, 10, 200][rng.usize(..4)];
    let mut now = 0;
    while now < duration {
        let due = now + next_gap(&mut rng, &exact.video, longest_gap);
        while now < due {
            now += 1;
            let frames = exact.video.frames();
            exact.video.step_to(now, &exact.ram, &mut exact.picture);
            if fast.forecast.deadline <= now {
                fast.catch_up(now);
                assert_eq!(fast.side.video, exact.video, "{kind:?} seed {seed}");
            }
            assert_eq!(
                fast.side.outputs(),
                exact.outputs(),
                "{kind:?} seed {seed} late at {now}"
            );
            if exact.video.frames() != frames {
                let same = fast.side.picture.pixels() == exact.picture.pixels();
                assert!(same, "{kind:?} seed {seed}: pixels differ at {now}");
                exact.picture.distrust_rows();
            }
        }
        let action = if rng.u8(0..=raster_writes_in_a_row) != 0 {
            raster_write(&mut rng, &exact.video)
        } else if splits && rng.bool() {
            split_write(&mut rng)
        } else {
            next_action(&mut rng, &exact.video, wildness)
        };
        if let Action::Crtc(register, value) = action {
            exact.video.crtc_write(0, register);
            if exact.video.takes_early_write() && rng.bool() {
                fast.catch_up(now);
                fast.side.write_early(register, value);
                exact.write_early(register, value);
                (now, fast.forecast) = (now + 1, fast.side.video.forecast());
                continue;
            }
        }
        action.perform(&mut exact.video, &mut exact.ram);
        if !fast.defer(action, now) {
            fast.catch_up(now);
            action.perform(&mut fast.side.video, &mut fast.side.ram);
            fast.forecast = fast.side.video.forecast();
            assert_eq!(fast.side.video, exact.video, "{kind:?} seed {seed}");
        }
    }
}

#[test]
fn fast_path_matches_the_specification_on_every_type() {
    let seeds = std::env::var("AYOCPC_SEEDS").map_or(60, |count| count.parse().unwrap());
    for kind in CrtcType::ALL {
        for seed in 0..seeds {
            run_in_lockstep(kind, seed, 200_000);
        }
    }
}

#[test]
fn simd_matches_portable_for_every_byte_and_mode() {
    let Some(simd) = Simd::detect() else { return };
    let palette = std::array::from_fn(|pen| 0x0F_0B_07 * (pen as u32 + 1));
    let bytes: [u8; 256] = std::array::from_fn(|byte| byte as u8);
    for mode in 0..4 {
        let (mut expected, mut found) = ([[0; _]; 64], [[0; _]; 64]);
        Portable.groups(mode, &palette, bytes.as_chunks().0, &mut expected);
        simd.groups(mode, &palette, bytes.as_chunks().0, &mut found);
        assert_eq!(found, expected, "mode {mode}");
        for bits in bytes.map(|byte| u32::from(byte) << (8 * mode)) {
            assert_eq!(simd.bits(&palette, bits), Portable.bits(&palette, bits));
        }
        for pens in PENS[usize::from(mode)] {
            assert_eq!(
                simd.colours(&palette, pens),
                Portable.colours(&palette, pens)
            );
        }
    }
}
