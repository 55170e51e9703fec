//! Both engines on a Plus, with random writes to every register of its ASIC.

use ayocpc_cpc::{Machine, Model};
use ayocpc_tests::bare_plus;
use fastrand::Rng;

use crate::lockstep::{
    crashed, crtc, out, program, random_action, raster_action, run_both_engines, run_in_pieces,
    seeds,
};
use crate::plus::{PAGE_IN, PAGE_OUT, poke, unlock};

const LISTS: std::ops::Range<usize> = 0x8000..0x9000;

/// `LD A,(nn); LD (nn),A`
fn keep(from: u16, random: &mut Rng) -> Vec<u8> {
    let [low, high] = from.to_le_bytes();
    vec![0x3A, low, high, 0x32, random.u8(..), random.u8(0x80..)]
}

fn asic_action(random: &mut Rng) -> Vec<u8> {
    let (byte, sprite) = (random.u8(..), 0x6000 + 8 * random.u16(..16));
    match random.u8(..40) {
        0..4 => poke(random.u16(0x4000..0x5000), byte),
        4..8 => poke(sprite + random.u16(..8), byte),
        8 => [poke(sprite + 1, byte % 3), poke(sprite + 3, 0)].concat(),
        9..16 => poke(random.u16(0x6400..0x6440), byte),
        16..19 => poke(0x6800, if byte % 8 == 0 { 0 } else { byte }),
        19..22 => poke(random.u16(0x6801..0x6804), byte),
        22 | 23 => poke(0x6804, byte),
        24 => poke(0x6805, byte),
        25 | 26 => {
            let channel = 0x6C00 + 4 * random.u16(..3);
            [
                poke(channel, byte),
                poke(channel + 1, random.u8(0x80..0x90)),
            ]
            .concat()
        }
        27 => poke(random.u16(0x6C00..0x6C10), byte & 0x83),
        28 | 29 => poke(0x6C0F, byte | random.u8(..)),
        30 | 31 => keep(0x6C0F, random),
        32 => keep(random.u16(0x4000..0x8000), random),
        33 => [
            out(0x7F, PAGE_OUT),
            raster_action(random),
            out(0x7F, PAGE_IN),
        ]
        .concat(),
        // LD HL,nn; LD DE,nn; LD BC,n; LDIR, into the sprites or the palette
        34 => {
            let page = random.choice([0x40, 0x47, 0x4E, 0x60, 0x64]).unwrap();
            vec![
                0x21,
                byte,
                0x90,
                0x11,
                0,
                page,
                0x01,
                byte | 1,
                0,
                0xED,
                0xB0,
            ]
        }
        // A list that may be running.
        35 => poke(random.u16(0x8000..0x9000), byte & 0x4F),
        36 => crtc(2, random.choice([0, 46, 49, 50, 60, 63]).unwrap()),
        // LD B,n; DJNZ $
        _ => vec![0x06, byte | 1, 0x10, 0xFE],
    }
}

fn list_instruction(random: &mut Rng) -> u16 {
    match random.u8(..40) {
        0..3 => 0x1000 | random.u16(..6),
        3 => 0x2000 | random.u16(..6),
        4 => 0x4001,
        5 | 6 => 0x4010,
        7 => random.u16(..) & 0xF033,
        _ => random.u16(..0x1000),
    }
}

fn random_plus(seed: u64) -> Machine {
    let mut random = Rng::with_seed(seed);
    // The handler logs the DMA's status too, clears its interrupts, and moves the raster's on.
    let log_status = [0x3A, 0x0F, 0x6C, 0xDD, 0x77, 0, 0xDD, 0x2C];
    let mut handler = [&log_status[..], &[0xF6, 0x70, 0x32, 0x0F, 0x6C]].concat();
    if seed.is_multiple_of(3) {
        // LD A,IXL; LD (&6800),A
        handler.extend([0xDD, 0x7D, 0x32, 0x00, 0x68]);
    }
    let mut set_up = [unlock(), out(0x7F, PAGE_IN)].concat();
    // LD HL,&9000; LD DE,&4000; LD BC,&400; LDIR
    set_up.extend([0x21, 0, 0x90, 0x11, 0, 0x40, 0x01, 0, 4, 0xED, 0xB0]);
    set_up.extend((0x6400..0x6440).flat_map(|address| poke(address, random.u8(..))));
    let (others, share): (fn(&mut Rng) -> Vec<u8>, _) = match seed % 4 {
        0 => (random_action, 128),
        1 => (random_action, 20),
        2 => (raster_action, 100),
        _ => (raster_action, 0),
    };
    let actions = (0..400).map(|_| match random.u8(..) < share {
        true => others(&mut random),
        false => asic_action(&mut random),
    });
    let code = program(&handler, &set_up, actions);
    let mut machine = bare_plus(Model::Cpc6128Plus, &code);
    random.fill(&mut machine.ram_mut()[0x4000..]);
    for word in machine.ram_mut()[LISTS].as_chunks_mut().0 {
        *word = list_instruction(&mut random).to_le_bytes();
    }
    machine
}

#[test]
fn both_engines_give_the_same_state_interrupts_pixels_and_sound() {
    let levels = (0..seeds(80)).map(|seed| run_both_engines(random_plus, seed).levels.len());
    assert!(levels.sum::<usize>() > 10_000);
}

#[test]
fn both_engines_crash_alike() {
    for seed in 0..seeds(20) {
        run_both_engines(|seed| crashed(random_plus(seed), seed), seed);
    }
}

#[test]
fn any_split_of_a_run_ends_the_same() {
    run_in_pieces(random_plus, seeds(12));
}
