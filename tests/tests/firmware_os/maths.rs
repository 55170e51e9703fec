//! The maths jumpblock, in both its layouts.

use std::f64::consts::PI;

use ayocpc_tests::{Firmware, Model, under_both_firmwares};
use fastrand::Rng;

use crate::rig::{CODE, DATA, LAYOUTS, NOTHING, Registers, Rig, xy};

type Real = [u8; 5];

const FIRST: u16 = DATA;
const SECOND: u16 = DATA + 0x10;

/// In the order of the jumpblock.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Entry {
    FromBinary = 2,
    ToInteger,
    Round,
    Fix,
    Int,
    ToDecimal,
    ScaleDecimal,
    Add,
    ReverseSubtract = 11,
    Multiply,
    Divide,
    Compare = 15,
    Negate,
    Sign,
    SetDegrees,
    Pi,
    Sqr,
    Power,
    Log,
    Log10,
    Exp,
    Sin,
    Cos,
    Tan,
    Atn,
    FromLongBinary,
    ResetRnd,
    Randomize,
    NextRnd,
    LastRnd,
}
use Entry::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    DivisionByZero,
    Overflow,
    Improper,
}

fn real(value: f64) -> Real {
    if value == 0.0 {
        return [0; 5];
    }
    let rounded = value.to_bits() + (1 << 20);
    let mantissa = (rounded >> 21) as u32 & 0x7FFF_FFFF | u32::from(value < 0.0) << 31;
    let [a, b, c, d] = mantissa.to_le_bytes();
    [a, b, c, d, ((rounded >> 52 & 0x7FF) + 128 - 1022) as u8]
}

fn value([a, b, c, d, exponent]: Real) -> f64 {
    let size = f64::from(u32::from_le_bytes([a, b, c, d | 0x80]));
    let sign = if d < 0x80 { 1.0 } else { -1.0 };
    f64::from(exponent != 0) * sign * size * 2f64.powi(i32::from(exponent) - 160)
}

struct Maths(Rig);

impl Maths {
    fn new(model: Model, firmware: Firmware) -> Self {
        Self(Rig::new(model, firmware))
    }

    fn call(&mut self, entry: Entry, a: u8, x: Real, y: Real) -> (Real, Registers) {
        let address = match (self.0.model, entry) {
            (Model::Cpc464, _) => 0xBD3D + 3 * entry as u16,
            (_, NextRnd) => 0xBD7F,
            (_, LastRnd) => 0xBD8B,
            _ => 0xBD61 + 3 * entry as u16,
        };
        self.0.poke(FIRST, &x);
        self.0.poke(SECOND, &y);
        let exit = self.0.call_at(
            address,
            Registers {
                a,
                f: 0,
                bc: 0x1234,
                de: SECOND,
                hl: FIRST,
            },
        );
        (self.0.peek(FIRST, 5).try_into().unwrap(), exit)
    }

    fn apply(&mut self, entry: Entry, x: f64, y: f64) -> Result<f64, Fault> {
        let (result, exit) = self.call(entry, 0, real(x), real(y));
        status(exit).map(|()| value(result))
    }

    /// All that an entry promises to give back.
    fn outcome(&mut self, entry: Entry, a: u8, x: Real, y: Real) -> String {
        let (result, exit) = self.call(entry, a, x, y);
        let (out, whole) = (Registers { f: 0, ..exit }, &result[..4]);
        match entry {
            Compare | Sign => format!("{out:?} {} {}", exit.carry(), exit.zero()),
            ToInteger if exit.carry() => format!("{} {} {}", out.hl, exit.minus(), out.de),
            Round | Fix | Int if exit.carry() => format!("{whole:?} {} {}", out.bc, out.de),
            ToDecimal if x[4] != 0 => format!("{whole:?} {} {} {}", out.bc, out.de as u8, out.hl),
            ToDecimal => format!("{} {} {}", result[0], out.bc, out.hl),
            Negate => format!("{result:?} {out:?}"),
            Randomize => format!("{:?}", self.call(LastRnd, 0, x, y).0),
            ToInteger | Round | Fix | Int | Log | Log10 if !exit.carry() => "refused".into(),
            _ if status(exit) == Err(Fault::Improper) => "refused".into(),
            _ if !exit.carry() => format!("{} {:?}", value(result), status(exit)),
            _ => format!("{} {}", value(result) + 0.0, out.hl),
        }
    }
}

