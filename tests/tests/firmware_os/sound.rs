//! The sound manager, judged by the sound chip's registers.

use ayocpc_tests::{Model, under_both_firmwares};
use fastrand::Rng;

use crate::rig::{CODE, DATA, LAYOUTS, NOTHING, Rig, a, hl};

const EVENT: u16 = DATA + 0x100;
const INTERRUPTS_PER_STEP: usize = 3;
const VOLUME_A: usize = 8;
const VOLUME_B: usize = 9;
const HOLD: u8 = 0x40;

/// The block that SOUND QUEUE takes: status, two envelopes, period, noise, volume, duration.
type Sound = [u8; 9];

fn note(status: u8, envelopes: u8, volume: u8, duration: i16) -> Sound {
    let [low, high] = duration.to_le_bytes();
    [status, envelopes, envelopes, 100, 0, 0, volume, low, high]
}

fn queue(rig: &mut Rig, sound: Sound) -> bool {
    rig.poke(DATA, &sound);
    rig.call("SOUND_QUEUE", hl(DATA)).carry()
}

fn define(rig: &mut Rig, kind: &str, number: u8, envelope: &[u8]) {
    rig.poke(DATA, envelope);
    rig.call(&format!("SOUND_{kind}_ENVELOPE"), a(number).hl(DATA));
}

/// All but the keyboard's port.
fn registers(rig: &mut Rig) -> Vec<u8> {
    rig.machine().peripherals().registers().ay[..14].to_vec()
}

/// The registers now, and after each further hundredth of a second.
fn listen(rig: &mut Rig, steps: usize) -> Vec<Vec<u8>> {
    let step = |_| {
        let heard = registers(rig);
        (0..INTERRUPTS_PER_STEP).for_each(|_| rig.wait_interrupt());
        heard
    };
    (0..steps).map(step).collect()
}

fn column(heard: &[Vec<u8>], register: usize) -> Vec<u8> {
    heard.iter().map(|step| step[register]).collect()
}

under_both_firmwares! {
    fn envelopes_shape_the_volume_and_the_period(firmware) {
        for model in LAYOUTS {
            let mut rig = Rig::new(model, firmware);
            define(&mut rig, "AMPL", 1, &[2, 2, 3, 1, 0, 2, 2]);
            define(&mut rig, "TONE", 1, &[0x82, 2, 5, 1, 0xF0, 50, 1]);
            rig.wait_interrupt();
            queue(&mut rig, note(1, 1, 4, -2));
            let heard = listen(&mut rig, 9);
            assert_eq!(column(&heard, VOLUME_A), [7, 10, 2, 2, 5, 8, 2, 2, 0]);
            assert_eq!(column(&heard, 0)[..6], [105, 110, 50, 55, 60, 50]);
        }
    }

    fn the_464_doubles_a_plain_volume(firmware) {
        for (model, volume) in [(Model::Cpc464, 10), (Model::Cpc6128, 5)] {
            let mut rig = Rig::new(model, firmware);
            queue(&mut rig, note(1, 0, 5, 20));
            assert_eq!(registers(&mut rig)[VOLUME_A], volume);
        }
    }

    fn a_rendezvous_waits_for_both_channels(firmware) {
        let mut rig = Rig::new(Model::Cpc6128, firmware);
        rig.wait_interrupt();
        queue(&mut rig, note(0b010_001, 0, 7, 2));
        assert_eq!(rig.call("SOUND_CHECK", a(1)).a, 0b010_011);
        queue(&mut rig, note(0b000_010, 0, 3, 2));
        queue(&mut rig, note(0b001_010, 0, 9, 1));
        let heard = listen(&mut rig, 5);
        assert_eq!(column(&heard, VOLUME_A), [0, 0, 7, 7, 0]);
        assert_eq!(column(&heard, VOLUME_B), [3, 3, 9, 0, 0]);
    }

    fn a_full_queue_refuses_and_its_event_tells_of_room(firmware) {
        let mut rig = Rig::new(Model::Cpc6128, firmware);
        let accepted = [(); 5].map(|()| queue(&mut rig, note(HOLD | 1, 0, 7, 50)));
        assert_eq!(accepted, [true, true, true, true, false]);
        rig.call("KL_INIT_EVENT", hl(EVENT).bc(0x0300).de(CODE));
        rig.call("SOUND_ARM_EVENT", a(1).hl(EVENT));
        assert!(!rig.call("KL_POLL_SYNCHRONOUS", NOTHING).carry());
        rig.call("SOUND_RELEASE", a(1));
        assert!(rig.call("KL_POLL_SYNCHRONOUS", NOTHING).carry());
        assert_eq!(rig.call("SOUND_CHECK", a(1)).a, 0x81);
    }

    fn the_bell_can_be_held_continued_and_reset(firmware) {
        let mut rig = Rig::new(Model::Cpc6128, firmware);
        rig.print("\x07");
        let ringing = [90, 0, 90, 0, 90, 0, 0, 0x38, 11, 11, 11];
        assert_eq!(registers(&mut rig)[..11], ringing);
        assert!(rig.call("SOUND_HOLD", NOTHING).carry());
        rig.wait_frames(50);
        assert_eq!(registers(&mut rig)[VOLUME_A], 0);
        rig.call("SOUND_CONTINUE", NOTHING);
        assert_eq!(registers(&mut rig)[..11], ringing);
        rig.call("SOUND_RESET", NOTHING);
        assert_eq!(registers(&mut rig)[7..11], [0x3F, 0, 0, 0]);
    }
}

