//! The 8255, the AY, the keyboard and the disc controller, reached as programs reach them. Each
//! chip's own tests lie beside it in the core.

use ayocpc_cpc::{CrtcType, Key, MICROS_PER_SECOND, Machine, Model};
use ayocpc_driver::{Driver, SAMPLE_RATE};
use ayocpc_media::{Disc, Format, amsdos};
use ayocpc_session::state_file;
use ayocpc_tests::{Firmware, bare_machine, boot};

const JUMP_TO_SELF: [u8; 2] = [0x18, 0xFE];

/// `LD BC,port*256+value` and `OUT (C),C` for each pair: 7 µs in all.
fn outs(writes: &[(u8, u8)]) -> Vec<u8> {
    let out = |&(port, value): &(u8, u8)| [0x01, value, port, 0xED, 0x49];
    writes.iter().flat_map(out).collect()
}

fn select_ay(register: u8) -> Vec<u8> {
    outs(&[(0xF4, register), (0xF6, 0xC0), (0xF6, 0)])
}

/// The frequency of the left side over the next second, from its rises through zero.
fn pitch(cpc: &mut Driver) -> usize {
    let mut samples = Vec::new();
    cpc.start_sound();
    cpc.wait(1.25);
    cpc.drain_samples(&mut samples);
    let left: Vec<i16> = samples.into_iter().step_by(2).collect();
    let second = &left[left.len() - SAMPLE_RATE as usize..];
    second
        .windows(2)
        .filter(|pair| pair[0] < 0 && pair[1] >= 0)
        .count()
}

/// A sample player holds the AY's write function and changes only port A.
#[test]
fn volumes_written_in_a_loop_are_heard_at_the_pace_of_the_loop() {
    let write = outs(&[(0xF4, 0x3F), (0xF6, 0x80), (0xF6, 0)]);
    let start = [
        outs(&[(0xF7, 0x82)]),
        select_ay(7),
        write,
        select_ay(8),
        outs(&[(0xF6, 0x80)]),
    ]
    .concat();
    let jump_back = vec![0xC3, start.len() as u8, 0];
    // Two writes, 483 NOPs and the jump take 500 µs.
    let cycle = [
        outs(&[(0xF4, 15)]),
        vec![0; 243],
        outs(&[(0xF4, 0)]),
        vec![0; 240],
        jump_back,
    ];
    let machine = bare_machine(CrtcType::Type0, &[start, cycle.concat()].concat());
    assert!(pitch(&mut Driver::new(machine)).abs_diff(2000) <= 1);
}

/// Only the ASIC's 8255 keeps port C through a change of mode.
#[test]
fn a_program_can_tell_crtc_type_3_from_type_4() {
    let read_port_c = vec![0x05, 0xED, 0x78];
    let writes = outs(&[(0xF7, 0x82), (0xF6, 0x0F), (0xF7, 0x82)]);
    let code = [writes, read_port_c, JUMP_TO_SELF.to_vec()].concat();
    for (crtc, port_c) in [(CrtcType::Type3, 0x0F), (CrtcType::Type4, 0)] {
        let mut machine = bare_machine(crtc, &code);
        machine.run_until(100);
        assert_eq!(machine.registers().a, port_c);
    }
}

#[test]
#[cfg_attr(not(amstrad_roms), ignore = "needs Amstrad's ROMs")]
fn basic_plays_concert_a() {
    let mut cpc = boot(Model::Cpc464, Firmware::Amstrad);
    cpc.type_text("sound 1,142,300,15\n").unwrap();
    assert!(pitch(&mut cpc).abs_diff(440) <= 1);
}

#[test]
#[cfg_attr(not(amstrad_roms), ignore = "needs Amstrad's ROMs")]
fn basic_sees_the_main_button_of_each_joystick_as_16() {
    for (number, joystick) in [Key::JOYSTICK_0, Key::JOYSTICK_1].into_iter().enumerate() {
        let mut cpc = boot(Model::Cpc6128, Firmware::Amstrad);
        let line = format!("j=0:while j=0:j=joy({number}):wend:print \"joy\";j\n");
        cpc.type_text(&line).unwrap();
        cpc.set_key(joystick[4], true);
        cpc.until("joy 16", 1.0).unwrap();
    }
}

fn with_blank_disc(drive: u8) -> Driver {
    let mut cpc = boot(Model::Cpc6128, Firmware::Amstrad);
    let fdc = cpc.machine_mut().fdc_mut().unwrap();
    fdc.drive_mut(drive)
        .insert(Disc::blank(Format::Data), false);
    cpc
}

#[test]
#[cfg_attr(not(amstrad_roms), ignore = "needs Amstrad's ROMs")]
fn amsdos_saves_to_drive_b_and_finds_drive_a_empty() {
    let mut cpc = with_blank_disc(1);
    cpc.machine_mut().poke_bytes(0x4000, &[0xA5; 5000]);
    cpc.type_text("save \"b:x.bin\",b,&4000,5000:cat\n")
        .unwrap();
    cpc.until("Drive A: disc missing", 20.0).unwrap();
    let disc = cpc.machine().fdc().unwrap().drive(1).disc().unwrap();
    let file = amsdos::read(disc, &"X.BIN".parse().unwrap()).unwrap();
    assert_eq!(file[128..][..5000], [0xA5; 5000]);
}

#[test]
#[cfg_attr(not(amstrad_roms), ignore = "needs Amstrad's ROMs")]
fn a_state_saved_at_any_stage_of_a_disc_write_goes_on_the_same() {
    let mut cpc = with_blank_disc(0);
    cpc.type_text("save \"x\",b,0,3000\n").unwrap();
    let end = cpc.machine().now() + 5 * MICROS_PER_SECOND;
    let mut interrupted = Machine::from_state(&cpc.machine().state()).unwrap();
    while interrupted.now() < end {
        interrupted.run_until(end.min(interrupted.now() + 53_011));
        let file = state_file::encode(&interrupted.state()).unwrap();
        interrupted = Machine::from_state(&state_file::decode(&file).unwrap()).unwrap();
    }
    cpc.machine_mut().run_until(end);
    assert!(cpc.machine().fdc().unwrap().drive(0).writes() >= 7);
    assert!(interrupted.fdc() == cpc.machine().fdc());
    assert!(interrupted.ram() == cpc.machine().ram());
}
