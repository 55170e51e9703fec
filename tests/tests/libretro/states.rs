use ayocpc_libretro::abi::*;

use crate::front_end::{Core, shared};
use crate::playing::{RESULT, disc_with};

const BUSY: &str = "10 n=n+1:PLOT RND*640,RND*400:PRINT n;INKEY$;:SOUND 135,100+n,9,12:GOTO 10";

impl Core {
    /// One frame as RetroArch runs it to look one ahead.
    pub fn run_ahead(&self) {
        let (unseen, seen, guessing) = (0b000, 0b011, 0b100);
        shared(|shared| shared.uses = Some(unseen));
        self.run(1);
        let state = self.save();
        shared(|shared| shared.uses = Some(seen));
        self.run(1);
        shared(|shared| shared.uses = Some(guessing));
        assert!(self.restore(&state));
        shared(|shared| shared.uses = None);
    }
}

#[test]
fn the_same_state_and_input_give_the_same_state_and_picture() {
    let core = Core::running(BUSY);
    core.tap(
        DEVICE_JOYPAD,
        &[DEVICE_ID_JOYPAD_SELECT, DEVICE_ID_JOYPAD_RIGHT],
    );
    let start = core.save();
    let play = || {
        core.tap(DEVICE_JOYPAD, &[DEVICE_ID_JOYPAD_RIGHT, DEVICE_ID_JOYPAD_B]);
        (core.save(), shared(|shared| shared.picture.clone()))
    };
    let first = play();
    assert!(first.0 != start && first.0.len() == start.len());
    assert!(core.restore(&start) && core.save() == start && play() == first);
    assert!(core.load(None) && core.restore(&start));
    let in_another_run = play();
    let used = first.0.len().min(in_another_run.0.len());
    assert!(in_another_run.0[..used] == first.0[..used] && in_another_run.1 == first.1);
}

#[test]
fn run_ahead_shows_the_next_picture_and_sounds_the_same() {
    let [plain, ahead] = [false, true].map(|runs_ahead| {
        let core = Core::running(BUSY);
        if runs_ahead {
            // Both runs then miss the same frame's sound.
            (0..50).for_each(|_| core.run_ahead());
        } else {
            shared(|shared| shared.uses = Some(0));
            core.run(1);
            shared(|shared| shared.uses = None);
            core.run(50);
        }
        shared(|shared| (shared.picture.clone(), shared.sound.clone()))
    });
    assert!(plain.1.iter().any(|&sample| sample > 1000));
    assert!(plain.0 == ahead.0, "the picture");
    assert!(plain.1 == ahead.1, "the sound");
}

#[test]
fn a_frame_changes_little_of_the_state_so_that_rewind_reaches_far() {
    let core = Core::new();
    core.write("game.dsk", disc_with(BUSY));
    assert!(core.load(Some("game.dsk")));
    core.run(300);
    for _ in 0..20 {
        let before = core.save();
        core.run(1);
        let changes = (before.iter().zip(core.save())).filter(|&(&old, new)| old != new);
        assert!(changes.count() < 8_000);
    }
}

#[test]
fn a_damaged_state_is_refused_or_runs() {
    let core = Core::running(BUSY);
    let state = core.save();
    let used = state.iter().rposition(|&byte| byte != 0).unwrap();
    for length in [0, 14, 20, 140_000, used] {
        assert!(!core.restore(&state[..length]), "{length}");
    }
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..100 {
        let mut damaged = state.clone();
        damaged[used - random.usize(..3000)] = random.u8(..);
        core.restore(&damaged);
        core.run(1);
    }
    assert!(core.restore(&state));
}

#[test]
fn a_state_of_version_1_carries_on() {
    let core = Core::new();
    assert!(core.load(None));
    let packed = include_bytes!("../../data/libretro/version-1.state.gz");
    let mut state = Vec::new();
    std::io::Read::read_to_end(&mut flate2::read::GzDecoder::new(&packed[..]), &mut state).unwrap();
    assert!(core.restore(&state));
    // It waits for a key with the on-screen keyboard open at the 1, and then runs a program on
    // its disc that stores the key's code.
    core.tap(DEVICE_JOYPAD, &[DEVICE_ID_JOYPAD_B]);
    core.run_until(RESULT, b'1');
}
