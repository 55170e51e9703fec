//! Typing, reading the screen and recording, with real firmware.

use ayocpc_driver::{Driver, Error, SAMPLE_RATE};
use ayocpc_tests::{Firmware, MODELS, Model, boot, under_both_firmwares};

fn enter(cpc: &mut Driver, line: &str) {
    cpc.type_text(&format!("{line}\n")).unwrap();
}

#[test]
#[cfg_attr(not(amstrad_roms), ignore = "needs Amstrad's ROMs")]
fn an_empty_loop_takes_as_long_as_on_a_real_machine() {
    for (model, ticks) in [(Model::Cpc464, 3212), (Model::Cpc6128, 3182)] {
        let mut cpc = boot(model, Firmware::Amstrad);
        enter(&mut cpc, "cls:t=time:for i=1 to 10000:next:print time-t");
        cpc.wait(12.0);
        let screen = cpc.screen_text();
        let measured: i32 = screen.lines().next().unwrap().trim().parse().unwrap();
        assert!(measured.abs_diff(ticks) <= 2, "{model}: {measured}");
    }
}

under_both_firmwares! {
    fn memory_and_random_numbers_after_reset(firmware) {
        for (model, memory) in [(Model::Cpc464, "43903  43533"), (Model::Cpc6128, "42619  42249")] {
            let mut cpc = boot(model, firmware);
            enter(&mut cpc, "print himem;fre(0);rnd;rnd");
            cpc.until(&format!("{memory}  0.271940658  0.528612386"), 1.0).unwrap();
        }
    }

    fn a_464_catalogues_its_tape(firmware) {
        let mut cpc = boot(Model::Cpc464, firmware);
        enter(&mut cpc, "cat");
        cpc.until("Press PLAY then any key", 1.0).unwrap();
    }

    fn every_character_can_be_typed_and_read_back(firmware) {
        let text: String = (' '..='~').chain("£aabbAAaA11".chars()).collect();
        for model in MODELS {
            let mut cpc = boot(model, firmware);
            cpc.type_text(&text).unwrap();
            assert!(cpc.screen_contains(&text), "{}", cpc.screen_text());
        }
    }

    fn typing_ahead_of_a_busy_program_loses_nothing(firmware) {
        let text = "far more characters than the key buffer can hold";
        let mut cpc = boot(Model::Cpc6128, firmware);
        enter(&mut cpc, "for i=1 to 9000:next");
        cpc.type_text(text).unwrap();
        cpc.until(text, 5.0).unwrap();
    }

    fn text_is_read_in_any_mode_ink_and_paper_after_scrolling(firmware) {
        for mode in 0..3 {
            let mut cpc = boot(Model::Cpc6128, firmware);
            let line = r#"pen i:paper i+1:print "row";i"#;
            enter(&mut cpc, &format!("mode {mode}:for j=0 to 69:i=j mod 14:{line}:next"));
            cpc.wait(8.0);
            let rows: String = (0..14).map(|i| format!("row {i}\n")).collect();
            assert!(cpc.screen_contains(&(rows + "Ready")), "{}", cpc.screen_text());
        }
    }

    fn the_transcript_has_each_byte_once(firmware) {
        let mut cpc = boot(Model::Cpc6128, firmware);
        cpc.start_transcript();
        enter(&mut cpc, r#"for i=1 to 3000:print "~";:next"#);
        cpc.wait(30.0);
        let tildes = cpc.take_transcript().iter().filter(|&&byte| byte == b'~').count();
        assert!((3000..=3001).contains(&tildes), "{tildes}, with or without the echo");
    }

    fn a_tone_has_its_pitch_and_its_side(firmware) {
        let mut cpc = boot(Model::Cpc464, firmware);
        enter(&mut cpc, "sound 1,125,300,15");
        cpc.start_sound();
        // The output's offset settles first.
        cpc.wait(0.2);
        cpc.drain_samples(&mut Vec::new());
        cpc.wait(1.0);
        let mut samples = Vec::new();
        cpc.drain_samples(&mut samples);
        assert!((samples.len() / 2).abs_diff(SAMPLE_RATE as usize) <= 1);
        let left: Vec<_> = samples.iter().step_by(2).collect();
        let rises = left.windows(2).filter(|pair| *pair[0] < 0 && *pair[1] >= 0).count();
        assert!(rises.abs_diff(500) <= 3, "{rises} Hz");
        assert!(samples.iter().skip(1).step_by(2).all(|&right| right == 0));
    }

    fn waiting_in_vain_shows_the_screen(firmware) {
        let error = boot(Model::Cpc6128, firmware).until("never", 0.1).unwrap_err();
        assert!(matches!(&error, Error::Timeout { screen, .. } if screen.contains("Ready")));
    }
}

#[test]
fn a_tape_is_heard_in_the_speaker_and_not_in_a_recording() {
    let mut cpc = boot(Model::Cpc464, Firmware::Builtin);
    let tape = ayocpc_media::Tape::from_bytes(include_bytes!("../../../disks/ayo.cdt")).unwrap();
    let now = cpc.machine().now();
    (cpc.machine_mut().peripherals_mut().deck_mut()).insert(now, tape.clone());
    enter(&mut cpc, "run\"!");
    cpc.wait(3.0);
    cpc.start_sound();
    cpc.set_speaker_rate(Some(SAMPLE_RATE.into()));
    cpc.set_tape_heard(true);
    let position =
        |cpc: &Driver| (cpc.machine().peripherals().deck()).position(cpc.machine().now());
    let start = position(&cpc);
    let (mut heard, mut recorded) = (Vec::new(), Vec::new());
    for _ in 0..25 {
        cpc.run_frame();
        cpc.drain_speaker(&mut heard);
    }
    cpc.drain_samples(&mut recorded);
    let left = Vec::from_iter(heard.into_iter().step_by(2));
    let cycles = left.windows(2).filter(|it| it[0] < 0 && it[1] >= 0).count();
    let mut head = Default::default();
    let levels = Vec::from_iter((start..position(&cpc)).map(|at| tape.level_at(at, &mut head)));
    let on_tape = levels.windows(2).filter(|it| it == &[false, true]).count();
    assert!(
        on_tape > 500 && cycles.abs_diff(on_tape) < 10,
        "{cycles} of {on_tape}"
    );
    assert!(!recorded.is_empty() && recorded.iter().all(|&sample| sample == 0));
}
