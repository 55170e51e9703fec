//! Saving and restoring the video chips.

use ayocpc_cpc::video::Video;
use fastrand::Rng;
use serde_json::Value;

use crate::rig::{Rig, STANDARD};

fn disturb(rig: &mut Rig, rng: &mut Rng) {
    let register = rng.u8(..14);
    let value = match rng.u8(..3) {
        0 => rng.u8(..),
        _ => STANDARD[usize::from(register)],
    };
    rig.set(register, value)
        .video
        .gate_array_write(rng.u8(..0xC0));
}

#[test]
fn a_run_split_anywhere_by_a_save_and_restore_ends_the_same() {
    for seed in 0..20 {
        let [mut whole, mut split] = [(); 2].map(|()| Rig::new(seed % 5));
        let mut rng = Rng::with_seed(seed.into());
        for _ in 0..100 {
            let (first, second) = (rng.u64(..400), rng.u64(..400));
            whole.run(first + second);
            let saved = serde_json::to_string(&split.run(first).video).unwrap();
            split.video = serde_json::from_str(&saved).unwrap();
            split.run(second);
            assert_eq!(split.video, whole.video, "seed {seed}");
            disturb(&mut whole, &mut rng.clone());
            disturb(&mut split, &mut rng);
        }
    }
}

/// Changes some of the numbers and flags in `value`, other than the clock.
fn damage(value: &mut Value, rng: &mut Rng) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| damage(item, rng)),
        Value::Object(fields) => (fields.iter_mut())
            .filter(|(name, _)| *name != "time")
            .for_each(|(_, field)| damage(field, rng)),
        _ if rng.u8(..12) != 0 => {}
        Value::Bool(flag) => *flag = !*flag,
        Value::Number(_) if rng.u8(..8) == 0 => *value = rng.i16(..).into(),
        Value::Number(_) => *value = rng.u8(..).into(),
        _ => {}
    }
}

#[test]
fn a_damaged_state_still_makes_frames() {
    let mut rng = Rng::with_seed(1);
    let mut tried = 0;
    for kind in 0..5 {
        let mut rig = Rig::new(kind);
        let sound = serde_json::to_value(&rig.video).unwrap();
        for _ in 0..150 {
            let mut state = sound.clone();
            damage(&mut state, &mut rng);
            let Ok(video) = serde_json::from_value::<Video>(state) else {
                continue;
            };
            let (frames, start) = (video.frames(), video.time());
            rig.video = video;
            while rig.video.frames() == frames {
                let wait = rig.video.deadline() - rig.video.time();
                // The beam may be 32,768 columns short of its line, and a frame from the end.
                assert!(wait > 0 && rig.video.time() - start < 60_000);
                rig.run(wait);
            }
            tried += 1;
        }
    }
    assert!(tried > 300);
}

/// A snapshot has the counters but not the monitor, which must not have to hunt for sync.
#[test]
fn a_picture_is_steady_from_the_first_frame_after_its_registers_are_loaded() {
    let mut original = Rig::new(0);
    Rng::with_seed(2).fill(&mut original.ram[..]);
    let mut copy = Rig::new(0);
    copy.ram = original.ram.clone();
    copy.video
        .set_registers(&original.seek(33, 3, 17).video.registers());
    assert_eq!(copy.finish_frame(), original.finish_frame());
    assert!(copy.picture.pixels()[768..] == original.picture.pixels()[768..]);
}
