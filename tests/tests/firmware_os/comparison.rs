//! The same seeded calls under both firmwares must give the same registers, variables and pixels.

use std::iter::repeat_n;

use ayocpc_tests::Model;
use fastrand::Rng;

use crate::entries::{Arguments, ENTRIES, Entry, LATER_ENTRIES, MATRIX_TABLES};
use crate::rig::{DATA, Registers, Rig, SCREEN, SCREEN_SIZE};

const CALLS: usize = 20_000;

fn register(registers: Registers, name: &str) -> Option<u16> {
    Some(match name {
        _ if name.starts_with(['+', '-']) => {
            let applies = registers.carry() == name.starts_with('+');
            return register(registers, &name[1..]).filter(|_| applies);
        }
        "a" => registers.a.into(),
        "a=0" => (registers.a == 0).into(),
        "f" => registers.f.into(),
        "carry" => registers.carry().into(),
        "zero" => registers.zero().into(),
        "b" => registers.bc >> 8,
        "e" => registers.de & 0xFF,
        "bc" => registers.bc,
        "de" => registers.de,
        "hl" => registers.hl,
        _ => panic!("no register {name}"),
    })
}

/// The documented variables, by their addresses on a 6128 and a 464, and the memory written to.
const MEMORY: [(&str, u16, u16, usize); 12] = [
    ("screen", SCREEN, SCREEN, SCREEN_SIZE),
    ("matrices and buffers", 0x5000, 0x5000, 0x2900),
    ("key tables", 0xB496, 0xB34C, 250),
    ("locks and delays", 0xB631, 0xB4E7, 4),
    ("graphics", 0xB693, 0xB328, 18),
    ("stream", 0xB6B5, 0xB20C, 1),
    ("cursor", 0xB726, 0xB285, 2),
    ("window and roll count", 0xB729, 0xB288, 5),
    ("pen and paper", 0xB72F, 0xB28F, 2),
    ("mode and offset", 0xB7C3, 0xB1C8, 4),
    ("inks", 0xB7D2, 0xB1D7, 36),
    ("envelopes", 0xB2B6, 0xB61A, 480),
];

fn hardware(rig: &mut Rig) -> impl PartialEq + std::fmt::Debug + use<> {
    let machine = rig.machine();
    let cpu = machine.registers();
    let preserved = (cpu.ix, cpu.iy, cpu.sp, cpu.iff1, cpu.bc_alt);
    let crtc = machine.video().registers().crtc;
    let printed = machine.peripherals_mut().take_printed();
    (preserved, crtc, machine.paging(), printed)
}

fn compare(model: Model, entries: &[Entry]) {
    let mut rng = Rng::with_seed(464);
    let mut rigs = Rig::pair(model);
    let data: Vec<u8> = (0..256).map(|_| rng.u8(..)).collect();
    for rig in &mut rigs {
        rig.poke(DATA, &data);
    }
    let weighted = entries.iter().map(|each| repeat_n(each, each.1 as usize));
    let weighted: Vec<_> = weighted.flatten().collect();
    let mut matrix_tables = MATRIX_TABLES.into_iter().cycle();
    for call in 0..CALLS {
        let &(name, _, arguments, compared) = weighted[rng.usize(..weighted.len())];
        let mut given = arguments.choose(&mut rng);
        if matches!(arguments, Arguments::MatrixTable) {
            // A new table may not overlap the one that it is copied from.
            given.hl = matrix_tables.next().unwrap();
        }
        let results = rigs.each_mut().map(|rig| rig.call(name, given));
        let context = || format!("call {call}: {name} with {given:X?}");
        for each in compared.split_whitespace() {
            let [theirs, ours] = results.map(|result| register(result, each));
            assert_eq!(theirs, ours, "{each} after {}", context());
        }
        for (what, on_6128, on_464, length) in MEMORY {
            let address = rigs[0].variable(on_6128, on_464);
            let [theirs, ours] = rigs.each_ref().map(|rig| rig.peek(address, length));
            assert!(theirs == ours, "{what} after {}", context());
        }
        let [theirs, ours] = rigs.each_mut().map(hardware);
        assert_eq!(theirs, ours, "{}", context());
    }
}

#[test]
#[cfg_attr(not(amstrad_roms), ignore = "needs Amstrad's ROMs")]
fn the_464_agrees_with_amstrads() {
    compare(Model::Cpc464, ENTRIES);
}

#[test]
#[cfg_attr(not(amstrad_roms), ignore = "needs Amstrad's ROMs")]
fn the_6128_agrees_with_amstrads() {
    compare(Model::Cpc6128, &[ENTRIES, LATER_ENTRIES].concat());
}