fn random_envelope(rng: &mut Rng, special_section: u8, flags: u8) -> Vec<u8> {
    let sections = rng.u8(..5);
    let mut envelope = vec![sections | flags & rng.u8(..)];
    for _ in 0..sections {
        let special = rng.u8(..5) == 0;
        let first = rng.u8(..5) | if special { special_section } else { 0 };
        envelope.extend([first, rng.i8(-3..4) as u8, rng.u8(1..5)]);
    }
    envelope
}

fn random_sound(rng: &mut Rng) -> Sound {
    let status = [1 << rng.u8(..3), rng.u8(..8), rng.u8(..)][rng.usize(..3)];
    let mut sound = note(status, rng.u8(..4), rng.u8(..16), rng.i16(-2..9));
    sound[3] = rng.u8(..3) * 100;
    sound[5] = rng.u8(..2) * rng.u8(..32);
    sound
}

fn is_playing(rig: &mut Rig) -> bool {
    let active_channels = rig.variable(0xB1EE, 0xB552);
    rig.peek(active_channels, 1) != [0]
}

/// Plays what the seed composes. Gives each call's result, and each state of the chip in turn.
fn perform(rig: &mut Rig, seed: u64) -> (Vec<u8>, Vec<Vec<u8>>) {
    let mut rng = Rng::with_seed(seed);
    rig.call("SOUND_RESET", NOTHING);
    for number in 1..3 {
        define(rig, "AMPL", number, &random_envelope(&mut rng, 0x88, 0));
        define(rig, "TONE", number, &random_envelope(&mut rng, 0xF0, 0x80));
    }
    // Sounds start only from silence, so that how long a call takes cannot matter.
    let (mut results, mut heard) = (Vec::new(), Vec::new());
    for _ in 0..rng.u8(1..6) {
        let mut sound = random_sound(&mut rng);
        sound[0] |= HOLD;
        results.push(queue(rig, sound).into());
    }
    for channel in [1, 2, 4, 4, 2, 1] {
        results.push(rig.call("SOUND_CHECK", a(channel)).a);
        rig.wait_interrupt();
        rig.call("SOUND_RELEASE", a(channel));
        heard.push(registers(rig));
        while is_playing(rig) {
            rig.wait_interrupt();
            heard.push(registers(rig));
        }
    }
    heard.dedup();
    (results, heard)
}

#[test]
#[cfg_attr(not(amstrad_roms), ignore = "needs Amstrad's ROMs")]
fn random_sounds_set_the_registers_as_amstrads_firmware_does() {
    for model in LAYOUTS {
        let mut rigs = Rig::pair(model);
        for seed in 0..150 {
            let [theirs, ours] = rigs.each_mut().map(|rig| perform(rig, seed));
            assert_eq!(theirs, ours, "seed {seed} on the {model}");
        }
    }
}