fn status(exit: Registers) -> Result<(), Fault> {
    match (exit.carry(), exit.zero(), exit.minus()) {
        (true, ..) => Ok(()),
        (_, true, _) => Err(Fault::DivisionByZero),
        (.., true) => Err(Fault::Overflow),
        _ => Err(Fault::Improper),
    }
}

/// Mostly what programs use, and now and then anything at all.
fn operand(random: &mut Rng) -> Real {
    match random.u8(..8) {
        0 => std::array::from_fn(|_| random.u8(..)),
        1 | 2 => real(random.i8(..).into()),
        3 => real(f64::from(random.i16(..)) / 100.0),
        _ => real((random.f64() - 0.25) * 10f64.powi(random.i32(-2..3))),
    }
}

under_both_firmwares! {
    fn the_four_operations_round_to_nearest(firmware) {
        let mut random = Rng::with_seed(1);
        for model in LAYOUTS {
            let mut maths = Maths::new(model, firmware);
            for _ in 0..300 {
                let [x, y] = [(); 2].map(|()| value(real((random.f64() + 0.1) * 9.0)));
                let y = if random.bool() { y } else { -y };
                let exact = [(Add, x + y), (ReverseSubtract, y - x), (Multiply, x * y), (Divide, x / y)];
                for (entry, exact) in exact {
                    assert_eq!(maths.apply(entry, x, y), Ok(value(real(exact))), "{entry:?} {x} {y}");
                }
            }
        }
    }

    fn functions_are_right_to_eight_digits(firmware) {
        for model in LAYOUTS {
            let mut maths = Maths::new(model, firmware);
            for step in 1..40 {
                let x = value(real(f64::from(step) * 0.173));
                let exact = [
                    (Sqr, x.sqrt()), (Log, x.ln()), (Log10, x.log10()), (Exp, x.exp()),
                    (Sin, x.sin()), (Cos, x.cos()), (Atn, x.atan()), (Power, x.powf(-2.5)), (Pi, PI),
                ];
                for (entry, exact) in exact {
                    let error = maths.apply(entry, x, -2.5).unwrap() - exact;
                    assert!(error.abs() < 5e-9 * exact.abs().max(1.0), "{entry:?} {x}");
                }
            }
            maths.call(SetDegrees, 1, [0; 5], [0; 5]);
            assert!((maths.apply(Tan, 45.0, 0.0).unwrap() - 1.0).abs() < 1e-9);
            assert!((maths.apply(Atn, -1.0, 0.0).unwrap() + 45.0).abs() < 1e-7);
        }
    }

    fn faults_are_told_apart(firmware) {
        let mut maths = Maths::new(Model::Cpc6128, firmware);
        for (entry, x, y, expected) in [
            (Add, 1e38, 1e38, Err(Fault::Overflow)),
            (Multiply, 1e-30, 1e-30, Ok(0.0)),
            (Divide, 1.0, 0.0, Err(Fault::DivisionByZero)),
            (Power, 0.0, -1.0, Err(Fault::DivisionByZero)),
            (Power, -3.0, 3.0, Ok(-27.0)),
            (Power, -8.0, 0.5, Err(Fault::Improper)),
            (Sqr, -1.0, 0.0, Err(Fault::Improper)),
            (Exp, 88.1, 0.0, Err(Fault::Overflow)),
            (Exp, -89.0, 0.0, Ok(0.0)),
            (Sin, PI, 0.0, Ok(0.0)),
            (Sin, 3e5, 0.0, Err(Fault::Improper)),
        ] {
            assert_eq!(maths.apply(entry, x, y), expected, "{entry:?} {x} {y}");
        }
    }

    fn reals_become_whole_numbers_and_digits(firmware) {
        let mut maths = Maths::new(Model::Cpc6128, firmware);
        for (entry, x, size) in [(Round, -2.5, 3), (Fix, -2.5, 2), (Int, -2.25, 3), (Int, 2.75, 2)] {
            let (result, exit) = maths.call(entry, 0, real(x), [0; 5]);
            assert_eq!(result[..4], u32::to_le_bytes(size));
            assert_eq!(exit.bc, if x < 0.0 { 0x8001 } else { 1 });
        }
        let (digits, exit) = maths.call(ToDecimal, 0, real(-1234.5), [0; 5]);
        assert_eq!(digits[..4], 123_450_000u32.to_le_bytes());
        assert_eq!((exit.bc, exit.de as i8), (0xFF04, -5));
    }

    fn random_numbers_start_as_on_a_cpc(firmware) {
        for model in LAYOUTS {
            let mut maths = Maths::new(model, firmware);
            maths.call(ResetRnd, 0, [0; 5], [0; 5]);
            let drawn = [NextRnd, NextRnd, LastRnd].map(|entry| maths.apply(entry, 0.0, 0.0));
            let printed = drawn.map(|number| format!("{:.9}", number.unwrap()));
            assert_eq!(printed, ["0.271940658", "0.528612386", "0.528612386"]);
        }
    }

    fn the_464_has_integer_arithmetic(firmware) {
        let mut rig = Rig::new(Model::Cpc464, firmware);
        let mut random = Rng::with_seed(2);
        for _ in 0..300 {
            let [x, y] = [(); 2].map(|()| random.i16(..) >> random.u8(..16));
            for (entry, expected) in [
                (0xBDAC, x.checked_add(y)),
                (0xBDAF, x.checked_sub(y)),
                (0xBDB2, y.checked_sub(x)),
                (0xBDB5, x.checked_mul(y)),
                (0xBDB8, x.checked_div(y)),
                (0xBDBB, x.checked_rem(y)),
                (0xBDC7, x.checked_neg()),
            ] {
                let exit = rig.call_at(entry, xy(y, x));
                let result = exit.carry().then_some(exit.hl as i16);
                assert_eq!(result, expected, "{entry:X} {x} {y}");
            }
            let compared = rig.call_at(0xBDC4, xy(y, x));
            assert_eq!(compared.a as i8, x.cmp(&y) as i8);
        }
    }
}

