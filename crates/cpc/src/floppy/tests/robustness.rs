use super::*;

fn random_track(random: &mut fastrand::Rng) -> Track {
    let sectors = (0..random.usize(..12)).map(|_| Sector {
        st1: random.u8(..) & random.u8(..),
        st2: random.u8(..) & random.u8(..),
        data: vec![7; random.usize(..8) * 128 + random.usize(..2)],
        offset: Some(random.u16(..)),
        ..sector(random.u8(..4), random.u8(..4))
    });
    Track {
        sectors: sectors.collect(),
        size_code: random.u8(..10),
        gap3: random.u8(..),
        length: random.bool().then(|| random.u16(..) >> random.u8(..16)),
        ..Track::default()
    }
}

/// Nothing may depend on how often the host looks, and no bytes may upset the controller.
#[test]
fn a_watched_controller_ends_like_one_left_alone() {
    let codes = [
        READ,
        READ_DELETED,
        READ_TRACK,
        WRITE,
        0x4A,
        0x4D,
        0x51,
        0x0F,
        0x07,
        0x08,
        0x03,
    ];
    for seed in 0..100 {
        let mut random = fastrand::Rng::with_seed(seed);
        let Host {
            fdc: mut watched,
            mut now,
        } = Host::with(random_track(&mut random));
        let mut left_alone = watched.clone();
        for _ in 0..2000 {
            let pause = random.u64(1..1 << 19) >> random.u8(..19);
            for glance in 0..8 {
                watched.read_status(now + pause * glance / 8);
            }
            now += pause;
            let status = watched.read_status(now);
            let byte = match status & 0xF0 {
                main::REQUEST => {
                    codes[random.usize(..codes.len())] | random.u8(..) & random.u8(..) & 0xA0
                }
                _ => random.u8(..4) >> random.u8(..2),
            };
            let motor = (random.u8(..) < 4).then(|| random.u8(..4) > 0);
            for fdc in [&mut watched, &mut left_alone] {
                match motor {
                    Some(on) => fdc.set_motor(now, on),
                    None if status & main::TO_HOST != 0 => _ = fdc.read_data(now),
                    None => fdc.write_data(now, byte),
                }
            }
        }
        assert_eq!(watched, left_alone, "seed {seed}");
    }
}
