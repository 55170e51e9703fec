use super::edges::Edges;
use super::*;

fn set(ay: &mut Ay, now: Micros, register: u8, value: u8) {
    ay.select(register);
    ay.write(now, value);
}

fn playing(registers: &[(u8, u8)]) -> Ay {
    let mut ay = Ay::default();
    for &(register, value) in registers {
        set(&mut ay, 0, register, value);
    }
    levels(&mut ay, 0);
    ay
}

fn levels(ay: &mut Ay, now: Micros) -> Vec<Level> {
    let mut levels = Vec::new();
    ay.drain_levels(now, &mut levels);
    levels
}

#[test]
fn leaping_equals_stepping_with_or_without_a_listener() {
    for seed in 0..200 {
        let mut random = fastrand::Rng::with_seed(seed);
        let [mut stepped, mut leapt, mut muted] = [(); 3].map(|()| playing(&[]));
        muted.set_output_wanted(false);
        let mut now = 0;
        for _ in 0..150 {
            now += random.u64(..4096) >> random.u8(..8);
            let register = random.u8(..14);
            // Short periods make the most edges.
            let value = random.u8(..)
                >> if (7..=10).contains(&register) {
                    0
                } else {
                    random.u8(..8)
                };
            stepped.step_to(now);
            for ay in [&mut stepped, &mut leapt, &mut muted] {
                set(ay, now, register, value);
            }
            // A write of a sample may leave the generators behind.
            for mut ay in [leapt.clone(), muted.clone()] {
                ay.run_to(now);
                assert_eq!(stepped, ay, "seed {seed}");
            }
        }
        assert_eq!(levels(&mut stepped, now), levels(&mut leapt, now));
        assert_eq!(levels(&mut muted, now), []);
    }
}

#[test]
fn a_tone_of_period_142_is_concert_a_on_its_own_side() {
    let mut ay = playing(&[(0, 142), (7, 0x3E), (8, 15)]);
    let second = levels(&mut ay, 1_000_000);
    assert_eq!(second.len() / 2, 440);
    assert!(second.iter().all(|level| level.right == 0));
}

#[test]
fn channel_b_is_in_the_middle_and_quieter_on_each_side() {
    let mut ay = playing(&[(7, 0x3F)]);
    set(&mut ay, 10, 9, 15);
    set(&mut ay, 20, 10, 15);
    let [middle, both] = levels(&mut ay, 30)[..] else {
        panic!("two writes make two levels");
    };
    assert_eq!(middle.left, middle.right);
    assert!(both.right - middle.right > 2 * middle.right);
}

/// With tone and noise off the volume goes straight to the output, at the time of the write.
#[test]
fn samples_follow_the_volume_register() {
    let mut ay = playing(&[(7, 0x3F)]);
    for volume in 1..16 {
        set(&mut ay, 61 * u64::from(volume), 8, volume);
    }
    let ramp = levels(&mut ay, 1000);
    assert_eq!(ramp.len(), 15);
    for pair in ramp.windows(2) {
        assert_eq!(pair[1].time - pair[0].time, 61);
        let ratio = f64::from(pair[1].left) / f64::from(pair[0].left);
        assert!((1.15..1.65).contains(&ratio), "{ratio}");
    }
}

#[test]
fn silent_and_steady_channels_have_no_edges() {
    let silent = playing(&[(0, 1), (6, 1), (7, 0)]);
    let steady = playing(&[(0, 1), (7, 0x3F), (8, 15)]);
    let mut faded = playing(&[(0, 1), (7, 0), (8, USE_ENVELOPE), (11, 1), (13, 0)]);
    faded.run_to(1000);
    for ay in [silent, steady, faded] {
        assert!(Edges::before(1 << 40, &ay).is_none());
    }
}

#[test]
fn envelopes_have_the_shapes_of_the_data_sheet() {
    let shapes = [
        r"\__", r"\__", r"\__", r"\__", "/__", "/__", "/__", "/__", //
        r"\\\", r"\__", r"\/\", r"\^^", "///", "/^^", r"/\/", "/__",
    ];
    for (shape, drawing) in (0..).zip(shapes) {
        let mut ay = playing(&[(8, USE_ENVELOPE), (11, 3), (13, shape)]);
        for (ramp, stroke) in (0..).zip(drawing.chars()) {
            for step in 0..16 {
                ay.run_to((ramp * 16 + u64::from(step)) * 3 * 16);
                let expected = match stroke {
                    '/' => step,
                    '\\' => 15 - step,
                    '^' => 15,
                    _ => 0,
                };
                assert_eq!(
                    amplitude(&ay.registers, ay.envelope, 0),
                    expected,
                    "shape {shape}"
                );
            }
        }
    }
}

#[test]
fn noise_is_a_maximal_17_bit_sequence() {
    let mut ay = playing(&[(6, 1), (7, 0x37), (8, 15)]);
    let cycle = 16 * ((1 << 17) - 1);
    assert_eq!(levels(&mut ay, cycle).len(), 1 << 16);
    assert_eq!(ay.noise, Noise::default());
}