#[test]
#[cfg_attr(not(amstrad_roms), ignore = "needs Amstrad's ROMs")]
fn every_entry_matches_amstrads_in_result_and_pace() {
    #[rustfmt::skip]
    let entries = [
        FromBinary, FromLongBinary, ToInteger, Round, Fix, Int, ToDecimal, ScaleDecimal, Add,
        ReverseSubtract, Multiply, Divide, Compare, Negate, Sign, Pi, Sqr, Power, Log, Log10, Exp,
        Sin, Cos, Tan, Atn, Randomize, NextRnd, LastRnd,
    ];
    let mut random = Rng::with_seed(3);
    for (model, degrees) in LAYOUTS.into_iter().zip([1, 0]) {
        let mut packs = [Firmware::Amstrad, Firmware::Builtin].map(|it| Maths::new(model, it));
        for pack in &mut packs {
            pack.call(SetDegrees, degrees, [0; 5], [0; 5]);
            // An interrupt would count towards whichever call it fell in. With the CRTC's
            // horizontal sync moved past the end of the line there are none.
            let code = [0x01, 2, 0xBC, 0xED, 0x49, 0x01, 255, 0xBD, 0xED, 0x49, 0xC9];
            pack.0.poke(CODE, &code);
            pack.0.call_at(CODE, NOTHING);
        }
        for entry in entries {
            let began = packs.each_mut().map(|pack| pack.0.machine().now());
            for _ in 0..200 {
                let (a, x, y) = (
                    random.i8(-20..20),
                    operand(&mut random),
                    operand(&mut random),
                );
                let [theirs, ours] = packs.each_mut().map(|it| it.outcome(entry, a as u8, x, y));
                assert_eq!(ours, theirs, "{entry:?} {a} {x:02X?} {y:02X?}");
            }
            let [theirs, ours] = [0, 1].map(|it| (packs[it].0.machine().now() - began[it]) as f64);
            let pace = ours / theirs;
            println!("{model} {entry:?}: {pace:.2}");
            assert!((0.85..1.15).contains(&pace), "{entry:?} takes {pace:.2}");
        }
    }
}
